package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// classify answers with a stored picture for each value of a property of the whole grid.
type classify struct {
	property property
	ground   grid.Role
	classes  []class
}

type class struct {
	value   int
	picture [][]uint8
}

func (k *classify) spell(s *speller) {
	s.text("classify:")
	choice(s, &k.property, propertyNames)
	s.ground(&k.ground)
	s.text(":")
	list(s, &k.classes, "+", func(c *class, s *speller) {
		number(s, &c.value, 0, maxClassValue)
		s.text("=")
		list(s, &c.picture, "/", func(row *[]uint8, s *speller) {
			list(s, row, ".", func(colour *uint8, s *speller) { s.colour(colour) })
		})
	})
}

const maxClassValue = 1<<30 - 1

func (k *classify) Cost() float64 { return 2 + 1.5*float64(len(k.classes)) }

// value keeps a small shape as its bits, so that a word means the same in every process.
func (k *classify) value(g grid.Grid) (v int) {
	ground := k.ground.In(g)
	if k.property != outline && k.property != pattern {
		return k.property.of(g, grid.Region{Box: g.Bounds()}, ground) & maxClassValue
	}
	g, _ = g.Crop(g.Content(ground))
	for _, colour := range g.Cells {
		v = (2*v + count(colour != ground)) % maxClassValue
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

// induceClasses needs a class to recur, or there would be no evidence for the property.
func induceClasses(c *contest, ground grid.Role) {
	for _, p := range []property{symmetries, palette, outline, mainColour, inkCells, pieces} {
		k := &classify{property: p, ground: ground}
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
