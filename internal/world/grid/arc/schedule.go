package arc

import (
	"cmp"
	"context"
	"slices"
	"time"
)

// A tool extends drafts. Tools share the time by their weights, and each takes
// the most promising draft that it has not seen. So a quick tool sees every
// draft, and a slow one only the best.
type tool struct {
	extend  func(ctx context.Context, d *draft)
	weight  float64
	spent   time.Duration
	waiting []*draft
}

func (t *tool) load() float64 { return t.spent.Seconds() / t.weight }

// nextTool returns the tool with work to do that is furthest behind its share, or nil.
func nextTool(tools []*tool) (next *tool) {
	for _, t := range tools {
		if len(t.waiting) > 0 && (next == nil || t.load() < next.load()) {
			next = t
		}
	}
	return next
}

// take removes and returns the most promising draft.
func (t *tool) take() *draft {
	best := slices.MinFunc(t.waiting, func(a, b *draft) int { return cmp.Compare(a.promise(), b.promise()) })
	t.waiting = slices.DeleteFunc(t.waiting, func(d *draft) bool { return d == best })
	return best
}

// use extends a draft, and counts the time.
func (t *tool) use(ctx context.Context, d *draft) {
	start := time.Now()
	t.extend(ctx, d)
	t.spent += time.Since(start)
}
