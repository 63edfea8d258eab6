// Package gridworld presents package arc as a world like the others: it checks
// a task's grids, puts the solution in the common terms, and draws it.
package gridworld

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/arc"
	"github.com/likewise/likewise/program"
)

// Parts names what [Solve] can leave out.
var Parts = []string{"pieces", "objects", "whole"}

// Solve gives each query its attempts, whether or not a program fits.
func Solve(ctx context.Context, given task.Task, without []string) (_ task.Solution, err error) {
	defer contain(&err)
	grids := task.Map(given, func(b task.Board) grid.Grid {
		g, bad := read(b)
		err = cmp.Or(err, bad)
		return g
	})
	if err != nil {
		return task.Solution{}, err
	}
	t := arc.Task{Queries: grids.Queries}
	for i, input := range grids.Inputs {
		t.Examples = append(t.Examples, grid.Pair{Input: input, Output: grids.Outputs[i]})
	}
	// The search uses all the time that it is given, and then still has its attempts to rank.
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/20*19)
		defer cancel()
	}
	found := arc.Solve(ctx, t, arc.Options{Without: without})

	s := task.Solution{Result: search.Result{Found: found.Found, Nodes: found.Nodes}}
	if found.TimedOut {
		s.Stop = search.Deadline
	}
	if found.Found {
		s.Program = found.Program
	} else if len(found.Program) > 0 {
		s.Nearest = &task.Nearest{Program: found.Program, Wrong: found.Wrong}
	}
	for q, attempts := range found.Attempts {
		var a task.Answer
		for _, attempt := range attempts {
			a.Attempts = append(a.Attempts, task.Attempt{Output: newOutput(attempt.Program, grids.Queries[q], attempt.Grid), Fits: attempt.Fits})
		}
		a.Output = a.Attempts[0].Output
		if grids.Choices != nil {
			a.Choice, a.Choices = choose(grids.Choices[q], attempts)
		}
		s.Answers = append(s.Answers, a)
	}
	return s, nil
}

// Apply runs a program on a grid.
func Apply(ctx context.Context, p program.Program, b task.Board) (_ *task.Output, err error) {
	defer contain(&err)
	input, err := read(b)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	result, err := arc.Run(p, input, nil)
	if err != nil {
		return nil, err
	}
	return newOutput(p, input, result), nil
}

// contain turns a panic into an error, so that one task cannot lose a whole batch's answers.
func contain(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("internal error in the grid world: %v", fault)
	}
}

func read(b task.Board) (grid.Grid, error) {
	g, place := b.Grid, b.Place
	if g == nil {
		return grid.Grid{}, fmt.Errorf("%s: not a grid (in the grid world every board is one, such as [[0, 3], [3, 0]])", place)
	}
	if len(g) == 0 || len(g[0]) == 0 {
		return grid.Grid{}, fmt.Errorf("%s: the grid is empty (it needs at least one cell)", place)
	}
	if max(len(g), len(g[0])) > grid.MaxSide {
		return grid.Grid{}, fmt.Errorf("%s: the grid is %d×%d, over the limit of %d cells a side", place, len(g[0]), len(g), grid.MaxSide)
	}
	flat := grid.New(len(g[0]), len(g))
	for y, row := range g {
		if len(row) != flat.W {
			return grid.Grid{}, fmt.Errorf("%s[%d]: the row's length is %d, but the first row's is %d (make them equal)", place, y, len(row), flat.W)
		}
		for x, colour := range row {
			if colour < 0 || colour >= grid.Colours {
				return grid.Grid{}, fmt.Errorf("%s[%d][%d]: expected a colour from 0 to 9, found %d", place, y, x, colour)
			}
			flat.Set(x, y, uint8(colour))
		}
	}
	return flat, nil
}

func rowsOf(g grid.Grid) (rows [][]int) {
	colours := make([]int, len(g.Cells))
	for i, colour := range g.Cells {
		colours[i] = int(colour)
	}
	return slices.Collect(slices.Chunk(colours, max(g.W, 1)))
}
