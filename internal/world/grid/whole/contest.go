package whole

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// finalists is the most rules that one mechanism returns.
const finalists = 3

// A contest holds a task while a mechanism proposes rules for it, and keeps the best.
type contest struct {
	ctx      context.Context
	examples []grid.Pair
	queries  []grid.Grid
	sameSize bool // every output has the size of its input
	distance int  // cells that differ between inputs and outputs, if sameSize
	entries  []entry
}

type entry struct {
	primitive
	wrong  int    // 0 for an exact fit
	result uint64 // a hash of all that the rule makes
}

func newContest(ctx context.Context, examples []grid.Pair, queries []grid.Grid) *contest {
	c := &contest{ctx: ctx, examples: examples, queries: queries}
	c.sameSize = c.all(grid.SameSize)
	if c.sameSize {
		for _, e := range examples {
			c.distance += grid.Differences(e.Input, e.Output)
		}
	}
	return c
}

// all reports whether something holds of every example.
func (c *contest) all(holds func(in, out grid.Grid) bool) bool {
	return !slices.ContainsFunc(c.examples, func(e grid.Pair) bool { return !holds(e.Input, e.Output) })
}

// fixedSize returns the size of the first output, and whether all the others have it.
func (c *contest) fixedSize() (w, h int, ok bool) {
	first := c.examples[0].Output
	return first.W, first.H, c.all(func(_, out grid.Grid) bool { return grid.SameSize(out, first) })
}

// shrinks reports whether no output exceeds its input, and some are smaller.
func (c *contest) shrinks() bool {
	return !c.sameSize && c.all(func(in, out grid.Grid) bool { return out.W <= in.W && out.H <= in.H })
}

func (c *contest) over() bool { return c.ctx.Err() != nil }

// solved reports whether some rule fits exactly.
func (c *contest) solved() bool {
	return slices.ContainsFunc(c.entries, func(e entry) bool { return e.wrong == 0 })
}

var seed = maphash.MakeSeed()

// try enters a rule if it applies throughout, gives the right sizes, and makes progress.
func (c *contest) try(p primitive) {
	var (
		confusion grid.Confusion
		hash      maphash.Hash
		wrong     int
	)
	hash.SetSeed(seed)
	for _, e := range c.examples {
		if c.over() {
			return
		}
		got, ok := p.Apply(e.Input)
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
	for _, q := range c.queries {
		if c.over() {
			return
		}
		got, ok := p.Apply(q)
		if !ok {
			return
		}
		_, _ = hash.Write(got.Cells)
	}
	// Mistakes that a colour map would mend count for little.
	c.entries = append(c.entries, entry{p, wrong + 8*confusion.Unmapped(), hash.Sum64()})
}

// winners returns the cheapest exact fits that differ on the queries or, if there is none, the nearest.
func (c *contest) winners() (rules []grid.Rule) {
	slices.SortStableFunc(c.entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.wrong, b.wrong), cmp.Compare(a.Cost(), b.Cost()))
	})
	var seen []uint64
	for _, e := range c.entries {
		if len(rules) == finalists || e.wrong > 0 && c.entries[0].wrong == 0 {
			break
		}
		if !slices.Contains(seen, e.result) {
			seen, rules = append(seen, e.result), append(rules, rule{e.primitive})
		}
	}
	return rules
}

// shared lists the colours that are in every input, commonest first. Outputs of the inputs' size count too.
func (c *contest) shared() (colours []grid.Role) {
	var total, grids grid.Histogram
	for _, e := range c.examples {
		for colour, n := range e.Input.Histogram() {
			total[colour] += n
			grids[colour] += min(n, 1)
		}
		for colour, n := range e.Output.Histogram() {
			total[colour] += n * count(c.sameSize)
		}
	}
	for _, colour := range total.Ranked() {
		if grids[colour] == len(c.examples) {
			colours = append(colours, grid.Role(colour))
		}
	}
	return colours
}

// grounds returns the likely backgrounds, likeliest first: the colours that all
// the inputs share in quantity, and each grid's commonest where that differs.
func (c *contest) grounds() (grounds []grid.Role) {
	for _, r := range c.shared() {
		outnumbered := func(g grid.Grid) bool { return grid.Commonest.In(g) != uint8(r) }
		missing := func(g grid.Grid) bool { return g.Histogram()[r] == 0 }
		// A first background takes a tenth of every example, and a second a fifth.
		share := 10 / (1 + len(grounds))
		plentiful := func(in, _ grid.Grid) bool { return in.Histogram()[r]*share >= len(in.Cells) }
		switch {
		case c.all(func(in, _ grid.Grid) bool { return !outnumbered(in) }) && !slices.ContainsFunc(c.queries, outnumbered):
			grounds = append(grounds, grid.Commonest)
		case len(grounds) < 2 && c.all(plentiful) && !slices.ContainsFunc(c.queries, missing):
			grounds = append(grounds, r)
		}
	}
	if !slices.Contains(grounds, grid.Commonest) {
		grounds = append(grounds, grid.Commonest)
	}
	return grounds
}
