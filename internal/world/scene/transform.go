package scene

// This file declares the transforms, and says in symbols what each does. Those
// exact functions are what the networks are trained to imitate. Solving runs the networks.

import (
	"fmt"
	"strings"

	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world"
)

// A transform changes each object on its own. It has a network for each factor that it changes.
type transform struct {
	world.Primitive // whose cost depends on the task: see [Design.primitives]
	stage           stage
	maps            [factors]func(int) int // the new value of each factor; nil for one that stays as it is
	newShape        int                    // in the shape stage, the index of the shape that objects take
}

// listTransforms declares the design's transforms. Of two that fit equally well, a search takes the earlier.
func (d *Design) listTransforms() []transform {
	all := []transform{
		shift("left", xFactor, -1),
		shift("right", xFactor, 1),
		shift("up", yFactor, -1),
		shift("down", yFactor, 1),
		turn(90),
		turn(180),
		turn(270),
		mirror("left-right", 0),
		mirror("up-down", 180),
		turn(45),
		turn(315),
		turn(135),
		turn(225),
		resize("double", "grows to twice the size", 2, 0),
		resize("halve", "shrinks to half the size", -2, 0),
		resize("double-width", "gets twice as wide", 1, 1),
		resize("halve-width", "gets half as wide", -1, -1),
		resize("double-height", "gets twice as tall", 1, -1),
		resize("halve-height", "gets half as tall", -1, 1),
		recount("add-1", "gains one copy", func(n int) int { return n + 1 }),
		recount("add-2", "gains two copies", func(n int) int { return n + 2 }),
		recount("remove-1", "loses one copy", func(n int) int { return n - 1 }),
		recount("remove-2", "loses two copies", func(n int) int { return n - 2 }),
		recount("times-2", "doubles in number", func(n int) int { return n * 2 }),
		recount("times-3", "triples in number", func(n int) int { return n * 3 }),
		recount("divide-2", "halves in number", func(n int) int { return n / 2 }),
		recount("divide-3", "loses two thirds of its copies", func(n int) int { return n / 3 }),
	}
	for i, c := range d.Colours {
		all = append(all, recolour(c.Name, i))
	}
	for i := range maxNewShapes {
		all = append(all, reshape(i), become(i))
	}
	return all
}

func declare(name, family string, s stage, doc string) transform {
	return transform{Primitive: world.Primitive{Name: name, Family: family, Doc: doc}, stage: s}
}

func constant(v int) func(int) int { return func(int) int { return v } }

func shift(direction string, f factor, by int) transform {
	t := declare("shift-"+direction, "shift", xStage+stage(f-xFactor), "Moves each object by one cell, stopping at the edge")
	t.Phrase = "moves " + direction
	t.maps[f] = func(p int) int {
		i, n := cellOf(p)
		return place(min(max(i+by, 0), n-1), n)
	}
	return t
}

func turn(angle int) transform {
	t := declare(fmt.Sprint("turn-", angle), "turn", poseStage, "Turns each object clockwise by that many degrees, where it stands")
	switch {
	case angle < 180:
		t.Phrase = fmt.Sprintf("turns %d° clockwise", angle)
	case angle == 180:
		t.Phrase = "turns upside down"
	default:
		t.Phrase = fmt.Sprintf("turns %d° anticlockwise", 360-angle)
	}
	t.reorient(1, angle/degrees)
	return t
}

// mirror swaps left and right, and then turns by an angle in degrees.
func mirror(sides string, angle int) transform {
	t := declare("mirror-"+sides, "mirror", poseStage, "Mirrors each object where it stands")
	t.Phrase = "is mirrored so that " + strings.Replace(sides, "-", " and ", 1) + " change places"
	t.reorient(-1, angle/degrees)
	return t
}

// reorient makes t swap left and right if sign is -1, and then turn by some steps
// of 45°. The axis of a stretch turns with the object.
func (t *transform) reorient(sign, steps int) {
	t.maps[orientationFactor] = func(o int) int {
		mirrored := o / sprite.Turns
		if sign < 0 {
			mirrored = 1 - mirrored
		}
		return mirrored*sprite.Turns + (2*sprite.Turns+sign*o+steps)%sprite.Turns
	}
	t.maps[stretchFactor] = func(v int) int {
		amount, axis := stretchOf(v)
		return stretchValue(amount, sign*axis+steps)
	}
}

// resize multiplies the area by 2^area, and the ratio of width to height by 2^wider.
// A pose can hold only one stretch, so one along a diagonal stays as it is.
func resize(name, phrase string, area, wider int) transform {
	const upright = sprite.Axes / 2
	t := declare(name, "resize", sizeStage, "Scales each object's width and height, or the one that is named")
	t.Phrase = phrase
	t.maps[sizeFactor] = func(v int) int { return min(max(v+area, 0), 2*sprite.MaxSize) }
	t.maps[stretchFactor] = func(v int) int {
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
	return t
}

func recount(name, phrase string, change func(int) int) transform {
	t := declare(name, "copies", countStage, "Changes the number of copies, rounding down. With none left, the object is gone")
	t.Phrase = phrase
	t.maps[countFactor] = func(n int) int {
		if n == 0 {
			return 0
		}
		return min(max(change(n), 0), MaxCount)
	}
	return t
}

func recolour(name string, index int) transform {
	t := declare("to-"+name, "recolour", colourStage, "Gives each object that colour, in the examples' shade, and keeps its shading and dark outlines")
	t.Phrase = "turns " + name
	t.maps[colourFactor] = constant(1 + index)
	return t
}

// reshape gives objects the task's new shape of that index. Its name here is a
// number, which a task replaces with the shape's name.
func reshape(index int) transform {
	t := declare(fmt.Sprint("reshape-", index+1), "become", shapeStage, "Gives each object that shape, but keeps its own size and colour")
	t.Phrase = "takes the shape of " + world.AnyShape
	t.newShape = index
	t.maps[shapeFactor] = constant(1 + maxNewShapes + index)
	t.maps[orientationFactor], t.maps[stretchFactor] = constant(0), constant(0)
	return t
}

// become is like reshape, but takes the new shape's size and colour too.
func become(index int) transform {
	t := reshape(index)
	t.Name, t.Doc = fmt.Sprint("become-", index+1), "Replaces each object with that shape, as the examples show it"
	t.Phrase = "is replaced by " + world.AnyShape
	t.maps[shapeFactor] = constant(1 + index)
	t.maps[colourFactor], t.maps[sizeFactor] = constant(0), constant(sprite.MaxSize)
	return t
}
