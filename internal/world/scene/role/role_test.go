package role

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// slowAssign tries every pairing of the rows from row on, with the columns that are not taken.
func slowAssign(costs [][]float64, row int, taken Set, alone float64) float64 {
	if row == len(costs) {
		return alone * float64(len(costs[0])-taken.Len())
	}
	least := alone + slowAssign(costs, row+1, taken, alone)
	for c, cost := range costs[row] {
		if !taken.Has(c) {
			least = min(least, cost+slowAssign(costs, row+1, taken|1<<c, alone))
		}
	}
	return least
}

func TestAssignFindsTheCheapestPairing(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		costs, columns, alone := make([][]float64, 1+rng.IntN(5)), rng.IntN(6), rng.Float64()/2
		for r := range costs {
			for range columns {
				costs[r] = append(costs[r], rng.Float64())
			}
		}
		total := alone * float64(len(costs)+columns)
		for r, c := range Assign(len(costs), columns, alone, func(r, c int) float64 { return costs[r][c] }) {
			if c >= 0 {
				total += costs[r][c] - 2*alone
			}
		}
		if want := slowAssign(costs, 0, 0, alone); math.Abs(total-want) > 1e-9 {
			t.Fatalf("%v, alone %v: cost %v, want %v", costs, alone, total, want)
		}
	}
}

func polygon(sides int, size, x float64, fill figure.Fill) figure.Part {
	p := figure.NewPart(geom.Regular(sides).Place(geom.Identity.Scaled(size), geom.V(x, 0)))
	p.Fill = fill
	return p
}

var white, black = figure.Fill{Colour: figure.White}, figure.Fill{Colour: figure.Black}

func TestRoles(t *testing.T) {
	kinds := &figure.Catalogue{Pixel: 0.005}
	b := NewBoard(figure.Figure{polygon(6, 0.3, -0.1, white), polygon(3, 0.1, -0.1, black), polygon(4, 0.15, 0.2, white)}, kinds)
	for name, want := range map[string]Set{
		"inner": 0b010, "outer": 0b101, "around": 0b001, "outside": 0b100, "largest": 0b001, "second-largest": 0b100,
		"black": 0b010, "right": 0b100, "front": 0b100, "back": 0b001, "not-triangle": 0b101, "white+not-hexagon": 0b100,
	} {
		if s, err := Parse(name, kinds); err != nil || s.Pick(b) != want {
			t.Errorf("%s: got %v; want it to pick %03b", name, err, want)
		}
	}
	for _, s := range Selections([]Board{b}, 6, 1) {
		if parsed, err := Parse(s.Name, kinds); err != nil || parsed.Pick(b) != s.Picked[0] {
			t.Errorf("%s does not read back: %v", s.Name, err)
		}
	}
}

func TestCompareSaysWhatIsWrong(t *testing.T) {
	kinds := &figure.Catalogue{Pixel: 0.005}
	outer := polygon(6, 0.4, 0, white)
	wanted := NewBoard(figure.Figure{outer, polygon(3, 0.1, 0, black)}, kinds)
	for want, found := range map[string]figure.Figure{
		"the triangle should be black":               {outer, polygon(3, 0.1, 0, white)},
		"the square should be a triangle":            {outer, polygon(4, 0.1, 0, black)},
		"the triangle should be smaller":             {outer, polygon(3, 0.16, 0, black)},
		"the triangle should be further to the left": {outer, polygon(3, 0.1, 0.2, black)},
		"a triangle is missing":                      {outer},
		"it has an extra square":                     append(wanted.Figure(), polygon(4, 0.05, 0.2, black)),
	} {
		var got []string
		for _, d := range Compare(wanted, NewBoard(found, kinds), 0, kinds.Pixel) {
			got = append(got, d.String())
		}
		if !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNarrowPartsKeepTheirRow(t *testing.T) {
	bar := figure.NewPart(geom.Polygon(geom.V(-0.05, -0.3), geom.V(0.05, -0.3), geom.V(0.05, 0.3), geom.V(-0.05, 0.3)))
	three := Item{Part: bar, Copies: []geom.Vec{geom.V(-0.16, 0), {}, geom.V(0.16, 0)}}
	for i, at := range Arrange(&Item{Part: bar, Copies: make([]geom.Vec, 4)}, []Board{{three}}) {
		if want := geom.V(-0.24+0.16*float64(i), 0); at.Distance(want) > 1e-6 {
			t.Errorf("bar %d is at %v, want %v", i, at, want)
		}
	}
}
