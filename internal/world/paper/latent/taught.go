package latent

// A taught transform is added to a finished model, whose other weights stay as they
// are. It always has a network of its own, even if the model's other transforms share one.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
	"github.com/likewise/likewise/internal/search/machine"
)

// A Kind says what a taught transform does.
type Kind string

// The kinds of taught transform.
const (
	Changes Kind = "changes" // each object on its own, by an MLP
	Keeps   Kind = "keeps"   // the objects of a board that its Selector scores best
	Drops   Kind = "drops"   // those objects, unless they are all that there is
)

// taught is the network of a taught transform: an MLP or a selector.
type taught struct {
	params   *nn.Params
	net      nn.MLP
	selector *Selector
}

// original returns the names of the transforms that were trained with the model.
func (d *Design) original() []string { return d.Transforms[:len(d.Transforms)-len(d.Taught)] }

func (m *Model) declareTaught() {
	for i, kind := range m.Taught {
		name := "taught." + m.Transforms[len(m.original())+i]
		if kind == Changes {
			p := new(nn.Params)
			m.taught = append(m.taught, taught{params: p, net: p.MLP(name, m.Width(), m.hidden(), m.Width())})
		} else {
			s := m.newSelector(name, kind)
			m.taught = append(m.taught, taught{params: &s.Params, selector: s})
		}
	}
}

func (d *Design) checkTaught() error {
	switch {
	case len(d.Taught) == 0:
		return nil
	case len(d.Taught) >= len(d.Transforms):
		return errors.New("more transforms are taught than follow the first")
	case d.Space == Whole:
		return errors.New("a model with one latent for a whole board cannot be taught")
	case d.Unnormalised:
		return errors.New("a model trained with the published losses drifts, so cannot be taught")
	}
	for i, kind := range d.Taught {
		if !slices.Contains([]Kind{Changes, Keeps, Drops}, kind) {
			return fmt.Errorf("taught[%d]: the kind %.24q needs a newer likewise", i, kind)
		}
	}
	return nil
}

// transform applies transform i to each row of z. A selector changes no object.
func (m *Model) transform(t *nn.Tape, i int, z *nn.Value) *nn.Value {
	switch j := i - len(m.original()); {
	case j < 0:
		return m.transforms.apply(t, i, z)
	case m.taught[j].selector != nil:
		return z
	default:
		return m.normalise(t, t.MLP(z, m.taught[j].net))
	}
}

// Selector returns the network of transform i if that picks among a board's objects, and otherwise nil.
func (m *Model) Selector(i int) *Selector {
	if j := i - len(m.original()); j >= 0 {
		return m.taught[j].selector
	}
	return nil
}

// Selects reports whether any transform has a [Selector].
func (d *Design) Selects() bool {
	return slices.Contains(d.Taught, Keeps) || slices.Contains(d.Taught, Drops)
}

// CanLearn says why the model cannot be taught a transform of that name, if it cannot.
func (m *Model) CanLearn(name string) error {
	switch {
	case !machine.IsName(name):
		return fmt.Errorf("%.70q is not a name for a primitive (use up to %d lower-case letters, digits and -, such as mirror)", name, machine.MaxNameLength)
	case slices.Contains(m.Transforms, name) || slices.Contains(reserved, name):
		return fmt.Errorf("the name %q is taken (choose another)", name)
	case len(m.Transforms) == maxTransforms:
		return fmt.Errorf("the model already has %d transforms, which is the limit", maxTransforms)
	}
	d := m.with(name, Changes)
	return d.check()
}

func (d Design) with(name string, kind Kind) Design {
	d.Transforms, d.Taught = append(slices.Clip(d.Transforms), name), append(slices.Clip(d.Taught), kind)
	return d
}

// extend returns a copy of m with one more transform, and that one's untrained network.
func (m *Model) extend(name string, kind Kind) (*Model, taught, error) {
	if err := m.CanLearn(name); err != nil {
		return nil, taught{}, err
	}
	next := newModel(m.with(name, kind))
	copies := next.params()
	for i, p := range m.params() {
		copies[i].Restore(p.Snapshot(nil))
	}
	return next, next.taught[len(m.taught)], nil
}

// WithSelector returns a copy of m with one more transform, which s carries out.
func (m *Model) WithSelector(name string, s *Selector) (*Model, error) {
	next, added, err := m.extend(name, s.kind)
	if err != nil {
		return nil, err
	}
	added.params.Restore(s.Params.Snapshot(nil))
	return next, nil
}

// WithMoves returns a copy of m with one more transform, which takes each symbol
// s to moves[s]. Its network is trained as the model's own were, but for longer,
// until it can be repeated on every symbol without drift.
func (m *Model) WithMoves(ctx context.Context, name string, moves []Symbol, seed uint64) (*Model, error) {
	const fewestSteps, mostSteps = 8000, 32_000
	next, added, err := m.extend(name, Changes)
	if err != nil {
		return nil, err
	}
	i, tr := len(m.Transforms), &training{Model: next}
	rng := (transformStream + stream(i)).rand(seed)
	targets := nn.Matrix{Rows: len(moves), Cols: m.Width()}
	for _, s := range moves {
		targets.Data = append(targets.Data, m.Encoding(s)...)
	}
	loss := func(t *nn.Tape, _ int) *nn.Value {
		return t.SquaredError(next.transform(t, i, tr.noisy(t, rng, t.Const(m.encodings()))), targets)
	}
	added.params.Init(rng)
	for steps := fewestSteps; steps <= mostSteps; steps *= 2 {
		run := sgd.Run{Params: []*nn.Params{added.params}, Steps: steps, Rate: tr.transformRate(), Loss: loss}
		if err := run.Do(ctx); err != nil {
			return nil, err
		}
		if next.driftFree(i, moves) {
			return next, nil
		}
	}
	return nil, errors.New("the new transform drifts in this model's latent space (try another seed, or the paper world)")
}

// driftFree reports whether transform i, run driftSteps times on its own output, decodes as moves says at every step.
func (m *Model) driftFree(i int, moves []Symbol) bool {
	latents, want := m.encodings(), m.Symbols()
	for range driftSteps {
		latents = m.Transform(i, latents)
		for j, s := range want {
			want[j] = moves[s]
		}
		if !slices.Equal(m.Decode(latents), want) {
			return false
		}
	}
	return true
}
