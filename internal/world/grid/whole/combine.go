package whole

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A split cuts a grid into parts, for overlay or combine to lay on one another.
type split struct {
	segmentation  segmentation // or equalParts or corners
	columns, rows int          // the number of equal parts, or the size of each corner
	folded        bool
	background    grid.Role
}

const (
	equalParts = segmentations + iota
	corners
)

func (p *split) describe(s *syntax) {
	enum(s, &p.segmentation, append(slices.Clip(segmentationNames), "parts=", "corners="))
	if p.segmentation >= equalParts {
		s.sides(&p.columns, &p.rows, grid.MaxSide)
	}
	s.flag(&p.folded, ":folded")
	s.background(&p.background)
}

// of returns the parts, each centred on a background of the largest width and height. If folded, those past the middle
// of the grid are mirrored. It returns nil if there are too few or too many.
func (p split) of(g grid.Grid) (parts []grid.Grid, background uint8) {
	var regions []grid.Region
	background = p.background.In(g)
	switch {
	case p.segmentation == equalParts:
		regions = evenly(g, p.columns, p.rows).Regions()
	case p.segmentation != corners:
		regions = p.segmentation.of(g, background)
	case p.columns <= g.W && p.rows <= g.H:
		ends := func(n, length int) []grid.Span { return []grid.Span{{Hi: n}, {Lo: length - n, Hi: length}} }
		regions = grid.Lattice{Columns: ends(p.columns, g.W), Rows: ends(p.rows, g.H)}.Regions()
	}
	if len(regions) < 2 || len(regions) > maxParts {
		return nil, background
	}
	var size image.Point
	for _, r := range regions {
		size = image.Pt(max(size.X, r.Box.Dx()), max(size.Y, r.Box.Dy()))
	}
	for _, r := range regions {
		part, shift := r.CutOut(g, background), size.Sub(r.Box.Size()).Div(2)
		if p.folded {
			middle := r.Box.Min.Add(r.Box.Max)
			part = grid.Flips(middle.X > g.W, middle.Y > g.H).Of(part)
		}
		canvas := grid.Filled(size.X, size.Y, background)
		canvas.Paste(part, shift)
		parts = append(parts, canvas)
	}
	return parts, background
}

// maxParts is the most parts that are combined. It sizes the tables that induction fills.
const maxParts = 32

// overlay stacks the parts, with the background transparent.
type overlay struct {
	split split
	order []int // the parts from the top down, counted from 1; nil for reading order
}

func (o *overlay) describe(s *syntax) {
	s.text("overlay:")
	o.split.describe(s)
	if s.option(o.order != nil, ":order=") {
		list(s, &o.order, ".", func(i *int, s *syntax) { number(s, i, 1, maxParts) })
	}
}

func (o *overlay) Cost() float64 { return 1.5 + 0.3*float64(len(o.order)+grid.OneIf(o.split.folded)) }

func (o *overlay) Apply(g grid.Grid) (grid.Grid, bool) {
	parts, background := o.split.of(g)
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
			if colour := part.At(x, y); colour != background {
				return colour
			}
		}
		return background
	})
}

// A statistic is a number that describes the cells at one place of all the parts.
type statistic uint8

const (
	foregroundParts statistic = iota // the number that are foreground
	backgroundParts                  // the number that are background
	extraColours                     // the number of colours, less one
	foregroundBits                   // a bit for each part that is foreground
	statistics
)

// An outcome is a fixed colour, or a way to choose one from the cells at one place of all the parts.
type outcome uint8

const (
	topInk outcome = grid.Colours + iota
	bottomInk
	commonestCell
	backgroundCell
	outcomes
)

var outcomeNames = append(slices.Clip(roleNames[:grid.Colours]), "first", "last", "commonest", "background")

// combine colours each place by looking up a statistic of the parts in a table. The last entry serves for all greater
// values.
type combine struct {
	split     split
	statistic statistic
	table     []outcome
}

func (m *combine) describe(s *syntax) {
	s.text("combine:")
	m.split.describe(s)
	s.text(":")
	enum(s, &m.statistic, []string{"inked=", "blank=", "colours=", "which="})
	list(s, &m.table, ".", func(o *outcome, s *syntax) { enum(s, o, outcomeNames) })
}

func (m *combine) Cost() float64 {
	return 1.5 + 0.4*float64(len(m.table)+grid.OneIf(m.split.folded)) + 0.1*float64(m.statistic)
}

// describeCell returns every statistic and outcome of the parts at cell i.
func describeCell(parts []grid.Grid, i int, background uint8) (keys [statistics]int, colours [outcomes]uint8) {
	var counts grid.Histogram
	colours = [outcomes]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, background, background, background, background}
	for k, part := range parts {
		colour := part.Cells[i]
		counts[colour]++
		if colour == background {
			continue
		}
		if keys[foregroundParts] == 0 {
			colours[topInk] = colour
		}
		colours[bottomInk] = colour
		keys[foregroundParts]++
		keys[foregroundBits] |= 1 << min(k, 4)
	}
	keys[backgroundParts], keys[extraColours], colours[commonestCell] = counts[background], counts.Colours()-1, counts.Commonest()
	return keys, colours
}

func (m *combine) Apply(g grid.Grid) (grid.Grid, bool) {
	parts, background := m.split.of(g)
	if parts == nil {
		return g, false
	}
	return grid.Draw(parts[0].W, parts[0].H, func(x, y int) uint8 {
		keys, colours := describeCell(parts, y*parts[0].W+x, background)
		return colours[m.table[min(keys[m.statistic], len(m.table)-1)]]
	})
}

func induceCombine(c *collector) {
	if !c.shrinks() {
		return
	}
	in, out := c.examples[0].Input, c.examples[0].Output
	splits := []split{{segmentation: panels}, {segmentation: squares}, {segmentation: objects}, {segmentation: layers}, {segmentation: clusters}}
	for gap := range 2 {
		splits = append(splits, split{segmentation: equalParts, columns: (in.W + gap) / (out.W + gap), rows: (in.H + gap) / (out.H + gap)})
	}
	if w, h, ok := c.fixedSize(); ok {
		splits = append(splits, split{segmentation: corners, columns: w, rows: h})
	}
	backgrounds := c.backgrounds()
	if shared := c.sharedColours(); len(shared) > 1 && !slices.Contains(backgrounds, shared[1]) {
		backgrounds = append(backgrounds, shared[1]) // in dense panels the background may not be the commonest colour
	}
	for _, p := range slices.Compact(splits) {
		for _, p.background = range backgrounds {
			for _, p.folded = range []bool{false, true} {
				if !c.combinations(p) {
					break
				}
			}
		}
	}
}

// combinations proposes the overlays and tables for one split, and reports whether its parts have the outputs' sizes.
func (c *collector) combinations(p split) bool {
	var votes [statistics][maxParts + 1][outcomes]int // how often each outcome is right, by statistic and its value
	var wins [maxParts][maxParts]int                  // how often one part shows over another
	most := 0                                         // the most parts in any example
	for _, e := range c.examples {
		parts, background := p.of(e.Input)
		if c.stopped() || parts == nil || !grid.SameSize(parts[0], e.Output) {
			return false
		}
		most = max(most, len(parts))
		for i, want := range e.Output.Cells {
			keys, colours := describeCell(parts, i, background)
			for t, key := range keys {
				for o, colour := range colours {
					votes[t][key][o] += grid.OneIf(colour == want)
				}
			}
			for a, upper := range parts {
				for b := 0; b < len(parts) && upper.Cells[i] == want && want != background; b++ {
					wins[a][b] += grid.OneIf(parts[b].Cells[i] != want && parts[b].Cells[i] != background)
				}
			}
		}
	}
	c.try(&overlay{split: p})
	c.try(&overlay{p, stacking(wins[:most])})
	for t := range statistics {
		if t != foregroundBits || most <= 3 {
			c.try(&combine{p, t, bestTable(votes[t][:])})
		}
	}
	return true
}

// stacking orders the parts from the top down, counted from 1. It takes next the part that the remaining ones hide
// least often.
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

// bestTable returns the outcome with the most votes for each value of a statistic. It leaves out final entries that the
// one before can stand for.
func bestTable(votes [][outcomes]int) (table []outcome) {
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
