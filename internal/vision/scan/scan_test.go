package scan

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/draw/photo"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

func flatten(tb testing.TB, m image.Image) *Page {
	tb.Helper()
	p, err := Flatten(tb.Context(), m)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// isGood reports whether a page is straight, in proportion and clean, and has kept its fills and lines.
func (r result) isGood() bool {
	return r.slant < 0.3 && r.stretch < 0.02 && r.stain < 30 && r.faded < 245 && r.dirt < 0.003
}

// ordinary is a photograph with nothing hard in it.
var ordinary = photo.Shot{
	Pixels: 600_000, Fill: 0.75, Margin: 0.08, Roll: 4, Yaw: -8, Pitch: 18, Focal: 0.65,
	Tint: photo.RGB{0.12, 0.15, 0.2}, Ink: photo.RGB{0.1, 0.1, 0.1}, Table: photo.RGB{0.45, 0.3, 0.2}, Grain: 0.2,
	Falloff: 0.15, Vignette: 0.1, Blur: 0.7, Noise: 2, Quality: 85,
}

func TestEachDifficulty(t *testing.T) {
	changes := map[string]func(*photo.Shot){
		"none":            func(*photo.Shot) {},
		"light table":     func(s *photo.Shot) { s.Table, s.Grain = photo.RGB{0.97, 0.97, 0.97}, 0.05 },
		"clutter":         func(s *photo.Shot) { s.Clutter, s.Thumb, s.SecondSheet = 6, true, true },
		"no edge in view": func(s *photo.Shot) { s.Margin, s.Fill = 1, 0.95 },
		"steep":           func(s *photo.Shot) { s.Pitch, s.Roll, s.Fill = 40, -20, 0.95 },
		"long lens":       func(s *photo.Shot) { s.Pitch, s.Focal = 30, 1.5 },
		"hard shadow":     func(s *photo.Shot) { s.Shadow, s.Penumbra = 0.4, 0.03 },
		"yellow paper":    func(s *photo.Shot) { s.Tint = photo.RGB{0.05, 0.1, 0.45} },
		"show-through":    func(s *photo.Shot) { s.ShowThrough = 0.05 },
		"noise":           func(s *photo.Shot) { s.Noise, s.Quality = 6, 60 },
		"black border":    func(s *photo.Shot) { s.Focal, s.Yaw, s.Pitch, s.Roll, s.Table = 0, 0, 0, 14, photo.RGB{} },
		"clean but crooked": func(s *photo.Shot) {
			*s = photo.Shot{Pixels: s.Pixels, Fill: 0.9, Roll: -1, Table: photo.RGB{1, 1, 1}}
		},
	}
	for name, change := range changes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rng, shot := rand.New(rand.NewPCG(1, 1)), ordinary
			change(&shot)
			w := newWorksheet(rng)
			m, toPicture := shot.Take(w, rng)
			p := flatten(t, m)
			if r := w.compare(p, toPicture); !r.isGood() || !p.Photographed {
				t.Errorf("got %+v, and Photographed is %v", r, p.Photographed)
			}
		})
	}
}

func TestRandomShotsAreStraightened(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(seed, 2))
			w, shot := newWorksheet(rng), photo.RandomPhotograph(rng)
			if seed%4 == 0 {
				shot = photo.RandomScan(rng)
			}
			m, toPicture := shot.Take(w, rng)
			if r := w.compare(flatten(t, m), toPicture); r.slant > 0.3 || r.stretch > 0.02 || r.stain > 40 {
				t.Errorf("got %+v from %+v", r, shot)
			}
		})
	}
}

func TestRenderedPicturesAreUnchanged(t *testing.T) {
	w := newWorksheet(rand.New(rand.NewPCG(1, 1)))
	// on returns the worksheet, multiplied by a background.
	on := func(background func(x, y int) uint8) image.Image {
		m := image.NewRGBA(w.Rect)
		for i, v := range w.Pix {
			m.Pix[i] = uint8(int(v) * int(background(i%w.Stride/4, i/w.Stride)) / 0xff)
			if i%4 == 3 {
				m.Pix[i] = 0xff
			}
		}
		return m
	}
	window := image.NewRGBA(w.Rect.Inset(-150))
	draw.Draw(window, window.Rect, image.NewUniform(color.Gray{Y: 30}), image.Point{}, draw.Src)
	draw.Draw(window, w.Rect, w, image.Point{}, draw.Src)
	slanted := lineart.NewCanvas(400)
	slanted.Paint(lineart.Mark{Paths: []geom.Path{geom.Regular(4).Place(geom.Rotation(35).Scaled(100), geom.V(200, 200))}, Colour: fills[0], Width: 3})
	for name, m := range map[string]image.Image{
		"page":           w,
		"tinted":         on(func(int, int) uint8 { return 230 }),
		"gradient":       on(func(x, y int) uint8 { return uint8(255 - x/40 - y/10) }),
		"dark window":    window,
		"slanted figure": slanted.Picture,
		"transparent":    image.NewNRGBA(image.Rect(0, 0, 90, 70)),
		"one pixel":      image.NewGray(image.Rect(5, 5, 6, 6)),
	} {
		want := image.NewRGBA(image.Rectangle{Max: m.Bounds().Size()})
		draw.Draw(want, want.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(want, want.Rect, m, m.Bounds().Min, draw.Over)
		p := flatten(t, m)
		if p.Photographed || !slices.Equal(raster.Picture(p.Pixels).Pix, want.Pix) {
			t.Errorf("%s: the picture was changed", name)
		}
		if got := p.ToSource(geom.Vec{}); got != geom.VecOf(m.Bounds().Min) {
			t.Errorf("%s: the corner is at %v in the source, want %v", name, got, m.Bounds().Min)
		}
	}
}

// Pictures that show no page must still give one, within the limit on its size.
func TestPicturesOfNoPage(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for range 60 {
		m := image.NewGray(image.Rect(0, 0, 1+rng.IntN(200), 1+rng.IntN(200)).Add(image.Pt(7, -3)))
		level, noise := rng.IntN(256), 1<<rng.IntN(8)
		for i := range m.Pix {
			m.Pix[i] = uint8(raster.Clamp(level+rng.IntN(2*noise)-noise, 0, 0xff))
		}
		for range rng.IntN(8) {
			box := image.Rect(rng.IntN(200), rng.IntN(200), rng.IntN(200), rng.IntN(200))
			draw.Draw(m, box, image.NewUniform(color.NRGBA{A: uint8(rng.IntN(256))}), image.Point{}, draw.Over)
		}
		if p := flatten(t, m).Pixels; len(p.Pix) == 0 || len(p.Pix) > maxPixels {
			t.Errorf("a picture of %v gave a page of %v", m.Rect.Size(), p.Bounds().Size())
		}
	}
}

func TestErrors(t *testing.T) {
	if _, err := Flatten(t.Context(), image.NewGray(image.Rectangle{})); err == nil {
		t.Error("an empty picture was accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Flatten(ctx, image.NewGray(image.Rect(0, 0, 50, 50))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after the context ended", err)
	}
}

// largePhotograph returns a photograph that is reduced as it is read.
func largePhotograph(pixels int) (*worksheet, image.Image, *geom.Homography) {
	rng, shot := rand.New(rand.NewPCG(1, 1)), ordinary
	shot.Pixels, shot.Fill = pixels, 0.9
	w := newWorksheet(rng)
	m, toPicture := shot.Take(w, rng)
	return w, m, toPicture
}

func TestLargeJPEGIsReadAsAnyPicture(t *testing.T) {
	t.Parallel()
	w, m, toPicture := largePhotograph(mediumPixels + 200_000)
	for _, m := range []image.Image{m, struct{ image.Image }{m}} {
		if r := w.compare(flatten(t, m), toPicture); !r.isGood() {
			t.Errorf("%T: got %+v", m, r)
		}
	}
}

func BenchmarkFlatten(b *testing.B) {
	for _, megapixels := range []int{2, 12} {
		b.Run(fmt.Sprintf("photograph of %d megapixels", megapixels), func(b *testing.B) {
			_, m, _ := largePhotograph(megapixels * 1e6)
			b.ReportAllocs()
			for b.Loop() {
				flatten(b, m)
			}
		})
	}
	b.Run("rendered", func(b *testing.B) {
		w := newWorksheet(rand.New(rand.NewPCG(1, 1)))
		for b.Loop() {
			flatten(b, w.RGBA)
		}
	})
}
