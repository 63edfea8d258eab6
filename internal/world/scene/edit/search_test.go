package edit

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/role"
)

var flag = geom.Polygon(geom.V(-0.3, 0.9), geom.V(-0.3, -0.9), geom.V(0.8, -0.5), geom.V(0, -0.1), geom.V(0, 0.9))

// randomBoard has a polygon, a flag or another polygon inside it, and a dot outside.
func randomBoard(rng *rand.Rand, kinds *figure.Catalogue) role.Board {
	part := func(path geom.Path, size float64, at geom.Vec, fill figure.Fill) figure.Part {
		p := figure.NewPart(path.Place(geom.Rotation(float64(90*rng.IntN(4))), geom.Vec{}))
		p.Size, p.Centre, p.Fill, p.Line = size, at, fill, figure.Line{Colour: figure.Black, Width: 0.01}
		return p
	}
	fills := []figure.Fill{{Colour: figure.White}, {Colour: figure.Black}, {Colour: figure.Black, Pattern: figure.Dotted}}
	inner := flag
	if rng.IntN(2) == 0 {
		inner = geom.Regular(3 + rng.IntN(2))
	}
	return role.NewBoard(figure.Figure{
		part(geom.Regular(5+rng.IntN(3)), 0.3, geom.Vec{}, fills[0]),
		part(inner, 0.13, geom.Vec{}, fills[rng.IntN(3)]),
		part(geom.Circle(), 0.04, geom.Polar(0.43, float64(45*rng.IntN(8))), fills[rng.IntN(2)]),
	}, kinds)
}

// editsByTrait has edits of which a random program takes at most one from each row.
var editsByTrait = [][]string{
	{"turn-whole:90", "turn-whole:-45", "mirror-whole:left-right", "mirror-whole:up-down", "scale-whole:0.67"},
	{"remove:on=inner", "remove:on=smallest", "remove:on=largest"},
	{"sides:1:on=largest", "sides:-1:on=largest", "become:circle:on=largest", "take-shape:content:on=largest"},
	{"turn:90:on=inner", "turn:180:on=inner", "mirror:up-down:on=inner", "turn:30"},
	{"scale:0.5:on=inner", "scale:1.5:on=smallest", "scale:1.25:on=largest"},
	{"revolve:90:on=smallest", "revolve:-45", "move-across:left-right", "move:0.1:0:on=inner"},
	{"fill:999999:on=largest", "fill:black:on=inner", "fill:hatched:45:black:on=largest", "exchange-fills:black:white:on=smallest", "take-fill:inner:on=largest"},
	{"line:dashed", "line:dashed:on=largest", "pen:0.03:black:on=inner"},
}

func parse(tb testing.TB, p *Puzzle, words []string) (program Program, cost float64) {
	tb.Helper()
	for _, word := range words {
		e, err := p.Parse(word)
		if err != nil {
			tb.Fatal(err)
		}
		program, cost = append(program, e), cost+e.cost+e.on.Cost
	}
	return program, cost
}

// The search must find a program that is no dearer than the one that made the examples, and its words must replay.
func TestSearchMissesNoShortProgram(t *testing.T) {
	const slack = 1.6 // nats for each example, for rounded arguments and for the centres of lopsided shapes
	seeds := uint64(60)
	if need.All() {
		seeds = 600
	}
	for seed := range seeds {
		rng := rand.New(rand.NewPCG(seed, 0))
		var words []string
		for _, row := range slices.Sorted(slices.Values(rng.Perm(len(editsByTrait))[:1+rng.IntN(3)])) {
			words = append(words, editsByTrait[row][rng.IntN(len(editsByTrait[row]))])
		}
		maker := &Puzzle{Kinds: &figure.Catalogue{Pixel: 0.005}}
		program, cost := parse(t, maker, words)
		p := &Puzzle{Kinds: maker.Kinds}
		for range 1 + rng.IntN(3) {
			input := randomBoard(rng, p.Kinds)
			p.Inputs, p.Outputs = append(p.Inputs, input), append(p.Outputs, role.NewBoard(maker.Run(program, input).Figure(), p.Kinds))
		}
		found := p.Search(t.Context(), p.Inputs[:1], 100).Cheapest(1)
		if len(found) == 0 || found[0].Total() > cost+slack*float64(len(p.Inputs)) {
			t.Errorf("seed %d: %v costs %.1f, but the search found %v", seed, words, cost, found)
			continue
		}
		replayed, _ := parse(t, p, found[0].Program.Words())
		for i, input := range p.Inputs {
			result := p.Run(replayed, input)
			if d := role.Compare(result.Board, p.Outputs[i], result.Reshaped, p.Kinds.Pixel); d != nil && found[0].Cost.Exceptions < 1 {
				t.Errorf("seed %d: %v was found for %v, but in example %d %v", seed, replayed.Words(), words, i, d)
			}
		}
	}
}

func TestExplain(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 0))
	p := &Puzzle{Kinds: &figure.Catalogue{Pixel: 0.005}}
	p.Inputs = []role.Board{randomBoard(rng, p.Kinds)[:2]}
	query := randomBoard(rng, p.Kinds)[:2]
	for words, want := range map[string]string{
		"turn-whole:90":                            "The whole figure turns a quarter turn clockwise.",
		"take-shape:reverse-size":                  "The shapes change places.",
		"fill:black:on=inner scale:0.5:on=inner":   "The inner shape becomes black and shrinks to half the size.",
		"remove:on=inner line:dashed:on=not-inner": "The inner shape is taken away. The other shape becomes dashed.",
	} {
		program, _ := parse(t, p, strings.Fields(words))
		if got := p.Explain(program, query); got != want {
			t.Errorf("%s: got %q, want %q", words, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, row := range editsByTrait {
		f.Add(strings.Join(row, " "))
	}
	f.Add("copy:1 add:2 cut:90 join more:-3 times:9 put:inner:0:0:on=new-1 move-corners:2:own star:on=like-2 count:2:on=rest")
	f.Fuzz(func(t *testing.T, text string) {
		rng := rand.New(rand.NewPCG(1, 0))
		p := &Puzzle{Kinds: &figure.Catalogue{Pixel: 0.005}}
		p.Inputs, p.Outputs = []role.Board{randomBoard(rng, p.Kinds)}, []role.Board{randomBoard(rng, p.Kinds)}
		var program Program
		for word := range strings.FieldsSeq(text) {
			if e, err := p.Parse(word); err == nil {
				program = append(program, e)
			}
		}
		if result := p.Run(program, p.Inputs[0]); len(result.Board) > role.MaxItems {
			t.Errorf("%d items", len(result.Board))
		}
		if p.Explain(program, p.Inputs[0]) == "" {
			t.Error("no explanation")
		}
	})
}
