package picture

import (
	"image/color"
	"testing"
)

func TestNetpbm(t *testing.T) {
	black, white, grey := color.Gray{0}, color.Gray{255}, color.Gray{85}
	red, blue := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}
	const pam = "P7\nWIDTH 1\nHEIGHT 2\n# a comment\nMAXVAL 255\nTUPLTYPE ANY\n"
	for data, want := range map[string][2]color.Color{ // of a picture that is 1×2
		"P1\n1 2\n1 0": {black, white},
		"P1 1 2 01":    {white, black},
		"P2\r\n# by GIMP\r\n1 2\r\n3\r\n1\r\n3\r\n":               {grey, white},
		"P3 1#width\n2 1 1 0 0 0 0 1":                             {red, blue},
		"P4 1 2\n\x80\x7f":                                        {black, white},
		"P5 1 2 30\n\n\x1e":                                       {grey, white}, // the first sample is a line feed
		"P5\r\n1 2\r\n255\r\n\x55\xff":                            {grey, white},
		"P5 1 2 768\n\x01\x00\x03\x00":                            {grey, white},
		"P6 1 2 255 \xff\x00\x00\x00\x00\xff":                     {red, blue},
		pam + "DEPTH 2\nENDHDR\n\x55\xff\xff\x00":                 {grey, color.Transparent},
		pam + "DEPTH 4\nENDHDR\n\xff\x00\x00\xff\x00\x00\xff\x00": {red, color.Transparent},
	} {
		img, err := Decode([]byte(data))
		if err != nil || img.Bounds().Dx() != 1 || img.Bounds().Dy() != 2 || !near(img.At(0, 0), want[0], 0) || !near(img.At(0, 1), want[1], 0) {
			t.Errorf("%q: got %v, %v; want %v", data, img, err, want)
		}
	}
	for data, want := range map[string]string{
		"P5 1 2":                 "ends too soon",
		"P6 15000 15000 255 ...": "ends too soon",
		"P5 99999 99999 255 ...": "over the limit",
		"P2 1 2 3 1 4":           "4 is above the maximum of 3",
		"P2 1 2 3 1 x":           `"x" is not a whole number`,
		"P5 1 1 0 .":             "invalid header",
		pam + "DEPTH 4\nTUPLTYPE CMYK\nENDHDR\n........": "unsupported",
		"P1 P2 P3\n1 2 3": "not a picture",
		"P1\t2\t3\n":      "not a picture",
	} {
		_, err := Decode([]byte(data))
		wantError(t, data, err, want)
	}
}

func FuzzNetpbm(f *testing.F) {
	for _, seed := range []string{"1 1 2 01", "3 1 1 9 1 2 3", "4 9 1 ab", "5 1 1 999 \x00a", "7 WIDTH 1 HEIGHT 1 DEPTH 2 MAXVAL 255 ENDHDR ab"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		data := []byte("P" + rest)
		if !isNetpbm(data) {
			return
		}
		n, err := readNetpbmHeader(data)
		if err != nil || area(n.size) > maxPixels {
			return
		}
		if img, err := n.decode(); err == nil && img.Bounds().Size() != n.size {
			t.Errorf("bounds %v, but the header says %v", img.Bounds(), n.size)
		}
	})
}
