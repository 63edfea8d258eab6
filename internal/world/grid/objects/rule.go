package objects

import (
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// A clause is one layer of a rule.
type clause struct {
	segmentation *segmentation
	filter       []condition // all must hold
	action       *action
	ink          *ink
	clip         clip
	// doubt is what the clause costs for resting on few objects or examples. It is not written.
	doubt float64
}

// A rule paints its clauses on the input, first to last.
type rule struct {
	ground  grid.Role
	clauses []clause
	// surprise is what the rule costs for treating the queries unlike the examples. It is not written.
	surprise float64
}

const (
	prefix     = "objects:"
	maxClauses = 7
	// maxConditions bounds a filter that a person wrote. The search needs two.
	maxConditions = 8
	clauseCost    = 0.8
	// reuse is the share of its cost that a choice has when another clause made it already.
	reuse = 0.3
)

// Apply implements grid.Rule.
func (r rule) Apply(g grid.Grid) (grid.Grid, bool) {
	return r.paint(newScene(g, r.ground))
}

// maxPainted bounds the strokes of a rule on one grid: enough to paint the largest 64 times over.
const maxPainted = 64 * grid.MaxSide * grid.MaxSide

func (r rule) paint(s *scene) (grid.Grid, bool) {
	out, room := s.Clone(), maxPainted
	var p pen
	for _, c := range r.clauses {
		for _, o := range c.selection(s.view(c.segmentation)) {
			colour := c.ink.of(o)
			if colour == noInk {
				continue
			}
			p.object, p.strokes = o, p.strokes[:0]
			c.action.draw(&p)
			room -= len(p.strokes)
			if room < 0 {
				return s.Grid, false
			}
			for _, st := range p.strokes {
				if colour != asDrawn {
					st.colour = colour
				}
				if c.clip.allows(s.Cells[st.cell] == s.ground) {
					out.Cells[st.cell] = st.colour
				}
			}
		}
	}
	return out, true
}

func (c clause) selection(v *view) []*object {
	chosen := slices.Clone(v.objects)
	for _, cond := range c.filter {
		passed := grid.NewBits(len(v.objects))
		cond.mark(passed, 0, v)
		chosen = slices.DeleteFunc(chosen, func(o *object) bool { return !passed.Has(o.id) })
	}
	return chosen
}

// Cost implements grid.Rule.
func (r rule) Cost() float64 {
	cost := r.surprise
	for i, c := range r.clauses {
		cost += c.cost(r.clauses[i+1:])
	}
	return max(cost, 1)
}

// cost is what the clause adds to those above it.
func (c clause) cost(above []clause) float64 {
	cost := c.doubt + drawingCost(c.segmentation, c.action, above) + c.ink.cost + clips[c.clip].cost
	for _, cond := range c.filter {
		cost += conditionCost(cond, above)
	}
	return cost + pairCost*float64(max(len(c.filter)-1, 0))
}

// drawingCost is the cost of a clause before its filter and ink, given the clauses chosen so far.
func drawingCost(s *segmentation, a *action, chosen []clause) float64 {
	cut, draw := s.cost+0.2, a.cost+clauseCost-0.2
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

// conditionCost makes a repeated condition cheap, and also a table of one property's values.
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
	if r.ground != grid.Commonest {
		words = append(words, "on="+strconv.Itoa(int(r.ground)))
	}
	for _, c := range r.clauses {
		words = append(words, c.String())
	}
	return prefix + strings.Join(words, "+")
}

func (c clause) String() string {
	filter := "all"
	for i, cond := range c.filter {
		if i == 0 {
			filter = cond.String()
		} else {
			filter += "*" + cond.String()
		}
	}
	fields := []string{c.segmentation.name, filter, c.action.name, c.ink.name}
	if c.clip != anywhere {
		fields = append(fields, clips[c.clip].name)
	}
	return strings.Join(fields, "/")
}
