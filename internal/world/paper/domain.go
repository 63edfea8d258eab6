package paper

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// A search.ObjectID holds a symbol (a shape's class and a cell) in its low byte, and
// a tag above that. The symbol alone cannot tell two drawings apart, nor two unseen
// shapes with different names. So the tag says which observation of its board the
// object came from, counting from 1. It becomes 0 once a transform changes the shape.
const tagShift = 8

func tagged(tag int, s latent.Symbol) search.ObjectID { return search.ObjectID(tag<<tagShift | int(s)) }
func symbolOf(o search.ObjectID) latent.Symbol        { return latent.Symbol(o) }
func tagOf(o search.ObjectID) int                     { return int(o >> tagShift) }

// A domain is one task as a search sees it. A memory has a slot for each object
// of the inputs, and a transform rewrites each slot by looking it up in a table.
type domain struct {
	model    *latent.Model
	distance matcher
	grace    *search.Grace // once it is over, matches and runs are cut short
	problem  search.Problem
	table    [][]latent.Symbol // for each transform, the symbol that its network makes of each symbol
	sources  []*observation    // for each slot, the object that it holds at the start
	examples []example
	queries  []input

	// boardResults caches the networks of a model that has one latent for a whole board.
	boardResults map[boardKey][]latent.Symbol
	// selections caches the results of taught selectors.
	selections map[boardKey][]int32
}

// An input is a board that is in memory. Its observation i is in slot slots[i].
type input struct {
	view
	slots []int32
}

// An example is an input, and the output whose objects are its targets.
type example struct {
	input
	output view
	first  int // the number of the output's first target

	matches []match // sorted by object
	// symbols has a bit for the symbol of each match. Most objects match no
	// target, and it rules them out without a binary search.
	symbols [4]uint64
}

func newDomain(m *latent.Model, distance matcher, grace *search.Grace, inputs, outputs, queries []view) *domain {
	w := &domain{model: m, distance: distance, grace: grace, table: m.Table(), examples: make([]example, len(inputs))}
	w.problem = search.Problem{Transforms: m.Transforms, Queries: len(queries)}
	shared := map[search.ObjectID]int32{}
	for i, v := range inputs {
		w.examples[i] = example{input: w.assignSlots(v, shared), output: outputs[i], first: w.problem.Targets}
		w.problem.Targets += len(outputs[i].observations)
	}
	w.problem.ExampleSlots = len(w.sources)
	for _, v := range queries {
		w.queries = append(w.queries, w.assignSlots(v, shared))
	}
	w.setTolerance(plainTolerance)
	return w
}

// assignSlots gives each object of v a slot in memory. Listed objects that start
// equal stay equal, so they share one slot, even across boards. Each drawing has its own.
func (w *domain) assignSlots(v view, shared map[search.ObjectID]int32) input {
	in := input{v, make([]int32, len(v.observations))}
	in.named = map[string]int{}
	for i := range v.observations {
		t, tag := &v.observations[i], 0
		if t.detection != nil {
			tag = i + 1
		} else if t.Shape != w.model.Name(t.symbol.Class()) {
			tag = cmp.Or(in.named[t.Shape], i+1)
			in.named[t.Shape] = tag
		}
		o := tagged(tag, t.symbol)
		slot, ok := shared[o]
		if !ok || t.detection != nil || w.objectsInteract() {
			slot = int32(len(w.sources))
			w.sources, w.problem.Input = append(w.sources, t), append(w.problem.Input, o)
		}
		in.slots[i] = slot
		if t.detection == nil {
			shared[o] = slot
		}
	}
	return in
}

// source returns the observation whose shape o still has, or nil if a transform replaced that shape.
func (in *input) source(o search.ObjectID) *observation {
	if tagOf(o) == 0 {
		return nil
	}
	return &in.observations[tagOf(o)-1]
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
	table, dst, tags := w.table[t], dst[:len(m)], 0
	for i, o := range m {
		dst[i], tags = search.ObjectID(table[uint8(o)]), tags|tagOf(o)
	}
	for i := 0; tags != 0 && i < len(m); i++ {
		dst[i] = w.keepTag(t, m[i], latent.Symbol(dst[i]))
	}
}

// keepTag returns what o becomes when transform t gives it the symbol s. It keeps
// its tag, and so its own pixels, unless t changed its class or is a conversion.
// A conversion is recognised by what it does to an unseen shape. That way to-circle
// redraws even a round letter that was read as a circle.
func (w *domain) keepTag(t int, o search.ObjectID, s latent.Symbol) search.ObjectID {
	unseen := w.model.Unseen()
	if s.Class() == symbolOf(o).Class() && w.table[t][latent.NewSymbol(unseen, symbolOf(o).Cell())].Class() == unseen {
		return tagged(tagOf(o), s)
	}
	return tagged(0, s)
}

func (w *domain) Cover(covered search.Set, m search.Memory) (strays int) {
	for i := range w.examples {
		strays += w.examples[i].cover(covered, m)
	}
	return strays
}

// cover is Cover for one example.
func (e *example) cover(covered search.Set, m search.Memory) (strays int) {
	for _, slot := range e.slots {
		if match := e.match(m[slot]); match != nil {
			covered.Add(e.first + match.target)
		} else {
			strays++
		}
	}
	return strays
}

func (w *domain) Answer(dst []search.ObjectID, query int, m search.Memory) []search.ObjectID {
	in := &w.queries[query]
	for _, slot := range in.slots {
		dst = append(dst, w.identify(in, m[slot]))
	}
	return dst
}

// identify returns one number for all objects that show the same shape in the same cell.
func (w *domain) identify(in *input, o search.ObjectID) search.ObjectID {
	t, s := in.source(o), symbolOf(o)
	if t == nil || t.detection == nil {
		return o
	}
	if slices.Contains(board.Polygons, w.model.Name(s.Class())) {
		return tagged(0, s)
	}
	for i := range in.observations[:tagOf(o)-1] {
		if first := &in.observations[i]; w.cost(w.model.Unseen(), first, t) <= plainTolerance {
			return w.identify(in, tagged(i+1, latent.NewSymbol(first.symbol.Class(), s.Cell())))
		}
	}
	return o
}

// object returns the name and cell of o.
func (w *domain) object(in *input, o search.ObjectID) task.Object {
	if t := in.source(o); t != nil && t.detection == nil {
		return board.At(t.Shape, symbolOf(o).Cell())
	}
	return w.model.Object(symbolOf(o))
}
