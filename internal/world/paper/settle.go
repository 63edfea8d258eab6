package paper

import (
	"context"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// settle searches under ever more doubtful readings, and leaves w at the first
// that has a program. At each tolerance it also tries each runner-up reading
// of an example's input, as flip treats a triangle unlike any other shape.
func (w *domain) settle(ctx context.Context, find search.Searcher) search.Result {
	var res search.Result
	try := func(tolerance float64) bool {
		w.tolerate(tolerance)
		res = find(ctx, w)
		if !res.Found && ctx.Err() != nil {
			res.Stop = search.Deadline
		}
		return res.Found || res.Stop != search.Finished
	}
	for tolerance := sure + doubtStep; tolerance < lastDoubt; tolerance += doubtStep {
		if try(tolerance) {
			return res
		}
		for slot, t := range w.sources[:w.problem.Shown] {
			first := w.problem.Input[slot]
			for _, polygon := range board.Polygons {
				class := w.model.Class(polygon)
				if class == t.symbol.Class() {
					class = w.model.Unseen()
				}
				if t.classDoubt(class) > tolerance {
					continue
				}
				w.problem.Input[slot] = tagged(tagOf(first), latent.NewSymbol(class, board.Cell(t.Object)))
				if try(tolerance) {
					return res
				}
			}
			w.problem.Input[slot] = first
		}
	}
	return res
}

// doubts lists the claims past sure that outs rely on.
func (w *domain) doubts(outs []search.Memory) []string {
	var doubts []string
	first := 0 // of the present example's
	note := func(example int, side string, t *thing, as string) {
		text := fmt.Sprintf("example %d: took the drawing at (%d, %d) of the %s to be %s", example+1, t.X, t.Y, side, as)
		if !slices.Contains(doubts[first:], text) {
			doubts = append(doubts, text)
		}
	}
	for i := range w.examples {
		e := &w.examples[i]
		first = len(doubts)
		for j, slot := range e.slots {
			if s := latent.Symbol(w.problem.Input[slot]); s != e.things[j].symbol {
				note(i, "input", &e.things[j], w.model.Name(s.Class())+", not "+e.things[j].Shape)
			}
			for _, m := range outs {
				match := e.match(m[slot])
				target := &e.output.things[match.target]
				if source := e.source(m[slot]); match.doubt > sure && source != nil {
					note(i, "output", target, fmt.Sprintf("the input's at (%d, %d), drawn again", source.X, source.Y))
				} else if match.doubt > sure {
					note(i, "output", target, w.object(&e.input, m[slot]).Shape+", not "+target.Shape)
				}
			}
		}
	}
	return doubts
}
