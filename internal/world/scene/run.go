package scene

// A search works from tables of what each network does to each encoding. What it
// finds is then run on raw latents, which pass from network to network. They
// are decoded for the selectors and relations to look at, and at the end.

import (
	"slices"

	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/program"
)

// A raw is an object with the latent that its symbol was decoded from.
type raw struct {
	object
	latent latent
}

func (m *Model) machine(t *interpretation, v view) *machine.Machine[raw] {
	input := make([]raw, len(v.things))
	for i, th := range v.things {
		input[i] = raw{object{th, th, th.start}, m.encode(th.start)}
	}
	return machine.New(input, func(name string, memory []raw) []raw {
		p := &t.primitives[slices.IndexFunc(t.primitives, func(p primitive) bool { return p.name == name })]
		edits := slices.Repeat([]edit{{moves: []int{p.move}}}, len(memory))
		if p.stage == setStage {
			edits = t.consult(p, objectsOf(memory))
		}
		var next []raw
		for i, r := range memory {
			for _, move := range edits[i].moves {
				m.transform(&r.latent, move)
			}
			if j := edits[i].like; p.relation == takeShape {
				r.form, r.latent[shapeFactor] = memory[j].form, memory[j].latent[shapeFactor]
			}
			r.symbol = m.decode(&r.latent)
			if !edits[i].drop && !r.gone() {
				next = append(next, r)
			}
		}
		return next
	})
}

func objectsOf(raws []raw) []object {
	objects := make([]object, len(raws))
	for i, r := range raws {
		objects[i] = r.object
	}
	return objects
}

// run returns the different objects that p makes of a board, before the grace is over.
func (m *Model) run(t *interpretation, p program.Program, v view) []object {
	var objects []object
	machine := m.machine(t, v)
	for _, primitive := range p {
		if !t.grace.Spend(len(machine.Memory)) {
			break
		}
		objects = t.merge(objects, objectsOf(machine.Run(primitive)))
		machine.Output = nil
	}
	return objects
}

// merge adds to a set those of more that do not look like one in it, in its place.
func (t *interpretation) merge(set, more []object) []object {
	for _, o := range more {
		if !slices.ContainsFunc(set, func(other object) bool { return t.same(o, other) }) {
			set = append(set, o)
		}
	}
	return set
}

func (t *interpretation) same(a, b object) bool {
	if a.symbol[xFactor] != b.symbol[xFactor] || a.symbol[yFactor] != b.symbol[yFactor] {
		return false
	}
	a, b = t.canonical(a), t.canonical(b)
	if a.symbol != b.symbol {
		return false
	}
	return a.thing == b.thing && a.form == b.form || t.grid.Columns > 0 && t.form(a).kind == t.form(b).kind &&
		(t.appearance(a) == t.appearance(b) || t.isCopy(a.thing.sprite, b.thing.sprite))
}

// fit returns the total doubt that objects are the targets, and whether they are within a tolerance.
func (t *interpretation) fit(objects []object, targets []*thing, tolerance float64) (total float64, ok bool) {
	covered := make([]bool, len(targets))
	for _, o := range objects {
		wrong, target, doubt := t.match(o, targets, tolerance)
		if wrong < stages {
			return 0, false
		}
		covered[target], total = true, total+doubt
	}
	return total, !slices.Contains(covered, false)
}
