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

func findRecipe(task Task, network string) (recipe, error) {
	if !slices.Contains(Networks(), network) {
		return recipe{}, fmt.Errorf("unknown network %q (choose from %s)", network, strings.Join(Networks(), ", "))
	}
	r := recipe{0, 4000, setnet.Design{Network: network, Width: 64, Depth: 2, Rounds: 1}, setnet.Options{Steps: 4000, Rate: 0.003, Batch: 32}}
	if network == MaxSets {
		r.design.Network, r.design.Pooling, r.options.Lasso, r.options.Drop = setnet.DeepSets, setnet.Max, 0.01, 0.05
	}
	_ = task
	return r, nil
}
