package batch

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/format/disk"
)

// A Submission is the file that Kaggle's ARC competition takes: two attempts at every test of every task. It is
// valid whenever it is saved, since a test that has no answer yet gets one black cell. The methods of a nil
// Submission do nothing.
type Submission struct {
	path  string
	tests map[string][]attempts
	saved time.Time
}

type attempts struct {
	First  likewise.Grid `json:"attempt_1"`
	Second likewise.Grid `json:"attempt_2"`
}

// saveEvery bounds the work that is lost if the process is killed outright.
const saveEvery = 5 * time.Second

// NewSubmission returns a submission for the entries, to be saved at path. It does not write the file yet.
func NewSubmission(path string, entries []Entry) (*Submission, error) {
	// If no task could be read, as after a mistyped name, fail rather than overwrite an earlier submission.
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(e Entry) bool { return e.Queries() > 0 }) {
		_, err := entries[0].Task()
		return nil, err
	}
	s := &Submission{path, map[string][]attempts{}, time.Now()}
	names, blank := map[string]string{}, likewise.Grid{{0}}
	for _, e := range entries {
		if other, taken := names[e.ID()]; taken {
			return nil, fmt.Errorf("%s and %s would both be %q in the submission (leave one out)", other, e.Name(), e.ID())
		}
		names[e.ID()], s.tests[e.ID()] = e.Name(), slices.Repeat([]attempts{{blank, blank}}, max(1, e.Queries()))
	}
	return s, nil
}

// Add records the answers to a task, and saves the file from time to time. A single attempt is given twice.
func (s *Submission) Add(id string, answers []likewise.Answer) {
	if s == nil {
		return
	}
	for i, a := range answers {
		if n := len(a.Attempts); n > 0 {
			s.tests[id][i] = attempts{a.Attempts[0], a.Attempts[n-1]}
		}
	}
	if time.Since(s.saved) > saveEvery {
		_ = s.Save() // if the error lasts, the caller's final Save reports it
	}
}

// Save replaces the file atomically.
func (s *Submission) Save() error {
	if s == nil {
		return nil
	}
	data, err := json.Marshal(s.tests)
	if err != nil {
		return err
	}
	s.saved = time.Now()
	return disk.Write(s.path, append(data, '\n'))
}
