// Package nn trains and runs small float32 networks.
//
// Layers are declared on a [Params], which owns their weights. A [Tape] applies
// them to matrices that have one sample to a row. A [Trainer] hands out tapes
// that also record, plays them backward for gradients, and updates the weights.
// [Marshal] and [Unmarshal] keep weights in safetensors files.
//
// Mismatched shapes are bugs in the caller, and panic. A bad file is an error.
package nn

import (
	"fmt"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// A Matrix is Rows×Cols numbers, one row after another.
type Matrix struct {
	Rows, Cols int
	Data       []float32
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix {
	return Matrix{rows, cols, make([]float32, rows*cols)}
}

// Row returns row i, not a copy of it.
func (m Matrix) Row(i int) []float32 {
	return m.Data[i*m.Cols : (i+1)*m.Cols : (i+1)*m.Cols]
}

func (m Matrix) view() kernel.Matrix { return kernel.RowMajor(m.Data, m.Rows, m.Cols) }

// mustBe panics, blaming op, unless m is rows×cols.
func (m Matrix) mustBe(op string, rows, cols int) {
	if m.Rows != rows || m.Cols != cols || len(m.Data) != rows*cols {
		panic(fmt.Sprintf("nn: %s got a %d×%d matrix of %d numbers, want %d×%d",
			op, m.Rows, m.Cols, len(m.Data), rows, cols))
	}
}

// Argmax returns the index of the first largest element of x, or -1 if x is empty.
func Argmax(x []float32) int {
	best := -1
	for i, v := range x {
		if best < 0 || v > x[best] {
			best = i
		}
	}
	return best
}
