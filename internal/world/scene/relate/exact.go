package relate

import (
	"math"
	"slices"
)

// Exact answers by the definitions. It labels training data and generated tasks.
type Exact struct{}

// A margin says that measures up to tie apart are the same, and that those at
// least differ apart are not. Between the two, a judge may answer either way.
type margin struct{ tie, differ float32 }

var (
	sizes  = margin{0.15, 0.4}
	places = margin{0.02, 0.06}
	counts = margin{0, 1}

	// On a 10×10 grid, a diagonal neighbour is 0.041 further than an adjacent one.
	distances = margin{0.02, 0.04}
)

func (m margin) same(gap float32) bool  { return gap < (m.tie+m.differ)/2 }
func (m margin) clear(gap float32) bool { return gap <= m.tie || gap >= m.differ }

// A measure is the number by which a selector ranks object i.
type measure func(objects []Object, i int) float32

func size(o Object) float32   { return o.Size }
func across(o Object) float32 { return o.X }
func down(o Object) float32   { return o.Y }
func colour(o Object) float32 { return float32(o.Colour) }
func shape(o Object) float32  { return float32(o.Shape) }

func own(feature func(Object) float32) measure {
	return func(objects []Object, i int) float32 { return feature(objects[i]) }
}

func alike(feature func(Object) float32) measure {
	return func(objects []Object, i int) (count float32) {
		for _, o := range objects {
			if feature(o) == feature(objects[i]) {
				count++
			}
		}
		return count
	}
}

func toNearest(objects []Object, i int) float32 {
	return distance(objects[i], objects[nearest(objects, i)])
}

func toFurthest(objects []Object, i int) (furthest float32) {
	for _, o := range objects {
		furthest = max(furthest, distance(objects[i], o))
	}
	return furthest
}

func distance(a, b Object) float32 {
	dx, dy := float64(a.X-b.X), float64(a.Y-b.Y)
	return float32(math.Sqrt(dx*dx + dy*dy))
}

func nearest(objects []Object, i int) int {
	best, least := i, float32(math.Inf(1))
	for j, o := range objects {
		if d := distance(objects[i], o); j != i && d < least {
			best, least = j, d
		}
	}
	return best
}

// detour returns how much further from object i is j than its nearest.
func detour(objects []Object, i, j int) float32 {
	return distance(objects[i], objects[j]) - toNearest(objects, i)
}

// gaps returns how far each object falls short of the best.
func (q question) gaps(objects []Object) []float32 {
	gaps := make([]float32, len(objects))
	best := float32(math.Inf(-1))
	for i := range gaps {
		gaps[i] = q.sign * q.measure(objects, i)
		best = max(best, gaps[i])
	}
	for i := range gaps {
		gaps[i] = best - gaps[i]
	}
	return gaps
}

// Select implements [Judge].
func (Exact) Select(selector string, category int, objects []Object) []bool {
	q, kept := ask(selector), make([]bool, len(objects))
	if q.structure == named {
		for i := range kept {
			kept[i] = q.measure(objects, i) == float32(category)
		}
		return kept
	}
	for i, gap := range q.gaps(objects) {
		kept[i] = q.margin.same(gap)
	}
	return kept
}

// Nearest implements [Judge].
func (Exact) Nearest(objects []Object) []int {
	others := make([]int, len(objects))
	for i := range others {
		others[i] = nearest(objects, i)
	}
	return others
}

// Toward implements [Judge].
func (Exact) Toward(objects []Object) [][2]int {
	steps := make([][2]int, len(objects))
	for i, o := range objects {
		for axis, d := range offset(o, objects[nearest(objects, i)]) {
			steps[i][axis] = step(d)
		}
	}
	return steps
}

func offset(from, to Object) [2]float32 { return [2]float32{to.X - from.X, to.Y - from.Y} }

func step(d float32) int {
	switch {
	case places.same(abs(d)):
		return 0
	case d < 0:
		return -1
	}
	return 1
}

func abs(x float32) float32 { return max(x, -x) }

// Clear reports whether a selector's answer is beyond doubt: each object either
// ties with the best or plainly differs. Given "nearest", it reports whether each
// object has one plainly nearest other; given "toward", whether the step to that
// one is plain too.
func (e Exact) Clear(selector string, objects []Object) bool {
	switch selector {
	case "nearest":
		for i, best := range e.Nearest(objects) {
			for j := range objects {
				if j != i && j != best && detour(objects, i, j) < distances.differ {
					return false
				}
			}
		}
		return true
	case "toward":
		for i, best := range e.Nearest(objects) {
			if d := offset(objects[i], objects[best]); !places.clear(abs(d[0])) || !places.clear(abs(d[1])) {
				return false
			}
		}
		return e.Clear("nearest", objects)
	}
	q := ask(selector)
	return !slices.ContainsFunc(q.gaps(objects), func(gap float32) bool { return !q.margin.clear(gap) })
}
