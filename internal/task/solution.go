package task

import (
	"context"
	"image"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/program"
)

// A Solution is the outcome of solving a task, whether or not a program was found.
type Solution struct {
	search.Result
	World   string
	Answers []Answer
	// Cost may be set by a world that fills in the answers itself.
	Cost Cost
	// Doubts has a message for each unlikely interpretation that the program relies on.
	Doubts []string
	// Unexplained says why no program fits, where that is known.
	Unexplained *Unexplained
	// Nearest is the program that came closest to fitting a task of grids, if none fits.
	Nearest *Nearest
	// Sightings, if set, returns the objects that were found in each picture.
	// It is a function because few callers want them, and they take time to work out.
	Sightings func() Parts[[]Sighting]
}

// A Cost is the description length of a solution, in nats. Package world explains its two parts.
type Cost struct{ Rule, Exceptions float64 }

// An Answer is the output for one query.
type Answer struct {
	*Output
	// Determined reports that every program that fits the examples gives this answer.
	Determined bool
	// Rival is the different answer of a program that fits as well. An example
	// whose input is TellApart would rule one of the two programs out.
	Rival     *Output
	TellApart []Object
	// Choices has an entry for each of the query's choices, and Choice is the index of the best.
	Choices []Choice
	Choice  int
	// Guessed reports that Choice is only the likeliest, because nothing fits or choices tie.
	Guessed bool
	// Unmatched reports that a rule explains the question, but that no choice shows what it gives.
	Unmatched bool
	// NoneOdds are the odds of "none of these" against Choice: that the rule is
	// wrong, so that any choice is as likely as another. Scores allow for them.
	NoneOdds float64
	// Confidence, from 0 to 1, is how often an answer like this one is right.
	Confidence float64
	// Evidence has the measures from which the solver worked out Confidence, for
	// calibration. It is nil if the world gave the confidence itself.
	Evidence []float64
	// Explanation gives the rule in plain sentences, or says why there is none.
	Explanation string
	// Attempts are the grid world's answers, best first. The first is the Output.
	Attempts []Attempt
}

// A Choice is the verdict on one of the boards offered as a query's answer.
type Choice struct {
	// Program fits the examples and gives this choice. It is nil if none was found.
	Program program.Program
	// Cost is in nats. Score is the probability that follows from the costs of all the query's choices.
	Cost, Score float64
	// Reason says in a plain sentence what is wrong with a choice that was rejected.
	Reason string
	// Defence is a rule by which a person could argue for the choice. The best has one if its rule explains all
	// that the question shows, and another only if its rule is about as plain.
	Defence string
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

// An Output is what a program makes of one board.
type Output struct {
	Program program.Program
	Objects []Object // in reading order
	Grid    [][]int  // instead of objects, if the board is a grid of colours
	Drawing
}

// A Drawing holds the methods of an output that depend on its world.
type Drawing interface {
	// Picture draws the output in the size and style of its input.
	Picture() image.Image
	// Frames yields pictures of the machine: at the start, and after each step.
	Frames(yield func(Frame) bool)
	// Trace draws the frames side by side.
	Trace() (image.Image, error)
	// Matches reports whether the output shows the same objects as truth.
	Matches(ctx context.Context, truth Board) (bool, error)
}

// A Frame pictures the machine's three sets at one moment.
type Frame struct {
	Input, Memory, Output image.Image
}
