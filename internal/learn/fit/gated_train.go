package fit

// This file has all that changes a gated network's weights.

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// layers returns the layers that read a stage's input, then those that read its
// hidden layer. Those that it lacks have no inputs.
func (s stage) layers() [5]nn.Dense {
	return [...]nn.Dense{s.hidden, s.value.linear, s.gate.linear, s.value.nonlinear, s.gate.nonlinear}
}

// inputLayers is how many of [stage.layers] read the input.
const inputLayers = 3

// eachLayer visits the layers that g has, with their places in [stage.layers].
func (g *gated) eachLayer(visit func(place int, l nn.Dense)) {
	for _, s := range [...]stage{g.pairs, g.objects, g.head} {
		for place, l := range s.layers() {
			if l.In > 0 {
				visit(place, l)
			}
		}
	}
}

// initialise draws weights that make the network nearly linear, with its gates half open.
func (g *gated) initialise(rng *rand.Rand) {
	g.params.Init(rng)
	scales := [...]float32{0.5, 0.3, 0.1, 0.1, 0.1}
	g.eachLayer(func(place int, l nn.Dense) {
		kernel.Affine(l.Weights().Data, l.Weights().Data, scales[place], 0)
	})
	// Max pooling learns only from the pair that wins it, so half the channels
	// start out favouring near pairs, and half far ones. So does attention.
	for i, in := range g.pairInputs {
		if in.View != distance || g.Pairs == bySum {
			continue
		}
		weights := g.pairs.value.linear.Weights().Row(i)
		if g.Pairs == byAttention {
			weights = g.pairs.gate.linear.Weights().Row(i)
		}
		for c := range weights {
			weights[c] += 0.3 * float32(2*(c%2)-1)
		}
	}
}

func (g *gated) without(dropped func(input) bool) network {
	s := g.gatedDesign
	s.Inputs = slices.DeleteFunc(slices.Clone(s.Inputs), dropped)
	out := newGated(s)
	out.pairs.copy(g.pairs, g.pairInputs, dropped)
	out.objects.copy(g.objects, g.objectInputs, dropped)
	if g.Pairs == "" && g.Objects == "" {
		out.head.copy(g.head, g.objectInputs, dropped)
	} else {
		out.head.copy(g.head, nil, nil)
	}
	return out
}

// sharpened returns a copy whose gates are twice as steep.
func (g *gated) sharpened() *gated {
	out := newGated(g.gatedDesign)
	out.params.Restore(g.params.Snapshot(nil))
	for _, l := range []nn.Dense{out.pairs.gate.linear, out.pairs.gate.nonlinear, out.objects.gate.linear, out.objects.gate.nonlinear} {
		if l.In > 0 {
			kernel.Affine(l.Weights().Data, l.Weights().Data, 2, 0)
			kernel.Affine(l.Bias(), l.Bias(), 2, 0)
		}
	}
	return out
}

// copy sets s to the weights of from, less the rows that read dropped inputs. The
// first rows of from's input layers must be those of inputs.
func (s stage) copy(from stage, inputs []input, dropped func(input) bool) {
	for place, l := range s.layers() {
		if l.In == 0 {
			continue
		}
		old := from.layers()[place]
		copy(l.Bias(), old.Bias())
		dst, src := l.Weights().Data, old.Weights().Data
		if place < inputLayers && len(inputs) > 0 {
			kept := 0
			for i, in := range inputs {
				if !dropped(in) {
					copy(l.Weights().Row(kept), old.Weights().Row(i))
					kept++
				}
			}
			dst, src = dst[max(kept, 1)*l.Out:], src[len(inputs)*l.Out:]
		}
		copy(dst, src)
	}
}

func (g *gated) step(trainer *nn.Trainer, b *setnet.Batch, rate, lasso, tolerance float32) float32 {
	const highestRate = 0.02
	trainer.Clip = 1 // a rare huge gradient would stall Adam, while the lasso went on shrinking the weights
	loss := trainer.Step(highestRate*rate, 1, func(t *nn.Tape, _ int) *nn.Value {
		y := g.Forward(t, b)
		if g.Outputs > 1 {
			return b.ClassLoss(t, y)
		}
		// Huber's loss has the gradient of a squared error toward a target at most the tolerance away.
		target := t.Input(y.Rows, 1)
		for i, answer := range b.Answers {
			target.Data[i] = min(max(float32(answer), y.Data[i]-tolerance), y.Data[i]+tolerance)
		}
		return t.Scale(t.SquaredError(y, target.Matrix), 1/tolerance)
	})
	g.shrink(highestRate * rate * lasso)
	return loss
}

// shrink is the group lasso's proximal step: it shortens the vector of weights
// that read each input. Adam moves a weight by about the learning rate whatever the
// loss's scale, so an input survives only if its gradient keeps its direction.
func (g *gated) shrink(by float32) {
	g.eachLayer(func(place int, l nn.Dense) {
		cut := by * float32(math.Sqrt(float64(l.Out)))
		if place >= inputLayers {
			cut /= 3 // hidden units are penalised less than inputs
		}
		for i := range l.In {
			row := l.Weights().Row(i)
			norm := float32(math.Sqrt(float64(kernel.Dot(row, row))))
			kernel.Affine(row, row, max(0, 1-cut/(norm+1e-12)), 0)
		}
	})
}
