package main

// These kernels move numbers between lanes. AVX2 serves AVX-512 too.

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // so that the code reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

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

// transpose transposes a strip of eight columns, in 8×8 squares. Three rounds interleave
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
