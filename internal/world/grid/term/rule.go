package term

import (
	"fmt"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// An object rule is a list of clauses in one word, whose conditions, shapes and colours are abbreviations of terms:
//
//	objects:on=0+parts/colour=2/body/erase+parts/colour=2/slide.down/own
//
// The search does not write such words, but stored programs hold them.
const (
	ObjectsWord = "objects"
	TilesWord   = "tiles" // for a [tiledRule]

	maxClauses, maxConditions = 7, 8
)

type rule struct {
	background grid.Role
	clauses    []Clause
}

// Apply implements [grid.Rule].
func (r rule) Apply(g grid.Grid) (grid.Grid, bool) {
	out := piece.Piece{Grid: g.Clone()}
	for _, c := range r.clauses {
		sc := NewScene(g, r.background.In(g), g.Bounds(), c.Segmentation)
		if out.Put(c.Draw(sc)); sc.Exhausted() {
			return g, false
		}
	}
	return out.Grid, true
}

// A tiledRule sees each tile of a ruled grid as one cell.
type tiledRule struct{ rule }

// Apply implements [grid.Rule]. It takes the finest lattice whose lines, of one colour, divide g into at least 3×3
// uniform tiles.
func (r tiledRule) Apply(g grid.Grid) (grid.Grid, bool) {
	var finest grid.Lattice
	var tiles grid.Grid
	columns, rows := g.UniformLines()
	for colour := range uint8(grid.Colours) {
		l := grid.Lattice{Columns: grid.Between(columns, colour), Rows: grid.Between(rows, colour)}
		if size := l.Size(); min(size.X, size.Y) >= 3 && size.X*size.Y > len(tiles.Cells) && l.Expand(l.Shrink(g), g).Equal(g) {
			finest, tiles = l, l.Shrink(g)
		}
	}
	if tiles.Cells == nil {
		return g, false
	}
	tiles, ok := r.rule.Apply(tiles)
	return finest.Expand(tiles, g), ok
}

// ParseRule reads an object rule.
func ParseRule(word string) (grid.Rule, error) {
	name, text, _ := strings.Cut(word, ":")
	r, words := rule{background: grid.Commonest}, strings.Split(text, "+")
	if colour, ok := strings.CutPrefix(words[0], "on="); ok {
		if len(colour) != 1 || colour[0] < '0' || colour[0] > '9' {
			return nil, fmt.Errorf("the background %.40q is not a colour from 0 to 9", colour)
		}
		r.background, words = grid.Role(colour[0]-'0'), words[1:]
	}
	if len(words) == 0 || len(words) > maxClauses {
		return nil, fmt.Errorf("the rule has %d clauses; write 1 to %d", len(words), maxClauses)
	}
	for i, w := range words {
		c, err := parseFields(strings.Split(w, "/"), &Clause{}, parseAbbreviation)
		if err != nil {
			return nil, fmt.Errorf("clause %d: %w (see docs/grid-primitives.md)", i+1, err)
		}
		r.clauses = append(r.clauses, c)
	}
	return grid.If[grid.Rule](name == TilesWord, tiledRule{r}, r), nil
}
