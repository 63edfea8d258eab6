package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// fixtures returns the files that testdata/make.sh draws, by name.
func fixtures(tb testing.TB, folder string) map[string][]byte {
	tb.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", folder, "*"))
	if len(paths) == 0 {
		tb.Fatal("no fixtures in", folder)
	}
	files := make(map[string][]byte)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		files[filepath.Base(path)] = data
	}
	return files
}

func near(a, b color.Color, tolerance uint8) bool {
	p, q := color.RGBAModel.Convert(a).(color.RGBA), color.RGBAModel.Convert(b).(color.RGBA)
	gap := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return max(gap(p.R, q.R), gap(p.G, q.G), gap(p.B, q.B), gap(p.A, q.A)) <= tolerance
}

// wantQuarters checks for the fixtures' picture, with the given top right quarter.
func wantQuarters(t *testing.T, name string, img image.Image, err error, topRight color.Color) {
	t.Helper()
	if err != nil || img.Bounds() != image.Rect(0, 0, 48, 32) {
		t.Errorf("%s: error %v, or the wrong size", name, err)
		return
	}
	for p, want := range map[image.Point]color.Color{
		{6, 6}: color.RGBA{255, 0, 0, 255}, {42, 6}: topRight,
		{6, 26}: color.Black, {42, 26}: color.RGBA{0, 0, 255, 255},
	} {
		if got := img.At(p.X, p.Y); !near(got, want, 8) {
			t.Errorf("%s: %v is %v, want %v", name, p, color.RGBAModel.Convert(got), want)
		}
	}
}

func wantError(t *testing.T, name string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got error %v, want %q", name, err, want)
	}
}

func TestDecode(t *testing.T) {
	for name, data := range fixtures(t, "good") {
		var topRight color.Color = color.White
		if strings.HasPrefix(name, "alpha-") {
			topRight = color.Transparent
		}
		img, err := Decode(data)
		wantQuarters(t, name, img, err, topRight)
		img, err = Decode(append(slices.Clip(data), "trailing bytes"...))
		wantQuarters(t, name+" with trailing bytes", img, err, topRight)
		_, err = Decode(data[:len(data)/4])
		wantError(t, name+" cut short", err, "cut short")
	}
}

func TestUnreadable(t *testing.T) {
	for name, data := range fixtures(t, "unsupported") {
		_, err := Decode(data)
		wantError(t, name, err, "save it again as PNG")
	}
	for data, want := range map[string]string{
		"":                         "the file is empty",
		"BMW is a make of car":     "not a picture",
		"\x00\x00\x00\x18ftypavif": "AVIF files",
	} {
		_, err := Decode([]byte(data))
		wantError(t, data, err, want)
	}
	_, err := Load("testdata/make.sh")
	wantError(t, "Load", err, "testdata/make.sh: not a picture")
}

func pngChunk(name string, body []byte) []byte {
	chunk := append(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), name...), body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

// pngHeader is the length of the signature and the IHDR chunk.
const pngHeader = 33

func TestFalseSize(t *testing.T) {
	files := fixtures(t, "good")
	patched := func(name, after string, offset int, patch string) []byte {
		data := slices.Clone(files[name])
		copy(data[bytes.Index(data, []byte(after))+offset:], patch)
		return data
	}
	png := func(size string) []byte {
		data := files["plain.png"]
		return slices.Concat(data[:8], pngChunk("IHDR", append([]byte(size), data[24:29]...)), data[pngHeader:])
	}
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"PNG past the limit": {png("\x00\x01\x00\x00\x00\x01\x00\x00"), "65536×65536 pixels is over the limit"},
		"PNG":                {png("\x00\x00\x30\x00\x00\x00\x30\x00"), "cannot hold"},
		"JPEG":               {patched("411.jpg", "\xff\xc0", 5, "\x30\x00\x30\x00"), "cannot hold"},
		"JPEG in TIFF":       {patched("jpeg.tif", "\xff\xc0", 5, "\x30\x00\x30\x00"), "damaged"},
		"GIF":                {patched("animated.gif", "GIF", 6, "\x00\x30\x00\x30"), "cannot hold"},
		"BMP":                {patched("rle.bmp", "BM", 18, "\x00\x3c\x00\x00\x00\x3c"), "cannot hold"},
		"WebP frame":         {patched("alpha-lossy.webp", "VP8 ", 14, "\x00\x30\x00\x30"), "larger than the picture"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(c.data)
		runtime.ReadMemStats(&after)
		wantError(t, name, err, c.want)
		if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
			t.Errorf("%s: allocated %d bytes", name, used)
		}
	}
}

func TestGIFScreen(t *testing.T) {
	frame := image.NewPaletted(image.Rect(2, 1, 4, 3), color.Palette{color.White})
	var buf bytes.Buffer
	if err := gif.EncodeAll(&buf, &gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{0}, Config: image.Config{Width: 5, Height: 4}}); err != nil {
		t.Fatal(err)
	}
	img, err := Decode(buf.Bytes())
	if err != nil || img.Bounds() != image.Rect(0, 0, 5, 4) || !near(img.At(3, 2), color.White, 0) || !near(img.At(1, 1), color.Transparent, 0) {
		t.Errorf("got %v, %v; want a white frame on a clear 5×4 screen", img, err)
	}
}

func TestDecoderPanic(t *testing.T) {
	page, _ := Single(t.Context(), fixtures(t, "good")["plain.png"])
	page.decode = func(context.Context) (image.Image, error) { panic("a decoder's bug") }
	_, err := page.Decode(t.Context())
	wantError(t, "panic", err, "damaged")
}

func FuzzDecode(f *testing.F) {
	for _, data := range fixtures(f, "good") {
		f.Add(data)
	}
	f.Add(fixtures(f, "documents")["pages.tif"])
	f.Fuzz(func(t *testing.T, data []byte) {
		img, err := Decode(data)
		if err != nil {
			return
		}
		r := img.Bounds()
		if r.Empty() || r.Min != (image.Point{}) {
			t.Fatalf("bounds %v", r)
		}
		// A palette that is too short would panic here.
		for i := range min(r.Dx()*r.Dy(), 4096) {
			img.At(i%r.Dx(), i/r.Dx()).RGBA()
		}
	})
}
