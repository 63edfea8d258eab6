package search

// Pruned search is the paper's Algorithm 6: breadth first, without the programs
// that draw a stray, or that match fewer targets than some program before them.
// The second rule is unsound. It commits to whatever draws most soonest, and a
// shortest program may start more slowly.

import "context"

// pruned looks for a program within the depth, and may miss one.
func pruned(ctx context.Context, w Domain, o Options) Result {
	t := newTree(w)
	if t.fits(t.node(0)) {
		return t.found(0, true)
	}
	most, complete := 0, true
	var next int32 // the tree is its own queue
	for range o.Depth {
		whole := complete // whether the queue holds every program of this length that could fit
		for end := t.count; next < end; next++ {
			if stop := t.bound(ctx, 0); stop != Finished {
				return t.stopped(stop)
			}
			for child := range t.children(next) {
				if t.matches[child.output] < most {
					complete = false
					continue
				}
				most = t.matches[child.output]
				if id := t.add(child); t.fits(child) {
					return t.found(id, whole)
				}
			}
		}
	}
	return t.stopped(Depth)
}
