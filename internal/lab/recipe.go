package lab

import (
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/setnet"
)

// MaxSets names Deep Sets with max pooling and feature selection. Every other
// network of the lab has the name of its architecture.
const MaxSets = "max-sets"

// Networks returns the networks that a trial may name: the work's five, then the better-aligned ones.
func Networks() []string {
	return []string{
		setnet.MLP, setnet.SortedMLP, setnet.DeepSets, setnet.GNN, setnet.Exhaustive,
		MaxSets, setnet.Attention, setnet.MinPlus, setnet.Subsets,
	}
}

// A recipe is the default setting of a network on a task.
type recipe struct {
	objects, samples int
	design           setnet.Design
	options          setnet.Options
}

// aligned holds, by task, the network that was made for it, on universes of full size.
var aligned = map[string]recipe{
	MaxDifference: {
		samples: 1000,
		// A small gain keeps most ReLUs straight across the values, so the rare, narrow ranges come out right too.
		design:  setnet.Design{Network: MaxSets, Width: 32, Depth: 1, Gain: 0.1},
		options: setnet.Options{Steps: 20000, Batch: 32, Rate: 0.01, Loss: setnet.Squared, Decay: 0.05, Lasso: 0.005, Drop: 0.1},
	},
	FurthestPair: {
		samples: 1000,
		design:  setnet.Design{Network: setnet.Attention, Width: 16, Depth: 1},
		options: setnet.Options{Steps: 2000, Batch: 16, Rate: 0.02, Lasso: 0.003},
	},
	MonsterTrainer: {
		samples: 5000,
		design:  setnet.Design{Network: setnet.MinPlus, Width: 64, Depth: 2, Rounds: 8, Key: monsterLevel, Goal: monsterTarget},
		options: setnet.Options{Steps: 20000, Batch: 16, Rate: 0.005, Lasso: 0.002, Drop: 0.05},
	},
	SubsetSum: {
		samples: 4000,
		// Sums of 0 and 1 must be told apart, among numbers with a spread of 116.
		design:  setnet.Design{Network: setnet.Subsets, Width: 32, Depth: 1, Gain: 10},
		options: setnet.Options{Steps: 4000, Batch: 32, Rate: 0.003},
	},
}

// scaled holds, by task, the setting that all other networks share. It keeps the
// work's numbers of samples, and has fewer objects, so that a GNN's run takes
// seconds. Width and Rounds are the GNN's, and Key is what the sorted MLP sorts by.
var scaled = map[string]recipe{
	MaxDifference:  {10, 50000, setnet.Design{Width: 64, Rounds: 1, Key: treasureValue}, schedule(50000, 0.1)},
	FurthestPair:   {8, 60000, setnet.Design{Width: 64, Rounds: 1}, schedule(40000, 0.1)},
	MonsterTrainer: {6, 60000, setnet.Design{Width: 32, Rounds: 3, Key: monsterLevel}, schedule(30000, 0)},
	SubsetSum:      {5, 40000, setnet.Design{Width: 32, Rounds: 2, Gain: 2}, schedule(40000, 0)},
	PairSquares:    {10, 1000, setnet.Design{Width: 32, Rounds: 1}, schedule(4000, 0)},
	Jumps:          {6, 40000, setnet.Design{Width: 32, Rounds: 3, Key: stoneStart}, schedule(30000, 0.03)},
}

func schedule(steps int, decay float64) setnet.Options {
	return setnet.Options{Steps: steps, Batch: 32, Rate: 0.003, Clip: 1, Decay: decay}
}

// searchedSubsets is how many subsets, summed over its steps, a run may give
// each sample of a batch: 20,000 steps of 5 objects, or a quarter of a minute of LSTM.
const searchedSubsets = 20000 << 5

func findRecipe(task, network string) (recipe, error) {
	if !slices.Contains(Networks(), network) {
		return recipe{}, fmt.Errorf("unknown network %q (choose from %s)", network, strings.Join(Networks(), ", "))
	}
	r := aligned[task]
	if r.design.Network != network {
		r = scaled[task]
		d, o := &r.design, &r.options
		d.Network, d.Depth = network, 2
		if network != setnet.GNN {
			d.Rounds = 0
		}
		switch network {
		case setnet.MLP, setnet.SortedMLP:
			d.Width = 128
		case setnet.DeepSets, MaxSets:
			d.Width = 64
		case setnet.Exhaustive, setnet.Subsets:
			d.Width, d.Depth, o.Rate, o.Steps = 16, 1, 0.005, min(o.Steps, searchedSubsets>>r.objects)
		case setnet.Attention:
			d.Width = 32
		case setnet.MinPlus:
			return recipe{}, fmt.Errorf("%s needs a route to follow, and %s has none; choose another network", network, task)
		}
	}
	if network == MaxSets {
		r.design.Network, r.design.Pooling = setnet.DeepSets, setnet.Max
		r.selectFeatures()
	}
	return r, nil
}

// selectFeatures gives the recipe a group lasso, unless it has its own.
func (r *recipe) selectFeatures() {
	if r.options.Lasso == 0 {
		r.options.Lasso, r.options.Drop = 0.001, 0.05
	}
}
