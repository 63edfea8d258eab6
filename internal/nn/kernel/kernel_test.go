package kernel

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// eachSet runs f with each instruction set active in turn, the portable one first.
func eachSet(f func(name string)) {
	defer func(s set) { active = s }(active)
	for _, s := range slices.Backward(sets) {
		active = s
		f(s.name)
	}
}

func random(rng *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = 2*rng.Float32() - 1
	}
	return x
}

// guarded returns a copy of x between guards, and checks those when the test
// ends. They are large enough to spoil any result that reads one.
func guarded(t *testing.T, x []float32) []float32 {
	t.Helper()
	const margin, guard = 67, float32(1e30)
	guards := slices.Repeat([]float32{guard}, margin)
	all := slices.Concat(guards, x, guards)
	name := Name()
	t.Cleanup(func() {
		if !slices.Equal(all[:margin], guards) || !slices.Equal(all[margin+len(x):], guards) {
			t.Errorf("%s wrote outside a slice of %d", name, len(x))
		}
	})
	return all[margin : margin+len(x) : margin+len(x)]
}

func requireClose(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Fatalf("%s: element %d of %d is %v, want %v", what, i, len(want), got[i], want[i])
		}
	}
}

// agree checks that run gives the same with assembly as with the portable
// kernels, to within tolerance, and exactly the same with all assembly. It
// returns the portable result.
func agree(t *testing.T, what string, tolerance float64, run func() []float32) []float32 {
	t.Helper()
	var results [][]float32
	eachSet(func(name string) {
		got := run()
		results = append(results, got)
		requireClose(t, what+": "+name+" against portable", got, results[0], tolerance)
		if len(results) > 2 {
			requireClose(t, what+": "+name+" against other assembly", got, results[1], 0)
		}
	})
	return results[0]
}

func TestVectorKernels(t *testing.T) {
	kernels := []struct {
		name      string
		tolerance float64
		run       func(x, y []float32) []float32
		element   func(x, y float32) float32 // of the result, or its term if that is one number
	}{
		{"Add", 0, func(x, y []float32) []float32 { Add(x, y); return x }, func(x, y float32) float32 { return x + y }},
		{"Axpy", 0, func(x, y []float32) []float32 { Axpy(x, y, 0.3); return x }, func(x, y float32) float32 { return x + 0.3*y }},
		{"Affine", 0, func(x, y []float32) []float32 { Affine(x, y, 0.3, 2); return x }, func(_, y float32) float32 { return 0.3*y + 2 }},
		{"ReLUGrad", 0, func(x, y []float32) []float32 { ReLUGrad(x, y); return x }, func(x, y float32) float32 { return x * float32(math.Ceil(float64(y))) }},
		{"Mul", 0, func(x, y []float32) []float32 { Mul(x, x, y); return x }, func(x, y float32) float32 { return x * y }},
		{"MulSign", 0, func(x, y []float32) []float32 { MulSign(x, x, y); return x }, func(x, y float32) float32 { return x * float32(cmp.Compare(y, 0)) }},
		{"Min", 0, func(x, y []float32) []float32 { Min(x, x, y); return x }, func(x, y float32) float32 { return min(x, y) }},
		{"Max", 0, func(x, y []float32) []float32 { Max(x, x, y); return x }, func(x, y float32) float32 { return max(x, y) }},
		{"Decay", 0, func(x, y []float32) []float32 { Decay(x, y); return x }, func(_, y float32) float32 { return float32(math.Exp(-math.Abs(float64(y)))) }},
		{"Sigmoid", 0, func(x, y []float32) []float32 { Sigmoid(x, y); return x }, func(_, y float32) float32 { return float32(1 / (1 + math.Exp(-float64(y)))) }},
		{"Tanh", 0, func(x, y []float32) []float32 { Tanh(x, y); return x }, func(_, y float32) float32 { return float32(math.Tanh(float64(y))) }},
		{"Dot", 1e-5, func(x, y []float32) []float32 { return []float32{Dot(x, y)} }, func(x, y float32) float32 { return x * y }},
		{"Sum", 1e-5, func(x, _ []float32) []float32 { return []float32{Sum(x)} }, func(x, _ float32) float32 { return x }},
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for _, k := range kernels {
		for n := range 70 {
			x, y := random(rng, n), random(rng, n)
			clear(y[:n/8]) // what a ReLU mostly puts out
			got := agree(t, k.name, k.tolerance, func() []float32 { return k.run(guarded(t, x), guarded(t, y)) })
			want := make([]float32, len(got))
			for i := range x {
				want[i%len(want)] += k.element(x[i], y[i])
			}
			requireClose(t, k.name, got, want, 1e-5)
		}
	}
}

func TestClaim(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for n := range 70 {
		grad, x, y, want := random(rng, n), random(rng, n), random(rng, n), make([]float32, 2*n)
		for i := range n {
			if rng.IntN(2) == 0 {
				y[i], want[i] = x[i], grad[i]
			} else {
				want[n+i] = grad[i]
			}
		}
		got := agree(t, "Claim", 0, func() []float32 {
			dst, grad := guarded(t, x), guarded(t, grad)
			Claim(dst, grad, guarded(t, x), guarded(t, y))
			return slices.Concat(dst, grad)
		})
		requireClose(t, "Claim", got, want, 0)
	}
}

// Every pair of awkward numbers, and random ones of all sizes, must give the
// portable result exactly. In particular, NaN must not be hidden.
func TestExtremeValues(t *testing.T) {
	awkward := []float32{0, 1e-42, 1e-20, 1, reach, math.Nextafter32(reach, 99), 1000, math.MaxFloat32, float32(math.Inf(1)), float32(math.NaN())}
	for _, v := range awkward {
		awkward = append(awkward, -v)
	}
	var x, y []float32
	for i := range len(awkward) * len(awkward) {
		x, y = append(x, awkward[i/len(awkward)]), append(y, awkward[i%len(awkward)])
	}
	rng := rand.New(rand.NewPCG(8, 8))
	for _, v := range random(rng, 1<<13) {
		x, y = append(x, v*float32(math.Exp2(float64(6-rng.IntN(20))))), append(y, v)
	}
	for kernel, run := range map[string]func(dst []float32){
		"Min":     func(dst []float32) { Min(dst, x, y) },
		"Max":     func(dst []float32) { Max(dst, x, y) },
		"Abs":     func(dst []float32) { MulSign(dst, x, x) },
		"ReLU":    func(dst []float32) { copy(dst, x); ReLUGrad(dst, x) },
		"Decay":   func(dst []float32) { Decay(dst, x) },
		"Sigmoid": func(dst []float32) { Sigmoid(dst, x) },
		"Tanh":    func(dst []float32) { Tanh(dst, x) },
	} {
		var want []float32
		eachSet(func(name string) {
			got := make([]float32, len(x))
			if run(got); want == nil {
				want = got
			}
			for i := range x {
				if cmp.Compare(got[i], want[i]) != 0 || math.IsNaN(float64(x[i])) && !math.IsNaN(float64(got[i])) {
					t.Fatalf("%s: %s of %v and %v is %v, and portable gives %v", name, kernel, x[i], y[i], got[i], want[i])
				}
			}
		})
	}
}

var testStep = AdamStep{Scale: 0.5, Beta1: 0.9, Beta2: 0.999, Rate: 0.01, Epsilon: 1e-8}

func TestAdam(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for n := range 70 {
		w, g := random(rng, n), random(rng, n)
		for i := range g {
			g[i] *= float32(math.Pow(10, -float64(i%24)))
		}
		agree(t, "Adam", 0, func() []float32 {
			w, m, v := guarded(t, w), guarded(t, make([]float32, n)), guarded(t, make([]float32, n))
			for range 3 {
				Adam(w, m, v, guarded(t, g), testStep)
			}
			return slices.Concat(w, m, v)
		})
	}
}

func TestAdamNeverMakesDenormals(t *testing.T) {
	const n, leastNormal = grain + 1, 0x1p-126
	step := testStep
	step.Beta2 = 0.9
	eachSet(func(name string) {
		w, m, v := make([]float32, n), slices.Repeat([]float32{-1}, n), slices.Repeat([]float32{1}, n)
		for range 1000 {
			Adam(w, m, v, slices.Repeat([]float32{1e-40}, n), step)
			for _, x := range slices.Concat(m, v) {
				if x != 0 && max(x, -x) < leastNormal {
					t.Fatalf("%s: a moment decayed to %v", name, x)
				}
			}
		}
	})
}

func TestTranspose(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		rows, cols := rng.IntN(35), rng.IntN(35)
		src, want := random(rng, rows*cols), make([]float32, rows*cols)
		for i, v := range src {
			want[i%cols*rows+i/cols] = v
		}
		got := agree(t, "Transpose", 0, func() []float32 {
			dst := guarded(t, make([]float32, rows*cols))
			Transpose(dst, guarded(t, src), rows, cols)
			return dst
		})
		requireClose(t, "Transpose", got, want, 0)
	}
}

func TestMisuseNeverReachesAssembly(t *testing.T) {
	x := make([]float32, 64)
	m, short := RowMajor(x, 8, 8), RowMajor(x[:63], 8, 8)
	beyond := Matrix{x, Gathered([]int32{0, 1, 2, 3, 4, 5, 6, 57}), Strided(8, 1)}
	for name, misuse := range map[string]func(){
		"short c":          func() { Gemm(short, m, m, Options{}) },
		"short a":          func() { Gemm(m, short.T(), m, Options{}) },
		"short b":          func() { Gemm(m, m, short, Options{}) },
		"gathered too far": func() { Gemm(m, beyond, m, Options{}) },
		"wrong depth":      func() { Gemm(m, RowMajor(x, 8, 4), m, Options{}) },
		"transposed b":     func() { Gemm(m, m, m.T(), Options{}) },
		"short bias":       func() { Gemm(m, m, m, Options{Bias: x[:7]}) },
		"falling offsets":  func() { Gathered([]int32{9, 0}) },
		"negative offset":  func() { Gathered([]int32{-1, 0}) },
		"negative stride":  func() { Strided(2, -1) },
		"long prefix":      func() { Strided(2, 1).First(3) },
		"short transpose":  func() { Transpose(x[:63], x, 8, 8) },
		"short vector":     func() { Add(x, x[:32]) },
		"short operand":    func() { Max(x, x, x[:32]) },
		"short sigmoid":    func() { Sigmoid(x, x[:32]) },
		"short moment":     func() { Adam(x, x, x[:32], x, testStep) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if _, ours := recover().(string); !ours {
					t.Error("was not refused")
				}
			}()
			misuse()
		})
	}
}
