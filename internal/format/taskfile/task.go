// Package taskfile reads and writes task files.
//
// Reading has one file a stage: read.go finds the files, text.go settles the
// encoding, split.go cuts the text into tasks, tree.go tokenises one, and
// decode.go and board.go give it meaning. YAML joins as JSON, from yaml.go,
// and kaggle.go has the files that hold tasks by their ids. Pictures are opened
// only on request, by picture.go.
package taskfile

import (
	"strconv"

	"github.com/likewise/likewise/internal/task"
)

const (
	// maxTaskBytes holds 1,000 examples of two 30×30 grids, indented with one
	// cell to a line, at 25 bytes a cell: 45 MB.
	maxTaskBytes = 64 << 20

	// maxValues is twice the 1.9 million JSON values of that task, and bounds
	// its tree at 64 MiB.
	maxValues = 4_000_000

	// maxYAMLBytes holds 1,000 examples of two full boards, at 60 bytes an
	// object, about four times over. YAML takes far more memory than JSON.
	maxYAMLBytes = 4 << 20

	// maxYAMLMarks is that task's commas, colons, dashes and brackets, as many
	// times over. Each may start two nodes, of 250 bytes.
	maxYAMLMarks = 500_000

	// maxDepth leaves unknown keys ample room: a task itself nests 5 deep.
	maxDepth = 100

	// maxExamples, maxTests and maxChoices are ten times a generous 1,000.
	// Published tasks have at most 10 of each.
	maxExamples = 10_000
	maxTests    = 10_000
	maxChoices  = 10_000

	// maxAllChoices bounds those of a whole task, which take 3 bytes each to
	// write and some 700 to hold.
	maxAllChoices = 50_000

	// maxObjects is above all 20 shapes in all 9 cells, and above one object in
	// each cell of a 30×30 grid.
	maxObjects = 1_000

	// maxCoordinate is past any board, and keeps arithmetic on cells from overflowing.
	maxCoordinate = 9_999

	// maxName is the longest name of a file, in bytes, as a shape may be named
	// after one. maxPath is the longest path on Linux.
	maxName = 255
	maxPath = 4096
)

// A Board is a board as it is stored. One with a Path or a URL has its Picture
// once it has been through [Open].
//
// Its Place is such as "task.json: train[1].output". Objects are in file order,
// with names trimmed and in lower case, and X and Y not negative; the world
// checks the upper bound. A Grid is rectangular, with colours from 0 to 9.
type Board struct {
	task.Board

	// Path is a picture's file, resolved against the task file's folder.
	Path string
	// URL is a picture itself, as a data: URL.
	URL string

	written string // Path as a task file gave it
}

// Listed returns the board that lists objects.
func Listed(objects []task.Object) Board {
	return Board{Board: task.Board{Objects: objects}}
}

// Pictured returns the board that a picture's file shows.
func Pictured(path string) Board { return Board{Board: task.Board{Place: path}, Path: path} }

// A Task is all that a solver may see. It cannot carry the truth.
type Task = task.Parts[Board]

// An Example shows what the program does to one board.
type Example struct{ Input, Output Board }

// A Truth is the right answer to a query, as far as the file gives it.
// A malformed truth has only Err: it stops scoring, not solving.
type Truth struct {
	Output *Board
	Choice *int
	Err    error
}

// An Entry is one task of a batch, or the reason that it could not be read.
type Entry struct {
	Name   string
	Task   Task     // empty with Err
	Truths []Truth  // one a query
	Files  []string // the task file and every picture it names, truths included
	Tests  int      // how many the file shows, even with Err
	Err    error    // starts with the task's name

	id       string // in a file of challenges
	untested *Task  // one whose only fault is that it has no test
}

// A Handle is an Entry with its fields out of sight. The library's Entry is
// defined as one, so that the command can make those and outside programs cannot.
type Handle struct{ entry Entry }

// Handle wraps e.
func (e Entry) Handle() Handle { return Handle{e} }

// Entry unwraps h.
func (h Handle) Entry() Entry { return h.entry }

// Pairs returns the task's examples, and its tests that have a true output.
// Unlike solving, it needs no test.
func (e Entry) Pairs() (pairs []Example, err error) {
	task, err := e.Task, e.Err
	if e.untested != nil {
		task, err = *e.untested, nil
	}
	for i, input := range task.Inputs {
		pairs = append(pairs, Example{input, task.Outputs[i]})
	}
	for i, truth := range e.Truths {
		if truth.Err != nil {
			return nil, truth.Err
		}
		if truth.Output != nil {
			pairs = append(pairs, Example{task.Queries[i], *truth.Output})
		}
	}
	return pairs, err
}

// quote makes a user's text fit for a message: short, and free of control characters.
func quote(text string) string { return strconv.Quote(shorten(text)) }

// shorten keeps both ends of a long text, since a path is known by its last part.
func shorten(text string) string {
	const keep = 30
	if len(text) > 8*keep { // spares converting megabytes; no rune is over 4 bytes
		text = text[:4*keep] + text[len(text)-4*keep-1:]
	}
	if runes := []rune(text); len(runes) > 2*keep {
		return string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
	}
	return text
}

// index writes the place of a list's element.
func index(place string, i int) string { return place + "[" + strconv.Itoa(i) + "]" }
