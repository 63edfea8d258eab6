package whole

import (
	"image"
	"math"

	"github.com/likewise/likewise/internal/world/grid"
)

// maxPanels is the most panels that are rearranged.
const maxPanels = 16

// rearrange fills each panel, in reading order, with some panel in some pose.
type rearrange struct {
	columns, rows int // equal parts; 0 for the panels between lines
	sources       []source
}

type source struct {
	panel int // from 1
	pose  grid.Pose
}

func (r *rearrange) describe(s *syntax) {
	s.text("rearrange:")
	if !s.option(r.columns == 0, "panels") {
		s.text("parts=")
		s.sides(&r.columns, &r.rows, maxPanels)
	}
	s.text(":")
	list(s, &r.sources, "/", func(from *source, s *syntax) {
		number(s, &from.panel, 1, maxPanels)
		if s.option(from.pose != 0, ".") {
			enum(s, &from.pose, poseNames)
		}
	})
}

func (r *rearrange) Cost() float64 {
	cost := 2.0
	for i, from := range r.sources {
		cost += 0.3 * float64(grid.OneIf(from.panel != i+1)+grid.OneIf(from.pose != 0))
	}
	return cost
}

func (r *rearrange) panels(g grid.Grid) []grid.Region {
	if r.columns == 0 {
		return ruled(g).Regions()
	}
	return evenly(g, r.columns, r.rows).Regions()
}

func (r *rearrange) Apply(g grid.Grid) (grid.Grid, bool) {
	regions, out := r.panels(g), g.Clone()
	if len(regions) != len(r.sources) {
		return g, false
	}
	for i, from := range r.sources {
		if from.panel > len(regions) {
			return g, false
		}
		picture, box := from.pose.Of(regions[from.panel-1].CutOut(g, 0)), regions[i].Box
		if picture.Size() != box.Size() {
			return g, false
		}
		out.Paste(picture, box.Min)
	}
	return out, true
}

// fit finds for each panel the simplest source that is right in every example, and reports whether all have one.
func (r *rearrange) fit(c *collector) bool {
	var regions [][]grid.Region
	for k, e := range c.examples {
		regions = append(regions, r.panels(e.Input))
		if len(regions[k]) != len(regions[0]) || len(regions[k]) > maxPanels {
			return false
		}
	}
	n := len(regions[0])
	for i := range n {
		for try := 0; len(r.sources) == i; try++ {
			if try == n*int(grid.Poses) || c.stopped() {
				return false
			}
			from, k := source{(i+try)%n + 1, grid.Pose(try / n)}, -1
			if c.all(func(in, out grid.Grid) bool {
				k++
				return from.pose.Of(regions[k][from.panel-1].CutOut(in, 0)).Equal(regions[k][i].CutOut(out, 0))
			}) {
				r.sources = append(r.sources, from)
			}
		}
	}
	return n > 1
}

// shuffle takes each cell from a fixed place in a grid of a fixed size, or gives it a fixed colour.
type shuffle struct {
	w, h    int
	sources [][]origin
}

// An origin is a colour, or else grid.Colours plus the index of a cell.
type origin int

// maxShuffled is the most cells in a grid that shuffle reads or writes.
const maxShuffled = 100

func (f *shuffle) describe(s *syntax) {
	s.text("shuffle:")
	s.sides(&f.w, &f.h, maxShuffled)
	s.text(":")
	list(s, &f.sources, "/", func(row *[]origin, s *syntax) {
		list(s, row, ".", func(o *origin, s *syntax) {
			place := int(*o) - grid.Colours
			if !s.option(place >= 0, "at") {
				number(s, o, 0, grid.Colours-1)
				return
			}
			number(s, &place, 0, maxShuffled-1)
			if s.parsing {
				*o = origin(grid.Colours + place)
			}
		})
	})
}

// Cost charges for each cell that is not left in place, unless its origin follows from that of the cell to its left or
// above it.
func (f *shuffle) Cost() float64 {
	cost := 3.0
	for y, row := range f.sources {
		for x, o := range row {
			follows := x > 0 && (o == row[x-1] || o == row[x-1]+1) ||
				y > 0 && x < len(f.sources[y-1]) && (o == f.sources[y-1][x] || o == f.sources[y-1][x]+origin(f.w))
			cost += grid.CostIf(!follows && int(o) != grid.Colours+y*f.w+x, 0.3)
		}
	}
	return cost
}

func (o origin) in(g grid.Grid) uint8 {
	if o < grid.Colours {
		return uint8(o)
	}
	return g.Cells[int(o-grid.Colours)%len(g.Cells)]
}

func (f *shuffle) Apply(g grid.Grid) (grid.Grid, bool) {
	if g.W != f.w || g.H != f.h {
		return g, false
	}
	return grid.Draw(len(f.sources[0]), len(f.sources), func(x, y int) uint8 { return f.sources[y][x%len(f.sources[y])].in(g) })
}

// induceShuffle finds an origin for each output cell. So many are on offer that some fit by chance, so it proposes the
// rule only if the log probability of that is below minus the rule's cost.
func induceShuffle(c *collector) {
	in := c.examples[0].Input
	w, h, fixed := c.fixedSize()
	if !fixed || max(w*h, len(in.Cells)) > maxShuffled || !c.all(func(other, _ grid.Grid) bool { return grid.SameSize(other, in) }) {
		return
	}
	f, logChance := &shuffle{in.W, in.H, make([][]origin, h)}, 0.0
	for i := range w * h {
		// Of the origins that fit, the cell's own place is likeliest, then a colour, then the nearest cell.
		best, least, at := origin(0), math.MaxInt, image.Pt(i%w*in.W/w, i/w*in.H/h)
		for o := range origin(grid.Colours + len(in.Cells)) {
			d, far := in.Point(int(o-grid.Colours)).Sub(at), 1
			if o >= grid.Colours {
				far = 2*(d.X*d.X+d.Y*d.Y) + 2*grid.OneIf(!c.sameSize)
			}
			if far < least && c.all(func(in, out grid.Grid) bool { return o.in(in) == out.Cells[i] }) {
				best, least = o, far
			}
		}
		if least == math.MaxInt {
			return
		}
		f.sources[i/w] = append(f.sources[i/w], best)
		if least > 1 {
			chance := float64(len(in.Cells)) // roughly, that some cell would have fitted anyway
			for _, e := range c.examples {
				chance *= float64(e.Input.Histogram()[e.Output.Cells[i]]) / float64(len(in.Cells))
			}
			logChance += math.Log(min(chance, 1))
		}
	}
	if logChance < -f.Cost() {
		c.try(f)
	}
}

func induceRearrange(c *collector) {
	ways := []rearrange{
		{}, {columns: 2, rows: 1}, {columns: 1, rows: 2}, {columns: 2, rows: 2},
		{columns: 3, rows: 1}, {columns: 1, rows: 3}, {columns: 3, rows: 3},
	}
	for _, r := range ways {
		if c.sameSize && r.fit(c) {
			c.try(&r)
		}
	}
	if !c.solved() {
		induceShuffle(c)
	}
}
