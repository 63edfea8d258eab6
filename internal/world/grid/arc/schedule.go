package arc

import (
	"cmp"
	"context"
	"slices"
	"time"
)

// A strategy is a way to extend candidates: a family of rules, or a search of package pieces. Strategies share the time
// in proportion to their weights, and each takes the most promising candidate that it has not seen. So a quick strategy
// sees every candidate, and a slow one only the best.
type strategy struct {
	extend  func(ctx context.Context, c *candidate)
	weight  float64
	spent   time.Duration
	waiting []*candidate
}

func (st *strategy) load() float64 { return st.spent.Seconds() / st.weight }

// nextStrategy returns the strategy that is furthest behind its share of the time and has candidates waiting, or nil.
func nextStrategy(strategies []*strategy) (next *strategy) {
	for _, st := range strategies {
		if len(st.waiting) > 0 && (next == nil || st.load() < next.load()) {
			next = st
		}
	}
	return next
}

// take removes and returns the waiting candidate with the lowest priority value.
func (st *strategy) take() *candidate {
	best := slices.MinFunc(st.waiting, func(a, b *candidate) int { return cmp.Compare(a.priority(), b.priority()) })
	st.waiting = slices.DeleteFunc(st.waiting, func(c *candidate) bool { return c == best })
	return best
}

// use extends a candidate, and records the time that this takes.
func (st *strategy) use(ctx context.Context, c *candidate) {
	start := time.Now()
	st.extend(ctx, c)
	st.spent += time.Since(start)
}
