package grid

import "image"

// A Pose is one of the eight rotations and reflections of a square. Its bits say what to do: first exchange x and y
// (Transpose), then reverse x (FlipX) and reverse y (FlipY).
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

// Reversing returns the pose that turns the direction d into its opposite by flipping the axes along which it points.
func Reversing(d image.Point) Pose { return Flips(d.X != 0, d.Y != 0) }

// Transposes reports whether rows become columns.
func (p Pose) Transposes() bool { return p&Transpose != 0 }

// Inverse returns the pose that undoes p.
func (p Pose) Inverse() Pose {
	if p == TurnRight || p == TurnLeft {
		return p ^ HalfTurn
	}
	return p
}

// Move applies the pose to a point, about the origin.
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

// Of returns a copy of a grid in the pose.
func (p Pose) Of(g Grid) Grid { return p.Into(make([]uint8, len(g.Cells)), g) }

// Into is like Of, but writes into cells that the caller provides.
func (p Pose) Into(cells []uint8, g Grid) Grid {
	out := Grid{g.W, g.H, cells}
	start, dx, dy := 0, 1, g.W // indices into g: where out's first cell is, and the stride along each axis of out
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

// IsSymmetryOf reports whether a grid looks the same in the pose.
func (p Pose) IsSymmetryOf(g Grid) bool { return p.Of(g).Equal(g) }

// A Motion is a rigid motion of the plane: a pose about the origin, then a shift.
type Motion struct {
	Pose  Pose
	Shift image.Point
}

// Move returns where a point goes.
func (m Motion) Move(at image.Point) image.Point { return m.Pose.Move(at).Add(m.Shift) }

// About returns the motion that applies the pose about a centre, whose coordinates are doubled as by [DoubledCentre].
// It is exact if it maps cells onto cells; otherwise it rounds up and to the left.
func (p Pose) About(centre image.Point) (m Motion, exact bool) {
	shift := centre.Sub(p.Move(centre))
	return Motion{p, image.Pt(shift.X>>1, shift.Y>>1)}, (shift.X|shift.Y)&1 == 0
}

// DoubledCentre returns the centre of a box with its coordinates doubled, so that a centre between cells is whole too.
func DoubledCentre(box image.Rectangle) image.Point { return box.Min.Add(box.Max).Sub(image.Pt(1, 1)) }

// SymmetryCentres returns the doubled centres about which a damaged shape with this box may have been symmetric under
// some poses. Losing less than half of a shape moves the centre of its box by less than a quarter of the box.
func SymmetryCentres(box image.Rectangle, poses []Pose) image.Rectangle {
	const maxOffset = 6 // half cells; bounds the work on large shapes
	offset := image.Pt(min(box.Dx()/2, maxOffset), min(box.Dy()/2, maxOffset))
	if len(poses) == 1 && poses[0] == FlipX { // moving a mirror along itself changes nothing
		offset.Y = 0
	} else if len(poses) == 1 && poses[0] == FlipY {
		offset.X = 0
	}
	centre := DoubledCentre(box)
	return Cell(centre.Sub(offset)).Union(Cell(centre.Add(offset)))
}

// MoveBox returns where a box goes.
func (m Motion) MoveBox(box image.Rectangle) image.Rectangle {
	return Cell(m.Move(box.Min)).Union(Cell(m.Move(box.Max.Sub(image.Pt(1, 1)))))
}
