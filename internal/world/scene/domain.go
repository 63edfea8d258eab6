package scene

import (
	"slices"

	"github.com/likewise/likewise/internal/search"
)

// A domain offers the examples to the searches that try programs one by one. With
// every primitive they would reach no depth, so it has only those of the programs
// that abduction found. Its memory holds the id of a board for each example.
// It implements [search.Domain] and [search.Covered].
type domain struct {
	*searcher
	offered []*primitive
	result  search.Result
}

// maxOffered is how many primitives a domain takes from other programs than the cheapest.
const maxOffered = 8

func (s *searcher) newDomain(candidates []candidate) *domain {
	best := candidates[0].Program
	d := &domain{searcher: s, result: search.Result{Found: true, Program: best, States: len(s.states), Nodes: s.nodes}}
	for i, c := range candidates {
		for _, word := range c.Program {
			if j := s.indexOf(word); j >= 0 && !slices.Contains(d.offered, &s.primitives[j]) {
				d.offered = append(d.offered, &s.primitives[j])
			}
		}
		if i >= maxOffered || len(d.offered) >= maxOffered {
			break
		}
	}
	return d
}

func (d *domain) Covered() search.Result { return d.result }

func (d *domain) Problem() search.Problem {
	p := search.Problem{ExampleSlots: len(d.examples), Targets: d.targets, SkipsIdleSteps: true}
	for _, b := range d.examples {
		p.Input = append(p.Input, b.id)
	}
	for _, offered := range d.offered {
		p.Transforms = append(p.Transforms, offered.Name)
	}
	return p
}

func (d *domain) Apply(dst search.Memory, t int, m search.Memory) {
	for i, id := range m {
		dst[i] = d.after(d.stored[id], d.offered[t]).id
	}
}

func (d *domain) Cover(covered search.Set, m search.Memory) (strays int) {
	for _, id := range m {
		more, _ := d.draw(covered, d.stored[id:id+1])
		strays += more
	}
	return strays
}

// Answer is never called, as the problem has no queries.
func (d *domain) Answer(dst []search.ObjectID, _ int, _ search.Memory) []search.ObjectID { return dst }
