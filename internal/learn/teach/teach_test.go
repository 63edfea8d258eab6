package teach

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/paper"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/internal/world/paper/latent"
	"github.com/likewise/likewise/program"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var embedded = must(latent.Default())

func TestTheAlignedNetworkWins(t *testing.T) {
	for _, k := range truths {
		t.Run(k.name, func(t *testing.T) {
			if k.name != keepLeftmost.name { // the tests below have a mapper win
				need.Time(t)
			}
			t.Parallel()
			r := selection{embedded, must(usable(embedded, k.examples(20))), 1}
			results := must(r.run(t.Context()))
			if err := r.checkWinner(results); err != nil || results[0].Network != k.network {
				t.Fatalf("%q won, with the error %v; want %q", results[0].Network, err, k.network)
			}
			rng := rand.New(rand.NewPCG(2, 2))
			for range 200 {
				input := board.Random(rng, unshown, 4)
				if got, want := results[0].net.apply(input), k.run(input); !slices.Equal(got, want) {
					t.Fatalf("%v became %v, want %v", input, got, want)
				}
			}
		})
	}
}

// learned has had each of taught on top of the last, and has been through a file.
var (
	taught  = []truth{mirror, keepOdd}
	learned = sync.OnceValue(func() *latent.Model {
		m := embedded
		for _, k := range taught {
			res := must(Teach(context.Background(), m, k.name, k.examples(10), 1))
			m = must(latent.Unmarshal(must(res.Model.Marshal())))
		}
		return m
	})
)

func exactly(p program.Program, input []task.Object) []task.Object {
	return board.Set(machine.New(input, func(name string, memory []task.Object) []task.Object {
		if i := slices.IndexFunc(taught, func(k truth) bool { return k.name == name }); i >= 0 {
			return taught[i].run(memory)
		}
		return exact.Run(program.Program{name, program.Out}, memory)
	}).Run(p...))
}

func listed(objects []task.Object) task.Board {
	return task.Board{Objects: objects}
}

func TestProgramsRunWithoutDrift(t *testing.T) {
	m, rng := learned(), rand.New(rand.NewPCG(3, 3))
	steps := []string{"mirror", "keep-odd", "to-delta", "shift-left", "shift-up", "flip", "mirror", "out", "reset"}
	programs := []program.Program{slices.Repeat(program.Program{"mirror", "flip"}, 501)}
	for range 50 {
		p := make(program.Program, 1+rng.IntN(10))
		for i := range p {
			p[i] = steps[rng.IntN(len(steps))]
		}
		programs = append(programs, p)
	}
	for _, p := range programs {
		p, input := append(p, program.Out), board.Random(rng, unshown, 7)
		trial, err := solve.In(paper.New(m), world.Options{}).Apply(t.Context(), p, listed(input))
		if err != nil {
			t.Fatal(err)
		}
		if got, want := trial.Outputs[0].Objects, exactly(p, input); !slices.Equal(got, want) {
			t.Fatalf("%.200s on %v gave %v, want %v", p, input, got, want)
		}
	}
}

func TestOldWeightsAreUntouched(t *testing.T) {
	latents := embedded.Transform(0, embedded.EncodeBoard([]latent.Symbol{40}))
	for i, name := range embedded.Transforms {
		if !slices.Equal(embedded.Transform(i, latents).Data, learned().Transform(i, latents).Data) {
			t.Errorf("%s has changed", name)
		}
	}
	if len(embedded.Transforms) != len(exact.Transforms) {
		t.Errorf("the old model now has %v", embedded.Transforms)
	}
}

func TestEverySearchUsesThem(t *testing.T) {
	searches := map[string]search.Options{
		"cover": {}, "bfs": {Name: "bfs"}, "pruned": {Name: "pruned"}, "beam": {Name: "beam"},
		"guided": {Name: "beam", Guide: must(paper.LoadGuide("learned"))},
	}
	for _, text := range []string{"out mirror shift-down to-circle out", "shift-up keep-odd mirror out"} {
		p, rng := must(program.Parse(text)), rand.New(rand.NewPCG(4, 4))
		var given task.Task
		for range 8 {
			input := board.Random(rng, unshown, 5)
			given.Inputs, given.Outputs = append(given.Inputs, listed(input)), append(given.Outputs, listed(exactly(p, input)))
		}
		query := []task.Object{board.At("comet", 0), board.At("z", 4), board.At("z", 5)}
		given.Queries = []task.Board{listed(query)}
		if must(solve.In(paper.New(embedded), world.Options{}).Solve(t.Context(), given)).Found {
			t.Errorf("%s needs no teaching", p)
		}
		for name, options := range searches {
			if name == "guided" && !need.All() {
				continue
			}
			s := must(solve.In(paper.New(learned()), world.Options{Search: options}).Solve(t.Context(), given))
			if !s.Found || !slices.Equal(s.Answers[0].Objects, exactly(p, query)) {
				t.Errorf("%s search found %q for %q", name, s.Program, p)
			}
		}
	}
}

func TestNotesWhatIsKnown(t *testing.T) {
	for _, c := range []struct {
		truth
		want string
	}{
		{truth{run: each(func(o *task.Object) { o.Y = 2 })}, "shift-down shift-down out"},
		{keepLeftmost, ""},
	} {
		r := selection{embedded, must(usable(embedded, c.examples(8))), 1}
		if got := r.equivalentProgram(t.Context(), must(r.run(t.Context()))[0].net).String(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestSameModelOnAnyThreads(t *testing.T) {
	need.Time(t)
	file := func(threads int) []byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
		return must(must(Teach(t.Context(), embedded, "new", keepLeftmost.examples(8), 1)).Model.Marshal())
	}
	if !bytes.Equal(file(1), file(3)) {
		t.Error("the model depends on the number of threads")
	}
}

// written makes examples of k from boards such as "k0 pi4": shapes and their cells.
func (k truth) written(boards ...string) (examples []Example) {
	for i, text := range boards {
		var input []task.Object
		for word := range strings.FieldsSeq(text) {
			input = append(input, board.At(word[:len(word)-1], int(word[len(word)-1]-'0')))
		}
		input = board.Set(input)
		examples = append(examples, Example{fmt.Sprintf("train[%d]", i), exact.Pair{Input: input, Output: k.run(input)}})
	}
	return examples
}

func TestRefusals(t *testing.T) {
	same := truth{run: slices.Clone[[]task.Object]}
	rng := rand.New(rand.NewPCG(5, 5))
	scatter := truth{run: each(func(o *task.Object) { *o = board.At(o.Shape, rng.IntN(board.Cells)) })}
	always := func(output ...task.Object) truth {
		return truth{run: func([]task.Object) []task.Object { return output }}
	}
	for want, examples := range map[string][]Example{
		"same input, and different outputs\ntrain[1]\ntrain[0]": append(mirror.written("k1", "k0"), same.written("k0")...),
		"\ntrain[0], where the rule gives z at (2, 0)":          append(mirror.examples(8), same.written("z0")...),

		"no input has an object in column 2": mirror.written("k0 b4", "k3 b7", "k6 b1", "b0 k4", "b3 k7", "b6 k1"),
		"show each case twice":               mirror.written("k0", "k4", "k6", "k2"),
		"with only one":                      mirror.written("k0", "k0", ""),
		"none of them shows a change":        same.examples(5),
		"to tell them apart":                 keepLeftmost.written("k0 b4 k3", "b3 k7", "k1 b5", "k4 b2", "k6 b1", "b7 k2", "b1 b5"),

		"fit no network":                scatter.examples(6),
		"more objects":                  always(board.At("k", 0), board.At("k", 1)).written("k0"),
		"is empty":                      always().written("k0"),
		"star at (0, 0), which its inp": always(board.At("star", 0)).written("k0"),
	} {
		_, err := Teach(t.Context(), embedded, "new", examples, 1)
		if _, ok := errors.AsType[Refusal](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}

func TestPictures(t *testing.T) {
	for i, style := range sketch.Styles {
		t.Run(style.Name, func(t *testing.T) {
			if i > 1 {
				need.Time(t)
			}
			t.Parallel()
			rng, dir := generate.Rand(1, i), t.TempDir()
			artist, shapes := generate.NewArtist(rng, style, 0), generate.Palette(rng)
			for j := range 8 {
				input := board.Random(rng, shapes, 5)
				if err := cmp.Or(
					picture.Save(filepath.Join(dir, fmt.Sprint(j, "-before.png")), artist.Draw(input)),
					picture.Save(filepath.Join(dir, fmt.Sprint(j, "-after.png")), artist.Draw(mirror.run(input))),
				); err != nil {
					t.Fatal(err)
				}
			}
			examples, files, err := Load(t.Context(), embedded, textfile.Input{}, dir)
			if err != nil || len(examples) != 8 || len(files) != 16 {
				t.Fatalf("got %d examples from %d files, and %v", len(examples), len(files), err)
			}
			for _, e := range examples {
				if len(e.Input) == 0 || !slices.Equal(mirror.run(e.Input), e.Output) {
					t.Errorf("%s was read as %v and %v", e.Place, e.Input, e.Output)
				}
			}
		})
	}
}

func TestTooManyPictures(t *testing.T) {
	_, _, err := Load(t.Context(), embedded, textfile.Input{}, slices.Repeat([]string{"a.png"}, 2*maxExamples+2)...)
	if err == nil || !strings.Contains(err.Error(), "more than 10000 examples") {
		t.Errorf("got %v", err)
	}
}
