package guide

import (
	"image"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/term"
)

// The features say how often each of some facts holds. No fact names a colour or tells rows from columns.
const (
	// To bound the work, only this many examples are looked at, and in each this many cells of a kind, and objects.
	maxExamples, maxCells, maxObjects = 3, 24, 10
	// maxFacts is the most that a tally counts.
	maxFacts = 24
	// Unit is the value of a feature whose fact always holds.
	Unit = 16
	// Features is the number of the network's inputs: those of five tallies for the task, and three for a segmentation.
	Features, taskFeatures = 2 * maxFacts * 8, 2 * maxFacts * 5
)

// A tally counts some things, and those of which each of some facts holds.
type tally struct {
	things int
	facts  [maxFacts]int
}

func (t *tally) add(facts ...bool) {
	t.things++
	for i, holds := range facts {
		t.facts[i] += grid.OneIf(holds)
	}
}

// appendFeatures adds two for each fact: how often it holds, and whether that is never, sometimes or always.
func appendFeatures(all []int32, tallies ...tally) []int32 {
	for _, t := range tallies {
		for _, n := range t.facts {
			all = append(all, int32(Unit*n/max(t.things, 1)), int32(Unit/2*grid.OneIf(n > 0)*(1+grid.OneIf(n == t.things))))
		}
	}
	return all
}

// sample returns at most n of some items, evenly spread.
func sample[T any](items []T, n int) []T {
	some := make([]T, min(n, len(items)))
	for i := range some {
		some[i] = items[i*len(items)/len(some)]
	}
	return some
}

// An example is a pair of grids of one size, and what differs between them.
type example struct {
	grid.Pair
	background uint8
	changed    []image.Point
	drawn      []grid.Region // the groups of touching cells that took a colour other than the background's
}

// A Change is what one network sees of a task. It is not safe for concurrent use.
type Change struct {
	Work     int // done so far, in the unit of [grid.Meter]
	examples []example
	features []int32 // those that do not depend on the segmentation
	sums     []int32 // of the hidden layer, over those
}

// Observe looks at examples whose outputs are of their inputs' sizes.
func Observe(examples []grid.Pair, background grid.Role) *Change {
	const added, erased, recoloured, blank = 0, 1, 2, 3 // the kinds of cell; a blank one is background in both grids
	c := &Change{}
	var cells [4]tally
	var grids tally
	var lastInks grid.Palette
	for _, pair := range examples[:min(len(examples), maxExamples)] {
		e := example{Pair: pair, background: background.In(pair.Input)}
		var kinds [len(cells)][]int
		fresh := grid.Filled(e.Input.W, e.Input.H, e.background)
		for i, from := range e.Input.Cells {
			if to := e.Output.Cells[i]; from != to {
				kind := grid.If(from == e.background, added, grid.If(to == e.background, erased, recoloured))
				kinds[kind], e.changed, fresh.Cells[i] = append(kinds[kind], i), append(e.changed, fresh.Point(i)), to
			} else if from == e.background {
				kinds[blank] = append(kinds[blank], i)
			}
		}
		before, after := e.Input.Histogram(), e.Output.Histogram()
		palette, inks := before.Palette(), fresh.Histogram().Palette()&^(1<<e.background)
		for kind := range cells {
			for _, i := range sample(kinds[kind], maxCells) {
				e.describeCell(&cells[kind], fresh.Point(i), palette)
				c.Work += 200 + 8*(fresh.W+fresh.H)
			}
		}
		e.drawn = fresh.Components(e.background, grid.Around, true)
		area, gained, lost, colours := len(fresh.Cells), len(kinds[added]), len(kinds[erased]), bits.OnesCount16(inks)
		grids.add(
			gained > 0, lost > 0, kinds[recoloured] != nil, gained == lost, gained > lost, gained > area-before[e.background],
			4*len(e.changed) > area, len(e.changed) < 5, len(e.drawn) == 1, len(e.drawn) > 6,
			before == after, inks&^palette != 0, inks&palette != 0, palette&^after.Palette() != 0,
			colours == 1, colours > 2, colours == before.Colours()-1, inks == lastInks,
			before.Colours() == 2, before.Colours() > 4, 2*before[e.background] < area,
			grid.Flips(true, false).IsSymmetryOf(e.Output) || grid.Flips(false, true).IsSymmetryOf(e.Output),
		)
		c.examples, lastInks, c.Work = append(c.examples, e), inks, c.Work+5000+40*area
	}
	c.features = appendFeatures(make([]int32, 0, Features), append(cells[:], grids)...)
	return c
}

// describeCell tallies what lies around a cell. Its own colour is the one that it has in the output.
func (e *example) describeCell(t *tally, at image.Point, palette grid.Palette) {
	// Sets of directions have a bit for each of grid.Around, in which each is next to its opposite.
	const horizontal, vertical, sides, diagonals = 0x03, 0x0c, 0x0f, 0xf0
	bothWays := func(ways uint8) uint8 { return ways & (ways >> 1) & 0x55 }
	in, out, own := e.Input, e.Output, e.Output.At(at.X, at.Y)
	var sees, seesOwn uint8 // the input has foreground that way, and the first is of the cell's own colour
	var touches uint8       // it is in the next cell
	var alike uint8         // the next cell took the same colour
	var toEdge uint8        // the output has foreground all the way
	for i, d := range grid.Around {
		next, bit := at.Add(d), uint8(1)<<i
		hit, end := next, next
		for in.Has(hit.X, hit.Y) && in.At(hit.X, hit.Y) == e.background {
			hit = hit.Add(d)
		}
		for out.Has(end.X, end.Y) && out.At(end.X, end.Y) != e.background {
			end = end.Add(d)
		}
		if in.Has(hit.X, hit.Y) {
			sees, seesOwn, touches = sees|bit, seesOwn|grid.If(in.At(hit.X, hit.Y) == own, bit, 0), touches|grid.If(hit == next, bit, 0)
		}
		alike |= grid.If(in.Has(next.X, next.Y) && out.At(next.X, next.Y) == own && in.At(next.X, next.Y) != own, bit, 0)
		toEdge |= grid.If(end != next && !out.Has(end.X, end.Y), bit, 0)
	}
	x, y := in.W-1-at.X, in.H-1-at.Y
	t.add(
		touches&sides != 0, touches&sides == sides, touches&diagonals != 0, touches != 0, touches&seesOwn != 0,
		sees&sides != 0, sees&sides == sides, bothWays(sees)&sides != 0, sees&diagonals != 0, sees&horizontal != 0 && sees&vertical != 0,
		seesOwn&sides != 0, bothWays(seesOwn) != 0, seesOwn&diagonals != 0,
		alike == 0, alike&sides == 0, bothWays(alike)&sides != 0, bits.OnesCount8(alike&sides) > 2,
		toEdge&sides != 0, toEdge&diagonals != 0, min(at.X, at.Y, x, y) == 0, palette>>own&1 != 0,
		in.At(x, at.Y) == own || in.At(at.X, y) == own, in.At(x, y) == own, in.Has(at.Y, at.X) && in.At(at.Y, at.X) == own,
	)
}

// Features returns the network's inputs for a segmentation, given its scenes of the examples. They are valid until it is
// called again.
func (c *Change) Features(scenes []*term.Scene) []int32 {
	var subjects [2]tally // those with changes in or next to their boxes, and the others
	var whole tally
	for i, e := range c.examples {
		all, changed, touched := scenes[i].Subjects, sample(e.changed, maxCells), 0
		for _, o := range sample(all, maxObjects) {
			touched += grid.OneIf(c.describeSubject(&subjects, &e, scenes[i], o))
		}
		count := func(holds func(o *term.Object, at image.Point) bool) (n int) {
			for _, at := range changed {
				n += grid.OneIf(slices.ContainsFunc(all, func(o *term.Object) bool { return holds(o, at) }))
			}
			return n
		}
		held := count(func(o *term.Object, at image.Point) bool { return o.Holds(at) })
		boxed := count(func(o *term.Object, at image.Point) bool { return at.In(o.Box()) })
		near := count(func(o *term.Object, at image.Point) bool { return at.In(o.Box().Inset(-1)) })
		n, cells, drawn := len(all), len(changed), len(e.drawn)
		whole.add(
			n == 0, n == 1, n == 2, n > 4, n > 8, n > 16, n > 40, n == drawn, n == drawn+1, n < drawn, drawn%max(n, 1) == 0,
			touched == 1, touched == min(n, maxObjects),
			held == 0, held == cells, 2*held > cells, boxed == 0, boxed == cells, 2*boxed > cells, near == 0, near == cells, 2*near > cells,
		)
		c.Work += 1000 + 10*n*cells
	}
	return appendFeatures(c.features, subjects[0], subjects[1], whole)
}

// describeSubject tallies what became of a subject. It reports whether something changed in or next to its box.
func (c *Change) describeSubject(tallies *[2]tally, e *example, sc *term.Scene, o *term.Object) bool {
	const maxCopied, maxPlaces = 64, 400 // cells of a subject whose copies are sought, and changed cells where they are
	var inside, inBox, around int        // changed cells: its own, others in its box, and those next to that
	var inks, nearInks grid.Palette      // the output's colours: at its own cells, and at the others that changed
	box, cells := o.Box(), sc.CellsOf(o.Value())
	for at := range grid.Points(box.Inset(-1).Intersect(e.Input.Bounds())) {
		to := e.Output.At(at.X, at.Y)
		if changed := to != e.Input.At(at.X, at.Y); o.Holds(at) {
			inside, inks = inside+grid.OneIf(changed), inks|1<<to
		} else if changed {
			inBox, around, nearInks = inBox+grid.OneIf(at.In(box)), around+grid.OneIf(!at.In(box)), nearInks|1<<to
		}
	}
	// A copy counts twice if both its first and its last cell are new.
	size, copies, inLine := len(cells), 0, false
	for _, at := range e.changed[:min(len(e.changed), maxPlaces*grid.OneIf(size <= maxCopied))] {
		for _, anchor := range [2]term.Cell{cells[0], cells[size-1]} {
			by, matched := at.Sub(anchor.At()), 0
			for ; copies < 4 && matched < size && e.Output.At(at.X, at.Y) == anchor.Colour; matched++ {
				if to := cells[matched].At().Add(by); !e.Output.Has(to.X, to.Y) || e.Output.At(to.X, to.Y) != cells[matched].Colour {
					break
				}
			}
			copies, inLine, c.Work = copies+grid.OneIf(matched == size), inLine || matched == size && by.X*by.Y == 0, c.Work+5+4*matched
		}
	}
	touched := inside+inBox+around > 0
	tallies[grid.OneIf(!touched)].add(
		inside > 0, inside == size, inBox > 0, inBox > 0 && inBox == len(o.Cells)-size, around > 0, around == 2*(o.W+o.H)+4,
		inks&(inks-1) == 0, inks == 1<<e.background, nearInks>>o.Major&1 != 0, nearInks&^(1<<o.Major|1<<e.background) != 0,
		size == 1, size == len(o.Cells), min(o.W, o.H) == 1, size > 16, 3*size < len(o.Cells), o.Major != o.Minor, o.Major == e.background,
		!box.In(e.Input.Bounds().Inset(1)), o.W == e.Input.W || o.H == e.Input.H, copies > 0, copies > 2, inLine,
		slices.ContainsFunc(e.drawn, func(r grid.Region) bool { return len(r.Cells) == size }),
		slices.ContainsFunc(e.drawn, func(r grid.Region) bool { return r.Box.Size() == box.Size() }),
	)
	c.Work += 200 + 8*grid.Area(box.Inset(-1)) + 6*len(e.drawn)
	return touched
}
