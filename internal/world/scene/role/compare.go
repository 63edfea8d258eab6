package role

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task/figure"
)

// A Difference is one way in which a board is not the one that was wanted.
type Difference struct {
	// Wanted is nil for an extra item, and Found for a missing one. Otherwise they differ in Trait.
	Wanted, Found *Item
	Trait         Trait
	Cost          float64
}

// Visible is the distance from which a person would see a difference.
const Visible = 1.6

// Compare pairs the items of two boards, and returns the visible differences, the greatest first.
// Reshaped holds the wanted items that a rule gave another shape.
func Compare(wanted, found Board, reshaped Set, pixel float64) (all []Difference) {
	partners := Assign(len(wanted), len(found), AbsentCost, func(i, j int) (cost float64) {
		for t := range Traits {
			cost += Cost(t.Distance(&wanted[i], &found[j], pixel, reshaped.Has(i)))
		}
		return cost
	})
	extra := found.All()
	for i, j := range partners {
		if j < 0 {
			all = append(all, Difference{Wanted: &wanted[i], Cost: AbsentCost})
			continue
		}
		extra &^= 1 << j
		for t := range Traits {
			if d := t.Distance(&wanted[i], &found[j], pixel, reshaped.Has(i)); d > Visible {
				all = append(all, Difference{&wanted[i], &found[j], t, Cost(d)})
			}
		}
	}
	for j := range extra.All() {
		all = append(all, Difference{Found: &found[j], Cost: AbsentCost})
	}
	slices.SortStableFunc(all, func(a, b Difference) int { return cmp.Compare(math.Round(b.Cost), math.Round(a.Cost)) })
	return all
}

// String says what is wrong, as "the triangle should be black".
func (d Difference) String() string {
	switch {
	case d.Wanted == nil:
		return "it has an extra " + d.Found.Noun()
	case d.Found == nil:
		return WithArticle(d.Wanted.Noun()) + " is missing"
	}
	noun := d.Found.Noun()
	if d.Trait == Count {
		return fmt.Sprintf("it should have %s, not %s", Counted(d.Wanted.Count(), noun), Number(d.Found.Count()))
	}
	if d.Found.Count() > 1 {
		noun = Plural(noun)
	}
	return "the " + noun + " should " + d.remedy()
}

func (d Difference) remedy() string {
	wanted, found := d.Wanted, d.Found
	switch d.Trait {
	case Shape:
		if wanted.Kind.Noun == found.Kind.Noun || wanted.Kind.Noun == "shape" {
			return "have another outline"
		}
		return "be " + WithArticle(wanted.Kind.Noun)
	case Facing:
		if turn := wanted.Kind.Symmetry().Turn(found.Facing, wanted.Facing); !math.IsInf(turn, 1) {
			return "be turned " + Turning(5*math.Round(turn/5))
		}
		return "be the mirror image"
	case Size:
		return either(wanted.Size > found.Size, "be larger", "be smaller")
	case Place:
		by := wanted.Centre.Sub(found.Centre)
		if by.Length() < PlaceTolerance {
			return "be arranged another way"
		}
		return "be further " + Direction(by.X, by.Y)
	case Fill:
		return "be " + FillAgainst(wanted.Fill, found.Fill)
	case Line:
		return "have " + LineAgainst(wanted.Line, found.Line)
	}
	return either(wanted.Behind > found.Behind, "be behind", "be in front")
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// Direction names a displacement, as "up and to the left".
func Direction(x, y float64) string {
	const slight = 0.4 // of the other component
	across, down := either(x < 0, "to the left", "to the right"), either(y < 0, "up", "down")
	switch {
	case math.Abs(x) < slight*math.Abs(y):
		return down
	case math.Abs(y) < slight*math.Abs(x):
		return across
	}
	return down + " and " + across
}

// FillAgainst names a fill so as to tell it from another.
func FillAgainst(f, other figure.Fill) string {
	switch {
	case f.Name() != other.Name():
		return f.Name()
	case f.Pattern == figure.Hatched:
		return "hatched in another direction"
	}
	return either(figure.Lightness(f.Seen().Colour) < figure.Lightness(other.Seen().Colour), "darker", "lighter")
}

// LineAgainst names a line's style so as to tell it from another.
func LineAgainst(l, other figure.Line) string {
	switch {
	case l.Dashed != other.Dashed:
		return either(l.Dashed, "a dashed line", "a solid line")
	case figure.ColourName(l.Colour) != figure.ColourName(other.Colour):
		return WithArticle(figure.ColourName(l.Colour)) + " line"
	}
	return either(l.Width > other.Width, "a thicker line", "a thinner line")
}
