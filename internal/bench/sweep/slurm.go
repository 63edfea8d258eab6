package sweep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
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
	// MaxRunning, unless 0, limits the tasks that run at once.
	MaxRunning int
	// MaxQueued, unless 0, limits the tasks in the queue, running or not. The cluster's own limit is found by
	// trying.
	MaxQueued int
	// Notes is told of each job that is submitted, found or cancelled.
	Notes io.Writer

	// simulate, if a test sets it, stands in for running Slurm's commands.
	simulate func(*exec.Cmd) (string, error)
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

// A submission is the work of one call of Plan.Do on the cluster.
type submission struct {
	*Slurm
	dir string // absolute

	// jobs have no result yet. Those that have been submitted are also in tasks.
	jobs  []*job
	tasks map[*job]*attempt
	// batches may have tasks in the queue, and states has those that were there at the last poll.
	batches []string
	states  map[arrayTask]string

	// maxArray is the most tasks that the cluster allows in an array.
	maxArray int
	// full is the number of tasks that were in the queue when it last had no room for more, or 0.
	full int
	// toldFull is set once the user knows that runs wait for room.
	toldFull bool
}

// An attempt is the task that is to give a job its result.
type attempt struct {
	arrayTask
	// goneSince is when the task was first missed in the queue, or zero if it is there.
	goneSince time.Time
	// leftOver is set if an earlier process submitted the task, and this one has only seen it completing. If it
	// ends without a result, it was cancelled or failed before this process began, so its run is still to be tried.
	leftOver bool
	// failed is set once the task has left the queue, and a result has had time to appear.
	failed bool
}

// do returns when each job has a result or has left the queue, with the error
// of each that failed. It calls done as results arrive.
func (s *Slurm) do(ctx context.Context, dir string, jobs []*job, done func(*job)) (failures []error, err error) {
	if len(jobs) == 0 {
		return nil, nil
	}
	sub := &submission{Slurm: s, jobs: slices.Clone(jobs), tasks: map[*job]*attempt{}, states: map[arrayTask]string{}}
	if sub.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if strings.Contains(sub.dir, `\`) {
		return nil, fmt.Errorf("%s: Slurm cannot write logs to a path with a backslash; choose another folder", sub.dir)
	}
	for _, name := range reservedVariables {
		if _, set := os.LookupEnv(name); set {
			fmt.Fprintf(s.Notes, "ignoring %s, since the sweep must be able to follow its jobs\n", name)
		}
	}
	if sub.maxArray, err = s.arrayLimit(ctx); err == nil {
		err = sub.follow(ctx, done)
	}
	switch {
	case ctx.Err() != nil:
		return nil, sub.cancel(ctx)
	case err != nil && len(sub.tasks) > 0:
		return nil, fmt.Errorf("%w\nthe runs already submitted go on, and the same command takes them up", err)
	case err != nil:
		return nil, err
	}
	for _, j := range sub.jobs {
		failures = append(failures, explain(j.Run, sub.tasks[j].log(dir)))
	}
	return failures, nil
}

// follow submits jobs as the queue has room for them, and polls until every task has ended. The jobs that then
// remain are those that failed.
func (s *submission) follow(ctx context.Context, done func(*job)) error {
	unfinished := func(j *job) bool { return s.tasks[j] == nil || !s.tasks[j].failed }
	for start, failedPolls := time.Now(), 0; ; {
		if failedPolls == 0 && s.readyToSubmit() {
			if err := s.submit(ctx); err != nil {
				return err
			}
		}
		if err := pause(ctx, min(max(time.Since(start)/10, shortestPause), longestPause)); err != nil {
			return err
		}
		if err := s.poll(ctx, done); err != nil {
			if failedPolls++; failedPolls == maxFailedPolls {
				return err
			}
			continue
		}
		if failedPolls = 0; !slices.ContainsFunc(s.jobs, unfinished) {
			return nil
		}
	}
}

// poll reads the queue and then the results, and calls done for each job that has one.
func (s *submission) poll(ctx context.Context, done func(*job)) error {
	states, err := s.queued(ctx, s.batches)
	if err != nil {
		return err
	}
	s.states = states
	// A network file system caches the absence of a file. Listing the folder clears that cache.
	_, _ = os.ReadDir(s.dir)
	s.jobs = slices.DeleteFunc(s.jobs, func(j *job) bool {
		if !hasResult(s.dir, j.Run) {
			return false
		}
		delete(s.tasks, j)
		done(j)
		return true
	})
	followed := map[string]bool{}
	for t := range states {
		followed[t.batch] = true
	}
	for j, a := range s.tasks {
		followed[a.batch] = true
		switch state, queued := states[a.arrayTask]; {
		case queued:
			a.goneSince, a.failed = time.Time{}, false
			a.leftOver = a.leftOver && state == completing
		case a.goneSince.IsZero():
			a.goneSince = time.Now()
		case time.Since(a.goneSince) > fileSystemLag && a.leftOver:
			delete(s.tasks, j)
		case time.Since(a.goneSince) > fileSystemLag:
			a.failed = true
		}
	}
	s.batches = slices.DeleteFunc(s.batches, func(name string) bool { return !followed[name] })
	return nil
}

// cancel cancels the submission's Slurm jobs. It returns ctx's error, or else the errors from cancelling.
func (s *submission) cancel(ctx context.Context) error {
	grace, stop := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer stop()
	var left []error
	for _, name := range s.batches {
		if err := s.scancel(grace, name); err != nil {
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
