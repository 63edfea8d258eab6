package latent

// An image decoder turns a latent into a canvas, so that networks alone can draw
// an answer. Model files and progress messages call it the painter.

import (
	"math/rand/v2"
	"sync"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
	"github.com/likewise/likewise/internal/nn/sgd"
)

const (
	imageDecoderSteps = 1500
	imageDecoderRate  = 0.005
	sandwichSteps     = 400
	sandwichRate      = 0.0005

	// blankLogit makes every pixel start nearly blank. From grey, the first steps
	// would push all pixels so far toward blank that the sigmoid never recovered.
	blankLogit = -3
)

type imageDecoder struct {
	params nn.Params
	net    nn.MLP
}

func (p *imageDecoder) declare(d *Design) {
	if d.ImageDecoder != NoImageDecoder {
		p.net = p.params.MLP("painter", d.Width(), d.shrunk(d.Hidden), d.shrunk(2*d.Hidden), canvasLen)
	}
}

func (m *Model) decodeImage(t *nn.Tape, z *nn.Value) *nn.Value {
	const gain = 0.3
	return t.Sigmoid(setnet.AddConstant(t, t.Scale(t.MLP(z, m.imageDecoder.net), gain), blankLogit))
}

// DecodeImages returns a canvas for each row of latents. The model must have an image decoder.
func (m *Model) DecodeImages(latents nn.Matrix) nn.Matrix {
	return nn.Infer(func(t *nn.Tape) *nn.Value { return m.decodeImage(t, t.Const(latents)) })
}

// randomSymbols picks random symbols, each on a board of its own.
func (tr *training) randomSymbols(rng *rand.Rand) [][]Symbol {
	symbols := make([]Symbol, shardCanvases)
	for i := range symbols {
		symbols[i] = Symbol(rng.IntN(tr.canvases().Rows))
	}
	return oneEach(symbols)
}

// imageDecoderPhases train the decoder on neat pictures, with the reader frozen. It
// first learns to give back the picture (equation 4). A [Sandwich] then learns to
// give one that reads as the same latent (equation 5); from scratch, that loss
// would be met by speckle that only the reader can make out.
func (tr *training) imageDecoderPhases() [][]stage {
	rngs := [readerShards]*rand.Rand{imageDecoderStream.rand(tr.Seed), (imageDecoderStream + 1).rand(tr.Seed)}
	tr.imageDecoder.params.Init(rngs[0])
	seen := sync.OnceValue(func() nn.Matrix {
		return nn.Infer(func(t *nn.Tape) *nn.Value { return tr.encodeCanvases(t, t.Const(tr.canvases())) })
	})
	phase := func(by ImageDecoder, steps int, rate float32) []stage {
		return []stage{{
			name:    "painter",
			seconds: 8 * tr.Effort,
			Run: sgd.Run{
				Params: []*nn.Params{&tr.imageDecoder.params},
				Steps:  tr.scaled(steps),
				Rate:   rate,
				Shards: readerShards,
				Loss: func(t *nn.Tape, shard int) *nn.Value {
					boards := tr.randomSymbols(rngs[shard])
					z := symbolRows(t, seen(), boards)
					decoded := tr.decodeImage(t, tr.noisy(t, rngs[shard], z))
					if by == Sandwich {
						return t.SquaredError(tr.encodeCanvases(t, decoded), z.Matrix)
					}
					return t.SquaredError(decoded, symbolRows(t, tr.canvases(), boards).Matrix)
				},
			},
		}}
	}
	phases := [][]stage{phase(Reconstruction, imageDecoderSteps, imageDecoderRate)}
	if tr.ImageDecoder == Sandwich {
		phases = append(phases, phase(Sandwich, sandwichSteps, sandwichRate))
	}
	return phases
}

// pictureStage trains the reader and the image decoder together as an autoencoder
// (equation 7), on neat pictures and handwritten ones. The decoder of symbols
// learns to read the resulting space, but sends no gradient into it.
func (tr *training) pictureStage() stage {
	return tr.drawingStage("autoencoder", func(t *nn.Tape, s *sampler) *nn.Value {
		boards := tr.randomSymbols(s.rng)
		canvases := symbolRows(t, tr.canvases(), boards)
		if s.rng.IntN(2) == 0 {
			canvases, boards = tr.drawCanvases(t, s, 1)
		}
		z := tr.encodeCanvases(t, canvases)
		return t.Add(t.SquaredError(tr.decodeImage(t, z), canvases.Matrix), tr.symbolLoss(t, t.Const(z.Matrix), boards))
	}, &tr.reader.params, &tr.imageDecoder.params, &tr.space.params)
}
