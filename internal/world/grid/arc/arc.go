// Package arc solves ARC tasks by chaining the programs that the grid world's searches propose (packages synth and
// whole), and replays the programs that it finds.
//
// The solver keeps candidates: programs, with the grid that each makes of every input. A candidate that is not yet right
// poses a new task, from those grids to the outputs, and any search may then add a stage to it. For example, if the
// outputs are the inputs cropped and recoloured, one stage finds "crop frame out", and a second extends that to
//
//	crop frame out then repaint:1=2 out
//
// The work is shared among the candidates by how promising they are, and grows in rounds (schedule.go). At the end the
// candidates vote on the answers (vote.go). All costs and scores are description lengths, in nats.
package arc

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

// Options are the settings of a search. The zero value gives the defaults.
type Options struct {
	// Effort bounds the work, in about the seconds of one core. Zero is no bound.
	Effort float64
	// Without names what to leave out: see [CanLeaveOut].
	Without []string
	// Vocabulary, if it is not nil, replaces [term.Standard].
	Vocabulary term.Vocabulary
}

// An Attempt is an answer to a query, and the program that gives it.
type Attempt struct {
	Grid    grid.Grid
	Program program.Program
	Fits    bool // Program gets every example right
}

// An Answer is one or two different attempts at a query, best first.
type Answer struct {
	Attempts   []Attempt
	Confidence float64 // how often a first attempt like this is right
}

// A Result is what [Search] found.
type Result struct {
	Found    bool            // Program gets every example right
	Program  program.Program // the best that fits, or else the nearest to a fit
	Wrong    [][]image.Point // by example: the output's cells that Program gets wrong
	Answers  []Answer        // by query
	TimedOut bool            // the search ended for want of time, whether or not a program fits
	Spent    bool            // it ended because its effort was spent
	Nodes    int             // how many programs were run on the task
}
