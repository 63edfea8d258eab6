package lab

import (
	"cmp"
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

// A structure is a kind of algorithm that some networks have built in. Each is a bit, as a task may have several.
type structure int

const (
	shortestPath structure = 1 << iota
	allSubsets
	pairForces
	capacityTable
)

// required says what a task must have for a network of each structure to be trained on it at all.
var required = map[structure]string{
	shortestPath:  "a route to follow",
	pairForces:    "forces between objects",
	capacityTable: "a capacity to fill",
}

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
	{Name: setnet.Interaction, needs: pairForces, depth: 2, rows: func(n, _ int) int { return n * n }},
	{Name: setnet.Table, needs: capacityTable, depth: 1, rows: func(n, _ int) int { return 20 * n * n }},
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

// AppliesTo reports whether the task has the structure that the network is built for, and answers of a
// form that it can give. A network over subsets can be trained without that structure, but only at a needless expense.
func (n Network) AppliesTo(t Task) bool {
	return n.needs&^t.structure == 0 && (t.Quantities == nil || setnet.AnswersPerObject(cmp.Or(n.architecture, n.Name)))
}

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
