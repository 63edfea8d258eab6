package whole

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

const maxClassValue = 1<<30 - 1

// readClassify reads a lookup table from a property of the whole grid to a stored output.
func readClassify(r *syntax.Reader) rule {
	property, on := syntax.Choose(r, region.Properties...), r.Background()
	var pictures [][][]uint8
	values := syntax.List(r.After(":"), "+", func(r *syntax.Reader) int {
		value := r.Number(0, maxClassValue)
		pictures = append(pictures, syntax.Rows(r.After("="), (*syntax.Reader).Colour))
		return value
	})
	apply := func(g grid.Grid) (grid.Grid, bool) {
		i := slices.Index(values, classOf(g, property, on))
		if i < 0 {
			return g, false
		}
		return grid.Draw(len(pictures[i][0]), len(pictures[i]), func(x, y int) uint8 { return cyclic(pictures[i][y], x) })
	}
	return rule{
		transform: apply, cost: 2 + times(len(values), 1.5),
		phrases: []string{strconv.Itoa(len(values)), property.Phrase}, background: onPhrase(on),
	}
}

// classOf returns a property of the whole grid. For a shape or pattern it packs the foreground into bits, since the
// value is written in words, and so cannot be a hash that may change.
func classOf(g grid.Grid, p region.Property, on grid.Role) (v int) {
	background := on.In(g)
	if p.Name != "shape" && p.Name != "pattern" {
		return p.Of(region.Whole.Of(g, background)[0]) & maxClassValue
	}
	g, _ = g.Crop(g.ForegroundBox(background))
	for _, colour := range g.Cells {
		v = (2*v + grid.OneIf(colour != background)) % maxClassValue
	}
	return v
}

// induceClassify proposes a table only if two examples share an entry. Otherwise any property would fit.
func induceClassify(c *collector) {
	const maxCells = 100 // of an output
	if !c.all(func(_, out grid.Grid) bool { return len(out.Cells) <= maxCells }) {
		return
	}
	rowText := func(row []uint8) string {
		return syntax.Join(row, ".", func(colour uint8) string { return syntax.Roles[colour] })
	}
	for _, on := range c.backgrounds() {
		for _, name := range []string{"symmetry", "colours", "shape", "colour", "cells", "pieces"} {
			p := region.Properties[slices.IndexFunc(region.Properties, func(p region.Property) bool { return p.Name == name })]
			outputs, table := map[int]grid.Grid{}, []string{}
			// The table must fit exactly: it discards the input, so no later rule could correct it.
			fits := c.all(func(in, out grid.Grid) bool {
				value := classOf(in, p, on)
				if _, ok := outputs[value]; !ok {
					outputs[value], table = out, append(table, fmt.Sprint(value, "=", syntax.Join(out.Rows(), "/", rowText)))
				}
				return outputs[value].Equal(out)
			})
			if fits && len(table) > 1 && len(table) < len(c.Examples) {
				c.try("%v%s:%s", p, syntax.On(on), strings.Join(table, "+"))
			}
		}
	}
}
