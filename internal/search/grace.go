package search

import "context"

// A Grace is a grace period. It lets work go on a little after its context has
// ended, so that a small task still gets its best program checked and drawn, while
// a huge one stops. It counts work rather than time, so it gives the same result on any machine.
type Grace struct {
	ctx  context.Context
	left int
}

// NewGrace allows the given amount of work once ctx has ended.
func NewGrace(ctx context.Context, work int) *Grace { return &Grace{ctx, work} }

// Spend reports whether some more work may be done.
func (g *Grace) Spend(work int) bool {
	if g.ctx.Err() != nil {
		g.left -= work
	}
	return !g.Over()
}

// Over reports whether Spend has refused.
func (g *Grace) Over() bool { return g.left < 0 }

// Err returns the context's error if Spend has refused, and otherwise nil.
func (g *Grace) Err() error {
	if g.Over() {
		return g.ctx.Err()
	}
	return nil
}
