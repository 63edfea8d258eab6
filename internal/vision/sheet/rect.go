package sheet

import (
	"image"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// The axes, by shorter names.
const (
	horizontal = raster.Horizontal
	vertical   = raster.Vertical
)

// A span is the pixels from lo up to hi along one axis.
type span struct{ lo, hi int }

func spanOf(r image.Rectangle, axis int) span {
	if axis == horizontal {
		return span{r.Min.X, r.Max.X}
	}
	return span{r.Min.Y, r.Max.Y}
}

// rectOf returns the rectangle that has one span along an axis, and another across it.
func rectOf(axis int, along, across span) image.Rectangle {
	if axis == vertical {
		along, across = across, along
	}
	return image.Rectangle{Min: image.Pt(along.lo, across.lo), Max: image.Pt(along.hi, across.hi)}
}

func (s span) length() float64 { return float64(s.hi - s.lo) }

func (s span) middle() float64 { return float64(s.lo+s.hi) / 2 }

// gap is negative if the spans overlap.
func (s span) gap(t span) float64 { return float64(max(s.lo, t.lo) - min(s.hi, t.hi)) }

func width(r image.Rectangle) float64 { return float64(r.Dx()) }

func height(r image.Rectangle) float64 { return float64(r.Dy()) }

func gapAlong(axis int, a, b image.Rectangle) float64 { return spanOf(a, axis).gap(spanOf(b, axis)) }

// gap returns the larger of the gaps along the two axes.
func gap(a, b image.Rectangle) float64 {
	return max(gapAlong(horizontal, a, b), gapAlong(vertical, a, b))
}

// offset returns the distance between two centres along an axis.
func offset(axis int, a, b image.Rectangle) float64 {
	return raster.Abs(spanOf(a, axis).middle() - spanOf(b, axis).middle())
}

// between returns the space that separates b from a, which comes before it along the axis.
func between(axis int, a, b image.Rectangle) image.Rectangle {
	return rectOf(axis, span{spanOf(a, axis).hi, spanOf(b, axis).lo}, spanOf(a.Union(b), 1-axis))
}

// inOrder returns two rectangles in their order along an axis.
func inOrder(axis int, a, b image.Rectangle) (first, second image.Rectangle) {
	if spanOf(b, axis).middle() < spanOf(a, axis).middle() {
		return b, a
	}
	return a, b
}

// sameSize reports whether two rectangles' sides differ by at most a share, and two pixels for rounding.
func sameSize(a, b image.Rectangle, share float64) bool {
	return raster.Abs(width(a)-width(b)) <= share*width(a)+2 && raster.Abs(height(a)-height(b)) <= share*height(a)+2
}

// holdsCentre reports whether the centre of b is in a.
func holdsCentre(a, b image.Rectangle) bool { return geom.Centre(b).Round().In(a) }
