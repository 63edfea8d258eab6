package arc

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// An answer is more likely to be right if it stands to its query as the outputs stand to their inputs. A trait
// describes that relation by a set of facts, such as which colours change to which. An answer pays for the facts that
// no example has, unless the examples surprise each other as much.
type trait struct {
	weight float64 // in nats
	facts  func(c *change) []uint64
}

// A change is an input and an output, with what several traits need to know of them.
type change struct {
	in, out    summary
	background uint8 // of the input
	sameSize   bool
	outlines   map[uint64]bool // of the input's shapes
}

type summary struct {
	grid.Grid
	counts  grid.Histogram
	palette grid.Palette
	shapes  []piece.Piece // of one colour
	groups  int           // of touching cells
}

func newChange(in, out grid.Grid) *change {
	background := grid.Commonest.In(in)
	summarise := func(g grid.Grid) summary {
		h := g.Histogram()
		return summary{g, h, h.Palette(), piece.Of(g, background).Split(grid.Around, false), len(g.Components(background, grid.Around, true))}
	}
	c := &change{summarise(in), summarise(out), background, grid.SameSize(in, out), map[uint64]bool{}}
	for _, p := range c.in.shapes {
		c.outlines[p.Painted(0).Hash()] = true
	}
	return c
}

func number(weight float64, of func(c *change) int) trait {
	return trait{weight, func(c *change) []uint64 { return []uint64{uint64(of(c))} }}
}

// ofCells makes a trait with a fact for each cell, if the output has its input's size.
func ofCells(weight float64, fact func(c *change, x, y int) uint64) trait {
	return trait{weight, func(c *change) (facts []uint64) {
		for at := range grid.Points(grid.If(c.sameSize, c.in.Bounds(), image.Rectangle{})) {
			if f := fact(c, at.X, at.Y); facts == nil || f != facts[len(facts)-1] {
				facts = append(facts, f)
			}
		}
		return facts
	}}
}

func ofShapes(weight float64, shapes func(*change) []piece.Piece, fact func(*change, piece.Piece) uint64) trait {
	return trait{weight, func(c *change) (facts []uint64) {
		for _, p := range shapes(c) {
			facts = append(facts, fact(c, p))
		}
		return facts
	}}
}

func ofInputShapes(weight float64, fact func(*change, piece.Piece) uint64) trait {
	return ofShapes(weight, func(c *change) []piece.Piece { return grid.If(c.sameSize, c.in.shapes, nil) }, fact)
}

func ofOutputShapes(weight float64, fact func(*change, piece.Piece) uint64) trait {
	return ofShapes(weight, func(c *change) []piece.Piece { return c.out.shapes }, fact)
}

func bit(b bool) uint64 { return uint64(grid.OneIf(b)) }

// fate has a bit for each thing that happens to some cell of a shape: it stays, is erased, or is recoloured.
func (c *change) fate(p piece.Piece) (fate uint64) {
	for at := range grid.Points(p.Box()) {
		if to := c.out.At(at.X, at.Y); p.Holds(at) {
			fate |= grid.If[uint64](to == p.Colour(at), 1, grid.If[uint64](to == c.background, 2, 4))
		}
	}
	return fate
}

// window describes the output's cells in a square: which are background, which are alike, and which have changed.
func (c *change) window(x, y, side int) (fact uint64) {
	seen := append(make([]uint8, 0, grid.Colours), c.background)
	for at := range grid.Points(image.Rect(x, y, x+side, y+side).Intersect(c.out.Bounds())) {
		colour := c.out.At(at.X, at.Y)
		if !slices.Contains(seen, colour) {
			seen = append(seen, colour)
		}
		fact = fact<<5 | uint64(slices.Index(seen, colour)+1)<<1 | bit(colour != c.in.At(at.X, at.Y))
	}
	return fact
}

// The weights of traits, in nats.
const weak, strong, strongest = 1.5, 2.5, 4

var traits = []trait{
	number(weak, func(c *change) int { return grid.If(c.sameSize, 0, c.out.W<<8|c.out.H) }),
	number(strong, func(c *change) int {
		return grid.OneIf(c.in.Equal(c.out.Grid)) + 2*grid.OneIf(c.out.counts.Colours() == 1)
	}),

	// Colours.
	number(weak, func(c *change) int { return int(c.out.palette &^ c.in.palette) }),
	number(strongest, func(c *change) int { return int(c.in.palette &^ c.out.palette) }),
	number(strong, func(c *change) int { return grid.If(c.in.palette == c.out.palette, 0, int(c.out.palette)) }),
	number(weak, func(c *change) int { return c.out.counts.Colours() }),
	number(weak, func(c *change) int { return c.out.counts.Colours() - c.in.counts.Colours() }),
	number(strong, func(c *change) int { return grid.OneIf(c.in.counts == c.out.counts) }),
	{strong, func(c *change) (facts []uint64) { // whether colours gain or lose cells
		for colour, n := range c.in.counts {
			facts = append(facts, grid.If(n == 0, 0, bit(uint8(colour) == c.background)<<8|uint64(grid.Sign(c.out.counts[colour]-n)+2)))
		}
		return facts
	}},

	// Cells.
	ofCells(strong, func(c *change, x, y int) uint64 {
		from, to := c.in.At(x, y), c.out.At(x, y)
		return grid.If(from == to, 0, 1+uint64(from)<<8+uint64(to))
	}),
	ofCells(strong, func(c *change, x, y int) uint64 {
		from := c.in.At(x, y)
		return grid.If(from == c.out.At(x, y), 0, 1+uint64(grid.If(from == c.background, grid.None, from)))
	}),
	ofCells(strongest, func(c *change, x, y int) uint64 { return c.window(x, y, 2) }),
	ofCells(strongest, func(c *change, x, y int) uint64 { return c.window(x, y, 3) }),

	// Shapes.
	number(weak, func(c *change) int { return grid.Sign(c.out.groups - c.in.groups) }),
	number(weak, func(c *change) int { return c.out.groups }),
	number(weak, func(c *change) int { return grid.Sign(len(c.out.shapes) - len(c.in.shapes)) }),
	ofInputShapes(weak, func(c *change, p piece.Piece) uint64 { return c.fate(p)<<8 | uint64(piece.Counts(p).Commonest()) }),
	ofInputShapes(weak, func(c *change, p piece.Piece) uint64 { return c.fate(p)<<8 | bit(len(p.Cells) == 1) }),
	ofOutputShapes(weak, func(_ *change, p piece.Piece) uint64 { return bit(slices.Contains(p.Cells, piece.Clear)) }),
	ofOutputShapes(strong, func(_ *change, p piece.Piece) uint64 { return bit(len(p.Cells) == 1) }),
	ofOutputShapes(strong, func(_ *change, p piece.Piece) uint64 { return p.Painted(0).Hash() }),
	ofOutputShapes(strong, func(c *change, p piece.Piece) uint64 { return bit(c.outlines[p.Painted(0).Hash()]) }),
}

// An invariant is what the examples show of a trait.
type invariant struct {
	seen     map[uint64]int // how many examples have each fact
	examples int
	surprise int // the most facts that any example alone has, or alone lacks
}

func (t trait) of(c *change) []uint64 {
	facts := t.facts(c)
	slices.Sort(facts)
	return slices.Compact(facts)
}

// invariantsOf returns an invariant for each trait.
func invariantsOf(examples []grid.Pair) (invariants []invariant) {
	var changes []*change
	for _, e := range examples {
		changes = append(changes, newChange(e.Input, e.Output))
	}
	for _, t := range traits {
		inv, facts := invariant{seen: map[uint64]int{}, examples: len(examples)}, make([][]uint64, len(changes))
		for i, c := range changes {
			facts[i] = t.of(c)
			for _, fact := range facts[i] {
				inv.seen[fact]++
			}
		}
		for _, own := range grid.If(len(examples) > 1, facts, nil) {
			inv.surprise = max(inv.surprise, inv.surprises(own, 1))
		}
		invariants = append(invariants, inv)
	}
	return invariants
}

// surprises counts the facts that no other example has, and those that all others have but these lack. Own is 1 if
// they are an example's, and otherwise 0.
func (inv invariant) surprises(facts []uint64, own int) int {
	novel, missing := 0, 0
	for _, fact := range facts {
		novel += grid.OneIf(inv.seen[fact] == own)
	}
	for fact, n := range inv.seen {
		_, has := slices.BinarySearch(facts, fact)
		missing += grid.OneIf(n == inv.examples-own && !has)
	}
	return max(novel, missing)
}

// surpriseOf returns how much more an answer surprises than any example does, in nats.
func surpriseOf(invariants []invariant, query, answer grid.Grid) (nats float64) {
	c := newChange(query, answer)
	for i, inv := range invariants {
		nats += float64(traits[i].weight * max(math.Log2(float64(1+inv.surprises(traits[i].of(c), 0))/float64(1+inv.surprise)), 0))
	}
	return math.Round(nats*100) / 100 // so that the last digit of a logarithm, which differs among machines, breaks no tie
}
