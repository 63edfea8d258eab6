package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"path/filepath"
	"testing"
)

func roundTrip(t *testing.T, name string, img image.Image) (image.Image, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := Save(path, img); err != nil {
		return nil, err
	}
	return Load(path)
}

func TestSave(t *testing.T) {
	src, _ := Load("testdata/good/alpha-plain.png")
	moved := image.NewRGBA(src.Bounds().Add(image.Pt(3, 5)))
	draw.Draw(moved, moved.Rect, src, image.Point{}, draw.Src)
	for name, topRight := range map[string]color.Color{
		"a.png": color.Transparent, "a.GIF": color.Transparent, "a.tiff": color.Transparent,
		"a.JPG": color.White, "a.bmp": color.White,
	} {
		img, err := roundTrip(t, name, moved)
		wantQuarters(t, name, img, err, topRight)
	}
}

func TestLightInkGetsDarkGround(t *testing.T) {
	ink := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	ink.Set(0, 0, color.White)
	img, err := roundTrip(t, "a.bmp", ink)
	if err != nil || !near(img.At(0, 0), color.White, 0) || !near(img.At(1, 0), color.Black, 0) {
		t.Errorf("got %v, %v; want white beside black", img, err)
	}
}

func TestLossless(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 24 {
		src := image.NewNRGBA(image.Rect(0, 0, 1+random.IntN(1+6*i), 1+random.IntN(1+6*i)))
		for j := range src.Pix {
			// From one colour, through a skewed few, to noise.
			src.Pix[j] = uint8(random.ExpFloat64() * float64(i%6*i))
			if j%4 == 3 {
				src.Pix[j] = 255
			}
		}
		for _, name := range []string{"a.png", "a.bmp", "a.tif"} {
			if img, err := roundTrip(t, name, src); err != nil || !same(img, src) {
				t.Errorf("picture %d of %v changed in %s (error %v)", i, src.Rect, name, err)
			}
		}
	}
}

func TestGIFOfManyColours(t *testing.T) {
	src := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := 1; i < 64*64; i++ {
		src.Set(i%64, i/64, color.Gray{250})
		if i < 32*64 {
			src.Set(i%64, i/64, color.RGBA{uint8(i % 64 * 4), uint8(i / 64 * 8), 0, 255})
		}
	}
	img, err := roundTrip(t, "a.gif", src)
	if err != nil || !near(img.At(9, 60), color.Gray{250}, 0) || !near(img.At(0, 0), color.Transparent, 0) {
		t.Errorf("the background or the clear pixel changed (error %v)", err)
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string][2]bool{ // IsName, and whether Save knows it
		"a.PNG": {true, true}, "a.webp": {true, false}, "a.json": {}, "png": {}, "a.png/b": {},
	} {
		if got := [2]bool{IsName(name), CheckName(name) == nil}; got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	_, err := roundTrip(t, "a.txt", image.NewGray(image.Rect(0, 0, 1, 1)))
	wantError(t, "a.txt", err, "end the name in .png")
}
