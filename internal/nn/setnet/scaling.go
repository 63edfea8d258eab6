package setnet

import (
	"math"

	"github.com/likewise/likewise/internal/nn"
)

// Scaling brings features and answers to zero mean and unit variance.
type Scaling struct {
	// A network sees (feature − centre) × scale. The scale is zero for a
	// feature that never varied, or that was dropped.
	Centres []float64 `json:"centres"`
	Scales  []float64 `json:"scales"`

	// A numeric answer is output × unit + centre.
	AnswerCentre float64 `json:"answerCentre"`
	AnswerUnit   float64 `json:"answerUnit"`
}

func (s Scaling) apply(t *nn.Tape, objects nn.Matrix) *nn.Value {
	scaled := t.Input(objects.Rows, objects.Cols)
	for i := range objects.Rows {
		row := scaled.Row(i)
		for f, x := range objects.Row(i) {
			row[f] = float32((float64(x) - s.Centres[f]) * s.Scales[f])
		}
	}
	return scaled
}

// measure returns the scaling that suits the samples.
func measure(d Design, samples []Sample) Scaling {
	var answers moments
	var numbers []float64
	features := make([]moments, d.Features)
	for _, s := range samples {
		numbers = s.Answers(numbers[:0])
		for _, y := range numbers {
			answers.add(y)
		}
		for i := range s.Objects.Rows {
			for f, x := range s.Objects.Row(i) {
				features[f].add(float64(x))
			}
		}
	}
	s := Scaling{make([]float64, d.Features), make([]float64, d.Features), answers.mean, answers.spread()}
	for f, m := range features {
		s.Centres[f] = m.mean
		if m.spread() > 0 {
			s.Scales[f] = d.Gain / m.spread()
		}
	}
	if s.AnswerUnit == 0 {
		s.AnswerUnit = 1
	}
	if architectures[d.Network].addsCosts {
		s.AnswerCentre = 0
	}
	if architectures[d.Network].addsFeatures {
		clear(s.Centres)
	}
	return s
}

// moments is a running mean and variance by Welford's method, which stays accurate when the mean is large.
type moments struct{ count, mean, squares float64 }

func (m *moments) add(x float64) {
	m.count++
	step := x - m.mean
	m.mean += step / m.count
	m.squares += step * (x - m.mean)
}

func (m moments) spread() float64 { return math.Sqrt(m.squares / m.count) }

// strengths returns how much the network relies on each feature: the norm of the
// weights that read it, as a share of the largest. That of a dropped feature is zero.
func (m *Model) strengths() []float64 {
	strengths, largest := make([]float64, m.Design.Features), 0.0
	for _, l := range m.inputLayers {
		for i, norm := range l.InputNorms() {
			if f := i % len(strengths); m.Scaling.Scales[f] != 0 {
				strengths[f] = math.Hypot(strengths[f], float64(norm))
				largest = max(largest, strengths[f])
			}
		}
	}
	if largest > 0 {
		for f := range strengths {
			strengths[f] /= largest
		}
	}
	return strengths
}

// drop permanently zeroes each feature whose strength is below least.
func (m *Model) drop(least float64) {
	for f, strength := range m.strengths() {
		if strength < least {
			m.Scaling.Scales[f] = 0
		}
	}
}
