package trace

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/curve"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A Part is a [figure.Part] in pixels.
type Part struct {
	Paths []geom.Path
	Fill  figure.Fill
	Line  figure.Line
}

// A Puzzle is drawings that share a pen and their shapes.
type Puzzle struct{ drawings []*Drawing }

// NewPuzzle takes over the drawings.
func NewPuzzle(drawings []*Drawing) *Puzzle {
	usual := penOf(drawings)
	for _, d := range drawings {
		d.pen = usual
		d.pen.width *= d.side
		for _, l := range d.loops {
			d.place(l)
		}
	}
	return &Puzzle{drawings}
}

// Lines returns points along the middle of each line of a drawing, and along the edge of each filled area.
func (p *Puzzle) Lines(i int) (all []geom.Vec) {
	for _, l := range p.drawings[i].loops {
		if !l.hollow {
			all = append(all, points(l.marks)...)
		}
	}
	return all
}

// Read returns the parts of a drawing.
func (p *Puzzle) Read(i int, reading figure.Reading) (parts []Part) {
	d := p.drawings[i]
	for _, f := range d.faces {
		if f.outer == nil || len(f.outer.marks) < 5 {
			continue
		}
		shape := curve.Fit(geom.Polygon(points(f.outer.marks)...), d.pen.noise)
		line := figure.Line{Colour: opaque(d.pen.colour), Width: d.pen.width}
		parts = append(parts, Part{[]geom.Path{shape.Path}, figure.Fill{Colour: opaque(f.colour)}, line})
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(areaOf(b.Paths[0]), areaOf(a.Paths[0])) })
	return parts
}

func areaOf(p geom.Path) float64 {
	area, _ := p.Area()
	return math.Abs(area)
}

func opaque(c raster.Colour) color.NRGBA {
	return color.NRGBA{R: uint8(c), G: uint8(c >> 8), B: uint8(c >> 16), A: math.MaxUint8}
}
