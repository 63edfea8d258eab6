package edit

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// A reference leads from an item to another one on its board.
type reference struct {
	name, phrase string
	cost         float64
	// find returns the other item's index, or -1.
	find func(site) int
	// selector is set if the reference is to the item with a role, whichever item it starts from.
	selector *role.Selector
	// permutes is set if the items pass their values round among themselves.
	permutes bool
}

// using returns a function for [action.apply] that calls f only if the other item is there.
func (r *reference) using(f func(it, other *role.Item, at site)) func(*role.Item, site) {
	return func(it *role.Item, at site) {
		if i := r.find(at); i >= 0 {
			f(it, &at.Board[i], at)
		}
	}
}

var self = &reference{name: "self", phrase: "what was there", find: func(s site) int { return s.index }}

// relative lists the references that depend on the item that they start from.
var relative = append([]*reference{
	{name: "container", phrase: "the shape around it", cost: 1.5, find: container},
	{name: "content", phrase: "the shape inside it", cost: 1.5, find: content},
	{name: "nearest", phrase: "its nearest neighbour", cost: 2.5, find: neighbour},
}, orderReferences()...)

func container(s site) int {
	if s.index < 0 {
		return -1
	}
	return s.Board[s.index].Container
}

func content(s site) int {
	if s.index < 0 {
		return -1
	}
	return slices.IndexFunc(s.Board, func(it role.Item) bool { return it.Container == s.index })
}

func neighbour(s site) int {
	best, least := -1, math.Inf(1)
	for i := 0; i < len(s.Board) && s.index >= 0; i++ {
		if d := s.Board[i].Centre.Distance(s.Board[s.index].Centre); i != s.index && d < least {
			best, least = i, d
		}
	}
	return best
}

// An order sorts the items of a board.
type order struct {
	name, phrase string
	// key is given the centre of the items.
	key func(it *role.Item, centre geom.Vec) float64
	// nested is set if the order takes in all the items, and not only those in the same container.
	nested bool
}

var orders = [...]order{
	{"size", "from the outside in", func(it *role.Item, _ geom.Vec) float64 { return -it.Area() }, true},
	{"across", "from left to right", func(it *role.Item, _ geom.Vec) float64 { return it.Box.Centre().X }, false},
	{"down", "from top to bottom", func(it *role.Item, _ geom.Vec) float64 { return it.Box.Centre().Y }, false},
	{"clockwise", "going clockwise", func(it *role.Item, centre geom.Vec) float64 { return it.Box.Centre().Sub(centre).Angle() }, false},
}

// ranking returns, in order, the items that are ordered together with the site's own, and its place among them.
func (s site) ranking(o int) (ranked []int, rank int) {
	if s.index < 0 {
		return nil, -1
	}
	key := [2]int{o, s.index}
	ranked, ok := s.rankings[key]
	if !ok {
		own := &s.Board[s.index]
		among := s.Where(func(it *role.Item) bool {
			return it.Shape.Closed() == own.Shape.Closed() && (orders[o].nested || it.Container == own.Container)
		})
		centre := s.Bounds(among).Centre()
		if orders[o].name == "clockwise" {
			among &= s.Where(func(it *role.Item) bool { return it.Box.Centre().Distance(centre) > 2*role.PlaceTolerance })
		}
		ranked = slices.SortedStableFunc(among.All(), func(i, j int) int {
			return cmp.Compare(orders[o].key(&s.Board[i], centre), orders[o].key(&s.Board[j], centre))
		})
		// The items of a row have no order from top to bottom, nor those of a column from left to right.
		if name := orders[o].name; (name == "across" || name == "down") && len(ranked) > 1 {
			if first, last := &s.Board[ranked[0]], &s.Board[ranked[len(ranked)-1]]; orders[o].key(last, centre)-orders[o].key(first, centre) < role.PlaceTolerance {
				ranked = nil
			}
		}
		s.rankings[key] = ranked
	}
	return ranked, slices.Index(ranked, s.index)
}

func orderReferences() (all []*reference) {
	for o, by := range orders {
		add := func(name, phrase string, cost float64, step func(rank, n int) int) {
			find := func(s site) int {
				ranked, rank := s.ranking(o)
				if rank < 0 {
					return -1
				}
				return ranked[step(rank, len(ranked))%len(ranked)]
			}
			all = append(all, &reference{name: name + "-" + by.name, phrase: phrase + ", " + by.phrase, cost: cost + 0.02*float64(o), find: find, permutes: true})
		}
		if by.name == "clockwise" {
			add("opposite", "the opposite one", 2, func(rank, n int) int { return rank + n/2 })
		} else {
			add("reverse", "the one in the opposite place", 1.4, func(rank, n int) int { return n - 1 - rank })
		}
		add("next", "the next one", 1.7, func(rank, _ int) int { return rank + 1 })
		add("previous", "the one before", 1.7, func(rank, n int) int { return rank + n - 1 })
		if by.name == "across" || by.name == "down" {
			all = append(all, sortedBySize(o, "growing", -1), sortedBySize(o, "shrinking", 1))
		}
	}
	return all
}

// sortedBySize leads to the item whose rank in an order is this one's rank in size.
func sortedBySize(o int, name string, sign float64) *reference {
	find := func(s site) int {
		ranked, _ := s.ranking(o)
		if ranked == nil {
			return -1
		}
		bySize := slices.SortedStableFunc(slices.Values(ranked), func(i, j int) int {
			return cmp.Compare(sign*s.Board[j].Box.Size().Length(), sign*s.Board[i].Box.Size().Length())
		})
		return ranked[slices.Index(bySize, s.index)]
	}
	return &reference{name: name + "-" + orders[o].name, phrase: name + " in size " + orders[o].phrase, cost: 2.6, find: find}
}

// selectorReference leads to the first item that a selector picks.
func selectorReference(s role.Selector) *reference {
	find := func(at site) int {
		if picked := at.pick(s); picked != 0 {
			return picked.First()
		}
		return -1
	}
	return &reference{name: s.Name, phrase: "the " + fmt.Sprintf(s.Phrase, "shape"), cost: s.Cost, find: find, selector: &s}
}

// reference reads a reference, and charges for it.
func (a *arguments) reference(of *action) *reference {
	name, r := a.text(), self
	if i := slices.IndexFunc(relative, func(r *reference) bool { return r.name == name }); i >= 0 {
		r = relative[i]
	} else if name != self.name {
		s, err := role.Parse(name, a.Kinds)
		if a.require(err == nil); err == nil {
			r = selectorReference(s)
		}
	}
	of.cost, of.reference = of.cost+r.cost, r
	return r
}

// referencesTo names the references that lead from the site to an item for which f holds.
func (s site) referencesTo(withSelf bool, f func(*role.Item) bool) (names []string) {
	wanted := s.Where(f)
	if s.index >= 0 && wanted.Has(s.index) {
		names = when(withSelf, self.name)
		wanted &^= 1 << s.index
	}
	for _, r := range slices.Concat(relative, s.references) {
		if wanted == 0 {
			break
		}
		if i := r.find(s); i >= 0 && wanted.Has(i) {
			names = append(names, r.name)
		}
	}
	return names
}

// plainReferences yields the few cheapest references to other items by their roles.
func (s site) plainReferences() iter.Seq2[*reference, *role.Item] {
	const most = 3
	return func(yield func(*reference, *role.Item) bool) {
		n := 0
		for _, r := range s.references {
			if i := r.find(s); i >= 0 && i != s.index {
				if n++; n > most || !yield(r, &s.Board[i]) {
					return
				}
			}
		}
	}
}

// takeVerbs returns a verb for each trait that one part can take from another.
func takeVerbs() (all []*verb) {
	for _, t := range []role.Trait{role.Shape, role.Size, role.Place, role.Fill, role.Line, role.Count} {
		all = append(all, &verb{
			name: "take-" + t.String(), usage: ":PART", cost: 1.5, trait: t,
			doc: "Gives each part that trait of another",
			propose: func(_, to *role.Item, at site) []string {
				return at.referencesTo(false, func(it *role.Item) bool {
					return t.Distance(it, to, at.Kinds.Pixel, t != role.Shape && it.Kind != to.Kind) <= 1
				})
			},
			build: func(a *action, args *arguments) {
				r := args.reference(a)
				a.phrase = "take the " + t.Noun() + " of " + r.phrase
				a.apply = r.using(func(it, other *role.Item, _ site) {
					if t == role.Place { // the box keeps its size
						*it = it.Moved(other.Box.Centre().Sub(it.Box.Centre()))
						it.Centre = other.Centre
					} else {
						t.Copy(it, other)
					}
				})
			},
		})
	}
	return all
}
