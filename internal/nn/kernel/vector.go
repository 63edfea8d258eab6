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

// Mul sets each element of dst to the product of those of x and y.
func Mul(dst, x, y []float32) {
	n := whole(len(dst), len(x), len(y))
	active.mul(dst[:n], x[:n], y[:n])
	mul(dst[n:], x[n:], y[n:])
}

// MulSign sets each element of dst to that of x times the sign of that of y: -1, 0 or 1.
func MulSign(dst, x, y []float32) {
	n := whole(len(dst), len(x), len(y))
	active.mulSign(dst[:n], x[:n], y[:n])
	mulSign(dst[n:], x[n:], y[n:])
}

// Min sets each element of dst to the lesser of those of x and y.
func Min(dst, x, y []float32) {
	n := whole(len(dst), len(x), len(y))
	active.minimum(dst[:n], x[:n], y[:n])
	minimum(dst[n:], x[n:], y[n:])
}

// Max sets each element of dst to the greater of those of x and y.
func Max(dst, x, y []float32) {
	n := whole(len(dst), len(x), len(y))
	active.maximum(dst[:n], x[:n], y[:n])
	maximum(dst[n:], x[n:], y[n:])
}

// Claim takes grad back through a maximum or minimum y to one of its operands, x.
// Where x equals y, it moves grad to dst and leaves zero; elsewhere it zeroes dst.
func Claim(dst, grad, x, y []float32) {
	n := whole(len(dst), len(grad), len(x), len(y))
	active.claim(dst[:n], grad[:n], x[:n], y[:n])
	claim(dst[n:], grad[n:], x[n:], y[n:])
}

// reach is the |x| beyond which [Decay] returns zero, and not 10⁻¹³ or less. That keeps
// slow denormal numbers out of the gradients of a confident network.
const reach = 30

// Decay sets each element of dst to e^-|x|. The two slices may be the same.
func Decay(dst, x []float32) {
	n := whole(len(dst), len(x))
	active.decay(dst[:n], x[:n])
	decay(dst[n:], x[n:])
}

// Sigmoid sets dst to the logistic function of x. The two must not overlap.
func Sigmoid(dst, x []float32) {
	Decay(dst, x)
	n := whole(len(dst))
	active.logistic(dst[:n], x[:n])
	logistic(dst[n:], x[n:])
}

// Tanh sets dst to the hyperbolic tangent of x.
func Tanh(dst, x []float32) {
	n := whole(len(dst), len(x))
	active.tanh(dst[:n], x[:n])
	tanh(dst[n:], x[n:])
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
