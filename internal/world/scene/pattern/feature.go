package pattern

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// A Reading is all the panels of a puzzle, read in one way.
type Reading struct {
	Name string
	// Cost is in nats, and is higher for a reading that fits the pictures less well.
	Cost  float64
	Kinds *figure.Catalogue
	// Boards has those of the given cells, and then of the choices.
	Boards []role.Board

	classes   *classes
	junctions map[*role.Item]junctions // by a board's first item
	universes map[string]*universe
}

// classes numbers the different values that a reading's items have.
type classes struct {
	kinds                         numbering[*figure.Kind]
	names                         numbering[string]
	fills, lines, parts, outlines clustering
	// mostSides is that of any polygon, and at least 6. A circle counts as having one more.
	mostSides  int
	hasCircles bool
}

type numbering[T comparable] map[T]int

func (n numbering[T]) of(v T) int {
	if _, ok := n[v]; !ok {
		n[v] = len(n)
	}
	return n[v]
}

// A clustering puts each item in the class of the nearest earlier one, if that is within a distance of 1.
type clustering struct {
	distance func(a, b *role.Item) float64
	first    []*role.Item
	class    map[*role.Item]int
}

func (c *clustering) of(it *role.Item) int {
	class, ok := c.class[it]
	if ok {
		return class
	}
	class, least := len(c.first), 1.0
	for i, other := range c.first {
		if d := c.distance(it, other); d <= least {
			class, least = i, d
		}
	}
	if class == len(c.first) {
		c.first = append(c.first, it)
	}
	if c.class == nil {
		c.class = map[*role.Item]int{}
	}
	c.class[it] = class
	return class
}

func (r *Reading) prepare() {
	if r.classes != nil {
		return
	}
	outlines := func(a, b *role.Item) (d float64) {
		if a.Kind != b.Kind {
			return figure.Different
		}
		for _, t := range []role.Trait{role.Place, role.Size, role.Facing} {
			if d <= 1 {
				d = max(d, t.Distance(a, b, r.Kinds.Pixel, false))
			}
		}
		return d
	}
	c := &classes{kinds: numbering[*figure.Kind]{}, names: numbering[string]{}, mostSides: 6}
	c.fills.distance, c.outlines.distance = role.FillDistance, outlines
	c.lines.distance = func(a, b *role.Item) float64 { return a.Line.Distance(b.Line) }
	c.parts.distance = func(a, b *role.Item) float64 {
		if d := outlines(a, b); d > 1 {
			return d
		}
		return max(role.FillDistance(a, b), a.Line.Distance(b.Line))
	}
	for _, b := range r.Boards {
		for i := range b {
			it := &b[i]
			c.mostSides, c.hasCircles = max(c.mostSides, it.Kind.Sides), c.hasCircles || it.Kind.Name == "circle"
			// Classes depend on the order of their first members, so that is fixed, whichever features are measured.
			for _, classes := range []*clustering{&c.fills, &c.lines, &c.parts, &c.outlines} {
				classes.of(it)
			}
		}
	}
	r.classes, r.junctions, r.universes = c, map[*role.Item]junctions{}, map[string]*universe{}
}

// A feature is a measure of a role, with its value in every panel.
type feature struct {
	*Reading
	*measure
	on     role.Selector
	picked []role.Set
	values []value
	// price is the cost of the reading, the selector and the measure together, in nats.
	price float64
	// fullPrice adds its oddness. Changes reports that it varies among the given cells, and agreement is
	// from [feature.findAgreement]. They are set when it is tested.
	fullPrice float64
	changes   bool
	agreement string
	// other is set if the feature relates two features, which are this one's first and other.
	first, other *feature

	universe  *universe
	moveCache map[[2]*value]bitSet
}

func (r *Reading) newFeature(m *measure, s role.Selection) *feature {
	f := &feature{Reading: r, measure: m, on: s.Selector, picked: s.Picked, price: r.Cost + measureShare*m.cost + selectorShare*s.Cost}
	if m.scale == places {
		f.universe = r.universeOf(s)
	}
	f.values = make([]value, len(r.Boards))
	for i, b := range r.Boards {
		f.values[i] = m.of(f, b, s.Picked[i])
	}
	if m.levelled {
		countLevels(f.values)
	}
	return f
}

// universeOf collects the places of a role's items, and of others of their kinds and sizes, such as the white cells beside black ones.
func (r *Reading) universeOf(s role.Selection) *universe {
	var models []*role.Item
	like := func(it *role.Item) bool {
		return slices.ContainsFunc(models, func(m *role.Item) bool {
			return m.Kind == it.Kind && m.Nesting == it.Nesting && role.SizeDistance(m.Size, it.Size, r.Kinds.Pixel) <= role.Visible
		})
	}
	for i, b := range r.Boards {
		for j := range s.Picked[i].All() {
			if !like(&b[j]) {
				models = append(models, &b[j])
			}
		}
	}
	var key []byte
	sets := make([]role.Set, len(r.Boards))
	for i, b := range r.Boards {
		sets[i] = b.Where(like)
		key = binary.AppendUvarint(key, uint64(sets[i]))
	}
	u, ok := r.universes[string(key)]
	if !ok {
		u = new(universe)
		for i, b := range r.Boards {
			for j := range sets[i].All() {
				u.add(b[j].Centre)
			}
		}
		r.universes[string(key)] = u
	}
	return u
}

// word names the feature in a program, as "sides.inner".
func (f *feature) word() string {
	if f.scale == pair {
		return f.first.word() + "/" + f.other.word()
	}
	if f.other != nil {
		return f.first.word() + "=" + f.other.word()
	}
	if f.on.Name == role.Everything.Name {
		return f.name
	}
	return f.name + "." + f.on.Name
}

func (r *Reading) parseFeature(word string) (*feature, error) {
	r.prepare()
	if i := strings.IndexAny(word, "=/"); i >= 0 && !strings.ContainsAny(word[i+1:], "=/") {
		first, second, join := word[:i], word[i+1:], relate
		if word[i] == '/' {
			join = paired
		}
		f, err := r.parseFeature(first)
		g, otherErr := r.parseFeature(second)
		if err := cmp.Or(err, otherErr); err != nil {
			return nil, err
		}
		if related := join(f, g); related != nil {
			return related, nil
		}
		return nil, fmt.Errorf("%.40q and %.40q cannot be compared", first, second)
	}
	name, on, selects := strings.Cut(word, ".")
	i := slices.IndexFunc(measures, func(m *measure) bool { return m.name == name })
	if i < 0 {
		return nil, fmt.Errorf("%.40q is not a measure of figures (the manual's page on puzzles lists them)", name)
	}
	s := role.Everything
	if selects {
		var err error
		if s, err = role.Parse(on, r.Kinds); err != nil {
			return nil, err
		}
	}
	return r.newFeature(measures[i], s.On(r.Boards)), nil
}

// features returns the cheapest feature for each different list of values, the cheapest first.
// Only roles that most of the first given boards have are measured, but for their number and their sets.
func (p *Puzzle) features(ctx context.Context, given int) (all []*feature) {
	const pairLimit, mostRoles = 4.2, 48
	leastBoards := 3
	if p.Form == task.Odd {
		leastBoards = given - 1
	}
	for _, r := range p.Readings {
		r.prepare()
		selections := role.Selections(r.Boards, pairLimit, leastBoards)
		for _, s := range selections[:min(len(selections), mostRoles)] {
			present := 0
			for _, picked := range s.Picked[:given] {
				present += min(picked.Len(), 1)
			}
			for _, m := range measures {
				if ctx.Err() == nil && present > 0 && (2*present > given || m.name == "count" || m.scale&sets != 0) {
					all = append(all, r.newFeature(m, s))
				}
			}
		}
	}
	return distinct(all, given)
}

// distinct drops the features that are seldom known, and those that have the same values as a cheaper one.
func distinct(all []*feature, given int) []*feature {
	slices.SortStableFunc(all, func(a, b *feature) int { return cmp.Compare(a.price, b.price) })
	seen := map[string]bool{}
	var key []byte
	return slices.DeleteFunc(all, func(f *feature) bool {
		known := 0
		for _, v := range f.values[:given] {
			if v.known {
				known++
			}
		}
		if 2*known <= given {
			return true
		}
		key = f.appendKey(key[:0])
		repeat := seen[string(key)]
		seen[string(key)] = true
		return repeat
	})
}

// appendKey appends text that is the same for two features if every law treats them alike.
func (f *feature) appendKey(key []byte) []byte {
	key = binary.AppendUvarint(key, uint64(f.scale))
	if f.set != nil { // drawing needs each role's own features
		key = append(key, f.word()+f.Name...)
	}
	for i := range f.values {
		switch v := &f.values[i]; {
		case !v.known:
			key = append(key, '?')
		case f.scale&sets != 0:
			key = binary.AppendUvarint(binary.AppendUvarint(key, v.set[0]), v.set[1])
		case f.scale == nominal:
			key = append(key, byte(slices.IndexFunc(f.values, func(w value) bool { return w.known && w.number == v.number })))
		case f.scale == pair:
			key = append(key, byte(v.number), byte(v.second))
		case f.scale == pose:
			key = binary.AppendVarint(key, int64(v.item.Facing.Angle()))
		default:
			key = binary.AppendVarint(key, int64(math.Round(1000*v.number)))
		}
	}
	return key
}

// varies reports whether the feature is not the same in all of some panels.
func (f *feature) varies(values []value) bool {
	for i := range values {
		if values[i].known != values[0].known || values[i].known && !f.equal(&values[i], &values[0]) {
			return true
		}
	}
	return false
}
