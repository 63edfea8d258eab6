package scene

import (
	"context"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// A reading is an interpretation with a tolerance.
type reading struct {
	*interpretation
	// tolerance is the greatest distance, in any trait, between an object and its target.
	tolerance float64
	// boards are those of the interpretation, but a choice may have been added to the examples.
	boards task.Parts[view]
}

// solution lets find choose among the steps of the programs that s has found, and looks for rivals.
func (s *searcher) solution(ctx context.Context, find search.Searcher) (solution task.Solution) {
	candidates := s.candidates()
	solution.States, solution.Nodes = len(s.states), s.nodes
	if len(candidates) > 0 {
		solution.Result = find(ctx, s.newDomain(candidates))
	}
	switch {
	case s.timeIsUp():
		solution.Stop = search.Deadline
	case len(candidates) == 0:
		solution.Unexplained = s.unexplained()
	}
	if solution.Found {
		solution.Shortest, solution.Verdicts = s.isShortest(solution.Program), make([]search.Verdict, len(s.queries))
		for q, query := range s.queries {
			solution.Verdicts[q] = s.verdict(solution.Program, query, candidates)
		}
	}
	return solution
}

// isShortest reports whether no shorter program than p can fit. The search does not
// try every program, so this is known only of those with at most one step before out.
func (s *searcher) isShortest(p program.Program) bool {
	drawn := search.NewSet(s.targets)
	strays, _ := s.draw(drawn, s.examples)
	return len(p) < 2 || len(p) == 2 && !s.timeIsUp() && (strays > 0 || drawn.Len() < s.targets)
}

// unexplained blames a failed search on the target that costs most to draw.
func (s *searcher) unexplained() *task.Unexplained {
	_, least := s.passesByTarget()
	number := dearest(least, search.NewSet(s.targets))
	if number < 0 {
		return nil
	}
	i := slices.IndexFunc(s.examples, func(b *boardMemory) bool { return number < b.first+len(b.targets) })
	o := s.object(newObject(s.examples[i].targets[number-s.examples[i].first]))
	message := fmt.Sprintf("example %d: no program that was tried draws %v, and fits the rest", i+1, o)
	return &task.Unexplained{Example: i, Object: o, Message: message}
}

// runAll runs a program on every board of the task.
func (r *reading) runAll(p program.Program) (world.Run, error) {
	if err := r.checkSteps(p); err != nil {
		return world.Run{}, err
	}
	run := world.Run{Fits: make([]bool, len(r.boards.Inputs)), Cost: r.programCost(p)}
	for i, input := range r.boards.Inputs {
		objects, targets := r.run(p, input), r.boards.Outputs[i].observations
		if run.Fits[i] = r.fits(objects, targets, r.tolerance); run.Fits[i] {
			cost := r.matchCost(objects, targets, i >= len(r.Inputs))
			run.Cost.Rule, run.Cost.Exceptions = run.Cost.Rule+cost.Rule, run.Cost.Exceptions+cost.Exceptions
		}
	}
	if r.tolerance > closeMatch {
		run.Doubts = []string{"no program fits the examples closely, so loose likenesses were accepted"}
	}

	calibrated := sync.OnceValue(func() *interpretation { return r.calibrated(p) })
	inputs := slices.Concat(r.boards.Inputs, r.boards.Queries)
	run.Output = func(input int) (*task.Output, error) { return calibrated().output(p, inputs[input]), r.grace.Err() }
	run.Rival = func(query int, rival program.Program) (*task.Output, []task.Object, error) {
		// A selector needs a whole board, so it is the query itself that tells the programs apart.
		v := r.boards.Queries[query]
		output, unchanged := calibrated().output(rival, v), calibrated().output(program.Program{program.Out}, v)
		if err := r.grace.Err(); err != nil {
			return nil, nil, err
		}
		return output, unchanged.Objects, nil
	}
	run.Mismatch = func(query, choice int) float64 {
		return r.mismatch(r.run(p, r.boards.Queries[query]), r.boards.Choices[query][choice].observations)
	}
	run.Fault = func(query, choice int) string {
		return r.fault(r.run(p, r.boards.Queries[query]), r.boards.Choices[query][choice].observations)
	}
	return run, r.grace.Err()
}

// calibrated returns the interpretation with corrected shifts. Without a grid, a
// shift is a tenth of the board, and the examples show how far objects really move.
func (r *reading) calibrated(p program.Program) *interpretation {
	t := *r.interpretation
	if t.grid.Columns > 0 {
		return &t
	}
	errors := map[image.Point][][2]float64{}
	for i, in := range t.Inputs {
		for _, o := range t.run(p, in) {
			targets := t.Outputs[i].observations
			if j, _ := t.match(o, targets, r.tolerance); j >= 0 && o.shifts() != (image.Point{}) {
				dx, dy := t.displacement(o)
				from, to := o.observation.copies[0], targets[j].copies[0]
				errors[o.shifts()] = append(errors[o.shifts()], [2]float64{to.X - from.X - dx, to.Y - from.Y - dy})
			}
		}
	}
	t.shiftCorrections = map[image.Point][2]float64{}
	for by, all := range errors {
		var mean [2]float64
		for _, e := range all {
			mean = [2]float64{mean[0] + e[0]/float64(len(all)), mean[1] + e[1]/float64(len(all))}
		}
		t.shiftCorrections[by] = mean
	}
	return &t
}
