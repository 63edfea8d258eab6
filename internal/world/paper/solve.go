package paper

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/paper/latent"
	"github.com/likewise/likewise/program"
)

const (
	// graceLatents is how many latents may pass through a network once time is up, some 100 ms' worth.
	graceLatents = 1 << 15
	// maxRivalSlots bounds the memories kept for the rivals of a task's queries to 64 MB.
	maxRivalSlots = 1 << 24
	// maxWeighed bounds the copies of examples and objects that choices keep, at some 300 bytes each.
	maxWeighed = 250_000
	// searchWork is about what the least search costs, in latents through a network.
	searchWork = 32
)

// A Method says how to solve. The zero Method is cover search, with the best matcher that the model has.
type Method struct {
	Find search.Searcher
	// Match names the way to compare two drawings: one of Matchers.
	Match string
}

// Solve looks for a program that explains the task's examples, and runs it on the queries.
func Solve(ctx context.Context, m *latent.Model, t task.Task, method Method) (task.Solution, error) {
	distance, err := newMatcher(m, method.Match)
	if err != nil {
		return task.Solution{}, err
	}
	find := method.Find
	if find == nil {
		find = search.Cover
	}
	all, err := read(ctx, m, t.All())
	if err != nil {
		return task.Solution{}, err
	}
	views := task.Split(t, all)
	if err := checkChoices(t, views); err != nil {
		return task.Solution{}, err
	}
	w := newDomain(m, distance, search.NewGrace(ctx, graceLatents), views.Inputs, views.Outputs, views.Queries)
	s := w.solve(ctx, find)
	for q, choices := range views.Choices {
		if s.Found && len(choices) > 0 {
			w.weigh(ctx, find, &s, views, q, t.Choices[q])
		}
	}
	if w.grace.Over() {
		s.Stop, s.Unexplained = search.Deadline, nil
	}
	s.Sightings = func() task.Parts[[]task.Sighting] { return task.Map(views, w.sightings) }
	return s, nil
}

// checkChoices refuses a task whose queries with choices, each of which may keep
// a copy of the examples, would take too much between them.
func checkChoices(t task.Task, views task.Parts[view]) error {
	size, total := 0, 0
	for i, in := range views.Inputs {
		size += 1 + len(in.things) + len(views.Outputs[i].things)
	}
	for _, choices := range t.Choices {
		if len(choices) == 0 {
			continue
		}
		total += size
		if total > maxWeighed {
			return fmt.Errorf("%s: the tests with choices, times the examples and their objects, are more than %d (use fewer)", choices[0].Place, maxWeighed)
		}
	}
	return nil
}

// weigh picks among the choices of query q, by solving the task again with each as one more example.
func (w *domain) weigh(ctx context.Context, find search.Searcher, s *task.Solution, views task.Parts[view], q int, boards []task.Board) {
	rereads := make([]rereadings, len(boards)) // of the query and the choice
	s.Choose(q, boards, func(i int) (*task.Output, float64) {
		choice, answer := views.Choices[q][i], s.Answers[q].Output
		if !w.grace.Spend(searchWork + len(w.examples) + w.problem.Targets + len(w.sources)) {
			// With no time to search, only the answer that there is can vouch for a choice.
			if answer.Drawing.(*output).shows(choice) {
				return answer, 0
			}
			return nil, task.Unfit
		}
		// The query goes in twice: as an example with the choice, and to be answered.
		with := newDomain(w.model, w.distance, w.grace, append(views.Inputs, views.Queries[q]), append(views.Outputs, choice), views.Queries[q:q+1])
		fit := with.solve(ctx, find)
		if !fit.Found {
			return nil, task.Unfit
		}
		rereads[i] = with.reread.only(views.Queries[q], choice)
		return fit.Answers[0].Output, task.StepCost * float64(len(fit.Program)+2*len(fit.Doubts))
	})
	maps.Copy(w.reread, rereads[s.Answers[q].Choice])
}

func (w *domain) solve(ctx context.Context, find search.Searcher) task.Solution {
	w.tolerate(sure)
	res := find(ctx, w)
	s := task.Solution{Result: res, Unexplained: w.explain(res.Miss)}
	if !res.Found && res.Stop == search.Finished && slices.ContainsFunc(w.examples, example.pictured) {
		res = w.settle(ctx, find)
		if res.Found && w.credible(w.run(res.Program)) || !res.Found && res.Stop != search.Finished {
			s = task.Solution{Result: res}
		}
	}
	s.Suits = w.suitability(nil)
	if !s.Found {
		return s
	}

	outs := w.run(s.Program)
	if w.grace.Over() || !w.fits(outs) {
		s.Unexplained = w.explainDrift(s.Program, outs)
		s.Found, s.Shortest, s.Program = false, false, nil
		return s
	}
	s.Doubts, s.Suits, w.reread = w.doubts(outs), w.suitability(outs), w.rereadings(outs)
	s.Answers = w.answers(s.Result, outs)
	return s
}

// answers gives each query its part of outs, and its rival while there is room and time to run that.
func (w *domain) answers(res search.Result, outs []search.Memory) (answers []task.Answer) {
	ran, kept := map[string][]search.Memory{}, 0 // queries often share a rival
	for q, verdict := range res.Verdicts {
		a := task.Answer{Output: w.output(q, res.Program, outs), Determined: verdict.Determined}
		if verdict.Rival != nil && kept < maxRivalSlots {
			key := verdict.Rival.String()
			if _, known := ran[key]; !known {
				ran[key] = w.run(verdict.Rival)
				kept += len(ran[key]) * len(w.sources)
			}
			if !w.grace.Over() {
				a.Rival, a.TellApart = w.output(q, verdict.Rival, ran[key]), w.tellApart(q, outs, ran[key])
			}
		}
		answers = append(answers, a)
	}
	return answers
}

// tellApart returns a board of one object on which two programs differ. They
// treat each object on its own, so if they differ on the query, they do on one of its objects.
func (w *domain) tellApart(query int, outs, rivals []search.Memory) []task.Object {
	in := &w.queries[query]
	if w.whole() { // one object cannot be followed through these networks
		return w.objects(in, []search.Memory{w.problem.Input})
	}
	for i, t := range in.things {
		one := input{in.view, in.slots[i : i+1]}
		if !slices.Equal(w.objects(&one, outs), w.objects(&one, rivals)) {
			return []task.Object{t.Object}
		}
	}
	return nil
}

// Apply runs a program on a board.
func Apply(ctx context.Context, m *latent.Model, p program.Program, b task.Board) (*task.Output, task.Suitability, error) {
	if err := p.Check(m.Transforms); err != nil {
		return nil, 0, err
	}
	views, err := read(ctx, m, []task.Board{b})
	if err != nil {
		return nil, 0, err
	}
	w := newDomain(m, bestMatcher(m), search.NewGrace(ctx, 0), nil, nil, views)
	outs := w.run(p)
	if w.grace.Over() {
		return nil, 0, ctx.Err()
	}
	return w.output(0, p, outs), w.suitability(nil), nil
}
