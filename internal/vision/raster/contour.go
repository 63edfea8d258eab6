package raster

import (
	"image"

	"github.com/likewise/likewise/internal/geom"
)

// Contours returns the closed paths along which m's alpha crosses a level, to a fraction of a pixel. They
// run clockwise around what is more opaque, and so anticlockwise around holes.
func Contours(m *image.RGBA, level uint8) (paths []geom.Path) {
	alpha := func(p image.Point) uint8 {
		if !p.In(m.Rect) {
			return 0
		}
		return m.Pix[m.PixOffset(p.X, p.Y)+3]
	}
	// Each contour passes along the top of some pixel, which is marked when it has been followed.
	done, up := image.NewAlpha(m.Rect), image.Pt(0, -1)
	follow := func(start image.Point) (points []geom.Vec) {
		for at, out := start, up; len(points) == 0 || at != start || out != up; {
			if out == up {
				done.Pix[done.PixOffset(at.X, at.Y)] = 1
			}
			inner, outer := float64(alpha(at)), float64(alpha(at.Add(out)))
			points = append(points, geom.PixelCentre(at.X, at.Y).Add(geom.VecOf(out).Times((inner-float64(level))/(inner-outer))))
			switch ahead := image.Pt(-out.Y, out.X); {
			case alpha(at.Add(ahead).Add(out)) > level:
				at, out = at.Add(ahead).Add(out), ahead.Mul(-1)
			case alpha(at.Add(ahead)) > level:
				at = at.Add(ahead)
			default:
				out = ahead
			}
		}
		return points
	}
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		row := m.Pix[m.PixOffset(m.Rect.Min.X, y):]
		for x := range m.Rect.Dx() {
			if at := image.Pt(m.Rect.Min.X+x, y); row[4*x+3] > level && alpha(at.Add(up)) <= level && done.AlphaAt(at.X, y).A == 0 {
				paths = append(paths, geom.Polygon(follow(at)...))
			}
		}
	}
	return paths
}
