package generate

import (
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/paper/exact"
)

// An exactDomain presents a task to the searches with exact transforms in place of learned ones. So which tasks
// are kept does not depend on the networks that will be tested on them.
type exactDomain struct {
	problem search.Problem
	objects []task.Object       // indexed by search.Object
	moves   [][]search.ObjectID // for each object, where each transform takes it
	ends    []int               // for each example, where its objects end in a search.Memory
	targets [][]search.ObjectID // for each example, its output
}

func newExactDomain(t GroundTruth) *exactDomain {
	w := &exactDomain{problem: search.Problem{Transforms: exact.Names(exact.Transforms), Queries: 1}}
	// The paper world has no traits, and hashing them too would slow generation by a sixth.
	type key struct {
		shape string
		x, y  int
	}
	ids := map[key]search.ObjectID{}
	number := func(objects ...task.Object) (numbers []search.ObjectID) {
		for _, o := range objects {
			k := key{o.Shape, o.X, o.Y}
			id, ok := ids[k]
			if !ok {
				id = search.ObjectID(len(w.objects))
				ids[k], w.objects = id, append(w.objects, o)
			}
			numbers = append(numbers, id)
		}
		return numbers
	}
	p := &w.problem
	for _, e := range t.Examples {
		p.Input, p.Targets = append(p.Input, number(e.Input...)...), p.Targets+len(e.Output)
		w.ends, w.targets = append(w.ends, len(p.Input)), append(w.targets, number(e.Output...))
	}
	p.ExampleSlots, p.Input = len(p.Input), append(p.Input, number(t.Query.Input...)...)
	// Numbering a result may add an object, so this goes on until it has every object that the transforms can
	// reach.
	for len(w.moves) < len(w.objects) {
		var results []task.Object
		for _, transform := range exact.Transforms {
			results = append(results, transform.Apply(w.objects[len(w.moves)]))
		}
		w.moves = append(w.moves, number(results...))
	}
	return w
}

func (w *exactDomain) Problem() search.Problem { return w.problem }

func (w *exactDomain) Apply(dst search.Memory, t int, m search.Memory) {
	for i, o := range m {
		dst[i] = w.moves[o][t]
	}
}

func (w *exactDomain) Cover(covered search.Set, m search.Memory) (strays int) {
	start, first := 0, 0
	for i, end := range w.ends {
		for _, o := range m[start:end] {
			if j := slices.Index(w.targets[i], o); j >= 0 {
				covered.Add(first + j)
			} else {
				strays++
			}
		}
		start, first = end, first+len(w.targets[i])
	}
	return strays
}

func (w *exactDomain) Answer(dst []search.ObjectID, _ int, m search.Memory) []search.ObjectID {
	return append(dst, m[w.problem.ExampleSlots:]...)
}
