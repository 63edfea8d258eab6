package raster

import "slices"

// Inpaint replaces the pixels that are not known. It interpolates between known ones along rows and
// along columns, and weights more the span that is shorter and whose ends are more alike, so that a
// horizon is continued. A second round reaches the pixels whose row and column have no known one.
func Inpaint(p Plane[Colour], known []bool) {
	known = slices.Clone(known)
	costs := make([]int32, len(p.Pix))
	for range 2 {
		for axis := range 2 {
			v := p.View(axis)
			for t := range v.Breadth {
				last := -1
				for s := range v.Length + 1 {
					if s == v.Length || known[v.Index(s, t)] {
						if s-last > 1 && s-last <= v.Length {
							interpolate(p, costs, v, t, last, s)
						}
						last = s
					}
				}
			}
		}
		for i, cost := range costs {
			known[i] = known[i] || cost > 0
		}
		if !slices.Contains(known, false) {
			return
		}
	}
}

// interpolate fills line t of v between two known pixels, one of which may be beyond its end. costs
// holds how little the value that a pixel already has is to be trusted, or 0 if it has none.
func interpolate(p Plane[Colour], costs []int32, v View, t, before, after int) {
	const (
		far    = 1 << 12 // added to a span that reaches the border, so that it counts for little
		unlike = 16      // the distance between its ends that doubles the cost of a span
	)
	from, to, cost := before, after, after-before
	if before < 0 {
		from, cost = after, cost+far
	} else if after == v.Length {
		to, cost = before, cost+far
	}
	first, last := p.Pix[v.Index(from, t)], p.Pix[v.Index(to, t)]
	mismatch := Distance(first, last)
	cost += cost * mismatch * mismatch / (unlike * unlike)
	for s := before + 1; s < after; s++ {
		i, c := v.Index(s, t), Mix(first, last, 256*(s-before)/(after-before))
		if other := int(costs[i]); other > 0 {
			c = Mix(c, p.Pix[i], 256*cost/(cost+other))
		}
		p.Pix[i], costs[i] = c, int32(cost)
	}
}
