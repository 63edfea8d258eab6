package batch

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridworld"
)

// taskGrids are the grids of a task, without its name or its true answers.
type taskGrids struct {
	Train [][]likewise.Grid `json:"train"` // input and output
	Test  [][]likewise.Grid `json:"test"`  // input, then any choices
}

// gridsOf returns an entry's grids. It reports false if the task has an error, or a board that is not a grid or a picture of one.
func gridsOf(e Entry) (t taskGrids, ok bool) {
	task, err := e.Task()
	if err != nil || !e.IsAnalogy() {
		return t, false
	}
	boards := boardsOf(&task)
	if readPictures(boards) != nil || slices.ContainsFunc(boards, func(b *likewise.Board) bool { return b.Grid == nil }) {
		return t, false
	}
	for _, example := range task.Examples {
		t.Train = append(t.Train, []likewise.Grid{example.Input.Grid, example.Output.Grid})
	}
	for _, query := range task.Queries {
		test := []likewise.Grid{query.Input.Grid}
		for _, choice := range query.Choices {
			test = append(test, choice.Grid)
		}
		t.Test = append(t.Test, test)
	}
	return t, true
}

// gridTruths returns the truths of a task of grids, with a grid in each output.
func gridTruths(e Entry) ([]likewise.Truth, error) {
	truths, err := e.Truths()
	var outputs []*likewise.Board
	for _, truth := range truths {
		if truth.Output != nil && truth.Choice == nil {
			outputs = append(outputs, truth.Output)
		}
	}
	if slices.ContainsFunc(outputs, func(b *likewise.Board) bool { return b.Picture != nil }) {
		task, _ := e.Task() // its pictures show the size of a cell
		err = readPictures(append(boardsOf(&task), outputs...))
	}
	for _, output := range outputs {
		if err == nil && output.Grid == nil {
			err = fmt.Errorf("%s: not a grid, but the task's other boards are", output.Name)
		}
	}
	return truths, err
}

// boardsOf lists the boards of an analogy.
func boardsOf(t *likewise.Task) (boards []*likewise.Board) {
	for i := range t.Examples {
		boards = append(boards, &t.Examples[i].Input, &t.Examples[i].Output)
	}
	for i := range t.Queries {
		boards = append(append(boards, &t.Queries[i].Input), task.Present(t.Queries[i].Choices)...)
	}
	return boards
}

// readPictures gives each board that is a picture the grid that it shows.
func readPictures(boards []*likewise.Board) error {
	given := make([]task.Board, len(boards))
	for i, b := range boards {
		given[i] = task.Board{Place: b.Name, Picture: b.Picture, Grid: b.Grid}
	}
	read, _, err := gridworld.ReadPictures(context.Background(), given)
	for i, b := range read {
		boards[i].Grid = b.Grid
	}
	return err
}

// task returns the task with a change made to each grid.
func (t taskGrids) task(change func(likewise.Grid) likewise.Grid) (task likewise.Task) {
	at := func(g likewise.Grid) likewise.Board { return likewise.Board{Grid: change(g)} }
	for _, pair := range t.Train {
		task.Examples = append(task.Examples, likewise.Example{Input: at(pair[0]), Output: at(pair[1])})
	}
	for _, test := range t.Test {
		query := likewise.Query{Input: at(test[0])}
		for _, choice := range test[1:] {
			query.Choices = append(query.Choices, at(choice))
		}
		task.Queries = append(task.Queries, query)
	}
	return task
}

type digest [sha256.Size]byte

// digestOf hashes values. Their order makes no difference.
func digestOf[T any](values ...T) digest {
	lines := make([]string, len(values))
	for i, v := range values {
		lines[i] = fmt.Sprint(v)
	}
	slices.Sort(lines)
	return sha256.Sum256([]byte(strings.Join(lines, "\n")))
}

// digest is the same for tasks that differ only in the order of examples or tests.
func (t taskGrids) digest() digest {
	return digestOf(fmt.Sprint("train", digestOf(t.Train...)), fmt.Sprint("test", digestOf(t.Test...)))
}

// A Variation changes every grid of a task in a way that should leave the task just as hard. Solving the changed
// copy shows whether the solver depends on particular colours or directions.
type Variation string

// The variations.
const (
	unchanged   Variation = ""
	Recolour    Variation = "recolour"     // replaces each of the ten colours by another
	RecolourInk Variation = "recolour-ink" // the same, but black stays
	Transpose   Variation = "transpose"
)

// Variations lists those that a user can ask for.
var Variations = []Variation{Recolour, RecolourInk, Transpose}

// change returns the function that the variation applies to each grid of a task. The new colours are random, but
// seeded by the task's content, so every evaluation uses the same ones.
func (v Variation) change(t taskGrids) func(likewise.Grid) likewise.Grid {
	if v == unchanged {
		return func(g likewise.Grid) likewise.Grid { return g }
	}
	if v == Transpose {
		return func(g likewise.Grid) likewise.Grid {
			return tabulate(len(g), len(g[0]), func(x, y int) int { return g[x][y] })
		}
	}
	colours, first := slices.Collect(Count(grid.Colours)), 0
	if v == RecolourInk {
		first = 1
	}
	// Sattolo's shuffle leaves no colour in its place.
	rng := rand.New(rand.NewChaCha8(t.digest()))
	for i := len(colours) - 1; i > first; i-- {
		j := first + rng.IntN(i-first)
		colours[i], colours[j] = colours[j], colours[i]
	}
	return func(g likewise.Grid) likewise.Grid {
		return tabulate(len(g[0]), len(g), func(x, y int) int { return colours[g[y][x]] })
	}
}

func tabulate(width, height int, colour func(x, y int) int) likewise.Grid {
	g := make(likewise.Grid, height)
	for y := range g {
		for x := range width {
			g[y] = append(g[y], colour(x, y))
		}
	}
	return g
}
