package sweep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// These are the words of sbatch 22.05.
const (
	overPolicy      = "sbatch: error: Batch job submission failed: Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)"
	overSubmitLimit = "sbatch: error: AssocMaxSubmitJobLimit\n" + overPolicy
	overTimeLimit   = "sbatch: error: QOSMaxWallDurationPerJobLimit\n" + overPolicy
)

// A simulatedCluster answers Slurm's commands, in the fake time of synctest. Each task goes through the same
// states, a minute for each, and then leaves the queue.
type simulatedCluster struct {
	t   *testing.T
	dir string

	states    []string
	maxSubmit int
	refusal   string
	// otherJobsEnd is when the user's other jobs leave the queue, which they fill until then.
	otherJobsEnd time.Time

	tasks     map[arrayTask]*simulatedTask
	arrays    []string // the --array of each that was accepted
	submitted int
	mostTasks int // in the queue at once
	runs      atomic.Int32
}

type simulatedTask struct {
	start    time.Time
	states   []string
	succeeds bool
}

// simulate runs a test with a cluster whose arrays have at most 8 tasks.
func simulate(t *testing.T, name string, test func(*simulatedCluster)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		dir := t.TempDir()
		synctest.Test(t, func(t *testing.T) {
			test(&simulatedCluster{
				t: t, dir: dir, tasks: map[arrayTask]*simulatedTask{},
				states: []string{pending, "RUNNING", completing}, maxSubmit: 1000, refusal: overSubmitLimit,
			})
		})
	})
}

func (c *simulatedCluster) answer(cmd *exec.Cmd) (string, error) {
	option := func(name string) string {
		for _, arg := range cmd.Args {
			if value, ok := strings.CutPrefix(arg, name+"="); ok {
				return value
			}
		}
		return ""
	}
	var listing strings.Builder
	for id, task := range c.tasks {
		if minute := int(time.Since(task.start) / time.Minute); minute >= len(task.states) {
			if delete(c.tasks, id); task.succeeds {
				if err := Work(c.t.Context(), c.dir, id.batch, id.index, times(&c.runs)); err != nil {
					c.t.Error(err)
				}
			}
		} else if strings.Contains(option("--name"), id.batch) {
			fmt.Fprintln(&listing, id.batch, id.index, task.states[minute])
		}
	}
	othersQueued := time.Now().Before(c.otherJobsEnd)
	switch cmd.Args[0] {
	case "scontrol":
		return "MaxArraySize = 8\n", nil
	case "squeue":
		if option("--user") != "" && othersQueued {
			return "7\n", nil
		}
		return listing.String(), nil
	case "sbatch":
		var last int
		if _, err := fmt.Sscanf(option("--array"), "0-%d", &last); err != nil || last >= 8 {
			return "", errors.New("invalid job array specification")
		} else if othersQueued || len(c.tasks)+last+1 > c.maxSubmit {
			return "", errors.New(c.refusal)
		}
		for i := range last + 1 {
			c.tasks[arrayTask{option("--job-name"), i}] = &simulatedTask{time.Now(), c.states, true}
		}
		c.arrays, c.submitted = append(c.arrays, option("--array")), c.submitted+last+1
		c.mostTasks = max(c.mostTasks, len(c.tasks))
		return "1\n", nil
	}
	return "", nil // scancel does nothing, so an interrupted sweep is like one that was killed
}

// sweep does a plan of some runs, and is stopped after a time.
func (c *simulatedCluster) sweep(s Slurm, runs int, stopAfter time.Duration) error {
	s.Notes, s.simulate = io.Discard, c.answer
	p := Plan{Dir: c.dir, Slurm: &s}
	for seed := range runs {
		times(&c.runs).Add(&p, factor{2}, uint64(seed))
	}
	ctx, cancel := context.WithTimeout(c.t.Context(), stopAfter)
	defer cancel()
	return p.Do(ctx, nil)
}

// finish does a plan, and checks how many tasks have been submitted by then.
func (c *simulatedCluster) finish(s Slurm, runs, wantSubmitted int) {
	c.t.Helper()
	if err := c.sweep(s, runs, 24*time.Hour); err != nil || c.submitted != wantSubmitted {
		c.t.Errorf("submitted %d tasks, want %d; error %v", c.submitted, wantSubmitted, err)
	}
}

func TestATaskInTheQueueHasNotFailed(t *testing.T) {
	for _, state := range []string{
		completing, "CONFIGURING", "PREEMPTED", "REQUEUED", "REQUEUE_FED", "REQUEUE_HOLD", "RESIZING", "RESV_DEL_HOLD",
		"SIGNALING", "SPECIAL_EXIT", "STAGE_OUT", "STOPPED", "SUSPENDED",
	} {
		states := []string{"RUNNING", state, pending, "RUNNING"}
		simulate(t, state, func(c *simulatedCluster) {
			c.states = states
			c.finish(Slurm{}, 2, 2)
		})
		simulate(t, state+" when taken up", func(c *simulatedCluster) {
			c.states = states
			_ = c.sweep(Slurm{}, 2, 70*time.Second)
			c.finish(Slurm{}, 2, 2)
		})
	}
}

func TestTasksThatEndWithoutAResult(t *testing.T) {
	start := func(c *simulatedCluster, stopAfter time.Duration) {
		_ = c.sweep(Slurm{}, 2, stopAfter)
		for _, task := range c.tasks {
			task.succeeds = false
		}
	}
	simulate(t, "before the command began", func(c *simulatedCluster) {
		start(c, 130*time.Second)
		c.finish(Slurm{}, 2, 4)
	})
	simulate(t, "after it began", func(c *simulatedCluster) {
		start(c, time.Second)
		if err := c.sweep(Slurm{}, 2, time.Hour); !strings.Contains(fmt.Sprint(err), "2 of 2 runs failed") || c.submitted != 2 {
			c.t.Errorf("got %v from %d tasks, want both runs to fail once", err, c.submitted)
		}
	})
}

func TestPortions(t *testing.T) {
	for _, limit := range []int{1, 3, 11} {
		for name, refusal := range map[string]string{"named": overSubmitLimit, "unnamed": overPolicy} {
			simulate(t, fmt.Sprint(name, " limit of ", limit), func(c *simulatedCluster) {
				c.maxSubmit, c.refusal = limit, refusal
				_ = c.sweep(Slurm{}, 14, 4*time.Minute)
				c.finish(Slurm{}, 14, 14)
				if batches, _ := batchNames(c.dir); c.mostTasks != limit || len(batches) != len(c.arrays) {
					c.t.Errorf("at most %d tasks were queued, and %d arrays left %d folders", c.mostTasks, len(c.arrays), len(batches))
				}
			})
		}
	}
	simulate(t, "behind other jobs", func(c *simulatedCluster) {
		c.otherJobsEnd = time.Now().Add(5 * time.Minute)
		c.finish(Slurm{}, 2, 2)
	})
	for name, refusal := range map[string]string{"no job is allowed": overSubmitLimit, "too long a time": overTimeLimit} {
		simulate(t, name, func(c *simulatedCluster) {
			if c.maxSubmit, c.refusal = 0, refusal; refusal == overTimeLimit {
				c.otherJobsEnd = time.Now().Add(time.Hour)
			}
			if err := c.sweep(Slurm{}, 5, time.Minute); fmt.Sprint(err) != refusal {
				c.t.Errorf("got %v, want the refusal", err)
			}
		})
	}
}

func TestLimitsOfTheUser(t *testing.T) {
	simulate(t, "queued", func(c *simulatedCluster) {
		if c.finish(Slurm{MaxQueued: 3}, 10, 10); c.mostTasks != 3 {
			c.t.Errorf("%d tasks were queued at once, want 3", c.mostTasks)
		}
	})
	simulate(t, "running", func(c *simulatedCluster) {
		_ = c.sweep(Slurm{MaxRunning: 2}, 10, time.Second)
		if c.finish(Slurm{MaxRunning: 2}, 10, 10); c.mostTasks != 8 || !slices.Equal(c.arrays, []string{"0-7%2", "0-1%2"}) {
			c.t.Errorf("got arrays %v and %d tasks at once, want one limited array after the other", c.arrays, c.mostTasks)
		}
	})
}

func TestVariablesThatWouldHideJobsAreDropped(t *testing.T) {
	for name, kept := range map[string]bool{
		"SBATCH_CLUSTERS": false, "SBATCH_ERROR": false, "SBATCH_WAIT": false, "SLURM_CLUSTERS": false, "SQUEUE_STATES": false,
		"SCANCEL_STATE": false, "SBATCH_ACCOUNT": true, "SBATCH_WAIT_ALL_NODES": true, "SLURM_CONF": true,
	} {
		t.Setenv(name, "1")
		if got := slices.Contains(command(t.Context(), "sbatch").Env, name+"=1"); got != kept {
			t.Errorf("%s is passed on: %v, want %v", name, got, kept)
		}
	}
}
