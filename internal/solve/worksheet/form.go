package worksheet

import (
	"context"

	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/sheet"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/puzzle"
)

// Three figures and a blank that are evenly spaced may be a series or an analogy, and only solving both can tell.

// IsAnalogy reports whether [Solver.Solve] would take a series that may be an analogy for one.
func (s Solver) IsAnalogy(ctx context.Context, series task.Task) bool {
	p := Puzzle{Layout: series.Layout, MayBeAnalogy: true}
	_, _ = s.solveEitherForm(ctx, series, &p) // a puzzle that cannot be read stays a series
	return p.Form == task.Analogy
}

// FindAnalogies changes each series that is likelier as an analogy into one. It reads the panels only as figures, which is quick.
func FindAnalogies(ctx context.Context, puzzles []sheet.Puzzle) {
	solver := Solver{Solver: solve.Solver{Worlds: []world.Entry{puzzle.BuiltIn}}}
	board := func(p sheet.Panel) task.Board { return task.Board{Picture: p.Picture} }
	for i, p := range puzzles {
		if p.MayBeAnalogy && solver.IsAnalogy(ctx, task.Map(p.Parts, board)) {
			puzzles[i].Parts = AsAnalogy(p.Parts)
		}
	}
}

// AsAnalogy returns a series of three figures and a blank as the analogy of the same figures.
func AsAnalogy[B any](series task.Parts[B]) task.Parts[B] {
	cells := series.Cells
	return task.Parts[B]{Layout: task.Layout{Form: task.Analogy}, Inputs: cells[:1], Outputs: cells[1:2], Queries: cells[2:], Choices: series.Choices}
}

// solveEitherForm solves a puzzle. If it may be an analogy, and is likelier as one, it changes the puzzle's form.
func (s Solver) solveEitherForm(ctx context.Context, t task.Task, p *Puzzle) (task.Solution, error) {
	const (
		// sureSeries is the confidence from which no analogy is tried. That of an analogy of figures is seldom higher.
		sureSeries = 0.95
		// A series of equal steps is an analogy too. So unless the two pick different choices, the analogy must be the surer by this much.
		margin = 0.2
	)
	if s.PuzzleTimeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.PuzzleTimeout)
		defer cancel()
	}
	solution, err := s.solvePuzzle(ctx, t)
	series := solution.Answers[0]
	if !p.MayBeAnalogy || err != nil || series.Confidence >= sureSeries {
		return solution, err
	}
	t = AsAnalogy(t)
	other, err := s.solvePuzzle(ctx, t)
	analogy := other.Answers[0]
	if lead := analogy.Confidence - series.Confidence; err == nil && (lead > margin || lead > 0 && analogy.Choice != series.Choice) {
		p.Layout, solution = t.Layout, other
	}
	return solution, nil
}
