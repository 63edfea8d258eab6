package tabular

import (
	"math"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// A standardised column has a mean of 0, which is also what its blanks are.
type standardised struct {
	values      []float32
	mean, scale float64
}

func standardise(column []float64) standardised {
	var n, mean, squares float64
	least, most := math.Inf(1), math.Inf(-1)
	for _, v := range column {
		if !math.IsNaN(v) {
			n++
			step := v - mean
			mean += step / n
			squares += step * (v - mean)
			least, most = min(least, v), max(most, v)
		}
	}
	s := standardised{values: make([]float32, len(column)), mean: mean}
	if !(least < most) {
		return s
	}
	// By its deviation alone, a column that is rarely other than zero would escape the penalty.
	const widestRange = 10 // in the new units
	s.scale = 1 / max(math.Sqrt(squares/n), (most-least)/widestRange)
	for i, v := range column {
		if !math.IsNaN(v) {
			s.values[i] = float32((v - mean) * s.scale)
		}
	}
	return s
}

// An elasticNet is a linear model with a penalty on both the sizes and the squares of its
// weights. Each stage lowers the penalty, and refits by coordinate descent.
type elasticNet struct {
	*fold
	recipe
	columns      []standardised // the last is all ones, for the bias
	coefficients scores         // of each output, for each column
	penalty      float32

	quadratic
	weighted   []float32 // a column times the weights
	curvatures []float32 // of each column, or 0 until it is needed
}

func newElasticNet(f *fold, r recipe) learner {
	e := &elasticNet{fold: f, recipe: r, columns: f.standardised}
	if r.mainOnly {
		e.columns = append(e.columns[:f.Main:f.Main], e.columns[len(e.columns)-1])
	}
	// The path starts about where a column that is closely correlated with the answer first counts.
	e.penalty = 0.3 / max(r.lasso, 0.03) / float32(len(f.scores))
	e.quadratic = quadratic{f.newScores(), f.newScores()}
	e.weighted, e.curvatures = make([]float32, len(f.answers)), make([]float32, len(e.columns))
	for range f.scores {
		e.coefficients = append(e.coefficients, make([]float32, len(e.columns)))
	}
	return e
}

func (e *elasticNet) advance(stop func() bool) {
	const penaltyFactor = 0.5 // from a stage to the next
	// The last stage left the weights close. The steps of several logits are damped, so they take more, and rougher ones.
	newtonSteps, sweeps := 2, 12
	if len(e.scores) > 1 {
		newtonSteps, sweeps = 4, 3
	}
	e.penalty *= penaltyFactor
	for range newtonSteps {
		e.approximate(e.quadratic, e.scores, e.train, e.knee)
		for k := range e.scores {
			if stop() {
				return
			}
			e.descend(k, sweeps)
		}
	}
}

// descend minimises the quadratic and the penalty, for one output. Rows that the fold
// holds out have no weight, so they get their scores without affecting the model.
func (e *elasticNet) descend(output, maxSweeps int) {
	const tolerance = 1e-5 // of the fall in the mean loss, below which sweeps end
	rows := float32(len(e.train))
	residuals, weights, coefficients := e.residuals[output], e.weights[output], e.coefficients[output]
	clear(e.curvatures)
	for range maxSweeps {
		var fall float32
		for j, column := range e.columns {
			lasso, ridge := rows*e.penalty*e.lasso, rows*e.penalty*(1-e.lasso)
			if j == len(e.columns)-1 {
				lasso, ridge = 0, 0
			}
			old, slope := coefficients[j], kernel.Dot(column.values, residuals)
			if old == 0 && max(slope, -slope) <= lasso {
				continue
			}
			kernel.Mul(e.weighted, column.values, weights)
			if e.curvatures[j] == 0 {
				e.curvatures[j] = kernel.Dot(e.weighted, column.values)
			}
			pull := slope + e.curvatures[j]*old
			coefficients[j] = (pull - min(max(pull, -lasso), lasso)) / (e.curvatures[j] + ridge)
			step := coefficients[j] - old
			kernel.Axpy(residuals, e.weighted, -step)
			kernel.Axpy(e.scores[output], column.values, step)
			fall += step * step * (e.curvatures[j] + ridge)
		}
		if fall < tolerance*rows {
			return
		}
	}
}

func (e *elasticNet) model() Model {
	m := make(Model, len(e.coefficients))
	for k, coefficients := range e.coefficients {
		bias := len(coefficients) - 1
		m[k].Bias = float64(coefficients[bias])
		for j, c := range coefficients[:bias] {
			if column := e.columns[j]; c != 0 {
				weight := float64(c) * column.scale
				m[k].Terms = append(m[k].Terms, Term{Column: j, Weight: weight, Blank: column.mean})
				m[k].Bias -= weight * column.mean
			}
		}
	}
	return m
}
