package objects

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// directions is a set of directions, with a bit for each step of [grid.Around].
type directions uint8

const maxDirections = 8

const (
	horizontal directions = 0b11
	vertical   directions = 0b1100
	straight              = horizontal | vertical
	diagonal              = ^straight
)

// opposite swaps each even bit with the odd one above it, which is the opposite step.
func (d directions) opposite() directions { return d&0x55<<1 | d&0xaa>>1 }

// direction returns the one direction that has the signs of p, or none if p is zero.
func direction(p image.Point) directions {
	if i := slices.Index(grid.Around, signs(p)); i >= 0 {
		return 1 << i
	}
	return 0
}

// A heading gives each object the directions in which it acts.
type heading struct {
	term
	of func(*object) directions
}

var headings = func() []*heading {
	var all []*heading
	fixed := func(name string, cost float64, d directions) {
		all = append(all, &heading{term{name, cost}, func(*object) directions { return d }})
	}
	both := func(name, reverse string, cost float64, of func(*object) directions) {
		all = append(all, &heading{term{name, cost}, of},
			&heading{term{reverse, cost}, func(o *object) directions { return of(o).opposite() }})
	}
	fixed("straight", 0.15, straight)
	fixed("diagonal", 0.2, diagonal)
	fixed("around", 0.25, straight|diagonal)
	fixed("horizontal", 0.25, horizontal)
	fixed("vertical", 0.25, vertical)
	for i, name := range grid.AroundNames {
		fixed(name, 0.3+0.1*float64(i/4), 1<<i)
	}
	fixed("falling", 0.5, 0b11<<4)
	fixed("rising", 0.5, 0b11<<6)
	both("inward", "outward", 0.5, func(o *object) directions { return nearestEdge(o).opposite() })
	both("heavy-side", "light-side", 0.6, func(o *object) directions { return heavySide(o, false) })
	both("marked-side", "unmarked-side", 0.6, func(o *object) directions { return heavySide(o, true) })
	both("to-contact", "from-contact", 0.6, func(o *object) directions { _, pull := o.contact(); return direction(pull) })
	both("to-middle", "from-middle", 0.7, func(o *object) directions { return direction(grid.DoubledCentre(o.Bounds()).Sub(o.centre())) })
	both("open-side", "closed-side", 0.7, openSides)
	all = append(all,
		&heading{term{"lengthways", 0.6}, func(o *object) directions { return axis(o.box) }},
		&heading{term{"crossways", 0.6}, func(o *object) directions { return axis(o.box) ^ straight }},
		&heading{term{"along-grid", 0.8}, func(o *object) directions { return axis(o.Bounds()) }},
		&heading{term{"across-grid", 0.8}, func(o *object) directions { return axis(o.Bounds()) ^ straight }},
		&heading{term{"across-host", 0.8}, func(o *object) directions {
			if p := neighbour(o); p != nil {
				return axis(p.box) ^ straight
			}
			return 0
		}})
	for _, r := range relations {
		both("to-"+r.name, "from-"+r.name, 0.1+r.cost, func(o *object) directions { return towards(o, r.of(o)) })
	}
	return all
}()

// towards returns the direction from o to p: that of the gap between their boxes or, if those overlap, between their
// centres.
func towards(o, p *object) directions {
	if p == nil {
		return 0
	}
	if g := grid.Gap(o.box, p.box); g != (image.Point{}) {
		return direction(g)
	}
	return direction(p.centre().Sub(o.centre()))
}

// axis returns both directions along a box's longer side, or none for a square.
func axis(box image.Rectangle) directions {
	switch {
	case box.Dx() > box.Dy():
		return horizontal
	case box.Dx() < box.Dy():
		return vertical
	}
	return 0
}

// nearestEdge returns the directions of the grid's nearest edges. It ignores an axis that the object spans from edge to
// edge.
func nearestEdge(o *object) (d directions) {
	margins := [4]int{o.box.Min.X, o.W - o.box.Max.X, o.box.Min.Y, o.H - o.box.Max.Y}
	least := o.W + o.H
	for i, m := range margins {
		switch {
		case m+margins[i^1] == 0:
		case m < least:
			d, least = 1<<i, m
		case m == least:
			d |= 1 << i
		}
	}
	return d
}

// openSides returns the sides of the object's box whose middle cell is not the object's.
func openSides(o *object) (d directions) {
	for i, step := range grid.Sides {
		d |= directions(grid.OneIf(!o.holds(tip(o.box, step).Min))) << i
	}
	return d
}

// heavySide returns the direction from the centre of the object's box to the mean of its cells or, if marked, of those
// in its rarest colour.
func heavySide(o *object, marked bool) directions {
	if marked && o.colours() == 1 {
		return 0
	}
	var sum image.Point
	for _, p := range o.cells {
		if !marked || o.colour(p) == o.minor {
			sum = sum.Add(p.Mul(2).Sub(o.centre()))
		}
	}
	return direction(sum)
}
