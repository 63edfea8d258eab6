package term

import (
	"image"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// directions is a set of directions, with a bit for each step of [grid.Around].
type directions uint8

const (
	horizontal directions = 0b11
	vertical   directions = 0b1100
	straight              = horizontal | vertical
	diagonal              = ^straight
)

// all yields the steps of the directions.
func (ways directions) all(yield func(image.Point) bool) {
	for ways != 0 && yield(grid.Around[bits.TrailingZeros8(uint8(ways))]) {
		ways &= ways - 1
	}
}

// single returns the step of the direction, if there is exactly one.
func (ways directions) single() (image.Point, bool) {
	if bits.OnesCount8(uint8(ways)) != 1 {
		return image.Point{}, false
	}
	return grid.Around[bits.TrailingZeros8(uint8(ways))], true
}

// direction returns the one direction that has the signs of an offset, or none if that is zero.
func direction(offset image.Point) directions {
	if i := slices.Index(grid.Around, grid.Signs(offset)); i >= 0 {
		return 1 << i
	}
	return 0
}

// where returns those of some directions for which a test holds.
func (ways directions) where(holds func(d image.Point) bool) (kept directions) {
	for d := range ways.all {
		kept |= grid.If(holds(d), direction(d), 0)
	}
	return kept
}

func turning(poses ...grid.Pose) function {
	return unary(func(ways directions) (turned directions) {
		for d := range ways.all {
			for _, pose := range poses {
				turned |= direction(pose.Move(d))
			}
		}
		return turned
	})
}

func directionTable() []entry {
	table := []entry{
		{"straight", 1.2, "in all four directions", constant(straight)},
		{"around", 1.5, "all around", constant(straight | diagonal)},
		{"diagonal", 1.8, "diagonally", constant(diagonal)},
		{"horizontal", 2, "left and right", constant(horizontal)},
		{"vertical", 2, "up and down", constant(vertical)},
		{"falling", 3.2, "along the falling diagonal", constant(directions(0b11 << 4))},
		{"rising", 3.2, "along the rising diagonal", constant(directions(0b11 << 6))},

		{"towards", 1, "from {1} towards {2}", binary(func(o, p *Object) directions {
			gap := grid.Gap(o.box, p.box)
			return direction(grid.If(gap != image.Point{}, gap, p.centre().Sub(o.centre())))
		})},
		{"outward", 2.4, "towards the edge nearest to {1}", unary(outward)},
		{"lengthways", 2.6, "along the length of {1}", unary(func(o *Object) directions {
			return grid.If(o.W > o.H, horizontal, grid.If(o.W < o.H, vertical, 0))
		})},
		{"heavy-side", 2.8, "towards the heavy side of {1}", unary(func(o *Object) directions { return o.lean(grid.AllColours) })},
		{"marked-side", 2.8, "towards the marked side of {1}", unary(func(o *Object) directions {
			return grid.If(countColours(o) > 1, o.lean(1<<o.Minor), 0)
		})},
		{"open-side", 3.2, "towards the open side of {1}", unary(func(o *Object) directions {
			return straight.where(func(d image.Point) bool { return !o.Holds(tip(o.box, d).Min) })
		})},
		{"open-corner", 3.6, "towards the open corner of {1}", unary(func(o *Object) directions {
			return diagonal.where(func(d image.Point) bool { return !o.Holds(tip(o.box, d).Min) })
		})},
		{"contact-side", 2.8, "towards what touches {1}", unary(func(o *Object) directions { return direction(o.surroundings().pull) })},
		{"blocked", 3.4, "towards what is in line with {1}", unary(func(o *Object) directions {
			return straight.where(func(d image.Point) bool { return o.scene.has(o.scene.firstHit(tip(o.box, d).Min, d)) })
		})},
		{"to-middle", 3.2, "from {1} towards the middle", unary(func(o *Object) directions {
			return direction(grid.DoubledCentre(o.scene.Input.Bounds()).Sub(o.centre()))
		})},

		{"opposite", 0.5, "the opposite way to going {1}", turning(grid.HalfTurn)},
		{"both-ways", 2, "{1} and back", turning(grid.Same, grid.HalfTurn)},
		{"across", 1.6, "at right angles to going {1}", turning(grid.TurnRight, grid.TurnLeft)},
		{"clockwise", 2.4, "after a right turn from going {1}", turning(grid.TurnRight)},
		{"anticlockwise", 2.4, "after a left turn from going {1}", turning(grid.TurnLeft)},
		{"other-sides", 2, "in the straight directions other than {1}", unary(func(ways directions) directions { return ways ^ straight })},
		{"sides", 2.4, "by rows and columns {1}", unary(func(ways directions) (sides directions) {
			for d := range ways.all {
				sides |= direction(image.Pt(d.X, 0)) | direction(image.Pt(0, d.Y))
			}
			return sides
		})},
		{"slanting", 2.8, "diagonally {1}", unary(func(ways directions) directions {
			return diagonal.where(func(d image.Point) bool { return ways&(direction(image.Pt(d.X, 0))|direction(image.Pt(0, d.Y))) != 0 })
		})},
	}
	for i, name := range grid.AroundNames {
		table = append(table, entry{name, grid.If(i < len(grid.Sides), 2.1, 2.7), name, constant(directions(1 << i))})
	}
	return table
}

// outward returns the directions of the grid's nearest edges. It ignores an axis that the object spans.
func outward(o *Object) (ways directions) {
	g := o.scene.Input
	margins, least := [4]int{o.box.Min.X, g.W - o.box.Max.X, o.box.Min.Y, g.H - o.box.Max.Y}, g.W+g.H
	for i, m := range margins {
		switch {
		case m+margins[i^1] == 0:
		case m < least:
			ways, least = 1<<i, m
		case m == least:
			ways |= 1 << i
		}
	}
	return ways
}

// lean returns the direction from the centre of the object's box to the mean of its cells in some colours.
func (o *Object) lean(colours grid.Palette) directions {
	o.scene.Work += 2 * len(o.cells)
	var sum image.Point
	for _, c := range o.cells {
		if colours>>c.Colour&1 != 0 {
			sum = sum.Add(c.At().Mul(2).Sub(o.centre()))
		}
	}
	return direction(sum)
}

var vectorTable = []entry{
	{"offset", 1, "as from the centre of {1} to that of {2}", binary(func(o, p *Object) image.Point { return grid.Centring(o.box, p.box) })},
	{"corner-offset", 1.8, "as from the corner of {1} to that of {2}", binary(func(o, p *Object) image.Point { return p.box.Min.Sub(o.box.Min) })},
	{"approach", 1.4, "until {1} meets {2}", binary(func(o, p *Object) image.Point { return grid.Approaching(o.box, p.box) })},
	{"entry", 2, "until {1} is within {2}", binary(func(o, p *Object) image.Point {
		in, out := p.box.Min.Sub(o.box.Min), p.box.Max.Sub(o.box.Max)
		return image.Pt(max(in.X, 0)+min(out.X, 0), max(in.Y, 0)+min(out.Y, 0))
	})},
	{"align", 1.2, "until the {2} side of {1} is level with that of {3}", ternary(func(o *Object, ways directions, p *Object) image.Point {
		d, _ := ways.single()
		return grid.Aligning(o.box, p.box, d)
	})},
	{"x-part", 1.3, "only sideways, {1}", unary(func(v image.Point) image.Point { return image.Pt(v.X, 0) })},
	{"y-part", 1.3, "only up or down, {1}", unary(func(v image.Point) image.Point { return image.Pt(0, v.Y) })},
}

// poses is a list of poses: an index of poseLists.
type poses uint8

// allPoses is in the order in which poses are tried, which breaks ties.
var allPoses = []grid.Pose{grid.Same, grid.FlipX, grid.FlipY, grid.HalfTurn, grid.Transpose, grid.Antitranspose, grid.TurnRight, grid.TurnLeft}

var poseLists = [...][]grid.Pose{
	allPoses[1:2], allPoses[2:3], allPoses[3:4], allPoses[4:5], allPoses[5:6], allPoses[6:7], allPoses[7:],
	allPoses[1:4], {grid.HalfTurn, grid.TurnRight, grid.TurnLeft}, {grid.TurnRight, grid.HalfTurn, grid.TurnLeft}, allPoses[1:],
}

var poseTable = []entry{
	{"mirror", 1.5, "mirrored left to right", constant(poses(0))},
	{"flip", 1.5, "flipped top to bottom", constant(poses(1))},
	{"half-turn", 1.8, "turned half round", constant(poses(2))},
	{"transpose", 2.3, "mirrored in the falling diagonal", constant(poses(3))},
	{"antitranspose", 2.5, "mirrored in the rising diagonal", constant(poses(4))},
	{"turn-right", 2.3, "turned right", constant(poses(5))},
	{"turn-left", 2.3, "turned left", constant(poses(6))},
	{"mirrors", 1.8, "mirrored both ways", constant(poses(7))},
	{"turns", 2, "turned all four ways", constant(poses(8))},
	{"turns-in-order", retired, "turned all four ways, clockwise", constant(poses(9))},
	{"all-poses", 2.5, "turned and mirrored every way", constant(poses(10))},
	{"axis", 2.2, "mirrored in the line of {1}", unary(func(o *Object) poses {
		switch {
		case o.W != o.H:
			return grid.If[poses](o.W < o.H, 0, 1)
		case o.Holds(o.box.Min):
			return 3
		}
		return 4
	})},
}
