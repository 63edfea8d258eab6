package paper

// With one latent for a whole board, a transform sees all of the board's objects
// at once, and which became which is lost. Objects may merge but never
// multiply, so what a latent decodes to still fits the board's slots.

import (
	"slices"

	"github.com/likewise/likewise/internal/latent"
	"github.com/likewise/likewise/internal/search"
)

// A boardMove is a transform of a set of symbols.
type boardMove struct {
	transform int
	symbols   string
}

func (w *world) whole() bool { return w.model.Space == latent.Whole }

// boards yields the inputs that hold any object, in the order of their slots.
func (w *world) boards(yield func(*input) bool) {
	for i := range w.examples {
		if in := &w.examples[i].input; len(in.slots) > 0 && !yield(in) {
			return
		}
	}
	for i := range w.queries {
		if in := &w.queries[i]; len(in.slots) > 0 && !yield(in) {
			return
		}
	}
}

func (in *input) symbols(m search.Memory) []latent.Symbol {
	symbols := make([]latent.Symbol, len(in.slots))
	for i, slot := range in.slots {
		symbols[i] = latent.Symbol(m[slot])
	}
	slices.Sort(symbols)
	return slices.Compact(symbols)
}

// fill puts symbols in the board's slots, and repeats the last in any left
// over. Each takes the tag that its class had before, so two unseen shapes
// become one.
func (in *input) fill(dst search.Memory, symbols []latent.Symbol, before search.Memory) {
	for i, slot := range in.slots {
		s, tag := symbols[min(i, len(symbols)-1)], 0
		for _, other := range in.slots {
			if latent.Symbol(before[other]).Class() == s.Class() {
				tag = max(tag, tagOf(before[other]))
			}
		}
		dst[slot] = tagged(tag, s)
	}
}

func (w *world) applyWhole(dst search.Memory, t int, m search.Memory) {
	if w.boardMoves == nil {
		w.boardMoves = map[boardMove][]latent.Symbol{}
	}
	for in := range w.boards {
		symbols := in.symbols(m)
		move := boardMove{t, string(symbols)}
		if w.boardMoves[move] == nil {
			w.boardMoves[move] = w.model.DecodeBoard(w.model.Transform(t, w.model.EncodeBoard(symbols)).Data, 1, len(symbols))
		}
		in.fill(dst, w.boardMoves[move], m)
	}
}

func (w *world) decodeWhole(dst search.Memory, r raw) {
	row := 0
	for in := range w.boards {
		in.fill(dst, w.model.DecodeBoard(r.latents.Row(row), 1, len(in.slots)), r.objects)
		row++
	}
}
