package experiment

// A trial trains one model and sets it some tests. Most experiments are trials.

import (
	"context"
	"time"

	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/paper"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

type trial struct {
	Model *model `json:"model"`
	Tests []test `json:"tests"`
}

// A test is tasks, and a way to solve them. The zero way is cover search.
type test struct {
	Tasks    tasks  `json:"tasks"`
	Search   string `json:"search,omitempty"`
	Depth    int    `json:"depth,omitempty"`
	Width    int    `json:"width,omitempty"`
	Guide    string `json:"guide,omitempty"`
	Unmerged bool   `json:"unmerged,omitempty"`
	Match    string `json:"match,omitempty"`
}

// A score is the means over a test's tasks.
type score struct {
	// Hits is the paper's measure: a program was found for the first example alone.
	Hits float64 `json:"hits"`
	// Right is the query answered rightly, from all the examples.
	Right float64 `json:"right"`
	// Held is, for a chain, the chain itself giving the right answer on raw latents.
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

// forgetTimes leaves scores that depend on the seed alone.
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
	return sit(ctx, m, t.Tests, seed)
}

// sit returns a model's score in each test.
func sit(ctx context.Context, m *latent.Model, tests []test, seed uint64) ([]score, error) {
	m.Table() // worked out once, and not on the first task's time
	scores := make([]score, len(tests))
	for i, t := range tests {
		method, err := t.method()
		if err != nil {
			return nil, err
		}
		s := &scores[i]
		for task := range t.Tasks.Count {
			if err := s.attempt(ctx, m, method, t.Tasks, seed, task); err != nil {
				return nil, err
			}
		}
		n := float64(t.Tasks.Count)
		*s = score{s.Hits / n, s.Right / n, s.Held / n, s.Nodes / n, s.Seconds / n}
	}
	return scores, nil
}

func (t test) method() (method paper.Method, err error) {
	o := search.Options{Name: t.Search, Depth: t.Depth, Width: t.Width, Unmerged: t.Unmerged, Bare: true}
	if t.Guide != "" {
		if o.Guide, err = paper.LoadGuide(t.Guide); err != nil {
			return method, err
		}
	}
	method.Match = t.Match
	method.Find, err = search.New(o)
	return method, err
}

// attempt adds task i to the totals in s.
func (s *score) attempt(ctx context.Context, m *latent.Model, method paper.Method, set tasks, seed uint64, i int) error {
	truth, t, err := set.task(seed, i)
	if err != nil {
		return err
	}
	start := time.Now()
	first, err := paper.Solve(ctx, m, task.Task{Inputs: t.Inputs[:1], Outputs: t.Outputs[:1]}, method)
	if err != nil {
		return err
	}
	s.Seconds, s.Nodes = s.Seconds+time.Since(start).Seconds(), s.Nodes+float64(first.Nodes)
	if first.Found {
		s.Hits++
	}
	all, err := paper.Solve(ctx, m, t, method)
	if err != nil {
		return err
	}
	if all.Found && set.right(m.Shapes, all.Program, all.Answers[0].Objects, truth.Query) {
		s.Right++
	}
	if set.Chain > 0 {
		output, _, err := paper.Apply(ctx, m, truth.Program, t.Queries[0])
		if err != nil {
			return err
		}
		if set.right(m.Shapes, truth.Program, output.Objects, truth.Query) {
			s.Held++
		}
	}
	return ctx.Err()
}
