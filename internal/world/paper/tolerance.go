package paper

import (
	"context"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
	"github.com/likewise/likewise/program"
)

// widenTolerance searches at ever higher tolerances, and leaves w at the first that has a program.
func (w *domain) widenTolerance(ctx context.Context, find search.Searcher) (res search.Result) {
	w.interpretations(func(float64) bool {
		res = find(ctx, w)
		if !res.Found && ctx.Err() != nil {
			res.Stop = search.Deadline
		}
		return !res.Found && res.Stop == search.Finished
	})
	return res
}

// interpretations sets w to ever higher tolerances, for as long as goOn returns true.
// At each tolerance it also tries taking one drawing of an input for another
// class. That matters because flip changes a triangle, but no other shape.
func (w *domain) interpretations(goOn func(tolerance float64) bool) {
	try := func(tolerance float64) bool {
		w.setTolerance(tolerance)
		return goOn(tolerance)
	}
	for tolerance := plainTolerance + toleranceStep; tolerance < maxTolerance; tolerance += toleranceStep {
		if !try(tolerance) {
			return
		}
		for slot, t := range w.sources[:w.problem.ExampleSlots] {
			first := w.problem.Input[slot]
			for _, polygon := range board.Polygons {
				class := w.model.Class(polygon)
				if class == t.symbol.Class() {
					class = w.model.Unseen()
				}
				if t.classCost(class) > tolerance {
					continue
				}
				w.problem.Input[slot] = tagged(tagOf(first), latent.NewSymbol(class, board.Cell(t.Object)))
				if !try(tolerance) {
					return
				}
			}
			w.problem.Input[slot] = first
		}
	}
}

// tolerate is widenTolerance for a given program. It leaves w at the first interpretation
// under which the program fits most examples, and returns the memories that it then puts out.
func (w *domain) tolerate(p program.Program) []search.Memory {
	plain := slices.Clone(w.problem.Input)
	plainOuts := w.run(p)
	count := func(outs []search.Memory) int {
		return len(slices.DeleteFunc(w.fits(outs), func(fits bool) bool { return !fits }))
	}
	input, outs, most, least := plain, plainOuts, count(plainOuts), float64(plainTolerance)
	w.interpretations(func(tolerance float64) bool {
		next := plainOuts
		if !slices.Equal(w.problem.Input, plain) {
			next = w.run(p)
		}
		if n := count(next); n > most && w.credible(next) {
			input, outs, most, least = slices.Clone(w.problem.Input), next, n, tolerance
		}
		return most < len(w.examples) && !w.grace.Over()
	})
	copy(w.problem.Input, input)
	w.setTolerance(least)
	return outs
}

// credible reports whether very unlikely matches may be trusted. That needs signs
// that the author drew each shape anew: for each match past usualTolerance, another
// that is acceptable but too costly to be of an exact copy.
func (w *domain) credible(outs []search.Memory) bool {
	used := map[*match]bool{}
	for i := range w.examples {
		for _, m := range outs {
			for _, slot := range w.examples[i].slots {
				used[w.examples[i].match(m[slot])] = true
			}
		}
	}
	delete(used, nil)
	balance := 0
	for m := range used {
		if m.cost > usualTolerance {
			balance--
		} else if m.cost > copyCost {
			balance++
		}
	}
	return balance >= 0
}

// doubts has a message for each interpretation that outs rely on and that is not the likeliest.
func (w *domain) doubts(outs []search.Memory) []string {
	var doubts []string
	first := 0 // the index of the present example's first message
	note := func(example int, side string, t *observation, as string) {
		text := fmt.Sprintf("example %d: took the drawing at (%d, %d) of the %s to be %s", example+1, t.X, t.Y, side, as)
		if !slices.Contains(doubts[first:], text) {
			doubts = append(doubts, text)
		}
	}
	for i := range w.examples {
		e := &w.examples[i]
		first = len(doubts)
		for j, slot := range e.slots {
			if s := symbolOf(w.problem.Input[slot]); s != e.observations[j].symbol {
				note(i, "input", &e.observations[j], w.model.Name(s.Class())+", not "+e.observations[j].Shape)
			}
			for _, m := range outs {
				match := e.match(m[slot])
				target := &e.output.observations[match.target]
				if source := e.source(m[slot]); match.cost > plainTolerance && source != nil {
					note(i, "output", target, fmt.Sprintf("the input's at (%d, %d), drawn again", source.X, source.Y))
				} else if match.cost > plainTolerance {
					note(i, "output", target, w.object(&e.input, m[slot]).Shape+", not "+target.Shape)
				}
			}
		}
	}
	return doubts
}
