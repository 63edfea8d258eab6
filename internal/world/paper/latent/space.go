package latent

// The encoder and decoder work on multi-hot vectors. For one object that is
// three one-hot fields in a row: its class, x and y. For a whole board it has
// a place for every symbol.

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
	"github.com/likewise/likewise/internal/task/board"
)

const (
	fields = 3

	autoencoderSteps = 1500
	// sharpness multiplies the decoder's output in the [Squared] space, where it is near 0 or 1, to make logits.
	sharpness = 8
)

type space struct {
	params           nn.Params
	encoder, decoder nn.MLP
	factors          []factor
}

func (s *space) declare(d *Design) {
	switch {
	case d.Space == Factored:
		s.declareFactors(d)
	case d.fromImages(): // pictures make the space, and this decoder only reads it
		s.decoder = s.params.MLP("decoder", d.Width(), d.Hidden, d.hotWidth())
	case d.Space == Whole || d.Unnormalised: // linear, so that a latent is the sum of its parts
		s.encoder = s.params.MLP("encoder", d.hotWidth(), d.Width())
		s.decoder = s.params.MLP("decoder", d.Width(), d.hotWidth())
	default:
		s.encoder = s.params.MLP("encoder", d.hotWidth(), d.Hidden, d.Width())
		s.decoder = s.params.MLP("decoder", d.Width(), d.Hidden, d.hotWidth())
	}
}

// hidden is the width of the MLPs that work on latents.
func (d *Design) hidden() int {
	if d.Space == Whole {
		return 2 * d.Hidden
	}
	return d.Hidden
}

// hotWidth is the length of a multi-hot vector.
func (d *Design) hotWidth() int {
	if d.Space == Whole {
		return d.classes() * board.Cells
	}
	return d.classes() + 2*board.Size
}

// field returns the columns of field f.
func (d *Design) field(f int) (from, to int) {
	ends := [...]int{0, d.classes(), d.classes() + board.Size, d.hotWidth()}
	return ends[f], ends[f+1]
}

func (s Symbol) fields() [fields]int {
	return [...]int{s.Class(), s.Cell() % board.Size, s.Cell() / board.Size}
}

// multiHot returns a row for each board. Outside the whole space, a board is one symbol.
func (d *Design) multiHot(t *nn.Tape, boards [][]Symbol) *nn.Value {
	hot := t.Input(len(boards), d.hotWidth())
	for i, symbols := range boards {
		if d.Space == Whole {
			for _, s := range symbols {
				hot.Row(i)[s] = 1
			}
			continue
		}
		for f, value := range symbols[0].fields() {
			from, _ := d.field(f)
			hot.Row(i)[from+value] = 1
		}
	}
	return hot
}

func (m *Model) encode(t *nn.Tape, boards [][]Symbol) *nn.Value {
	if m.Space == Factored {
		return m.encodeFactors(t, m.multiHot(t, boards))
	}
	return m.normalise(t, t.MLP(m.multiHot(t, boards), m.space.encoder))
}

// decode returns logits for a multi-hot vector.
func (m *Model) decode(t *nn.Tape, z *nn.Value) *nn.Value {
	switch m.Space {
	case Factored:
		return byFactor(t, z, func(f int, part *nn.Value) *nn.Value { return t.MLP(part, m.space.factors[f].decoder) })
	case Squared:
		return t.Scale(t.MLP(z, m.space.decoder), sharpness)
	}
	return t.MLP(z, m.space.decoder)
}

// likeliest reads a symbol from a row of logits.
func (d *Design) likeliest(logits []float32) Symbol {
	if d.Space == Whole {
		return Symbol(nn.Argmax(logits))
	}
	var values [fields]int
	for f := range values {
		from, to := d.field(f)
		values[f] = nn.Argmax(logits[from:to])
	}
	return NewSymbol(values[0], values[2]*board.Size+values[1])
}

// probabilities returns the probability of each class, for the object in a cell.
func (d *Design) probabilities(logits []float32, cell int) []float32 {
	p := slices.Clone(logits[:d.classes()])
	if d.Space == Whole {
		for class := range p {
			p[class] = logits[NewSymbol(class, cell)]
		}
	}
	nn.Softmax(p, p)
	return p
}

// symbolLoss says how far latents are from decoding to boards. By default it is
// the paper's equation 1: the negative log-likelihood of each field, summed.
func (m *Model) symbolLoss(t *nn.Tape, z *nn.Value, boards [][]Symbol) *nn.Value {
	switch m.Space {
	case Squared:
		return t.SquaredError(t.MLP(z, m.space.decoder), m.multiHot(t, boards).Matrix)
	case Whole:
		return t.BinaryCrossEntropy(m.decode(t, z), m.multiHot(t, boards).Matrix)
	}
	logits, loss := m.decode(t, z), t.Input(1, 1)
	labels := make([]int, len(boards))
	for f := range fields {
		for i, symbols := range boards {
			labels[i] = symbols[0].fields()[f]
		}
		from, to := m.field(f)
		loss = t.Add(loss, t.CrossEntropy(t.Columns(logits, from, to), labels))
	}
	return loss
}

// EncodeBoard returns the one latent of a board, in the whole space.
func (m *Model) EncodeBoard(symbols []Symbol) nn.Matrix {
	return nn.Infer(func(t *nn.Tape) *nn.Value { return m.encode(t, [][]Symbol{symbols}) })
}

// DecodeBoard returns, in order, the symbols that a latent of the [Whole] space more
// likely holds than not. If those are fewer than least or more than most, it
// returns that many of the likeliest.
func (m *Model) DecodeBoard(latent []float32, least, most int) []Symbol {
	logits := m.logits(nn.Matrix{Rows: 1, Cols: len(latent), Data: latent}).Data
	symbols := slices.DeleteFunc(m.Symbols(), func(s Symbol) bool { return logits[s] <= 0 })
	if len(symbols) < least {
		symbols, most = m.Symbols(), least
	}
	slices.SortStableFunc(symbols, func(a, b Symbol) int { return cmp.Compare(logits[b], logits[a]) })
	symbols = symbols[:min(len(symbols), most)]
	slices.Sort(symbols)
	return symbols
}

// spaceStage trains the autoencoder of symbols (equation 2). Noise on the latents pushes the encodings apart.
func (tr *training) spaceStage() stage {
	rng := spaceStream.rand(tr.Seed)
	tr.space.params.Init(rng)
	batch := tr.batches(rng, tr.Symbols())
	return stage{
		name:    "autoencoder",
		seconds: 0.3,
		Run: sgd.Run{
			Params: []*nn.Params{&tr.space.params},
			Steps:  autoencoderSteps,
			Rate:   tr.spaceRate(),
			Loss: func(t *nn.Tape, _ int) *nn.Value {
				boards := batch()
				z := tr.encode(t, boards)
				noisy := tr.noisy(t, rng, z)
				loss := tr.symbolLoss(t, noisy, boards)
				if tr.Space == Factored {
					loss = t.Add(loss, tr.factorLoss(t, z, noisy, boards))
				}
				return loss
			},
		},
	}
}
