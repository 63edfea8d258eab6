package pattern

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// A measure is something that can be said of the items that a selector picks.
type measure struct {
	name string
	// noun names it in a sentence, with %s for the items.
	noun  string
	scale scale
	// cost, in nats, is higher for what puzzles less often ask about.
	cost float64
	// chance is about how often two unrelated figures agree in it.
	chance float64
	of     func(f *feature, b role.Board, picked role.Set) value
	// levelled is set if the values are then counted in the levels that the puzzle uses.
	levelled bool
	// show describes a value. If it is nil, the value has no short description.
	show func(*value) string
	// set changes items to have a value. If it is nil, the measure is not used in drawing.
	set func(f *feature, items role.Board, to *value) role.Board
}

// measures lists them all. It is filled in by init, as some read it.
var measures []*measure

func init() { measures = append(append(itemMeasures, groupMeasures...), lineMeasures...) }

// itemMeasures have a value if all the picked items agree.
var itemMeasures = []*measure{
	{
		name: "shape", noun: "the outline of %s", scale: nominal, chance: 0.2,
		of:   shared(func(f *feature, it *role.Item) value { return count(f.classes.kinds.of(it.Kind)) }),
		show: func(v *value) string { return role.WithArticle(v.item.Kind.Noun) },
		set:  copying(role.Shape),
	},
	{
		name: "sides", noun: "the number of sides of %s", scale: whole, cost: 0.3, chance: 0.25,
		of: shared(func(f *feature, it *role.Item) value {
			if it.Kind.Name == "circle" {
				return count(f.classes.mostSides + 1)
			}
			return value{known: it.Kind.Sides > 1, number: float64(it.Kind.Sides)}
		}),
		show: func(v *value) string {
			if v.item != nil && v.item.Kind.Sides == 0 {
				return "that of a circle"
			}
			return showNumber(v)
		},
		set: each(func(f *feature, it *role.Item, to *value) {
			k := figure.Polygon(int(to.number))
			if int(to.number) == f.classes.mostSides+1 && f.classes.hasCircles {
				k = f.Kinds.Named("circle")
			}
			if k != nil && k != it.Kind {
				it.Shape, it.Kind, it.Pose, it.Facing = k.Model, k, geom.Identity, geom.Identity
			}
		}),
	},
	{
		name: "size", noun: "the size of %s", scale: amount, cost: 0.8, chance: 0.35,
		of:  shared(func(f *feature, it *role.Item) value { return measured(it.Size, f.lengthTolerance(it.Size)) }),
		set: each(func(_ *feature, it *role.Item, to *value) { it.Size = max(to.number, 0.01) }),
	},
	{
		name: "size-level", noun: "the size of %s", scale: whole, cost: 0.1, chance: 0.5, levelled: true,
		of: func(f *feature, b role.Board, picked role.Set) value {
			const spread = 3 // tolerances, within which the items are of one size
			var sizes []float64
			for i := range picked.All() {
				sizes = append(sizes, b[i].Size)
			}
			if sizes == nil || slices.Max(sizes)-slices.Min(sizes) > spread*f.lengthTolerance(sizes[0]) {
				return value{}
			}
			v := measured(stat.Mean(sizes, nil), f.lengthTolerance(sizes[0]))
			v.item = &b[picked.First()]
			return v
		},
	},
	{
		name: "scale", noun: "the size of %s", scale: position, cost: 1.2, chance: 0.35,
		of: shared(func(f *feature, it *role.Item) value {
			return measured(math.Log(it.Size), f.lengthTolerance(it.Size)/it.Size)
		}),
		set: each(func(_ *feature, it *role.Item, to *value) { it.Size = min(math.Exp(to.number), 1) }),
	},
	{
		name: "rough-size", noun: "the size of %s", scale: position, cost: 2, chance: 0.4,
		of: shared(func(_ *feature, it *role.Item) value { return measured(math.Log(it.Box.Size().Length()), 0.09) }),
	},
	{
		name: "fill", noun: "the shading of %s", scale: nominal, chance: 0.35,
		of: shared(func(f *feature, it *role.Item) value {
			return value{known: it.Shape.Closed(), number: float64(f.classes.fills.of(it))}
		}),
		show: func(v *value) string { return v.item.Fill.Name() },
		set:  copying(role.Fill),
	},
	{
		name: "pattern", noun: "the kind of shading of %s", scale: nominal, cost: 1.5, chance: 0.4,
		of:   shared(func(f *feature, it *role.Item) value { return count(f.classes.names.of(it.Fill.Name())) }),
		show: func(v *value) string { return v.item.Fill.Name() },
	},
	{
		name: "darkness", noun: "the darkness of %s", scale: amount, cost: 0.5, chance: 0.35,
		of: shared(func(_ *feature, it *role.Item) value {
			const tolerance = 6
			v := measured(0xff-figure.Lightness(it.Fill.Seen().Colour), tolerance)
			v.known = it.Shape.Closed() && it.Fill.Pattern == figure.Plain
			return v
		}),
		set: each(func(_ *feature, it *role.Item, to *value) {
			grey := uint8(min(max(0xff-to.number, 0), 0xff))
			if math.Abs(figure.Lightness(it.Fill.Seen().Colour)-float64(grey)) > to.tolerance {
				it.Fill = figure.Fill{Colour: figure.White}
				it.Fill.Colour.R, it.Fill.Colour.G, it.Fill.Colour.B = grey, grey, grey
			}
		}),
	},
	{
		name: "hatching", noun: "the direction of the hatching of %s", scale: cyclic, cost: 1, chance: 0.3,
		of: shared(func(_ *feature, it *role.Item) value {
			return value{known: it.Fill.Pattern == figure.Hatched, number: it.Fill.Angle, period: 180, tolerance: 6}
		}),
		set: each(func(_ *feature, it *role.Item, to *value) { it.Fill.Angle = to.number }),
	},
	{
		name: "line", noun: "the line style of %s", scale: nominal, cost: 1, chance: 0.45,
		of: shared(func(f *feature, it *role.Item) value {
			return value{known: it.Line.Width > 0, number: float64(f.classes.lines.of(it))}
		}),
		set: copying(role.Line),
	},
	{
		name: "facing", noun: "the direction of %s", scale: pose, cost: 0.2, chance: 0.3,
		of: shared(func(_ *feature, it *role.Item) value { return value{known: it.Kind.Symmetry().Turns > 0} }),
		set: each(func(_ *feature, it *role.Item, to *value) {
			if it.Kind == to.item.Kind {
				role.Facing.Copy(it, to.item)
			}
		}),
	},
	{
		name: "direction", noun: "the direction of %s", scale: cyclic, cost: 1.2, chance: 0.3,
		of: shared(func(f *feature, it *role.Item) value { return direction(it, f.Kinds.Pixel) }),
		set: each(func(f *feature, it *role.Item, to *value) {
			if now := direction(it, f.Kinds.Pixel); now.known {
				*it = it.Posed(geom.Rotation(math.Remainder(to.number-now.number, now.period)))
			}
		}),
	},
	{
		name: "axis", noun: "the line of symmetry of %s", scale: cyclic, cost: 1.6, chance: 0.3,
		of: shared(func(f *feature, it *role.Item) value {
			v := direction(it, f.Kinds.Pixel)
			v.known, v.period = v.period >= 180 && !it.Kind.Symmetry().Chiral, 180
			return v
		}),
	},
	{
		name: "hand", noun: "the way round that %s is drawn", scale: nominal, cost: 0.5, chance: 0.3,
		of: shared(func(f *feature, it *role.Item) value {
			v := truth(it.Facing.Determinant() < 0).plus(2, new(count(f.classes.kinds.of(it.Kind))))
			v.known = it.Kind.Symmetry().Chiral
			return v
		}),
	},
	{
		name: "family", noun: "the kind of outline of %s", scale: nominal, cost: 1.5, chance: 0.35,
		of:   shared(func(f *feature, it *role.Item) value { return count(f.classes.names.of(it.Kind.Noun)) }),
		show: func(v *value) string { return role.WithArticle(v.item.Kind.Noun) },
	},
	{
		name: "nesting", noun: "the number of shapes around %s", scale: whole, cost: 1.5, chance: 0.45,
		of:   shared(func(_ *feature, it *role.Item) value { return count(it.Nesting) }),
		show: showNumber,
	},
	{
		name: "depth", noun: "the number of shapes in front of %s", scale: whole, cost: 2, chance: 0.45,
		of:   shared(func(_ *feature, it *role.Item) value { return count(it.Behind) }),
		show: showNumber,
	},
	{
		name: "symmetric", noun: "whether %s has a line of symmetry", scale: nominal, cost: 1.2, chance: 0.5,
		of:   shared(func(_ *feature, it *role.Item) value { return truth(!it.Kind.Symmetry().Chiral) }),
		show: showTruth,
	},
	{
		name: "half-turn", noun: "whether %s looks the same upside down", scale: nominal, cost: 2.2, chance: 0.5,
		of:   shared(func(_ *feature, it *role.Item) value { return truth(it.Kind.Symmetry().Turns%2 == 0) }),
		show: showTruth,
	},
	{
		name: "axes", noun: "the number of lines of symmetry of %s", scale: whole, cost: 2.2, chance: 0.4,
		of:   shared(func(_ *feature, it *role.Item) value { return count(it.Kind.Symmetry().Axes()) }),
		show: showNumber,
	},
}

// lengthTolerance is how far the measure of a length may be out.
func (f *feature) lengthTolerance(length float64) float64 {
	const share, pixels = 0.018, 0.35
	return share*length + pixels*f.Kinds.Pixel
}

// shared makes a measure of one item into that of a set, which is known if they all agree.
func shared(of func(*feature, *role.Item) value) func(*feature, role.Board, role.Set) value {
	return func(f *feature, b role.Board, picked role.Set) (first value) {
		sum := 0.0
		for i := range picked.All() {
			v := of(f, &b[i])
			if v.item = &b[i]; first.item == nil {
				first = v
			}
			if !v.known || !f.equal(&first, &v) {
				return value{}
			}
			sum += v.number
		}
		if f.scale&lengths != 0 && picked != 0 {
			first.number = sum / float64(picked.Len())
		}
		return first
	}
}

// direction is the way that an item points. It can be compared between shapes of different kinds: it is that of
// the line of symmetry if there is just one, and otherwise that of the long axis or of the kind's model.
func direction(it *role.Item, pixel float64) value {
	symmetry := it.Kind.Symmetry()
	v := angle(0, symmetry.Period(), 0.8*role.AngleTolerance(it.Size, pixel))
	ahead := geom.V(0, -1)
	if it.Kind.Name != it.Kind.Noun {
		ahead = tip(it.Kind.Model, symmetry)
	}
	v.number, v.known = it.Facing.Apply(ahead).Angle(), symmetry.Turns > 0
	return v
}

// tip returns the direction of a shape's farthest point, along its line of symmetry if it has one.
func tip(s *figure.Shape, symmetry figure.Symmetry) geom.Vec {
	var far geom.Vec
	for _, path := range s.Paths {
		for _, at := range path.Points {
			if at.Length() > far.Length() {
				far = at
			}
		}
	}
	if symmetry.Chiral || symmetry.Turns > 2 {
		return far
	}
	axis := geom.Polar(1, symmetry.Mirror.Angle())
	switch along := far.Dot(axis); {
	case symmetry.Turns == 2 && math.Abs(along) < math.Sqrt2/2:
		return geom.V(-axis.Y, axis.X)
	case along < 0:
		return axis.Times(-1)
	}
	return axis
}

func each(set func(*feature, *role.Item, *value)) func(*feature, role.Board, *value) role.Board {
	return func(f *feature, items role.Board, to *value) role.Board {
		for i := range items {
			set(f, &items[i], to)
		}
		return items
	}
}

// copying sets a trait to that of the item which has the value.
func copying(t role.Trait) func(*feature, role.Board, *value) role.Board {
	return each(func(_ *feature, it *role.Item, to *value) {
		if to.item != nil && (t != role.Shape || it.Kind != to.item.Kind) {
			t.Copy(it, to.item)
		}
	})
}

func showNumber(v *value) string { return fmt.Sprint(v.number) }

func showTruth(v *value) string {
	if v.number == 0 {
		return "no"
	}
	return "yes"
}
