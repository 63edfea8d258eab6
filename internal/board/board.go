// Package board is the paper world in symbols: its shapes, its exact
// transforms, and generators of boards and tasks. The exact transforms label
// training data and generated tasks; no solver calls them.
package board

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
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

// An Object is a shape in column X and row Y, counted from the top left.
type Object struct {
	Shape string `json:"shape"`
	X     int    `json:"x"`
	Y     int    `json:"y"`
}

// Cell numbers the object's cell in reading order.
func (o Object) Cell() int { return o.Y*Size + o.X }

// At returns the object with the given shape in the given cell.
func At(shape string, cell int) Object { return Object{shape, cell % Size, cell / Size} }

func (o Object) String() string { return fmt.Sprintf("%s at (%d, %d)", o.Shape, o.X, o.Y) }

// Compare orders objects by cell, then by shape.
func Compare(a, b Object) int {
	return cmp.Or(cmp.Compare(a.Cell(), b.Cell()), strings.Compare(a.Shape, b.Shape))
}

// Set sorts objects in place and merges equal ones, so that two boards are
// the same exactly when their slices are.
func Set(objects []Object) []Object {
	slices.SortFunc(objects, Compare)
	return slices.Compact(objects)
}

// Clean returns o with its shape in lower case, or says why o cannot be on a board.
func (o Object) Clean() (Object, error) {
	const outside = "%s is %d, but the board's %s run from 0 to %d"
	o.Shape = strings.ToLower(strings.TrimSpace(o.Shape))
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
