package graph

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/likewise/likewise/internal/format/graphfile"
)

// A rounding brings a network's outputs to the form that all the training answers had.
type rounding struct {
	Places  int `json:"places"`            // decimals, or anyPlaces
	Classes int `json:"classes,omitempty"` // how many there are, if the answers are categories
}

const (
	// maxPlaces is the most decimal places that answers are rounded to.
	maxPlaces = 6
	anyPlaces = -1

	// keptDigits is how many significant digits an answer with any number of places keeps.
	keptDigits = 9
)

func roundTo(v float64, places int) float64 {
	if scale := math.Pow10(places); math.Abs(v*scale) < 1<<53 {
		return math.Round(v*scale) / scale
	}
	return v
}

// apply rounds answers in place. One that overflowed becomes null.
func (r rounding) apply(answers []float64) []float64 {
	for i, v := range answers {
		switch {
		case math.IsInf(v, 0) || math.IsNaN(v):
			answers[i] = math.NaN()
		case r.Classes > 0:
			answers[i] = min(max(math.Round(v), 0), float64(r.Classes-1))
		case r.Places != anyPlaces:
			answers[i] = roundTo(v, r.Places)
		case v != 0:
			answers[i] = roundTo(v, keptDigits-1-int(math.Floor(math.Log10(math.Abs(v)))))
		}
	}
	return answers
}

const (
	// Tolerance is the relative error within which an answer that is not a whole number counts as right.
	Tolerance = 0.02

	// exactness is the relative error within which it counts as exact. Over a path of a hundred edges, a product with
	// this error in each is still right.
	exactness = 1e-4

	// maxClasses is the most distinct answers that are listed, and that the message-passing network takes as classes.
	maxClasses = 8
)

// A judge compares answers with the true ones.
type judge struct {
	rounding
	whole        bool
	named        bool      // answers are categories, flags or parents, so that no wrong one is nearer than another
	levels       []float64 // the distinct answers in order, or the least maxClasses+1 of them
	unit         float64   // of the answers' last decimal place, or 0
	mean, spread float64
	constant     float64 // the best single answer
}

func newJudge(schema graphfile.Schema, samples []*sample) *judge {
	var answers []float64
	for _, s := range samples {
		answers = append(answers, s.Answers...)
	}
	j := &judge{rounding: rounding{Classes: len(schema.Answer.Categories)}, constant: commonest(answers)}
	answers = slices.DeleteFunc(answers, math.IsNaN)
	slices.Sort(answers)
	for slices.ContainsFunc(answers, func(v float64) bool { return roundTo(v, j.Places) != v }) {
		if j.Places++; j.Places > maxPlaces {
			j.Places = anyPlaces
			break
		}
	}
	if j.whole = j.Places == 0; j.Places != anyPlaces {
		j.unit = math.Pow10(-j.Places)
	}
	if j.mean, j.spread = stat.PopMeanStdDev(answers, nil); !(j.spread > 0) {
		j.mean, j.spread = 0, 1
	}
	levels := slices.Compact(slices.Clone(answers))
	j.levels = levels[:min(len(levels), max(j.Classes, maxClasses)+1)]
	j.named = j.Classes > 0 || schema.Kind == graphfile.Parents || j.whole && len(levels) == 2
	if !j.named && len(levels) > maxClasses {
		j.constant = answers[len(answers)/2]
	}
	return j
}

// commonest returns the commonest of some numbers, which it sorts, or NaN if there are none.
func commonest(values []float64) float64 {
	slices.Sort(values)
	common, most := math.NaN(), 0
	for first, end := 0, 0; first < len(values); first = end {
		for end < len(values) && same(values[end], values[first]) {
			end++
		}
		if end-first > most {
			common, most = values[first], end-first
		}
	}
	return common
}

func same(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

func (j *judge) isWithin(share, answer, truth float64) bool {
	if j.whole {
		return same(math.Round(answer), truth)
	}
	return same(answer, truth) || math.Abs(answer-truth) <= max(share*math.Abs(truth), 1.5*j.unit)
}

func (j *judge) isExact(answer, truth float64) bool { return j.isWithin(exactness, answer, truth) }

// A score is how well a network answers some graphs. Each field is a mean over their answers.
type score struct {
	right, exact float64
	miss         float64 // the absolute error; for named answers, 1 if it is wrong

	// loss is what model selection minimises. For numbers it is the root of the error, in standard deviations, which
	// rewards being exact yet still tells near from far.
	loss float64

	answers float64 // their count
}

func (s *score) add(t score) {
	total := s.answers + t.answers
	mix := func(a, b float64) float64 { return (a*s.answers + b*t.answers) / max(total, 1) }
	*s = score{mix(s.right, t.right), mix(s.exact, t.exact), mix(s.miss, t.miss), mix(s.loss, t.loss), total}
}

// worstError is the most standard deviations that one answer can lose.
const worstError = 4

func (j *judge) scoreOne(ctx context.Context, net network, g *sample) (s score) {
	for i, answer := range j.apply(net.answer(ctx, g)) {
		truth := g.Answers[i]
		miss := math.Abs(answer - truth)
		switch {
		case same(answer, truth):
			miss = 0
		case j.named:
			miss = 1
		case math.IsNaN(miss): // one of the two is null
			miss = j.spread
		}
		s.right += indicator(j.isWithin(Tolerance, answer, truth))
		s.exact += indicator(j.isExact(answer, truth))
		if s.miss += miss; !j.named {
			miss = math.Sqrt(min(miss/j.spread, worstError))
		}
		s.loss += miss
	}
	n := max(float64(len(g.Answers)), 1)
	return score{s.right / n, s.exact / n, s.miss / n, s.loss / n, float64(len(g.Answers))}
}

func (j *judge) score(ctx context.Context, net network, samples []*sample) (s score) {
	for _, g := range samples {
		s.add(j.scoreOne(ctx, net, g))
	}
	return s
}

// meanAndError returns the mean over answers of something scored on each graph, and its standard error. Graphs are
// independent, but one graph's answers are not. From a single graph, the error is as large as the mean.
func meanAndError(scores []score, of func(score) float64) (mean, standardError float64) {
	var answers, squares float64
	for _, s := range scores {
		mean, answers = mean+of(s)*s.answers, answers+s.answers
	}
	mean /= max(answers, 1)
	if len(scores) < 2 {
		return mean, math.Abs(mean)
	}
	for _, s := range scores {
		squares += math.Pow((of(s)-mean)*s.answers/max(answers, 1), 2)
	}
	return mean, math.Sqrt(squares * float64(len(scores)) / float64(len(scores)-1))
}
