package fit

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/learn/tabular"
	"github.com/likewise/likewise/internal/nn"
)

// A coding says how a model gives the answer: as a class, with a logit for each
// of Values, or if there are none, as a number, which a network standardises by Mean and Spread.
type coding struct {
	Values []float64 `json:"values,omitempty"`
	Mean   float64   `json:"mean"`
	Spread float64   `json:"spread"`
}

func (c coding) encode(answer float64) float64 {
	if c.Values != nil {
		i, _ := slices.BinarySearch(c.Values, answer)
		return float64(i)
	}
	return (answer - c.Mean) / c.Spread
}

// A prediction is an answer, not yet rounded. If the coding has classes, it also has the probability of each.
type prediction struct {
	answer        float64
	probabilities []float64
}

func (p prediction) value() float64 { return p.answer }

func (c coding) decode(net network, output []float32) prediction {
	if c.Values == nil {
		return prediction{answer: net.number(output)*c.Spread + c.Mean}
	}
	p := prediction{c.Values[nn.Argmax(output)], []float64{1}}
	if len(c.Values) > 1 {
		p.probabilities = tabular.Probabilities(mapped(output, func(logit float32) float64 { return float64(logit) }))
	}
	return p
}

// maxPlaces is as many decimal places as a network's 32 bits could get right.
const maxPlaces = 6

// placesOf returns the fewest decimal places that write every answer, or 0 if maxPlaces do not.
func placesOf(sets []setfile.Set) int {
	for places := range maxPlaces + 1 {
		if !slices.ContainsFunc(sets, func(s setfile.Set) bool { return roundTo(s.Answer, places) != s.Answer }) {
			return places
		}
	}
	return 0
}

func roundTo(v float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(v*scale) / scale
}
