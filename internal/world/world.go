// Package world defines what the solver asks of a world, and holds what worlds
// share: the declaration of a primitive, and the costs by which explanations
// are compared. The worlds themselves are in the folders below this one.
package world

import (
	"context"
	"fmt"
	"image"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/program"
)

// A World says which objects and primitives exist. It is safe for concurrent use.
type World interface {
	// Info describes the world.
	Info() Info
	// Check reports an option, or a kind of board, that the world does not take.
	Check(Options, []task.Board) error
	// Read turns a task's boards into objects. It returns one or more readings,
	// in the order in which to search them. The options have passed Check.
	Read(context.Context, task.Task, Options) ([]Reading, error)
}

// Info describes a world.
type Info struct {
	Name string
	// Primitives lists the world's transforms. Out and reset belong to every world, and are not listed.
	Primitives []Primitive
	// Shapes lists the shapes that have names. Boards may hold others too.
	Shapes []string
	// Columns and Rows give the size of a board. They are zero if each task has its own.
	Columns, Rows int
	// Puzzles reports that the world takes every form of task, and not only analogies.
	// Its programs may pick among choices, and so need them to run.
	Puzzles bool
}

// Options are the user's settings. The zero value gives the defaults.
type Options struct {
	Search search.Options
	// Match names the paper world's way to compare two drawings.
	Match string
	// Grid gives the columns and rows of a scene.
	Grid image.Point
	// Without names parts of the grid world to leave out.
	Without []string
	// Effort bounds the work of the grid world's search, in about the seconds of one core. Zero is no bound.
	Effort float64
	// Program is set when the user supplies a program to run, so that nothing is searched.
	Program program.Program
}

// A Reading is one interpretation of a task's boards as objects. Its methods
// are called from one goroutine.
type Reading interface {
	// Cost is what this reading adds to the cost of any program. Its Exceptions are
	// paid even if no program fits. The solver skips a reading whose total is as high
	// as the Exceptions of the best explanation so far, since it could save no more.
	Cost() Cost
	// Search looks for a program that fits the examples. A reading that
	// implements [search.Domain] only has to pass itself to find.
	//
	// The solver then verifies the program with Run, and fills in the answers.
	// A world whose search ranks whole answers, as the grid world's does, may
	// fill them in itself, and the solver takes them as they are.
	Search(ctx context.Context, find search.Searcher) (task.Solution, error)
	// Run runs a program on the task. If the context that was given to Read ends
	// first, it returns that context's error.
	Run(program.Program) (Run, error)
	// WithChoice returns the reading of a task that has one more example: the
	// query, with one of its choices as the output. That task has no queries.
	// It returns nil if the world cannot test a choice this way.
	WithChoice(query, choice int) Reading
}

// A Run is what a program makes of a task under one reading.
type Run struct {
	// Fits says, for each example, whether the program gives its output.
	Fits []bool
	// Cost is that of the reading, the program, and the examples that fit.
	Cost Cost
	// Doubts has a message for each unlikely interpretation that the fit relies on.
	Doubts []string
	// Unexplained says why some example does not fit, if the world can tell.
	Unexplained *task.Unexplained

	// Output returns the program's output for an input. The examples' inputs are
	// numbered first, from 0, and the queries follow.
	Output func(input int) (*task.Output, error)
	// Rival, if set, runs another fitting program on a query. It also returns an
	// input on which the two programs differ. The output is nil if keeping it
	// would take too much memory.
	Rival func(query int, p program.Program) (_ *task.Output, tellApart []task.Object, _ error)
	// Mismatch, if set, is the cost of the differences between the program's
	// answer to a query and one of the choices. It is zero if they are the same.
	Mismatch func(query, choice int) float64
	// Fault, if set, says in a plain sentence how a choice differs from that answer.
	Fault func(query, choice int) string
}

// An Entry offers a world to the solver, which loads it only if it is needed.
type Entry struct {
	Name string
	// Prior is the cost of using this world for a task, judged at a glance, without
	// finding any object. Worlds are tried from the cheapest. One that costs
	// [Impossible] is tried only if every cheaper one fails its Check.
	Prior func(task.Task, Options) float64
	Load  func() (World, error)
}

// RefuseGrids reports a grid of colours among the boards given to the named world.
func RefuseGrids(name string, boards []task.Board) error {
	for _, b := range boards {
		if b.IsGrid() {
			return fmt.Errorf("%s: the %s world takes pictures and lists of objects, not grids of colours (use the grid world, or name none)", b.Place, name)
		}
	}
	return nil
}
