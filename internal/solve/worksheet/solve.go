package worksheet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
)

// A Solver solves sheets. It is safe for concurrent use.
type Solver struct {
	solve.Solver
	// PuzzleTimeout, unless it is zero, limits the time for each puzzle.
	PuzzleTimeout time.Duration
}

// A SolvedPage is a page with the solutions of its puzzles.
type SolvedPage struct {
	Page
	// Solutions has an entry for each puzzle, with exactly one answer.
	Solutions []task.Solution
	// Err says why the page was not read: it is damaged, or the context ended first.
	Err error

	sheet task.Sheet
	index int
}

// Solve solves the puzzles of every page. It reads one page at a time, and solves its puzzles in parallel.
//
// A page or a puzzle that cannot be read does not stop the rest. There is an error
// only if the sheet or the options are not valid, or if nothing at all could be read.
func (s Solver) Solve(ctx context.Context, sheet task.Sheet) ([]SolvedPage, error) {
	if err := cmp.Or(check(sheet), s.Check()); err != nil {
		return nil, err
	}
	pages := make([]SolvedPage, sheet.Pages)
	var failure error // of the first page that is damaged
	var puzzles int
	var failures []*error // of each puzzle
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0)) // so that the next page is not read until a core is free
	for i := range pages {
		p := &pages[i]
		*p = SolvedPage{sheet: sheet, index: i, Err: ctx.Err()}
		if p.Err != nil {
			continue
		}
		var tasks []task.Task
		if p.Page, tasks, p.Err = Split(ctx, sheet, i); !p.IsCutShort() {
			failure = cmp.Or(failure, p.Err)
		}
		p.Solutions = make([]task.Solution, len(tasks))
		for j, t := range tasks {
			err := new(error)
			failures = append(failures, err)
			group.Go(func() error {
				p.Solutions[j], *err = s.solveEitherForm(ctx, t, &p.Puzzles[j])
				if a := &p.Solutions[j].Answers[0]; len(pages) > 1 {
					a.Output, a.Rival = record(s.Solver, a.Output), record(s.Solver, a.Rival)
				}
				return nil
			})
		}
	}
	_ = group.Wait() // no function returns an error
	for _, err := range failures {
		if *err == nil {
			puzzles++
		}
		failure = cmp.Or(failure, *err)
	}
	if puzzles == 0 && failure != nil {
		return nil, failure
	}
	return pages, nil
}

func check(s task.Sheet) error {
	if s.Pages == 0 {
		return fmt.Errorf("%s: it has no pages", s.Place)
	}
	return new(task.Task).Offer(s.Place+": choices", s.Choices)
}

// solvePuzzle returns a solution with one answer. If there is an error, the answer has it as its explanation.
func (s Solver) solvePuzzle(ctx context.Context, t task.Task) (task.Solution, error) {
	solution, err := s.Solver.Solve(ctx, t)
	answer := task.Answer{}
	if err != nil {
		answer.Explanation = fmt.Sprintf("The puzzle could not be read: %v.", err)
	} else if len(solution.Answers) > 0 {
		answer = solution.Answers[0]
	}
	solution.Answers, solution.Sightings = []task.Answer{answer}, nil
	return solution, err
}

// IsCutShort reports whether the context ended before the page was read.
func (p SolvedPage) IsCutShort() bool {
	return errors.Is(p.Err, context.Canceled) || errors.Is(p.Err, context.DeadlineExceeded)
}

// Problem says why the page was not read, or is "" if it was.
func (p SolvedPage) Problem() string {
	switch {
	case p.Err == nil:
		return ""
	case p.IsCutShort():
		return "the time limit or an interrupt came before the page was read"
	}
	return p.Err.Error()
}

// Total sums up the pages as one solution, whose answers are to be ignored. It counts as found if every
// page was read, there is a puzzle, and each has a program. It has a program only if there is just one puzzle.
func Total(pages []SolvedPage) task.Solution {
	var all []task.Solution
	complete, stop := true, search.Finished
	for _, p := range pages {
		all, complete = append(all, p.Solutions...), complete && p.Err == nil
		if p.IsCutShort() {
			stop = search.Deadline
		}
	}
	if len(all) == 1 && complete {
		return all[0]
	}
	total := task.Solution{Result: search.Result{Found: complete && len(all) > 0, Stop: stop}}
	for _, s := range all {
		total.Found = total.Found && s.Found
		total.Stop = max(total.Stop, s.Stop)
		total.World = cmp.Or(total.World, s.World)
		total.States, total.Nodes = total.States+s.States, total.Nodes+s.Nodes
	}
	return total
}
