package piece_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// corner is where the tests' pieces lie: away from the origin, so that a confusion of place and index shows.
var corner = image.Pt(-3, 5)

// read makes a piece, in which a dot is clear, at an offset from corner.
func read(text string, dx, dy int) piece.Piece {
	return piece.Of(gridtest.Grid(text), 0).Moved(corner.Add(image.Pt(dx, dy)))
}

func box(x0, y0, x1, y1 int) image.Rectangle { return image.Rect(x0, y0, x1, y1).Add(corner) }

func same(a, b piece.Piece) bool { return a.Equal(b.Grid) && a.Corner == b.Corner }

func TestGeometry(t *testing.T) {
	type p = piece.Piece
	right, down := image.Pt(1, 0), image.Pt(0, 1)
	for _, c := range []struct {
		name, in string
		f        func(p) p
		want     p
	}{
		{"Render", "12 34", func(a p) p { return piece.Render(box(1, 0, 3, 2), a) }, read("2. 4.", 1, 0)},
		{"Join", "11", func(a p) p { return piece.Join(a, read(".2 3.", -1, 0)) }, read(".21 3..", -1, 0)},
		{"Painted", "1.2", func(a p) p { return a.Painted(5) }, read("5.5", 0, 0)},
		{"Only", "1.2", func(a p) p { return a.Only(2) }, read("..2", 0, 0)},
		{"Replacing", "1.2", func(a p) p { return a.Replacing(piece.Clear, 4) }, read("142", 0, 0)},
		{"Without", "123", func(a p) p { return a.Without(read("5.5", 1, 0)) }, read("1.3", 0, 0)},
		{"Tight", "... .1. ..2", p.Tight, read("1. .2", 1, 1)},
		{"Holes", ".1... 1.1.1 .1.1.", func(a p) p { return a.Holes(4) }, read("..... .4... .....", 0, 0)},
		{"Interior", ".1. 121 .1.", func(a p) p { return a.Interior(grid.Sides) }, read("... .2. ...", 0, 0)},
		{"Halo", "1.2", func(a p) p { return a.Halo(grid.Sides) }, read(".1.2. 1.2.2 .1.2.", -1, -1)},
		{"Blocks", "1112 1122", func(a p) p { return a.Blocks(2) }, read("11.. 11..", 0, 0)},
		{"Turned", "12 34 56", func(a p) p { return a.Turned(grid.TurnRight) }, read("531 642", 0, 0)},
		{"Stretched", "12", func(a p) p { return a.Stretched(box(1, 1, 6, 2)) }, read("11122", 1, 1)},
		{"Scaled", "1.", func(a p) p { return a.Scaled(2) }, read("11.. 11..", 0, 0)},
		{"Tiled", "12", func(a p) p { return a.Tiled(box(-1, 0, 4, 1), grid.Reflect) }, read("11221", -1, 0)},
		{"Rolled", "12.", func(a p) p { return a.Rolled(right.Mul(2)) }, read("2.1", 0, 0)},
		{"Nested", "1.1", func(a p) p { return a.Nested(read("23", 9, 9), box(1, 0, 8, 1)) }, read("23..23", 1, 0)},
		{"Nested, too large", "1.1", func(a p) p { return a.Nested(a, box(0, 0, 8, 1)) }, p{}},
		{"Fallen", "1. .2 3. ..", func(a p) p { return a.Fallen(down) }, read(".. .. 1. 32", 0, 0)},
		{"Between", "1.1.2", func(a p) p { return a.Between([]image.Point{right}, false) }, read(".1...", 0, 0)},
		{"Between, mixed", "1.1.2", func(a p) p { return a.Between([]image.Point{right}, true) }, read(".1.2.", 0, 0)},
		{"WithoutLines, clear", "1.2 ... 3.3", func(a p) p { return a.WithoutLines(piece.IsClear) }, read("12 33", 0, 0)},
		{"WithoutLines, uniform", "152 555 354", func(a p) p { return a.WithoutLines(piece.IsUniform) }, read("12 34", 0, 0)},
	} {
		in := read(c.in, 0, 0)
		if got := c.f(in); !same(got, c.want) {
			t.Errorf("%s of %s = %v, want %v", c.name, c.in, got, c.want)
		}
		if !same(in, read(c.in, 0, 0)) {
			t.Errorf("%s changed its argument", c.name)
		}
	}
}

func random(r *rand.Rand) piece.Piece {
	return piece.Of(gridtest.Noise(r, 1+r.IntN(6), 1+r.IntN(6), 3), 0).Moved(image.Pt(r.IntN(9)-4, r.IntN(9)-4))
}

func TestRenderAgainstEachCell(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		bottom, top, within := random(r), random(r), random(r).Box()
		want := piece.Draw(within, func(at image.Point) uint8 { return grid.If(top.Holds(at), top.Colour(at), bottom.Colour(at)) })
		if got := piece.Render(within, bottom, top); !same(got, want) {
			t.Fatalf("%v over %v = %v, want %v", top, bottom, got, want)
		}
	}
}

func TestSplitPartsMakeTheWhole(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for n := range 100 {
		p, steps, mixed := random(r), grid.If(n%2 == 0, grid.Sides, grid.Around), n%4 < 2
		parts := p.Split(steps, mixed)
		divisible := func(part piece.Piece) bool { return !same(part, part.Tight()) || len(part.Split(steps, mixed)) != 1 }
		if !same(piece.Render(p.Box(), parts...), p) || piece.Counts(parts...) != piece.Counts(p) || slices.ContainsFunc(parts, divisible) {
			t.Fatalf("%v splits into %v", p, parts)
		}
	}
}

func TestLinesVisitEachCellOnceInOrder(t *testing.T) {
	p := read("1234 5678 9123", 0, 0)
	for _, d := range grid.Around {
		visits := make([]int, len(p.Cells))
		p.Lines(d, func(line []int) {
			for n, i := range line {
				visits[i] += grid.OneIf(p.Point(i) == p.Point(line[0]).Add(d.Mul(n)))
			}
			if next := p.Point(line[len(line)-1]).Add(d); next.In(p.Bounds()) {
				t.Errorf("a line going %v stops before %v", d, next)
			}
		})
		if slices.Min(visits) != 1 || slices.Max(visits) != 1 {
			t.Errorf("going %v, the cells are visited %v times", d, visits)
		}
	}
}
