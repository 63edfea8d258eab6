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
	extend  func(ctx context.Context, d *candidate)
	weight  float64
	spent   time.Duration
	waiting []*candidate
}

func (t *strategy) load() float64 { return t.spent.Seconds() / t.weight }

// nextStrategy returns the strategy that is furthest behind its share of the time and has candidates waiting, or nil.
func nextStrategy(strategies []*strategy) (next *strategy) {
	for _, t := range strategies {
		if len(t.waiting) > 0 && (next == nil || t.load() < next.load()) {
			next = t
		}
	}
	return next
}

// take removes and returns the waiting candidate with the lowest priority value.
func (t *strategy) take() *candidate {
	best := slices.MinFunc(t.waiting, func(a, b *candidate) int { return cmp.Compare(a.priority(), b.priority()) })
	t.waiting = slices.DeleteFunc(t.waiting, func(d *candidate) bool { return d == best })
	return best
}

// use extends a candidate, and records the time that this takes.
func (t *strategy) use(ctx context.Context, d *candidate) {
	start := time.Now()
	t.extend(ctx, d)
	t.spent += time.Since(start)
}
