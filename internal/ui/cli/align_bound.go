package cli

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/lab/polynomial"
)

type boundCommand struct {
	Epsilon    float64               `json:"epsilon"`
	Delta      float64               `json:"delta"`
	Components polynomial.Polynomial `json:"components"`
	Weight     float64               `json:"weight"`
	Bound      float64               `json:"bound"`

	json bool
}

func newBound() *cobra.Command {
	c := boundCommand{Epsilon: 0.1, Delta: 0.05}
	cmd := &cobra.Command{
		Use:   "bound POLYNOMIAL",
		Short: "Compute the bound of Theorem 3.5 on the samples that an MLP needs",
		Long: `For a function of m components, each a sum of terms a*(b.x)^p, prints

  (the greatest sum of p |a| |b|^p + log(m/delta)) / (epsilon/m)^2

The theorem's constant is dropped, so the bound compares functions, and is not a
number of samples. Every term's degree must be 1 or even. A product such as x*y is
rewritten as a sum of powers. Separate components with semicolons.`,
		Example: `  likewise align bound '(x - y)^2'
  likewise align bound '3*(x + 2y)^4 - z; x*y' --epsilon 0.5 --json
  likewise align bound -- '-x^2'`,
		Args: needs(1, 1, "one polynomial, in quotes"),
		RunE: c.run,
	}
	goalFlags(cmd, &c.Epsilon, &c.Delta)
	jsonFlag(cmd, &c.json)
	return cmd
}

func (c *boundCommand) run(cmd *cobra.Command, args []string) (err error) {
	if err := lab.CheckGoal(c.Epsilon, c.Delta); err != nil {
		return usageError(cmd, err)
	}
	if c.Components, err = polynomial.Parse(args[0]); err != nil {
		return err
	}
	c.Weight, c.Bound = c.Components.Weight(), c.Components.Bound(c.Epsilon, c.Delta)
	if math.IsInf(c.Bound, 0) {
		return errors.New("the bound is too great to compute; raise --epsilon or --delta")
	}
	return show(cmd, c.json, c, func(w io.Writer) {
		fmt.Fprintln(w, "component\tterm\tp|α|‖β‖ᵖ")
		for i, terms := range c.Components {
			for _, t := range terms {
				fmt.Fprintf(w, "%d\t%v\t%s\n", i+1, t, report.Number(t.Weight()))
			}
		}
		fmt.Fprintf(w, "\ngreatest sum: %s\nbound at ε = %v, δ = %v: %s, times a constant that the theorem does not give\n",
			report.Number(c.Weight), c.Epsilon, c.Delta, report.Number(c.Bound))
	})
}
