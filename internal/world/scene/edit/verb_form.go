package edit

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// mostCopies bounds the parts of a group.
const mostCopies = 100

// formVerbs change a part's shape, facing or size, or the number in a group.
var formVerbs = []*verb{
	{
		name: "become", usage: ":SHAPE", cost: 4.5, trait: role.Shape,
		doc:     "Gives each part that shape",
		propose: func(_, to *role.Item, _ site) []string { return []string{to.Kind.Name} },
		build: func(a *action, args *arguments) {
			k := args.Kinds.Named(args.text())
			if args.require(k != nil); args.wrong {
				return
			}
			a.phrase, a.apply = "become "+role.WithArticle(k.Noun), func(it *role.Item, _ site) { setKind(it, k) }
			a.cost += unnamedShapeCost(k)
			if k.Noun == "shape" || k.Noun == "object" {
				a.phrase = "become the " + k.Noun + " that the example shows"
			}
		},
	},
	{
		name: "sides", usage: ":N", cost: 2.3, trait: role.Shape,
		doc: "Adds N sides to each polygon, or points to each star",
		propose: func(from, to *role.Item, _ site) []string {
			return when(min(from.Kind.Sides, to.Kind.Sides) > 2 && from.Kind.Sides != to.Kind.Sides, strconv.Itoa(to.Kind.Sides-from.Kind.Sides))
		},
		build: func(a *action, args *arguments) {
			n := args.whole(-figure.MaxSides, figure.MaxSides)
			a.cost += 0.7 * math.Abs(float64(n))
			a.phrase = gaining(n, "side")
			a.apply = func(it *role.Item, at site) { at.setSides(it, it.Kind.Sides+n, it.Kind.Noun == "star") }
		},
	},
	{
		name: "star", cost: 3.5, trait: role.Shape,
		doc: "Turns each polygon into a star with as many points, and each star into a polygon",
		propose: func(from, to *role.Item, _ site) []string {
			return when(from.Kind != to.Kind && from.Kind.Sides == to.Kind.Sides && to.Kind.Sides > 2, "")
		},
		build: func(a *action, _ *arguments) {
			a.phrase = "change between a polygon and a star with as many points"
			a.apply = func(it *role.Item, at site) { at.setSides(it, it.Kind.Sides, it.Kind.Noun != "star") }
		},
	},
	{
		name: "sides-from-count", usage: ":PART", cost: 3, trait: role.Shape,
		doc: "Makes each part a polygon with as many sides as a group has parts",
		propose: func(_, to *role.Item, at site) []string {
			return at.referencesTo(true, func(it *role.Item) bool { return it.Count() == to.Kind.Sides && it.Count() > 2 })
		},
		build: func(a *action, args *arguments) {
			r := args.reference(a)
			if a.phrase = "get a side for each of " + r.phrase; r == self {
				a.phrase = "get as many sides as there were parts"
			}
			a.apply = r.using(func(it, other *role.Item, at site) { at.setSides(it, other.Count(), false) })
		},
	},
	{
		name: "turn", usage: ":DEGREES[:own]", cost: 1.9, trait: role.Facing,
		doc:     "Turns each part clockwise, where it stands",
		propose: func(from, to *role.Item, at site) []string { return reposings(from, to, at, 1) },
		build: func(a *action, args *arguments) {
			m, how := args.rotation(a)
			a.phrase, a.apply = "turn "+how, func(it *role.Item, at site) { *it = it.Posed(m.on(at.board)) }
		},
	},
	{
		name: "mirror", usage: ":LINE[:own]", cost: 2, trait: role.Facing,
		doc:     "Mirrors each part, where it stands. LINE is left-right, up-down, or the mirror's angle",
		propose: func(from, to *role.Item, at site) []string { return reposings(from, to, at, -1) },
		build: func(a *action, args *arguments) {
			m, how := args.reflection(a)
			a.phrase, a.apply = "are mirrored "+how, func(it *role.Item, at site) { *it = it.Posed(m.on(at.board)) }
		},
	},
	{
		name: "scale", usage: ":RATIO", cost: 2.8, trait: role.Size,
		doc:     "Multiplies each part's size",
		propose: func(from, to *role.Item, _ site) []string { return []string{scaleText(to.Size / from.Size)} },
		build: func(a *action, args *arguments) {
			ratio := args.scale()
			a.phrase, a.apply = scaling(ratio), func(it *role.Item, _ site) { it.Size *= ratio }
		},
	},
	{
		name: "size", usage: ":RADIUS", cost: 3.6, trait: role.Size,
		doc:     "Sets each part's size, as a share of the panel",
		propose: func(_, to *role.Item, _ site) []string { return []string{strconv.FormatFloat(to.Size, 'g', 2, 64)} },
		build: func(a *action, args *arguments) {
			size := args.number(0.001, farthest)
			a.phrase, a.apply = "take the size that the example shows", func(it *role.Item, _ site) { it.Size = size }
		},
	},
	{
		name: "exchange-sizes", usage: ":RADIUS:RADIUS", cost: 5, trait: role.Size,
		doc: "Gives parts of either size the other one",
		propose: func(from, to *role.Item, _ site) []string {
			return []string{decimal(from.Size) + ":" + decimal(to.Size)}
		},
		build: func(a *action, args *arguments) {
			product := args.number(0.001, farthest) * args.number(0.001, farthest)
			a.phrase, a.apply = "change from large to small, or from small to large", func(it *role.Item, _ site) { it.Size = product / it.Size }
		},
	},
	{
		name: "more", usage: ":N", cost: 2, trait: role.Count,
		doc:     "Adds N parts to each group",
		propose: func(from, to *role.Item, _ site) []string { return []string{strconv.Itoa(to.Count() - from.Count())} },
		build: func(a *action, args *arguments) {
			n := args.whole(-mostCopies, mostCopies)
			a.cost += 0.5 * math.Abs(float64(n))
			a.phrase = "increase in number by " + role.Number(max(n, -n))
			if n < 0 {
				a.phrase = "decrease in number by " + role.Number(-n)
			}
			a.apply = func(it *role.Item, _ site) { setCount(it, it.Count()+n) }
		},
	},
	{
		name: "times", usage: ":N[:fewer]", cost: 1.8, trait: role.Count,
		doc: "Multiplies or divides the number in each group",
		propose: func(from, to *role.Item, _ site) []string {
			m, n := from.Count(), to.Count()
			if m == 0 || n == 0 {
				return nil
			}
			return slices.Concat(when(n%m == 0, strconv.Itoa(n/m)), when(m%n == 0, strconv.Itoa(m/n)+":fewer"))
		},
		build: func(a *action, args *arguments) {
			n := args.whole(1, mostCopies)
			a.cost += 0.5 * float64(n)
			a.phrase, a.apply = "are multiplied by "+role.Number(n), func(it *role.Item, _ site) { setCount(it, it.Count()*n) }
			if args.flag("fewer") {
				a.phrase, a.apply = "are divided by "+role.Number(n), func(it *role.Item, _ site) { setCount(it, it.Count()/n) }
			}
		},
	},
	{
		name: "count", usage: ":N", cost: 4.5, trait: role.Count,
		doc:     "Sets the number in each group",
		propose: func(_, to *role.Item, _ site) []string { return []string{strconv.Itoa(to.Count())} },
		build: func(a *action, args *arguments) {
			n := args.whole(1, mostCopies)
			a.phrase, a.apply = "come to number "+role.Number(n), func(it *role.Item, _ site) { setCount(it, n) }
		},
	},
	{
		name: "count-from-sides", usage: ":PART", cost: 2, trait: role.Count,
		doc: "Gives each group as many parts as a polygon has sides",
		propose: func(_, to *role.Item, at site) []string {
			return at.referencesTo(true, func(it *role.Item) bool { return it.Kind.Sides == to.Count() && to.Count() > 2 })
		},
		build: func(a *action, args *arguments) {
			r := args.reference(a)
			if a.phrase = "come to be as many as the sides of " + r.phrase; r == self {
				a.phrase = "come to be as many as the shape had sides"
			}
			a.apply = r.using(func(it, other *role.Item, _ site) { setCount(it, other.Kind.Sides) })
		},
	},
}

// when returns one argument if a condition holds, and otherwise none.
func when(ok bool, text string) []string {
	if ok {
		return []string{text}
	}
	return nil
}

// unnamedShapeCost is what a program pays for carrying a shape that only its example shows. It grows with the
// length of the shape's lines, so that a whole figure is not copied where its parts could be explained.
func unnamedShapeCost(k *figure.Kind) float64 {
	const least, perRadius, most, perPicture = 1, 0.5, 25, 10
	if k.Name == k.Noun {
		return 0
	}
	cost := float64(least)
	for _, path := range k.Model.Paths {
		cost += perRadius * path.Length()
	}
	if k.Model.Picture != nil {
		cost += perPicture
	}
	return min(cost, most)
}

func setKind(it *role.Item, k *figure.Kind) {
	it.Shape, it.Kind, it.Pose, it.Facing = k.Model, k, geom.Identity, geom.Identity
}

func (p *Puzzle) setSides(it *role.Item, sides int, star bool) {
	const inner = 0.42
	switch k := figure.Polygon(sides); {
	case k == nil || it.Kind.Sides < 3 && it.Kind.Name != "circle" && star:
	case star:
		shape := role.NewItem(figure.NewPart(geom.Star(sides, inner)), p.Kinds)
		role.Shape.Copy(it, &shape)
	default:
		setKind(it, k)
	}
}

// setCount leaves a group's parts without places, for [Puzzle.finish] to give them.
func setCount(it *role.Item, n int) {
	switch {
	case n == it.Count():
	case n == 1:
		it.Copies = nil
	default:
		it.Copies = make([]geom.Vec, min(max(n, 0), mostCopies))
	}
}

// reposings returns the turns, if sign is 1, or the reflections, if it is -1, that give from the facing of to.
func reposings(from, to *role.Item, at site, sign float64) (texts []string) {
	if from.Kind != to.Kind {
		return nil
	}
	for _, m := range from.Kind.Symmetry().Changes(from.Facing, to.Facing) {
		if m.Determinant()*sign > 0 {
			texts = append(texts, isometryTexts(m, at.board)...)
		}
	}
	return texts
}

func gaining(n int, noun string) string {
	if n < 0 {
		return fmt.Sprint("lose ", role.Counted(-n, noun))
	}
	return fmt.Sprint("gain ", role.Counted(n, noun))
}
