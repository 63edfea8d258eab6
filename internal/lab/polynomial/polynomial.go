// Package polynomial computes the bound on sample complexity of Theorem 3.5 in Xu
// et al., "What Can Neural Networks Reason About?" The theorem covers sums of
// terms α(βᵀx)ᵖ, so the package also parses a polynomial and rewrites it in that form.
package polynomial

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Linear is a form βᵀx: the coefficient of each variable, none of which is zero.
type Linear map[string]float64

// add adds scale × m to l.
func (l Linear) add(scale float64, m Linear) {
	for name, c := range m {
		l[name] += scale * c
		if l[name] == 0 {
			delete(l, name)
		}
	}
}

// norm returns ‖β‖₂.
func (l Linear) norm() float64 {
	norm := 0.0
	for _, name := range slices.Sorted(maps.Keys(l)) {
		norm = math.Hypot(norm, l[name])
	}
	return norm
}

// A Term is α(βᵀx)ᵖ, where p is 1 or even.
type Term struct {
	Alpha float64 `json:"alpha"`
	Beta  Linear  `json:"beta"`
	Power int     `json:"power"`
}

// Weight returns p|α|‖β‖ᵖ, which is what the term adds to the bound.
func (t Term) Weight() float64 {
	return float64(t.Power) * math.Abs(t.Alpha) * math.Pow(t.Beta.norm(), float64(t.Power))
}

// String writes the term as [Parse] reads it, to six significant digits.
func (t Term) String() string {
	var form strings.Builder
	for i, name := range slices.Sorted(maps.Keys(t.Beta)) {
		c := t.Beta[name]
		switch {
		case i > 0 && c < 0:
			form.WriteString(" - ")
			c = -c
		case i > 0:
			form.WriteString(" + ")
		}
		form.WriteString(coefficient(c) + name)
	}
	text := form.String()
	if _, bare := t.Beta[text]; !bare && (t.Power > 1 || t.Alpha != 1) {
		text = "(" + text + ")"
	}
	if t.Power > 1 {
		text += "^" + strconv.Itoa(t.Power)
	}
	return coefficient(t.Alpha) + text
}

func coefficient(c float64) string {
	text := strconv.FormatFloat(c, 'g', 6, 64)
	if text == "1" || text == "-1" {
		return strings.TrimSuffix(text, "1")
	}
	return text + "*"
}

// A Polynomial is a function in the form of Theorem 3.5: a sum of terms for each component of its value.
type Polynomial [][]Term

// Weight returns the greatest, over the components, of the sum of the terms' weights.
func (p Polynomial) Weight() float64 {
	most := 0.0
	for _, component := range p {
		sum := 0.0
		for _, t := range component {
			sum += t.Weight()
		}
		most = max(most, sum)
	}
	return most
}

// Bound returns the theorem's bound (equation 3.2) for an error of epsilon and a
// failure rate of delta. It omits the unknown constant factor, so it serves to
// compare functions, and is not a number of samples.
func (p Polynomial) Bound(epsilon, delta float64) float64 {
	m := float64(len(p))
	return (p.Weight() + math.Log(m/delta)) * (m / epsilon) * (m / epsilon)
}

// PairSquares returns Σᵢⱼ(xᵢ − xⱼ)², the function of Corollary 3.7, which an MLP must learn whole.
func PairSquares(objects int) Polynomial {
	var terms []Term
	for i := range objects {
		for j := range objects {
			if i != j {
				terms = append(terms, Term{1, Linear{fmt.Sprint("x", i+1): 1, fmt.Sprint("x", j+1): -1}, 2})
			}
		}
	}
	return Polynomial{terms}
}

// PairSquare returns (x₁ − x₂)², which is all that a GNN's message must learn of [PairSquares].
func PairSquare() Polynomial { return Polynomial{PairSquares(2)[0][:1]} }

// A product is a number times powers of different linear forms.
type product struct {
	at      int // its place in the text
	scale   float64
	factors []factor
}

type factor struct {
	form  Linear
	power int
}

func (p product) degree() int {
	d := 0
	for _, f := range p.factors {
		d += f.power
	}
	return d
}

func (p product) times(q product) product {
	p.scale, p.factors = p.scale*q.scale, slices.Clone(p.factors)
	for _, f := range q.factors {
		if i := slices.IndexFunc(p.factors, func(g factor) bool { return maps.Equal(f.form, g.form) }); i >= 0 {
			p.factors[i].power += f.power
		} else {
			p.factors = append(p.factors, f)
		}
	}
	return p
}

// choices returns the number of ways to choose, for each factor, how many of its copies are negated.
func (p product) choices() float64 {
	n := 1.0
	for _, f := range p.factors {
		n *= float64(f.power + 1)
	}
	return n
}

// terms rewrites a product whose degree d is 1 or even as a sum of d'th powers, by the polarisation identity:
//
//	L₁⋯L_d = Σ s₁⋯s_d (s₁L₁ + ⋯ + s_d L_d)^d / (2^d d!), over all choices of signs s.
//
// Choices that negate as many copies of each factor give the same term, so they
// are counted together. Opposite choices do too, so only the first half are visited.
func (p product) terms() []Term {
	d := p.degree()
	if len(p.factors) == 1 {
		return []Term{{p.scale, p.factors[0].form, d}}
	}
	var terms []Term
	for choice := range int(p.choices()) / 2 {
		t := Term{2 * p.scale / math.Ldexp(factorial(d), d), Linear{}, d}
		for _, f := range p.factors {
			negated := choice % (f.power + 1)
			choice /= f.power + 1
			// Scaling each form to unit length keeps the terms' weight near its minimum.
			length := f.form.norm()
			t.Beta.add(float64(f.power-2*negated)/length, f.form)
			t.Alpha *= math.Pow(length, float64(f.power)) * math.Pow(-1, float64(negated)) *
				factorial(f.power) / factorial(negated) / factorial(f.power-negated)
		}
		if len(t.Beta) > 0 {
			terms = append(terms, t)
		}
	}
	return terms
}

func factorial(n int) float64 { return math.Gamma(float64(n + 1)) }
