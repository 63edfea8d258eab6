package paper

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/latent"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/program"
)

// A Method says how to solve. The zero Method is cover search, with the best matcher that the model has.
type Method struct {
	Find search.Searcher
	// Match names the way to compare two drawings: one of Matchers.
	Match string
}

// Solve looks for a program that explains the task's examples, and runs it on the queries.
func Solve(ctx context.Context, m *latent.Model, task analogy.Task, method Method) (analogy.Solution, error) {
	distance, err := newMatcher(m, method.Match)
	if err != nil {
		return analogy.Solution{}, err
	}
	find := method.Find
	if find == nil {
		find = search.Cover
	}
	all, err := read(ctx, m, task.All())
	if err != nil {
		return analogy.Solution{}, err
	}
	views := analogy.Split(task, all)
	w := newWorld(m, distance, views.Inputs, views.Outputs, views.Queries)
	s := w.solve(ctx, find)
	for q, choices := range views.Choices {
		if !s.Found || len(choices) == 0 {
			continue
		}
		rereads := make([]rereadings, len(choices))
		s.Choose(q, task.Choices[q], func(i int) (*analogy.Output, float64) {
			if ctx.Err() != nil {
				return nil, analogy.Unfit
			}
			// The query goes in twice: as an example with the choice, and to be answered.
			with := newWorld(m, distance, append(views.Inputs, views.Queries[q]), append(views.Outputs, choices[i]), views.Queries[q:q+1])
			fit := with.solve(ctx, find)
			if !fit.Found {
				return nil, analogy.Unfit
			}
			rereads[i] = with.reread
			return fit.Answers[0].Output, analogy.StepCost * float64(len(fit.Program)+2*len(fit.Doubts))
		})
		maps.Copy(w.reread, rereads[s.Answers[q].Choice])
	}
	s.Sightings = func() analogy.Parts[[]analogy.Sighting] { return analogy.Map(views, w.sightings) }
	return s, nil
}

func (w *world) solve(ctx context.Context, find search.Searcher) analogy.Solution {
	w.tolerate(sure)
	res := find(ctx, w)
	s := analogy.Solution{Result: res, Unexplained: w.explain(res.Miss)}
	if !res.Found && res.Stop == search.Finished && slices.ContainsFunc(w.examples, example.pictured) {
		if res = w.settle(ctx, find); res.Found && w.credible(w.run(res.Program)) || !res.Found && res.Stop != search.Finished {
			s = analogy.Solution{Result: res}
		}
	}
	if s.Suits = w.suitability(nil); !s.Found {
		return s
	}

	outs := w.run(s.Program)
	if !w.fits(outs) {
		s.Unexplained = w.explainDrift(s.Program, outs)
		s.Found, s.Shortest, s.Program = false, false, nil
		return s
	}
	s.Doubts, s.Suits, w.reread = w.doubts(outs), w.suitability(outs), w.rereadings(outs)
	for q, verdict := range s.Verdicts {
		a := analogy.Answer{Output: w.output(q, s.Program, outs), Determined: verdict.Determined}
		if verdict.Rival != nil {
			rivals := w.run(verdict.Rival)
			a.Rival, a.TellApart = w.output(q, verdict.Rival, rivals), analogy.Plain(w.tellApart(q, outs, rivals))
		}
		s.Answers = append(s.Answers, a)
	}
	return s
}

// Apply runs a program on a board.
func Apply(ctx context.Context, m *latent.Model, p program.Program, b analogy.Board) (*analogy.Output, analogy.Suitability, error) {
	if err := p.Check(m.Transforms); err != nil {
		return nil, 0, err
	}
	views, err := read(ctx, m, []analogy.Board{b})
	if err != nil {
		return nil, 0, err
	}
	w := newWorld(m, bestMatcher(m), nil, nil, views)
	return w.output(0, p, w.run(p)), w.suitability(nil), nil
}

// settle searches under ever more doubtful readings, and leaves w at the first
// that has a program. At each tolerance it also tries each runner-up reading
// of an example's input, as flip treats a triangle unlike any other shape.
func (w *world) settle(ctx context.Context, find search.Searcher) search.Result {
	var res search.Result
	try := func(tolerance float64) bool {
		w.tolerate(tolerance)
		if res = find(ctx, w); !res.Found && ctx.Err() != nil {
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
				w.problem.Input[slot] = tagged(tagOf(first), latent.NewSymbol(class, t.Cell()))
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
func (w *world) doubts(outs []search.Memory) []string {
	var doubts []string
	note := func(example int, side string, t *thing, as string) {
		text := fmt.Sprintf("example %d: took the drawing at (%d, %d) of the %s to be %s", example+1, t.X, t.Y, side, as)
		if !slices.Contains(doubts, text) {
			doubts = append(doubts, text)
		}
	}
	for i := range w.examples {
		e := &w.examples[i]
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

// tellApart returns a board of one object on which two programs differ. They
// treat each object on its own, so if they differ on the query, they do on one of its objects.
func (w *world) tellApart(query int, outs, rivals []search.Memory) []board.Object {
	in := &w.queries[query]
	if w.whole() { // one object cannot be followed through these networks
		return w.objects(in, []search.Memory{w.problem.Input})
	}
	for i, t := range in.things {
		one := input{in.view, in.slots[i : i+1]}
		if !slices.Equal(w.objects(&one, outs), w.objects(&one, rivals)) {
			return []board.Object{t.Object}
		}
	}
	return nil
}
