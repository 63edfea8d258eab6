package tsne

import (
	"math"
	"math/rand/v2"
	"testing"
)

const clusters = 4

// clustered returns the squared distances between points, of which number i is in cluster i%clusters.
func clustered(rng *rand.Rand, scale float64) [][]float64 {
	points, distances := make([][8]float64, 60), make([][]float64, 60)
	for i := range points {
		for k := range points[i] {
			points[i][k] = rng.NormFloat64()
		}
		points[i][i%clusters] += 12
	}
	for i, a := range points {
		distances[i] = make([]float64, len(points))
		for j, b := range points {
			for k := range a {
				distances[i][j] += scale * (a[k] - b[k]) * (a[k] - b[k])
			}
		}
	}
	return distances
}

func TestClustersStayApartAtAnyScale(t *testing.T) {
	for _, scale := range []float64{1e-8, 1, 1e8} {
		rng := rand.New(rand.NewPCG(1, 2))
		places := Map(rng, clustered(rng, scale), 10)
		within, between := 0.0, math.Inf(1)
		for i, a := range places {
			for j, b := range places {
				if d := math.Hypot(a[0]-b[0], a[1]-b[1]); i%clusters == j%clusters {
					within = max(within, d)
				} else {
					between = min(between, d)
				}
			}
		}
		if !(within < between) {
			t.Errorf("scale %g: clusters are %g wide and %g apart", scale, within, between)
		}
	}
}

func TestAffinitiesHaveThePerplexity(t *testing.T) {
	for i, row := range clustered(rand.New(rand.NewPCG(3, 4)), 1) {
		entropy := 0.0
		for _, p := range affinities(row, i, 20) {
			if p > 0 {
				entropy -= p * math.Log2(p)
			}
		}
		if got := math.Exp2(entropy); math.Abs(got-20) > 0.01 {
			t.Fatalf("point %d has perplexity %g, want 20", i, got)
		}
	}
}
