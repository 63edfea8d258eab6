package whole

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"

	"github.com/likewise/likewise/internal/grid"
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
	c.sameSize = c.all(sameSize)
	if c.sameSize {
		for _, e := range examples {
			c.distance += differences(e.Input, e.Output)
		}
	}
	return c
}

func sameSize(a, b grid.Grid) bool { return a.W == b.W && a.H == b.H }

func differences(a, b grid.Grid) (n int) {
	for i, colour := range a.Cells {
		if colour != b.Cells[i] {
			n++
		}
	}
	return n
}

// all reports whether something holds of every example.
func (c *contest) all(holds func(in, out grid.Grid) bool) bool {
	return !slices.ContainsFunc(c.examples, func(e grid.Pair) bool { return !holds(e.Input, e.Output) })
}

// fixedSize returns the size of the first output, and whether all the others have it.
func (c *contest) fixedSize() (w, h int, ok bool) {
	first := c.examples[0].Output
	return first.W, first.H, c.all(func(_, out grid.Grid) bool { return sameSize(out, first) })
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
		confusion [grid.Colours][grid.Colours]int
		hash      maphash.Hash
		wrong     int
	)
	hash.SetSeed(seed)
	for _, e := range c.examples {
		if c.over() {
			return
		}
		got, ok := p.Apply(e.Input)
		if !ok || !sameSize(got, e.Output) {
			return
		}
		n := differences(got, e.Output)
		if wrong += n; c.sameSize && (wrong >= c.distance || n > differences(e.Input, e.Output)) {
			return
		}
		for i, colour := range got.Cells {
			confusion[colour][e.Output.Cells[i]]++
		}
		_, _ = hash.Write(got.Cells)
	}
	for _, q := range c.queries {
		got, ok := p.Apply(q)
		if !ok {
			return
		}
		_, _ = hash.Write(got.Cells)
	}
	// Mistakes that a colour map would mend count for little.
	beyond := 0
	for _, row := range confusion {
		beyond += sum(row[:]) - slices.Max(row[:])
	}
	c.entries = append(c.entries, entry{p, wrong + 8*beyond, hash.Sum64()})
}

func sum(values []int) (total int) {
	for _, v := range values {
		total += v
	}
	return total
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
