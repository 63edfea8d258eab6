package scene

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/program"
)

// A finding is the result of an attempt, checked on raw latents.
type finding struct {
	attempt
	search.Result
	domain *domain
	doubt  float64
}

// try searches for a program that turns inputs into outputs.
func (m *Model) try(ctx context.Context, find search.Searcher, a attempt, inputs, outputs, queries []view) finding {
	f := finding{attempt: a}
	if ctx.Err() != nil {
		f.Stop = search.Deadline
		return f
	}
	f.domain = a.newDomain(a.scope, inputs, outputs, queries)
	f.Result = find(ctx, f.domain)
	if stop := f.domain.cutShort(); stop != search.Finished {
		f.Stop, f.Miss, f.Shortest = stop, nil, false
		for q := range f.Verdicts {
			f.Verdicts[q].Determined = false
		}
	}
	for i := 0; f.Found && i < len(inputs); i++ {
		doubt, ok := a.fit(m.run(a.interpretation, f.Program, inputs[i]), outputs[i].things, a.tolerance)
		f.doubt, f.Found = f.doubt+doubt, ok
	}
	return f
}

// Solve looks for a program that explains the task's examples, and runs it on the queries.
func (m *Model) Solve(ctx context.Context, given task.Task, method Method) (task.Solution, error) {
	placed, err := m.read(ctx, given, method.Grid)
	if err != nil {
		return task.Solution{}, err
	}
	find := method.Find
	if find == nil {
		find = search.Cover
	}
	var s task.Solution
	var best finding
	var rest []attempt // from the best one on
	attempts := m.attempts(newMemo(ctx), placed, method)
	for i, a := range attempts {
		if best.Found && !a.mayBetter(&best) {
			continue
		}
		f := m.try(ctx, find, a, a.Inputs, a.Outputs, a.Queries)
		s.States, s.Nodes = s.States+f.States, s.Nodes+f.Nodes
		if f.Found && f.credible(method) && (!best.Found || f.length() < best.length()) {
			best, rest = f, attempts[i:]
		}
		if s.Unexplained == nil && f.Miss != nil {
			s.Unexplained = f.explain()
		}
		if f.Stop == search.Deadline {
			s.Stop, s.Unexplained = f.Stop, nil
			break
		}
		s.Stop = max(s.Stop, f.Stop)
	}
	if !best.Found {
		if len(attempts) > 0 {
			s.Sightings = attempts[0].sightings
		}
		return s, nil
	}
	best.States, best.Nodes = s.States, s.Nodes
	s = m.solution(best)
	for q, boards := range given.Choices {
		if len(boards) > 0 {
			outputs, costs := m.judge(ctx, find, method, s.Program, q, rest)
			s.Choose(q, boards, func(i int) (*task.Output, float64) { return outputs[i], costs[i] })
			if ctx.Err() != nil { // some choice may not have been tried
				s.Stop = search.Deadline
			}
		}
	}
	if best.grace.Over() { // some answer is not whole
		return task.Solution{Result: search.Result{Stop: search.Deadline, States: s.States, Nodes: s.Nodes}, Sightings: s.Sightings}, nil
	}
	return s, nil
}

// calibrated returns the finding's task, with shifts as long as its examples show them to be.
func (m *Model) calibrated(f finding) *interpretation {
	t := *f.interpretation
	if t.grid.Columns > 0 {
		return &t
	}
	slips := map[image.Point][][2]float64{}
	for i, in := range t.Inputs {
		for _, o := range m.run(&t, f.Program, in) {
			targets := t.Outputs[i].things
			if wrong, j, _ := t.match(o, targets, f.tolerance); wrong == stages && o.shifts() != (image.Point{}) {
				dx, dy := t.displacement(o)
				from, to := o.thing.copies[0], targets[j].copies[0]
				slips[o.shifts()] = append(slips[o.shifts()], [2]float64{to.X - from.X - dx, to.Y - from.Y - dy})
			}
		}
	}
	t.slips = map[image.Point][2]float64{}
	for by, all := range slips {
		var mean [2]float64
		for _, slip := range all {
			mean = [2]float64{mean[0] + slip[0]/float64(len(all)), mean[1] + slip[1]/float64(len(all))}
		}
		t.slips[by] = mean
	}
	return &t
}

func (m *Model) solution(f finding) task.Solution {
	f.interpretation = m.calibrated(f)
	s := task.Solution{Result: f.Result, Sightings: f.sightings}
	// Every scope offers all programs of one step, but not all longer ones.
	s.Shortest = f.Shortest && len(f.Program) <= 2
	if f.tolerance > 1 {
		s.Doubts = []string{"no program fits the examples closely, so loose likenesses were accepted"}
	}
	for q, verdict := range f.Verdicts {
		a := task.Answer{Output: m.output(f.interpretation, f.Program, f.Queries[q]), Determined: verdict.Determined}
		if verdict.Rival != nil {
			// A selector needs a whole board, so it is the query itself that tells the programs apart.
			a.Rival, a.TellApart = m.output(f.interpretation, verdict.Rival, f.Queries[q]), m.output(f.interpretation, program.Program{program.Out}, f.Queries[q]).Objects
		}
		s.Answers = append(s.Answers, a)
	}
	return s
}

func (f *finding) explain() *task.Unexplained {
	i := slices.IndexFunc(f.domain.boards, func(b span) bool { return f.Miss.Target < b.first+len(b.targets) })
	th := f.domain.boards[i].targets[f.Miss.Target-f.domain.boards[i].first]
	o := f.object(object{th, th, th.start})
	return &task.Unexplained{Example: i, Object: o, Message: fmt.Sprintf("example %d: no program that was tried draws %v, and fits the rest", i+1, o)}
}
