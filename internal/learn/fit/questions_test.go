package fit

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/format/setfile"
)

// An object has two coordinates, a value, a weight, a kind, a code, and a feature that no question uses.
type object = []float64

const (
	x = iota
	y
	value
	weight
	kind
	code
	idle
)

// ranges gives the number of values, from 0, that each feature takes.
var ranges = [...]int{x: 21, y: 21, value: 101, weight: 31, kind: 5, code: 12, idle: 51}

// A question has an exact answer for a set, or NaN if a tie leaves it open.
type question struct {
	name   string
	answer func(set []object) float64
}

// questions are about objects, about pairs, and about each object's neighbours.
var questions = [][]question{{
	{"sum-where-heavy", func(s []object) float64 {
		return sum(each(s, func(o object) float64 { return o[value] * is(o[weight] > 17) }))
	}},
	{"mean-of-kind", func(s []object) float64 {
		return math.Round(sum(each(s, func(o object) float64 { return o[weight] * is(o[kind] == 2) })) /
			sum(each(s, func(o object) float64 { return is(o[kind] == 2) })))
	}},
	{"count-over", func(s []object) float64 {
		return sum(each(s, func(o object) float64 { return is(o[value] > 60 && o[x] < 14) }))
	}},
	{"range", func(s []object) float64 { return slices.Max(valuesOf(s, value)) - slices.Min(valuesOf(s, value)) }},
	{"weight-of-dearest", func(s []object) float64 { return ofLargest(valuesOf(s, value), valuesOf(s, weight)) }},
	{"commonest-kind", func(s []object) float64 {
		counts := make([]float64, ranges[kind])
		for _, o := range s {
			counts[int(o[kind])]++
		}
		return ofLargest(counts, []float64{0, 1, 2, 3, 4})
	}},
	{"distinct-codes", func(s []object) float64 {
		return float64(len(slices.Compact(slices.Sorted(slices.Values(valuesOf(s, code))))))
	}},
	{"dearest-on-left", func(s []object) float64 {
		return slices.Max(each(s, func(o object) float64 { return o[value] * is(o[x] < 10) }))
	}},
}, {
	{"closest-pair", func(s []object) float64 { return slices.Min(pairs(s, manhattan)) }},
	{"diameter", func(s []object) float64 { return slices.Max(pairs(s, manhattan)) }},
	{"pairs-within", func(s []object) float64 {
		return sum(pairs(s, func(a, b object) float64 { return is(manhattan(a, b) <= 6) }))
	}},
	{"equal-codes", func(s []object) float64 {
		return sum(pairs(s, func(a, b object) float64 { return is(a[code] == b[code]) }))
	}},
	{"inversions", func(s []object) float64 {
		return sum(pairs(s, func(a, b object) float64 { return is((a[x]-b[x])*(a[value]-b[value]) < 0) }))
	}},
	{"round-diameter", func(s []object) float64 { return math.Round(slices.Max(pairs(s, euclidean))) }},
	{"widest-gap-in-kind", func(s []object) float64 {
		return slices.Max(pairs(s, func(a, b object) float64 { return math.Abs(a[weight]-b[weight]) * is(a[kind] == b[kind]) }))
	}},
	{"pairs-overweight", func(s []object) float64 {
		return sum(pairs(s, func(a, b object) float64 { return is(a[weight]+b[weight] > 40) }))
	}},
}, {
	{"largest-nearest", func(s []object) float64 { return slices.Max(around(s, slices.Min, manhattan)) }},
	{"isolated", func(s []object) float64 {
		return sum(each(around(s, slices.Min, euclidean), func(d float64) float64 { return is(d > 5) }))
	}},
	{"sum-of-nearest", func(s []object) float64 { return sum(around(s, slices.Min, manhattan)) }},
	{"most-neighbours", func(s []object) float64 {
		return slices.Max(around(s, sum, func(a, b object) float64 { return is(manhattan(a, b) <= 7) }))
	}},
	{"radius", func(s []object) float64 { return slices.Min(around(s, slices.Max, manhattan)) }},
	{"undominated", func(s []object) float64 {
		above := around(s, sum, func(a, b object) float64 { return is(b[x] > a[x] && b[y] > a[y]) })
		return sum(each(above, func(n float64) float64 { return is(n == 0) }))
	}},
	{"kind-of-loneliest", func(s []object) float64 { return ofLargest(around(s, slices.Min, manhattan), valuesOf(s, kind)) }},
	{"median", func(s []object) float64 { return slices.Sorted(slices.Values(valuesOf(s, weight)))[len(s)/2] }},
}}

// halves splits the questions of each kind at random. The networks and model selection
// are tuned on the design half alone, so that the other says how they do on new questions.
func halves() (design, unseen []question) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, list := range questions {
		list = slices.Clone(list)
		rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		design, unseen = append(design, list[:len(list)/2]...), append(unseen, list[len(list)/2:]...)
	}
	return design, unseen
}

// draw returns sets of 4 to 15 objects, with their answers.
func (q question) draw(count int, seed uint64) *setfile.Data {
	rng := rand.New(rand.NewPCG(seed, 2))
	d := new(setfile.Data)
	for _, name := range []string{"x", "y", "value", "weight", "kind", "code", "idle"} {
		d.Features = append(d.Features, setfile.Column{Name: name})
	}
	for len(d.Sets) < count {
		set := make([]object, 4+rng.IntN(12))
		for i := range set {
			set[i] = each(ranges[:], func(n int) float64 { return float64(rng.IntN(n)) })
		}
		if answer := q.answer(set); !math.IsNaN(answer) {
			d.Sets = append(d.Sets, setfile.Set{Objects: set, Answer: answer})
		}
	}
	return d
}

func is(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func sum(list []float64) (total float64) {
	for _, v := range list {
		total += v
	}
	return total
}

func each[T any](list []T, f func(T) float64) []float64 {
	out := make([]float64, len(list))
	for i, v := range list {
		out[i] = f(v)
	}
	return out
}

func valuesOf(s []object, feature int) []float64 {
	return each(s, func(o object) float64 { return o[feature] })
}

func pairs(s []object, f func(a, b object) float64) (out []float64) {
	for i, a := range s {
		out = append(out, each(s[:i], func(b object) float64 { return f(a, b) })...)
	}
	return out
}

// around pools, for each object, f of it and each of the others.
func around(s []object, pool func([]float64) float64, f func(a, b object) float64) (out []float64) {
	for i, a := range s {
		out = append(out, pool(each(slices.Concat(s[:i], s[i+1:]), func(b object) float64 { return f(a, b) })))
	}
	return out
}

// ofLargest returns the value that goes with the largest key, or NaN if two keys share first place.
func ofLargest(keys, values []float64) float64 {
	top := slices.Max(keys)
	i := slices.Index(keys, top)
	if slices.Contains(keys[i+1:], top) {
		return math.NaN()
	}
	return values[i]
}

func manhattan(a, b object) float64 { return math.Abs(a[x]-b[x]) + math.Abs(a[y]-b[y]) }
func euclidean(a, b object) float64 { return math.Hypot(a[x]-b[x], a[y]-b[y]) }
