package relate

import (
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/task"
)

const accuracySets = 1000

// Accuracies tests each network on fresh sets of the given size, which must be
// positive. A set counts if the network is right about all of it.
//
// A selector is tested only on sets that are [Exact.Clear]. Few large sets are clear
// for "nearest" and "toward", so those get any set, and may answer either way inside a margin.
func (n *Networks) Accuracies(seed uint64, objects int) []task.Accuracy {
	return n.accuracies(seed, objects, accuracySets)
}

func (n *Networks) accuracies(seed uint64, objects, sets int) []task.Accuracy {
	const stream = 1 << 32 // not one that training draws from
	rng := rand.New(rand.NewPCG(seed, stream))
	var all []task.Accuracy
	for _, part := range append(slices.Clone(Selectors), "nearest", "toward") {
		a := task.Accuracy{Part: part}
		for a.Total < sets {
			set := randomSet(rng, objects)
			var right bool
			switch {
			case part == "nearest":
				right = allNearest(set, n.Nearest(set))
			case part == "toward":
				right = allToward(set, n.Toward(set))
			case Exact{}.Clear(part, set):
				category := randomCategory(rng, set)
				right = slices.Equal(n.Select(part, category, set), Exact{}.Select(part, category, set))
			default:
				continue
			}
			a.Count(right)
		}
		all = append(all, a)
	}
	return all
}

// tiesNearest reports whether j is as near to object i as any other.
func tiesNearest(objects []Features, i, j int) bool {
	return (j != i || len(objects) == 1) && detour(objects, i, j) <= distances.tie
}

func allNearest(objects []Features, others []int) bool {
	for i, j := range others {
		if !tiesNearest(objects, i, j) {
			return false
		}
	}
	return true
}

// allToward reports whether each step points to one of the objects that tie for nearest.
func allToward(objects []Features, steps [][2]int) bool {
	fits := func(got int, d float32) bool {
		return got == step(d) || !places.clear(abs(d)) && float32(got)*d >= 0
	}
	for i, s := range steps {
		right := false
		for j, o := range objects {
			d := offset(objects[i], o)
			right = right || fits(s[0], d[0]) && fits(s[1], d[1]) && tiesNearest(objects, i, j)
		}
		if !right {
			return false
		}
	}
	return true
}
