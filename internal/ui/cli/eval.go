package cli

import (
	"cmp"
	"errors"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/internal/bench/sweep"
)

type evalCommand struct {
	solverFlags
	runFlags
	evaluator batch.Evaluator
	solutions string
	dir       string
}

func newEval() *cobra.Command {
	var c evalCommand
	cmd := &cobra.Command{
		Use:   "eval TASK...",
		Short: "Score the solver on tasks whose answers are known",
		Long: `Eval solves each task, then compares the answers with its "output" or "choice".
The hit ratio counts tasks for which some program fits the examples. Query
accuracy counts right answers, and shows guesses and each form apart. If the
confidence can be trusted, its mean is close to that accuracy.

Grids are scored by both of ARC's rules, with two attempts and with the first
alone. With --out, each task's result is kept, so the same command again does
only what is missing, and index.html shows the hits and misses.`,
		Example: `  likewise eval examples/photos examples/tasks.jsonl --list wrong
  likewise generate tasks --count 100 | likewise eval - --json
  likewise eval examples/kaggle --out report
  likewise eval examples/kaggle --totals --vary recolour,transpose`,
		Args:              needs(1, math.MaxInt, "task files or folders"),
		ValidArgsFunction: files(taskTypes),
		RunE:              c.run,
	}
	flag(cmd, &c.dir, "out", outFolder, "keep the results for grids, and a gallery of them, in DIR")
	jsonFlag(cmd, &c.json)
	flag(cmd, &c.solutions, "solutions", anyText("FILE", files(jsonTypes)), "take the truths from Kaggle's file of solutions (default: the one beside the challenges)")
	listFlag(cmd, &c.evaluator.Vary, "vary", oneOf(batch.Variations...), "also solve changed copies of each task of grids")
	flag(cmd, &c.evaluator.List, "list", oneOf(batch.ListWrong, batch.ListAll), "also list answers, each with its confidence and explanation")
	cmd.Flags().BoolVar(&c.evaluator.TotalsOnly, "totals", false, "report only totals and name no task, for a set that is held out")
	c.declareSearch(cmd)
	c.declare(cmd)
	return cmd
}

func (c *evalCommand) run(cmd *cobra.Command, args []string) (err error) {
	if err := c.check(cmd); err != nil {
		return err
	}
	entries := batch.Entries(inputOf(cmd), args...)
	if c.solutions != "" {
		if entries, err = batch.WithSolutions(entries, c.solutions, inputOf(cmd).Encoding); err != nil {
			return err
		}
	}
	c.evaluator.Solver, c.evaluator.OnError = &c.Solver, func(err error) { printError(cmd.ErrOrStderr(), err) }
	if c.dir == "" {
		e, interrupted := c.evaluator.Stream(cmd.Context(), entries)
		return cmp.Or(interrupted, c.finish(cmd, e))
	}
	start := time.Now()
	e, page, err := c.evaluator.Keep(cmd.Context(), entries, batch.Folder{
		Dir: c.dir, Sources: args, Version: version(),
		Do: func(plan *sweep.Plan) error { return c.do(cmd, plan) },
	})
	if err != nil {
		return err
	}
	if page != "" {
		printWrote(cmd, page, start)
	}
	return c.finish(cmd, e)
}

func (c *evalCommand) check(cmd *cobra.Command) error {
	if c.dir == "" && (c.on != "local" || len(c.sbatch) > 0) {
		return usageError(cmd, errors.New("--on and --sbatch need --out, a folder for the results"))
	}
	if _, err := c.slurm(cmd); err != nil {
		return err
	}
	if c.evaluator.TotalsOnly && c.evaluator.List != "" {
		return usageError(cmd, errors.New("--list names tasks, and --totals forbids that"))
	}
	if c.dir != "" || len(c.evaluator.Vary) > 0 {
		if c.world != "" && c.world != "grid" {
			return usageError(cmd, errors.New("--out and --vary are for the grid world"))
		}
		c.world = "grid"
	}
	return c.prepare(cmd)
}

// finish prints the evaluation, and returns the exit status.
func (c *evalCommand) finish(cmd *cobra.Command, e *batch.Evaluation) error {
	if err := show(cmd, c.json, e, e.Print); err != nil {
		return err
	}
	if e.Errors == 0 {
		return nil
	}
	if c.evaluator.TotalsOnly {
		printError(cmd.ErrOrStderr(), errors.New("some tasks had errors, and count as wrong (without --totals, each is explained)"))
	}
	return badInput
}
