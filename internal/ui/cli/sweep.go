package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/theory"
	"github.com/likewise/likewise/internal/lab"
)

type sweepCommand struct {
	measurement
	grid theory.Grid
}

const summaryFile = "summary.json"

func newSweep() *cobra.Command {
	var c sweepCommand
	cmd := &cobra.Command{
		Use:   "sweep --tasks TASKS --networks NETWORKS",
		Short: "Train a grid of tasks, networks, sizes and seeds, here or on Slurm",
		Long: `Trains each network on each task from each number of samples, prints the mean
accuracies with their range over the seeds, and writes ` + summaryFile + `. Each finished
run is kept in the folder, so the same command again does only what is missing.`,
		Example: `  likewise sweep --tasks max-difference --networks mlp,max-sets --samples 250,1000 --out sweep
  likewise sweep --tasks furthest-pair --networks gnn --seeds 10 --on slurm --sbatch=--time=30`,
		Args: noArguments,
		RunE: c.run,
	}
	c.dir = "sweep"
	listFlag(cmd, &c.grid.Tasks, "tasks", oneOf(labTasks()...), "the tasks")
	listFlag(cmd, &c.grid.Networks, "networks", oneOf(lab.Networks()...), "the networks")
	listFlag(cmd, &c.grid.Sizes, "samples", sampleCount, "the numbers of samples to train on (default: the recipe's)")
	c.declareVariants(cmd)
	c.declare(cmd)
	return cmd
}

func (c *sweepCommand) run(cmd *cobra.Command, _ []string) error {
	if len(c.grid.Tasks) == 0 || len(c.grid.Networks) == 0 {
		return usageError(cmd, errors.New("sweep needs --tasks and --networks"))
	}
	start, path := time.Now(), filepath.Join(c.dir, summaryFile)
	c.grid.Base = c.trial
	cells, skipped, err := c.grid.Plan(&c.plan, c.seeds())
	if err := cmp.Or(err, checkOutput(path)); err != nil {
		return err
	}
	for _, reason := range skipped {
		fmt.Fprintln(cmd.ErrOrStderr(), "skipping", reason)
	}
	if err := c.measure(cmd); err != nil {
		return err
	}
	summary := theory.NewSummary(c.seeds(), cells)
	if err := summary.Save(path); err != nil {
		return err
	}
	printWrote(cmd, path, start)
	return show(cmd, c.json, summary, func(w io.Writer) { printCells(w, cells) })
}

func printCells(w io.Writer, cells []theory.Cell) {
	fmt.Fprintln(w, "task\tnetwork\tobjects\tsamples\ttrain\tvalidation\ttest")
	for _, c := range cells {
		var train, validation, test []float64
		for _, o := range c.Outcomes {
			train = append(train, o.Train.Accuracy)
			validation = append(validation, o.Validation.Accuracy)
			test = append(test, o.Test.Accuracy)
		}
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%v\t%v\t%v\n", c.Trial.Task, c.Trial.Network, c.Trial.Objects, c.Trial.Samples,
			report.Mean(0, train...), report.Mean(0, validation...), report.Mean(0, test...))
	}
}
