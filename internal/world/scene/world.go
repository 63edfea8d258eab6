package scene

// Over 100 primitives reach far too many memories to explore them all. But moves
// on different traits commute, so a program may as well see to the traits in a
// fixed order, and go on to the next only when the last agrees with the
// examples. The world enforces that by declining every other step: it leaves
// the memory as it was. The first slot of a memory holds how far it has come.

import (
	"encoding/binary"
	"slices"

	"github.com/likewise/likewise/internal/search"
)

// routeBudget is ample for any program that a person would set. Past it, cover
// search is shortening a patchwork of picks, which can take hours.
const routeBudget = 2048

// maxEntries bounds what a world knows of objects to some 100 MB.
const maxEntries = 1 << 18

// A scope says which programs a search is offered.
type scope struct {
	// picks is the most selectors and relations since the input. They come before any move.
	picks int
	// roam also allows moves that mend nothing, as "out shift-left out" needs.
	// Beside picks, those are only shifts.
	roam bool
	// interleave allows relations after moves too, and no selectors.
	interleave bool
	// tolerance is the greatest doubt of a match.
	tolerance float64
}

// progress is the stage last worked on, and the steps taken in it.
type progress struct {
	stage stage
	steps uint8
	last  uint8 // the move, if it was a shift
	picks uint8 // since the input
	// tailored reports a step after a pick.
	tailored bool
}

func (p progress) pack() search.Object {
	o := search.Object(p.picks)<<24 | search.Object(p.stage)<<16 | search.Object(p.steps)<<8 | search.Object(p.last)
	if p.tailored {
		return ^o
	}
	return o
}

func unpack(o search.Object) progress {
	tailored := o < 0
	if tailored {
		o = ^o
	}
	return progress{stage(o >> 16), uint8(o >> 8), uint8(o), uint8(o >> 24), tailored}
}

// A world is a task as a search sees it, within a scope.
type domain struct {
	*interpretation
	scope
	problem search.Problem
	boards  []span // the examples, then the queries
	offered []primitive

	ids     map[object]search.Object
	entries []entry                    // by id; 0 is an object that is gone
	picked  map[string][]search.Object // by a selector or relation, and the objects of a board
	key     []byte
}

// A span is the slots of one board.
type span struct {
	from, to int
	targets  []*thing
	first    int // the number of the first target, or -1 for a query
}

// An entry is what is known of an object.
type entry struct {
	object
	board int
	// wrong is the first trait on which it fails the target that it best matches,
	// or stages if it stands for that target.
	wrong  stage
	target int
	doubt  float64
	next   []search.Object // by primitive, plus one; zero if not yet known
}

func (t *interpretation) newDomain(s scope, inputs, outputs, queries []view) *domain {
	w := &domain{interpretation: t, scope: s, ids: map[object]search.Object{}, entries: []entry{{wrong: stages}}, picked: map[string][]search.Object{}}
	p, counted := &w.problem, false
	*p = search.Problem{Input: search.Memory{0}, Shown: 1, Queries: len(queries), Declines: true, Budget: routeBudget, Frugal: true}
	for i, v := range slices.Concat(inputs, queries) {
		b := span{from: len(p.Input), to: len(p.Input) + len(v.things), first: -1}
		if i < len(inputs) {
			b.targets, b.first = outputs[i].things, p.Targets
			p.Targets, p.Shown = p.Targets+len(b.targets), b.to
		}
		w.boards = append(w.boards, b)
		counted = counted || slices.ContainsFunc(slices.Concat(v.things, b.targets), func(th *thing) bool { return th.start[countFactor] > 1 })
		for _, th := range v.things {
			p.Input = append(p.Input, w.id(i, object{th, th, th.start}))
		}
	}
	w.offered = slices.DeleteFunc(slices.Clone(t.primitives), func(p primitive) bool {
		return p.stage == countStage && !counted || p.stage == setStage && (s.picks == 0 || s.interleave && p.relation == "")
	})
	t.sortColours(w.offered, outputs)
	p.Transforms = names(w.offered)
	return w
}

// id numbers an object of a board, and matches it with the board's targets.
func (w *domain) id(board int, o object) search.Object {
	if o.gone() {
		return 0
	}
	if id, ok := w.ids[o]; ok {
		return id
	}
	e := entry{object: o, board: board, wrong: stages}
	if b := w.boards[board]; b.first >= 0 {
		e.wrong, e.target, e.doubt = w.match(o, b.targets, w.tolerance)
		e.target += b.first
	}
	w.ids[o], w.entries = search.Object(len(w.entries)), append(w.entries, e)
	return w.ids[o]
}

func (w *domain) Problem() search.Problem { return w.problem }

// cutShort says why the world declines every step from now on, if it does.
func (w *domain) cutShort() search.Stop {
	switch {
	case w.late():
		return search.Deadline
	case len(w.entries) > maxEntries:
		return search.Limit
	}
	return search.Finished
}

// firstWrong returns the first trait on which some object of the examples fails.
func (w *domain) firstWrong(m search.Memory) stage {
	wrong := stages
	for _, id := range m[1:w.problem.Shown] {
		wrong = min(wrong, w.entries[id].wrong)
	}
	return wrong
}

// allows reports whether primitive p is on offer from m.
func (w *domain) allows(p *primitive, m search.Memory) bool {
	at := unpack(m[0])
	switch {
	case p.stage == setStage:
		if w.interleave { // only places and counts bear on who is nearest
			return int(at.picks) < w.picks &&
				(at.stage <= countStage || at.stage == stages || (at.stage == xStage || at.stage == yStage) && at.steps == 1)
		}
		return at.stage == setStage && int(at.picks) < w.picks
	case at.stage == p.stage && !w.mayGoOn(at, p):
		return false
	case p.stage == countStage:
		// What is about to vanish is wrong in any way, so counts may always come first.
		return at.stage <= countStage || w.roam && at.stage == stages
	}
	wrong := w.firstWrong(m)
	switch {
	case p.stage == poseStage && wrong == sizeStage:
		return at.stage < sizeStage // one turn, so that a stretch can lie along a diagonal
	case p.stage == wrong:
		return p.stage >= at.stage || w.roam || p.stage == sizeStage && at.steps == 1
	}
	mayRoam := w.roam && (w.picks == 0 || p.stage == xStage || p.stage == yStage)
	return mayRoam && (wrong == stages || at.stage == setStage || at.stage == p.stage)
}

// mayGoOn bounds the steps in one stage.
func (w *domain) mayGoOn(at progress, p *primitive) bool {
	switch p.stage {
	case xStage, yStage: // a change of direction matters only at an edge, so is rare
		return at.steps < 2 || at.steps < MaxSide && int(at.last) == p.move
	case sizeStage, countStage:
		return at.steps < 2 || at.steps < 3 && !w.roam && w.picks == 0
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
			copy(dst[b.from:], w.pick(t, i, m[b.from:b.to]))
		}
	} else {
		for i, id := range m[1:] {
			dst[1+i] = w.move(t, id)
		}
	}
	if slices.Equal(dst, m) {
		return
	}
	at := unpack(m[0])
	next := progress{stage: p.stage, steps: 1, picks: at.picks, tailored: at.picks > 0}
	if p.stage == setStage {
		next.picks++
	} else if at.stage == p.stage {
		next.steps += at.steps
	}
	if p.stage == xStage || p.stage == yStage {
		next.last = uint8(p.move)
	}
	switch wrong := w.firstWrong(dst); {
	case p.stage == setStage:
	case wrong == stages:
		next.stage, next.steps, next.last = stages, 0, 0 // how it came here no longer matters
	case wrong == p.stage && !w.mayGoOn(next, p):
		copy(dst, m) // a dead end
		return
	}
	dst[0] = next.pack()
}

func (w *domain) move(t int, id search.Object) search.Object {
	if id == 0 {
		return 0
	}
	if w.entries[id].next == nil {
		w.entries[id].next = make([]search.Object, len(w.offered))
	}
	e := w.entries[id]
	if e.next[t] == 0 {
		objects := []object{e.object}
		w.step(&w.offered[t], objects)
		e.next[t] = 1 + w.id(e.board, objects[0])
	}
	return e.next[t] - 1
}

func (w *domain) pick(t, board int, ids []search.Object) []search.Object {
	w.key = binary.AppendUvarint(w.key[:0], uint64(t))
	for _, id := range ids {
		w.key = binary.AppendUvarint(w.key, uint64(id))
	}
	picked, ok := w.picked[string(w.key)]
	if !ok {
		objects := make([]object, len(ids))
		for i, id := range ids {
			objects[i] = w.entries[id].object
		}
		w.step(&w.offered[t], objects)
		for _, o := range objects {
			picked = append(picked, w.id(board, o))
		}
		w.picked[string(w.key)] = picked
	}
	return picked
}

// Cover also counts as a stray an object that several steps single out, where
// there are other examples. Such steps could explain any object, so explain none.
// Nor may a program draw what it picks, if in the examples that is nothing.
func (w *domain) Cover(covered search.Set, m search.Memory) (strays int) {
	drawn := 0
	for _, id := range m[1:w.problem.Shown] {
		if e := &w.entries[id]; e.wrong < stages {
			strays++
		} else if id != 0 {
			covered.Add(e.target)
			drawn++
		}
	}
	if at := unpack(m[0]); drawn == 0 && at.picks > 0 || drawn == 1 && at.tailored && len(w.Inputs) > 1 {
		strays++
	}
	return strays
}

func (w *domain) Answer(dst []search.Object, query int, m search.Memory) []search.Object {
	board := len(w.boards) - w.problem.Queries + query
	for _, id := range m[w.boards[board].from:w.boards[board].to] {
		if id != 0 {
			dst = append(dst, w.id(board, w.canonical(w.entries[id].object)))
		}
	}
	return dst
}
