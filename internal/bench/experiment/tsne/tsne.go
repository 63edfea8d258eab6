// Package tsne maps a few hundred points to the plane by exact t-SNE (van der
// Maaten and Hinton, 2008), which keeps each point among its neighbours.
package tsne

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	steps = 500 // of gradient descent
	rate  = 20  // its learning rate
	// In the early steps neighbours attract more strongly, so that clusters can form.
	earlySteps   = 125
	exaggeration = 8
	bisections   = 40 // to find the width of each point's Gaussian
)

// Map returns a position in the plane for each point, given the squared distances between the points. The
// perplexity is about the number of neighbours that each point keeps close.
func Map(rng *rand.Rand, distances [][]float64, perplexity float64) [][2]float64 {
	n := len(distances)
	p := make([][]float64, n)
	places, speeds := make([][2]float64, n), make([][2]float64, n)
	for i := range p {
		p[i] = affinities(distances[i], i, perplexity)
		places[i] = [2]float64{1e-2 * rng.NormFloat64(), 1e-2 * rng.NormFloat64()}
	}
	pull, push := make([][2]float64, n), make([][2]float64, n)
	for step := range steps {
		strength, momentum := 1.0, 0.8
		if step < earlySteps {
			strength, momentum = exaggeration, 0.5
		}
		clear(pull)
		clear(push)
		total := 0.0
		for i, a := range places {
			for j, b := range places[:i] {
				d := [2]float64{a[0] - b[0], a[1] - b[1]}
				q := 1 / (1 + d[0]*d[0] + d[1]*d[1])
				total += 2 * q
				attract := q * (p[i][j] + p[j][i]) / float64(2*n)
				for k, along := range d {
					pull[i][k], pull[j][k] = pull[i][k]+attract*along, pull[j][k]-attract*along
					push[i][k], push[j][k] = push[i][k]+q*q*along, push[j][k]-q*q*along
				}
			}
		}
		for i := range places {
			for k := range 2 {
				speeds[i][k] = momentum*speeds[i][k] - 4*rate*(strength*pull[i][k]-push[i][k]/total)
				places[i][k] += speeds[i][k]
			}
		}
	}
	return places
}

// affinities returns the probability of each point as a neighbour of point self. They follow a Gaussian of the
// distance, whose width is chosen to give the perplexity.
func affinities(distances []float64, self int, perplexity float64) []float64 {
	p := make([]float64, len(distances))
	nearest := slices.Min(slices.Concat(distances[:self], distances[self+1:]))
	// Bisect the logarithm of the precision, so that the distances' scale does not matter.
	low, high := -40.0, 40.0
	for range bisections {
		middle := (low + high) / 2
		precision, sum, entropy := math.Exp(middle), 0.0, 0.0
		for j, d := range distances {
			if j != self {
				p[j] = math.Exp(-precision * (d - nearest))
				sum += p[j]
			}
		}
		for j := range p {
			p[j] /= sum
			if p[j] > 0 {
				entropy -= p[j] * math.Log(p[j])
			}
		}
		if entropy > math.Log(perplexity) {
			low = middle
		} else {
			high = middle
		}
	}
	return p
}
