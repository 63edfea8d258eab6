package scan

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A line is a straight edge or a line of text, in medium pixels.
type line struct {
	middle, direction geom.Vec
	length            float64
	// spread is the standard error of the direction, in radians.
	spread float64
}

// findLines returns the lines that edgels make, and those of text. It clears the edgels' index.
func findLines(s *source, p *paper, ink raster.Plane[uint8], edgels []edgel, index raster.Plane[int32]) (lines []line) {
	for _, chain := range chainEdgels(edgels, index) {
		lines = appendStraight(lines, chain, shortestLine)
	}
	return appendText(lines, s, p, ink)
}

// An edgel is a point of an edge.
type edgel struct {
	at, normal geom.Vec
	pixel      int
}

// findEdgels returns the maxima of the gradient along its direction, as Canny's detector does, in the print and
// along the sheet's rim.
// The plane holds the index of each medium pixel's edgel, plus 1.
func findEdgels(s *source, p *paper) ([]edgel, raster.Plane[int32]) {
	const weakest = 4 * 10 // Sobel's response to a step of 10 levels
	where := p.sheet.dilated(halo + 2)
	for i, bare := range p.bare.Pix {
		where.Pix[i] = where.Pix[i] && !bare
	}
	w, h := s.medium.W, s.medium.H
	grey := make([]uint8, w*h)
	for i, c := range s.medium.Pix {
		grey[i] = uint8(luma(c))
	}
	gradient := func(i int) (x, y int) {
		above, row, below := grey[i-w-1:][:3], grey[i-1:][:3], grey[i+w-1:][:3]
		falling, rising := int(below[2])-int(above[0]), int(above[2])-int(below[0])
		return falling + rising + 2*(int(row[2])-int(row[0])), falling - rising + 2*(int(below[1])-int(above[1]))
	}
	var edgels []edgel
	index := raster.NewPlane[int32](w, h)
	for y := 2; y < h-2; y++ {
		for column, wanted := range where.Row(y / s.step) {
			for x := max(2, column*s.step); wanted && x < min(w-2, (column+1)*s.step); x++ {
				i := y*w + x
				gx, gy := gradient(i)
				if gx*gx+gy*gy < weakest*weakest {
					continue
				}
				stride, across := 1, geom.V(1, 0)
				if raster.Abs(gy) > raster.Abs(gx) {
					stride, across = w, geom.V(0, 1)
				}
				ax, ay := gradient(i - stride)
				bx, by := gradient(i + stride)
				before, peak, after := float64(ax*gx+ay*gy), float64(gx*gx+gy*gy), float64(bx*gx+by*gy)
				if peak > before && peak >= after {
					offset := (after - before) / (2 * (2*peak - before - after))
					normal := geom.V(float64(gx), float64(gy)).Times(1 / math.Sqrt(peak))
					edgels = append(edgels, edgel{geom.PixelCentre(x, y).Add(across.Times(offset)), normal, i})
					index.Pix[i] = int32(len(edgels))
				}
			}
		}
	}
	return edgels, index
}

// shortestLine is the number of edgels below which a direction is too uncertain to help.
const shortestLine = 14

// chainEdgels groups neighbouring edgels that face the same way. It clears the index.
func chainEdgels(edgels []edgel, index raster.Plane[int32]) (chains [][]geom.Vec) {
	const alike = 0.94 // the cosine of 20 degrees
	var members []*edgel
	for i := range edgels {
		seed := &edgels[i]
		if index.Pix[seed.pixel] == 0 {
			continue
		}
		index.Pix[seed.pixel] = 0
		members = append(members[:0], seed)
		sum := seed.normal
		for next := 0; next < len(members); next++ {
			least, w := alike*math.Sqrt(sum.Dot(sum)), index.W
			for _, offset := range [...]int{-w - 1, -w, -w + 1, -1, 1, w - 1, w, w + 1} {
				if n := &index.Pix[members[next].pixel+offset]; *n != 0 && edgels[*n-1].normal.Dot(sum) > least {
					members, sum = append(members, &edgels[*n-1]), sum.Add(edgels[*n-1].normal)
					*n = 0
				}
			}
		}
		if len(members) >= shortestLine {
			chain, along := make([]geom.Vec, len(members)), sum.Perpendicular()
			for j, e := range members {
				chain[j] = e.at
			}
			slices.SortFunc(chain, func(a, b geom.Vec) int { return int(math.Copysign(1, a.Sub(b).Dot(along))) })
			chains = append(chains, chain)
		}
	}
	return chains
}

// appendStraight appends the line through a chain of points or, if it is bent, those of its middle or its
// halves. It ignores a chain of under fewest points.
func appendStraight(lines []line, chain []geom.Vec, fewest int) []line {
	const (
		// The points of a straight edge stray from it by up to roughness pixels, and bow pixels for each of its length.
		roughness, bow = 0.25, 0.001
		// The ends of a line are uncertain by slack pixels. Lenses and curled paper bend even the longest by bend radians.
		slack, bend = 0.4, 0.002
		corner      = 2 // the points at each end that bend towards the next edge
		// A half must be this long, since any short enough piece of a circle is straight.
		shortestHalf = 3 * shortestLine
	)
	if len(chain) < fewest {
		return lines
	}
	for _, trim := range [...]int{corner, max(corner, len(chain)/6)} {
		var m moments
		for _, at := range chain[trim : len(chain)-trim] {
			m.add(at, 1)
		}
		if l, stray := m.line(); stray <= roughness+bow*l.length {
			l.spread = bend + slack/l.length
			return append(lines, l)
		}
	}
	half := len(chain) / 2
	return appendStraight(appendStraight(lines, chain[:half], shortestHalf), chain[half:], shortestHalf)
}

// appendText appends the axis of each mark that is long and thin, as a line of text or of dashes is.
func appendText(lines []line, s *source, p *paper, ink raster.Plane[uint8]) []line {
	const (
		slender = 40  // the least ratio of a mark's length to the standard deviation across it
		slack   = 0.7 // how uncertain its ends are, in those standard deviations
	)
	for _, mark := range p.marks {
		var m moments
		for _, r := range mark.Runs {
			for y := r.Y * s.step; y < min((r.Y+1)*s.step, ink.H); y++ {
				for x := r.X0 * s.step; x < min(r.X1*s.step, ink.W); x++ {
					if v := ink.At(x, y); v >= clearInk {
						m.add(geom.PixelCentre(x, y), float64(v))
					}
				}
			}
		}
		// A mark that is thinner than a pixel is a line, whose edges have been found.
		if l, stray := m.line(); stray > 1 && l.length > slender*stray {
			l.spread = slack * stray / l.length
			lines = append(lines, l)
		}
	}
	return lines
}

// moments are the sums that give the mean and covariance of weighted points.
type moments struct{ weight, x, y, xx, xy, yy float64 }

func (m *moments) add(at geom.Vec, weight float64) {
	x, y := weight*at.X, weight*at.Y
	*m = moments{m.weight + weight, m.x + x, m.y + y, m.xx + x*at.X, m.xy + x*at.Y, m.yy + y*at.Y}
}

func (m *moments) mean() geom.Vec { return geom.V(m.x, m.y).Times(1 / m.weight) }

func (m *moments) covariance() (xx, xy, yy float64) {
	mean := m.mean()
	return m.xx/m.weight - mean.X*mean.X, m.xy/m.weight - mean.X*mean.Y, m.yy/m.weight - mean.Y*mean.Y
}

// line returns the points' principal axis, and their standard deviation from it.
func (m *moments) line() (_ line, stray float64) {
	xx, xy, yy := m.covariance()
	sin, cos := math.Sincos(math.Atan2(2*xy, xx-yy) / 2)
	mean, gap := (xx+yy)/2, math.Hypot((xx-yy)/2, xy)
	// Points that are evenly spread over a length have a variance of a twelfth of its square.
	return line{middle: m.mean(), direction: geom.V(cos, sin), length: math.Sqrt(12 * (mean + gap))}, math.Sqrt(max(0, mean-gap))
}
