package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// A role names a colour: outright if below grid.Colours, or else by the part that it plays in a grid.
type role uint8

const (
	commonest role = grid.Colours + iota
	second
	rarest
	corner
	centre
	noGround // a colour that is not in the grid, if there is one
	roles
)

var roleNames = []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "commonest", "second", "rarest", "corner", "centre", "none"}

func (r *role) spell(s *speller) { choice(s, r, roleNames) }

// spellGround spells the background, which is left unsaid if it is the commonest colour.
func (r *role) spellGround(s *speller) {
	if s.option(*r != commonest, ":on=") {
		r.spell(s)
	} else if s.reading {
		*r = commonest
	}
}

// in returns the colour that has the role in g.
func (r role) in(g grid.Grid) uint8 {
	switch {
	case r < grid.Colours:
		return uint8(r)
	case r == corner:
		return g.Cells[0]
	case r == centre:
		return g.At(g.W/2, g.H/2)
	}
	counts := g.Histogram()
	ranked := byFrequency(counts)
	switch r {
	case noGround:
		return uint8(slices.Index(counts[:], slices.Min(counts[:])))
	case second:
		return ranked[min(1, len(ranked)-1)]
	case rarest:
		return ranked[len(ranked)-1]
	}
	return ranked[0]
}

// byFrequency lists the colours that occur, commonest first.
func byFrequency(counts [grid.Colours]int) []uint8 {
	ranked := make([]uint8, 0, grid.Colours)
	for colour, n := range counts {
		if n > 0 {
			ranked = append(ranked, uint8(colour))
		}
	}
	slices.SortStableFunc(ranked, func(a, b uint8) int { return counts[b] - counts[a] })
	return ranked
}

// mode returns the commonest colour other than ground, or ground if there is none.
func mode(counts *[grid.Colours]int, ground uint8) uint8 {
	best, most := ground, 0
	for colour, n := range counts {
		if n > most && uint8(colour) != ground {
			best, most = uint8(colour), n
		}
	}
	return best
}

// none is no colour: an unknown cell, or one off the grid.
const none = grid.Colours

// shared lists the colours that are in every input, commonest first. Outputs of the inputs' size count too.
func (c *contest) shared() (colours []role) {
	var total, grids [grid.Colours]int
	for _, e := range c.examples {
		for colour, n := range e.Input.Histogram() {
			total[colour] += n
			grids[colour] += min(n, 1)
		}
		for colour, n := range e.Output.Histogram() {
			total[colour] += n * one(c.sameSize)
		}
	}
	for _, colour := range byFrequency(total) {
		if grids[colour] == len(c.examples) {
			colours = append(colours, role(colour))
		}
	}
	return colours
}

// grounds returns the likely backgrounds, likeliest first: the colours that all
// the inputs share in quantity, and each grid's commonest where that differs.
func (c *contest) grounds() (grounds []role) {
	for _, r := range c.shared() {
		always := c.all(func(in, _ grid.Grid) bool { return commonest.in(in) == uint8(r) })
		if always && !slices.ContainsFunc(c.queries, func(q grid.Grid) bool { return commonest.in(q) != uint8(r) }) {
			grounds = append(grounds, commonest)
			continue
		}
		plenty := func(g grid.Grid, share int) bool { return g.Histogram()[r]*share >= len(g.Cells) }
		if len(grounds) < 2 && c.all(func(in, _ grid.Grid) bool { return plenty(in, 5+5*(1-len(grounds))) }) &&
			!slices.ContainsFunc(c.queries, func(q grid.Grid) bool { return !plenty(q, len(q.Cells)) }) {
			grounds = append(grounds, r)
		}
	}
	if !slices.Contains(grounds, commonest) {
		grounds = append(grounds, commonest)
	}
	return grounds
}
