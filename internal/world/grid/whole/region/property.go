package region

import (
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A Property is a number that describes a region.
type Property struct {
	Name, Phrase string
	Of           func(Region) int
}

func (p Property) String() string { return p.Name }

// Properties lists those that words name.
var Properties = append([]Property{
	{"cells", "number of foreground cells", Region.Size},
	{"area", "area", func(r Region) int { return grid.Area(r.Box) }},
	{"colours", "number of colours", Region.Colours},
	{"pattern", "pattern", func(r Region) int { return int(r.Picture().Hash() >> 1) }},
	{"shape", "shape", Region.Outline},
	{"colour", "main colour", func(r Region) int { return int(r.Colour()) }},
	{"symmetry", "symmetry", symmetry},
	{"specks", "number of cells of lesser colours", func(r Region) int { return r.boxed().Total() - r.boxed()[r.Colour()] }},
	{"gaps", "number of background cells", func(r Region) int { return grid.Area(r.Box) - r.Size() }},
	{"density", "density", func(r Region) int { return r.Size() << 16 / grid.Area(r.Box) }},
	{"width", "width", func(r Region) int { return r.Box.Dx() }},
	{"height", "height", func(r Region) int { return r.Box.Dy() }},
	{"pieces", "number of shapes", func(r Region) int { return len(Blobs.Split(r.Picture(), r.Background)) }},
	{"x", "middle column", Region.X},
	{"y", "middle row", Region.Y},
	{"x+y", "middle column plus middle row", func(r Region) int { return r.X() + r.Y() }},
	{"x-y", "middle column less middle row", func(r Region) int { return r.X() - r.Y() }},
	{"off-centre", "distance from the centre", func(r Region) int {
		x, y := r.X()-r.Grid.W, r.Y()-r.Grid.H
		return x*x + y*y
	}},
}, colourCounts()...)

func colourCounts() (properties []Property) {
	for colour := range grid.Colours {
		count := func(r Region) int { return r.Grid.HistogramIn(r.Box)[colour] }
		properties = append(properties, Property{fmt.Sprint("cells-of-", colour), fmt.Sprint("number of cells of colour ", colour), count})
	}
	return properties
}

// Measure returns a property of each region.
func Measure(regions []Region, property func(Region) int) []int {
	values := make([]int, len(regions))
	for i, r := range regions {
		values[i] = property(r)
	}
	return values
}

// X is twice the distance of the region's centre from the grid's left edge.
func (r Region) X() int { return r.Box.Min.X + r.Box.Max.X }

// Y is twice the distance of the region's centre from the grid's top edge.
func (r Region) Y() int { return r.Box.Min.Y + r.Box.Max.Y }

// boxed counts the foreground in the region's box, even the cells that are not its own.
func (r Region) boxed() grid.Histogram { return r.Grid.HistogramIn(r.Box).Within(^(1 << r.Background)) }

// Colours counts the foreground colours in the region's box.
func (r Region) Colours() int { return r.boxed().Colours() }

// Outline is a hash of the region's shape, without its colours.
func (r Region) Outline() int {
	var mask grid.ColourMap
	mask[r.Background] = 1
	return int(r.Picture().Mapped(mask).Hash() >> 1)
}

// symmetry is 1 for a region that has a mirror symmetry, and otherwise 0.
func symmetry(r Region) int {
	mirrors, picture := []grid.Pose{grid.FlipX, grid.FlipY, grid.Transpose, grid.Antitranspose}, r.Picture()
	return grid.OneIf(slices.ContainsFunc(mirrors, func(p grid.Pose) bool { return p.IsSymmetryOf(picture) }))
}
