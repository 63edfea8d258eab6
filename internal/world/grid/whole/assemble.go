package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// stencil paints one part of a grid with the colours of another. The mask is the largest
// region in one ink; the key is the other region, or the others without their blank rows and columns.
type stencil struct {
	cut    cut
	sizing sizing
	ground grid.Role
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
	s.ground(&t.ground)
}

func (t *stencil) Cost() float64 { return 3 }

func (t *stencil) parts(g grid.Grid, ground uint8) (mask, key grid.Grid, ok bool) {
	regions := t.cut.of(g, ground)
	if len(regions) < 2 || len(regions) > maxRegions {
		return g, g, false
	}
	sizes := inkCells.values(g, regions, ground)
	for i, inks := range palette.values(g, regions, ground) {
		sizes[i] *= count(inks == 1)
	}
	largest := most.among(sizes)[0]
	mask = regions[largest].Alone(g, ground)
	regions = slices.Delete(regions, largest, largest+1)
	if len(regions) == 1 {
		return mask, regions[0].Alone(g, ground), true
	}
	rest := grid.Plain(g.W, g.H, ground)
	for _, r := range regions {
		picture, _ := g.Crop(r.Box)
		rest.Paste(picture, r.Box.Min)
	}
	key, ok = (&omit{surplus: blanks, ground: grid.Role(ground)}).Apply(rest)
	return mask, key, ok
}

func (t *stencil) Apply(g grid.Grid) (grid.Grid, bool) {
	ground := t.ground.In(g)
	mask, key, ok := t.parts(g, ground)
	if !ok {
		return g, false
	}
	size := [sizings]image.Point{mask.Size(), key.Size(), {mask.W * key.W, mask.H * key.H}}[t.sizing]
	return grid.Draw(size.X, size.Y, func(x, y int) uint8 {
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

// assemble lays the regions on one another so that their cells of one colour coincide, or, without such a colour,
// fits them together like a jigsaw into a box.
type assemble struct {
	cut    cut
	pin    grid.Role // or grid.Roles, for a jigsaw
	w, h   int       // of the jigsaw
	ground grid.Role
}

func (a *assemble) spell(s *speller) {
	s.text("assemble:")
	choice(s, &a.cut, cutNames)
	if s.option(a.pin != grid.Roles, ":at=") {
		s.role(&a.pin)
	} else {
		s.text(":into=")
		if s.reading {
			a.pin = grid.Roles
		}
		s.sides(&a.w, &a.h, grid.MaxSide)
	}
	s.ground(&a.ground)
}

func (a *assemble) Cost() float64 { return 3 }

// maxJoined is the most regions that are joined. A jigsaw may try every order of them.
const maxJoined = 6

func (a *assemble) Apply(g grid.Grid) (grid.Grid, bool) {
	ground := a.ground.In(g)
	parts := figures(g, a.cut, ground)
	if len(parts) < 2 || len(parts) > maxJoined {
		return g, false
	}
	if a.pin == grid.Roles {
		out := grid.Plain(a.w, a.h, ground)
		spare := len(out.Cells) - len(slices.Concat(parts...))
		return out, spare == 0 && jigsaw(out, g, parts, ground)
	}
	pin, box := a.pin.In(g), image.Rectangle{}
	colours := map[image.Point]uint8{}
	for _, part := range parts {
		at := slices.IndexFunc(part, func(p image.Point) bool { return g.At(p.X, p.Y) == pin })
		if at < 0 {
			continue
		}
		for _, p := range part {
			q := p.Sub(part[at])
			colours[q], box = g.At(p.X, p.Y), box.Union(grid.Cell(q))
		}
	}
	return grid.Draw(box.Dx(), box.Dy(), func(x, y int) uint8 {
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
		shift := out.Point(gap).Sub(part[0])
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
				c.try(&assemble{k, grid.Roles, w, h, ground})
			}
			for _, pin := range c.shared() {
				c.try(&assemble{cut: k, pin: pin, ground: ground})
			}
		}
	}
}
