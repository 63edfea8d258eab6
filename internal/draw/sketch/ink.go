package sketch

import (
	"image"
	"slices"
)

// A vertex is a corner of the polyline that approximates a drawing's curves.
type vertex struct {
	point
	first bool
}

// flatness is the furthest, in pixels, that a polyline strays from its curve.
const flatness = 0.2

// Ink draws d with a round pen whose width is in pixels. The unit square is
// stretched over box, less the pen's radius, so the ink just fits. A pixel of
// dst keeps the greater of its old and new coverage.
func (d Drawing) Ink(dst *image.Alpha, box image.Rectangle, pen float32) {
	lo, hi := point{float32(box.Min.X), float32(box.Min.Y)}, point{float32(box.Max.X), float32(box.Max.Y)}
	d.ink(dst, extent{lo, hi}, pen)
}

func (d Drawing) ink(dst *image.Alpha, box extent, pen float32) {
	if len(d.knots) == 0 || pen <= 0 || box.hi.x <= box.lo.x || box.hi.y <= box.lo.y {
		return
	}
	var buf [128]vertex
	path := d.trace(buf[:0], box, pen)
	start := 0
	for i, v := range path {
		if !v.first {
			inkLine(dst, path[i-1].point, v.point, pen)
		}
		if i+1 < len(path) && !path[i+1].first {
			continue
		}
		if i == start {
			inkLine(dst, v.point, v.point, pen)
		} else if d.filled {
			fill(dst, path[start:i+1])
		}
		start = i + 1
	}
}

// trace appends the path of the pen's centre, in pixels.
func (d Drawing) trace(path []vertex, box extent, pen float32) []vertex {
	room := point{max(0, box.size().x-pen), max(0, box.size().y-pen)}
	pixels := max(room.x, room.y)
	for i := range d.knots {
		b := &d.knots[i]
		if !b.first {
			// Wang's formula gives the number of straight pieces that keeps within flatness of the
			// curve.
			a := &d.knots[i-1]
			chord := b.at.sub(a.at)
			u, v := chord.add(b.in).sub(a.out.times(2)), a.out.sub(chord).sub(b.in.times(2))
			n := 1 + int(sqrt(0.75/flatness*pixels*sqrt(max(u.dot(u), v.dot(v)))))
			for j := 1; j < n; j++ {
				path = append(path, vertex{point: along(a, b, float32(j)/float32(n))})
			}
		}
		path = append(path, vertex{b.at, b.first})
	}
	// Curves bulge past their knots, so the path, not the knots, is fitted to the box.
	e := extent{path[0].point, path[0].point}
	for _, v := range path {
		e = e.with(v.point)
	}
	a := stretch(room.x/e.span(), room.y/e.span()).moving(e.centre(), box.centre())
	for i := range path {
		path[i].point = a.linear(path[i].point).add(a.shift)
	}
	return path
}

// inkLine inks the pixels near the line from a to b. Coverage falls from full
// to none over the pixel that straddles the pen's edge; a pen finer than a
// pixel is drawn a pixel wide, and paler.
func inkLine(dst *image.Alpha, a, b point, pen float32) {
	reach, full := float32(1), 255*pen
	if pen > 1 {
		reach, full = pen/2+0.5, 255
	}
	if a.y > b.y {
		a, b = b, a
	}
	// From here on, pixel centres are at whole coordinates from dst's corner.
	ab := b.sub(a)
	a = a.sub(point{float32(dst.Rect.Min.X) + 0.5, float32(dst.Rect.Min.Y) + 0.5})
	left, right := a.x, a.x+ab.x
	if left > right {
		left, right = right, left
	}
	x0, x1 := max(0, int(left-reach+1)), min(dst.Rect.Dx(), int(right+reach+1))
	y0, y1 := max(0, int(a.y-reach+1)), min(dst.Rect.Dy(), int(a.y+ab.y+reach+1))
	square := ab.dot(ab) + 1e-12
	step := ab.times(1 / square)
	// In each row, only the pixels within band of the line can get ink.
	slope, band := float32(0), float32(1e6)
	if ab.y > 0.01 {
		slope, band = ab.x/ab.y, reach*sqrt(square)/ab.y
	}
	for y := y0; y < y1; y++ {
		dy := float32(y) - a.y
		mid := a.x + slope*dy
		lo, hi := max(x0, int(mid-band+1)), min(x1, int(mid+band+1))
		if lo >= hi {
			continue
		}
		row, dx := dst.Pix[y*dst.Stride+lo:y*dst.Stride+hi], float32(lo)-a.x
		for x, old := range row {
			// Clamping with abs, and in integers, avoids branches that the processor could not
			// predict.
			t := dx*step.x + dy*step.y
			t = (abs(t) - abs(t-1) + 1) / 2
			cover := int32(full * (reach - point{dx - t*ab.x, dy - t*ab.y}.length()))
			row[x] = uint8(max(int32(old), min(cover, 255)))
			dx++
		}
	}
}

// fill inks the pixels whose centres are inside an outline. The pen that goes
// round the outline smooths the edge.
func fill(dst *image.Alpha, outline []vertex) {
	e := extent{outline[0].point, outline[0].point}
	for _, v := range outline {
		e = e.with(v.point)
	}
	var buf [8]int
	for y := max(dst.Rect.Min.Y, int(e.lo.y)-1); y < min(dst.Rect.Max.Y, int(e.hi.y)+1); y++ {
		crossings, level := buf[:0], float32(y)+0.5
		a := outline[len(outline)-1]
		for _, b := range outline {
			if (a.y < level) != (b.y < level) {
				x := a.x + (level-a.y)*(b.x-a.x)/(b.y-a.y) - float32(dst.Rect.Min.X)
				crossings = append(crossings, min(max(0, int(x+0.5)), dst.Rect.Dx()))
			}
			a = b
		}
		slices.Sort(crossings)
		row := dst.Pix[(y-dst.Rect.Min.Y)*dst.Stride:]
		for i := 0; i < len(crossings); i += 2 {
			for x := crossings[i]; x < crossings[i+1]; x++ {
				row[x] = 255
			}
		}
	}
}
