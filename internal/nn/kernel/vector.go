package kernel

// whole returns how many of n elements fill whole vectors. The active kernel
// takes those, and the portable one the rest.
func whole(n int, others ...int) int {
	for _, other := range others {
		if other != n {
			panic("kernel: vectors of different lengths")
		}
	}
	return n &^ (grain - 1)
}

// Add adds x to dst.
func Add(dst, x []float32) { Axpy(dst, x, 1) }

// Axpy adds a×x to dst.
func Axpy(dst, x []float32, a float32) {
	n := whole(len(dst), len(x))
	active.axpy(dst[:n], x[:n], a)
	axpy(dst[n:], x[n:], a)
}

// Affine sets dst to a×x + b. The two slices may be the same.
func Affine(dst, x []float32, a, b float32) {
	n := whole(len(dst), len(x))
	active.affine(dst[:n], x[:n], a, b)
	affine(dst[n:], x[n:], a, b)
}

// ReLUGrad takes grad back through a ReLU whose output was y: it zeroes grad
// wherever y is not positive.
func ReLUGrad(grad, y []float32) {
	n := whole(len(grad), len(y))
	active.reluGrad(grad[:n], y[:n])
	reluGrad(grad[n:], y[n:])
}

// Dot returns the inner product of x and y.
func Dot(x, y []float32) float32 {
	n := whole(len(x), len(y))
	return active.dot(x[:n], y[:n]) + dot(x[n:], y[n:])
}

// Sum returns the sum of x.
func Sum(x []float32) float32 {
	n := whole(len(x))
	return active.sum(x[:n]) + sum(x[n:])
}

// An AdamStep holds the coefficients of one update.
type AdamStep struct {
	Scale        float32 // multiplies the gradient first
	Beta1, Beta2 float32 // the share of each moment that is kept
	Rate         float32 // with the moments' bias correction folded in
	Epsilon      float32
}

// The moments of an idle weight decay toward denormal numbers, which some
// processors handle a hundred times more slowly. So gradients and first moments
// below tiny count as zero, and second moments stop at tiny². A thousandth of
// that is still normal, and tiny is far below any useful Epsilon.
const tiny = 1e-15

// Adam updates the weights w, and their moments m and v, from the gradient g.
func Adam(w, m, v, g []float32, s AdamStep) {
	n := whole(len(w), len(m), len(v), len(g))
	active.adam(w[:n], m[:n], v[:n], g[:n], s)
	adam(w[n:], m[n:], v[n:], g[n:], s)
}
