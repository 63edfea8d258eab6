// Package cells reads pictures of ARC's grids, such as screenshots and plots, and draws grids in the same look.
//
// A picture shows one upright grid of square cells in ARC's colours, perhaps with a margin and captions.
// extent.go finds the part that the grid fills, and lattice.go its number of rows and columns.
package cells

import (
	"context"
	"errors"
	"image"
	"image/draw"
	"math"

	"github.com/likewise/likewise/internal/draw/montage"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/raster"
)

// ErrNoGrid is the error for a picture that shows no grid.
var ErrNoGrid = errors.New("no grid of square cells in ARC's colours fills the picture (crop it to one grid, or give the grid as JSON)")

// A Grid is one that was read from a picture.
type Grid struct {
	Rows [][]int
	Look Look
}

// A Look is how a picture draws its cells.
type Look struct {
	// pitch is the distance from one cell to the next, in pixels.
	pitch float64
	// line is the colour between cells, or transparent if there is none.
	line raster.Colour
}

// Read returns the grid in a picture. The error is [ErrNoGrid] or the context's.
//
// Without lines, a picture does not show whether a block of one colour is one cell or several.
// Read takes the fewest cells that explain it, and [Harmonise] corrects that from other pictures.
func Read(ctx context.Context, picture image.Image) (Grid, error) {
	pixels, err := raster.Read(ctx, picture, 1)
	if err != nil {
		return Grid{}, err
	}
	for i, c := range pixels.Pix {
		pixels.Pix[i] = c.OnWhite()
	}
	// A dark margin may pass for black cells, so lines are first looked for within the margin.
	coloured := colouredExtent(pixels)
	inner := withinMargin(pixels)
	ruled, isRuled := finest(pixels, inner)
	if !isRuled {
		ruled, isRuled = finest(pixels, coloured)
	}
	plain, isPlain := coarsest(pixels, coloured)
	// A corner that is only near one of ARC's colours, as a dark page is, is a margin unless it fits a grid of ARC's size.
	_, distance := nearest(pixels.Pix[0])
	if exactColour < distance && distance <= colourTolerance && (!isPlain || max(len(plain.Rows), len(plain.Rows[0])) > arcSide) {
		if g, ok := coarsest(pixels, inner); ok || isRuled {
			plain, isPlain = g, ok
		}
	}
	switch {
	case isRuled && (!isPlain || len(ruled.Rows)*len(ruled.Rows[0]) >= len(plain.Rows)*len(plain.Rows[0])):
		return ruled, nil
	case isPlain:
		return plain, nil
	}
	return Grid{}, ErrNoGrid
}

// Harmonise splits the cells of each grid without lines to the size of the smallest cells among the grids,
// if they are a whole multiple of it. It takes the pictures of one task to be drawn alike.
func Harmonise(grids []*Grid) {
	const tolerance = 0.05 // of a cell, for pictures that were scaled
	least := math.Inf(1)
	for _, g := range grids {
		least = min(least, g.Look.pitch)
	}
	for _, g := range grids {
		ratio := g.Look.pitch / least
		parts := int(math.Round(ratio))
		if g.Look.line != raster.Transparent || math.Abs(ratio-float64(parts)) > tolerance*ratio/2 ||
			parts*max(len(g.Rows), len(g.Rows[0])) > task.MaxGridSide {
			continue
		}
		rows := make([][]int, parts*len(g.Rows))
		for y := range rows {
			for x := range parts * len(g.Rows[0]) {
				rows[y] = append(rows[y], g.Rows[y/parts][x/parts])
			}
		}
		g.Rows, g.Look.pitch = rows, g.Look.pitch/float64(parts)
	}
}

// Draw draws a grid that is not empty, in ARC's colours, with the look's size of cell and colour of line.
func (l Look) Draw(rows [][]int) image.Image {
	const longest = 4096 // pixels a side, for an answer with far more cells than its query
	pitch, line := min(int(math.Round(l.pitch)), longest/max(len(rows), len(rows[0]))), 0
	if l.line != raster.Transparent {
		line = 1
	}
	m := image.NewRGBA(image.Rect(0, 0, len(rows[0])*pitch+line, len(rows)*pitch+line))
	draw.Draw(m, m.Rect, image.NewUniform(l.line), image.Point{}, draw.Src)
	for y, row := range rows {
		for x, colour := range row {
			cell := image.Rect(line, line, pitch, pitch).Add(image.Pt(x, y).Mul(pitch))
			draw.Draw(m, cell, image.NewUniform(montage.Palette[colour]), image.Point{}, draw.Src)
		}
	}
	return m
}

// colourTolerance is how far each channel of a cell may be from ARC's colour. It takes in the
// brighter palettes of some viewers, and is under half of the distance between most pairs of colours.
const colourTolerance = 44

// exactColour is how far each channel may be from ARC's colour, for a pixel to have that very colour.
const exactColour = 12

// nearest returns the closest of ARC's colours, and its distance in the channel that differs most.
func nearest(c raster.Colour) (colour, distance int) {
	distance = math.MaxInt
	for i, p := range palette {
		if d := raster.Distance(c, p); d < distance {
			colour, distance = i, d
		}
	}
	return colour, distance
}

var palette = func() (p [task.GridColours]raster.Colour) {
	for i, c := range montage.Palette {
		p[i] = raster.ColourOf(c)
	}
	return p
}()
