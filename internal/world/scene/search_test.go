package scene

import (
	"context"
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

var programCount = flag.Int("programs", 0, "how many random programs to search for; by default 15, or 150 in a run that leaves nothing out")

// The objects of random boards, and the grid that they stand on.
var (
	randomShapes  = []string{"flag", "ell", "bolt"}
	randomColours = []string{"red", "green", "blue"}
	randomOptions = world.Options{Grid: image.Pt(5, 5)}
)

func randomBoard(rng *rand.Rand) (b task.Board) {
	grid := randomOptions.Grid
	for _, cell := range rng.Perm(grid.X * grid.Y)[:1+rng.IntN(4)] {
		o := task.Object{Shape: randomShapes[rng.IntN(len(randomShapes))], X: cell % grid.X, Y: cell / grid.X}
		o.Colour, o.Count = randomColours[rng.IntN(len(randomColours))], 1+rng.IntN(3)
		o.Scale = []float64{1, 1, 0.5}[rng.IntN(3)]
		b.Objects = append(b.Objects, o)
	}
	return b
}

// randomProgram returns steps in any order, and then an out. Out and reset are as likely as a family.
func randomProgram(rng *rand.Rand, primitives []primitive, length int) (p program.Program) {
	for range length - 1 {
		i := rng.IntN(len(Families) + 2)
		if i >= len(Families) {
			p = append(p, []string{program.Out, program.Reset}[i-len(Families)])
			continue
		}
		family := slices.DeleteFunc(slices.Clone(primitives), func(p primitive) bool { return p.Family != Families[i] })
		p = append(p, family[rng.IntN(len(family))].Name)
	}
	return append(p, program.Out)
}

// randomTask returns a random program of up to six steps, and one to three examples of it.
func randomTask(t *testing.T, m *Model, rng *rand.Rand) (p program.Program, given task.Task) {
	t.Helper()
	p = randomProgram(rng, m.primitives([]string{"moon"}, randomShapes), 2+rng.IntN(5))
	for range 1 + rng.IntN(3) {
		given.Inputs = append(given.Inputs, randomBoard(rng))
	}
	options := randomOptions
	options.Program = p
	// The last board only makes sure that the task has every shape that p might name.
	everyShape := task.Board{}
	for i, shape := range randomShapes {
		everyShape.Objects = append(everyShape.Objects, task.Object{Shape: shape, X: i})
	}
	given.Queries = []task.Board{everyShape}
	trial, err := solve.In(m, options).Try(t.Context(), p, task.Task{Queries: given.All()})
	if err != nil {
		t.Fatal(err)
	}
	for i := range given.Inputs {
		given.Outputs = append(given.Outputs, task.Board{Objects: trial.Outputs[i].Objects})
	}
	return p, given
}

// Whatever random program fits some examples, the search finds one that fits them and costs less than a step more.
func TestNoShortProgramIsMissed(t *testing.T) {
	m, count, tested := embeddedModel(t), *programCount, 0
	if count == 0 {
		count = map[bool]int{false: 15, true: 150}[need.All()]
	}
	for seed := range count {
		p, given := randomTask(t, m, rand.New(rand.NewPCG(uint64(seed), 0)))
		readings, err := m.Read(t.Context(), given, randomOptions)
		if err != nil {
			t.Fatal(err)
		}
		// A program that draws two objects of one look in a cell, say, does not fit its own outputs.
		want, err := readings[0].Run(p)
		if err != nil || slices.Contains(want.Fits, false) {
			continue
		}
		tested++
		s, err := readings[0].Search(t.Context(), search.Cover)
		if err != nil || !s.Found {
			t.Errorf("seed %d: found nothing, though %v fits %d examples; error %v", seed, p, len(given.Inputs), err)
			continue
		}
		got, err := readings[0].Run(s.Program)
		if err != nil || slices.Contains(got.Fits, false) || got.Cost.Total() > want.Cost.Total()+rivalMargin {
			t.Errorf("seed %d: %v costs %.1f and fits %v, but %v costs %.1f; error %v",
				seed, s.Program, got.Cost.Total(), got.Fits, p, want.Cost.Total(), err)
		}
	}
	if t.Logf("%d of %d programs fit their own outputs", tested, count); 4*tested < 3*count {
		t.Error("too few to test the search")
	}
}

// listed reads a board from words such as "key:red@1,2:90": a shape, its colour, its cell and its turn.
func listed(t *testing.T, text string) (b task.Board) {
	t.Helper()
	for word := range strings.FieldsSeq(text) {
		var o task.Object
		fields := strings.NewReplacer(":", " ", "@", " ", ",", " ").Replace(word + ":0")
		if _, err := fmt.Sscan(fields, &o.Shape, &o.Colour, &o.X, &o.Y, &o.Turn); err != nil {
			t.Fatal(word, err)
		}
		b.Objects = append(b.Objects, o)
	}
	return b
}

func TestRulesWithACaseForEachKind(t *testing.T) {
	m := embeddedModel(t)
	for name, boards := range map[string][]string{ // the examples, the query, and its answer
		"each example shows one case": {
			"flag:green@0,1", "flag:green@0,1:180",
			"flag:red@0,1", "flag:red@0,1",
			"bolt:blue@0,1", "bolt:blue@0,1",
			"ell:green@0,1", "ell:green@0,1:180",
			"moon:red@2,0 arrow:green@1,2", "moon:red@2,0 arrow:green@1,2:180",
		},
		"what one shape becomes is changed too": {
			"ring:red@0,0 star:red@2,1", "star:red@0,0 moon:red@2,1",
			"star:red@1,0 ring:red@2,0 star:red@0,2", "moon:red@1,0 star:red@2,0 moon:red@0,2",
			"ring:red@1,1 star:red@1,0 ring:red@0,0", "star:red@0,0 moon:red@1,0 star:red@1,1",
			"ring:red@2,0 star:red@0,1 ring:red@2,2", "star:red@2,0 moon:red@0,1 star:red@2,2",
		},
	} {
		var all []task.Board
		for _, text := range boards {
			all = append(all, listed(t, text))
		}
		given, want := taskOf(all[:len(all)-1]...), all[len(all)-1].Objects
		if s := solved(t, m, given, world.Options{}); !s.Found || !slices.Equal(s.Answers[0].Objects, want) {
			t.Errorf("%s: got %v and %+v; want %v", name, s.Program, s.Answers, want)
		}
	}
}

func TestALooseFitIsPaidForInExceptions(t *testing.T) {
	exceptions := func(after sprite.Mark) float64 {
		given := taskOf(pictured(mark("house", 0.4, 0.43, 0.5)), pictured(after), pictured(mark("boat", 0.4, 0.5, 0.5)))
		readings, err := embeddedModel(t).Read(t.Context(), given, world.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range readings {
			if run, err := r.Run(program.Program{"halve", program.Out}); err == nil && run.Fits[0] {
				return run.Cost.Exceptions
			}
		}
		return world.Impossible
	}
	exact, loose := exceptions(mark("house", 0.2, 0.43, 0.5)), exceptions(mark("house", 0.2, 0.66, 0.5))
	if exact != 0 || loose <= looseCost || loose == world.Impossible {
		t.Errorf("an exact fit has exceptions of %v, and one that is out of place %v", exact, loose)
	}
}

func TestPicturesAreReadAgainOnlyIfNeeded(t *testing.T) {
	m, house := embeddedModel(t), mark("house", 0.3, 0.3, 0.7)
	apart := pictured(house, mark("fish", 0.2, 0.8, 0.2))
	rereadingOf := func(after task.Board) world.Reading {
		given := taskOf(apart, after, apart)
		readings, err := m.Read(t.Context(), given, world.Options{})
		if err == nil {
			_, err = solve.In(readWorld{m, readings}, world.Options{}).Solve(t.Context(), given)
		}
		if err != nil {
			t.Fatal(err)
		}
		return readings[1].(*rereading).made
	}
	if rereadingOf(pictured(house)) != nil {
		t.Error("objects that stand apart were read again")
	}
	again, ok := rereadingOf(pictured(house, mark("fish", 0.2, 0.52, 0.75))).(*alternatives)
	if !ok || len(again.readings[0].Outputs[0].observations) != 2 {
		t.Error("objects that touch were not read again as two")
	}
}

// A readWorld hands the solver readings that a test has kept.
type readWorld struct {
	*Model
	readings []world.Reading
}

func (w readWorld) Read(context.Context, task.Task, world.Options) ([]world.Reading, error) {
	return slices.Clone(w.readings), nil
}
