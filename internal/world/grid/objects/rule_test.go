package objects

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
)

func parse(word string) (grid.Rule, error) { return grid.Parse(Families, word) }

func mustParse(tb testing.TB, word string) grid.Rule {
	tb.Helper()
	r, err := parse(word)
	if r == nil || err != nil {
		tb.Fatalf("parse(%q) = %v, %v", word, r, err)
	}
	return r
}

func pick[T any](rng *rand.Rand, table []T) T { return table[rng.IntN(len(table))] }

func allActions() []*action {
	return slices.Concat(slices.Concat([][]*action{localActions, templateActions}, headingActions(), relationActions())...)
}

func randomRule(rng *rand.Rand, clauses int) rule {
	r := rule{background: grid.Role(rng.IntN(int(grid.Commonest) + 1))}
	for range clauses {
		s := blankStamp()
		s[rng.IntN(len(s))], s[rng.IntN(len(s))] = asDrawn, uint8(rng.IntN(grid.Colours))
		stamps := []*action{pick(rng, stampKinds).action(s)}
		actions := pick(rng, [][]*action{localActions, templateActions, stamps, pick(rng, headingActions()), pick(rng, relationActions())})
		c := clause{segmentation: pick(rng, segmentations), action: pick(rng, actions), ink: pick(rng, inks), clip: clip(rng.IntN(len(clips)))}
		for n := rng.IntN(3); len(c.filter) < n; {
			if p, ts := pick(rng, properties), pick(rng, tests); p.scale&ts.scales != 0 {
				c.filter = append(c.filter, condition{p, ts, rng.IntN(5) * grid.OneIf(ts.hasArgument), rng.IntN(2) == 0})
			}
		}
		r.clauses = append(r.clauses, c)
	}
	return r
}

func TestRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	word := regexp.MustCompile(`^[a-z0-9:=+./*-]+$`)
	for range 300 {
		r := randomRule(rng, 1+rng.IntN(3))
		back := mustParse(t, r.String())
		g := scatter(rng, 1+rng.IntN(9), 1+rng.IntN(9))
		want, _ := r.Apply(g)
		if got, _ := back.Apply(g); !word.MatchString(r.String()) || back.String() != r.String() || !got.Equal(want) {
			t.Fatalf("%s came back as %s, giving %v for %v", r, back, got, want)
		}
	}
}

// Every action has a name of its own, and terminates on any object, however odd.
func TestEveryAction(t *testing.T) {
	grids := []grid.Grid{gridtest.Grid("."), gridtest.Grid("1"), gridtest.Grid("111 121 111"), gridtest.Grid("12.3 .... 1.33 5555 .4..")}
	var objects []*object
	for _, g := range grids {
		b := newBoard(g, 0)
		for _, by := range segmentations {
			objects = append(objects, b.segment(by).objects...)
		}
	}
	names := map[string]bool{}
	for _, a := range allActions() {
		if names[a.name] {
			t.Errorf("two actions are called %s", a.name)
		}
		names[a.name] = true
		for _, o := range objects {
			a.draw(&painter{object: o})
		}
	}
}

func TestApply(t *testing.T) {
	for _, c := range []struct{ clauses, in, want string }{
		{"parts/all/body/erase+parts/all/slide.right/own", "1..2.", "..1.2"},
		{"cells/all/body/erase+cells/all/pile.right/own", "1..2.", "...12"},
		{"parts/colour=1/trail.right/own/behind", "1.2..", "11211"},
		{"parts/colour=1/trail-until-hit.right/3", "1.2..", "132.."},
		{"parts/all/join-halfway.horizontal/own", "1...2", "11.22"},
		{"parts/all/interior/erase", "1111.22", "1..1.22"},
		{"groups/all/mirror/own", ".122.", ".221."},
		{"groups/all/swap-colours/own", ".122.", ".211."},
		{"groups/all/unfold.right/own", "12...", "1221."},
		{"groups/all/repeat-spaced.right/own", "12.....", "12.12.1"},
		{"everything/all/continue.right/own", "1.21.2.....", "1.21.21.21."},
		{"parts/not-most-size*not-on-border/body/like-largest", "1.2.33.", "1.3.33."},
		{"parts/unique-shape/body/9", "1.2.33", "1.2.99"},
		{"parts/all/ray.diagonal/own", "... .1. ...", "1.1 .1. 1.1"},
		{"parts/all/bouncing-ray.down-right/2", "1.... ..... .....", "1...2 .2.2. ..2.."},
		{"parts/colour=2/flood/own", "2.1. ..1.", "221. 221."},
		{"parts/colour=1/row-first-to.nearest/3/behind", "1.. ... ..2", "133 ..3 ..2"},
		{"rooms/most-filled/body/major", "1.5.2 ..52. ..5..", "1.522 ..522 ..522"},
		{"blocks/least-size/body/erase", "111 11. ..1", "11. 11. ..."},
		{"parts/all/symmetrise.mirror/2/behind", "111 .1. 11.", "111 .1. 112"},
		{"groups/all/complete.scaled/own", "112...... .......22 .......22", "112...... ...111122 ...111122"},
		{"parts/all/field.--3/own", ".1.....", ".13.3.3"},
		{"groups/all/grow-by-colours.right/3", "12...4..", "1233.43."},
		{"parts/colour=1/step-by-size.right/2", "11....", "1122.."},
		{"parts/colour=1/flow-right.right/own", "1.2. ....", "112. .111"},
		{"parts/colour=1/into.largest/own", "1..222", "1..122"},
		{"rows/all/body/majority", "1.. 22.", "... 222"},
		{"parts/all/stamp.2-o/own", ".11..", "2111."},
	} {
		if got, _ := mustParse(t, "objects:on=0+"+c.clauses).Apply(gridtest.Grid(c.in)); !got.Equal(gridtest.Grid(c.want)) {
			t.Errorf("%s on %s gives %v, want %s", c.clauses, c.in, got, c.want)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "is not segmentation/filter/action/ink",
		"on=12+parts/all/body/1":     `background "12"`,
		"on=1":                       "0 clauses",
		"bits/all/body/1":            `segmentation "bits"`,
		"parts/size=x/body/1":        `condition "size=x"`,
		"parts/most-colour/body/1":   `condition "most-colour"`,
		"parts/all/stamp.1.22/own":   `action "stamp.1.22"`,
		"parts/all/body/1+x/all/a/b": "clause 2",
		"parts/" + strings.Repeat("solid*", 8) + "solid/body/1": "more than 8 conditions",
		"parts/all/body/10":           `ink "10"`,
		"parts/all/body/1/everywhere": "neither behind nor on-figures",
	} {
		if _, err := parse(prefix(false) + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if r, err := parse("crop"); r != nil || err != nil {
		t.Errorf("another family's word gives %v, %v", r, err)
	}
}

func FuzzParse(f *testing.F) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 20 {
		f.Add(randomRule(rng, 2).String())
	}
	f.Fuzz(func(t *testing.T, word string) {
		r, err := parse(word)
		if r == nil || err != nil {
			return
		}
		if r.String() != word {
			t.Errorf("%q is written %q", word, r)
		}
		if got, ok := r.Apply(gridtest.Grid("11.2 .1.. 3..3")); ok && (got.W != 4 || got.H != 3) {
			t.Errorf("%s changes the size", r)
		}
	})
}

func TestRulesBoundTheirWork(t *testing.T) {
	if _, ok := mustParse(t, "objects:on=0+rows/all/trail.around/1").Apply(grid.New(grid.MaxSide, grid.MaxSide)); ok {
		t.Error("a rule with five million writes applies")
	}
}
