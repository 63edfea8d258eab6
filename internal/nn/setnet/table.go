package setnet

import (
	"math"

	"github.com/likewise/likewise/internal/nn"
)

// table is the dynamic program for the 0/1 knapsack, with each object's size and
// worth learned: they are an MLP's two outputs.
//
// The table has a column for each whole capacity. A size between two whole numbers
// stands for one or the other at random, in the proportion that gives that mean, so
// the answer has a gradient in the size. Until the sizes are whole, the answer
// depends a little on the order of the objects.
//
// The table is filled outside the tape, in O(objects × capacity) time. The tape
// sees the answer's tangent: a linear function of the sizes and worths.
type table struct {
	item     nn.MLP
	capacity int // a feature
}

// The MLP's outputs.
const (
	itemSize = iota
	itemWorth
	itemOutputs
)

const (
	// columnsPerUnit is the size, in columns of the table, for which an output of 1
	// stands. It keeps the outputs near 1 for sizes of up to a few dozen.
	columnsPerUnit = 8

	// maxCapacity keeps the table of the largest set to 4 MB. A greater capacity counts as this one.
	maxCapacity = 1 << 12
)

func newTable(p *nn.Params, d Design) layers {
	return &table{d.mlp(p, "item", d.Features, itemOutputs), d.Goal}
}

// initialise starts sizes and worths above zero. The sizes stay random: were they all one
// whole number, training would often stay there, since any fraction risks overfilling.
func (n *table) initialise() {
	last := n.item[len(n.item)-1]
	last.Bias()[itemSize], last.Bias()[itemWorth] = 1.5, 1
}

func (n *table) forward(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value {
	items := t.MLP(x, n.item)
	slopes, offsets := t.Input(items.Rows, itemOutputs), t.Input(len(b.Ends), 1)
	b.groups = b.groups[:0]
	for set := range b.Ends {
		from, to := b.Span(set)
		capacity := min(max(math.Round(float64(b.Objects.Row(from)[n.capacity])), 0), maxCapacity)
		k := knapsack{
			items:  rowRange(items.Matrix, from, to),
			slopes: rowRange(slopes.Matrix, from, to),
			best:   t.Input(to-from+1, int(capacity)+1).Matrix,
		}
		offsets.Data[set] = k.fill()
		k.differentiate(t.Input(k.best.Rows, k.best.Cols).Matrix)
		for i, slope := range k.slopes.Data {
			offsets.Data[set] -= slope * k.items.Data[i]
		}
		b.groups = append(b.groups, to*itemOutputs)
	}
	terms := t.Reshape(t.Mul(items, slopes), len(items.Data), 1)
	return t.Add(t.Pool(terms, b.groups, nn.Sum), offsets)
}

func (n *table) inputLayers() []nn.Dense { return n.item[:1] }

// A knapsack is the table of one set.
type knapsack struct {
	items  nn.Matrix // a row of the MLP's outputs for each object
	slopes nn.Matrix // the answer's derivatives in those
	best   nn.Matrix // at (i, c), the greatest worth from the first i objects within capacity c
}

// size returns the whole part of an object's size, and the chance that it takes one column more.
// A negative size counts as zero, and has the slope that zero has, so that training can raise it again.
func (k knapsack) size(i int) (whole int, more float32) {
	size := max(k.items.Row(i)[itemSize]*columnsPerUnit, 0)
	if !(size < float32(k.best.Cols)) {
		return k.best.Cols, 0
	}
	return int(size), size - float32(int(size))
}

// taken returns the worth of taking object i, where that leaves the given capacity. An overfull knapsack is worth nothing.
func (k knapsack) taken(i, left int) float32 {
	if left < 0 {
		return 0
	}
	return k.items.Row(i)[itemWorth] + k.best.Row(i)[left]
}

// fill fills k.best, which must be zeros, and returns its last cell.
func (k knapsack) fill() float32 {
	for i := range k.items.Rows {
		whole, more := k.size(i)
		worth, last, next := k.items.Row(i)[itemWorth], k.best.Row(i), k.best.Row(i+1)
		copy(next, last)
		var tighter float32 // taken, with one column less left
		for left, rest := range last[:len(last)-whole] {
			taken := worth + rest
			next[left+whole], tighter = max(next[left+whole], (1-more)*taken+more*tighter), taken
		}
	}
	return k.best.Data[len(k.best.Data)-1]
}

// differentiate goes back through the filled table, and sets k.slopes. It sets each
// cell of reach, which must be zeros, to the answer's derivative in that cell of k.best.
func (k knapsack) differentiate(reach nn.Matrix) {
	reach.Data[len(reach.Data)-1] = 1
	for i := k.items.Rows - 1; i >= 0; i-- {
		whole, more := k.size(i)
		slopes, before := k.slopes.Row(i), reach.Row(i)
		for c, share := range reach.Row(i + 1) {
			if share == 0 || k.best.Row(i + 1)[c] == k.best.Row(i)[c] {
				before[c] += share
				continue
			}
			slopes[itemSize] += share * columnsPerUnit * (k.taken(i, c-whole-1) - k.taken(i, c-whole))
			for extra, chance := range [...]float32{1 - more, more} {
				if left := c - whole - extra; left >= 0 {
					slopes[itemWorth] += share * chance
					before[left] += share * chance
				}
			}
		}
	}
}
