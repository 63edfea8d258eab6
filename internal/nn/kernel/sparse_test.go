package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// thin sets elements of x to zero at random, so that about percent of them remain.
func thin(rng *rand.Rand, x []float32, percent int) []float32 {
	for i := range x {
		if rng.IntN(100) >= percent {
			x[i] *= 0 // of either sign
		}
	}
	return x
}

// denseGemm is Gemm with no zero skipped.
func denseGemm(c, a, b Matrix, o Options) {
	defer func(k *sparseKernels) { active.sparse = k }(active.sparse)
	active.sparse = nil
	Gemm(c, a, b, o)
}

func TestSparseGemmIsTheSame(t *testing.T) {
	if active.sparse == nil {
		t.Skipf("%s has no sparse kernel", Name())
	}
	rng := rand.New(rand.NewPCG(8, 8))
	near := func(edges ...int) int { return edges[rng.IntN(len(edges))] - 1 + rng.IntN(3) }
	spaced := func(rows, cols int) Matrix { return filled(rng, Strided(rows, cols+rng.IntN(3)), Strided(cols, 1)) }
	guard := func(m Matrix) Matrix { return Matrix{guarded(t, m.Data), m.Rows, m.Cols} }
	for range 100 {
		rows, depth, cols := near(fewestSparseRows, 45, sparseRows), near(square/2, square, 150), near(square+1, 2*square)
		a, b, c := spaced(rows, depth), spaced(depth, cols), spaced(rows, cols)
		if rng.IntN(2) == 0 {
			a = spaced(depth, rows).T()
		}
		// Each half has a density of its own, so that the dense kernel may take over.
		for half := range slices.Chunk(a.Data, len(a.Data)/2) {
			thin(rng, half, []int{0, 2, 30, 50, 100}[rng.IntN(5)])
		}
		a.Data[0] = 0 // or no more would be looked for
		o := []Options{{}, {Accumulate: true}, {Bias: guarded(t, random(rng, cols))}}[rng.IntN(3)]
		o.ReLU = rng.IntN(2) == 0
		eachSet(func(name string) {
			if active.sparse == nil {
				return
			}
			dense, sparse := guard(c), guard(c)
			denseGemm(dense, a, b, o)
			Gemm(sparse, guard(a), guard(b), o)
			requireClose(t, fmt.Sprintf("%d×%d×%d with %s", rows, depth, cols, name), sparse.Data, dense.Data, 0)
		})
	}
}

// A NaN in a must show. One in b shows whether the zeros that it meets were skipped.
func TestSparseGemmSkipsOnlyZeros(t *testing.T) {
	matrix := func() Matrix { return RowMajor(make([]float32, square*square), square, square) }
	eachSet(func(name string) {
		a, b, c := matrix(), matrix(), matrix()
		*a.at(1, 5), *b.at(7, 2) = float32(math.NaN()), float32(math.NaN())
		Gemm(c, a, b, Options{ReLU: true})
		if got := *c.at(1, 0); !math.IsNaN(float64(got)) {
			t.Errorf("%s hid a NaN as %v", name, got)
		}
		if skipped, want := *c.at(0, 2) == 0, active.sparse != nil; skipped != want {
			t.Errorf("%s skipped a zero: %t, want %t", name, skipped, want)
		}
	})
}

// BenchmarkSparseGemm times a layer's product and that of its weights' gradient, with
// and without skipping zeros, in turns. It reports the fastest turn of each.
func BenchmarkSparseGemm(b *testing.B) {
	const rows, width = 484, 128
	rng := rand.New(rand.NewPCG(9, 9))
	for _, percent := range []int{25, 50, 58, 73, 100} {
		x := RowMajor(thin(rng, random(rng, rows*width), percent), rows, width)
		y, w := RowMajor(random(rng, rows*width), rows, width), RowMajor(random(rng, width*width), width, width)
		for _, p := range []struct {
			name    string
			c, a, b Matrix
		}{{"layer", y, x, w}, {"gradient", w, x.T(), y}} {
			b.Run(fmt.Sprintf("%s/%d%%", p.name, percent), func(b *testing.B) {
				turn := func(gemm func(c, a, b Matrix, o Options)) time.Duration {
					start := time.Now()
					gemm(p.c, p.a, p.b, Options{})
					return time.Since(start)
				}
				sparse, dense := time.Hour, time.Hour
				for b.Loop() {
					sparse, dense = min(sparse, turn(Gemm)), min(dense, turn(denseGemm))
				}
				b.ReportMetric(float64(sparse), "ns/op")
				b.ReportMetric(float64(dense)/float64(sparse), "x-dense")
			})
		}
	}
}
