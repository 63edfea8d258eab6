package whole

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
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
	{"repaint by value", []string{"1123 > 4423", "3121 > 3424", "2211 > 2244"}},
	{"repaint by rank", []string{"111223 > 111229", "454645 > 454945", "777886 > 777889"}},
	{"permute nested colours", []string{"111 121 111 > 222 212 222", "3333 3443 3333 > 4444 4334 4444", "555 565 555 > 666 656 666"}},
	{"rekey", []string{
		"12.... ...... .111.. > 12.... ...... .222..", "34.... ...... 333.33 > 34.... ...... 444.44", "56.... ...... 5.5.55 > 56.... ...... 6.6.66",
	}},
	{"combine by exclusive or", []string{
		"1..51.. .1.5..1 > ... .22", "11.5.1. ...5... > 2.. ...", "..15... 1..51.1 > ..2 ..2", ".1.5.11 1..5... > ..2 2..",
	}},
	{"overlay in an order", []string{"11.2.2 1....2 > 212 1.2", "1.1.22 ...2.. > 122 2..", ".11..2 1..22. > .12 22."}},
	{"rearrange panels", []string{"125.. 345.. > 12521 34543", "675.. 895.. > 67576 89598", "135.. 245.. > 13531 24542"}},
	{"shuffle cells", []string{"12345 > 31524", "67891 > 86179", "24689 > 62948", "13579 > 51937"}},
	{"stencil", []string{
		"11.1...34 1111...67 1.11..... .111..... > 33.4 3344 6.77 .677", "1111...28 .11....93 1111..... 1..1..... > 2288 .28. 9933 9..3",
		"1.11...45 1111...23 11.1..... 1111..... > 4.55 4455 22.3 2233",
	}},
	{"stencil as a product", []string{
		"1.23 11.4 > 2.3. 2233 ..4. ..44", "56.1 7.1. > .5.6 5.6. .7.. 7...", "1.8. ..93 > 8... .... 9.3. ....", "11.2 .13. > ..22 ...2 33.. .3..",
	}},
	{"assemble as a jigsaw", []string{"11.... 1....2 > 11 12", "3...4. ...44. > 34 44", "77.... .7..8. > 77 87"}},
	{"extract the largest object", []string{
		"11..2 1.... ..... > 11 1.", "3.... ..444 ..4.. > 444 4..", "5..66 ...66 7.... > 66 66", "..8.. ..... 99..1 > 99",
	}},
	{"count cells as a bar", []string{"1.. ... ..1 > 11", ".2. 2.. ..2 > 222", "... .3. ... > 3", "4.4 ... 4.4 > 4444"}},
	{"count cells as a bar with gaps", []string{
		"1.. ... ..1 > 1..1... .......", ".1. 1.. ..1 > 1..1..1 .......", "... .1. ... > 1...... .......", "1.1 ... 1.1 > 1..1..1 ..1....",
	}},
	{"rank colours by size", []string{
		"3.11. ..1.. 22... ..... > 1 2 3", "4.55. ..... 666.. 6.... > 6 5 4", "77.8. ..... 999.. ..... > 9 7 8",
	}},
	{"classify by symmetry", []string{"121 343 > 1", "122 343 > 7", "565 565 > 1", "556 123 > 7", "898 111 > 1"}},
	{"restore a mirrored pattern", []string{
		"123321 456654 789987 789987 4566.. 1233.. > 123321 456654 789987 789987 456654 123321",
		"..1132 ..5564 978879 978879 465564 231132 > 231132 465564 978879 978879 465564 231132",
		"312213 64..46 89..98 897798 645546 312213 > 312213 645546 897798 897798 645546 312213",
	}},
	{"continue a period", []string{"12121 > 1212121212", "34534 > 3453453453", "67767 > 6776776776"}},
	{"vote out noise", []string{
		"121212121212 121212125212 121212121212 > 121212121212 121212121212 121212121212",
		"345345345345 345345345345 315345345345 > 345345345345 345345345345 345345345345",
		"676767676767 676769676767 676767676767 > 676767676767 676767676767 676767676767",
	}},
	{"symmetrise a figure", []string{
		"...... .123.. .4.... ...... > ...... .123.. .4.4.. ......", "5.6... 7..... ...... ...... > 5.6... 7.7... ...... ......",
		"...... ...... ..89.1 ..2... > ...... ...... ..8991 ..2..2",
	}},
	{"local filling between like cells", []string{
		"1...1 ..... .2... > 11111 ..... .2...", ".3... ....4 .3... > .3... .3..4 .3...", "..5.. 6...6 ..... > ..5.. 66666 .....",
	}},
	{"local enclosure", []string{
		".1... 1.1.. .1... > .1... 141.. .1...", "..11. .1..1 ..11. > ..11. .1441 ..11.", "..... .111. .1.1. ..1.. > ..... .111. .141. ..1..",
	}},
}

func induceAll(ctx context.Context, examples []grid.Pair, queries ...grid.Grid) (rules []grid.Rule) {
	for _, m := range Families {
		rules = append(rules, m.Induce(ctx, examples, queries)...)
	}
	return rules
}

func parseAny(word string) (grid.Rule, error) { return grid.Parse(Families, word) }

func TestSamples(t *testing.T) {
	for _, s := range samples {
		for how, change := range gridtest.Variants {
			t.Run(s.name+" "+how, func(t *testing.T) {
				examples, query := gridtest.Task(change, s.pairs...)
				rules := induceAll(t.Context(), examples, query.Input)
				if !slices.ContainsFunc(rules, func(r grid.Rule) bool {
					return strings.HasPrefix(r.String(), strings.Fields(s.name)[0]+":") && gridtest.Solves(r, examples...) && gridtest.Solves(r, query)
				}) {
					t.Errorf("not solved by any of %v", rules)
				}
			})
		}
	}
}

func randomGrid(rng *rand.Rand, w, h int) grid.Grid {
	return gridtest.Sparse(rng, w, h, 1+rng.IntN(grid.Colours), 1+rng.IntN(4))
}

// sampleRules are all that are induced from the samples.
var sampleRules = sync.OnceValue(func() (rules []grid.Rule) {
	for _, s := range samples {
		examples, _ := gridtest.Task(grid.Same.Of, s.pairs...)
		rules = append(rules, induceAll(context.Background(), examples)...)
	}
	return rules
})

// Every induced rule, whatever the sizes of its examples, parses back to one that does the same on any grid.
func TestRulesRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	some := func() grid.Grid { return randomGrid(rng, 1+rng.IntN(7), 1+rng.IntN(7)) }
	rules, tries := slices.Clone(sampleRules()), 10
	if need.All() {
		tries = 300
	}
	for range tries {
		in := some()
		out := []grid.Grid{some(), randomGrid(rng, in.W, in.H), randomGrid(rng, 2*in.W, in.H)}[rng.IntN(3)]
		rules = append(rules, induceAll(t.Context(), []grid.Pair{{Input: in, Output: out}}, some())...)
	}
	for _, r := range rules {
		word := r.String()
		back, err := parseAny(word)
		if err != nil || back == nil || back.String() != word || back.Cost() != r.Cost() || r.Cost() < 1 {
			t.Fatalf("%s at cost %v reads back as %v, %v", word, r.Cost(), back, err)
		}
		if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-:=+./*") != "" {
			t.Errorf("%s is not a word", word)
		}
		for range 5 {
			g := some()
			before := g.Clone()
			want, applies := r.Apply(g)
			if got, ok := back.Apply(g); ok != applies || ok && !got.Equal(want) || !g.Equal(before) {
				t.Fatalf("%s on %v gave %v and then %v", word, before, want, got)
			}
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
		for _, r := range induceAll(t.Context(), examples) {
			if gridtest.Solves(r, examples...) && r.Cost() < 3 {
				t.Errorf("%v explains noise at a cost of only %v", r, r.Cost())
			}
		}
	}
}

func TestNearFitLeavesTheColoursToAnotherRule(t *testing.T) {
	examples := gridtest.Pairs(grid.Same.Of, "12 11 > 3443 3333", "21 12 > 4334 3443")
	for _, r := range induceAll(t.Context(), examples) {
		if got, _ := r.Apply(examples[0].Input); got.Equal(gridtest.Grid("1221 1111")) {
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
		"local:1" + strings.Repeat("/1", maxItems): `expected at most 128 items at "1"`,
		"enlarge:2*2:x":       `expected the end of the word at ":x"`,
		"restore:0:rotations": `expected one of motions mirrors shifts at "rotations"`,
	} {
		if _, err := parseAny(word); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", word, err, want)
		}
	}
	if r, err := parseAny("other:1"); r != nil || err != nil {
		t.Errorf("another family's word gave %v, %v", r, err)
	}
}

func FuzzParse(f *testing.F) {
	g := gridtest.Grid("11.2. .1... 3..33 55555 4.4..")
	for _, r := range sampleRules() {
		f.Add(r.String(), uint8(g.W), g.Cells)
	}
	f.Fuzz(func(t *testing.T, word string, w uint8, cells []byte) {
		r, _ := parseAny(word)
		if r == nil {
			return
		}
		if back, err := parseAny(r.String()); err != nil || back.String() != r.String() {
			t.Fatalf("%s prints as %s, which reads as %v, %v", word, r, back, err)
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
	halo, _ := parseAny("local:4.if.self=ground+around=1")
	var examples []grid.Pair
	for range 3 {
		in := gridtest.Sparse(rng, 20, 20, 4, 8)
		out, _ := halo.Apply(in)
		examples = append(examples, grid.Pair{Input: in, Output: out})
	}
	for i, m := range Families {
		b.Run(strconv.Itoa(i), func(b *testing.B) {
			for b.Loop() {
				m.Induce(b.Context(), examples, nil)
			}
		})
	}
}
