package match

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/vision/glyph"
)

// loosest is the highest tolerance at which a solver accepts a match.
const loosest = 6.6

var matchers = []struct {
	name     string
	distance func(a, b *glyph.Glyph) float64
	// The greatest shares of wrong refusals and wrong acceptances.
	copies, redrawings [2]float64
}{
	{"Pixels", Pixels, [2]float64{1, 0}, [2]float64{1, 0}}, // every style shifts its drawings by parts of a pixel
	{"Squared", Squared, [2]float64{0.01, 0.005}, [2]float64{0.45, 0.35}},
	{"Homography", Homography, [2]float64{0.01, 0.005}, [2]float64{0.08, 0.06}},
}

// The scales were chosen on seeds 1 and 2.
func TestErrorRates(t *testing.T) {
	// Fewer tasks measure a rate more roughly.
	tasks, slack := len(sketch.Styles), 0.05
	if need.All() {
		tasks, slack = 100, 0
	}
	for _, c := range []struct {
		name       string
		seed       uint64
		sloppiness float32
		tolerance  float64
	}{{"copies", 11, 0, 1}, {"redrawings", 12, 1, loosest}} {
		same, different := samples(t, c.seed, tasks, c.sloppiness)
		if 100*len(same) < 98*characters*tasks {
			t.Fatalf("%s: only %d of %d couples were read", c.name, len(same), characters*tasks)
		}
		for _, m := range matchers {
			accepted := func(couples []couple) float64 {
				n := 0
				for _, g := range couples {
					if m.distance(g.a, g.b) < c.tolerance {
						n++
					}
				}
				return float64(n) / float64(len(couples))
			}
			got, most := [2]float64{1 - accepted(same), accepted(different)}, m.copies
			if c.sloppiness > 0 {
				most = m.redrawings
			}
			t.Logf("%s, %s: refuses %.2f%% of %d same, accepts %.2f%% of %d different", m.name, c.name, 100*got[0], len(same), 100*got[1], len(different))
			if got[0] > most[0]+slack || got[1] > most[1]+slack {
				t.Errorf("%s, %s: error rates %.3f; want at most %v", m.name, c.name, got, most)
			}
		}
	}
}

func painted(ink func(x, y int) bool) *glyph.Glyph {
	g := new(glyph.Glyph)
	for i := range g.Patch {
		if ink(i%size, i/size) {
			g.Patch[i] = 1
		}
	}
	return g
}

func drawn(d sketch.Drawing, pen float32) *glyph.Glyph {
	ink, g := image.NewAlpha(image.Rect(0, 0, 64, 64)), new(glyph.Glyph)
	d.Ink(ink, ink.Rect.Inset(2), pen)
	glyph.Patch(g.Patch[:], ink)
	return g
}

func TestOddGlyphs(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	const specks = 2 // the first glyphs, which differ by too few pixels for Squared
	glyphs := []*glyph.Glyph{
		painted(func(_, _ int) bool { return false }),
		painted(func(x, y int) bool { return x == 15 && y == 15 }),
		painted(func(_, _ int) bool { return true }),
		painted(func(x, y int) bool { return math.Hypot(float64(x)-15.5, float64(y)-15.5) < 14 }),
		painted(func(x, _ int) bool { return x/2 == 8 }),
		painted(func(_, y int) bool { return y/2 == 8 }),
		painted(func(x, y int) bool { return x == y || x == y+1 }),
		painted(func(x, y int) bool { return (x/4+y/4)%2 == 0 }),
		painted(func(_, _ int) bool { return rng.IntN(2) == 0 }),
		drawn(sketch.Plain("circle"), 4),
		drawn(sketch.Plain("square"), 4),
	}
	for _, m := range matchers {
		for i, a := range glyphs {
			for j, b := range glyphs {
				d, back := m.distance(a, b), m.distance(b, a)
				if d != back || (d == 0) != (i == j) || i != j && min(i, j) >= specks && d <= 1 {
					t.Errorf("%s between glyphs %d and %d = %v, and %v back", m.name, i, j, d, back)
				}
			}
		}
	}
	// These leave the fit underdetermined.
	for i, a := range glyphs[specks:] {
		b := *a
		b.Patch[size*size/2+size/2] += 0.01
		if d := Homography(a, &b); math.IsNaN(d) || d > 0.1 {
			t.Errorf("glyph %d is %v from a near copy", specks+i, d)
		}
	}
}

func TestPixelsHasEightBits(t *testing.T) {
	var a, b, c glyph.Glyph
	a.Patch[7], b.Patch[7], c.Patch[7] = 100.0/0xff, 100.3/0xff, 101.0/0xff
	if near, far := Pixels(&a, &b), Pixels(&a, &c); near != 0 || !math.IsInf(far, 1) {
		t.Errorf("got %v within a level and %v across one; want 0 and +Inf", near, far)
	}
}

func TestPenCountsForLittle(t *testing.T) {
	for _, shape := range []string{"circle", "square", "triangle", "k", "s", "psi"} {
		if d := Homography(drawn(sketch.Plain(shape), 3), drawn(sketch.Plain(shape), 6)); d >= 1 {
			t.Errorf("%s is %v from itself in a pen twice as wide", shape, d)
		}
	}
}

// pulledBack returns the patch that w lays over p.
func pulledBack(p *patch, w *warp) *patch {
	ink := func(x, y float64) float64 {
		if min(x, y) < 0 || max(x, y) >= size {
			return 0
		}
		return float64(p[int(y)*size+int(x)])
	}
	var out patch
	for i := range out {
		x, y := (float64(i%size)+0.5)*pixel-1, (float64(i/size)+0.5)*pixel-1
		depth := w[6]*x + w[7]*y + 1
		x, y = ((1+w[0])*x+w[1]*y+w[2])/depth, (w[3]*x+(1+w[4])*y+w[5])/depth
		x, y = (x+1)/pixel-0.5, (y+1)/pixel-0.5
		left, top := math.Floor(x), math.Floor(y)
		u, v := x-left, y-top
		out[i] = float32((1-v)*((1-u)*ink(left, top)+u*ink(left+1, top)) + v*((1-u)*ink(left, top+1)+u*ink(left+1, top+1)))
	}
	return &out
}

func TestKnownWarpIsRecovered(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 0))
	const trials = 50
	var missed, whole, gaps float64
	for range trials {
		var want warp
		for i := range swell {
			want[i] = 0.2 * (rng.Float64() - 0.5)
		}
		p := pulledBack(&drawn(sketch.Scribble(rng), 5).Patch, &warp{0: 0.15, 4: 0.15}) // with room to move
		got, misfit := align(keypoints(nil, pulledBack(p, &want)), keypoints(nil, p))
		gaps += misfit / trials
		for i := range got {
			got[i] -= want[i]
		}
		missed, whole = missed+got.square(), whole+want.square()
	}
	// Sparse keypoints leave some gap, and a few strokes leave part of H open.
	share := math.Sqrt(missed / whole)
	t.Logf("the error in H is %.2f of ‖H−I‖, and the gap %.2f pixels", share, math.Sqrt(gaps)/pixel)
	if share > 0.5 || math.Sqrt(gaps) > misfitUnit {
		t.Errorf("want at most 0.5 and %v", misfitUnit/pixel)
	}
}

// With a keypoint's true partner given, one fit finds H all but exactly.
func TestFitOnExactPairs(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 0))
	for range 50 {
		var want warp
		for i := range swell {
			want[i] = 0.2 * (rng.Float64() - 0.5)
		}
		var from, to []keypoint
		var pairs []pair
		for i := range int32(maxKeypoints) {
			sin, cos := math.Sincos(2 * math.Pi * rng.Float64())
			k := keypoint{at: vec{2*rng.Float32() - 1, 2*rng.Float32() - 1}, normal: vec{float32(cos), float32(sin)}}
			from, to, pairs = append(from, k), append(to, want.apply(k)), append(pairs, pair{from: i, to: i})
		}
		got := fit(from, from, to, pairs)
		for i := range got {
			if math.Abs(got[i]-want[i]) > 0.02 {
				t.Fatalf("got %.3f; want %.3f", got, want)
			}
		}
	}
}

func BenchmarkDistance(b *testing.B) {
	same, different := samples(b, 5, 10, 1)
	couples := slices.Concat(same, different)
	for _, m := range matchers {
		b.Run(m.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				c := couples[i%len(couples)]
				m.distance(c.a, c.b)
			}
		})
	}
}
