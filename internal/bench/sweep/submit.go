package sweep

// This file decides which runs enter Slurm's queue, and when.

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/likewise/likewise/internal/format/disk"
)

// readyToSubmit reports whether there are jobs to submit, and it is worth trying. A queue that was full must first
// be half empty, which keeps the arrays large and the refusals few.
func (s *submission) readyToSubmit() bool {
	return len(s.tasks) < len(s.jobs) && (s.full == 0 || len(s.states) <= s.full/2) && s.room() > 0
}

// room returns the most tasks that the next array may have.
func (s *submission) room() int {
	// Slurm limits the running tasks of each array apart, so only one array may be in the queue at a time.
	if s.MaxRunning > 0 && len(s.states) > 0 {
		return 0
	}
	if s.MaxQueued > 0 {
		return min(s.maxArray, s.MaxQueued-len(s.states))
	}
	return s.maxArray
}

// submit queues the jobs that have no result and are not in the queue already, or as many as there is room for.
func (s *submission) submit(ctx context.Context) error {
	lock, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	// Read the queue before the results. In the other order, a run that ended in between would seem to be missing.
	if err := s.adopt(ctx); err != nil {
		return err
	}
	s.full = 0
	for _, alone := range []bool{false, true} {
		left := slices.DeleteFunc(slices.Clone(s.jobs), func(j *job) bool {
			return j.alone != alone || s.tasks[j] != nil || hasResult(s.dir, j.Run)
		})
		if all, err := s.submitPortions(ctx, left, lock); err != nil || !all {
			s.full = len(s.states)
			return err
		}
	}
	return nil
}

// submitPortions submits jobs in arrays, and reports whether all of them fitted. No command tells every user how
// many more jobs the cluster will take, so an array that is refused as over a limit is halved and tried again.
func (s *submission) submitPortions(ctx context.Context, jobs []*job, lock *os.File) (all bool, _ error) {
	for size := len(jobs); len(jobs) > 0; {
		if size = min(size, len(jobs), s.room()); size <= 0 {
			return false, nil
		}
		// Ask first. The job that is in the way may have ended by the time that a refusal arrives.
		queueWillShrink := len(s.states) > 0
		othersQueued := false
		if size == 1 && !queueWillShrink {
			var err error
			if othersQueued, err = s.userHasJobs(ctx); err != nil {
				return false, err
			}
		}
		switch err := s.submitArray(ctx, jobs[:size], lock); {
		case err == nil:
			jobs = jobs[size:]
		case !overLimit.MatchString(err.Error()):
			return false, err
		case size > 1:
			size /= 2
		case queueWillShrink || othersQueued && overJobLimit.MatchString(err.Error()):
			if !s.toldFull {
				s.toldFull = true
				fmt.Fprintln(s.Notes, "the cluster takes no more jobs for now; the other runs follow as jobs end")
			}
			return false, nil
		default:
			return false, err
		}
	}
	return true, nil
}

func (s *submission) submitArray(ctx context.Context, jobs []*job, lock *os.File) error {
	runs := make([]Run, len(jobs))
	for i, j := range jobs {
		runs[i] = j.Run
	}
	name, err := writeBatch(s.dir, runs)
	if err != nil {
		return err
	}
	id, err := s.sbatch(ctx, s.dir, name, len(jobs), jobs[0].alone, lock)
	if err != nil && ctx.Err() == nil && overLimit.MatchString(err.Error()) {
		return errors.Join(err, os.RemoveAll(filepath.Join(s.dir, batchesFolder, name)))
	}
	// After any other error, such as an interrupt, the cluster may have accepted the batch, so it must be cancelled.
	s.batches = append(s.batches, name)
	if err != nil {
		return err
	}
	for i, j := range jobs {
		t := arrayTask{name, i}
		s.tasks[j], s.states[t] = &attempt{arrayTask: t}, pending
	}
	fmt.Fprintf(s.Notes, "submitted job %s (%s), runs: %d\n", id, name, len(jobs))
	return nil
}

// lock waits until no other process is submitting from the folder. Closing the file lets the next one in.
func (s *submission) lock(ctx context.Context) (*os.File, error) {
	path := filepath.Join(s.dir, batchesFolder, "lock")
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, disk.Explain(filepath.Dir(path), err)
	}
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, disk.Explain(path, err)
	}
	for !tryLock(f) {
		if err := pause(ctx, shortestPause); err != nil {
			return nil, errors.Join(err, f.Close())
		}
	}
	return f, nil
}

// adopt finds the jobs that another process has submitted and that are still in the queue, and adds them to s.
func (s *submission) adopt(ctx context.Context) error {
	names, err := batchNames(s.dir)
	if err != nil {
		return err
	}
	states, err := s.queued(ctx, slices.DeleteFunc(names, func(name string) bool { return slices.Contains(s.batches, name) }))
	if err != nil {
		return err
	}
	byFile, queuedBatches := map[string]*job{}, map[string]bool{}
	for _, j := range s.jobs {
		byFile[j.file()] = j
	}
	for t := range states {
		queuedBatches[t.batch] = true
	}
	for _, name := range slices.Sorted(maps.Keys(queuedBatches)) {
		runs, err := readBatch(s.dir, name)
		if err != nil {
			return err
		}
		found := 0
		for i, r := range runs {
			j, t := byFile[r.file()], arrayTask{name, i}
			if state := states[t]; j != nil && state != "" && (s.tasks[j] == nil || s.tasks[j].leftOver) {
				s.tasks[j], s.states[t] = &attempt{arrayTask: t, leftOver: state == completing}, state
				found++
			}
		}
		if found > 0 {
			s.batches = append(s.batches, name)
			fmt.Fprintf(s.Notes, "found %s in the queue, runs: %d\n", name, found)
		}
	}
	return nil
}
