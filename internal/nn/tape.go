package nn

import (
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// A Tape runs operations and owns their results. The zero value is for
// inference and computes no gradients; training tapes come from [Trainer.Step].
// Once it has seen its largest computation, a tape allocates nothing.
//
// A tape is for one goroutine at a time, but many tapes may share weights.
type Tape struct {
	arena  arena
	values []*Value // the first used are live, in order of creation; the rest await reuse
	used   int

	slots   map[*weight]int // where each trained weight's gradient starts in grads
	grads   []float32
	sharing bool // other shards keep the other cores busy

	// Weights do not change during a step, so one transpose serves all their uses in all shards.
	step       int
	transposes map[*weight]transpose
}

type transpose struct {
	Matrix
	step int // in which it was made
}

// A Value is the result of an operation. It and its Data last until its tape is reset.
type Value struct {
	Matrix

	learns bool      // it depends on a weight that is being trained, so it needs a gradient
	grad   []float32 // nil until something flows into it

	// backward passes grad on to the operands, and may overwrite it or give it
	// away. It is a plain function, since a closure would be allocated at each
	// step; what it needs of the forward pass is in the fields below.
	backward func(t *Tape, y *Value)
	x, w, b  *Value  // operands: the input, then a weight or second input, then a bias
	source   *weight // of a value that is a weight
	act      Activation
	pooling  Pooling
	conv     *geometry
	factor   float32
	saved    []float32
	indices  []int   // keeps its capacity across resets
	winners  []int32 // likewise
}

var spareTapes = sync.Pool{New: func() any { return new(Tape) }}

// Infer runs f on a spare tape, and returns a copy of its result.
func Infer(f func(t *Tape) *Value) Matrix {
	t := spareTapes.Get().(*Tape)
	defer spareTapes.Put(t)
	t.Reset()
	v := f(t)
	return Matrix{v.Rows, v.Cols, slices.Clone(v.Data)}
}

// Reset invalidates all the tape's values, so that their memory can be used again.
func (t *Tape) Reset() {
	t.used = 0
	t.arena.reset()
}

// Input returns a matrix of zeros for the caller to fill. It gets no gradient.
func (t *Tape) Input(rows, cols int) *Value {
	return t.Const(Matrix{rows, cols, t.arena.zeros(rows * cols)})
}

// Const wraps m without copying it. It gets no gradient.
func (t *Tape) Const(m Matrix) *Value {
	m.mustBe("Const", m.Rows, m.Cols)
	if t.used == len(t.values) {
		t.values = append(t.values, new(Value))
	}
	v := t.values[t.used]
	t.used++
	*v = Value{Matrix: m, indices: v.indices[:0], winners: v.winners[:0]}
	return v
}

// weight returns w as an operand, wired to its gradient if it is being trained.
func (t *Tape) weight(w *weight) *Value {
	v := t.Const(w.Matrix)
	v.source = w
	if at, ok := t.slots[w]; ok {
		v.learns, v.grad = true, t.grads[at:at+len(w.Data)]
	}
	return v
}

// record returns m as the result of an operation on x and, unless it is nil, w.
func (t *Tape) record(m Matrix, backward func(*Tape, *Value), x, w *Value) *Value {
	y := t.Const(m)
	y.backward, y.x, y.w = backward, x, w
	y.learns = x.learns || w != nil && w.learns
	return y
}

// matrix returns a matrix from the arena, not cleared.
func (t *Tape) matrix(rows, cols int) Matrix {
	return Matrix{rows, cols, t.arena.take(rows * cols)}
}

func (t *Tape) transpose(m Matrix) Matrix {
	mt := t.matrix(m.Cols, m.Rows)
	kernel.Transpose(mt.Data, m.Data, m.Rows, m.Cols)
	return mt
}

// transposed returns the transpose of w, for reading only.
func (t *Tape) transposed(w *weight) Matrix {
	kept, ok := t.transposes[w]
	if !ok {
		kept.Matrix = NewMatrix(w.Cols, w.Rows)
	}
	if !ok || kept.step != t.step {
		kernel.Transpose(kept.Data, w.Data, w.Rows, w.Cols)
		t.transposes[w] = transpose{kept.Matrix, t.step}
	}
	return kept.Matrix
}

func (t *Tape) gemm(c, a, b kernel.Matrix, o kernel.Options) {
	o.Parallel = !t.sharing
	kernel.Gemm(c, a, b, o)
}

// gradient returns v's gradient as a matrix.
func (v *Value) gradient() Matrix { return Matrix{v.Rows, v.Cols, v.grad} }

// sink returns v's gradient for the caller to add to.
func (t *Tape) sink(v *Value) Matrix {
	if v.grad == nil {
		v.grad = t.arena.zeros(len(v.Data))
	}
	return v.gradient()
}

// receive adds grad to v's gradient, and may keep the slice. Most values are used
// once, so most gradients are neither cleared nor copied.
func (v *Value) receive(grad []float32) {
	if v.grad == nil {
		v.grad = grad
	} else {
		kernel.Add(v.grad, grad)
	}
}

// backward adds the gradient of loss to t.grads.
func (t *Tape) backward(loss *Value) {
	loss.mustBe("the loss", 1, 1)
	t.sink(loss).Data[0] = 1
	for i := t.used - 1; i >= 0; i-- {
		if v := t.values[i]; v.learns && v.grad != nil && v.backward != nil {
			v.backward(t, v)
		}
	}
}

// An arena hands out slices of one buffer. What does not fit comes from the
// heap, and the next reset makes room for it.
type arena struct {
	buffer []float32
	used   int
	free   [][]float32 // the last few slices that were released, the newest last
}

// maxFree bounds the search of a take. Older slices have left the cache anyway.
const maxFree = 8

// cacheLine is in floats. A vector that straddles two lines takes twice as long to load.
const cacheLine = 16

func roundToLine(n int) int { return (n + cacheLine - 1) &^ (cacheLine - 1) }

// take returns n floats, not cleared.
func (a *arena) take(n int) []float32 {
	for i, s := range slices.Backward(a.free) {
		if len(s) == n {
			a.free = slices.Delete(a.free, i, i+1)
			return s
		}
	}
	start := a.used
	a.used += roundToLine(n)
	if a.used > len(a.buffer) {
		return make([]float32, n)
	}
	return a.buffer[start : start+n : start+n]
}

// release offers s, which nothing may use again, to a take of the same length. A
// chain of layers thus passes its gradient between two slices that stay in cache.
func (a *arena) release(s []float32) {
	if len(a.free) == maxFree {
		a.free = slices.Delete(a.free, 0, 1)
	}
	a.free = append(a.free, s)
}

func (a *arena) zeros(n int) []float32 {
	s := a.take(n)
	clear(s)
	return s
}

func (a *arena) reset() {
	if a.used > len(a.buffer) {
		a.buffer = make([]float32, roundToLine(a.used+a.used/4))
	}
	a.used, a.free = 0, a.free[:0]
}
