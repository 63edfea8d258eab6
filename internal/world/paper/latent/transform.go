package latent

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
	"github.com/likewise/likewise/internal/world/paper/exact"
)

const (
	transformSteps = 3000
	// The default networks train for longer. One that undoes itself, such as flip,
	// otherwise keeps a slight bias, which adds up when it runs hundreds of times in a row.
	defaultSteps = 8000
	// A step is some ten times slower for a whole board, and a hundred times through an image decoder.
	wholeSteps        = 3000
	throughImageSteps = 300

	vectorWidth = 16
)

// transforms is a way to give each transform a network.
type transforms interface {
	// params returns a group of weights for each transform, or one for all.
	params() []*nn.Params
	// start sets a group of weights to where training begins.
	start(group int, rng *rand.Rand)
	apply(t *nn.Tape, i int, z *nn.Value) *nn.Value
	// applyWithNoise is apply as it runs in training, on noisy latents.
	applyWithNoise(t *nn.Tape, tr *training, rng *rand.Rand, i int, z *nn.Value) *nn.Value
}

func newTransforms(m *Model) transforms {
	if m.Space == Factored {
		return newFactoredTransforms(m)
	}
	ts := &mlpTransforms{design: &m.Design}
	if m.Vectors {
		p := new(nn.Params)
		ts.vectors = p.Table("transforms.vectors", len(m.original()), vectorWidth)
		ts.groups, ts.nets = []*nn.Params{p}, []nn.MLP{p.MLP("transforms.shared", m.Width()+vectorWidth, 2*m.hidden(), m.Width())}
		return ts
	}
	for _, name := range m.original() {
		p := new(nn.Params)
		ts.groups, ts.nets = append(ts.groups, p), append(ts.nets, p.MLP(name, m.Width(), m.hidden(), m.Width()))
	}
	return ts
}

// mlpTransforms are the paper's: an MLP for each transform (equation 8), or one
// MLP that is also given the transform's vector (equation 9).
type mlpTransforms struct {
	design  *Design
	groups  []*nn.Params
	nets    []nn.MLP
	vectors nn.Table
}

func (ts *mlpTransforms) params() []*nn.Params { return ts.groups }

func (ts *mlpTransforms) start(group int, rng *rand.Rand) { ts.groups[group].Init(rng) }

func (ts *mlpTransforms) apply(t *nn.Tape, i int, z *nn.Value) *nn.Value {
	if ts.design.Vectors {
		z, i = t.Concat(z, t.Lookup(ts.vectors, slices.Repeat([]int{i}, z.Rows))), 0
	}
	return ts.design.normalise(t, t.MLP(z, ts.nets[i]))
}

func (ts *mlpTransforms) applyWithNoise(t *nn.Tape, tr *training, rng *rand.Rand, i int, z *nn.Value) *nn.Value {
	return ts.apply(t, i, tr.noisy(t, rng, z))
}

// exactTransforms returns what each of the model's transforms should do.
func (m *Model) exactTransforms() ([]exact.Transform, error) {
	transforms := make([]exact.Transform, len(m.Transforms))
	for i, name := range m.Transforms {
		j := slices.Index(exact.Names(exact.Transforms), name)
		if j < 0 {
			return nil, fmt.Errorf("no transform %q to learn from", name)
		}
		transforms[i] = exact.Transforms[j]
	}
	return transforms, nil
}

// exactly returns what t makes of symbols.
func (d *Design) exactly(t exact.Transform, symbols []Symbol) []Symbol {
	results := make([]Symbol, len(symbols))
	for i, s := range symbols {
		results[i] = d.Symbol(t.Apply(d.Object(s)))
	}
	return results
}

// transformStages returns a stage for each group of weights. They can run in parallel.
func (tr *training) transformStages() ([]stage, error) {
	transforms, err := tr.exactTransforms()
	if err != nil {
		return nil, err
	}
	shown := slices.DeleteFunc(tr.Symbols(), func(s Symbol) bool {
		return tr.TransformShapes != nil && !slices.Contains(tr.TransformShapes, tr.Name(s.Class())) ||
			tr.TransformCells != nil && !slices.Contains(tr.TransformCells, s.Cell())
	})
	if len(shown) == 0 {
		return nil, errors.New("no shape and cell is left to train the transforms on")
	}
	steps, seconds := transformSteps, 0.35
	switch {
	case tr.Space == Symbolic && !tr.Published && !tr.Vectors:
		steps, seconds = max(steps, tr.scaled(defaultSteps)), max(seconds, tr.Effort)
	case tr.Space == Whole:
		steps, seconds = tr.scaled(wholeSteps), 4*tr.Effort
	case tr.fromImages() && tr.Published:
		steps, seconds = tr.scaled(throughImageSteps), 4*tr.Effort
	}

	// A stage has a shard for each transform that its weights serve.
	groups := tr.transforms.params()
	stages, shards := make([]stage, len(groups)), len(transforms)/len(groups)
	for g := range groups {
		losses := make([]func(*nn.Tape) *nn.Value, shards)
		for shard := range losses {
			rng := (transformStream + stream(g+shard)).rand(tr.Seed)
			if shard == 0 {
				tr.transforms.start(g, rng)
			}
			losses[shard] = tr.transformLoss(rng, g+shard, transforms[g+shard], shown)
		}
		stages[g] = stage{
			name:    "transforms",
			seconds: seconds * float64(shards),
			Run: sgd.Run{
				Params: groups[g : g+1],
				Steps:  steps,
				Rate:   tr.transformRate(),
				Shards: shards,
				Loss:   func(t *nn.Tape, shard int) *nn.Value { return losses[shard](t) },
			},
		}
	}
	return stages, nil
}

// transformLoss trains transform i to reach the encoding of the exact result. The
// published loss asks only that the result decode correctly. It may then lie far
// from any encoding, where the next transform of a program was never trained.
func (tr *training) transformLoss(rng *rand.Rand, i int, truth exact.Transform, shown []Symbol) func(*nn.Tape) *nn.Value {
	batch, moves := tr.batches(rng, shown), tr.exactly(truth, tr.Symbols())
	var results [][]Symbol
	return func(t *nn.Tape) *nn.Value {
		boards := batch()
		results = slices.Grow(results[:0], len(boards))[:len(boards)]
		for b, symbols := range boards {
			results[b] = results[b][:0]
			for _, s := range symbols {
				results[b] = append(results[b], moves[s])
			}
		}
		z := tr.transforms.applyWithNoise(t, tr, rng, i, tr.encodingsOf(t, boards))
		switch {
		case !tr.Published:
			return t.SquaredError(z, tr.encodingsOf(t, results).Matrix)
		case tr.fromImages():
			return t.SquaredError(tr.decodeImage(t, z), symbolRows(t, tr.canvases(), results).Matrix)
		}
		return tr.symbolLoss(t, z, results)
	}
}
