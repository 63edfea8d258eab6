package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/internal/bench/experiment"
	"github.com/likewise/likewise/internal/bench/sweep"
)

// runFlags say where a command's runs are done: on this machine, or on a Slurm cluster.
type runFlags struct {
	on                    string
	sbatch                []string
	maxRunning, maxQueued int
}

func (p *runFlags) declare(cmd *cobra.Command) {
	p.on = "local"
	flag(cmd, &p.on, "on", oneOf("local", "slurm"), "do the runs on all cores, or as a job array")
	cmd.Flags().StringArrayVar(&p.sbatch, "sbatch", nil, "pass an `OPTION` to sbatch, as in --sbatch=--time=30; may be repeated")
	flag(cmd, &p.maxRunning, "max-running", positive, "on Slurm, the most runs that go on at once (default: no limit)")
	flag(cmd, &p.maxQueued, "max-queued", positive, "on Slurm, the most runs in the queue (default: as many as it takes)")
}

// slurm returns the cluster to use, or nil for this machine.
func (p *runFlags) slurm(cmd *cobra.Command) (*sweep.Slurm, error) {
	switch {
	case p.on == "local" && len(p.sbatch) > 0:
		return nil, usageError(cmd, errors.New("--sbatch needs --on slurm"))
	case p.on == "local" && p.maxRunning+p.maxQueued > 0:
		return nil, usageError(cmd, errors.New("--max-running and --max-queued need --on slurm"))
	case p.on == "local":
		return nil, nil
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	s := &sweep.Slurm{
		Worker:     []string{self, workerName},
		Options:    p.sbatch,
		MaxRunning: p.maxRunning,
		MaxQueued:  p.maxQueued,
		Notes:      cmd.ErrOrStderr(),
	}
	return s, s.Check()
}

// do does a plan's missing runs, and shows their progress.
func (p *runFlags) do(cmd *cobra.Command, plan *sweep.Plan) (err error) {
	if plan.Slurm, err = p.slurm(cmd); err != nil {
		return err
	}
	if err := checkOutput(filepath.Join(plan.Dir, "result")); err != nil {
		return err
	}
	stderr := cmd.ErrOrStderr()
	fmt.Fprintf(stderr, "%d of %d runs to do\n", len(plan.Missing()), plan.Len())
	bar := newProgress(stderr)
	err = plan.Do(cmd.Context(), bar.advance)
	bar.finish()
	if cmd.Context().Err() == nil {
		return err
	}
	if cmd.Flag("out").Value.String() != "" {
		fmt.Fprintf(stderr, "%d runs are left; the same command goes on from here\n", len(plan.Missing()))
	}
	return cmd.Context().Err()
}

const workerName = "worker"

// newWorker returns the hidden command that Slurm runs on a compute node.
func newWorker() *cobra.Command {
	return &cobra.Command{
		Use:    workerName + " DIR BATCH INDEX",
		Short:  "Do one task of a job array that --on slurm submitted",
		Hidden: true,
		Args:   needs(3, 3, "a folder, a batch and an index"),
		RunE: func(cmd *cobra.Command, args []string) error {
			index, err := strconv.Atoi(args[2])
			if err != nil {
				return usageError(cmd, fmt.Errorf("the index is %q, want a whole number", args[2]))
			}
			return sweep.Work(cmd.Context(), args[0], args[1], index, append(experiment.Kinds(), batch.GridRuns)...)
		},
	}
}
