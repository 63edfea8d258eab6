package scene

// A symbol is an object's traits as small numbers, one for each factor below. Its
// latent has a part for each factor, which decodes to that number.

import (
	"github.com/likewise/likewise/internal/vision/sprite"
)

// A factor is one of the things that transforms can change about an object.
type factor int

// The factors, and what their values mean.
const (
	shapeFactor       factor = iota // 0: the object's own; 1+i: new shape i; 1+maxNewShapes+i: the same in the object's own size and colour
	colourFactor                    // 0: the object's own; 1+i: the design's colour i
	countFactor                     // the number of copies
	xFactor                         // the column, numbered by place
	yFactor                         // the row, numbered by place
	orientationFactor               // steps of 45°, plus sprite.Turns if mirrored
	stretchFactor                   // numbered by stretchValue
	sizeFactor                      // sprite.MaxSize plus the doublings of the area
	factors
)

var factorNames = [factors]string{"shape", "colour", "count", "x", "y", "orientation", "stretch", "size"}

const (
	// MaxSide is the most columns or rows of a grid.
	MaxSide = 10
	// MaxCount is the most copies of an object.
	MaxCount = 36
	// maxNewShapes is the most shapes that one program can turn objects into.
	maxNewShapes = 8
)

// A symbol has a value for each factor.
type symbol [factors]uint8

// values returns the number of values of each factor.
func (d *Design) values() [factors]int {
	places := place(0, MaxSide+1)
	return [factors]int{
		1 + 2*maxNewShapes, 1 + len(d.Colours), 1 + MaxCount, places, places,
		2 * sprite.Turns, 1 + sprite.Axes*sprite.MaxStretch, 1 + 2*sprite.MaxSize,
	}
}

// place gives a number to cell i of a row of n. It includes n because a shift has to stop at the edge.
func place(i, n int) int { return n*(n-1)/2 + i }

// cellOf undoes place.
func cellOf(p int) (i, n int) {
	for n = 1; place(0, n+1) <= p; {
		n++
	}
	return p - place(0, n), n
}

func (s symbol) cell() (x, y int) {
	x, _ = cellOf(int(s[xFactor]))
	y, _ = cellOf(int(s[yFactor]))
	return x, y
}

// stretchValue gives a number to a stretch by 2^amount, along an axis in steps of 45°. No stretch is 0.
func stretchValue(amount, axis int) int {
	if amount == 0 {
		return 0
	}
	return 1 + (amount-1)*sprite.Axes + (axis%sprite.Axes+sprite.Axes)%sprite.Axes
}

// stretchOf undoes stretchValue.
func stretchOf(v int) (amount, axis int) {
	if v == 0 {
		return 0, 0
	}
	return 1 + (v-1)/sprite.Axes, (v - 1) % sprite.Axes
}

func (s symbol) pose() sprite.Pose {
	o := int(s[orientationFactor])
	p := sprite.Pose{Mirrored: o >= sprite.Turns, Turn: o % sprite.Turns, Size: int(s[sizeFactor]) - sprite.MaxSize}
	p.Stretch, p.Axis = stretchOf(int(s[stretchFactor]))
	return p
}

func (s *symbol) setPose(p sprite.Pose) {
	s[orientationFactor] = uint8(p.Turn)
	if p.Mirrored {
		s[orientationFactor] += sprite.Turns
	}
	s[stretchFactor], s[sizeFactor] = uint8(stretchValue(p.Stretch, p.Axis)), uint8(p.Size+sprite.MaxSize)
}

// after returns what a transform with the given tables makes of s.
func (s symbol) after(tables *[factors][]uint8) symbol {
	for f, table := range tables {
		if table != nil {
			s[f] = table[s[f]]
		}
	}
	return s
}
