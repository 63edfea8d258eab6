package main

// The element-wise kernels are written once, against the interface machine, which each
// instruction set implements, so all round alike. They multiply and add in separate steps,
// like their portable twins, which handle the ends of slices.

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
)

// A vec is a vector register, or a constant that is never written to.
type vec = operand.Op

type opcode int

const (
	add opcode = iota
	sub
	mul
	div
	greater // NaN survives in the second operand, and may be lost in the first
	lesser  // likewise
	and
	or
	xor
)

type relation int

const (
	equal   relation = iota
	unequal          // holds for NaN
	above            // holds for NaN, so that divergence shows
)

// A signature describes a kernel. Its parameters are float32 slices of one
// length, then single float32s.
type signature struct {
	name            string
	slices, scalars []string
	double          bool // work in float64, widening on loads and narrowing on stores
}

// output names a slice that is only written. Its vector is not loaded first.
const output = "dst"

func (s signature) scalarOffset(i int) int { return sliceSize*len(s.slices) + floatSize*i }

// bits returns x as 64 bits' worth of lanes.
func (s signature) bits(x float64) uint64 {
	if s.double {
		return math.Float64bits(x)
	}
	return uint64(math.Float32bits(float32(x))) * (1<<32 + 1)
}

// A machine writes element-wise kernels in one instruction set.
type machine interface {
	// begin starts a kernel, and returns its scalars, each in every lane.
	begin(s signature) []vec
	register() vec
	number(x float64) vec
	// each ends the kernel with a loop. The body is given a vector of each slice.
	each(body func(x []vec))

	store(slice int, v vec)
	do(op opcode, dst, a, b vec) // a and b are not both constants
	sqrt(v vec)
	shiftLeft(v vec, bits uint8)               // of 64-bit lanes
	keep(dst, v, a vec, holds relation, b vec) // v where the relation holds, else zero; only b may be a constant
}

var minusZero = math.Copysign(0, -1) // the sign bit alone

func writeElementwise(m machine) {
	for _, write := range []func(machine){
		axpy, affine, reluGrad, adam, product, mulSign, minimum, maximum, claim, decay, logistic, tanh,
	} {
		write(m)
	}
}

func names(all ...string) []string { return all }

func axpy(m machine) {
	a := m.begin(signature{name: "axpy", slices: names("y", "x"), scalars: names("a")})[0]
	m.each(func(in []vec) {
		y, x := in[0], in[1]
		m.do(mul, x, a, x)
		m.do(add, y, x, y)
		m.store(0, y)
	})
}

func affine(m machine) {
	k := m.begin(signature{name: "affine", slices: names("dst", "x"), scalars: names("a", "b")})
	m.each(func(in []vec) {
		x := in[1]
		m.do(mul, x, k[0], x)
		m.do(add, x, x, k[1])
		m.store(0, x)
	})
}

func reluGrad(m machine) {
	m.begin(signature{name: "reluGrad", slices: names("grad", "y")})
	zero := m.number(0)
	m.each(func(in []vec) {
		grad, y := in[0], in[1]
		m.keep(grad, grad, y, above, zero)
		m.store(0, grad)
	})
}

func adam(m machine) {
	const tiny = 1e-15 // as in package kernel
	k := m.begin(signature{
		name:    "adam",
		slices:  names("w", "m", "v", "g"),
		scalars: names("s_Scale", "s_Beta1", "s_Beta2", "s_Rate", "s_Epsilon"),
	})
	scale, beta1, beta2, rate, epsilon := k[0], k[1], k[2], k[3], k[4]
	one, sign, least, leastSquared := m.number(1), m.number(minusZero), m.number(tiny), m.number(tiny*tiny)
	rest1, rest2, scratch := m.register(), m.register(), m.register()
	m.do(sub, rest1, one, beta1)
	m.do(sub, rest2, one, beta2)
	flush := func(x vec) {
		m.do(or, scratch, x, sign)
		m.do(xor, scratch, scratch, sign)
		m.keep(x, x, scratch, above, least)
	}
	m.each(func(in []vec) {
		w, mean, variance, g := in[0], in[1], in[2], in[3]
		m.do(mul, g, scale, g)
		flush(g)

		m.do(mul, mean, beta1, mean)
		m.do(mul, scratch, rest1, g)
		m.do(add, mean, mean, scratch)
		flush(mean)
		m.store(1, mean)

		m.do(mul, variance, beta2, variance)
		m.do(mul, g, g, g)
		m.do(mul, g, rest2, g)
		m.do(add, variance, variance, g)
		m.do(greater, variance, leastSquared, variance)
		m.store(2, variance)

		m.sqrt(variance)
		m.do(add, variance, variance, epsilon)
		m.do(mul, mean, mean, rate)
		m.do(div, mean, mean, variance)
		m.do(sub, w, w, mean)
		m.store(0, w)
	})
}

// binary writes a kernel that sets dst from x and y. The body leaves its result in x.
func binary(m machine, name string, body func(x, y, scratch, sign vec)) {
	m.begin(signature{name: name, slices: names("dst", "x", "y")})
	scratch, sign := m.register(), m.number(minusZero)
	m.each(func(in []vec) {
		body(in[1], in[2], scratch, sign)
		m.store(0, in[1])
	})
}

func product(m machine) {
	binary(m, "mul", func(x, y, _, _ vec) { m.do(mul, x, x, y) })
}

func mulSign(m machine) {
	binary(m, "mulSign", func(x, y, scratch, sign vec) {
		m.do(and, scratch, y, sign)
		m.do(xor, x, x, scratch)
		m.keep(x, x, y, unequal, sign)
	})
}

// least sets x to Go's min(x, y). Merging the bits of both orders keeps NaN and -0.
func least(m machine, x, y, scratch vec) {
	m.do(lesser, scratch, x, y)
	m.do(lesser, x, y, x)
	m.do(or, x, x, scratch)
}

func minimum(m machine) {
	binary(m, "minimum", func(x, y, scratch, _ vec) { least(m, x, y, scratch) })
}

func maximum(m machine) {
	binary(m, "maximum", func(x, y, scratch, sign vec) {
		m.do(xor, x, x, sign)
		m.do(xor, y, y, sign)
		least(m, x, y, scratch)
		m.do(xor, x, x, sign)
	})
}

func claim(m machine) {
	m.begin(signature{name: "claim", slices: names("dst", "grad", "x", "y")})
	m.each(func(in []vec) {
		dst, grad, x, y := in[0], in[1], in[2], in[3]
		m.keep(dst, grad, x, equal, y)
		m.keep(grad, grad, x, unequal, y)
		m.store(0, dst)
		m.store(1, grad)
	})
}
