// Gen writes the amd64 assembly of package kernel, whose declarations it reads.
// Run it with go generate in that package. It is a module of its own to keep avo
// out of the product's dependencies.
package main

import (
	"log"
	"os"

	. "github.com/mmcloughlin/avo/build" //nolint:revive // so that the code reads as assembly
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

const floatSize = 4

// An isa is an instruction set. Its methods hide how the two differ.
type isa struct {
	name  string
	lanes int // floats in a vector
	tiles []tile
}

// A tile leaves room in the registers for one row of b and a broadcast element
// of a, and has at most eight rows, for each needs a general register.
var (
	avx2   = isa{"AVX2", 8, []tile{{6, 2, false}, {8, 1, true}}}
	avx512 = isa{"AVX512", 16, []tile{{6, 4, true}, {8, 3, true}, {8, 2, true}, {8, 1, true}}}
)

func main() {
	if err := os.Chdir(".."); err != nil {
		log.Fatal(err)
	}
	Package(".")
	window := maskWindow()
	for _, s := range []isa{avx2, avx512} {
		s.multiply(window)
		s.axpy()
		s.affine()
		s.reluGrad()
		s.adam()
	}
	dot()
	sum()
	transpose()
	Generate()
}

func (s isa) wide() bool { return s.lanes == 16 }

func (s isa) bytes() int { return s.lanes * floatSize }

// vectors returns a function that hands out the vector registers in order. They
// are named outright, since avo might pick ones that AVX2 lacks.
func (s isa) vectors() func() reg.Register {
	spec, count, next := reg.S256, reg.Index(16), reg.Index(0)
	if s.wide() {
		spec, count = reg.S512, 32
	}
	return func() reg.Register {
		if next == count {
			log.Fatalf("%s is out of vector registers", s.name)
		}
		next++
		return reg.Vector.Lookup(next-1, spec)
	}
}

func (s isa) zero(v reg.Register) {
	if s.wide() {
		VPXORD(v, v, v)
	} else {
		VXORPS(v, v, v)
	}
}

// keepAbove zeroes the lanes of v in which x is at most limit. NaN is kept, so
// that divergence shows. It may overwrite x.
func (s isa) keepAbove(v, x, limit reg.Register) {
	const notLessOrEqual = U8(0x16)
	if s.wide() {
		VCMPPS(notLessOrEqual, limit, x, reg.K1)
		VMOVAPS_Z(v, reg.K1, v)
	} else {
		VCMPPS(notLessOrEqual, limit, x, x)
		VANDPS(x, v, v)
	}
}

func (s isa) and(a, b, dst reg.Register) {
	if s.wide() {
		VPANDD(a, b, dst)
	} else {
		VANDPS(a, b, dst)
	}
}

func begin(name string) {
	Implement(name)
	Attributes(NOSPLIT)
}

func end() {
	VZEROUPPER()
	RET()
}

// addr returns where a parameter, or a part of one, lies.
func addr(c gotypes.Component) Mem {
	b, err := c.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return b.Addr
}
