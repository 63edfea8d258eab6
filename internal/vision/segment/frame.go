package segment

// A frame is whatever runs straight along the sides of all of a task's pictures: lines, a mount, bars, or
// the edge of a card and its shadow. Rows are peeled off each side for as long as they have one colour
// and are the same in every picture. The frame ends at the last edge among them.

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// maxFrame is how deep a frame may be, as a share of the picture: the bars that make 9:16 a square.
	maxFrame = 0.23

	// A row is sampled at rowSamples places. Those within maxFrame of its ends may be on another side's frame.
	rowSamples = 64

	// frameEdge is the least contrast of a frame's edge, which is that of the light side of a soft shadow.
	// It shows at minOnFrame of the samples.
	frameEdge  = 8
	minOnFrame = 0.9

	// maxRounding is the radius of a frame's corners, as a share of the picture's shorter side.
	maxRounding = 0.15
)

// InsideFrames returns the part of each picture that is inside its frame, or nil if they have none. Pictures of
// one size must share their frame. Others may each have their own, if that leaves them the same size.
func InsideFrames(pictures []image.Image) (insides []image.Rectangle) {
	if len(pictures) < 2 {
		return nil
	}
	size := pictures[0].Bounds().Size()
	if !slices.ContainsFunc(pictures, func(m image.Image) bool { return m.Bounds().Size() != size }) {
		inside := insideFrame(pictures...)
		for i := 0; i < len(pictures) && inside.Size() != size; i++ {
			insides = append(insides, inside.Add(pictures[i].Bounds().Min))
		}
		return insides
	}
	for i, m := range pictures {
		if insides = append(insides, insideFrame(m).Add(m.Bounds().Min)); insides[i].Size() != insides[0].Size() {
			return nil
		}
	}
	return insides
}

// insideFrame returns what is inside the frame that pictures of one size share, counted from their top left
// corners. What lies along one side alone is no frame, but a floor or a horizon.
func insideFrame(pictures ...image.Image) image.Rectangle {
	size := pictures[0].Bounds().Size()
	if min(size.X, size.Y) < rowSamples {
		return image.Rectangle{Max: size}
	}
	right, down := image.Pt(1, 0), image.Pt(0, 1)
	var depths [4]int
	sides := 0
	for i, s := range [...]side{
		{inward: right, along: down, length: size.Y, breadth: size.X},
		{inward: down, along: right, length: size.X, breadth: size.Y},
		{origin: image.Pt(size.X-1, 0), inward: right.Mul(-1), along: down, length: size.Y, breadth: size.X},
		{origin: image.Pt(0, size.Y-1), inward: down.Mul(-1), along: right, length: size.X, breadth: size.Y},
	} {
		depths[i] = s.frameDepth(pictures)
		sides += min(depths[i], 1)
	}
	if sides < 2 {
		clear(depths[:])
	}
	return image.Rect(depths[0], depths[1], size.X-depths[2], size.Y-depths[3])
}

// A side is one of the four sides of a picture. Its rows run along it.
type side struct {
	origin, along, inward image.Point
	length, breadth       int
}

// A row is samples of the pixels at one depth.
type row [rowSamples]raster.Colour

func (s side) row(m image.Image, depth int) (r row) {
	start := m.Bounds().Min.Add(s.origin).Add(s.inward.Mul(depth))
	for i := range r {
		at := start.Add(s.along.Mul((2*i + 1) * s.length / (2 * rowSamples)))
		r[i] = raster.ColourOf(m.At(at.X, at.Y))
	}
	return r
}

func (r *row) middle() []raster.Colour {
	const end = int(100*maxFrame)*rowSamples/100 + 1
	return r[end : rowSamples-end]
}

// shareUnlike returns the share of the places at which two lists of colours have the given contrast or more.
func shareUnlike(a, b []raster.Colour, contrast int) float64 {
	n := 0.0
	for i := range a {
		if raster.Contrast(a[i], b[i]) >= contrast {
			n++
		}
	}
	return n / float64(len(a))
}

// frameDepth returns how many rows of s belong to a frame.
func (s side) frameDepth(pictures []image.Image) (depth int) {
	first, step := pictures[0], 1+s.breadth/2000
	differsAt := func(d int, share float64) bool {
		r := s.row(first, d)
		return slices.ContainsFunc(pictures[1:], func(m image.Image) bool {
			other := s.row(m, d)
			return shareUnlike(r[:], other[:], SolidInk) > share
		})
	}
	next := s.row(first, 0)
	for d, compared := step, 0; float64(d) <= maxFrame*float64(s.breadth); d += step {
		last := next
		if colours := last.middle(); shareUnlike(colours, slices.Repeat(colours[:1], len(colours)), SolidInk) > 0 {
			break
		}
		if next = s.row(first, d); shareUnlike(last.middle(), next.middle(), frameEdge) < minOnFrame {
			continue
		}
		for ; compared < d; compared += step {
			if differsAt(compared, 0) {
				return depth
			}
		}
		// A large rectangle that changes its colour is an object.
		if !differsAt(d+SoftEdge, 0.5) {
			depth = d
		}
	}
	return depth
}

// EraseCorners takes out of the ink what a frame's rounded corners leave in a picture that was cut from it:
// in every corner, a component that reaches both its sides.
func (p *Picture) EraseCorners() {
	bounds, radius := p.Ink.Bounds(), int(maxRounding*geom.ShortSide(p.Ink.Bounds()))
	corners := slices.DeleteFunc(p.Components(Fringe{}), func(c raster.Component) bool {
		reaches := func(from, to, length int) bool { return to-from <= radius && (from == 0 || to == length) }
		return !reaches(c.Box.Min.X, c.Box.Max.X, bounds.Dx()) || !reaches(c.Box.Min.Y, c.Box.Max.Y, bounds.Dy())
	})
	if len(corners) < 4 {
		return
	}
	for _, c := range corners {
		for i := range c.Indices(p.Ink.W) {
			p.Ink.Pix[i], p.ruled.Pix[i] = 0, true
		}
	}
}

// IsFrame reports whether c is a piece of a frame or a shadow that only some pictures have: it keeps close
// to the picture's sides, and runs along most of two of them, or along much of one if it is a thin line.
func (p *Picture) IsFrame(c raster.Component) bool {
	const (
		depth   = 0.085 // of the shorter side
		minLine = 0.4   // of its side
	)
	bounds := p.Ink.Bounds()
	avoids := func(inner image.Rectangle) bool {
		return !slices.ContainsFunc(c.Runs, func(r raster.Run) bool { return r.Bounds().Overlaps(inner) })
	}
	wide, high := float64(c.Box.Dx())/float64(bounds.Dx()), float64(c.Box.Dy())/float64(bounds.Dy())
	return min(wide, high) >= minSliver && avoids(bounds.Inset(int(depth*geom.ShortSide(bounds)))) ||
		max(wide, high) >= minLine && avoids(bounds.Inset(int(p.ThinLine())))
}
