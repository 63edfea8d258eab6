package fit

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// An Estimate is how well a model does on new sets, as measured on sets that chose nothing.
//
// Each error is the half-width of a prediction interval that holds at least 19 times in 20: it allows
// for chance both in the sets that were scored and in a test of as many as NewSets.
type Estimate struct {
	Right, RightError float64 // the share of exact answers
	Miss, MissError   float64 // the mean absolute error, or for named classes the share that are wrong

	Sets    int // that were scored
	NewSets int // the fewest for which the errors hold
}

// A trial is answers that were predicted for sets that had no part in choosing the model that gave them.
type trial struct{ predicted, truths []float64 }

func (t *trial) add(predicted, truths []float64) {
	t.predicted, t.truths = append(t.predicted, predicted...), append(t.truths, truths...)
}

// estimate sums up a trial of at least two sets. usualError is that of the constant answer.
func (d *dataset) estimate(t trial, usualError float64) Estimate {
	const (
		testShare = 4 // one in so many sets is a usual size for a test

		// This is more than is promised. The formula takes the errors as independent and as the saved
		// model's own, but they come from several models, which shared most of their sets.
		confidence = 0.99
	)
	e := Estimate{Sets: len(t.truths), NewSets: max(len(d.all)/testShare, 1)}
	n, errors := float64(e.Sets), make([]float64, e.Sets)
	for i, truth := range t.truths {
		errors[i], _ = d.compare(t.predicted[i], truth)
		e.Right += float64(bit(d.exact(t.predicted[i], truth)))
	}
	width := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile((1+confidence)/2) * math.Sqrt(1/n+1/float64(e.NewSets))
	// Two more right and two more wrong (Agresti and Coull) keep a perfect score from seeming certain.
	p := (e.Right + 2) / (n + 4)
	e.Right, e.RightError = e.Right/n, min(width*math.Sqrt(p*(1-p)), 1)
	if d.categorical() {
		e.Miss, e.MissError = 1-e.Right, e.RightError
		return e
	}
	// One more error of the usual size does the same for a mean error.
	mean, variance := stat.MeanVariance(errors, nil)
	e.Miss, e.MissError = mean, width*math.Sqrt(variance+usualError*usualError/n)
	return e
}
