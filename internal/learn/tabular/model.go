package tabular

import (
	"errors"
	"maps"
	"math"
	"slices"
)

// A Model is a sum of linear terms and trees. It has one output for a number, or for two
// classes the log-odds of the second; for more classes, it has the logit of each.
type Model []Output

// An Output is one sum.
type Output struct {
	Bias  float64 `json:"bias"`
	Terms []Term  `json:"terms,omitempty"`
	Trees []Tree  `json:"trees,omitempty"`
}

// A Term is a column times a weight.
type Term struct {
	Column int     `json:"column"`
	Weight float64 `json:"weight"`
	Blank  float64 `json:"blank,omitempty"` // what stands in for NaN
}

// A Tree is oblivious: all nodes of a level test the same column. Bit i of a leaf's
// index is whether column i is over threshold i, which NaN never is.
type Tree struct {
	Columns    []int     `json:"columns"`
	Thresholds []float64 `json:"thresholds"`
	Leaves     []float32 `json:"leaves"`
}

// maxDepth bounds the trees of a stored model.
const maxDepth = 16

// outputsFor returns how many outputs a model has, for a number if there are no classes.
func outputsFor(classes int) int {
	if classes <= 2 {
		return 1
	}
	return classes
}

// Predict returns the outputs for a row.
func (m Model) Predict(row []float64) []float64 {
	outputs := make([]float64, len(m))
	for k, o := range m {
		sum := o.Bias
		for _, t := range o.Terms {
			if v := row[t.Column]; math.IsNaN(v) {
				sum += t.Weight * t.Blank
			} else {
				sum += t.Weight * v
			}
		}
		for _, t := range o.Trees {
			leaf := 0
			for level, column := range t.Columns {
				if row[column] > t.Thresholds[level] {
					leaf |= 1 << level
				}
			}
			sum += float64(t.Leaves[leaf])
		}
		outputs[k] = sum
	}
	return outputs
}

// Probabilities returns that of each class, given a model's outputs.
func Probabilities(outputs []float64) []float64 {
	p := slices.Clone(outputs)
	if len(p) == 1 {
		p = []float64{0, p[0]}
	}
	softmax(p)
	return p
}

func softmax(logits []float64) {
	top, total := slices.Max(logits), 0.0
	for k, v := range logits {
		logits[k] = math.Exp(v - top)
		total += logits[k]
	}
	for k := range logits {
		logits[k] /= total
	}
}

// Columns returns those that m reads, in order.
func (m Model) Columns() []int {
	read := make(map[int]bool)
	for _, o := range m {
		for _, t := range o.Terms {
			read[t.Column] = true
		}
		for _, t := range o.Trees {
			for _, column := range t.Columns {
				read[column] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(read))
}

// Compact returns the model that does the same with a row of only [Model.Columns].
func (m Model) Compact() Model {
	columns, out := m.Columns(), make(Model, len(m))
	out.add(m, 1)
	for _, o := range out {
		for i, t := range o.Terms {
			o.Terms[i].Column, _ = slices.BinarySearch(columns, t.Column)
		}
		for _, t := range o.Trees {
			for level, column := range t.Columns {
				t.Columns[level], _ = slices.BinarySearch(columns, column)
			}
		}
	}
	return out
}

// add adds a multiple of another model to m, which shares no memory with it afterwards.
func (m Model) add(other Model, times float64) {
	for k, o := range other {
		m[k].Bias += times * o.Bias
		for _, t := range o.Terms {
			t.Weight *= times
			if i := slices.IndexFunc(m[k].Terms, func(old Term) bool { return old.Column == t.Column }); i >= 0 {
				m[k].Terms[i].Weight += t.Weight
			} else {
				m[k].Terms = append(m[k].Terms, t)
			}
		}
		for _, t := range o.Trees {
			t = Tree{slices.Clone(t.Columns), slices.Clone(t.Thresholds), slices.Clone(t.Leaves)}
			for i := range t.Leaves {
				t.Leaves[i] *= float32(times)
			}
			m[k].Trees = append(m[k].Trees, t)
		}
	}
}

// Check says why a stored model cannot take rows of so many columns, and give so many classes.
func (m Model) Check(columns, classes int) error {
	if len(m) != outputsFor(classes) {
		return errors.New("its outputs do not match its classes")
	}
	if read := m.Columns(); len(read) > 0 && (read[0] < 0 || read[len(read)-1] >= columns) {
		return errors.New("it reads a column that it lacks")
	}
	for _, o := range m {
		for _, t := range o.Trees {
			if depth := len(t.Columns); depth > maxDepth || len(t.Thresholds) != depth || len(t.Leaves) != 1<<depth {
				return errors.New("a tree's sizes do not agree")
			}
		}
	}
	return nil
}
