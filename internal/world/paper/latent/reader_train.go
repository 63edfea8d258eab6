package latent

// The reader never sees a drawing twice: each step draws fresh ones.

import (
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
	"github.com/likewise/likewise/internal/task/board"
)

const (
	readerSteps   = 2500
	readerSeconds = 40 // of CPU time, roughly
	readerRate    = 0.003
	readerShards  = 2

	// A shard has this many patches, or canvases, which are slower to draw and to read.
	shardRows     = 64
	shardCanvases = 32

	// The weights of the losses, relative to that of symbolLoss.
	latentWeight     = 0.1
	appearanceWeight = 1

	temperature = 0.1 // of the contrastive loss on appearances
)

// pictureLoss is the loss of one shard, on what its sampler draws.
type pictureLoss func(t *nn.Tape, a *sampler) *nn.Value

func (r *training) readerStage() stage {
	loss := r.canvasLoss
	switch r.Reader {
	case PatchReader:
		loss = r.patchLoss
	case SetReader:
		loss = r.setLoss
	}
	return r.drawingStage("reader", loss, &r.reader.params)
}

// drawingStage trains weights on fresh drawings.
func (r *training) drawingStage(name string, loss pictureLoss, params ...*nn.Params) stage {
	rng := (readerStream + readerShards).rand(r.Seed)
	for _, p := range params {
		p.Init(rng)
	}
	var samplers [readerShards]sampler
	for i := range samplers {
		samplers[i] = sampler{rng: (readerStream + stream(i)).rand(r.Seed), shapes: r.ReaderShapes}
	}
	return stage{
		name:    name,
		seconds: readerSeconds * r.Effort,
		Run: sgd.Run{
			Params: params,
			Steps:  r.scaled(readerSteps),
			Rate:   readerRate,
			Shards: readerShards,
			Loss:   func(t *nn.Tape, shard int) *nn.Value { return loss(t, &samplers[shard]) },
		},
	}
}

// readingLoss is the paper's equation 3: the squared distance to the encoding of
// what is shown. The decoder's loss is added so that its probabilities are
// meaningful for an ambiguous drawing.
func (r *training) readingLoss(t *nn.Tape, latents *nn.Value, shown [][]Symbol) *nn.Value {
	distance := t.SquaredError(latents, r.encodingsOf(t, shown).Matrix)
	if r.Published {
		return distance
	}
	return t.Add(r.symbolLoss(t, latents, shown), t.Scale(distance, latentWeight))
}

// patchLoss draws each character twice, in different handwriting, and also trains
// the appearance to tell each such pair from the other characters.
func (r *training) patchLoss(t *nn.Tape, a *sampler) *nn.Value {
	patches, cells := t.Input(shardRows, patchLen), t.Input(shardRows, board.Cells)
	var symbols [shardRows]Symbol
	var characters [shardRows]int
	for i := range shardRows {
		if i%2 == 0 {
			a.choose(a.anyShape())
		}
		a.drawPatch(patches.Row(i))
		symbols[i] = r.Symbol(board.At(a.shape, a.rng.IntN(board.Cells)))
		cells.Row(i)[symbols[i].Cell()] = 1
		characters[i] = slices.Index(board.Shapes, a.shape)
		if characters[i] < 0 {
			characters[i] = len(board.Shapes) + i/2
		}
	}
	latents, appearances := r.encodePatches(t, patches, cells)
	return t.Add(r.readingLoss(t, latents, oneEach(symbols[:])), t.Scale(t.Contrastive(appearances, characters[:], temperature), appearanceWeight))
}

// drawCanvases draws boards of 1 to most objects, and returns them with their symbols.
func (r *training) drawCanvases(t *nn.Tape, a *sampler, most int) (*nn.Value, [][]Symbol) {
	canvases, boards := t.Input(shardCanvases, canvasLen), make([][]Symbol, shardCanvases)
	for i := range boards {
		for _, cell := range a.rng.Perm(board.Cells)[:1+a.rng.IntN(1+a.rng.IntN(most))] {
			a.choose(a.anyShape())
			a.drawInCell(canvases.Row(i), cell)
			boards[i] = append(boards[i], r.Symbol(board.At(a.shape, cell)))
		}
	}
	return canvases, boards
}

func (r *training) canvasLoss(t *nn.Tape, a *sampler) *nn.Value {
	most := 1
	if r.Space == Whole {
		most = board.Cells
	}
	canvases, boards := r.drawCanvases(t, a, most)
	return r.readingLoss(t, r.encodeCanvases(t, canvases), boards)
}

// setLoss trains the set reader to tell which cells hold an object, and to read each.
func (r *training) setLoss(t *nn.Tape, a *sampler) *nn.Value {
	canvases, boards := r.drawCanvases(t, a, board.Cells)
	latents, present := r.encodeSets(t, canvases)
	occupied := t.Input(present.Rows, 1)
	var at []int
	for i, symbols := range boards {
		for _, s := range symbols {
			at = append(at, i*board.Cells+s.Cell())
			occupied.Data[at[len(at)-1]] = 1
		}
	}
	return t.Add(t.BinaryCrossEntropy(present, occupied.Matrix), r.readingLoss(t, t.Gather(latents, at), oneEach(slices.Concat(boards...))))
}
