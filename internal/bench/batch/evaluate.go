package batch

import (
	"context"
	"fmt"
	"iter"
	"sync"
	"time"

	"github.com/likewise/likewise"
)

// An Evaluator solves tasks whose answers are known, and scores the solver on them.
type Evaluator struct {
	*Solver
	// Vary lists the changed copies of each grid task to solve as well.
	Vary []Variation
	// List says which answers to give one by one, beside the totals.
	List Listing
	// TotalsOnly leaves the tasks' names and contents out of all output, so that a test set stays unseen.
	TotalsOnly bool
	// OnError is called with each task's error and with each note, one at a time, unless TotalsOnly is set.
	OnError func(error)

	mu    sync.Mutex
	notes []string
}

// Note reports something that bears on the score without being a task's error. It is safe for concurrent use.
func (v *Evaluator) Note(note error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.notes = append(v.notes, note.Error()); !v.TotalsOnly {
		v.OnError(note)
	}
}

// takeNotes returns the notes so far. If they must name no task, it returns and reports only their number.
func (v *Evaluator) takeNotes() []string {
	v.mu.Lock()
	defer v.mu.Unlock()
	notes := v.notes
	if v.notes = nil; v.TotalsOnly && len(notes) > 0 {
		count := fmt.Errorf("notes on files passed over, or on truths that do not match the tasks: %d (without --totals, each is shown)", len(notes))
		v.OnError(count)
		return []string{count.Error()}
	}
	return notes
}

// Stream scores tasks as they are read, on all cores. If ctx ends first, it returns the totals so far with ctx's error.
func (v *Evaluator) Stream(ctx context.Context, entries iter.Seq[Entry]) (*Evaluation, error) {
	start := time.Now()
	var scores []taskScore
	_ = Run(ctx, entries, func(e Entry) func() error { // its only error is ctx's
		score := v.score(ctx, v.solveWithCopies(ctx, e))
		return func() error {
			v.reportError(score)
			scores = append(scores, score)
			return nil
		}
	})
	return v.total(scores, start), ctx.Err()
}

func (v *Evaluator) reportError(score taskScore) {
	if score.mismatch != "" {
		v.Note(fmt.Errorf("%s: %s", score.name, score.mismatch))
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if score.err != nil && !v.TotalsOnly {
		v.OnError(score.err)
	}
}

// taskResults are what the solver returned for one task and for its changed copies.
type taskResults struct {
	entry   Entry
	results []likewise.Result // the task's own, then for a grid task one for each of Evaluator.Vary
	err     error             // the first of their errors
}

func (v *Evaluator) solveWithCopies(ctx context.Context, e Entry) taskResults {
	res, err := v.Solve(ctx, e)
	r := taskResults{e, []likewise.Result{res}, err}
	if res.World == "grid" && len(v.Vary) > 0 {
		grids, _ := gridsOf(e)
		for _, variation := range v.Vary {
			r.add(variation, v.solveVariation(ctx, grids, variation))
		}
	}
	return r
}

// An outcome is a result or an error, in a form that can be stored as JSON.
type outcome struct {
	Result likewise.Result `json:"result"`
	Error  string          `json:"error,omitempty"`
}

func (s *Solver) solveVariation(ctx context.Context, grids taskGrids, v Variation) outcome {
	res, err := s.solve(ctx, func() (likewise.Task, error) { return grids.task(v.change(grids)), nil })
	if err != nil {
		return outcome{Error: err.Error()}
	}
	return outcome{Result: res}
}

// add appends the outcome for one variation of the task.
func (r *taskResults) add(v Variation, o outcome) {
	r.results = append(r.results, o.Result)
	if o.Error == "" || r.err != nil {
		return
	}
	name := r.entry.Name()
	if v != unchanged {
		name += fmt.Sprintf(" (%s)", v)
	}
	r.err = fmt.Errorf("%s: %s", name, o.Error)
}
