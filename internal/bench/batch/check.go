package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"time"

	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/solve/builtin"
	"github.com/likewise/likewise/internal/solve/check"
	"github.com/likewise/likewise/internal/solve/worksheet"
	"github.com/likewise/likewise/internal/task"
)

// A Checker checks stored puzzles for flaws.
type Checker struct {
	// Timeout, unless it is zero, limits the time for each task, or each puzzle of a sheet.
	Timeout time.Duration
	// Choices, if there are any, replace those of every question. The files' answers then mean nothing, and are ignored.
	Choices []taskfile.StoredBoard
}

// Checked is the outcome for one question.
type Checked struct {
	check.Report
	// Task is the entry's name. Puzzle tells apart the questions of an entry that has several, or is a sheet.
	Task, Puzzle string
	// Key is the author's answer, or nil.
	Key *int
	// Labels has an entry for each choice: its label on a sheet, the name of its file, or "".
	Labels []string
	// TimedOut reports that there is no report, because the time ran out.
	TimedOut bool
	// Err says why there is no report otherwise. It names the task.
	Err error
}

// A checkJob is one task to check. Its questions lack only their reports.
type checkJob struct {
	questions []Checked
	open      func() (task.Task, error)
}

// Check checks the entries on all cores, and calls report for each question in order. It stops as [Run] does.
func (c *Checker) Check(ctx context.Context, entries iter.Seq[Entry], report func(Checked) error) error {
	jobs := func(yield func(checkJob) bool) {
		for e := range entries {
			for _, job := range c.jobs(ctx, e.stored()) {
				if !yield(job) {
					return
				}
			}
		}
	}
	return Run(ctx, jobs, func(job checkJob) func() error {
		questions := c.do(ctx, job)
		return func() error {
			for _, q := range questions {
				if err := cmp.Or(ctx.Err(), report(q)); err != nil {
					return err
				}
			}
			return nil
		}
	})
}

func (c *Checker) do(ctx context.Context, job checkJob) []Checked {
	first := job.questions[0]
	t, err := job.open()
	if err != nil {
		return []Checked{{Task: first.Task, Err: err}}
	}
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.Timeout)
		defer cancel()
	}
	reports, err := check.Task(ctx, t)
	switch {
	case errors.Is(err, context.Canceled):
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		for q := range job.questions {
			job.questions[q].TimedOut = true
		}
	case errors.Is(err, check.ErrNoChoices):
		return []Checked{{Task: first.Task, Puzzle: first.Puzzle, Err: fmt.Errorf("%s: %w", first.Name(), err)}}
	case err != nil:
		return []Checked{{Task: first.Task, Puzzle: first.Puzzle, Err: err}}
	}
	for q, r := range reports {
		job.questions[q].Report = r
	}
	return job.questions
}

// Name names the question.
func (c Checked) Name() string {
	if c.Puzzle == "" {
		return c.Task
	}
	return c.Task + ": " + c.Puzzle
}

// failed returns a job that only reports an error.
func failed(e taskfile.Entry, err error) checkJob {
	return checkJob{[]Checked{{Task: e.Name}}, func() (task.Task, error) { return task.Task{}, err }}
}

func (c *Checker) jobs(ctx context.Context, e taskfile.Entry) []checkJob {
	if len(c.Choices) > 0 {
		e.Truths = nil
	}
	for _, truth := range e.Truths {
		e.Err = cmp.Or(e.Err, truth.Err)
	}
	switch {
	case e.Err != nil:
		return []checkJob{failed(e, e.Err)}
	case e.Sheet != nil:
		return c.sheetJobs(ctx, e)
	}
	if len(c.Choices) > 0 && e.Task.Form != task.Odd {
		e.Task.Choices = slices.Repeat([][]taskfile.StoredBoard{c.Choices}, e.Task.Questions())
	}
	questions := make([]Checked, max(1, e.Task.Questions()))
	for q := range questions {
		questions[q] = Checked{Task: e.Name, Labels: fileNames(e.Task.ChoicesOf(q))}
		if len(questions) > 1 {
			questions[q].Puzzle = fmt.Sprintf("test[%d]", q)
		}
		if q < len(e.Truths) {
			questions[q].Key = e.Truths[q].Choice
		}
	}
	return []checkJob{{questions, func() (task.Task, error) {
		boards, err := taskfile.Open(e.Task.All(), taskfile.MaxPixels)
		if err != nil {
			return task.Task{}, err
		}
		return task.Split(e.Task, boards), nil
	}}}
}

func fileNames(boards []taskfile.StoredBoard) []string {
	names := make([]string, len(boards))
	for i, b := range boards {
		if b.Path != "" {
			names[i] = filepath.Base(b.Path)
		}
	}
	return names
}

// sheetJobs returns a job for each puzzle of a sheet, and after them one for each thing that went wrong.
func (c *Checker) sheetJobs(ctx context.Context, e taskfile.Entry) (jobs []checkJob) {
	stored := *e.Sheet
	if len(c.Choices) > 0 {
		stored.Choices = c.Choices
	}
	sheet, err := stored.Open(taskfile.MaxPixels)
	if err != nil {
		return []checkJob{failed(e, err)}
	}
	solver := worksheet.Solver{Solver: solve.Solver{Worlds: builtin.Worlds}, PuzzleTimeout: c.Timeout}
	var failures []checkJob
	var summary string
	for i := 0; i < sheet.Pages && ctx.Err() == nil; i++ {
		page, tasks, err := worksheet.Split(ctx, sheet, i)
		if err != nil {
			failures = append(failures, failed(e, err))
		}
		summary = cmp.Or(summary, page.Summary)
		for j, p := range page.Puzzles {
			q := Checked{Task: e.Name, Puzzle: puzzleName(p.Number, len(jobs)), Labels: fileNames(stored.Choices)}
			for _, choice := range p.Choices {
				q.Labels = append(q.Labels, choice.Label)
			}
			jobs = append(jobs, checkJob{[]Checked{q}, func() (task.Task, error) {
				if p.MayBeAnalogy && solver.IsAnalogy(ctx, tasks[j]) {
					return worksheet.AsAnalogy(tasks[j]), nil
				}
				return tasks[j], nil
			}})
		}
	}
	if len(jobs)+len(failures) == 0 {
		return []checkJob{failed(e, fmt.Errorf("%s: no puzzle was found on the sheet, which shows %s", e.Name, cmp.Or(summary, "nothing")))}
	}
	if err := giveKeys(jobs, e.Truths); err != nil {
		failures = append(failures, failed(e, fmt.Errorf("%s: %w", e.Name, err)))
	}
	return append(jobs, failures...)
}

// giveKeys gives each puzzle of a sheet its right answer, unless the answers do not go with the puzzles that were found.
func giveKeys(jobs []checkJob, truths []taskfile.Truth) error {
	if len(truths) > 0 && len(truths) != len(jobs) {
		return fmt.Errorf("the number of right answers is %d, but of puzzles found %d, so they were not compared", len(truths), len(jobs))
	}
	var errs []error
	for i, truth := range truths {
		if q := &jobs[i].questions[0]; truth.Choice == nil || *truth.Choice < len(q.Labels) {
			q.Key = truth.Choice
		} else {
			errs = append(errs, choiceNotFound(q.Puzzle, *truth.Choice, len(q.Labels)))
		}
	}
	return errors.Join(errs...)
}
