package cells

import (
	"image"
	"math"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/raster"
)

// sameColour is how far each channel of a pixel may be from its cell's colour. It is
// above the noise of JPEG, and below the 68 between ARC's closest colours, red and orange.
const sameColour = 56

// smallPitch is the size in pixels under which a cell has no room for lines or blur, and so is whole pixels.
const smallPitch = 4

// arcSide is the most rows or columns that a grid of ARC has.
const arcSide = 30

// A lattice divides part of a picture into equal cells.
type lattice struct {
	pixels        raster.Plane[raster.Colour]
	extent        image.Rectangle
	columns, rows int
	pitch         float64 // in pixels
}

// divide returns the lattice of square cells that has a number of them along the extent's longer side, if there is one.
func divide(pixels raster.Plane[raster.Colour], extent image.Rectangle, count int) (lattice, bool) {
	width, height := float64(extent.Dx()), float64(extent.Dy())
	pitch := max(width, height) / float64(count)
	if pitch < smallPitch && pitch != math.Trunc(pitch) || pitch == 0 {
		return lattice{}, false
	}
	l := lattice{pixels, extent, int(math.Round(width / pitch)), int(math.Round(height / pitch)), pitch}
	// The extent may or may not take in the outer lines.
	slack := min(pitch/4, 3+pitch/20)
	return l, min(l.columns, l.rows) > 0 && max(math.Abs(width-pitch*float64(l.columns)), math.Abs(height-pitch*float64(l.rows))) <= slack
}

// point returns the pixel at a position that is measured in cells.
func (l lattice) point(x, y float64) image.Point {
	return l.extent.Min.Add(image.Pt(int(x*float64(l.extent.Dx())/float64(l.columns)), int(y*float64(l.extent.Dy())/float64(l.rows))))
}

func (l lattice) at(p image.Point) raster.Colour {
	return l.pixels.At(raster.Clamp(p.X, 0, l.pixels.W-1), raster.Clamp(p.Y, 0, l.pixels.H-1))
}

// colour returns the median colour of a cell, and the share of the cell's middle that has it.
func (l lattice) colour(x, y int) (_ raster.Colour, share float64) {
	const side, margin = 7, 0.15 // samples a side, and the share of a cell that they leave out at each edge
	var samples [side * side]raster.Colour
	for i := range samples {
		place := func(n int) float64 { return margin + (1-2*margin)*float64(n)/(side-1) }
		samples[i] = l.at(l.point(float64(x)+place(i%side), float64(y)+place(i/side)))
	}
	median := raster.Median(samples[:], func(int) bool { return true })
	for _, c := range samples {
		if raster.Within(c, median, sameColour) {
			share += 1.0 / float64(len(samples))
		}
	}
	return median, share
}

// read returns the grid, if every cell has one of ARC's colours and passes a test.
func (l lattice) read(passes func(x, y int, c raster.Colour, share float64) bool) (Grid, bool) {
	g := Grid{Rows: make([][]int, l.rows), Look: Look{pitch: l.pitch}}
	for y := range l.rows {
		for x := range l.columns {
			c, share := l.colour(x, y)
			colour, distance := nearest(c)
			if distance > colourTolerance || !passes(x, y, c, share) {
				return Grid{}, false
			}
			g.Rows[y] = append(g.Rows[y], colour)
		}
	}
	return g, true
}

// coarsest returns the grid of the fewest cells that are each of one colour: to their very edges if
// a grid of ARC's size allows that, and otherwise but for edges that may be blurred or thinly ruled.
func coarsest(pixels raster.Plane[raster.Colour], extent image.Rectangle) (Grid, bool) {
	const edge = 4 // pixels
	if g, ok := coarsestWithin(pixels, extent, arcSide, 0); ok {
		return g, true
	}
	return coarsestWithin(pixels, extent, task.MaxGridSide, edge)
}

func coarsestWithin(pixels raster.Plane[raster.Colour], extent image.Rectangle, side, edge int) (Grid, bool) {
	for count := 1; count <= side; count++ {
		l, ok := divide(pixels, extent, count)
		if !ok {
			continue
		}
		g, ok := l.read(func(x, y int, c raster.Colour, _ float64) bool {
			cell := image.Rectangle{l.point(float64(x), float64(y)), l.point(float64(x+1), float64(y+1))}
			return l.isFilled(cell.Inset(min(edge, int(l.pitch/4))), c)
		})
		if ok {
			return g, true
		}
	}
	return Grid{}, false
}

func (l lattice) isFilled(r image.Rectangle, colour raster.Colour) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for _, c := range l.pixels.Row(y)[r.Min.X:r.Max.X] {
			if !raster.Within(c, colour, sameColour) {
				return false
			}
		}
	}
	return true
}

// finest returns the grid of the most cells that have lines between them. A cell may hold a digit.
func finest(pixels raster.Plane[raster.Colour], extent image.Rectangle) (Grid, bool) {
	const leastShare = 0.55 // of a cell's middle, which a digit leaves in the cell's colour
	for count := task.MaxGridSide; count > 1; count-- {
		l, ok := divide(pixels, extent, count)
		if !ok || l.pitch < smallPitch {
			continue
		}
		line, ok := l.lineColour()
		if !ok {
			continue
		}
		g, ok := l.read(func(x, y int, c raster.Colour, share float64) bool {
			return share >= leastShare && l.hasClearSides(x, y, c)
		})
		if ok {
			g.Look.line = line
			return g, true
		}
	}
	return Grid{}, false
}

// hasClearSides reports whether a cell has its colour to the left and right of where a digit would be.
// Without that, a block of smaller cells that are mostly of one colour would pass for one cell with a digit.
func (l lattice) hasClearSides(x, y int, colour raster.Colour) bool {
	const (
		leastPitch = 16  // pixels, under which a blurred line reaches the samples
		margin     = 0.2 // of a cell, between a line and a digit
		samples    = 7   // down each side
	)
	for i := 0; l.pitch >= leastPitch && i < samples; i++ {
		down := float64(y) + margin + (1-2*margin)*float64(i)/(samples-1)
		for _, across := range []float64{margin, 1 - margin} {
			if !raster.Within(l.at(l.point(float64(x)+across, down)), colour, sameColour) {
				return false
			}
		}
	}
	return true
}

// lineColour returns the colour of the lines between cells, if nearly all neighbours have one between them.
func (l lattice) lineColour() (raster.Colour, bool) {
	const leastShare = 0.8 // of the borders; a blurred line may pass for a mix of the cells beside it
	const sample = 20      // borders, after which a lattice with few lines is given up
	var lines []raster.Colour
	borders := 0
	for y := range l.rows {
		for x := range l.columns {
			for _, step := range []image.Point{{1, 0}, {0, 1}} {
				if x < step.X || y < step.Y {
					continue
				}
				borders++
				if c, ok := l.lineBefore(x, y, step); ok {
					lines = append(lines, c)
				} else if borders >= sample && 2*len(lines) < borders {
					return 0, false
				}
			}
		}
	}
	return raster.Median(lines, func(int) bool { return true }), float64(len(lines)) >= leastShare*float64(borders)
}

// lineBefore looks for a line between a cell and the one a step before it, at several places along their border.
// A line is neither a blend of the two cells, nor exactly one of ARC's colours, as a row of narrow cells would be.
func (l lattice) lineBefore(x, y int, step image.Point) (line raster.Colour, found bool) {
	here, _ := l.colour(x, y)
	before, _ := l.colour(x-step.X, y-step.Y)
	reach := int(min(l.pitch/3, max(2, l.pitch/12)))
	for _, along := range []float64{0.2, 0.5, 0.8} {
		border, strongest := l.point(float64(x)+along*float64(step.Y), float64(y)+along*float64(step.X)), 0
		for offset := -reach; offset <= reach; offset++ {
			c := l.at(border.Add(step.Mul(offset)))
			if _, distance := nearest(c); distance > max(exactColour, strongest) && !raster.IsMix(c, before, here, 1) {
				line, strongest = c, distance
			}
		}
		if strongest == 0 {
			return 0, false
		}
	}
	return line, true
}
