package grid

import "image"

// A Pose is one of the eight ways to turn or mirror a square. Its bits say what
// to do: exchange x and y, and then reverse either.
type Pose uint8

// The poses, and their number.
const (
	Same Pose = iota
	FlipX
	FlipY
	HalfTurn
	Transpose
	TurnRight // clockwise
	TurnLeft
	Antitranspose
	Poses
)

// Flips returns the pose that reverses x, y, both or neither.
func Flips(x, y bool) (p Pose) {
	if x {
		p |= FlipX
	}
	if y {
		p |= FlipY
	}
	return p
}

// Transposes reports whether rows become columns.
func (p Pose) Transposes() bool { return p&Transpose != 0 }

// Inverse returns the pose that undoes p.
func (p Pose) Inverse() Pose {
	if p == TurnRight || p == TurnLeft {
		return p ^ HalfTurn
	}
	return p
}

// Move turns a point about the origin.
func (p Pose) Move(at image.Point) image.Point {
	if p.Transposes() {
		at.X, at.Y = at.Y, at.X
	}
	if p&FlipX != 0 {
		at.X = -at.X
	}
	if p&FlipY != 0 {
		at.Y = -at.Y
	}
	return at
}

// Of returns a turned copy of a grid.
func (p Pose) Of(g Grid) Grid { return p.Into(make([]uint8, len(g.Cells)), g) }

// Into is like Of, in cells that the caller provides.
func (p Pose) Into(cells []uint8, g Grid) Grid {
	out := Grid{g.W, g.H, cells}
	start, dx, dy := 0, 1, g.W // in g, of the first cell of out and of a step along each axis
	if p.Transposes() {
		out.W, out.H, dx, dy = g.H, g.W, dy, dx
	}
	if p&FlipX != 0 {
		start, dx = start+(out.W-1)*dx, -dx
	}
	if p&FlipY != 0 {
		start, dy = start+(out.H-1)*dy, -dy
	}
	for y := range out.H {
		row, i := out.Row(y), start+y*dy
		for x := range row {
			row[x] = g.Cells[i]
			i += dx
		}
	}
	return out
}

// Keeps reports whether a grid looks the same in the pose.
func (p Pose) Keeps(g Grid) bool { return p.Of(g).Equal(g) }

// A Motion maps the plane to itself: a pose about the origin, then a shift.
type Motion struct {
	Pose  Pose
	Shift image.Point
}

// Move returns where a point goes.
func (m Motion) Move(at image.Point) image.Point { return m.Pose.Move(at).Add(m.Shift) }

// About returns the motion that has the pose about a centre, given as by [Middle].
// It is exact if it maps cells to cells; otherwise it rounds up and to the left.
func (p Pose) About(centre image.Point) (m Motion, exact bool) {
	shift := centre.Sub(p.Move(centre))
	return Motion{p, image.Pt(shift.X>>1, shift.Y>>1)}, (shift.X|shift.Y)&1 == 0
}

// Middle returns twice the middle of a box, since that may lie between cells.
func Middle(box image.Rectangle) image.Point { return box.Min.Add(box.Max).Sub(image.Pt(1, 1)) }
