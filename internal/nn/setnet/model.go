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

	// ObjectAnswers, under a [Design.PerObject], takes the place of Answer. It has each object's numbers in turn.
	ObjectAnswers []float64
}

// Answers appends to dst the sample's answer, or those of its objects.
func (s Sample) Answers(dst []float64) []float64 {
	if s.ObjectAnswers != nil {
		return append(dst, s.ObjectAnswers...)
	}
	return append(dst, s.Answer)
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
		case len(s.ObjectAnswers) != s.Objects.Rows*d.PerObject:
			return fmt.Errorf("sample %d: its objects have %d answers, want %d each", i+1, len(s.ObjectAnswers), d.PerObject)
		case slices.ContainsFunc(s.ObjectAnswers, func(x float64) bool { return !finite(x) }):
			return fmt.Errorf("sample %d: its objects' answers are %v, want finite numbers", i+1, s.ObjectAnswers)
		case !finite(s.Answer):
			return fmt.Errorf("sample %d: the answer is %v, want a finite number", i+1, s.Answer)
		case d.Classes > 0 && (s.Answer != math.Floor(s.Answer) || s.Answer < 0 || s.Answer >= float64(d.Classes)):
			return fmt.Errorf("sample %d: the answer is %v, want a class from 0 to %d", i+1, s.Answer, d.Classes-1)
		}
	}
	return nil
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// Forward implements [Network]. It returns a row for each of the [Sample.Answers] of each set,
// which [Model.Answer] interprets.
func (m *Model) Forward(t *nn.Tape, b *Batch) *nn.Value {
	y := m.net.forward(t, b, m.Scaling.apply(t, b.Objects))
	if m.Design.PerObject > 0 {
		return t.Reshape(y, len(y.Data), 1)
	}
	return y
}

// Answer returns what a row of output stands for: a number, not rounded, or the index of a class.
func (m *Model) Answer(output []float32) float64 {
	if m.Design.Classes > 0 {
		return float64(nn.Argmax(output))
	}
	return float64(output[0])*m.Scaling.AnswerUnit + m.Scaling.AnswerCentre
}

// Predict returns the [Sample.Answers] of each sample in turn, using all cores. It does not
// read the samples' own answers. Many goroutines may call it at once.
func (m *Model) Predict(ctx context.Context, samples []Sample) ([]float64, error) {
	starts := make([]int, len(samples)+1) // of each sample's answers
	for i, s := range samples {
		if err := m.Design.checkSet(s.Objects); err != nil {
			return nil, fmt.Errorf("sample %d: %w", i+1, err)
		}
		starts[i+1] = starts[i] + max(s.Objects.Rows*m.Design.PerObject, 1)
	}
	answers, size := make([]float64, starts[len(samples)]), m.shardSize(samples)
	workers := runtime.GOMAXPROCS(0)
	var wg sync.WaitGroup
	for worker := range workers {
		wg.Go(func() {
			for from := worker * size; from < len(samples) && ctx.Err() == nil; from += workers * size {
				outputs := Infer(m, func(b *Batch) { m.load(b, samples[from:min(from+size, len(samples))]) })
				for i := range outputs.Rows {
					answers[starts[from]+i] = m.Answer(outputs.Row(i))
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
