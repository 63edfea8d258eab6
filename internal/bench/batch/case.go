package batch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/bench/sweep"
)

// A Case is a task, and what the solver made of it.
type Case struct {
	Entry  Entry
	Result likewise.Result
	// Copies has the result for each of the solver's variations of a task of grids.
	Copies []likewise.Result
	Err    error
}

// Try solves a task and its copies.
func (s *Solver) Try(ctx context.Context, e Entry) Case {
	c := Case{Entry: e}
	c.Result, c.Err = s.Solve(ctx, e)
	if c.Result.World != "grid" || len(s.Vary) == 0 {
		return c
	}
	task, _ := gridsOf(e)
	for _, v := range s.Vary {
		c.addCopy(v, s.solveCopy(ctx, task, v))
	}
	return c
}

// An outcome is a result or an error, in a form that can be kept.
type outcome struct {
	Result likewise.Result `json:"result"`
	Error  string          `json:"error,omitempty"`
}

func (s *Solver) solveCopy(ctx context.Context, t gridTask, v Variation) outcome {
	res, err := s.solve(ctx, func() (likewise.Task, error) { return t.task(v.change(t)), nil })
	if err != nil {
		return outcome{Error: err.Error()}
	}
	return outcome{Result: res}
}

func (c *Case) addCopy(v Variation, o outcome) {
	c.Copies = append(c.Copies, o.Result)
	if o.Error != "" && c.Err == nil {
		c.Err = fmt.Errorf("%s (%s): %s", c.Entry.Name(), v, o.Error)
	}
}

// gridSettings hold the task itself, so that a cluster's nodes need not see its
// file, and neither its name nor its truth.
type gridSettings struct {
	// Build is a hash of the program, since another build may answer otherwise.
	Build     string        `json:"build"`
	Timeout   time.Duration `json:"timeout"`
	Without   []string      `json:"without,omitempty"`
	Variation Variation     `json:"variation,omitempty"`
	Task      gridTask      `json:"task"`
}

var gridRuns = sweep.Kind[gridSettings, outcome]{
	Name: "grid-task", Revision: 1,
	Measure: func(ctx context.Context, settings gridSettings, _ uint64) (outcome, error) {
		s := Solver{Options: likewise.Options{Without: settings.Without}, Timeout: settings.Timeout}
		return s.solveCopy(ctx, settings.Task, settings.Variation), nil
	},
}

// Kind is that of the runs that [Solver.Plan] adds.
var Kind sweep.Measurer = &gridRuns

// Plan adds a run for each task of grids, and for each of its copies. Once the
// plan is done, cases returns what Try would have. Any other entry is an error.
func (s *Solver) Plan(p *sweep.Plan, entries []Entry) (cases func() []Case, err error) {
	build, err := buildHash()
	if err != nil {
		return nil, err
	}
	list, outcomes := make([]Case, len(entries)), make([][]*outcome, len(entries))
	for i, e := range entries {
		list[i].Entry = e
		task, ok := gridsOf(e)
		if !ok {
			_, list[i].Err = e.Task()
			if list[i].Err == nil {
				list[i].Err = errors.New(e.Name() + ": not every board is a grid, and only results for grids are kept (leave out --out)")
			}
			continue
		}
		for _, v := range append([]Variation{""}, s.Vary...) {
			outcomes[i] = append(outcomes[i], &gridRuns.Add(p, gridSettings{build, s.Timeout, s.Options.Without, v, task}, 0)[0])
		}
	}
	return func() []Case {
		for i, done := range outcomes {
			if c := &list[i]; done != nil {
				c.Result, c.Copies = done[0].Result, nil
				if done[0].Error != "" {
					c.Err = fmt.Errorf("%s: %s", c.Entry.Name(), done[0].Error)
				}
				for j, o := range done[1:] {
					c.addCopy(s.Vary[j], *o)
				}
			}
		}
		return list
	}, nil
}

func buildHash() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, f)
	return fmt.Sprintf("%.8x", hash.Sum(nil)), err
}
