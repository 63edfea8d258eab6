package teach

// A selector keeps or drops objects, by how they compare with the rest of their
// board. It is a latent.Selector that may score only some traits, and it joins
// the model as it is.

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

func selectors() []pupil {
	var all []pupil
	for _, by := range []struct {
		name    string
		freedom int
		traits  []int
	}{
		{"column", 0, []int{latent.TraitColumn}},
		{"row", 0, []int{latent.TraitRow}},
		{"how often a shape occurs", 0, []int{latent.TraitTally}},
		{"column and row", 1, []int{latent.TraitColumn, latent.TraitRow}},
		{"shape", 2, []int{latent.TraitClass}},
	} {
		for _, kind := range []latent.Kind{latent.Keeps, latent.Drops} {
			all = append(all, pupil{
				"Deep Sets that " + strings.TrimSuffix(string(kind), "s") + " by " + by.name, by.freedom,
				func(m *latent.Model, examples []Example, rng *rand.Rand) rule {
					return trainSelector(m, kind, by.traits, examples, rng)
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

// A contest is an example as a selector sees it.
type contest struct {
	traits nn.Matrix
	best   []float32 // 1 for each object that should tie for the best score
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

// newContest hides all traits but those in seen. Their weights then stay at zero.
func newContest(m *latent.Model, kind latent.Kind, seen []int, e Example) contest {
	c := contest{traitsOf(m, e.Input), make([]float32, len(e.Input))}
	for i, o := range e.Input {
		for trait := range c.traits.Cols {
			if !slices.Contains(seen, min(trait, latent.TraitClass)) {
				c.traits.Row(i)[trait] = 0
			}
		}
		// A selector that drops leaves a board whole where all objects tie.
		if slices.Contains(e.Output, o) == (kind == latent.Keeps) || len(e.Output) == len(e.Input) {
			c.best[i] = 1
		}
	}
	return c
}

// firstWeight makes a step of one cell about as wide as a tie.
const firstWeight = 4

func trainSelector(m *latent.Model, kind latent.Kind, seen []int, examples []Example, rng *rand.Rand) selector {
	contests, objects := make([]contest, len(examples)), 0
	for i, e := range examples {
		contests[i], objects = newContest(m, kind, seen, e), objects+len(e.Input)
	}
	// A weight of the wrong sign seldom crosses zero, where all objects tie. So
	// each choice of signs gets a turn, except for the many weights of shapes.
	signed := slices.DeleteFunc(slices.Clone(seen), func(trait int) bool { return trait == latent.TraitClass })
	var best *latent.Selector
	var least float32
	var l setnet.Layout
	for signs := range 1 << len(signed) {
		s := m.NewSelector(kind)
		for i, trait := range signed {
			s.Score.Weights().Data[trait] = firstWeight * float32(signs>>i&1*2-1)
		}
		lossOn := func(t *nn.Tape, batch []contest) *nn.Value {
			l.Reset()
			for _, c := range batch {
				l.Add(c.traits.Rows)
			}
			traits, target, at := t.Input(len(l.Owners), s.Score.In), t.Input(len(l.Owners), 1), 0
			for _, c := range batch {
				copy(traits.Data[at*traits.Cols:], c.traits.Data)
				at += copy(target.Data[at:], c.best)
			}
			loss := t.BinaryCrossEntropy(s.Best(t, traits, l.Ends, l.Owners), target.Matrix)
			return t.Add(loss, t.Scale(t.GroupLasso(s.Score), exceptionCost/float32(objects)))
		}
		train(&s.Params, contests, rng, lossOn)
		if loss := lossOn(new(nn.Tape), contests).Data[0]; best == nil || loss < least {
			best, least = s, loss
		}
	}
	return selector{best, m}
}

func (s selector) apply(input []task.Object) (output []task.Object) {
	for i, kept := range s.Keep(traitsOf(s.model, input)) {
		if kept {
			output = append(output, input[i])
		}
	}
	return output
}

// missing has nothing to name: one comparison sets a trait's weight for all its values.
func (selector) missing([]Example) []string { return nil }

func (s selector) join(_ context.Context, name string, _ uint64) (*latent.Model, error) {
	return s.model.WithSelector(name, s.Selector)
}
