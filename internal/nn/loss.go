package nn

import (
	"math"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// loss returns total divided by the rows of x. Every loss finds its derivative while
// computing its value, and passes it here as slope, so all share one backward step.
func (t *Tape) loss(x *Value, total float32, slope Matrix) *Value {
	y := t.record(t.matrix(1, 1), lossBackward, x, nil)
	y.factor, y.saved = 1/float32(max(x.Rows, 1)), slope.Data
	y.Data[0] = total * y.factor
	return y
}

func lossBackward(_ *Tape, y *Value) {
	kernel.Affine(y.saved, y.saved, y.grad[0]*y.factor, 0)
	y.x.receive(y.saved)
}

// SquaredError returns half the squared distance from a row of x to that of
// target, averaged over rows.
func (t *Tape) SquaredError(x *Value, target Matrix) *Value {
	target.mustBe("SquaredError", x.Rows, x.Cols)
	slope := t.matrix(x.Rows, x.Cols)
	copy(slope.Data, x.Data)
	kernel.Axpy(slope.Data, target.Data, -1)
	return t.loss(x, kernel.Dot(slope.Data, slope.Data)/2, slope)
}

// AbsoluteError returns the L1 distance from a row of x to that of target,
// averaged over rows.
func (t *Tape) AbsoluteError(x *Value, target Matrix) *Value {
	target.mustBe("AbsoluteError", x.Rows, x.Cols)
	miss, slope := t.Sub(t.Const(x.Matrix), t.Const(target)), t.matrix(x.Rows, x.Cols)
	for i := range slope.Data {
		slope.Data[i] = 1
	}
	kernel.MulSign(slope.Data, slope.Data, miss.Data)
	return t.loss(x, kernel.Dot(slope.Data, miss.Data), slope)
}

// GroupLasso returns the sum of [Dense.InputNorms]. As a penalty, it drives all
// the weights of a useless input to zero together.
func (t *Tape) GroupLasso(l Dense) *Value {
	w, slope := t.weight(l.weight), t.matrix(l.In, l.Out)
	y := t.record(t.matrix(1, 1), lossBackward, w, nil)
	y.factor, y.saved, y.Data[0] = 1, slope.Data, 0
	for i := range l.In {
		length := norm(w.Row(i))
		y.Data[0] += length
		kernel.Affine(slope.Row(i), w.Row(i), 1/max(length, epsilon), 0)
	}
	return y
}

// CrossEntropy returns the negative log of the probability that the softmax of
// a row gives to its label, averaged over rows.
func (t *Tape) CrossEntropy(logits *Value, labels []int) *Value {
	logits.mustBe("CrossEntropy", len(labels), logits.Cols)
	slope := t.matrix(logits.Rows, logits.Cols)
	var total float32
	for i, label := range labels {
		total += softmax(slope.Row(i), logits.Row(i)) - logits.Row(i)[label]
		slope.Row(i)[label]--
	}
	return t.loss(logits, total, slope)
}

// BinaryCrossEntropy returns the cross-entropy between the sigmoid of each logit
// and the probability in target, summed over columns and averaged over rows.
func (t *Tape) BinaryCrossEntropy(logits *Value, target Matrix) *Value {
	target.mustBe("BinaryCrossEntropy", logits.Rows, logits.Cols)
	slope := t.matrix(logits.Rows, logits.Cols)
	// Each element adds log(1 + e^-|z|). Logarithms are slow, so the terms are
	// multiplied, and one is taken whenever their product grows large.
	total, product := 0.0, 1.0
	kernel.Decay(slope.Data, logits.Data)
	for i, z := range logits.Data {
		e := slope.Data[i]
		p := 1 / (1 + e)
		if z < 0 {
			p *= e
		}
		slope.Data[i] = float32(p) - target.Data[i] // rounded first, even where the two steps could be fused
		total += float64(max(z, 0) - z*target.Data[i])
		if product *= 1 + float64(e); product > 1e300 {
			total, product = total+math.Log(product), 1
		}
	}
	return t.loss(logits, float32(total+math.Log(product)), slope)
}

// Contrastive returns the InfoNCE loss on the cosine similarities of rows,
// divided by temperature. Each row takes a softmax over all the others, and loses
// the mean negative log probability of those that share its label. A row alone
// with its label loses nothing, but still repels the others. The result is
// averaged over all rows.
func (t *Tape) Contrastive(x *Value, labels []int, temperature float32) *Value {
	x.mustBe("Contrastive", len(labels), x.Cols)
	n := x.Rows
	unit, scales := t.matrix(n, x.Cols), t.arena.take(n)
	for i := range n {
		scales[i] = inverseRoot(kernel.Dot(x.Row(i), x.Row(i)))
		kernel.Affine(unit.Row(i), x.Row(i), scales[i], 0)
	}
	pairs := t.matrix(n, n)
	t.gemm(pairs.view(), unit.view(), t.transpose(unit).view(), kernel.Options{})
	kernel.Affine(pairs.Data, pairs.Data, 1/temperature, 0)
	var total float32
	for i := range n {
		total += contrast(pairs.Row(i), labels, i)
	}

	// A similarity gives a gradient to both of its rows, less the part along each row, which would only change its length.
	slope := t.matrix(n, x.Cols)
	kernel.Add(pairs.Data, t.transpose(pairs).Data)
	t.gemm(slope.view(), pairs.view(), unit.view(), kernel.Options{})
	for i, scale := range scales {
		d := slope.Row(i)
		kernel.Axpy(d, unit.Row(i), -kernel.Dot(d, unit.Row(i)))
		kernel.Affine(d, d, scale/temperature, 0)
	}
	return t.loss(x, total, slope)
}

// contrast returns the loss of the row anchor, and replaces its logits by their derivatives.
func contrast(logits []float32, labels []int, anchor int) float32 {
	var positives, attraction float32
	for j, label := range labels {
		if j != anchor && label == labels[anchor] {
			positives++
			attraction += logits[j]
		}
	}
	if positives == 0 {
		clear(logits)
		return 0
	}
	logits[anchor] = float32(math.Inf(-1))
	loss := softmax(logits, logits) - attraction/positives
	for j, label := range labels {
		if j != anchor && label == labels[anchor] {
			logits[j] -= 1 / positives
		}
	}
	return loss
}

// Softmax sets dst to the probabilities that logits stand for. The two must
// have the same length, and may be the same slice.
func Softmax(dst, logits []float32) { softmax(dst, logits) }

// softmax also returns the log of the sum of the logits' exponentials.
func softmax(dst, logits []float32) float32 {
	top := float32(math.Inf(-1))
	for _, v := range logits {
		if v > top {
			top = v
		}
	}
	var total float32
	kernel.Affine(dst, logits, 1, -top)
	kernel.Decay(dst, dst)
	for _, e := range dst {
		total += e
	}
	kernel.Affine(dst, dst, 1/total, 0)
	return top + float32(math.Log(float64(total)))
}
