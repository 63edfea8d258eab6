package whole

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A repair fills the cells that are grid.None from their images under the motions that the other cells obey.
type repair struct {
	grid.Grid
	known  []image.Point // rarest colours first, since they refute a motion soonest
	ground uint8
	inked  int // how many of known are not ground
	budget int // comparisons left, which bounds the time on large plain grids
}

// repairBudget is a few milliseconds' worth.
const repairBudget = 2_000_000

func newRepair(g grid.Grid) *repair {
	var points [grid.None + 1][]image.Point
	var counts grid.Histogram
	for i := range g.Cells {
		i = i * 7919 % len(g.Cells) // a prime above any side scatters the order
		if colour := g.Cells[i]; colour != grid.None {
			points[colour] = append(points[colour], g.Point(i))
			counts[colour]++
		}
	}
	r := &repair{Grid: g, ground: counts.Commonest(), budget: repairBudget}
	for _, colour := range slices.Backward(counts.Ranked()) {
		r.inked, r.known = len(r.known), append(r.known, points[colour]...)
	}
	return r
}

// support counts the pairs of inked cells that a motion matches, or is 0 if it makes any two cells clash.
func (r *repair) support(m grid.Motion) (n int) {
	for i, p := range r.known {
		r.budget--
		if r.budget < 0 || i == r.inked && n == 0 {
			return 0
		}
		if q := m.Move(p); r.Has(q.X, q.Y) && q != p {
			switch r.At(q.X, q.Y) {
			case r.At(p.X, p.Y):
				n += count(i < r.inked)
			case grid.None:
			default:
				return 0
			}
		}
	}
	return n
}

// A group is a kind of motions.
type group uint8

const (
	anyMotion group = iota
	mirrors
	shifts
)

// motions returns those with fair support, best first.
func (r *repair) motions(kind group) []grid.Motion {
	type supported struct {
		grid.Motion
		n int
	}
	var found []supported
	consider := func(m grid.Motion) {
		if n := r.support(m); n > 0 && n*8 >= r.inked {
			found = append(found, supported{m, n})
		}
	}
	for y := range r.H * count(kind != mirrors) {
		for x := 1 - r.W; x < r.W; x++ {
			if y > 0 || x > 0 {
				consider(grid.Motion{Shift: image.Pt(x, y)})
			}
		}
	}
	if kind != shifts {
		for x := range 2 * r.W {
			consider(grid.Motion{Pose: grid.FlipX, Shift: image.Pt(x, 0)})
		}
		for y := range 2 * r.H {
			consider(grid.Motion{Pose: grid.FlipY, Shift: image.Pt(0, y)})
		}
		for d := range r.W + r.H {
			consider(grid.Motion{Pose: grid.Transpose, Shift: image.Pt(d-r.H, r.H-d)})
			consider(grid.Motion{Pose: grid.Antitranspose, Shift: image.Pt(d, d)})
		}
		for y := r.H / 2; y < r.H*3/2; y++ {
			for x := r.W / 2; x < r.W*3/2; x++ {
				for _, p := range []grid.Pose{grid.HalfTurn, grid.TurnRight} {
					if m, ok := p.About(image.Pt(x, y)); ok {
						consider(m)
					}
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b supported) int { return cmp.Compare(b.n, a.n) })
	motions := make([]grid.Motion, min(len(found), 64))
	for i := range motions {
		motions[i] = found[i].Motion
	}
	return motions
}

// fill trusts the best motions as far as they go before it turns to the next, and reports whether no gap is left.
func (r *repair) fill(motions []grid.Motion) bool {
	var gaps []image.Point
	for i, colour := range r.Cells {
		if colour == grid.None {
			gaps = append(gaps, r.Point(i))
		}
	}
	for k, budget := 0, repairBudget; k < len(motions) && len(gaps) > 0 && budget > 0; k++ {
		m, before := motions[k], len(gaps)
		budget -= before
		gaps = slices.DeleteFunc(gaps, func(p image.Point) bool {
			images := [2]image.Point{m.Move(p), p.Sub(m.Shift)}
			for _, q := range images[:1+count(m.Pose == grid.Same)] {
				if r.Has(q.X, q.Y) && r.At(q.X, q.Y) != grid.None {
					r.Set(p.X, p.Y, r.At(q.X, q.Y))
					return true
				}
			}
			return false
		})
		if len(gaps) < before {
			k = -1
		}
	}
	return len(gaps) == 0
}
