package experiment

import (
	"testing"

	"github.com/likewise/likewise/internal/learn/graph"
)

func TestGraphTrialsTellTheLoopsApart(t *testing.T) {
	shares := make(map[string][]float64)
	for _, network := range []string{graph.Relaxation, graph.Frontier, graph.Greedy} {
		var err error
		if shares[network], err = runGraphTrial(t.Context(), graphTrial{"kruskal", network, 30, 200, []int{16, 2000}}, 1); err != nil {
			t.Fatal(err)
		}
	}
	if len(shares[graph.Relaxation]) != 0 || shares[graph.Greedy][1] != 1 || shares[graph.Frontier][1] < 0.5 {
		t.Errorf("got %v", shares)
	}
}
