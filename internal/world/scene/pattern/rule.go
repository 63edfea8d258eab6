// Package pattern finds the regularities of a matrix, a series or an odd one out.
//
// A feature is a measure of a role in each panel, such as the number of sides of the inner shape. A rule says
// that a feature follows a law along a course, such as a step along each row. The odds on a rule are those of
// its cost against how unlikely the given cells were to obey it by chance. A choice is weighed by the rules that it
// obeys and breaks (weigh.go). Rules on the ink itself need no parts (ink.go).
//
// The measures are declared in the files measure*.go, and the laws in law.go. No network takes part.
package pattern

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// A Puzzle is a matrix, a series or an odd one out, under several readings. An analogy is a matrix with a row
// for each example and one for the query. It is not safe for concurrent use.
type Puzzle struct {
	task.Layout
	Readings []*Reading
	// Inks has that of each panel, in the order of a reading's boards.
	Inks []*figure.Ink

	// explained, from 0 to 1, is how fully the rules confirm some role. [Puzzle.Rules] sets it.
	explained float64
}

// given returns the number of the boards that are cells, and not choices.
func (p *Puzzle) given() int {
	if p.Form == task.Odd {
		return 0
	}
	return p.Rows*p.Columns - 1
}

func (p *Puzzle) choices() int { return len(p.Inks) - p.given() }

// A Rule is a regularity of the given cells.
type Rule struct {
	*feature
	law    *law
	course *course
	// Odds is the logarithm of the odds that the puzzle's author meant it.
	Odds float64
	// Obeyed has a bit for each choice that obeys it.
	Obeyed uint64
	// chance is how likely a figure is to obey it by chance.
	chance float64
	// ink is set, in place of the feature, for a rule on the ink.
	ink *inkLaw
}

// String returns the rule's word, as "step:rows:sides.inner".
func (r *Rule) String() string {
	if r.ink != nil {
		return r.ink.name + ":" + r.course.name + ":ink"
	}
	word := r.law.name + ":" + r.course.name + ":" + r.word()
	if r.Name != figure.Outlines.String() {
		word += ":read=" + r.Name
	}
	return word
}

// Primitives declares the laws and the measures, for help and the manual.
func Primitives() (all []world.Primitive) {
	for _, l := range laws {
		all = append(all, world.Primitive{Name: l.name + ":COURSE:FEATURE", Family: "law", Doc: "The values " + l.phrase, Cost: l.cost})
	}
	for _, m := range measures {
		all = append(all, world.Primitive{Name: m.name + "[.ROLE]", Family: "measure", Doc: strings.TrimSuffix(role.Sentence(strings.Replace(m.noun, "%s", "the parts", 1)), "."), Cost: m.cost})
	}
	return all
}

// Rules returns all that hold in the given cells, and say something of the missing one.
func (p *Puzzle) Rules(ctx context.Context) (rules []*Rule) {
	if p.Form == task.Odd {
		return p.oddRules(ctx)
	}
	features := p.features(ctx, p.given())
	t := p.newTester()
	for _, f := range append(features, distinct(relations(features, p.given()), p.given())...) {
		if ctx.Err() != nil {
			break
		}
		if f.set == nil && !f.varies(f.values) || f.price+p.oddness(f) > mostPrice {
			continue
		}
		t.load(f)
		for i, c := range t.courses {
			for _, l := range t.laws[i] {
				if !f.changes && (l != laws[0] || i > 0) { // the other laws would only say the same
					break
				}
				if l.scales&f.scale != 0 && (f.other == nil || slices.Contains(relationLaws, l.name)) {
					if r := t.test(l, i); r != nil {
						r.course, rules = c, append(rules, r)
					}
				}
			}
		}
	}
	p.confirm(rules)
	return rules
}

// IsRule reports whether a word starts as a rule does.
func IsRule(word string) bool {
	fields := strings.Split(word, ":")
	return len(fields) > 2 && slices.ContainsFunc(laws, func(l *law) bool { return l.name == fields[0] })
}

// Parse reads a rule. It is nil if the given cells do not obey it.
func (p *Puzzle) Parse(word string) (*Rule, error) {
	text, name, named := strings.Cut(word, ":read=")
	if !named {
		name = figure.Outlines.String()
	}
	fields := strings.Split(text, ":")
	if len(fields) != 3 {
		return nil, fmt.Errorf("%.60q is not a rule of a %v (write LAW:COURSE:FEATURE)", word, p.Form)
	}
	t := p.newTester()
	c := slices.IndexFunc(t.courses, func(c *course) bool { return c.name == fields[1] })
	if c < 0 {
		return nil, fmt.Errorf("%.60q: this %v has no course %.20q", word, p.Form, fields[1])
	}
	if fields[2] == "ink" {
		return p.parseInkRule(fields[0], t.courses[c])
	}
	r := slices.IndexFunc(p.Readings, func(r *Reading) bool { return r.Name == name })
	if r < 0 {
		return nil, fmt.Errorf("%.60q: the pictures cannot be read as %.20q", word, name)
	}
	f, err := p.Readings[r].parseFeature(fields[2])
	if err != nil {
		return nil, err
	}
	l := slices.IndexFunc(t.laws[c], func(l *law) bool { return l.name == fields[0] && l.scales&f.scale != 0 })
	switch {
	case p.Form == task.Odd && fields[0] == laws[0].name:
		return p.oddRule(f), nil
	case l < 0 || p.Form == task.Odd:
		return nil, fmt.Errorf("%.60q: %.20q is no law that this feature can follow here", word, fields[0])
	}
	t.load(f)
	return t.test(t.laws[c][l], c), nil
}

// A tester tests laws on one feature at a time.
type tester struct {
	*Puzzle
	courses []*course
	laws    [][]*law // those that apply to each course
	lines   [][]line // of each course, over cells
	// places has, for each course and cell, the entry of its line that holds the cell's value.
	places [][]**value

	f     *feature
	cells []*value // nil if missing or not known
	// pool has each different value of the feature, with the number of panels that have it.
	pool  []*value
	times []float64
	novel value
}

func (p *Puzzle) newTester() *tester {
	t := &tester{Puzzle: p, courses: courses(p.Layout), cells: make([]*value, p.Rows*p.Columns)}
	for _, c := range t.courses {
		length := len(c.lines[0])
		t.laws = append(t.laws, slices.DeleteFunc(slices.Clone(laws), func(l *law) bool {
			return c.only != nil && !slices.Contains(c.only, l.name) || length < l.shortest || l.longest > 0 && length > l.longest || len(c.lines) < l.fewest
		}))
		lines, places := make([]line, len(c.lines)), make([]**value, len(t.cells))
		for i, cells := range c.lines {
			lines[i] = make(line, len(cells))
			for at, cell := range cells {
				places[cell] = &lines[i][at]
			}
		}
		t.lines, t.places = append(t.lines, lines), append(t.places, places)
	}
	return t
}

func (t *tester) load(f *feature) {
	t.f, t.pool, t.times = f, t.pool[:0], t.times[:0]
	f.fullPrice, f.changes, f.agreement = f.price+t.oddness(f), f.varies(f.values[:t.given()]), f.findAgreement(t.given())
	clear(t.cells)
	for i := range f.values {
		v := &f.values[i]
		if !v.known {
			continue
		}
		if i < t.Missing {
			t.cells[i] = v
		} else if i < t.given() {
			t.cells[i+1] = v
		}
		j := slices.IndexFunc(t.pool, func(w *value) bool { return f.equal(v, w) && math.Abs(v.number-w.number) <= v.tolerance/2 })
		if j < 0 {
			j, t.pool, t.times = len(t.pool), append(t.pool, v), append(t.times, 0)
		}
		t.times[j]++
	}
	t.novel = value{known: true, number: 1234.567, set: bitSet{0, 1 << 63}}
	for c := range t.courses {
		for cell, v := range t.cells {
			*t.places[c][cell] = v
		}
	}
}

// test returns the rule that the feature follows a law along a course, or nil if it does not or nothing follows from that.
func (t *tester) test(l *law, c int) *Rule {
	lines, places := t.lines[c], t.places[c]
	if !l.holds(t.f, lines) {
		return nil
	}
	r := &Rule{feature: t.f, law: l, course: t.courses[c]}
	missing := places[t.Missing]
	defer func() { *missing = nil }()
	if r.chance = t.chance(l, lines, missing, nil); r.chance == 1 {
		return nil
	}
	if *missing = &t.novel; l.name == "follows" && l.holds(t.f, lines) {
		return nil // the value before the missing one has not been seen before
	}
	for i := range t.choices() {
		if *missing = &t.f.values[t.given()+i]; (*missing).known && l.holds(t.f, lines) {
			r.Obeyed |= 1 << i
		}
	}
	// Each cell in turn is predicted from those before it.
	evidence := 0.0
	for _, place := range places {
		*place = nil
	}
	for cell, v := range t.cells {
		if v != nil {
			evidence -= math.Log(t.chance(l, lines, places[cell], v))
			*places[cell] = v
		}
	}
	r.Odds = t.odds(r, evidence)
	return r
}

// chance is how likely a value from another panel, or a new one, is to obey a law in one place. Own is the value that is there.
func (t *tester) chance(l *law, lines []line, place **value, own *value) float64 {
	const ownWeight, novelWeight = 0.6, 1.2 // in panels
	obeying, total := 0.0, novelWeight
	if *place = &t.novel; l.holds(t.f, lines) {
		obeying = novelWeight
	}
	for i, v := range t.pool {
		total += t.times[i]
		if *place = v; own != nil && t.f.equal(v, own) || l.holds(t.f, lines) {
			obeying += t.times[i]
		}
	}
	switch {
	case obeying == total:
		return 1
	case own != nil:
		obeying, total = obeying-1, total-1
	}
	return (max(obeying, 0) + ownWeight) / (total + ownWeight)
}
