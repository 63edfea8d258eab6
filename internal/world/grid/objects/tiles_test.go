package objects

import (
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
)

// ruled draws each cell as a tile of 2×2, with grey lines between the tiles.
func ruled(tiles grid.Grid) grid.Grid {
	g := grid.New(3*tiles.W-1, 3*tiles.H-1)
	for i := range g.Cells {
		if x, y := i%g.W, i/g.W; x%3 == 2 || y%3 == 2 {
			g.Cells[i] = 5
		} else {
			g.Cells[i] = tiles.At(x/3, y/3)
		}
	}
	return g
}

func TestTiled(t *testing.T) {
	examples, query := gridtest.Task(ruled, samples["fill holes"]...)
	rules := induceTiled(t.Context(), examples, []grid.Grid{query.Input})
	if len(rules) == 0 {
		t.Fatal("no rule")
	}
	r := mustParse(t, rules[0].String())
	if got, _ := r.Apply(query.Input); !got.Equal(query.Output) {
		t.Errorf("%s gives %v, want %v", r, got, query.Output)
	}
	if _, ok := r.Apply(gridtest.Grid("123 456 789")); ok {
		t.Errorf("%s applies to a grid without lines", r)
	}
}
