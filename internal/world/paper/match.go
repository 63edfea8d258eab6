package paper

// Pictures do not say for certain whether two drawings show the same shape. So
// each such match has a cost: the negative logarithm of its probability, in nats.
// A search may use the matches that cost at most the tolerance.

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// Tolerances, in nats.
const (
	// plainTolerance is the cost of even odds. Matches up to it are the likeliest interpretation.
	plainTolerance = math.Ln2
	// usualTolerance is the cost of odds of about 1 in 100. Matches past it are
	// used only in a task whose shapes are plainly drawn anew each time, and then
	// up to maxTolerance, where two drawings have nothing in common.
	usualTolerance = 4.6
	maxTolerance   = 7.5
	// toleranceStep is how much the tolerance rises between searches.
	toleranceStep = (usualTolerance - plainTolerance) / 16
)

const (
	// copyCost is the most, in nats, that matching a drawing with its exact copy usually costs.
	copyCost = 0.4
	// coarseSide is the side, in pixels, of a drawing so small that rounding to
	// pixels alone doubles the distance between two of its copies.
	coarseSide = 4

	impossible = math.MaxFloat32
)

// A match says that an object counts as one of an example's targets, at a cost in nats.
type match struct {
	object search.ObjectID
	target int
	cost   float64
}

// setTolerance lists, for each example, the objects that match a target at a cost of at most tolerance.
func (w *domain) setTolerance(tolerance float64) {
	for i := range w.examples {
		e := &w.examples[i]
		e.matches, e.symbols = e.matches[:0], [4]uint64{}
		for j := range e.output.observations {
			target := &e.output.observations[j]
			if target.detection != nil && !w.grace.Spend(1) { // drawings can be slow to compare
				break
			}
			consider := func(tag, class int) {
				o := tagged(tag, latent.NewSymbol(class, board.Cell(target.Object)))
				if d := w.cost(class, e.source(o), target); d <= tolerance {
					e.matches = append(e.matches, match{o, j, d})
					e.symbols[uint8(o)>>6] |= 1 << (o & 63)
				}
			}
			for class := range w.model.Unseen() + 1 {
				consider(0, class)
			}
			if e.page == nil && target.detection == nil { // a name matches only itself
				if tag := e.named[target.Shape]; tag != 0 {
					consider(tag, w.model.Unseen())
				}
				continue
			}
			for _, slot := range e.slots {
				if o := w.problem.Input[slot]; tagOf(o) != 0 {
					consider(tagOf(o), symbolOf(o).Class())
				}
			}
		}
		slices.SortFunc(e.matches, func(a, b match) int {
			return cmp.Or(cmp.Compare(a.object, b.object), cmp.Compare(a.cost, b.cost))
		})
	}
}

// match returns the cheapest match of o, or nil if o matches no target.
func (e *example) match(o search.ObjectID) *match {
	if e.symbols[uint8(o)>>6]&(1<<(o&63)) == 0 {
		return nil
	}
	i, ok := slices.BinarySearchFunc(e.matches, o, func(m match, o search.ObjectID) int { return cmp.Compare(m.object, o) })
	if !ok {
		return nil
	}
	return &e.matches[i]
}

// classCost is the cost of taking t to be of the given class.
func (t *observation) classCost(class int) float64 {
	switch {
	case class == t.symbol.Class():
		return 0
	case t.detection == nil:
		return impossible
	}
	// The likeliest class is free, and every other costs more than plainTolerance.
	return plainTolerance + math.Log(float64(t.detection.Probabilities[t.symbol.Class()]/t.detection.Probabilities[class]))
}

// cost is that of matching an object with target. The object is of the given
// class, and has the shape of source, which is nil if a transform made its shape.
func (w *domain) cost(class int, source, target *observation) float64 {
	d, m := impossible, w.model
	if class != m.Unseen() {
		d = target.classCost(class)
	}
	switch {
	case w.objectsInteract() && target.detection != nil: // then it is not known which drawing went where
		return target.classCost(class)
	case source != nil && source.detection != nil && target.detection != nil:
		return min(d, plainTolerance*w.distance(source.detection, target.detection)/coarseness(source, target))
	case class != m.Unseen():
		return d
	case target.detection != nil || source != nil && source.detection != nil:
		return target.classCost(class) // a name cannot be compared with a drawing
	case source == nil && target.Shape == board.Unseen, source != nil && source.Shape == target.Shape:
		return 0
	}
	return impossible
}

// coarseness is the factor by which small drawings seem less alike than they are.
// Resampling moves a stroke by up to half a pixel, whatever the drawing's size,
// and the distance grows as the square of that move's share of the side.
func coarseness(a, b *observation) float64 {
	if a.glyph() == nil || b.glyph() == nil {
		return 1
	}
	share := coarseSide / min(a.glyph().Side(), b.glyph().Side())
	return 1 + share*share
}
