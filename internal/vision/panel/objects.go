package panel

import (
	"image"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/segment"
)

// objects returns a part for each connected component of ink.
func (p *panel) objects() (f figure.Figure, missed float64) {
	for _, c := range p.components() {
		f = append(f, p.cut(c))
	}
	return f, 0
}

// whole returns one part with all the ink.
func (p *panel) whole() (f figure.Figure, missed float64) {
	var all raster.Component
	for _, c := range p.components() {
		all.Join(c)
	}
	if all.Area == 0 {
		return nil, 0
	}
	return figure.Figure{p.cut(all)}, 0
}

func (p *panel) components() []raster.Component {
	ink := raster.NewPlane[uint8](p.pixels.W, p.pixels.H)
	var runs []raster.Run
	for y := range ink.H {
		for x, c := range p.pixels.Row(y) {
			ink.Row(y)[x] = uint8(raster.Contrast(c, raster.White))
			if ink.At(x, y) < segment.SolidInk {
				continue
			}
			if last := len(runs) - 1; last >= 0 && runs[last].Y == y && runs[last].X1 == x {
				runs[last].X1++
			} else {
				runs = append(runs, raster.Run{Y: y, X0: x, X1: x + 1})
			}
		}
	}
	return raster.Connect(runs, ink)
}

// cut returns a component's pixels as a part, whose path is its bounding box.
func (p *panel) cut(c raster.Component) figure.Part {
	picture := image.NewRGBA(c.Box)
	for _, r := range c.Runs {
		for x := r.X0; x < r.X1; x++ {
			raster.Set(picture, x, r.Y, p.pixels.At(x, r.Y))
		}
	}
	box := geom.Box{Min: p.fromPixels(geom.VecOf(c.Box.Min)), Max: p.fromPixels(geom.VecOf(c.Box.Max))}
	return figure.NewPicturePart(picture, box, geom.Polygon(box.Min, geom.V(box.Max.X, box.Min.Y), box.Max, geom.V(box.Min.X, box.Max.Y)))
}
