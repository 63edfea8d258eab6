package race

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// borrowed is one of the lab's networks. It sees a column for each term, and a
// last one that marks the stand-in object which it is given for an empty set.
type borrowed struct {
	columns []term
	model   *setnet.Model
}

// maxMeasured is enough sets to measure the scale of each feature.
const maxMeasured = 2000

func newBorrowed(d setnet.Design, terms []term, l *lesson, seed uint64) (network, error) {
	if d.Network == setnet.Subsets {
		for i := range terms {
			terms[i].Mean = 0 // or a subset's sum would shift with its size
		}
	}
	b := &borrowed{columns: terms}
	var err error
	if b.model, err = setnet.New(d, b.samples(l.sets[:min(len(l.sets), maxMeasured)]), seed); err != nil {
		return nil, err
	}
	return b, nil
}

func (b *borrowed) samples(sets []setfile.Set) []setnet.Sample {
	samples := make([]setnet.Sample, len(sets))
	var column []float32
	for i, set := range sets {
		m := nn.NewMatrix(max(len(set.Objects), 1), len(b.columns)+1)
		m.Data[len(b.columns)] = float32(bit(len(set.Objects) == 0))
		for k, t := range b.columns {
			column = t.column(column[:0], set.Objects)
			for row, v := range column {
				m.Row(row)[k] = v
			}
		}
		samples[i] = setnet.Sample{Objects: m, Answer: set.Answer}
	}
	return samples
}

func (b *borrowed) predict(ctx context.Context, dst []float64, sets []setfile.Set) error {
	answers, err := b.model.Predict(ctx, b.samples(sets))
	copy(dst, answers)
	return err
}

func (b *borrowed) trainer(l *lesson, p phase, rng *rand.Rand) (stepper, error) {
	const (
		peak = 0.005

		// A schedule is costly to change, and is set afresh only this often.
		stride = 8

		// maxNumbers bounds the copy of the sets, and so the time to make it.
		maxNumbers = 1 << 23
	)
	sets := l.sets
	if most := max(maxNumbers/(b.model.Design.Objects*b.model.Design.Features), p.batch); len(sets) > most {
		sets = sets[rng.IntN(len(sets)-most):][:most]
	}
	o := setnet.Options{Batch: p.batch, Lasso: float64(p.lasso) / 20, Clip: 5}
	training, err := setnet.NewTraining(b.model, b.samples(sets), o, rng.Uint64())
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, pace float32) error {
		if training.Steps()%stride == 0 {
			o.Rate = max(peak*float64(pace), 1e-9)
			if err := training.Reschedule(o); err != nil {
				return err
			}
		}
		return training.Train(context.WithoutCancel(ctx), 1)
	}, nil
}

func (b *borrowed) without(dropped func(term) bool) network {
	scaling := b.model.Scaling
	scaling.Scales = slices.Clone(scaling.Scales)
	for i, t := range b.columns {
		if dropped(t) {
			scaling.Scales[i] = 0
		}
	}
	model, err := setnet.Build(b.model.Design, scaling)
	if err != nil {
		panic(err) // the same design has been built before
	}
	model.Params.Restore(b.model.Params.Snapshot(nil))
	return &borrowed{b.columns, model}
}

func (b *borrowed) terms() (live []term) {
	for i, t := range b.columns {
		if b.model.Scaling.Scales[i] != 0 {
			live = append(live, t)
		}
	}
	return live
}

func (b *borrowed) weights() *nn.Params { return b.model.Params }
func (b *borrowed) maxObjects() int     { return b.model.Design.MaxObjects() }

func (b *borrowed) rows(objects int) int {
	const wider = 4 // than a gated network
	switch b.model.Design.Network {
	case setnet.MLP, setnet.SortedMLP, setnet.DeepSets:
		return wider * objects
	case setnet.Subsets, setnet.Exhaustive:
		return wider << min(objects, 20)
	}
	return wider * objects * objects
}
