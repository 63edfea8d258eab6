package cli

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/batch"
	"github.com/likewise/likewise/internal/experiment"
	"github.com/likewise/likewise/internal/sweep"
)

// A place is where a command's runs are done.
type place struct {
	on     string
	sbatch []string
}

func (p *place) declare(cmd *cobra.Command) {
	cmd.Flags().StringVar(&p.on, "on", "local", "do the runs on `PLACE`: local (all cores) or slurm (a job array)")
	cmd.Flags().StringArrayVar(&p.sbatch, "sbatch", nil, "pass an `OPTION` to sbatch, as in --sbatch=--time=30; may be repeated")
}

// slurm returns nil for this machine.
func (p *place) slurm(cmd *cobra.Command) (*sweep.Slurm, error) {
	switch {
	case p.on == "local" && len(p.sbatch) > 0:
		return nil, usageError(cmd, errors.New("--sbatch needs --on slurm"))
	case p.on == "local":
		return nil, nil
	case p.on != "slurm":
		return nil, usageError(cmd, fmt.Errorf("--on takes local or slurm, not %q", p.on))
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	s := &sweep.Slurm{Worker: []string{self, workerName}, Options: p.sbatch, Notes: cmd.ErrOrStderr()}
	return s, s.Check()
}

// do does a plan's missing runs, and shows their progress.
func (p *place) do(cmd *cobra.Command, plan *sweep.Plan) (err error) {
	if plan.Slurm, err = p.slurm(cmd); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "%d of %d runs to do\n", len(plan.Missing()), plan.Len())
	bar := newProgress(cmd.ErrOrStderr())
	defer bar.finish()
	return plan.Do(cmd.Context(), bar.advance)
}

const workerName = "worker"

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
			return sweep.Work(cmd.Context(), args[0], args[1], index, append(experiment.Kinds(), batch.Kind)...)
		},
	}
}
