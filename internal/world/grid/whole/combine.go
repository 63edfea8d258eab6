package whole

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A split makes pictures of the parts of a grid.
type split struct {
	cut           cut // or equalParts or corners
	columns, rows int // of the lattice, or of each corner
	folded        bool
	ground        grid.Role
}

const (
	equalParts = cuts + iota
	corners
)

func (p *split) spell(s *speller) {
	choice(s, &p.cut, append(slices.Clip(cutNames), "parts=", "corners="))
	if p.cut >= equalParts {
		s.sides(&p.columns, &p.rows, grid.MaxSide)
	}
	s.flag(&p.folded, ":folded")
	s.ground(&p.ground)
}

// of returns the parts, centred on canvases of one size. Folding mirrors those past the middle of the grid.
func (p split) of(g grid.Grid) (parts []grid.Grid, ground uint8) {
	var regions []grid.Region
	ground = p.ground.In(g)
	switch {
	case p.cut == equalParts:
		regions = evenly(g, p.columns, p.rows).Regions()
	case p.cut != corners:
		regions = p.cut.of(g, ground)
	case p.columns <= g.W && p.rows <= g.H:
		ends := func(n, length int) []grid.Span { return []grid.Span{{Hi: n}, {Lo: length - n, Hi: length}} }
		regions = grid.Lattice{Columns: ends(p.columns, g.W), Rows: ends(p.rows, g.H)}.Regions()
	}
	if len(regions) < 2 || len(regions) > maxParts {
		return nil, ground
	}
	var size image.Point
	for _, r := range regions {
		size = image.Pt(max(size.X, r.Box.Dx()), max(size.Y, r.Box.Dy()))
	}
	for _, r := range regions {
		part, shift := r.Alone(g, ground), size.Sub(r.Box.Size()).Div(2)
		if p.folded {
			middle := r.Box.Min.Add(r.Box.Max)
			part = grid.Flips(middle.X > g.W, middle.Y > g.H).Of(part)
		}
		canvas := grid.Plain(size.X, size.Y, ground)
		canvas.Paste(part, shift)
		parts = append(parts, canvas)
	}
	return parts, ground
}

// maxParts is the most parts that are combined: one for each bit of a mask.
const maxParts = 32

// overlay stacks the parts, with the background transparent.
type overlay struct {
	split split
	order []int // the parts from the top down, counted from 1; nil for reading order
}

func (o *overlay) spell(s *speller) {
	s.text("overlay:")
	o.split.spell(s)
	if s.option(o.order != nil, ":order=") {
		list(s, &o.order, ".", func(i *int, s *speller) { number(s, i, 1, maxParts) })
	}
}

func (o *overlay) Cost() float64 { return 1.5 + 0.3*float64(len(o.order)+count(o.split.folded)) }

func (o *overlay) Apply(g grid.Grid) (grid.Grid, bool) {
	parts, ground := o.split.of(g)
	if parts == nil || o.order != nil && slices.Max(o.order) > len(parts) {
		return g, false
	}
	stack := parts
	if o.order != nil {
		stack = nil
		for _, i := range o.order {
			stack = append(stack, parts[i-1])
		}
	}
	return grid.Draw(parts[0].W, parts[0].H, func(x, y int) uint8 {
		for _, part := range stack {
			if colour := part.At(x, y); colour != ground {
				return colour
			}
		}
		return ground
	})
}

// A tally is what combine looks at in the cells that lie on one another.
type tally uint8

const (
	howMany   tally = iota // are ink
	howFew                 // are background
	agreement              // how many colours there are
	whichOnes              // are ink, a bit for each
	tallies
)

// An outcome is a colour, or one taken from the cells that lie on one another.
type outcome uint8

const (
	topInk outcome = grid.Colours + iota
	bottomInk
	commonestCell
	backgroundCell
	outcomes
)

var outcomeNames = append(slices.Clip(roleNames[:grid.Colours]), "first", "last", "commonest", "background")

// combine looks up each cell in a table, by a tally. The last entry serves for all greater tallies.
type combine struct {
	split split
	tally tally
	table []outcome
}

func (m *combine) spell(s *speller) {
	s.text("combine:")
	m.split.spell(s)
	s.text(":")
	choice(s, &m.tally, []string{"inked=", "blank=", "colours=", "which="})
	list(s, &m.table, ".", func(o *outcome, s *speller) { choice(s, o, outcomeNames) })
}

func (m *combine) Cost() float64 {
	return 1.5 + 0.4*float64(len(m.table)+count(m.split.folded)) + 0.1*float64(m.tally)
}

// pile describes cell i of all the parts.
func pile(parts []grid.Grid, i int, ground uint8) (keys [tallies]int, colours [outcomes]uint8) {
	var counts grid.Histogram
	colours = [outcomes]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, ground, ground, ground, ground}
	for k, part := range parts {
		colour := part.Cells[i]
		counts[colour]++
		if colour == ground {
			continue
		}
		if keys[howMany] == 0 {
			colours[topInk] = colour
		}
		colours[bottomInk] = colour
		keys[howMany]++
		keys[whichOnes] |= 1 << min(k, 4)
	}
	keys[howFew], keys[agreement], colours[commonestCell] = counts[ground], counts.Colours()-1, counts.Commonest()
	return keys, colours
}

func (m *combine) Apply(g grid.Grid) (grid.Grid, bool) {
	parts, ground := m.split.of(g)
	if parts == nil {
		return g, false
	}
	return grid.Draw(parts[0].W, parts[0].H, func(x, y int) uint8 {
		keys, colours := pile(parts, y*parts[0].W+x, ground)
		return colours[m.table[min(keys[m.tally], len(m.table)-1)]]
	})
}

func induceCombine(c *contest) {
	if !c.shrinks() {
		return
	}
	in, out := c.examples[0].Input, c.examples[0].Output
	splits := []split{{cut: panels}, {cut: squares}, {cut: objects}, {cut: layers}, {cut: clusters}}
	for gap := range 2 {
		splits = append(splits, split{cut: equalParts, columns: (in.W + gap) / (out.W + gap), rows: (in.H + gap) / (out.H + gap)})
	}
	if w, h, ok := c.fixedSize(); ok {
		splits = append(splits, split{cut: corners, columns: w, rows: h})
	}
	grounds := c.grounds()
	if shared := c.shared(); len(shared) > 1 && !slices.Contains(grounds, shared[1]) {
		grounds = append(grounds, shared[1]) // in dense panels the background may be outnumbered
	}
	for _, p := range slices.Compact(splits) {
		for _, p.ground = range grounds {
			for _, p.folded = range []bool{false, true} {
				if !c.combinations(p) {
					break
				}
			}
		}
	}
}

// combinations tries the overlays and tables of one split, and reports whether its parts have the right size.
func (c *contest) combinations(p split) bool {
	var votes [tallies][maxParts + 1][outcomes]int
	var wins [maxParts][maxParts]int // how often one part shows over another
	most := 0                        // parts in an example
	for _, e := range c.examples {
		parts, ground := p.of(e.Input)
		if c.over() || parts == nil || !grid.SameSize(parts[0], e.Output) {
			return false
		}
		most = max(most, len(parts))
		for i, want := range e.Output.Cells {
			keys, colours := pile(parts, i, ground)
			for t, key := range keys {
				for o, colour := range colours {
					votes[t][key][o] += count(colour == want)
				}
			}
			for a, upper := range parts {
				for b := 0; b < len(parts) && upper.Cells[i] == want && want != ground; b++ {
					wins[a][b] += count(parts[b].Cells[i] != want && parts[b].Cells[i] != ground)
				}
			}
		}
	}
	c.try(&overlay{split: p})
	c.try(&overlay{p, stacking(wins[:most])})
	for t := range tallies {
		if t != whichOnes || most <= 3 {
			c.try(&combine{p, t, elect(votes[t][:])})
		}
	}
	return true
}

// stacking orders the parts from the top down, counted from 1. Next comes the one that the rest cover least.
func stacking(wins [][maxParts]int) (order []int) {
	for len(order) < len(wins) {
		next, fewest := 0, math.MaxInt
		for b := range wins {
			losses := 0
			for a := range wins {
				if !slices.Contains(order, a+1) {
					losses += wins[a][b]
				}
			}
			if !slices.Contains(order, b+1) && losses < fewest {
				next, fewest = b, losses
			}
		}
		order = append(order, next+1)
	}
	return order
}

// elect returns the shortest table of outcomes with the most votes.
func elect(votes [][outcomes]int) (table []outcome) {
	for _, counts := range slices.Backward(votes) {
		v := counts[:]
		best := outcome(slices.Index(v, slices.Max(v)))
		for _, o := range []outcome{topInk, backgroundCell} {
			if v[o] == v[best] {
				best = o
			}
		}
		unseen := len(table) == 0 && v[best] == 0
		servedByLast := len(table) == 1 && v[table[0]] == v[best]
		if !unseen && !servedByLast {
			table = append(table, best)
		}
	}
	slices.Reverse(table)
	return table
}
