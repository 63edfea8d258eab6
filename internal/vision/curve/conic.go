package curve

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
)

// Conic returns the ellipse that fits points on any part of it, by algebraic least squares, if the best conic is one.
func Conic(points []geom.Vec) (_ Template, ok bool) {
	// x² + y² = p(x² - y²) + 2qxy + 2ux + 2vy + w, about the points' mean.
	var system equations
	mean := sum(points).mean()
	for _, at := range points {
		at = at.Sub(mean)
		system.add([unknowns]float64{at.X*at.X - at.Y*at.Y, 2 * at.X * at.Y, 2 * at.X, 2 * at.Y, 1}, at.Dot(at))
	}
	x := system.solve()
	stretch, linear := geom.V(x[0], x[1]), geom.V(x[2], x[3])
	const flattest = 0.96 // an ellipse seven times as long as it is wide
	if !(stretch.Length() < flattest) {
		return Template{}, false
	}
	centre := geom.Matrix{1 - stretch.X, -stretch.Y, -stretch.Y, 1 + stretch.X}.Inverse().Apply(linear)
	level := x[4] + centre.Dot(linear)
	a, b := math.Sqrt(level/(1-stretch.Length())), math.Sqrt(level/(1+stretch.Length()))
	return Template{Kind: Ellipse, Centre: centre.Add(mean), Angle: stretch.Angle() / 2, A: a, B: b}, level > 0
}

// Round returns an ellipse as a circle if it is within noise of one.
func (t Template) Round() Template {
	if t.Kind == Ellipse && math.IsInf(t.handicap(), 1) {
		return Template{Kind: Circle, Centre: t.Centre, A: (t.A + t.B) / 2}
	}
	return t
}
