// Package kernel holds the float32 loops in which networks spend their time.
//
// Each comes in AVX-512, AVX2, NEON and portable Go, and the best that the
// processor has is chosen at start-up. GODEBUG=cpu.avx512f=off rules out the
// first, and GODEBUG=cpu.all=off the first two. The assembly versions round in
// the same order, so they agree to the bit, but for the sign of a zero; the
// portable one agrees with them to within rounding error.
//
// The destination comes first in every call. Operands of mismatched size are a
// bug in the caller, and panic before assembly, which checks nothing, sees them.
package kernel

//go:generate go run -C gen . -out kernel_amd64.s

// A set is the kernels of one instruction set. Those that take slices are given
// equal lengths that are multiples of grain.
type set struct {
	name      string
	width     func(cols int) int // how many of the remaining columns the next panel takes
	multiply  func(p panel)
	transpose func(dst, src []float32, dstStride, srcStride, rows int) // of strip columns
	dot       func(x, y []float32) float32
	sum       func(x []float32) float32
	gatherMax func(p gatherPanel) // nil where only the portable version exists
	elementwise
	sparse *sparseKernels // nil if all products are dense
}

type elementwise struct {
	axpy     func(y, x []float32, a float32)
	affine   func(dst, x []float32, a, b float32)
	reluGrad func(grad, y []float32)
	adam     func(w, m, v, g []float32, s AdamStep)
	mul      func(dst, x, y []float32)
	mulSign  func(dst, x, y []float32)
	minimum  func(dst, x, y []float32)
	maximum  func(dst, x, y []float32)
	claim    func(dst, grad, x, y []float32)
	decay    func(dst, x []float32)
	logistic func(e, x []float32)
	tanh     func(dst, x []float32)
}

const (
	grain = 16 // floats in the widest vector
	strip = 8  // side of the squares that are transposed in registers
)

var (
	sets   = append(accelerated(), portable) // all that can run here, best first
	active = sets[0]
)

// Name returns the instruction set in use: "avx512", "avx2", "neon" or "portable".
func Name() string { return active.name }
