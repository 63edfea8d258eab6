package objects

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// A clause draws an action, in an ink, for the objects of a segmentation that pass a filter.
type clause struct {
	segmentation *segmentation
	filter       []condition // all must hold
	action       *action
	ink          *ink
	clip         clip
	// penalty is added to the cost of a clause that few objects or examples support. It is not part of the printed
	// rule.
	penalty float64
}

// A rule paints its clauses on the input, first to last.
type rule struct {
	background grid.Role
	clauses    []clause
	// tiled is set if the rule sees each tile of a ruled grid as one cell. See tiles.go.
	tiled bool
	// penalty is added to the cost of a rule that changes the queries unlike the examples. It is not part of the printed rule.
	penalty float64
}

const (
	maxClauses = 7
	// maxConditions bounds a filter that a person wrote. The search needs two.
	maxConditions = 8
	// clauseCost is the cost of a clause before its entries. Of that, segmentationCost is waived if another clause has
	// the same segmentation.
	clauseCost, segmentationCost = 0.8, 0.2
	// reuse is the share of its cost that an action or condition keeps when another clause has it too.
	reuse = 0.3
)

// Apply implements grid.Rule.
func (r rule) Apply(g grid.Grid) (grid.Grid, bool) {
	if !r.tiled {
		return r.paint(newBoard(g, r.background))
	}
	lattice, tiles, ok := findTiles(g)
	if !ok {
		return g, false
	}
	tiles, _ = r.paint(newBoard(tiles, r.background))
	return lattice.Expand(tiles, g), true
}

// maxPainted bounds the writes of a rule on one grid: enough to paint the largest grid 64 times over.
const maxPainted = 64 * grid.MaxSide * grid.MaxSide

// paint draws the clauses on a copy of a board's grid. It reports false if that would exceed maxPainted.
func (r rule) paint(b *board) (grid.Grid, bool) {
	out, room := b.Clone(), maxPainted
	var p painter
	for _, c := range r.clauses {
		for _, o := range c.selection(b.segment(c.segmentation)) {
			colour := c.ink.of(o)
			if colour == noInk {
				continue
			}
			p.object, p.writes = o, p.writes[:0]
			c.action.draw(&p)
			room -= len(p.writes)
			if room < 0 {
				return b.Grid, false
			}
			for _, w := range p.writes {
				if colour != asDrawn {
					w.colour = colour
				}
				if c.clip.allows(b.Cells[w.cell] == b.background) {
					out.Cells[w.cell] = w.colour
				}
			}
		}
	}
	return out, true
}

func (c clause) selection(pt *partition) []*object {
	chosen := slices.Clone(pt.objects)
	for _, cond := range c.filter {
		passed := grid.NewBits(len(pt.objects))
		cond.mark(passed, 0, pt)
		chosen = slices.DeleteFunc(chosen, func(o *object) bool { return !passed.Has(o.id) })
	}
	return chosen
}

// Cost implements grid.Rule. A grid is seldom ruled into tiles by chance, so being tiled adds nothing.
func (r rule) Cost() float64 {
	cost := r.penalty
	for i, c := range r.clauses {
		cost += c.cost(r.clauses[i+1:])
	}
	return max(cost, 1)
}

// cost is what the clause adds to the cost of a rule, given the clauses that paint over it.
func (c clause) cost(above []clause) float64 {
	cost := c.penalty + drawingCost(c.segmentation, c.action, above) + c.ink.cost + clips[c.clip].cost
	for _, cond := range c.filter {
		cost += conditionCost(cond, above)
	}
	return cost + pairCost*float64(max(len(c.filter)-1, 0))
}

// drawingCost is the cost of a clause before its filter and ink, given the clauses chosen so far.
func drawingCost(s *segmentation, a *action, chosen []clause) float64 {
	cut, draw := s.cost+segmentationCost, a.cost+clauseCost-segmentationCost
	for _, c := range chosen {
		if c.segmentation == s {
			cut = 0
			if c.action.name == a.name {
				draw = reuse * (a.cost + clauseCost)
			}
		}
	}
	return cut + draw
}

// conditionCost discounts a condition that a chosen clause has too. It gives a smaller discount if only the property is
// the same, as in a rule with one clause for each size.
func conditionCost(cond condition, chosen []clause) float64 {
	share := 1.0
	for _, c := range chosen {
		for _, other := range c.filter {
			if other.property == cond.property && other.test == cond.test && other.argument == cond.argument {
				share = reuse
			} else if other.property == cond.property {
				share = min(share, 2*reuse)
			}
		}
	}
	return share * cond.cost()
}

// String implements grid.Rule.
func (r rule) String() string {
	var words []string
	if r.background != grid.Commonest {
		words = append(words, "on="+strconv.Itoa(int(r.background)))
	}
	for _, c := range r.clauses {
		words = append(words, c.String())
	}
	return prefix(r.tiled) + strings.Join(words, "+")
}

// prefix is how the word of a rule begins.
func prefix(tiled bool) string {
	if tiled {
		return "tiles:"
	}
	return "objects:"
}

func (c clause) String() string {
	var conditions []string
	for _, cond := range c.filter {
		conditions = append(conditions, cond.String())
	}
	fields := []string{c.segmentation.name, cmp.Or(strings.Join(conditions, "*"), "all"), c.action.name, c.ink.name}
	if c.clip != anywhere {
		fields = append(fields, clips[c.clip].name)
	}
	return strings.Join(fields, "/")
}
