package fit

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// A Model answers sets. Many goroutines may use it at once.
type Model struct {
	Schema  setfile.Schema
	Network string // one of [Networks], or "constant"
	Whole   bool   // every answer is a whole number, or the index of a class

	places int // of decimals, to which answers are rounded unless it is 0
	coding coding
	phrase string // a formula in words; it is not stored

	// It has one of these.
	net        network
	aggregated *aggregated
}

// Predict returns the answer for each set, which must follow the model's schema.
func (m *Model) Predict(ctx context.Context, sets []setfile.Set) ([]float64, error) {
	predictions, err := m.predict(ctx, sets)
	if err != nil {
		return nil, err
	}
	return mapped(predictions, func(p prediction) float64 { return m.round(p.answer) }), nil
}

func (m *Model) round(v float64) float64 {
	switch {
	case m.Whole || m.places > 0:
		return roundTo(v, m.places)
	case m.coding.Spread <= 0:
		return v
	case m.net == nil:
		const digits = 12 // a sum's rounding errors lie beyond
		return significant(v, digits)
	}
	// Digits beyond a millionth of the answers' spread are float32's noise.
	digits := math.Ceil(math.Log10(max(math.Abs(v), m.coding.Spread)/m.coding.Spread)) + 7
	return significant(v, int(min(digits, 17)))
}

// Classes returns the answers that the model chooses among, or nil if it computes a number.
func (m *Model) Classes() []float64 { return slices.Clone(m.coding.Values) }

// Probabilities returns, for each set, that of each of [Model.Classes].
func (m *Model) Probabilities(ctx context.Context, sets []setfile.Set) ([][]float64, error) {
	predictions, err := m.predict(ctx, sets)
	if err != nil {
		return nil, err
	}
	return mapped(predictions, func(p prediction) []float64 { return p.probabilities }), nil
}

func (m *Model) predict(ctx context.Context, sets []setfile.Set) ([]prediction, error) {
	for i := 0; i < len(sets) && m.net != nil; i++ {
		if n, most := len(sets[i].Objects), m.net.maxObjects(); n > most {
			return nil, fmt.Errorf("set %d has %d objects, and this model (%s) takes at most %d", i+1, n, m.Network, most)
		}
	}
	predictions := make([]prediction, len(sets))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for from, to := range chunks(m.net, sets) {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			if m.net != nil {
				return infer(m.net, m.coding, predictions[from:to], sets[from:to])
			}
			m.aggregated.predict(m.coding, predictions[from:to], sets[from:to])
			return checkFinite(predictions[from:to])
		})
	}
	return predictions, group.Wait()
}

// Ignores reports whether the model never reads a feature.
func (m *Model) Ignores(feature int) bool { return m.reads(feature) == nil }

// reads says what the model reads of a feature, for [Use.As].
func (m *Model) reads(feature int) (as []string) {
	add := func(of int, meaning string) {
		if of == feature && !slices.Contains(as, meaning) {
			as = append(as, meaning)
		}
	}
	if m.net != nil {
		for _, in := range m.net.inputs() {
			add(in.Feature, in.meaning())
		}
		return as
	}
	meaning := "value"
	if m.Schema.Features[feature].Categories != nil {
		meaning = "category"
	}
	for _, a := range m.aggregated.Aggregates {
		for _, f := range a.Fields() {
			add(f.Feature, meaning)
		}
	}
	return as
}

// chunks cuts sets into ranges small enough that a network's layers stay in the second-level cache.
// Without a network, each object is a row.
func chunks(net network, sets []setfile.Set) iter.Seq2[int, int] {
	const most = 2048 // rows
	return func(yield func(from, to int) bool) {
		from, rows := 0, 0
		for i, set := range sets {
			n := len(set.Objects)
			if net != nil {
				n = net.rows(n)
			}
			rows += n + 1
			if rows >= most || i == len(sets)-1 {
				if !yield(from, i+1) {
					return
				}
				from, rows = i+1, 0
			}
		}
	}
}

// infer sets dst to a network's predictions for a chunk of sets.
func infer(net network, code coding, dst []prediction, sets []setfile.Set) error {
	outputs := setnet.Infer(net, func(b *setnet.Batch) { net.load(b, sets) })
	for i := range dst {
		dst[i] = code.decode(net, outputs.Row(i))
	}
	return checkFinite(dst)
}

func checkFinite(predictions []prediction) error {
	if slices.ContainsFunc(predictions, func(p prediction) bool { return math.IsNaN(p.answer) || math.IsInf(p.answer, 0) }) {
		return errors.New("the model overflowed (are the numbers like those that it was fitted to?)")
	}
	return nil
}
