package paper

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/guide"
	"github.com/likewise/likewise/internal/latent"
	"github.com/likewise/likewise/internal/search"
)

const (
	// DefaultDepth is twice the length of the paper's longest programs, as a
	// search that is not exhaustive seldom finds the shortest.
	DefaultDepth = 40
	// DefaultWidth is the paper's.
	DefaultWidth = 500

	// maxDepth is the length of the longest program that can be read back.
	maxDepth = 10_000
)

// SearchOptions choose a search. The zero value is cover search.
type SearchOptions struct {
	// Name is cover, bfs, pruned or beam.
	Name string
	// Depth is the greatest length of a program, for all but cover. Zero means DefaultDepth.
	Depth int

	// Width, Guide and Unmerged are for beam. Zero means DefaultWidth, and nil the rules.
	Width int
	Guide Guide
	// Unmerged lets the beam hold equal states of the machine, as published.
	Unmerged bool

	// Bare leaves cover search's analysis out of the other searches, so that
	// they can be timed alone. No answer is then determined or has a rival.
	Bare bool
}

// NewSearcher returns the search that o describes. It is safe for concurrent use.
func NewSearcher(o SearchOptions) (analogy.Searcher, error) {
	name, depth := cmp.Or(o.Name, "cover"), cmp.Or(o.Depth, DefaultDepth)
	var find analogy.Searcher
	switch name {
	case "cover":
		find = search.Cover
	case "bfs":
		find = func(ctx context.Context, w search.World) search.Result { return search.Naive(ctx, w, depth) }
	case "pruned":
		find = func(ctx context.Context, w search.World) search.Result { return search.Pruned(ctx, w, depth) }
	case "beam":
		find = o.beam
	default:
		return nil, fmt.Errorf("unknown search %q (use cover, bfs, pruned or beam)", name)
	}
	switch {
	case o.Depth < 0 || o.Depth > maxDepth:
		return nil, fmt.Errorf("depth is %d, outside 1 to %d", o.Depth, maxDepth)
	case o.Width < 0:
		return nil, fmt.Errorf("width is %d, but must be at least 1", o.Width)
	case name != "beam" && (o.Width != 0 || o.Guide != nil || o.Unmerged):
		return nil, fmt.Errorf("%s search has no width or guide (they are for the search called beam)", name)
	case name == "cover" && o.Depth != 0:
		return nil, fmt.Errorf("%s search has no depth (it is for the searches bfs, pruned and beam)", name)
	case name == "cover":
		return find, nil
	}
	if find = onRawLatents(find); !o.Bare {
		return search.Judged(find), nil
	}
	return func(ctx context.Context, w search.World) search.Result {
		res := find(ctx, w)
		if res.Found {
			res.Verdicts = make([]search.Verdict, w.Problem().Queries)
		}
		return res
	}, nil
}

func (o SearchOptions) beam(ctx context.Context, w search.World) search.Result {
	ranking := search.Guide(byMatches) // all that there is to go by in another world
	if t, ok := w.(tabled); ok && o.Guide != nil {
		ranking = o.Guide(t.table())
	} else if ok {
		ranking = rules(t.table())
	}
	return search.Beam{
		Depth: cmp.Or(o.Depth, DefaultDepth), Width: cmp.Or(o.Width, DefaultWidth),
		Guide: ranking, Unmerged: o.Unmerged,
	}.Search(ctx, w)
}

// A Guide ranks the programs of a beam search. LoadGuide returns one.
type Guide func(*world) search.Guide

// LoadGuide returns the paper's "rules", the embedded network called "learned",
// or the network in a file.
func LoadGuide(name string) (Guide, error) {
	if name == "rules" {
		return rules, nil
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
	return func(w *world) search.Guide { return network.Guide(w.forGuide()) }, nil
}

func (w *world) forGuide() (task guide.Task) {
	for i, polygon := range board.Polygons {
		task.Polygons[i] = w.model.Class(polygon)
	}
	for i := range w.examples {
		e := &w.examples[i]
		target := func(o search.Object) int {
			if m := e.match(o); m != nil {
				return e.first + m.target
			}
			return -1
		}
		task.Examples = append(task.Examples, guide.Example{Slots: e.slots, First: e.first, Targets: len(e.output.things), Match: target})
	}
	return task
}

// TrainGuide trains a guide network on generated tasks, under the transforms of m.
func TrainGuide(ctx context.Context, m *latent.Model, r guide.Recipe) (*guide.Network, error) {
	const longest, mostExamples = 20, 4
	grammar := board.NewGrammar(board.Transforms)
	return guide.Train(ctx, r, func(rng *rand.Rand) (search.World, guide.Task) {
		// Half of the tasks have one example, and half have so few shapes that they recur.
		examples := 1 + rng.IntN(2)*(1+rng.IntN(mostExamples-1))
		shapes := [][]string{board.Shapes, board.Shapes[:8]}[rng.IntN(2)]
		p, objects := grammar.Program(rng, 1+max(rng.IntN(longest), rng.IntN(longest))), 3+rng.IntN(2)
		see := func(objects []board.Object) (v view) {
			for _, o := range objects {
				v.things = append(v.things, thing{Object: o, symbol: m.Symbol(o)})
			}
			return v
		}
		var inputs, outputs []view
		for range examples {
			pair := board.RandomPair(rng, p, shapes, objects)
			inputs, outputs = append(inputs, see(pair.Input)), append(outputs, see(pair.Output))
		}
		w := newWorld(m, bestMatcher(m), inputs, outputs, nil)
		w.tolerate(sure)
		return w, w.forGuide()
	})
}

// conversionBonus is less than a match, so it only settles ties.
const conversionBonus = 0.5

// rules is the paper's section 2.5.3: a point for each target drawn, and a bonus
// for a conversion to a shape that some target has.
func rules(w *world) search.Guide {
	var wanted uint64
	unseen := w.model.Unseen()
	for t, moves := range w.moves {
		class := moves[latent.NewSymbol(unseen, 0)].Class()
		for _, e := range w.examples {
			if class != unseen && slices.ContainsFunc(e.matches, func(m match) bool { return latent.Symbol(m.object).Class() == class }) {
				wanted |= 1 << t
			}
		}
	}
	return func(scores []float32, branches []search.Branch) {
		byMatches(scores, branches)
		for i, b := range branches {
			if b.Applied&wanted != 0 {
				scores[i] += conversionBonus
			}
		}
	}
}

func byMatches(scores []float32, branches []search.Branch) {
	for i, b := range branches {
		scores[i] = float32(b.Drawn.Len())
	}
}
