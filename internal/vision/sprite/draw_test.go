package sprite

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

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
