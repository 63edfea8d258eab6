package search

import (
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/program"
)

// A toy is a world of a few objects under random transforms, with one example and one query.
type toy struct {
	moves                [][]ObjectID
	input, output, query []ObjectID
}

func newToy(rng *rand.Rand) *toy {
	const objects = 7
	some := func(n int) (s []ObjectID) {
		for range n {
			s = append(s, rng.Int32N(objects))
		}
		return s
	}
	w := &toy{moves: [][]ObjectID{some(objects), some(objects), some(objects)}, input: some(1 + rng.IntN(2)), query: some(1)}
	w.output = sorted(some(1 + rng.IntN(6)))
	return w
}

func sorted(objects []ObjectID) []ObjectID {
	return slices.Compact(slices.Sorted(slices.Values(objects)))
}

func (w *toy) Problem() Problem {
	return Problem{Transforms: []string{"0", "1", "2"}, Input: slices.Concat(w.input, w.query), ExampleSlots: len(w.input), Targets: len(w.output), Queries: 1}
}

func (w *toy) Apply(dst Memory, t int, m Memory) {
	for i, o := range m {
		dst[i] = w.moves[t][o]
	}
}

func (w *toy) Cover(covered Set, m Memory) (strays int) {
	for _, o := range m[:len(w.input)] {
		if i := slices.Index(w.output, o); i >= 0 {
			covered.Add(i)
		} else {
			strays++
		}
	}
	return strays
}

func (w *toy) Answer(dst []ObjectID, _ int, m Memory) []ObjectID {
	return append(dst, m[len(w.input):]...)
}

func (w *toy) start(input []ObjectID, p program.Program) *machine.Machine[ObjectID] {
	m := machine.New(input, func(name string, m []ObjectID) []ObjectID {
		next := make([]ObjectID, len(m))
		w.Apply(next, int(name[0]-'0'), m)
		return next
	})
	m.Run(p...)
	return m
}

func (w *toy) run(input []ObjectID, p program.Program) []ObjectID {
	return sorted(w.start(input, p).Output)
}

func (w *toy) fits(p program.Program) bool { return slices.Equal(w.run(w.input, p), w.output) }

// oracle is the slow twin of the searches. It tries programs breadth first,
// until none leaves the machine in a new state, and returns the least length
// that fits (or 0) and the number of different answers.
func (w *toy) oracle() (shortest, answers int) {
	type machine struct {
		memory       [3]ObjectID
		shown, asked uint // the outputs, a bit an object
	}
	bits := func(objects []ObjectID) (set uint) {
		for _, o := range objects {
			set |= 1 << o
		}
		return set
	}
	var start machine
	n, want := copy(start.memory[:], w.Problem().Input)-1, bits(w.output)
	lengths, given := map[machine]int{start: 0}, map[uint]bool{}
	for queue := []machine{start}; len(queue) > 0 && len(given) < 2; queue = queue[1:] {
		m := queue[0]
		if m.shown == want {
			if given[m.asked] = true; shortest == 0 {
				shortest = lengths[m]
			}
		}
		next := [...]machine{
			m, m, m, // to be transformed
			{m.memory, m.shown | bits(m.memory[:n]), m.asked | bits(m.memory[n:n+1])}, // out
			{start.memory, m.shown, m.asked},                                          // reset
		}
		for t := range w.moves {
			w.Apply(next[t].memory[:n+1], t, m.memory[:n+1])
		}
		for _, to := range next {
			if _, seen := lengths[to]; !seen && to.shown&^want == 0 {
				lengths[to], queue = lengths[m]+1, append(queue, to)
			}
		}
	}
	return shortest, len(given)
}

// runs returns how many cases to try: all of them only in the full run.
func runs(everyday, all int) int {
	if need.All() {
		return all
	}
	return everyday
}
