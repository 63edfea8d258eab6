package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/batch"
)

type evalCommand struct{ solverFlags }

func newEval() *cobra.Command {
	var c evalCommand
	cmd := &cobra.Command{
		Use:   "eval TASK...",
		Short: "Score the solver on tasks whose answers are known",
		Long: `Eval solves each task, then compares the answers with the "output" of its tests.
The hit ratio counts tasks for which some program fits the examples. Query
accuracy counts right answers; an unsolved or faulty task counts as wrong.`,
		Example: `  likewise eval tasks/
  likewise generate tasks --count 1000 | likewise eval - --json`,
		Args: needs(1, math.MaxInt, "task files or folders"),
		RunE: c.run,
	}
	c.addSearch(cmd)
	return cmd
}

// evaluation is what eval prints.
type evaluation struct {
	Tasks         int     `json:"tasks"`
	HitRatio      float64 `json:"hit_ratio"`
	QueryAccuracy float64 `json:"query_accuracy"`
	batch.Score
	Seconds struct {
		Median  float64 `json:"median"`
		P95     float64 `json:"p95"`
		Slowest float64 `json:"slowest"`
		Wall    float64 `json:"wall"`
	} `json:"seconds"`
}

func (c *evalCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.prepare(); err != nil {
		return err
	}
	type scored struct {
		batch.Score
		err error
	}
	ctx, start, total := cmd.Context(), time.Now(), batch.Score{Wrong: []string{}}
	all, err := batch.Map(ctx, likewise.Entries(cmd.InOrStdin(), args...), func(e likewise.Entry) scored {
		score, err := c.Score(ctx, e)
		return scored{score, err}
	}, func(s scored) error {
		if total.Add(s.Score); s.err != nil {
			complain(cmd.ErrOrStderr(), s.err)
		}
		return nil
	})
	if err != nil {
		return err
	}

	e := evaluation{Tasks: total.Hits.Of, HitRatio: share(total.Hits), QueryAccuracy: share(total.Right), Score: total}
	e.Seconds.Median, e.Seconds.P95, e.Seconds.Slowest = total.Seconds(0.5), total.Seconds(0.95), total.Seconds(1)
	e.Seconds.Wall = time.Since(start).Seconds()
	if !c.json {
		e.print(cmd.OutOrStdout())
	} else if err := json.NewEncoder(cmd.OutOrStdout()).Encode(e); err != nil {
		return err
	}
	switch {
	case !all:
		return context.Canceled
	case total.Errors > 0:
		return badInput
	}
	return nil
}

func share(r batch.Ratio) float64 { return float64(r.Count) / float64(max(r.Of, 1)) }

func (e *evaluation) print(w io.Writer) {
	const named = 10
	row := func(label, text string) { fmt.Fprintf(w, "%-20s%s\n", label, printable(text)) }
	ratio := func(label string, r batch.Ratio, none string) {
		if r.Of > 0 {
			none = fmt.Sprintf("%5.1f%%  (%d of %d)", 100*share(r), r.Count, r.Of)
		}
		row(label, none)
	}
	ratio("hit ratio", e.Hits, "no tasks")
	ratio("query accuracy", e.Right, `unknown: no test has an "output"`)
	ratio("  where determined", e.RightIfDetermined, "none")
	row("time a task", fmt.Sprintf("median %v, 95th percentile %v, slowest %v",
		duration(e.Seconds.Median), duration(e.Seconds.P95), duration(e.Seconds.Slowest)))
	row("time in all", duration(e.Seconds.Wall).String())
	if e.Errors > 0 {
		row("errors", fmt.Sprint(e.Errors))
	}
	if n := len(e.Wrong); n > named {
		row("wrong", fmt.Sprintf("%s and %d more (--json names all)", strings.Join(e.Wrong[:named], " "), n-named))
	} else if n > 0 {
		row("wrong", strings.Join(e.Wrong, " "))
	}
}
