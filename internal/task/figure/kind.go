package figure

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
)

// A Kind is a class of shapes that are the same but for their size, turn and mirroring.
type Kind struct {
	// Name is its word in programs: that of a circle, line or regular polygon, or else shape-1, shape-2...
	Name string
	// Noun is what a person would call it. Several kinds may share one, as rectangles do.
	Noun string
	// Model is a shape of the kind. A facing is the pose that turns the model into a given part.
	Model *Shape
	// Sides counts a polygon's sides, a star's points, or a polyline's segments. It is 0 for other shapes.
	Sides int

	symmetry func() Symmetry
}

// A Symmetry describes the poses that leave a shape looking the same.
type Symmetry struct {
	// Turns is how many times it looks the same in a full turn. It is 0 for a circle.
	Turns int
	// Mirror is one of the reflections, unless the shape is Chiral and has none.
	Mirror geom.Matrix
	Chiral bool
}

// Symmetry returns that of the kind's model.
func (k *Kind) Symmetry() Symmetry { return k.symmetry() }

// Period is the least turn, in degrees, that leaves the shape looking the same.
func (s Symmetry) Period() float64 { return 360 / float64(max(s.Turns, 1)) }

// Axes returns the number of mirror lines, or -1 for a circle.
func (s Symmetry) Axes() int {
	switch {
	case s.Turns == 0:
		return -1
	case s.Chiral:
		return 0
	}
	return s.Turns
}

// Turn returns the least turn, in degrees either way, that takes one facing to another.
// It is infinite if they are mirror images that no turn relates.
func (s Symmetry) Turn(from, to geom.Matrix) float64 {
	if s.Turns == 0 {
		return 0
	}
	if from.Determinant()*to.Determinant() < 0 {
		if s.Chiral {
			return math.Inf(1)
		}
		from = from.Times(s.Mirror)
	}
	return math.Remainder(to.Times(from.Inverse()).Angle(), s.Period())
}

// Changes returns every turn and reflection of the page that takes one facing to another.
func (s Symmetry) Changes(from, to geom.Matrix) (all []geom.Matrix) {
	for i := range s.Turns {
		turned := to.Times(geom.Rotation(float64(i) * s.Period()))
		all = append(all, turned.Times(from.Inverse()))
		if !s.Chiral {
			all = append(all, turned.Times(s.Mirror).Times(from.Inverse()))
		}
	}
	return all
}

// A Catalogue sorts the shapes of one puzzle into kinds. It is not safe for concurrent use.
type Catalogue struct {
	// Pixel is the width of a pixel, in the units of a figure.
	Pixel float64

	kinds  []*Kind // those that have no name of their own
	sizes  []float64
	sorted map[*Shape]sorting
	frozen bool
}

// Freeze leaves the kinds that are added from now on without a name. Names then depend only on
// the shapes that were sorted before.
func (c *Catalogue) Freeze() { c.frozen = true }

// A sorting is a shape's kind, and the pose that turns the kind's model into it.
type sorting struct {
	kind *Kind
	pose geom.Matrix
}

// Two drawings of one shape differ by up to sameShape of their radius, and by pixelError pixels more.
const sameShape, pixelError = 0.028, 0.5

func (c *Catalogue) tolerance(s *Shape, size float64) float64 {
	const loosest = 0.12 // about the distance between a square and a circle
	return min(sameShape+pixelError*c.Pixel/(size*s.sampled().radius), loosest)
}

// Sort returns a part's kind and facing. It adds a kind if the part is like none so far.
func (c *Catalogue) Sort(p Part) (*Kind, geom.Matrix) {
	s, ok := c.sorted[p.Shape]
	if !ok {
		if s, ok = standardKind(p.Shape); !ok {
			s = c.match(p)
		}
		if c.sorted == nil {
			c.sorted = map[*Shape]sorting{}
		}
		c.sorted[p.Shape] = s
	}
	return s.kind, p.Pose.Times(s.pose)
}

// mostCompared bounds the kinds that a shape is compared with. Where there are more, few shapes repeat.
const mostCompared = 100

func (c *Catalogue) match(p Part) sorting {
	best, least := sorting{}, math.Inf(1)
	noun, sides := describe(p.Shape)
	for i, k := range c.kinds[:min(len(c.kinds), mostCompared)] {
		tolerance := c.tolerance(p.Shape, min(p.Size, c.sizes[i]))
		if sides != k.Sides && sides > 0 && k.Sides > 0 {
			tolerance /= 2 // they differ, unless a corner was misread
		}
		if k.Model.Closed() != p.Shape.Closed() {
			continue
		}
		if f := k.Model.sampled().bestFit(p.Shape.sampled(), tolerance, bothSides...); f.distance < least {
			best, least = sorting{k, f.pose}, f.distance
		}
	}
	if best.kind != nil {
		return best
	}
	k := &Kind{Noun: noun, Model: p.Shape, Sides: sides}
	if !c.frozen {
		k.Name = fmt.Sprint("shape-", len(c.kinds)+1)
	}
	k.symmetry = sync.OnceValue(func() Symmetry { return findSymmetry(p.Shape, c.tolerance(p.Shape, p.Size)) })
	c.kinds, c.sizes = append(c.kinds, k), append(c.sizes, p.Size)
	return sorting{k, geom.Identity}
}

// Named returns the kind that has a name, or nil.
func (c *Catalogue) Named(name string) *Kind {
	for _, k := range slices.Concat(standardKinds(), c.kinds) {
		if k.Name == name && name != "" {
			return k
		}
	}
	return nil
}

func findSymmetry(s *Shape, tolerance float64) Symmetry {
	m, symmetry := s.sampled(), Symmetry{Turns: 1, Chiral: true}
	const anyAngle = 17 // degrees, which is no polygon's period
	if m.distance(geom.Rotation(anyAngle), m, tolerance/2) <= tolerance/2 {
		return Symmetry{Mirror: geom.Reflection(90)}
	}
	for n := MaxSides; n > 1 && symmetry.Turns == 1; n-- {
		turn := geom.Rotation(360 / float64(n))
		if m.distance(turn, m, tolerance) <= tolerance && m.distance(geom.Rotation(360/float64(n)*float64(n/2)), m, tolerance) <= tolerance {
			symmetry.Turns = n
		}
	}
	if f := m.bestFit(m, tolerance, bothSides[1]); f.distance <= tolerance {
		symmetry.Mirror, symmetry.Chiral = f.pose, false
	}
	return symmetry
}
