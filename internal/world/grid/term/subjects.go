package term

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// subjectTable holds the primitives that compare a subject with the others. They take any term as the thing to compare.
var subjectTable = []entry{
	{"it", 0.2, "it", overSubjects(ObjectType, func(sc *Scene, out, _, _ []Value) {
		for i, o := range sc.Subjects {
			out[i] = o.value
		}
	})},
	{"place", 2.4, "its place in reading order", overSubjects(NumberType, func(_ *Scene, out, _, _ []Value) {
		fill(out, func(i int) Value { return Value(i) })
	})},
	{"number", 3, "the number of such objects", overSubjects(NumberType, func(_ *Scene, out, _, _ []Value) {
		fill(out, func(int) Value { return Value(len(out)) })
	})},
	{"column", 3.3, "its column among the others", overSubjects(NumberType, lane(func(p image.Point) int { return p.X }))},
	{"row", 3.3, "its row among the others", overSubjects(NumberType, lane(func(p image.Point) int { return p.Y }))},

	{"most", 1, "{1} is the greatest", overSubjects(TruthType, func(_ *Scene, out, a, _ []Value) { mark(out, a, slices.Max(a)) }, NumberType)},
	{"least", 1.1, "{1} is the least", overSubjects(TruthType, func(_ *Scene, out, a, _ []Value) {
		mark(out, a, slices.MinFunc(a, func(x, y Value) int { return cmp.Compare(uint32(x), uint32(y)) })) // None comes last
	}, NumberType)},
	{"unique", 2.3, "{1} is like no other's", overSubjects(TruthType, func(sc *Scene, out, a, _ []Value) { mark(out, sc.frequencies(a), 1) }, LabelType)},
	{"usual", 2.8, "{1} is the commonest", overSubjects(TruthType, func(sc *Scene, out, a, _ []Value) {
		frequencies := sc.frequencies(a)
		mark(out, frequencies, slices.Max(frequencies))
	}, LabelType)},
	{"most-among", 2.7, "{1} is the greatest of those that share {2}", overSubjects(TruthType, func(sc *Scene, out, a, b []Value) {
		greatest := map[Value]Value{}
		for i, label := range b {
			greatest[label] = max(greatest[label], a[i])
		}
		sc.Work += 40 * len(a)
		fill(out, func(i int) Value { return Value(grid.OneIf(a[i] == greatest[b[i]])) })
	}, NumberType, LabelType)},

	{"frequency", 2.6, "the number of objects that share {1}", overSubjects(NumberType, func(sc *Scene, out, a, _ []Value) { copy(out, sc.frequencies(a)) }, LabelType)},
	{"rank", 2, "the rank of {1} from the greatest", overSubjects(NumberType, rank(true), NumberType)},
	{"rank-up", 2.3, "the rank of {1} from the least", overSubjects(NumberType, rank(false), NumberType)},
	{"count", 2.2, "the number of objects where {1}", overSubjects(NumberType, func(_ *Scene, out, a, _ []Value) {
		var n Value
		for _, v := range a {
			n += v
		}
		fill(out, func(int) Value { return n })
	}, TruthType)},
	{"greatest", 3, "the greatest value, over all such objects, of {1}", overSubjects(NumberType, func(_ *Scene, out, a, _ []Value) {
		most := slices.Max(a)
		fill(out, func(int) Value { return most })
	}, NumberType)},

	{"the", 1.6, "the one where {1}", overSubjects(ObjectType, func(sc *Scene, out, a, _ []Value) {
		first := slices.Index(a, 1)
		fill(out, func(int) Value { return sc.subject(first) })
	}, TruthType)},
	{"nearest-where", 2, "the nearest other object where {1}", overSubjects(ObjectType, func(sc *Scene, out, a, _ []Value) {
		sc.nearestSubjects(out, func(_, j int) bool { return a[j] == 1 })
	}, TruthType)},
	{"alike", 2.2, "the nearest object in other colours that shares {1}", overSubjects(ObjectType, func(sc *Scene, out, a, _ []Value) {
		sc.nearestSubjects(out, func(i, j int) bool {
			return a[i] == a[j] && a[i] != None && sc.Subjects[i].palette != sc.Subjects[j].palette
		})
	}, LabelType)},
	{"next", 2.6, "the next one when sorted by {1}", overSubjects(ObjectType, ordered(func(i, n int) int { return (i + 1) % n }), NumberType)},
	{"previous", 2.6, "the one before when sorted by {1}", overSubjects(ObjectType, ordered(func(i, n int) int { return (i + n - 1) % n }), NumberType)},
	{"counterpart", 3.6, "its counterpart in the reverse order of {1}", overSubjects(ObjectType, ordered(func(i, n int) int { return n - 1 - i }), NumberType)},
	{"all-where", 2.4, "all those where {1}", overSubjects(ObjectType, func(sc *Scene, out, a, _ []Value) {
		all := sc.joinSubjects(a, 1)
		fill(out, func(int) Value { return all })
	}, TruthType)},
	{"all-alike", 3.2, "all those that share {1}", overSubjects(ObjectType, func(sc *Scene, out, a, _ []Value) {
		fill(out, func(i int) Value {
			if first := slices.Index(a, a[i]); first < i {
				return out[first]
			}
			return sc.joinSubjects(a, a[i])
		})
	}, LabelType)},
}

func fill(out []Value, value func(i int) Value) {
	for i := range out {
		out[i] = value(i)
	}
}

// mark sets out to whether each value is the wanted one.
func mark(out, values []Value, want Value) {
	fill(out, func(i int) Value { return Value(grid.OneIf(values[i] == want && want != None)) })
}

func (sc *Scene) frequencies(values []Value) []Value {
	sc.Work += 100 + 40*len(values)
	return grid.Frequencies(values)
}

// subject returns the value of the subject with an index, or None for -1.
func (sc *Scene) subject(i int) Value {
	if i < 0 {
		return None
	}
	return sc.Subjects[i].value
}

// rank counts, for each subject, the different values that are greater than its own or, if down is false, less.
func rank(down bool) func(sc *Scene, out, a, _ []Value) {
	return func(sc *Scene, out, a, _ []Value) {
		values := slices.DeleteFunc(slices.Clone(a), func(v Value) bool { return v == None })
		slices.Sort(values)
		values = slices.Compact(values)
		sc.Work += 30 * len(a)
		fill(out, func(i int) Value {
			n, found := slices.BinarySearch(values, a[i])
			return grid.If(found, Value(grid.If(down, len(values)-1-n, n)), None)
		})
	}
}

// sorted returns the indices of the values other than None, from the least value up.
func (sc *Scene) sorted(values []Value) (order []int) {
	for i, v := range values {
		if v != None {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	sc.Work += 100 + 50*len(order)
	return order
}

// ordered relates the i-th of n subjects, in the order of a number, to another.
func ordered(other func(i, n int) int) func(sc *Scene, out, a, _ []Value) {
	return func(sc *Scene, out, a, _ []Value) {
		fill(out, func(int) Value { return None })
		order := sc.sorted(a)
		for i, subject := range order {
			out[subject] = sc.subject(order[other(i, len(order))])
		}
	}
}

// lane numbers the runs of subjects whose boxes overlap along an axis.
func lane(along func(image.Point) int) func(sc *Scene, out, _, _ []Value) {
	return func(sc *Scene, out, _, _ []Value) {
		fill(out, func(i int) Value { return Value(along(sc.Subjects[i].box.Min)) })
		n, end := Value(-1), 0
		for _, i := range sc.sorted(out) {
			box := sc.Subjects[i].box
			if along(box.Min) >= end || n < 0 {
				n, end = n+1, along(box.Max)
			}
			out[i], end = n, min(end, along(box.Max))
		}
	}
}

// nearestSubjects relates each subject i to the nearest other subject j that suits it.
func (sc *Scene) nearestSubjects(out []Value, suits func(i, j int) bool) {
	n := grid.If(len(out)*len(out) <= maxPairs, len(out), 0)
	sc.Work += 8 * n * n
	fill(out, func(i int) Value {
		best, least := -1, 0
		for j := range n {
			if j != i && suits(i, j) {
				if d := distance(sc.Subjects[i], sc.Subjects[j]); best < 0 || d < least {
					best, least = j, d
				}
			}
		}
		return sc.subject(best)
	})
}

// joinSubjects returns, as one object, the subjects that have a value.
func (sc *Scene) joinSubjects(values []Value, want Value) Value {
	cells := sc.painter.cells[:0]
	for i, o := range sc.Subjects {
		if values[i] == want {
			cells = append(cells, o.cells...)
		}
	}
	sc.painter.cells, sc.Work = cells, sc.Work+2*len(values)+5*len(cells)
	return objects.encode(sc.object(render(cells), nil))
}
