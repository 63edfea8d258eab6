// Package likewise solves visual analogies. Shown boards before and after a
// change, it finds a short program of learned neural transforms that explains
// them, and draws the answer for a new board.
//
// [LoadTask] reads a task, [Solve] solves it, and [Apply] runs a program on a
// board. A trained model is embedded, so nothing needs setting up. All
// functions are safe for concurrent use.
package likewise

import (
	"cmp"
	"image"

	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/paper"
)

// An Object is a shape in column X and row Y, counted from 0 at the top left.
//
// The known shapes are circle, square, triangle, delta, b, d, e, g, k, m, r, s,
// u, w, x, z, theta, pi, tau and psi, in any letter case. Any other name is an
// unseen shape, which keeps its name. One found in a picture is called "unseen".
type Object struct {
	Shape string `json:"shape"`
	X     int    `json:"x"`
	Y     int    `json:"y"`
}

func (o Object) String() string { return board.Object(o).String() }

// A Board is a picture if Picture is set, and otherwise a set of objects.
type Board struct {
	Objects []Object
	Picture image.Image
	// Name, if set, stands for the board in errors.
	Name string
}

// An Example shows what the unknown program does to one board.
type Example struct {
	Input, Output Board
}

// A Query asks what the program does to another board.
type Query struct {
	Input Board
}

// A Task is an analogy. It has no room for the true answers.
type Task struct {
	Name     string
	Examples []Example
	Queries  []Query
}

// inPaper returns the board as the paper world takes it, under the given name if it has none.
func (b Board) inPaper(name string) paper.Board {
	objects := make([]board.Object, len(b.Objects))
	for i, o := range b.Objects {
		objects[i] = board.Object(o)
	}
	return paper.Board{Place: cmp.Or(b.Name, name), Objects: objects, Picture: b.Picture}
}

func exportObjects(objects []board.Object) []Object {
	exported := make([]Object, len(objects))
	for i, o := range objects {
		exported[i] = Object(o)
	}
	return exported
}
