package cli

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/format/taskfile"
)

type evalCommand struct {
	solverFlags
	runFlags
	evaluator  batch.Evaluator
	solutions  string
	submission string
	split      string
	dir        string
}

func newEval() *cobra.Command {
	var c evalCommand
	cmd := &cobra.Command{
		Use:   "eval TASK... | SUBMISSION --solutions FILE",
		Short: "Score the solver on tasks whose answers are known",
		Long: `Eval solves each task, then compares the answers with its "output" or "choice".
The hit ratio counts tasks for which some program fits the examples. Query
accuracy counts right answers, and shows guesses and each form apart. If the
confidence can be trusted, its mean is close to that accuracy.

A sheet counts for each of its puzzles, and one that is not found is a miss.

Grids are scored by each of ARC's rules, with two attempts and with the first
alone. With --out, each task's result is kept, so the same command again does
only what is missing, and index.html shows the hits and misses. Any solver's
submission can be scored too, against the solutions or against the tasks.
With --effort, the scores of grids are the same on any machine, unless the totals
say that --timeout cut some task short.`,
		Example: `  likewise eval examples/photos examples/tasks.jsonl --list wrong
  likewise generate tasks --count 100 | likewise eval - --json
  likewise eval examples/kaggle --out report
  likewise eval examples/kaggle --totals --vary recolour,transpose`,
		Args:              c.checkArguments,
		ValidArgsFunction: files(taskTypes),
		RunE:              c.run,
	}
	flag(cmd, &c.dir, "out", outFolder, "keep the results for grids, and a gallery of them, in DIR")
	jsonFlag(cmd, &c.json)
	flag(cmd, &c.solutions, "solutions", anyText("FILE", files(jsonTypes)), "take the truths from Kaggle's file of solutions (default: the one beside the challenges)")
	flag(cmd, &c.submission, "submission", anyText("FILE", files(submissionTypes)), "score the attempts in Kaggle's FILE, from any solver, and solve nothing")
	splitFlag(cmd, &c.split)
	listFlag(cmd, &c.evaluator.Vary, "vary", oneOf(batch.Variations...), "also solve changed copies of each task of grids")
	flag(cmd, &c.evaluator.List, "list", oneOf(batch.ListWrong, batch.ListAll), "also list answers, each with its confidence and explanation")
	cmd.Flags().BoolVar(&c.evaluator.TotalsOnly, "totals", false, "report only totals and name no task, for a set that is held out")
	c.declareSearch(cmd)
	c.declare(cmd)
	return cmd
}

func (c *evalCommand) checkArguments(cmd *cobra.Command, args []string) error {
	if c.submission != "" && c.solutions != "" {
		return nil
	}
	return needs(1, math.MaxInt, "task files or folders")(cmd, args)
}

func (c *evalCommand) run(cmd *cobra.Command, args []string) (err error) {
	if err := c.check(cmd); err != nil {
		return err
	}
	c.evaluator.Solver, c.evaluator.OnError = &c.Solver, warner(cmd)
	source := taskfile.Source{Input: inputOf(cmd), Split: c.split, OnSkip: c.evaluator.Note, OnMismatch: c.evaluator.Note}
	if c.solutions != "" {
		source.Solutions, err = untilDone(cmd.Context(), func() (*taskfile.Solutions, error) {
			s := taskfile.ReadSolutions(c.solutions, inputOf(cmd).Encoding)
			return s, s.Err
		})
		if err != nil {
			return err
		}
		if len(args) == 1 && c.submission == "" && taskfile.IsSubmission(args[0], source.Encoding) {
			c.submission, args = args[0], nil
		}
	}
	entries := batch.Entries(source, args...)
	if c.submission != "" {
		if len(args) == 0 {
			entries = batch.Solutions(source.Solutions)
		}
		return c.scoreSubmission(cmd, entries)
	}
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

func (c *evalCommand) scoreSubmission(cmd *cobra.Command, truths iter.Seq[batch.Entry]) error {
	if c.dir != "" || len(c.evaluator.Vary) > 0 || c.evaluator.List != "" {
		return usageError(cmd, errors.New("a submission is scored without solving, so give no --out, --vary or --list"))
	}
	s, err := untilDone(cmd.Context(), func() (*batch.SubmissionScore, error) {
		return c.evaluator.ScoreSubmission(c.submission, inputOf(cmd).Encoding, truths)
	})
	if err = cmp.Or(err, cmd.Context().Err()); err != nil {
		return err
	}
	return cmp.Or(show(cmd, c.json, s, s.Print), c.statusOf(cmd, s.Errors))
}

// finish prints the evaluation, and returns the exit status.
func (c *evalCommand) finish(cmd *cobra.Command, e *batch.Evaluation) error {
	return cmp.Or(show(cmd, c.json, e, e.Print), c.statusOf(cmd, e.Errors))
}

// statusOf returns the exit status for a number of tasks with errors, or nil if there are none.
func (c *evalCommand) statusOf(cmd *cobra.Command, faulty int) error {
	if faulty == 0 {
		return nil
	}
	if c.evaluator.TotalsOnly {
		printError(cmd.ErrOrStderr(), errors.New("some tasks had errors, and count as wrong (without --totals, each is explained)"))
	}
	return badInput
}
