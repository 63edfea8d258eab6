package pieces

import (
	"encoding/binary"

	"github.com/likewise/likewise/internal/world/grid"
)

// The functions in this file handle eight cells at a time, as the bytes of a uint64.

// wordCells is how many cells one word of a grid.Bits stands for.
const wordCells = 64

// compare sets shown to the cells of a that are not clear, and differ to the cells where a and b differ.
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

// drawCells copies the cells of from that are not clear.
func drawCells(to, from []cell) {
	for ; len(from) >= 8; to, from = to[8:], from[8:] {
		top := binary.LittleEndian.Uint64(from)
		binary.LittleEndian.PutUint64(to, top|binary.LittleEndian.Uint64(to)&^coloured(top))
	}
	for i, c := range from {
		to[i] = over(c, to[i])
	}
}

// maskCells copies the cells of from where mask is coloured or, if want is false, where it is clear. It clears the
// others.
func maskCells(to, from, mask []cell, want bool) {
	flip := uint64(grid.OneIf(want)) - 1
	for ; len(mask) >= 8; to, from, mask = to[8:], from[8:], mask[8:] {
		binary.LittleEndian.PutUint64(to, binary.LittleEndian.Uint64(from)&(coloured(binary.LittleEndian.Uint64(mask))^flip))
	}
	for i, c := range mask {
		to[i] = from[i] * cell(grid.OneIf((c != 0) == want))
	}
}

// coloured returns 0xff in the byte of each of eight cells that is not clear, and 0 in the others.
func coloured(cells uint64) uint64 { return topBits(cells) >> 7 * 0xff }

// topBits returns 0x80 in the byte of each of eight cells that is not clear, and 0 in the others.
func topBits(cells uint64) uint64 { return (cells + 0x7f7f7f7f7f7f7f7f) & 0x8080808080808080 }
