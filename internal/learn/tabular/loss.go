package tabular

import (
	"math"
	"slices"
)

// A target is the answers as the learners see them: classes, or numbers less their
// median and divided by their mean distance from it.
type target struct {
	answers       []float64
	classes       int
	centre, scale float64
}

// scores has a slice for each output of a model, with an element for each row.
type scores [][]float32

func newTarget(answers []float64, classes int) target {
	t := target{answers: slices.Clone(answers), classes: classes, scale: 1}
	if classes > 0 {
		return t
	}
	t.centre = slices.Sorted(slices.Values(answers))[len(answers)/2]
	deviation := 0.0
	for _, y := range answers {
		deviation += math.Abs(y-t.centre) / float64(len(answers))
	}
	if deviation > 0 {
		t.scale = deviation
	}
	for i, y := range answers {
		t.answers[i] = (y - t.centre) / t.scale
	}
	return t
}

func (t target) newScores() scores {
	s := make(scores, outputsFor(t.classes))
	for k := range s {
		s[k] = make([]float32, len(t.answers))
	}
	return s
}

func (s scores) clone() scores {
	out := make(scores, len(s))
	for k := range s {
		out[k] = slices.Clone(s[k])
	}
	return out
}

// constant returns the best model of some rows that reads no column.
func (t target) constant(rows []int32) Model {
	m := make(Model, outputsFor(t.classes))
	if t.classes == 0 {
		return m
	}
	counts := slices.Repeat([]float64{0.5}, max(t.classes, 2)) // half an example keeps an absent class possible
	for _, i := range rows {
		counts[int(t.answers[i])]++
	}
	if len(m) == 1 {
		m[0].Bias = math.Log(counts[1] / counts[0])
		return m
	}
	for k := range m {
		m[k].Bias = math.Log(counts[k] / float64(len(rows)))
	}
	return m
}

// restore returns a model of the target as one of the answers.
func (t target) restore(m Model) Model {
	out := make(Model, len(m))
	out[0].Bias = t.centre
	out.add(m, t.scale)
	return out
}

// probabilities sets p, which has an element for each class, from row i of s.
func (s scores) probabilities(p []float64, i int32) {
	if len(s) == 1 {
		p[1] = 1 / (1 + math.Exp(-float64(s[0][i])))
		p[0] = 1 - p[1]
		return
	}
	for k := range s {
		p[k] = float64(s[k][i])
	}
	softmax(p)
}

// loss is what models are chosen by: the mean absolute error, or for classes the
// cross-entropy, which is far less noisy than the share that are wrong.
func (t target) loss(s scores, rows []int32) (mean float64) {
	const leastProbability = 1e-6 // so that one wrong label cannot decide
	p := make([]float64, max(t.classes, 2))
	for _, i := range rows {
		if t.classes == 0 {
			mean += math.Abs(t.answers[i] - float64(s[0][i]))
			continue
		}
		s.probabilities(p, i)
		mean -= math.Log(max(p[int(t.answers[i])], leastProbability))
	}
	return mean / float64(len(rows))
}

// A quadratic approximates the training loss near some scores, as a weighted least-squares problem.
type quadratic struct {
	residuals scores // times their weights: the negative gradient
	weights   scores // the curvature
}

// approximate sets the given rows of q. For numbers the loss is Huber's, which is
// quadratic up to knee times the mean absolute error.
func (t target) approximate(q quadratic, s scores, rows []int32, knee float64) {
	if t.classes == 0 {
		limit := knee * max(t.loss(s, rows), 1e-9)
		for _, i := range rows {
			r := t.answers[i] - float64(s[0][i])
			w := min(1, limit/math.Abs(r))
			q.residuals[0][i], q.weights[0][i] = float32(w*r), float32(w)
		}
		return
	}
	const leastWeight = 1e-3 // bounds a Newton step where the model is sure
	p := make([]float64, max(t.classes, 2))
	first := len(p) - len(s) // the class of the first output
	damping := 1.0
	if len(s) > 1 {
		damping = 2 // as all logits move at once, this bounds their joint curvature
	}
	for _, i := range rows {
		s.probabilities(p, i)
		for k, pk := range p[first:] {
			r := -pk
			if int(t.answers[i]) == first+k {
				r++
			}
			q.residuals[k][i], q.weights[k][i] = float32(r), float32(max(damping*pk*(1-pk), leastWeight))
		}
	}
}
