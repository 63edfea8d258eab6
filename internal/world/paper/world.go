package paper

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// A search's object is a symbol in the low byte, and above it a tag. The tag
// says which thing of its board the object is, counting from 1, where the
// symbol alone cannot: for a drawing or a named unseen shape. It lasts until a
// transform gives the object another shape.
const tagShift = 8

func tagged(tag int, s latent.Symbol) search.Object { return search.Object(tag<<tagShift | int(s)) }
func tagOf(o search.Object) int                     { return int(o >> tagShift) }

// A world is one task as a search sees it. A memory has a slot for each object
// of the inputs, and transforms rewrite the slots one by one.
type domain struct {
	model    *latent.Model
	distance matcher
	grace    *search.Grace // once it is over, matches and runs are cut short
	problem  search.Problem
	moves    [][]latent.Symbol
	sources  []*thing // for each slot, where it starts
	examples []example
	queries  []input
	reread   rereadings // once it is solved

	// boardMoves memoises the networks of a model with one latent for a whole board.
	boardMoves map[boardMove][]latent.Symbol
	// choices memoises the selectors.
	choices map[boardMove][]int32
}

// An input is a board in memory: its thing i is in slot slots[i].
type input struct {
	view
	slots []int32
}

type example struct {
	input
	output view
	first  int // the number of the output's first target

	matches []match // sorted by object
	// symbols has a bit for the symbol of each match. Most objects are strays,
	// and it rules them out without a search.
	symbols [4]uint64
}

// A match lets an object stand for one of an example's targets.
type match struct {
	object search.Object
	target int
	doubt  float64
}

func newDomain(m *latent.Model, distance matcher, grace *search.Grace, inputs, outputs, queries []view) *domain {
	w := &domain{model: m, distance: distance, grace: grace, moves: m.Table(), examples: make([]example, len(inputs))}
	w.problem = search.Problem{Transforms: m.Transforms, Queries: len(queries)}
	shared := map[search.Object]int32{}
	for i, v := range inputs {
		w.examples[i] = example{input: w.place(v, shared), output: outputs[i], first: w.problem.Targets}
		w.problem.Targets += len(outputs[i].things)
	}
	w.problem.Shown = len(w.sources)
	for _, v := range queries {
		w.queries = append(w.queries, w.place(v, shared))
	}
	return w
}

// place gives slots to the things of v. Listed objects that start alike stay
// alike, so they share one; a drawing has a latent of its own.
func (w *domain) place(v view, shared map[search.Object]int32) input {
	in := input{v, make([]int32, len(v.things))}
	in.named = map[string]int{}
	for i := range v.things {
		t, tag := &v.things[i], 0
		if t.sight != nil {
			tag = i + 1
		} else if t.Shape != w.model.Name(t.symbol.Class()) {
			tag = cmp.Or(in.named[t.Shape], i+1)
			in.named[t.Shape] = tag
		}
		o := tagged(tag, t.symbol)
		slot, ok := shared[o]
		if !ok || t.sight != nil || w.whole() {
			slot = int32(len(w.sources))
			w.sources, w.problem.Input = append(w.sources, t), append(w.problem.Input, o)
		}
		in.slots[i] = slot
		if t.sight == nil {
			shared[o] = slot
		}
	}
	return in
}

// source returns the thing that o still is, or nil.
func (in *input) source(o search.Object) *thing {
	if tagOf(o) == 0 {
		return nil
	}
	return &in.things[tagOf(o)-1]
}

// tolerate lets objects stand for targets where the doubt is at most tolerance.
func (w *domain) tolerate(tolerance float64) {
	for i := range w.examples {
		e := &w.examples[i]
		e.matches, e.symbols = e.matches[:0], [4]uint64{}
		for j := range e.output.things {
			target := &e.output.things[j]
			if target.sight != nil && !w.grace.Spend(1) { // drawings can be slow to compare
				break
			}
			consider := func(tag, class int) {
				o := tagged(tag, latent.NewSymbol(class, board.Cell(target.Object)))
				if d := w.doubt(class, e.source(o), target); d <= tolerance {
					e.matches = append(e.matches, match{o, j, d})
					e.symbols[uint8(o)>>6] |= 1 << (o & 63)
				}
			}
			for class := range w.model.Unseen() + 1 {
				consider(0, class)
			}
			if e.page == nil && target.sight == nil { // a name matches only itself
				if tag := e.named[target.Shape]; tag != 0 {
					consider(tag, w.model.Unseen())
				}
				continue
			}
			for _, slot := range e.slots {
				if o := w.problem.Input[slot]; tagOf(o) != 0 {
					consider(tagOf(o), latent.Symbol(o).Class())
				}
			}
		}
		slices.SortFunc(e.matches, func(a, b match) int {
			return cmp.Or(cmp.Compare(a.object, b.object), cmp.Compare(a.doubt, b.doubt))
		})
	}
}

// match returns the surest match of o, or nil if o is a stray.
func (e *example) match(o search.Object) *match {
	if e.symbols[uint8(o)>>6]&(1<<(o&63)) == 0 {
		return nil
	}
	i, ok := slices.BinarySearchFunc(e.matches, o, func(m match, o search.Object) int { return cmp.Compare(m.object, o) })
	if !ok {
		return nil
	}
	return &e.matches[i]
}

func (w *domain) Problem() search.Problem { return w.problem }

func (w *domain) Apply(dst search.Memory, t int, m search.Memory) {
	if w.oneLatent() {
		w.applyWhole(dst, t, m)
		return
	}
	if w.model.Selector(t) != nil {
		w.applySelector(dst, t, m)
		return
	}
	moves, dst, tags := w.moves[t], dst[:len(m)], 0
	for i, o := range m {
		dst[i], tags = search.Object(moves[uint8(o)]), tags|tagOf(o)
	}
	for i := 0; tags != 0 && i < len(m); i++ {
		dst[i] = w.carry(t, m[i], latent.Symbol(dst[i]))
	}
}

// carry returns what o becomes when transform t gives it the symbol s. It keeps
// its tag if its class is the same and t is no conversion, which shows in t
// leaving an unseen shape in that cell unseen. So a round letter still becomes a true circle.
func (w *domain) carry(t int, o search.Object, s latent.Symbol) search.Object {
	unseen := w.model.Unseen()
	if s.Class() == latent.Symbol(o).Class() && w.moves[t][latent.NewSymbol(unseen, latent.Symbol(o).Cell())].Class() == unseen {
		return tagged(tagOf(o), s)
	}
	return tagged(0, s)
}

func (w *domain) Cover(covered search.Set, m search.Memory) (strays int) {
	for i := range w.examples {
		e := &w.examples[i]
		for _, slot := range e.slots {
			if match := e.match(m[slot]); match != nil {
				covered.Add(e.first + match.target)
			} else {
				strays++
			}
		}
	}
	return strays
}

func (w *domain) Answer(dst []search.Object, query int, m search.Memory) []search.Object {
	in := &w.queries[query]
	for _, slot := range in.slots {
		dst = append(dst, w.identify(in, m[slot]))
	}
	return dst
}

// identify gives objects that show the same shape in the same cell the same number.
func (w *domain) identify(in *input, o search.Object) search.Object {
	t, s := in.source(o), latent.Symbol(o)
	if t == nil || t.sight == nil {
		return o
	}
	if slices.Contains(board.Polygons, w.model.Name(s.Class())) {
		return tagged(0, s)
	}
	for i := range in.things[:tagOf(o)-1] {
		if first := &in.things[i]; w.doubt(w.model.Unseen(), first, t) <= sure {
			return w.identify(in, tagged(i+1, latent.NewSymbol(first.symbol.Class(), s.Cell())))
		}
	}
	return o
}

// object names o.
func (w *domain) object(in *input, o search.Object) task.Object {
	if t := in.source(o); t != nil && t.sight == nil {
		return board.At(t.Shape, latent.Symbol(o).Cell())
	}
	return w.model.Object(latent.Symbol(o))
}
