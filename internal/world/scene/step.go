package scene

import (
	"slices"

	"github.com/likewise/likewise/internal/world/scene/relate"
)

// An object is an observation, part of the way through a program.
type object struct {
	// The observation gives its place and size. Its pixels are those of shapeSource,
	// which differs only after take-nearest-shape.
	observation, shapeSource *observation
	symbol
}

func newObject(seen *observation) object { return object{seen, seen, seen.start} }

func (o object) gone() bool { return o.symbol[countFactor] == 0 }

// An edit is what a selector or relation does to one object.
type edit struct {
	drop       bool
	transforms []int
	neighbour  int // the index of the nearest other object
}

// edits runs the network of a selector or relation on the objects of one board.
func (t *interpretation) edits(p *primitive, objects []object) []edit {
	seen, edits := make([]relate.Features, len(objects)), make([]edit, len(objects))
	for i, o := range objects {
		seen[i] = t.features(o)
	}
	named := func(name string) int {
		return slices.IndexFunc(t.transforms, func(m transform) bool { return m.Name == name })
	}
	switch p.relation {
	case "":
		for i, picked := range t.judge.Select(p.selector, p.category, seen) {
			edits[i].drop = picked != p.keep
		}
	case moveToward:
		shifts := [2][3]string{{"shift-left", "", "shift-right"}, {"shift-up", "", "shift-down"}}
		for i, step := range t.judge.Toward(seen) {
			for axis, by := range step {
				if by != 0 {
					edits[i].transforms = append(edits[i].transforms, named(shifts[axis][by+1]))
				}
			}
		}
	default:
		for i, j := range t.judge.Nearest(seen) {
			edits[i].neighbour = j
			if p.relation == takeColour && seen[i].Colour != seen[j].Colour {
				edits[i].transforms = []int{named("to-" + t.Colours[seen[j].Colour].Name)}
			}
		}
	}
	return edits
}

// step applies a primitive to the objects of one board, in place. It looks
// transforms up in the tables. Objects that are gone keep their slots.
func (t *interpretation) step(p *primitive, objects []object) {
	tables := t.tables()
	if p.stage != setStage {
		for i, o := range objects {
			objects[i].symbol = o.after(&tables[p.transform])
		}
		return
	}
	left := slices.DeleteFunc(slices.Clone(objects), object.gone)
	edits := t.edits(p, left)
	for i := range objects {
		if o := &objects[i]; !o.gone() {
			for _, transform := range edits[0].transforms {
				o.symbol = o.after(&tables[transform])
			}
			if neighbour := left[edits[0].neighbour]; p.relation == takeShape {
				o.shapeSource, o.symbol[shapeFactor] = neighbour.shapeSource, neighbour.symbol[shapeFactor]
			}
			if edits[0].drop {
				o.symbol[countFactor] = 0
			}
			edits = edits[1:]
		}
	}
}
