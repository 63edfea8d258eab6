package kernel

import "golang.org/x/sys/cpu"

// At these percentages of nonzero elements, BenchmarkSparseGemm still finds the sparse product the faster on Zen 4.
const (
	densestAVX2   = 75
	densestAVX512 = 60
)

func accelerated() []set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := set{
		name: "avx2",
		width: func(cols int) int { // two whole vectors, or one that may be partial
			if cols >= 16 {
				return 16
			}
			return min(cols, 8)
		},
		multiply:  func(p panel) { multiplyAVX2(&p) },
		transpose: transposeAVX2,
		dot:       dotAVX2,
		sum:       sumAVX2,
		gatherMax: func(p gatherPanel) { gatherMaxAVX2(&p) },
		elementwise: elementwise{
			axpyAVX2, affineAVX2, reluGradAVX2, adamAVX2,
			mulAVX2, mulSignAVX2, minimumAVX2, maximumAVX2, claimAVX2,
			decayAVX2, logisticAVX2, tanhAVX2,
		},
		sparse: &sparseKernels{findNonzeroAVX2, packAVX2, multiplySparseAVX2, densestAVX2},
	}
	if !cpu.X86.HasAVX512F {
		return []set{avx2}
	}
	// The sums stay as they are, since wider vectors would add in another order.
	avx512 := avx2
	avx512.name = "avx512"
	avx512.width = func(cols int) int { return min(cols, 64) }
	avx512.multiply = func(p panel) { multiplyAVX512(&p) }
	avx512.sparse = &sparseKernels{findNonzeroAVX2, packAVX2, multiplySparseAVX512, densestAVX512}
	avx512.elementwise = elementwise{
		axpyAVX512, affineAVX512, reluGradAVX512, adamAVX512,
		mulAVX512, mulSignAVX512, minimumAVX512, maximumAVX512, claimAVX512,
		decayAVX512, logisticAVX512, tanhAVX512,
	}
	return []set{avx512, avx2}
}

//go:noescape
func multiplyAVX2(p *panel)
func multiplySparseAVX2(p *sparsePanel)
func findNonzeroAVX2(dst []uint64, a []float32, stride int)
func packAVX2(dst, b []float32, stride int)
func transposeAVX2(dst, src []float32, dstStride, srcStride, rows int)
func dotAVX2(x, y []float32) float32
func sumAVX2(x []float32) float32
func axpyAVX2(y, x []float32, a float32)
func affineAVX2(dst, x []float32, a, b float32)
func reluGradAVX2(grad, y []float32)
func adamAVX2(w, m, v, g []float32, s AdamStep)
func mulAVX2(dst, x, y []float32)
func mulSignAVX2(dst, x, y []float32)
func minimumAVX2(dst, x, y []float32)
func maximumAVX2(dst, x, y []float32)
func claimAVX2(dst, grad, x, y []float32)
func decayAVX2(dst, x []float32)
func logisticAVX2(e, x []float32)
func tanhAVX2(dst, x []float32)

//go:noescape
func gatherMaxAVX2(p *gatherPanel)

//go:noescape
func multiplyAVX512(p *panel)
func multiplySparseAVX512(p *sparsePanel)
func axpyAVX512(y, x []float32, a float32)
func affineAVX512(dst, x []float32, a, b float32)
func reluGradAVX512(grad, y []float32)
func adamAVX512(w, m, v, g []float32, s AdamStep)
func mulAVX512(dst, x, y []float32)
func mulSignAVX512(dst, x, y []float32)
func minimumAVX512(dst, x, y []float32)
func maximumAVX512(dst, x, y []float32)
func claimAVX512(dst, grad, x, y []float32)
func decayAVX512(dst, x []float32)
func logisticAVX512(e, x []float32)
func tanhAVX512(dst, x []float32)
