package batch

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/taskfile"
)

// A Submission is the file that Kaggle's ARC competition takes: two attempts at every test of every task.
// It is valid at every moment, since it is replaced atomically and a test that has no answer yet gets one black cell.
// It is safe for concurrent use. The methods of a nil Submission do nothing.
type Submission struct {
	path string
	// isStream is set for a pipe or a device, which cannot be replaced, and so is written only at the end.
	isStream bool

	mu      sync.Mutex
	tests   taskfile.Submission
	started time.Time
	saving  time.Duration // the time that all saves have taken
	delayed *time.Timer   // not nil while a save is put off
}

// NewSubmission writes a submission for the entries at path, with no answers yet.
// It warns if a task's id may not be the one that its user expects.
func NewSubmission(path string, entries []Entry, warn func(error)) (*Submission, error) {
	// If no task could be read, as after a mistyped name, fail rather than overwrite an earlier submission.
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(e Entry) bool { return e.Queries() > 0 || e.stored().Err == nil }) {
		return nil, entries[0].stored().Err
	}
	s := &Submission{path: path, isStream: disk.IsStream(path), tests: taskfile.Submission{}, started: time.Now()}
	names, blank := map[string]string{}, [][]int{{0}}
	var doubt error // one is enough, as the tasks of a file are laid out alike
	for _, e := range entries {
		if e.stored().NotTask {
			continue
		}
		if other, taken := names[e.ID()]; taken {
			return nil, fmt.Errorf("%s and %s would both be %q in the submission (leave one out)", other, e.Name(), e.ID())
		}
		if doubt == nil && e.stored().Err == nil {
			doubt = e.stored().CheckID()
		}
		names[e.ID()], s.tests[e.ID()] = e.Name(), slices.Repeat([]taskfile.Attempts{{blank, blank}}, max(1, e.Queries()))
	}
	if doubt != nil {
		warn(doubt)
	}
	if s.isStream {
		return s, nil
	}
	return s, s.save()
}

// Add records the answers to a task, and saves the file. A single attempt is given twice.
//
// Each save writes all the tasks. So that a great many quick tasks do not take
// quadratic time, a save is put off a little while saving has had more than its share of the run.
func (s *Submission) Add(id string, answers []likewise.Answer) {
	const (
		allowance = 2 * time.Second
		share     = 10 // and a tenth of the time since the start
		delay     = time.Second
	)
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, a := range answers {
		if n := len(a.Attempts); n > 0 {
			s.tests[id][i] = taskfile.Attempts{a.Attempts[0], a.Attempts[n-1]}
		}
	}
	switch { // if an error lasts, Close reports it
	case s.isStream || s.delayed != nil:
	case s.saving < allowance+time.Since(s.started)/share:
		_ = s.save()
	default:
		s.delayed = time.AfterFunc(delay, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.delayed != nil {
				s.delayed, _ = nil, s.save()
			}
		})
	}
}

// Close saves the file for the last time.
func (s *Submission) Close() error {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.delayed = nil
	return s.save()
}

func (s *Submission) save() error {
	start := time.Now()
	defer func() { s.saving += time.Since(start) }()
	data, err := s.tests.Marshal(s.path)
	if err != nil {
		return err
	}
	return disk.Write(s.path, data)
}
