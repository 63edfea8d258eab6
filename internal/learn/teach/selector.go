package teach

// A selector keeps or drops objects by how they compare with the rest of their
// board. Each candidate is a latent.Selector that sees only some of the traits.

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
	"github.com/likewise/likewise/internal/nn/sgd"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

func selectorCandidates() []candidate {
	var all []candidate
	for _, by := range []struct {
		name     string
		capacity int
		traits   []int
	}{
		{"column", 0, []int{latent.TraitColumn}},
		{"row", 0, []int{latent.TraitRow}},
		{"how often a shape occurs", 0, []int{latent.TraitCount}},
		{"column and row", 1, []int{latent.TraitColumn, latent.TraitRow}},
		{"shape", 2, []int{latent.TraitClass}},
	} {
		for _, kind := range []latent.Kind{latent.Keeps, latent.Drops} {
			all = append(all, candidate{
				name:     "Deep Sets that " + strings.TrimSuffix(string(kind), "s") + " by " + by.name,
				capacity: by.capacity,
				train: func(ctx context.Context, m *latent.Model, examples []Example, rng *rand.Rand) (network, error) {
					return trainSelector(ctx, m, kind, by.traits, examples, rng)
				},
			})
		}
	}
	return all
}

type selector struct {
	*latent.Selector
	model *latent.Model
}

// A labelledBoard is an example as a selector sees it.
type labelledBoard struct {
	traits nn.Matrix
	best   []bool // for each object, whether it should tie for the best score
}

func traitsOf(m *latent.Model, objects []task.Object) nn.Matrix {
	latents, marks := nn.NewMatrix(len(objects), m.Width()), make([]int, len(objects))
	for i, o := range objects {
		copy(latents.Row(i), m.Encoding(m.Symbol(o)))
		if m.Class(o.Shape) == m.Unseen() {
			marks[i] = 1 + slices.IndexFunc(objects, func(other task.Object) bool { return other.Shape == o.Shape })
		}
	}
	return m.Traits(latents, marks)
}

// label zeroes all traits but those in seen, so that the others' weights stay at zero.
func label(m *latent.Model, kind latent.Kind, seen []int, e Example) labelledBoard {
	b := labelledBoard{traitsOf(m, e.Input), make([]bool, len(e.Input))}
	for i, o := range e.Input {
		for trait := range b.traits.Cols {
			if !slices.Contains(seen, min(trait, latent.TraitClass)) {
				b.traits.Row(i)[trait] = 0
			}
		}
		// If all objects tie, even a selector that drops the best leaves them all.
		b.best[i] = slices.Contains(e.Output, o) == (kind == latent.Keeps) || len(e.Output) == len(e.Input)
	}
	return b
}

// initialWeight makes two objects that are one cell apart start on the verge of a tie.
const initialWeight = 4

func trainSelector(ctx context.Context, m *latent.Model, kind latent.Kind, seen []int, examples []Example, rng *rand.Rand) (network, error) {
	boards, objects := make([]labelledBoard, len(examples)), 0
	for i, e := range examples {
		boards[i], objects = label(m, kind, seen, e), objects+len(e.Input)
	}
	s, b := m.NewSelector(kind), new(setnet.Batch)
	loss := func(t *nn.Tape, batch []labelledBoard) *nn.Value {
		b.Reset(s.Score.In)
		for _, board := range batch {
			copy(b.Add(board.traits.Rows).Data, board.traits.Data)
			for _, best := range board.best {
				b.AddFlag(best)
			}
		}
		return t.Add(b.BinaryLoss(t, s.Forward(t, b)), t.Scale(t.GroupLasso(s.Score), exceptionPenalty/float32(objects)))
	}
	// A weight that starts with the wrong sign seldom crosses zero, where all objects
	// tie. So every choice of signs is tried, except for the many weights of shapes.
	signed := slices.DeleteFunc(slices.Clone(seen), func(trait int) bool { return trait == latent.TraitClass })
	err := sgd.BestOf(&s.Params, 1<<len(signed), func(signs int) (float32, error) {
		s.Params.Restore(make([]float32, s.Params.Len()))
		for i, trait := range signed {
			s.Score.Weights().Data[trait] = initialWeight * float32(signs>>i&1*2-1)
		}
		err := train(ctx, &s.Params, boards, rng, loss)
		return loss(new(nn.Tape), boards).Data[0], err
	})
	return selector{s, m}, err
}

func (s selector) apply(input []task.Object) (output []task.Object) {
	for i, kept := range s.Keep(traitsOf(s.model, input)) {
		if kept {
			output = append(output, input[i])
		}
	}
	return output
}

// missing names nothing: a trait has one weight, which any one comparison sets for all its values.
func (selector) missing([]Example) []string { return nil }

func (s selector) extendModel(_ context.Context, name string, _ uint64) (*latent.Model, error) {
	return s.model.WithSelector(name, s.Selector)
}
