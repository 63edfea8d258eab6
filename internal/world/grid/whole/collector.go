package whole

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
	"github.com/likewise/likewise/program"
)

// maxRules is the most rules that one family returns.
const maxRules = 3

// A collector holds a task while a family proposes rules for it, and keeps the best of them.
type collector struct {
	grid.Task
	family   Family
	meter    *grid.Meter
	cells    int  // of the examples' inputs
	sameSize bool // every output has the size of its input
	distance int  // cells that differ between inputs and outputs, if sameSize
	entries  []entry
}

type entry struct {
	grid.Proposal
	wrong  int    // 0 for an exact fit; see try
	result uint64 // a hash of the rule's outputs for the examples and queries
}

func newCollector(f Family, m *grid.Meter, t grid.Task) *collector {
	c := &collector{Task: t, family: f, meter: m, sameSize: grid.All(t.Examples, grid.SameSize)}
	for _, e := range t.Examples {
		if c.cells += len(e.Input.Cells); c.sameSize {
			c.distance += grid.Differences(e.Input, e.Output)
		}
	}
	return c
}

// all reports whether something holds of every example.
func (c *collector) all(holds func(in, out grid.Grid) bool) bool { return grid.All(c.Examples, holds) }

// fixedSize returns the size of the first output, and whether all the others have it.
func (c *collector) fixedSize() (w, h int, ok bool) {
	first := c.Examples[0].Output
	return first.W, first.H, c.all(func(_, out grid.Grid) bool { return grid.SameSize(out, first) })
}

// shrinks reports whether no output is wider or taller than its input, and some are smaller.
func (c *collector) shrinks() bool {
	return !c.sameSize && c.all(func(in, out grid.Grid) bool { return out.W <= in.W && out.H <= in.H })
}

// solved reports whether some rule fits exactly.
func (c *collector) solved() bool {
	return slices.ContainsFunc(c.entries, func(e entry) bool { return e.wrong == 0 })
}

// try formats the arguments of a word of the family. It records the rule if that applies to every input and gives the
// right sizes. If outputs have their inputs' sizes, it must also bring them nearer in all, and no example further away.
func (c *collector) try(format string, values ...any) {
	const (
		natsPerParameter = 5 // a test of a local rule costs about one parameter, and is one of about e⁵ that a task offers
		unfixableWeight  = 8 // a wrong cell that no recolouring would fix counts this much more
	)
	var (
		confusion grid.Confusion
		hash      uint64
	)
	arguments, keepsSize := fmt.Sprintf(format, values...), c.sameSize
	r, err := syntax.Read(arguments, c.family.read)
	if c.meter.Charge(1500); err != nil { // such as a list that is too long
		return
	}
	for i, in := range c.Inputs() {
		if c.meter.Done() {
			return
		}
		got, ok := r.Apply(in)
		if c.meter.Charge(500 + (20+r.work)*len(in.Cells) + 10*len(got.Cells)); !ok {
			return
		}
		hash, keepsSize = grid.Combine(hash, got.Hash()), keepsSize && grid.SameSize(got, in)
		if i >= len(c.Examples) {
			continue
		}
		want := c.Examples[i].Output
		if !grid.SameSize(got, want) {
			return
		}
		confusion.Add(got, want)
		if c.sameSize && (confusion.Wrong() >= c.distance || grid.Differences(got, want) > grid.Differences(in, want)) {
			return
		}
	}
	word := c.family.Name + ":" + arguments
	words := grid.If(keepsSize, program.Program{word, program.Out}, program.Program{word, "frame", program.Out})
	proposal := grid.Proposal{Program: words, Cost: natsPerParameter * r.cost}
	c.entries = append(c.entries, entry{proposal, confusion.Wrong() + unfixableWeight*confusion.WrongAfterRecolouring(), hash})
}

// best returns the cheapest exact fits or, if there is none, the rules with the fewest errors. No two give the same
// outputs.
func (c *collector) best() (rules []grid.Proposal) {
	slices.SortStableFunc(c.entries, func(a, b entry) int { return cmp.Or(a.wrong-b.wrong, cmp.Compare(a.Cost, b.Cost)) })
	seen := grid.HashSet{}
	for _, e := range c.entries {
		if len(rules) < maxRules && (e.wrong == 0 || c.entries[0].wrong > 0) && seen.Insert(e.result) {
			rules = append(rules, e.Proposal)
		}
	}
	return rules
}

// sharedColours lists the colours that every example's input has, commonest first. The outputs' cells count towards
// that order if they have their inputs' sizes.
func (c *collector) sharedColours() (colours []grid.Role) {
	var total, grids grid.Histogram
	for _, e := range c.Examples {
		for colour, n := range e.Input.Histogram() {
			total[colour] += n
			grids[colour] += min(n, 1)
		}
		for colour, n := range e.Output.Histogram() {
			total[colour] += n * grid.OneIf(c.sameSize)
		}
	}
	for _, colour := range total.Ranked() {
		if grids[colour] == len(c.Examples) {
			colours = append(colours, grid.Role(colour))
		}
	}
	return colours
}

// backgrounds returns the likely backgrounds, likeliest first: up to two colours that every input has plenty of, and
// each grid's own commonest colour.
func (c *collector) backgrounds() (backgrounds []grid.Role) {
	for _, r := range c.sharedColours() {
		outnumbered := func(g grid.Grid) bool { return grid.Commonest.In(g) != uint8(r) }
		missing := func(g grid.Grid) bool { return g.Histogram()[r] == 0 }
		// A first background must cover a tenth of every example's input, and a second a fifth.
		share := 10 / (1 + len(backgrounds))
		plentiful := func(in, _ grid.Grid) bool { return in.Histogram()[r]*share >= len(in.Cells) }
		switch {
		case c.all(func(in, _ grid.Grid) bool { return !outnumbered(in) }) && !slices.ContainsFunc(c.Queries, outnumbered):
			backgrounds = append(backgrounds, grid.Commonest)
		case len(backgrounds) < 2 && c.all(plentiful) && !slices.ContainsFunc(c.Queries, missing):
			backgrounds = append(backgrounds, r)
		}
	}
	if !slices.Contains(backgrounds, grid.Commonest) {
		backgrounds = append(backgrounds, grid.Commonest)
	}
	return backgrounds
}
