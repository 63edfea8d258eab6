// Package gridworld offers the solver of package arc as a [world.World]. It
// checks a task's grids, converts the result, and draws it.
package gridworld

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/cells"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/arc"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

const name = "grid"

// Parts names the parts of the search that can be left out.
var Parts = arc.Parts

// BuiltIn offers the grid world, which takes exactly the tasks that have a grid of colours.
// It reads pictures as grids only beside those, if it is named, or if no other world takes them.
var BuiltIn = world.Entry{
	Name: name,
	Prior: func(t task.Task, _ world.Options) float64 {
		if t.Any(task.Board.IsGrid) {
			return 0
		}
		return world.Impossible
	},
	Load: func() (world.World, error) { return gridWorld{}, nil },
}

type gridWorld struct{}

// Info lists no primitives, since each task's examples give them their arguments.
func (gridWorld) Info() world.Info { return world.Info{Name: name} }

func (gridWorld) Check(o world.Options, boards []task.Board) error {
	var err error
	switch s := o.Search; {
	case s.Name != "" && !strings.EqualFold(s.Name, "cover") || s.Depth != 0 || s.Width != 0:
		err = errors.New("grids of colours have only cover search (give no search, depth or width)")
	case o.Match != "" || s.Guide != nil || o.Grid != (image.Point{}):
		err = errors.New("a matcher, a guide and a scene's columns and rows are not for grids of colours (leave them out)")
	case len(boards) > 0 && !slices.ContainsFunc(boards, task.Board.IsGrid):
		err = errNotGrid
		if boards[0].IsPicture() {
			_, err = cells.Read(context.Background(), boards[0].Picture)
		}
	}
	if err != nil && len(boards) > 0 { // so that a batch of mixed tasks says which is meant
		err = fmt.Errorf("%s: %w", boards[0].Place, err)
	}
	return err
}

// CheckParts reports a name that is neither among [Parts] nor that of a primitive.
func CheckParts(parts []string) error {
	for _, part := range parts {
		if !arc.CanLeaveOut(part) {
			return fmt.Errorf("the grid world has no part %q to leave out (use %s)", part, strings.Join(Parts, ", "))
		}
	}
	return nil
}

func (gridWorld) Read(ctx context.Context, t task.Task, o world.Options) ([]world.Reading, error) {
	// Pictures are read whatever the time, as every query gets an attempt.
	boards, looks, err := ReadPictures(context.WithoutCancel(ctx), t.All())
	if err != nil {
		return nil, err
	}
	grids := task.Map(task.Split(t, boards), func(b task.Board) grid.Grid {
		g, bad := read(b)
		err = cmp.Or(err, bad)
		return g
	})
	if err == nil && o.Program != nil {
		err = ctx.Err()
	}
	return []world.Reading{reading{grids, task.Split(t, looks), arc.Options{Effort: o.Effort, Without: o.Without}}}, err
}

// A reading is a task whose grids have been checked. A grid is exact, so there is only one.
type reading struct {
	grids   task.Parts[grid.Grid]
	looks   task.Parts[*cells.Look] // nil for a board that was no picture
	options arc.Options
}

func (reading) Cost() world.Cost { return world.Cost{} }

func (reading) WithChoice(int, int) world.Reading { return nil }

// Search uses the grid world's own search. It gives each query its attempts, whether or not a program fits.
func (r reading) Search(ctx context.Context, _ search.Searcher) (_ task.Solution, err error) {
	defer recoverAsError(&err)
	grids := r.grids
	// The search uses all the time that it is given, so a twentieth is kept back for ranking its attempts.
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/20*19)
		defer cancel()
	}
	t := grid.Task{Queries: grids.Queries}
	for i, input := range grids.Inputs {
		t.Examples = append(t.Examples, grid.Pair{Input: input, Output: grids.Outputs[i]})
	}
	found := arc.Search(ctx, t, r.options)

	s := task.Solution{Result: search.Result{Found: found.Found, Nodes: found.Nodes}, Answers: []task.Answer{}}
	if found.TimedOut {
		s.Stop = search.Deadline
	} else if found.Spent {
		s.Stop = search.Effort
	}
	if found.Found {
		s.Program = found.Program
	} else if len(found.Program) > 0 {
		s.Nearest = &task.Nearest{Program: found.Program, Wrong: found.Wrong}
	}
	for q, answer := range found.Answers {
		a := task.Answer{Confidence: answer.Confidence, Explanation: explain(found)}
		for _, attempt := range answer.Attempts {
			a.Attempts = append(a.Attempts, task.Attempt{Output: newOutput(attempt.Program, grids.Queries[q], attempt.Grid, r.looks.Queries[q]), Fits: attempt.Fits})
		}
		a.Output = a.Attempts[0].Output
		for _, choice := range grids.ChoicesOf(q) {
			a.Choices = append(a.Choices, weigh(choice, answer.Attempts))
		}
		if len(a.Choices) > 0 {
			assessChoices(&a)
		}
		s.Answers = append(s.Answers, a)
	}
	return s, nil
}

func (r reading) Run(p program.Program) (_ world.Run, err error) {
	defer recoverAsError(&err)
	var outputs []*task.Output
	looks := slices.Concat(r.looks.Inputs, r.looks.Queries)
	run := world.Run{Output: func(input int) (*task.Output, error) { return outputs[input], nil }}
	for i, input := range slices.Concat(r.grids.Inputs, r.grids.Queries) {
		result, err := arc.Run(term.Standard, p, input, nil)
		if err != nil {
			return world.Run{}, err
		}
		outputs = append(outputs, newOutput(p, input, result, looks[i]))
		if i < len(r.grids.Outputs) {
			run.Fits = append(run.Fits, result.Equal(r.grids.Outputs[i]))
		}
	}
	return run, nil
}

// recoverAsError turns a panic into an error, so that one task cannot lose a whole batch's answers.
func recoverAsError(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("internal error in the grid world: %v", fault)
	}
}
