package main

// The exponentials are computed in float64, accurately enough that they round to the same
// float32 as those of package math, which are their portable twins.

import "math"

// exponential returns a function that splits eˣ, for x ≤ 0, into power×(1 + rest),
// where power is a power of two. It overwrites x.
func exponential(m machine) func(x vec) (power, rest vec) {
	const (
		degree = 13 // the next term is below 2⁻⁵⁶ for |x| ≤ ½ ln 2
		// Adding this rounds to a whole number, and leaves it in the lowest bits as an exponent.
		rounder = 3<<51 + 1023
		// The product of ln2High and a small whole number is exact.
		ln2High = 0x1.62e42feep-1
	)
	floor, round := m.number(-100), m.number(rounder)
	log2e, high, low := m.number(math.Log2E), m.number(ln2High), m.number(math.Ln2-ln2High)
	terms := make([]vec, degree+1)
	for i, factorial := 1, 1.0; i <= degree; i++ {
		factorial *= float64(i)
		terms[i] = m.number(1 / factorial)
	}
	power, rest, whole := m.register(), m.register(), m.register()
	return func(x vec) (vec, vec) {
		m.do(greater, x, floor, x)
		m.do(mul, power, x, log2e)
		m.do(add, power, power, round)
		m.do(sub, whole, power, round)
		m.shiftLeft(power, 52)
		for _, part := range []vec{high, low} {
			m.do(mul, rest, whole, part)
			m.do(sub, x, x, rest)
		}
		m.do(mul, rest, x, terms[degree])
		for i := degree - 1; i > 0; i-- {
			m.do(add, rest, rest, terms[i])
			m.do(mul, rest, rest, x)
		}
		return power, rest
	}
}

func decay(m machine) {
	const reach = 30 // as in package kernel
	m.begin(signature{name: "decay", slices: names("dst", "x"), double: true})
	exp, sign, beyond := exponential(m), m.number(minusZero), m.number(math.Nextafter(-reach, math.Inf(-1)))
	m.each(func(in []vec) {
		y, x := in[0], in[1]
		m.do(or, x, x, sign)
		m.do(or, y, x, x)
		power, rest := exp(y)
		m.do(mul, y, power, rest)
		m.do(add, y, y, power)
		m.keep(y, y, x, above, beyond)
		m.store(0, y)
	})
}

func logistic(m machine) {
	m.begin(signature{name: "logistic", slices: names("e", "x")})
	zero, one, top, bottom := m.number(0), m.number(1), m.register(), m.register()
	m.each(func(in []vec) {
		e, x := in[0], in[1]
		m.do(add, bottom, e, one)
		m.do(greater, top, e, one)
		m.keep(top, top, x, above, zero)
		m.do(greater, top, top, e)
		m.do(div, top, top, bottom)
		m.store(0, top)
	})
}

// tanh |x| is -u/(2 + u), where u is e^-2|x| - 1. Computing u from rest avoids cancellation near zero.
func tanh(m machine) {
	m.begin(signature{name: "tanh", slices: names("dst", "x"), double: true})
	exp, sign, one, two := exponential(m), m.number(minusZero), m.number(1), m.number(2)
	m.each(func(in []vec) {
		y, x := in[0], in[1]
		m.do(or, y, x, sign)
		m.do(add, y, y, y)
		power, u := exp(y)
		m.do(mul, u, power, u)
		m.do(sub, power, power, one)
		m.do(add, u, u, power)
		m.do(add, y, u, two)
		m.do(div, y, u, y)

		m.do(or, y, y, sign)
		m.do(xor, y, y, sign)
		m.do(and, x, x, sign)
		m.do(or, y, y, x)
		m.store(0, y)
	})
}
