// Package arc solves ARC tasks by chaining programs of the grid world's three languages (packages pieces, objects and
// whole), and replays the programs that it finds.
//
// The solver keeps candidates: programs, with the grid that each makes of every input. A candidate that is not yet right
// poses a new task, from those grids to the outputs, and any language may then add a stage to it. For example, if the
// outputs are the inputs cropped and recoloured, one stage finds "crop frame out", and a second extends that to
//
//	crop repaint:1=2 frame out
//
// The languages share the time, and each takes the most promising candidate first. One long search of package pieces
// runs on the original task throughout. At the end the candidates vote on the answers.
//
// All costs and scores here are in the unit of [grid.Rule]'s Cost, the fitted parameter. Their weights are heuristic.
package arc

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// An Attempt is an answer to a query, and the program that gives it.
type Attempt struct {
	Grid    grid.Grid
	Program program.Program
	Fits    bool // Program gets every example right
}

// A Result is what [Search] found.
type Result struct {
	Found    bool            // Program gets every example right
	Program  program.Program // the best that fits, or else the nearest to a fit
	Wrong    [][]image.Point // by example: the output's cells that Program gets wrong
	Attempts [][]Attempt     // by query: one or two, different, best first
	TimedOut bool            // the context ended the search, whether or not a program fits
	Nodes    int             // memory states visited
}
