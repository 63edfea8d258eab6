package figure

import (
	"image"
	"slices"

	"github.com/likewise/likewise/program"
)

type cells = struct {
	W, H  int
	Cells []uint8
}

func rowsOf(g cells) Rows { return slices.Collect(slices.Chunk(g.Cells, max(g.W, 1))) }

// Grid calls [DrawGrid].
func Grid(g cells) image.Image { return DrawGrid(rowsOf(g)) }

// GridTrace calls [TraceGrids].
func GridTrace[G ~cells](p program.Program, frames [][2]G) (image.Image, error) {
	var rows [][2]Rows
	for _, f := range frames {
		rows = append(rows, [2]Rows{rowsOf(f[0]), rowsOf(f[1])})
	}
	return TraceGrids(p, rows)
}
