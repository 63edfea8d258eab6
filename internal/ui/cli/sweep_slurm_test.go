//go:build linux

package cli

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestSlurm(t *testing.T) {
	t.Setenv("SLURM_CONF", startSlurm(t))
	t.Run("requeued task", func(t *testing.T) {
		t.Parallel()
		dir := t.TempDir()
		oneRun := func() *exec.Cmd {
			args := "sweep --tasks pair-squares --networks mlp --samples 50 --steps 10 --seeds 1 --on slurm --sbatch=--partition=stalling --out"
			return exec.CommandContext(t.Context(), "likewise", append(strings.Fields(args), dir)...)
		}
		first := oneRun()
		job := startUntil(t, first, "submitted job")
		squeue := func(format string) string {
			return strings.TrimSpace(succeeds(t, exec.CommandContext(t.Context(), "squeue", "--noheader", "--array", "--format="+format, "--name="+job)))
		}
		eventually(t, "the task to start", func() bool {
			_, err := os.Stat(filepath.Join(dir, "runs", "slurm", job, "started"))
			return err == nil
		})
		succeeds(t, exec.CommandContext(t.Context(), "scontrol", "requeue", squeue("%i")))
		if state := squeue("%T"); state != "COMPLETING" {
			t.Fatalf("the requeued task is %s, want COMPLETING", state)
		}
		second := oneRun()
		startUntil(t, second, "found")
		eventually(t, "the task to be pending", func() bool { return squeue("%T") == "PENDING" })
		succeeds(t, exec.CommandContext(t.Context(), "scontrol", "update", "jobid="+squeue("%i"), "starttime=now")) // and not in two minutes
		must(t, first.Wait())
		must(t, second.Wait())
		if batches, _ := filepath.Glob(filepath.Join(dir, "runs", "slurm", "likewise-*")); len(batches) != 1 {
			t.Errorf("submitted %v, want one job", batches)
		}
	})
	t.Run("limits and reserved variables", func(t *testing.T) {
		t.Parallel()
		dir := t.TempDir()
		cmd := smallSweep(t, dir, 1, "--on", "slurm", "--sbatch=--hold", "--max-queued", "3", "--max-running", "2")
		cmd.Env = append(os.Environ(), "SBATCH_WAIT=1", "SBATCH_ERROR=elsewhere", "SBATCH_CLUSTERS=other", "SLURM_CLUSTERS=other", "SQUEUE_STATES=R")
		job := startUntil(t, cmd, "submitted job")
		if got := succeeds(t, exec.CommandContext(t.Context(), "squeue", "--noheader", "--format=%K", "--name="+job)); got != "0-2%2\n" {
			t.Errorf("the array is %q, want three tasks, two at a time", got)
		}
		eventually(t, "both portions to be done", func() bool {
			batches, _ := filepath.Glob(filepath.Join(dir, "runs", "slurm", "likewise-*"))
			for _, batch := range batches {
				_ = exec.CommandContext(t.Context(), "scontrol", "release", "jobname="+filepath.Base(batch)).Run() // fails unless it is held
			}
			return len(runFiles(dir)) == 4
		})
		must(t, cmd.Wait())
		if stray, _ := filepath.Glob(filepath.Join(dir, "runs", "slurm", "*", "elsewhere")); len(stray) > 0 {
			t.Errorf("errors went to %v, want them in the logs", stray)
		}
	})
	t.Run("same results", func(t *testing.T) {
		t.Parallel()
		here, there := t.TempDir(), filepath.Join(t.TempDir(), `it's "100%a" $HOME; $(exit) *`)
		succeeds(t, smallSweep(t, here, 2))
		if out := succeeds(t, smallSweep(t, there, 2, "--on", "slurm", "--sbatch=--comment=two words")); strings.Count(out, "submitted job") != 2 || !strings.Contains(out, "%  lab") {
			t.Errorf("got %q, want progress, and eight runs in two arrays", out)
		}
		sameResults(t, there, here)
		if out := succeeds(t, smallSweep(t, there, 2, "--on", "slurm")); strings.Contains(out, "submitted") {
			t.Errorf("got %q when no run was missing", out)
		}
	})
	t.Run("report with timings", func(t *testing.T) {
		t.Parallel()
		out := succeeds(t, exec.CommandContext(t.Context(), "likewise", "reproduce", "analogies", "--quick", "--only", "figure-12", "--on", "slurm", "--out", t.TempDir()))
		job := regexp.MustCompile(`likewise-\w+`).FindString(out)
		sharing := succeeds(t, exec.CommandContext(t.Context(), "squeue", "--noheader", "--states=all", "--format=%h", "--name="+job))
		if !strings.Contains(out, "index.html") || !strings.HasPrefix(sharing, "NO\n") {
			t.Errorf("got %q, and sharing of nodes %q; want a report from runs that had a node to themselves", out, sharing)
		}
	})
	t.Run("grids", func(t *testing.T) {
		t.Parallel()
		eval := exec.CommandContext(t.Context(), "likewise", "eval", "-", "--on", "slurm", "--out", t.TempDir())
		eval.Stdin = strings.NewReader(copyingGrids)
		if out := succeeds(t, eval); !strings.Contains(out, "submitted job") || !strings.Contains(out, "every test right    100.0%") {
			t.Errorf("got %q, want a task solved by a job", out)
		}
	})
	t.Run("failed runs", func(t *testing.T) {
		t.Parallel()
		out, err := smallSweep(t, filepath.Join(t.TempDir(), "100%a"), 1, "--on", "slurm", "--rate", "1e30").CombinedOutput()
		log := regexp.MustCompile(`log: (.*)`).FindSubmatch(out)
		if err == nil || log == nil || !strings.Contains(string(out), "4 of 4 runs failed") || !strings.Contains(string(out), "diverged") {
			t.Fatalf("got %v and %q, want the failures with their reason and log", err, out)
		}
		if text, err := os.ReadFile(string(log[1])); !strings.Contains(string(text), "diverged") {
			t.Errorf("%s holds %q, %v", log[1], text, err)
		}
	})
	t.Run("refused job", func(t *testing.T) {
		t.Parallel()
		out, err := smallSweep(t, t.TempDir(), 1, "--on", "slurm", "--sbatch=--partition=missing").CombinedOutput()
		if err == nil || !strings.Contains(string(out), "invalid partition") {
			t.Errorf("got %v and %q, want sbatch's complaint", err, out)
		}
	})
	t.Run("killed submitter", func(t *testing.T) {
		t.Parallel()
		here, there := t.TempDir(), t.TempDir()
		first, job := heldSweep(t, there, "submitted job")
		must(t, first.Process.Kill())
		_ = first.Wait() // killed

		second, found := heldSweep(t, there, "found")
		if n := tasksInQueue(t, job); found != job || n != 4 {
			t.Errorf("found %s, want %s, which has %d tasks in the queue", found, job, n)
		}
		succeeds(t, exec.CommandContext(t.Context(), "scontrol", "release", "jobname="+job))
		must(t, second.Wait())
		if batches, _ := filepath.Glob(filepath.Join(there, "runs", "slurm", "likewise-*")); len(batches) != 1 {
			t.Errorf("submitted %v, want one job", batches)
		}
		succeeds(t, smallSweep(t, here, 1))
		sameResults(t, there, here)
	})
	t.Run("interrupt", func(t *testing.T) {
		t.Parallel()
		mine, job := heldSweep(t, t.TempDir(), "submitted job")
		other, otherJob := heldSweep(t, t.TempDir(), "submitted job")
		must(t, mine.Process.Signal(os.Interrupt))
		if err := mine.Wait(); mine.ProcessState.ExitCode() != 1 {
			t.Errorf("got %v, want status 1", err)
		}
		if n, others := tasksInQueue(t, job), tasksInQueue(t, otherJob); n != 0 || others != 4 {
			t.Errorf("%d of its tasks are left, and %d of another sweep's; want 0 and 4", n, others)
		}
		must(t, other.Process.Signal(os.Interrupt))
		_ = other.Wait() // interrupted
	})
}

// heldSweep starts a sweep whose job waits to be released, and returns the job's name from the line with the given start.
func heldSweep(t *testing.T, dir, start string) (*exec.Cmd, string) {
	t.Helper()
	cmd := smallSweep(t, dir, 1, "--on", "slurm", "--sbatch=--hold")
	return cmd, startUntil(t, cmd, start)
}

// startUntil starts a sweep, and returns the name of its first job, whose line must have the given start.
func startUntil(t *testing.T, cmd *exec.Cmd, start string) string {
	t.Helper()
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	var seen strings.Builder
	lines := bufio.NewScanner(io.TeeReader(stderr, &seen))
	for lines.Scan() {
		if name := regexp.MustCompile(`likewise-\w+`).FindString(lines.Text()); name != "" {
			if strings.HasPrefix(lines.Text(), start) {
				return name
			}
			break
		}
	}
	t.Fatalf("got %q, want %q", &seen, start)
	return ""
}

func tasksInQueue(t *testing.T, job string) int {
	t.Helper()
	return strings.Count(succeeds(t, exec.CommandContext(t.Context(), "squeue", "--noheader", "--array", "--name="+job)), "\n")
}
