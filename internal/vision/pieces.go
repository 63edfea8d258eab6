package vision

// A piece is a connected patch of ink, held as runs along rows. A pixel counts
// if it stands out from the noise and is not dwarfed by ink close by, which
// parts glyphs that only blur or JPEG's echo would join.

import (
	"encoding/binary"

	"github.com/likewise/likewise/internal/vision/raster"
)

// Ink is dwarfed below dwarfShare of the strongest in the squares around it,
// which are dwarfSquare pixels wide.
const (
	dwarfShare  = 0.33
	dwarfSquare = raster.EchoReach / 2
)

func (p *Page) findPieces() { p.pieces = raster.Connect(p.strongRuns(), p.ink) }

// strongRuns returns the pixels that count, in reading order.
func (p *Page) strongRuns() []raster.Run {
	// Each square holds the strongest ink in it, inside a border of blanks.
	peaks := raster.NewPlane[uint8](p.ink.W/dwarfSquare+3, p.ink.H/dwarfSquare+3)
	var inked []raster.Run
	for y := range p.ink.H {
		row, squares := p.ink.Row(y), peaks.Row(y/dwarfSquare + 1)[1:]
		for x := nextAbove(row, 0, p.faint); x < len(row); x = nextAbove(row, x, p.faint) {
			from := x
			for ; x < len(row) && row[x] > p.faint; x++ {
				squares[x/dwarfSquare] = max(squares[x/dwarfSquare], row[x])
			}
			inked = append(inked, raster.Run{Y: y, X0: from, X1: x})
		}
	}
	runs := make([]raster.Run, 0, len(inked))
	for _, r := range inked {
		row, from := p.ink.Row(r.Y), r.X0
		var level uint8
		for x := r.X0; x <= r.X1; x++ {
			if x < r.X1 && (x == r.X0 || x%dwarfSquare == 0) {
				var peak uint8
				for dy := range 3 {
					near := peaks.Row(r.Y/dwarfSquare + dy)[x/dwarfSquare:]
					peak = max(peak, near[0], near[1], near[2])
				}
				level = uint8(dwarfShare * float64(peak))
			}
			if x == r.X1 || row[x] < level {
				if x > from {
					runs = append(runs, raster.Run{Y: r.Y, X0: from, X1: x})
				}
				from = x + 1
			}
		}
	}
	return runs
}

// nextAbove returns the first index from x on where row exceeds level, or the
// row's length. Most of a picture is faint, so it skips eight pixels at a time.
func nextAbove(row []uint8, x int, level uint8) int {
	const ones = 0x0101_0101_0101_0101
	for ; x+8 <= len(row) && level < 0x80; x += 8 {
		// A byte above level has its top bit set, or gains it from the sum.
		if w := binary.LittleEndian.Uint64(row[x:]); (w|(w+uint64(0x7f-level)*ones))&(0x80*ones) != 0 {
			break
		}
	}
	for x < len(row) && row[x] <= level {
		x++
	}
	return x
}
