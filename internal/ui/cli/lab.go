package cli

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// sampleCount is the kind of a number of samples. Its bound is loose: each task has a lower one, which it checks
// itself.
var sampleCount = wholeNumber(1, 1<<28)

// A measurement holds the flags and the plan of a command that trains the lab's networks over several seeds.
type measurement struct {
	runFlags
	trial     lab.Trial
	firstSeed uint64
	seedCount int
	dir       string
	json      bool
	delta     float64
	plan      sweep.Plan
}

func (m *measurement) declare(cmd *cobra.Command) {
	t := &m.trial
	m.seedCount = 3
	flag(cmd, &m.dir, "out", outFolder, "keep the runs in DIR, and do only those that it lacks")
	jsonFlag(cmd, &m.json)
	flag(cmd, &m.seedCount, "seeds", wholeNumber(1, 1000), "repeat each measurement N times")
	seedFlag(cmd, &m.firstSeed, "the first of the seeds")
	flag(cmd, &t.TestSamples, "test-samples", sampleCount, "score on N fresh samples (default 2000)")
	flag(cmd, &t.Width, "width", positive, "the units in a layer (default: the recipe's)")
	flag(cmd, &t.Rounds, "rounds", positive, "the rounds of messages or relaxation (default: the recipe's)")
	flag(cmd, &t.Steps, "steps", positive, "train for N steps (default: the recipe's)")
	flag(cmd, &t.Rate, "rate", aboveZero, "Adam's peak learning rate (default: the recipe's)")
	m.runFlags.declare(cmd)
}

func (m *measurement) declareObjects(cmd *cobra.Command) {
	flag(cmd, &m.trial.Objects, "objects", positive, "train on sets of N objects (default: the recipe's)")
}

// declareVariants adds the flags that apply only to some tasks or networks, for commands in which the user names
// those.
func (m *measurement) declareVariants(cmd *cobra.Command) {
	t := &m.trial
	m.declareObjects(cmd)
	flag(cmd, &t.Jumps, "jumps", positive, "the jumps, in the task of that name (default 2)")
	flag(cmd, &t.Pooling, "pooling", oneOf(setnet.Sum, setnet.Mean, setnet.Max, setnet.Min), "how deep-sets and gnn pool (default sum)")
	cmd.Flags().BoolVar(&t.Select, "select", false, "add feature selection to a recipe that has none")
	cmd.Flags().BoolVar(&t.FullSize, "full-size", false, "use the recipes for sets of the paper's size, which take minutes")
}

// measure does the plan's runs. Their results go to a temporary folder unless --out names one.
func (m *measurement) measure(cmd *cobra.Command) (err error) {
	dir := m.dir
	if dir == "" {
		if m.on == "slurm" {
			return usageError(cmd, errors.New("--on slurm needs --out, a folder that the nodes share"))
		}
		if dir, err = os.MkdirTemp("", "likewise-"); err != nil {
			return err
		}
		defer os.RemoveAll(dir)
	}
	m.plan.Dir = sweep.RunsDir(dir)
	return m.do(cmd, &m.plan)
}

func (m *measurement) seeds() []uint64 {
	seeds := make([]uint64, m.seedCount)
	for i := range seeds {
		seeds[i] = m.firstSeed + uint64(i)
	}
	return seeds
}

func labTasks() []string {
	var names []string
	for _, t := range lab.Tasks() {
		names = append(names, t.Name)
	}
	return names
}

// labNames lists the tasks and the networks for a command's help.
func labNames() string {
	return "\n\nTasks:    " + strings.Join(labTasks(), " ") + "\nNetworks: " + strings.Join(lab.Networks(), " ")
}

func taskAndNetwork() cobra.CompletionFunc {
	return inTurn(offer(labTasks()...), offer(lab.Networks()...))
}
