package sheet

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A frame is a rectangle that is outlined, or filled with a colour of its own. It may hold a figure, a table of
// figures or a whole puzzle, or be a figure itself: only the layout round it tells.
type frame struct {
	// outer takes in the outline, and inner leaves it out.
	outer, inner image.Rectangle
	// radius is that of the corners, in pixels.
	radius float64
	dashed bool
	fill   raster.Colour
	// shape is set if the frame is no rectangle. Its inside then begins margin pixels from the edge.
	shape  *silhouette
	margin int
	// caption is the word in a band across the frame, or nil.
	caption  *word
	contents func() *region
	repeats  func() []*frame
}

// leastFrame is the shortest side of a frame, in pixels. A smaller square is hard to tell from a letter.
const leastFrame = 20

// An edge is the outermost straight line along one side of some ink.
type edge struct {
	// depth is its distance from the side of the ink's box.
	depth int
	// cover is the share of the side that it takes up, and bent the share where the outline is near it but not on it.
	cover, bent float64
}

// outline returns the rectangle that the outermost ink follows, and its four edges.
func outline(c *raster.Component) (image.Rectangle, [4]edge) {
	box := c.Box
	var edges [4]edge // left, top, right, bottom
	for axis, spans := range silhouetteOf(c).spans {
		first, last := make([]int, len(spans)), make([]int, len(spans))
		for i, s := range spans {
			first[i], last[i] = s.lo-spanOf(box, axis).lo, spanOf(box, axis).hi-s.hi
		}
		edges[axis], edges[axis+2] = edgeOf(first, geom.ShortSide(box)), edgeOf(last, geom.ShortSide(box))
	}
	return image.Rectangle{
		Min: box.Min.Add(image.Pt(edges[0].depth, edges[1].depth)),
		Max: box.Max.Sub(image.Pt(edges[2].depth, edges[3].depth)),
	}, edges
}

// edgeOf finds the edge, given the depth of the first ink at each place along a side.
func edgeOf(depths []int, shortSide float64) edge {
	const (
		corner = 0.12  // of the shorter side: the ends are left out, as corners may be rounded
		slope  = 0.008 // of the side's length: what a page that is not quite straight adds to a depth
		near   = 0.15  // of the shorter side
	)
	tolerance := 1.2 + slope*float64(len(depths))
	depths = depths[int(corner*shortSide) : len(depths)-int(corner*shortSide)]
	e := edge{depth: raster.Quantile(depths, 0.25)}
	for _, d := range depths {
		if off := math.Abs(float64(d - e.depth)); off <= tolerance {
			e.cover += 1 / float64(len(depths))
		} else if off < near*shortSide {
			e.bent += 1 / float64(len(depths))
		}
	}
	if float64(e.depth) > shortSide/2 {
		return edge{}
	}
	return e
}

// solidFrame returns the frame that a component is, or nil.
func (r *region) solidFrame(c *raster.Component) *frame {
	const leastCover = 0.86 // a small circle reaches 0.8
	if geom.ShortSide(c.Box) < leastFrame {
		return nil
	}
	outer, edges := outline(c)
	if slices.ContainsFunc(edges[:], func(e edge) bool { return e.cover < leastCover }) {
		return nil
	}
	return r.newFrame(outer, radiusOf(c, outer))
}

// radiusOf returns the radius of the corners of a rectangular component.
func radiusOf(c *raster.Component, outer image.Rectangle) float64 {
	steps := math.MaxInt // along rows and columns, from a corner to the nearest ink
	for _, r := range c.Runs {
		across := max(min(r.X0-outer.Min.X, outer.Max.X-r.X1), 0)
		steps = min(steps, across+max(min(r.Y-outer.Min.Y, outer.Max.Y-1-r.Y), 0))
	}
	return float64(steps) / (2 - math.Sqrt2)
}

// newFrame finds the fill and the inside of a frame that stands on r's paper.
func (r *region) newFrame(outer image.Rectangle, radius float64) *frame {
	const (
		leastPaper = 0.2  // of the rim: a frame that shows this much paper has no fill, but a figure that reaches it
		doubleGap  = 0.02 // of the side: a second line that is this close is part of the frame
	)
	f := &frame{outer: outer, radius: radius, fill: r.paper}
	if rim := r.sample(outer, 0.07, 0.1, 0.14); r.shareOf(r.paper, rim) < leastPaper {
		f.fill = raster.Commonest(rim)
	}
	f.inner = r.within(outer, f.fill)
	for depth := range int(doubleGap*geom.ShortSide(outer)) + 1 {
		if second := f.inner.Inset(depth); r.outlineCover(second, f.fill, 3) > 0.95 {
			f.inner = r.within(second, f.fill)
			break
		}
	}
	r.takeCaption(f)
	f.repeats = sync.OnceValue(func() []*frame { return r.findRepeats(f) })
	f.contents = sync.OnceValue(func() *region { return r.inside(f) })
	return f
}

// within returns what is inside the outline of a rectangle.
func (s surface) within(outer image.Rectangle, fill raster.Colour) image.Rectangle {
	return image.Rect(
		outer.Min.X+s.lineWidth(outer, fill, horizontal, 1), outer.Min.Y+s.lineWidth(outer, fill, vertical, 1),
		outer.Max.X-s.lineWidth(outer, fill, horizontal, -1), outer.Max.Y-s.lineWidth(outer, fill, vertical, -1),
	)
}

// lineWidth returns how many pixels the outline takes up, with its blur, going inwards along an axis in a direction.
func (s surface) lineWidth(outer image.Rectangle, fill raster.Colour, axis, direction int) int {
	const places = 16
	along, across := spanOf(outer, axis), spanOf(outer, 1-axis)
	start, limit := along.lo, min(int(geom.ShortSide(outer))/10+2, 24)
	if direction < 0 {
		start = along.hi - 1
	}
	view := s.View(axis)
	var widths []int
	for i := range places {
		at := across.lo + (across.hi-across.lo)*(i+3)/(places+5)
		inked := func(depth int) bool { return s.isInk(s.Pix[view.Index(start+direction*depth, at)], fill) }
		depth := 0
		for depth < min(limit, 2+limit/3) && !inked(depth) {
			depth++
		}
		if !inked(depth) {
			continue
		}
		for depth < limit && inked(depth) {
			depth++
		}
		if depth < limit {
			widths = append(widths, depth)
		}
	}
	// A page that is not quite straight makes some a little wider, and a figure that touches the frame much wider.
	usual := raster.Quantile(widths, 0.3)
	return 1 + raster.Quantile(slices.DeleteFunc(widths, func(w int) bool { return w > usual+2 }), 0.95)
}

// inside returns the region within a frame, without what is left of the outline: its corners, and any slivers.
func (r *region) inside(f *frame) *region {
	const sliver = 2 // pixels
	ink := r.ink(f.inner, f.fill)
	for i := 0; i < len(ink.Pix) && (f.radius > 0 || f.shape != nil); i++ {
		if ink.Pix[i] > 0 && !f.contains(f.inner.Min.X+i%ink.W, f.inner.Min.Y+i/ink.W) {
			ink.Pix[i] = 0
		}
	}
	in := r.region(f.inner, f.fill, ink)
	in.parent = r
	in.marks = slices.DeleteFunc(in.marks, func(m *mark) bool {
		if f.shape != nil {
			return !slices.ContainsFunc(m.Runs, func(run raster.Run) bool { return f.shape.holds((run.X0+run.X1)/2, run.Y, 2*f.margin) })
		}
		return !m.Box.Overlaps(f.inner.Inset(sliver))
	})
	return in
}

// contains reports whether a pixel of the inner rectangle is clear of the outline, which may be shaped or have rounded corners.
func (f *frame) contains(x, y int) bool {
	if f.shape != nil {
		return f.shape.holds(x, y, f.margin)
	}
	r := min(f.radius, geom.ShortSide(f.inner)/2)
	at := geom.PixelCentre(x, y)
	nearest := geom.V(
		raster.Clamp(at.X, float64(f.inner.Min.X)+r, float64(f.inner.Max.X)-r),
		raster.Clamp(at.Y, float64(f.inner.Min.Y)+r, float64(f.inner.Max.Y)-r),
	)
	return at.Distance(nearest) <= r
}
