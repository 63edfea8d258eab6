package main

import "fmt"

// The product follows that for x86 step by step. Its registers are:
//
//	R0       the panel
//	R1       the first row that is still to do
//	R2       the current row of b
//	R3, R4   the next offset of a column of a, and how many are left
//	R5, R6   aColStride, and bRowStride in bytes
//	R8-R15   the tile's rows of a or c
//	V0-V23   the sums
//	V24-V27  a row of b
//	V28-V31  elements of a
const (
	firstRow   = 8
	bRow     v = 24
	elements v = 28
)

// A neonTile is the part of c that is summed in registers. It is one column wide,
// in the first lane, or else whole vectors.
type neonTile struct{ rows, cols int }

func (t neonTile) vectors() int { return (t.cols + 3) / 4 }

func (t neonTile) sums(row int) v { return v(row * t.vectors()) }

func (t neonTile) label(place string) string {
	return fmt.Sprintf("tile_%dx%d_%s", t.rows, t.cols, place)
}

// multiply picks the tile as wide as the panel and runs it down the rows, then
// finishes with tiles of ever fewer rows.
func (n *neon) multiply() {
	n.function("multiply", 8)
	n.printf("MOVD p+0(FP), R0")
	n.printf("MOVD $0, R1")
	n.printf("MOVD panel_aColStride(R0), R5")
	n.printf("MOVD panel_bRowStride(R0), R6")
	n.printf("LSL $2, R6")
	for _, t := range []neonTile{{6, 16}, {8, 8}, {8, 4}, {8, 1}} {
		narrower := fmt.Sprintf("narrower_than_%d", t.cols)
		if t.cols > 1 {
			n.printf("MOVD panel_cols(R0), R7")
			n.printf("CMP $%d, R7", t.cols)
			n.printf("BLT %s", narrower)
		}
		for _, rows := range []int{t.rows, 4, 2, 1} {
			n.repeat(neonTile{rows, t.cols})
		}
		n.printf("RET")
		if t.cols > 1 {
			n.label(narrower)
		}
	}
}

// loadRow reads a row of t, from where the general register points.
func (n *neon) loadRow(t neonTile, pointer int, first v) {
	if t.cols == 1 {
		n.printf("FMOVS (R%d), F%d", pointer, first)
	} else {
		n.printf("VLD1 (R%d), %s", pointer, list(first, t.vectors()))
	}
}

func (n *neon) storeRow(t neonTile, pointer int, first v) {
	if t.cols == 1 {
		n.printf("FMOVS F%d, (R%d)", first, pointer)
	} else {
		n.printf("VST1 %s, (R%d)", list(first, t.vectors()), pointer)
	}
}

// findRows points at the tile's rows of the matrix "a" or "c". It uses R2 to R4.
func (n *neon) findRows(t neonTile, matrix string) {
	n.printf("MOVD panel_%s(R0), R2", matrix)
	n.printf("MOVD panel_%sRows(R0), R3", matrix)
	n.printf("MOVD panel_%sRowStride(R0), R4", matrix)
	n.printf("ADD R1<<2, R3")
	n.printf("LSL $2, R4")
	for i := range t.rows {
		n.printf("MOVW %d(R3), R7", 4*i)
		n.printf("MADD R4, R2, R7, R%d", firstRow+i)
	}
}

// repeat computes tiles of one shape while they fit.
func (n *neon) repeat(t neonTile) {
	n.label(t.label("next"))
	n.printf("MOVD panel_rows(R0), R7")
	n.printf("SUB R1, R7")
	n.printf("CMP $%d, R7", t.rows)
	n.printf("BLT %s", t.label("done"))
	n.start(t)
	n.accumulate(t)
	n.finish(t)
	n.printf("ADD $%d, R1", t.rows)
	n.printf("B %s", t.label("next"))
	n.label(t.label("done"))
}

// start sets the sums to c, the bias or zero.
func (n *neon) start(t neonTile) {
	n.printf("MOVBU panel_accumulate(R0), R7")
	n.printf("CBZ R7, %s", t.label("fresh"))
	n.findRows(t, "c")
	for i := range t.rows {
		n.loadRow(t, firstRow+i, t.sums(i))
	}
	n.printf("B %s", t.label("started"))

	n.label(t.label("fresh"))
	for sum := range t.sums(1) {
		n.emit("eor", sum, sum, sum)
	}
	n.printf("MOVD panel_bias(R0), R7")
	n.printf("CBZ R7, %s", t.label("spread"))
	n.loadRow(t, 7, 0)
	n.label(t.label("spread"))
	for sum := t.sums(1); sum < t.sums(t.rows); sum++ {
		n.printf("VMOV V%d.B16, V%d.B16", sum%t.sums(1), sum)
	}
	n.label(t.label("started"))
}

// accumulate adds to the sums the product of each column of a and row of b.
func (n *neon) accumulate(t neonTile) {
	n.findRows(t, "a")
	n.printf("MOVD panel_b(R0), R2")
	n.printf("MOVD panel_aCols(R0), R3")
	n.printf("MOVD panel_depth(R0), R4")
	n.printf("CBZ R4, %s", t.label("summed"))
	n.label(t.label("deeper"))
	n.printf("MOVW.P 4(R3), R7")
	n.printf("MUL R5, R7")
	n.loadRow(t, 2, bRow)
	for i := range t.rows {
		element := elements + v(i%4)
		n.printf("FMOVS (R%d)(R7<<2), F%d", firstRow+i, element)
		for j := range t.sums(1) {
			n.word(0x4f801000, "fmla v%d.4s, v%d.4s, v%d.s[0]", t.sums(i)+j, bRow+j, element)
		}
	}
	n.printf("ADD R6, R2")
	n.printf("SUBS $1, R4")
	n.printf("BNE %s", t.label("deeper"))
	n.label(t.label("summed"))
}

// finish applies the ReLU, if any, and stores the sums.
func (n *neon) finish(t neonTile) {
	const zero = bRow
	n.printf("MOVBU panel_relu(R0), R7")
	n.printf("CBZ R7, %s", t.label("store"))
	n.emit("eor", zero, zero, zero)
	for sum := range t.sums(t.rows) {
		n.emit("fmax", sum, sum, zero)
	}
	n.label(t.label("store"))
	n.findRows(t, "c")
	for i := range t.rows {
		n.storeRow(t, firstRow+i, t.sums(i))
	}
}
