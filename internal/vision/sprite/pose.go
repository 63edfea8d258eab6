package sprite

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
)

// The ranges of a pose.
const (
	Turns      = 8 // steps of 45° in a full turn
	Axes       = Turns / 2
	MaxSize    = 4
	MaxStretch = 2
)

// A Pose says how a sprite is drawn, against how it was found. The sprite is
// mirrored, turned, stretched and then sized. The zero Pose changes nothing.
type Pose struct {
	// Mirrored swaps left and right.
	Mirrored bool
	// Turn counts steps of 45° clockwise, from 0 to 7.
	Turn int
	// Stretch keeps the area, and makes the sprite 2^Stretch times as long along
	// Axis as across it. Axis counts steps of 45° clockwise from the horizontal,
	// from 0 to 3, and is 0 if there is no stretch.
	Stretch, Axis int
	// Size multiplies the area by 2^Size. So 2 doubles both sides, and doubling
	// the width alone is Size 1 and Stretch 1.
	Size int
}

func turned(steps int) geom.Matrix {
	sin, cos := math.Sincos(2 * math.Pi * float64(steps) / Turns)
	return geom.Matrix{cos, -sin, sin, cos}
}

// Matrix returns the pose as a linear map.
func (p Pose) Matrix() geom.Matrix {
	m := turned(p.Turn)
	if p.Mirrored {
		m = m.Times(geom.Matrix{-1, 0, 0, 1})
	}
	along, across := math.Exp2(float64(p.Size+p.Stretch)/2), math.Exp2(float64(p.Size-p.Stretch)/2)
	return turned(p.Axis).Times(geom.Matrix{along, 0, 0, across}).Times(turned(-p.Axis)).Times(m)
}
