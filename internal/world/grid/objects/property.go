package objects

import (
	"image"
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/world/grid"
)

// A property is a number that describes an object, for filters to test.
type property struct {
	term
	scale scale
	of    func(*object) int
}

// A scale is the kind of a property's values, which decides the tests that apply to it.
type scale uint8

const (
	flag     scale = 1 << iota // 0 or 1
	label                      // a name, such as a colour
	amount                     // ordered
	identity                   // a hash, which a filter may compare between objects but not with a constant
	position                   // ordered, but likewise not compared with a constant
)

var properties = append([]*property{
	{term{"colour", 0.4}, label, func(o *object) int { return int(o.major) }},
	{term{"size", 0.45}, amount, func(o *object) int { return len(o.cells) }},
	{term{"colours", 0.6}, amount, (*object).colours},
	{term{"on-border", 0.55}, flag, func(o *object) int { return grid.OneIf(!o.box.In(inner(o.board))) }},
	{term{"solid", 0.65}, flag, func(o *object) int { return grid.OneIf(o.solid()) }},
	{term{"square", 0.7}, flag, func(o *object) int { return grid.OneIf(o.solid() && o.box.Dx() == o.box.Dy()) }},
	{term{"holes", 0.6}, amount, func(o *object) int { return len(o.holes()) }},
	{term{"shape", 0.6}, identity, func(o *object) int { return int(o.shape) }},
	{term{"pattern", 0.7}, identity, func(o *object) int { return int(o.hash(grid.Same, true)) }},
	{term{"form", 0.8}, identity, func(o *object) int { return int(o.form()) }},
	{term{"colour-area", 0.6}, position, func(o *object) int { return o.counts[o.major] }},
	{term{"width", 0.8}, amount, func(o *object) int { return o.box.Dx() }},
	{term{"height", 0.8}, amount, func(o *object) int { return o.box.Dy() }},
	{term{"length", 0.8}, amount, func(o *object) int { return max(o.box.Dx(), o.box.Dy()) }},
	{term{"thickness", 0.8}, amount, func(o *object) int { return min(o.box.Dx(), o.box.Dy()) }},
	{term{"box", 0.8}, position, func(o *object) int { return grid.Area(o.box) }},
	{term{"wide", 0.9}, flag, func(o *object) int { return grid.OneIf(o.box.Dx() > o.box.Dy()) }},
	{term{"tall", 0.9}, flag, func(o *object) int { return grid.OneIf(o.box.Dx() < o.box.Dy()) }},
	{term{"spanning", 0.8}, flag, func(o *object) int { return grid.OneIf(o.box.Dx() == o.W || o.box.Dy() == o.H) }},
	{term{"odd-size", 0.7}, flag, func(o *object) int { return len(o.cells) % 2 }},
	{term{"symmetric", 0.9}, flag, func(o *object) int {
		return grid.OneIf(o.hash(grid.FlipX, false) == o.shape || o.hash(grid.FlipY, false) == o.shape)
	}},
	{term{"minor", 0.9}, label, func(o *object) int { return int(o.minor) }},
	{term{"marks", 0.8}, amount, marks},
	{term{"corners", 1.1}, amount, corners},
	{term{"neighbours", 0.9}, amount, neighbours},
	{term{"size-rank", 0.6}, label, sizeRank},
	{term{"largest-of-colour", 0.9}, flag, func(o *object) int {
		return grid.OneIf(!slices.ContainsFunc(o.objects, func(p *object) bool { return p.major == o.major && len(p.cells) > len(o.cells) }))
	}},
	{term{"filled", 0.6}, amount, func(o *object) int { return o.filled }},
	{term{"in-corner", 0.9}, flag, func(o *object) int { return grid.OneIf(o.cornered()) }},
	{term{"place", 1}, label | position, func(o *object) int { return o.id }},
	{term{"part-size", 0.9}, amount, func(o *object) int { return sizeIn(parts8, o) }},
	{term{"group-size", 0.9}, amount, func(o *object) int { return sizeIn(groups, o) }},
	{term{"contacts", 1}, amount, func(o *object) int { n, _ := o.contact(); return n }},
	{term{"odd-in-group", 1.2}, flag, func(o *object) int {
		if p := host(o); p != nil {
			return grid.Manhattan(o.box.Min.Sub(p.box.Min)) % 2
		}
		return 0
	}},
	{term{"hemmed", 1}, amount, blockedSides},
	{term{"x", 0.9}, position, func(o *object) int { return o.centre().X }},
	{term{"y", 0.9}, position, func(o *object) int { return o.centre().Y }},
	{term{"central", 1}, flag, func(o *object) int { return grid.OneIf(grid.DoubledCentre(o.Bounds()).Div(2).In(o.box)) }},
	{term{"odd-x", 1.2}, flag, func(o *object) int { return o.box.Min.X % 2 }},
	{term{"odd-y", 1.2}, flag, func(o *object) int { return o.box.Min.Y % 2 }},
	{term{"odd-place", 1.1}, flag, func(o *object) int { return o.id % 2 }},
	{term{"odd-from-end", 1.2}, flag, func(o *object) int { return (len(o.objects) - o.id) % 2 }},
}, relationalProperties()...)

// relationalProperties returns those that compare an object with a related one, or ask about one colour.
func relationalProperties() (all []*property) {
	for _, r := range relations {
		add := func(prefix string, cost float64, s scale, of func(o, p *object) int) {
			all = append(all, &property{term{prefix + r.name, cost + r.cost}, s, func(o *object) int {
				if p := r.of(o); p != nil {
					return of(o, p)
				}
				return -grid.OneIf(s == label) // no such object: no label, or false
			}})
		}
		switch r.name {
		case "host", "neighbour", "container", "content", "facing", "nearest":
			add("colour-of-", 0.7, label, func(_, p *object) int { return int(p.major) })
			fallthrough
		case "twin", "fellow":
			add("has-", 0.4, flag, func(_, _ *object) int { return 1 })
		case "largest", "smallest":
			add("coloured-like-", 0.8, flag, func(o, p *object) int { return grid.OneIf(o.major == p.major) })
		}
		switch r.name {
		case "largest", "rarest":
			add("in-line-with-", 0.6, flag, func(o, p *object) int { return grid.OneIf(faces(o, p)) })
			add("within-", 0.6, flag, func(o, p *object) int { return grid.OneIf(o != p && o.box.In(p.box)) })
			for i, side := range []string{"left-of-", "right-of-", "above-", "below-"} {
				add(side, 0.7, flag, func(o, p *object) int {
					g := grid.Gap(p.box, o.box)
					return grid.OneIf(g.X*grid.Around[i].X+g.Y*grid.Around[i].Y > 0)
				})
			}
		}
		switch r.name {
		case "framed", "cornered", "rarest", "richest":
			add("shaped-like-", 0.5, flag, func(o, p *object) int { return grid.OneIf(o.shape == p.shape) })
		}
	}
	for c := range uint8(grid.Colours) {
		add := func(prefix string, cost float64, colours func(*object) uint16) {
			all = append(all, &property{term{prefix + strconv.Itoa(int(c)), cost}, flag, func(o *object) int { return int(colours(o) >> c & 1) }})
		}
		add("has-colour", 0.75, func(o *object) uint16 { return o.palette })
		add("touching-colour", 0.9, func(o *object) uint16 { return o.surroundings().touched })
		add("seeing-colour", 1.2, func(o *object) uint16 { return o.surroundings().seen })
	}
	return all
}

// surroundings are the colours next to an object, and those that are the first foreground in a straight line from it.
type surroundings struct {
	touched, seen grid.Palette
	known         bool // they are computed on first use
}

func (o *object) surroundings() surroundings {
	if !o.around.known {
		o.around.known = true
		for _, p := range o.cells {
			for _, d := range grid.Sides {
				if next := p.Add(d); o.has(next) && !o.holds(next) {
					o.around.touched |= 1 << o.colour(next)
					if end := o.firstHit(p, d); o.has(end) && !o.holds(end) {
						o.around.seen |= 1 << o.colour(end)
					}
				}
			}
		}
	}
	return o.around
}

// contact counts the sides at which the object touches other foreground, and sums the steps across those sides.
func (o *object) contact() (n int, pull image.Point) {
	for _, p := range o.cells {
		for _, d := range grid.Sides {
			if next := p.Add(d); o.foreground(next) && !o.holds(next) {
				n, pull = n+1, pull.Add(d)
			}
		}
	}
	return n, pull
}

// blockedSides counts the sides of the object's box from whose middle a straight line meets some foreground.
func blockedSides(o *object) (n int) {
	for _, d := range grid.Sides {
		n += grid.OneIf(o.has(o.firstHit(tip(o.box, d).Min, d)))
	}
	return n
}

// sizeIn returns the size of the object that holds o's first cell under another segmentation, or 0.
func sizeIn(by *segmentation, o *object) int {
	if p := o.segment(by).owner(o.cells[0]); p != nil {
		return len(p.cells)
	}
	return 0
}

// inner returns the grid's box without its border. The border of a single row or column is just its ends.
func inner(b *board) image.Rectangle {
	margin := image.Pt(grid.OneIf(b.W > 1), grid.OneIf(b.H > 1))
	return image.Rectangle{Min: margin, Max: b.Bounds().Max.Sub(margin)}
}

func (o *object) solid() bool { return len(o.cells) == grid.Area(o.box) }

// form is a hash of the object's shape that is the same in every pose.
func (o *object) form() uint64 {
	if o.formHash == 0 {
		o.formHash = o.shape
		for _, pose := range poses[1:] {
			o.formHash = min(o.formHash, o.hash(pose, false))
		}
	}
	return o.formHash
}

// marks counts the foreground cells in the object's box that are not of its commonest colour.
func marks(o *object) int {
	counts := o.HistogramIn(o.box)
	counts[o.major], counts[o.background] = 0, 0
	return counts.Total()
}

// corners counts the outline's convex corners.
func corners(o *object) (n int) {
	for _, p := range o.cells {
		for _, d := range grid.Diagonals {
			n += grid.OneIf(!o.holds(image.Pt(p.X+d.X, p.Y)) && !o.holds(image.Pt(p.X, p.Y+d.Y)))
		}
	}
	return n
}

func neighbours(o *object) int {
	var seen []*object
	o.contacts(grid.Sides, func(p *object) {
		if !slices.Contains(seen, p) {
			seen = append(seen, p)
		}
	})
	return len(seen)
}

// sizeRank is 1 for the largest objects, 2 for the next size, and so on up to 9.
func sizeRank(o *object) int {
	var larger []int
	for _, p := range o.objects {
		if n := len(p.cells); n > len(o.cells) && len(larger) < 8 && !slices.Contains(larger, n) {
			larger = append(larger, n)
		}
	}
	return len(larger) + 1
}

// in returns the property's value for each object of a partition, and caches the result.
func (p *property) in(pt *partition) []int {
	values, ok := pt.values[p]
	if !ok {
		values = make([]int, len(pt.objects))
		for i, o := range pt.objects {
			values[i] = p.of(o)
		}
		pt.values[p] = values
	}
	return values
}
