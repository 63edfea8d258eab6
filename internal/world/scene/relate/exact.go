package relate

import (
	"math"
	"slices"
)

// Exact is the [Judge] that computes each answer from its definition. It labels training data and generated tasks.
type Exact struct{}

// A margin says when two measures count as equal: they do if their gap is at most
// tie, and do not if it is at least differ. In between, a network may answer
// either way, and [Exact] decides at the midpoint.
type margin struct{ tie, differ float32 }

var (
	sizes  = margin{0.15, 0.4}  // in log2 of area: 11% and 32% larger
	places = margin{0.02, 0.06} // as a share of the board's longer side
	counts = margin{0, 1}

	// On a 10×10 grid, a diagonal neighbour is 0.041 further than an adjacent one.
	distances = margin{0.02, 0.04}
)

func (m margin) same(gap float32) bool  { return gap < (m.tie+m.differ)/2 }
func (m margin) clear(gap float32) bool { return gap <= m.tie || gap >= m.differ }

// A measure is the number by which a selector ranks object i.
type measure func(objects []Features, i int) float32

func size(o Features) float32   { return o.Size }
func across(o Features) float32 { return o.X }
func down(o Features) float32   { return o.Y }
func colour(o Features) float32 { return float32(o.Colour) }
func shape(o Features) float32  { return float32(o.Shape) }

// own measures an object by one of its features.
func own(feature func(Features) float32) measure {
	return func(objects []Features, i int) float32 { return feature(objects[i]) }
}

// alike measures an object by how many objects share a feature's value with it.
func alike(feature func(Features) float32) measure {
	return func(objects []Features, i int) (count float32) {
		for _, o := range objects {
			if feature(o) == feature(objects[i]) {
				count++
			}
		}
		return count
	}
}

func toNearest(objects []Features, i int) float32 {
	return distance(objects[i], objects[nearest(objects, i)])
}

func toFurthest(objects []Features, i int) (furthest float32) {
	for _, o := range objects {
		furthest = max(furthest, distance(objects[i], o))
	}
	return furthest
}

func distance(a, b Features) float32 {
	dx, dy := float64(a.X-b.X), float64(a.Y-b.Y)
	return float32(math.Sqrt(dx*dx + dy*dy))
}

func nearest(objects []Features, i int) int {
	best, least := i, float32(math.Inf(1))
	for j, o := range objects {
		if d := distance(objects[i], o); j != i && d < least {
			best, least = j, d
		}
	}
	return best
}

// detour returns how much further object j is from object i than i's nearest other is.
func detour(objects []Features, i, j int) float32 {
	return distance(objects[i], objects[j]) - toNearest(objects, i)
}

// gaps returns how far each object's measure is from the best one.
func (q question) gaps(objects []Features) []float32 {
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
func (Exact) Select(selector string, category int, objects []Features) []bool {
	return questions[find(selector)].exactly(objects, category)
}

// exactly says which objects a selector keeps, by its definition.
func (q question) exactly(objects []Features, category int) []bool {
	kept := make([]bool, len(objects))
	if q.structure == byCategory {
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
func (Exact) Nearest(objects []Features) []int {
	others := make([]int, len(objects))
	for i := range others {
		others[i] = nearest(objects, i)
	}
	return others
}

// Toward implements [Judge].
func (Exact) Toward(objects []Features) [][2]int {
	steps := make([][2]int, len(objects))
	for i, o := range objects {
		for axis, d := range offset(o, objects[nearest(objects, i)]) {
			steps[i][axis] = step(d)
		}
	}
	return steps
}

func offset(from, to Features) [2]float32 { return [2]float32{to.X - from.X, to.Y - from.Y} }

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

// Clear reports whether a selector's answer is unambiguous: no object's gap from
// the best lies inside the selector's margin. Given "nearest", it reports whether
// each object has one clearly nearest other; given "toward", whether the step to
// that one is unambiguous too.
func (e Exact) Clear(selector string, objects []Features) bool {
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
	q := questions[find(selector)]
	return !slices.ContainsFunc(q.gaps(objects), func(gap float32) bool { return !q.margin.clear(gap) })
}
