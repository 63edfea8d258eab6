package pattern

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// placeTolerance is how far the measure of one place may be out.
const placeTolerance = 0.014

// groupMeasures are of the picked items together.
var groupMeasures = []*measure{
	{
		name: "count", noun: "the number of %s", scale: whole, chance: 0.3,
		of:   func(_ *feature, _ role.Board, picked role.Set) value { return count(picked.Len()) },
		show: showNumber,
		set: func(f *feature, items role.Board, to *value) role.Board {
			if n := int(to.number); len(items) == 0 || n == len(items) || n > role.MaxItems {
				return items
			}
			return placedAt(items, f.arrange(items, int(to.number)))
		},
	},
	{
		name: "places", noun: "the places of %s", scale: places, cost: 0.5, chance: 0.2,
		of: collecting(func(f *feature, it *role.Item) int { return f.universe.find(it.Centre) }),
		set: func(f *feature, items role.Board, to *value) role.Board {
			var at []geom.Vec
			for i := range to.set.all() {
				at = append(at, f.universe.places[i])
			}
			return placedAt(items, at)
		},
	},
	{
		name: "parts", noun: "%s", scale: members, cost: 0, chance: 0.15,
		of: collecting(func(f *feature, it *role.Item) int { return f.classes.parts.of(it) }),
		set: func(f *feature, _ role.Board, to *value) (items role.Board) {
			for i := range to.set.all() {
				items = append(items, *f.classes.parts.first[i])
			}
			return items
		},
	},
	{
		name: "outlines", noun: "the outlines of %s", scale: members, cost: 1.3, chance: 0.15,
		of: collecting(func(f *feature, it *role.Item) int { return f.classes.outlines.of(it) }),
	},
	{
		name: "shapes", noun: "the kinds of outline of %s", scale: members, cost: 1.5, chance: 0.2,
		of: collecting(func(f *feature, it *role.Item) int { return f.classes.kinds.of(it.Kind) }),
	},
	{
		name: "fills", noun: "the shadings of %s", scale: members, cost: 1.2, chance: 0.35,
		of: collecting(func(f *feature, it *role.Item) int { return f.classes.fills.of(it) }),
	},
	{
		name: "variety", noun: "the number of different shapes among %s", scale: whole, cost: 2.3, chance: 0.4,
		of: func(_ *feature, b role.Board, picked role.Set) value {
			var kinds []*figure.Kind
			for i := range picked.All() {
				if !slices.Contains(kinds, b[i].Kind) {
					kinds = append(kinds, b[i].Kind)
				}
			}
			return count(len(kinds))
		},
		show: showNumber,
	},
	{
		name: "order", noun: "the clockwise order of %s", scale: nominal, cost: 1.5, chance: 0.3,
		of: clockwiseOrder,
	},
	{
		name: "even", noun: "whether there is an even number of %s", scale: nominal, cost: 3.2, chance: 0.5,
		of:   func(_ *feature, _ role.Board, picked role.Set) value { return truth(picked.Len()%2 == 0) },
		show: showTruth,
	},
	{
		name: "across", noun: "the place from left to right of %s", scale: position, cost: 1.2, chance: 0.4,
		of:  atCentre(func(at geom.Vec) value { return measured(at.X, placeTolerance) }),
		set: moving(func(at geom.Vec, to float64) geom.Vec { return geom.V(to, at.Y) }),
	},
	{
		name: "down", noun: "the place from top to bottom of %s", scale: position, cost: 1.2, chance: 0.4,
		of:  atCentre(func(at geom.Vec) value { return measured(at.Y, placeTolerance) }),
		set: moving(func(at geom.Vec, to float64) geom.Vec { return geom.V(at.X, to) }),
	},
	{
		name: "bearing", noun: "the place round the centre of %s", scale: cyclic, cost: 0.9, chance: 0.25,
		of:  atCentre(func(at geom.Vec) value { return roundCentre(at, at.Angle()) }),
		set: moving(func(at geom.Vec, to float64) geom.Vec { return geom.Polar(at.Length(), to) }),
	},
	{
		name: "edge", noun: "the place round the edge of %s", scale: cyclic, cost: 1.8, chance: 0.25,
		of: atCentre(func(at geom.Vec) value { return roundCentre(at, 360*geom.SquareShare(at)) }),
		set: moving(func(at geom.Vec, to float64) geom.Vec {
			return geom.OnSquare(to / 360).Times(max(math.Abs(at.X), math.Abs(at.Y)))
		}),
	},
	{
		name: "distance", noun: "the distance from the centre of %s", scale: amount, cost: 2.3, chance: 0.45,
		of: atCentre(func(at geom.Vec) value { return measured(at.Length(), 1.5*placeTolerance) }),
	},
	{
		name: "width", noun: "the width of %s", scale: amount, cost: 1.8, chance: 0.35,
		of: ofBox(func(size geom.Vec) float64 { return size.X }),
	},
	{
		name: "height", noun: "the height of %s", scale: amount, cost: 1.8, chance: 0.35,
		of: ofBox(func(size geom.Vec) float64 { return size.Y }),
	},
	{
		name: "area", noun: "the area of %s", scale: amount, cost: 2.5, chance: 0.3,
		of: func(f *feature, b role.Board, picked role.Set) value {
			area := areaOf(b, picked)
			return measured(area, 0.03*area+f.Kinds.Pixel*math.Sqrt(area))
		},
	},
	{
		name: "share", noun: "the share of the figure that %s takes up", scale: amount, cost: 2, chance: 0.25,
		of: func(_ *feature, b role.Board, picked role.Set) value {
			all := areaOf(b, b.Where(func(it *role.Item) bool { return it.Nesting == 0 }))
			return value{known: all > 0, number: areaOf(b, picked) / all, tolerance: 0.018}
		},
	},
}

func areaOf(b role.Board, picked role.Set) (area float64) {
	for i := range picked.All() {
		area += b[i].Shape.Area() * b[i].Size * b[i].Size
	}
	return area
}

// collecting makes a measure that is the set of the items' classes. It is unknown if there are too many classes.
func collecting(class func(*feature, *role.Item) int) func(*feature, role.Board, role.Set) value {
	return func(f *feature, b role.Board, picked role.Set) value {
		v := value{known: true}
		for i := range picked.All() {
			c := class(f, &b[i])
			if c < 0 || c >= setSize-1 { // the last stands for a class that no panel has
				return value{}
			}
			v.set.add(c)
		}
		return v
	}
}

func centreOf(b role.Board, picked role.Set) (centre geom.Vec) {
	for i := range picked.All() {
		centre = centre.Add(b[i].Centre.Times(1 / float64(picked.Len())))
	}
	return centre
}

func atCentre(of func(geom.Vec) value) func(*feature, role.Board, role.Set) value {
	return func(_ *feature, b role.Board, picked role.Set) value {
		if picked == 0 {
			return value{}
		}
		return of(centreOf(b, picked))
	}
}

// roundCentre returns an angle, if the place is far enough from the centre to have one.
func roundCentre(at geom.Vec, degrees float64) value {
	const nearest, least = 0.05, 2.5
	v := angle(degrees, 360, least+placeTolerance/2/at.Length()*180/math.Pi)
	v.known = at.Length() > nearest
	return v
}

func ofBox(side func(geom.Vec) float64) func(*feature, role.Board, role.Set) value {
	return func(f *feature, b role.Board, picked role.Set) value {
		if picked == 0 {
			return value{}
		}
		length := side(b.Bounds(picked).Size())
		return measured(length, 2*f.lengthTolerance(length/2))
	}
}

func moving(to func(at geom.Vec, value float64) geom.Vec) func(*feature, role.Board, *value) role.Board {
	return func(_ *feature, items role.Board, v *value) role.Board {
		centre := centreOf(items, items.All())
		for i := range items {
			items[i] = items[i].Moved(to(centre, v.number).Sub(centre))
		}
		return items
	}
}

// placedAt returns an item at each place: the one that is there already, or else a copy of the nearest.
func placedAt(items role.Board, places []geom.Vec) (moved role.Board) {
	for _, at := range places {
		if len(items) > 0 {
			nearest := slices.MinFunc(items, func(a, b role.Item) int { return int(1000 * (a.Centre.Distance(at) - b.Centre.Distance(at))) })
			moved = append(moved, nearest.Moved(at.Sub(nearest.Centre)))
		}
	}
	return moved
}

// arrange returns places for n items of a role: those of a panel that has as many, or else new ones.
func (f *feature) arrange(items role.Board, n int) (places []geom.Vec) {
	var groups []role.Board
	var all []geom.Vec
	for i, b := range f.Boards {
		group := role.Item{Part: items[0].Part}
		for j := range f.picked[i].All() {
			group.Copies = append(group.Copies, b[j].Centre)
		}
		if len(group.Copies) == n {
			return group.Copies
		}
		groups, all = append(groups, role.Board{group}), append(all, group.Copies...)
	}
	centre := geom.Bounds(geom.Polyline(all...)).Centre()
	for _, g := range groups {
		for i, at := range g[0].Copies {
			g[0].Copies[i] = at.Sub(centre)
		}
	}
	group := role.Item{Part: items[0].Part, Copies: make([]geom.Vec, n)}
	for _, at := range role.Arrange(&group, groups)[:n] {
		places = append(places, at.Add(centre))
	}
	return places
}

// clockwiseOrder numbers the cycle of the items' shapes and shadings round their centre, wherever it starts.
func clockwiseOrder(f *feature, b role.Board, picked role.Set) value {
	const most = 8
	centre := centreOf(b, picked)
	around := slices.Collect(picked.All())
	if len(around) < 3 || len(around) > most || slices.ContainsFunc(around, func(i int) bool { return b[i].Centre.Distance(centre) < 2*role.PlaceTolerance }) {
		return value{}
	}
	slices.SortFunc(around, func(i, j int) int {
		return cmp.Compare(b[i].Centre.Sub(centre).Angle(), b[j].Centre.Sub(centre).Angle())
	})
	var looks, turned []string
	for _, i := range around {
		looks = append(looks, b[i].Kind.Noun+" "+b[i].Fill.Name())
	}
	for i := range looks {
		turned = append(turned, strings.Join(slices.Concat(looks[i:], looks[:i]), ","))
	}
	return count(f.classes.names.of(slices.Min(turned)))
}
