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
type pictureLoss func(t *nn.Tape, s *sampler) *nn.Value

func (tr *training) readerStage() stage {
	loss := tr.canvasLoss
	switch tr.Reader {
	case PatchReader:
		loss = tr.patchLoss
	case SetReader:
		loss = tr.setLoss
	}
	return tr.drawingStage("reader", loss, &tr.reader.params)
}

// drawingStage trains weights on fresh drawings.
func (tr *training) drawingStage(name string, loss pictureLoss, params ...*nn.Params) stage {
	rng := (readerStream + readerShards).rand(tr.Seed)
	for _, p := range params {
		p.Init(rng)
	}
	var samplers [readerShards]sampler
	for i := range samplers {
		samplers[i] = sampler{rng: (readerStream + stream(i)).rand(tr.Seed), shapes: tr.ReaderShapes}
	}
	return stage{
		name:    name,
		seconds: readerSeconds * tr.Effort,
		Run: sgd.Run{
			Params: params,
			Steps:  tr.scaled(readerSteps),
			Rate:   readerRate,
			Shards: readerShards,
			Loss:   func(t *nn.Tape, shard int) *nn.Value { return loss(t, &samplers[shard]) },
		},
	}
}

// readingLoss is the paper's equation 3: the squared distance to the encoding of
// what is shown. The decoder's loss is added so that its probabilities are
// meaningful for an ambiguous drawing.
func (tr *training) readingLoss(t *nn.Tape, latents *nn.Value, shown [][]Symbol) *nn.Value {
	distance := t.SquaredError(latents, tr.encodingsOf(t, shown).Matrix)
	if tr.Published {
		return distance
	}
	return t.Add(tr.symbolLoss(t, latents, shown), t.Scale(distance, latentWeight))
}

// patchLoss draws each character twice, in different handwriting, and also trains
// the appearance to tell each such pair from the other characters.
func (tr *training) patchLoss(t *nn.Tape, s *sampler) *nn.Value {
	patches, cells := t.Input(shardRows, patchLen), t.Input(shardRows, board.Cells)
	var symbols [shardRows]Symbol
	var characters [shardRows]int
	for i := range shardRows {
		if i%2 == 0 {
			s.choose(s.anyShape())
		}
		s.drawPatch(patches.Row(i))
		symbols[i] = tr.Symbol(board.At(s.shape, s.rng.IntN(board.Cells)))
		cells.Row(i)[symbols[i].Cell()] = 1
		characters[i] = slices.Index(board.Shapes, s.shape)
		if characters[i] < 0 {
			characters[i] = len(board.Shapes) + i/2
		}
	}
	latents, appearances := tr.encodePatches(t, patches, cells)
	return t.Add(tr.readingLoss(t, latents, oneEach(symbols[:])), t.Scale(t.Contrastive(appearances, characters[:], temperature), appearanceWeight))
}

// drawCanvases draws boards of 1 to most objects, and returns them with their symbols.
func (tr *training) drawCanvases(t *nn.Tape, s *sampler, most int) (*nn.Value, [][]Symbol) {
	canvases, boards := t.Input(shardCanvases, canvasLen), make([][]Symbol, shardCanvases)
	for i := range boards {
		for _, cell := range s.rng.Perm(board.Cells)[:1+s.rng.IntN(1+s.rng.IntN(most))] {
			s.choose(s.anyShape())
			s.drawInCell(canvases.Row(i), cell)
			boards[i] = append(boards[i], tr.Symbol(board.At(s.shape, cell)))
		}
	}
	return canvases, boards
}

func (tr *training) canvasLoss(t *nn.Tape, s *sampler) *nn.Value {
	most := 1
	if tr.Space == Whole {
		most = board.Cells
	}
	canvases, boards := tr.drawCanvases(t, s, most)
	return tr.readingLoss(t, tr.encodeCanvases(t, canvases), boards)
}

// setLoss trains the set reader to tell which cells hold an object, and to read each.
func (tr *training) setLoss(t *nn.Tape, s *sampler) *nn.Value {
	canvases, boards := tr.drawCanvases(t, s, board.Cells)
	latents, present := tr.encodeSets(t, canvases)
	occupied := t.Input(present.Rows, 1)
	var at []int
	for i, symbols := range boards {
		for _, s := range symbols {
			at = append(at, i*board.Cells+s.Cell())
			occupied.Data[at[len(at)-1]] = 1
		}
	}
	return t.Add(t.BinaryCrossEntropy(present, occupied.Matrix), tr.readingLoss(t, t.Gather(latents, at), oneEach(slices.Concat(boards...))))
}
