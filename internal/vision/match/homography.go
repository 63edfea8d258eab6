package match

// Keypoints are paired by their descriptions, a homography is fitted to the
// pairs, and both steps are repeated from where that fit puts them. A keypoint
// may slide along its outline, so a pair says only that one lies on the other's
// tangent: one row of the direct linear transform rather than two.

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/likewise/likewise/internal/vision/glyph"
)

const (
	// rounds is how many times keypoints are paired and the homography is fitted. A third time gains
	// nothing.
	rounds = 2

	// In pairing keypoints, these weigh the squared differences of their normals and their contexts
	// against that of their positions.
	normalWeight  = 0.15
	contextWeight = 1.5

	// In the gap between paired keypoints, these weigh a turn of the outline, and a step along it,
	// against a step across it.
	turnWeight  = 0.02
	slideWeight = 0.5

	// A pair whose gap is outlier has half the weight in the fit.
	outlier = 5 * pixel

	// stiffness pulls the fit towards the identity. It decides what the ink
	// leaves open, such as the turn of a circle or the shear along a line.
	stiffness = 0.005

	// A warp of warpUnit, or a root mean square gap of misfitUnit, alone makes a distance of 1.
	warpUnit   = 0.45
	misfitUnit = 0.9 * pixel
)

// Homography returns a weighted sum of ‖H−I‖², where H is the homography
// between the matched keypoints of a and b, and of the mean squared gap that H
// leaves. The width of the pen counts for little. A blank glyph is at +Inf
// from any other.
func Homography(a, b *glyph.Glyph) float64 {
	// The fit has a direction, so a fixed order makes the distance symmetric.
	switch slices.Compare(a.Patch[:], b.Patch[:]) {
	case 0:
		return 0
	case 1:
		a, b = b, a
	}
	var room [2][maxKeypoints]keypoint
	from, to := keypoints(room[0][:0], &a.Patch), keypoints(room[1][:0], &b.Patch)
	if len(from) == 0 || len(to) == 0 {
		return math.Inf(1)
	}
	w, misfit := align(from, to)
	return w.square()/(warpUnit*warpUnit) + misfit/(misfitUnit*misfitUnit)
}

// A warp is the first eight entries of H−I, by rows, and then how far the
// outline moves outwards, as it does with a wider pen.
type warp [unknowns]float64

const (
	unknowns = 9
	swell    = 8
)

// square returns the square of the Frobenius norm of H−I.
func (w *warp) square() (sum float64) {
	for _, h := range w[:swell] {
		sum += h * h
	}
	return sum
}

// apply returns where w takes k. Its normal stays, since H is near I.
func (w *warp) apply(k keypoint) keypoint {
	x, y := float64(k.at.x), float64(k.at.y)
	depth := max(1+w[6]*x+w[7]*y, 0.1) // never over the horizon
	k.at.x = float32((x+w[0]*x+w[1]*y+w[2])/depth + w[swell]*float64(k.normal.x))
	k.at.y = float32((y+w[3]*x+w[4]*y+w[5])/depth + w[swell]*float64(k.normal.y))
	return k
}

// align returns the warp that lays from over to, and the mean square of the
// gaps that remain.
func align(from, to []keypoint) (w warp, misfit float64) {
	var (
		movedRoom [maxKeypoints]keypoint
		pairRoom  [2 * maxKeypoints]pair
	)
	moved := append(movedRoom[:0], from...)
	pairs := pairUp(pairRoom[:0], moved, to)
	for range rounds {
		w = fit(from, moved, to, pairs)
		for i, k := range from {
			moved[i] = w.apply(k)
		}
		pairs = pairUp(pairs[:0], moved, to)
	}
	for _, p := range pairs {
		misfit += float64(gap(&moved[p.from], &to[p.to]))
	}
	return w, misfit / float64(len(pairs))
}

// A pair is the indices of two matched keypoints.
type pair struct {
	from, to int32
	cost     float32
}

// pairUp gives every keypoint of either glyph its best match in the other, so
// that a stroke which only one of them has is not overlooked.
func pairUp(dst []pair, from, to []keypoint) []pair {
	for j := range to {
		dst = append(dst, pair{to: int32(j), cost: math.MaxFloat32})
	}
	back := dst[:len(to)]
	for i, a := range from {
		best := pair{from: int32(i), cost: math.MaxFloat32}
		for j := range to {
			b := &to[j]
			cost := a.at.sub(b.at).square() +
				normalWeight*a.normal.sub(b.normal).square() +
				contextWeight*a.context.sub(b.context).square()
			if cost < best.cost {
				best.to, best.cost = int32(j), cost
			}
			if cost < back[j].cost {
				back[j].from, back[j].cost = int32(i), cost
			}
		}
		dst = append(dst, best)
	}
	return dst
}

// gap returns the square of how badly a lies on the outline at b. It may slide
// half way to the next keypoint for nothing.
func gap(a, b *keypoint) float32 {
	d := a.at.sub(b.at)
	off, slide := d.dot(b.normal), d.cross(b.normal)
	const free = spacing * pixel / math.Sqrt2
	return off*off + slideWeight*max(slide*slide-free*free, 0) + turnWeight*a.normal.sub(b.normal).square()
}

// fit returns the warp of from that best explains the pairs, by least squares
// with Cauchy weights on the gaps that the last warp left in moved.
func fit(from, moved, to []keypoint, pairs []pair) warp {
	var (
		gram [unknowns * unknowns]float64
		w    warp
	)
	for _, p := range pairs {
		a, b := &from[p.from], &to[p.to]
		weight := 1 / float64(1+gap(&moved[p.from], b)/(outlier*outlier))
		x, y := float64(a.at.x), float64(a.at.y)
		nx, ny, reach := float64(b.normal.x), float64(b.normal.y), float64(b.normal.dot(b.at))
		row := warp{nx * x, nx * y, nx, ny * x, ny * y, ny, -reach * x, -reach * y, float64(a.normal.dot(b.normal))}
		want := reach - nx*x - ny*y
		for i, r := range row {
			r *= weight
			w[i] += r * want
			for j := i; j < unknowns; j++ {
				gram[i*unknowns+j] += r * row[j]
			}
		}
	}
	for i := range unknowns {
		gram[i*unknowns+i] += stiffness * float64(len(pairs))
	}
	// Stiffness makes the matrix positive definite, so it always has a factor.
	factor, _ := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: unknowns, Stride: unknowns, Data: gram[:]})
	lapack64.Potrs(factor, blas64.General{Rows: unknowns, Cols: 1, Stride: 1, Data: w[:]})
	return w
}
