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

// A reading is one search: of an interpretation, within a scope. It implements [world.Reading].
type reading struct {
	*interpretation
	scope
	// boards are those of the interpretation, but a choice may have been added to the examples.
	boards task.Parts[view]
}

func (r *reading) WithChoice(query, choice int) world.Reading {
	return &reading{interpretation: r.interpretation, scope: r.scope, boards: r.boards.WithChoice(query, choice)}
}

func (r *reading) hasChoice() bool { return len(r.boards.Inputs) > len(r.Inputs) }

func (r *reading) Search(ctx context.Context, find search.Searcher) (s task.Solution, _ error) {
	if !r.hasChoice() {
		s.Sightings = r.sightings
	}
	if r.timeIsUp() {
		s.Stop = search.Deadline
		return s, nil
	}
	d := r.newDomain(r.scope, r.boards)
	s.Result = find(ctx, d)
	if stop := d.cutShort(); stop != search.Finished {
		s.Stop, s.Miss, s.Shortest = stop, nil, false
		for q := range s.Verdicts {
			s.Verdicts[q].Determined = false
		}
	}
	if s.Found && !r.credible(s.Program) {
		s.Found, s.Program = false, nil
	}
	if s.Miss != nil {
		s.Unexplained = d.explain(s.Miss)
	}
	// Every scope offers all programs of one transform, but not all longer ones.
	s.Shortest = s.Found && s.Shortest && len(s.Program) <= 2
	return s, nil
}

func (w *domain) explain(miss *search.Miss) *task.Unexplained {
	i := slices.IndexFunc(w.boards, func(b span) bool { return miss.Target < b.first+len(b.targets) })
	target := w.boards[i].targets[miss.Target-w.boards[i].first]
	o := w.object(newObject(target))
	message := fmt.Sprintf("example %d: no program that was tried draws %v, and fits the rest", i+1, o)
	return &task.Unexplained{Example: i, Object: o, Message: message}
}

func (r *reading) Run(p program.Program) (world.Run, error) {
	if err := r.checkSteps(p); err != nil {
		return world.Run{}, err
	}
	run := world.Run{Fits: make([]bool, len(r.boards.Inputs)), Cost: r.programCost(p)}
	for i, input := range r.boards.Inputs {
		objects, targets := r.run(p, input), r.boards.Outputs[i].observations
		if run.Fits[i] = r.fits(objects, targets, r.tolerance); run.Fits[i] {
			run.Cost.Rule += r.matchCost(objects, targets, i >= len(r.Inputs))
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
			if wrong, j := t.match(o, targets, r.tolerance); wrong == stages && o.shifts() != (image.Point{}) {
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
