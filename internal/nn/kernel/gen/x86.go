package main

import (
	"fmt"
	"log"

	. "github.com/mmcloughlin/avo/build" //nolint:revive // so that the code reads as assembly
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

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

// An x86 implements machine for an isa. AVX2 has too few registers for the constants, so
// they stay in memory, and each use brings one into scratch.
type x86 struct {
	isa
	kernel    signature
	next      func() reg.Register
	scratch   vec
	at        []Mem
	constants map[uint64]Mem
}

func (m *x86) begin(s signature) (scalars []vec) {
	begin(s.name + m.name)
	m.kernel, m.next = s, m.vectors()
	m.scratch = m.register()
	for i, name := range s.scalars {
		scalars = append(scalars, m.register())
		VBROADCASTSS(NewParamAddr(name, s.scalarOffset(i)), scalars[i])
	}
	return scalars
}

func (m *x86) register() vec { return m.next() }

func (m *x86) number(x float64) vec {
	bits := m.kernel.bits(x)
	if _, declared := m.constants[bits]; !declared {
		m.constants[bits] = ConstData(fmt.Sprintf("bits%016x", bits), U64(bits))
	}
	return m.constants[bits]
}

func (m *x86) inRegister(v vec) vec {
	if IsMem(v) {
		VBROADCASTSD(v, m.scratch)
		return m.scratch
	}
	return v
}

type instruction func(...Op)

// sized picks the form of an instruction for the kernel's precision.
func (m *x86) sized(single, double instruction) instruction {
	if m.kernel.double {
		return double
	}
	return single
}

func (m *x86) each(body func(x []vec)) {
	step := m.lanes
	if m.kernel.double {
		step /= 2
	}
	loop(step, m.kernel.slices, func(at []Mem) {
		m.at = at
		x := make([]vec, len(at))
		for i, name := range m.kernel.slices {
			if x[i] = m.register(); name != output {
				m.sized(VMOVUPS, VCVTPS2PD)(at[i], x[i])
			}
		}
		body(x)
	})
	end()
}

func (m *x86) store(slice int, v vec) {
	switch {
	case m.kernel.double && m.wide():
		VCVTPD2PS(v, v.(reg.Vec).AsY())
		v = v.(reg.Vec).AsY()
	case m.kernel.double:
		VCVTPD2PSY(v, v.(reg.Vec).AsX())
		v = v.(reg.Vec).AsX()
	}
	VMOVUPS(v, m.at[slice])
}

func (m *x86) do(op opcode, dst, a, b vec) {
	forms := map[opcode]instruction{
		add:     m.sized(VADDPS, VADDPD),
		sub:     m.sized(VSUBPS, VSUBPD),
		mul:     m.sized(VMULPS, VMULPD),
		div:     m.sized(VDIVPS, VDIVPD),
		greater: m.sized(VMAXPS, VMAXPD),
		lesser:  m.sized(VMINPS, VMINPD),
		and:     VANDPS,
		or:      VORPS,
		xor:     VXORPS,
	}
	if m.wide() { // AVX-512F has these only for integers
		forms[and], forms[or], forms[xor] = VPANDD, VPORD, VPXORD
	}
	forms[op](m.inRegister(b), m.inRegister(a), dst)
}

func (m *x86) sqrt(v vec) { m.sized(VSQRTPS, VSQRTPD)(v, v) }

func (m *x86) shiftLeft(v vec, bits uint8) { VPSLLQ(U8(bits), v, v) }

// predicates holds the operand by which VCMPPS and VCMPPD know each relation.
var predicates = map[relation]U8{equal: 0x00, unequal: 0x04, above: 0x16}

func (m *x86) keep(dst, v, a vec, holds relation, b vec) {
	compare, predicate := m.sized(VCMPPS, VCMPPD), predicates[holds]
	switch b = m.inRegister(b); {
	case !m.wide():
		compare(predicate, b, a, m.scratch)
		VANDPS(m.scratch, v, dst)
	case m.kernel.double:
		compare(predicate, b, a, reg.K1)
		VMOVAPD_Z(v, reg.K1, dst)
	default:
		compare(predicate, b, a, reg.K1)
		VMOVAPS_Z(v, reg.K1, dst)
	}
}
