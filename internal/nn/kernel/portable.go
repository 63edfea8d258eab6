package kernel

import "math"

var portable = set{
	name:      "portable",
	width:     func(cols int) int { return cols },
	multiply:  multiply,
	transpose: transpose,
	dot:       dot,
	sum:       sum,
	elementwise: elementwise{
		axpy, affine, reluGrad, adam,
		mul, mulSign, minimum, maximum, claim,
		decay, logistic, tanh,
	},
}

func multiply(p panel) {
	for i := range p.rows {
		c := p.c[int(p.cRows[i])*p.cRowStride:][:p.cols]
		if p.bias != nil {
			copy(c, p.bias)
		} else if !p.accumulate {
			clear(c)
		}
		row := int(p.aRows[i]) * p.aRowStride
		a := func(k int) float32 { return p.a[row+int(p.aCols[k])*p.aColStride] }
		b := func(k int) []float32 { return p.b[k*p.bRowStride:][:len(c)] }
		k := 0
		for ; k+4 <= p.depth; k += 4 { // four at a time, to load and store c less often
			a0, a1, a2, a3 := a(k), a(k+1), a(k+2), a(k+3)
			b0, b1, b2, b3 := b(k), b(k+1), b(k+2), b(k+3)
			for j := range c {
				c[j] = c[j] + a0*b0[j] + a1*b1[j] + a2*b2[j] + a3*b3[j]
			}
		}
		for ; k < p.depth; k++ {
			axpy(c, b(k), a(k))
		}
		if p.relu {
			for j := range c {
				c[j] = max(c[j], 0)
			}
		}
	}
}

func transpose(dst, src []float32, dstStride, srcStride, rows int) {
	for i := range rows {
		for j := range strip {
			dst[j*dstStride+i] = src[i*srcStride+j]
		}
	}
}

// From here on, float32(…) around a product stops the compiler from fusing it
// with a sum, so that an element is rounded as it would be in assembly.

func axpy(dst, x []float32, a float32) {
	for i := range dst {
		dst[i] += float32(a * x[i])
	}
}

func affine(dst, x []float32, a, b float32) {
	for i := range dst {
		dst[i] = float32(a*x[i]) + b
	}
}

func reluGrad(grad, y []float32) {
	for i := range grad {
		if y[i] <= 0 {
			grad[i] = 0
		}
	}
}

func adam(w, m, v, g []float32, s AdamStep) {
	for i := range w {
		grad := flush(s.Scale * g[i])
		m[i] = flush(float32(s.Beta1*m[i]) + float32((1-s.Beta1)*grad))
		v[i] = max(float32(s.Beta2*v[i])+float32((1-s.Beta2)*(grad*grad)), tiny*tiny)
		w[i] -= s.Rate * m[i] / (float32(math.Sqrt(float64(v[i]))) + s.Epsilon)
	}
}

func flush(x float32) float32 {
	if -tiny <= x && x <= tiny {
		return 0
	}
	return x
}

func mul(dst, x, y []float32) {
	for i := range dst {
		dst[i] = x[i] * y[i]
	}
}

func mulSign(dst, x, y []float32) {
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

func minimum(dst, x, y []float32) {
	for i := range dst {
		dst[i] = min(x[i], y[i])
	}
}

func maximum(dst, x, y []float32) {
	for i := range dst {
		dst[i] = max(x[i], y[i])
	}
}

func claim(dst, grad, x, y []float32) {
	for i := range dst {
		dst[i] = 0
		if x[i] == y[i] {
			dst[i], grad[i] = grad[i], 0
		}
	}
}

func decay(dst, x []float32) {
	for i := range dst {
		if distance := math.Abs(float64(x[i])); distance > reach {
			dst[i] = 0
		} else {
			dst[i] = float32(math.Exp(-distance))
		}
	}
}

// logistic turns e, the decay of x, into its sigmoid.
func logistic(e, x []float32) {
	for i := range e {
		if x[i] > 0 {
			e[i] = 1 / (1 + e[i])
		} else {
			e[i] /= 1 + e[i]
		}
	}
}

func tanh(dst, x []float32) {
	for i := range dst {
		dst[i] = float32(math.Tanh(float64(x[i])))
	}
}

func dot(x, y []float32) (total float32) {
	for i := range x {
		total += float32(x[i] * y[i])
	}
	return total
}

func sum(x []float32) (total float32) {
	for _, v := range x {
		total += v
	}
	return total
}
