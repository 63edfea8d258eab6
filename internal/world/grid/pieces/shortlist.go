package pieces

import (
	"slices"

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

func (l *shortlist) add(score float64, cost int, p program.Program) {
	if slices.ContainsFunc(l.entries, func(e entry) bool { return slices.Equal(e.Program, p) }) {
		return
	}
	at := 0
	for at < len(l.entries) && l.entries[at].score <= score {
		at++
	}
	l.entries = slices.Insert(l.entries, at, entry{score, Candidate{p, float64(cost) / unitCost}})
	l.entries = l.entries[:min(len(l.entries), l.limit)]
}

func (l *shortlist) candidates() []Candidate {
	candidates := make([]Candidate, len(l.entries))
	for i, e := range l.entries {
		candidates[i] = e.Candidate
	}
	return candidates
}
