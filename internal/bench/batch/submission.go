package batch

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/format/disk"
)

// A Submission is Kaggle's file of two attempts at every test of every task. It
// is whole from the start: a test that has no answer gets one black cell. A nil
// Submission does nothing.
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

// NewSubmission checks that the entries can be submitted at path, which must be none of the inputs.
func NewSubmission(path string, entries []Entry, inputs []string) (*Submission, error) {
	if path == "-" {
		return nil, errors.New("a submission cannot go to standard output (give a name such as submission.json)")
	}
	// With no test in sight, as after a slip in a name, an earlier submission stays.
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(e Entry) bool { return e.Queries() > 0 }) {
		_, err := entries[0].Task()
		return nil, err
	}
	var guard disk.Inputs
	guard.Add(inputs...)
	if err := cmp.Or(guard.Check(path), disk.CheckWritable(path)); err != nil {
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

// Add records the answers to a task. A lone attempt is given twice.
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
		_ = s.Save() // no reason to stop: the caller's own Save reports a fault that lasts
	}
}

// Save replaces the file in one step.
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
