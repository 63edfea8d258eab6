package kernel

// Mul sets each element of dst to the product of those of x and y.
func Mul(dst, x, y []float32) {
	whole(len(dst), len(x), len(y))
	for i := range dst {
		dst[i] = x[i] * y[i]
	}
}

// MulSign sets each element of dst to that of x times the sign of that of y: -1, 0 or 1.
func MulSign(dst, x, y []float32) {
	whole(len(dst), len(x), len(y))
	for i := range dst {
		switch {
		case y[i] < 0:
			dst[i] = -x[i]
		case y[i] == 0:
			dst[i] = 0
		default:
			dst[i] = x[i]
		}
	}
}

// Max sets each element of dst to the greater of those of x and y.
func Max(dst, x, y []float32) {
	whole(len(dst), len(x), len(y))
	for i := range dst {
		dst[i] = max(x[i], y[i])
	}
}

// Min sets each element of dst to the lesser of those of x and y.
func Min(dst, x, y []float32) {
	whole(len(dst), len(x), len(y))
	for i := range dst {
		dst[i] = min(x[i], y[i])
	}
}

// Claim takes grad back through a maximum or minimum y to one of its operands, x.
// Where x equals y, it moves grad to dst and leaves zero; elsewhere it zeroes dst.
func Claim(dst, grad, x, y []float32) {
	whole(len(dst), len(grad), len(x), len(y))
	for i := range dst {
		dst[i] = 0
		if x[i] == y[i] {
			dst[i], grad[i] = grad[i], 0
		}
	}
}
