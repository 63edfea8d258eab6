package montage

import (
	"image"
	"image/color"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/program"
)

// Palette holds ARC's colours.
var Palette = [task.GridColours]color.RGBA{
	{0x00, 0x00, 0x00, 0xff}, {0x00, 0x74, 0xd9, 0xff}, {0xff, 0x41, 0x36, 0xff}, {0x2e, 0xcc, 0x40, 0xff}, {0xff, 0xdc, 0x00, 0xff},
	{0xaa, 0xaa, 0xaa, 0xff}, {0xf0, 0x12, 0xbe, 0xff}, {0xff, 0x85, 0x1b, 0xff}, {0x7f, 0xdb, 0xff, 0xff}, {0x87, 0x0c, 0x25, 0xff},
}

// Dark reports whether a colour needs its digit in white, not black.
func Dark(colour int) bool { return colour <= 1 || colour == 9 }

// Sizes of a cell in pixels, including the line on one side of it.
const (
	largestCell = 40
	legibleCell = 12 // the smallest that can hold a digit
	ruledCell   = 4  // the smallest that is drawn with lines around it
)

var lineColour = color.RGBA{0x55, 0x55, 0x55, 0xff}

// Rows are the colours of a grid, row by row. A value that is no colour stands for a blank cell.
type Rows = [][]uint8

func longestSide(g Rows) int {
	if len(g) == 0 {
		return 0
	}
	return max(len(g), len(g[0]))
}

// DrawGrid draws a grid that is not empty, with the digit of each cell's colour.
func DrawGrid(g Rows) image.Image {
	const side = 720 // pixels, unless the cells would be too large, or too small for digits
	return drawCells(g, min(max(side/longestSide(g), legibleCell), largestCell))
}

// TraceGrids is like [Trace] for the grid world. Each frame is memory and the output; an empty grid is left blank.
func TraceGrids(p program.Program, frames [][2]Rows) (image.Image, error) {
	side := 0
	for _, f := range frames {
		side = max(side, longestSide(f[0]), longestSide(f[1]))
	}
	// Enlarge the tiles so that up to 30 cells a side, ARC's most, show digits. A long trace would then be too large.
	tile := max(Tile, min(side, 30)*legibleCell+1)
	if len(p) >= 4*columns {
		tile = Tile
	}
	fit := func(g Rows) image.Image {
		if len(g) == 0 {
			return nil
		}
		return drawCells(g, min(max((tile-1)/longestSide(g), 1), largestCell))
	}
	place := func(s *Sheet, img image.Image, corner image.Point, marked bool) {
		if img != nil {
			draw.Draw(s.RGBA, s.frame(img.Bounds().Size(), corner, tile, marked), img, image.Point{}, draw.Src)
		}
	}
	return tracer{tile, writtenOnGrids, place}.draw(p, func(yield func(memory, output image.Image) bool) {
		for _, f := range frames {
			if !yield(fit(f[0]), fit(f[1])) {
				return
			}
		}
	})
}

// writtenOnGrids is like [written] for the grid world, where a step may also resize the output or replace the input.
func writtenOnGrids(step string) string {
	switch name, _, _ := strings.Cut(step, ":"); name {
	case "frame":
		return outputRow
	case "then", "orient", "cast", "zoom":
		return inputRow
	}
	return written(step)
}

// SetsGridInput reports whether a step of the grid world replaces the input, which memory then equals.
func SetsGridInput(step string) bool { return writtenOnGrids(step) == inputRow }

// drawCells draws a grid with cells of a given size in pixels.
func drawCells(g Rows, cell int) *image.RGBA {
	line := 0
	if cell >= ruledCell {
		line = 1
	}
	img := image.NewRGBA(image.Rect(0, 0, len(g[0])*cell+line, len(g)*cell+line))
	draw.Draw(img, img.Rect, image.NewUniform(lineColour), image.Point{}, draw.Src)
	drawn := map[uint8]*image.RGBA{}
	for y, row := range g {
		for x, colour := range row {
			if drawn[colour] == nil {
				drawn[colour] = drawCell(int(colour), cell-line)
			}
			at := image.Pt(x*cell+line, y*cell+line)
			draw.Draw(img, drawn[colour].Rect.Add(at), drawn[colour], image.Point{}, draw.Src)
		}
	}
	return img
}

// drawCell draws the inside of one cell, without its lines.
func drawCell(colour, side int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	if colour >= task.GridColours {
		draw.Draw(img, img.Rect, image.NewUniform(background), image.Point{}, draw.Src)
		return img
	}
	draw.Draw(img, img.Rect, image.NewUniform(Palette[colour]), image.Point{}, draw.Src)
	if side+1 < legibleCell {
		return img
	}
	size := max(10, side*3/5)
	d := font.Drawer{Dst: img, Src: image.Black, Face: newFace(size)}
	if Dark(colour) {
		d.Src = image.White
	}
	digit := string(rune('0' + colour))
	d.Dot = fixed.Point26_6{X: (fixed.I(side) - d.MeasureString(digit)) / 2, Y: fixed.I((side + size*3/4 + 1) / 2)}
	d.DrawString(digit)
	return img
}
