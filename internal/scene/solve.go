package scene

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/program"
)

// A Method says how to solve. The zero Method is cover search, on the grid that the pictures show.
type Method struct {
	Find analogy.Searcher
	// Grid gives the columns and rows.
	Grid image.Point
	// Wary is for pictures that may be no scene at all: it allows no loose
	// likeness, and only one selector at a time. Plain also allows no selector,
	// and no change of shape, which would explain any drawing that was drawn again.
	Wary, Plain bool
}

// allows reports whether the method searches within a scope.
func (m Method) allows(s scope) bool {
	return !m.Wary && !m.Plain || s.tolerance <= 1 && (s.picks == 0 || s.picks == 1 && !m.Plain)
}

// An attempt is one search: of a reading, within a scope.
type attempt struct {
	*task
	scope
}

// attempts lists the searches to try, the plainest explanations first.
func (m *Model) attempts(placed reading, method Method) []attempt {
	var shown []*thing
	if method.Plain {
		shown = []*thing{}
	}
	tasks := []*task{m.newTask(m.dynamics, placed, shown)}
	scopes := []scope{{}, {roam: true}}
	if slices.ContainsFunc(placed.inputs, func(v view) bool { return len(v.things) > 1 }) {
		scopes = append(scopes, scope{picks: 1}, scope{picks: 1, roam: true}, scope{picks: 2})
	}
	tallies := false
	if objectsDiffer(placed) {
		if grouped := placed.group(); grouped.countsChange() {
			tasks, tallies = append(tasks, m.newTask(m.dynamics, grouped, shown)), grouped.tallies()
		}
	}
	var all []attempt
	for _, tolerance := range []float64{1, 1.6, 2.5} {
		at := len(all)
		for _, s := range scopes {
			s.tolerance = tolerance
			all = append(all, attempt{tasks[0], s})
		}
		if !tallies {
			at = len(all)
		}
		for _, grouped := range tasks[1:] {
			all = slices.Insert(all, at, attempt{grouped, scope{tolerance: tolerance}})
		}
	}
	return slices.DeleteFunc(all, func(a attempt) bool { return !method.allows(a.scope) })
}

func objectsDiffer(r reading) bool {
	return !slices.EqualFunc(r.inputs, r.outputs, func(in, out view) bool { return len(in.things) == len(out.things) })
}

// A finding is the result of an attempt, checked on raw latents.
type finding struct {
	attempt
	search.Result
	world *world
	doubt float64
}

// try searches for a program that turns inputs into outputs.
func (m *Model) try(ctx context.Context, find analogy.Searcher, a attempt, inputs, outputs, queries []view) finding {
	f := finding{attempt: a}
	if ctx.Err() != nil {
		f.Stop = search.Deadline
		return f
	}
	f.world = a.newWorld(a.scope, inputs, outputs, queries)
	f.Result = find(ctx, f.world)
	for i := 0; f.Found && i < len(inputs); i++ {
		doubt, ok := a.fit(m.run(a.task, f.Program, inputs[i]), outputs[i].things, a.tolerance)
		f.doubt, f.Found = f.doubt+doubt, ok
	}
	return f
}

// Solve looks for a program that explains the task's examples, and runs it on the queries.
func (m *Model) Solve(ctx context.Context, given analogy.Task, method Method) (analogy.Solution, error) {
	placed, err := m.read(ctx, given, method.Grid)
	if err != nil {
		return analogy.Solution{}, err
	}
	find := method.Find
	if find == nil {
		find = search.Cover
	}
	var s analogy.Solution
	attempts := m.attempts(placed, method)
	for i, a := range attempts {
		f := m.try(ctx, find, a, a.inputs, a.outputs, a.queries)
		s.States, s.Nodes = s.States+f.States, s.Nodes+f.Nodes
		if f.Found {
			f.States, f.Nodes = s.States, s.Nodes
			s = m.solution(f)
			for q, boards := range given.Choices {
				if len(boards) > 0 {
					choices := m.judge(ctx, find, s.Program, q, attempts[i:])
					s.Choose(q, boards, func(i int) analogy.Choice { return choices[i] })
				}
			}
			return s, nil
		}
		if s.Unexplained == nil && f.Miss != nil {
			s.Unexplained = f.explain()
		}
		if f.Stop == search.Deadline {
			s.Stop, s.Unexplained = f.Stop, nil
			break
		}
	}
	return s, nil
}

func (m *Model) solution(f finding) analogy.Solution {
	s := analogy.Solution{Result: f.Result}
	// Every scope offers all programs of one step, but not all longer ones.
	s.Shortest = f.Shortest && len(f.Program) <= 2
	if f.tolerance > 1 {
		s.Doubts = []string{"no program fits the examples closely, so loose likenesses were accepted"}
	}
	for q, verdict := range f.Verdicts {
		a := analogy.Answer{Output: m.output(f.task, f.Program, f.queries[q]), Determined: verdict.Determined}
		if verdict.Rival != nil {
			// A selector needs a whole board, so it is the query itself that tells the programs apart.
			a.Rival, a.TellApart = m.output(f.task, verdict.Rival, f.queries[q]), m.output(f.task, program.Program{program.Out}, f.queries[q]).Objects
		}
		s.Answers = append(s.Answers, a)
	}
	return s
}

// judge tries each of a query's choices as one more example, attempt by
// attempt, until some choice fits. The first attempt is the one that found p.
func (m *Model) judge(ctx context.Context, find analogy.Searcher, p program.Program, query int, attempts []attempt) []analogy.Choice {
	first := attempts[0]
	drawn := m.run(first.task, p, first.queries[query])
	var choices []analogy.Choice
	for _, choice := range first.choices[query] {
		choices = append(choices, analogy.Choice{Cost: analogy.Unfit + first.unlikeness(drawn, choice.things)})
	}
	for _, a := range attempts {
		fits := false
		for i, choice := range a.choices[query] {
			f := m.try(ctx, find, a, append(slices.Clip(a.inputs), a.queries[query]), append(slices.Clip(a.outputs), choice), nil)
			if f.Found {
				fits, choices[i] = true, analogy.Choice{Output: m.output(a.task, f.Program, a.queries[query]), Cost: f.cost()}
			}
		}
		if fits {
			break
		}
	}
	return choices
}

// cost charges for each step, a little more for a less usual one, and for doubt.
func (f *finding) cost() float64 {
	const perRank = 0.01
	cost := f.doubt
	for _, name := range f.Program {
		cost += analogy.StepCost + perRank*float64(slices.Index(f.world.problem.Transforms, name))
	}
	return cost
}

// unlikeness sums, over the traits, how far each object is from the target that it is most like.
func (t *task) unlikeness(objects []object, targets []*thing) float64 {
	const worst = 5 // for one trait
	total := worst * float64(max(len(objects)-len(targets), len(targets)-len(objects)))
	for _, o := range objects {
		least := worst * float64(stages)
		for _, target := range targets {
			sum := 0.0
			for _, d := range t.doubts(o, target) {
				sum += min(d, worst)
			}
			least = min(least, sum)
		}
		total += least
	}
	return total
}

func (f *finding) explain() *analogy.Unexplained {
	i := slices.IndexFunc(f.world.boards, func(b span) bool { return f.Miss.Target < b.first+len(b.targets) })
	th := f.world.boards[i].targets[f.Miss.Target-f.world.boards[i].first]
	o := f.object(object{th, th, th.start})
	return &analogy.Unexplained{Example: i, Object: o, Message: fmt.Sprintf("example %d: no program that was tried draws %v, and fits the rest", i+1, o)}
}
