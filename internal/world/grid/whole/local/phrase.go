package local

import (
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// Phrase says in plain words what the rule does, apart from its background.
func (l *Rule) Phrase() string {
	return syntax.Join(l.clauses, "; otherwise ", clause.phrase) +
		grid.If(l.anyWay, ", and likewise in the other three directions", "") + grid.If(l.repeated, ", again until nothing changes", "")
}

func (c clause) phrase() string {
	verb := grid.If(c.paint < firstFeature || c.paint == backgroundFeature.operand(), "make a cell ", "make a cell match ")
	return verb + c.paint.phrase(&features[self]) + grid.If(len(c.tests) > 0, " if ", "") + syntax.Join(c.tests, " and ", test.phrase)
}

func (t test) phrase() string {
	f := &features[t.feature]
	object := t.operand.phrase(f)
	if several, ok := strings.CutPrefix(f.phrase, "some "); ok && t.relation == isNot {
		return "no " + several + " is " + object
	}
	return f.phrase + []string{is: " is ", isNot: " is not ", atMost: " is at most ", exceeds: " is more than "}[t.relation] + object
}

// phrase names an operand that is compared with a feature.
func (o operand) phrase(with *feature) string {
	switch f, ok := o.feature(); {
	case ok && f == self:
		return "its own colour"
	case ok:
		return features[f].phrase
	case int(o) < len(with.values):
		return with.values[o]
	}
	return grid.If(with.kind <= someColours, "colour ", "") + o.String()
}
