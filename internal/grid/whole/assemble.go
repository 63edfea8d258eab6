package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// stencil paints one part of a grid with the colours of another. The mask is the largest
// region in one ink; the key is the other region, or the others without their blank rows and columns.
type stencil struct {
	cut    cut
	sizing sizing
	ground role
}

// A sizing says how a mask and a key of different sizes meet.
type sizing uint8

const (
	maskSized sizing = iota // the key is stretched
	keySized                // the mask is stretched
	product                 // each cell of the key becomes a copy of the mask
	sizings
)

func (t *stencil) spell(s *speller) {
	s.text("stencil:")
	choice(s, &t.cut, cutNames)
	s.text(":")
	choice(s, &t.sizing, []string{"mask-size", "key-size", "product"})
	t.ground.spellGround(s)
}

func (t *stencil) Cost() float64 { return 3 }

func (t *stencil) parts(g grid.Grid, ground uint8) (mask, key grid.Grid, ok bool) {
	regions := t.cut.of(g, ground)
	if len(regions) < 2 || len(regions) > maxRegions {
		return g, g, false
	}
	sizes := inkCells.values(g, regions, ground)
	for i, inks := range palette.values(g, regions, ground) {
		sizes[i] *= one(inks == 1)
	}
	largest := most.among(sizes)[0]
	mask = regions[largest].alone(g, ground)
	if regions = slices.Delete(regions, largest, largest+1); len(regions) == 1 {
		return mask, regions[0].alone(g, ground), true
	}
	rest := grid.Grid{W: g.W, H: g.H, Cells: slices.Repeat([]uint8{ground}, len(g.Cells))}
	for _, r := range regions {
		for y := r.box.Min.Y; y < r.box.Max.Y; y++ {
			copy(rest.Cells[y*g.W+r.box.Min.X:], g.Cells[y*g.W:][r.box.Min.X:r.box.Max.X])
		}
	}
	key, ok = (&squeeze{surplus: blanks, ground: role(ground)}).Apply(rest)
	return mask, key, ok
}

func (t *stencil) Apply(g grid.Grid) (grid.Grid, bool) {
	ground := t.ground.in(g)
	mask, key, ok := t.parts(g, ground)
	if !ok {
		return g, false
	}
	size := [sizings]image.Point{bounds(mask).Max, bounds(key).Max, {mask.W * key.W, mask.H * key.H}}[t.sizing]
	return draw(size.X, size.Y, func(x, y int) uint8 {
		stretched := func(from grid.Grid) uint8 { return from.At((2*x+1)*from.W/(2*size.X), (2*y+1)*from.H/(2*size.Y)) }
		cover := stretched(mask)
		if t.sizing == product {
			cover = mask.At(x%mask.W, y%mask.H)
		}
		if cover == ground {
			return ground
		}
		return stretched(key)
	})
}

// join lays the regions on one another so that their cells of one colour coincide, or, without such a colour,
// fits them together like a jigsaw into a box.
type join struct {
	cut    cut
	pin    role // or roles, for a jigsaw
	w, h   int  // of the jigsaw
	ground role
}

func (j *join) spell(s *speller) {
	s.text("assemble:")
	choice(s, &j.cut, cutNames)
	if s.option(j.pin != roles, ":at=") {
		j.pin.spell(s)
	} else {
		if s.text(":into="); s.reading {
			j.pin = roles
		}
		number(s, &j.w, 1, grid.MaxSide)
		s.text("*")
		number(s, &j.h, 1, grid.MaxSide)
	}
	j.ground.spellGround(s)
}

func (j *join) Cost() float64 { return 3 }

// maxJoined is the most regions that are joined. A jigsaw may try every order of them.
const maxJoined = 6

func (j *join) Apply(g grid.Grid) (grid.Grid, bool) {
	ground := j.ground.in(g)
	parts := figures(g, j.cut, ground)
	if len(parts) < 2 || len(parts) > maxJoined {
		return g, false
	}
	if j.pin == roles {
		out, _ := draw(j.w, j.h, func(_, _ int) uint8 { return ground })
		spare := len(out.Cells) - len(slices.Concat(parts...))
		return out, spare == 0 && jigsaw(out, g, parts, ground)
	}
	pin, box := j.pin.in(g), image.Rectangle{}
	colours := map[image.Point]uint8{}
	for _, part := range parts {
		at := slices.IndexFunc(part, func(p image.Point) bool { return g.At(p.X, p.Y) == pin })
		for _, p := range part[:len(part)*one(at >= 0)] {
			q := p.Sub(part[at])
			colours[q], box = g.At(p.X, p.Y), box.Union(cell(q.X, q.Y))
		}
	}
	return draw(box.Dx(), box.Dy(), func(x, y int) uint8 {
		if colour, ok := colours[box.Min.Add(image.Pt(x, y))]; ok {
			return colour
		}
		return ground
	})
}

// jigsaw covers the background of out with figures from g. Some figure's first cell must take the first gap.
func jigsaw(out, g grid.Grid, parts [][]image.Point, ground uint8) bool {
	gap := slices.Index(out.Cells, ground)
	for i, part := range parts {
		shift := image.Pt(gap%out.W, gap/out.W).Sub(part[0])
		if slices.ContainsFunc(part, func(p image.Point) bool {
			p = p.Add(shift)
			return !out.Has(p.X, p.Y) || out.At(p.X, p.Y) != ground
		}) {
			continue
		}
		for _, p := range part {
			out.Set(p.X+shift.X, p.Y+shift.Y, g.At(p.X, p.Y))
		}
		if jigsaw(out, g, slices.Concat(parts[:i], parts[i+1:]), ground) {
			return true
		}
		for _, p := range part {
			out.Set(p.X+shift.X, p.Y+shift.Y, ground)
		}
	}
	return len(parts) == 0
}

func induceAssemble(c *contest) {
	if c.sameSize {
		return
	}
	w, h, fixed := c.fixedSize()
	for _, ground := range c.grounds() {
		for _, k := range []cut{panels, objects, squares} {
			for z := range sizings {
				c.try(&stencil{k, z, ground})
			}
		}
		if !c.shrinks() {
			continue
		}
		for _, k := range []cut{objects, layers, clusters} {
			if fixed {
				c.try(&join{k, roles, w, h, ground})
			}
			for _, pin := range c.shared() {
				c.try(&join{cut: k, pin: pin, ground: ground})
			}
		}
	}
}
