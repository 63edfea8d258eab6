package batch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
)

// A SubmissionScore is the totals of any solver's attempts. Its JSON is a part of an [Evaluation]'s.
type SubmissionScore struct {
	Tasks  int      `json:"tasks"`
	Errors int      `json:"errors"`
	Grids  ARCScore `json:"grids"`
	// Wrong names the tasks with a test that is not right, and Missing those of them that the submission lacks.
	Wrong   []string `json:"wrong,omitempty"`
	Missing []string `json:"missing,omitempty"`
	Notes   []string `json:"notes,omitempty"`
}

// Solutions yields an entry for each id of a file of solutions, with truths and no task.
func Solutions(s *taskfile.Solutions) iter.Seq[Entry] { return entriesOf(s.Entries()) }

// ScoreSubmission compares the attempts in a file with the entries' truths, and solves nothing.
// A task or a test that the file lacks counts as wrong.
func (v *Evaluator) ScoreSubmission(path string, encoding textfile.Encoding, entries iter.Seq[Entry]) (*SubmissionScore, error) {
	submission, faults, err := taskfile.ReadSubmission(path, encoding)
	if err != nil {
		return nil, err
	}
	for _, fault := range faults {
		v.Note(fault)
	}
	var s SubmissionScore
	var unanswered []string // tests, named as in Kaggle's CSV
	unused := maps.Clone(submission)
	for e := range entries {
		tests, found := submission[e.ID()]
		delete(unused, e.ID())
		ranks, err := rankAttempts(e, tests)
		if err != nil {
			s.Errors++
			if v.reportError(taskScore{err: err}); e.stored().NotTask {
				continue
			}
		}
		if !found {
			s.Missing = append(s.Missing, e.ID())
		} else if err == nil && len(tests) != len(ranks) {
			v.Note(fmt.Errorf("%s: %s: the number of tests is %d, but of truths %d", path, textfile.Shorten(e.ID()), len(tests), len(ranks)))
		}
		for i, attempts := range tests {
			if attempts[0] == nil && attempts[1] == nil {
				unanswered = append(unanswered, fmt.Sprint(e.ID(), "_", i))
			}
		}
		s.Tasks++
		s.Grids.add(ranks)
		if slices.Contains(ranks, missed) {
			s.Wrong = append(s.Wrong, e.Name())
		}
	}
	if len(s.Missing) > 0 {
		v.Note(fmt.Errorf("%s: %d of the %d tasks are missing, and count as wrong: %s", path, len(s.Missing), s.Tasks, taskfile.FirstFew(s.Missing)))
	}
	if len(unanswered) > 0 {
		v.Note(fmt.Errorf("%s: %d of its tests have no valid attempt, and count as wrong: %s", path, len(unanswered), taskfile.FirstFew(unanswered)))
	}
	if len(unused) > 0 {
		v.Note(fmt.Errorf("%s: %d of its tasks have no truth, and are not scored: %s", path, len(unused), taskfile.FirstFew(slices.Sorted(maps.Keys(unused)))))
	}
	if s.Notes = v.takeNotes(); v.TotalsOnly {
		s.Wrong, s.Missing = nil, nil
	}
	return &s, nil
}

// rankAttempts ranks the attempts at each of a task's tests. With an error, all are missed.
func rankAttempts(e Entry, tests []taskfile.Attempts) ([]rank, error) {
	ranks := make([]rank, max(1, e.Queries()))
	truths, err := gridTruths(e)
	if e.IsSheet() {
		err = errors.New(e.Name() + ": a sheet has no grids, and so no place in a submission")
	}
	if err = cmp.Or(e.stored().Err, err); err != nil {
		return ranks, err
	}
	for i, truth := range truths {
		var a likewise.Answer
		if i < len(tests) {
			a.Attempts = []likewise.Grid{tests[i][0], tests[i][1]}
		}
		ranks[i] = rankOf(a, likewise.Truth{Output: truth.Output})
	}
	return ranks, nil
}

// Print writes the totals, and names the first few tasks that were wrong or missing.
func (s *SubmissionScore) Print(w io.Writer) {
	var t table
	s.Grids.rows(t.add)
	s.Grids.unscoredRow(t.add)
	if s.Errors > 0 {
		t.add("errors", fmt.Sprint(s.Errors))
	}
	t.addNames("wrong", s.Wrong)
	t.addNames("  missing", s.Missing)
	t.print(w)
}
