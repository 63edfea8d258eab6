// Package analogy holds what all worlds have in common: the task that they are
// given, and the solution that they return.
package analogy

import (
	"context"
	"fmt"
	"image"

	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/program"
)

// Worlds names the embedded worlds.
var Worlds = []string{"paper", "scene", "grid"}

// An Object is a shape in a cell, with the traits that its world knows of.
type Object struct {
	board.Object
	Traits
}

// String describes the object, with only the traits that it has.
func (o Object) String() string {
	text := o.Object.String()
	note := func(has bool, format string, value ...any) {
		if has {
			text += ", " + fmt.Sprintf(format, value...)
		}
	}
	note(o.Count > 1, "%d copies", o.Count)
	note(o.Colour != "", "%s", o.Colour)
	note(o.Mirrored, "mirrored")
	note(o.Turn != 0, "turned %d°", o.Turn)
	note(o.Stretch != 0, "stretched ×%v along %d°", o.Stretch, o.Axis)
	note(o.Scale != 0, "scaled ×%v", o.Scale)
	return text
}

// Plain returns symbols as objects without traits.
func Plain(symbols []board.Object) []Object {
	objects := make([]Object, len(symbols))
	for i, o := range symbols {
		objects[i].Object = o
	}
	return objects
}

// Symbols returns objects without their traits.
func Symbols(objects []Object) []board.Object {
	symbols := make([]board.Object, len(objects))
	for i, o := range objects {
		symbols[i] = o.Object
	}
	return symbols
}

// Traits say how an object differs from its shape as given. The zero value is not at all.
type Traits struct {
	Colour   string
	Count    int // of copies; zero means 1
	Turn     int // in degrees clockwise, after any mirroring
	Mirrored bool
	// Scale multiplies lengths. Stretch multiplies those in the direction of
	// Axis, in degrees, against those across it. Zero means 1.
	Scale, Stretch float64
	Axis           int
}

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
