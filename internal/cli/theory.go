package cli

// The subcommands of align that measure the theory by training networks.

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/disk"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/report"
	"github.com/likewise/likewise/internal/sweep"
	"github.com/likewise/likewise/internal/theory"
)

func theoryCommands() []*cobra.Command {
	return []*cobra.Command{newComplexity(), newAlignment(), newBound(), newCorollary(), newExtrapolate()}
}

// A measurement is a command that plans runs, does them, and shows what they found.
type measurement struct {
	trialFlags
	delta float64
	// plan returns the function that shows the results.
	plan func(cmd *cobra.Command, args []string, p *sweep.Plan, seeds []uint64) (func() error, error)
}

func (m *measurement) declare(cmd *cobra.Command) *cobra.Command {
	m.trialFlags.declare(cmd)
	cmd.Flags().StringVarP(&m.dir, "out", "o", "", "keep the runs in the folder `DIR`, and do only those that it lacks")
	cmd.RunE = m.run
	return cmd
}

func (m *measurement) declareObjects(cmd *cobra.Command) {
	cmd.Flags().IntVar(&m.trial.Objects, "objects", 0, "train on sets of `N` objects (default: the recipe's)")
}

func (m *measurement) declareSearch(cmd *cobra.Command, epsilon float64) {
	cmd.Flags().Float64Var(&m.trial.Epsilon, "epsilon", epsilon, "the greatest error in a number that counts as right")
	cmd.Flags().Float64Var(&m.delta, "delta", 0.05, "the share of inputs that may be wrong")
	cmd.Flags().IntVar(&m.trial.Samples, "most", 16000, "try at most `N` samples")
}

func (m *measurement) search(cmd *cobra.Command) (theory.Search, error) {
	if err := within("most", m.trial.Samples, 1, maxSamples); err != nil {
		return theory.Search{}, usageError(cmd, err)
	}
	return theory.Search{Trial: m.trial, Delta: m.delta}, nil
}

func (m *measurement) run(cmd *cobra.Command, args []string) error {
	seeds, err := m.seeds(cmd)
	if err != nil {
		return err
	}
	plan := &sweep.Plan{Dir: filepath.Join(m.dir, "runs")}
	finish, err := m.plan(cmd, args, plan, seeds)
	switch {
	case err != nil:
		return err
	case plan.Len() == 0:
		return finish()
	case m.dir != "":
		err = disk.CheckWritable(filepath.Join(plan.Dir, "result"))
	case m.on == "slurm":
		err = usageError(cmd, errors.New("--on slurm needs --out, a folder that the nodes share"))
	default:
		plan.Dir, err = os.MkdirTemp("", "likewise-")
		defer os.RemoveAll(plan.Dir)
	}
	if err != nil {
		return err
	}
	if err := m.do(cmd, plan); err != nil {
		return err
	}
	return finish()
}

func newComplexity() *cobra.Command {
	var m measurement
	cmd := &cobra.Command{
		Use:   "complexity TASK NETWORK",
		Short: "Measure how many samples a network needs (Definition 3.3)",
		Long: `Searches for the fewest training samples from which the network is within epsilon
on all but a share delta of fresh inputs. A class must be the right one. The result
is the median over the seeds, with their range, and is exact to within 20%.` + labNames(),
		Example: `  likewise align complexity max-difference max-sets
  likewise align complexity pair-squares gnn --objects 4 --epsilon 0.25 --delta 0.1 --json`,
		Args: needs(2, 2, "a task and a network"),
	}
	m.declareObjects(cmd)
	m.declareVariants(cmd)
	m.declareSearch(cmd, 0.5)
	m.plan = func(cmd *cobra.Command, args []string, p *sweep.Plan, seeds []uint64) (func() error, error) {
		m.trial.Task, m.trial.Network = args[0], args[1]
		search, err := m.search(cmd)
		if err != nil {
			return nil, err
		}
		if search, err = search.Resolve(); err != nil {
			return nil, err
		}
		found := theory.Searches.Add(p, search, seeds...)
		return func() error {
			result := struct {
				theory.Search
				Complexity theory.Spread `json:"complexity"`
			}{search, theory.NewSpread(found)}
			return show(cmd, m.json, result, func(w io.Writer) {
				fmt.Fprintln(w, "seed\tsamples\tvalidation\ttest")
				for i, c := range found {
					at := c.Decisive()
					fmt.Fprintf(w, "%d\t%v\t%s\t%s\n", seeds[i], c, report.Number(at.Validation), report.Number(at.Test))
				}
				fmt.Fprintf(w, "\nsample complexity at ε = %v, δ = %v: %v\n", search.Trial.Epsilon, search.Delta, result.Complexity)
			})
		}, nil
	}
	return m.declare(cmd)
}

func newAlignment() *cobra.Command {
	var m measurement
	cmd := &cobra.Command{
		Use:   "alignment [TASK [NETWORK]]",
		Short: "Measure how well a network aligns with a task's algorithm (Definition 3.4)",
		Long: `Splits the task's algorithm into steps, one for each of the network's n modules,
and measures the samples that an MLP needs to learn each step alone. The alignment M
is n times the greatest of these: the smaller, the better.

Without a network it measures all that have a decomposition for the task.
Without a task it lists the decompositions.`,
		Example: `  likewise align alignment
  likewise align alignment max-difference
  likewise align alignment pair-squares gnn --epsilon 0.1 --json`,
		Args: needs(0, 2, "at most a task and a network"),
	}
	m.declareObjects(cmd)
	m.declareSearch(cmd, 0.5)
	m.plan = func(cmd *cobra.Command, args []string, p *sweep.Plan, seeds []uint64) (func() error, error) {
		search, err := m.search(cmd)
		if err != nil {
			return nil, err
		}
		chosen, err := decompositions(args)
		if err != nil || len(args) == 0 {
			return func() error { return show(cmd, m.json, chosen, func(w io.Writer) { printDecompositions(w, chosen) }) }, err
		}
		results, err := theory.Align(p, chosen, search, seeds)
		return func() error {
			alignments := results()
			return show(cmd, m.json, alignments, func(w io.Writer) { printAlignments(w, alignments) })
		}, err
	}
	return m.declare(cmd)
}

func decompositions(args []string) ([]theory.Decomposition, error) {
	switch len(args) {
	case 0:
		return theory.Decompositions(lab.Tasks()...), nil
	case 1:
		task, err := lab.Find(args[0])
		return theory.Decompositions(task), err
	}
	d, err := theory.Decompose(args[0], args[1])
	return []theory.Decomposition{d}, err
}

func printDecompositions(w io.Writer, all []theory.Decomposition) {
	for _, d := range all {
		fmt.Fprintf(w, "%s %s (structure: %s)\n", d.Task, d.Network, d.Structure)
		for _, m := range d.Modules {
			fmt.Fprintf(w, "  %-7s  %s\n", m.Name, m.Step)
		}
	}
}

func printAlignments(w io.Writer, alignments []theory.Alignment) {
	fmt.Fprintln(w, "network\tn\tM\tsamples for each module")
	for _, a := range alignments {
		fmt.Fprintf(w, "%s\t%d\t%v\t%s\n", a.Network, len(a.Modules), a.M, a.ByModule())
	}
}

func newCorollary() *cobra.Command {
	var m measurement
	var objects []int
	cmd := &cobra.Command{
		Use:   "corollary",
		Short: "Compare an MLP and a GNN on sums of pairwise squared differences (Corollary 3.7)",
		Long: `Measures the sample complexity of an MLP and of a GNN on pair-squares for each
number of objects, beside the bounds of Theorem 3.5 for the whole sum and for one
pair. The bounds lack their constant, so only their growth and their ratio compare.`,
		Example: `  likewise align corollary
  likewise align corollary --objects 2,4,8,16 --epsilon 4 --json`,
		Args: needs(0, 0, "no arguments; separate the values of a flag with commas"),
	}
	m.declareSearch(cmd, 2)
	cmd.Flags().IntSliceVar(&objects, "objects", []int{2, 4, 6, 8}, "the `NUMBERS` of objects")
	m.plan = func(cmd *cobra.Command, _ []string, p *sweep.Plan, seeds []uint64) (func() error, error) {
		search, err := m.search(cmd)
		if err != nil {
			return nil, err
		}
		results, err := theory.Corollary(p, search, objects, seeds)
		return func() error {
			rows := results()
			return show(cmd, m.json, rows, func(w io.Writer) {
				fmt.Fprintln(w, strings.Join(theory.ComparisonColumns, "\t"))
				for _, row := range rows {
					fmt.Fprintln(w, strings.Join(row.Cells(), "\t"))
				}
			})
		}, err
	}
	return m.declare(cmd)
}

func newExtrapolate() *cobra.Command {
	var m measurement
	var objects []int
	cmd := &cobra.Command{
		Use:   "extrapolate TASK NETWORK",
		Short: "Measure accuracy on larger sets than were trained on",
		Long: `Trains the network on sets of one size, and prints its accuracy on sets of others:
the mean over the seeds, with their range.` + labNames(),
		Example: `  likewise align extrapolate max-difference max-sets
  likewise align extrapolate furthest-pair pair-attention --objects 10 --test-objects 10,25,100 --json`,
		Args: needs(2, 2, "a task and a network"),
	}
	m.declareObjects(cmd)
	m.declareVariants(cmd)
	cmd.Flags().IntVar(&m.trial.Samples, "samples", 0, "train on `N` samples (default: the recipe's)")
	cmd.Flags().IntSliceVar(&objects, "test-objects", nil, "test on these `NUMBERS` of objects (default: 1, 1.5 and 2 times those of training)")
	m.plan = func(cmd *cobra.Command, args []string, p *sweep.Plan, seeds []uint64) (func() error, error) {
		m.trial.Task, m.trial.Network = args[0], args[1]
		e, err := theory.Extrapolation{Trial: m.trial, Objects: objects}.Resolve()
		if err != nil {
			return nil, err
		}
		result := struct {
			theory.Extrapolation
			Accuracies [][]float64 `json:"accuracies"` // by seed, then by number of objects
		}{e, theory.Extrapolations.Add(p, e, seeds...)}
		return func() error {
			return show(cmd, m.json, result, func(w io.Writer) {
				fmt.Fprintf(w, "objects\taccuracy, trained on %d\n", e.Trial.Objects)
				for _, point := range e.Points(result.Accuracies) {
					fmt.Fprintf(w, "%v\t%v\n", point.X, point)
				}
			})
		}, nil
	}
	return m.declare(cmd)
}
