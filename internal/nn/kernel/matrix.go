package kernel

import "slices"

// A Matrix views Data as a table: element (i, j) lies at the sum of the i'th
// offset of Rows and the j'th offset of Cols. That describes a row-major matrix,
// its transpose, and all the patches of a picture, none of them with a copy.
type Matrix struct {
	Data       []float32
	Rows, Cols Axis
}

// RowMajor views data as rows×cols, one row after another.
func RowMajor(data []float32, rows, cols int) Matrix {
	return Matrix{data, Strided(rows, cols), Strided(cols, 1)}
}

// T views the same data transposed.
func (m Matrix) T() Matrix { return Matrix{m.Data, m.Cols, m.Rows} }

// fits reports whether every element lies inside m.Data.
func (m *Matrix) fits() bool {
	return m.Rows.n == 0 || m.Cols.n == 0 || m.Rows.last()+m.Cols.last() < len(m.Data)
}

// An Axis is the offsets of a matrix's rows or of its columns. They never
// decrease, so the last one bounds them all.
type Axis struct {
	n, stride int
	offsets   []int32 // nil stands for 0, 1, 2, …; either way in units of stride
}

// Strided returns the n offsets 0, stride, 2×stride and so on.
func Strided(n, stride int) Axis {
	if n < 0 || stride < 0 {
		panic("kernel: negative length or stride")
	}
	return Axis{n: n, stride: stride}
}

// Gathered returns an axis of a copy of the offsets, which must ascend from zero or above.
func Gathered(offsets []int32) Axis {
	if !slices.IsSorted(offsets) || len(offsets) > 0 && offsets[0] < 0 {
		panic("kernel: offsets must ascend from zero or above")
	}
	return Axis{len(offsets), 1, slices.Clone(offsets)}
}

// First returns the first n offsets of a.
func (a Axis) First(n int) Axis {
	if n < 0 || n > a.n {
		panic("kernel: prefix is longer than its axis")
	}
	a.n = n
	return a
}

func (a *Axis) last() int {
	if a.offsets == nil {
		return (a.n - 1) * a.stride
	}
	return int(a.offsets[a.n-1])
}

func (a *Axis) contiguous() bool { return a.offsets == nil && a.stride == 1 }

// block returns n offsets from the i'th on, as base + table[·]×a.stride. With
// every axis in this one form, one kernel serves all layouts.
func (a *Axis) block(i, n int) (base int, table []int32) {
	if a.offsets == nil {
		return i * a.stride, counting[:n]
	}
	return 0, a.offsets[i : i+n]
}

var counting = func() (table [max(blockRows, blockDepth)]int32) {
	for i := range table {
		table[i] = int32(i)
	}
	return table
}()

// Transpose sets dst, cols×rows, to the transpose of src, rows×cols. Both are
// row-major, and they must not overlap.
func Transpose(dst, src []float32, rows, cols int) {
	if rows < 0 || cols < 0 || len(dst) != rows*cols || len(src) != rows*cols {
		panic("kernel: transpose of mismatched sizes")
	}
	if rows == 1 || cols == 1 {
		copy(dst, src)
		return
	}
	transposeStrided(dst, src, rows, cols, rows, cols)
}

// transposeStrided is [Transpose] for matrices whose rows lie the given strides apart.
func transposeStrided(dst, src []float32, dstStride, srcStride, rows, cols int) {
	wholeRows, wholeCols := rows&^(strip-1), cols&^(strip-1)
	for j := 0; j < wholeCols && wholeRows > 0; j += strip {
		active.transpose(dst[j*dstStride:], src[j:], dstStride, srcStride, wholeRows)
	}
	for i := range rows {
		j := wholeCols
		if i >= wholeRows {
			j = 0
		}
		for ; j < cols; j++ {
			dst[j*dstStride+i] = src[i*srcStride+j]
		}
	}
}
