package sprite

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/draw/clipart"

	"github.com/likewise/likewise/internal/vision/raster"
)

// randomPose turns and mirrors, and may also resize or stretch.
func randomPose(rng *rand.Rand) Pose {
	p := Pose{Mirrored: rng.IntN(2) == 0, Turn: rng.IntN(Turns)}
	switch rng.IntN(3) {
	case 0:
		p.Size = pick(rng, []int{-2, 2})
	case 1:
		p.Stretch, p.Axis, p.Size = 1, rng.IntN(Axes), pick(rng, []int{-1, 1})
	}
	return p
}

func find(fits []Fit, pose Pose) (Fit, bool) {
	if i := slices.IndexFunc(fits, func(f Fit) bool { return f.Pose == pose }); i >= 0 {
		return fits[i], true
	}
	return Fit{Form: math.Inf(1)}, false
}

func TestPosesAreRecovered(t *testing.T) {
	for i, s := range styles {
		rng := rand.New(rand.NewPCG(1, 0))
		for _, name := range some(slices.Repeat(names, 2), 7, i) {
			before := item{name: name, side: 24 + 40*rng.Float64()}
			after := before
			if after.pose = randomPose(rng); after.pose.Size < 0 {
				before.side, after.side = 2*before.side, 2*before.side
			}
			if rng.IntN(3) == 0 {
				after.colour = &colours[rng.IntN(len(colours))]
			}
			fits := Fits(s.alone(t, rng, before), s.alone(t, rng, after))
			fit, ok := find(fits, after.pose)
			if !ok || fit.Form > 0.8 || fit.Form > fits[0].Form+0.2 || after.colour == nil && fit.Paint > 0.6 {
				t.Errorf("%s: %+v scores %.2f, %.2f among %d", s.name, after, fit.Form, fit.Paint, len(fits))
			}
		}
	}
}

func TestSymmetriesAreCounted(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	want := map[string]int{
		"circle": 16, "ring": 16, "square": 8, "cross": 8, "hourglass": 4, "pinwheel": 4,
		"triangle": 2, "star": 2, "heart": 2, "arrow": 2, "moon": 2, "bolt": 2, "rocket": 2,
	}
	for i, s := range styles {
		for _, name := range some(names, len(styles), i) {
			it := item{name: name, side: 48}
			fits := Fits(s.alone(t, rng, it), s.alone(t, rng, it))
			near := slices.DeleteFunc(slices.Clone(fits), func(f Fit) bool { return f.Form > fits[0].Form+0.3 })
			if len(near) != max(want[name], 1) {
				t.Errorf("%s: %s fits itself in %d poses, want %d: %v", s.name, name, len(near), max(want[name], 1), near)
			}
		}
	}
}

func TestOnlyTheSameObjectFits(t *testing.T) {
	for first, s := range styles {
		rng, names := rand.New(rand.NewPCG(3, 0)), some(names, len(styles), first)
		var small, large []*Sprite
		for _, name := range names {
			small = append(small, s.alone(t, rng, item{name: name, side: 28, colour: &colours[0]}))
			large = append(large, s.alone(t, rng, item{name: name, side: 56, pose: Pose{Mirrored: true, Turn: rng.IntN(Turns)}}))
		}
		for i, a := range small {
			for j, b := range large {
				if Alike(a, b) != (i == j) {
					t.Errorf("%s: Alike(%s, %s) = %t", s.name, names[i], names[j], i != j)
				}
				if fits := Fits(a, b.Resized(a.Extent*math.Sqrt(a.Area/b.Area)*b.Extent/a.Extent)); i != j && len(fits) > 0 && fits[0].Form < 1 {
					t.Errorf("%s: %s fits %s: %+v", s.name, names[i], names[j], fits[0])
				}
			}
		}
	}
}

func TestPaintTellsColours(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 0))
	for _, s := range some(styles, 3, 0) {
		for i := range colours {
			a := s.alone(t, rng, item{name: "arrow", side: 30, colour: &colours[i]})
			if got, want := a.Colour, colours[i]; raster.Contrast(raster.ColourOf(got), raster.ColourOf(want)) > 14 || a.Flat < 0.8 {
				t.Errorf("%s: an arrow in %v has colour %v, flat %.2f", s.name, want, got, a.Flat)
			}
			for j := range colours {
				fit, ok := find(Fits(a, s.alone(t, rng, item{name: "arrow", side: 30, colour: &colours[j]})), Pose{})
				if !ok || i == j && fit.Paint > 0.4 || i != j && fit.Paint < 1 {
					t.Errorf("%s: %v against %v: %+v", s.name, colours[i], colours[j], fit)
				}
			}
		}
	}
	for _, name := range []string{"ball", "boat", "rocket"} {
		if flat := New(art()[name], 1).Flat; flat > 0.5 {
			t.Errorf("%s is %.2f flat", name, flat)
		}
	}
}

func TestSizeBetweenStepsDoesNotFit(t *testing.T) {
	s := New(art()["fish"], 0.2)
	for ratio, fit := range map[float64]bool{1: true, 1.05: true, 2: true, 0.25: true, 6: false, 0.15: false} {
		if fits := Fits(s, s.Resized(0.2*ratio)); fit != (len(fits) > 0 && fits[0].Form < 0.2) {
			t.Errorf("at %g times the size: %v", ratio, fits)
		}
	}
	if fits := Fits(s, s.Resized(0.2*1.19)); len(fits) > 0 && fits[0].Form < 0.6 {
		t.Errorf("halfway between two sizes: %v", fits)
	}
}

// Any picture that New accepts can be compared and drawn, however degenerate.
func TestOddSprites(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 0))
	for range 60 {
		m := image.NewNRGBA(image.Rect(0, 0, pick(rng, []int{1, 2, 3, 9, 300}), pick(rng, []int{1, 2, 4, 30})))
		for range pick(rng, []int{0, 1, 2, 50}) {
			m.Set(rng.IntN(m.Rect.Dx()), rng.IntN(m.Rect.Dy()), pick(rng, colours))
		}
		s := New(m, 0.3)
		if s == nil {
			continue
		}
		if fit, _ := find(Fits(s, s), Pose{}); !(fit.Form < 0.1) {
			t.Errorf("a %v sprite fits itself by %+v", m.Rect.Max, fit)
		}
		mark := Mark{Sprite: s, Pose: randomPose(rng), Colour: &colours[0]}
		if r := mark.Render(); !(r.Extent > 0 && r.Area > 0) {
			t.Errorf("a %v sprite renders with extent %g and area %g", m.Rect.Max, r.Extent, r.Area)
		}
		Blank(20, 20, 2, 2).Draw([]Mark{mark})
	}
}

func BenchmarkFits(b *testing.B) {
	for _, pair := range [][2]string{{"circle", "circle"}, {"house", "house"}, {"house", "key"}, {"ball", "square"}} {
		from, to := New(clipart.Draw(pair[0], nil), 1), New(clipart.Draw(pair[1], nil), 1)
		b.Run(pair[0]+"-"+pair[1], func(b *testing.B) {
			for b.Loop() {
				Fits(from, to)
			}
		})
	}
}

func BenchmarkUnroll(b *testing.B) {
	s := New(art()["house"], 1)
	for b.Loop() {
		s.sampleRings(blurs[0])
	}
}
