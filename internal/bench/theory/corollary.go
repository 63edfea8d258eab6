package theory

import (
	"fmt"
	"strconv"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/lab/polynomial"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// A Comparison tests Corollary 3.7 at one number of objects: that an MLP needs far
// more samples than a GNN to learn a sum over pairs.
type Comparison struct {
	Objects int `json:"objects"`
	// MLP and GNN are measured on the whole task, from its inputs and answers alone.
	MLP lab.Spread `json:"mlp"`
	GNN lab.Spread `json:"gnn"`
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

// Corollary adds to p searches like s on the sum of pairwise squared differences,
// for each number of objects. Once p has been carried out, result compares them.
func Corollary(p *sweep.Plan, s lab.Search, objects []int, seeds []uint64) (result func() []Comparison, err error) {
	found := make([][2][]lab.Complexity, len(objects))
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
			rows[i] = Comparison{
				Objects:  n,
				MLP:      lab.NewSpread(found[i][0]),
				GNN:      lab.NewSpread(found[i][1]),
				MLPBound: polynomial.PairSquares(n).Bound(s.Trial.Epsilon, s.Delta),
				GNNBound: polynomial.PairSquare().Bound(s.Trial.Epsilon, s.Delta),
			}
		}
		return rows
	}, nil
}
