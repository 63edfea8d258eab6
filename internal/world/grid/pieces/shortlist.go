package pieces

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// A shortlist keeps the programs with the lowest scores.
type shortlist struct {
	limit   int
	entries []entry
}

type entry struct {
	score float64
	Candidate
}

func (l *shortlist) wants(score float64) bool {
	return len(l.entries) < l.limit || score < l.entries[l.limit-1].score
}

// add lists a program whose cost is in points, unless it is listed already.
func (l *shortlist) add(score float64, cost int, p program.Program) {
	if slices.ContainsFunc(l.entries, func(e entry) bool { return slices.Equal(e.Program, p) }) {
		return
	}
	e := entry{score, Candidate{p, float64(cost) / pointsPerParameter}}
	l.entries = grid.KeepBest(l.entries, e, l.limit, func(e entry) float64 { return e.score }, func(entry) bool { return false })
}

func (l *shortlist) candidates() []Candidate {
	candidates := make([]Candidate, len(l.entries))
	for i, e := range l.entries {
		candidates[i] = e.Candidate
	}
	return candidates
}
