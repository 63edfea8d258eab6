package whole

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// An inpainter fills a grid's unknown cells, which are grid.None. It finds the motions (shifts, mirrors and turns)
// under which the known cells match themselves, and copies along those.
type inpainter struct {
	grid.Grid
	known      []image.Point // rarest colours first, since they rule out a wrong motion soonest
	background uint8
	foreground int // how many of known, the first, are foreground
	budget     int // the comparisons left, which bounds the time on large uniform grids
}

// inpaintBudget is a number of comparisons that takes a few milliseconds.
const inpaintBudget = 2_000_000

func newInpainter(g grid.Grid) *inpainter {
	var points [grid.None + 1][]image.Point
	var counts grid.Histogram
	for i := range g.Cells {
		i = i * 7919 % len(g.Cells) // visit the cells in a scattered order; a prime above any side reaches them all
		if colour := g.Cells[i]; colour != grid.None {
			points[colour] = append(points[colour], g.Point(i))
			counts[colour]++
		}
	}
	ip := &inpainter{Grid: g, background: counts.Commonest(), budget: inpaintBudget}
	for _, colour := range slices.Backward(counts.Ranked()) {
		ip.foreground, ip.known = len(ip.known), append(ip.known, points[colour]...)
	}
	return ip
}

// support counts the foreground cells that a motion moves onto their own colour. It is 0 if the motion moves any known
// cell onto another colour.
func (ip *inpainter) support(m grid.Motion) (n int) {
	for i, p := range ip.known {
		ip.budget--
		if ip.budget < 0 || i == ip.foreground && n == 0 {
			return 0
		}
		if q := m.Move(p); ip.Has(q.X, q.Y) && q != p {
			switch ip.At(q.X, q.Y) {
			case ip.At(p.X, p.Y):
				n += grid.OneIf(i < ip.foreground)
			case grid.None:
			default:
				return 0
			}
		}
	}
	return n
}

// motionKinds are the limits on what an inpainter tries.
var motionKinds = []choice{{"motions", "symmetries"}, {"mirrors", "mirror images and turns"}, {"shifts", "repeats"}}

// motions returns those of one of the motionKinds that have enough support, best first.
func (ip *inpainter) motions(kind string) []grid.Motion {
	const (
		oneIn      = 8  // a motion must match one foreground cell in this many
		maxMotions = 64 // bounds the work of fill
	)
	type supported struct {
		grid.Motion
		n int
	}
	var found []supported
	consider := func(m grid.Motion) {
		if n := ip.support(m); n > 0 && n*oneIn >= ip.foreground {
			found = append(found, supported{m, n})
		}
	}
	for y := range ip.H * grid.OneIf(kind != "mirrors") {
		for x := 1 - ip.W; x < ip.W; x++ {
			if y > 0 || x > 0 {
				consider(grid.Motion{Shift: image.Pt(x, y)})
			}
		}
	}
	if kind != "shifts" {
		for x := range 2 * ip.W {
			consider(grid.Motion{Pose: grid.FlipX, Shift: image.Pt(x, 0)})
		}
		for y := range 2 * ip.H {
			consider(grid.Motion{Pose: grid.FlipY, Shift: image.Pt(0, y)})
		}
		for d := range ip.W + ip.H {
			consider(grid.Motion{Pose: grid.Transpose, Shift: image.Pt(d-ip.H, ip.H-d)})
			consider(grid.Motion{Pose: grid.Antitranspose, Shift: image.Pt(d, d)})
		}
		for centre := range grid.Points(image.Rect(ip.W/2, ip.H/2, ip.W*3/2, ip.H*3/2)) { // doubled, in the grid's middle half
			for _, p := range []grid.Pose{grid.HalfTurn, grid.TurnRight} {
				if m, ok := p.About(centre); ok {
					consider(m)
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b supported) int { return cmp.Compare(b.n, a.n) })
	motions := make([]grid.Motion, min(len(found), maxMotions))
	for i := range motions {
		motions[i] = found[i].Motion
	}
	return motions
}

// fill copies known cells into the unknown ones, and reports whether none is left. Whenever a motion fills some, it
// starts again from the best motion.
func (ip *inpainter) fill(motions []grid.Motion) bool {
	var gaps []image.Point
	for i, colour := range ip.Cells {
		if colour == grid.None {
			gaps = append(gaps, ip.Point(i))
		}
	}
	for k, budget := 0, inpaintBudget; k < len(motions) && len(gaps) > 0 && budget > 0; k++ {
		m, before := motions[k], len(gaps)
		budget -= before
		gaps = slices.DeleteFunc(gaps, func(p image.Point) bool {
			images := [2]image.Point{m.Move(p), p.Sub(m.Shift)}
			for _, q := range images[:1+grid.OneIf(m.Pose == grid.Same)] {
				if ip.Has(q.X, q.Y) && ip.At(q.X, q.Y) != grid.None {
					ip.Set(p.X, p.Y, ip.At(q.X, q.Y))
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
