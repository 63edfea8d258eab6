package theory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/lab"
)

// An Alignment measures how well a network's structure suits a task. It is the M of
// Definition 3.4: the number of modules, times the greatest of their sample complexities.
type Alignment struct {
	lab.Decomposition
	// Searches and Complexities have an entry for each of the modules.
	Searches     []lab.Search `json:"searches"`
	Complexities []lab.Spread `json:"complexities"`
	M            lab.Spread   `json:"m"`
}

// ByModule lists the modules with their sample complexities.
func (a Alignment) ByModule() string {
	parts := make([]string, len(a.Modules))
	for i, m := range a.Modules {
		parts[i] = fmt.Sprintf("%s: %v", m.Name, a.Complexities[i])
	}
	return strings.Join(parts, "; ")
}

// Align adds to p a search like s for each module of each decomposition. Once p has
// been carried out, result gives their alignments.
func Align(p *sweep.Plan, decompositions []lab.Decomposition, s lab.Search, seeds []uint64) (result func() []Alignment, err error) {
	planned, found := make([]Alignment, len(decompositions)), make([][][]lab.Complexity, len(decompositions))
	for i, d := range decompositions {
		planned[i].Decomposition, s.Trial.Task, s.Trial.Network = d, d.Task, d.Network
		for _, m := range d.Modules {
			s.Module = m.Name
			if m.IsWholeTask() {
				s.Module = ""
			}
			resolved, err := s.Resolve()
			if err != nil {
				return nil, err
			}
			planned[i].Searches = append(planned[i].Searches, resolved)
			found[i] = append(found[i], Searches.Add(p, resolved, seeds...))
		}
	}
	return func() []Alignment {
		alignments := make([]Alignment, len(planned))
		for i, a := range planned {
			alignments[i] = a.with(found[i])
		}
		return alignments
	}, nil
}

// with returns a with its results filled in, from the complexities found for each module and then each seed.
func (a Alignment) with(found [][]lab.Complexity) Alignment {
	hardest := slices.Clone(found[0])
	for _, module := range found {
		a.Complexities = append(a.Complexities, lab.NewSpread(module))
		for seed, c := range module {
			if c.Compare(hardest[seed]) > 0 {
				hardest[seed] = c
			}
		}
	}
	for seed, c := range hardest {
		hardest[seed] = lab.Complexity{Samples: len(found) * c.Samples, Reached: c.Reached}
	}
	a.M = lab.NewSpread(hardest)
	return a
}
