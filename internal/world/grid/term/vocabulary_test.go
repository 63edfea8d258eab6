package term_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

// The tables here hold the primitives that no object rule reaches, with a line for each.

// picture writes a grid as [gridtest.Grid] reads it, but with a dot for a clear cell and 0 for black.
func picture(g grid.Grid) string {
	var text []byte
	for _, row := range g.Rows() {
		for _, colour := range row {
			text = append(text, "0123456789."[colour])
		}
		text = append(text, ' ')
	}
	return strings.TrimSpace(string(text))
}

func TestPictures(t *testing.T) {
	for _, c := range []struct{ word, input, want string }{
		{"each:grid/all/it/own", "1.2", "102"},
		{"each:areas/most.size.it/it/5", "1..2", ".55."},
		{"each:parts/all/halo.it.around/5/behind", "12..", "..5."},
		{"each:parts/all/halo.it.around/5/on-figures", "12..", "55.."},
		{"crop:parts/largest.it", "1... ..22 ..32", "22 32"},

		{"each:parts/all/the.is.colour.it.2/own", "1.2.3", "..2.."},
		{"each:parts/is.colour.it.1/nearest-where.equal.size.it.2/own", "1.2.33.44", "....33..."},
		{"each:parts/all/it/colour.alike.size.it", "1.1.22.3", "3.3....1"},
		{"each:parts/all/it/colour.next.size.it", "11.2.333", "33.1.222"},
		{"each:parts/all/it/colour.previous.size.it", "11.2.333", "22.3.111"},
		{"each:parts/all/it/colour.counterpart.size.it", "11.2.333", "11.3.222"},
		{"each:parts/all/box.all-where.equal.size.it.1/5", "1.22.3.44", "555555..."},
		{"each:parts/all/box.all-alike.colour.it/own", "1.1.2..2", "111.2222"},

		{"each:parts/all/frame/own", "1.2", "102"},
		{"each:parts/all/foreground/own", "1.2", "1.2"},
		{"each:parts/all/layer.2/own", "212", "2.2"},
		{"each:groups/all/only.it.2/own", "123", ".2."},
		{"each:groups/all/marks.it/own", "1123", "..23"},
		{"each:groups/all/main.it/own", "1123", "11.."},
		{"each:parts/is.colour.it.1/under.shift.it.right.2/own", "11.23", "...2."},
		{"each:colours/is.colour.it.1/contents.it/own", "12.13", ".2..."},
		{"each:parts/is.colour.it.1/room.it/own", "1.5. ..5. ..5.", "10.. 00.. 00.."},
		{"each:parts/all/it/colour.seen.it.right", "1.2.3", "2.3.."},

		{"each:parts/all/tip.it.open-corner.it/own", "11 1.", ".. .1"},
		{"each:parts/all/halo.it.both-ways.up-left/own", "... .1. ...", "1.. ... ..1"},
		{"each:parts/all/halo.it.across.up/own", "... .1. ...", "... 1.1 ..."},
		{"each:parts/all/halo.it.clockwise.up/own", "... .1. ...", "... ..1 ..."},
		{"each:parts/all/halo.it.anticlockwise.up/own", "... .1. ...", "... 1.. ..."},
		{"each:parts/all/halo.it.sides.up-left/own", "... .1. ...", ".1. 1.. ..."},
		{"each:parts/all/halo.it.slanting.up/own", "... .1. ...", "1.1 ... ..."},
		{"each:parts/is.colour.it.1/move.it.offset.it.largest.it/own", "1.222", "...1."},
		{"each:parts/is.colour.it.1/move.it.align.it.right.largest.it/own", "1.222.", "....1."},
		{"each:groups/all/turn.it.axis.it/own", "12 3.", "13 2."},

		{"each:parts/all/beyond.it.right/own", ".1.. ....", "..11 ..11"},
		{"each:everything/all/hull.it/own", "1..1.", ".11.."},
		{"each:parts/all/blocks.it.2/own", "111 11.", "11. 11."},
		{"each:everything/all/except.it.layer.2/own", "123", "1.3"},
		{"each:grid/all/canvas.2.1/own", "111 111", "00. ..."},
		{"each:grid/all/cell.2.1/4", "111 111", "... ..4"},
		{"each:parts/all/tally.number/4", "1.1 .2. 3..", "444 4.. ..."},
		{"each:grid/all/band.left.1/4", "111 111", ".4. .4."},

		{"each:groups/all/roll.it.right.1/own", "123.", "312."},
		{"each:everything/all/gravity.it.down/own", "1. .2 3. ..", ".. 1. 32 .."},
		{"each:groups/all/scale.it.2/own", "12... .....", "1122. 1122."},
		{"each:groups/all/pave.it/own", ".12..", "21212"},
		{"each:groups/all/nest.it.it/own", "1... 12.. .... ....", "1... 12.. 1.1. 1212"},
	} {
		clause, err := term.Standard.ParseClause(c.word)
		if err != nil {
			t.Errorf("%s: %v", c.word, err)
			continue
		}
		input := gridtest.Grid(c.input)
		if got := picture(clause.Draw(term.NewScene(input, 0, input.Bounds(), clause.Segmentation)).Grid); got != c.want {
			t.Errorf("%s on %s draws %s, want %s", c.word, c.input, got, c.want)
		}
	}
}

// The subjects are the groups of touching cells. A truth is 0 or 1, and -1 is no value.
func TestValues(t *testing.T) {
	const number, truth, colour = term.NumberType, term.TruthType, term.ColourType
	for _, c := range []struct {
		of                term.Type
		text, input, want string
	}{
		{number, "column", "1.2 ... ..3", "0 1 1"},
		{number, "row", "1.2 ... ..3", "0 0 1"},
		{number, "frequency.colour.it", "1.2.1", "2 1 2"},
		{number, "rank-up.size.it", "111.2.33.4", "2 0 1 0"},
		{number, "count.odd.size.it", "111.2.33", "2 2 2"},
		{number, "greatest.size.it", "111.2", "3 3"},
		{number, "part-count.it", "121.33", "3 1"},
		{number, "bearing.it", "..1.. ..... 4.5.2 ..... ..3..", "0 3000 -1 1000 2000"},
		{number, "distance.it.nearest.it", "1.2...3", "2 2 4"},
		{number, "times.size.it.3", "11.2", "6 3"},
		{number, "times.32767.32767", "1", "-1"},
		{number, "over.7.size.it", "11.2", "3 7"},
		{number, "over.7.0", "1", "-1"},
		{number, "size.nearest.it", "1", "-1"},
		{truth, "or.has.it.1.has.it.3", "1.2.3", "1 0 1"},
		{truth, "mirrored.it", "121.12.12 333.34.23", "1 0 1"},
		{truth, "odd.size.nearest.it", "1", "0"},
		{colour, "surround.layer.1", "212. .3..", "2"},
		{colour, "edge.it.right", "1.2", "2 2"},
	} {
		parsed, err := term.Standard.Parse(c.text, c.of)
		if err != nil {
			t.Errorf("%s: %v", c.text, err)
			continue
		}
		groups, _ := term.Standard.ParseClause("crop:groups/it")
		input := gridtest.Grid(c.input)
		if got := fmt.Sprint(parsed.Values(term.NewScene(input, 0, input.Bounds(), groups.Segmentation))); got != "["+c.want+"]" {
			t.Errorf("%s on %s is %s, want %s", c.text, c.input, got, c.want)
		}
	}
}

func TestNamesAreDistinctWords(t *testing.T) {
	valid := regexp.MustCompile(`^[a-z][a-z0-9-]*$`)
	check := func(name string, seen map[string]bool) {
		if _, err := program.Parse(name); err != nil || !valid.MatchString(name) || seen[name] {
			t.Errorf("%q is taken, or is no name: %v", name, err)
		}
		seen[name] = true
	}
	primitives, segmentations := map[string]bool{"all": true, "own": true}, map[string]bool{}
	for _, p := range term.Standard {
		check(p.Name, primitives)
	}
	for _, s := range term.Segmentations {
		check(s.Name, segmentations)
	}
}

func TestDocsMentionOnlyArgumentsThatExist(t *testing.T) {
	for _, p := range term.Standard {
		rest := p.Doc
		for i := range p.Args {
			rest = strings.ReplaceAll(rest, fmt.Sprintf("{%d}", i+1), "")
		}
		if p.Doc == "" || strings.ContainsAny(rest, "{}") {
			t.Errorf("%s has %d arguments, and the doc %q", p.Name, len(p.Args), p.Doc)
		}
	}
}
