package paper

import (
	"context"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

const (
	// maxRivalSlots bounds the memories that are kept for the rivals of a task's queries to 64 MB.
	maxRivalSlots = 1 << 24
	// maxChoiceCopies bounds the copies of examples and objects that choices keep, at some 300 bytes each.
	maxChoiceCopies = 250_000
	// searchWork is about the least work that a search takes, counted in latents passed through a network.
	searchWork = 32
)

// A reading is a task whose boards have been turned into objects. It implements [world.Reading].
type reading struct {
	*domain
	primitives []world.Primitive
	views      task.Parts[view]
	boardsCost float64 // see readingCost
	// unsearched is set if the user gave the program, so that no search has chosen the tolerance.
	unsearched bool

	// classes is nil until a program has been seen to fit.
	classes usedClasses
	// rivals holds the result of each rival program, since queries often share one.
	rivals     map[string][]search.Memory
	rivalSlots int
}

func (r *reading) Cost() world.Cost { return world.Cost{Exceptions: r.boardsCost} }

// Search first takes each drawing for what it most looks like. If no program
// fits, it accepts less and less likely interpretations.
func (r *reading) Search(ctx context.Context, find search.Searcher) (task.Solution, error) {
	res := find(ctx, r.domain)
	s := task.Solution{Result: res, Unexplained: r.explain(res.Miss)}
	if !res.Found && res.Stop == search.Finished && slices.ContainsFunc(r.examples, example.pictured) {
		res = r.widenTolerance(ctx, find)
		if res.Found && r.credible(r.run(res.Program)) || !res.Found && res.Stop != search.Finished {
			s = task.Solution{Result: res}
		}
	}
	if r.grace.Over() {
		s.Stop, s.Unexplained = search.Deadline, nil
	}
	s.Sightings = func() task.Parts[[]task.Sighting] { return task.Map(r.views, r.sightings) }
	return s, nil
}

func (r *reading) Run(p program.Program) (world.Run, error) {
	outs := r.run(p)
	if r.unsearched && slices.ContainsFunc(r.examples, example.pictured) && slices.Contains(r.fits(outs), false) {
		outs = r.tolerate(p)
	}
	if err := r.grace.Err(); err != nil {
		return world.Run{}, err
	}
	run := world.Run{
		Fits: r.fits(outs),
		Cost: r.runCost(p, outs),
		Output: func(input int) (*task.Output, error) {
			if input < len(r.examples) {
				return r.output(&r.examples[input].input, p, outs), nil
			}
			return r.output(&r.queries[input-len(r.examples)], p, outs), nil
		},
		Rival: func(query int, rival program.Program) (*task.Output, []task.Object, error) {
			return r.rival(&r.queries[query], outs, rival)
		},
		Mismatch: func(query, choice int) float64 {
			if r.shows(&r.queries[query], outs, r.views.Choices[query][choice]) {
				return 0
			}
			return world.PictureCost
		},
		Fault: func(query, choice int) string {
			return fault(r.objects(&r.queries[query], outs), r.views.Choices[query][choice])
		},
	}
	if slices.Contains(run.Fits, false) {
		run.Unexplained = r.explainDrift(p, outs)
	} else {
		run.Doubts, r.classes = r.doubts(outs), r.usedClasses(outs)
	}
	return run, nil
}

// rival runs a rival of the program that gave outs.
func (r *reading) rival(query *input, outs []search.Memory, p program.Program) (*task.Output, []task.Object, error) {
	if r.rivalSlots >= maxRivalSlots {
		return nil, nil, nil
	}
	if r.rivals == nil {
		r.rivals = map[string][]search.Memory{}
	}
	key := p.String()
	if _, known := r.rivals[key]; !known {
		r.rivals[key] = r.run(p)
		r.rivalSlots += len(r.rivals[key]) * len(r.sources)
	}
	if err := r.grace.Err(); err != nil {
		return nil, nil, err
	}
	return r.output(query, p, r.rivals[key]), r.tellApart(query, outs, r.rivals[key]), nil
}

// tellApart returns a board of one object on which two programs differ. They
// treat each object on its own, so if they differ on the query, they do on one of its objects.
func (w *domain) tellApart(query *input, outs, rivals []search.Memory) []task.Object {
	if w.objectsInteract() { // then only the whole query is known to tell them apart
		return w.objects(query, []search.Memory{w.problem.Input})
	}
	for i, t := range query.observations {
		one := input{query.view, query.slots[i : i+1]}
		if !slices.Equal(w.objects(&one, outs), w.objects(&one, rivals)) {
			return []task.Object{t.Object}
		}
	}
	return nil
}

// WithChoice returns nil once time is up.
func (r *reading) WithChoice(query, choice int) world.Reading {
	if !r.grace.Spend(searchWork + len(r.examples) + r.problem.Targets + len(r.sources)) {
		return nil
	}
	views := r.views.WithChoice(query, choice)
	d := newDomain(r.model, r.distance, r.grace, views.Inputs, views.Outputs, views.Queries)
	return &reading{domain: d, primitives: r.primitives, views: views, boardsCost: r.boardsCost, unsearched: r.unsearched}
}

// checkChoices refuses a task whose choices would take too much memory. Each
// query that has choices may keep its own copy of the examples.
func checkChoices(t task.Task, views task.Parts[view]) error {
	size, total := 0, 0
	for i, in := range views.Inputs {
		size += 1 + len(in.observations) + len(views.Outputs[i].observations)
	}
	for _, choices := range t.Choices {
		if len(choices) == 0 {
			continue
		}
		total += size
		if total > maxChoiceCopies {
			return fmt.Errorf("%s: the tests with choices, times the examples and their objects, are more than %d (use fewer)", choices[0].Place, maxChoiceCopies)
		}
	}
	return nil
}
