package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// sampleCount has a bound that is more than any task can draw at its default size.
var sampleCount = whole(1, 1<<28)

// trialFlags are those of every command that trains the lab's networks over several seeds.
type trialFlags struct {
	place
	trial     lab.Trial
	firstSeed uint64
	seedCount int
	dir       string
	json      bool
}

func (f *trialFlags) declare(cmd *cobra.Command) {
	t := &f.trial
	f.seedCount = 3
	flag(cmd, &f.dir, "out", outFolder, "keep the runs in DIR, and do only those that it lacks")
	jsonFlag(cmd, &f.json)
	flag(cmd, &f.seedCount, "seeds", whole(1, 1000), "repeat each measurement N times")
	seedFlag(cmd, &f.firstSeed, "the first of the seeds")
	flag(cmd, &t.TestSamples, "test-samples", sampleCount, "score on N fresh samples (default 2000)")
	flag(cmd, &t.Width, "width", positive, "the units in a layer (default: the recipe's)")
	flag(cmd, &t.Rounds, "rounds", positive, "the rounds of messages or relaxation (default: the recipe's)")
	flag(cmd, &t.Steps, "steps", positive, "train for N steps (default: the recipe's)")
	flag(cmd, &t.Rate, "rate", aboveZero, "Adam's peak learning rate (default: the recipe's)")
	f.place.declare(cmd)
}

func (f *trialFlags) declareObjects(cmd *cobra.Command) {
	flag(cmd, &f.trial.Objects, "objects", positive, "train on sets of N objects (default: the recipe's)")
}

// declareVariants adds the flags of the commands whose user names the task and the network.
func (f *trialFlags) declareVariants(cmd *cobra.Command) {
	t := &f.trial
	f.declareObjects(cmd)
	flag(cmd, &t.Jumps, "jumps", positive, "the jumps, in the task of that name (default 2)")
	flag(cmd, &t.Pooling, "pooling", oneOf(setnet.Sum, setnet.Mean, setnet.Max, setnet.Min), "how deep-sets and gnn pool (default sum)")
	cmd.Flags().BoolVar(&t.Select, "select", false, "add feature selection to a recipe that has none")
}

func (f *trialFlags) seeds() []uint64 {
	seeds := make([]uint64, f.seedCount)
	for i := range seeds {
		seeds[i] = f.firstSeed + uint64(i)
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
