package whole

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// A sample is a small task. Its last pair is the query.
type sample struct {
	name  string // of the rule that should solve it, and then a description
	pairs []string
}

var samples = []sample{
	{"mosaic of mirror images", []string{"12 34 > 1221 3443", "56 57 > 5665 5775", "123 456 > 123321 456654"}},
	{"mosaic repeated once for each colour", []string{"12 > 1212", "123 > 123123123", "4556 > 455645564556"}},
	{"fractal", []string{"1. .. > 1... .... .... ....", ".2 2. > ...2 ..2. .2.. 2...", "33 3. > 3333 3.3. 33.. 3..."}},
	{"enlarge by a constant", []string{"12 > 1122 1122", "3 4 > 33 33 44 44", "56 > 5566 5566"}},
	{"summarise panels", []string{
		"11522 11522 55555 33544 33544 > 12 34", "6657755 6657755 > 67", "22544 22544 55555 88511 88511 > 24 81",
	}},
	{"summarise panels by a threshold", []string{
		"11511 1.5.. 55555 1.511 ..511 > 1. .1", "11511 ..51. 55555 115.. 1.511 > .1 1.", "1.51. .15.. 55555 11511 .1511 > .. 11",
	}},
	{"omit repeats", []string{"1122 1122 3344 > 12 34", "5556 7778 7778 > 56 78", "1221 3443 3443 > 121 343"}},
	{"surround with its edge", []string{"12 34 > 1122 1122 3344 3344", "567 > 55677 55677 55677", "89 > 8899 8899 8899"}},
	{"combine by exclusive or", []string{
		"1..51.. .1.5..1 > ... .22", "11.5.1. ...5... > 2.. ...", "..15... 1..51.1 > ..2 ..2", ".1.5.11 1..5... > ..2 2..",
	}},
	{"overlay in an order", []string{"11.2.2 1....2 > 212 1.2", "1.1.22 ...2.. > 122 2..", ".11..2 1..22. > .12 22."}},
	{"classify by symmetry", []string{"121 343 > 1", "122 343 > 7", "565 565 > 1", "556 123 > 7", "898 111 > 1"}},
	{"restore a mirrored pattern", []string{
		"123321 456654 789987 789987 4566.. 1233.. > 123321 456654 789987 789987 456654 123321",
		"..1132 ..5564 978879 978879 465564 231132 > 231132 465564 978879 978879 465564 231132",
		"312213 64..46 89..98 897798 645546 312213 > 312213 645546 897798 897798 645546 312213",
	}},
	{"continue a period", []string{"12121 > 1212121212", "34534 > 3453453453", "67767 > 6776776776"}},
	{"local filling between like cells", []string{
		"1...1 ..... .2... > 11111 ..... .2...", ".3... ....4 .3... > .3... .3..4 .3...", "..5.. 6...6 ..... > ..5.. 66666 .....",
	}},
	{"local enclosure", []string{
		".1... 1.1.. .1... > .1... 141.. .1...", "..11. .1..1 ..11. > ..11. .1441 ..11.", "..... .111. .1.1. ..1.. > ..... .111. .141. ..1..",
	}},
}

func newMeter(ctx context.Context) *grid.Meter {
	return &grid.Meter{Context: ctx, Limit: math.MaxInt64}
}

func induceAll(ctx context.Context, examples []grid.Pair, queries ...grid.Grid) (found []grid.Proposal) {
	for _, f := range Families {
		found = append(found, f.Induce(newMeter(ctx), grid.Task{Examples: examples, Queries: queries})...)
	}
	return found
}

func mustParse(tb testing.TB, word string) grid.Rule {
	tb.Helper()
	r, err := Parse(word)
	if r == nil {
		tb.Fatalf("%s is no rule: %v", word, err)
	}
	return r
}

func TestSamples(t *testing.T) {
	for _, f := range Families {
		tried := 0
		for _, s := range samples {
			if strings.Fields(s.name)[0] != f.Name {
				continue
			}
			for how, change := range gridtest.Variants {
				tried++
				examples, query := gridtest.Task(change, s.pairs...)
				found := f.Induce(newMeter(t.Context()), grid.Task{Examples: examples, Queries: []grid.Grid{query.Input}})
				if !slices.ContainsFunc(found, func(p grid.Proposal) bool {
					return strings.HasPrefix(p.Program[0], f.Name+":") && gridtest.Solves(mustParse(t, p.Program[0]), append(examples, query)...)
				}) {
					t.Errorf("%s %s is not solved by any of %v", s.name, how, found)
				}
			}
		}
		if tried == 0 {
			t.Errorf("%s has no sample", f.Name)
		}
	}
}

func TestAMosaicNamesOnlyTilesThatItLays(t *testing.T) {
	task := grid.Task{Examples: gridtest.Pairs(grid.Same.Of, "12 34 > 12 34 34 12", "567 890 > 567 890 890 567")}
	mosaic := All[slices.IndexFunc(All, func(f Family) bool { return f.Name == "mosaic" })]
	if found := mosaic.Induce(newMeter(t.Context()), task); len(found) == 0 || found[0].Program[0] != "mosaic:1*2:same/flip" {
		t.Errorf("got %v", found)
	}
}

func randomGrid(rng *rand.Rand, w, h int) grid.Grid {
	return gridtest.Sparse(rng, w, h, 1+rng.IntN(grid.Colours), 1+rng.IntN(4))
}

// sampleProposals are all that are induced from the samples.
var sampleProposals = sync.OnceValue(func() (found []grid.Proposal) {
	for _, s := range samples {
		examples, _ := gridtest.Task(grid.Same.Of, s.pairs...)
		found = append(found, induceAll(context.Background(), examples)...)
	}
	return found
})

// Every proposal, whatever the sizes of its examples, is a word with a phrase, and its rule leaves its input alone.
func TestProposalsAreWords(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	some := func() grid.Grid { return randomGrid(rng, 1+rng.IntN(7), 1+rng.IntN(7)) }
	found := slices.Clone(sampleProposals())
	for range grid.If(need.All(), 300, 10) {
		in := some()
		out := []grid.Grid{some(), randomGrid(rng, in.W, in.H), randomGrid(rng, 2*in.W, in.H)}[rng.IntN(3)]
		found = append(found, induceAll(t.Context(), []grid.Pair{{Input: in, Output: out}}, some())...)
	}
	for _, p := range found {
		word := p.Program[0]
		if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-:=+./*") != "" || p.Cost <= 0 {
			t.Errorf("%s at cost %v is not a word", word, p.Cost)
		}
		if phrase := Phrase(word); phrase == "" || strings.ContainsAny(phrase, "{%.*|") || phrase != strings.ToLower(phrase) {
			t.Errorf("%s has the phrase %q", word, phrase)
		}
		if strings.Contains(word, "negative") {
			t.Errorf("%s has a retired tile", word)
		}
		g := some()
		before := g.Clone()
		if mustParse(t, word).Apply(g); !g.Equal(before) {
			t.Errorf("%s changed its input %v", word, before)
		}
	}
}

func TestPhrase(t *testing.T) {
	for word, want := range map[string]string{
		"enlarge:1*2":                     "enlarge each cell to a block of 1×2",
		"mosaic:colours*1:same.mirror":    "lay out (the number of colours)×1 copies of the grid: the grid, then the grid mirrored",
		"omit:repeated+blank:rows:on=0":   "remove the rows that are blank or repeat the one before, with colour 0 as the background",
		"restore:any:shifts":              "fill in the cells of whichever colour hides the pattern from the repeats of the pattern",
		"local:4.if.self=ground+around=1": "make a cell colour 4 if it is background and some neighbour is colour 1",
		"local:up.if.row-not=2/3.if.area-enclosed=1": "make a cell match the next cell above if no cell in its row is colour 2; " +
			"otherwise make a cell colour 3 if its patch of one colour is enclosed",
		"assemble:object:at=5": "joins regions into one",
		"enlarge:0*0":          "",
		"other:1":              "",
	} {
		if got := Phrase(word); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}

func TestNoiseIsNotExplained(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 3 {
		var examples []grid.Pair
		for range 3 { // so few changes that a list could name them all
			in := gridtest.Noise(rng, 6, 6, 4)
			out := in.Clone()
			out.Cells[rng.IntN(len(out.Cells))] = 9
			examples = append(examples, grid.Pair{Input: in, Output: out})
		}
		for _, p := range induceAll(t.Context(), examples) {
			if gridtest.Solves(mustParse(t, p.Program[0]), examples...) && p.Cost < 15 {
				t.Errorf("%v explains noise at a cost of only %v", p.Program, p.Cost)
			}
		}
	}
}

func TestNearFitLeavesTheColoursToAnotherRule(t *testing.T) {
	examples := gridtest.Pairs(grid.Same.Of, "12 11 > 3443 3333", "21 12 > 4334 3443")
	for _, p := range induceAll(t.Context(), examples) {
		if got, _ := mustParse(t, p.Program[0]).Apply(examples[0].Input); got.Equal(gridtest.Grid("1221 1111")) {
			return
		}
	}
	t.Error("no rule gives the mirrored pair")
}

func TestEndedContextGivesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, s := range samples {
		examples, _ := gridtest.Task(grid.Same.Of, s.pairs...)
		if rules := induceAll(ctx, examples); rules != nil {
			t.Errorf("%s: got %v", s.name, rules)
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for word, want := range map[string]string{
		"enlarge:2*0": `expected a number from 1 to 128 at "0"`,
		"local:1" + strings.Repeat("/1", syntax.MaxItems): `expected at most 128 items at "1"`,
		"rank:layer:cells":    `expected ":" at ""`,
		"enlarge:2*2:x":       `expected the end of the word at ":x"`,
		"restore:0:rotations": `expected one of motions mirrors shifts at "rotations"`,
	} {
		if _, err := Parse(word); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", word, err, want)
		}
	}
	if r, err := Parse("other:1"); r != nil || err != nil {
		t.Errorf("another family's word gave %v, %v", r, err)
	}
}

func FuzzParse(f *testing.F) {
	g := gridtest.Grid("11.2. .1... 3..33 55555 4.4..")
	for _, p := range sampleProposals() {
		f.Add(p.Program[0], uint8(g.W), g.Cells)
	}
	for _, r := range replays {
		f.Add(r.word, uint8(g.W), g.Cells)
	}
	f.Fuzz(func(t *testing.T, word string, w uint8, cells []byte) {
		r, _ := Parse(word)
		if phrase := Phrase(word); (r == nil) != (phrase == "") {
			t.Fatalf("%s reads as %v, and has the phrase %q", word, r, phrase)
		} else if r == nil {
			return
		}
		g, ok := grid.Draw(int(w), len(cells)/max(int(w), 1), func(x, y int) uint8 { return cells[y*int(w)+x] % grid.Colours })
		if !ok {
			return
		}
		if out, ok := r.Apply(g); ok && (len(out.Cells) != out.W*out.H || slices.Max(out.Cells) >= grid.Colours) {
			t.Fatalf("%s made %v of %v", word, out, g)
		}
	})
}

func BenchmarkInduce(b *testing.B) {
	rng := rand.New(rand.NewPCG(5, 6))
	halo := mustParse(b, "local:4.if.self=ground+around=1")
	var examples []grid.Pair
	for range 3 {
		in := gridtest.Sparse(rng, 20, 20, 4, 8)
		out, _ := halo.Apply(in)
		examples = append(examples, grid.Pair{Input: in, Output: out})
	}
	for _, f := range Families {
		b.Run(f.Name, func(b *testing.B) {
			m := newMeter(b.Context())
			for b.Loop() {
				f.Induce(m, grid.Task{Examples: examples})
			}
			b.ReportMetric(float64(b.Elapsed())/float64(m.Spent), "ns/unit")
		})
	}
}
