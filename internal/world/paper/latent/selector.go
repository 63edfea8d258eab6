package latent

// A selector is Deep Sets over a board's latents. The decoder reads each latent
// as odds, from which come the object's traits. A linear layer scores those, and
// each score is compared with the max-pooled one.

import (
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
)

// The columns of an object's traits.
const (
	TraitColumn = iota
	TraitRow
	TraitTally // how many of the board's objects have its shape
	TraitClass // the first of the odds of each class
)

// slack is the logit of the best score, and so how far below it another still ties.
const slack = 4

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

// Traits returns a row for each latent of a board. Unseen shapes all have one
// latent, so each object also has a mark: those whose marks differ are different shapes.
func (m *Model) Traits(latents nn.Matrix, marks []int) nn.Matrix {
	logits, traits := m.logits(latents), nn.NewMatrix(latents.Rows, TraitClass+m.classes())
	pooled := map[int][]float32{}
	for i, mark := range marks {
		row := traits.Row(i)
		nn.Softmax(row[TraitClass:], logits.Row(i)[:m.classes()])
		for axis, trait := range []int{TraitColumn, TraitRow} {
			from, to := m.field(1 + axis)
			odds := logits.Row(i)[from:to]
			nn.Softmax(odds, odds)
			for place, p := range odds {
				row[trait] += float32(place) * p
			}
		}
		if pooled[mark] == nil {
			pooled[mark] = make([]float32, m.classes())
		}
		kernel.Add(pooled[mark], row[TraitClass:])
	}
	for i, mark := range marks {
		traits.Row(i)[TraitTally] = kernel.Dot(traits.Row(i)[TraitClass:], pooled[mark])
	}
	return traits
}

// Best returns the logit that each object ties for the best score of its board.
// The boards stop before the rows in ends, and owners has each row's board.
func (s *Selector) Best(t *nn.Tape, traits *nn.Value, ends, owners []int) *nn.Value {
	scores, slacks := t.Dense(traits, s.Score, nn.Linear), t.Input(traits.Rows, 1)
	kernel.Affine(slacks.Data, slacks.Data, 0, slack)
	return t.Add(t.Sub(scores, t.Gather(t.Pool(scores, ends, nn.Max), owners)), slacks)
}

// Keep says which objects of one board stay. At least one does.
func (s *Selector) Keep(traits nn.Matrix) []bool {
	best := nn.Infer(func(t *nn.Tape) *nn.Value {
		return s.Best(t, t.Const(traits), []int{traits.Rows}, make([]int, traits.Rows))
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
