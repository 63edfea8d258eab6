package puzzle

import (
	"math/rand/v2"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// A design is the family of figures from which one puzzle is made.
type design struct {
	name   string
	rng    *rand.Rand
	traits []*trait
	draw   drawing
	Look
}

// A drawing gives the figure of a state, or nil if the state's parts would collide.
type drawing func(state) figure.Figure

// designs lists the kinds of design. Each function adds traits, and fixes at random whatever is not a trait.
var designs = []struct {
	name   string
	weight int
	build  func(*design) drawing
}{
	{"single", 3, single},
	{"stretched", 1, stretched},
	{"turning", 4, turning},
	{"lopsided", 1, lopsided},
	{"pieces", 1, pieces},
	{"arrow", 2, arrow},
	{"group", 2, group},
	{"nested", 4, nested},
	{"dial", 2, dial},
	{"row", 3, row},
	{"pair", 1, pair},
	{"overlapping", 2, overlapping},
	{"satellite", 2, satellite},
	{"sorted", 1, sorted},
	{"marks", 3, marks},
	{"spotted", 2, spotted},
	{"rings", 1, rings},
	{"frame", 2, frame},
	{"grid", 3, grid},
	{"pie", 3, pie},
	{"strokes", 2, strokes},
	{"overlay", 1, overlay},
}

func newDesign(rng *rand.Rand, look Look) *design {
	var lots []int
	for i, kind := range designs {
		for range kind.weight {
			lots = append(lots, i)
		}
	}
	kind := designs[pick(rng, lots)]
	d := &design{name: kind.name, rng: rng, Look: look}
	d.draw = kind.build(d)
	return d
}

// random returns a state with random levels.
func (d *design) random() state {
	s := make(state, len(d.traits))
	for i, t := range d.traits {
		s[i] = pick(d.rng, t.levels)
	}
	return s
}

// atMost returns n, or no more than a limit if the design is clear.
func (d *design) atMost(limit, n int) int {
	if d.Clear {
		return min(limit, n)
	}
	return n
}

// some returns at most n of the outlines.
func (d *design) some(n int, from []outline) []outline {
	return shuffled(d.rng, from)[:min(n, len(from))]
}

// reach is the farthest that a shape extends from the panel's centre.
const reach = 0.42

var centre geom.Vec

// put returns a shape at a place and size, with a fill and a thin line.
func put(shape figure.Part, at geom.Vec, size float64, fill figure.Fill) figure.Part {
	shape.Centre, shape.Size, shape.Line = at, size, thin
	if shape.Shape.Paths[0].Closed {
		shape.Fill = fill
	}
	return shape
}

// trace returns a part that has the given path, with a fill and a thin line.
func trace(path geom.Path, fill figure.Fill) figure.Part {
	p := figure.NewPart(path)
	return put(p, p.Centre, p.Size, fill)
}

func segment(a, b geom.Vec) figure.Part { return trace(geom.Polyline(a, b), figure.Fill{}) }

var disc = figure.NewPart(circle.path)

func dot(at geom.Vec, size float64) figure.Part { return put(disc, at, size, black.value) }

// transformed returns a figure that is turned or mirrored, and scaled, about the panel's centre.
func transformed(f figure.Figure, pose geom.Matrix, factor float64) (moved figure.Figure) {
	for _, p := range f {
		p.Pose, p.Centre, p.Size = pose.Times(p.Pose), pose.Apply(p.Centre).Times(factor), p.Size*factor
		moved = append(moved, p)
	}
	return moved
}

// always stands in for a trait that a design does without.
func always[T any](value T) func(state) T { return func(state) T { return value } }
