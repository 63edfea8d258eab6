package scene

// A pass is the part of a program between two resets. It is a chain of selectors,
// relations, and changes that are each followed by an out. Only the selectors and
// relations are tried one by one, the cheapest chain first, as in Dijkstra's
// algorithm. The changes come from abduction.

import (
	"container/heap"
	"encoding/binary"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// A state is where some steps leave the machine on the examples. Steps that pick the same objects share one.
type state struct {
	memory
	drawn search.Set
	cost  float64 // of the cheapest steps that lead here
	edges []edge  // the ways here, none for the start
}

// An edge is some steps that lead on from a state.
type edge struct {
	from  *state
	words program.Program
	cost  float64
}

// A lead is a way to go on from a state: by changes, or else by selectors and relations.
type lead struct {
	*state
	cost    float64 // of the state, and of the steps that come next
	selects bool
	prelude int // the index of the change to come before the selector or relation
}

// leads is a heap, with the cheapest on top.
type leads []lead

func (l leads) Len() int           { return len(l) }
func (l leads) Less(i, j int) bool { return l[i].cost < l[j].cost }
func (l leads) Swap(i, j int)      { l[i], l[j] = l[j], l[i] }
func (l *leads) Push(x any)        { *l = append(*l, x.(lead)) }

func (l *leads) Pop() any {
	last := (*l)[len(*l)-1]
	*l = (*l)[:len(*l)-1]
	return last
}

// follow takes the cheapest lead.
func (s *searcher) follow() {
	l := heap.Pop(&s.leads).(lead)
	switch {
	case l.cost+s.leastToFinish(l.state) >= s.limit:
	case l.selects:
		s.selectAfter(l.state, s.preludes[l.prelude])
		s.pushSelection(l.state, l.prelude+1)
	case l.cost == l.state.cost: // or else a cheaper way to the state has been followed
		s.nodes++
		s.changeAndDraw(l.state)
		s.pushSelection(l.state, 0)
	}
}

func (s *searcher) pushSelection(from *state, prelude int) {
	if prelude < len(s.preludes) {
		s.push(lead{from, from.cost + s.preludes[prelude].cost + s.leastSetStep, true, prelude})
	}
}

func (s *searcher) push(l lead) {
	if s.work++; l.cost+world.StepCost < s.limit {
		heap.Push(&s.leads, l)
	}
}

// leastToFinish is a lower bound on what the rest of a program costs: an out,
// and if the objects in memory are too few for that, another step and out.
func (s *searcher) leastToFinish(at *state) float64 {
	for _, b := range at.memory {
		left := len(b.targets)
		for i := range b.targets {
			if at.drawn.Has(b.first + i) {
				left--
			}
		}
		if left > len(b.objects) {
			return 3 * world.StepCost
		}
	}
	return world.StepCost
}

// changeAndDraw goes on from a state by each change after which out draws a new target, and no stray.
func (s *searcher) changeAndDraw(from *state) {
	for _, h := range s.abduce(from.memory) {
		s.work++
		if s.keepsShapes(&h, from.memory) {
			continue
		}
		for changes, cost := range h.cheapest(s.limit - from.cost - world.StepCost) {
			m, drawn := s.changed(from.memory, changes), slices.Clone(from.drawn)
			strays, matchCost := s.draw(drawn, m)
			if strays > 0 || drawn.Len() == from.drawn.Len() {
				continue
			}
			var words program.Program
			for _, c := range changes {
				words = append(words, c.words...)
			}
			s.reach(m, drawn, edge{from, append(words, program.Out), cost + world.StepCost + matchCost})
		}
	}
}

// selectAfter goes on from a state by a prelude, and then by each selector and relation.
func (s *searcher) selectAfter(from *state, prelude *change) {
	start, first := from.memory, []*change{prelude}
	if len(prelude.words) > 0 {
		if s.work += len(start); !slices.ContainsFunc(start, prelude.rearranges) {
			return
		}
		start = s.changed(start, first)
	}
	var next, swapped memory
	for _, p := range s.setSteps {
		cost := prelude.cost + p.Cost
		if from.cost+cost+world.StepCost >= s.limit {
			continue
		}
		next = s.afterAll(next, start, p)
		if slices.Equal(next, start) || !slices.ContainsFunc(next, func(b *boardMemory) bool { return len(b.objects) > 0 }) {
			continue
		}
		if len(prelude.words) > 0 {
			// If the two commute, abduction finds the change.
			if swapped = s.afterAll(swapped, from.memory, p); slices.Equal(s.changed(swapped, first), next) {
				continue
			}
		}
		s.reach(next, from.drawn, edge{from, append(slices.Clip(prelude.words), p.Name), cost})
	}
}

// afterAll returns what a primitive makes of a memory, reusing the array of dst.
func (s *searcher) afterAll(dst, m memory, p *primitive) memory {
	s.work += len(m)
	dst = dst[:0]
	for _, b := range m {
		dst = append(dst, s.after(b, p))
	}
	return dst
}

// rearranges reports whether c removes some objects of a board, or moves some further
// than others. Only then can it affect what a selector or relation does next.
func (c *change) rearranges(b *boardMemory) bool {
	moved := func(o object) image.Point { return c.apply(o).shifts().Sub(o.shifts()) }
	return slices.ContainsFunc(b.objects, func(o object) bool { return c.apply(o).gone() || moved(o) != moved(b.objects[0]) })
}

// reach records an edge, and the state that it leads to if that is new.
func (s *searcher) reach(m memory, drawn search.Set, e edge) {
	s.work += stateWork
	cost := e.from.cost + e.cost
	key := appendSet(m.appendKey(make([]byte, 0, 64)), drawn)
	to := s.states[string(key)]
	if to == nil {
		to = &state{memory: slices.Clone(m), drawn: drawn, cost: world.Impossible}
		s.states[string(key)] = to
	}
	if cost >= min(s.limit, to.cost+rivalMargin) {
		return
	}
	to.edges = append(to.edges, e)
	if cost < to.cost {
		to.cost = cost
		if drawn.Len() < s.targets {
			s.push(lead{state: to, cost: cost})
		}
	}
	if e.words[len(e.words)-1] == program.Out {
		s.addPass(to)
	}
}

func appendSet(key []byte, set search.Set) []byte {
	for _, word := range set {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	return key
}
