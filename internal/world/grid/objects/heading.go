package objects

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// directions has a bit for each step of [grid.Around].
type directions uint8

const maxDirections = 8

const (
	horizontal directions = 0b11
	vertical   directions = 0b1100
	straight              = horizontal | vertical
	diagonal              = ^straight
)

func (d directions) opposite() directions { return d&0x55<<1 | d&0xaa>>1 }

// direction returns the step with the signs of p, if p is not zero.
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
	for i, name := range []string{"left", "right", "up", "down", "up-left", "down-right", "up-right", "down-left"} {
		fixed(name, 0.3+0.1*float64(i/4), 1<<i)
	}
	fixed("falling", 0.5, 0b11<<4)
	fixed("rising", 0.5, 0b11<<6)
	both("inward", "outward", 0.5, func(o *object) directions { return nearestEdge(o).opposite() })
	both("heavy-side", "light-side", 0.6, func(o *object) directions { return lean(o, false) })
	both("marked-side", "unmarked-side", 0.6, func(o *object) directions { return lean(o, true) })
	both("to-contact", "from-contact", 0.6, func(o *object) directions { _, pull := o.contact(); return direction(pull) })
	both("to-middle", "from-middle", 0.7, func(o *object) directions { return direction(grid.Middle(o.Bounds()).Sub(o.centre())) })
	both("open-side", "closed-side", 0.7, opening)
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

// towards goes by the gap between two boxes or, where they overlap, by their centres.
func towards(o, p *object) directions {
	if p == nil {
		return 0
	}
	if g := grid.Gap(o.box, p.box); g != (image.Point{}) {
		return direction(g)
	}
	return direction(p.centre().Sub(o.centre()))
}

// axis returns both ways along a box's longer side.
func axis(box image.Rectangle) directions {
	switch {
	case box.Dx() > box.Dy():
		return horizontal
	case box.Dx() < box.Dy():
		return vertical
	}
	return 0
}

// nearestEdge ignores the edges along which the object runs from end to end.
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

// opening returns the sides of the box whose middles the object leaves open.
func opening(o *object) (d directions) {
	for i, step := range grid.Sides {
		d |= directions(count(!o.holds(tip(o.box, step).Min))) << i
	}
	return d
}

// lean returns the side of the box on which the object's cells, or those of its rarest colour, lie.
func lean(o *object, marked bool) directions {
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
