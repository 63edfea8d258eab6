package experiment

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/program"
)

const (
	examples    = 3
	mostObjects = 3
	// longest is the number of steps in the paper's longest programs. Tasks in pictures have shorter ones, since a
	// picture needs each object in a cell of its own, and long programs seldom leave them so.
	longest        = 20
	longestPicture = 6
)

// A taskSet value describes generated tasks. The examples of each allow only one answer to its query.
type taskSet struct {
	Count int `json:"count"`
	// Programs have from Shortest to Longest primitives.
	Shortest int `json:"shortest,omitempty"`
	Longest  int `json:"longest,omitempty"`
	// Chain, if not zero, makes each program that many shifts and then out, on boards of one object.
	Chain int `json:"chain,omitempty"`
	// Shifts leaves the other transforms out of the programs.
	Shifts bool `json:"shifts,omitempty"`
	// Skip leaves the first Skip shapes of shapeOrder off the input boards.
	Skip int `json:"skip,omitempty"`
	// Invented takes the shapes from generate.Palette instead, which adds invented characters.
	Invented bool `json:"invented,omitempty"`

	Pictures   bool    `json:"pictures,omitempty"`
	Sloppiness float32 `json:"sloppiness,omitempty"`
}

var (
	fullGrammar  = sync.OnceValue(func() *exact.Grammar { return exact.NewGrammar(exact.Transforms) })
	shiftGrammar = sync.OnceValue(func() *exact.Grammar { return exact.NewGrammar(exact.Shifts) })
)

// task generates task i of a seed. It returns the ground truth, and the task as a solver sees it.
func (t taskSet) task(seed uint64, i int) (generate.GroundTruth, task.Task, error) {
	rng := rand.New(rand.NewPCG(seed, taskStream+uint64(i)))
	truth, err := t.truth(rng, shapeOrder(seed)[t.Skip:])
	if err != nil {
		return truth, task.Task{}, err
	}
	artist := generate.NewArtist(rng, sketch.Styles[0], t.Sloppiness)
	show := func(objects []task.Object) task.Board {
		if t.Pictures {
			return task.Board{Picture: artist.Draw(objects)}
		}
		return task.Board{Objects: objects}
	}
	shown := task.Task{Queries: []task.Board{show(truth.Query.Input)}}
	for _, e := range truth.Examples {
		shown.Inputs, shown.Outputs = append(shown.Inputs, show(e.Input)), append(shown.Outputs, show(e.Output))
	}
	return truth, shown, nil
}

func (t taskSet) truth(rng *rand.Rand, shapes []string) (generate.GroundTruth, error) {
	s := generate.Settings{
		Grammar: fullGrammar(), MinLength: t.Shortest, MaxLength: t.Longest,
		Examples: examples, Objects: mostObjects, Shapes: shapes, Determined: true, Drawable: t.Pictures,
	}
	if t.Shifts {
		s.Grammar = shiftGrammar()
	}
	if t.Invented {
		s.Shapes = generate.Palette(rng)
	}
	if t.Chain == 0 {
		return s.Task(rng)
	}
	chain := make(program.Program, t.Chain)
	for i := range chain {
		chain[i] = exact.Shifts[rng.IntN(len(exact.Shifts))].Name
	}
	s.Objects = 1
	return s.TaskFor(rng, append(chain, program.Out))
}

// right reports whether program p and its answer are right. Named lists the shapes that the model has symbols for.
//
// With pictures, an answer is drawn by copying the query's own drawings, so it does not matter if a letter was
// given the wrong name. Only the names of polygons are compared, as the transforms create those. To check that the
// right drawing reached each cell, p is also run on the true objects.
func (t taskSet) right(named []string, p program.Program, answer []task.Object, query exact.Pair) bool {
	if !t.Pictures {
		return slices.Equal(answer, query.Output)
	}
	outline := func(objects []task.Object) []task.Object {
		return board.Set(mapSlice(objects, func(o task.Object) task.Object {
			if !slices.Contains(board.Polygons, o.Shape) || !slices.Contains(named, o.Shape) {
				o.Shape = board.Unseen
			}
			return o
		}))
	}
	return slices.Equal(outline(answer), outline(query.Output)) &&
		slices.Equal(exact.Run(p, query.Input), query.Output)
}
