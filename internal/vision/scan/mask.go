package scan

import (
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A mask is a set of pixels.
type mask struct{ raster.Plane[bool] }

func newMask(w, h int) mask { return mask{raster.NewPlane[bool](w, h)} }

// set puts a component's pixels in the mask, or takes them out.
func (m mask) set(c *raster.Component, in bool) {
	for _, r := range c.Runs {
		row := m.Row(r.Y)[r.X0:r.X1]
		for x := range row {
			row[x] = in
		}
	}
}

// components returns the connected components of the pixels that are in the mask, or of those that are not.
func (m mask) components(in bool) []raster.Component {
	return raster.Regions(m.W, m.H, func(i int) bool { return m.Pix[i] == in })
}

// dilated returns the pixels that are within reach of the mask along both axes.
func (m mask) dilated(reach int) mask { return m.spread(reach, true) }

// closed returns the mask with the gaps filled that are up to twice reach wide.
func (m mask) closed(reach int) mask { return m.spread(reach, true).spread(reach, false) }

// spread gives a value to each pixel that is within reach of one that has it. The time does not depend on reach.
func (m mask) spread(reach int, value bool) mask {
	out := newMask(m.W, m.H)
	// until holds, for each column, the first row that the rows so far do not spread to.
	until := make([]int, m.W)
	for y := range m.H + reach {
		if y < m.H {
			done := 0
			for x, v := range m.Row(y) {
				if v == value {
					for done = max(done, x-reach); done <= min(x+reach, m.W-1); done++ {
						until[done] = y + reach + 1
					}
				}
			}
		}
		if y >= reach {
			row := out.Row(y - reach)
			for x, end := range until {
				row[x] = (y-reach < end) == value
			}
		}
	}
	return out
}

// hull returns the convex hull of some runs of pixels.
func hull(runs []raster.Run) geom.Path {
	var points []geom.Vec
	for i, r := range runs {
		if i == 0 || runs[i-1].Y != r.Y {
			points = append(points, geom.PixelCentre(r.X0, r.Y))
		}
		if i == len(runs)-1 || runs[i+1].Y != r.Y {
			points = append(points, geom.PixelCentre(r.X1-1, r.Y))
		}
	}
	return geom.Hull(points)
}
