// Package task holds what all worlds have in common: the task that they are
// given, and the solution that they return.
package task

import (
	"context"
	"image"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/program"
)

// Worlds names the embedded worlds.
var Worlds = []string{"paper", "scene", "grid"}

// A Solution is a search's result, checked and put in the task's terms. Found
// is set only if the program fits every example on raw latents.
type Solution struct {
	search.Result
	World   string
	Answers []Answer
	// Doubts tells of each doubtful reading that the program relies on.
	Doubts []string
	// Unexplained says why nothing fits, where that is known.
	Unexplained *Unexplained
	// Nearest is the program that came closest to fitting a task of grids, if none fits.
	Nearest *Nearest
	// Suits says how well the task suits the world that it was given to.
	Suits Suitability
	// Sightings works out what the reader saw in each board. It is nil if none was read.
	Sightings func() Parts[[]Sighting]
}

// A Suitability says how much of a task's pictures a world could see.
type Suitability int

// The suitabilities.
const (
	Native  Suitability = iota
	Partial             // the program leaves a change in size, colour or place unexplained
	Foreign             // the pictures are not of the kind that the world reads
)

// An Answer is the output for one query.
type Answer struct {
	*Output
	Determined bool
	// Rival is the other answer of a program that fits as well. An example
	// whose input is TellApart would rule one of the two programs out.
	Rival     *Output
	TellApart []Object
	// Choices has an entry for each of the query's choices, and Choice is the best.
	Choices []Choice
	Choice  int
	// Attempts are those of the grid world, best first. The first is the Output.
	Attempts []Attempt
}

// An Attempt is an answer that is given whether or not its program fits every example.
type Attempt struct {
	*Output
	Fits bool
}

// Nearest is a program, and for each example the cells that it gets wrong.
type Nearest struct {
	Program program.Program
	Wrong   [][]image.Point
}

// Unexplained names an object in an example's output that no program explains.
type Unexplained struct {
	Example int // counted from 0
	Object  Object
	Message string
}

// A Trial is what a given program makes of a task.
type Trial struct {
	Outputs []*Output // of the examples' inputs, and then of the queries
	Fits    []bool    // for each example
}

// An Output is what a program makes of one board.
type Output struct {
	Program program.Program
	Objects []Object // in reading order
	Grid    [][]int  // in their place, for a grid
	Drawing
}

// A Drawing is the part of an output that only its world can work out.
type Drawing interface {
	// Picture draws the output in the size and look of its input.
	Picture() image.Image
	// Frames yields pictures of the machine's memory and output: at the start,
	// where memory is the input, and after each step.
	Frames(yield func(memory, output image.Image) bool)
	// Matches reports whether the output shows the same objects as truth.
	Matches(ctx context.Context, truth Board) (bool, error)
}

// A Tracer is a Drawing that lays its frames out in a way of its own.
type Tracer interface {
	Trace() (image.Image, error)
}
