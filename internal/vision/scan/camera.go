package scan

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/likewise/likewise/internal/geom"
)

// The parameters of a view. All are zero for a page that faces the camera squarely.
const (
	roll  = iota // the page's turn, in radians
	yaw          // the tangent of its tilt to one side, as a camera of the usual focal length would have it
	pitch        // the same, of its tilt away
	zoom         // the logarithm of the focal length over the usual one
	shear        // what a camera cannot explain, as when the picture was cropped or the paper is bent
	parameters
)

// usualFocal is the focal length of a phone, as a share of the picture's diagonal: 29 mm on 35 mm film.
const usualFocal = 0.68

const degree = math.Pi / 180

type view [parameters]float64

// A device is what may have taken a picture.
type device struct {
	// usual is the size that each parameter can have at a cost of 1.
	usual view
	// cost is that of the device itself. Without it, a few slanted figures would tilt a scan that has no frames.
	cost float64
}

var (
	phone   = &device{view{roll: 20 * degree, yaw: 0.25, pitch: 0.25, zoom: 0.35, shear: 1.5 * degree}, 3}
	scanner = &device{view{roll: 20 * degree, yaw: 1e-4, pitch: 1e-4, zoom: 1e-4, shear: 1e-4}, 0}
)

// axes returns the vanishing points of the page's rows and columns, in homogeneous coordinates. Their origin is the
// picture's centre, and their unit its diagonal.
func (v *view) axes() (axes [2][3]float64) {
	focal := usualFocal * math.Exp(v[zoom])
	// The page is turned in its plane, and then takes the least rotation that gives it this normal.
	nx, ny := v[yaw]*focal/usualFocal, v[pitch]*focal/usualFocal
	nz := 1 / math.Sqrt(1+nx*nx+ny*ny)
	nx, ny = nx*nz, ny*nz
	sin, cos := math.Sincos(v[roll])
	for i, d := range [...]geom.Vec{{X: cos, Y: sin}, {X: v[shear]*cos - sin, Y: v[shear]*sin + cos}} {
		depth := nx*d.X + ny*d.Y
		axes[i] = [3]float64{d.X - nx*depth/(1+nz), d.Y - ny*depth/(1+nz), -depth / focal}
	}
	return axes
}

// A camera is a view of a page in a picture of some size.
type camera struct {
	view
	size geom.Vec
}

// toPicture returns the map from the page to the picture. It keeps the scale at the picture's centre.
func (c *camera) toPicture() *geom.Homography {
	a := c.axes()
	scaled := geom.Affine(geom.Identity.Scaled(c.size.Length()), c.size.Times(0.5))
	return scaled.Times(&geom.Homography{a[0][0], a[1][0], 0, a[0][1], a[1][1], 0, a[0][2], a[1][2], 1})
}

// aspectError returns the standard error of the logarithm of the page's aspect ratio. The lines do not fix that
// ratio, and the more the page is tilted, the more it depends on the camera.
func (c *camera) aspectError() float64 {
	const least, perTilt, perShear = 0.01, 0.2, 1
	return least + perTilt*math.Hypot(c.view[yaw], c.view[pitch]) + perShear*math.Abs(c.view[shear])
}

// A vote is a line, in the coordinates of [view.axes], and how much it counts.
type vote struct {
	line
	weight float64
}

// miss returns the sine of the angle between a line and the way to a vanishing point.
func (l *line) miss(point *[3]float64) float64 {
	x, y := point[0]-l.middle.X*point[2], point[1]-l.middle.Y*point[2]
	return (l.direction.X*y - l.direction.Y*x) / math.Sqrt(x*x+y*y)
}

// nearerAxis returns the axis that a line more nearly follows, and by how much it misses it.
func (l *line) nearerAxis(axes *[2][3]float64) (axis int, miss float64) {
	across, down := l.miss(&axes[0]), l.miss(&axes[1])
	if math.Abs(down) < math.Abs(across) {
		return 1, down
	}
	return 0, across
}

// fitCamera returns the likeliest view, given that many of the lines are horizontal or vertical on the page.
// It refines several starts by graduated non-convexity, with the loss of Geman and McClure.
func fitCamera(lines []line, size geom.Vec) *camera {
	const (
		mostLines = 400
		tilt      = 0.35 // of the starts
		// A line of unitLength, as a share of the diagonal, has a weight of 1. A longer one has more, but less than
		// in proportion, so that the print outweighs a scanner's border.
		unitLength, power = 0.025, 0.75
	)
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(b.length, a.length) })
	votes := make([]vote, min(len(lines), mostLines))
	for i := range votes {
		l := lines[i]
		l.middle = l.middle.Sub(size.Times(0.5)).Times(1 / size.Length())
		votes[i] = vote{l, math.Pow(l.length/size.Length()/unitLength, power)}
	}
	best := &camera{size: size}
	least := best.cost(scanner, votes)
	try := func(d *device, v view, slacks ...float64) {
		for _, slack := range slacks {
			v.improve(d, votes, slack*degree)
		}
		if cost := v.cost(d, votes); cost < least {
			best.view, least = v, cost
		}
	}
	for _, turn := range commonTurns(votes) {
		try(scanner, view{roll: turn}, 0.5, 0.25, 0, 0, 0)
		for i := range 9 {
			try(phone, view{roll: turn, yaw: tilt * float64(i%3-1), pitch: tilt * float64(i/3-1)}, 6, 4, 3, 2, 1.5, 1, 0.5, 0.25, 0, 0)
		}
	}
	try(phone, best.view, 0, 0, 0, 0, 0)
	return best
}

// commonTurns returns the commonest directions of the lines, from -45 to 45 degrees, in radians.
func commonTurns(votes []vote) (turns []float64) {
	const count, reach = 3, 3 // degrees
	var weights [90]float64
	for _, v := range votes {
		for d := -reach; d <= reach; d++ {
			weights[(int(math.Round(v.direction.Angle()))+d+405)%90] += v.weight * (reach + 1 - math.Abs(float64(d)))
		}
	}
	for range count {
		peak := slices.Index(weights[:], slices.Max(weights[:]))
		turns = append(turns, float64(peak-45)*degree)
		for d := -2 * reach; d <= 2*reach; d++ {
			weights[(peak+d+90)%90] = 0
		}
	}
	return turns
}

// tolerance is the miss, in a line's standard errors, at which it loses half of its weight.
const tolerance = 2

// cost returns the weight of the lines that a view leaves slanted, plus a price for each parameter.
func (v *view) cost(d *device, votes []vote) float64 {
	cost := d.cost
	axes := v.axes()
	for i := range votes {
		_, miss := votes[i].nearerAxis(&axes)
		scale := tolerance * votes[i].spread
		cost += votes[i].weight * miss * miss / (miss*miss + scale*scale)
	}
	for i := range v {
		price, _ := d.price(i, v[i])
		cost += price
	}
	return cost
}

// price returns the cost of a parameter, and its weight in a least-squares step. Shear is seldom needed, but may then be large.
func (d *device) price(parameter int, value float64) (cost, weight float64) {
	weight = 1 / (d.usual[parameter] * d.usual[parameter])
	square := value * value * weight
	if parameter == shear {
		return math.Log1p(square), weight / (1 + square)
	}
	return square, weight
}

// improve takes one step of iteratively reweighted least squares, as if each line were less certain by slack radians.
func (v *view) improve(d *device, votes []vote, slack float64) {
	const nudge = 1e-5
	var (
		gram   [parameters * parameters]float64
		step   view
		nudged [parameters][2][3]float64
	)
	for i := range v {
		other := *v
		other[i] += nudge
		nudged[i] = other.axes()
		_, weight := d.price(i, v[i])
		gram[i*parameters+i], step[i] = weight, -weight*v[i]
	}
	axes := v.axes()
	for n := range votes {
		l := &votes[n]
		axis, miss := l.nearerAxis(&axes)
		scale := tolerance*l.spread + slack
		share := scale / (miss*miss + scale*scale)
		var slopes view
		for i := range slopes {
			slopes[i] = (l.miss(&nudged[i][axis]) - miss) / nudge
		}
		for i, slope := range slopes {
			slope *= l.weight * share * share
			step[i] -= slope * miss
			for j := i; j < parameters; j++ {
				gram[i*parameters+j] += slope * slopes[j]
			}
		}
	}
	// The prices make the matrix positive definite, so it always has a factor.
	factor, _ := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: parameters, Stride: parameters, Data: gram[:]})
	lapack64.Potrs(factor, blas64.General{Rows: parameters, Cols: 1, Stride: 1, Data: step[:]})
	for i := range v {
		v[i] += step[i]
	}
}
