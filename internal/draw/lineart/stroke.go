package lineart

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
)

// stroke returns polygons that cover the lines of a pen with a round tip. They all run clockwise,
// so that those which overlap do not cancel.
func stroke(paths []geom.Path, width float64) (polygons []geom.Path) {
	const hairline = 0.15 // pixels: a narrower wedge between two segments needs nothing to fill it
	tip := geom.Regular(12)
	for _, path := range paths {
		for a, b := range path.Segments() {
			side := geom.V(b.Y-a.Y, a.X-b.X).Unit().Times(width / 2)
			polygons = append(polygons, geom.Polygon(a.Add(side), b.Add(side), b.Sub(side), a.Sub(side)))
		}
		for i, at := range path.Points {
			if isEnd := !path.Closed && (i == 0 || i == len(path.Points)-1); isEnd || math.Abs(path.Turn(i))*math.Pi/180*width/2 > hairline {
				polygons = append(polygons, tip.Place(geom.Identity.Scaled(width/2), at))
			}
		}
	}
	return polygons
}

// dashes cuts each path into a whole number of dashes, about period apart, for a pen of the given width.
func dashes(paths []geom.Path, period, width float64) (all []geom.Path) {
	const samples, drawn = 10, 7 // of each period
	const rounding = 1e-9        // so that a dash has one length at any scale
	period = max(period, 5*width)
	for _, path := range paths {
		points := path.Sample(samples * max(1, int(math.Round(path.Length()/period))))
		for ; len(points) >= samples; points = points[samples:] {
			all = append(all, geom.Polyline(points[:drawn-int(samples*width/period+rounding)]...))
		}
	}
	return all
}
