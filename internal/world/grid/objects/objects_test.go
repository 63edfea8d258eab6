package objects

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
)

// samples are small tasks. The last pair is the query and its answer.
var samples = map[string][]string{
	"recolour the largest": {
		".55.555.5. > .55.222.5.",
		"5555.55..5 > 2222.55..5",
		".5.55.5... > .5.22.5...",
		"555.55555. > 555.22222.",
	},
	"a table of sizes": {
		"1.11.111.1111 > 4.66.777.8888",
		"111.1.1111.11 > 777.4.8888.66",
		"11.1111.111.1.1 > 66.8888.777.4.4",
	},
	"slide to a marker": {
		"33....8. > ....338.",
		".8....444 > .8444....",
		"..6..8... > ....68...",
		"8.....77. > 877......",
	},
	"mirror in a marker": {
		"12.9..... > ...9.21..",
		"....9.334 > 433.9....",
		".56..9..... > .....9..65.",
	},
	"fill holes": {
		"333.. 3.3.3 333.3 > 333.. 343.3 333.3",
		".3333 .3..3 .3333 ..... 3.3.. > .3333 .3443 .3333 ..... 3.3..",
		"..... 333.3 3.3.. 3.3.. 333.. > ..... 333.3 343.. 343.. 333..",
	},
	"join equal colours": {
		"2...2 ..... 3...4 > 22222 ..... 3...4",
		".6..1 ..... ..... .6... > .6..1 .6... .6... .6...",
		"7..7. ....5 1.... ....5 > 7777. ....5 1...5 ....5",
	},
	"a stamp for each colour": {
		"....... .1...2. ....... > 3....4. .1...2. ..3..4.",
		"....... .2..... ....1.. ....... > .4..... .2.3... .4..1.. .....3.",
		"........ .1..2... ......1. ........ > 3...4... .1..23.. ..3.4.1. .......3",
	},
	"complete a fragment": {
		"12..... 11...2. ....... > 12..... 11..12. ....11.",
		".3.... 343... ....4. ...... > .3.... 343.3. ...343 ......",
		"56..... .55..6. ....... .6..... ....... > 56..... .55.56. .....55 56..... .55....",
	},
	"take the nearest's colour": {
		"22.5....5.33 > 22.2....3.33",
		"5.44...66.5. > 4.44...66.6.",
		"77..5.....5.11.5 > 77..7.....1.11.1",
	},
}

func TestInduce(t *testing.T) {
	for name, pictures := range samples {
		for how, view := range gridtest.Variants {
			t.Run(name+"/"+how, func(t *testing.T) {
				examples, query := gridtest.Task(view, pictures...)
				rules := induce(t.Context(), examples, []grid.Grid{query.Input})
				if len(rules) == 0 {
					t.Fatal("no rule")
				}
				if !gridtest.Solves(mustParse(t, rules[0].String()), append(examples, query)...) {
					t.Errorf("%s does not solve it", rules[0])
				}
			})
		}
	}
}

// scatter returns a grid with a few small patches of colour.
func scatter(rng *rand.Rand, w, h int) grid.Grid {
	g := grid.New(w, h)
	for range rng.IntN(6) {
		x, y, colour := rng.IntN(w), rng.IntN(h), uint8(1+rng.IntN(4))
		for range 1 + rng.IntN(8) {
			if g.Has(x, y) {
				g.Set(x, y, colour)
			}
			d := grid.Around[rng.IntN(4)]
			x, y = x+d.X, y+d.Y
		}
	}
	return g
}

// The search predicts what a rule does from sets of cells, without applying it. Every rule that it takes for a fit must
// fit when applied, and no partial rule may make a right cell wrong.
func TestSearchAgreesWithApply(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	found, tries := 0, 8
	if need.All() {
		tries = 60
	}
	for range tries {
		hidden := randomRule(rng, 1)
		hidden.background, hidden.clauses[0].filter, hidden.clauses[0].ink = 0, nil, inks[0]
		var examples []grid.Pair
		for range 3 {
			in := scatter(rng, 8, 7)
			out, _ := hidden.Apply(in)
			examples = append(examples, grid.Pair{Input: in, Output: out})
		}
		if !repainted(examples) {
			continue
		}
		in := newInduction(0, examples, nil)
		fits, partial := in.search(t.Context())
		for _, r := range fits {
			if !in.fits(t.Context(), r) {
				t.Errorf("for %s, %s does not fit", hidden, r)
			}
		}
		found += grid.OneIf(len(fits) > 0)
		for _, pr := range partial {
			for _, e := range examples {
				got, _ := pr.rule.Apply(e.Input)
				for i, colour := range got.Cells {
					if colour != e.Input.Cells[i] && colour != e.Output.Cells[i] {
						t.Fatalf("for %s, %s makes cell %d wrong", hidden, pr.rule, i)
					}
				}
			}
		}
	}
	if found < tries/4 {
		t.Errorf("only %d hidden rules were matched", found)
	}
}

func TestInduceDeclines(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	examples, _ := gridtest.Task(grid.Same.Of, samples["fill holes"]...)
	for name, rules := range map[string][]grid.Rule{
		"no examples":   induce(t.Context(), nil, nil),
		"another size":  induce(t.Context(), []grid.Pair{{Input: gridtest.Grid("1."), Output: gridtest.Grid("1")}}, nil),
		"no change":     induce(t.Context(), []grid.Pair{{Input: gridtest.Grid("1."), Output: gridtest.Grid("1.")}}, nil),
		"ended context": induce(ended, examples, nil),
	} {
		if len(rules) > 0 {
			t.Errorf("%s: got %v", name, rules)
		}
	}
}

func BenchmarkInduce(b *testing.B) {
	run := func(name string, examples []grid.Pair) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				induce(b.Context(), examples, []grid.Grid{examples[0].Input})
			}
		})
	}
	rng := rand.New(rand.NewPCG(3, 4))
	hidden := mustParse(b, "objects:on=0+parts/most-size/halo/5/behind")
	var sparse []grid.Pair
	for range 3 {
		in := scatter(rng, 20, 20)
		out, _ := hidden.Apply(in)
		sparse = append(sparse, grid.Pair{Input: in, Output: out})
	}
	run("objects", sparse)
	noise := func(side int) grid.Grid { return gridtest.Noise(rng, side, side, 4) }
	for name, side := range map[string]int{"noise": 30, "largest noise": grid.MaxSide} {
		run(name, []grid.Pair{{Input: noise(side), Output: noise(side)}, {Input: noise(side), Output: noise(side)}})
	}
}
