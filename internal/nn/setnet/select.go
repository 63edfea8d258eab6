package setnet

import (
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
)

// TiesWithBest turns a column of scores into a selection: it returns, for each
// row, a logit that is positive if its score is within tolerance of the highest
// in its group. So a network can learn "leftmost" or "rarest" for sets of any
// size, ties included. The groups end at ends, and owners has each row's group.
func TiesWithBest(t *nn.Tape, scores *nn.Value, ends, owners []int, tolerance float32) *nn.Value {
	best := t.Gather(t.Pool(scores, ends, nn.Max), owners)
	return AddConstant(t, t.Sub(scores, best), tolerance)
}

// AddConstant returns x with c added to every element.
func AddConstant(t *nn.Tape, x *nn.Value, c float32) *nn.Value {
	constant := t.Input(x.Rows, x.Cols)
	kernel.Affine(constant.Data, constant.Data, 0, c)
	return t.Add(x, constant)
}
