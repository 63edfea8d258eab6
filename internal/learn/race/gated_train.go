package race

// All that changes a gated network: pruning, sharpening and training.

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
)

func (g *gated) without(dropped func(term) bool) network {
	s := g.shape
	s.Terms = slices.DeleteFunc(slices.Clone(s.Terms), dropped)
	out := newGated(s)
	out.pairs.copy(g.pairs, g.pairTerms, dropped)
	out.objects.copy(g.objects, g.objectTerms, dropped)
	if g.Pairs == "" && g.Objects == "" {
		out.head.copy(g.head, g.objectTerms, dropped)
	} else {
		out.head.copy(g.head, nil, nil)
	}
	return out
}

// sharpened returns a copy whose gates are twice as steep.
func (g *gated) sharpened() *gated {
	out := newGated(g.shape)
	out.params.Restore(g.params.Snapshot(nil))
	for _, l := range []nn.Dense{out.pairs.gate.direct, out.pairs.gate.bent, out.objects.gate.direct, out.objects.gate.bent} {
		if l.In > 0 {
			kernel.Affine(l.Weights().Data, l.Weights().Data, 2, 0)
			kernel.Affine(l.Bias(), l.Bias(), 2, 0)
		}
	}
	return out
}

// copy takes the weights of from, whose first inputs are terms, but for the rows of those dropped.
func (s stage) copy(from stage, terms []term, dropped func(term) bool) {
	for place, l := range s.layers() {
		if l.In == 0 {
			continue
		}
		old := from.layers()[place]
		copy(l.Bias(), old.Bias())
		dst, src := l.Weights().Data, old.Weights().Data
		if place < readers && len(terms) > 0 {
			kept := 0
			for i, t := range terms {
				if !dropped(t) {
					copy(l.Weights().Row(kept), old.Weights().Row(i))
					kept++
				}
			}
			dst, src = dst[max(kept, 1)*l.Out:], src[len(terms)*l.Out:]
		}
		copy(dst, src)
	}
}

func (g *gated) trainer(l *lesson, p phase, rng *rand.Rand) (stepper, error) {
	var (
		b       batch
		trainer = nn.NewTrainer(&g.params)
		hand    = make([]setfile.Set, p.batch)
		labels  = make([]int, p.batch)
	)
	trainer.Clip = 1 // a rare steep batch would stall Adam, and let the lasso eat what has been learned
	loss := func(t *nn.Tape, _ int) *nn.Value {
		y := g.forward(t, &b)
		if g.Outputs > 1 {
			for i, set := range hand {
				labels[i] = int(set.Answer)
			}
			return t.CrossEntropy(y, labels)
		}
		// Huber's loss has the slope of a squared error toward a target at most the tolerance away.
		target := t.Input(y.Rows, 1)
		for i, set := range hand {
			target.Data[i] = min(max(float32(set.Answer), y.Data[i]-l.tolerance), y.Data[i]+l.tolerance)
		}
		return t.Scale(t.SquaredError(y, target.Matrix), 1/l.tolerance)
	}
	const peak = 0.02
	return func(_ context.Context, pace float32) error {
		for i := range hand {
			hand[i] = l.sets[rng.IntN(len(l.sets))]
		}
		b.load(hand)
		trainer.Step(peak*pace, 1, loss)
		g.shrink(peak * pace * p.lasso)
		return nil
	}, nil
}

// shrink is the group lasso's proximal step on the weights of each input. Adam
// moves a weight by about the rate whatever the loss's scale, so what survives
// is an input whose gradient keeps its direction from one batch to the next.
func (g *gated) shrink(by float32) {
	g.eachLayer(func(place int, l nn.Dense) {
		cut := by * float32(math.Sqrt(float64(l.Out)))
		if place >= readers {
			cut /= 3
		}
		for i := range l.In {
			row := l.Weights().Row(i)
			norm := float32(math.Sqrt(float64(kernel.Dot(row, row))))
			kernel.Affine(row, row, max(0, 1-cut/(norm+1e-12)), 0)
		}
	})
}
