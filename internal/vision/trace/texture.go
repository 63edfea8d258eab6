package trace

// Hatching, dots and dashes are found first, and the picture is retouched: a pattern is erased from its area, and the
// gaps of a dashed line are inked in. The later stages then see only plain faces and solid lines.

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/raster"
)

// widestSpacing is the greatest distance between the lines or dots of a pattern, as a share of the panel's side.
// The cells of a grid of eight by eight are a little larger.
const widestSpacing = 0.09

// A texture is an area that has a pattern.
type texture struct {
	figure.Fill
	// faces are the gaps between its marks.
	faces []*face
	// across holds a unit normal for each direction of its lines.
	across []geom.Vec
	// spacing is the distance between its lines or dots, and width that across one.
	spacing, width float64
	// certain is set if it has too many marks for them to be things that are counted.
	certain bool
}

// eraseTextures erases the patterns that are certain, and those like them, and returns one that is certain.
func eraseTextures(drawings []*Drawing) (usual texture) {
	var certain []texture
	for _, d := range drawings {
		d.textures = append(d.findHatching(), d.findDots()...)
		for _, t := range d.textures {
			if t.certain {
				certain, usual = append(certain, t), t
			}
		}
	}
	for _, d := range drawings {
		d.textures = slices.DeleteFunc(d.textures, func(t texture) bool { return !slices.ContainsFunc(certain, t.resembles) })
		if len(d.textures) > 0 {
			d.retouch(func() {
				for _, t := range d.textures {
					d.erase(t)
				}
			})
		}
	}
	return usual
}

func (t texture) resembles(o texture) bool {
	return (t.Pattern == figure.Dotted) == (o.Pattern == figure.Dotted) && alike(t.spacing, o.spacing) && alike(t.width, o.width)
}

// alike reports whether two short lengths may be measurements of one.
func alike(a, b float64) bool { return math.Abs(a-b) < 0.8+0.12*max(a, b) }

// retouch lets a function change a copy of the pixels, and traces the result.
func (d *Drawing) retouch(change func()) {
	d.pixels.Pix = slices.Clone(d.pixels.Pix)
	change()
	d.findTones()
	d.findEdges()
}

// erase whitens a texture's faces and the marks between them, but not the other lines that run there.
func (d *Drawing) erase(t texture) {
	const shallowest = 25   // degrees between a line of the pattern and another that can be told from it
	across := t.width + 1.5 // pixels across a line, from one of its sides to beyond the blur of the other
	reach := across / geom.Polar(1, shallowest).Y
	var ways []geom.Vec
	for angle := 0.0; angle < 180; angle += 7.5 {
		way := geom.Polar(1, angle)
		if !slices.ContainsFunc(t.across, func(n geom.Vec) bool { return math.Abs(n.Dot(way))*reach < across }) {
			ways = append(ways, way)
		}
	}
	var runs, others []raster.Run
	for i := paper; i < len(d.faces); i++ {
		switch f := &d.faces[i]; {
		case slices.Contains(t.faces, f):
			runs = append(runs, f.Runs...)
		case float64(f.Area) > 2*t.spacing*t.spacing:
			others = append(others, f.Runs...)
		}
	}
	outline := d.dilation(others, 2)
	ground := float64(toneOf(largest(t.faces).colour))
	ink := ground - float64(toneOf(raster.ColourOf(t.Colour)))
	for _, r := range d.closing(runs, t.width+2) {
		for x := r.X0; x < r.X1; x++ {
			at, i := geom.PixelCentre(x, r.Y), r.Y*d.tone.W+x
			depth := ground - float64(d.tone.Pix[i])
			inked := func(way geom.Vec) bool {
				return d.darkAlong(at, way, reach, ground-max(0.55*depth, 0.6*ink, 2*d.contrast))
			}
			if depth < 2*d.contrast || !outline.Pix[i] && !slices.ContainsFunc(ways, inked) {
				d.pixels.Pix[i] = raster.White
			}
		}
	}
}

// darkAlong reports whether the tone stays below a level for some distance either way from a point.
func (d *Drawing) darkAlong(at, way geom.Vec, reach, level float64) bool {
	for ; reach > 0; reach -= 0.7 {
		if step := way.Times(reach); d.toneAt(at.Add(step)) > level || d.toneAt(at.Sub(step)) > level {
			return false
		}
	}
	return true
}

// closing returns the morphological closing of an area by a disc: the area, and its gaps that the disc does not fit.
func (d *Drawing) closing(area []raster.Run, radius float64) []raster.Run {
	return unmarked(d.dilation(unmarked(d.dilation(area, radius)), radius))
}

// dilation marks the pixels within a distance of an area.
func (d *Drawing) dilation(area []raster.Run, radius float64) raster.Plane[bool] {
	near := raster.NewPlane[bool](d.tone.W, d.tone.H)
	for dy := -int(radius); dy <= int(radius); dy++ {
		dx := int(math.Sqrt(radius*radius - float64(dy*dy)))
		for _, r := range area {
			if y := r.Y + dy; y >= 0 && y < near.H {
				row := near.Row(y)[max(r.X0-dx, 0):min(r.X1+dx, near.W)]
				for x := range row {
					row[x] = true
				}
			}
		}
	}
	return near
}

// restoreTextures gives each face the pattern that was erased from most of it.
func (d *Drawing) restoreTextures() {
	for _, t := range d.textures {
		areas := map[int32]int{}
		for _, f := range t.faces {
			for _, r := range f.Runs {
				areas[d.labels.At((r.X0+r.X1)/2, r.Y)] += r.X1 - r.X0
			}
		}
		for label, area := range areas {
			if f := &d.faces[label]; label > paper && 5*area > f.Area {
				f.texture, f.spacing = t.Fill, t.spacing
			}
		}
	}
}
