// Package board describes the 3×3 board of the analogy paper: its cells, the
// shapes that have names, and sets of objects on it.
package board

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/task"
)

// Size is the number of rows and of columns, and Cells the number of cells.
const (
	Size  = 3
	Cells = Size * Size
)

// Unseen is the class of every shape that is not in Shapes.
const Unseen = "unseen"

// Shapes names the known shapes. Models number them in this order.
var Shapes = []string{
	"circle", "square", "triangle", "delta",
	"b", "d", "e", "g", "k", "m", "r", "s", "u", "w", "x", "z",
	"theta", "pi", "tau", "psi",
}

// Polygons are the shapes that a transform can make.
var Polygons = Shapes[:4:4]

// Cell returns the number of an object's cell, counted in reading order.
func Cell(o task.Object) int { return o.Y*Size + o.X }

// At returns the object with the given shape in the given cell.
func At(shape string, cell int) task.Object {
	return task.Object{Shape: shape, X: cell % Size, Y: cell / Size}
}

// Compare orders objects by cell, then by shape.
func Compare(a, b task.Object) int {
	return cmp.Or(cmp.Compare(Cell(a), Cell(b)), strings.Compare(a.Shape, b.Shape))
}

// Set sorts objects in place and merges equal ones, so that two boards are
// the same exactly when their slices are.
func Set(objects []task.Object) []task.Object {
	slices.SortFunc(objects, Compare)
	return slices.Compact(objects)
}

// Clean returns o without traits and with its shape in lower case, or says why o cannot be on a board.
func Clean(o task.Object) (task.Object, error) {
	const outside = "%s is %d, but the board's %s run from 0 to %d"
	o.Shape, o.Traits = strings.ToLower(strings.TrimSpace(o.Shape)), task.Traits{}
	switch {
	case o.Shape == "":
		return o, errors.New("the shape has no name")
	case o.X < 0 || o.X >= Size:
		return o, fmt.Errorf(outside, "x", o.X, "columns", Size-1)
	case o.Y < 0 || o.Y >= Size:
		return o, fmt.Errorf(outside, "y", o.Y, "rows", Size-1)
	}
	return o, nil
}

// Random returns a board of 1 to most objects, each in a cell of its own.
func Random(rng *rand.Rand, shapes []string, most int) []task.Object {
	objects := make([]task.Object, 1+rng.IntN(most))
	cells := rng.Perm(Cells)
	for i := range objects {
		objects[i] = At(shapes[rng.IntN(len(shapes))], cells[i])
	}
	return Set(objects)
}

// Crowded reports whether two objects of a set share a cell, so that a picture
// of it would show one on top of the other.
func Crowded(set []task.Object) bool {
	cells := slices.CompactFunc(slices.Clone(set), func(a, b task.Object) bool { return Cell(a) == Cell(b) })
	return len(cells) < len(set)
}
