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

	// If most rows are in one bin, as for a count of a rare category, others has the rest. It is otherwise nil.
	commonest uint8
	others    []int32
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
	var counts [maxBins]int
	for i, v := range column {
		over, _ := slices.BinarySearch(b.thresholds, v) // which puts NaN first
		b.bins[i] = uint8(over)
		if counts[over]++; counts[over] > counts[b.commonest] {
			b.commonest = uint8(over)
		}
	}
	if 2*counts[b.commonest] > len(column) {
		for i, bin := range b.bins {
			if bin != b.commonest {
				b.others = append(b.others, int32(i))
			}
		}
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
	moments   []moment // of each row; zero outside the sample
	leafOf    []uint8  // each row
	histogram *[maxLeaves][maxBins]moment
	offered   []int // columns, of which a level tries the first few
}

// A moment is a sum of weighted residuals, and of their weights.
type moment struct{ residual, weight float32 }

const (
	treesPerStage = 10
	maxLeaves     = 32

	// These are usual settings for boosting, and were not tuned.
	rowShare    = 0.7 // that a tree sees
	columnShare = 0.3 // that a level tries
	leafPenalty = 3   // in rows of weight 1; it shrinks a leaf of few rows toward 0
)

func newBooster(f *fold, r recipe) learner {
	b := &booster{fold: f, recipe: r, trees: make(Model, len(f.scores)), histogram: new([maxLeaves][maxBins]moment)}
	b.moments, b.leafOf = make([]moment, len(f.answers)), make([]uint8, len(f.answers))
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
	clear(b.moments)
	clear(b.leafOf)
	for _, i := range b.sample {
		b.moments[i] = moment{b.residuals[output][i], b.weights[output][i]}
	}
	var tree Tree
	for level := 0; level < b.depth && len(b.offered) > 0; level++ {
		column, cut := b.split(b.totals(1 << level))
		tree.Columns, tree.Thresholds = append(tree.Columns, column), append(tree.Thresholds, b.binned[column].thresholds[cut])
		for i, bin := range b.binned[column].bins {
			b.leafOf[i] |= uint8(cut-int(bin)) >> 7 << level // the sign says whether the bin is over the cut
		}
	}
	for _, m := range b.totals(1 << len(tree.Columns)) {
		tree.Leaves = append(tree.Leaves, b.rate*m.residual/(m.weight+leafPenalty))
	}
	for i, leaf := range b.leafOf {
		b.scores[output][i] += tree.Leaves[leaf]
	}
	return tree
}

// totals returns the moment of each leaf.
func (b *booster) totals(leaves int) []moment {
	totals := make([]moment, leaves)
	for _, i := range b.sample {
		totals[b.leafOf[i]].add(b.moments[i])
	}
	return totals
}

func (m *moment) add(other moment) {
	m.residual += other.residual
	m.weight += other.weight
}

func (m moment) less(other moment) moment {
	return moment{m.residual - other.residual, m.weight - other.weight}
}

// gain is twice the fall in the loss from giving some rows a leaf of their own.
func (m moment) gain() float32 { return m.residual * m.residual / (m.weight + leafPenalty) }

// split returns the column and the index of the threshold that best divide all the leaves at once, given their totals.
func (b *booster) split(totals []moment) (column, cut int) {
	const fewestTried, mostTried = 4, 100 // columns
	tried := min(max(int(columnShare*float64(len(b.offered))), fewestTried), mostTried, len(b.offered))
	best := float32(-1)
	for n := range tried {
		pick := n + b.rng.IntN(len(b.offered)-n)
		b.offered[n], b.offered[pick] = b.offered[pick], b.offered[n]
		c := &b.binned[b.offered[n]]
		b.fill(c, totals)
		var gains [maxBins]float32
		for leaf, all := range totals {
			bins := b.histogram[leaf][:len(c.thresholds)+1]
			var below moment
			for t, m := range bins[:len(c.thresholds)] {
				below.add(m)
				gains[t] += below.gain() + all.less(below).gain()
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

// fill adds each row's moment to the histogram, by its leaf and its bin of a column. Most of a fit's time is spent here.
func (b *booster) fill(c *binned, totals []moment) {
	rows := b.sample
	if c.others != nil {
		rows = c.others
	}
	// Equal lengths and the remainders spare the loop all bounds checks but one.
	histogram, moments := b.histogram, b.moments
	leafOf, bins := b.leafOf[:len(moments)], c.bins[:len(moments)]
	for _, i := range rows {
		m := moments[i]
		histogram[leafOf[i]%maxLeaves][bins[i]%maxBins].add(m)
	}
	if c.others == nil {
		return
	}
	for leaf, rest := range totals {
		for _, m := range histogram[leaf][:len(c.thresholds)+1] {
			rest = rest.less(m)
		}
		histogram[leaf][c.commonest] = rest
	}
}

func (b *booster) model() Model { return slices.Clone(b.trees) }
