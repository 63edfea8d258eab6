package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/likewise/likewise/internal/dev/need"
)

func (a Axis) offset(i int) int {
	if a.offsets != nil {
		return int(a.offsets[i])
	}
	return i * a.stride
}

func (m Matrix) at(i, j int) *float32 { return &m.Data[m.Rows.offset(i)+m.Cols.offset(j)] }

func slowGemm(c, a, b Matrix, o Options) {
	for i := range c.Rows.n {
		for j := range c.Cols.n {
			var total float64
			if o.Accumulate {
				total = float64(*c.at(i, j))
			} else if o.Bias != nil {
				total = float64(o.Bias[j])
			}
			for k := range a.Cols.n {
				total += float64(*a.at(i, k)) * float64(*b.at(k, j))
			}
			if o.ReLU {
				total = max(total, 0)
			}
			*c.at(i, j) = float32(total)
		}
	}
}

// uneven returns n offsets that lie at least gap apart.
func uneven(rng *rand.Rand, n, gap int) Axis {
	offsets, next := make([]int32, n), 0
	for i := range offsets {
		next += rng.IntN(3)
		offsets[i] = int32(next)
		next += gap
	}
	return Gathered(offsets)
}

// filled returns a random matrix whose data ends with its last element.
func filled(rng *rand.Rand, rows, cols Axis) Matrix {
	m := Matrix{Rows: rows, Cols: cols}
	if rows.n > 0 && cols.n > 0 {
		m.Data = random(rng, rows.last()+cols.last()+1)
	}
	return m
}

// checkGemm tries one size, with layouts and options drawn at random. The gaps
// between the rows of c are compared too, and so serve as guards.
func checkGemm(t *testing.T, rng *rand.Rand, rows, depth, cols int) {
	t.Helper()
	spaced := func(rows, cols int) Matrix { return filled(rng, Strided(rows, cols+rng.IntN(3)), Strided(cols, 1)) }
	a := []Matrix{
		spaced(rows, depth),
		spaced(depth, rows).T(),
		filled(rng, uneven(rng, rows, 0), uneven(rng, depth, 0)),
	}[rng.IntN(3)]
	b := spaced(depth, cols)
	c := []Matrix{spaced(rows, cols), filled(rng, uneven(rng, rows, cols), Strided(cols, 1))}[rng.IntN(2)]
	o := []Options{{}, {Accumulate: true}, {Bias: guarded(t, random(rng, cols))}}[rng.IntN(3)]
	o.ReLU = rng.IntN(2) == 0

	guard := func(m Matrix) Matrix { return Matrix{guarded(t, m.Data), m.Rows, m.Cols} }
	what, tolerance := fmt.Sprintf("%d×%d×%d", rows, depth, cols), 1e-6*float64(depth+1)
	got := agree(t, what, tolerance, func() []float32 {
		c := guard(c)
		Gemm(c, guard(a), guard(b), o)
		return c.Data
	})
	slowGemm(c, a, b, o)
	requireClose(t, what, got, c.Data, tolerance)
}

func TestGemm(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for rows := range 18 { // every tile, and every mask
		for cols := range 83 {
			checkGemm(t, rng, rows, rng.IntN(12), cols)
		}
	}
	trials := 3
	if need.All() && !testing.Short() {
		trials = 30
	}
	for range trials { // across the edges of blocks
		checkGemm(t, rng, blockRows-2+rng.IntN(5), blockDepth-2+rng.IntN(5), 1+rng.IntN(70))
	}
}

func TestReLUKeepsNaN(t *testing.T) {
	eachSet(func(name string) {
		c, nan := []float32{0}, []float32{float32(math.NaN())}
		Gemm(RowMajor(c, 1, 1), RowMajor(nan, 1, 1), RowMajor(one, 1, 1), Options{ReLU: true})
		if !math.IsNaN(float64(c[0])) {
			t.Errorf("%s hid a NaN as %v", name, c[0])
		}
	})
}

func TestAddColumnSums(t *testing.T) {
	got := agree(t, "sums", 0, func() []float32 {
		dst := guarded(t, []float32{10, 20, 30})
		AddColumnSums(dst, RowMajor(guarded(t, []float32{1, 2, 3, 4, 5, 6}), 2, 3))
		return dst
	})
	requireClose(t, "sums", got, []float32{15, 27, 39}, 0)
}

func TestAddToRows(t *testing.T) {
	for relu, want := range map[bool][]float32{false: {11, -1, 13, 1}, true: {11, 0, 13, 1}} {
		got := agree(t, "rows", 0, func() []float32 {
			m := guarded(t, []float32{1, 2, 3, 4})
			AddToRows(RowMajor(m, 2, 2), guarded(t, []float32{10, -3}), relu)
			return m
		})
		requireClose(t, "rows", got, want, 0)
	}
}

func TestParallelGemmIsTheSame(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow under emulation")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	const rows, depth, cols = 401, 600, parallelWork/(401*600) + 1
	rng := rand.New(rand.NewPCG(5, 5))
	a, b := RowMajor(random(rng, rows*depth), rows, depth), RowMajor(random(rng, depth*cols), depth, cols)
	thin(rng, a.Data[:rows*depth/2], 40) // so that some blocks are sparse
	serial, parallel := make([]float32, rows*cols), make([]float32, rows*cols)
	Gemm(RowMajor(serial, rows, cols), a, b, Options{})
	Gemm(RowMajor(parallel, rows, cols), a, b, Options{Parallel: true})
	if !slices.Equal(serial, parallel) {
		t.Error("four threads gave another product than one")
	}
}

// BenchmarkMatMul times products against gonum's, in turns, both free to use all cores.
func BenchmarkMatMul(b *testing.B) {
	rng := rand.New(rand.NewPCG(6, 6))
	for _, size := range [][3]int{{512, 512, 512}, {7744, 128, 128}, {189, 32, 128}, {189, 128, 32}, {4096, 288, 48}, {4096, 25, 16}, {9, 32, 128}} {
		m, k, n := size[0], size[1], size[2]
		b.Run(fmt.Sprintf("%dx%dx%d", m, k, n), func(b *testing.B) {
			x, y, z := random(rng, m*k), random(rng, k*n), make([]float32, m*n)
			runs := 1 + parallelWork/(m*k*n) // so that a turn outlasts reading the clock
			turn := func(multiply func()) time.Duration {
				start := time.Now()
				for range runs {
					multiply()
				}
				return time.Since(start)
			}
			var ours, theirs time.Duration
			for b.Loop() {
				ours += turn(func() { Gemm(RowMajor(z, m, n), RowMajor(x, m, k), RowMajor(y, k, n), Options{Parallel: true}) })
				theirs += turn(func() { gonum.Implementation{}.Sgemm(blas.NoTrans, blas.NoTrans, m, n, k, 1, x, k, y, n, 0, z, n) })
			}
			products := float64(b.N * runs)
			b.ReportMetric(float64(ours)/products, "ns/op")
			b.ReportMetric(2*float64(m*k*n)*products/float64(ours), "GFLOP/s")
			b.ReportMetric(float64(theirs)/float64(ours), "x-gonum")
		})
	}
}
