package fit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/learn/aggregate"
	"github.com/likewise/likewise/internal/learn/tabular"
)

const formulaName = "formula"

// A formula is a model of one aggregate that gives the answers exactly, and that can be put in words.
type formula struct {
	model *Model
	wrong int // of the sets on which it has been tried
}

const (
	// A formula may miss this share of the sets that the commonest answer misses, as real tables have a few mistakes.
	formulaSlack = 0.02

	// minSurprise is how unlikely, in nats, a guess of all the answers must be for a formula
	// that gets them to be no accident. The search tries some e^12 aggregates.
	minSurprise = 20
)

// formula returns the plainest of those that miss fewest training sets, or nil if none is nearly exact.
func (a *aggregation) formula(stop func() bool) (best *formula) {
	counts, commonest, surprise := make(map[float64]int), 0, 0.0
	for _, y := range a.answers {
		counts[y]++
		commonest = max(commonest, counts[y])
	}
	for _, y := range a.answers {
		surprise += math.Log(float64(len(a.answers)) / float64(counts[y]))
	}
	if surprise < minSurprise || len(a.targets) != 1 {
		return nil
	}
	allowed := int(formulaSlack * float64(len(a.answers)-commonest))
	tried := a.narrowed.Simple()
	for _, f := range a.found[0] {
		tried = append(tried, f.Aggregate)
	}
	for _, g := range tried {
		if stop() || allowed < 0 {
			break
		}
		// Most fail on the first few sets, which spares taking them of all.
		const few = 200
		try := a.line
		if len(counts) == 2 {
			try = a.threshold
		}
		if len(a.sets) > few && try(g, few, min(allowed, few/10)) == nil {
			continue
		}
		if f := try(g, len(a.sets), allowed); f != nil {
			best, allowed = f, f.wrong-1
		}
	}
	return best
}

// line returns the formula that scales and shifts an aggregate by round numbers, if it misses no
// more than allowed of the first count sets.
func (a *aggregation) line(g aggregate.Aggregate, count, allowed int) *formula {
	column, answers := g.Column(a.sets[:count]), a.answers[:count]
	lines := [][2]float64{{0, 1}}
	_, slope := stat.LinearRegression(column, answers, nil, false)
	const mostDigits = 4
	for digits := 1; digits <= mostDigits && !math.IsNaN(slope); digits++ {
		rounded := significant(slope, digits)
		shift := stat.Mean(answers, nil) - rounded*stat.Mean(column, nil)
		lines = append(lines, [2]float64{0, rounded}, [2]float64{significant(shift, digits), rounded})
	}
	for _, line := range lines {
		shift, scale := line[0], line[1]
		wrong, rounds := 0, false
		for i := 0; i < count && wrong <= allowed; i++ {
			v := shift + scale*column[i]
			if !a.agrees(v, answers[i]) {
				wrong++
			} else if !equal(v, answers[i]) {
				rounds = true
			}
		}
		if wrong <= allowed && scale != 0 {
			outputs := tabular.Model{{Bias: shift, Terms: []tabular.Term{{Weight: scale}}}}
			code := coding{Mean: a.answer.mean, Spread: a.answer.spread}
			m := a.model(formulaName, code, []aggregate.Aggregate{g}, outputs)
			m.phrase = linePhrase(g.Phrase(a.schema), shift, scale, rounds)
			return &formula{m, wrong}
		}
	}
	return nil
}

func significant(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64) // what was just formatted parses
	return v
}

// equal allows for the rounding errors of a sum.
func equal(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(math.Abs(a), math.Abs(b), 1e-3) }

// agrees reports whether v is the answer once it is rounded as the answers are, whichever way a half goes.
func (d *dataset) agrees(v, answer float64) bool {
	if !d.whole && d.places == 0 {
		return math.Abs(v-answer) <= math.Pow10(-maxPlaces)*math.Abs(answer) || equal(v, answer)
	}
	return math.Abs(v-answer) <= 0.5*math.Pow10(-d.places)*(1+1e-6)
}

func linePhrase(phrase string, shift, scale float64, rounds bool) string {
	number := setfile.Column{}.Format
	if scale != 1 {
		phrase = number(scale) + " times " + phrase
	}
	switch {
	case shift > 0:
		phrase += ", plus " + number(shift)
	case shift < 0:
		phrase += ", minus " + number(-shift)
	}
	if rounds {
		phrase += ", rounded"
	}
	return phrase
}

// threshold returns the formula that tells two answers apart by a threshold on an aggregate,
// if it misses no more than allowed of the first count sets.
func (a *aggregation) threshold(g aggregate.Aggregate, count, allowed int) *formula {
	type point struct{ value, answer float64 }
	points := make([]point, count)
	seconds := 0 // sets with the second answer
	for i, v := range g.Column(a.sets[:count]) {
		points[i] = point{v, a.answers[i]}
		seconds += int(bit(a.answers[i] == a.answer.values[1]))
	}
	slices.SortFunc(points, func(p, q point) int { return cmp.Compare(p.value, q.value) })
	fewest, cut, above := allowed+1, 0, 0
	wrong := count - seconds // if the second answer is given from point i on
	for i := 1; i < count; i++ {
		wrong += 2*int(bit(points[i-1].answer == a.answer.values[1])) - 1
		for class, wrong := range []int{count - wrong, wrong} {
			if wrong < fewest && !equal(points[i].value, points[i-1].value) {
				fewest, cut, above = wrong, i, class
			}
		}
	}
	if cut == 0 {
		return nil
	}
	test, value := aggregate.Separate(points[cut].value, points[cut-1].value)
	condition := fmt.Sprintf("%s is %s %s", g.Phrase(a.schema), test, g.Format(a.schema, value))
	if g.Statistic == aggregate.Any {
		condition = strings.TrimPrefix(g.Phrase(a.schema), "whether ")
	}
	if test == aggregate.AtLeast {
		value = math.Nextafter(value, math.Inf(-1))
	}
	odds := float32(2*above-1) * float32(math.Log(float64(count-fewest+1)/float64(fewest+1))) // by Laplace's rule
	outputs := tabular.Model{{Trees: []tabular.Tree{{Columns: []int{0}, Thresholds: []float64{value}, Leaves: []float32{-odds, odds}}}}}
	name := func(class int) string { return a.schema.Answer.Format(a.answer.values[class]) }
	m := a.model(formulaName, coding{Values: a.answer.values}, []aggregate.Aggregate{g}, outputs)
	m.phrase = fmt.Sprintf("%s if %s, and otherwise %s", name(above), condition, name(1-above))
	return &formula{m, fewest}
}
