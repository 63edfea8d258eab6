package fit

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// A Model is a trained network that answers sets. Many goroutines may use it at once.
type Model struct {
	Schema  setfile.Schema
	Network string
	Whole   bool // every answer is a whole number, or the index of a class

	places int // of decimals, to which answers are rounded unless it is 0
	coding coding
	net    network
}

// Predict returns the answer for each set, which must follow the model's schema.
func (m *Model) Predict(ctx context.Context, sets []setfile.Set) ([]float64, error) {
	for i, set := range sets {
		if most := m.net.maxObjects(); len(set.Objects) > most {
			return nil, fmt.Errorf("set %d has %d objects, and this model (%s) takes at most %d", i+1, len(set.Objects), m.Network, most)
		}
	}
	answers := make([]float64, len(sets))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for from, to := range chunks(m.net, sets) {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return answer(m.net, m.coding, answers[from:to], sets[from:to])
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i, v := range answers {
		if m.Whole || m.places > 0 {
			answers[i] = roundTo(v, m.places)
		} else if m.coding.Spread > 0 {
			// Digits beyond a millionth of the answers' spread are float32's noise.
			digits := math.Ceil(math.Log10(max(math.Abs(v), m.coding.Spread)/m.coding.Spread)) + 7
			answers[i], _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', int(min(digits, 17)), 64), 64)
		}
	}
	return answers, nil
}

// Ignores reports whether the network has dropped a feature.
func (m *Model) Ignores(feature int) bool { return !slices.Contains(featuresOf(m.net), feature) }

// chunks cuts sets into ranges small enough that a network's layers stay in the second-level cache.
func chunks(net network, sets []setfile.Set) iter.Seq2[int, int] {
	const most = 2048 // rows
	return func(yield func(from, to int) bool) {
		from, rows := 0, 0
		for i, set := range sets {
			rows += net.rows(len(set.Objects)) + 1
			if rows >= most || i == len(sets)-1 {
				if !yield(from, i+1) {
					return
				}
				from, rows = i+1, 0
			}
		}
	}
}

// answer sets dst to the answers for a chunk of sets, not yet rounded.
func answer(net network, code coding, dst []float64, sets []setfile.Set) error {
	outputs := setnet.Infer(net, func(b *setnet.Batch) { net.load(b, sets) })
	for i := range dst {
		dst[i] = code.decode(net, outputs.Row(i))
		if math.IsNaN(dst[i]) || math.IsInf(dst[i], 0) {
			return errors.New("the network overflowed (are the numbers like those that it was fitted to?)")
		}
	}
	return nil
}
