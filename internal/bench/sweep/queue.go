package sweep

// This file runs Slurm's commands (sbatch, squeue, scancel and scontrol) and parses their output.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// script is the shell script of every job. The worker's command is passed to it as arguments, so the shell never
// interprets a path.
const script = `#!/bin/sh
export GOMAXPROCS="${SLURM_CPUS_ON_NODE:-1}"
exec "$@" "$SLURM_ARRAY_TASK_ID"
`

// An arrayTask is one element of a job array. It does one run.
type arrayTask struct {
	batch string
	index int
}

func (t arrayTask) log(dir string) string {
	return filepath.Join(dir, batchesFolder, t.batch, strconv.Itoa(t.index)+".log")
}

// reserved lists the options of sbatch that a user may not give, as they would submit no job, or hide it or its
// logs from the sweep.
var reserved = []string{
	"array", "chdir", "clusters", "error", "help", "job-name", "output", "test-only", "usage", "version", "wait", "wrap",
}

// reservedVariables lists the environment variables that stand for reserved options.
var reservedVariables = []string{
	"SBATCH_ARRAY_INX", "SBATCH_CLUSTERS", "SBATCH_ERROR", "SBATCH_JOB_NAME", "SBATCH_OUTPUT", "SBATCH_WAIT", "SLURM_CLUSTERS",
}

// outputVariables lists the starts of the environment variables that change what Slurm's commands print, or which
// jobs they act on.
var outputVariables = []string{"SQUEUE_", "SCANCEL_", "SCONTROL_", "SBATCH_DEBUG=", "SLURM_BITSTR_LEN="}

var longOption = regexp.MustCompile(`^--([a-z][a-z-]*)(=|$)`)

// Check reports an option that cannot be passed on, or that Slurm is not installed.
func (s *Slurm) Check() error {
	for _, option := range s.Options {
		match := longOption.FindStringSubmatch(option)
		if match == nil {
			return fmt.Errorf("sbatch option %q: write it as --name or --name=value", option)
		}
		// sbatch accepts abbreviations, such as --out for --output.
		if slices.ContainsFunc(reserved, func(name string) bool { return strings.HasPrefix(name, match[1]) }) {
			return fmt.Errorf("sbatch option %q: leave it out, since the sweep must be able to follow its jobs", option)
		}
	}
	for _, name := range []string{"sbatch", "squeue", "scancel", "scontrol"} {
		if _, err := exec.LookPath(name); err != nil {
			return fmt.Errorf("%s not found; run this on a cluster's login node, or run locally", name)
		}
	}
	return nil
}

// command prepares a Slurm command, without the reserved variables and those that would change its output.
func command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		variable, _, _ := strings.Cut(entry, "=")
		return slices.Contains(reservedVariables, variable) ||
			slices.ContainsFunc(outputVariables, func(start string) bool { return strings.HasPrefix(entry, start) })
	})
	return cmd
}

// output runs a command and returns what it printed. If it fails, the error holds its own message.
func (s *Slurm) output(cmd *exec.Cmd) (string, error) {
	if s.simulate != nil {
		return s.simulate(cmd)
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return "", fmt.Errorf("%s failed:\n%s", cmd.Args[0], strings.TrimSpace(string(exit.Stderr)))
	} else if err != nil {
		return "", fmt.Errorf("%s: %w", cmd.Args[0], err)
	}
	return string(out), nil
}

var arrayLimits = regexp.MustCompile(`(?:MaxArraySize\s*= |max_array_tasks=)(\d+)`)

// arrayLimit returns the most tasks that the cluster allows in an array.
func (s *Slurm) arrayLimit(ctx context.Context) (int, error) {
	config, err := s.output(command(ctx, "scontrol", "show", "config"))
	if err != nil {
		return 0, err
	}
	var limits []int
	for _, match := range arrayLimits.FindAllStringSubmatch(config, -1) {
		n, _ := strconv.Atoi(match[1]) // on overflow this gives the largest int, which is the right limit
		limits = append(limits, n)
	}
	if len(limits) == 0 || slices.Min(limits) == 0 {
		return 0, errors.New("this cluster allows no job arrays (see MaxArraySize in scontrol show config); run locally within one job")
	}
	return slices.Min(limits), nil
}

// sbatch submits a batch and returns its job's ID. The sbatch process inherits the lock. So if this process is
// killed, the next one waits for sbatch to finish and does not submit the same runs again.
func (s *Slurm) sbatch(ctx context.Context, dir, batch string, tasks int, alone bool, lock *os.File) (string, error) {
	args := slices.Clone(s.Options)
	if alone {
		args = append(args, "--exclusive")
	}
	array := fmt.Sprint("--array=0-", tasks-1)
	if s.MaxRunning > 0 {
		array += fmt.Sprint("%", s.MaxRunning)
	}
	folder := filepath.Join(dir, batchesFolder, batch)
	args = append(args, "--parsable", "--job-name="+batch, array,
		"--chdir="+folder, "--output="+strings.ReplaceAll(folder, "%", "%%")+"/%a.log", "/dev/stdin")
	cmd := command(ctx, "sbatch", slices.Concat(args, s.Worker, []string{dir, batch})...)
	cmd.Stdin, cmd.ExtraFiles = strings.NewReader(script), []*os.File{lock}
	id, err := s.output(cmd)
	return strings.TrimSpace(id), err
}

var (
	// overLimit matches the refusals that a smaller array might escape. Slurm has one message for all the limits of
	// an association or a QOS, and another for the cluster's MaxJobCount.
	overLimit = regexp.MustCompile(`job submit limit|` + overJobLimit.String())
	// overJobLimit matches those that name a limit on the number of jobs, such as AssocMaxSubmitJobLimit.
	overJobLimit = regexp.MustCompile(`(Max|Grp)SubmitJob|job queue full|temporarily unable to accept job`)
)

// Two of the states that squeue prints.
const (
	pending = "PENDING"
	// A task is completing while its processes are cleared away. It may have ended or been cancelled, but it may
	// also have been preempted or requeued, and be pending next.
	completing = "COMPLETING"
)

// queued returns the state of each task of the named batches that is in the queue. Whatever its state, such a task
// may yet run: squeue leaves out only those that have ended for good.
func (s *Slurm) queued(ctx context.Context, batches []string) (map[arrayTask]string, error) {
	const maxNames = 4000 // of 22 bytes each, since Linux allows 128 KiB in an argument
	states := map[arrayTask]string{}
	for names := range slices.Chunk(batches, maxNames) {
		out, err := s.output(command(ctx, "squeue", "--all", "--array", "--noheader", "--format=%j %K %T", "--name="+strings.Join(names, ",")))
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(out) {
			var t arrayTask
			var state string
			if _, err := fmt.Sscan(line, &t.batch, &t.index, &state); err != nil {
				return nil, fmt.Errorf("squeue printed %q, want a job's name, index and state", line)
			}
			states[t] = state
		}
	}
	return states, nil
}

// userHasJobs reports whether this user has any job in the queue.
func (s *Slurm) userHasJobs(ctx context.Context) (bool, error) {
	out, err := s.output(command(ctx, "squeue", "--all", "--noheader", "--format=%i", fmt.Sprint("--user=", os.Getuid())))
	return out != "", err
}

func (s *Slurm) scancel(ctx context.Context, batch string) error {
	_, err := s.output(command(ctx, "scancel", "--name="+batch))
	return err
}
