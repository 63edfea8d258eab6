package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // so that the code reads as assembly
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

// multiplySparse writes the kernel that computes one sparse panel, a row at a time.
func (s isa) multiplySparse() {
	begin("multiplySparse" + s.name)
	p := Dereference(Param("p"))
	base := func(name string) reg.Register { return Load(p.Field(name).Base(), GP64()) }
	stride := func(name string) reg.Register { return Load(p.Field(name+"Stride"), GP64()) }
	c, a, b, start, nonzero := base("c"), base("a"), base("b"), base("start"), base("nonzero")
	cStride, aStride, startStride := stride("c"), stride("a"), stride("start")
	rows := Load(p.Field("nonzero").Len(), GP64())

	vector := s.vectors()
	zero, element, sums := vector(), vector(), make([]reg.Register, square/s.lanes)
	s.zero(zero)

	Label("row")
	for j := range sums {
		sums[j] = vector()
		VMOVUPS(Mem{Base: start, Disp: j * s.bytes()}, sums[j])
	}
	// The end of a row is mispredicted, so the processor does not reach the next by itself in time.
	for line := 0; line < square*floatSize; line += cacheLine {
		PREFETCHT0(Mem{Base: a, Index: aStride, Scale: floatSize, Disp: line})
		PREFETCHT0(Mem{Base: c, Index: cStride, Scale: floatSize, Disp: line})
	}
	left, k := GP64(), GP64() // left has a bit for each term that is still to add
	MOVQ(Mem{Base: nonzero}, left)
	TESTQ(left, left)
	JZ(LabelRef("summed"))

	Label("term")
	TZCNTQ(left, k)
	VBROADCASTSS(Mem{Base: a, Index: k, Scale: floatSize}, element)
	SHLQ(U8(squareShift), k)
	ADDQ(b, k)
	for j, sum := range sums {
		VFMADD231PS(Mem{Base: k, Disp: j * s.bytes()}, element, sum)
	}
	LEAQ(Mem{Base: left, Disp: -1}, k)
	ANDQ(k, left)
	JNZ(LabelRef("term"))

	Label("summed")
	CMPB(addr(p.Field("relu")), U8(0))
	JE(LabelRef("store"))
	for _, sum := range sums {
		VMAXPS(sum, zero, sum) // in this order, NaN survives
	}
	Label("store")
	for j, sum := range sums {
		VMOVUPS(sum, Mem{Base: c, Disp: j * s.bytes()})
	}
	LEAQ(Mem{Base: c, Index: cStride, Scale: floatSize}, c)
	LEAQ(Mem{Base: a, Index: aStride, Scale: floatSize}, a)
	LEAQ(Mem{Base: start, Index: startStride, Scale: floatSize}, start)
	ADDQ(U8(8), nonzero)
	DECQ(rows)
	JNZ(LabelRef("row"))
	end()
}
