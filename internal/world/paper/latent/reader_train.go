package latent

// The reader never sees a drawing twice: each step draws fresh ones.

import (
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task/board"
)

const (
	readerSteps  = 2500
	readerCost   = 40
	readerRate   = 0.003
	readerShards = 2
	shardRows    = 64
	// A canvas may hold several objects, and costs more than a patch.
	shardCanvases = 32

	// Weights of the losses, beside equation 1 at 1.
	latentWeight = 0.1
	lookWeight   = 1
	temperature  = 0.1
)

// pictureLoss is the loss of one shard, on what its artist draws.
type pictureLoss func(t *nn.Tape, a *artist) *nn.Value

func (r *run) readerStage() stage {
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
func (r *run) drawingStage(name string, loss pictureLoss, params ...*nn.Params) stage {
	rng := (readerStream + readerShards).rand(r.Seed)
	for _, p := range params {
		p.Init(rng)
	}
	var artists [readerShards]artist
	for i := range artists {
		artists[i] = artist{rng: (readerStream + stream(i)).rand(r.Seed), repertoire: r.ReaderShapes}
	}
	return stage{
		name: name, cost: readerCost * r.Effort, steps: r.scaled(readerSteps), shards: readerShards, rate: readerRate,
		params: params, loss: func(t *nn.Tape, shard int) *nn.Value { return loss(t, &artists[shard]) },
	}
}

// readingLoss is the paper's equation 3: squared error toward the encoding of
// what is shown. Adding the decoder's loss makes the odds of a doubtful reading mean something.
func (r *run) readingLoss(t *nn.Tape, latents *nn.Value, shown [][]Symbol) *nn.Value {
	distance := t.SquaredError(latents, r.frozen(t, shown).Matrix)
	if r.Published {
		return distance
	}
	return t.Add(r.symbolLoss(t, latents, shown), t.Scale(distance, latentWeight))
}

// patchLoss draws in pairs that show one character by two hands, and trains
// the look to tell each pair from the rest.
func (r *run) patchLoss(t *nn.Tape, a *artist) *nn.Value {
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
	latents, looks := r.seePatches(t, patches, cells)
	return t.Add(r.readingLoss(t, latents, singly(symbols[:])), t.Scale(t.Contrastive(looks, characters[:], temperature), lookWeight))
}

// drawCanvases draws boards of 1 to most objects, and returns them with their symbols.
func (r *run) drawCanvases(t *nn.Tape, a *artist, most int) (*nn.Value, [][]Symbol) {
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

func (r *run) canvasLoss(t *nn.Tape, a *artist) *nn.Value {
	most := 1
	if r.Space == Whole {
		most = board.Cells
	}
	canvases, boards := r.drawCanvases(t, a, most)
	return r.readingLoss(t, r.see(t, canvases), boards)
}

func (r *run) setLoss(t *nn.Tape, a *artist) *nn.Value {
	canvases, boards := r.drawCanvases(t, a, board.Cells)
	latents, present := r.seeSets(t, canvases)
	occupied := t.Input(present.Rows, 1)
	var at []int
	for i, symbols := range boards {
		for _, s := range symbols {
			at = append(at, i*board.Cells+s.Cell())
			occupied.Data[at[len(at)-1]] = 1
		}
	}
	return t.Add(t.BinaryCrossEntropy(present, occupied.Matrix), r.readingLoss(t, t.Gather(latents, at), singly(slices.Concat(boards...))))
}
