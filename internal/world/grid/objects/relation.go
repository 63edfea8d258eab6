package objects

import (
	"image"
	"strconv"

	"github.com/likewise/likewise/internal/world/grid"
)

// A relation leads from an object to at most one other.
type relation struct {
	term
	id   int
	find func(*object) *object
}

// maxRelations is room for the table below.
const maxRelations = 40

var relations = func() []*relation {
	var all []*relation
	add := func(name string, cost float64, find func(*object) *object) {
		all = append(all, &relation{term{name, cost}, len(all), find})
	}
	add("nearest", 0.3, nearest(func(_, _ *object) bool { return true }))
	add("largest", 0.3, extreme(func(o *object) int { return len(o.cells) }))
	add("host", 0.4, host)
	add("stranger", 0.4, nearest(func(o, p *object) bool { return p.major != o.major }))
	add("fellow", 0.4, nearest(func(o, p *object) bool { return p.palette&o.palette != 0 }))
	add("neighbour", 0.4, neighbour)
	add("container", 0.4, nearest(func(o, p *object) bool { return o.box.In(p.box) }))
	add("content", 0.4, nearest(func(o, p *object) bool { return p.box.In(o.box) }))
	add("fullest", 0.6, extreme(func(o *object) int { return o.filled }))
	add("smallest", 0.5, extreme(func(o *object) int { return -len(o.cells) }))
	add("larger", 0.5, nearest(func(o, p *object) bool { return len(p.cells) > len(o.cells) }))
	add("facing", 0.5, nearest(func(o, p *object) bool { return p.major != o.major && faces(o, p) }))
	add("twin", 0.5, nearest(func(o, p *object) bool { return p.shape == o.shape && p.palette != o.palette }))
	add("richest", 0.5, extreme((*object).colours))
	add("rarest", 0.5, extreme(func(o *object) int { return -o.counts[o.major] }))
	add("larger-fellow", 0.6, nearest(func(o, p *object) bool { return p.palette&o.palette != 0 && len(p.cells) > len(o.cells) }))
	add("above-or-below", 0.7, nearest(func(o, p *object) bool { return p.major != o.major && grid.Gap(o.box, p.box).X == 0 }))
	add("beside", 0.7, nearest(func(o, p *object) bool { return p.major != o.major && grid.Gap(o.box, p.box).Y == 0 }))
	container, _ := named(all, "container")
	add("framed", 0.7, nearest(func(_, p *object) bool { return container.of(p) != nil }))
	add("cornered", 0.7, nearest(func(_, p *object) bool { return p.cornered() }))
	add("same-size", 0.7, nearest(func(o, p *object) bool { return len(p.cells) == len(o.cells) && p.palette != o.palette }))
	add("same-form", 0.7, nearest(func(o, p *object) bool {
		return len(p.cells) == len(o.cells) && p.palette != o.palette && o.form() == p.form()
	}))
	add("socket", 0.7, socket)
	for c := range uint8(grid.Colours) {
		add("colour"+strconv.Itoa(int(c)), 0.65, nearest(func(_, p *object) bool { return p.major == c }))
	}
	return all
}()

// maxPairs bounds the pairs of objects that one relation looks at in a view.
// Scenes with more are noise or texture, where relations mean little.
const maxPairs = 10_000

// of returns the object to which o is related, or nil.
func (r *relation) of(o *object) *object {
	if o.kin[r.id] == nil {
		kin := make([]*object, len(o.objects))
		if len(o.objects)*len(o.company().objects) <= maxPairs {
			for i, p := range o.objects {
				kin[i] = r.find(p)
			}
		}
		o.kin[r.id] = kin
	}
	return o.kin[r.id][o.id]
}

// company returns the view in which this one's objects find their relations.
func (v *view) company() *view {
	if v.segmentation.fragments {
		return v.view(parts)
	}
	return v
}

func faces(o, p *object) bool {
	g := grid.Gap(o.box, p.box)
	return (g.X == 0) != (g.Y == 0)
}

// nearest relates an object to the nearest other that suits: by the gap between
// their boxes, then between their centres.
func nearest(suits func(o, p *object) bool) func(*object) *object {
	return func(o *object) (best *object) {
		company, least := o.company(), 0
		self := company.owner(o.cells[0])
		for _, p := range company.objects {
			if p == self || !suits(o, p) {
				continue
			}
			d := grid.Length(grid.Gap(o.box, p.box))<<16 + grid.Length(p.centre().Sub(o.centre()))
			if best == nil || d < least {
				best, least = p, d
			}
		}
		return best
	}
}

// extreme relates every object to the one that scores highest, or to the nearest of several.
func extreme(score func(*object) int) func(*object) *object {
	return func(o *object) *object {
		company := o.company().objects
		if len(company) == 0 {
			return nil
		}
		top := score(company[0])
		for _, p := range company {
			top = max(top, score(p))
		}
		if p := nearest(func(_, p *object) bool { return score(p) == top })(o); p != nil {
			return p
		}
		return o.company().owner(o.cells[0])
	}
}

// host returns the larger group of touching figures that the object is part of.
func host(o *object) *object {
	if p := o.view.view(groups).owner(o.cells[0]); p != nil && len(p.cells) > len(o.cells) {
		return p
	}
	return nil
}

// socket returns the first space that has the object's shape.
func socket(o *object) *object {
	for _, p := range o.view.view(openSpaces).objects {
		if p.shape == o.shape && p != o {
			return p
		}
	}
	return nil
}

func (o *object) cornered() bool {
	return (o.box.Min.X == 0) != (o.box.Max.X == o.W) && (o.box.Min.Y == 0) != (o.box.Max.Y == o.H)
}

// contacts calls visit for each side or corner that the object shares with another.
func (o *object) contacts(steps []image.Point, visit func(*object)) {
	company := o.company()
	self := company.owner(o.cells[0])
	for _, p := range o.cells {
		for _, step := range steps {
			if other := company.owner(p.Add(step)); other != nil && other != self {
				visit(other)
			}
		}
	}
}

// neighbour returns the object that touches this one most.
func neighbour(o *object) (best *object) {
	touches, most := make([]int, len(o.company().objects)), 0
	o.contacts(grid.Around, func(p *object) {
		touches[p.id]++
		if touches[p.id] > most {
			best, most = p, touches[p.id]
		}
	})
	return best
}
