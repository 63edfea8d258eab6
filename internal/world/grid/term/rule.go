package term

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"
	"sync"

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
	TilesWord   = "tiles" // the rule sees each tile of a ruled grid as one cell

	maxClauses, maxConditions = 7, 8
)

type rule struct {
	background grid.Role
	clauses    []Clause
	tiled      bool
}

// Apply implements [grid.Rule].
func (r rule) Apply(g grid.Grid) (grid.Grid, bool) {
	if r.tiled {
		lattice, tiles, ok := findTiles(g)
		if r.tiled = false; !ok {
			return g, false
		}
		tiles, _ = r.Apply(tiles)
		return lattice.Expand(tiles, g), true
	}
	out := piece.Piece{Grid: g.Clone()}
	for _, c := range r.clauses {
		sc := NewScene(g, r.background.In(g), g.Bounds(), c.Segmentation)
		if out.Put(c.Draw(sc)); sc.Exhausted() {
			return g, false
		}
	}
	return out.Grid, true
}

// findTiles looks for lines of one colour that divide g into at least 3×3 uniform tiles. It returns the finest such
// lattice, and a grid with a cell for each tile.
func findTiles(g grid.Grid) (best grid.Lattice, tiles grid.Grid, ok bool) {
	columns, rows := g.UniformLines()
	for colour := range uint8(grid.Colours) {
		l := grid.Lattice{Columns: grid.Between(columns, colour), Rows: grid.Between(rows, colour)}
		if size := l.Size(); min(size.X, size.Y) >= 3 && size.X*size.Y > len(tiles.Cells) && l.Expand(l.Shrink(g), g).Equal(g) {
			best, tiles, ok = l, l.Shrink(g), true
		}
	}
	return best, tiles, ok
}

// ParseRule reads an object rule.
func ParseRule(word string) (grid.Rule, error) {
	name, text, _ := strings.Cut(word, ":")
	r, words := rule{background: grid.Commonest, tiled: name == TilesWord}, strings.Split(text, "+")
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
	return r, nil
}

func parseAbbreviation(text string, want Type) (t *Term, err error) {
	if want != TruthType {
		if t, err = Standard.Parse(expand(grid.If(want == ShapeType, "action", "ink"), text), want); err != nil {
			return nil, fmt.Errorf("unknown %s %.40q", grid.If(want == ShapeType, "action", "ink"), text)
		}
		return t, nil
	}
	words := strings.Split(text, "*")
	if len(words) > maxConditions {
		return nil, fmt.Errorf("the filter has more than %d conditions", maxConditions)
	}
	for _, word := range words {
		next, err := Standard.Parse(expand("condition", word), TruthType)
		if err != nil {
			return nil, fmt.Errorf("unknown condition %.40q", word)
		}
		t = grid.If(t == nil, next, &Term{Standard.Named("and"), []*Term{t, next}})
	}
	return t, nil
}

//go:embed abbreviations.txt
var abbreviationTable string

// An abbreviation is a line of that table.
type abbreviation struct {
	pattern *regexp.Regexp
	term    string
}

var abbreviations = sync.OnceValue(func() map[string][]abbreviation {
	byKind := map[string][]abbreviation{}
	for line := range strings.Lines(abbreviationTable) {
		if f := strings.Fields(line); len(f) == 3 {
			byKind[f[0]] = append(byKind[f[0]], abbreviation{regexp.MustCompile("^(?:" + f[1] + ")$"), f[2]})
		}
	}
	return byKind
})

var reference = regexp.MustCompile(`<(\w+):([^>]*)>`)

// expand returns the text of the term that a part of an object rule stands for, or one that is no term.
func expand(kind, text string) string {
	const maxLength = 128 // of a part; the longest that means anything is a stamp of 9×9
	for _, a := range abbreviations()[kind] {
		if len(text) <= maxLength && a.pattern.MatchString(text) {
			return reference.ReplaceAllStringFunc(a.pattern.ReplaceAllString(text, a.term), func(part string) string {
				match := reference.FindStringSubmatch(part)
				return expand(match[1], match[2])
			})
		}
	}
	return "?"
}
