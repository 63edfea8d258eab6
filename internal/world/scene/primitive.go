package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/world/scene/relate"
)

// anonymous starts the name of a shape that has none: shape-1, shape-2.
const anonymous = "shape-"

// A primitive is a move, a selector or a relation, under its name in a task.
type primitive struct {
	name  string
	stage stage
	move  int // unless the stage is setStage

	// A selector keeps the objects that it picks, or else drops them.
	selector string
	category int
	keep     bool

	relation string
}

// The relations.
const (
	takeColour = "take-nearest-colour"
	takeShape  = "take-nearest-shape"
	moveToward = "move-toward-nearest"
)

// primitives lists those of a task whose objects can become the shapes called
// shown, and are of the shapes called kinds.
func (d *Design) primitives(shown, kinds []string) []primitive {
	var all []primitive
	add := func(family string, p primitive) {
		if d.has(p.name, family) {
			all = append(all, p)
		}
	}
	for i, mv := range d.listMoves() {
		name := mv.name
		if mv.stage == shapeStage {
			slot := (mv.maps[shapeFactor](0) - 1) % maxShown
			if slot >= len(shown) {
				continue
			}
			verb, _, _ := strings.Cut(name, "-")
			name = verb + "-" + shown[slot]
		}
		add(mv.family, primitive{name: name, stage: mv.stage, move: i})
	}
	pick := func(name, selector string, category int) {
		add("select", primitive{name: "keep-" + name, selector: selector, category: category, keep: true})
		add("select", primitive{name: "drop-" + name, selector: selector, category: category})
	}
	for _, selector := range relate.Selectors {
		if selector != "colour" && selector != "shape" {
			pick(selector, selector, 0)
		}
	}
	// Shapes go first, as the colour of a many-coloured object is a matter of opinion.
	for i, name := range kinds[:min(len(kinds), relate.Categories)] {
		pick(name, "shape", i)
	}
	for i, c := range d.Colours {
		pick(c.Name, "colour", i)
	}
	for _, name := range []string{takeColour, takeShape, moveToward} {
		add("relate", primitive{name: name, relation: name})
	}
	return all
}

func names(primitives []primitive) []string {
	all := make([]string, len(primitives))
	for i, p := range primitives {
		all[i] = p.name
	}
	return all
}

// Primitives names the world's transforms, but for those that name a shape found only in a task.
func (d *Design) Primitives() []string {
	all := names(d.primitives(nil, nil))
	for _, s := range d.Shapes {
		for _, verb := range []struct{ word, family string }{{"reshape", "become"}, {"become", "become"}, {"keep", "select"}, {"drop", "select"}} {
			if name := fmt.Sprint(verb.word, "-", s.Name); d.has(name, verb.family) {
				all = append(all, name)
			}
		}
	}
	return all
}

// An object is a thing of some board, part of the way through a program.
type object struct {
	// thing gives its place and size, and form the pixels of its own shape.
	thing, form *thing
	symbol
}

func (o object) gone() bool { return o.symbol[countFactor] == 0 }

// An edit is what a selector or relation does to one object.
type edit struct {
	drop  bool
	moves []int
	like  int // the object whose shape it takes
}

// consult asks the networks that see a whole board what p does to its objects.
func (t *interpretation) consult(p *primitive, objects []object) []edit {
	seen, edits := make([]relate.Object, len(objects)), make([]edit, len(objects))
	for i, o := range objects {
		seen[i] = t.features(o)
	}
	named := func(name string) int { return slices.IndexFunc(t.moves, func(m move) bool { return m.name == name }) }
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
					edits[i].moves = append(edits[i].moves, named(shifts[axis][by+1]))
				}
			}
		}
	default:
		for i, j := range t.judge.Nearest(seen) {
			edits[i].like = j
			if p.relation == takeColour && seen[i].Colour != seen[j].Colour {
				edits[i].moves = []int{named("to-" + t.Colours[seen[j].Colour].Name)}
			}
		}
	}
	return edits
}

// step applies a primitive to the objects of one board, by the tables, in place.
// Those that are gone keep their slots.
func (t *interpretation) step(p *primitive, objects []object) {
	tables := t.tables()
	if p.stage != setStage {
		for i, o := range objects {
			objects[i].symbol = o.after(&tables[p.move])
		}
		return
	}
	left := slices.DeleteFunc(slices.Clone(objects), object.gone)
	edits := t.consult(p, left)
	for i := range objects {
		if o := &objects[i]; !o.gone() {
			for _, move := range edits[0].moves {
				o.symbol = o.after(&tables[move])
			}
			if like := left[edits[0].like]; p.relation == takeShape {
				o.form, o.symbol[shapeFactor] = like.form, like.symbol[shapeFactor]
			}
			if edits[0].drop {
				o.symbol[countFactor] = 0
			}
			edits = edits[1:]
		}
	}
}
