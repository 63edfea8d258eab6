package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// readRearrange reads a division into panels and, for each in reading order, the number and pose of the panel that
// fills it.
func readRearrange(r *syntax.Reader) transform {
	const maxPanels = 16
	by, poses := region.Panels, []grid.Pose(nil)
	if !r.Option("panels") {
		by = equalParts(r.After("parts=").Sides(maxPanels))
	}
	sources := syntax.List(r.After(":"), "/", func(r *syntax.Reader) int {
		source, pose := r.Number(1, maxPanels), grid.Same
		if r.Option(".") {
			pose = r.Pose()
		}
		poses = append(poses, pose)
		return source
	})
	return func(g grid.Grid) (grid.Grid, bool) {
		panels, out := by.Of(g, grid.None), g.Clone()
		if len(panels) != len(sources) || slices.Max(sources) > len(panels) {
			return g, false
		}
		for i, source := range sources {
			picture := poses[i].Of(panels[source-1].Picture())
			if picture.Size() != panels[i].Box.Size() {
				return g, false
			}
			out.Paste(picture, panels[i].Box.Min)
		}
		return out, true
	}
}

// readShuffle reads the input's size and, for each cell of the output, a colour or the index of a cell to copy.
func readShuffle(r *syntax.Reader) transform {
	const maxCells = 100
	w, h := r.Sides(maxCells)
	sources := syntax.Rows(r.After(":"), func(r *syntax.Reader) func(grid.Grid) uint8 {
		if !r.Option("at") {
			return grid.Role(r.Colour()).In
		}
		i := r.Number(0, maxCells-1)
		return func(g grid.Grid) uint8 { return cyclic(g.Cells, i) }
	})
	return func(g grid.Grid) (grid.Grid, bool) {
		out, ok := grid.Draw(len(sources[0]), len(sources), func(x, y int) uint8 { return cyclic(sources[y], x)(g) })
		return out, ok && g.W == w && g.H == h
	}
}
