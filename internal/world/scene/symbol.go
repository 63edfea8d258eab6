package scene

// An object's latent has a part for each factor below, and a transform has a
// network for each factor that it changes. This file says, in symbols, what
// those networks are to learn. Only training and its checks use it.

import (
	"fmt"

	"github.com/likewise/likewise/internal/vision/sprite"
)

// A factor is one of the things that transforms can change about an object.
type factor int

const (
	shapeFactor       factor = iota // its own; else that of a shown shape, then the same in its own size and colour
	colourFactor                    // its own; else one of the design's
	countFactor                     // the number of copies
	xFactor                         // a place
	yFactor                         // a place
	orientationFactor               // turns, plus a full turn if mirrored
	stretchFactor                   // none; else an axis, then the same stretched twice as far
	sizeFactor                      // from the least
	factors
)

var factorNames = [factors]string{"shape", "colour", "count", "x", "y", "orientation", "stretch", "size"}

const (
	// MaxSide is the most columns or rows of a grid.
	MaxSide = 10
	// MaxCount is the most copies of an object.
	MaxCount = 36
	// maxShown is the most shapes that one program can turn objects into.
	maxShown = 8
)

// A symbol has a value for each factor.
type symbol [factors]uint8

// values returns the number of values of each factor.
func (d *Design) values() [factors]int {
	places := place(0, MaxSide+1)
	return [factors]int{
		1 + 2*maxShown, 1 + len(d.Colours), 1 + MaxCount, places, places,
		2 * sprite.Turns, 1 + sprite.Axes*sprite.MaxStretch, 1 + 2*sprite.MaxSize,
	}
}

// place numbers cell i of n. A shift has to know n, to stop at the edge.
func place(i, n int) int { return n*(n-1)/2 + i }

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

func stretchValue(amount, axis int) int {
	if amount == 0 {
		return 0
	}
	return 1 + (amount-1)*sprite.Axes + (axis%sprite.Axes+sprite.Axes)%sprite.Axes
}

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

// A move changes each object on its own.
type move struct {
	name, family string
	stage        stage
	maps         [factors]func(int) int // nil for a factor that it leaves alone
}

// listMoves lists the design's moves. Of two that fit as well, a search takes the earlier.
func (d *Design) listMoves() []move {
	all := []move{
		shift("left", xFactor, -1), shift("right", xFactor, 1), shift("up", yFactor, -1), shift("down", yFactor, 1),
		turn(2), turn(4), turn(6), mirror("left-right", 0), mirror("up-down", sprite.Turns/2), turn(1), turn(7), turn(3), turn(5),
		resize("double", 2, 0), resize("halve", -2, 0),
		resize("double-width", 1, 1), resize("halve-width", -1, -1), resize("double-height", 1, -1), resize("halve-height", -1, 1),
		recount("add-1", 1, 1, 1), recount("add-2", 1, 1, 2), recount("remove-1", 1, 1, -1), recount("remove-2", 1, 1, -2),
		recount("times-2", 2, 1, 0), recount("times-3", 3, 1, 0), recount("divide-2", 1, 2, 0), recount("divide-3", 1, 3, 0),
	}
	for i, c := range d.Colours {
		m := move{name: "to-" + c.Name, family: "recolour", stage: colourStage}
		m.maps[colourFactor] = constant(1 + i)
		all = append(all, m)
	}
	for i := range maxShown {
		reshape := move{name: fmt.Sprint("reshape-", i+1), family: "become", stage: shapeStage}
		reshape.maps[orientationFactor], reshape.maps[stretchFactor] = constant(0), constant(0)
		become := reshape
		become.name, become.maps[colourFactor], become.maps[sizeFactor] = fmt.Sprint("become-", i+1), constant(0), constant(sprite.MaxSize)
		become.maps[shapeFactor], reshape.maps[shapeFactor] = constant(1+i), constant(1+maxShown+i)
		all = append(all, reshape, become)
	}
	return all
}

func constant(v int) func(int) int { return func(int) int { return v } }

func shift(direction string, f factor, by int) move {
	m := move{name: "shift-" + direction, family: "shift", stage: xStage + stage(f-xFactor)}
	m.maps[f] = func(p int) int {
		i, n := cellOf(p)
		return place(min(max(i+by, 0), n-1), n)
	}
	return m
}

// reorient mirrors left and right if sign is -1, and then turns. The axis of a stretch goes along.
func reorient(name, family string, sign, steps int) move {
	m := move{name: name, family: family, stage: poseStage}
	m.maps[orientationFactor] = func(o int) int {
		mirrored := o / sprite.Turns
		if sign < 0 {
			mirrored = 1 - mirrored
		}
		return mirrored*sprite.Turns + (2*sprite.Turns+sign*o+steps)%sprite.Turns
	}
	m.maps[stretchFactor] = func(v int) int {
		amount, axis := stretchOf(v)
		return stretchValue(amount, sign*axis+steps)
	}
	return m
}

func turn(steps int) move {
	return reorient(fmt.Sprint("turn-", steps*360/sprite.Turns), "turn", 1, steps)
}

func mirror(sides string, steps int) move { return reorient("mirror-"+sides, "mirror", -1, steps) }

// resize multiplies the area by 2^area, and the ratio of width to height by
// 2^wider. A pose has one stretch, so one along a diagonal stays as it is.
func resize(name string, area, wider int) move {
	const upright = sprite.Axes / 2
	m := move{name: name, family: "resize", stage: sizeStage}
	m.maps[sizeFactor] = func(v int) int { return min(max(v+area, 0), 2*sprite.MaxSize) }
	m.maps[stretchFactor] = func(v int) int {
		amount, axis := stretchOf(v)
		switch axis {
		case 0:
		case upright:
			amount = -amount
		default:
			return v
		}
		amount = min(max(amount+wider, -sprite.MaxStretch), sprite.MaxStretch)
		if amount < 0 {
			return stretchValue(-amount, upright)
		}
		return stretchValue(amount, 0)
	}
	return m
}

// recount rounds down. An object with no copies left is gone for good.
func recount(name string, times, divide, add int) move {
	m := move{name: name, family: "copies", stage: countStage}
	m.maps[countFactor] = func(n int) int {
		if n == 0 {
			return 0
		}
		return min(max(n*times/divide+add, 0), MaxCount)
	}
	return m
}
