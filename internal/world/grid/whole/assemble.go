package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// stencil paints one region of a grid, the mask, with the colours of another, the key. The mask is the largest region
// that has a single foreground colour. If there are several others, the key is all of them, without the blank rows and
// columns between.
type stencil struct {
	segmentation segmentation
	sizing       sizing
	background   grid.Role
}

// A sizing says how a mask and a key of different sizes are matched.
type sizing uint8

const (
	maskSized sizing = iota // the key is stretched
	keySized                // the mask is stretched
	product                 // each cell of the key becomes a copy of the mask
	sizings
)

func (t *stencil) describe(s *syntax) {
	s.text("stencil:")
	enum(s, &t.segmentation, segmentationNames)
	s.text(":")
	enum(s, &t.sizing, []string{"mask-size", "key-size", "product"})
	s.background(&t.background)
}

func (t *stencil) Cost() float64 { return 3 }

func (t *stencil) parts(g grid.Grid, background uint8) (mask, key grid.Grid, ok bool) {
	regions := t.segmentation.of(g, background)
	if len(regions) < 2 || len(regions) > maxRegions {
		return g, g, false
	}
	sizes := foregroundCells.values(g, regions, background)
	for i, inks := range palette.values(g, regions, background) {
		sizes[i] *= grid.OneIf(inks == 1)
	}
	largest := most.among(sizes)[0]
	mask = regions[largest].CutOut(g, background)
	regions = slices.Delete(regions, largest, largest+1)
	if len(regions) == 1 {
		return mask, regions[0].CutOut(g, background), true
	}
	rest := grid.Filled(g.W, g.H, background)
	for _, r := range regions {
		picture, _ := g.Crop(r.Box)
		rest.Paste(picture, r.Box.Min)
	}
	key, ok = (&omit{lineKind: blanks, background: grid.Role(background)}).Apply(rest)
	return mask, key, ok
}

func (t *stencil) Apply(g grid.Grid) (grid.Grid, bool) {
	background := t.background.In(g)
	mask, key, ok := t.parts(g, background)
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
		if cover == background {
			return background
		}
		return stretched(key)
	})
}

// assemble joins a grid's regions into one. It moves them so that their cells of the pin's colour coincide or, without
// a pin, fits them into a box like a jigsaw.
type assemble struct {
	segmentation segmentation
	pin          grid.Role // or grid.Roles, for a jigsaw
	w, h         int       // of the jigsaw
	background   grid.Role
}

func (a *assemble) describe(s *syntax) {
	s.text("assemble:")
	enum(s, &a.segmentation, segmentationNames)
	if s.option(a.pin != grid.Roles, ":at=") {
		s.role(&a.pin)
	} else {
		s.text(":into=")
		if s.parsing {
			a.pin = grid.Roles
		}
		s.sides(&a.w, &a.h, grid.MaxSide)
	}
	s.background(&a.background)
}

func (a *assemble) Cost() float64 { return 3 }

// maxJoined is the most regions that assemble joins, since a jigsaw may try every order of them.
const maxJoined = 6

func (a *assemble) Apply(g grid.Grid) (grid.Grid, bool) {
	background := a.background.In(g)
	parts := foregrounds(g, a.segmentation, background)
	if len(parts) < 2 || len(parts) > maxJoined {
		return g, false
	}
	if a.pin == grid.Roles {
		out := grid.Filled(a.w, a.h, background)
		spare := len(out.Cells) - len(slices.Concat(parts...))
		return out, spare == 0 && jigsaw(out, g, parts, background)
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
		return background
	})
}

// jigsaw fills all the background of out with the parts, which are cells of g, by backtracking. It reports whether it
// could. The first gap in reading order must take the first cell of some part.
func jigsaw(out, g grid.Grid, parts [][]image.Point, background uint8) bool {
	gap := slices.Index(out.Cells, background)
	for i, part := range parts {
		shift := out.Point(gap).Sub(part[0])
		if slices.ContainsFunc(part, func(p image.Point) bool {
			p = p.Add(shift)
			return !out.Has(p.X, p.Y) || out.At(p.X, p.Y) != background
		}) {
			continue
		}
		for _, p := range part {
			out.Set(p.X+shift.X, p.Y+shift.Y, g.At(p.X, p.Y))
		}
		if jigsaw(out, g, slices.Concat(parts[:i], parts[i+1:]), background) {
			return true
		}
		for _, p := range part {
			out.Set(p.X+shift.X, p.Y+shift.Y, background)
		}
	}
	return len(parts) == 0
}

func induceAssemble(c *collector) {
	if c.sameSize {
		return
	}
	w, h, fixed := c.fixedSize()
	for _, background := range c.backgrounds() {
		for _, seg := range []segmentation{panels, objects, squares} {
			for z := range sizings {
				c.try(&stencil{seg, z, background})
			}
		}
		if !c.shrinks() {
			continue
		}
		for _, seg := range []segmentation{objects, layers, clusters} {
			if fixed {
				c.try(&assemble{seg, grid.Roles, w, h, background})
			}
			for _, pin := range c.sharedColours() {
				c.try(&assemble{segmentation: seg, pin: pin, background: background})
			}
		}
	}
}
