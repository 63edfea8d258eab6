// Package region divides a grid into the regions that whole-grid rules name, and measures them.
package region

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
)

// A Region is some cells of a grid that has a background.
type Region struct {
	grid.Region
	Grid       grid.Grid
	Background uint8
}

// Picture copies the region's box, with the background in place of the cells that are not its own.
func (r Region) Picture() grid.Grid { return r.CutOut(r.Grid, r.Background) }

// Counts counts its cells of each colour.
func (r Region) Counts() grid.Histogram { return r.Histogram(r.Grid) }

// Colour returns its commonest foreground colour, or else the background.
func (r Region) Colour() uint8 { return r.Counts().CommonestBut(r.Background) }

// Size counts its cells or, if it is a whole box, the foreground in that.
func (r Region) Size() int {
	if r.Cells != nil {
		return len(r.Cells)
	}
	return grid.Area(r.Box) - r.Counts()[r.Background]
}

// A Segmentation is a way to divide a grid into regions.
type Segmentation struct {
	Name   string
	Phrase string // names the regions
	Split  func(g grid.Grid, background uint8) []grid.Region
}

func (s *Segmentation) String() string { return s.Name }

// Of returns the regions of a grid, in reading order where they have one.
func (s *Segmentation) Of(g grid.Grid, background uint8) []Region {
	return In(g, background, s.Split(g, background))
}

// In returns some sets of cells as regions of a grid.
func In(g grid.Grid, background uint8, sets []grid.Region) []Region {
	regions := make([]Region, len(sets))
	for i, r := range sets {
		regions[i] = Region{r, g, background}
	}
	return regions
}

// Whole has one region, the grid.
var Whole = &Segmentation{Split: func(g grid.Grid, _ uint8) []grid.Region { return []grid.Region{{Box: g.Bounds()}} }}

// The segmentations that words name.
var (
	Content  = &Segmentation{"content", "box around the foreground", content}
	Objects  = &Segmentation{"object", "groups of touching cells", components(grid.Around, true)}
	Blobs    = &Segmentation{"blob", "shapes of one colour, joined by sides", components(grid.Sides, false)}
	Shapes   = &Segmentation{"shape", "shapes of one colour", components(grid.Around, false)}
	Patches  = &Segmentation{"patch", "groups of cells joined by sides", components(grid.Sides, true)}
	Clusters = &Segmentation{"cluster", "clusters of nearby cells", components(grid.Nearby, true)}
	Layers   = &Segmentation{"layer", "cells of each colour", grid.Grid.ByColour}
	Panels   = &Segmentation{"panel", "panels", func(g grid.Grid, _ uint8) []grid.Region { return Ruled(g).Regions() }}
	Areas    = &Segmentation{"area", "regions of one colour, even of background", areas}
	Squares  = &Segmentation{"square", "squares that make up the grid", squares}
	blocks   = &Segmentation{"block", "largest solid rectangles of each colour", largestBoxes(true)}
	frames   = &Segmentation{"frame", "largest outlined rectangles of each colour", largestBoxes(false)}

	Segmentations = []*Segmentation{Content, Objects, Blobs, Panels, Layers, Shapes, Patches, Clusters, Areas, Squares, blocks, frames}
)

func content(g grid.Grid, background uint8) []grid.Region {
	box := g.ForegroundBox(background)
	return grid.If(box.Empty(), nil, []grid.Region{{Box: box}})
}

func components(steps []image.Point, mixed bool) func(grid.Grid, uint8) []grid.Region {
	return func(g grid.Grid, background uint8) []grid.Region { return g.Components(background, steps, mixed) }
}

func areas(g grid.Grid, _ uint8) []grid.Region { return g.Components(grid.None, grid.Sides, false) }

func squares(g grid.Grid, _ uint8) []grid.Region {
	side := min(g.W, g.H)
	return Evenly(g, g.W/side, g.H/side).Regions()
}

func largestBoxes(solid bool) func(grid.Grid, uint8) []grid.Region {
	return func(g grid.Grid, background uint8) (regions []grid.Region) {
		for colour := range uint8(grid.Colours) {
			if box := g.LargestBox(1<<colour, solid); colour != background && !box.Empty() {
				regions = append(regions, grid.Region{Box: box})
			}
		}
		return regions
	}
}

// Evenly divides a grid into equal panels, which are adjacent or one cell apart. There are none if they do not fit.
func Evenly(g grid.Grid, columns, rows int) grid.Lattice {
	divide := func(length, parts int) []grid.Span {
		for gap := range 2 {
			if step := (length + gap) / parts; step > gap && step*parts == length+gap {
				return grid.EqualSpans(parts, step-gap, gap)
			}
		}
		return nil
	}
	return grid.Lattice{Columns: divide(g.W, columns), Rows: divide(g.H, rows)}
}

// Ruled divides a grid at the lines of one colour that cross it. Of several such colours it prefers one that makes
// equal panels, and has few cells, above all off its lines. The result is empty if there is none.
func Ruled(g grid.Grid) (best grid.Lattice) {
	columns, rows := g.UniformLines()
	least := 3 * len(g.Cells)
	for colour, n := range g.Histogram() {
		if n < min(g.W, g.H) {
			continue
		}
		l := grid.Lattice{Columns: grid.Between(columns, uint8(colour)), Rows: grid.Between(rows, uint8(colour))}
		w, evenW := total(l.Columns)
		h, evenH := total(l.Rows)
		offLines := n - (len(g.Cells) - w*h)
		score := offLines + n/2 + grid.If(evenW && evenH, 0, len(g.Cells)/4)
		if len(l.Columns)*len(l.Rows) > 1 && score < least {
			best, least = l, score
		}
	}
	return best
}

// total returns the length of the spans together, and whether they are all equal.
func total(spans []grid.Span) (length int, even bool) {
	even = true
	for _, s := range spans {
		length += s.Hi - s.Lo
		even = even && s.Hi-s.Lo == spans[0].Hi-spans[0].Lo
	}
	return length, even
}
