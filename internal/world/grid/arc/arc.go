// Package arc solves ARC tasks by composing the grid world's mechanisms, and
// replays the programs that it finds.
//
// The solver keeps drafts: programs, with what they make of the task. A draft's
// grids are the inputs of a new task, so any tool that solves tasks can finish
// it. One deep search of pieces works on the task itself all the while. At the
// end the drafts vote on the answers.
package arc

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// A Task has at least one example. No grid is empty, or has a side above [grid.MaxSide].
type Task struct {
	Examples []grid.Pair
	Queries  []grid.Grid
}

// Options are for measuring what each part of the solver adds.
type Options struct {
	// Without names the parts to leave out: "pieces", "objects" or "whole".
	Without []string
}

// An Attempt is an answer to a query, and the program that gives it.
type Attempt struct {
	Grid    grid.Grid
	Program program.Program
	Fits    bool // Program gets every example right
}

// A Solution is what [Solve] found.
type Solution struct {
	Found    bool            // Program gets every example right
	Program  program.Program // the best, or else the nearest
	Wrong    [][]image.Point // by example: the output's cells that Program gets wrong
	Attempts [][]Attempt     // by query: one or two, different, best first
	TimedOut bool            // the context ended the search, whether or not a program fits
	Nodes    int             // memory states visited
}
