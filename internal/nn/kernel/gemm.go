package kernel

import "sync"

// A product is cut into blocks whose operands stay in a 512 KB cache, so a dense
// one packs nothing. Each element is one chain of multiply-adds in order of depth,
// wherever the cuts fall, which is why neither the tile shape nor the number of
// threads shows in the result.
const (
	blockRows  = 96 // a multiple of every tile height
	blockDepth = 512

	// parallelWork is the fewest multiply-adds worth sharing: some 150 µs,
	// against the tens of µs that it takes to wake a core.
	parallelWork = 1 << 24
)

// Options are the steps fused into a product. The zero value overwrites c.
type Options struct {
	Bias       []float32 // added to every row; not with Accumulate
	Accumulate bool      // add to what c holds
	ReLU       bool      // last, replace negative elements by zero
	Parallel   bool      // use all cores if the product is large; the result is the same
}

// Gemm sets c to a×b. Any layout will do for a, so aᵀ×b is Gemm(c, a.T(), b, …).
// The rows of b and c must be contiguous, and those of b evenly spaced: for
// a×bᵀ, [Transpose] b first. Rows of c must not overlap each other, a or b.
//
// The zeros of a may be skipped, so an infinity or NaN in b that meets only those may not show in c.
func Gemm(c, a, b Matrix, o Options) {
	rows, depth, cols := c.Rows.n, a.Cols.n, c.Cols.n
	switch {
	case a.Rows.n != rows || b.Rows.n != depth || b.Cols.n != cols:
		panic("kernel: product of mismatched shapes")
	case !c.Cols.contiguous() || !b.Cols.contiguous() || b.Rows.offsets != nil:
		panic("kernel: product of unsupported layouts")
	case !c.fits() || !a.fits() || !b.fits():
		panic("kernel: matrix is larger than its data")
	case o.Bias != nil && (len(o.Bias) != cols || o.Accumulate):
		panic("kernel: bias of the wrong length, or with Accumulate")
	case cols == 0:
		return
	}
	p := product{c, a, b, o}
	if o.Parallel && rows*depth*cols >= parallelWork {
		s := sharedProducts.Get().(*sharedProduct)
		s.product = p
		s.team.Run((rows+blockRows-1)/blockRows, s)
		s.product = product{}
		sharedProducts.Put(s)
		return
	}
	p.compute(span{0, rows})
}

type product struct {
	c, a, b Matrix
	Options
}

type sharedProduct struct {
	product
	team Team
}

var sharedProducts = sync.Pool{New: func() any { return new(sharedProduct) }}

// A panel is the work of one kernel call: a few columns of one block. Assembly
// reads its fields by name.
type panel struct {
	c, a, b, bias       []float32 // sums start from bias unless it is nil
	cRows, aRows, aCols []int32   // offsets, in units of the strides
	cRowStride          int
	aRowStride          int
	aColStride          int
	bRowStride          int
	rows, depth, cols   int
	accumulate, relu    bool
}

// A span is n consecutive rows or columns.
type span struct{ from, n int }

func (s span) end() int { return s.from + s.n }

// part returns at most n of the span, from i on.
func (s span) part(i, n int) span { return span{i, min(n, s.end()-i)} }

// Do computes one block of rows.
func (p *sharedProduct) Do(_, block int) {
	p.compute(span{0, p.c.Rows.n}.part(block*blockRows, blockRows))
}

func (p *product) compute(rows span) {
	if !p.suitsSparse() {
		p.dense(rows, span{0, p.a.Cols.n}, span{0, p.c.Cols.n})
		return
	}
	for i := rows.from; i < rows.end(); i += sparseRows {
		p.sparse(rows.part(i, sparseRows))
	}
}

// dense adds some of their terms to some of the sums in c. It must be given the terms in order.
func (p *product) dense(rows, terms, cols span) {
	for i := rows.from; i < rows.end(); i += blockRows {
		p.denseBlock(rows.part(i, blockRows), terms, cols)
	}
}

func (p *product) denseBlock(rows, terms, cols span) {
	q := panel{
		cRowStride: p.c.Rows.stride,
		aRowStride: p.a.Rows.stride,
		aColStride: p.a.Cols.stride,
		bRowStride: p.b.Rows.stride,
		rows:       rows.n,
	}
	var cRow, aRow, aCol int
	cRow, q.cRows = p.c.Rows.block(rows.from, rows.n)
	aRow, q.aRows = p.a.Rows.block(rows.from, rows.n)
	// A product of no depth still makes one pass, to write its bias or zeros.
	for k := terms.from; k == 0 || k < terms.end(); k += blockDepth {
		q.depth = min(blockDepth, terms.end()-k)
		q.accumulate = p.Accumulate || k > 0
		q.relu = p.ReLU && k+q.depth == p.a.Cols.n
		aCol, q.aCols = p.a.Cols.block(k, q.depth)
		for j := cols.from; j < cols.end(); j += q.cols {
			q.cols = active.width(cols.end() - j)
			q.c, q.bias = p.c.Data[cRow+j:], nil
			if q.depth > 0 {
				q.a, q.b = p.a.Data[aRow+aCol:], p.b.Data[k*q.bRowStride+j:]
			}
			if p.Bias != nil && k == 0 {
				q.bias = p.Bias[j:]
			}
			active.multiply(q)
		}
	}
}

var one = []float32{1}

// AddColumnSums adds the sum of each column of m to dst. The layout of m is as for b in [Gemm].
func AddColumnSums(dst []float32, m Matrix) {
	ones := Matrix{one, Strided(1, 0), Strided(m.Rows.n, 0)}
	Gemm(RowMajor(dst, 1, len(dst)), ones, m, Options{Accumulate: true})
}

// AddToRows adds x to each row of m, and then applies a ReLU if asked. The layout of m is as for c in [Gemm].
func AddToRows(m Matrix, x []float32, relu bool) {
	ones := Matrix{one, Strided(m.Rows.n, 0), Strided(1, 0)}
	Gemm(m, ones, RowMajor(x, 1, len(x)), Options{Accumulate: true, ReLU: relu})
}
