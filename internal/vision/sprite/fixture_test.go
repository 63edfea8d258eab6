package sprite

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/draw/clipart"
	"github.com/likewise/likewise/internal/geom"
)

var (
	names   = slices.Concat(clipart.Names, []string{"wug", "dax", "fep", "toma", "zav"})
	colours = []color.NRGBA{
		{220, 40, 40, 255}, {40, 160, 60, 255}, {40, 80, 220, 255}, {235, 200, 30, 255}, {128, 128, 128, 255}, {150, 60, 190, 255},
	}
	art = sync.OnceValue(func() map[string]*image.NRGBA {
		all := map[string]*image.NRGBA{}
		for _, name := range names {
			all[name] = clipart.Draw(name, nil)
		}
		return all
	})
	models = sync.OnceValue(func() map[string]*Sprite {
		all := map[string]*Sprite{}
		for name, m := range art() {
			all[name] = New(m, 1)
		}
		return all
	})
)

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

// some returns every nth of all, from the first'th on, or all of them in a run that leaves nothing out.
func some[T any](all []T, n, first int) (few []T) {
	if need.All() {
		return all
	}
	for i := first % n; i < len(all); i += n {
		few = append(few, all[i])
	}
	return few
}

// An item is clip art in a test picture, in pixels. Its side is before the pose.
type item struct {
	name       string
	colour     *color.NRGBA
	pose       Pose
	side, x, y float64
}

// paint shares no code with Draw, so that it can stand for another renderer. It
// centres the posed object's box.
func (it item) paint(dst draw.Image) {
	src := art()[it.name]
	if it.colour != nil {
		src = clipart.Draw(it.name, it.colour)
	}
	m := it.pose.Matrix().Scaled(it.side / (clipart.Side - 2))
	low, high := geom.V(math.Inf(1), math.Inf(1)), geom.V(math.Inf(-1), math.Inf(-1))
	for i := 3; i < len(src.Pix); i += 4 {
		if src.Pix[i] > 0x80 && min(src.Pix[i-4], src.Pix[i+4]) <= 0x80 {
			at := m.Apply(geom.V(float64(i%src.Stride/4)+0.5, float64(i/src.Stride)+0.5))
			low, high = geom.V(min(low.X, at.X), min(low.Y, at.Y)), geom.V(max(high.X, at.X), max(high.Y, at.Y))
		}
	}
	// Each pixel is the mean of n×n samples.
	const n = 4
	centre, half := box{low, high}.centre(), geom.V((high.X-low.X)/2+2, (high.Y-low.Y)/2+2)
	r := image.Rect(int(it.x-half.X), int(it.y-half.Y), int(it.x+half.X)+1, int(it.y+half.Y)+1)
	fine, coarse := image.NewRGBA(image.Rectangle{r.Min.Mul(n), r.Max.Mul(n)}), image.NewRGBA(r)
	m = m.Scaled(n)
	draw.NearestNeighbor.Transform(fine, f64.Aff3{m[0], m[1], n * (it.x - centre.X), m[2], m[3], n * (it.y - centre.Y)}, src, src.Rect, draw.Src, nil)
	for i := range coarse.Pix {
		corner, sum := i/coarse.Stride*n*fine.Stride+i%coarse.Stride/4*4*n+i%4, 0
		for j := range n * n {
			sum += int(fine.Pix[corner+j/n*fine.Stride+j%n*4])
		}
		coarse.Pix[i] = uint8(sum / (n * n))
	}
	draw.Draw(dst, r, coarse, r.Min, draw.Over)
}

// A style is a ground and a way of saving.
type style struct {
	name    string
	ground  color.Color
	quality int // of JPEG, or 0
}

var (
	glass  = style{"transparent", color.Transparent, 0}
	plain  = style{"white", color.White, 0}
	styles = []style{glass, plain, {"dark", color.RGBA{0, 0, 0, 255}, 0}, {"JPEG", color.White, 80}}
)

func fill(dst draw.Image, r image.Rectangle, c color.Color) {
	draw.Draw(dst, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func (s style) canvas(w, h int) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, w, h))
	fill(m, m.Rect, s.ground)
	return m
}

// save paints the items on m, and compresses it.
func (s style) save(tb testing.TB, m *image.RGBA, items ...item) image.Image {
	tb.Helper()
	for _, it := range items {
		it.paint(m)
	}
	if s.quality == 0 {
		return m
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, m, &jpeg.Options{Quality: s.quality}); err != nil {
		tb.Fatal(err)
	}
	saved, err := jpeg.Decode(&file)
	if err != nil {
		tb.Fatal(err)
	}
	return saved
}

func mustRead(tb testing.TB, pictures ...image.Image) []*Scene {
	tb.Helper()
	scenes, err := Read(tb.Context(), pictures...)
	if err != nil {
		tb.Fatal(err)
	}
	return scenes
}

// alone draws an item by itself, off the pixel lattice, and reads it back with
// its size in hundreds of pixels.
func (s style) alone(tb testing.TB, rng *rand.Rand, it item) *Sprite {
	tb.Helper()
	side := int(1.5*it.side*math.Exp2(float64(it.pose.Size+it.pose.Stretch)/2)) + 24
	it.x, it.y = float64(side)/2+rng.Float64(), float64(side)/2+rng.Float64()
	objects := mustRead(tb, s.save(tb, s.canvas(side, side), it))[0].Objects
	if len(objects) != 1 {
		tb.Errorf("%s: %+v reads as %d objects", s.name, it, len(objects))
	}
	return objects[0].Resized(objects[0].Extent * float64(side) / 100)
}
