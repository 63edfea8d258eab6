package regress

import (
	"math"
	"slices"
)

// A Factor is an operation on up to four inputs and one parameter.
type Factor struct {
	Op op      `json:"op"`
	Of [4]int  `json:"of"`
	K  float64 `json:"k,omitempty"`
}

type op string

const (
	value       op = "value"
	power       op = "power"
	inverse     op = "inverse"
	logarithm   op = "log"
	inverseRest op = "inverse of rest"
	logOfRest   op = "log of rest"
	growth      op = "exp"
	above       op = "above"
	excess      op = "excess"
	difference  op = "difference"
	gap         op = "gap"
	rise        op = "rise"
	greater     op = "greater"
	equal       op = "equal"
	distance    op = "distance"
)

// An operation describes an op. In its form, a to d stand for the inputs, and k for the parameter.
type operation struct {
	operands int
	form     string
	smooth   bool // it has a parameter, in which it is continuous
}

var operations = map[op]operation{
	value:       {1, "{a}", false},
	power:       {1, "{a}^{k}", true},
	inverse:     {1, "1/({k} + {a})", true},
	logarithm:   {1, "ln({a})", false},
	inverseRest: {1, "1/({k} − {a})", true},
	logOfRest:   {1, "ln({k} − {a})", true},
	growth:      {1, "exp({k} × {a})", true},
	above:       {1, "[{a} > {k}]", false},
	excess:      {1, "max(0, {a} − {k})", true},
	difference:  {2, "({a} − {b})", false},
	gap:         {2, "|{a} − {b}|", false},
	rise:        {2, "max(0, {a} − {b})", false},
	greater:     {2, "[{a} > {b}]", false},
	equal:       {2, "[{a} = {b}]", false},
	distance:    {4, "√(({a} − {b})² + ({c} − {d})²)", false},
}

// leastPositive replaces a number that has no logarithm or inverse, where new data leaves the range of the old.
const leastPositive = 1e-12

func (f *Factor) at(x []float64) float64 {
	a := x[f.Of[0]]
	switch f.Op {
	case value:
		return a
	case power:
		return raise(max(a, leastPositive), f.K)
	case inverse:
		return 1 / max(a+f.K, leastPositive)
	case logarithm:
		return math.Log(max(a, leastPositive))
	case inverseRest:
		return 1 / max(f.K-a, leastPositive)
	case logOfRest:
		return math.Log(max(f.K-a, leastPositive))
	case growth:
		return math.Exp(min(f.K*a, 100))
	case above:
		return indicator(a > f.K)
	case excess:
		return max(0, a-f.K)
	}
	switch d := a - x[f.Of[1]]; f.Op {
	case gap:
		return math.Abs(d)
	case rise:
		return max(0, d)
	case greater:
		return indicator(d > 0)
	case equal:
		return indicator(d == 0)
	case distance:
		e := x[f.Of[2]] - x[f.Of[3]]
		return math.Sqrt(d*d + e*e)
	default:
		return d
	}
}

// raise is math.Pow for a positive base, and twice as quick unless the exponent is whole.
func raise(base, exponent float64) float64 {
	if exponent == math.Trunc(exponent) {
		return math.Pow(base, exponent)
	}
	return math.Exp(exponent * math.Log(base))
}

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func (f *Factor) operands() []int { return f.Of[:operations[f.Op].operands] }

// compares reports whether f has a step, or relates inputs, which a few smooth units would imitate badly.
func (f *Factor) compares() bool { return f.Op == above || len(f.operands()) > 1 }

func (f *Factor) hasParameter() bool { return f.Op == above || operations[f.Op].smooth }

const (
	// knots is how many thresholds are first tried on an input. The chosen one is then tuned.
	knots = 5

	// mostCompared is the most pairs, or twice as many inputs, of which every two make a factor. Beyond it, the factors
	// would be too many to try.
	mostCompared = 6
)

// vocabulary returns the factors from which terms are built, the plain inputs first.
func (p *Problem) vocabulary() (factors []Factor, plain int) {
	var others []Factor
	var continuous []int // inputs of more than two values
	varies := make([]bool, p.Width)
	for i := range p.Width {
		levels := p.levels(i)
		if varies[i] = len(levels) > 1; varies[i] {
			factors = append(factors, Factor{Op: value, Of: [4]int{i}})
		}
		if len(levels) > 2 {
			others = append(others, unaryFactors(i, levels)...)
			continuous = append(continuous, i)
		}
	}
	pairs := slices.DeleteFunc(slices.Clone(p.Pairs), func(pair [2]int) bool { return !varies[pair[0]] || !varies[pair[1]] })
	for i, pair := range pairs {
		a, b := pair[0], pair[1]
		for _, op := range []op{difference, gap, rise, greater, equal} {
			others = append(others, Factor{Op: op, Of: [4]int{b, a}})
		}
		others = append(others, Factor{Op: rise, Of: [4]int{a, b}})
		for _, other := range pairs[:i] {
			if len(pairs) <= mostCompared {
				others = append(others, Factor{Op: distance, Of: [4]int{other[1], other[0], b, a}})
			}
		}
	}
	paired := func(i int) bool {
		return slices.ContainsFunc(p.Pairs, func(pair [2]int) bool { return pair[0] == i || pair[1] == i })
	}
	for i, a := range continuous {
		for _, b := range continuous[:i] {
			if len(continuous) <= 2*mostCompared && (!paired(a) || !paired(b)) {
				others = append(others, Factor{Op: rise, Of: [4]int{a, b}}, Factor{Op: greater, Of: [4]int{a, b}})
			}
		}
	}
	return append(factors, others...), len(factors)
}

// unaryFactors returns the factors of one input, which has the given distinct values.
func unaryFactors(input int, levels []float64) (factors []Factor) {
	add := func(op op, parameters ...float64) {
		for _, k := range parameters {
			factors = append(factors, Factor{op, [4]int{input}, k})
		}
	}
	least, span := levels[0], levels[len(levels)-1]-levels[0]
	if least > 0 {
		add(logarithm, 0)
		add(power, -1)
	}
	if least >= 0 {
		add(power, 0.5, 2, 4)
	}
	if math.Abs(least) < 10*span { // otherwise it would overflow
		add(growth, 2/span, -2/span)
	}
	add(inverse, span-least)
	add(inverseRest, least+1.5*span)
	add(logOfRest, least+1.2*span)
	for i := range min(knots, len(levels)-1) {
		k := levels[(len(levels)-1)*(i+1)/(min(knots, len(levels)-1)+1)]
		add(above, k)
		add(excess, k)
	}
	return factors
}

// levels returns the distinct values of an input, in order.
func (p *Problem) levels(input int) []float64 {
	values := make([]float64, p.Items)
	for i := range values {
		values[i] = p.Inputs[i*p.Width+input]
	}
	slices.Sort(values)
	return slices.Compact(values)
}
