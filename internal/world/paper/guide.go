package paper

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/internal/world/paper/guide"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// LoadGuide returns the paper's "rules", the embedded network called "learned",
// or the network in a file.
func LoadGuide(name string) (search.Guider, error) {
	if name == "rules" {
		return guider((*domain).Guide), nil
	}
	load := func() (*guide.Network, error) { return guide.Load(name) }
	if name == "learned" {
		load = guide.Default
	}
	network, err := load()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`%w (a guide is "rules", "learned" or a file from likewise train guide)`, err)
	} else if err != nil {
		return nil, err
	}
	return guider(func(w *domain) search.Guide { return network.Guide(w.targets()) }), nil
}

// guider returns a Guider that knows only the domains of this world.
func guider(guideFor func(*domain) search.Guide) search.Guider {
	return func(w search.Domain) search.Guide {
		switch w := w.(type) {
		case *domain:
			return guideFor(w)
		case *rawDomain: // its slots start with those of the plain domain
			return guideFor(w.domain)
		}
		return nil
	}
}

// targets describes the examples to the guide network.
func (w *domain) targets() (t guide.Targets) {
	for i, polygon := range board.Polygons {
		t.Polygons[i] = w.model.Class(polygon)
	}
	for i := range w.examples {
		e := &w.examples[i]
		target := func(o search.ObjectID) int {
			if m := e.match(o); m != nil {
				return e.first + m.target
			}
			return -1
		}
		t.Examples = append(t.Examples, guide.ExampleTargets{Slots: e.slots, First: e.first, Targets: len(e.output.observations), Match: target})
	}
	return t
}

// TrainGuide trains a guide network on generated tasks, under the transforms of m.
func TrainGuide(ctx context.Context, m *latent.Model, r guide.Recipe) (*guide.Network, error) {
	const longest, mostExamples = 20, 4
	grammar := exact.NewGrammar(exact.Transforms)
	return guide.Train(ctx, r, func(rng *rand.Rand) (search.Domain, guide.Targets) {
		// Half of the tasks have one example, and half have so few shapes that they recur.
		examples := 1 + rng.IntN(2)*(1+rng.IntN(mostExamples-1))
		shapes := [][]string{board.Shapes, board.Shapes[:8]}[rng.IntN(2)]
		p, objects := grammar.Program(rng, 1+max(rng.IntN(longest), rng.IntN(longest))), 3+rng.IntN(2)
		see := func(objects []task.Object) (v view) {
			for _, o := range objects {
				v.observations = append(v.observations, observation{Object: o, symbol: m.Symbol(o)})
			}
			return v
		}
		var inputs, outputs []view
		for range examples {
			pair := exact.RandomPair(rng, p, shapes, objects)
			inputs, outputs = append(inputs, see(pair.Input)), append(outputs, see(pair.Output))
		}
		w := newDomain(m, bestMatcher(m), search.NewGrace(context.WithoutCancel(ctx), 0), inputs, outputs, nil)
		return w, w.targets()
	})
}

// conversionBonus is less than the point for a target, so it only breaks ties.
const conversionBonus = 0.5

// Guide is the paper's section 2.5.3: a point for each target drawn, and a bonus
// for a conversion to a shape that some target has.
func (w *domain) Guide() search.Guide {
	var wanted uint64
	unseen := w.model.Unseen()
	for t, table := range w.table {
		class := table[latent.NewSymbol(unseen, 0)].Class()
		for _, e := range w.examples {
			if class != unseen && slices.ContainsFunc(e.matches, func(m match) bool { return symbolOf(m.object).Class() == class }) {
				wanted |= 1 << t
			}
		}
	}
	return func(scores []float32, branches []search.Branch) {
		search.ByMatches(scores, branches)
		for i, b := range branches {
			if b.Applied&wanted != 0 {
				scores[i] += conversionBonus
			}
		}
	}
}
