package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/batch"
)

type evalCommand struct {
	solverFlags
	place
	solutions string
	dir       string
	vary      []string
	totals    bool

	start time.Time
	total batch.Score
}

func newEval() *cobra.Command {
	var c evalCommand
	cmd := &cobra.Command{
		Use:   "eval TASK...",
		Short: "Score the solver on tasks whose answers are known",
		Long: `Eval solves each task, then compares the answers with the "output" of its tests.
The hit ratio counts tasks for which some program fits the examples. Query
accuracy counts right answers; an unsolved or faulty task counts as wrong.

Grids are scored by both of ARC's rules, with two attempts and with the first
alone. With --out, each task's result is kept, so the same command again does
only what is missing, and index.html shows the hits and misses.`,
		Example: `  likewise eval tasks/
  likewise generate tasks --count 1000 | likewise eval - --json
  likewise eval challenges.json --solutions solutions.json --out report
  likewise eval held-out/ --totals --vary recolour,transpose`,
		Args: needs(1, math.MaxInt, "task files or folders"),
		RunE: c.run,
	}
	c.addSearch(cmd)
	c.declare(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.solutions, "solutions", "", "take the truths from Kaggle's `FILE` of solutions (default: the one beside the challenges)")
	flags.StringVarP(&c.dir, "out", "o", "", "keep the results for grids, and a gallery of them, in the folder `DIR`")
	flags.StringSliceVar(&c.vary, "vary", nil, "also solve `COPIES` of each task of grids: recolour, recolour-ink (black stays), transpose")
	flags.BoolVar(&c.totals, "totals", false, "report only totals and name no task, for a set that is held out")
	return cmd
}

func (c *evalCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.check(cmd); err != nil {
		return err
	}
	entries, err := c.entries(cmd, args)
	if err != nil {
		return err
	}
	c.start, c.total = time.Now(), batch.Score{Wrong: []string{}}
	if c.dir != "" {
		return c.keep(cmd, args, entries)
	}
	type scored struct {
		batch.Score
		err error
	}
	ctx := cmd.Context()
	all, _ := batch.Map(ctx, entries, func(e likewise.Entry) scored {
		tried := c.Try(ctx, e)
		score := c.Score(ctx, &tried)
		return scored{score, tried.Err}
	}, func(s scored) error {
		c.add(cmd, s.Score, s.err)
		return nil
	})
	err = c.finish(cmd, c.evaluation())
	if !all || ctx.Err() != nil {
		return context.Canceled
	}
	return err
}

func (c *evalCommand) check(cmd *cobra.Command) error {
	for _, name := range c.vary {
		v := batch.Variation(strings.ReplaceAll(strings.ToLower(name), "color", "colour"))
		if !slices.Contains(batch.Variations, v) {
			return usageError(cmd, fmt.Errorf("--vary takes some of %v, not %q", batch.Variations, name))
		}
		if !slices.Contains(c.Vary, v) {
			c.Vary = append(c.Vary, v)
		}
	}
	if c.dir == "" && (c.on != "local" || len(c.sbatch) > 0) {
		return usageError(cmd, errors.New("--on and --sbatch need --out, a folder for the results"))
	}
	if c.dir != "" || len(c.Vary) > 0 {
		if c.world != "" && c.world != "grid" {
			return usageError(cmd, errors.New("--out and --vary are for the grid world"))
		}
		c.world = "grid"
	}
	return c.prepare()
}

func (c *evalCommand) entries(cmd *cobra.Command, args []string) (iter.Seq[likewise.Entry], error) {
	entries := likewise.Entries(cmd.InOrStdin(), args...)
	if c.solutions == "" {
		return entries, nil
	}
	solutions, err := likewise.LoadSolutions(c.solutions)
	return func(yield func(likewise.Entry) bool) {
		entries(func(e likewise.Entry) bool { return yield(solutions.Fill(e)) })
	}, err
}

func (c *evalCommand) add(cmd *cobra.Command, score batch.Score, err error) {
	if c.total.Add(score); err != nil && !c.totals {
		complain(cmd.ErrOrStderr(), err)
	}
}

// evaluation is what eval prints.
type evaluation struct {
	Tasks         int     `json:"tasks"`
	HitRatio      float64 `json:"hit_ratio"`
	QueryAccuracy float64 `json:"query_accuracy"`
	batch.Score
	Grids   *batch.GridScore `json:"grids,omitempty"`
	Seconds struct {
		Median  float64 `json:"median"`
		P95     float64 `json:"p95"`
		Slowest float64 `json:"slowest"`
		Wall    float64 `json:"wall"`
	} `json:"seconds"`
}

func (c *evalCommand) evaluation() *evaluation {
	total := &c.total
	e := &evaluation{Tasks: total.Hits.Of, HitRatio: share(total.Hits), QueryAccuracy: share(total.Right), Score: *total, Grids: total.Grids(c.Vary)}
	e.Seconds.Median, e.Seconds.P95, e.Seconds.Slowest = total.Seconds(0.5), total.Seconds(0.95), total.Seconds(1)
	e.Seconds.Wall = time.Since(c.start).Seconds()
	if c.totals {
		if e.Wrong = nil; e.Grids != nil {
			e.Grids.Same = nil
		}
	}
	return e
}

// finish prints the evaluation, and returns the exit status.
func (c *evalCommand) finish(cmd *cobra.Command, e *evaluation) error {
	if !c.json {
		e.print(cmd.OutOrStdout())
	} else if err := json.NewEncoder(cmd.OutOrStdout()).Encode(e); err != nil {
		return err
	}
	if e.Errors == 0 {
		return nil
	}
	if c.totals {
		complain(cmd.ErrOrStderr(), errors.New("some tasks had errors, and count as wrong (without --totals, each is explained)"))
	}
	return badInput
}

func share(r batch.Ratio) float64 { return float64(r.Count) / float64(max(r.Of, 1)) }

func percent(r batch.Ratio, none string) string {
	if r.Of == 0 {
		return none
	}
	return fmt.Sprintf("%5.1f%%  (%d of %d)", 100*share(r), r.Count, r.Of)
}

// some lists the first few names.
func some(names []string, separator string) string {
	const named = 10
	if len(names) > named {
		return fmt.Sprintf("%s and %d more (--json names all)", strings.Join(names[:named], separator), len(names)-named)
	}
	return strings.Join(names, separator)
}

// rows returns the labelled lines of the text.
func (e *evaluation) rows() (rows [][]string) {
	row := func(label, text string) { rows = append(rows, []string{label, text}) }
	row("hit ratio", percent(e.Hits, "no tasks"))
	if e.Grids == nil || !e.OnlyGrids() {
		row("query accuracy", percent(e.Right, `unknown: no test has an "output"`))
		row("  where determined", percent(e.RightIfDetermined, "none"))
	}
	if e.Grids != nil {
		gridRows(e.Grids, row)
	}
	row("time a task", fmt.Sprintf("median %v, 95th percentile %v, slowest %v",
		duration(e.Seconds.Median), duration(e.Seconds.P95), duration(e.Seconds.Slowest)))
	row("time in all", duration(e.Seconds.Wall).String())
	if e.Errors > 0 {
		row("errors", fmt.Sprint(e.Errors))
	}
	return rows
}

func gridRows(g *batch.GridScore, row func(label, text string)) {
	if g.Two.Tasks.Of > 0 {
		row("every test right", percent(g.Two.Tasks, ""))
		row("  at first attempt", percent(g.First.Tasks, ""))
		row("share of tests", percent(g.Two.Tests, ""))
		row("  at first attempt", percent(g.First.Tests, ""))
		for _, c := range g.Copies {
			row(string(c.Variation), percent(c.Tasks, "")+" with every test right")
			row("  changed", fmt.Sprintf("%s: %d gained, %d lost", percent(c.Changed, ""), c.Gained, c.Lost))
		}
	}
	if g.Unscored > 0 {
		row("not scored", fmt.Sprintf(`%d, for want of a test's "output" (or give --solutions)`, g.Unscored))
	}
	row("data", fmt.Sprintf("sha256 %.16s", g.Hash))
	var groups []string
	for _, names := range g.Same {
		groups = append(groups, strings.Join(names, " = "))
	}
	row("duplicates", strings.TrimSpace(fmt.Sprint(g.Duplicates, "  ", some(groups, ", "))))
}

func (e *evaluation) print(w io.Writer) {
	rows := e.rows()
	if len(e.Wrong) > 0 {
		rows = append(rows, []string{"wrong", some(e.Wrong, " ")})
	}
	for _, row := range rows {
		fmt.Fprintf(w, "%-20s%s\n", row[0], printable(row[1]))
	}
}
