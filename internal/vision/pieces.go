package vision

// A piece is a connected patch of ink, held as runs along rows. A pixel counts
// if it stands out from the noise and is not dwarfed by ink close by, which
// parts glyphs that only blur or JPEG's echo would join.

import (
	"encoding/binary"
	"image"
	"slices"
)

// Ink is dwarfed below dwarfShare of the strongest in the squares around it,
// which are dwarfSquare pixels wide.
const (
	dwarfShare  = 0.33
	dwarfSquare = echoReach / 2
)

// A run is the pixels of row y from x0 up to x1.
type run struct{ y, x0, x1 int }

type piece struct {
	runs []run
	box  image.Rectangle
	area int
	peak uint8
}

func (c *piece) add(r run, ink plane[uint8]) {
	c.runs = append(c.runs, r)
	c.box = c.box.Union(image.Rect(r.x0, r.y, r.x1, r.y+1))
	c.area += r.x1 - r.x0
	c.peak = max(c.peak, slices.Max(ink.row(r.y)[r.x0:r.x1]))
}

func largestFirst(a, b piece) int { return b.area - a.area }

func (p *Page) findPieces() {
	runs := p.strongRuns()
	forest := make(sets, len(runs))
	above := 0 // the first run that may touch this one from the row above
	for i, r := range runs {
		forest[i] = int32(i)
		for runs[above].y < r.y-1 || runs[above].y < r.y && runs[above].x1 < r.x0 {
			above++
		}
		for j := above; runs[j].y < r.y && runs[j].x0 <= r.x1; j++ {
			forest.join(i, j)
		}
	}
	number := make([]int, len(runs))
	for i, r := range runs {
		root := forest.find(i)
		if root == i {
			number[i] = len(p.pieces)
			p.pieces = append(p.pieces, piece{})
		}
		p.pieces[number[root]].add(r, p.ink)
	}
	slices.SortStableFunc(p.pieces, largestFirst)
}

// strongRuns returns the pixels that count, in reading order.
func (p *Page) strongRuns() []run {
	// Each square holds the strongest ink in it, inside a border of blanks.
	peaks := newPlane[uint8](p.ink.w/dwarfSquare+3, p.ink.h/dwarfSquare+3)
	var inked []run
	for y := range p.ink.h {
		row, squares := p.ink.row(y), peaks.row(y/dwarfSquare + 1)[1:]
		for x := nextAbove(row, 0, p.faint); x < len(row); x = nextAbove(row, x, p.faint) {
			from := x
			for ; x < len(row) && row[x] > p.faint; x++ {
				squares[x/dwarfSquare] = max(squares[x/dwarfSquare], row[x])
			}
			inked = append(inked, run{y, from, x})
		}
	}
	runs := make([]run, 0, len(inked))
	for _, r := range inked {
		row, from := p.ink.row(r.y), r.x0
		var level uint8
		for x := r.x0; x <= r.x1; x++ {
			if x < r.x1 && (x == r.x0 || x%dwarfSquare == 0) {
				var peak uint8
				for dy := range 3 {
					near := peaks.row(r.y/dwarfSquare + dy)[x/dwarfSquare:]
					peak = max(peak, near[0], near[1], near[2])
				}
				level = uint8(dwarfShare * float64(peak))
			}
			if x == r.x1 || row[x] < level {
				if x > from {
					runs = append(runs, run{r.y, from, x})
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
