// Package taskfile reads and writes task files.
//
// Reading has one file a stage: read.go finds the files, text.go settles the
// encoding, split.go cuts the text into tasks, tree.go tokenises one, and
// decode.go and board.go give it meaning. YAML joins as JSON, from yaml.go,
// and kaggle.go has the files that hold tasks by their ids.
package taskfile

import (
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/board"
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

	// maxDepth leaves unknown keys ample room: a task itself nests 5 deep.
	maxDepth = 100

	// maxExamples, maxTests and maxChoices are ten times a generous 1,000.
	// Published tasks have at most 10 of each.
	maxExamples = 10_000
	maxTests    = 10_000
	maxChoices  = 10_000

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

// A Board is one of a list of objects, a picture or a grid. It is a list,
// perhaps empty, when it has no Path, URL or Grid.
type Board struct {
	// Place names the board in messages: "task.json: train[1].output".
	Place string

	// Objects are in file order, with names trimmed and in lower case. X and Y
	// are not negative; the world checks the upper bound.
	Objects []board.Object

	// Traits is nil, or has an entry for each object. BadTraits is the first fault in them.
	Traits    []analogy.Traits
	BadTraits error

	// Path is a picture's file, resolved against the task file's folder.
	Path string

	// URL is a picture itself, as a data: URL.
	URL string

	// Grid is rectangular and not empty, with colours from 0 to 9.
	Grid [][]uint8

	written string // Path as a task file gave it
}

// An Example shows what the program does to one board.
type Example struct{ Input, Output Board }

// A Query asks for the output of one board, perhaps among given choices.
type Query struct {
	Input   Board
	Choices []Board
}

// A Task is all that a solver may see. It cannot carry the truth.
type Task struct {
	Name     string
	Examples []Example
	Queries  []Query
}

// A Truth is the right answer to a query, as far as the file gives it.
// A malformed truth has only Err: it stops scoring, not solving.
type Truth struct {
	Output *Board
	Choice *int
	Err    error
}

// An Entry is one task of a batch, or the reason that it could not be read.
type Entry struct {
	Task   Task     // with Err, only Name is set
	Truths []Truth  // one a query
	Files  []string // the task file and every picture it names, truths included
	Tests  int      // how many the file shows, even with Err
	Err    error    // starts with the task's name

	id       string    // in a file of challenges
	untested []Example // of a task whose only fault is that it has no test
}

// Pairs returns the task's examples, and its tests that have a true output.
// Unlike solving, it needs no test.
func (e Entry) Pairs() ([]Example, error) {
	if e.untested != nil {
		return e.untested, nil
	}
	pairs := slices.Clip(e.Task.Examples)
	for i, truth := range e.Truths {
		if truth.Err != nil {
			return nil, truth.Err
		}
		if truth.Output != nil {
			pairs = append(pairs, Example{e.Task.Queries[i].Input, *truth.Output})
		}
	}
	return pairs, e.Err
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
