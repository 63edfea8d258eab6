package sprite

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A Layer is one or more objects where they lie in a picture.
type Layer struct {
	// Pixels are at the working size, and have a transparent border.
	Pixels *image.RGBA
	// Colour is their typical colour.
	Colour color.NRGBA
	// Box is what Pixels cover, and Edges are closed paths around the objects. Both are in the picture's own
	// pixels, from its top left corner.
	Box   geom.Box
	Edges []geom.Path
}

// Layers returns a layer for each object, from back to front.
func (s *Scene) Layers() (layers []Layer) {
	for _, f := range s.backToFront() {
		layers = append(layers, s.layer(f))
	}
	return layers
}

// Foreground returns one layer with all the objects, of which there must be some.
func (s *Scene) Foreground() Layer { return s.layer(s.backToFront()...) }

// backToFront lists an object after those that it hides, and otherwise the larger first, as they may enclose smaller ones.
func (s *Scene) backToFront() []found {
	size := func(f found) int { return f.ink.Box.Dx() * f.ink.Box.Dy() }
	return slices.SortedStableFunc(slices.Values(s.found), func(a, b found) int { return cmp.Or(a.depth-b.depth, size(b)-size(a)) })
}

func (s *Scene) layer(objects ...found) Layer {
	const border = 2 // pixels: as far as resampling reaches
	var box image.Rectangle
	spread := math.Inf(1)
	for _, f := range objects {
		box, spread = box.Union(f.inPlace().Rect), min(spread, math.Hypot(f.moments.major, f.moments.minor))
	}
	pixels, block := image.NewRGBA(box.Inset(-border)), float64(s.picture.Block)
	for _, f := range objects {
		draw.Draw(pixels, f.inPlace().Rect, f.pixels, image.Point{}, draw.Over)
	}
	l := Layer{Pixels: pixels, Colour: typicalColour(pixels)}
	var origin geom.Vec // of the working pixels
	if !s.isDrawing {
		origin = geom.VecOf(s.picture.Source.Bounds().Min.Sub(s.source.Bounds().Min))
	}
	l.Box = geom.Box{Min: geom.VecOf(pixels.Rect.Min).Times(block).Add(origin), Max: geom.VecOf(pixels.Rect.Max).Times(block).Add(origin)}
	for _, edge := range edgesOf(pixels, s.isDrawing, spread) {
		l.Edges = append(l.Edges, edge.Place(geom.Identity.Scaled(block), origin))
	}
	return l
}

// edgesOf returns the outer edges of the objects in m, which must not be blank. It adds those of the holes
// if they are drawn in lines, or are mostly holes in one colour. Unless they are drawn in lines, it bridges their narrow
// gaps, which come and go with size and angle. spread is the root mean square radius of the smallest.
func edgesOf(m *image.RGBA, isDrawing bool, spread float64) (edges []geom.Path) {
	const (
		tolerance = 0.4   // pixels by which an edge may be straightened
		minShare  = 0.004 // of the area, for a piece or a hole to count
		hollow    = 0.35  // the share of an outline that is holes if it is drawn in lines
		narrow    = 0.3   // half the width of such a gap, over the spread
		oneInk    = 0.9   // the flatness of such lines. The holes of other objects are their pale parts
	)
	var peak uint8
	for i := 3; i < len(m.Pix) && peak < 0xff; i += 4 {
		peak = max(peak, m.Pix[i])
	}
	solid := m
	if !isDrawing {
		solid = raster.Closed(m, peak/2, narrow*spread)
	}
	contours := raster.Contours(solid, peak/2)
	areas := make([]float64, len(contours))
	var filled, holes, largest float64
	for i, c := range contours {
		areas[i], _ = c.Area()
		filled, holes, largest = filled+max(areas[i], 0), holes+max(-areas[i], 0), max(largest, areas[i])
	}
	withHoles := isDrawing || holes >= hollow*filled && flatness(m, typicalColour(m)) >= oneInk
	for i, c := range contours {
		isInner := func(outer geom.Path) bool { return outer.Contains(c.Points[0]) }
		// A contour comes after any that encloses it.
		if math.Abs(areas[i]) >= min(minShare*(filled-holes), largest) && (withHoles || areas[i] > 0 && !slices.ContainsFunc(edges, isInner)) {
			edges = append(edges, c.Simplify(tolerance))
		}
	}
	return edges
}
