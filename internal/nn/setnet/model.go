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

// A Model is a [Network] of one of this package's architectures. To save one, keep
// its three exported fields; to load it, call [Build] and fill Params.
type Model struct {
	Design  Design
	Scaling Scaling
	Params  *nn.Params

	net         layers
	inputLayers []nn.Dense // those of net, kept so that a step need not allocate
}

// New returns an untrained model, with weights drawn from seed and the scaling of samples.
func New(d Design, samples []Sample, seed uint64) (*Model, error) {
	if len(samples) == 0 {
		return nil, errors.New("there are no samples to learn from")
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

// A seed gives one random stream for the weights and one for the order of samples.
// Their numbers are far from the small ones that callers use to generate data.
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
	m.inputLayers = m.net.inputLayers()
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

// Forward implements [Network]. It returns a row for each set, which [Model.Answer] interprets.
func (m *Model) Forward(t *nn.Tape, b *Batch) *nn.Value {
	return m.net.forward(t, b, m.Scaling.apply(t, b.Objects))
}

// Answer returns what a row of output stands for: a number, not rounded, or the index of a class.
func (m *Model) Answer(output []float32) float64 {
	if m.Design.Classes > 0 {
		return float64(nn.Argmax(output))
	}
	return float64(output[0])*m.Scaling.AnswerUnit + m.Scaling.AnswerCentre
}

// Predict returns the answer for each sample, using all cores. It does not read
// the samples' own answers. Many goroutines may call it at once.
func (m *Model) Predict(ctx context.Context, samples []Sample) ([]float64, error) {
	for i, s := range samples {
		if err := m.Design.checkSet(s.Objects); err != nil {
			return nil, fmt.Errorf("sample %d: %w", i+1, err)
		}
	}
	answers, size := make([]float64, len(samples)), m.shardSize(samples)
	workers := runtime.GOMAXPROCS(0)
	var wg sync.WaitGroup
	for worker := range workers {
		wg.Go(func() {
			for from := worker * size; from < len(samples) && ctx.Err() == nil; from += workers * size {
				outputs := Infer(m, func(b *Batch) { m.load(b, samples[from:min(from+size, len(samples))]) })
				for i := range outputs.Rows {
					answers[from+i] = m.Answer(outputs.Row(i))
				}
			}
		})
	}
	wg.Wait()
	return answers, ctx.Err()
}

// load fills b with the samples' objects, but not their answers.
func (m *Model) load(b *Batch, samples []Sample) {
	b.Reset(m.Design.Features)
	for _, s := range samples {
		copy(b.Add(s.Objects.Rows).Data, s.Objects.Data)
	}
}

// A shard is the part of a batch that one core handles in one pass.
const (
	// shardNumbers is how many numbers a layer should hold in a shard of work:
	// 128 KB, so that all the layers of a pass stay in the second-level cache.
	shardNumbers = 1 << 15

	// shardSets bounds the sets in a shard, since the time of [Exhaustive] grows with the square of their number.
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
