package regress

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
)

const (
	// maxTerms and maxFactors bound a formula. What needs more is left to a network.
	maxTerms, maxFactors = 10, 4

	// maxSimplified is how many simpler formulas are fitted, at most, once the search is over.
	maxSimplified = 30

	// maxRounds bounds the terms that are added, of which many are later removed.
	maxRounds = 2 * maxTerms

	// tried is how many of the most promising terms are fitted in full, before the search gives up.
	tried = 3

	// screened is about how many items are used to find the most promising terms.
	screened = 1500
)

// Linear returns the best linear function. It takes milliseconds, and tells which problems deserve more.
func (p *Problem) Linear() Function {
	f := &fitter{Problem: p}
	return Function{Terms: f.linear().terms}
}

func (f *fitter) linear() formula {
	terms := []Term{{}}
	for i := range f.Width {
		terms = append(terms, Term{Factors: []Factor{{Op: value, Of: [4]int{i}}}})
	}
	return f.start(terms)
}

// Formula returns the best sum of products that it finds, and the same again or an approximation, so that it
// [Function.IsBrief].
func (p *Problem) Formula() (full, brief Function) {
	f := &fitter{Problem: p}
	vocabulary, plain := p.vocabulary()
	// The linear function settles which residuals bind. Its terms would only stand in the way of better ones.
	linear := f.linear()
	best := f.refit([]Term{{}}, linear.Residuals)
	guide := linear.Residuals
	for round := 0; round < maxRounds && len(best.terms) < maxTerms && best.loss > f.floor(best.state); round++ {
		next, ok := f.grow(best, guide, vocabulary, plain)
		if !ok {
			break
		}
		if best = f.prune(next); best.loss <= linear.loss {
			guide = best.Residuals
		}
	}
	if f.beats(linear.state, best.state) {
		best = f.prune(linear)
	}
	best = f.simplify(best)
	if full = (Function{Terms: best.terms}); full.IsBrief() {
		full = f.rounded(best)
		return full, full
	}
	const terms, operations = 3, 2 // a mere approximation helps a reader only if it is very short
	for !(&Function{Terms: best.terms}).within(terms, operations) {
		best = f.withoutWeakest(best)
	}
	return full, f.rounded(f.simplify(best))
}

// grow adds a term to a formula, if one helps significantly. It looks for it on the residuals of guide.
func (f *fitter) grow(from formula, guide *Residuals, vocabulary []Factor, plain int) (formula, bool) {
	if !f.Proceed() {
		return from, false
	}
	for _, factors := range f.promising(from.terms, guide.thinned(screened), vocabulary, plain) {
		if next := f.refit(append(cloneTerms(from.terms), Term{Factors: factors}), guide); f.beats(next.state, from.state) {
			return next, true
		}
	}
	return from, false
}

// stems returns the products that a new term may extend by a factor: those of the terms, whole or less one factor, and
// the plain inputs.
func stems(terms []Term, inputs []Factor) [][]Factor {
	list := [][]Factor{nil}
	add := func(factors []Factor) {
		if len(factors) < maxFactors && !slices.ContainsFunc(list, func(other []Factor) bool { return slices.Equal(factors, other) }) {
			list = append(list, factors)
		}
	}
	for _, t := range terms {
		add(t.Factors)
		for i := range t.Factors {
			add(slices.Delete(slices.Clone(t.Factors), i, i+1))
		}
	}
	for _, input := range inputs[:min(len(inputs), 2*mostCompared)] {
		add([]Factor{input})
	}
	return list
}

// promising returns the few products that, added to the terms, would most lower the residuals r.
func (f *fitter) promising(terms []Term, r *Residuals, vocabulary []Factor, plain int) [][]Factor {
	var basis [][]float64 // orthonormal, and spanning what tuning the terms can do
	for _, p := range parametersOf(terms) {
		if !p.isThreshold(terms) {
			basis = extend(basis, r.sums(f.slopes(terms, p)))
		}
	}
	left := r.at(f.valuesOf(terms)).shortfalls
	for _, b := range basis {
		floats.AddScaled(left, -floats.Dot(left, b), b)
	}
	// The sample's items are numbered afresh, so that its columns are short.
	local := &Residuals{items: make([]int32, len(r.items)), weights: r.weights, ends: r.ends}
	sample := &fitter{Problem: &Problem{Items: len(r.items), Width: f.Width}}
	for i, item := range r.items {
		local.items[i], sample.Inputs = int32(i), append(sample.Inputs, f.row(int(item))...)
	}
	type candidate struct {
		factors []Factor
		gain    float64
	}
	var candidates []candidate
	sums := make([]float64, r.len())
	for _, stem := range stems(terms, vocabulary[:plain]) {
		local.weights = floats.MulTo(make([]float64, len(r.items)), r.weights, sample.product(stem))
		for _, factor := range vocabulary {
			factors := append(slices.Clip(stem), factor)
			local.sumInto(sums, sample.column(factor))
			if gain := gainOf(sums, left, basis) * simplicity(factors); gain > 0 {
				slices.SortStableFunc(factors, compareFactors)
				candidates = append(candidates, candidate{factors, gain})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.gain, a.gain) })
	var best [][]Factor
	for _, c := range candidates {
		if len(best) < tried && !slices.ContainsFunc(best, func(other []Factor) bool { return slices.Equal(c.factors, other) }) {
			best = append(best, c.factors)
		}
	}
	return best
}

func compareFactors(a, b Factor) int {
	return cmp.Or(cmp.Compare(indicator(a.Op != value), indicator(b.Op != value)), slices.Compare(a.Of[:], b.Of[:]), cmp.Compare(a.Op, b.Op), cmp.Compare(a.K, b.K))
}

// simplicity discounts the gain of a product, so that a plain one wins over a near equal with more to tune.
func simplicity(factors []Factor) float64 {
	discount := 1.0
	for _, f := range factors {
		if discount *= 0.98; f.Op != value {
			discount *= 0.95
		}
	}
	return discount
}

// independence is the least share of a column's square that must lie outside the basis for it to count as new.
const independence = 1e-9

// extend adds to an orthonormal basis the part of column that it lacks.
func extend(basis [][]float64, column []float64) [][]float64 {
	whole := floats.Dot(column, column)
	for _, b := range basis {
		floats.AddScaled(column, -floats.Dot(column, b), b)
	}
	if rest := floats.Dot(column, column); rest > independence*whole {
		floats.Scale(1/math.Sqrt(rest), column)
		return append(basis, column)
	}
	return basis
}

// gainOf returns how far a column would lower the square of left, which is orthogonal to the basis.
func gainOf(column, left []float64, basis [][]float64) float64 {
	whole := floats.Dot(column, column)
	rest := whole
	for _, b := range basis {
		along := floats.Dot(column, b)
		rest -= along * along
	}
	if along := floats.Dot(column, left); rest > independence*whole {
		return along * along / rest
	}
	return 0
}

// withoutWeakest removes the term that the others can best make up for.
func (f *fitter) withoutWeakest(from formula) formula {
	columns := make([][]float64, len(from.terms))
	for i, t := range from.terms {
		columns[i] = from.sums(f.product(t.Factors))
	}
	weakest, least := 0, math.Inf(1)
	for i, t := range from.terms {
		var basis [][]float64
		for j, other := range columns {
			if j != i {
				basis = extend(basis, slices.Clone(other))
			}
		}
		own := floats.Dot(columns[i], columns[i])
		for _, b := range basis {
			own -= math.Pow(floats.Dot(columns[i], b), 2)
		}
		if loss := own * t.Weight * t.Weight; loss < least {
			weakest, least = i, loss
		}
	}
	return f.refit(slices.Delete(cloneTerms(from.terms), weakest, weakest+1), from.Residuals)
}

// prune removes terms for as long as that does no significant harm.
func (f *fitter) prune(from formula) formula {
	best := from
	for len(best.terms) > 1 {
		next := f.withoutWeakest(best)
		if f.beats(from.state, next.state) {
			break
		}
		best = next
	}
	return best
}

// simplify removes terms and factors, or replaces a factor by its plain input, where that does no significant harm.
func (f *fitter) simplify(from formula) formula {
	if len(from.terms) >= maxTerms {
		return from // it is only a start for a network
	}
	best, untried := from, simpler(from.terms)
	for i := 0; i < maxSimplified && len(untried) > 0 && f.Proceed(); i++ {
		if next := f.refit(untried[0], best.Residuals); f.beats(from.state, next.state) {
			untried = untried[1:]
		} else {
			best, untried = next, simpler(next.terms)
		}
	}
	return best
}

// simpler returns the formulas that are one step simpler than the given one.
func simpler(terms []Term) (list [][]Term) {
	for i := range terms {
		list = append(list, slices.Delete(cloneTerms(terms), i, i+1))
	}
	for i, t := range terms {
		for j, factor := range t.Factors {
			shorter := cloneTerms(terms)
			shorter[i].Factors = slices.Delete(shorter[i].Factors, j, j+1)
			if list = append(list, shorter); factor.Op != value && len(factor.operands()) == 1 {
				plainer := cloneTerms(terms)
				plainer[i].Factors[j] = Factor{Op: value, Of: factor.Of}
				list = append(list, plainer)
			}
			if factor.Op == excess { // two steep ramps can imitate a step
				stepped := cloneTerms(terms)
				stepped[i].Factors[j].Op = above
				list = append(list, stepped)
			}
		}
	}
	return list
}

// mostDigits is the most significant digits that a parameter is rounded to.
const mostDigits = 6

// rounded gives each parameter in turn the fewest digits that do no significant harm, and tunes those that are left.
// That recovers exact constants, and so makes a formula hold far beyond the data.
func (f *fitter) rounded(from formula) Function {
	if len(from.terms) == 0 {
		return Function{}
	}
	best, free, scale := from, parametersOf(from.terms), 1.0
	if f.Ordinal { // only the weights' ratios to the first that has factors matter
		first := max(slices.IndexFunc(from.terms, func(t Term) bool { return len(t.Factors) > 0 }), 0)
		scale = cmp.Or(math.Abs(from.terms[first].Weight), 1)
		free = slices.DeleteFunc(free, func(p parameter) bool { return p == parameter{first, weightOfTerm} })
	}
	for ; len(free) > 0; free = free[1:] {
		unit := 1.0
		if free[0].factor == weightOfTerm {
			unit = scale
		}
		for digits := 1; digits <= mostDigits; digits++ {
			terms := cloneTerms(best.terms)
			*free[0].in(terms) = unit * toDigits(*free[0].in(terms)/unit, digits)
			if next := f.tune(f.evaluate(terms, best.Residuals), free[1:]); !f.beats(from.state, next.state) {
				best = next
				break
			}
		}
	}
	terms := cloneTerms(best.terms)
	for i := range terms {
		terms[i].Weight = toDigits(terms[i].Weight/scale, 2*mostDigits) // undoes the error of the division
	}
	return Function{Terms: terms}
}

func toDigits(x float64, digits int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64) // what was just formatted parses
	return x
}
