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
	// Worker is a command that passes three more arguments to [Work]: the folder, the batch and the index.
	Worker []string
	// Options are passed to sbatch, each as --name or --name=value.
	Options []string
	// Notes is told of each job that is submitted, found or cancelled.
	Notes io.Writer
}

const (
	// The pause between looks at the queue is a tenth of the time waited so
	// far, within these limits, to spare a shared controller.
	shortestPause, longestPause = 200 * time.Millisecond, 30 * time.Second

	// lag is how long a shared file system may take to show a result after its task has ended.
	lag = 3 * time.Second

	// maxSilences is how many looks in a row may fail, as they do while a controller restarts.
	maxSilences = 5

	cancelTimeout = 30 * time.Second
)

// A submission is the work that one call of Plan.Do has in the queue.
type submission struct {
	*Slurm
	dir     string // absolute
	batches []string
	tasks   map[*job]task // of the jobs with no result yet
}

// do returns when each job has a result or has left the queue, with the error
// of each that failed. It calls done as results arrive.
func (s *Slurm) do(ctx context.Context, dir string, jobs []*job, done func(*job)) (failures []error, err error) {
	if len(jobs) == 0 {
		return nil, nil
	}
	sub := &submission{Slurm: s, tasks: map[*job]task{}}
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

// submit gives a task to each job that has neither a task nor a result.
func (s *submission) submit(ctx context.Context, jobs []*job) error {
	lock, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	// The queue is read before the results, or a task that ended in between would be in neither.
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
			return j.alone != alone || queued || s.finished(j)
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
	// It is noted first, since an sbatch that is interrupted may have been heard.
	s.batches = append(s.batches, name)
	id, err := s.sbatch(ctx, s.dir, name, len(jobs), jobs[0].alone, lock)
	if err != nil {
		return err
	}
	for i, j := range jobs {
		s.tasks[j] = task{name, i}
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

// adopt takes up the tasks that an earlier submitter left in the queue for these jobs.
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
			if j, t := byFile[r.file()], (task{name, i}); j != nil && live[t] {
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

func (s *submission) finished(j *job) bool {
	_, err := load(s.dir, j.Run)
	return err == nil
}

// wait leaves in s.tasks only those that ended without a result.
func (s *submission) wait(ctx context.Context, done func(*job)) error {
	start, lastBusy, silences := time.Now(), time.Now(), 0
	for len(s.tasks) > 0 {
		if err := pause(ctx, min(max(time.Since(start)/10, shortestPause), longestPause)); err != nil {
			return err
		}
		live, err := queued(ctx, s.batches)
		if err != nil {
			silences++
			if silences == maxSilences {
				return err
			}
			continue
		}
		silences = 0
		// Listing the folder makes a network file system forget that a file was missing.
		_, _ = os.ReadDir(s.dir)
		idle := time.Since(lastBusy)
		for j, t := range s.tasks {
			if s.finished(j) {
				delete(s.tasks, j)
				done(j)
			} else if live[t] {
				lastBusy, idle = time.Now(), 0
			}
		}
		if idle > lag {
			break
		}
	}
	return nil
}

// cancel ends the submission's jobs, and returns ctx's error unless that fails.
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

// explain says why a task left no result, in the last words of its log.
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
