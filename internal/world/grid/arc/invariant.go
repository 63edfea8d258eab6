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
	name   string
	weight float64 // in nats
	facts  func(c *change) []uint64
}

// A change is an input and an output, with what several traits need to know of them.
type change struct {
	in, out    summary
	background uint8 // of the input
	sameSize   bool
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
	return &change{summarise(in), summarise(out), background, grid.SameSize(in, out)}
}

func number(name string, weight float64, of func(c *change) int) trait {
	return trait{name, weight, func(c *change) []uint64 { return []uint64{uint64(of(c))} }}
}

func truth(name string, weight float64, holds func(c *change) bool) trait {
	return number(name, weight, func(c *change) int { return grid.OneIf(holds(c)) })
}

// ofCells makes a trait with a fact for each cell of an output that has its input's size.
func ofCells(name string, weight float64, fact func(c *change, x, y int) uint64) trait {
	return trait{name, weight, func(c *change) (facts []uint64) {
		for at := range grid.Points(grid.If(c.sameSize, c.in.Bounds(), image.Rectangle{})) {
			facts = append(facts, fact(c, at.X, at.Y))
		}
		return facts
	}}
}

func ofShapes(name string, weight float64, output bool, fact func(c *change, p piece.Piece) uint64) trait {
	return trait{name, weight, func(c *change) (facts []uint64) {
		for _, p := range grid.If(output, c.out.shapes, grid.If(c.sameSize, c.in.shapes, nil)) {
			facts = append(facts, fact(c, p))
		}
		return facts
	}}
}

func bit(b bool) uint64 { return uint64(grid.OneIf(b)) }

// role is 0 for the background, 1 for another colour of the input, and otherwise 2 plus the colour.
func (c *change) role(colour uint8) uint64 {
	return grid.If(c.in.counts[colour] == 0, 2+uint64(colour), bit(colour != c.background))
}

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
	seen := []uint8{c.background}
	for at := range grid.Points(image.Rect(x, y, x+side, y+side).Intersect(c.out.Bounds())) {
		colour := c.out.At(at.X, at.Y)
		if !slices.Contains(seen, colour) {
			seen = append(seen, colour)
		}
		fact = fact<<5 | uint64(slices.Index(seen, colour)+1)<<1 | bit(colour != c.in.At(at.X, at.Y))
	}
	return fact
}

var traits = []trait{
	truth("changes", 5, func(c *change) bool { return c.in.Equal(c.out.Grid) }),
	truth("plain", 5, func(c *change) bool { return c.out.counts.Colours() == 1 }),
	truth("same size", 5, func(c *change) bool { return c.sameSize }),
	number("size", 5, func(c *change) int { return grid.If(c.sameSize, 0, c.out.W<<8|c.out.H) }),
	truth("square", 5, func(c *change) bool { return !c.sameSize && c.out.W == c.out.H }),
	number("added colours", 5, func(c *change) int { return int(c.out.palette &^ c.in.palette) }),
	number("removed colours", 5, func(c *change) int { return int(c.in.palette &^ c.out.palette) }),
	number("palette", 5, func(c *change) int { return grid.If(c.in.palette == c.out.palette, 0, int(c.out.palette)) }),
	number("colours", 5, func(c *change) int { return c.out.counts.Colours() }),
	number("more colours", 5, func(c *change) int { return c.out.counts.Colours() - c.in.counts.Colours() }),
	truth("same counts", 5, func(c *change) bool { return c.in.counts == c.out.counts }),
	number("foreground", 5, func(c *change) int { return grid.Sign(c.out.counts[c.background] - c.in.counts[c.background]) }),
	number("groups", 5, func(c *change) int { return grid.Sign(c.out.groups - c.in.groups) }),
	number("group count", 5, func(c *change) int { return c.out.groups }),
	number("shapes", 5, func(c *change) int { return grid.Sign(len(c.out.shapes) - len(c.in.shapes)) }),
	truth("symmetric", 5, func(c *change) bool {
		g := piece.Of(c.out.Grid, c.background).Tight().Grid
		return grid.FlipX.IsSymmetryOf(g) || grid.FlipY.IsSymmetryOf(g) || grid.HalfTurn.IsSymmetryOf(g)
	}),
	ofCells("transitions", 5, func(c *change, x, y int) uint64 {
		from, to := c.in.At(x, y), c.out.At(x, y)
		return grid.If(from == to, 0, 1+uint64(from)<<8+uint64(to))
	}),
	ofCells("role transitions", 5, func(c *change, x, y int) uint64 {
		from, to := c.in.At(x, y), c.out.At(x, y)
		return grid.If(from == to, 0, 1+c.role(from)<<8+c.role(to))
	}),
	ofCells("changed colours", 5, func(c *change, x, y int) uint64 {
		from := c.in.At(x, y)
		return grid.If(from == c.out.At(x, y), 0, 1+grid.If(from == c.background, 99, uint64(from)))
	}),
	ofCells("windows2", 5, func(c *change, x, y int) uint64 { return c.window(x, y, 2) }),
	ofCells("windows3", 5, func(c *change, x, y int) uint64 { return c.window(x, y, 3) }),
	ofShapes("fates", 5, false, (*change).fate),
	ofShapes("fates by colour", 5, false, func(c *change, p piece.Piece) uint64 { return c.fate(p)<<8 | uint64(piece.Counts(p).Commonest()) }),
	ofShapes("fates by shape", 5, false, func(c *change, p piece.Piece) uint64 { return c.fate(p)<<8 | uint64(min(piece.Counts(p).Total(), 2)) }),
	ofShapes("solid", 5, true, func(_ *change, p piece.Piece) uint64 { return bit(slices.Contains(p.Cells, piece.Clear)) }),
	ofShapes("specks", 5, true, func(_ *change, p piece.Piece) uint64 { return bit(len(p.Cells) == 1) }),
	ofShapes("outlines", 5, true, func(_ *change, p piece.Piece) uint64 { return p.Painted(0).Hash() }),
	ofShapes("known shapes", 5, true, func(c *change, p piece.Piece) uint64 {
		return bit(slices.ContainsFunc(c.in.shapes, func(q piece.Piece) bool { return q.Size() == p.Size() && q.Painted(0).Equal(p.Painted(0).Grid) }))
	}),
	{"counts", 5, func(c *change) (facts []uint64) {
		for colour, n := range c.in.counts {
			facts = append(facts, grid.If(n == 0, 0, c.role(uint8(colour))<<8|uint64(grid.Sign(c.out.counts[colour]-n)+2)))
		}
		return facts
	}},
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

// surprisesOf returns, for each trait, how much more an answer surprises than any example does.
func surprisesOf(invariants []invariant, query, answer grid.Grid) (surprises []float64) {
	c := newChange(query, answer)
	for i, inv := range invariants {
		surprises = append(surprises, max(math.Log2(float64(1+inv.surprises(traits[i].of(c), 0))/float64(1+inv.surprise)), 0))
	}
	return surprises
}
