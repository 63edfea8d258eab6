package nn

import (
	"math"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// SOAP's constants, which are of the usual order and were not tuned.
const (
	soapBeta1 = 0.95
	soapBeta2 = 0.99 // also the share of a covariance that a step keeps

	// refreshSteps is the number of steps between updates of the eigenvectors.
	refreshSteps = 10

	// ridge is added to a covariance's diagonal, as a share of its trace. It is some 100
	// roundings of a float32, so that a singular covariance still gives a whole basis.
	ridge = 1e-5
)

// A SOAP trainer is a [Trainer] that runs Adam in other coordinates: the eigenvectors
// of the covariances of the rows and of the columns of each layer's gradient. The method
// is known as SOAP (Shampoo with Adam in the preconditioner's eigenbasis).
//
// It needs far fewer steps than Adam where a network must become precise. A step costs
// O(io(i + o)) more for a layer of i inputs and o outputs, whatever the batch.
type SOAP struct {
	*Trainer
	layers []*rotatedLayer
}

// NewSOAP returns a trainer that takes over from tr, which must be a new trainer of params.
func NewSOAP(tr *Trainer, params ...*Params) *SOAP {
	s := &SOAP{Trainer: tr}
	for _, p := range params {
		for rest := p.weights; len(rest) > 0; {
			parts := 1
			if len(rest) > 1 && len(rest[1].shape) == 1 && rest[1].Cols == rest[0].Cols {
				parts = 2 // a bias is one more row of its layer
			}
			s.layers, rest = append(s.layers, newRotatedLayer(rest[:parts])), rest[parts:]
		}
	}
	return s
}

// Step is like [Trainer.Step].
func (s *SOAP) Step(rate float32, shards int, loss func(t *Tape, shard int) *Value) float32 {
	// At a rate of zero, the trainer moves no weight, and leaves the sum of the shards' gradients in the first.
	mean := s.Trainer.Step(0, shards, loss)
	gradient, scale := s.pass.grads[0], s.update.step.Scale

	correction := math.Sqrt(1 - math.Pow(soapBeta2, float64(s.steps)))
	step := kernel.AdamStep{
		Scale:   1,
		Beta1:   soapBeta1,
		Beta2:   soapBeta2,
		Rate:    rate * float32(correction/(1-math.Pow(soapBeta1, float64(s.steps)))),
		Epsilon: float32(epsilon * correction),
	}
	for _, l := range s.layers {
		rest := l.x.Data
		for _, w := range l.parts {
			kernel.Affine(rest[:len(w.Data)], gradient[s.slots[w]:][:len(w.Data)], scale, 0)
			rest = rest[len(w.Data):]
		}
		l.observe()
		l.move(step, 1-rate*s.Decay)
		if s.steps%refreshSteps == 1 {
			l.refresh()
		}
	}
	return mean
}

// A rotatedLayer is SOAP's state for one layer.
type rotatedLayer struct {
	parts       []*weight // stacked, they have the shape of the matrices below
	rows, cols  eigenbasis
	m, v        Matrix // Adam's moments, in the eigenbases
	x, y, spare Matrix // scratch space; x holds the gradient at the start of a step
}

func newRotatedLayer(parts []*weight) *rotatedLayer {
	rows, cols := 0, parts[0].Cols
	for _, w := range parts {
		rows += w.Rows
	}
	l := &rotatedLayer{parts: parts, rows: newEigenbasis(rows), cols: newEigenbasis(cols)}
	for _, m := range []*Matrix{&l.m, &l.v, &l.x, &l.y, &l.spare} {
		*m = NewMatrix(rows, cols)
	}
	return l
}

// observe adds the gradient to the covariances.
func (l *rotatedLayer) observe() {
	transposed := Matrix{l.x.Cols, l.x.Rows, l.y.Data}
	kernel.Transpose(transposed.Data, l.x.Data, l.x.Rows, l.x.Cols)
	l.rows.observe(transposed)
	l.cols.observe(l.x)
}

// move takes a step of Adam in the eigenbases. Keep is the share of a weight that decay leaves.
func (l *rotatedLayer) move(step kernel.AdamStep, keep float32) {
	l.rotate(l.x)
	clear(l.y.Data)
	kernel.Adam(l.y.Data, l.m.Data, l.v.Data, l.x.Data, step)
	l.rotateBack(l.y)
	change := l.y.Data
	for _, w := range l.parts {
		if len(w.shape) > 1 {
			kernel.Affine(w.Data, w.Data, keep, 0)
		}
		kernel.Add(w.Data, change[:len(w.Data)])
		change = change[len(w.Data):]
	}
}

// refresh updates the eigenbases, and carries the first moment over to them. The second adapts by itself.
func (l *rotatedLayer) refresh() {
	l.rotateBack(l.m)
	l.rows.refresh()
	l.cols.refresh()
	l.rotate(l.m)
}

func (l *rotatedLayer) rotate(m Matrix)     { l.multiply(l.rows.vectors, m, l.cols.transposed) }
func (l *rotatedLayer) rotateBack(m Matrix) { l.multiply(l.rows.transposed, m, l.cols.vectors) }

// multiply sets m to left×m×right.
func (l *rotatedLayer) multiply(left, m, right Matrix) {
	kernel.Gemm(l.spare.view(), left.view(), m.view(), kernel.Options{})
	kernel.Gemm(m.view(), l.spare.view(), right.view(), kernel.Options{})
}

// An eigenbasis follows the eigenvectors of a running covariance.
type eigenbasis struct {
	covariance          Matrix // up to a factor
	vectors, transposed Matrix // orthonormal rows, and the same as columns
}

func newEigenbasis(n int) eigenbasis {
	b := eigenbasis{NewMatrix(n, n), NewMatrix(n, n), NewMatrix(n, n)}
	for i := range n {
		b.vectors.Row(i)[i], b.transposed.Row(i)[i] = 1, 1
	}
	return b
}

// observe adds the rows of x to the covariance.
func (b eigenbasis) observe(x Matrix) {
	kernel.Affine(b.covariance.Data, b.covariance.Data, soapBeta2, 0)
	kernel.Gemm(b.covariance.view(), x.view().T(), x.view(), kernel.Options{Accumulate: true})
}

// refresh does one step of orthogonal iteration: it multiplies each vector by the
// covariance, and makes them orthonormal again by Gram-Schmidt. It takes O(n³) time.
func (b eigenbasis) refresh() {
	n, trace := b.vectors.Rows, float32(0)
	for i := range n {
		trace += b.covariance.Row(i)[i]
	}
	if trace < epsilon*epsilon { // the layer has had no gradient to speak of
		return
	}
	product := b.transposed // which is written afresh below
	kernel.Gemm(product.view(), b.vectors.view(), b.covariance.view(), kernel.Options{})
	for i := range n {
		v := b.vectors.Row(i)
		kernel.Affine(v, v, ridge, 0)
		kernel.Axpy(v, product.Row(i), 1/trace)
		for range 2 { // the second pass removes what rounding left of the earlier vectors
			for j := range i {
				kernel.Axpy(v, b.vectors.Row(j), -kernel.Dot(v, b.vectors.Row(j)))
			}
		}
		kernel.Affine(v, v, 1/norm(v), 0)
	}
	kernel.Transpose(b.transposed.Data, b.vectors.Data, n, n)
}
