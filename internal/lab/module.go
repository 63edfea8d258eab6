package lab

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// moduleData holds examples of one module's step, for measuring its sample complexity alone.
type moduleData struct {
	Trial
	seed                    uint64
	classes                 int
	train, validation, test []example
}

type example struct {
	in  []float32
	out []float64
}

func newModuleData(t Trial, module string, seed uint64) (*moduleData, error) {
	d, err := Decompose(t.Task, t.Network)
	if err != nil {
		return nil, err
	}
	m := slices.IndexFunc(d.Modules, func(m Module) bool { return m.Name == module && !m.IsWholeTask() })
	if m < 0 {
		return nil, fmt.Errorf("%s on %s has no module %q", t.Network, t.Task, module)
	}
	data := &moduleData{Trial: t, seed: seed, classes: d.Modules[m].classes}
	if data.train, err = data.record(d, m, t.Samples, Train); err != nil {
		return nil, err
	}
	if data.validation, err = data.record(d, m, t.TestSamples, Validation); err != nil {
		return nil, err
	}
	data.test, err = data.record(d, m, t.TestSamples, Test)
	return data, err
}

// record runs the algorithm on fresh sets, and keeps one call of the module from each,
// chosen uniformly. So the examples are independent, and are distributed as in use.
func (data *moduleData) record(d Decomposition, module, count int, stream Stream) ([]example, error) {
	task, err := Find(data.Task)
	if err != nil {
		return nil, err
	}
	sets, err := task.Generate(Size{Objects: data.Objects, Jumps: data.Jumps}, count, data.seed, stream)
	if err != nil {
		return nil, err
	}
	rng, examples := rand.New(rand.NewPCG(data.seed, ^uint64(stream))), make([]example, count)
	for i, set := range sets {
		calls := 0
		d.run(set.Objects, func(m int, in ...float32) []float64 {
			out := d.Modules[m].exact(in, set.Objects.Rows)
			if m == module {
				calls++
				if rng.IntN(calls) == 0 {
					examples[i] = example{slices.Clone(in), out}
				}
			}
			return out
		})
	}
	return examples, nil
}

// probe trains on the given number of examples, with an MLP for each component of the step's value.
func (data *moduleData) probe(ctx context.Context, samples int) (Probe, error) {
	design := setnet.Design{Network: setnet.MLP, Classes: data.classes, Width: data.Width, Depth: data.Depth}
	options := setnet.Options{Steps: data.Steps, Batch: data.Batch, Rate: data.Rate}
	fresh := slices.Concat(data.validation, data.test)
	squares := make([]float64, len(fresh))
	for component := range data.train[0].out {
		model, err := setnet.Fit(ctx, design, asSamples(data.train[:samples], component), options, data.seed)
		if err != nil {
			return Probe{}, err
		}
		predictions, err := model.Predict(ctx, asSamples(fresh, component))
		if err != nil {
			return Probe{}, err
		}
		for i, y := range predictions {
			squares[i] += (y - fresh[i].out[component]) * (y - fresh[i].out[component])
		}
	}
	share := func(squares []float64) float64 {
		right := 0
		for _, square := range squares {
			if square == 0 || data.classes == 0 && square <= data.Epsilon*data.Epsilon {
				right++
			}
		}
		return float64(right) / float64(len(squares))
	}
	return Probe{samples, share(squares[:len(data.validation)]), share(squares[len(data.validation):])}, nil
}

// asSamples makes each input a set of one object.
func asSamples(examples []example, component int) []setnet.Sample {
	samples := make([]setnet.Sample, len(examples))
	for i, e := range examples {
		samples[i] = setnet.Sample{Objects: nn.Matrix{Rows: 1, Cols: len(e.in), Data: e.in}, Answer: e.out[component]}
	}
	return samples
}
