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
	largest    = 0.95 // the lines of a finer grid fill the cell
	mostStray  = 0.2
	mostDrift  = 0.2
	mostGrowth = 1.5 // a ratio
)

// foreignShare is how many of the drawings must be out of bounds, for the pictures to be of another kind.
const foreignShare = 0.3

func (e example) pictured() bool { return e.page != nil || e.output.page != nil }

func (w *world) suitability(outs []search.Memory) analogy.Suitability {
	var glyphs, odd float64
	for _, t := range w.sources {
		g := t.glyph()
		if g == nil {
			continue
		}
		glyphs++
		if x, y := g.Offset(); g.Size() > largest || max(math.Abs(x), math.Abs(y)) > mostStray ||
			g.Solid() && !slices.Contains(board.Polygons, t.Shape) {
			odd++
		}
	}
	if odd > foreignShare*glyphs || glyphs == 0 && slices.ContainsFunc(w.examples, example.pictured) {
		return analogy.Foreign
	}
	suits := analogy.Native
	if odd > 0 {
		suits = analogy.Partial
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
