package lab

import (
	"fmt"
	"strings"

	"github.com/likewise/likewise/internal/nn/setnet"
)

// MaxSets names Deep Sets with max pooling and feature selection. Every other
// network of the lab has the name of its architecture.
const MaxSets = "max-sets"

// A Network is an architecture, and how the lab sets it up.
type Network struct {
	Name      string
	Published bool // it is one of the five in the paper
	HasRounds bool // [Trial.Rounds] matters to it

	architecture string // default Name
	pooling      setnet.Pooling
	pools        bool      // a trial may choose the pooling
	selects      bool      // it always selects features
	needs        structure // of a task

	// Under a task's shared recipe it has these sizes. A width of zero is the recipe's.
	width, depth int

	// rows is about how many rows a sample makes in a layer, for [Trial.Cost].
	rows func(objects, rounds int) int
}

// A structure is a kind of algorithm that some networks have built in. The zero value is none.
type structure int

const (
	shortestPath structure = iota + 1
	allSubsets
)

// networks has the paper's five, then the better-aligned ones.
var networks = []Network{
	{Name: setnet.MLP, Published: true, width: 128, depth: 2, rows: func(_, _ int) int { return 1 }},
	{Name: setnet.SortedMLP, Published: true, width: 128, depth: 2, rows: func(_, _ int) int { return 1 }},
	{Name: setnet.DeepSets, Published: true, pools: true, width: 64, depth: 2, rows: func(n, _ int) int { return n }},
	{Name: setnet.GNN, Published: true, HasRounds: true, pools: true, depth: 2, rows: func(n, rounds int) int { return n * n * rounds }},
	{Name: setnet.Exhaustive, Published: true, needs: allSubsets, width: 16, depth: 1, rows: func(n, _ int) int { return 11 << n }},
	{Name: MaxSets, architecture: setnet.DeepSets, pooling: setnet.Max, selects: true, width: 64, depth: 2, rows: func(n, _ int) int { return n }},
	{Name: setnet.Attention, width: 32, depth: 2, rows: func(n, _ int) int { return n * n * 3 / 4 }},
	{Name: setnet.MinPlus, HasRounds: true, needs: shortestPath, depth: 2, rows: func(n, _ int) int { return n * n / 2 }},
	{Name: setnet.Subsets, needs: allSubsets, width: 16, depth: 1, rows: func(n, _ int) int { return 3 << n / 2 }},
}

// Networks returns the names of the networks that a trial may have.
func Networks() []string {
	names := make([]string, len(networks))
	for i, n := range networks {
		names[i] = n.Name
	}
	return names
}

// FindNetwork returns the network of the given name.
func FindNetwork(name string) (Network, error) {
	for _, n := range networks {
		if n.Name == name {
			return n, nil
		}
	}
	return Network{}, fmt.Errorf("unknown network %q (choose from %s)", name, strings.Join(Networks(), ", "))
}

// AppliesTo reports whether the task has the structure that the network is built for.
// A network over subsets can be trained on any task, but only at a needless expense.
func (n Network) AppliesTo(t Task) bool { return n.needs == 0 || n.needs == t.structure }

// Cost estimates the CPU-seconds of a resolved trial. It is a formula, not a
// measurement, so that a sweep is planned the same on every machine.
func (t Trial) Cost() float64 {
	const perWeight, overhead = 1.1e-11, 6
	rows := 1
	if n, err := FindNetwork(t.Network); err == nil {
		rows = n.rows(t.Objects, t.Rounds)
	}
	return perWeight * float64(t.Steps) * float64(t.Batch) * float64((rows+overhead)*t.Depth) * float64(t.Width*(t.Width+64))
}
