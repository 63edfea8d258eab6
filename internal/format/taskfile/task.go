// Package taskfile reads and writes task files.
//
// source.go, read.go and folder.go find the files, and collection.go and pairs.go the tasks in them. decode.go,
// puzzle.go, sheet.go and board.go check what each task says. yaml.go first converts YAML to JSON, and raven.go reads
// the files of NumPy. solutions.go and submission.go are for Kaggle's files of answers. Pictures are decoded only on
// request, by picture.go.
package taskfile

import (
	"fmt"

	"github.com/likewise/likewise/internal/task"
)

// A StoredBoard is a board whose picture, if it has one, is still a Path or a
// URL. [Open] decodes it.
//
// In a board that was read, Place is such as "task.json: train[1].output".
// Objects are in file order, with names trimmed and in lower case. X and Y are
// not negative, and the world checks their upper bound. A Grid is rectangular,
// with colours from 0 to 9.
type StoredBoard struct {
	task.Board

	Path string // the picture's file, joined to the task file's folder
	URL  string // the picture itself, as a data: URL

	written string // Path as the task file gave it, for messages
}

// Listed returns the board that lists objects.
func Listed(objects []task.Object) StoredBoard {
	return StoredBoard{Board: task.Board{Objects: objects}}
}

// Pictured returns the board that a picture's file shows.
func Pictured(path string) StoredBoard {
	return StoredBoard{Board: task.Board{Place: path}, Path: path}
}

// A StoredTask is a task of stored boards. The right answers are kept apart, so that no solver sees them.
type StoredTask = task.Parts[StoredBoard]

// A StoredPair is a board and the board that it should become.
type StoredPair struct{ Input, Output StoredBoard }

// A Truth is the right answer to a query, as far as the file gives it.
// A malformed truth has only Err: it stops scoring, not solving.
type Truth struct {
	Output *StoredBoard
	Choice *int
	Err    error
}

// An Entry is one task of a batch, or the reason that it could not be read.
type Entry struct {
	Name   string
	World  string       // the name of the world that the task was made for, if the file gives one
	Task   StoredTask   // empty if Err or Sheet is set
	Sheet  *StoredSheet // nil unless the task is a sheet
	Truths []Truth      // one for each question
	Files  []string     // the task file and every picture it names, truths included
	Tests  int          // the number of questions in the file, even if Err is set; for a sheet, of truths
	Err    error        // starts with the task's name
	// NotTask is set if Err is about something that was not meant as a task, and so is no miss.
	NotTask bool

	id       string      // the key that the task is stored under, or else the id that it gives itself
	ownID    string      // the id that it gives itself
	isKeyed  bool        // it is stored under a key
	splits   []string    // the keys of the collections that it is in
	beside   *Solutions  // those beside its file of challenges
	untested *StoredTask // the examples, if Err says only that the task has no test
}

// A Handle is an Entry without exported fields. The root package defines its
// Entry as a Handle, so that internal packages can make one and outside programs cannot.
type Handle struct{ entry Entry }

// Handle wraps e.
func (e Entry) Handle() Handle { return Handle{e} }

// Entry unwraps h.
func (h Handle) Entry() Entry { return h.entry }

// Pairs returns the task's examples, and the queries whose right output is given.
// These are what can be learned from, so a task without a test is no error here.
func (e Entry) Pairs() (pairs []StoredPair, err error) {
	stored, err := e.Task, e.Err
	if e.untested != nil {
		stored, err = *e.untested, nil
	}
	for i, input := range stored.Inputs {
		pairs = append(pairs, StoredPair{input, stored.Outputs[i]})
	}
	if e.Sheet != nil {
		return nil, fmt.Errorf("%s: only an analogy has pairs of boards to learn from, and this task is a sheet", e.Name)
	}
	if stored.Form != task.Analogy {
		return nil, fmt.Errorf("%s: only an analogy has pairs of boards to learn from, and this task's form is %s", e.Name, stored.Form)
	}
	for i, truth := range e.Truths {
		if truth.Err != nil {
			return nil, truth.Err
		}
		if truth.Output != nil {
			pairs = append(pairs, StoredPair{stored.Queries[i], *truth.Output})
		}
	}
	return pairs, err
}
