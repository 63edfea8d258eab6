package grid_test

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
)

func TestDrawAndCropRefuseBadSizes(t *testing.T) {
	for _, w := range []int{-1, 0, grid.MaxSide + 1} {
		if _, ok := grid.Draw(w, 1, nil); ok {
			t.Errorf("drew a grid %d wide", w)
		}
	}
	g := gridtest.Grid("123 456")
	if got, ok := g.Crop(image.Rect(1, 0, 3, 2)); !ok || !got.Equal(gridtest.Grid("23 56")) {
		t.Errorf("cropped to %v, %v", got, ok)
	}
	for _, box := range []image.Rectangle{{}, image.Rect(1, 0, 4, 2)} {
		if _, ok := g.Crop(box); ok {
			t.Errorf("cropped to %v", box)
		}
	}
}

func TestRoles(t *testing.T) {
	for text, want := range map[string][]uint8{
		"311 152 2.1": {1, 2, 5, 3, 5, 4},
		"12":          {1, 2, 2, 1, 2, 0},
		"77":          {7, 7, 7, 7, 7, 0},
	} {
		for r := grid.Commonest; r < grid.Roles; r++ {
			if got := r.In(gridtest.Grid(text)); got != want[r-grid.Commonest] {
				t.Errorf("role %d in %s is %d, want %d", r, text, got, want[r-grid.Commonest])
			}
		}
	}
}

func TestConfusion(t *testing.T) {
	var c grid.Confusion
	c.Add(gridtest.Grid("11123"), gridtest.Grid("44523"))
	if c.Wrong() != 3 || c.WrongAfterRecolouring() != 1 {
		t.Errorf("%d wrong and %d unmapped, want 3 and 1", c.Wrong(), c.WrongAfterRecolouring())
	}
}

func TestPosesTurnGridsAsTheyTurnPoints(t *testing.T) {
	g := gridtest.Grid("123 456")
	if got := grid.TurnRight.Of(g); !got.Equal(gridtest.Grid("41 52 63")) {
		t.Errorf("a right turn gives %v", got)
	}
	for p := range grid.Poses {
		turned := p.Of(g)
		a, b := p.Move(image.Point{}), p.Move(g.Size().Sub(image.Pt(1, 1)))
		corner := image.Pt(min(a.X, b.X), min(a.Y, b.Y))
		for i, colour := range g.Cells {
			if at := p.Move(g.Point(i)).Sub(corner); turned.At(at.X, at.Y) != colour {
				t.Errorf("pose %d gives %v, but moves %d to %v", p, turned, colour, at)
			}
		}
		if !p.Inverse().Of(turned).Equal(g) {
			t.Errorf("pose %d is not undone", p)
		}
	}
}

func TestAboutIsExactOnlyFromCellsToCells(t *testing.T) {
	if m, exact := grid.TurnRight.About(grid.DoubledCentre(image.Rect(1, 1, 3, 3))); !exact || m.Move(image.Pt(1, 1)) != image.Pt(2, 1) {
		t.Errorf("a square turns by %v, %v", m, exact)
	}
	if _, exact := grid.TurnRight.About(grid.DoubledCentre(image.Rect(0, 0, 2, 3))); exact {
		t.Error("a 2×3 box turns exactly")
	}
}

// The reference gives every cell the lowest label among its neighbours, until none changes.
func TestComponentsAgainstRelabelling(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for n := range 120 {
		g := gridtest.Sparse(r, 1+r.IntN(7), 1+r.IntN(7), 3, 1+n%2)
		steps, mixed := [][]image.Point{grid.Sides, grid.Around, grid.Nearby}[n%3], n%4 < 2
		labels := make([]int, len(g.Cells))
		for i := range labels {
			labels[i] = i
		}
		for range g.Cells {
			for i, colour := range g.Cells {
				for _, d := range steps {
					at := g.Point(i).Add(d)
					if j := at.Y*g.W + at.X; g.Has(at.X, at.Y) && g.Cells[j] != 0 && colour != 0 && (mixed || g.Cells[j] == colour) {
						labels[i] = min(labels[i], labels[j])
					}
				}
			}
		}
		found := 0
		for _, region := range g.Components(0, steps, mixed) {
			var box image.Rectangle
			for _, i := range region.Cells {
				found, box = found+1, box.Union(grid.Cell(g.Point(i)))
			}
			if box != region.Box || slices.ContainsFunc(region.Cells, func(i int) bool { return labels[i] != region.Cells[0] }) {
				t.Fatalf("%v has the region %v", g, region)
			}
		}
		if found != len(g.Cells)-g.Histogram()[0] {
			t.Fatalf("the regions of %v have %d cells", g, found)
		}
	}
}

func TestLargestBoxAgainstEveryBox(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		g := gridtest.Sparse(r, 6, 6, 2, 3)
		for _, solid := range []bool{false, true} {
			want := 0
			for i := range 36 * 36 {
				box := grid.Cell(g.Point(i % 36)).Union(grid.Cell(g.Point(i / 36)))
				gaps, least := g.HistogramIn(box)[1], 2
				if !solid {
					gaps, least = gaps-g.HistogramIn(box.Inset(1))[1], 3
				}
				if gaps == 0 && min(box.Dx(), box.Dy()) >= least {
					want = max(want, grid.Area(box))
				}
			}
			if got := g.LargestBox(1, solid); grid.Area(got) != want {
				t.Fatalf("solid %v in %v: got %v, want an area of %d", solid, g, got, want)
			}
		}
	}
	if g := grid.New(grid.MaxSide, grid.MaxSide); g.LargestBox(grid.AllColours, true) != g.Bounds() {
		t.Error("the largest grid is not one box")
	}
}

func TestPanelsShrinkAndExpand(t *testing.T) {
	g := gridtest.Grid("1152 1152 5555 3354")
	columns, rows := g.UniformLines()
	colour := grid.CountLines(columns, rows).Commonest()
	l := grid.Lattice{Columns: grid.Between(columns, colour), Rows: grid.Between(rows, colour)}
	if got := l.Shrink(g); !got.Equal(gridtest.Grid("12 34")) {
		t.Errorf("shrank to %v", got)
	}
	if got := l.Expand(gridtest.Grid("67 89"), g); !got.Equal(gridtest.Grid("6657 6657 5555 8859")) {
		t.Errorf("expanded to %v", got)
	}
}

func TestKeepBest(t *testing.T) {
	type item struct {
		name  string
		score float64
	}
	var beam []item
	for _, next := range []item{{"a", 3}, {"b", 2}, {"c", 2}, {"b", 2.5}, {"a", 1}, {"d", 2}} {
		beam = grid.KeepBest(beam, next, 3, func(i item) float64 { return i.score }, func(i item) bool { return i.name == next.name })
	}
	if want := []item{{"a", 1}, {"b", 2}, {"c", 2}}; !slices.Equal(beam, want) {
		t.Errorf("got %v, want %v", beam, want)
	}
}

func TestBits(t *testing.T) {
	a, b := grid.NewBits(70), grid.NewBits(70)
	a.Add(3)
	a.Add(69)
	b.Add(69)
	rest := grid.NewBits(70).AndNot(a, b)
	if a.Count() != 2 || a.CountCommon(b) != 1 || !b.SubsetOf(a) || a.SubsetOf(b) || !rest.Has(3) || rest.Intersects(b) || a.Hash(0) == b.Hash(0) {
		t.Errorf("%b without %b is %b", a, b, rest)
	}
}

func TestOffsetsAndBoxes(t *testing.T) {
	a, b := image.Rect(-3, 0, 0, 2), image.Rect(4, 1, 8, 6)
	for _, c := range []struct {
		name      string
		got, want any
	}{
		{"Halve", grid.Halve(image.Pt(-3, 3)), image.Pt(-2, 1)},
		{"Signs", grid.Signs(image.Pt(-7, 0)), image.Pt(-1, 0)},
		{"Signs", grid.Signs(image.Pt(2, -1)), image.Pt(1, -1)},
		{"Middle", grid.Middle(a), image.Rect(-2, 0, -1, 2)},
		{"Middle", grid.Middle(b), image.Rect(5, 3, 7, 4)},
		{"Centring", grid.Centring(a, b), image.Pt(7, 2)},
		{"Centring", grid.Centring(b, a), image.Pt(-8, -3)},
		{"Approaching", grid.Approaching(a, b), image.Pt(4, 0)},
		{"Approaching", grid.Approaching(b, a), image.Pt(-4, 0)},
		{"Aligning", grid.Aligning(a, b, image.Pt(1, -1)), image.Pt(8, 1)},
		{"Aligning", grid.Aligning(a, b, image.Pt(0, 1)), image.Pt(0, 4)},
		{"Stride", grid.Stride(a, image.Pt(-1, 1), 1), image.Pt(-4, 3)},
		{"MoveBox", grid.Motion{Pose: grid.TurnRight, Shift: image.Pt(1, 0)}.MoveBox(b), image.Rect(-4, 4, 1, 8)},
	} {
		if c.got != c.want {
			t.Errorf("%s = %v, want %v", c.name, c.got, c.want)
		}
	}
}

func TestEqualSpans(t *testing.T) {
	if got, want := grid.EqualSpans(3, 2, 1), []grid.Span{{0, 2}, {3, 5}, {6, 8}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWithin(t *testing.T) {
	if got, want := (grid.Histogram{4, 5, 6, 9: 7}).Within(1<<1|1<<3|1<<9), (grid.Histogram{1: 5, 9: 7}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFrequencies(t *testing.T) {
	if got, want := grid.Frequencies([]int{7, -1, 7, 0, 7, -1}), []int{3, 2, 3, 1, 3, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMixIsSplitMix64(t *testing.T) {
	const first = 0xe220a8397b1dcdaf // of the published sequence from the seed 0
	if got := grid.Mix(0); got != first {
		t.Errorf("got %x", got)
	}
}

func TestHashTellsSizesAndCellsApart(t *testing.T) {
	seen := grid.HashSet{}
	for size := range grid.Points(image.Rect(1, 1, 7, 7)) {
		grids := []grid.Grid{grid.New(size.X, size.Y)}
		for i := range size.X * size.Y * grid.Colours {
			g := grids[0].Clone()
			g.Cells[i/grid.Colours] = uint8(1 + i%grid.Colours)
			grids = append(grids, g)
		}
		for _, g := range grids {
			if !seen.Insert(g.Hash()) || g.Clone().Hash() != g.Hash() {
				t.Fatalf("%v has the hash of another grid, or not that of its copy", g)
			}
		}
	}
}

func TestInputsAreExamplesThenQueries(t *testing.T) {
	task := grid.Task{Examples: gridtest.Pairs(grid.Same.Of, "1>2", "3>4"), Queries: []grid.Grid{gridtest.Grid("5")}}
	if got := task.Inputs(); !slices.EqualFunc(got, []uint8{1, 3, 5}, func(g grid.Grid, colour uint8) bool { return g.At(0, 0) == colour }) {
		t.Errorf("got %v", got)
	}
}

func TestMeterIsUnfinishedOnlyAtItsLimit(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		meter            grid.Meter
		done, unfinished bool
	}{
		{grid.Meter{Context: t.Context(), Limit: 11}, false, false},
		{grid.Meter{Context: t.Context(), Limit: 10}, true, true},
		{grid.Meter{Context: ended, Limit: 11}, true, false},
	} {
		c.meter.Charge(4)
		c.meter.Charge(6)
		if done := c.meter.Done(); done != c.done || c.meter.Unfinished != c.unfinished {
			t.Errorf("%+v: done is %v", c.meter, done)
		}
	}
}
