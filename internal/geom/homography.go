package geom

// A Homography is a perspective map of the plane: a 3×3 matrix, by rows, that acts on (x, y, 1).
type Homography [9]float64

// Affine returns the homography that applies a linear map, and then moves by a displacement.
func Affine(m Matrix, by Vec) *Homography {
	return &Homography{m[0], m[1], by.X, m[2], m[3], by.Y, 0, 0, 1}
}

// Apply returns the image of v.
func (h *Homography) Apply(v Vec) Vec {
	k := 1 / h.Depth(v)
	return Vec{(h[0]*v.X + h[1]*v.Y + h[2]) * k, (h[3]*v.X + h[4]*v.Y + h[5]) * k}
}

// Depth returns the divisor of v's image. It changes sign at the horizon.
func (h *Homography) Depth(v Vec) float64 { return h[6]*v.X + h[7]*v.Y + h[8] }

// Near returns the linear map that h makes of small displacements from a position: its Jacobian.
func (h *Homography) Near(at Vec) Matrix {
	to := h.Apply(at)
	return Matrix{h[0] - h[6]*to.X, h[1] - h[7]*to.X, h[3] - h[6]*to.Y, h[4] - h[7]*to.Y}.Scaled(1 / h.Depth(at))
}

// Times returns the map that applies g and then h.
func (h *Homography) Times(g *Homography) *Homography {
	var product Homography
	for i := range product {
		row, column := i/3*3, i%3
		product[i] = h[row]*g[column] + h[row+1]*g[column+3] + h[row+2]*g[column+6]
	}
	return &product
}

// Inverse returns the map that undoes h.
func (h *Homography) Inverse() *Homography {
	var inverse Homography
	at := func(row, column int) float64 { return h[row%3*3+column%3] }
	for i := range inverse {
		r, c := i%3, i/3
		inverse[i] = at(r+1, c+1)*at(r+2, c+2) - at(r+1, c+2)*at(r+2, c+1)
	}
	determinant := h[0]*inverse[0] + h[1]*inverse[3] + h[2]*inverse[6]
	for i := range inverse {
		inverse[i] /= determinant
	}
	return &inverse
}
