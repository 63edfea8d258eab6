package arc

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// Evidence is what speaks for and against a first attempt.
type evidence struct {
	Cost      float64 // of its program, in nats
	Surprise  float64 // how unlike the outputs it is, in nats
	Share     float64 // of the votes
	Validated float64 // from -1, if no left-out example was predicted, to 1 if all were; 0 if none was left out
	Examples  int     // those that its program gets right
	Misfit    bool
	Cells     int // how many of the outputs' cells a trivial program gets wrong
	Mass      float64
}

func (s *solver) evidenceFor(c *candidate, q int, tallies []*tally) evidence {
	e := evidence{Cost: c.cost, Examples: c.right, Misfit: !c.fits(), Cells: s.root().view.baseline}
	if q < len(c.surprises) {
		e.Surprise = c.surprises[q]
	}
	var total float64
	for _, t := range tallies {
		total += t.votes
		if slices.Contains(t.voters, c) {
			e.Share = t.votes
			e.Mass = math.Log(t.votes + 1e-9)
			for _, voter := range t.voters {
				if v := s.validations[voter.origin.key()]; e.Validated == 0 && v.tried > 0 {
					e.Validated = float64(2*v.passed-v.tried)/float64(v.tried) + 0.001
				}
			}
		}
	}
	e.Share /= total
	return e
}

func (e evidence) confidence() float64 {
	if devEvidence != nil {
		devEvidence(e)
	}
	return grid.If(e.Misfit, 0.03, 0.5)
}

var devEvidence func(evidence)
