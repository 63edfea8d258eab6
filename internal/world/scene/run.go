package scene

// A search works from tables of what each network does to each encoding. The program
// that it finds is then run on raw latents, which pass straight from network to network.
// They are decoded only for the selectors and relations to look at, and at the end.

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

func (t *interpretation) machine(v view) *machine.Machine[raw] {
	input := make([]raw, len(v.observations))
	for i, seen := range v.observations {
		input[i] = raw{newObject(seen), t.encode(seen.start)}
	}
	return machine.New(input, func(name string, memory []raw) []raw {
		p := &t.primitives[t.indexOf(name)]
		edits := slices.Repeat([]edit{{transforms: []int{p.transform}}}, len(memory))
		if p.stage == setStage {
			edits = t.edits(p, objectsOf(memory))
		}
		var next []raw
		for i, r := range memory {
			for _, transform := range edits[i].transforms {
				t.transformLatent(&r.latent, transform)
			}
			if j := edits[i].neighbour; p.relation == takeShape {
				r.shapeSource, r.latent[shapeFactor] = memory[j].shapeSource, memory[j].latent[shapeFactor]
			}
			r.symbol = t.decode(&r.latent)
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

// run returns the distinct objects that p makes of a board. It stops early if the grace period ends.
func (t *interpretation) run(p program.Program, v view) []object {
	var objects []object
	machine := t.machine(v)
	for _, primitive := range p {
		if !t.grace.Spend(len(machine.Memory)) {
			break
		}
		objects = t.merge(objects, objectsOf(machine.Run(primitive)))
		machine.Output = nil
	}
	return objects
}

// merge adds more objects to a set, but for those that look like one already in their place.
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
	return a.observation == b.observation && a.shapeSource == b.shapeSource || t.grid.Columns > 0 && t.shapeOf(a).class == t.shapeOf(b).class &&
		(t.appearance(a) == t.appearance(b) || t.isCopy(a.observation.sprite, b.observation.sprite))
}

// fits reports whether each object matches a target within the tolerance, and each target is matched.
func (t *interpretation) fits(objects []object, targets []*observation, tolerance float64) bool {
	covered := make([]bool, len(targets))
	for _, o := range objects {
		target, _ := t.match(o, targets, tolerance)
		if target < 0 {
			return false
		}
		covered[target] = true
	}
	return !slices.Contains(covered, false)
}
