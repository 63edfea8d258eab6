package term

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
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

// parseAbbreviation reads a rule's filter, action or ink.
func parseAbbreviation(text string, want Type) (*Term, error) {
	kind, parts := grid.If(want == ShapeType, "action", "ink"), []string{text}
	if want == TruthType {
		kind, parts = "condition", strings.Split(text, "*")
	}
	if len(parts) > maxConditions {
		return nil, fmt.Errorf("the filter has more than %d conditions", maxConditions)
	}
	var all *Term
	for _, part := range parts {
		t, err := ruleVocabulary.Parse(expand(kind, part), want)
		if err != nil {
			return nil, fmt.Errorf("unknown %s %.40q", kind, part)
		}
		if all != nil {
			t = &Term{ruleVocabulary.Named("and"), []*Term{all, t}}
		}
		all = t
	}
	return all, nil
}

// ruleVocabulary adds the primitives that only abbreviations use. Each differs from a standard one in a detail on which
// a stored program may depend.
var ruleVocabulary = slices.Concat(Standard, family("rules", []entry{
	{"any-neighbour", retired, "the object that touches {1} most, even among very many", unary(neighbour)},
	{"put-all-hosts", retired, "{1} centred on every group like {2}", drawing2(func(p *painter, s shape, o *Object) {
		p.putAll(s, o, p.segment(groups))
	})},
	{"put-all-sockets", retired, "{1} centred on every gap like {2}", drawing2(func(p *painter, s shape, o *Object) {
		p.putAll(s, o, p.segment(spaces))
	})},
	{"within-peer", retired, "{1} lies within the box of {2}, even if it is a fragment that makes all of it", binary(func(o, p *Object) bool {
		return (o != p || o.scene.segmentation.fragments) && o.box.In(p.box)
	})},
}))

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
