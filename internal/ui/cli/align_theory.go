package cli

// The subcommands of align that measure the theory by training networks.

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/theory"
	"github.com/likewise/likewise/internal/lab"
)

// declareSearch adds the flags of a search for the fewest training samples that reach a goal.
func (m *measurement) declareSearch(cmd *cobra.Command, epsilon float64) {
	m.trial.Epsilon, m.delta, m.trial.Samples = epsilon, 0.05, 16000
	goalFlags(cmd, &m.trial.Epsilon, &m.delta)
	flag(cmd, &m.trial.Samples, "max-samples", sampleCount, "try at most N samples")
}

// goalFlags adds the flags that say how accurate a network must be.
func goalFlags(cmd *cobra.Command, epsilon, delta *float64) {
	flag(cmd, epsilon, "epsilon", aboveZero, "the greatest error in a number that counts as right")
	flag(cmd, delta, "delta", number(0, 1), "the share of inputs that may be wrong")
}

func (m *measurement) search() lab.Search {
	return lab.Search{Trial: m.trial, Delta: m.delta}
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
		Args:              needs(2, 2, "a task and a network"),
		ValidArgsFunction: taskAndNetwork(),
	}
	m.declareSearch(cmd, 0.5)
	m.declareVariants(cmd)
	m.declare(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m.trial.Task, m.trial.Network = strings.ToLower(args[0]), strings.ToLower(args[1])
		search, err := m.search().Resolve()
		if err != nil {
			return err
		}
		seeds := m.seeds()
		found := theory.Searches.Add(&m.plan, search, seeds...)
		if err := m.measure(cmd); err != nil {
			return err
		}
		result := struct {
			lab.Search
			Complexity lab.Spread `json:"complexity"`
		}{search, lab.NewSpread(found)}
		return show(cmd, m.json, result, func(w io.Writer) {
			fmt.Fprintln(w, "seed\tsamples\tvalidation\ttest")
			for i, c := range found {
				at := c.Decisive()
				fmt.Fprintf(w, "%d\t%v\t%s\t%s\n", seeds[i], c, report.Number(at.Validation), report.Number(at.Test))
			}
			fmt.Fprintf(w, "\nsample complexity at ε = %v, δ = %v: %v\n", search.Trial.Epsilon, search.Delta, result.Complexity)
		})
	}
	return cmd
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
		Args:              needs(0, 2, "at most a task and a network"),
		ValidArgsFunction: inTurn(offer(labTasks()...), decomposedNetworks),
	}
	m.declareSearch(cmd, 0.5)
	m.declareObjects(cmd)
	m.declare(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		chosen, err := decompositions(args)
		if err != nil {
			return err
		}
		if len(args) == 0 {
			return show(cmd, m.json, chosen, func(w io.Writer) { printDecompositions(w, chosen) })
		}
		results, err := theory.Align(&m.plan, chosen, m.search(), m.seeds())
		if err != nil {
			return err
		}
		if err := m.measure(cmd); err != nil {
			return err
		}
		alignments := results()
		return show(cmd, m.json, alignments, func(w io.Writer) { printAlignments(w, alignments) })
	}
	return cmd
}

// decomposedNetworks completes the names of the networks for which the task's algorithm has been split into steps.
func decomposedNetworks(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	all, _ := decompositions(args) // none, for an unknown task
	var networks []string
	for _, d := range all {
		networks = append(networks, d.Network)
	}
	return offer(networks...)(cmd, args, typed)
}

// decompositions returns those for the task and the network that args name, as far as they name any.
func decompositions(args []string) ([]lab.Decomposition, error) {
	switch len(args) {
	case 0:
		return lab.Decompositions(lab.Tasks()...), nil
	case 1:
		task, err := lab.Find(strings.ToLower(args[0]))
		return lab.Decompositions(task), err
	}
	d, err := lab.Decompose(strings.ToLower(args[0]), strings.ToLower(args[1]))
	return []lab.Decomposition{d}, err
}

func printDecompositions(w io.Writer, all []lab.Decomposition) {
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
	objects := []int{2, 4, 6, 8}
	cmd := &cobra.Command{
		Use:   "corollary",
		Short: "Compare an MLP and a GNN on sums of pairwise squared differences (Corollary 3.7)",
		Long: `Measures the sample complexity of an MLP and of a GNN on pair-squares for each
number of objects, beside the bounds of Theorem 3.5 for the whole sum and for one
pair. The bounds lack their constant, so only their growth and their ratio compare.`,
		Example: `  likewise align corollary
  likewise align corollary --objects 2,4,8,16 --epsilon 4 --json`,
		Args: noArguments,
	}
	listFlag(cmd, &objects, "objects", wholeNumber(2, unlimited), "the numbers of objects")
	m.declareSearch(cmd, 2)
	m.declare(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		results, err := theory.Corollary(&m.plan, m.search(), objects, m.seeds())
		if err != nil {
			return err
		}
		if err := m.measure(cmd); err != nil {
			return err
		}
		rows := results()
		return show(cmd, m.json, rows, func(w io.Writer) {
			fmt.Fprintln(w, strings.Join(theory.ComparisonColumns, "\t"))
			for _, row := range rows {
				fmt.Fprintln(w, strings.Join(row.Cells(), "\t"))
			}
		})
	}
	return cmd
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
		Args:              needs(2, 2, "a task and a network"),
		ValidArgsFunction: taskAndNetwork(),
	}
	listFlag(cmd, &objects, "test-objects", positive, "test on these numbers of objects (default: 1, 1.5 and 2 times those of training)")
	flag(cmd, &m.trial.Samples, "samples", sampleCount, "train on N samples (default: the recipe's)")
	m.declareVariants(cmd)
	m.declare(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m.trial.Task, m.trial.Network = strings.ToLower(args[0]), strings.ToLower(args[1])
		e, err := theory.Extrapolation{Trial: m.trial, Objects: objects}.Resolve()
		if err != nil {
			return err
		}
		result := struct {
			theory.Extrapolation
			Accuracies [][]float64 `json:"accuracies"` // by seed, then by number of objects
		}{e, theory.Extrapolations.Add(&m.plan, e, m.seeds()...)}
		if err := m.measure(cmd); err != nil {
			return err
		}
		return show(cmd, m.json, result, func(w io.Writer) {
			fmt.Fprintf(w, "objects\taccuracy, trained on %d\n", e.Trial.Objects)
			for _, point := range e.Points(result.Accuracies) {
				fmt.Fprintf(w, "%v\t%v\n", point.X, point)
			}
		})
	}
	return cmd
}
