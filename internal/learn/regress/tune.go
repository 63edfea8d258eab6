package regress

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A fitter tunes formulas for one problem.
type fitter struct {
	*Problem
	columns map[Factor][]float64 // each factor's value on every item
}

// maxCached is how many numbers the columns may hold together: 64 MB.
const maxCached = 8 << 20

func (f *fitter) column(factor Factor) []float64 {
	column, ok := f.columns[factor]
	if !ok {
		if f.columns == nil || len(f.columns)*f.Items > maxCached {
			f.columns = make(map[Factor][]float64)
		}
		column = make([]float64, f.Items)
		for i := range column {
			column[i] = factor.at(f.row(i))
		}
		f.columns[factor] = column
	}
	return column
}

// product returns the product of some factors on every item. The caller must not change it.
func (f *fitter) product(factors []Factor) []float64 {
	if len(factors) == 1 {
		return f.column(factors[0])
	}
	product := slices.Repeat([]float64{1}, f.Items)
	for _, factor := range factors {
		floats.Mul(product, f.column(factor))
	}
	return product
}

func (f *fitter) valuesOf(terms []Term) []float64 {
	values := make([]float64, f.Items)
	for _, t := range terms {
		floats.AddScaled(values, t.Weight, f.product(t.Factors))
	}
	return values
}

// A formula is some terms, and the residuals that they leave.
type formula struct {
	terms []Term
	state
}

func (f *fitter) evaluate(terms []Term, like *Residuals) formula {
	return formula{terms, f.stateAt(f.valuesOf(terms), like)}
}

func cloneTerms(terms []Term) []Term {
	terms = slices.Clone(terms)
	for i := range terms {
		terms[i].Factors = slices.Clone(terms[i].Factors)
	}
	return terms
}

// A parameter is a term's weight, or the parameter of one of its factors.
type parameter struct{ term, factor int }

const weightOfTerm = -1 // as a parameter's factor

func (p parameter) in(terms []Term) *float64 {
	if p.factor == weightOfTerm {
		return &terms[p.term].Weight
	}
	return &terms[p.term].Factors[p.factor].K
}

func (p parameter) isThreshold(terms []Term) bool {
	return p.factor != weightOfTerm && terms[p.term].Factors[p.factor].Op == above
}

// parametersOf lists the factors' parameters, and then the weights.
func parametersOf(terms []Term) (list []parameter) {
	for i, t := range terms {
		for j, factor := range t.Factors {
			if factor.hasParameter() {
				list = append(list, parameter{i, j})
			}
		}
	}
	return append(list, weightsOf(terms)...)
}

func weightsOf(terms []Term) []parameter {
	list := make([]parameter, len(terms))
	for i := range list {
		list[i] = parameter{i, weightOfTerm}
	}
	return list
}

// slopes returns the derivative of each item's value in a parameter.
func (f *fitter) slopes(terms []Term, p parameter) []float64 {
	t := terms[p.term]
	if p.factor == weightOfTerm {
		return f.product(t.Factors)
	}
	moved := slices.Clone(t.Factors)
	h := 1e-6 * math.Abs(moved[p.factor].K)
	if h == 0 {
		h = 1e-9
	}
	moved[p.factor].K += h
	slopes := floats.SubTo(make([]float64, f.Items), f.product(moved), f.product(t.Factors))
	floats.Scale(t.Weight/h, slopes)
	return slopes
}

// direction returns the Gauss-Newton step in some parameters, or nil if there is none.
func (f *fitter) direction(from formula, free []parameter) []float64 {
	columns := make([][]float64, len(free))
	for i, p := range free {
		columns[i] = from.sums(f.slopes(from.terms, p))
	}
	return leastSquares(columns, from.shortfalls)
}

func moved(terms []Term, free []parameter, direction []float64, share float64) []Term {
	terms = cloneTerms(terms)
	for i, d := range direction {
		*free[i].in(terms) += share * d
	}
	return terms
}

// refit returns new terms, with their weights fitted to the residuals of an earlier formula, and then tuned.
func (f *fitter) refit(terms []Term, earlier *Residuals) formula {
	free, start := weightsOf(terms), f.evaluate(terms, earlier)
	direction := f.direction(formula{terms, earlier.at(start.values)}, free)
	if stepped := f.evaluate(moved(terms, free, direction, 1), earlier); stepped.loss < start.loss {
		start = stepped
	}
	return f.tune(start, parametersOf(terms))
}

const (
	// These bound the steps of tuning. The right terms converge in a few, and the wrong ones creep on for hundreds. A
	// hinge loss on separable data needs about 20, as its scale grows.
	maxIterations, maxOrdinalIterations = 10, 40

	// leastProgress is the share of the loss that a step must remove for another to follow.
	leastProgress = 0.01
)

// tune lowers the loss by changing the free parameters.
func (f *fitter) tune(best formula, free []parameter) formula {
	smooth := slices.DeleteFunc(slices.Clone(free), func(p parameter) bool { return p.isThreshold(best.terms) })
	limit := maxIterations
	if f.Ordinal {
		limit = maxOrdinalIterations
	}
	for i := 0; i < limit && best.loss > f.floor(best.state)/1000 && !math.IsInf(best.loss, 1) && f.Proceed(); i++ {
		before := best.loss
		if best = f.step(best, smooth); best.loss < (1-leastProgress)*before {
			continue
		}
		if best = f.step(best, slices.DeleteFunc(slices.Clone(smooth), func(p parameter) bool { return p.factor != weightOfTerm })); len(smooth) < len(free) {
			best = f.moveThresholds(best, free)
		}
		if best.loss >= (1-leastProgress)*before {
			break
		}
	}
	return best
}

// step takes one Gauss-Newton step, shortened until it lowers the loss.
func (f *fitter) step(from formula, free []parameter) formula {
	direction := f.direction(from, free)
	for share := 1.0; direction != nil && share > 0.002; share /= 4 {
		if next := f.evaluate(moved(from.terms, free, direction, share), from.Residuals); next.loss < from.loss {
			return next
		}
	}
	return from
}

// moveThresholds searches the input's values for each threshold, in which the loss has no derivative.
func (f *fitter) moveThresholds(best formula, free []parameter) formula {
	for _, p := range free {
		if !p.isThreshold(best.terms) {
			continue
		}
		levels := f.levels(best.terms[p.term].Factors[p.factor].Of[0])
		for stride := len(levels)/(2*knots) + 1; stride > 0; stride /= 2 {
			at, _ := slices.BinarySearch(levels, *p.in(best.terms))
			for _, i := range []int{at - stride, at + stride} {
				terms := cloneTerms(best.terms)
				*p.in(terms) = levels[min(max(i, 0), len(levels)-1)]
				if next := f.evaluate(terms, best.Residuals); next.loss < best.loss {
					best = next
					break
				}
			}
		}
	}
	return best
}

// start returns the given terms, fitted to the problem's first guess and then tuned.
func (f *fitter) start(terms []Term) formula {
	guess, free := new(Residuals), weightsOf(terms)
	f.Residuals(nil, guess)
	direction := f.direction(formula{terms, guess.at(f.valuesOf(terms))}, free)
	return f.tune(f.evaluate(moved(terms, free, direction, 1), guess), free)
}
