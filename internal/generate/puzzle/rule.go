package puzzle

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Rule is a kind of rule.
type Rule string

// The kinds that say what changes.
const (
	Turn     Rule = "turn"
	Mirror   Rule = "mirror"
	Size     Rule = "size"
	Stretch  Rule = "stretch"
	Shape    Rule = "shape"
	Fill     Rule = "fill"
	Line     Rule = "line"
	Sides    Rule = "sides"
	Count    Rule = "count"
	Add      Rule = "add"
	Remove   Rule = "remove"
	Copy     Rule = "copy"
	Cut      Rule = "cut"
	Join     Rule = "join"
	Inside   Rule = "inside"
	Depth    Rule = "depth"
	Move     Rule = "move"
	Order    Rule = "order"
	Parts    Rule = "parts"
	Exchange Rule = "exchange"
	Cycle    Rule = "cycle"
	Link     Rule = "link"
	Symmetry Rule = "symmetry"
)

// The kinds that say how a trait runs through a matrix or a series.
const (
	Constant     Rule = "constant"
	Step         Rule = "step"
	EachOnce     Rule = "each-once"
	Sum          Rule = "sum"
	Difference   Rule = "difference"
	Union        Rule = "union"
	Intersection Rule = "intersection"
	Xor          Rule = "xor"
	Growing      Rule = "growing"
	Alternation  Rule = "alternation"
)

var ruleDocs = map[Rule]string{
	Turn:     "A part, a group or the whole figure turns",
	Mirror:   "It is flipped, or one figure is the mirror image of the rest",
	Size:     "It grows or shrinks",
	Stretch:  "Its width or height changes",
	Shape:    "One outline replaces another",
	Fill:     "White, grey, black, a colour, stripes or dots",
	Line:     "Thin, thick or dashed lines",
	Sides:    "The number of sides or points",
	Count:    "The number of marks",
	Add:      "A part is added",
	Remove:   "A part is taken away",
	Copy:     "Parts are doubled or tripled",
	Cut:      "A shape is cut into pieces",
	Join:     "Pieces are joined",
	Inside:   "A part goes into or out of another",
	Depth:    "Front and back",
	Move:     "Marks move round a frame, a grid or a pie",
	Order:    "Parts are put in order of size",
	Parts:    "Which lines, places or parts are present",
	Exchange: "Two parts swap a trait, or their places",
	Cycle:    "Three parts pass a trait round",
	Link:     "One trait is set by another",
	Symmetry: "All figures but one are symmetrical, or only one is",

	Constant:     "A trait is the same along each row or column",
	Step:         "The same change is made at each step",
	EachOnce:     "Each row has each value once",
	Sum:          "Two numbers add up to the third",
	Difference:   "The second number, or set of parts, is taken from the first",
	Union:        "The third figure has the parts of both the others",
	Intersection: "It has the parts that they share",
	Xor:          "It has the parts that they do not share",
	Growing:      "Each step is larger than the last",
	Alternation:  "Two or three values take turns",
}

// Rules lists every kind of rule, in alphabetical order.
func Rules() []Rule { return slices.Sorted(maps.Keys(ruleDocs)) }

// Doc says what the rule means. It is empty if there is no such rule.
func (r Rule) Doc() string { return ruleDocs[r] }

// A statement is one rule of one puzzle.
type statement struct {
	rules  []Rule
	points int // what it adds to the difficulty
	// scope says where the clause holds, as "along each row" does. It may be empty.
	scope, clause string
}

func (s statement) stated() statement { return s }

// pickByRule picks a kind of rule and then one of its candidates, so that a kind with many is no more common.
func pickByRule[T interface{ stated() statement }](rng *rand.Rand, candidates []T) T {
	var kinds []Rule
	for _, c := range candidates {
		if kind := c.stated().rules[0]; !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	kind := pick(rng, kinds)
	return pick(rng, where(candidates, func(c T) bool { return c.stated().rules[0] == kind }))
}

// explain sets the puzzle's rules, and its explanation, which has a sentence for each scope.
func (p *Puzzle) explain(statements []statement) {
	var scopes, sentences []string
	clauses := map[string][]string{}
	for _, s := range statements {
		if clauses[s.scope] == nil {
			scopes = append(scopes, s.scope)
		}
		clauses[s.scope] = append(clauses[s.scope], s.clause)
		p.Rules = append(p.Rules, s.rules...)
	}
	for _, scope := range scopes {
		all := clauses[scope]
		if len(all) > 1 {
			all[len(all)-1] = "and " + all[len(all)-1]
		}
		if scope != "" {
			all = slices.Insert(all, 0, scope)
		}
		text := strings.Join(all, ", ")
		sentences = append(sentences, strings.ToUpper(text[:1])+text[1:]+".")
	}
	slices.Sort(p.Rules)
	p.Rules, p.Explanation = slices.Compact(p.Rules), strings.Join(sentences, " ")
}
