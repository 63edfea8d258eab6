package generate

// There are some 10¹⁰ scene programs of six steps, too many to try for each
// task. So a scene's examples are said to determine its answer when no
// neighbour of its program fits them and answers differently. A neighbour
// leaves out any number of steps, and then moves one, or changes one or all the
// uses of one selector. A task is also dropped if a shorter neighbour fits, so
// that its length is real. A distant rival may remain, which only makes a task harder.

import (
	"iter"
	"slices"

	"github.com/likewise/likewise/program"
)

func (t *Scene) determined() bool {
	for p := range t.neighbours() {
		if t.fits(p) && (len(p) < len(t.Program) || !t.answers(p)) {
			return false
		}
	}
	return true
}

func (t *Scene) gives(p program.Program, board int) bool {
	output, _ := t.run(p, t.inputs[board])
	return t.same(output, t.outputs[board])
}

// fits reports whether p gives every example's output.
func (t *Scene) fits(p program.Program) bool {
	for i := range len(t.inputs) - 1 {
		if !t.gives(p, i) {
			return false
		}
	}
	return true
}

// answers reports whether p gives the query's.
func (t *Scene) answers(p program.Program) bool { return t.gives(p, len(t.inputs)-1) }

// neighbours yields programs that last until the next, the shortest edits first.
func (t *Scene) neighbours() iter.Seq[program.Program] {
	return func(yield func(program.Program) bool) {
		var parts []program.Program
		for omitted := range 1 << (len(t.Program) - 1) {
			var p program.Program
			for i, name := range t.Program {
				if omitted>>i&1 == 0 {
					p = append(p, name)
				}
			}
			parts = append(parts, p)
			if !yield(p) {
				return
			}
		}
		for _, p := range parts {
			for at := range len(p) - 1 {
				if !t.changes(p, at, yield) {
					return
				}
				for to := range len(p) - 1 {
					if !yield(slices.Insert(slices.Delete(slices.Clone(p), at, at+1), to, p[at])) {
						return
					}
				}
			}
		}
	}
}

// changes yields p with each other transform at one step. A selector's opposite changes along with it.
func (t *Scene) changes(p program.Program, at int, yield func(program.Program) bool) bool {
	changed := slices.Clone(p)
	for name := range t.rules {
		changed[at] = name
		if !yield(changed) {
			return false
		}
	}
	selectors := t.families["select"]
	if i := slices.IndexFunc(selectors, func(r rule) bool { return r.name == p[at] }); i >= 0 {
		if opposite := slices.Index(p, selectors[i^1].name); opposite > at {
			for j := range selectors {
				changed[at], changed[opposite] = selectors[j].name, selectors[j^1].name
				if !yield(changed) {
					return false
				}
			}
		}
	}
	return true
}
