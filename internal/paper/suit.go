package paper

// The reader sees neither size nor colour, nor where in its cell an object is.
// So a program can fit pictures that are about something else. This file says
// when that may be so, and the scene world should have its turn.

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/search"
)

// Bounds, in cells, on what handwriting does without meaning anything by it.
const (
	largest    = 1.05
	mostStray  = 0.3
	mostDrift  = 0.2
	mostGrowth = 1.5 // a ratio
)

func (e example) pictured() bool { return e.page != nil || e.output.page != nil }

func (w *world) suitability(outs []search.Memory) analogy.Suitability {
	suits := analogy.Native
	for _, t := range w.sources {
		g := t.glyph()
		if g == nil {
			continue
		}
		if x, y := g.Offset(); g.Size() > largest || g.Solid() && !slices.Contains(board.Polygons, t.Shape) {
			return analogy.Foreign
		} else if max(math.Abs(x), math.Abs(y)) > mostStray {
			suits = analogy.Partial
		}
	}
	for i := range w.examples {
		e := &w.examples[i]
		for j, slot := range e.slots {
			for _, m := range outs {
				if changed(&e.things[j], &e.output.things[e.match(m[slot]).target], tagOf(m[slot]) != 0) {
					suits = analogy.Partial
				}
			}
		}
	}
	return suits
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
