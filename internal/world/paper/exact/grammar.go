package exact

import (
	"math/rand/v2"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// MaxLength bounds a grammar's programs. There are fewer than 11^n of length
// n, so their number still fits a float64.
const MaxLength = 200

// A Grammar is the paper's set of programs without plain redundancy: each ends
// in out, reset comes only after out, out never comes after out or reset, and
// no conversion follows a conversion.
type Grammar struct {
	primitives []Transform // the transforms, then out and reset
	// endings[n][i] counts the ways to finish with n more steps after primitive i.
	endings [MaxLength][]float64
}

// NewGrammar returns the grammar over the given transforms.
func NewGrammar(transforms []Transform) *Grammar {
	g := &Grammar{}
	g.primitives = append(g.primitives, transforms...)
	for _, p := range world.Common {
		g.primitives = append(g.primitives, Transform{Primitive: p})
	}
	for n := range g.endings {
		g.endings[n] = make([]float64, len(g.primitives))
		for i, last := range g.primitives {
			if n > 0 {
				g.endings[n][i] = g.count(last, n)
			} else if last.Name == program.Out {
				g.endings[n][i] = 1
			}
		}
	}
	return g
}

// follows reports whether next may come after last, which is zero at the start.
func follows(last, next Transform) bool {
	switch next.Name {
	case program.Out:
		return last.Name != program.Out && last.Name != program.Reset
	case program.Reset:
		return last.Name == program.Out
	}
	return !last.Converts || !next.Converts
}

// count returns the number of ways to finish with n steps after last.
func (g *Grammar) count(last Transform, n int) (total float64) {
	for i, next := range g.primitives {
		if follows(last, next) {
			total += g.endings[n-1][i]
		}
	}
	return total
}

// Count returns the number of programs of a length from 1 to MaxLength.
func (g *Grammar) Count(length int) float64 { return g.count(Transform{}, length) }

// Program draws a program uniformly from those of the given length.
func (g *Grammar) Program(rng *rand.Rand, length int) program.Program {
	p := make(program.Program, 0, length)
	var last Transform
	for n := length; n > 0; n-- {
		var chosen Transform
		skip := rng.Float64() * g.count(last, n)
		for i, next := range g.primitives {
			if ways := g.endings[n-1][i]; ways > 0 && skip >= 0 && follows(last, next) {
				chosen, skip = next, skip-ways
			}
		}
		p, last = append(p, chosen.Name), chosen
	}
	return p
}

// Programs draws n different programs of the given length, or all of them if
// there are fewer.
func (g *Grammar) Programs(rng *rand.Rand, length, n int) []program.Program {
	n = int(min(float64(n), g.Count(length)))
	var programs []program.Program
	for seen := map[string]bool{}; len(programs) < n; {
		p := g.Program(rng, length)
		if text := p.String(); !seen[text] {
			seen[text] = true
			programs = append(programs, p)
		}
	}
	return programs
}
