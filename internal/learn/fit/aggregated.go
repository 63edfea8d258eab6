package fit

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/learn/aggregate"
	"github.com/likewise/likewise/internal/learn/tabular"
)

// An aggregated model is no network: it takes aggregates of a set, and gives them to linear terms and trees.
type aggregated struct {
	Aggregates  []aggregate.Aggregate `json:"aggregates,omitempty"`
	Outputs     tabular.Model         `json:"outputs"`
	NonNegative bool                  `json:"nonNegative,omitempty"` // no answer was below 0, so none is predicted
}

func (a *aggregated) predict(code coding, dst []prediction, sets []setfile.Set) {
	columns := make([][]float64, len(a.Aggregates))
	for j := range columns {
		columns[j] = a.Aggregates[j].Column(sets)
	}
	row := make([]float64, len(columns))
	for i := range dst {
		for j, column := range columns {
			row[j] = column[i]
		}
		dst[i] = a.decode(code, a.Outputs.Predict(row))
	}
}

func (a *aggregated) decode(code coding, outputs []float64) prediction {
	switch {
	case len(code.Values) == 1:
		return prediction{code.Values[0], []float64{1}}
	case code.Values != nil:
		p := tabular.Probabilities(outputs)
		return prediction{code.Values[floats.MaxIdx(p)], p}
	case a.NonNegative:
		return prediction{answer: max(outputs[0], 0)}
	}
	return prediction{answer: outputs[0]}
}

const (
	// maxCells bounds sets × aggregates × outputs, to some 100 MB and a few seconds. Larger
	// data gives only its first sets to the models on aggregates, but at least minTableSets.
	maxCells     = 1 << 23
	minTableSets = 2000

	// maxFewClasses is the most classes that each get their own search for conditions and their
	// own scores of names, and the most whole answers that aggregates also try as classes.
	maxFewClasses = 8
)

// An aggregation is the work on some training sets that all models on aggregates share.
type aggregation struct {
	*dataset
	sets    []setfile.Set
	answers []float64
	answer  column // their statistics
	survey  *aggregate.Survey

	targets  [][]float64         // the answers, or for each of a few classes whether a set has it
	found    [][]aggregate.Found // for each target
	narrowed *aggregate.Survey   // for the last
}

func (d *dataset) aggregate(sets []setfile.Set, stop func() bool) *aggregation {
	a := &aggregation{dataset: d, survey: aggregate.NewSurvey(d.schema, sets)}
	main, rest := a.survey.Usual()
	cells := (len(main) + len(rest)) * max(len(d.schema.Answer.Categories)-1, 1)
	a.sets = sets[:min(len(sets), max(maxCells/cells, minTableSets))]
	a.answers = answersOf(a.sets)
	a.answer = describe(a.answers, d.categorical())
	switch {
	case !d.categorical() || len(a.answer.values) == 2:
		a.targets = [][]float64{a.answers}
	case len(a.answer.values) <= maxFewClasses:
		for _, class := range a.answer.values {
			a.targets = append(a.targets, mapped(a.answers, func(y float64) float64 { return float64(bit(y == class)) }))
		}
	}
	for _, target := range a.targets {
		a.narrowed = a.survey.Narrow(a.sets, target)
		a.found = append(a.found, a.narrowed.Search(a.sets, target, stop))
	}
	return a
}

func answersOf(sets []setfile.Set) []float64 {
	return mapped(sets, func(s setfile.Set) float64 { return s.Answer })
}

func mapped[From, To any](list []From, f func(From) To) []To {
	out := make([]To, len(list))
	for i, v := range list {
		out[i] = f(v)
	}
	return out
}

// An aggregateTable has a column for each of some aggregates. No two are equal, and none is constant.
type aggregateTable struct {
	tabular.Problem
	aggregates []aggregate.Aggregate
	seen       map[uint64]bool // the columns' hashes
}

func (t *aggregateTable) add(a aggregate.Aggregate, column []float64) {
	hash := fnv.New64a()
	_ = binary.Write(hash, binary.LittleEndian, column) // a hash takes any bytes
	if !t.seen[hash.Sum64()] && slices.ContainsFunc(column, func(v float64) bool { return cmp.Compare(v, column[0]) != 0 }) {
		t.seen[hash.Sum64()] = true
		t.aggregates, t.Columns = append(t.aggregates, a), append(t.Columns, column)
	}
}

// table takes the usual aggregates, the scores of names, and the conditions that the search found.
func (a *aggregation) table(stop func() bool) *aggregateTable {
	t := &aggregateTable{seen: make(map[uint64]bool)}
	addAll := func(list []aggregate.Aggregate) {
		for i := 0; i < len(list) && !stop(); i++ {
			t.add(list[i], list[i].Column(a.sets))
		}
	}
	main, rest := a.survey.Usual()
	addAll(main)
	for _, target := range a.targets {
		list, columns := a.survey.Scored(a.sets, target, tabular.Folds)
		for j := range list {
			t.add(list[j], columns[j])
		}
	}
	t.Main = len(t.Columns)
	addAll(rest)

	// The search saw all these sets' answers, so cross-validation would overrate what it found
	// by luck. A find is therefore added only if it explains much that no other column does.
	const clearGain = 0.1 // nats a set, which is 18% of the variance that is left
	for k, target := range a.targets {
		bar := 0.0
		for _, column := range t.Columns {
			bar = min(bar, aggregate.Cost(column, target))
		}
		if found := a.found[k]; len(found) > 0 && found[0].Cost < bar-clearGain*float64(len(a.sets)) {
			addAll([]aggregate.Aggregate{found[0].Aggregate})
		}
	}
	return t
}

// codings returns the ways in which models on aggregates are to give the answer.
func (a *aggregation) codings() []coding {
	number, classes := coding{Mean: a.answer.mean, Spread: a.answer.spread}, coding{Values: a.answer.values}
	switch {
	case a.onlyClasses(a.answer):
		return []coding{classes}
	case a.whole && len(a.answer.values) > 2 && len(a.answer.values) <= maxFewClasses:
		return []coding{number, classes}
	}
	return []coding{number}
}

// An aggregateFit has the best model of each kind, the best first by cross-validation.
type aggregateFit struct {
	models []*Model
	tabular.Effort
}

// fit trains models of one kind, or of all if that is empty, by the given timer.
func (a *aggregation) fit(only tabular.Kind, seed uint64, timer timer) aggregateFit {
	const tableShare = 0.5
	late := timer.part(tableShare).done
	t := a.table(late)
	out, best := aggregateFit{Effort: tabular.Effort{Complete: !late()}}, math.Inf(1)
	codings := a.codings()
	for n, code := range codings {
		t.Answers, t.Classes = a.answers, len(code.Values)
		if code.Values != nil {
			t.Answers = mapped(a.answers, code.encode)
		}
		fitted, effort := tabular.Fit(t.Problem, only, seed, timer.part(1/float64(len(codings)-n)).spent)
		out.Work, out.Complete = out.Work+effort.Work, out.Complete && effort.Complete
		fitted = slices.DeleteFunc(fitted, func(f tabular.Fitted) bool { return only != "" && f.Kind != only })
		if len(fitted) == 0 {
			continue
		}
		models := mapped(fitted, func(f tabular.Fitted) *Model { return a.model(string(f.Kind), code, t.aggregates, f.Model) })
		if loss := a.heldOutLoss(models[0], fitted[0]); loss < best {
			out.models, best = append(models, out.models...), loss
		} else {
			out.models = append(out.models, models...)
		}
	}
	return out
}

// heldOutLoss returns the loss of a model in its cross-validation, as a [score] would have it.
func (a *aggregation) heldOutLoss(m *Model, f tabular.Fitted) (mean float64) {
	for i, truth := range a.answers {
		if outputs, ok := f.HeldOut[i]; ok {
			_, loss := a.compare(m.aggregated.decode(m.coding, outputs).answer, truth)
			mean += loss / float64(len(f.HeldOut))
		}
	}
	return mean
}

// model returns outputs as a model, with only the aggregates that they read.
func (a *aggregation) model(name string, code coding, aggregates []aggregate.Aggregate, outputs tabular.Model) *Model {
	m := a.newModel(name, code)
	m.aggregated = &aggregated{
		Aggregates:  mapped(outputs.Columns(), func(j int) aggregate.Aggregate { return aggregates[j] }),
		Outputs:     outputs.Compact(),
		NonNegative: code.Values == nil && slices.Min(a.answers) >= 0 && name != formulaName,
	}
	return m
}

// constant returns the model that gives every set the median answer, or the commonest class.
func (d *dataset) constant() *Model {
	a := &aggregation{dataset: d, answers: answersOf(d.train)}
	a.answer = describe(a.answers, d.categorical())
	code, answers := a.codings()[0], a.answers
	if code.Values != nil {
		answers = mapped(answers, code.encode)
	}
	return a.model(string(tabular.Constant), code, nil, tabular.BestConstant(answers, len(code.Values)))
}
