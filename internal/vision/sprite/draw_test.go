package sprite

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// difference returns the greatest contrast between two pictures.
func difference(a, b image.Image) (worst int) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			worst = max(worst, raster.Contrast(raster.ColourOf(a.At(x, y)), raster.ColourOf(b.At(x, y))))
		}
	}
	return worst
}

func TestKeepingAndErasing(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 0))
	for _, s := range some(sheets, 4, 3) {
		picture := s.save(t, s.blank(4, 4), s.scatter(rng, 4, 4, 6)...)
		scene := mustRead(t, picture)[0]
		var marks []Mark
		for _, o := range scene.Objects {
			marks = append(marks, Mark{Sprite: o.Sprite, X: o.X, Y: o.Y})
		}
		if worst := difference(scene.Draw(marks), picture); worst > 0 {
			t.Errorf("%s: keeping everything makes a difference of %d", s.name, worst)
		}
		limit := minInk
		if s.quality > 0 || s.noise > 0 {
			limit = 48
		}
		if worst := difference(scene.Draw(nil), s.blank(4, 4)); worst > limit {
			t.Errorf("%s: erasing leaves a difference of %d", s.name, worst)
		}
	}
}

// What is drawn reads back as the mark, and as another renderer's picture of it.
func TestMarksReadBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 0))
	drawn := some(slices.Repeat(names, 2), 7, 0)
	for i, name := range drawn {
		it := item{name: name, side: 50, pose: randomPose(rng), x: 150, y: 90}
		mark := Mark{Sprite: New(art()[it.name], it.side/180), Pose: it.pose, X: 0.625, Y: 0.5}
		if i >= len(drawn)/2 {
			it.colour = &colours[rng.IntN(len(colours))]
			mark.Colour = it.colour
		}
		scene := mustRead(t, Blank(240, 180, 4*(i%2), 3).Draw([]Mark{mark}))[0]
		if err := check(scene, []item{it}, 2); err != nil || ruledColumns(scene) != 4*(i%2) {
			t.Errorf("%d columns: %v", ruledColumns(scene), err)
			continue
		}
		got := scene.Objects[0]
		if fit, _ := find(Fits(mark.Render(), got.Sprite), Pose{}); fit.Form > 0.5 || fit.Paint > 0.3 {
			t.Errorf("%+v fits its rendering by %+v", it, fit)
		}
		if c := it.colour; c != nil && (got.Flat < 0.8 || raster.Contrast(raster.ColourOf(c), raster.ColourOf(got.Colour)) > 24) {
			t.Errorf("%s in %v has colour %v, flat %.2f", it.name, *c, got.Colour, got.Flat)
		}
	}
}

func TestPreviewIsTheDrawingReduced(t *testing.T) {
	const zoom = 6 // which makes a picture larger than the working size
	wood := mount{func(int) int { return 20 }, 0, func(float64, image.Point) color.Color { return color.RGBA{120, 70, 30, 255} }}
	for _, framed := range []bool{false, true} {
		var pictures []image.Image
		for n, items := range moves(rand.New(rand.NewPCG(12, 0)))[:3] {
			m := paper.with(items...)
			if framed {
				m = wood.around(m, n)
			}
			large := image.NewRGBA(image.Rectangle{m.Rect.Min.Mul(zoom), m.Rect.Max.Mul(zoom)})
			draw.NearestNeighbor.Scale(large, large.Rect, m, m.Rect, draw.Src, nil)
			pictures = append(pictures, large)
		}
		scene := mustRead(t, pictures...)[0]
		// The second mark must be moved to be whole.
		marks := []Mark{{Sprite: scene.Objects[0].Sprite, Colour: &colours[3], X: 0.7, Y: 0.6}, {Sprite: scene.Objects[0].Sprite, Y: 1, Whole: true}}
		got, full := scene.Previewer(100)(marks), scene.Draw(marks)
		block := int(math.Round(float64(full.Bounds().Dx()) / float64(got.Bounds().Dx())))
		want := raster.Reduce(full, block)
		if size := got.Bounds().Dx(); size < 100 || size >= 200 || got.Bounds() != want.Rect {
			t.Fatalf("framed %v: the preview's bounds are %v, want %v", framed, got.Bounds(), want.Rect)
		}
		// Edges may fall a pixel apart, so compare averages.
		if worst := difference(raster.Reduce(got, 8), raster.Reduce(want, 8)); worst > 48 {
			t.Errorf("framed %v: the preview differs by %d", framed, worst)
		}
	}
}

func TestAStrongEnlargementKeepsSizeAndShape(t *testing.T) {
	m := glass.canvas(200, 200)
	fill(m, image.Rect(0, 0, 200, 60), colours[0])
	fill(m, image.Rect(0, 0, 60, 200), colours[1])
	turn := geom.Matrix{0.8, -0.6, 0.6, 0.8}
	got, want := New(transform(m, turn.Scaled(3.5)), 1), New(transform(m, turn), 1)
	if fit, ok := find(Fits(want, got), Pose{}); !ok || fit.Form > 0.5 || fit.Paint > 0.3 {
		t.Errorf("it fits the small one by %+v", fit)
	}
	if zoom := got.Pixels() / want.Pixels(); math.Abs(zoom-3.5) > 0.03 {
		t.Errorf("it is %.2f times as large, want 3.5", zoom)
	}
}

func TestRecolouringKeepsOutlines(t *testing.T) {
	m := glass.canvas(40, 40)
	outline := color.NRGBA{20, 20, 20, 255}
	fill(m, m.Rect.Inset(2), outline)
	fill(m, m.Rect.Inset(5), colours[2])
	got := Mark{Sprite: New(m, 1), Colour: &colours[3]}.Render().Image()
	if edge, middle := got.NRGBAAt(1, 1), got.NRGBAAt(18, 18); edge != outline || middle != colours[3] {
		t.Errorf("the outline is %v and the fill %v", edge, middle)
	}
}
