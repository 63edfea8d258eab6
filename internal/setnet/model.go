package setnet

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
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
	if err := d.check(); err != nil {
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
	if err := d.check(); err != nil {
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
	err := new(survey).run(ctx, m, samples, func(_ *nn.Tape, _ *batch, y *nn.Value, first int) {
		for i := range y.Rows {
			if m.Design.Classes > 0 {
				answers[first+i] = float64(nn.Argmax(y.Row(i)))
			} else {
				answers[first+i] = float64(y.Data[i])*m.Scaling.AnswerUnit + m.Scaling.AnswerCentre
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return answers, nil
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

// A survey runs a model over many samples on all cores. It keeps its memory from one run to the next.
type survey struct {
	team    kernel.Team
	workers []surveyor
}

type surveyor struct {
	tape  nn.Tape
	batch batch
}

// run calls visit, from several goroutines, with the outputs for each shard and the index of its first sample.
func (s *survey) run(ctx context.Context, m *Model, samples []Sample, visit func(t *nn.Tape, b *batch, y *nn.Value, first int)) error {
	if s.workers == nil {
		s.workers = make([]surveyor, runtime.GOMAXPROCS(0))
	}
	size := m.shardSize(samples)
	s.team.Run(len(s.workers), job(func(part int) {
		w := &s.workers[part]
		for first := part * size; first < len(samples) && ctx.Err() == nil; first += len(s.workers) * size {
			w.tape.Reset()
			w.batch.load(&w.tape, samples[first:min(first+size, len(samples))], m.Scaling)
			visit(&w.tape, &w.batch, m.net.forward(&w.tape, &w.batch), first)
		}
	}))
	return ctx.Err()
}

type job func(part int)

// Do implements [kernel.Job].
func (j job) Do(_, part int) { j(part) }
