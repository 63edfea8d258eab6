package paper

// Two kinds of transform see all of a board's objects at once: a taught selector,
// and any transform of a model that has one latent for a whole board. They may merge
// or remove objects, but never add any, so the result still fits the board's slots.
// A slot that is left over repeats another.

import (
	"encoding/binary"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// A boardKey is the key of a cache: a transform, and a board's objects packed into a string.
type boardKey struct {
	transform int
	content   string
}

// objectsInteract reports whether what happens to an object can depend on the rest of its board.
func (w *domain) objectsInteract() bool { return w.oneLatent() || w.model.Selects() }

func (w *domain) oneLatent() bool { return w.model.Space == latent.Whole }

// nonEmptyInputs yields the inputs that hold any object, in the order of their slots.
func (w *domain) nonEmptyInputs(yield func(*input) bool) {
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
		symbols[i] = symbolOf(m[slot])
	}
	slices.Sort(symbols)
	return slices.Compact(symbols)
}

// fill puts symbols in the board's slots, and repeats the last in any left over.
// Each takes the tag that its class had before. So two different unseen shapes,
// which share a class, can no longer be told apart.
func (in *input) fill(dst search.Memory, symbols []latent.Symbol, before search.Memory) {
	for i, slot := range in.slots {
		s, tag := symbols[min(i, len(symbols)-1)], 0
		for _, other := range in.slots {
			if symbolOf(before[other]).Class() == s.Class() {
				tag = max(tag, tagOf(before[other]))
			}
		}
		dst[slot] = tagged(tag, s)
	}
}

func (w *domain) applyWhole(dst search.Memory, t int, m search.Memory) {
	if w.boardResults == nil {
		w.boardResults = map[boardKey][]latent.Symbol{}
	}
	for in := range w.nonEmptyInputs {
		symbols := in.symbols(m)
		move := boardKey{t, string(symbols)}
		if w.boardResults[move] == nil {
			w.boardResults[move] = w.model.DecodeBoard(w.model.Transform(t, w.model.EncodeBoard(symbols)).Data, 1, len(symbols))
		}
		in.fill(dst, w.boardResults[move], m)
	}
}

func (w *domain) decodeWhole(dst search.Memory, r raw) {
	row := 0
	for in := range w.nonEmptyInputs {
		in.fill(dst, w.model.DecodeBoard(r.latents.Row(row), 1, len(in.slots)), r.objects)
		row++
	}
}

// selectSlots runs a selector on a board whose objects have the given latents. For
// each of the board's slots, it returns the slot whose object it then holds.
func (w *domain) selectSlots(s *latent.Selector, in *input, m search.Memory, latentAt func(slot int32) []float32) []int32 {
	latents, rows := nn.Matrix{Cols: w.model.Width()}, map[search.ObjectID]int{}
	var marks []int
	rowOf := make([]int, len(in.slots))
	for i, slot := range in.slots {
		id := w.identify(in, m[slot])
		if _, repeated := rows[id]; !repeated {
			mark := 0
			if symbolOf(id).Class() == w.model.Unseen() {
				mark = tagOf(id)
			}
			rows[id], marks = latents.Rows, append(marks, mark)
			latents.Rows, latents.Data = latents.Rows+1, append(latents.Data, latentAt(slot)...)
		}
		rowOf[i] = rows[id]
	}
	kept := s.Keep(w.model.Traits(latents, marks))
	first := in.slots[slices.IndexFunc(rowOf, func(row int) bool { return kept[row] })]
	sources := slices.Clone(in.slots)
	for i, row := range rowOf {
		if !kept[row] {
			sources[i] = first
		}
	}
	return sources
}

func (w *domain) applySelector(dst search.Memory, t int, m search.Memory) {
	if w.selections == nil {
		w.selections = map[boardKey][]int32{}
	}
	encoding := func(slot int32) []float32 { return w.model.Encoding(symbolOf(m[slot])) }
	content := make([]byte, 0, 64)
	for in := range w.nonEmptyInputs {
		content = binary.AppendUvarint(content[:0], uint64(in.slots[0]))
		for _, slot := range in.slots {
			content = binary.AppendUvarint(content, uint64(m[slot]))
		}
		sources, known := w.selections[boardKey{t, string(content)}]
		if !known {
			sources = w.selectSlots(w.model.Selector(t), in, m, encoding)
			w.selections[boardKey{t, string(content)}] = sources
		}
		for i, slot := range in.slots {
			dst[slot] = m[sources[i]]
		}
	}
}

// selectRaw is applySelector on raw latents. Those that stay pass through as they are.
func (w *domain) selectRaw(s *latent.Selector, r raw) raw {
	next := raw{nn.NewMatrix(r.latents.Rows, r.latents.Cols), make(search.Memory, len(r.objects))}
	latentAt := func(slot int32) []float32 { return r.latents.Row(int(slot)) }
	for in := range w.nonEmptyInputs {
		for i, source := range w.selectSlots(s, in, r.objects, latentAt) {
			copy(next.latents.Row(int(in.slots[i])), latentAt(source))
			next.objects[in.slots[i]] = r.objects[source]
		}
	}
	return next
}
