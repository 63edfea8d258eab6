package kernel

import "golang.org/x/sys/cpu"

//go:generate go run -C gen . -out kernel_amd64.s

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
		axpy:      axpyAVX2,
		affine:    affineAVX2,
		reluGrad:  reluGradAVX2,
		adam:      adamAVX2,
		dot:       dotAVX2,
		sum:       sumAVX2,
	}
	if !cpu.X86.HasAVX512F {
		return []set{avx2}
	}
	// The sums stay as they are, since wider vectors would add in another order.
	avx512 := avx2
	avx512.name = "avx512"
	avx512.width = func(cols int) int { return min(cols, 64) }
	avx512.multiply = func(p panel) { multiplyAVX512(&p) }
	avx512.axpy = axpyAVX512
	avx512.affine = affineAVX512
	avx512.reluGrad = reluGradAVX512
	avx512.adam = adamAVX512
	return []set{avx512, avx2}
}

//go:noescape
func multiplyAVX2(p *panel)
func transposeAVX2(dst, src []float32, dstStride, srcStride, rows int)
func axpyAVX2(dst, x []float32, a float32)
func affineAVX2(dst, x []float32, a, b float32)
func reluGradAVX2(grad, y []float32)
func adamAVX2(w, m, v, g []float32, s AdamStep)
func dotAVX2(x, y []float32) float32
func sumAVX2(x []float32) float32

//go:noescape
func multiplyAVX512(p *panel)
func axpyAVX512(dst, x []float32, a float32)
func affineAVX512(dst, x []float32, a, b float32)
func reluGradAVX512(grad, y []float32)
func adamAVX512(w, m, v, g []float32, s AdamStep)
