package sweep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/likewise/likewise/internal/format/disk"
)

// Slurm does a plan's runs as job arrays. The plan's folder and the worker must
// have the same paths on the cluster's nodes as here.
type Slurm struct {
	// Worker is the command that each node runs. It gets three more arguments (the folder, the batch and the
	// index), and must pass them to [Work].
	Worker []string
	// Options are passed to sbatch, each as --name or --name=value.
	Options []string
	// Notes is told of each job that is submitted, found or cancelled.
	Notes io.Writer
}

const (
	// The pause between polls of the queue is a tenth of the time waited so far, within these limits, so that a
	// long sweep puts little load on the cluster's controller.
	shortestPause, longestPause = 200 * time.Millisecond, 30 * time.Second

	// fileSystemLag is how long a shared file system may take to show a result after its task has ended.
	fileSystemLag = 3 * time.Second

	// maxFailedPolls is how many polls in a row may fail, as they do while the controller restarts.
	maxFailedPolls = 5

	cancelTimeout = 30 * time.Second
)

// A submission is the work that one call of Plan.Do has in the queue.
type submission struct {
	*Slurm
	dir     string // absolute
	batches []string
	tasks   map[*job]arrayTask // of the jobs with no result yet
}

// do returns when each job has a result or has left the queue, with the error
// of each that failed. It calls done as results arrive.
func (s *Slurm) do(ctx context.Context, dir string, jobs []*job, done func(*job)) (failures []error, err error) {
	if len(jobs) == 0 {
		return nil, nil
	}
	sub := &submission{Slurm: s, tasks: map[*job]arrayTask{}}
	if sub.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if strings.Contains(sub.dir, `\`) {
		return nil, fmt.Errorf("%s: Slurm cannot write logs to a path with a backslash; choose another folder", sub.dir)
	}
	if err = sub.submit(ctx, jobs); err == nil {
		err = sub.wait(ctx, done)
	}
	switch {
	case ctx.Err() != nil:
		return nil, sub.cancel(ctx)
	case err != nil && len(sub.tasks) > 0:
		return nil, fmt.Errorf("%w\nthe runs already submitted go on, and the same command takes them up", err)
	case err != nil:
		return nil, err
	}
	for _, j := range jobs {
		if t, failed := sub.tasks[j]; failed {
			failures = append(failures, explain(j.Run, t.log(dir)))
		}
	}
	return failures, nil
}

// submit queues each job that has no result and is not in the queue already.
func (s *submission) submit(ctx context.Context, jobs []*job) error {
	lock, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	// Read the queue before the results. In the other order, a run that ended in between would seem to be missing.
	if err := s.adopt(ctx, jobs); err != nil {
		return err
	}
	limit, err := arrayLimit(ctx)
	if err != nil {
		return err
	}
	for _, alone := range []bool{false, true} {
		left := slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool {
			_, queued := s.tasks[j]
			return j.alone != alone || queued || hasResult(s.dir, j.Run)
		})
		for chunk := range slices.Chunk(left, limit) {
			if err := s.submitArray(ctx, chunk, lock); err != nil {
				return err
			}
		}
	}
	return nil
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
	// Record the batch first, so that it gets cancelled even if sbatch is interrupted after the cluster has
	// accepted it.
	s.batches = append(s.batches, name)
	id, err := s.sbatch(ctx, s.dir, name, len(jobs), jobs[0].alone, lock)
	if err != nil {
		return err
	}
	for i, j := range jobs {
		s.tasks[j] = arrayTask{name, i}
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

// adopt finds the jobs that an earlier process submitted and that are still in the queue, and adds them to s.
func (s *submission) adopt(ctx context.Context, jobs []*job) error {
	names, err := batchNames(s.dir)
	if err != nil {
		return err
	}
	live, err := queued(ctx, names)
	if err != nil {
		return err
	}
	byFile, liveBatches := map[string]*job{}, map[string]bool{}
	for _, j := range jobs {
		byFile[j.file()] = j
	}
	for t := range live {
		liveBatches[t.batch] = true
	}
	for _, name := range slices.Sorted(maps.Keys(liveBatches)) {
		runs, err := readBatch(s.dir, name)
		if err != nil {
			return err
		}
		before := len(s.tasks)
		for i, r := range runs {
			if j, t := byFile[r.file()], (arrayTask{name, i}); j != nil && live[t] {
				s.tasks[j] = t
			}
		}
		if found := len(s.tasks) - before; found > 0 {
			s.batches = append(s.batches, name)
			fmt.Fprintf(s.Notes, "found %s in the queue, runs: %d\n", name, found)
		}
	}
	return nil
}

// wait polls until no task is waiting or running, and calls done as results appear. The tasks that remain in
// s.tasks are those that ended without a result.
func (s *submission) wait(ctx context.Context, done func(*job)) error {
	start, lastBusy, failedPolls := time.Now(), time.Now(), 0
	for len(s.tasks) > 0 {
		if err := pause(ctx, min(max(time.Since(start)/10, shortestPause), longestPause)); err != nil {
			return err
		}
		live, err := queued(ctx, s.batches)
		if err != nil {
			failedPolls++
			if failedPolls == maxFailedPolls {
				return err
			}
			continue
		}
		failedPolls = 0
		// A network file system caches the absence of a file. Listing the folder clears that cache.
		_, _ = os.ReadDir(s.dir)
		idle := time.Since(lastBusy)
		for j, t := range s.tasks {
			if hasResult(s.dir, j.Run) {
				delete(s.tasks, j)
				done(j)
			} else if live[t] {
				lastBusy, idle = time.Now(), 0
			}
		}
		if idle > fileSystemLag {
			break
		}
	}
	return nil
}

// cancel cancels the submission's Slurm jobs. It returns ctx's error, or else the errors from cancelling.
func (s *submission) cancel(ctx context.Context) error {
	grace, stop := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer stop()
	var left []error
	for _, name := range s.batches {
		if err := scancel(grace, name); err != nil {
			left = append(left, fmt.Errorf("%w\nend the job with: scancel --name=%s", err, name))
		} else {
			fmt.Fprintf(s.Notes, "cancelled %s\n", name)
		}
	}
	if len(left) > 0 {
		return errors.Join(left...)
	}
	return ctx.Err()
}

// explain returns the error for a run that left no result, quoting the last lines of its log.
func explain(r Run, log string) error {
	const shown = 3
	data, err := disk.Read(log, maxFileBytes)
	if err != nil {
		return fmt.Errorf("%v: no log (%w); the task was cancelled before it began, or its node does not share this folder", r, err)
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	words := strings.Join(lines[max(len(lines)-shown, 0):], "\n")
	if !strings.Contains(words, r.String()) {
		words = strings.TrimSpace(fmt.Sprintf("%v: ended without a result\n%s", r, words))
	}
	return fmt.Errorf("%s\nlog: %s", words, log)
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
