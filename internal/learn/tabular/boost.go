package tabular

import (
	"math"
	"slices"
)

// maxBins is how many ranges a column is cut into, with one for blanks. Trees split only between ranges.
const maxBins = 64

// A binned column has for each row the number of thresholds that its value is over.
type binned struct {
	bins       []uint8
	thresholds []float64
}

func bin(column []float64) binned {
	const (
		maxSorted  = 10_000 // rows that give the quantiles
		rowsPerBin = 12     // on average: finer ranges cost time, and fit noise
	)
	sorted := slices.DeleteFunc(slices.Clone(column[:min(len(column), maxSorted)]), math.IsNaN)
	slices.Sort(sorted)
	var b binned
	if len(sorted) > 0 && slices.ContainsFunc(column, math.IsNaN) {
		b.thresholds = append(b.thresholds, -math.MaxFloat64)
	}
	ranges := min(max(len(sorted)/rowsPerBin, 8), maxBins-1)
	for start, i := 0, 1; i < len(sorted) && ranges > 1; i++ {
		// Each range takes an equal share of the rows that are left, so a very common value does not use up several.
		if sorted[i] != sorted[i-1] && ((i-start)*ranges >= len(sorted)-start || isCommon(sorted[i:], ranges)) {
			b.thresholds = append(b.thresholds, (sorted[i-1]+sorted[i])/2)
			start, ranges = i, ranges-1
		}
	}
	b.bins = make([]uint8, len(column))
	for i, v := range column {
		over, _ := slices.BinarySearch(b.thresholds, v) // which puts NaN first
		b.bins[i] = uint8(over)
	}
	return b
}

// isCommon reports whether the first of some sorted values would fill one of so many ranges by itself.
func isCommon(sorted []float64, ranges int) bool {
	return sorted[0] == sorted[min(max(len(sorted)/ranges, 1), len(sorted)-1)]
}

// A booster is gradient boosting of oblivious trees, with Newton steps. Each stage adds a few trees.
type booster struct {
	*fold
	recipe
	trees Model

	quadratic
	sample    []int32  // the rows that the next tree sees
	sums      []moment // of each of those
	leaves    []uint16 // of each of those, times maxBins
	histogram []moment // of each leaf and bin
	offered   []int    // columns, of which a level tries the first few
}

// A moment is a sum of weighted residuals, and of their weights.
type moment struct{ residual, weight float32 }

const (
	treesPerStage = 10

	// These are the usual settings. In trials on made-up tables, others did no better.
	rowShare    = 0.7 // that a tree sees
	columnShare = 0.3 // that a level tries
	leafPenalty = 3   // in rows of weight 1; it shrinks a leaf of few rows toward 0
)

func newBooster(f *fold, r recipe) learner {
	b := &booster{fold: f, recipe: r, trees: make(Model, len(f.scores)), histogram: make([]moment, maxBins<<r.depth)}
	b.quadratic = quadratic{f.newScores(), f.newScores()}
	for j, column := range f.binned {
		if column.thresholds != nil {
			b.offered = append(b.offered, j)
		}
	}
	return b
}

func (b *booster) advance(stop func() bool) {
	for range treesPerStage {
		b.sample = b.sample[:0]
		for _, i := range b.train {
			if b.rng.Float32() < rowShare {
				b.sample = append(b.sample, i)
			}
		}
		if len(b.sample) == 0 {
			continue
		}
		b.approximate(b.quadratic, b.scores, b.sample, b.knee)
		for k := range b.trees {
			if stop() {
				return
			}
			b.trees[k].Trees = append(b.trees[k].Trees, b.grow(k))
		}
	}
}

// grow fits a tree to the residuals of one output, and adds it to the scores.
func (b *booster) grow(output int) Tree {
	b.sums, b.leaves = b.sums[:0], b.leaves[:0]
	for _, i := range b.sample {
		b.sums, b.leaves = append(b.sums, moment{b.residuals[output][i], b.weights[output][i]}), append(b.leaves, 0)
	}
	var tree Tree
	leafOf := make([]uint8, len(b.answers))
	for level := 0; level < b.depth && len(b.offered) > 0; level++ {
		column, cut := b.split(1 << level)
		tree.Columns, tree.Thresholds = append(tree.Columns, column), append(tree.Thresholds, b.binned[column].thresholds[cut])
		for i, bin := range b.binned[column].bins {
			leafOf[i] |= uint8(cut-int(bin)) >> 7 << level // the sign says whether the bin is over the cut
		}
		for at, i := range b.sample {
			b.leaves[at] = uint16(leafOf[i]) * maxBins
		}
	}
	totals := make([]moment, 1<<len(tree.Columns))
	for at, i := range b.sample {
		totals[leafOf[i]].add(b.sums[at])
	}
	for _, m := range totals {
		tree.Leaves = append(tree.Leaves, b.rate*m.residual/(m.weight+leafPenalty))
	}
	for i, leaf := range leafOf {
		b.scores[output][i] += tree.Leaves[leaf]
	}
	return tree
}

func (m *moment) add(other moment) {
	m.residual += other.residual
	m.weight += other.weight
}

// gain is twice the fall in the loss from giving some rows a leaf of their own.
func (m moment) gain() float32 { return m.residual * m.residual / (m.weight + leafPenalty) }

// split returns the column and the index of the threshold that best divide all the leaves at once.
func (b *booster) split(leaves int) (column, cut int) {
	const fewestTried, mostTried = 4, 100 // columns
	tried := min(max(int(columnShare*float64(len(b.offered))), fewestTried), mostTried, len(b.offered))
	best := float32(-1)
	for n := range tried {
		pick := n + b.rng.IntN(len(b.offered)-n)
		b.offered[n], b.offered[pick] = b.offered[pick], b.offered[n]
		c := b.binned[b.offered[n]]
		histogram := b.histogram[:leaves*maxBins]
		for at, i := range b.sample {
			histogram[int(b.leaves[at])+int(c.bins[i])].add(b.sums[at])
		}
		var gains [maxBins]float32
		for leaf := range leaves {
			bins := histogram[leaf*maxBins:][:len(c.thresholds)+1]
			var below, all moment
			for _, m := range bins {
				all.add(m)
			}
			for t, m := range bins[:len(c.thresholds)] {
				below.add(m)
				gains[t] += below.gain() + moment{all.residual - below.residual, all.weight - below.weight}.gain()
			}
			clear(bins)
		}
		for t, gain := range gains[:len(c.thresholds)] {
			if gain > best || best < 0 {
				best, column, cut = gain, b.offered[n], t
			}
		}
	}
	return column, cut
}

func (b *booster) model() Model { return slices.Clone(b.trees) }
