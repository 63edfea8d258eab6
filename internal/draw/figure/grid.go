package figure

import (
	"image"
	"image/color"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// Palette holds ARC's colours.
var Palette = [grid.Colours]color.RGBA{
	{0x00, 0x00, 0x00, 0xff}, {0x00, 0x74, 0xd9, 0xff}, {0xff, 0x41, 0x36, 0xff}, {0x2e, 0xcc, 0x40, 0xff}, {0xff, 0xdc, 0x00, 0xff},
	{0xaa, 0xaa, 0xaa, 0xff}, {0xf0, 0x12, 0xbe, 0xff}, {0xff, 0x85, 0x1b, 0xff}, {0x7f, 0xdb, 0xff, 0xff}, {0x87, 0x0c, 0x25, 0xff},
}

// Dark reports whether a colour needs its digit in white, not black.
func Dark(colour int) bool { return colour <= 1 || colour == 9 }

// Sizes of a cell in pixels, with one of the lines around it.
const (
	largestCell = 40
	legibleCell = 12 // the least that holds a digit
	ruledCell   = 4  // the least that has room for lines
)

var rule = color.RGBA{0x55, 0x55, 0x55, 0xff}

// Grid draws a grid with its digit in each cell.
func Grid(g grid.Grid) image.Image {
	const side = 720
	return drawGrid(g, min(max(side/max(g.W, g.H, 1), legibleCell), largestCell))
}

// GridTrace is [Trace] for frames of memory and output that are grids. An empty one is left blank.
func GridTrace(p program.Program, frames [][2]grid.Grid) (image.Image, error) {
	side := 0
	for _, f := range frames {
		side = max(side, f[0].W, f[0].H, f[1].W, f[1].H)
	}
	// ARC's 30 cells are legible, unless that would make a long trace too large.
	tile := max(Tile, min(side, 30)*legibleCell+1)
	if len(p) >= 4*columns {
		tile = Tile
	}
	fit := func(g grid.Grid) image.Image {
		if len(g.Cells) == 0 {
			return nil
		}
		return drawGrid(g, min(max((tile-1)/max(g.W, g.H), 1), largestCell))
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

// writtenOnGrids is [written] for the grid world, where a step may also size the output or replace the input.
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

func drawGrid(g grid.Grid, cell int) *image.RGBA {
	line := 0
	if cell >= ruledCell {
		line = 1
	}
	img := image.NewRGBA(image.Rect(0, 0, g.W*cell+line, g.H*cell+line))
	draw.Draw(img, img.Rect, image.NewUniform(rule), image.Point{}, draw.Src)
	stamps := map[uint8]*image.RGBA{}
	for i, colour := range g.Cells {
		if stamps[colour] == nil {
			stamps[colour] = stamp(int(colour), cell-line)
		}
		at := image.Pt(i%g.W*cell+line, i/g.W*cell+line)
		draw.Draw(img, stamps[colour].Rect.Add(at), stamps[colour], image.Point{}, draw.Src)
	}
	return img
}

// stamp draws the inside of a cell. One that has no colour yet is left blank.
func stamp(colour, side int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	if colour >= grid.Colours {
		draw.Draw(img, img.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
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
