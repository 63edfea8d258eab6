package regress

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/likewise/likewise/internal/nn/kernel"
)

const (
	// maxUnitInputs bounds the inputs of the hidden layer, since a step's time grows with the square of the weights.
	maxUnitInputs = 24

	// A network is offered after every stage of this many steps, for at most maxStages stages.
	stageSteps, maxStages = 25, 12

	// The damping stays between these.
	leastDamping, mostDamping = 1e-12, 1e4

	// gramError is the relative error of the Gram matrix, which is summed in float32.
	gramError = 1e-7
)

// Network adds a layer of hidden units to a formula, and trains them with the formula's weights by the
// Levenberg-Marquardt method. On so few weights, that is far more precise than gradient descent. It yields the function
// at intervals, until training stalls.
//
// The units see the inputs that the formula uses, or with allInputs every one, and the formula's comparisons.
func (p *Problem) Network(start Function, units int, allInputs bool, rng *rand.Rand) iter.Seq[Function] {
	return func(yield func(Function) bool) {
		n := newNetwork(p, start, units, allInputs)
		weights := n.initial(rng)
		now, damping := p.stateAt(n.valuesOf(weights), new(Residuals)), 1e-2
		for range maxStages {
			before := now
			for i := 0; i < stageSteps && damping < mostDamping && now.len() > 0 && p.Proceed(); i++ {
				weights, now, damping = n.step(weights, now, damping)
			}
			if !yield(n.function(weights)) || now.loss > 0.92*before.loss || now.loss < p.floor(now) {
				return
			}
		}
	}
}

// Flattened returns the best weighted sum of the inputs of f and of its comparisons. As a network's start, it
// passes on what matters, but not the shape of a formula that may be wrong.
func (p *Problem) Flattened(f Function) Function {
	flat := Constant(0)
	for _, i := range f.Uses() {
		flat = flat.Plus(0, i)
	}
	for _, factor := range f.factors() {
		if factor.compares() && !slices.Contains(flat.factors(), factor) {
			flat.Terms = append(flat.Terms, Term{Factors: []Factor{factor}})
		}
	}
	return Function{Terms: (&fitter{Problem: p}).start(flat.Terms).terms}
}

// A network's weights are those of its terms, and then for each unit those of its inputs, its bias and its output's.
type network struct {
	*Problem
	terms   []Term
	columns [][]float64 // of the terms

	units         int
	inputs        []Factor
	means, scales []float64
	standard      []float64 // for each item, its standardised inputs and a 1

	spread   float64 // of the values that the terms began with
	jacobian []float32
}

func newNetwork(p *Problem, start Function, units int, allInputs bool) *network {
	n, f := &network{Problem: p, terms: cloneTerms(start.Terms), units: units}, &fitter{Problem: p}
	used := start.Uses()
	for i := range p.Width {
		if allInputs || slices.Contains(used, i) {
			n.inputs = append(n.inputs, Factor{Op: value, Of: [4]int{i}})
		}
	}
	for _, factor := range start.factors() {
		if factor.compares() && !slices.Contains(n.inputs, factor) {
			n.inputs = append(n.inputs, factor)
		}
	}
	n.inputs = slices.DeleteFunc(n.inputs, func(in Factor) bool { return !(stat.StdDev(f.column(in), nil) > 0) })
	n.inputs = n.inputs[:min(len(n.inputs), maxUnitInputs)]
	n.terms = append(n.terms, Term{}) // the units' outputs do not have a mean of zero
	for _, t := range n.terms {
		n.columns = append(n.columns, f.product(t.Factors))
	}
	width := len(n.inputs) + 1
	n.standard = slices.Repeat([]float64{1}, p.Items*width)
	for j, in := range n.inputs {
		mean, deviation := stat.MeanStdDev(f.column(in), nil)
		n.means, n.scales = append(n.means, mean), append(n.scales, 1/deviation)
		for i, v := range f.column(in) {
			n.standard[i*width+j] = (v - mean) / deviation
		}
	}
	return n
}

// unit returns the part of the weights that is one unit's.
func (n *network) unit(weights []float64, u int) (in []float64, out *float64) {
	width := len(n.inputs) + 1
	part := weights[len(n.terms)+u*(width+1):]
	return part[:width], &part[width]
}

// initial returns weights under which the network is almost the formula.
func (n *network) initial(rng *rand.Rand) []float64 {
	weights := make([]float64, len(n.terms)+n.units*(len(n.inputs)+2))
	for i, t := range n.terms {
		weights[i] = t.Weight
	}
	n.spread = cmp.Or(stat.StdDev(n.valuesOf(weights), nil), 1)
	for u := range n.units {
		in, out := n.unit(weights, u)
		for j := range in {
			in[j] = rng.NormFloat64() * math.Sqrt(2/float64(len(in)))
		}
		*out = rng.NormFloat64() * n.spread / 100
	}
	return weights
}

func (n *network) valuesOf(weights []float64) []float64 {
	values, width := make([]float64, n.Items), len(n.inputs)+1
	for i, column := range n.columns {
		floats.AddScaled(values, weights[i], column)
	}
	for u := range n.units {
		in, out := n.unit(weights, u)
		for i := range values {
			y, _ := squareplus(dot(in, n.standard[i*width:]))
			values[i] += *out * y
		}
	}
	return values
}

// dot is quicker than a call to assembly, on a few numbers.
func dot(a, b []float64) (sum float64) {
	for i, v := range b[:len(a)] {
		sum += a[i] * v
	}
	return sum
}

// addSlopes adds to a row of the Jacobian the derivatives of one item's value, times its weight in the residual.
func (n *network) addSlopes(row, weights []float64, item int, weight float64) {
	for i, column := range n.columns {
		row[i] += weight * column[item]
	}
	x := n.standard[item*(len(n.inputs)+1):]
	for u := range n.units {
		in, out := n.unit(weights, u)
		dIn, dOut := n.unit(row, u)
		y, slope := squareplus(dot(in, x))
		*dOut += weight * y
		for j := range dIn {
			dIn[j] += weight * *out * slope * x[j]
		}
	}
}

// normalEquations returns JᵀJ, row by row, and Jᵀ times the shortfalls.
func (n *network) normalEquations(weights []float64, s state) (gram []float32, b []float64) {
	size, at := len(weights), 0
	row, b := make([]float64, size), make([]float64, size)
	n.jacobian = slices.Grow(n.jacobian[:0], s.len()*size)
	for i, end := range s.ends {
		for clear(row); at < int(end); at++ {
			n.addSlopes(row, weights, int(s.items[at]), s.weights[at])
		}
		floats.AddScaled(b, s.shortfalls[i], row)
		for _, v := range row {
			n.jacobian = append(n.jacobian, float32(v))
		}
	}
	gram = make([]float32, size*size)
	j := kernel.RowMajor(n.jacobian, s.len(), size)
	kernel.Gemm(kernel.RowMajor(gram, size, size), j.T(), j, kernel.Options{Parallel: true})
	return gram, b
}

// step raises the damping until a step lowers the loss, and returns the damping for the next.
func (n *network) step(weights []float64, from state, damping float64) ([]float64, state, float64) {
	gram, b := n.normalEquations(weights, from)
	// Damping by the Gram matrix's diagonal would let the weights of an idle unit jump, and lose that unit for good. So
	// each of a unit's weights is damped alike, in proportion to its natural size.
	wide, stiffness := make([]float64, len(gram)), make([]float64, len(b))
	for i := range n.terms {
		stiffness[i] = float64(gram[i*len(b)+i])
	}
	for u := range n.units {
		in, out := n.unit(stiffness, u)
		*out = float64(from.len())
		for j := range in {
			in[j] = *out * n.spread * n.spread
		}
	}
	for ; damping < mostDamping; damping *= 4 {
		for i, v := range gram {
			wide[i] = float64(v)
		}
		for i := range b {
			wide[i*len(b)+i] += damping * stiffness[i]
		}
		if next := solveDamped(mat.NewSymDense(len(b), wide), b, gramError); next != nil {
			floats.Add(next, weights)
			if to := n.stateAt(n.valuesOf(next), from.Residuals); to.loss < from.loss {
				return next, to, max(damping/3, leastDamping)
			}
		}
	}
	return weights, from, damping
}

// function returns the network as a function of inputs that are not standardised.
func (n *network) function(weights []float64) Function {
	f := Function{Terms: cloneTerms(n.terms), Inputs: n.inputs}
	for i := range f.Terms {
		f.Terms[i].Weight = weights[i]
	}
	for u := range n.units {
		in, out := n.unit(weights, u)
		scaled := floats.MulTo(make([]float64, len(n.inputs)), in[:len(n.inputs)], n.scales)
		f.Units = append(f.Units, Unit{In: scaled, Bias: in[len(n.inputs)] - floats.Dot(scaled, n.means), Out: *out})
	}
	return f
}
