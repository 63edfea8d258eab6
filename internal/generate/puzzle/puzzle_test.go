package puzzle

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

func seeded(i int) *rand.Rand { return rand.New(rand.NewPCG(1, uint64(i))) }

func mustMake(tb testing.TB, s Settings, seed int) Puzzle {
	tb.Helper()
	p, err := s.Puzzle(tb.Context(), seeded(seed))
	if err != nil {
		tb.Fatalf("%+v, seed %d: %v", s, seed, err)
	}
	return p
}

func TestPuzzlesAreWellFormed(t *testing.T) {
	sentences := regexp.MustCompile(`^([A-Z][a-z]*(,? [a-z0-9'-]+)+\. ?)+$`)
	for seed := range 120 {
		form, difficulty, choices := task.Form(seed%4), 1+seed%MaxDifficulty, MinChoices+seed%5
		p := mustMake(t, Settings{Forms: []task.Form{form}, Difficulty: difficulty, Choices: choices}, seed)
		if p.Form != form || p.Difficulty != difficulty || len(p.Choices[0]) != choices {
			t.Errorf("seed %d: a %v of difficulty %d with %d choices", seed, p.Form, p.Difficulty, len(p.Choices[0]))
		}
		question := map[task.Form]int{task.Analogy: 3, task.Matrix: p.Rows*p.Columns - 1, task.Series: p.Columns - 1}[form]
		if len(p.All()) != question+choices || len(p.fileNames()) != len(p.All()) {
			t.Errorf("seed %d: %d figures and %d files, want %d", seed, len(p.All()), len(p.fileNames()), question+choices)
		}
		if !allDiffer(p.Choices[0]) {
			t.Errorf("seed %d: two choices look alike", seed)
		}
		if !sentences.MatchString(p.Explanation) || len(p.Rules) == 0 {
			t.Errorf("seed %d: the rules %v are explained as %q", seed, p.Rules, p.Explanation)
		}
	}
}

func TestSeedFixesPictures(t *testing.T) {
	draw := func(seed int) task.Task {
		rng := seeded(seed)
		return mustMake(t, Settings{}, seed).Task(RandomStyle(rng), rng)
	}
	for seed := range 6 {
		if first := draw(seed); !reflect.DeepEqual(first, draw(seed)) || reflect.DeepEqual(first, draw(seed+1)) {
			t.Errorf("seed %d does not fix its pictures, or shares them with the next", seed)
		}
	}
}

func TestEveryRuleCanBeAskedFor(t *testing.T) {
	for seed, rule := range Rules() {
		if p := mustMake(t, Settings{Rules: []Rule{rule}}, seed); !slices.Contains(p.Rules, rule) {
			t.Errorf("asked for %s, and got %v: %s", rule, p.Rules, p.Explanation)
		}
	}
}

func TestManualListsEveryRule(t *testing.T) {
	page, err := os.ReadFile("../../../docs/generating.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range Rules() {
		if row := fmt.Sprintf("| `%s` | %s |", rule, rule.Doc()); !strings.Contains(string(page), row) {
			t.Errorf("docs/generating.md lacks the row %s", row)
		}
	}
}

func TestBadSettings(t *testing.T) {
	for want, s := range map[string]Settings{
		"the difficulty is 4, but runs from 1 to 3": {Difficulty: 4},
		"a puzzle has 4 to 8 choices, not 3":        {Choices: 3},
		"there is no form 9":                        {Forms: []task.Form{9}},
		`"spin" is not a kind of rule`:              {Rules: []Rule{"spin"}},
		ErrNoPuzzle.Error():                         {Forms: []task.Form{task.Odd}, Rules: []Rule{Sum}, Difficulty: 2},
	} {
		if _, err := s.Puzzle(t.Context(), seeded(0)); fmt.Sprint(err) != want {
			t.Errorf("%+v: got %v, want %s", s, err, want)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (Settings{}).Puzzle(ctx, seeded(0)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFiguresStayOnThePanel(t *testing.T) {
	for _, kind := range designs {
		for seed := range 30 {
			d := &design{rng: seeded(seed)}
			d.draw = kind.build(d)
			for _, part := range d.draw(d.random()) {
				box := geom.Bounds(part.Paths()...)
				if far := max(-box.Min.X, -box.Min.Y, box.Max.X, box.Max.Y) + part.Line.Width/2; !(far < 0.48) {
					t.Errorf("%s, seed %d: a part reaches %.3f from the centre", kind.name, seed, far)
				}
			}
		}
	}
}

// If a source had no shape that passes, invent would never return.
func TestSourcesGiveChiralShapes(t *testing.T) {
	for name, source := range map[string]func(*rand.Rand) geom.Path{"blocks": blocks, "blob": blob, "jagged": jagged, "zigzag": zigzag} {
		const tries = 100
		chiral := 0
		for seed := range tries {
			if path := figure.NewPart(source(seeded(seed))).Shape.Paths[0]; !congruent(path, path, 45) {
				chiral++
			}
		}
		if chiral < tries/10 {
			t.Errorf("%s: only %d shapes of %d are unlike their turns and mirror images", name, chiral, tries)
		}
	}
}

func TestStylesKeepInkAndPaperApart(t *testing.T) {
	for seed := range 20 {
		rng := seeded(seed)
		s := RandomStyle(rng)
		picture := s.Draw(figure.Figure{dot(centre, 0.1)}, rng)
		if picture.Bounds() != image.Rect(0, 0, s.Side, s.Side) {
			t.Errorf("%+v: the picture is %v", s, picture.Bounds())
		}
		_, ink, _, _ := picture.At(s.Side/2, s.Side/2).RGBA()
		_, paper, _, _ := picture.At(s.Side/4, s.Side/4).RGBA()
		if ink > 0x5000 || paper < 0xd000 {
			t.Errorf("%+v: the ink is %#x, and the paper %#x", s, ink, paper)
		}
	}
}

func BenchmarkPuzzle(b *testing.B) {
	for seed := 0; b.Loop(); seed++ {
		mustMake(b, Settings{}, seed)
	}
}
