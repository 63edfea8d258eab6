// Package aggregate turns a set of objects into a few numbers, such as the mean of a
// feature, or a count of the objects that pass a test.
//
// list.go chooses the aggregates that models are usually given, search.go looks for one
// with conditions that follows the answers, and phrase.go puts one into words.
package aggregate

import (
	"errors"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/likewise/likewise/internal/format/setfile"
)

// An Aggregate is a statistic of the objects that pass its conditions. It leaves out those whose field is blank.
type Aggregate struct {
	Statistic Statistic   `json:"statistic"`
	Of        *Field      `json:"of,omitempty"`    // nil for a statistic that only counts
	Times     *Field      `json:"times,omitempty"` // if set, it multiplies Of
	By        *Field      `json:"by,omitempty"`    // what orders the objects, for First and Last
	Where     []Condition `json:"where,omitempty"`

	// OrZero makes a statistic of no objects 0, where it would be NaN.
	OrZero bool `json:"orZero,omitempty"`
}

// A Statistic makes one number of many.
type Statistic string

// The statistics. The first three only count.
const (
	Count     Statistic = "count"
	Share     Statistic = "share" // of the set's objects
	Any       Statistic = "any"   // 1 or 0
	Sum       Statistic = "sum"
	Mean      Statistic = "mean"
	Min       Statistic = "min"
	Max       Statistic = "max"
	Range     Statistic = "range"
	Deviation Statistic = "deviation"
	Median    Statistic = "median"
	Distinct  Statistic = "distinct"
	First     Statistic = "first" // of the object with the least By, or the mean of those that tie
	Last      Statistic = "last"
)

// A Field is a number that is read from one feature of an object.
type Field struct {
	Feature int  `json:"feature"`
	Part    Part `json:"part,omitempty"`

	// Scores, if any, has what each category stands for. An unknown one stands for 0.
	Scores []float32 `json:"scores,omitempty"`
}

// A Part is a function of a feature's value. The empty one is the value itself.
type Part string

// The parts. All but the first two are of dates.
const (
	Blank      Part = "blank" // 1 or 0
	Logarithm  Part = "logarithm"
	Month      Part = "month"   // from 1
	Day        Part = "day"     // of the month
	Weekday    Part = "weekday" // from 1, for Monday
	Hour       Part = "hour"    // with its fraction
	YearSine   Part = "year-sine"
	YearCosine Part = "year-cosine"
)

const (
	secondsPerDay  = 24 * 60 * 60
	radiansPerYear = 2 * math.Pi / (365.2425 * secondsPerDay) // for each second
)

func date(seconds float64) time.Time { return time.Unix(int64(seconds), 0).UTC() }

// parts has the function of each part, for a value that is not blank.
var parts = map[Part]func(float64) float64{
	Blank:      func(float64) float64 { return 0 },
	Logarithm:  math.Asinh, // which is near a logarithm, and defined everywhere
	Month:      func(v float64) float64 { return float64(date(v).Month()) },
	Day:        func(v float64) float64 { return float64(date(v).Day()) },
	Weekday:    func(v float64) float64 { return float64((date(v).Weekday()+6)%7 + 1) },
	Hour:       func(v float64) float64 { return (v - secondsPerDay*math.Floor(v/secondsPerDay)) / time.Hour.Seconds() },
	YearSine:   func(v float64) float64 { return math.Sin(v * radiansPerYear) },
	YearCosine: func(v float64) float64 { return math.Cos(v * radiansPerYear) },
}

func (f *Field) value(object []float64) float64 {
	v := object[f.Feature]
	switch blank := math.IsNaN(v); {
	case f.Scores != nil && blank:
		return 0
	case f.Scores != nil:
		return float64(f.Scores[int(v)])
	case f.Part == Blank && blank:
		return 1
	case f.Part == "" || blank:
		return v
	}
	return parts[f.Part](v)
}

// A Condition compares a field with a value. A blank field fails it.
type Condition struct {
	Field
	Test  Test    `json:"test"`
	Value float64 `json:"value"`
}

// A Test is a comparison, named as it is said.
type Test string

// The tests.
const (
	Over    Test = "over"
	AtLeast Test = "at least"
	Under   Test = "under"
	AtMost  Test = "at most"
	Is      Test = "is"
	IsNot   Test = "is not"
)

// Passes reports whether v compares so with value.
func (t Test) Passes(v, value float64) bool {
	switch t {
	case Over:
		return v > value
	case AtLeast:
		return v >= value
	case Under:
		return v < value
	case AtMost:
		return v <= value
	case Is:
		return v == value
	default:
		return v < value || v > value
	}
}

func passes(object []float64, conditions []Condition) bool {
	for i := range conditions {
		if c := &conditions[i]; !c.Test.Passes(c.value(object), c.Value) {
			return false
		}
	}
	return true
}

// term returns what an object brings to the statistic, which is NaN if it is blank.
func (a *Aggregate) term(object []float64) float64 {
	switch {
	case a.Of == nil:
		return 1
	case a.Times != nil:
		return a.Of.value(object) * a.Times.value(object)
	}
	return a.Of.value(object)
}

// Column returns the aggregate of each set.
func (a *Aggregate) Column(sets []setfile.Set) []float64 {
	column := make([]float64, len(sets))
	var terms []float64
	for i, set := range sets {
		terms = a.appendTerms(terms[:0], set.Objects)
		column[i] = a.reduce(terms, len(set.Objects))
	}
	return column
}

func (a *Aggregate) appendTerms(terms []float64, objects [][]float64) []float64 {
	best := math.Inf(-1) // of By, with its sign changed for First
	for _, object := range objects {
		if !passes(object, a.Where) {
			continue
		}
		v := a.term(object)
		if math.IsNaN(v) {
			continue
		}
		if a.By != nil {
			key := a.By.value(object)
			if a.Statistic == First {
				key = -key
			}
			if key > best {
				best, terms = key, terms[:0]
			} else if key != best {
				continue
			}
		}
		terms = append(terms, v)
	}
	return terms
}

// reduce returns the statistic of the terms of a set of the given size. It may reorder them.
func (a *Aggregate) reduce(terms []float64, size int) float64 {
	n := len(terms)
	switch s := a.Statistic; {
	case n == 0 && (a.OrZero || a.Of == nil || s == Sum || s == Distinct):
		return 0
	case n == 0:
		return math.NaN()
	}
	switch a.Statistic {
	case Count, Sum:
		return floats.Sum(terms)
	case Share:
		return float64(n) / float64(size)
	case Min:
		return slices.Min(terms)
	case Max, Any:
		return slices.Max(terms)
	case Range:
		return slices.Max(terms) - slices.Min(terms)
	case Deviation:
		return math.Sqrt(max(stat.PopVariance(terms, nil), 0))
	case Median:
		slices.Sort(terms)
		return (terms[(n-1)/2] + terms[n/2]) / 2
	case Distinct:
		slices.Sort(terms)
		return float64(len(slices.Compact(terms)))
	default:
		return floats.Sum(terms) / float64(n)
	}
}

// Fields returns all that the aggregate reads.
func (a *Aggregate) Fields() (fields []Field) {
	for _, f := range []*Field{a.Of, a.Times, a.By} {
		if f != nil {
			fields = append(fields, *f)
		}
	}
	for _, c := range a.Where {
		fields = append(fields, c.Field)
	}
	return fields
}

// Check says why a stored aggregate cannot be taken of sets of a schema.
func (a *Aggregate) Check(schema setfile.Schema) error {
	if _, known := statisticPhrases[a.Statistic]; !known {
		return errors.New("an aggregate's statistic is unknown")
	}
	for _, f := range a.Fields() {
		switch {
		case f.Feature < 0 || f.Feature >= len(schema.Features), f.Part != "" && parts[f.Part] == nil:
			return errors.New("an aggregate is of no known feature")
		case f.Scores != nil && (len(f.Scores) == 0 || len(f.Scores) != len(schema.Features[f.Feature].Categories)):
			return errors.New("an aggregate's scores do not match its categories")
		}
	}
	return nil
}
