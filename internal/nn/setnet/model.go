package setnet

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/nn"
)

// A Sample is a set and the answer to a question about it.
type Sample struct {
	Objects nn.Matrix // a row for each object, of which there is at least one
	Answer  float64   // a number, or the index of a class
}

// A Model is a network with its weights. To save one, keep its three fields;
// to load it, call [Build] and fill Params.
type Model struct {
	Design  Design
	Scaling Scaling
	Params  *nn.Params

	net network
}

var errNoSamples = errors.New("there are no samples to learn from")

// New returns an untrained model, with weights drawn from seed and the scaling of samples.
func New(d Design, samples []Sample, seed uint64) (*Model, error) {
	if len(samples) == 0 {
		return nil, errNoSamples
	}
	if d.Features == 0 {
		d.Features = samples[0].Objects.Cols
	}
	if d.Objects == 0 {
		d.Objects = 1
		for _, s := range samples {
			d.Objects = max(d.Objects, s.Objects.Rows)
		}
	}
	d = d.withDefaults()
	if err := d.Check(); err != nil {
		return nil, err
	}
	if err := d.checkSamples(samples); err != nil {
		return nil, err
	}
	m, err := Build(d, measure(d, samples))
	if err != nil {
		return nil, err
	}
	m.Params.Init(rand.New(rand.NewPCG(seed, weightStream)))
	if n, ok := m.net.(initialiser); ok {
		n.initialise()
	}
	return m, nil
}

// An initialiser is a network that adjusts its freshly drawn weights.
type initialiser interface{ initialise() }

// The streams of a seed, far from the small numbers that callers use for data.
const (
	weightStream = 1<<32 + iota
	orderStream
)

// Build returns a model whose weights are all zero.
func Build(d Design, s Scaling) (*Model, error) {
	d = d.withDefaults()
	if err := d.Check(); err != nil {
		return nil, err
	}
	if len(s.Centres) != d.Features || len(s.Scales) != d.Features {
		return nil, fmt.Errorf("the scaling has %d centres and %d scales for %d features", len(s.Centres), len(s.Scales), d.Features)
	}
	m := &Model{Design: d, Scaling: s, Params: new(nn.Params)}
	m.net = architectures[d.Network].build(m.Params, d)
	return m, nil
}

func (d Design) checkSet(set nn.Matrix) error {
	switch {
	case set.Rows == 0:
		return errors.New("the set is empty; it needs at least one object")
	case set.Cols != d.Features:
		return fmt.Errorf("objects have %d features, want %d", set.Cols, d.Features)
	case set.Rows > d.MaxObjects():
		return fmt.Errorf("the set has %d objects, and this %s takes at most %d; use smaller sets or another network", set.Rows, d.Network, d.MaxObjects())
	}
	if i := slices.IndexFunc(set.Data, func(x float32) bool { return !finite(float64(x)) }); i >= 0 {
		return fmt.Errorf("feature %d of object %d is %v, want a finite number", i%set.Cols+1, i/set.Cols+1, set.Data[i])
	}
	return nil
}

func (d Design) checkSamples(samples []Sample) error {
	if len(samples) == 0 {
		return errNoSamples
	}
	for i, s := range samples {
		switch err := d.checkSet(s.Objects); {
		case err != nil:
			return fmt.Errorf("sample %d: %w", i+1, err)
		case !finite(s.Answer):
			return fmt.Errorf("sample %d: the answer is %v, want a finite number", i+1, s.Answer)
		case d.Classes > 0 && (s.Answer != math.Floor(s.Answer) || s.Answer < 0 || s.Answer >= float64(d.Classes)):
			return fmt.Errorf("sample %d: the answer is %v, want a class from 0 to %d", i+1, s.Answer, d.Classes-1)
		}
	}
	return nil
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// Predict returns a number, not rounded, or the index of a class for each
// sample. It does not read their answers. Many goroutines may call it at once.
func (m *Model) Predict(ctx context.Context, samples []Sample) ([]float64, error) {
	for i, s := range samples {
		if err := m.Design.checkSet(s.Objects); err != nil {
			return nil, fmt.Errorf("sample %d: %w", i+1, err)
		}
	}
	answers := make([]float64, len(samples))
	size, workers := m.shardSize(samples), runtime.GOMAXPROCS(0)
	var wg sync.WaitGroup
	for worker := range min(workers, (len(samples)+size-1)/size) {
		wg.Go(func() {
			var t nn.Tape
			var b batch
			for from := worker * size; from < len(samples) && ctx.Err() == nil; from += workers * size {
				to := min(from+size, len(samples))
				t.Reset()
				b.load(&t, samples[from:to], m.Scaling)
				m.decode(answers[from:to], m.net.forward(&t, &b))
			}
		})
	}
	wg.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return answers, nil
}

// decode sets dst to the answers that the rows of y stand for.
func (m *Model) decode(dst []float64, y *nn.Value) {
	for i := range dst {
		if m.Design.Classes > 0 {
			dst[i] = float64(nn.Argmax(y.Row(i)))
		} else {
			dst[i] = float64(y.Data[i])*m.Scaling.AnswerUnit + m.Scaling.AnswerCentre
		}
	}
}

const (
	// shardNumbers is how many numbers a layer should hold in a shard of work:
	// 128 KB, so that all the layers of a pass stay in the second-level cache.
	shardNumbers = 1 << 15

	// shardSets bounds a shard of tiny sets, which some networks stack one by one.
	shardSets = 256
)

// shardSize returns how many of samples make a shard.
func (m *Model) shardSize(samples []Sample) int {
	rows, a := 1, architectures[m.Design.Network]
	for _, s := range samples {
		rows += a.rows(s.Objects.Rows)
	}
	return min(max(shardNumbers*len(samples)/(rows*m.Design.Width), 1), shardSets)
}
