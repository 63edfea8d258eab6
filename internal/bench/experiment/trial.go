package experiment

// A trial trains one model, and scores it on some tests. Most experiments are trials.

import (
	"context"
	"time"

	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/paper"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

type trial struct {
	Model *modelSpec `json:"model"`
	Tests []test     `json:"tests"`
}

// A test is a set of tasks, and the options to solve them with. The default is cover search.
type test struct {
	Tasks    taskSet `json:"tasks"`
	Search   string  `json:"search,omitempty"`
	Depth    int     `json:"depth,omitempty"`
	Width    int     `json:"width,omitempty"`
	Guide    string  `json:"guide,omitempty"`
	Unmerged bool    `json:"unmerged,omitempty"`
	Match    string  `json:"match,omitempty"`
}

// A score is the means over a test's tasks.
type score struct {
	// Hits is the paper's measure: the share of tasks where a program fits the first example alone.
	Hits float64 `json:"hits"`
	// Right is the share of queries answered rightly, given all the examples.
	Right float64 `json:"right"`
	// Held is for tasks made by one long chain of transforms: the share for which
	// running that true program through the networks gives the right answer.
	Held float64 `json:"held,omitempty"`
	// Nodes and Seconds are the work on the first example. Only a timing keeps Seconds.
	Nodes   float64 `json:"nodes"`
	Seconds float64 `json:"seconds,omitempty"`
}

var (
	trials = sweep.Kind[trial, []score]{Name: "trial", Revision: 1, Cost: trial.cost,
		Measure: func(ctx context.Context, t trial, seed uint64) ([]score, error) {
			scores, err := t.run(ctx, seed)
			forgetTimes(scores)
			return scores, err
		},
	}
	timings = sweep.Kind[trial, []score]{Name: "timing", Revision: 1, Alone: true, Cost: trial.cost,
		Measure: func(ctx context.Context, t trial, seed uint64) ([]score, error) { return t.run(ctx, seed) },
	}
)

// forgetTimes removes the times, so that the scores depend on the seed alone.
func forgetTimes(scores []score) {
	for i := range scores {
		scores[i].Seconds = 0
	}
}

func (t trial) cost() float64 {
	const taskSeconds = 0.005
	cost := t.Model.cost()
	for _, test := range t.Tests {
		cost += taskSeconds * float64(test.Tasks.Count)
	}
	return cost
}

func (t trial) run(ctx context.Context, seed uint64) ([]score, error) {
	m, err := t.Model.train(ctx, seed)
	if err != nil {
		return nil, err
	}
	return runTests(ctx, m, t.Tests, seed)
}

// runTests returns a model's score in each test.
func runTests(ctx context.Context, m *latent.Model, tests []test, seed uint64) ([]score, error) {
	m.Table() // computed now, so that it is not counted in the first task's time
	scores := make([]score, len(tests))
	for i, t := range tests {
		solver, err := t.solver(m)
		if err != nil {
			return nil, err
		}
		s := &scores[i]
		for task := range t.Tasks.Count {
			if err := s.attempt(ctx, m, solver, t.Tasks, seed, task); err != nil {
				return nil, err
			}
		}
		n := float64(t.Tasks.Count)
		*s = score{s.Hits / n, s.Right / n, s.Held / n, s.Nodes / n, s.Seconds / n}
	}
	return scores, nil
}

// solver returns the test's way to solve, in the world of m.
func (t test) solver(m *latent.Model) (_ solve.Solver, err error) {
	o := search.Options{Name: t.Search, Depth: t.Depth, Width: t.Width, Unmerged: t.Unmerged, Bare: true}
	if t.Guide != "" {
		o.Guide, err = paper.LoadGuide(t.Guide)
	}
	return solve.In(paper.New(m), world.Options{Search: o, Match: t.Match}), err
}

// attempt adds task i to the totals in s.
func (s *score) attempt(ctx context.Context, m *latent.Model, solver solve.Solver, set taskSet, seed uint64, i int) error {
	truth, t, err := set.task(seed, i)
	if err != nil {
		return err
	}
	start := time.Now()
	first, err := solver.Solve(ctx, task.Task{Inputs: t.Inputs[:1], Outputs: t.Outputs[:1]})
	if err != nil {
		return err
	}
	s.Seconds, s.Nodes = s.Seconds+time.Since(start).Seconds(), s.Nodes+float64(first.Nodes)
	if first.Found {
		s.Hits++
	}
	all, err := solver.Solve(ctx, t)
	if err != nil {
		return err
	}
	if all.Found && set.right(m.Shapes, all.Program, all.Answers[0].Objects, truth.Query) {
		s.Right++
	}
	if set.Chain > 0 {
		chain, err := solver.Apply(ctx, truth.Program, t.Queries[0])
		if err != nil {
			return err
		}
		if set.right(m.Shapes, truth.Program, chain.Outputs[0].Objects, truth.Query) {
			s.Held++
		}
	}
	return ctx.Err()
}
