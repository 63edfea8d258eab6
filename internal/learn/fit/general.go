package fit

import (
	"slices"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// A general network has one of the general-purpose architectures of package
// setnet. Those cannot take an empty set, so they are given one placeholder
// object for it. An extra, last feature is 1 for the placeholder alone.
type general struct {
	*setnet.Model
	columns []input // one for each feature of the model but the last
}

func newGeneral(d setnet.Design, inputs []input, sets []setfile.Set, seed uint64) (_ network, err error) {
	const maxMeasured = 2000 // sets: enough to measure the scale of each feature
	if d.Network == setnet.Subsets {
		for i := range inputs {
			inputs[i].Mean = 0 // or a subset's sum would shift with its size
		}
	}
	g, b := &general{columns: inputs}, new(setnet.Batch)
	samples := make([]setnet.Sample, min(len(sets), maxMeasured))
	g.load(b, sets[:len(samples)])
	for i := range samples {
		samples[i] = setnet.Sample{Objects: b.Set(i), Answer: sets[i].Answer}
	}
	g.Model, err = setnet.New(d, samples, seed)
	return g, err
}

func (g *general) load(b *setnet.Batch, sets []setfile.Set) {
	b.Reset(len(g.columns) + 1)
	for _, set := range sets {
		if len(set.Objects) == 0 {
			b.Add(1).Data[len(g.columns)] = 1
		} else {
			encode(b.Add(len(set.Objects)), g.columns, set.Objects)
		}
	}
}

func (g *general) step(trainer *nn.Trainer, b *setnet.Batch, rate, lasso, _ float32) float32 {
	const (
		highestRate = 0.005
		lassoScale  = 0.05 // a phase's lasso is sized for gated.shrink, and here it is a term of the loss
	)
	trainer.Clip = 5
	return trainer.Step(highestRate*rate, 1, func(t *nn.Tape, _ int) *nn.Value {
		return g.AddLasso(t, g.Loss(t, b, setnet.Absolute), lassoScale*lasso)
	})
}

// without keeps the layers as they are, and scales the dropped inputs by zero.
func (g *general) without(dropped func(input) bool) network {
	scaling := g.Scaling
	scaling.Scales = slices.Clone(scaling.Scales)
	for i, in := range g.columns {
		if dropped(in) {
			scaling.Scales[i] = 0
		}
	}
	model, err := setnet.Build(g.Design, scaling)
	if err != nil {
		panic(err) // the same design has been built before
	}
	model.Params.Restore(g.Params.Snapshot(nil))
	return &general{model, g.columns}
}

func (g *general) inputs() (kept []input) {
	for i, in := range g.columns {
		if g.Scaling.Scales[i] != 0 {
			kept = append(kept, in)
		}
	}
	return kept
}

func (g *general) number(output []float32) float64 { return g.Answer(output) }
func (g *general) weights() *nn.Params             { return g.Params }
func (g *general) maxObjects() int                 { return g.Design.MaxObjects() }

func (g *general) rows(objects int) int {
	const rowCost = 4 // these layers are wider than a gated network's
	switch g.Design.Network {
	case setnet.MLP, setnet.SortedMLP, setnet.DeepSets:
		return rowCost * objects
	case setnet.Subsets, setnet.Exhaustive:
		return rowCost << min(objects, 20)
	}
	return rowCost * objects * objects
}
