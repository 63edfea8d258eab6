package theory

import (
	"fmt"
	"strconv"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// A Comparison is Corollary 3.7 at one number of objects.
type Comparison struct {
	Objects int `json:"objects"`
	// MLP and GNN are measured on the whole task, from its inputs and answers alone.
	MLP Spread `json:"mlp"`
	GNN Spread `json:"gnn"`
	// The bounds are those of Theorem 3.5: on the whole sum, and on the GNN's message.
	MLPBound float64 `json:"mlpBound"`
	GNNBound float64 `json:"gnnBound"`
}

// ComparisonColumns names the cells of a comparison.
var ComparisonColumns = []string{"objects", "MLP samples", "GNN samples", "ratio", "MLP bound", "GNN bound", "ratio of bounds"}

// Cells returns the comparison as a row of a table.
func (c Comparison) Cells() []string {
	mlp, gnn := c.MLP.Median, c.GNN.Median
	ratio := report.Number(float64(mlp.Samples) / float64(gnn.Samples))
	switch {
	case !mlp.Reached && !gnn.Reached:
		ratio = "unknown"
	case !mlp.Reached:
		ratio = "more than " + ratio
	case !gnn.Reached:
		ratio = "less than " + ratio
	}
	return []string{strconv.Itoa(c.Objects), c.MLP.String(), c.GNN.String(), ratio,
		report.Number(c.MLPBound), report.Number(c.GNNBound), report.Number(c.MLPBound / c.GNNBound)}
}

// Corollary plans searches like s on the sum of pairwise squared differences,
// for each number of objects. Once the plan is done, result compares them.
func Corollary(p *sweep.Plan, s Search, objects []int, seeds []uint64) (result func() []Comparison, err error) {
	found := make([][2][]Complexity, len(objects))
	for i, n := range objects {
		if n < 2 {
			return nil, fmt.Errorf("a pair needs at least 2 objects, not %d", n)
		}
		for k, network := range []string{setnet.MLP, setnet.GNN} {
			s.Trial.Task, s.Trial.Network, s.Trial.Objects = lab.PairSquares, network, n
			resolved, err := s.Resolve()
			if err != nil {
				return nil, err
			}
			found[i][k] = Searches.Add(p, resolved, seeds...)
		}
	}
	return func() []Comparison {
		rows := make([]Comparison, len(objects))
		for i, n := range objects {
			rows[i] = Comparison{n, NewSpread(found[i][0]), NewSpread(found[i][1]),
				pairSquares(n).Bound(s.Trial.Epsilon, s.Delta), pairSquare().Bound(s.Trial.Epsilon, s.Delta)}
		}
		return rows
	}, nil
}
