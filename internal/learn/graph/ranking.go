package graph

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/learn/regress"
)

// A ranking is constraints that some items' values come to less than some others'.
type ranking struct {
	contests []contest
	worst    bool // a side comes to its greatest value, and not to its sum
}

type contest struct{ lesser, greater []int }

func (r *ranking) add(lesser, greater []int) {
	r.contests = append(r.contests, contest{lesser, greater})
}

// pose gives p the residuals of the contests that are not won by a margin of 1, as in a ranking support vector machine.
func (r *ranking) pose(p *regress.Problem) *regress.Problem {
	p.Ordinal = true
	p.Residuals = func(values []float64, residuals *regress.Residuals) {
		for _, c := range r.contests {
			if r.worst {
				// Where both sides share their worst item, the contest is a tie under any values.
				if c = (contest{worstOf(c.lesser, values), worstOf(c.greater, values)}); c.lesser[0] == c.greater[0] {
					continue
				}
			}
			if values != nil && sumOf(c.greater, values)-sumOf(c.lesser, values) >= 1 {
				continue
			}
			for _, item := range c.lesser {
				residuals.Add(item, -1)
			}
			for _, item := range c.greater {
				residuals.Add(item, 1)
			}
			residuals.End(1)
		}
	}
	return p
}

func sumOf(items []int, values []float64) (sum float64) {
	for _, item := range items {
		sum += values[item]
	}
	return sum
}

// worstOf returns the item of greatest value, or for a first guess the last.
func worstOf(items []int, values []float64) []int {
	if values == nil {
		return items[len(items)-1:]
	}
	i := slices.Index(items, slices.MaxFunc(items, func(a, b int) int { return cmp.Compare(values[a], values[b]) }))
	return items[i : i+1]
}
