package paper

// The reader sees neither size nor colour, nor where in its cell an object is.
// So a program can fit pictures that are about something else. This file says
// when that may be so, and the scene world should have its turn.

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
)

// Bounds, in cells, on what handwriting does without meaning anything by it.
const (
	largest    = 0.95 // the lines of a finer grid fill the cell
	mostStray  = 0.2
	mostDrift  = 0.2
	mostGrowth = 1.5 // a ratio
)

// foreignShare is how many of the drawings must be out of bounds, for the pictures to be of another kind.
const foreignShare = 0.3

func (e example) pictured() bool { return e.page != nil || e.output.page != nil }

// suitability judges the pictures, and what outs make of them.
func (w *domain) suitability(outs []search.Memory) task.Suitability {
	var drawings, odd float64
	for _, t := range w.sources {
		if t.glyph() != nil {
			drawings++
		}
		if t.odd() {
			odd++
		}
	}
	blank := drawings == 0 && slices.ContainsFunc(w.examples, example.pictured)
	switch {
	case blank, odd > foreignShare*drawings:
		return task.Foreign
	case odd > 0, w.overlooksChange(outs):
		return task.Partial
	}
	return task.Native
}

// odd reports whether t is a drawing unlike handwriting in a cell: too large, off centre, or a solid that is no polygon.
func (t *thing) odd() bool {
	g := t.glyph()
	if g == nil {
		return false
	}
	x, y := g.Offset()
	return g.Size() > largest || max(math.Abs(x), math.Abs(y)) > mostStray || g.Solid() && !slices.Contains(board.Polygons, t.Shape)
}

// overlooksChange reports whether outs match some drawing with one that differs in a way that the reader does not see.
func (w *domain) overlooksChange(outs []search.Memory) bool {
	for i := range w.examples {
		e := &w.examples[i]
		for j, slot := range e.slots {
			for _, m := range outs {
				if changed(&e.things[j], &e.output.things[e.match(m[slot]).target], tagOf(m[slot]) != 0) {
					return true
				}
			}
		}
	}
	return false
}

// changed reports whether a drawing came out in another colour or place, or, if it kept its shape, in another size.
func changed(from, to *thing, kept bool) bool {
	a, b := from.glyph(), to.glyph()
	if a == nil || b == nil {
		return false
	}
	ax, ay := a.Offset()
	bx, by := b.Offset()
	return !a.SameColour(b) || max(math.Abs(ax-bx), math.Abs(ay-by)) > mostDrift ||
		kept && max(a.Size()/b.Size(), b.Size()/a.Size()) > mostGrowth
}
