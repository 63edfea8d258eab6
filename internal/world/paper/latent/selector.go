package latent

// A selector is a taught transform that keeps some of a board's objects. It is a
// small Deep Sets network: the decoder gives each object's traits, a linear layer
// scores them, and each score is compared with the board's highest.

import (
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// The columns of an object's traits.
const (
	TraitColumn = iota
	TraitRow
	TraitCount // how many of the board's objects have its shape
	TraitClass // from here on, the probability of each class
)

// tieTolerance is how far below the best a score still ties.
const tieTolerance = 4

// A Selector picks among the objects of a board.
type Selector struct {
	Params nn.Params
	Score  nn.Dense

	kind Kind
}

// NewSelector returns a selector, of the kind Keeps or Drops, whose weights are zero.
func (d *Design) NewSelector(kind Kind) *Selector { return d.newSelector("selector", kind) }

func (d *Design) newSelector(name string, kind Kind) *Selector {
	s := &Selector{kind: kind}
	s.Score = s.Params.Dense(name, TraitClass+d.classes(), 1)
	return s
}

// Traits returns a row of traits for each latent of a board. Unseen shapes all share
// one latent, so the caller also gives each object a mark, which differs between different unseen shapes.
func (m *Model) Traits(latents nn.Matrix, marks []int) nn.Matrix {
	logits, traits := m.logits(latents), nn.NewMatrix(latents.Rows, TraitClass+m.classes())
	pooled := map[int][]float32{} // for each mark, the expected number of objects of each class
	for i, mark := range marks {
		row := traits.Row(i)
		nn.Softmax(row[TraitClass:], logits.Row(i)[:m.classes()])
		for axis, trait := range []int{TraitColumn, TraitRow} {
			from, to := m.field(1 + axis)
			places := logits.Row(i)[from:to]
			nn.Softmax(places, places)
			for place, p := range places {
				row[trait] += float32(place) * p
			}
		}
		if pooled[mark] == nil {
			pooled[mark] = make([]float32, m.classes())
		}
		kernel.Add(pooled[mark], row[TraitClass:])
	}
	for i, mark := range marks {
		traits.Row(i)[TraitCount] = kernel.Dot(traits.Row(i)[TraitClass:], pooled[mark])
	}
	return traits
}

// Forward implements [setnet.Network]. Given the traits of the objects of some
// boards, it returns the logit that each ties for the best score of its board.
func (s *Selector) Forward(t *nn.Tape, b *setnet.Batch) *nn.Value {
	scores := t.Dense(t.Const(b.Objects), s.Score, nn.Linear)
	return setnet.TiesWithBest(t, scores, b.Ends, b.Owners, tieTolerance)
}

// Keep says which objects of one board stay, given their traits. At least one does.
func (s *Selector) Keep(traits nn.Matrix) []bool {
	best := setnet.Infer(s, func(b *setnet.Batch) {
		b.Reset(traits.Cols)
		copy(b.Add(traits.Rows).Data, traits.Data)
	})
	kept := make([]bool, traits.Rows)
	for i, logit := range best.Data {
		kept[i] = (logit > 0) == (s.kind == Keeps)
	}
	if !slices.Contains(kept, true) {
		return slices.Repeat([]bool{true}, len(kept))
	}
	return kept
}
