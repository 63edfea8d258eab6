// Package regress learns a small function from residuals that are piecewise linear in its values.
//
// The step inside an algorithm's loop, such as an edge's cost, is never observed. But the loop's final answers constrain
// it: some path's costs add up to a distance, or one key is less than another. A [Problem] states which constraints
// bind at given values, and the Gauss-Newton method does the rest.
//
// [Problem.Formula] finds a sum of a few products, by forward selection as in multivariate adaptive regression splines
// (Friedman, 1991). [Problem.Network] adds a hidden layer for what no short formula expresses.
package regress

import (
	"errors"
	"math"
	"slices"
)

// A Function maps a row of inputs to a number: the sum of its terms and hidden units, passed through its link. The
// zero value is the constant 0.
type Function struct {
	Terms []Term `json:"terms,omitempty"`

	Inputs []Factor `json:"inputs,omitempty"` // of the hidden units
	Units  []Unit   `json:"units,omitempty"`

	Link Link `json:"link,omitempty"`
}

// A Term is a product. Without factors, it is a constant.
type Term struct {
	Weight  float64  `json:"weight"`
	Factors []Factor `json:"factors,omitempty"`
}

// A Unit is one neuron of a hidden layer.
type Unit struct {
	In   []float64 `json:"in"`
	Bias float64   `json:"bias"`
	Out  float64   `json:"out"`
}

// A Link is an increasing function that is applied last.
type Link string

// The links.
const (
	Identity    Link = ""
	Exponential Link = "exp"
	Root        Link = "sqrt"
	Reciprocal  Link = "reciprocal" // −1/x, for negative x
)

// Links lists the links, the simplest first.
var Links = []Link{Identity, Exponential, Reciprocal, Root}

// Apply returns the link's value at x.
func (l Link) Apply(x float64) float64 {
	switch l {
	case Exponential:
		return math.Exp(x)
	case Reciprocal:
		return 1 / max(-x, leastPositive)
	case Root:
		return math.Sqrt(max(x, 0))
	}
	return x
}

// Invert returns where the link has the value y, if it has it anywhere.
func (l Link) Invert(y float64) (x float64, ok bool) {
	switch l {
	case Exponential:
		return math.Log(y), y > 0
	case Reciprocal:
		return -1 / y, y > 0
	case Root:
		return y * y, y >= 0
	}
	return y, true
}

// Constant returns the function that is always c.
func Constant(c float64) Function { return Function{Terms: []Term{{Weight: c}}} }

// Plus returns f with one more term: weight times an input.
func (f Function) Plus(weight float64, input int) Function {
	f.Terms = append(slices.Clip(f.Terms), Term{weight, []Factor{{Op: value, Of: [4]int{input}}}})
	return f
}

// Negated returns the terms of f, each with the other sign.
func (f Function) Negated() Function {
	terms := cloneTerms(f.Terms)
	for i := range terms {
		terms[i].Weight = -terms[i].Weight
	}
	return Function{Terms: terms}
}

// Combinations returns the sum, difference, product and ratio of every two of the first few inputs, with either sign.
func Combinations(inputs []int) (list []Function) {
	inputs = inputs[:min(len(inputs), mostCompared)]
	for _, sign := range []float64{1, -1} {
		for i, a := range inputs {
			for _, b := range inputs[i+1:] {
				x, y := Factor{Op: value, Of: [4]int{a}}, Factor{Op: value, Of: [4]int{b}}
				list = append(list, Function{}.Plus(sign, a).Plus(sign, b), Function{}.Plus(sign, a).Plus(-sign, b))
				for _, factors := range [][]Factor{{x, y}, {x, {power, y.Of, -1}}} {
					list = append(list, Function{Terms: []Term{{sign, factors}}})
				}
			}
		}
	}
	return list
}

// At returns the value of f for a row of inputs.
func (f *Function) At(x []float64) float64 {
	sum := 0.0
	for _, t := range f.Terms {
		product := t.Weight
		for i := range t.Factors {
			product *= t.Factors[i].at(x)
		}
		sum += product
	}
	if len(f.Units) > 0 {
		in := make([]float64, 0, maxUnitInputs) // a constant capacity stays on the stack
		for i := range f.Inputs {
			in = append(in, f.Inputs[i].at(x))
		}
		for _, u := range f.Units {
			z := u.Bias
			for i, w := range u.In {
				z += w * in[i]
			}
			y, _ := squareplus(z)
			sum += u.Out * y
		}
	}
	return f.Link.Apply(sum)
}

// squareplus is a smooth ReLU that needs no exponential (Barron, 2021). It also returns its slope.
func squareplus(z float64) (y, slope float64) {
	root := math.Sqrt(z*z + 1)
	y = (z + root) / 2
	return y, y / root
}

// factors returns every factor of f.
func (f *Function) factors() []Factor {
	all := slices.Clone(f.Inputs)
	for _, t := range f.Terms {
		all = append(all, t.Factors...)
	}
	return all
}

// Uses returns the inputs on which f depends, in order.
func (f *Function) Uses() []int {
	var used []int
	for _, factor := range f.factors() {
		used = append(used, factor.operands()...)
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// Check reports a function, read from a file, that cannot be applied to rows of the given width.
func (f *Function) Check(width int) error {
	for _, factor := range f.factors() {
		if _, known := operations[factor.Op]; !known || slices.ContainsFunc(factor.operands(), func(i int) bool { return i < 0 || i >= width }) {
			return errors.New("a function has an unknown operation or input")
		}
	}
	if !slices.Contains(Links, f.Link) || slices.ContainsFunc(f.Units, func(u Unit) bool { return len(u.In) != len(f.Inputs) }) {
		return errors.New("a function has an unknown link, or a unit of the wrong size")
	}
	return nil
}
