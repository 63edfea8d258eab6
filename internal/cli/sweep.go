package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/disk"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/report"
	"github.com/likewise/likewise/internal/sweep"
	"github.com/likewise/likewise/internal/theory"
)

// trialFlags are those of every command that trains the lab's networks over several seeds.
type trialFlags struct {
	place
	trial lab.Trial
	first uint64
	count int
	dir   string
	json  bool
}

func (f *trialFlags) declare(cmd *cobra.Command) {
	f.place.declare(cmd)
	flags, t := cmd.Flags(), &f.trial
	flags.IntVar(&f.count, "seeds", 3, "repeat each measurement `N` times")
	flags.Uint64Var(&f.first, "seed", 1, "the first of the seeds")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	flags.IntVar(&t.TestSamples, "test-samples", 0, "score on `N` fresh samples (default 2000)")
	flags.IntVar(&t.Width, "width", 0, "`N` units in a layer (default: the recipe's)")
	flags.IntVar(&t.Rounds, "rounds", 0, "`N` rounds of messages or relaxation (default: the recipe's)")
	flags.IntVar(&t.Steps, "steps", 0, "train for `N` steps (default: the recipe's)")
	flags.Float64Var(&t.Rate, "rate", 0, "Adam's peak learning rate (default: the recipe's)")
}

// declareVariants adds the flags of the commands whose user names the task and the network.
func (f *trialFlags) declareVariants(cmd *cobra.Command) {
	flags, t := cmd.Flags(), &f.trial
	flags.IntVar(&t.Jumps, "jumps", 0, "`K` jumps, in the task of that name (default 2)")
	flags.StringVar((*string)(&t.Pooling), "pooling", "", "`HOW` deep-sets and gnn pool: sum, mean, max or min (default sum)")
	flags.BoolVar(&t.Select, "select", false, "add feature selection to a recipe that has none")
}

// maxSamples is more than any task can draw at its default size.
const maxSamples = 1 << 28

// seeds checks the flags, and returns the seeds that they name.
func (f *trialFlags) seeds(cmd *cobra.Command) ([]uint64, error) {
	err := cmp.Or(within("seeds", f.count, 1, 1000), within("test-samples", f.trial.TestSamples, 0, maxSamples),
		within("steps", f.trial.Steps, 0, math.MaxInt32), within("rate", f.trial.Rate, 0, math.MaxFloat32))
	if err != nil {
		return nil, usageError(cmd, err)
	}
	seeds := make([]uint64, f.count)
	for i := range seeds {
		seeds[i] = f.first + uint64(i)
	}
	return seeds, nil
}

// show prints a result as JSON, or else the text, whose tabs make columns.
func show[T any](cmd *cobra.Command, asJSON bool, result T, text func(w io.Writer)) error {
	if asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(result)
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	text(table)
	return table.Flush()
}

// labNames lists the tasks and the networks for a command's help.
func labNames() string {
	var tasks []string
	for _, t := range lab.Tasks() {
		tasks = append(tasks, t.Name)
	}
	return "\n\nTasks:    " + strings.Join(tasks, " ") + "\nNetworks: " + strings.Join(lab.Networks(), " ")
}

type sweepCommand struct {
	trialFlags
	grid theory.Grid
}

const summaryFile = "summary.json"

type summary struct {
	Format  string        `json:"format"`
	Version int           `json:"version"`
	Seeds   []uint64      `json:"seeds"`
	Cells   []theory.Cell `json:"cells"`
}

func newSweep() *cobra.Command {
	var c sweepCommand
	cmd := &cobra.Command{
		Use:   "sweep --tasks TASKS --networks NETWORKS",
		Short: "Train a grid of tasks, networks, sizes and seeds, here or on Slurm",
		Long: `Trains each network on each task from each number of samples, prints the mean
accuracies with their range over the seeds, and writes ` + summaryFile + `. Each finished
run is kept in the folder, so the same command again does only what is missing.` + labNames(),
		Example: `  likewise sweep --tasks max-difference --networks mlp,max-sets --sizes 250,1000 --out sweep
  likewise sweep --tasks furthest-pair --networks gnn --seeds 10 --on slurm --sbatch=--time=30`,
		Args: needs(0, 0, "no arguments; separate the values of a flag with commas"),
		RunE: c.run,
	}
	c.declare(cmd)
	c.declareVariants(cmd)
	cmd.Flags().StringSliceVar(&c.grid.Tasks, "tasks", nil, "the `TASKS`, separated by commas")
	cmd.Flags().StringSliceVar(&c.grid.Networks, "networks", nil, "the `NETWORKS`, separated by commas")
	cmd.Flags().IntSliceVar(&c.grid.Sizes, "sizes", nil, "the `NUMBERS` of samples to train on (default: the recipe's)")
	cmd.Flags().IntVar(&c.trial.Objects, "objects", 0, "`N` objects in a set (default: the recipe's)")
	cmd.Flags().StringVarP(&c.dir, "out", "o", "sweep", "keep the runs and the summary in the folder `DIR`")
	return cmd
}

func (c *sweepCommand) run(cmd *cobra.Command, _ []string) error {
	seeds, err := c.seeds(cmd)
	if err != nil {
		return err
	}
	if len(c.grid.Tasks) == 0 || len(c.grid.Networks) == 0 || c.dir == "" {
		return usageError(cmd, errors.New("sweep needs --tasks, --networks and a folder for --out"))
	}
	for _, size := range c.grid.Sizes {
		if err := within("sizes", size, 1, maxSamples); err != nil {
			return usageError(cmd, err)
		}
	}
	plan, path := &sweep.Plan{Dir: filepath.Join(c.dir, "runs")}, filepath.Join(c.dir, summaryFile)
	c.grid.Base = c.trial
	cells, skipped, err := c.grid.Plan(plan, seeds)
	if err := cmp.Or(err, disk.CheckWritable(path), disk.CheckWritable(filepath.Join(plan.Dir, "result"))); err != nil {
		return err
	}
	for _, reason := range skipped {
		fmt.Fprintln(cmd.ErrOrStderr(), "skipping", reason)
	}
	if err := c.do(cmd, plan); err != nil {
		return err
	}
	result := summary{"likewise-sweep", 1, seeds, cells}
	data, err := json.MarshalIndent(result, "", " ")
	if err != nil {
		return err
	}
	if err := disk.Write(path, append(data, '\n')); err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "wrote", printable(path))
	return show(cmd, c.json, result, result.print)
}

func (s summary) print(w io.Writer) {
	fmt.Fprintln(w, "task\tnetwork\tobjects\tsamples\ttrain\tvalidation\ttest")
	for _, c := range s.Cells {
		var train, validation, test []float64
		for _, o := range c.Outcomes {
			train, validation, test = append(train, o.Train.Accuracy), append(validation, o.Validation.Accuracy), append(test, o.Test.Accuracy)
		}
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%v\t%v\t%v\n", c.Trial.Task, c.Trial.Network, c.Trial.Objects, c.Trial.Samples,
			report.Mean(0, train...), report.Mean(0, validation...), report.Mean(0, test...))
	}
}
