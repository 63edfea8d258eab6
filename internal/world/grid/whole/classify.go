package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// classify is a lookup table from a property of the whole grid to a stored output.
type classify struct {
	property   property
	background grid.Role
	classes    []class
}

type class struct {
	value   int
	picture [][]uint8
}

func (k *classify) describe(s *syntax) {
	s.text("classify:")
	enum(s, &k.property, propertyNames)
	s.background(&k.background)
	s.text(":")
	list(s, &k.classes, "+", func(c *class, s *syntax) {
		number(s, &c.value, 0, maxClassValue)
		s.text("=")
		list(s, &c.picture, "/", func(row *[]uint8, s *syntax) {
			list(s, row, ".", func(colour *uint8, s *syntax) { s.colour(colour) })
		})
	})
}

const maxClassValue = 1<<30 - 1

func (k *classify) Cost() float64 { return 2 + 1.5*float64(len(k.classes)) }

// value returns the grid's property. For a shape or pattern it packs the foreground into bits, since the hashes that
// [property.of] gives would differ in another process, and the value is printed in the rule.
func (k *classify) value(g grid.Grid) (v int) {
	background := k.background.In(g)
	if k.property != outline && k.property != pattern {
		return k.property.of(g, grid.Region{Box: g.Bounds()}, background) & maxClassValue
	}
	g, _ = g.Crop(g.ForegroundBox(background))
	for _, colour := range g.Cells {
		v = (2*v + grid.OneIf(colour != background)) % maxClassValue
	}
	return v
}

func (k *classify) Apply(g grid.Grid) (grid.Grid, bool) {
	value := k.value(g)
	for _, c := range k.classes {
		if c.value == value {
			return grid.Draw(len(c.picture[0]), len(c.picture), func(x, y int) uint8 { return c.picture[y][x%len(c.picture[y])] })
		}
	}
	return g, false
}

// induceClasses proposes a table only if two examples share an entry. Otherwise any property would fit.
func induceClasses(c *collector, background grid.Role) {
	for _, p := range []property{symmetries, palette, outline, mainColour, foregroundCells, pieces} {
		k := &classify{property: p, background: background}
		for _, e := range c.examples {
			value := k.value(e.Input)
			if !slices.ContainsFunc(k.classes, func(c class) bool { return c.value == value }) {
				k.classes = append(k.classes, class{value, slices.Collect(slices.Chunk(e.Output.Cells, e.Output.W))})
			}
		}
		if len(k.classes) > 1 && len(k.classes) < len(c.examples) {
			c.try(k)
		}
	}
}
