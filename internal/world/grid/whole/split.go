package whole

import (
	"fmt"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// maxParts is the most parts that overlay and combine lay on one another. It sizes the tables that their searches fill.
const maxParts = 32

// A split cuts a grid into such parts.
type split struct {
	by     *region.Segmentation
	folded bool // the parts past the middle of the grid are mirrored
	on     grid.Role
}

func readSplit(r *syntax.Reader) split {
	var by *region.Segmentation
	switch {
	case r.Option("parts="):
		by = equalParts(r.Sides(grid.MaxSide))
	case r.Option("corners="):
		by = corners(r.Sides(grid.MaxSide))
	default:
		by = syntax.Choose(r, region.Segmentations...)
	}
	return split{by, r.Option(":folded"), r.Background()}
}

func (s split) String() string { return s.by.Name + grid.If(s.folded, ":folded", "") + syntax.On(s.on) }
func (s split) phrase() string { return s.by.Phrase + grid.If(s.folded, ", folded over,", "") }

func equalParts(columns, rows int) *region.Segmentation {
	return &region.Segmentation{
		Name: fmt.Sprintf("parts=%d*%d", columns, rows), Phrase: fmt.Sprintf("%d×%d equal parts", columns, rows),
		Split: func(g grid.Grid, _ uint8) []grid.Region { return region.Evenly(g, columns, rows).Regions() },
	}
}

func corners(w, h int) *region.Segmentation {
	ends := func(n, length int) []grid.Span {
		return grid.If(n > length, nil, []grid.Span{{Hi: n}, {Lo: length - n, Hi: length}})
	}
	return &region.Segmentation{
		Name: fmt.Sprintf("corners=%d*%d", w, h), Phrase: fmt.Sprintf("corners of %d×%d", w, h),
		Split: func(g grid.Grid, _ uint8) []grid.Region {
			return grid.Lattice{Columns: ends(w, g.W), Rows: ends(h, g.H)}.Regions()
		},
	}
}

// A stack is the parts of a grid, each centred on a background of the largest width and height.
type stack struct {
	parts      []grid.Grid // nil if there are too few or too many
	background uint8
}

func (s split) of(g grid.Grid) stack {
	st, size := stack{background: s.on.In(g)}, image.Point{}
	regions := s.by.Split(g, st.background)
	if len(regions) < 2 || len(regions) > maxParts {
		return st
	}
	for _, r := range regions {
		size = image.Pt(max(size.X, r.Box.Dx()), max(size.Y, r.Box.Dy()))
	}
	for _, r := range region.In(g, st.background, regions) {
		part := grid.Filled(size.X, size.Y, st.background)
		part.Paste(grid.Flips(s.folded && r.X() > g.W, s.folded && r.Y() > g.H).Of(r.Picture()), size.Sub(r.Box.Size()).Div(2))
		st.parts = append(st.parts, part)
	}
	return st
}

// splits calls visit for each split whose parts have the outputs' sizes. That is given each example's stack, and the most
// parts in any.
func (c *collector) splits(visit func(s split, stacks []stack, most int)) {
	if !c.shrinks() {
		return
	}
	in, out := c.Examples[0].Input, c.Examples[0].Output
	ways := []*region.Segmentation{region.Panels, region.Squares, region.Objects, region.Layers, region.Clusters}
	for gap := range 2 {
		ways = append(ways, equalParts((in.W+gap)/(out.W+gap), (in.H+gap)/(out.H+gap)))
	}
	if w, h, ok := c.fixedSize(); ok {
		ways = append(ways, corners(w, h))
	}
	backgrounds := c.backgrounds()
	if shared := c.sharedColours(); len(shared) > 1 && !slices.Contains(backgrounds, shared[1]) {
		backgrounds = append(backgrounds, shared[1]) // in dense panels the background may not be the commonest colour
	}
	for _, by := range slices.CompactFunc(ways, func(a, b *region.Segmentation) bool { return a.Name == b.Name }) {
		for _, on := range backgrounds {
			for _, s := range []split{{by, false, on}, {by, true, on}} {
				stacks, most := []stack{}, 0
				if !c.all(func(in, out grid.Grid) bool {
					st := s.of(in)
					c.meter.Charge(15*len(in.Cells) + 20*len(st.parts)*len(out.Cells))
					stacks, most = append(stacks, st), max(most, len(st.parts))
					return !c.meter.Done() && st.parts != nil && grid.SameSize(st.parts[0], out)
				}) {
					break
				}
				visit(s, stacks, most)
			}
		}
	}
}
