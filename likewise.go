// Package likewise solves visual analogies. Shown boards before and after a
// change, it finds a short program that explains them, and draws the answer for a
// new board. The program's transforms are small neural networks. It also solves
// ARC's grids of colours, whose operations are exact, not learned. A task may be a
// matrix, a series or an odd one out in place of an analogy, or a [Sheet] of such puzzles.
//
// A [Task] comes from files by [LoadTask] or [Entries], from bytes by
// [ParseTask], or is built in code. [Solve] returns a [Result], with a program
// and an [Answer] to each question, with an explanation and a confidence.
// [Apply] runs any program on a [Board], and [Try] on a task. All give an
// [Output], which can be drawn whole or step by step.
//
// A [World] says which objects and transforms exist, and is chosen from the
// input unless [Options] name one. Trained models are embedded, so nothing needs
// setting up. All functions and methods are safe for concurrent use.
package likewise

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid/gridworld"
)

// A Task is an analogy, a matrix, a series, an odd one out or a sheet. Set the fields of
// just one of these forms. It has no room for the true answers.
type Task struct {
	// Name stands for the task in its result.
	Name string
	// World, if it names an embedded world, is the one that the task was made for.
	// That world is used if it takes the task's boards, unless [Options] name another.
	World string

	// Examples and Queries make an analogy.
	Examples []Example
	Queries  []Query

	// Matrix has rows of equal length, and Series is one row. Each has from 3 to
	// 64 figures, of which exactly one, anywhere, is nil: the figure to find.
	Matrix [][]*Board
	Series []*Board
	// Choices, if there are any, are the boards that the missing figure of a
	// matrix or a series is among: from 2 to 63. Without them, the answer is drawn.
	// Beside a sheet, they are the choices of the question that it shows alone.
	Choices []Board

	// Odd has from 3 to 63 figures, of which one is unlike the others. They are the answer's choices.
	Odd []Board

	// Sheet shows whole puzzles, which [Solve] finds and answers in reading order.
	Sheet *Sheet
}

// An Example shows what the unknown program does to one board.
type Example struct {
	Input, Output Board
}

// A Query asks what the program does to another board.
type Query struct {
	Input Board
	// Choices, if there are any, are the boards that the answer is among.
	Choices []Board
}

// A Board is a grid if Grid is set, a picture if Picture is, and otherwise a set
// of objects. Results refer to the picture, so it must not change afterwards.
type Board struct {
	Objects []Object
	Picture image.Image
	Grid    Grid
	// Name, if set, stands for the board in errors.
	Name string

	badTraits error
}

// An Object is a shape in column X and row Y, counted from 0 at the top left.
//
// The paper world knows circle, square, triangle, delta, b, d, e, g, k, m, r, s,
// u, w, x, z, theta, pi, tau and psi, in any letter case. Any other name is an
// unseen shape, which keeps its name; one found in a picture is called "unseen".
// In a scene, shapes that have no name are numbered: "shape-1", "shape-2".
type Object struct {
	Shape string `json:"shape"`
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Traits
}

// Traits say how an object of a scene differs from its shape as given or as
// found. The zero value means no difference. The paper world ignores them.
type Traits struct {
	// Colour is one of the world's, such as "red".
	Colour string `json:"colour,omitempty"`
	// Count is the number of copies. Zero means 1.
	Count int `json:"count,omitempty"`
	// Turn is in degrees clockwise, and comes after any mirroring of left and right.
	Turn     int  `json:"turn,omitempty"`
	Mirrored bool `json:"mirrored,omitempty"`
	// Scale multiplies lengths. Stretch keeps the area, and multiplies lengths in
	// the direction of Axis, in degrees clockwise from the horizontal, against
	// those across it. For both, zero means 1.
	Scale   float64 `json:"scale,omitempty"`
	Stretch float64 `json:"stretch,omitempty"`
	Axis    int     `json:"axis,omitempty"`
}

// String describes the object, as in "key at (1, 0), red, turned 90°".
func (o Object) String() string { return o.internal().String() }

// A Grid is ARC's kind of board: rows of equal length, of colours from 0 to 9.
// It has from 1 to 128 rows and columns.
type Grid [][]int

// Equal reports whether two grids have the same size and colours.
func (g Grid) Equal(other Grid) bool { return slices.EqualFunc(g, other, slices.Equal) }

// Picture draws a valid grid in ARC's colours, with its digit in each cell. It is nil for any other.
func (g Grid) Picture() image.Image { return gridworld.Picture(g) }
