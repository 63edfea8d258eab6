package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build" //nolint:revive // so that the code reads as assembly
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

const (
	square      = 64 // as in package kernel
	squareShift = 8  // a row of a square has 2⁸ bytes
	cacheLine   = 64 // bytes
)

// findNonzero writes the kernel that sets a bit for each element that is not zero,
// in the first 64 of each row. AVX2 serves AVX-512 too.
func findNonzero() {
	begin("findNonzeroAVX2")
	dst, rows := Load(Param("dst").Base(), GP64()), Load(Param("dst").Len(), GP64())
	row, stride := Load(Param("a").Base(), GP64()), Load(Param("stride"), GP64())
	vector := avx2.vectors()
	zero, found := vector(), vector()
	avx2.zero(zero)

	Label("row")
	all, some := GP64(), GP64()
	XORQ(all, all)
	for j := range square / avx2.lanes {
		VCMPPS(predicates[unequal], Mem{Base: row, Disp: j * avx2.bytes()}, zero, found)
		VMOVMSKPS(found, some.As32())
		SHLQ(U8(j*avx2.lanes), some)
		ORQ(some, all)
	}
	MOVQ(all, Mem{Base: dst})
	ADDQ(U8(8), dst)
	LEAQ(Mem{Base: row, Index: stride, Scale: floatSize}, row)
	DECQ(rows)
	JNZ(LabelRef("row"))
	end()
}

// pack writes the kernel that copies the first 64 elements of each row to lie one
// after another. AVX2 serves AVX-512 too.
func pack() {
	begin("packAVX2")
	dst, left := Load(Param("dst").Base(), GP64()), Load(Param("dst").Len(), GP64())
	row, stride := Load(Param("b").Base(), GP64()), Load(Param("stride"), GP64())
	Label("row")
	for at := 0; at < square*floatSize; at += avx2.bytes() {
		VMOVUPS(Mem{Base: row, Disp: at}, reg.Y0)
		VMOVUPS(reg.Y0, Mem{Base: dst, Disp: at})
	}
	ADDQ(U32(square*floatSize), dst)
	LEAQ(Mem{Base: row, Index: stride, Scale: floatSize}, row)
	SUBQ(U8(square), left)
	JG(LabelRef("row"))
	end()
}

// A sparseMultiplier writes the kernel that computes one sparse panel.
type sparseMultiplier struct {
	isa
	panel                gotypes.Component
	b                    reg.Register
	c, a, start, nonzero reg.Register // each at the first row that is still to do
	rows                 reg.Register // how many those are
}

// A sparseRow is a row of c that is being summed in registers.
type sparseRow struct {
	sums []reg.Register
	a    reg.Register
	left reg.Register // a bit for each term that is still to add
}

// multiplySparse works on as many rows at once as make eight sums, which two
// multiply-add units with a latency of four cycles need to stay busy.
func (s isa) multiplySparse() {
	begin("multiplySparse" + s.name)
	p := Dereference(Param("p"))
	base := func(name string) reg.Register { return Load(p.Field(name).Base(), GP64()) }
	m := sparseMultiplier{
		isa: s, panel: p, b: base("b"),
		c: base("c"), a: base("a"), start: base("start"), nonzero: base("nonzero"),
		rows: Load(p.Field("nonzero").Len(), GP64()),
	}
	for rows := 8 * s.lanes / square; rows > 0; rows-- {
		m.repeat(tile{rows: rows, vectors: square / s.lanes})
	}
	end()
}

// repeat computes tiles of one shape while they fit.
func (m *sparseMultiplier) repeat(t tile) {
	vector := m.vectors()
	scratch, rows := vector(), make([]sparseRow, t.rows)
	Label(t.label("next"))
	CMPQ(m.rows, U8(t.rows))
	JL(t.ref("done"))
	for i := range rows {
		rows[i] = m.startRow(t, vector)
	}
	if t.rows > 1 {
		m.accumulate(t.label("together"), rows, scratch)
	}
	for i := range rows {
		m.accumulate(t.label(fmt.Sprint("row", i)), rows[i:i+1], scratch)
	}
	var sums [][]reg.Register
	for _, row := range rows {
		sums = append(sums, row.sums)
	}
	m.relu(m.panel, t, sums, scratch)
	for _, row := range sums {
		for j, sum := range row {
			VMOVUPS(sum, Mem{Base: m.c, Disp: j * m.bytes()})
		}
		m.advance(m.c, "c")
	}
	SUBQ(U8(t.rows), m.rows)
	JMP(t.ref("next"))
	Label(t.label("done"))
}

// advance moves a pointer into the named matrix to its next row.
func (m *sparseMultiplier) advance(row reg.Register, matrix string) {
	stride := Load(m.panel.Field(matrix+"Stride"), GP64())
	LEAQ(Mem{Base: row, Index: stride, Scale: floatSize}, row)
}

// startRow loads the next row's sums and bits.
func (m *sparseMultiplier) startRow(t tile, vector func() reg.Register) sparseRow {
	row := sparseRow{a: GP64(), left: GP64()}
	for j := range t.vectors {
		row.sums = append(row.sums, vector())
		VMOVUPS(Mem{Base: m.start, Disp: j * m.bytes()}, row.sums[j])
	}
	MOVQ(m.a, row.a)
	MOVQ(Mem{Base: m.nonzero}, row.left)
	ADDQ(U8(8), m.nonzero)
	m.advance(m.a, "a")
	m.advance(m.start, "start")
	m.prefetch(t, m.a, "a")
	m.prefetch(t, m.start, "start")
	return row
}

// prefetch asks for the like row of the next tile. The end of a row's terms is mispredicted, so
// the processor does not reach the next tile by itself in time.
func (m *sparseMultiplier) prefetch(t tile, row reg.Register, matrix string) {
	at := Mem{Base: row}
	if ahead := t.rows - 1; ahead > 0 {
		at.Index, at.Scale = Load(m.panel.Field(matrix+"Stride"), GP64()), uint8(ahead*floatSize)
	}
	for line := 0; line < square*floatSize; line += cacheLine {
		PREFETCHT0(at.Offset(line))
	}
}

// accumulate adds a term to each of the rows, until one of them has none left.
func (m *sparseMultiplier) accumulate(label string, rows []sparseRow, element reg.Register) {
	done := label + "_summed"
	for _, row := range rows {
		TESTQ(row.left, row.left)
		JZ(LabelRef(done))
	}
	Label(label)
	for _, row := range rows {
		k := GP64()
		TZCNTQ(row.left, k) // without BMI1 this runs as BSF, which gives the same here
		VBROADCASTSS(Mem{Base: row.a, Index: k, Scale: floatSize}, element)
		SHLQ(U8(squareShift), k)
		ADDQ(m.b, k)
		for j, sum := range row.sums {
			VFMADD231PS(Mem{Base: k, Disp: j * m.bytes()}, element, sum)
		}
		LEAQ(Mem{Base: row.left, Disp: -1}, k)
		ANDQ(k, row.left)
	}
	for _, row := range rows[:len(rows)-1] {
		JZ(LabelRef(done))
		TESTQ(row.left, row.left)
	}
	JNZ(LabelRef(label))
	Label(done)
}
