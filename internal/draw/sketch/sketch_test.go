package sketch

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/likewise/likewise/internal/task/board"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

// sample is a form or a scribble in some hand, as training draws them.
func sample(rng *rand.Rand) Drawing {
	if chance(rng, 0.5) {
		return Scribble(rng).Redraw(rng, 1)
	}
	return Form(pick(rng, board.Shapes), rng).Redraw(rng, 0.7)
}

func inked(d Drawing, size int, pen float32) *image.Alpha {
	m := image.NewAlpha(image.Rect(0, 0, size, size))
	d.Ink(m, m.Rect, pen)
	return m
}

// inkBounds is the box around the pixels whose coverage is above a level.
func inkBounds(m *image.Alpha, level uint8) (r image.Rectangle) {
	for i, v := range m.Pix {
		if v > level {
			r = r.Union(image.Rect(0, 0, 1, 1).Add(m.Rect.Min).Add(image.Pt(i%m.Stride, i/m.Stride)))
		}
	}
	return r
}

// overlap is the intersection over the union of two masks.
func overlap(a, b *image.Alpha) float64 {
	both, either := 0, 0
	for i, v := range a.Pix {
		both += int(min(v, b.Pix[i]))
		either += int(max(v, b.Pix[i]))
	}
	return float64(both) / float64(either)
}

// nearest returns a function that finds which known shape a drawing overlaps
// most, and by how much.
func nearest() func(Drawing) (string, float64) {
	var names []string
	var masks []*image.Alpha
	for _, shape := range board.Shapes {
		for _, knots := range allographs()[shape] {
			names, masks = append(names, shape), append(masks, inked(Drawing{knots: knots}, 24, 4))
		}
	}
	return func(d Drawing) (name string, most float64) {
		m := inked(Drawing{knots: d.knots}, 24, 4)
		for i, known := range masks {
			if o := overlap(m, known); o > most {
				name, most = names[i], o
			}
		}
		return name, most
	}
}

func TestEveryKnownShapeHasForms(t *testing.T) {
	for _, shape := range board.Shapes {
		if n := len(allographs()[shape]); n == 0 || n < 5 && !slices.Contains(board.Polygons, shape) {
			t.Errorf("%s has %d forms", shape, n)
		}
	}
}

func TestPlainCircleIsRound(t *testing.T) {
	for _, v := range Plain("circle").trace(nil, extent{point{-100, -100}, point{100, 100}}, 0) {
		if abs(v.length()-100) > 0.2 {
			t.Fatalf("%v is %g from the centre, want 100", v, v.length())
		}
	}
}

func TestOtherNamesGetDrawingsOfTheirOwn(t *testing.T) {
	known := nearest()
	var seen []*image.Alpha
	for i := range 100 {
		name := "shape" + strconv.Itoa(i)
		d := Plain(name)
		if !reflect.DeepEqual(d, Form(name, seeded(i))) {
			t.Errorf("%s is not always the same", name)
		}
		if shape, o := known(d); o > 0.75 {
			t.Errorf("%s overlaps %s by %.2f", name, shape, o)
		}
		m := inked(d, 24, 2)
		if j := slices.IndexFunc(seen, func(s *image.Alpha) bool { return overlap(s, m) > 0.8 }); j >= 0 {
			t.Errorf("%s looks like shape%d", name, j)
		}
		seen = append(seen, m)
	}
}

func TestScribblesAreSeldomKnownShapes(t *testing.T) {
	const n = 500
	rng, known, alike := seeded(1), nearest(), 0
	for range n {
		if _, o := known(Scribble(rng)); o > 0.85 {
			alike++
		}
	}
	// Overlap hardly notices a stub or a dot, so it also counts near misses.
	if t.Logf("%d of %d are like a known shape", alike, n); alike > n/50 {
		t.Fail()
	}
}

// polygonOf names an outline by its area over the root of the determinant of
// its covariance. No slant or stretch changes that ratio: it is 4π for a
// circle, 12 for a square and 6√3 for a triangle.
func polygonOf(d Drawing) string {
	const size = 64
	var area, x, y, xx, xy, yy float64
	for i, v := range inked(Drawing{d.knots, true}, size, 1).Pix {
		w, px, py := float64(v)/255, float64(i%size), float64(i/size)
		area, x, y = area+w, x+w*px, y+w*py
		xx, xy, yy = xx+w*px*px, xy+w*px*py, yy+w*py*py
	}
	x, y = x/area, y/area
	xx, xy, yy = xx/area-x*x, xy/area-x*y, yy/area-y*y
	switch ratio := area / math.Sqrt(xx*yy-xy*xy); {
	case ratio > 12.45:
		return "circle"
	case ratio > 11.5:
		return "square"
	case y > size/2:
		return "triangle"
	}
	return "delta"
}

func TestRedrawnPolygonsStayRecognisable(t *testing.T) {
	const n = 1000
	rng, wrong := seeded(2), 0
	for range n {
		if shape := pick(rng, board.Polygons); polygonOf(Form(shape, rng).Redraw(rng, 0.5)) != shape {
			wrong++
		}
	}
	if t.Logf("%d of %d are nearer to another polygon", wrong, n); wrong > n/100 {
		t.Fail()
	}
}

func TestRedrawDiffersWithSloppiness(t *testing.T) {
	last := math.Inf(1)
	for _, sloppiness := range []float32{0, 0.2, 0.5, 1} {
		mean := 0.0
		for i := range 200 {
			d := Scribble(seeded(i))
			mean += overlap(inked(d.Redraw(seeded(-i), sloppiness), 24, 3), inked(d, 24, 3)) / 200
			if !reflect.DeepEqual(d, Scribble(seeded(i))) {
				t.Fatalf("seed %d: Redraw changed its receiver", i)
			}
		}
		if mean >= last || mean < 0.4 || sloppiness == 0 && mean < 0.9999 {
			t.Errorf("sloppiness %g: overlap %.2f, after %.2f", sloppiness, mean, last)
		}
		last = mean
	}
}

func TestSpecimens(t *testing.T) {
	var reused *image.Alpha
	a, b := seeded(3), seeded(3)
	for i := range 2000 {
		d := sample(a)
		if e := extentOf(d.knots); !(min(e.lo.x, e.lo.y) > -1e-3 && max(e.hi.x, e.hi.y) < 1+1e-3) {
			t.Fatalf("drawing %d leaves the unit square: %v", i, e)
		}
		reused = Specimen(reused, d, a)
		if fresh := Specimen(nil, sample(b), b); fresh.Rect != reused.Rect || !bytes.Equal(fresh.Pix, reused.Pix) {
			t.Fatalf("specimen %d differs between runs", i)
		}
		r := inkBounds(reused, 40)
		if !r.In(reused.Rect.Inset(1)) || max(r.Dx(), r.Dy()) < reused.Rect.Dx()*2/3-2*specimenBorder {
			t.Fatalf("specimen %d: ink at %v in %v", i, r, reused.Rect)
		}
	}
	if n := testing.AllocsPerRun(100, func() { Specimen(reused, Plain("g"), a) }); n > 0 {
		t.Errorf("a reused specimen takes %g allocations", n)
	}
}

// slowCoverage measures a pixel's distance from every piece of a path.
func slowCoverage(path []vertex, filled bool, pen float32, p point) float64 {
	near, inside := math.Inf(1), false
	for i, b := range path {
		a := b
		if !b.first {
			a = path[i-1]
		}
		ab, ap := b.sub(a.point), p.sub(a.point)
		t := min(max(ap.dot(ab)/max(ab.dot(ab), 1e-12), 0), 1)
		near = min(near, float64(ap.sub(ab.times(t)).length()))
		if (a.y < p.y) != (b.y < p.y) && p.x < a.x+ap.y*ab.x/ab.y {
			inside = !inside
		}
	}
	if filled && inside {
		return 255
	}
	return 255 * float64(min(pen, 1)) * min(max(float64(max(pen, 1))/2+0.5-near, 0), 1)
}

func TestInkMatchesSlowTwin(t *testing.T) {
	rng := seeded(4)
	for i := range 300 {
		d, pen := sample(rng), between(rng, 0.4, 6)
		box := image.Rect(0, 0, 8+rng.IntN(40), 8+rng.IntN(40)).Add(image.Pt(rng.IntN(40)-30, rng.IntN(40)-30))
		page := image.NewAlpha(image.Rect(-20, -20, 20, 20))
		for j := range page.Pix {
			page.Pix[j] = 30
		}
		window := image.Rect(-15, -12, 14, 17)
		d.Ink(page.SubImage(window).(*image.Alpha), box, pen)
		path := d.trace(nil, extent{point{float32(box.Min.X), float32(box.Min.Y)}, point{float32(box.Max.X), float32(box.Max.Y)}}, pen)
		for j, got := range page.Pix {
			p, want := image.Pt(j%40-20, j/40-20), 30.0
			if p.In(window.Intersect(box)) {
				want = max(want, slowCoverage(path, d.filled, pen, point{float32(p.X) + 0.5, float32(p.Y) + 0.5}))
			} else if pen < 1 && p.In(window) {
				continue // a fine pen is drawn wider than it is
			}
			if math.Abs(float64(got)-want) > 1.5 {
				t.Fatalf("drawing %d, pen %g: %v is %d, want %.1f", i, pen, p, got, want)
			}
		}
	}
}

func TestNothingToDrawLeavesNoInk(t *testing.T) {
	m := inked(Drawing{}.Redraw(seeded(5), 1), 16, 2)
	Plain("x").Ink(m, image.Rectangle{}, 2)
	Plain("x").Ink(m, m.Rect, 0)
	Plain("x").Ink(m, m.Rect.Add(image.Pt(-40, 0)), 2)
	if r := inkBounds(m, 0); !r.Empty() {
		t.Errorf("ink at %v", r)
	}
}

func BenchmarkSpecimen(b *testing.B) {
	rng := seeded(6)
	var m *image.Alpha
	b.ReportAllocs()
	for b.Loop() {
		m = Specimen(m, sample(rng), rng)
	}
}
