package latent

// The reader never sees a drawing twice: each step draws fresh ones, in pairs
// that show one character by two hands.

import (
	"image"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/sketch"
	"github.com/likewise/likewise/internal/vision"
)

const (
	readerSteps  = 2500
	readerRate   = 0.003
	readerShards = 2
	shardRows    = 64

	// The shares of drawings that are polygons and invented characters; letters make up the rest.
	polygonShare  = 0.2
	scribbleShare = 0.5

	// Weights of the losses, beside equation 1 at 1.
	latentWeight = 0.1
	lookWeight   = 1
	temperature  = 0.1
)

// readerStage is the paper's equation 3, squared error toward the encoding of
// the symbol. Equation 1 through the frozen decoder makes the odds of a
// doubtful reading mean something, and a contrastive loss trains the look.
func (m *Model) readerStage(seed uint64, effort float64) stage {
	m.reader.params.Init((readerStream + readerShards).rand(seed))
	var artists [readerShards]artist
	for i := range artists {
		artists[i].rng = (readerStream + stream(i)).rand(seed)
	}
	return stage{
		name: "reader", share: 0.9, steps: max(1, int(effort*readerSteps)), shards: readerShards,
		rate: readerRate, params: &m.reader.params,
		loss: func(t *nn.Tape, shard int) *nn.Value {
			a := &artists[shard]
			patches, cells := t.Input(shardRows, patchLen), t.Input(shardRows, board.Cells)
			want := t.Input(shardRows, Width)
			var symbols [shardRows]Symbol
			var characters [shardRows]int
			for i := range shardRows {
				if i%2 == 0 {
					a.choose(a.anyShape())
				}
				a.draw(patches.Row(i))
				symbols[i] = m.Symbol(board.At(a.shape, a.rng.IntN(board.Cells)))
				cells.Row(i)[symbols[i].Cell()] = 1
				copy(want.Row(i), m.Encoding(symbols[i]))
				if characters[i] = slices.Index(board.Shapes, a.shape); characters[i] < 0 {
					characters[i] = len(board.Shapes) + i/2
				}
			}
			latents, looks := m.reader.apply(t, patches, cells)
			loss := m.symbolLoss(t, t.MLP(latents, m.decoder), symbols[:])
			loss = t.Add(loss, t.Scale(t.SquaredError(latents, want.Matrix), latentWeight))
			return t.Add(loss, t.Scale(t.Contrastive(looks, characters[:], temperature), lookWeight))
		},
	}
}

// An artist draws one character again and again, each time in another hand.
type artist struct {
	rng     *rand.Rand
	shape   string
	drawing sketch.Drawing
	mask    *image.Alpha
}

func (a *artist) anyShape() string {
	switch p := a.rng.Float64(); {
	case p < scribbleShare:
		return board.Unseen
	case p < scribbleShare+polygonShare:
		return board.Polygons[a.rng.IntN(len(board.Polygons))]
	}
	letters := board.Shapes[len(board.Polygons):]
	return letters[a.rng.IntN(len(letters))]
}

// choose takes up a form of the shape, or an invented character for unseen.
func (a *artist) choose(shape string) {
	if a.shape = shape; shape == board.Unseen {
		a.drawing = sketch.Scribble(a.rng)
	} else {
		a.drawing = sketch.Form(shape, a.rng)
	}
}

func (a *artist) draw(patch []float32) {
	sloppiness := a.rng.Float32()
	if slices.Contains(board.Polygons, a.shape) {
		sloppiness /= 2
	}
	a.mask = sketch.Specimen(a.mask, a.drawing.Redraw(a.rng, sloppiness), a.rng)
	vision.Patch(patch, a.mask)
}
