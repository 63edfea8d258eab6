package figure

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/grid"
	"github.com/likewise/likewise/program"
)

func TestCellsHaveTheirColourAndADigit(t *testing.T) {
	for _, width := range []int{grid.Colours, 30, grid.MaxSide} {
		g := grid.New(width, 1)
		for x := range width {
			g.Set(x, 0, uint8(x%grid.Colours))
		}
		img := Grid(g)
		cell := img.Bounds().Dx() / width
		for x, colour := range g.Cells {
			inked := 0
			for i := range (cell - 1) * (cell - 1) {
				if img.At(x*cell+1+i%(cell-1), 1+i/(cell-1)) != Palette[colour] {
					inked++
				}
			}
			if inked < 8 || inked > cell*cell/2 {
				t.Fatalf("width %d: cell %d has %d of %d pixels that are not its colour, want a digit's worth", width, x, inked, cell*cell)
			}
		}
	}
}

func TestGridTraceStaysSmall(t *testing.T) {
	large := grid.New(grid.MaxSide, grid.MaxSide)
	for _, steps := range []int{1, 4*columns - 1, MaxSteps} {
		p := slices.Repeat(program.Program{strings.Repeat("long", 100)}, steps)
		img, err := GridTrace(p, slices.Repeat([][2]grid.Grid{{large, {}}}, steps+1))
		if err != nil {
			t.Fatal(err)
		}
		if size := img.Bounds().Size(); size.X*size.Y > 20e6 || size == (image.Point{}) {
			t.Errorf("%d steps take %v", steps, size)
		}
	}
}
