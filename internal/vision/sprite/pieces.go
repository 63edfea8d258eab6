package sprite

import (
	"image"
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
)

// A piece is a patch of ink, and how far it reaches.
type piece struct {
	raster.Piece
	hull hull
}

func (c *piece) join(d *piece) {
	c.Join(d.Piece)
	for i, reach := range d.hull {
		c.hull[i] = max(c.hull[i], reach)
	}
}

// findPieces returns the pieces that stand out from the noise, largest first.
func (p *page) findPieces() (pieces []*piece) {
	for _, c := range raster.Connect(p.inkedRuns(), p.inkPlane()) {
		if !p.isRipple(c) {
			pieces = append(pieces, &piece{c, hullOf(c.Runs)})
		}
	}
	return pieces
}

// isRipple reports whether c is too weak, for its size, to be more than noise.
func (p *page) isRipple(c raster.Piece) bool {
	const small = 4 * raster.EchoReach
	level := float64(max(p.faint, p.echo))
	return float64(c.Peak) < 1.5*float64(p.faint) || c.Area <= small && float64(c.Peak) < level*(1.5+1/math.Sqrt(float64(c.Area)))
}

// inkedRuns returns the pixels that count as ink, in reading order.
func (p *page) inkedRuns() (runs []raster.Run) {
	levels := make([]uint8, ceilDiv(p.w, raster.EchoReach))
	for y := range p.h {
		if y%raster.EchoReach == 0 {
			p.levels(levels, y/raster.EchoReach)
		}
		row := p.ink[y*p.w:][:p.w]
		for x := 0; x < len(row); x++ {
			from := x
			for x < len(row) && row[x] > levels[x/raster.EchoReach] {
				x++
			}
			if x > from {
				runs = append(runs, raster.Run{Y: y, X0: from, X1: x})
			}
		}
	}
	return runs
}

// A field holds a value for each pixel of a rectangle.
type field struct {
	image.Rectangle
	values []uint8
}

func newField(r image.Rectangle) field { return field{r, make([]uint8, r.Dx()*r.Dy())} }

func (f field) index(x, y int) int { return (y-f.Min.Y)*f.Dx() + x - f.Min.X }
func (f field) at(x, y int) uint8  { return f.values[f.index(x, y)] }

// depths returns how far each pixel is inside c, from 1 at its edge up to
// deepest. The field has a border of zeros.
func (c *piece) depths(deepest uint8) field {
	f := newField(c.Box.Inset(-1))
	for _, r := range c.Runs {
		for i := f.index(r.X0, r.Y); i < f.index(r.X1, r.Y); i++ {
			f.values[i] = deepest
		}
	}
	v, w := f.values, f.Dx()
	for i := w; i < len(v)-w; i++ {
		if v[i] > 0 {
			v[i] = min(v[i], v[i-1]+1, v[i-w]+1)
		}
	}
	for i := len(v) - w - 1; i >= w; i-- {
		if v[i] > 0 {
			v[i] = min(v[i], v[i+1]+1, v[i+w]+1)
		}
	}
	return f
}
