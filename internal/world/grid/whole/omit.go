package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

var (
	// lineKinds are the kinds of row or column that omit removes.
	lineKinds = []choice{
		{"repeated", "repeat the one before"},
		{"duplicate", "repeat an earlier one"},
		{"blank", "are blank"},
		{"plain", "are of one colour"},
		{"periodic", "follow the pattern's first period"},
	}
	axes = []choice{{"both", "rows and columns"}, {"rows", "rows"}, {"columns", "columns"}}
)

func readOmit(r *syntax.Reader) rule {
	kind, trimmed, axis, on := syntax.Choose(r, lineKinds...), r.Option("+blank"), syntax.Choose(r.After(":"), axes...), r.Background()
	apply := func(g grid.Grid) (grid.Grid, bool) {
		blank := grid.If(trimmed || kind.name == "blank", on.In(g), grid.None)
		rows := keptRows(g, kind.name, blank, axis.name == "columns")
		columns := keptRows(grid.Transpose.Of(g), kind.name, blank, axis.name == "rows")
		return grid.Draw(len(columns), len(rows), func(x, y int) uint8 { return g.At(columns[x], rows[y]) })
	}
	return rule{
		transform: apply, cost: 1.5 + grid.CostIf(trimmed, 0.5) + grid.CostIf(axis.name != "both", 0.5),
		phrases: []string{axis.phrase, grid.If(trimmed, "are blank or ", "") + kind.phrase}, background: onPhrase(on),
	}
}

// keptRows lists the rows that are neither of a kind nor wholly of a blank colour, or every row if all is set.
func keptRows(g grid.Grid, kind string, blank uint8, all bool) (kept []int) {
	for y := range g.H {
		row := g.Row(y)
		same := func(other int) bool { return string(row) == string(g.Row(other)) }
		switch {
		case all:
		case piece.IsUniform(row, nil) && (kind == "plain" || row[0] == blank),
			kind == "repeated" && kept != nil && same(kept[len(kept)-1]),
			kind == "duplicate" && slices.ContainsFunc(kept, same):
			continue
		case kind == "periodic" && kept != nil && slices.Equal(g.Cells[y*g.W:], g.Cells[kept[0]*g.W:][:(g.H-y)*g.W]):
			return kept
		}
		kept = append(kept, y)
	}
	return kept
}

func induceOmit(c *collector) {
	if !c.shrinks() {
		return
	}
	for _, on := range c.backgrounds() {
		for _, kind := range lineKinds {
			for _, axis := range axes {
				c.try("%v:%v%s", kind, axis, syntax.On(on))
				if kind.name != "blank" && kind.name != "plain" {
					c.try("%v+blank:%v%s", kind, axis, syntax.On(on))
				}
			}
		}
	}
}
