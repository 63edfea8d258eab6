package sprite

// The moments of two sprites give the change of size, and rule out most stretches and turns. Each pose
// that is left is tried on their rings. Every kind of misfit is divided by the amount at which a
// person would see a difference, so that they can be added.

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// Two sprites differ when their size or their proportions are off by these
	// natural logarithms: about half a step of Size, and a third of one of
	// Stretch. An edge may be out by edgeSlack pixels at no cost.
	otherSize       = 0.2
	otherProportion = 0.25
	edgeSlack       = 0.35

	// They differ when the outline moves by otherOutline whitened units, which tells a hexagon from a
	// circle, on top of the error of cutting them out.
	otherOutline = 0.045

	// maxForm is the Form past which a pose is not worth reporting.
	maxForm = 1.5
)

// A Fit says how well one sprite in a pose looks like another. Its scores are
// near 0 for a copy that was rendered separately, and reach 1 where a person
// would say that the two are not the same.
type Fit struct {
	Pose Pose
	// Form ignores colour. It covers the outline, the pattern of light and dark,
	// the size and the proportions.
	Form float64
	// Paint compares the colours in place.
	Paint float64
}

// unitPoses lists the poses of Size 0, those without a stretch first.
var unitPoses = func() (all []poseMatrix) {
	for stretch := range MaxStretch + 1 {
		for axis := range min(1+stretch*Axes, Axes) {
			for i := range 2 * Turns {
				pose := Pose{Mirrored: i >= Turns, Turn: i % Turns, Stretch: stretch, Axis: axis}
				all = append(all, poseMatrix{pose, pose.Matrix()})
			}
		}
	}
	return all
}()

type poseMatrix struct {
	pose   Pose
	matrix geom.Matrix
}

// Fits returns the poses in which from looks something like to, lowest Form
// first. That is several for a symmetric sprite, and none for unlike ones. Form
// may be a little over 1.
func Fits(from, to *Sprite) []Fit {
	growth := math.Log(to.spread() / from.spread())
	if math.IsNaN(growth) {
		return nil
	}
	size := raster.Clamp(math.Round(2*growth/math.Ln2), -MaxSize, MaxSize)
	slack := edgeSlack / 2 / min(from.moments.minor, to.moments.minor)
	misfit := square(max(raster.Abs(growth-size*math.Ln2/2)-slack/2, 0) / otherSize)
	fits := fitShapes(from.cutout, to.cutout, unitPoses, misfit)
	for i := range fits {
		fits[i].Pose.Size = int(size)
	}
	return fits
}

// Alike reports whether a and b are the same shape, whatever their colour,
// size, turn or mirroring.
func Alike(a, b *Sprite) bool { return Unlikeness(a, b) < 1 }

// Unlikeness is the least Form that a has against b, whatever their size, turn
// or mirroring. It is infinite if they are nothing like each other.
func Unlikeness(a, b *Sprite) float64 {
	if a.cutout == b.cutout {
		return 0
	}
	fits := fitShapes(a.cutout, b.cutout, unitPoses[:2*Turns], 0)
	if len(fits) == 0 {
		return math.Inf(1)
	}
	return fits[0].Form
}

// spread is a length on the board that only a pose's Size changes.
func (s *Sprite) spread() float64 { return s.unit() * s.moments.deviation() }

// fitShapes tries the given poses at whatever size suits, and adds misfit to
// the Form of each.
func fitShapes(from, to *cutout, poses []poseMatrix, misfit float64) []Fit {
	var fits []Fit
	var c comparison
	pixel := 1 / min(from.moments.minor, to.moments.minor)
	unwhiten, whiten := from.moments.unwhiten(), to.moments.whiten()
	for _, p := range poses {
		// Between the whitened sprites, the right pose is a pure turn or mirroring.
		m := whiten.Times(p.matrix).Times(unwhiten)
		if p.pose.Mirrored {
			m[1], m[3] = -m[1], -m[3]
		}
		turn, skew := geom.V(m[0]+m[3], m[2]-m[1]), geom.V(m[0]-m[3], m[2]+m[1])
		distortion := 2 * math.Sqrt(skew.Dot(skew)/turn.Dot(turn))
		form := misfit + square(max(distortion-edgeSlack/2*pixel, 0)/otherProportion)
		if form >= maxForm {
			continue
		}
		if c.from == nil {
			c = compare(from, to)
			if c.leastOutline() >= maxForm {
				return nil
			}
		}
		angle := math.Atan2(turn.Y, turn.X) / (2 * math.Pi)
		outline, colours, ok := c.try(angle, p.pose.Mirrored, maxForm-form)
		if !ok {
			continue
		}
		form += math.Hypot(outline, colours.pattern(patternNoise+patternBlur*pixel))
		if form < maxForm {
			fits = append(fits, Fit{p.pose, form, colours.paint()})
		}
	}
	slices.SortStableFunc(fits, func(a, b Fit) int { return cmp.Compare(a.Form, b.Form) })
	return fits
}

// A comparison holds two sprites at a blur that hides the pixels of both.
type comparison struct {
	from, to *rings
	other    float32 // the squared difference in alpha at which outlines differ
}

func compare(from, to *cutout) comparison {
	const minBlur = 0.8 // pixels
	pixel, level := 1/min(from.moments.minor, to.moments.minor), 0
	for level < len(blurs)-1 && blurs[level] < minBlur*pixel {
		level++
	}
	c := comparison{from: from.rings[level](), to: to.rings[level]()}
	// Moving an edge changes alpha by the distance times the slope.
	edgeError := max(from.whitenedEdgeError(), to.whitenedEdgeError())
	c.other = (c.from.edge + c.to.edge) / 2 * float32(square(otherOutline+edgeError))
	return c
}

// whitenedEdgeError returns c's edgeError in whitened units. It is halved for a compact shape, as it
// is thin parts that rendering and cutting out get wrong.
func (c *cutout) whitenedEdgeError() float64 {
	fill := min(c.moments.mass/(4*math.Pi*square(c.moments.deviation())), 1) // 1 for an ellipse
	return c.edgeError * min(0.5+1.5*(1-fill), 1.2) / c.moments.deviation()
}

// leastOutline is a lower bound on the outline's misfit in any pose.
func (c *comparison) leastOutline() float64 {
	var sum float32
	for i := range min(len(c.from.means), len(c.to.means)) {
		sum += float32(len(c.to.samples[i])) * (square(c.from.means[i]-c.to.means[i]) + square(c.from.spreads[i]-c.to.spreads[i]))
	}
	return math.Sqrt(float64((sum + c.beyond()) / c.other))
}

// beyond is the squared alpha in the rings that only one of the sprites has.
func (c *comparison) beyond() (sum float32) {
	for _, r := range []*rings{c.from, c.to} {
		for i := min(len(c.from.means), len(c.to.means)); i < len(r.means); i++ {
			sum += float32(len(r.samples[i])) * (square(r.means[i]) + square(r.spreads[i]))
		}
	}
	return sum
}

// try compares the sprites with one of them turned by a share of a full turn.
// It gives up if the outline's misfit reaches limit.
func (c *comparison) try(angle float64, mirrored bool, limit float64) (outline float64, colours colourSums, ok bool) {
	sum, most := c.beyond(), c.other*float32(limit*limit)
	// The outer rings tell most about the outline.
	for i := min(len(c.from.samples), len(c.to.samples)) - 1; i >= 0; i-- {
		from, to := c.from.samples[i], c.to.samples[i]
		n, step, start := len(to), 1, 1-angle
		if mirrored {
			step, start = n-1, 1+angle
		}
		start *= float64(n)
		// Both rings slide halfway, so that interpolation blurs them alike.
		j, past := int(start)%n, float32(start-math.Floor(start))/2
		for k := range to {
			a, b := from[j].towards(from[wrap(j+1, n)], past), to[k].towards(to[wrap(k+n-step, n)], past)
			sum += square(a.alpha - b.alpha)
			if both := a.alpha * b.alpha; both > 0.01 {
				colours.add(a, b, both*both)
			}
			j = wrap(j+step, n)
		}
		if sum >= most {
			return 0, colours, false
		}
	}
	return math.Sqrt(float64(sum / c.other)), colours, true
}

// wrap is i%n for i under 2n, without the cost of dividing.
func wrap(i, n int) int {
	if i >= n {
		return i - n
	}
	return i
}
