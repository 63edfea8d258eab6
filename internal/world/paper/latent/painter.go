package latent

// A painter decodes a latent to a canvas, so that networks alone draw an answer.

import (
	"math/rand/v2"
	"sync"

	"github.com/likewise/likewise/internal/nn"
)

const (
	painterSteps  = 1500
	painterRate   = 0.005
	sandwichSteps = 400
	sandwichRate  = 0.0005

	// paperLogit starts every pixel as paper. From grey, the first steps would
	// drive all to white so hard that none came back.
	paperLogit = -3
)

type painter struct {
	params nn.Params
	net    nn.MLP
}

func (p *painter) declare(d *Design) {
	if d.Painter != NoPainter {
		p.net = p.params.MLP("painter", d.Width(), d.shrunk(d.Hidden), d.shrunk(2*d.Hidden), canvasLen)
	}
}

func (m *Model) paint(t *nn.Tape, z *nn.Value) *nn.Value {
	const gain = 0.3
	paper := t.Input(z.Rows, canvasLen)
	for i := range paper.Data {
		paper.Data[i] = paperLogit
	}
	return t.Sigmoid(t.Add(t.Scale(t.MLP(z, m.painter.net), gain), paper))
}

// Paint returns a canvas for each row of latents. The model must have a painter.
func (m *Model) Paint(latents nn.Matrix) nn.Matrix {
	return nn.Infer(func(t *nn.Tape) *nn.Value { return m.paint(t, t.Const(latents)) })
}

// tidyBoards picks random symbols, each on a board of its own.
func (r *run) tidyBoards(rng *rand.Rand) [][]Symbol {
	symbols := make([]Symbol, shardCanvases)
	for i := range symbols {
		symbols[i] = Symbol(rng.IntN(r.canvases().Rows))
	}
	return singly(symbols)
}

// painterPhases train the painter on tidy pictures, with the reader frozen: to
// give back the picture (equation 4), and then for a sandwich to give one that
// reads the same (equation 5). From scratch, that loss is met by speckle that
// only the reader can make out.
func (r *run) painterPhases() [][]stage {
	rngs := [readerShards]*rand.Rand{painterStream.rand(r.Seed), (painterStream + 1).rand(r.Seed)}
	r.painter.params.Init(rngs[0])
	seen := sync.OnceValue(func() nn.Matrix {
		return nn.Infer(func(t *nn.Tape) *nn.Value { return r.see(t, t.Const(r.canvases())) })
	})
	phase := func(by Painter, steps int, rate float32) []stage {
		return []stage{{
			name: "painter", cost: 8 * r.Effort, steps: r.scaled(steps), shards: readerShards, rate: rate,
			params: []*nn.Params{&r.painter.params},
			loss: func(t *nn.Tape, shard int) *nn.Value {
				boards := r.tidyBoards(rngs[shard])
				z := rows(t, seen(), boards)
				painted := r.paint(t, r.noisy(t, rngs[shard], z))
				if by == Sandwich {
					return t.SquaredError(r.see(t, painted), z.Matrix)
				}
				return t.SquaredError(painted, rows(t, r.canvases(), boards).Matrix)
			},
		}}
	}
	phases := [][]stage{phase(Reconstruction, painterSteps, painterRate)}
	if r.Painter == Sandwich {
		phases = append(phases, phase(Sandwich, sandwichSteps, sandwichRate))
	}
	return phases
}

// pictureStage is equation 7: reader and painter learn the space between them,
// from tidy pictures and handwritten ones. The decoder of symbols learns to
// read that space, but sends no gradient into it.
func (r *run) pictureStage() stage {
	return r.drawingStage("autoencoder", func(t *nn.Tape, a *artist) *nn.Value {
		boards := r.tidyBoards(a.rng)
		canvases := rows(t, r.canvases(), boards)
		if a.rng.IntN(2) == 0 {
			canvases, boards = r.drawCanvases(t, a, 1)
		}
		z := r.see(t, canvases)
		return t.Add(t.SquaredError(r.paint(t, z), canvases.Matrix), r.symbolLoss(t, t.Const(z.Matrix), boards))
	}, &r.reader.params, &r.painter.params, &r.space.params)
}
