package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/align"
	"github.com/likewise/likewise/internal/format/disk"
)

type fitCommand struct {
	data    dataFlags
	options align.Options
	out     string
	json    bool
}

func newAlignFit() *cobra.Command {
	var c fitCommand
	cmd := &cobra.Command{
		Use:   "fit DATA --out MODEL",
		Short: "Fit several models to examples, and save the best",
		Long: `Fit tries exact formulas, linear models and trees on aggregates, and networks of several
architectures. It saves the best, and scores it on examples that had no part in that
choice. Ctrl-C saves the best so far. Training stops by the clock, so a fit is
repeatable only with --steps.

DATA is JSON Lines, such as {"objects": [[3, 14], [9, 2]], "answer": 12}, or CSV or
.xlsx with a row for each object, under a header such as set,x,y,answer. Without a
header, give columns by number. Fit begins by saying how it read the file.

DATA may hold graphs: {"objects": [[1], [0]], "edges": [[0, 1, 2.5]], "object_answers":
[0, 2.5]}, with answer, edge_answers or parents in place of the last; or a table of nodes,
with --edges. Fit then learns the step inside an algorithm's loop, and says what it found.`,
		Example: `  likewise align fit examples/orders.csv --id order --answer dearest --budget 5s --out model.json
  likewise align generate subset-sum --objects 4 | likewise align fit - --budget 10s --out sums.json
  likewise align generate hilly-roads --count 200 | likewise align fit - --out roads.json`,
		ValidArgsFunction: inTurn(files(dataTypes)),
		Args:              needs(1, 1, "a data file, or - for standard input"),
		RunE:              c.run,
	}
	c.options.Budget = align.DefaultBudget
	flag(cmd, &c.out, "out", outputPath("FILE", files(jsonTypes)), "write the model to FILE")
	jsonFlag(cmd, &c.json)
	flag(cmd, &c.options.Budget, "budget", durationFrom(1), "the longest to take")
	flag(cmd, &c.options.Steps, "steps", positive, "train for N steps in all, in place of a time, which makes the fit repeatable")
	flag(cmd, &c.options.Network, "network", oneOf(slices.Concat(align.Networks(), align.GraphNetworks())...), "try only one kind of model")
	seedFlag(cmd, &c.options.Seed, "the seed of the held-back sets and the first weights")
	c.data.declare(cmd)
	cmd.Flags().StringSliceVar(&c.data.Text, "text", nil, "`COLUMN,...` hold names, even where these look like numbers")
	cmd.Flags().StringSliceVar(&c.data.KeepCase, "keep-case", nil, "`COLUMN,...` hold names that differ in letter case alone")
	return cmd
}

func (c *fitCommand) run(cmd *cobra.Command, args []string) error {
	start, budget := time.Now(), c.options.Budget
	if c.out == "" {
		return usageError(cmd, errors.New("fit needs --out, the file to save the model in"))
	}
	if err := checkOutput(c.out, inputPath(args[0]), c.data.EdgesName); err != nil {
		return err
	}
	data, name, err := c.data.read(cmd, args[0], align.Read)
	if err != nil {
		return err
	}
	printNotes(cmd, name, data.Summary)
	printNotes(cmd, name, data.Notes...)
	// The time spent reading counts against the budget, but training gets at least a tenth, however slow the input
	// was.
	c.options.Budget = max(budget-time.Since(start), budget/10, 1)
	if c.options.Steps > 0 && !cmd.Flags().Changed("budget") {
		c.options.Budget = 0
	}
	bar, shown := newProgress(cmd.ErrOrStderr()), 0.0
	c.options.Progress = func(leader align.Standing) {
		done := min(float64(time.Since(start))/float64(budget), 1)
		bar.advance(leader.Network+" leads", done-shown)
		shown = done
	}
	result, err := align.Fit(cmd.Context(), data, c.options)
	bar.finish()
	if err != nil {
		return disk.Explain(name, err)
	}
	if err := result.Model.Save(c.out); err != nil {
		return err
	}
	printWrote(cmd, c.out, start)
	if c.options.Steps > 0 && c.options.Budget > 0 && time.Since(start) >= budget {
		printNotes(cmd, name, "--budget ran out before --steps, so this fit is not repeatable")
	}
	interrupted := cmd.Context().Err() != nil
	summary := struct {
		Model   string  `json:"model"`
		Network string  `json:"network"`
		Seconds float64 `json:"seconds"`
		*align.Result
		Interrupted bool `json:"interrupted"`
	}{c.out, result.Model.Network(), time.Since(start).Seconds(), result, interrupted}
	err = show(cmd, c.json, summary, func(w io.Writer) { printLeaderboard(w, result, data) })
	if err == nil && interrupted {
		printError(cmd.ErrOrStderr(), errors.New("interrupted; the model is the best so far"))
		return incomplete
	}
	return err
}

func printLeaderboard(w io.Writer, r *align.Result, data *align.Data) {
	exact := !slices.ContainsFunc(data.Sets, func(s align.Set) bool { return s.Answer != math.Round(s.Answer) })
	measured := data.Answer.Categories == nil
	examples := "sets"
	if len(data.Graphs) > 0 {
		exact, examples = true, "graphs" // a number is right within 2%
		measured = measured && data.AnswerKey != "parents"
	}
	row := func(network, right, miss string, features any) {
		fmt.Fprint(w, network, "\t")
		if exact {
			fmt.Fprintf(w, "%6s\t", right)
		}
		if measured {
			fmt.Fprintf(w, "%10s\t", miss)
		}
		fmt.Fprintf(w, "%8v\n", features)
	}
	fmt.Fprintf(w, "Trained on %d %s. These scores, on %d held back, chose the model, so they are optimistic.\n\n", r.Trained, examples, r.Held)
	row("model", "right", "mean error", "features")
	for _, s := range r.Leaderboard {
		if s.AsClasses {
			s.Network += " (classes)"
		}
		row(s.Network, fmt.Sprintf("%.1f%%", 100*s.Right), significant(s.Miss, 3), s.Features)
	}
	fmt.Fprintf(w, "\nThe model is %s.\n", r.Model.Network())
	if winner := r.Leaderboard[0]; slices.ContainsFunc(r.Leaderboard, func(s align.Standing) bool { return s.Miss < winner.Miss }) && len(data.Sets) > 0 {
		fmt.Fprintln(w, "Others did better on those few sets, but that could be luck.")
	}
	printScore(w, r.Score, examples, exact, measured)
	switch {
	case r.Suggests == "" && len(data.Graphs) > 0:
		fmt.Fprintln(w, "No algorithm was found that explains the answers. On graphs larger than these, the model may do much worse.")
	case r.Suggests == "":
	case len(data.Graphs) > 0:
		fmt.Fprintf(w, "The answers come from %s.\n", printable(r.Suggests))
	case r.Model.Network() == "formula":
		fmt.Fprintf(w, "The answer is %s.\n", printable(r.Suggests))
	default:
		fmt.Fprintf(w, "The answer depends on %s.\n", r.Suggests)
	}
	var uses []string
	for _, u := range r.Uses {
		uses = append(uses, fmt.Sprintf("%s (%s)", u.Feature, strings.Join(u.As, ", ")))
	}
	if len(uses) > 0 {
		fmt.Fprintln(w, "It uses:", printable(strings.Join(uses, "; ")))
	}
	if len(r.Idle) > 0 {
		fmt.Fprintln(w, "It ignores:", printable(strings.Join(r.Idle, ", ")))
	}
	if r.Doubtful {
		fmt.Fprintln(w, "But its lead over the constant answer could be luck. More examples would tell.")
	}
}

func printScore(w io.Writer, s align.Score, examples string, exact, measured bool) {
	var figures []string
	if exact {
		figures = append(figures, fmt.Sprintf("%.1f%% ± %.1f right", 100*s.Right, 100*s.RightError))
	}
	if measured {
		figures = append(figures, "a mean error of "+significant(s.Miss, 3)+" ± "+significant(s.MissError, 2))
	}
	fmt.Fprintf(w, "Score: %s, on %d %s that chose nothing.\n", strings.Join(figures, ", and "), s.Sets, examples)
	fmt.Fprintf(w, "A test on %d or more new %s should fall in that range at least 19 times in 20.\n", s.NewSets, examples)
}

// significant writes an error with at least so many significant digits, and with an exponent only if it is tiny.
func significant(v float64, digits int) string {
	if v >= math.Pow10(digits-1) || v == 0 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strings.TrimSuffix(fmt.Sprintf("%#.*g", digits, v), ".")
}
