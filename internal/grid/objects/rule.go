package objects

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/grid"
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
	ground  background
	clauses []clause
	// surprise is what the rule costs for treating the queries unlike the examples. It is not written.
	surprise float64
}

const (
	prefix     = "objects:"
	maxClauses = 7
	clauseCost = 0.8
	// reuse is the share of its cost that a choice has when another clause made it already.
	reuse = 0.3
)

// Apply implements grid.Rule.
func (r rule) Apply(g grid.Grid) (grid.Grid, bool) {
	return r.paint(newScene(g, r.ground)), true
}

func (r rule) paint(s *scene) grid.Grid {
	out := s.Clone()
	var p pen
	for _, c := range r.clauses {
		for _, o := range c.selection(s.view(c.segmentation)) {
			colour := c.ink.of(o)
			if colour == noInk {
				continue
			}
			p.object, p.strokes = o, p.strokes[:0]
			c.action.draw(&p)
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
	return out
}

func (c clause) selection(v *view) []*object {
	chosen := slices.Clone(v.objects)
	for _, cond := range c.filter {
		passed := newSet(len(v.objects))
		cond.mark(passed, 0, v)
		chosen = slices.DeleteFunc(chosen, func(o *object) bool { return !passed.has(o.id) })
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
	if r.ground != varying {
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

func parse(word string) (grid.Rule, error) {
	text, ok := strings.CutPrefix(word, prefix)
	if !ok {
		return nil, nil
	}
	r, err := parseRule(word, text)
	if err != nil {
		return nil, err
	}
	return r, nil
}

// parseRule reads the text of a word after its prefix.
func parseRule(word, text string) (rule, error) {
	r := rule{ground: varying}
	words := strings.Split(text, "+")
	if colour, ok := strings.CutPrefix(words[0], "on="); ok {
		if len(colour) != 1 || colour[0] < '0' || colour[0] > '9' {
			return r, fmt.Errorf("%s: the background %q is not a colour from 0 to 9", word, colour)
		}
		r.ground, words = background(colour[0]-'0'), words[1:]
	}
	if len(words) == 0 || len(words) > maxClauses {
		return r, fmt.Errorf("%s: has %d clauses; write 1 to %d", word, len(words), maxClauses)
	}
	for i, w := range words {
		c, err := parseClause(w)
		if err != nil {
			return r, fmt.Errorf("%s: clause %d: %w (see docs/grid-primitives.md)", word, i+1, err)
		}
		r.clauses = append(r.clauses, c)
	}
	return r, nil
}

func parseClause(word string) (c clause, err error) {
	fields := strings.Split(word, "/")
	if len(fields) != 4 && len(fields) != 5 {
		return c, fmt.Errorf("%q is not segmentation/filter/action/ink", word)
	}
	var ok bool
	if c.segmentation, ok = named(segmentations, fields[0]); !ok {
		return c, fmt.Errorf("unknown segmentation %q", fields[0])
	}
	if fields[1] != "all" {
		for w := range strings.SplitSeq(fields[1], "*") {
			cond, ok := parseCondition(w)
			if !ok {
				return c, fmt.Errorf("unknown condition %q", w)
			}
			c.filter = append(c.filter, cond)
		}
	}
	if c.action, ok = parseAction(fields[2]); !ok {
		return c, fmt.Errorf("unknown action %q", fields[2])
	}
	if c.ink, ok = named(inks, fields[3]); !ok {
		return c, fmt.Errorf("unknown ink %q", fields[3])
	}
	if len(fields) == 5 {
		i := slices.IndexFunc(clips[:], func(t term) bool { return t.name == fields[4] })
		if i <= int(anywhere) {
			return c, fmt.Errorf("%q is neither behind nor on-figures", fields[4])
		}
		c.clip = clip(i)
	}
	return c, nil
}

func (t term) word() string { return t.name }

// named finds an entry of a table.
func named[T interface{ word() string }](table []T, name string) (entry T, ok bool) {
	if i := slices.IndexFunc(table, func(e T) bool { return e.word() == name }); i >= 0 {
		return table[i], true
	}
	return entry, false
}
