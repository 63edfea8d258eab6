// Package trace turns the line drawings of a puzzle into paths, fills and line styles. Lengths are in pixels.
//
// A drawing is divided into faces by its lines and edges. The boundary of a face is a loop, along which marks are put
// on the middle of the line. Loops that share ink form a cluster. A cluster that is one shape is fitted at once. The
// marks of any other are split into pieces, which are joined through crossings into strokes and rings. Closed
// shapes along those are candidates, and the set that describes the cluster most briefly is chosen.
package trace

import (
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// Margin is the width of the white border that a picture must have, so that every contour closes.
const Margin = 6

const (
	// leastContrast is the least difference in tone that is an edge, in a picture without noise.
	leastContrast = 16
	// A stripe up to widestLine is a line, and one from widestStripe is a filled shape, as shares of the panel's side.
	widestLine, widestStripe = 0.053, 0.075
)

// Beyond these, a picture is taken for a photograph or for noise, and has no parts.
const (
	// mostCells counts faces while patterns are still there. Fine cross-hatching over a whole panel has about as many.
	mostCells = 2500
	// mostFaces counts them afterwards, and mostEdges the pixels along their boundaries. A grid of 12 by 12 is within both.
	mostFaces, mostEdges = 400, 24000
)

// A Drawing is a picture, divided into the faces that its lines and edges enclose.
type Drawing struct {
	pixels raster.Plane[raster.Colour]
	tone   raster.Plane[uint8]
	// side is the panel's shorter side, and contrast the least difference in tone that is an edge.
	side, contrast float64

	// labels hold each pixel's index in faces, or 0 on a line or just within the edge of a darker area.
	labels raster.Plane[int32]
	faces  []face
	loops  []*loop

	// band is how far from an edge its dark side is marked.
	band int

	// textures are the patterns that have been erased, and gaps those of dashed lines, which have been inked in.
	textures []texture
	gaps     []geom.Path
	// retouched is set once that has been done.
	retouched bool

	// pen is that of most lines in the puzzle, and otherPens have the widths of other lines in this drawing.
	pen       pen
	otherPens []pen
	clusters  []*cluster
	// marks holds, for each pixel that the middle of a line crosses, a mark there.
	marks raster.Plane[*mark]
}

// New finds the edges in a picture on white paper, which shows a panel of the given side within a [Margin].
// Noise is how far the tone of a flat area strays. Once the context is done, the drawing is left without edges.
func New(ctx context.Context, pixels raster.Plane[raster.Colour], side float64, noise int) *Drawing {
	d := &Drawing{pixels: pixels, side: side, band: leastBand, contrast: float64(leastContrast + 2*noise)}
	if d.findTones(); ctx.Err() != nil {
		return d
	}
	const smooth = 1 // the roughness up to which a picture is left as it is
	if rough := d.roughness(); rough > smooth {
		d.denoise(2*rough + 6)
		defer d.despeckle()
		d.contrast = float64(leastContrast + max(noise, 3*rough/2))
	}
	d.findEdges()
	return d
}

func (d *Drawing) findTones() {
	d.tone = raster.NewPlane[uint8](d.pixels.W, d.pixels.H)
	for i, c := range d.pixels.Pix {
		d.tone.Pix[i] = toneOf(c)
	}
}

func (d *Drawing) findEdges() {
	marked := d.darkSides()
	if d.findFaces(marked); len(d.faces) > mostCells {
		d.findFaces(raster.NewPlane[bool](marked.W, marked.H))
	}
	if d.retouched && d.sealLeaks(marked) {
		d.findFaces(marked)
	}
	d.findLoops()
}

// isCluttered reports whether the drawing has too many faces or edges to be a figure.
func (d *Drawing) isCluttered() bool {
	faces, edges := 0, 0
	for _, l := range d.loops {
		if edges += len(l.edges); l.outer && d.faces[l.face].Area >= leastFace {
			faces++
		}
	}
	return faces > mostFaces || edges > mostEdges
}

// toneOf is lightness, lowered for a strong hue so that yellow shows on white.
func toneOf(c raster.Colour) uint8 {
	r, g, b := c.Channel(0), c.Channel(1), c.Channel(2)
	return uint8((58*r + 112*g + 22*b + 64*min(r, g, b)) >> 8)
}

// toneAt interpolates the tone between pixels.
func (d *Drawing) toneAt(at geom.Vec) float64 {
	x, y, w := at.X-0.5, at.Y-0.5, d.tone.W
	if !(x >= 0 && y >= 0 && x < float64(w-1) && y < float64(d.tone.H-1)) {
		return math.MaxUint8
	}
	column, row := int(x), int(y)
	x, y = x-float64(column), y-float64(row)
	p := d.tone.Pix[row*w+column:]
	above := float64(p[0]) + x*(float64(p[1])-float64(p[0]))
	below := float64(p[w]) + x*(float64(p[w+1])-float64(p[w]))
	return above + y*(below-above)
}

// index returns where the pixel nearest to a point is in each plane.
func (d *Drawing) index(at geom.Vec) int {
	return raster.Clamp(int(at.Y), 0, d.tone.H-1)*d.tone.W + raster.Clamp(int(at.X), 0, d.tone.W-1)
}

// leastBand is the band for thin lines.
const leastBand = 2

// darkSides marks the dark side of every edge, by Bernsen's method: a pixel is marked if it is nearer to the darkest
// tone around it than to the lightest. So lines are marked, on any fill, and filled areas are left hollow.
func (d *Drawing) darkSides() raster.Plane[bool] {
	w, tone := d.tone.W, d.tone.Pix
	marked := raster.NewPlane[bool](w, d.tone.H)
	lightest, darkest := make([]uint8, len(tone)), make([]uint8, len(tone))
	for i := leastBand; i < len(tone)-leastBand; i++ {
		p := tone[i-leastBand : i+leastBand+1]
		lightest[i], darkest[i] = max(p[0], p[1], p[2], p[3], p[4]), min(p[0], p[1], p[2], p[3], p[4])
	}
	for i := leastBand*w + leastBand; i < len(tone)-leastBand*w-leastBand; i++ {
		t := int(tone[i])
		if t > math.MaxUint8-int(d.contrast)/2 {
			continue
		}
		high := int(max(lightest[i-2*w], lightest[i-w], lightest[i], lightest[i+w], lightest[i+2*w]))
		low := int(min(darkest[i-2*w], darkest[i-w], darkest[i], darkest[i+w], darkest[i+2*w]))
		if high-low < int(d.contrast) {
			continue
		}
		// A faint line stays marked where it nears a darker one, or a lighter fill.
		valley := max(min(tone[i-1], tone[i+1]), min(tone[i-w], tone[i+w]), min(tone[i-2], tone[i+2]), min(tone[i-2*w], tone[i+2*w]),
			min(tone[i-w-1], tone[i+w+1]), min(tone[i-w+1], tone[i+w-1]))
		marked.Pix[i] = 2*t < high+low || int(valley)-t > max(2*int(d.contrast), (high-low)/4)
	}
	for range d.band - leastBand {
		d.widen(marked)
	}
	return marked
}

// widen marks one more pixel of each area that has the pen's tone, so that lines of a wide pen are not hollow.
func (d *Drawing) widen(marked raster.Plane[bool]) {
	w, was := marked.W, slices.Clone(marked.Pix)
	ink := int(toneOf(d.pen.colour)) + int(d.contrast)
	for i := w + 1; i < len(was)-w-1; i++ {
		if !was[i] && int(d.tone.Pix[i]) < ink {
			marked.Pix[i] = was[i-1] || was[i+1] || was[i-w] || was[i+w]
		}
	}
}
