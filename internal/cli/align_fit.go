package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/align"
	"github.com/likewise/likewise/internal/disk"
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
		Short: "Race networks on examples, and save the best",
		Long: `Fit holds some examples back, races architectures on the rest, and says what the
winner suggests about the question. Ctrl-C saves the best so far. Training follows
the clock, so a fit is not repeatable, even with the same seed.

DATA is JSON Lines, such as {"objects": [[3, 14], [9, 2]], "answer": 12}, or CSV
with a row for each object, under a header such as set,x,y,answer.

Networks:
  ` + strings.Join(align.Networks(), "\n  "),
		Example: `  likewise align fit examples.jsonl --out model.json
  likewise align fit orders.csv --id order --answer total --budget 10s --out model.json`,
		Args: needs(1, 1, "a data file, or - for standard input"),
		RunE: c.run,
	}
	c.data.add(cmd)
	cmd.Flags().StringSliceVar(&c.data.Text, "text", nil, "`COLUMNS` of names, even where these look like numbers")
	cmd.Flags().StringVarP(&c.out, "out", "o", "", "write the model to `FILE`")
	cmd.Flags().DurationVar(&c.options.Budget, "budget", align.DefaultBudget, "how long to take")
	cmd.Flags().StringVar(&c.options.Network, "network", "", "try only the architecture of this `NAME`")
	cmd.Flags().Uint64Var(&c.options.Seed, "seed", 1, "the seed of the held-back sets and the first weights")
	cmd.Flags().BoolVar(&c.json, "json", false, "print the result as one JSON object")
	return cmd
}

// check refuses, before the long work, what is sure to fail after it.
func (c *fitCommand) check(cmd *cobra.Command, path string) error {
	c.options.Network = strings.ToLower(c.options.Network)
	switch {
	case c.out == "":
		return usageError(cmd, errors.New("fit needs --out, the file to save the model in"))
	case c.options.Budget <= 0:
		return fmt.Errorf("--budget is %v (give a time such as 40s)", c.options.Budget)
	case c.options.Network != "" && !slices.Contains(align.Networks(), c.options.Network):
		return fmt.Errorf("--network is %q (choose from %s)", c.options.Network, strings.Join(align.Networks(), ", "))
	case path == "-":
		path = "/dev/stdin" // which may have been redirected from the output
	}
	var inputs disk.Inputs
	inputs.Add(path)
	return cmp.Or(inputs.Check(c.out), disk.CheckWritable(c.out))
}

func (c *fitCommand) run(cmd *cobra.Command, args []string) error {
	start, budget := time.Now(), c.options.Budget
	if err := c.check(cmd, args[0]); err != nil {
		return err
	}
	data, name, err := c.data.read(cmd, args[0], align.Read)
	if err != nil {
		return err
	}
	// Reading is part of the budget, but a slow pipe must not use it all.
	c.options.Budget = max(budget-time.Since(start), budget/10, 1)
	bar, shown := newProgress(cmd.ErrOrStderr()), 0.0
	c.options.Progress = func(leader align.Standing) {
		done := min(float64(time.Since(start))/float64(budget), 1)
		bar.advance(leader.Network+" leads", done-shown)
		shown = done
	}
	result, err := align.Fit(cmd.Context(), data, c.options)
	if bar.finish(); err != nil {
		return disk.Explain(name, err)
	}
	if err := result.Model.Save(c.out); err != nil {
		return err
	}
	seconds, interrupted := time.Since(start).Seconds(), cmd.Context().Err() != nil
	if c.json {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(struct {
			Model   string  `json:"model"`
			Network string  `json:"network"`
			Seconds float64 `json:"seconds"`
			*align.Result
			Interrupted bool `json:"interrupted"`
		}{c.out, result.Model.Network(), seconds, result, interrupted})
	} else {
		err = printRace(cmd.OutOrStdout(), result, data)
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "wrote %s after %v\n", printable(c.out), duration(seconds))
	if err == nil && interrupted {
		complain(cmd.ErrOrStderr(), errors.New("interrupted; the model is the best so far"))
		return incomplete
	}
	return err
}

func printRace(w io.Writer, r *align.Result, data *align.Data) error {
	exact := !slices.ContainsFunc(data.Sets, func(s align.Set) bool { return s.Answer != math.Round(s.Answer) })
	measured := data.Answer.Categories == nil
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(network, right, miss string, features any) {
		fmt.Fprint(table, network, "\t")
		if exact {
			fmt.Fprintf(table, "%6s\t", right)
		}
		if measured {
			fmt.Fprintf(table, "%10s\t", miss)
		}
		fmt.Fprintf(table, "%8v\n", features)
	}
	fmt.Fprintf(table, "Trained on %d sets, and scored on %d held back.\n\n", r.Trained, r.Held)
	row("network", "right", "mean error", "features")
	for _, s := range r.Leaderboard {
		if s.AsClasses {
			s.Network += " (classes)"
		}
		row(s.Network, fmt.Sprintf("%.1f%%", 100*s.Right), fmt.Sprintf("%#.3g", s.Miss), s.Features)
	}
	fmt.Fprintf(table, "\nThe model is %s, which suggests that the answer depends on\n%s.\n", r.Model.Network(), r.Suggests)
	var uses []string
	for _, u := range r.Uses {
		uses = append(uses, fmt.Sprintf("%s (%s)", u.Feature, strings.Join(u.As, ", ")))
	}
	if len(uses) > 0 {
		fmt.Fprintln(table, "It uses:", printable(strings.Join(uses, "; ")))
	}
	if len(r.Idle) > 0 {
		fmt.Fprintln(table, "It ignores:", printable(strings.Join(r.Idle, ", ")))
	}
	if r.Doubtful {
		fmt.Fprintln(table, "But its lead over the constant answer could be luck. More examples would tell.")
	}
	return table.Flush()
}
