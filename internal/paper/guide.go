package paper

import (
	"cmp"
	"context"
	"fmt"
	"slices"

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
func NewSearcher(o SearchOptions) (Searcher, error) {
	name, depth := cmp.Or(o.Name, "cover"), cmp.Or(o.Depth, DefaultDepth)
	var find Searcher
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
	case !o.Bare:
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
	guide := o.Guide
	if guide == nil {
		guide = rules
	}
	return search.Beam{
		Depth: cmp.Or(o.Depth, DefaultDepth), Width: cmp.Or(o.Width, DefaultWidth),
		Guide: guide(w.(*world)), Unmerged: o.Unmerged,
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
	return nil, fmt.Errorf("unknown guide %q (use rules)", name)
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
		for i, b := range branches {
			if scores[i] = float32(b.Drawn.Len()); b.Applied&wanted != 0 {
				scores[i] += conversionBonus
			}
		}
	}
}
