package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build" //nolint:revive // so that the code reads as assembly
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// These kernels multiply and add in separate steps, like their portable twins,
// which handle the ends of slices. Memory limits them, not arithmetic.

// loop runs body on each step floats of the slice parameters, which have one length.
func loop(step int, slices []string, body func(at []Mem)) {
	i, n := GP64(), Load(Param(slices[0]).Len(), GP64())
	var at []Mem
	for _, name := range slices {
		at = append(at, Mem{Base: Load(Param(name).Base(), GP64()), Index: i, Scale: floatSize})
	}
	XORQ(i, i)
	JMP(LabelRef("test"))
	Label("loop")
	body(at)
	ADDQ(U8(step), i)
	Label("test")
	CMPQ(i, n)
	JL(LabelRef("loop"))
}

func broadcast(c gotypes.Component, v reg.Register) reg.Register {
	VBROADCASTSS(addr(c), v)
	return v
}

func constant(bits uint32, v reg.Register) reg.Register {
	r, low := GP32(), v.(reg.Vec).AsX()
	MOVL(U32(bits), r)
	VMOVD(r, low)
	VBROADCASTSS(low, v)
	return v
}

func (s isa) axpy() {
	begin("axpy" + s.name)
	vector := s.vectors()
	a, v := broadcast(Param("a"), vector()), vector()
	loop(s.lanes, []string{"dst", "x"}, func(at []Mem) {
		VMULPS(at[1], a, v)
		VADDPS(at[0], v, v)
		VMOVUPS(v, at[0])
	})
	end()
}

func (s isa) affine() {
	begin("affine" + s.name)
	vector := s.vectors()
	a, b, v := broadcast(Param("a"), vector()), broadcast(Param("b"), vector()), vector()
	loop(s.lanes, []string{"dst", "x"}, func(at []Mem) {
		VMULPS(at[1], a, v)
		VADDPS(b, v, v)
		VMOVUPS(v, at[0])
	})
	end()
}

func (s isa) reluGrad() {
	begin("reluGrad" + s.name)
	vector := s.vectors()
	zero, grad, y := vector(), vector(), vector()
	s.zero(zero)
	loop(s.lanes, []string{"grad", "y"}, func(at []Mem) {
		VMOVUPS(at[0], grad)
		VMOVUPS(at[1], y)
		s.keepAbove(grad, y, zero)
		VMOVUPS(grad, at[0])
	})
	end()
}

func (s isa) adam() {
	const tiny = 1e-15 // as in package kernel
	begin("adam" + s.name)
	vector := s.vectors()
	field := func(name string) reg.Register { return broadcast(Param("s").Field(name), vector()) }
	number := func(x float32) reg.Register { return constant(math.Float32bits(x), vector()) }
	scale, rate, epsilon := field("Scale"), field("Rate"), field("Epsilon")
	beta1, beta2, rest1, rest2 := field("Beta1"), field("Beta2"), number(1), number(1)
	VSUBPS(beta1, rest1, rest1)
	VSUBPS(beta2, rest2, rest2)
	least, leastSquared, magnitude := number(tiny), number(tiny*tiny), constant(1<<31-1, vector())
	m, v, g, scratch := vector(), vector(), vector(), vector()
	flush := func(x reg.Register) {
		s.and(magnitude, x, scratch)
		s.keepAbove(x, scratch, least)
	}
	loop(s.lanes, []string{"w", "m", "v", "g"}, func(at []Mem) {
		VMULPS(at[3], scale, g)
		flush(g)

		VMULPS(at[1], beta1, m)
		VMULPS(g, rest1, scratch)
		VADDPS(scratch, m, m)
		flush(m)
		VMOVUPS(m, at[1])

		VMULPS(at[2], beta2, v)
		VMULPS(g, g, g)
		VMULPS(g, rest2, g)
		VADDPS(g, v, v)
		VMAXPS(v, leastSquared, v)
		VMOVUPS(v, at[2])

		VSQRTPS(v, v)
		VADDPS(epsilon, v, v)
		VMULPS(rate, m, m)
		VDIVPS(v, m, m)
		VMOVUPS(at[0], scratch)
		VSUBPS(m, scratch, scratch)
		VMOVUPS(scratch, at[0])
	})
	end()
}

func dot() {
	reduce("dotAVX2", []string{"x", "y"}, func(at []Mem, offset int, total reg.Register) {
		VMOVUPS(at[0].Offset(offset), reg.Y2)
		VFMADD231PS(at[1].Offset(offset), reg.Y2, total)
	})
}

func sum() {
	reduce("sumAVX2", []string{"x"}, func(at []Mem, offset int, total reg.Register) {
		VADDPS(at[0].Offset(offset), total, total)
	})
}

// reduce writes a function that gathers terms in two vectors, then returns the sum of their lanes.
func reduce(name string, slices []string, add func(at []Mem, offset int, total reg.Register)) {
	begin(name)
	avx2.zero(reg.Y0)
	avx2.zero(reg.Y1)
	loop(2*avx2.lanes, slices, func(at []Mem) {
		add(at, 0, reg.Y0)
		add(at, avx2.bytes(), reg.Y1)
	})
	VADDPS(reg.Y1, reg.Y0, reg.Y0)
	VEXTRACTF128(U8(1), reg.Y0, reg.X1)
	VADDPS(reg.X1, reg.X0, reg.X0)
	VMOVHLPS(reg.X0, reg.X0, reg.X1)
	VADDPS(reg.X1, reg.X0, reg.X0)
	VMOVSHDUP(reg.X0, reg.X1)
	VADDSS(reg.X1, reg.X0, reg.X0)
	VMOVSS(reg.X0, addr(ReturnIndex(0)))
	end()
}

// transpose turns a strip of eight columns, in 8×8 squares. Three rounds interleave
// single floats, then pairs, then halves of vectors.
func transpose() {
	begin("transposeAVX2")
	vector := avx2.vectors()
	var a, b [8]reg.Register
	for i := range a {
		a[i], b[i] = vector(), vector()
	}
	dst, src := Load(Param("dst").Base(), GP64()), Load(Param("src").Base(), GP64())
	dstStride, srcStride := Load(Param("dstStride"), GP64()), Load(Param("srcStride"), GP64())
	rows, row := Load(Param("rows"), GP64()), GP64()

	Label("square")
	for _, v := range a {
		VMOVUPS(Mem{Base: src}, v)
		LEAQ(Mem{Base: src, Index: srcStride, Scale: floatSize}, src)
	}
	for i := 0; i < 8; i += 2 {
		VUNPCKLPS(a[i+1], a[i], b[i])
		VUNPCKHPS(a[i+1], a[i], b[i+1])
	}
	for i := 0; i < 8; i += 4 {
		for j := range 2 {
			VUNPCKLPD(b[i+j+2], b[i+j], a[i+2*j])
			VUNPCKHPD(b[i+j+2], b[i+j], a[i+2*j+1])
		}
	}
	for i := range 4 {
		VPERM2F128(U8(0x20), a[i+4], a[i], b[i])
		VPERM2F128(U8(0x31), a[i+4], a[i], b[i+4])
	}
	MOVQ(dst, row)
	for _, v := range b {
		VMOVUPS(v, Mem{Base: row})
		LEAQ(Mem{Base: row, Index: dstStride, Scale: floatSize}, row)
	}
	ADDQ(U8(avx2.bytes()), dst)
	SUBQ(U8(8), rows)
	JG(LabelRef("square"))
	end()
}
