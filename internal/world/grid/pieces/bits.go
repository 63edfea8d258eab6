package pieces

import (
	"encoding/binary"

	"github.com/likewise/likewise/internal/world/grid"
)

// These work on eight cells at a time.

// Sets of cells have a bit for each cell of the examples' outputs. Each example starts at a new word.
const wordCells = 64

// compare sets shown to the cells of a that are not clear, and differ to those unlike b's.
func compare(shown, differ grid.Bits, a, b []cell) {
	for w := range shown {
		a, b := (*[wordCells]cell)(a[w*wordCells:]), (*[wordCells]cell)(b[w*wordCells:])
		var s, d uint64
		for i := 0; i < wordCells; i += 8 {
			x, y := binary.LittleEndian.Uint64(a[i:]), binary.LittleEndian.Uint64(b[i:])
			s, d = s>>8|nonZero(x), d>>8|nonZero(x^y)
		}
		shown[w], differ[w] = s, d
	}
}

// nonZero returns, in its top byte, a bit for each of eight cells that is not 0.
func nonZero(cells uint64) uint64 {
	const gather = 0x0002040810204081
	return topBits(cells) * gather & (0xff << 56)
}

func drawCells(to, from []cell) {
	for ; len(from) >= 8; to, from = to[8:], from[8:] {
		top := binary.LittleEndian.Uint64(from)
		binary.LittleEndian.PutUint64(to, top|binary.LittleEndian.Uint64(to)&^coloured(top))
	}
	for i, c := range from {
		to[i] = over(c, to[i])
	}
}

// maskCells copies the cells where mask is coloured or, if want is false, clear. It clears the others.
func maskCells(to, from, mask []cell, want bool) {
	flip := uint64(count(want)) - 1
	for ; len(mask) >= 8; to, from, mask = to[8:], from[8:], mask[8:] {
		binary.LittleEndian.PutUint64(to, binary.LittleEndian.Uint64(from)&(coloured(binary.LittleEndian.Uint64(mask))^flip))
	}
	for i, c := range mask {
		to[i] = from[i] * cell(count((c != 0) == want))
	}
}

// coloured returns a byte of ones for each of eight cells that is not clear.
func coloured(cells uint64) uint64 { return topBits(cells) >> 7 * 0xff }

// topBits returns the top bit of each of eight cells that is not clear.
func topBits(cells uint64) uint64 { return (cells + 0x7f7f7f7f7f7f7f7f) & 0x8080808080808080 }
