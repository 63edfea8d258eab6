package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// orderings are the ways to list a grid's colours, so that a rule can refer to them by rank.
var orderings = []string{"value", "count", "rarity", "depth", "reading", "extent", "x"}

func orderColours(g grid.Grid, by string) []uint8 {
	colours := g.Histogram().Ranked()
	switch by {
	case "value":
		return []uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	case "rarity":
		slices.Reverse(colours)
	}
	var keys grid.Histogram
	for _, colour := range colours {
		box := g.BoxOf(1 << colour)
		keys[colour] = map[string]int{
			"depth":   min(box.Min.X, box.Min.Y, g.W-box.Max.X, g.H-box.Max.Y),
			"reading": slices.Index(g.Cells, colour),
			"extent":  -grid.Area(box),
			"x":       slices.Index(grid.Transpose.Of(g).Cells, colour),
		}[by]
	}
	slices.SortStableFunc(colours, func(a, b uint8) int { return keys[a] - keys[b] })
	return colours
}

// readRepaint reads changes, each of which replaces the colour that has a rank in an ordering.
func readRepaint(r *syntax.Reader) transform {
	type change struct {
		from   uint8
		ranked bool // to is a rank too, not a colour
		to     uint8
	}
	by := "value"
	if r.Option("by-") {
		by = r.Name(orderings...)
		r.After(":")
	}
	changes := syntax.List(r, "/", func(r *syntax.Reader) change {
		return change{r.After(grid.If(by == "value", "", "rank")).Colour(), r.After("=").Option("rank"), r.Colour()}
	})
	return func(g grid.Grid) (grid.Grid, bool) {
		colours, to := orderColours(g, by), grid.IdentityMap()
		for _, c := range changes {
			switch {
			case int(c.from) >= len(colours):
			case !c.ranked:
				to[colours[c.from]] = c.to
			case int(c.to) >= len(colours):
				return g, false
			default:
				to[colours[c.from]] = colours[c.to]
			}
		}
		return g.Mapped(to), true
	}
}

// readPermute reads an ordering, and whether to reverse it or to replace each colour with the next or the previous.
func readPermute(r *syntax.Reader) transform {
	by, move, inkOnly := r.After("by-").Name(orderings...), r.After(":").Index("reverse", "next", "previous"), r.Option(":ink")
	return func(g grid.Grid) (grid.Grid, bool) {
		background, to := grid.Commonest.In(g), grid.IdentityMap()
		colours := slices.DeleteFunc(orderColours(g, by), func(colour uint8) bool { return inkOnly && colour == background })
		for i, colour := range colours {
			to[colour] = colours[grid.Wrap([]int{-1 - i, i + 1, i - 1}[move], len(colours))]
		}
		return g.Mapped(to), true
	}
}

// readRekey reads the pose in which the grid has a key: solid blocks, two cells wide, in which each row is a colour and
// its replacement.
func readRekey(r *syntax.Reader) transform {
	pose, bothWays, keepKey := r.Pose(), r.Option(":swap"), r.Option(":keep-key")
	return func(g grid.Grid) (grid.Grid, bool) {
		to, key := grid.IdentityMap(), []int(nil)
		for _, patch := range region.Patches.Of(g, grid.Commonest.In(g)) {
			if len(patch.Cells) != grid.Area(patch.Box) {
				continue
			}
			if pairs := pose.Of(patch.Picture()); pairs.W == 2 && pairs.Cells[0] != pairs.Cells[1] {
				for _, pair := range pairs.Rows() {
					if to[pair[0]] = pair[1]; bothWays {
						to[pair[1]] = pair[0]
					}
				}
				key = append(key, patch.Cells...)
			}
		}
		out := g.Mapped(to)
		for _, i := range grid.If(keepKey, key, nil) {
			out.Cells[i] = g.Cells[i]
		}
		return out, key != nil
	}
}
