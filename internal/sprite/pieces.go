package sprite

import (
	"image"
	"math"
	"slices"
)

// A run is the pixels of row y from x0 up to x1.
type run struct{ y, x0, x1 int }

// A piece is a connected patch of ink, or several that belong together.
type piece struct {
	runs []run
	box  image.Rectangle
	area int
	peak uint8
	hull hull
}

func (c *piece) join(d *piece) {
	c.runs = append(c.runs, d.runs...)
	c.box, c.area, c.peak = c.box.Union(d.box), c.area+d.area, max(c.peak, d.peak)
	for i, reach := range d.hull {
		c.hull[i] = max(c.hull[i], reach)
	}
}

// findPieces returns the pieces that stand out from the noise, largest first.
func (p *page) findPieces() []*piece {
	runs := p.inkedRuns()
	parents := make([]int, len(runs))
	root := func(i int) int {
		for ; parents[i] != i; i = parents[i] {
			parents[i] = parents[parents[i]]
		}
		return i
	}
	above := 0 // the first run that may touch this one from the row above
	for i, r := range runs {
		parents[i] = i
		for runs[above].y < r.y-1 || runs[above].y < r.y && runs[above].x1 < r.x0 {
			above++
		}
		for j := above; runs[j].y < r.y && runs[j].x0 <= r.x1; j++ {
			a, b := root(i), root(j)
			parents[max(a, b)] = min(a, b)
		}
	}
	var pieces []*piece
	owners := make([]*piece, len(runs))
	for i, r := range runs {
		if root(i) == i {
			owners[i] = &piece{}
			pieces = append(pieces, owners[i])
		}
		c := owners[root(i)]
		c.runs, c.area = append(c.runs, r), c.area+r.x1-r.x0
		c.box = c.box.Union(image.Rect(r.x0, r.y, r.x1, r.y+1))
		c.peak = max(c.peak, slices.Max(p.ink[r.y*p.w:][r.x0:r.x1]))
	}
	pieces = slices.DeleteFunc(pieces, p.isRipple)
	for _, c := range pieces {
		c.hull = hullOf(c.runs)
	}
	slices.SortStableFunc(pieces, func(a, b *piece) int { return b.area - a.area })
	return pieces
}

// isRipple reports whether c is too weak, for its size, to be more than noise.
func (p *page) isRipple(c *piece) bool {
	const small = 4 * echoReach
	level := float64(max(p.faint, p.echo))
	return float64(c.peak) < 1.5*float64(p.faint) || c.area <= small && float64(c.peak) < level*(1.5+1/math.Sqrt(float64(c.area)))
}

// inkedRuns returns the pixels that count as ink, in reading order.
func (p *page) inkedRuns() (runs []run) {
	levels := make([]uint8, ceilDiv(p.w, echoReach))
	for y := range p.h {
		if y%echoReach == 0 {
			p.levels(levels, y/echoReach)
		}
		row := p.ink[y*p.w:][:p.w]
		for x := 0; x < len(row); x++ {
			from := x
			for x < len(row) && row[x] > levels[x/echoReach] {
				x++
			}
			if x > from {
				runs = append(runs, run{y, from, x})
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
	f := newField(c.box.Inset(-1))
	for _, r := range c.runs {
		for i := f.index(r.x0, r.y); i < f.index(r.x1, r.y); i++ {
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
