package aggregate

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/likewise/likewise/internal/format/setfile"
)

const (
	// maxListed bounds the aggregates of a wide table. The main ones come first.
	maxListed = 1200

	// maxSurveyed is about how many objects a survey looks at.
	maxSurveyed = 50_000

	// A category is counted by itself if it is among the commonest maxLevels of its
	// feature, and at least minLevelObjects have it.
	maxLevels       = 40
	minLevelObjects = 5

	// Categories also get scores if their feature has more than fewLevels.
	fewLevels = 12

	// maxPivots bounds the aggregates of one feature within each category of another, and the shares of codes.
	maxPivots = 48
)

// A Survey says which fields of some sets are worth aggregating.
type Survey struct {
	numbers []Field       // the features that are numbers or dates, and that vary
	parts   []Field       // functions of those
	blanks  []Condition   // of each that has any
	levels  [][]Condition // the common values of each feature of categories, and of weekdays
	codes   [][]Condition // the values of each number that has only a few, and so may stand for categories
	named   []int         // the features of categories
	many    []int         // those with more than fewLevels
	keys    []Field       // the numbers that put the objects of a set in order, such as dates

	schema    setfile.Schema
	sizesVary bool
	largest   int // set
}

// NewSurvey looks at the sets, but not at their answers.
func NewSurvey(schema setfile.Schema, sets []setfile.Set) *Survey {
	s := &Survey{schema: schema}
	var objects [][]float64
	for i, set := range sets {
		s.sizesVary, s.largest = s.sizesVary || len(set.Objects) != len(sets[0].Objects), max(s.largest, len(set.Objects))
		if objects = append(objects, set.Objects...); len(objects) > maxSurveyed {
			sets = sets[:i+1]
			break
		}
	}
	for f, column := range schema.Features {
		field := Field{Feature: f}
		values := field.known(objects)
		if column.Categories != nil {
			s.addCategories(field, values)
			continue
		}
		if len(values) < len(objects) {
			s.blanks = append(s.blanks, Condition{Field{Feature: f, Part: Blank}, Is, 1})
		}
		if varies(values) {
			s.addNumber(field, values, objects)
			if schema.IsDate(f) || orders(field, sets) {
				s.keys = append(s.keys, field)
			}
		}
	}
	return s
}

// known returns the field of each object in which it is not blank.
func (f *Field) known(objects [][]float64) (values []float64) {
	for _, object := range objects {
		if v := f.value(object); !math.IsNaN(v) {
			values = append(values, v)
		}
	}
	return values
}

func varies(values []float64) bool {
	return slices.ContainsFunc(values, func(v float64) bool { return v != values[0] })
}

func (s *Survey) addCategories(f Field, values []float64) {
	counts := make(map[float64]int)
	for _, v := range values {
		counts[v]++
	}
	if len(counts) < 2 {
		return
	}
	if f.Part == "" {
		s.named = append(s.named, f.Feature)
	}
	if len(counts) > fewLevels {
		s.many = append(s.many, f.Feature)
	}
	var levels []Condition
	for _, v := range slices.SortedFunc(maps.Keys(counts), func(a, b float64) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		if len(levels) < maxLevels && (counts[v] >= minLevelObjects || len(counts) <= fewLevels) {
			levels = append(levels, Condition{f, Is, v})
		}
	}
	s.levels = append(s.levels, levels)
}

func (s *Survey) addNumber(f Field, values []float64, objects [][]float64) {
	const longTail = 1.5 // the skewness above which a linear model is better off with a logarithm
	s.numbers = append(s.numbers, f)
	if !s.schema.IsDate(f.Feature) {
		if codes := codesOf(f, values); codes != nil {
			s.codes = append(s.codes, codes)
		}
		if math.Abs(stat.Skew(values, nil)) > longTail {
			s.parts = append(s.parts, Field{Feature: f.Feature, Part: Logarithm})
		}
		return
	}
	for _, part := range []Part{Month, Day, Weekday, Hour, YearSine, YearCosine} {
		f.Part = part
		if values := f.known(objects); varies(values) {
			s.parts = append(s.parts, f)
			if part == Weekday {
				s.addCategories(f, values)
			}
		}
	}
}

// codesOf returns a condition for each of a field's values, if those are few and whole.
func codesOf(f Field, values []float64) (codes []Condition) {
	var distinct []float64
	for _, v := range values {
		if i, seen := slices.BinarySearch(distinct, v); !seen {
			if distinct = slices.Insert(distinct, i, v); len(distinct) > fewLevels || v != math.Round(v) {
				return nil
			}
		}
	}
	for _, v := range distinct {
		codes = append(codes, Condition{f, Is, v})
	}
	return codes
}

// orders reports whether a field tells the place of an object in its set, as the number
// of a day or of a visit does. It then rises or falls from row to row, or has few values
// and yet never repeats in a set.
func orders(f Field, sets []setfile.Set) bool {
	const nearlyAll = 0.95
	var steps, rises, falls, repeats float64
	distinct, largest := make(map[float64]bool), 0
	for _, set := range sets {
		values := f.known(set.Objects)
		for i, v := range values {
			if distinct[v] = true; i == 0 {
				continue
			}
			steps++
			if v >= values[i-1] {
				rises++
			}
			if v <= values[i-1] {
				falls++
			}
		}
		largest = max(largest, len(values))
		slices.Sort(values)
		repeats += float64(len(values) - len(slices.Compact(values)))
	}
	return repeats < steps/2 && (max(rises, falls) >= nearlyAll*steps || repeats == 0 && len(distinct) <= 2*largest)
}

// Usual returns the aggregates that models are given: the main ones, and then the rest.
func (s *Survey) Usual() (main, rest []Aggregate) {
	const maxKeys = 2
	main = []Aggregate{{Statistic: Count}}
	main = append(main, each(slices.Concat(s.numbers, s.parts), Mean)...)
	for _, c := range slices.Concat(s.blanks, slices.Concat(s.levels...)) {
		main = append(main, Aggregate{Statistic: Share, Where: []Condition{c}})
		if s.sizesVary {
			rest = append(rest, Aggregate{Statistic: Count, Where: []Condition{c}})
		}
	}
	if codes := slices.Concat(s.codes...); len(codes) <= maxPivots {
		for _, c := range codes {
			rest = append(rest, Aggregate{Statistic: Share, Where: []Condition{c}})
		}
	}
	if s.largest > 1 {
		for _, key := range s.keys[:min(len(s.keys), maxKeys)] {
			rest = append(s.ends(key), rest...)
		}
		statistics := []Statistic{Min, Max, Deviation, Median}
		if s.sizesVary {
			statistics = append(statistics, Sum)
		}
		rest = append(each(s.numbers, statistics...), rest...)
		for _, f := range s.named {
			rest = append(rest, Aggregate{Statistic: Distinct, Of: &Field{Feature: f}})
		}
		for _, f := range s.numbers {
			if s.schema.IsDate(f.Feature) {
				rest = append(rest, Aggregate{Statistic: Range, Of: &f})
			}
		}
		rest = append(rest, s.pivots()...)
	}
	// The sum of some dates means nothing.
	rest = slices.DeleteFunc(rest, func(a Aggregate) bool { return a.Statistic == Sum && s.schema.IsDate(a.Of.Feature) })
	main = main[:min(len(main), maxListed)]
	return main, rest[:min(len(rest), maxListed-len(main))]
}

// each returns each statistic of each field.
func each(fields []Field, statistics ...Statistic) (list []Aggregate) {
	for _, statistic := range statistics {
		for _, f := range fields {
			list = append(list, Aggregate{Statistic: statistic, Of: &f})
		}
	}
	return list
}

// ends returns the other numbers of the first and the last object, in the order of key.
func (s *Survey) ends(key Field) (list []Aggregate) {
	for _, a := range each(s.numbers, Last, First) {
		if a.By = &key; a.Of.Feature != key.Feature {
			list = append(list, a)
		}
	}
	return list
}

// pivots returns the mean of each number within each category, for as many features of few categories as fit.
func (s *Survey) pivots() (list []Aggregate) {
	for _, levels := range s.levels {
		if len(levels) == 0 || len(levels) > fewLevels || levels[0].Part != "" || len(list)+len(levels)*len(s.numbers) > maxPivots {
			continue
		}
		for _, c := range levels {
			for _, a := range each(s.numbers, Mean) {
				a.Where = []Condition{c}
				list = append(list, a)
			}
		}
	}
	return list
}

// Narrow returns a survey of only the features that say most of the targets by themselves, if
// there are too many to try in twos.
func (s *Survey) Narrow(sets []setfile.Set, targets []float64) *Survey {
	const most = 20
	if len(s.numbers)+len(s.named) <= most {
		return s
	}
	sets = sets[:max(setsWithin(sets, maxSurveyed/most), min(minSearchSets, len(sets)))]
	costs := make(map[int]float64)
	list := each(s.numbers, Mean, Sum, Min, Max)
	for _, c := range slices.Concat(s.levels...) {
		list = append(list, Aggregate{Statistic: Share, Where: []Condition{c}})
	}
	for _, a := range list {
		a.OrZero = true
		f := a.Fields()[0].Feature
		costs[f] = min(costs[f], Cost(a.Column(sets), targets[:len(sets)]))
	}
	kept := slices.SortedFunc(maps.Keys(costs), func(a, b int) int { return cmp.Or(cmp.Compare(costs[a], costs[b]), a-b) })
	kept = kept[:min(len(kept), most)]
	dropped := func(f Field) bool { return !slices.Contains(kept, f.Feature) }
	allDropped := func(group []Condition) bool { return len(group) == 0 || dropped(group[0].Field) }
	out := *s
	out.numbers, out.parts = slices.DeleteFunc(slices.Clone(s.numbers), dropped), slices.DeleteFunc(slices.Clone(s.parts), dropped)
	out.levels, out.codes = slices.DeleteFunc(slices.Clone(s.levels), allDropped), slices.DeleteFunc(slices.Clone(s.codes), allDropped)
	return &out
}

// Simple returns the aggregates without conditions that a question could be about, the plainest first.
// They take every two numbers together, so a survey of many should be narrowed.
func (s *Survey) Simple() []Aggregate {
	list := append([]Aggregate{{Statistic: Count}}, each(s.numbers, Sum, Mean, Max, Min, Range, Median, Distinct, Deviation)...)
	for _, f := range s.named {
		list = append(list, Aggregate{Statistic: Distinct, Of: &Field{Feature: f}})
	}
	for i, f := range s.numbers {
		list = append(list, s.ends(f)...)
		for _, a := range each(s.numbers[:i], Sum, Mean, Max) {
			a.Times = &f
			list = append(list, a)
		}
	}
	for i := range list {
		list[i].OrZero = true
	}
	return list
}

// Scored returns, for each feature of many categories, aggregates of a score for each
// category: the mean target of the sets that have it, shrunk toward that of all sets. It
// also returns their columns. There, set i is scored without the sets of fold i % folds,
// or a model would learn to read a set's own answer from its rare names.
func (s *Survey) Scored(sets []setfile.Set, targets []float64, folds int) (list []Aggregate, columns [][]float64) {
	statistics := []Statistic{Mean}
	if s.largest > 1 {
		statistics = append(statistics, Sum, Max)
	}
	for _, f := range s.many {
		scores := func(without int) []Field {
			return []Field{{Feature: f, Scores: score(sets, targets, f, len(s.schema.Features[f].Categories), func(i int) bool { return i%folds != without })}}
		}
		first := len(list)
		list = append(list, each(scores(-1), statistics...)...)
		for range statistics {
			columns = append(columns, make([]float64, len(sets)))
		}
		for fold := range folds {
			var held []setfile.Set
			for i := fold; i < len(sets); i += folds {
				held = append(held, sets[i])
			}
			for j, a := range each(scores(fold), statistics...) {
				for n, v := range a.Column(held) {
					columns[first+j][fold+n*folds] = v
				}
			}
		}
	}
	return list, columns
}

// score returns the score of each category of a feature, from the sets that count.
func score(sets []setfile.Set, targets []float64, feature, categories int, counts func(set int) bool) []float32 {
	const prior = 3 // sets' worth of the overall mean that each category starts with
	var mean, n float64
	for i, y := range targets {
		if counts(i) {
			n++
			mean += (y - mean) / n
		}
	}
	sums, weights := make([]float64, categories), make([]float64, categories)
	for i, set := range sets {
		for _, object := range set.Objects {
			if v := object[feature]; counts(i) && !math.IsNaN(v) {
				share := 1 / float64(len(set.Objects))
				sums[int(v)] += share * (targets[i] - mean)
				weights[int(v)] += share
			}
		}
	}
	scores := make([]float32, categories)
	for c := range scores {
		scores[c] = float32(sums[c] / (weights[c] + prior))
	}
	return scores
}
