package scene

// Over 100 primitives reach far too many memories to explore them all. But
// transforms of different traits commute, so a program may as well change one trait
// at a time, in a fixed order of stages. It goes on to the next stage only when the
// last one's trait agrees with the examples. The domain enforces that by making
// every other step leave the memory as it was. The first slot of a memory records
// how far the program has come.

import (
	"encoding/binary"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
)

// routeBudget is the number of nodes that cover search may spend on shortening a
// program. It is ample for any that a person would set. Beyond it, the search only
// shortens programs with many selectors, which can take hours.
const routeBudget = 2048

// maxEntries bounds the entries of a domain to some 100 MB.
const maxEntries = 1 << 18

// progress says how far a program has come since the start or the last reset.
type progress struct {
	stage    stage // of the last step
	steps    uint8 // taken in that stage
	last     uint8 // the last transform, if it was a shift
	setSteps uint8 // selectors and relations so far
	// afterSetStep reports that some step has followed a selector or relation.
	afterSetStep bool
}

func (p progress) pack() search.ObjectID {
	o := search.ObjectID(p.setSteps)<<24 | search.ObjectID(p.stage)<<16 | search.ObjectID(p.steps)<<8 | search.ObjectID(p.last)
	if p.afterSetStep {
		return ^o
	}
	return o
}

func unpack(o search.ObjectID) progress {
	afterSetStep := o < 0
	if afterSetStep {
		o = ^o
	}
	return progress{stage(o >> 16), uint8(o >> 8), uint8(o), uint8(o >> 24), afterSetStep}
}

// A domain is a task as a search sees it, within a scope.
type domain struct {
	*interpretation
	scope
	problem search.Problem
	boards  []span // the examples, then the queries
	offered []primitive

	ids        map[object]search.ObjectID
	entries    []entry                      // by id; 0 is an object that is gone
	setResults map[string][]search.ObjectID // caches selectors and relations, by the primitive and the board's objects
	key        []byte
}

// A span is the slots of one board.
type span struct {
	from, to int
	targets  []*observation
	first    int // the number of the first target, or -1 for a query
}

// An entry caches how an object matches the targets, and what transforms make of it.
type entry struct {
	object
	board int
	// wrong is the first stage whose trait differs from that of the best target.
	// It is stages if the object matches that target in every trait.
	wrong  stage
	target int
	next   []search.ObjectID // by primitive, plus one; zero if not yet known
}

func (t *interpretation) newDomain(s scope, boards task.Parts[view]) *domain {
	inputs, outputs, queries := boards.Inputs, boards.Outputs, boards.Queries
	w := &domain{interpretation: t, scope: s, ids: map[object]search.ObjectID{}, entries: []entry{{wrong: stages}}, setResults: map[string][]search.ObjectID{}}
	p, counted := &w.problem, false
	*p = search.Problem{Input: search.Memory{0}, ExampleSlots: 1, Queries: len(queries), SkipsIdleSteps: true, Budget: routeBudget, FewOutsInRivals: true}
	for i, v := range slices.Concat(inputs, queries) {
		b := span{from: len(p.Input), to: len(p.Input) + len(v.observations), first: -1}
		if i < len(inputs) {
			b.targets, b.first = outputs[i].observations, p.Targets
			p.Targets, p.ExampleSlots = p.Targets+len(b.targets), b.to
		}
		w.boards = append(w.boards, b)
		counted = counted || slices.ContainsFunc(slices.Concat(v.observations, b.targets), func(seen *observation) bool { return seen.start[countFactor] > 1 })
		for _, seen := range v.observations {
			p.Input = append(p.Input, w.id(i, newObject(seen)))
		}
	}
	w.offered = slices.DeleteFunc(slices.Clone(t.primitives), func(p primitive) bool {
		return p.stage == countStage && !counted || p.stage == setStage && (s.setSteps == 0 || s.interleave && p.relation == "")
	})
	t.sortColours(w.offered, outputs)
	p.Transforms = names(w.offered)
	return w
}

// id numbers an object of a board, and matches it with the board's targets.
func (w *domain) id(board int, o object) search.ObjectID {
	if o.gone() {
		return 0
	}
	if id, ok := w.ids[o]; ok {
		return id
	}
	e := entry{object: o, board: board, wrong: stages}
	if b := w.boards[board]; b.first >= 0 {
		e.wrong, e.target = w.match(o, b.targets, w.tolerance)
		e.target += b.first
	}
	w.ids[o], w.entries = search.ObjectID(len(w.entries)), append(w.entries, e)
	return w.ids[o]
}

func (w *domain) Problem() search.Problem { return w.problem }

// cutShort says which limit has been reached, if any. From then on, no step changes the memory.
func (w *domain) cutShort() search.Stop {
	switch {
	case w.timeIsUp():
		return search.Deadline
	case len(w.entries) > maxEntries:
		return search.Limit
	}
	return search.Finished
}

// firstWrong returns the first trait on which some object of the examples fails.
func (w *domain) firstWrong(m search.Memory) stage {
	wrong := stages
	for _, id := range m[1:w.problem.ExampleSlots] {
		wrong = min(wrong, w.entries[id].wrong)
	}
	return wrong
}

// allows reports whether primitive p is on offer from m.
func (w *domain) allows(p *primitive, m search.Memory) bool {
	at := unpack(m[0])
	switch {
	case p.stage == setStage:
		if w.interleave { // only places and counts affect which object is nearest
			return int(at.setSteps) < w.setSteps &&
				(at.stage <= countStage || at.stage == stages || (at.stage == xStage || at.stage == yStage) && at.steps == 1)
		}
		return at.stage == setStage && int(at.setSteps) < w.setSteps
	case at.stage == p.stage && !w.mayContinue(at, p):
		return false
	case p.stage == countStage:
		// An object that is about to vanish may be wrong in any trait, so counts may always come first.
		return at.stage <= countStage || w.anyTransform && at.stage == stages
	}
	wrong := w.firstWrong(m)
	switch {
	case p.stage == poseStage && wrong == sizeStage:
		return at.stage < sizeStage // one turn, so that a stretch can lie along a diagonal
	case p.stage == wrong:
		return p.stage >= at.stage || w.anyTransform || p.stage == sizeStage && at.steps == 1
	}
	anyAllowed := w.anyTransform && (w.setSteps == 0 || p.stage == xStage || p.stage == yStage)
	return anyAllowed && (wrong == stages || at.stage == setStage || at.stage == p.stage)
}

// mayContinue reports whether p may follow the steps already taken in its stage.
func (w *domain) mayContinue(at progress, p *primitive) bool {
	switch p.stage {
	case xStage, yStage: // a change of direction matters only at an edge, so is rare
		return at.steps < 2 || at.steps < MaxSide && int(at.last) == p.transform
	case sizeStage, countStage:
		return at.steps < 2 || at.steps < 3 && !w.anyTransform && w.setSteps == 0
	case poseStage:
		return at.steps < 2
	}
	return at.steps < 1
}

func (w *domain) Apply(dst search.Memory, t int, m search.Memory) {
	p := &w.offered[t]
	copy(dst, m)
	if !w.allows(p, m) || w.cutShort() != search.Finished {
		return
	}
	if p.stage == setStage {
		for i, b := range w.boards {
			copy(dst[b.from:], w.applySetPrimitive(t, i, m[b.from:b.to]))
		}
	} else {
		for i, id := range m[1:] {
			dst[1+i] = w.applyTransform(t, id)
		}
	}
	if slices.Equal(dst, m) {
		return
	}
	at := unpack(m[0])
	next := progress{stage: p.stage, steps: 1, setSteps: at.setSteps, afterSetStep: at.setSteps > 0}
	if p.stage == setStage {
		next.setSteps++
	} else if at.stage == p.stage {
		next.steps += at.steps
	}
	if p.stage == xStage || p.stage == yStage {
		next.last = uint8(p.transform)
	}
	switch wrong := w.firstWrong(dst); {
	case p.stage == setStage:
	case wrong == stages:
		next.stage, next.steps, next.last = stages, 0, 0 // every object matches, so equal memories need not be kept apart
	case wrong == p.stage && !w.mayContinue(next, p):
		copy(dst, m) // the trait is still wrong, and its stage allows no more steps
		return
	}
	dst[0] = next.pack()
}

func (w *domain) applyTransform(t int, id search.ObjectID) search.ObjectID {
	if id == 0 {
		return 0
	}
	if w.entries[id].next == nil {
		w.entries[id].next = make([]search.ObjectID, len(w.offered))
	}
	e := w.entries[id]
	if e.next[t] == 0 {
		objects := []object{e.object}
		w.step(&w.offered[t], objects)
		e.next[t] = 1 + w.id(e.board, objects[0])
	}
	return e.next[t] - 1
}

func (w *domain) applySetPrimitive(t, board int, ids []search.ObjectID) []search.ObjectID {
	w.key = binary.AppendUvarint(w.key[:0], uint64(t))
	for _, id := range ids {
		w.key = binary.AppendUvarint(w.key, uint64(id))
	}
	picked, ok := w.setResults[string(w.key)]
	if !ok {
		objects := make([]object, len(ids))
		for i, id := range ids {
			objects[i] = w.entries[id].object
		}
		w.step(&w.offered[t], objects)
		for _, o := range objects {
			picked = append(picked, w.id(board, o))
		}
		w.setResults[string(w.key)] = picked
	}
	return picked
}

// Cover also rules out two kinds of out, by counting a stray. One follows a selector
// and further steps, and draws only one object in several examples: such steps could
// explain any object. The other follows a selector and draws nothing in the examples.
func (w *domain) Cover(covered search.Set, m search.Memory) (strays int) {
	drawn := 0
	for _, id := range m[1:w.problem.ExampleSlots] {
		if e := &w.entries[id]; e.wrong < stages {
			strays++
		} else if id != 0 {
			covered.Add(e.target)
			drawn++
		}
	}
	if at := unpack(m[0]); drawn == 0 && at.setSteps > 0 || drawn == 1 && at.afterSetStep && len(w.Inputs) > 1 {
		strays++
	}
	return strays
}

func (w *domain) Answer(dst []search.ObjectID, query int, m search.Memory) []search.ObjectID {
	board := len(w.boards) - w.problem.Queries + query
	for _, id := range m[w.boards[board].from:w.boards[board].to] {
		if id != 0 {
			dst = append(dst, w.id(board, w.canonical(w.entries[id].object)))
		}
	}
	return dst
}
