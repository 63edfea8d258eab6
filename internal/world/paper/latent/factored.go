package latent

// In the factored space, shape, x and y each have their own part of the latent
// and their own networks, so nothing learnt about one can depend on another.
//
// A transform multiplies each part by a learned gain, and adds an affine map of
// it. In training, only the map's input is noisy. So the best way to leave a part
// unchanged is a gain of 1, which also holds for shapes that training never showed.

import (
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
)

// The factors' names, and their bounds in the latent. The shape's 24 columns leave
// room for its 21 classes to be orthogonal.
var (
	factorNames = [fields]string{"shape", "x", "y"}
	factorEnds  = [fields + 1]int{0, 24, 28, 32}
)

// A factor is the networks of one part. Its cleaner is a denoiser, which pulls the
// part back toward an encoding after a transform, as an affine map cannot.
type factor struct {
	encoder          nn.Dense
	decoder, cleaner nn.MLP
}

func (s *space) declareFactors(d *Design) {
	for f, name := range factorNames {
		from, to := d.field(f)
		width := factorEnds[f+1] - factorEnds[f]
		s.factors = append(s.factors, factor{
			s.params.Dense("encoder."+name, to-from, width),
			s.params.MLP("decoder."+name, width, to-from),
			s.params.MLP("cleaner."+name, width, d.Hidden, width),
		})
	}
}

// joinFactors puts what f gives for each factor side by side.
func joinFactors(t *nn.Tape, f func(factor int) *nn.Value) *nn.Value {
	return t.Concat(t.Concat(f(0), f(1)), f(2))
}

// byFactor applies f to each part of latents.
func byFactor(t *nn.Tape, z *nn.Value, f func(factor int, part *nn.Value) *nn.Value) *nn.Value {
	return joinFactors(t, func(i int) *nn.Value { return f(i, t.Columns(z, factorEnds[i], factorEnds[i+1])) })
}

func (m *Model) encodeFactors(t *nn.Tape, hot *nn.Value) *nn.Value {
	return m.normalise(t, joinFactors(t, func(f int) *nn.Value {
		from, to := m.field(f)
		return t.Dense(t.Columns(hot, from, to), m.space.factors[f].encoder, nn.Linear)
	}))
}

func (m *Model) clean(t *nn.Tape, z *nn.Value) *nn.Value {
	return m.normalise(t, byFactor(t, z, func(f int, part *nn.Value) *nn.Value { return t.MLP(part, m.space.factors[f].cleaner) }))
}

// factorLoss trains the cleaners, and pushes the shapes' encodings evenly apart.
// Otherwise a transform that flips triangles would also change a letter encoded nearby.
func (m *Model) factorLoss(t *nn.Tape, z, noisy *nn.Value, boards [][]Symbol) *nn.Value {
	const spreadTemperature, spreadWeight = 0.3, 10
	classes := make([]int, len(boards))
	for i, symbols := range boards {
		classes[i] = symbols[0].Class()
	}
	spread := t.Contrastive(t.Columns(z, 0, factorEnds[1]), classes, spreadTemperature)
	return t.Add(t.SquaredError(m.clean(t, t.Const(noisy.Matrix)), z.Matrix), t.Scale(spread, spreadWeight))
}

// factoredTransforms are transforms of the factored space.
type factoredTransforms struct {
	model  *Model
	groups []*nn.Params
	nets   [][fields]struct{ gain, affine nn.Dense }
}

func newFactoredTransforms(m *Model) *factoredTransforms {
	ts := &factoredTransforms{model: m}
	ts.nets = make([][fields]struct{ gain, affine nn.Dense }, len(m.original()))
	for i, name := range m.original() {
		p := new(nn.Params)
		for f, factor := range factorNames {
			width := factorEnds[f+1] - factorEnds[f]
			ts.nets[i][f].gain = p.Dense(name+"."+factor+".gain", 1, 1)
			ts.nets[i][f].affine = p.Dense(name+"."+factor, width, width)
		}
		ts.groups = append(ts.groups, p)
	}
	return ts
}

func (ts *factoredTransforms) params() []*nn.Params { return ts.groups }

// start makes a transform the identity. From a random gain, the affine map can
// learn to copy just the shapes of training, and the gain then never reaches 1.
func (ts *factoredTransforms) start(group int, _ *rand.Rand) {
	for _, net := range ts.nets[group] {
		net.gain.Weights().Data[0] = 1
	}
}

func (ts *factoredTransforms) apply(t *nn.Tape, i int, z *nn.Value) *nn.Value {
	m := ts.model
	return m.clean(t, m.clean(t, m.normalise(t, ts.move(t, i, z, z)))) // cleaning once leaves an error that builds up along a program
}

func (ts *factoredTransforms) applyWithNoise(t *nn.Tape, tr *training, rng *rand.Rand, i int, z *nn.Value) *nn.Value {
	return ts.move(t, i, z, tr.noisy(t, rng, z))
}

// move applies the gains to z and the affine maps to mapped, which in training is z with noise.
func (ts *factoredTransforms) move(t *nn.Tape, i int, z, mapped *nn.Value) *nn.Value {
	return t.Add(
		byFactor(t, z, func(f int, part *nn.Value) *nn.Value {
			column := t.Reshape(part, len(part.Data), 1)
			return t.Reshape(t.Dense(column, ts.nets[i][f].gain, nn.Linear), part.Rows, part.Cols)
		}),
		byFactor(t, mapped, func(f int, part *nn.Value) *nn.Value { return t.Dense(part, ts.nets[i][f].affine, nn.Linear) }),
	)
}
