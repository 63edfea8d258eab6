package trace

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/raster"
)

// widestDot is the greatest width of a dot in a pattern or a dotted line, as a share of the panel's side.
const widestDot = 0.036

// findDots returns the faces that are strewn all over with small dots.
func (d *Drawing) findDots() (found []texture) {
	const (
		least, certain = 3, 12 // dots
		samples        = 40
	)
	for i := paper + 1; i < len(d.faces); i++ {
		f := &d.faces[i]
		var centres []geom.Vec
		var widths, spacings []float64
		var colours []raster.Colour
		for _, l := range f.holes {
			box := l.box()
			if size := box.Size(); !l.hollow && max(size.X, size.Y) < widestDot*d.side+1 && l.depth() > 2*d.contrast {
				centres, widths = append(centres, box.Centre()), append(widths, max(size.X, size.Y))
				colours = append(colours, d.darkestNear(box.Centre()))
			}
		}
		if len(centres) < least {
			continue
		}
		for _, at := range centres[:min(len(centres), samples)] {
			spacings = append(spacings, distanceToOther(at, centres))
		}
		t := texture{
			Fill:    figure.Fill{Colour: opaque(inkOf(colours)), Pattern: figure.Dotted},
			faces:   []*face{f},
			spacing: raster.Quantile(spacings, 0.5),
			width:   raster.Quantile(widths, 0.5),
			certain: len(centres) >= certain,
		}
		points := f.samples(samples)
		all := len(points)
		far := slices.DeleteFunc(points, func(at geom.Vec) bool { return distanceToOther(at, centres) < 1.3*t.spacing })
		if t.spacing < widestSpacing*d.side*math.Sqrt2 && 5*len(far) <= all {
			found = append(found, t)
		}
	}
	return found
}

// distanceToOther returns how far a point is from the nearest that is not itself.
func distanceToOther(at geom.Vec, points []geom.Vec) float64 {
	least := math.Inf(1)
	for _, other := range points {
		if step := other.Sub(at); other != at {
			least = min(least, step.Dot(step))
		}
	}
	return math.Sqrt(least)
}
