package kernel

import (
	"math/bits"
	"slices"
	"sync"
)

// A ReLU leaves about half of its outputs zero, and the same half of their
// gradients. A sparse product skips the terms in which such a zero is a factor.
// It adds the others in the same order as a dense one, so the result is the same
// for finite numbers.
//
// Each row of a has zeros of its own, so rows cannot share the loads of b, as
// they do in a tile. Every multiply-add then reads memory, and keeps pace only
// if that is the first-level cache. So b is copied there, a square at a time.
const (
	// square is the side of that square: 16 KB, half of the cache. A row of it has
	// enough AVX2 vectors to hide a multiply-add's latency, and a uint64 has a bit for each row.
	square = 64

	// sparseRows is how many rows of a use each copy of a square, and
	// fewestSparseRows how many it takes to repay the copying.
	sparseRows       = 256
	fewestSparseRows = 32
)

// sparseKernels are the parts of a sparse product. Each is given at least one
// row, and reads a square's width of each.
type sparseKernels struct {
	findNonzero func(dst []uint64, a []float32, stride int)
	pack        func(dst, b []float32, stride int)
	multiply    func(p *sparsePanel)
	densest     int // the greatest percentage of nonzero elements at which to use them
}

// A sparsePanel is the work of one call of a sparse kernel: the product of some
// rows of a with one square. Assembly reads its fields by name.
type sparsePanel struct {
	c, a, b, start                []float32 // sums begin at the rows of start
	nonzero                       []uint64  // for each row of a, a bit for each element that counts
	cStride, aStride, startStride int
	relu                          bool
}

type sparseScratch struct {
	b       [square * square]float32 // first, so that it is aligned
	a       [sparseRows * square]float32
	zeros   [square]float32
	nonzero [sparseRows]uint64
	panel   sparsePanel
}

var sparseScratches = sync.Pool{New: func() any { return new(sparseScratch) }}

// suitsSparse reports whether the sparse kernel can take p, and may gain by it.
func (p *product) suitsSparse() bool {
	a, c := &p.a, &p.c
	switch {
	case active.sparse == nil || c.Rows.n < fewestSparseRows || a.Cols.n < square/2 || c.Cols.n < square:
		return false
	case a.Rows.offsets != nil || a.Cols.offsets != nil || c.Rows.offsets != nil:
		return false
	case !a.Cols.contiguous() && !a.Rows.contiguous():
		return false
	}
	// This spares most dense matrices a scan, which would slow a narrow product by a tenth.
	return slices.Contains(a.Data[:min(len(a.Data), square)], 0)
}

// sparse computes at most sparseRows rows of c. It leaves to the dense kernel the columns
// of b that fill no square, and all terms from the first block of a that has few zeros.
func (p *product) sparse(rows span) {
	s := sparseScratches.Get().(*sparseScratch)
	defer sparseScratches.Put(s)
	depth, cols := p.a.Cols.n, p.c.Cols.n
	whole := cols &^ (square - 1)
	for k := 0; k < depth; k += square {
		terms := span{k, min(square, depth-k)}
		if 100*s.scan(&p.a, rows, terms) > active.sparse.densest*rows.n*terms.n {
			p.dense(rows, span{k, depth - k}, span{0, whole})
			break
		}
		for j := 0; j < whole; j += square {
			s.multiply(p, rows.from, terms, j)
		}
	}
	p.dense(rows, span{0, depth}, span{whole, cols - whole})
}

// scan makes a block of a the panel's, and returns how many of its elements are not zero.
func (s *sparseScratch) scan(a *Matrix, rows, cols span) (count int) {
	q, block := &s.panel, a.Data[rows.from*a.Rows.stride+cols.from*a.Cols.stride:]
	q.a, q.aStride, q.nonzero = s.a[:], square, s.nonzero[:rows.n]
	switch {
	case !a.Cols.contiguous():
		transposeStrided(q.a, block, square, a.Cols.stride, cols.n, rows.n)
	case cols.n < square: // the kernel would read past the end of a
		for i := range rows.n {
			copy(q.a[i*square:], block[i*a.Rows.stride:][:cols.n])
		}
	default:
		q.a, q.aStride = block, a.Rows.stride
	}
	active.sparse.findNonzero(q.nonzero, q.a, q.aStride)
	inside := ^uint64(0) >> (square - cols.n)
	for i := range q.nonzero {
		q.nonzero[i] &= inside
		count += bits.OnesCount64(q.nonzero[i])
	}
	return count
}

// multiply adds the product of the scanned block and a square of b to c, from row i and column j on.
func (s *sparseScratch) multiply(p *product, i int, terms span, j int) {
	active.sparse.pack(s.b[:terms.n*square], p.b.Data[terms.from*p.b.Rows.stride+j:], p.b.Rows.stride)
	q := &s.panel
	q.b, q.c, q.cStride = s.b[:], p.c.Data[i*p.c.Rows.stride+j:], p.c.Rows.stride
	switch {
	case p.Accumulate || terms.from > 0:
		q.start, q.startStride = q.c, q.cStride
	case p.Bias != nil:
		q.start, q.startStride = p.Bias[j:], 0
	default:
		q.start, q.startStride = s.zeros[:], 0
	}
	q.relu = p.ReLU && terms.end() == p.a.Cols.n
	active.sparse.multiply(q)
}
