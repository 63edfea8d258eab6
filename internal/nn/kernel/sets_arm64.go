package kernel

// Go runs on no arm64 processor without NEON.
func accelerated() []set {
	return []set{{
		name: "neon",
		width: func(cols int) int { // NEON has no masks, so whole vectors or one column
			for _, width := range [...]int{16, 8, 4} {
				if cols >= width {
					return width
				}
			}
			return 1
		},
		multiply:  func(p panel) { multiplyNEON(&p) },
		transpose: transposeNEON,
		dot:       dotNEON,
		sum:       sumNEON,
		elementwise: elementwise{
			axpyNEON, affineNEON, reluGradNEON, adamNEON,
			mulNEON, mulSignNEON, minimumNEON, maximumNEON, claimNEON,
			decayNEON, logisticNEON, tanhNEON,
		},
	}}
}

//go:noescape
func multiplyNEON(p *panel)
func transposeNEON(dst, src []float32, dstStride, srcStride, rows int)
func dotNEON(x, y []float32) float32
func sumNEON(x []float32) float32
func axpyNEON(y, x []float32, a float32)
func affineNEON(dst, x []float32, a, b float32)
func reluGradNEON(grad, y []float32)
func adamNEON(w, m, v, g []float32, s AdamStep)
func mulNEON(dst, x, y []float32)
func mulSignNEON(dst, x, y []float32)
func minimumNEON(dst, x, y []float32)
func maximumNEON(dst, x, y []float32)
func claimNEON(dst, grad, x, y []float32)
func decayNEON(dst, x []float32)
func logisticNEON(e, x []float32)
func tanhNEON(dst, x []float32)
