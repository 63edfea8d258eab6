package whole

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// maxRules is the most rules that one family returns.
const maxRules = 3

// A collector holds a task while a family proposes rules for it, and keeps the best of them.
type collector struct {
	meter    *grid.Meter
	cells    int // of the examples' inputs
	examples []grid.Pair
	queries  []grid.Grid
	sameSize bool // every output has the size of its input
	distance int  // cells that differ between inputs and outputs, if sameSize
	entries  []entry
}

type entry struct {
	primitive
	wrong     int    // 0 for an exact fit; see try
	keepsSize bool   // it does so in the queries
	result    uint64 // a hash of the rule's outputs for the examples and queries
}

func newCollector(m *grid.Meter, t grid.Task) *collector {
	c := &collector{meter: m, examples: t.Examples, queries: t.Queries, sameSize: grid.All(t.Examples, grid.SameSize)}
	for _, e := range t.Examples {
		if c.cells += len(e.Input.Cells); c.sameSize {
			c.distance += grid.Differences(e.Input, e.Output)
		}
	}
	return c
}

// all reports whether something holds of every example.
func (c *collector) all(holds func(in, out grid.Grid) bool) bool { return grid.All(c.examples, holds) }

// fixedSize returns the size of the first output, and whether all the others have it.
func (c *collector) fixedSize() (w, h int, ok bool) {
	first := c.examples[0].Output
	return first.W, first.H, c.all(func(_, out grid.Grid) bool { return grid.SameSize(out, first) })
}

// shrinks reports whether no output is wider or taller than its input, and some are smaller.
func (c *collector) shrinks() bool {
	return !c.sameSize && c.all(func(in, out grid.Grid) bool { return out.W <= in.W && out.H <= in.H })
}

func (c *collector) stopped() bool { return c.meter.Done() }

// solved reports whether some rule fits exactly.
func (c *collector) solved() bool {
	return slices.ContainsFunc(c.entries, func(e entry) bool { return e.wrong == 0 })
}

var seed = maphash.MakeSeed()

// try records a rule if it applies to every input and gives the right sizes. If outputs have their inputs' sizes, it
// must also bring them nearer in all, and no example further away.
func (c *collector) try(p primitive) {
	var (
		confusion grid.Confusion
		hash      maphash.Hash
		wrong     int
	)
	hash.SetSeed(seed)
	for _, e := range c.examples {
		got, ok := c.apply(p, e.Input)
		if !ok || !grid.SameSize(got, e.Output) {
			return
		}
		n := grid.Differences(got, e.Output)
		wrong += n
		if c.sameSize && (wrong >= c.distance || n > grid.Differences(e.Input, e.Output)) {
			return
		}
		confusion.Add(got, e.Output)
		_, _ = hash.Write(got.Cells)
	}
	keepsSize := true
	for _, q := range c.queries {
		got, ok := c.apply(p, q)
		if !ok {
			return
		}
		keepsSize = keepsSize && grid.SameSize(got, q)
		_, _ = hash.Write(got.Cells)
	}
	const unfixableWeight = 8 // a wrong cell that no recolouring would fix counts this much more
	c.entries = append(c.entries, entry{p, wrong + unfixableWeight*confusion.WrongAfterRecolouring(), keepsSize, hash.Sum64()})
}

// apply runs a rule and charges for it, unless the search must stop.
func (c *collector) apply(p primitive, g grid.Grid) (grid.Grid, bool) {
	if c.stopped() {
		return g, false
	}
	workPerCell := 30
	switch p := p.(type) {
	case *restore:
		workPerCell = 1000
	case *local:
		workPerCell = 200 * len(p.clauses) * grid.If(p.repeated, 10, 1)
	}
	c.meter.Charge(500 + workPerCell*len(g.Cells))
	return p.Apply(g)
}

// best returns the cheapest exact fits or, if there is none, the rules with the fewest errors. No two give the same
// outputs.
func (c *collector) best() (rules []grid.Proposal) {
	slices.SortStableFunc(c.entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.wrong, b.wrong), cmp.Compare(a.Cost(), b.Cost()))
	})
	var seen []uint64
	for _, e := range c.entries {
		if len(rules) == maxRules || e.wrong > 0 && c.entries[0].wrong == 0 {
			break
		}
		if !slices.Contains(seen, e.result) {
			words := grid.If(c.sameSize && e.keepsSize, program.Program{wordOf(e), program.Out}, program.Program{wordOf(e), "frame", program.Out})
			seen, rules = append(seen, e.result), append(rules, grid.Proposal{Program: words, Cost: natsPerParameter * e.Cost()})
		}
	}
	return rules
}

// sharedColours lists the colours that every example's input has, commonest first. The outputs' cells count towards
// that order if they have their inputs' sizes.
func (c *collector) sharedColours() (colours []grid.Role) {
	var total, grids grid.Histogram
	for _, e := range c.examples {
		for colour, n := range e.Input.Histogram() {
			total[colour] += n
			grids[colour] += min(n, 1)
		}
		for colour, n := range e.Output.Histogram() {
			total[colour] += n * grid.OneIf(c.sameSize)
		}
	}
	for _, colour := range total.Ranked() {
		if grids[colour] == len(c.examples) {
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
		case c.all(func(in, _ grid.Grid) bool { return !outnumbered(in) }) && !slices.ContainsFunc(c.queries, outnumbered):
			backgrounds = append(backgrounds, grid.Commonest)
		case len(backgrounds) < 2 && c.all(plentiful) && !slices.ContainsFunc(c.queries, missing):
			backgrounds = append(backgrounds, r)
		}
	}
	if !slices.Contains(backgrounds, grid.Commonest) {
		backgrounds = append(backgrounds, grid.Commonest)
	}
	return backgrounds
}
