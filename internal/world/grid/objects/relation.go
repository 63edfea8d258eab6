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

// maxRelations is at least the number of relations. It sizes each partition's cache of them.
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

// maxPairs bounds the pairs of objects that one relation compares in a grid. A grid with more is noise or texture,
// where relations mean little.
const maxPairs = 10_000

// of returns the object to which o is related, or nil.
func (r *relation) of(o *object) *object {
	if o.related[r.id] == nil {
		related := make([]*object, len(o.objects))
		if len(o.objects)*len(o.peers().objects) <= maxPairs {
			for i, p := range o.objects {
				related[i] = r.find(p)
			}
		}
		o.related[r.id] = related
	}
	return o.related[r.id][o.id]
}

// peers returns the partition in which this one's objects find their related objects.
func (pt *partition) peers() *partition {
	if pt.segmentation.fragments {
		return pt.segment(parts)
	}
	return pt
}

// faces reports whether two objects' boxes share rows or share columns, but not both.
func faces(o, p *object) bool {
	g := grid.Gap(o.box, p.box)
	return (g.X == 0) != (g.Y == 0)
}

// nearest relates an object to the nearest other for which suits is true. Distance is the gap between their boxes, and
// ties go by the distance between their centres.
func nearest(suits func(o, p *object) bool) func(*object) *object {
	return func(o *object) (best *object) {
		peers, least := o.peers(), 0
		self := peers.owner(o.cells[0])
		for _, p := range peers.objects {
			if p == self || !suits(o, p) {
				continue
			}
			d := grid.Manhattan(grid.Gap(o.box, p.box))<<16 + grid.Manhattan(p.centre().Sub(o.centre()))
			if best == nil || d < least {
				best, least = p, d
			}
		}
		return best
	}
}

// extreme relates an object to the one with the highest score. Of several it is the nearest, and it is the object
// itself only if no other has that score.
func extreme(score func(*object) int) func(*object) *object {
	return func(o *object) *object {
		peers := o.peers().objects
		if len(peers) == 0 {
			return nil
		}
		top := score(peers[0])
		for _, p := range peers {
			top = max(top, score(p))
		}
		if p := nearest(func(_, p *object) bool { return score(p) == top })(o); p != nil {
			return p
		}
		return o.peers().owner(o.cells[0])
	}
}

// host returns the larger group of touching foreground cells that the object is part of, or nil.
func host(o *object) *object {
	if p := o.segment(groups).owner(o.cells[0]); p != nil && len(p.cells) > len(o.cells) {
		return p
	}
	return nil
}

// socket returns the first region of background that has the object's shape, or nil.
func socket(o *object) *object {
	for _, p := range o.segment(openSpaces).objects {
		if p.shape == o.shape && p != o {
			return p
		}
	}
	return nil
}

// cornered reports whether the object's box touches exactly one corner of the grid.
func (o *object) cornered() bool {
	return (o.box.Min.X == 0) != (o.box.Max.X == o.W) && (o.box.Min.Y == 0) != (o.box.Max.Y == o.H)
}

// contacts calls visit for each step from a cell of the object that lands on another object.
func (o *object) contacts(steps []image.Point, visit func(*object)) {
	peers := o.peers()
	self := peers.owner(o.cells[0])
	for _, p := range o.cells {
		for _, step := range steps {
			if other := peers.owner(p.Add(step)); other != nil && other != self {
				visit(other)
			}
		}
	}
}

// neighbour returns the object that touches this one most.
func neighbour(o *object) (best *object) {
	touches, most := make([]int, len(o.peers().objects)), 0
	o.contacts(grid.Around, func(p *object) {
		touches[p.id]++
		if touches[p.id] > most {
			best, most = p, touches[p.id]
		}
	})
	return best
}
