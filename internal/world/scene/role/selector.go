package role

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// A Selector picks the items that have a role.
type Selector struct {
	Name string
	// Phrase describes what it picks, with %s for the noun.
	Phrase string
	// Cost is in nats.
	Cost float64
	Pick func(Board) Set
}

// Everything picks every item.
var Everything = Selector{"all", "%s", 0, Board.All}

// The costs of selectors, by how often puzzles use them.
const (
	common, occasional, rare = 1.6, 2.3, 3
	// notCost is added for picking all the others, and bothCost for using two selectors together.
	notCost, bothCost = 0.5, 0.5
)

// centralRadius is how far from the panel's centre, or from a line through it, an item counts as on it.
const centralRadius = 0.06

// Selectors lists those that every puzzle has.
var Selectors = append([]Selector{
	Everything,
	{"outer", "outer %s", common, where(func(it *Item) bool { return it.Nesting == 0 })},
	{"inner", "inner %s", common, where(func(it *Item) bool { return it.Nesting > 0 })},
	{"largest", "largest %s", common, ranked(extent, 0)},
	{"smallest", "smallest %s", common, ranked(negated(extent), 0)},
	{"innermost", "innermost %s", occasional, ranked(nesting, 0)},
	{"around", "enclosing %s", occasional, enclosing},
	{"outside", "%s outside", occasional, func(b Board) Set {
		return b.Where(func(it *Item) bool { return it.Nesting == 0 }) &^ ranked(extent, 0)(b)
	}},
	{"second-largest", "second largest %s", rare, ranked(extent, 1)},
	{"second-smallest", "second smallest %s", rare + 0.3, ranked(negated(extent), 1)},
	{"marks", "small %s", common + 0.3, where((*Item).IsMark)},
	{"lines", "%s", common + 0.3, where(func(it *Item) bool { return !it.Shape.Closed() })},
	{"shaded", "shaded %s", common + 0.2, where(func(it *Item) bool { return it.Fill.Name() != "white" })},
	{"left", "left %s", occasional, ranked(negated(across), 0)},
	{"right", "right %s", occasional, ranked(across, 0)},
	{"top", "top %s", occasional, ranked(negated(down), 0)},
	{"bottom", "bottom %s", occasional, ranked(down, 0)},
	{"central", "%s in the middle", occasional, where(func(it *Item) bool { return nearCentre(it.Centre) || nearCentre(it.Box.Centre()) })},
	{"left-half", "%s on the left", occasional + 0.2, where(func(it *Item) bool { return it.Centre.X < -centralRadius })},
	{"right-half", "%s on the right", occasional + 0.2, where(func(it *Item) bool { return it.Centre.X > centralRadius })},
	{"top-half", "%s at the top", occasional + 0.2, where(func(it *Item) bool { return it.Centre.Y < -centralRadius })},
	{"bottom-half", "%s at the bottom", occasional + 0.2, where(func(it *Item) bool { return it.Centre.Y > centralRadius })},
	{"front", "%s in front", occasional, where(func(it *Item) bool { return it.Before > 0 && it.Behind == 0 })},
	{"back", "%s at the back", occasional, where(func(it *Item) bool { return it.Behind > 0 && it.Before == 0 })},
	{"repeated", "repeated %s", occasional, repeated},
	{"dashed", "dashed %s", occasional, where(func(it *Item) bool { return it.Line.Dashed })},
	{"thickest", "thick %s", rare, ranked(thickness, 0)},
	{"curved", "curved %s", rare, where(func(it *Item) bool { _, curved := it.Shape.Sides(); return curved > 0 })},
	{"level", "level %s", occasional, sloping(0)},
	{"upright", "upright %s", occasional, sloping(90)},
	{"rising", "rising %s", rare, sloping(135)},
	{"falling", "falling %s", rare, sloping(45)},
}, fillSelectors()...)

func fillSelectors() (all []Selector) {
	for _, name := range figure.FillNames() {
		all = append(all, Selector{name, name + " %s", common + 0.4, where(func(it *Item) bool { return it.Fill.Name() == name && it.Shape.Closed() })})
	}
	return all
}

// OfKind picks the items of a kind.
func OfKind(k *figure.Kind) Selector {
	return Selector{k.Name, "%s", occasional + 0.1, where(func(it *Item) bool { return it.Kind == k })}
}

func where(f func(*Item) bool) func(Board) Set { return func(b Board) Set { return b.Where(f) } }

func nearCentre(at geom.Vec) bool { return at.Length() <= centralRadius }

// A key orders items. Two whose keys are within 1 of each other tie.
type key func(*Item) float64

func extent(it *Item) float64    { return math.Log(it.Area()) / 0.25 }
func nesting(it *Item) float64   { return 2 * float64(it.Nesting) }
func across(it *Item) float64    { return it.Box.Centre().X / centralRadius }
func down(it *Item) float64      { return it.Box.Centre().Y / centralRadius }
func thickness(it *Item) float64 { return math.Log(it.Line.Width+0.002) / 0.35 }
func negated(k key) key          { return func(it *Item) float64 { return -k(it) } }

// ranked picks the items with the greatest key, after leaving out as many ranks.
func ranked(k key, rank int) func(Board) Set {
	return func(b Board) (picked Set) {
		left := b.All()
		for range rank + 1 {
			most := math.Inf(-1)
			for i := range left.All() {
				most = max(most, k(&b[i]))
			}
			picked = left & b.Where(func(it *Item) bool { return k(it) >= most-1 })
			left &^= picked
		}
		return picked
	}
}

func enclosing(b Board) (s Set) {
	for i := range b {
		if b[i].Container >= 0 {
			s |= 1 << b[i].Container
		}
	}
	return s
}

func repeated(b Board) Set {
	return b.Where(func(it *Item) bool {
		return it.Copies != nil || b.Where(func(other *Item) bool { return other.Kind == it.Kind }).Len() > 1
	})
}

// sloping picks the straight lines in about a direction.
func sloping(degrees float64) func(Board) Set {
	const slack = 15
	return where(func(it *Item) bool {
		return it.Kind.Name == "line" && math.Abs(it.Kind.Symmetry().Turn(geom.Rotation(degrees), it.Facing)) < slack
	})
}

// Not picks what s does not.
func (s Selector) Not() Selector {
	return Selector{"not-" + s.Name, "other %s", s.Cost + notCost, func(b Board) Set { return b.All() &^ s.Pick(b) }}
}

// And picks what both selectors do.
func (s Selector) And(t Selector) Selector {
	return Selector{s.Name + "+" + t.Name, fmt.Sprintf(s.Phrase, t.Phrase), s.Cost + t.Cost + bothCost, func(b Board) Set { return s.Pick(b) & t.Pick(b) }}
}

// rankings names the selectors that pick the items of one rank, of which there is usually just one.
var rankings = strings.Fields("largest smallest innermost second-largest second-smallest left right top bottom thickest")

// Inspect reports whether a selector is made of one that ranks items, and of one that is negated.
func Inspect(s Selector) (ranks, negates bool) {
	for part := range strings.SplitSeq(s.Name, "+") {
		name, not := strings.CutPrefix(part, "not-")
		ranks, negates = ranks || slices.Contains(rankings, name), negates || not
	}
	return ranks, negates
}

// Parse returns the selector that has a name. Kinds gives the kinds of shape that it may name.
func Parse(name string, kinds *figure.Catalogue) (Selector, error) {
	if first, second, ok := strings.Cut(name, "+"); ok {
		s, err := Parse(first, kinds)
		if err != nil {
			return s, err
		}
		t, err := Parse(second, kinds)
		return s.And(t), err
	}
	if rest, ok := strings.CutPrefix(name, "not-"); ok {
		s, err := Parse(rest, kinds)
		return s.Not(), err
	}
	for _, s := range Selectors {
		if s.Name == name {
			return s, nil
		}
	}
	if k := kinds.Named(name); k != nil {
		return OfKind(k), nil
	}
	return Selector{}, fmt.Errorf("%.40q is not a role, a fill, or a shape of this puzzle", name)
}

// A Selection is a selector, with what it picks on each of some boards.
type Selection struct {
	Selector
	Picked []Set
}

// Present counts the boards on which it picks something.
func (s Selection) Present() (n int) {
	for _, picked := range s.Picked {
		n += min(picked.Len(), 1)
	}
	return n
}

// On applies the selector to each board.
func (s Selector) On(boards []Board) Selection {
	picked := make([]Set, len(boards))
	for i, b := range boards {
		picked[i] = s.Pick(b)
	}
	return Selection{s, picked}
}

// Selections returns the cheapest selector for each different way to pick from the boards, the cheapest
// first. It tries single selectors and their opposites, and pairs of them that cost at most pairLimit.
// It names the kinds of shape that are on at least leastBoards boards.
func Selections(boards []Board, pairLimit float64, leastBoards int) []Selection {
	selectors := slices.Clone(Selectors)
	var kinds []*figure.Kind
	for _, b := range boards {
		for i := range b {
			if k := b[i].Kind; k.Name != "" && !slices.Contains(kinds, k) {
				if kinds = append(kinds, k); OfKind(k).On(boards).Present() >= leastBoards {
					selectors = append(selectors, OfKind(k))
				}
			}
		}
	}
	var all []Selection
	for _, s := range selectors {
		picked := s.On(boards)
		others := Selection{s.Not(), make([]Set, len(boards))}
		for i, b := range boards {
			others.Picked[i] = b.All() &^ picked.Picked[i]
		}
		all = append(all, picked, others)
	}
	all = distinct(all)
	for i, s := range all {
		for _, t := range all[:i] {
			if s.Cost+t.Cost+bothCost > pairLimit {
				break
			}
			both := make([]Set, len(boards))
			for j := range both {
				both[j] = s.Picked[j] & t.Picked[j]
			}
			if !slices.Equal(both, s.Picked) && !slices.Equal(both, t.Picked) && slices.Max(both) != 0 {
				all = append(all, Selection{t.And(s.Selector), both})
			}
		}
	}
	return distinct(all)
}

// distinct sorts selections by cost, and drops those that pick nothing, or the same as a cheaper one.
func distinct(all []Selection) []Selection {
	slices.SortStableFunc(all, func(a, b Selection) int { return cmp.Compare(a.Cost, b.Cost) })
	seen := map[string]bool{}
	var key []byte
	return slices.DeleteFunc(all, func(s Selection) bool {
		key = key[:0]
		for _, picked := range s.Picked {
			key = binary.AppendUvarint(key, uint64(picked))
		}
		repeat := seen[string(key)]
		seen[string(key)] = true
		return repeat || slices.Max(s.Picked) == 0
	})
}
