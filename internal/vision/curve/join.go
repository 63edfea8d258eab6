package curve

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

const (
	// arcStep is the angle in degrees that one segment of an arc spans at most.
	arcStep = 6
	// smoothBend is the bend in degrees, between an arc and its neighbour, up to which they are one smooth curve.
	// Arcs that are fitted to an ellipse meet at up to about this.
	smoothBend = 28
	// slightBend is the same for two lines.
	slightBend = 14
	// blunt is the length of a piece that may be only a corner that blur or a pen has rounded.
	blunt = 4.5
)

// Smooth reports whether q continues p without a corner.
func Smooth(p, q Piece) bool {
	bend := math.Abs(p.Tangent(p.End()).AngleTo(q.Tangent(q.Start())))
	if p.Straight() && q.Straight() {
		return bend < slightBend
	}
	return bend < smoothBend
}

// Sharpen drops the pieces that are only rounded corners, and merges those that lie along one line.
func Sharpen(pieces []Piece, closed bool) []Piece {
	pieces = slices.Clone(pieces)
	for i := 0; i < len(pieces) && len(pieces) > 2; i++ {
		n := len(pieces)
		if (closed || i > 0 && i < n-1) && isRounding(pieces[(i+n-1)%n], pieces[i], pieces[(i+1)%n]) {
			pieces = slices.Delete(pieces, i, i+1)
			i--
		}
	}
	for i := 0; i < len(pieces) && len(pieces) > 2; i++ {
		next := (i + 1) % len(pieces)
		if p, q := pieces[i], pieces[next]; (closed || next > 0) && p.Straight() && q.Straight() && Smooth(p, q) {
			whole := Line(slices.Concat(p.Points, q.Points))
			if max(whole.Distance(p.Start()), whole.Distance(p.End()), whole.Distance(q.Start()), whole.Distance(q.End())) < 1.2 {
				pieces[i] = whole
				pieces = slices.Delete(pieces, next, next+1)
				i--
			}
		}
	}
	return pieces
}

// isRounding reports whether a piece is short, and its neighbours meet close by.
func isRounding(before, p, after Piece) bool {
	length := geom.Polyline(p.Points...).Length()
	if length > 2*blunt || len(p.Points) > min(len(before.Points), len(after.Points))+1 {
		return false
	}
	middle := p.Points[len(p.Points)/2]
	corner, ok := Meet(before, after, middle)
	if !ok {
		return length < blunt && before.Distance(after.Start()) < 1
	}
	off := 0.0
	for _, at := range p.Points {
		off = max(off, min(before.Distance(at), after.Distance(at)))
	}
	if length > blunt {
		return off < 0.9 && corner.Distance(middle) < blunt && 3*len(p.Points) < min(len(before.Points), len(after.Points))
	}
	return off < 1.3 && corner.Distance(middle) < 2*blunt
}

// joint returns the point at which p ends and q begins.
func joint(p, q Piece) geom.Vec {
	end, start := p.End(), q.Start()
	middle := end.Lerp(start, 0.5)
	if Smooth(p, q) {
		return p.Nearest(middle).Lerp(q.Nearest(middle), 0.5)
	}
	// The sharper a corner is, the more of its tip is lost.
	sine := p.Tangent(end).Add(q.Tangent(start)).Length() / 2
	if at, ok := Meet(p, q, middle); ok && at.Distance(middle) < (2+end.Distance(start)/2)/max(sine, 0.15) {
		return at
	}
	return middle
}

// Join returns the path along the pieces, with a point at each corner and none along a straight side.
func Join(pieces []Piece, closed bool) geom.Path {
	n := len(pieces)
	if n == 0 {
		return geom.Path{}
	}
	joints := make([]geom.Vec, n+1)
	joints[0], joints[n] = pieces[0].Start(), pieces[n-1].End()
	for i := 1; i < n; i++ {
		joints[i] = joint(pieces[i-1], pieces[i])
	}
	if closed {
		joints[0] = joint(pieces[n-1], pieces[0])
		joints[n] = joints[0]
	}
	path := geom.Path{Closed: closed}
	var smooth []int
	for i, p := range pieces {
		if before := pieces[(i+n-1)%n]; (closed || i > 0) && Smooth(before, p) {
			smooth = append(smooth, len(path.Points))
		}
		path.Points = p.appendBetween(path.Points, joints[i], joints[i+1])
	}
	if !closed {
		path.Points = append(path.Points, joints[n])
	}
	for _, i := range slices.Backward(smooth) {
		path = roundOff(path, i)
	}
	return path
}

// appendBetween appends the piece's points from one joint up to the next. An arc is shifted to pass through both.
func (p Piece) appendBetween(points []geom.Vec, from, to geom.Vec) []geom.Vec {
	if p.Straight() {
		return append(points, from)
	}
	a, b := from.Sub(p.Centre), to.Sub(p.Centre)
	sweep := p.Sweep() + a.AngleTo(p.Start().Sub(p.Centre)) + p.End().Sub(p.Centre).AngleTo(b)
	steps := max(3, math.Ceil(math.Abs(sweep)/arcStep))
	offA, offB := from.Sub(p.Nearest(from)), to.Sub(p.Nearest(to))
	for i := range int(steps) {
		t := float64(i) / steps
		points = append(points, p.Centre.Add(geom.Polar(math.Abs(p.Radius), a.Angle()+t*sweep)).Add(offA.Lerp(offB, t)))
	}
	return points
}

// roundOff spreads the bend at point i over three points, if it is sharp enough to be taken for a corner.
func roundOff(path geom.Path, i int) geom.Path {
	if math.Abs(path.Turn(i)) < slightBend {
		return path
	}
	n, at := len(path.Points), path.Points[i]
	in, out := path.Points[(i+n-1)%n].Sub(at), path.Points[(i+1)%n].Sub(at)
	reach := min(in.Length(), out.Length()) / 3
	a, b := at.Add(in.Unit().Times(reach)), at.Add(out.Unit().Times(reach))
	path.Points = slices.Replace(path.Points, i, i+1, a, at.Lerp(a.Lerp(b, 0.5), 1.0/3), b)
	return path
}
