package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build" //nolint:revive // so that the code reads as assembly
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// A tile is the part of c that is summed in registers.
type tile struct {
	rows, vectors int
	masked        bool // the last vector may be partial
}

// maskWindow declares 16 lanes of ones, then 16 of zeros. A load that starts n
// lanes before the middle is a mask of n lanes.
func maskWindow() Mem {
	window := GLOBL("maskWindow", RODATA|NOPTR)
	for i := range 16 {
		DATA(8*i, I64(i/8-1))
	}
	return window
}

// A multiplier writes the kernel that computes one panel.
type multiplier struct {
	isa
	panel gotypes.Component
	row   reg.Register // the first that is still to do
	mask  reg.Register
}

// multiply picks the tile as wide as the panel and runs it down the rows, then
// finishes with tiles of ever fewer rows.
func (s isa) multiply(window Mem) {
	begin("multiply" + s.name)
	m := multiplier{isa: s, panel: Dereference(Param("p")), row: GP64()}
	m.makeMask(window)
	XORQ(m.row, m.row)
	for _, t := range s.tiles {
		narrower := fmt.Sprintf("narrower_than_%d", t.vectors)
		if t.vectors > 1 {
			CMPQ(m.field("cols"), U8((t.vectors-1)*s.lanes))
			JLE(LabelRef(narrower))
		}
		for _, rows := range []int{t.rows, 4, 2, 1} {
			m.repeat(tile{rows, t.vectors, t.masked})
		}
		end()
		if t.vectors > 1 {
			Label(narrower)
		}
	}
}

func (m *multiplier) field(name string) Mem { return addr(m.panel.Field(name)) }

// base loads the pointer of a slice in the panel.
func (m *multiplier) base(name string) reg.Register { return Load(m.panel.Field(name).Base(), GP64()) }

func (m *multiplier) makeMask(window Mem) {
	idle, start := GP64(), GP64() // idle counts the unused lanes of the last vector
	MOVQ(m.field("cols"), idle)
	NEGQ(idle)
	ANDQ(U8(m.lanes-1), idle)
	LEAQ(window, start)
	lanes := Mem{Base: start, Index: idle, Scale: floatSize, Disp: (16 - m.lanes) * floatSize}
	if m.wide() {
		m.mask = reg.K1
		VMOVUPS(lanes, reg.Z0)
		VPTESTMD(reg.Z0, reg.Z0, m.mask)
	} else {
		m.mask = reg.Y15 // beyond those that a masked tile takes
		VMOVUPS(lanes, m.mask)
	}
}

// load reads vector j of a row of t.
func (m *multiplier) load(t tile, row Mem, j int, v reg.Register) {
	switch at := row.Offset(j * m.bytes()); {
	case !t.masked || j < t.vectors-1:
		VMOVUPS(at, v)
	case m.wide():
		VMOVUPS_Z(at, m.mask, v)
	default:
		VMASKMOVPS(at, m.mask, v)
	}
}

// store writes vector j of a row of t.
func (m *multiplier) store(t tile, v reg.Register, row Mem, j int) {
	switch at := row.Offset(j * m.bytes()); {
	case !t.masked || j < t.vectors-1:
		VMOVUPS(v, at)
	case m.wide():
		VMOVUPS(v, m.mask, at)
	default:
		VMASKMOVPS(v, m.mask, at)
	}
}

// eachRow visits the tile's rows of the matrix "a" or "c".
func (m *multiplier) eachRow(t tile, matrix string, visit func(i int, row Mem)) {
	data, table := m.base(matrix), m.base(matrix+"Rows")
	for i := range t.rows {
		offset := GP64()
		MOVLQSX(Mem{Base: table, Index: m.row, Scale: 4, Disp: 4 * i}, offset)
		IMULQ(m.field(matrix+"RowStride"), offset)
		visit(i, Mem{Base: data, Index: offset, Scale: floatSize})
	}
}

// A label names a place in the code of t.
func (t tile) label(place string) string {
	return fmt.Sprintf("tile_%dx%d_%s", t.rows, t.vectors, place)
}

func (t tile) ref(place string) LabelRef { return LabelRef(t.label(place)) }

// repeat computes tiles of one shape while they fit.
func (m *multiplier) repeat(t tile) {
	vector := m.vectors()
	sums := make([][]reg.Register, t.rows)
	for i := range sums {
		for range t.vectors {
			sums[i] = append(sums[i], vector())
		}
	}
	Label(t.label("next"))
	last := GP64()
	LEAQ(Mem{Base: m.row, Disp: t.rows}, last)
	CMPQ(last, m.field("rows"))
	JG(t.ref("done"))
	m.start(t, sums)
	m.accumulate(t, sums, vector)
	m.finish(t, sums, vector())
	ADDQ(U8(t.rows), m.row)
	JMP(t.ref("next"))
	Label(t.label("done"))
}

// start sets the sums to c, the bias or zero.
func (m *multiplier) start(t tile, sums [][]reg.Register) {
	CMPB(m.field("accumulate"), U8(0))
	JE(t.ref("fresh"))
	m.eachRow(t, "c", func(i int, row Mem) {
		for j, v := range sums[i] {
			m.load(t, row, j, v)
		}
	})
	JMP(t.ref("started"))

	Label(t.label("fresh"))
	for _, v := range sums[0] {
		m.zero(v)
	}
	bias := m.base("bias")
	TESTQ(bias, bias)
	JZ(t.ref("spread"))
	for j, v := range sums[0] {
		m.load(t, Mem{Base: bias}, j, v)
	}
	Label(t.label("spread"))
	for _, row := range sums[1:] {
		for j, v := range row {
			VMOVAPS(sums[0][j], v)
		}
	}
	Label(t.label("started"))
}

// accumulate adds to the sums the product of each column of a and row of b.
func (m *multiplier) accumulate(t tile, sums [][]reg.Register, vector func() reg.Register) {
	aRows := make([]reg.Register, t.rows)
	m.eachRow(t, "a", func(i int, row Mem) {
		LEAQ(row, row.Index)
		aRows[i] = row.Index
	})
	bRow := make([]reg.Register, t.vectors)
	for j := range bRow {
		bRow[j] = vector()
	}
	element := vector()

	// k climbs from -depth to zero, and so indexes the table from its end.
	b, table, k, col := m.base("b"), m.base("aCols"), GP64(), GP64()
	MOVQ(m.field("depth"), k)
	LEAQ(Mem{Base: table, Index: k, Scale: 4}, table)
	NEGQ(k)
	JZ(t.ref("summed"))
	Label(t.label("deeper"))
	MOVLQSX(Mem{Base: table, Index: k, Scale: 4}, col)
	IMULQ(m.field("aColStride"), col)
	for j, v := range bRow {
		m.load(t, Mem{Base: b}, j, v)
	}
	for i, row := range aRows {
		a := Mem{Base: row, Index: col, Scale: floatSize}
		if m.wide() && t.vectors == 1 {
			VFMADD231PS_BCST(a, bRow[0], sums[i][0])
			continue
		}
		VBROADCASTSS(a, element)
		for j, v := range bRow {
			VFMADD231PS(element, v, sums[i][j])
		}
	}
	MOVQ(m.field("bRowStride"), col)
	LEAQ(Mem{Base: b, Index: col, Scale: floatSize}, b)
	INCQ(k)
	JNZ(t.ref("deeper"))
	Label(t.label("summed"))
}

// relu applies a ReLU to the sums, if the panel asks for one.
func (s isa) relu(panel gotypes.Component, t tile, sums [][]reg.Register, zero reg.Register) {
	CMPB(addr(panel.Field("relu")), U8(0))
	JE(t.ref("store"))
	s.zero(zero)
	for _, row := range sums {
		for _, v := range row {
			VMAXPS(v, zero, v) // in this order, NaN survives
		}
	}
	Label(t.label("store"))
}

// finish applies the ReLU, if any, and stores the sums.
func (m *multiplier) finish(t tile, sums [][]reg.Register, zero reg.Register) {
	m.relu(m.panel, t, sums, zero)
	m.eachRow(t, "c", func(i int, row Mem) {
		for j, v := range sums[i] {
			m.store(t, v, row, j)
		}
	})
}
