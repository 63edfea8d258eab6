package whole

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// A motion maps the plane to itself: a pose about the origin, then a shift.
type motion struct {
	pose  pose
	shift image.Point
}

func (m motion) of(p image.Point) image.Point {
	if m.pose&transposed != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if m.pose&flipX != 0 {
		p.X = -p.X
	}
	if m.pose&flipY != 0 {
		p.Y = -p.Y
	}
	return p.Add(m.shift)
}

// about returns the motion that has a pose about a centre, given doubled, if it maps cells to cells.
func about(p pose, centre image.Point) (motion, bool) {
	shift := centre.Sub(motion{pose: p}.of(centre))
	return motion{p, shift.Div(2)}, (shift.X|shift.Y)&1 == 0
}

// A repair fills the cells that are none from their images under the motions that the other cells obey.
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
	var points [none + 1][]image.Point
	var counts [grid.Colours]int
	for i := range g.Cells {
		i = i * 7919 % len(g.Cells) // a prime above any side scatters the order
		if colour := g.Cells[i]; colour != none {
			points[colour] = append(points[colour], image.Pt(i%g.W, i/g.W))
			counts[colour]++
		}
	}
	r := &repair{Grid: g, ground: mode(&counts, none), budget: repairBudget}
	for _, colour := range slices.Backward(byFrequency(counts)) {
		r.inked, r.known = len(r.known), append(r.known, points[colour]...)
	}
	return r
}

// support counts the pairs of inked cells that a motion matches, or is 0 if it makes any two cells clash.
func (r *repair) support(m motion) (n int) {
	for i, p := range r.known {
		if r.budget--; r.budget < 0 || i == r.inked && n == 0 {
			return 0
		}
		if q := m.of(p); r.Has(q.X, q.Y) && q != p {
			switch r.At(q.X, q.Y) {
			case r.At(p.X, p.Y):
				n += one(i < r.inked)
			case none:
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
func (r *repair) motions(kind group) []motion {
	type supported struct {
		motion
		n int
	}
	var found []supported
	consider := func(m motion) {
		if n := r.support(m); n > 0 && n*8 >= r.inked {
			found = append(found, supported{m, n})
		}
	}
	for y := range r.H * one(kind != mirrors) {
		for x := 1 - r.W; x < r.W; x++ {
			if y > 0 || x > 0 {
				consider(motion{shift: image.Pt(x, y)})
			}
		}
	}
	if kind != shifts {
		for x := range 2 * r.W {
			consider(motion{flipX, image.Pt(x, 0)})
		}
		for y := range 2 * r.H {
			consider(motion{flipY, image.Pt(0, y)})
		}
		for d := range r.W + r.H {
			consider(motion{transposed, image.Pt(d-r.H, r.H-d)})
			consider(motion{transposed | flipX | flipY, image.Pt(d, d)})
		}
		for y := r.H / 2; y < r.H*3/2; y++ {
			for x := r.W / 2; x < r.W*3/2; x++ {
				for _, p := range []pose{flipX | flipY, transposed | flipX} {
					if m, ok := about(p, image.Pt(x, y)); ok {
						consider(m)
					}
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b supported) int { return cmp.Compare(b.n, a.n) })
	motions := make([]motion, min(len(found), 64))
	for i := range motions {
		motions[i] = found[i].motion
	}
	return motions
}

// fill trusts the best motions as far as they go before it turns to the next, and reports whether no gap is left.
func (r *repair) fill(motions []motion) bool {
	var gaps []image.Point
	for i, colour := range r.Cells {
		if colour == none {
			gaps = append(gaps, image.Pt(i%r.W, i/r.W))
		}
	}
	for k := 0; k < len(motions) && len(gaps) > 0; k++ {
		m, before := motions[k], len(gaps)
		gaps = slices.DeleteFunc(gaps, func(p image.Point) bool {
			images := [2]image.Point{m.of(p), p.Sub(m.shift)}
			for _, q := range images[:1+one(m.pose == 0)] {
				if r.Has(q.X, q.Y) && r.At(q.X, q.Y) != none {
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

// restore fills in the cells of one colour from the pattern round them.
type restore struct {
	hole  role // or roles, for whichever colour works
	group group
	block bool // the hole is only the largest box of its colour
	patch bool // show only the box round the holes
}

func (r *restore) spell(s *speller) {
	s.text("restore:")
	choice(s, &r.hole, append(slices.Clip(roleNames), "any"))
	s.flag(&r.block, "-block")
	s.text(":")
	choice(s, &r.group, []string{"motions", "mirrors", "shifts"})
	s.flag(&r.patch, ":patch")
}

func (r *restore) Cost() float64 {
	return 1.5 + 0.2*float64(one(r.hole == roles)) + 0.5*float64(one(r.block))
}

func (r *restore) Apply(g grid.Grid) (grid.Grid, bool) {
	holes := []uint8{r.hole.in(g)}
	if r.hole == roles { // the most solid first
		regions := colourLayers(g, none)
		slices.SortStableFunc(regions, func(a, b region) int { return solidity(g, b) - solidity(g, a) })
		holes = nil
		for _, layer := range regions[:min(len(regions), 3)] {
			holes = append(holes, g.Cells[layer.cells[0]])
		}
	}
	for _, hole := range holes {
		box := boxOf(g, func(colour uint8) bool { return colour == hole })
		if r.block {
			box = largestBox(g, hole, true)
		}
		holed := g.Clone()
		for i, colour := range g.Cells {
			if colour == hole && image.Pt(i%g.W, i/g.W).In(box) {
				holed.Cells[i] = none
			}
		}
		if p := newRepair(holed); !box.Empty() && p.fill(p.motions(r.group)) {
			if r.patch {
				return crop(p.Grid, box)
			}
			return p.Grid, true
		}
	}
	return g, false
}

// solidity is the share of a layer's cells that have their own colour to the right and below, scaled.
func solidity(g grid.Grid, layer region) (n int) {
	for _, i := range layer.cells {
		n += one(i+g.W < len(g.Cells) && g.Cells[i+1] == g.Cells[i] && g.Cells[i+g.W] == g.Cells[i])
	}
	return n<<10/len(layer.cells) + one(len(layer.cells) == area(layer.box))<<9
}

// changed returns the one colour whose cells differ between two grids of a size, or none.
func changed(in, out grid.Grid) uint8 {
	hole := uint8(none)
	for i, colour := range in.Cells {
		if colour != out.Cells[i] && colour != hole {
			if hole != none {
				return none
			}
			hole = colour
		}
	}
	return hole
}

// holes says of each colour whether it can be the hole in an example: it vanishes, or its box has the output's size.
func holes(e grid.Pair, block bool) (can [grid.Colours]int) {
	hole := uint8(none)
	if sameSize(e.Input, e.Output) {
		if hole = changed(e.Input, e.Output); hole == none {
			return can
		}
	}
	for _, r := range colourLayers(e.Input, none) {
		colour := e.Input.Cells[r.cells[0]]
		switch {
		case hole == none && block:
			can[colour] = one(len(r.cells) >= len(e.Output.Cells) && largestBox(e.Input, colour, true).Size() == bounds(e.Output).Max)
		case hole == none:
			can[colour] = one(r.box.Size() == bounds(e.Output).Max && 2*len(r.cells) > area(r.box))
		case colour == hole:
			can[colour] = one(block && 2*len(r.cells) < len(e.Input.Cells) || e.Output.Histogram()[hole] == 0)
		}
	}
	return can
}

func induceRestore(c *contest) {
	if !c.sameSize && !c.shrinks() {
		return
	}
	for _, block := range []bool{false, true} {
		var votes [grid.Colours]int
		possible := c.all(func(in, out grid.Grid) bool {
			can := holes(grid.Pair{Input: in, Output: out}, block)
			for colour, n := range can {
				votes[colour] += n
			}
			return sum(can[:]) > 0
		})
		hole := roles
		if i := slices.Index(votes[:], len(c.examples)); i >= 0 {
			hole = role(i)
		}
		for _, kind := range []group{anyMotion, mirrors, shifts} {
			if possible && !c.solved() {
				c.try(&restore{hole, kind, block, !c.sameSize})
			}
		}
	}
}
