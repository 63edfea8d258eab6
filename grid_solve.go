package likewise

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/likewise/likewise/internal/arc"
	"github.com/likewise/likewise/internal/grid"
	"github.com/likewise/likewise/program"
)

// Nearest is the program that came closest to fitting the examples of a task of grids.
type Nearest struct {
	Program program.Program `json:"program"`
	// Wrong has, for each example, the cells of its output that the program gets wrong.
	Wrong [][]Cell `json:"wrong"`
}

// A Cell is in column X and row Y, counted from 0 at the top left.
type Cell struct {
	X int `json:"x"`
	Y int `json:"y"`
}

func (t Task) boards() []Board {
	var boards []Board
	for _, e := range t.Examples {
		boards = append(boards, e.Input, e.Output)
	}
	for _, q := range t.Queries {
		boards = append(append(boards, q.Input), q.Choices...)
	}
	return boards
}

// grids returns the task as the grid world takes it, and each query's choices.
func (t Task) grids() (task arc.Task, choices [][]grid.Grid, first error) {
	read := func(b Board, place string, indices ...any) grid.Grid {
		g, err := b.grid(fmt.Sprintf(place, indices...))
		first = cmp.Or(first, err)
		return g
	}
	for i, e := range t.Examples {
		task.Examples = append(task.Examples, grid.Pair{Input: read(e.Input, "Examples[%d].Input", i), Output: read(e.Output, "Examples[%d].Output", i)})
	}
	choices = make([][]grid.Grid, len(t.Queries))
	for i, q := range t.Queries {
		task.Queries = append(task.Queries, read(q.Input, "Queries[%d].Input", i))
		for j, choice := range q.Choices {
			choices[i] = append(choices[i], read(choice, "Queries[%d].Choices[%d]", i, j))
		}
	}
	return task, choices, first
}

func solveGrids(ctx context.Context, t Task, opts *Options) (_ Result, err error) {
	defer contain(&err)
	task, choices, err := t.grids()
	if err != nil {
		return Result{}, err
	}
	// The search uses all the time that it is given, and then still has its attempts to rank.
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/20*19)
		defer cancel()
	}
	s := arc.Solve(ctx, task, arc.Options{Without: cmp.Or(opts, &Options{}).Without})

	res := Result{Task: t.Name, Status: Unsolved, World: gridWorld, Answers: make([]Answer, len(t.Queries)), Nodes: s.Nodes, boards: len(t.boards())}
	if s.TimedOut {
		res.Status, res.Stopped = Timeout, "time"
	}
	if s.Found {
		res.Status, res.Program = Solved, s.Program
	} else if len(s.Program) > 0 {
		res.Nearest = &Nearest{s.Program, make([][]Cell, len(s.Wrong))}
		for i, points := range s.Wrong {
			res.Nearest.Wrong[i] = make([]Cell, len(points))
			for j, p := range points {
				res.Nearest.Wrong[i][j] = Cell(p)
			}
		}
	}
	for i, attempts := range s.Attempts {
		a := &res.Answers[i]
		a.Output = gridOutput(attempts[0].Program, task.Queries[i], attempts[0].Grid)
		for _, attempt := range attempts {
			a.Attempts, a.Programs, a.Fits = append(a.Attempts, exportGrid(attempt.Grid)), append(a.Programs, attempt.Program), append(a.Fits, attempt.Fits)
		}
		if len(choices[i]) > 0 {
			a.Choice, a.Choices = chooseGrid(choices[i], attempts)
		}
	}
	return res, nil
}

// chooseGrid ranks a choice that is the first attempt above one that is the
// second, and the others by how many cells they share with an attempt.
func chooseGrid(choices []grid.Grid, attempts []arc.Attempt) (*int, []Choice) {
	verdicts, total := make([]Choice, len(choices)), 0.0
	for i, choice := range choices {
		v := &verdicts[i]
		for rank, attempt := range attempts {
			weight := likeness(choice, attempt.Grid) / 4
			if choice.Equal(attempt.Grid) {
				if weight = 1; attempt.Fits {
					v.Program = attempt.Program
				}
			}
			v.Score = max(v.Score, weight/float64(rank+1))
		}
		total += v.Score
	}
	best := 0
	for i, choice := range choices {
		verdicts[i].Score /= total
		// A tie goes by content, so that the order of the choices plays no part.
		if cmp.Or(cmp.Compare(verdicts[best].Score, verdicts[i].Score), choice.W-choices[best].W, slices.Compare(choice.Cells, choices[best].Cells)) < 0 {
			best = i
		}
	}
	return &best, verdicts
}

// likeness is about the share of cells on which two grids agree, but never 0.
func likeness(a, b grid.Grid) float64 {
	same := 0
	for y := range min(a.H, b.H) {
		for x := range min(a.W, b.W) {
			if a.At(x, y) == b.At(x, y) {
				same++
			}
		}
	}
	return float64(1+same) / float64(1+max(a.W, b.W)*max(a.H, b.H))
}
