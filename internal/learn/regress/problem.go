package regress

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Problem is to find the function whose values on some items make the sum of squared residuals least.
type Problem struct {
	Items, Width int
	Inputs       []float64 // a row of Width for each item
	Pairs        [][2]int  // inputs that are the same quantity in two places, and so worth comparing

	// Residuals adds to r the residuals that apply where the items have the given values. For nil values, it adds those
	// from which to make a first guess.
	Residuals func(values []float64, r *Residuals)

	// Ordinal says that the residuals are those of a squared hinge loss with a margin of 1, so that the function's scale
	// means nothing.
	Ordinal bool

	// Proceed is called before each step of work, which is not taken if it returns false.
	Proceed func() bool
}

func (p *Problem) row(item int) []float64 { return p.Inputs[item*p.Width:][:p.Width] }

// Residuals are differences between a weighted sum of some items' values and a target.
type Residuals struct {
	items   []int32
	weights []float64
	ends    []int32 // of each residual's items
	targets []float64
}

// Add adds an item to the sum of the current residual.
func (r *Residuals) Add(item int, weight float64) {
	r.items, r.weights = append(r.items, int32(item)), append(r.weights, weight)
}

// End completes the current residual.
func (r *Residuals) End(target float64) {
	r.ends, r.targets = append(r.ends, int32(len(r.items))), append(r.targets, target)
}

func (r *Residuals) len() int { return len(r.ends) }

// sums returns each residual's weighted sum of a column, which has a number for each item.
func (r *Residuals) sums(column []float64) []float64 {
	sums := make([]float64, r.len())
	r.sumInto(sums, column)
	return sums
}

func (r *Residuals) sumInto(sums, column []float64) {
	items, weights, at := r.items, r.weights, 0
	for i, end := range r.ends {
		sum := 0.0
		for ; at < int(end); at++ {
			sum += weights[at] * column[items[at]]
		}
		sums[i] = sum
	}
}

// thinned returns an even sample of r that has about the given number of items, or r if it has no more.
func (r *Residuals) thinned(items int) *Residuals {
	stride := len(r.items)/items + 1
	if stride == 1 {
		return r
	}
	sample, start := new(Residuals), int32(0)
	for i, end := range r.ends {
		if i%stride == 0 {
			for at := start; at < end; at++ {
				sample.Add(int(r.items[at]), r.weights[at])
			}
			sample.End(r.targets[i])
		}
		start = end
	}
	return sample
}

// A state is the residuals at some values.
type state struct {
	values []float64
	*Residuals
	shortfalls []float64 // each target less its sum
	loss       float64
}

func (p *Problem) stateAt(values []float64, like *Residuals) state {
	r := &Residuals{
		items: make([]int32, 0, len(like.items)), weights: make([]float64, 0, len(like.items)),
		ends: make([]int32, 0, like.len()), targets: make([]float64, 0, like.len()),
	}
	if sum := floats.Sum(values); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return state{values, r, nil, math.Inf(1)}
	}
	p.Residuals(values, r)
	return r.at(values)
}

// at returns the state in which these residuals apply, whether or not they are those that bind at the values.
func (r *Residuals) at(values []float64) state {
	shortfalls := r.sums(values)
	floats.SubTo(shortfalls, r.targets, shortfalls)
	return state{values, r, shortfalls, floats.Dot(shortfalls, shortfalls)}
}

const (
	// precision is the error, relative to the targets, that is as good as none. Answers of six digits have a tenth of it.
	precision = 1e-5

	// evidence is the fall in deviance, n ln(loss), that counts as significant. Chance gives a term about 1, and the best
	// of ten thousand terms about 16.
	evidence = 20

	// The count of residuals is taken to lie between these. Few residuals of a hinge loss mean that most constraints
	// hold. With many, unequal rounding errors would be significant.
	fewestCounted, mostCounted = 30, 600
)

// floor returns the loss that is as good as none: for a hinge loss, that of one tie.
func (p *Problem) floor(s state) float64 {
	if p.Ordinal {
		return 1
	}
	return precision*precision*floats.Dot(s.targets, s.targets) + math.SmallestNonzeroFloat64
}

// beats reports whether a has a significantly lower loss than b.
func (p *Problem) beats(a, b state) bool {
	n, floor := min(max(a.len(), b.len(), fewestCounted), mostCounted), p.floor(a)
	return float64(n)*math.Log((b.loss+floor)/(a.loss+floor)) > evidence
}

// solveDamped solves the normal equations gram × x = b, with their diagonal raised by a share, and overwrites gram. It
// returns nil if they are singular.
func solveDamped(gram *mat.SymDense, b []float64, damping float64) []float64 {
	n := len(b)
	scales, x := make([]float64, n), make([]float64, n)
	for i := range scales {
		if d := gram.At(i, i); d > 0 {
			scales[i] = 1 / math.Sqrt(d)
		}
	}
	for i := range n {
		for j := i + 1; j < n; j++ {
			gram.SetSym(i, j, gram.At(i, j)*scales[i]*scales[j])
		}
		gram.SetSym(i, i, 1+damping)
	}
	var cholesky mat.Cholesky
	if !cholesky.Factorize(gram) {
		return nil
	}
	// The only error left is a warning of poor conditioning, and the caller tests each step.
	_ = cholesky.SolveVecTo(mat.NewVecDense(n, x), mat.NewVecDense(n, floats.MulTo(make([]float64, n), b, scales)))
	floats.Mul(x, scales)
	return x
}

// leastSquares returns the weights with which columns come nearest to the targets, or nil.
func leastSquares(columns [][]float64, targets []float64) []float64 {
	if len(columns) == 0 {
		return nil
	}
	gram, b := mat.NewSymDense(len(columns), nil), make([]float64, len(columns))
	for i, column := range columns {
		b[i] = floats.Dot(column, targets)
		for j, other := range columns[:i+1] {
			gram.SetSym(j, i, floats.Dot(column, other))
		}
	}
	return solveDamped(gram, b, 1e-11)
}
