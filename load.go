package likewise

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"

	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
)

// ErrTooLarge is wrapped by the error for a task whose pictures have too many pixels in all.
var ErrTooLarge = taskfile.ErrTooLarge

// LoadTask reads one task: from its file or folder, from standard input for "-",
// or from its pictures in the order before, after, ..., query. One picture
// or document is a sheet. [Entries] reads many.
func LoadTask(paths ...string) (Task, error) {
	var entries []Entry
	for e := range Entries(paths...) {
		if len(entries) > 0 {
			return Task{}, fmt.Errorf("%s: more than one task (Entries reads many)", e.Name())
		}
		entries = append(entries, e)
	}
	if len(entries) == 0 {
		return Task{}, errors.New("no path to load a task from")
	}
	return entries[0].Task()
}

// ParseTask reads one task that holds all of its boards, as JSON or YAML. It
// never touches the file system, so it suits untrusted data: a picture
// must be a data: URL in base64, and a path is an error. The name stands for the
// task in results and errors.
//
// If the headers of the pictures claim more than maxPixels in all, none is
// decoded, and the error wraps [ErrTooLarge]. Zero means the limit of
// [LoadTask], a thousand million. True answers are not decoded. Of a sheet, only the largest page counts.
func ParseTask(name string, data []byte, maxPixels int) (Task, error) {
	return openTask(taskfile.Parse(cmp.Or(name, "task"), data), int64(cmp.Or(maxPixels, taskfile.MaxPixels)))
}

// LoadBoard reads a picture, or a JSON file that holds a list of objects or a grid.
func LoadBoard(path string) (Board, error) {
	stored, err := taskfile.ReadBoardFile(path, textfile.Default)
	if err != nil {
		return Board{}, err
	}
	opened, err := taskfile.Open([]taskfile.StoredBoard{stored}, taskfile.MaxPixels)
	if err != nil {
		return Board{}, err
	}
	return exportBoard(opened[0]), nil
}

// An Entry is a task as it is stored, perhaps with its true answers. Its
// pictures are not opened until they are asked for.
type Entry taskfile.Handle

// Entries yields the tasks at paths, in order, and holds one at a time. The
// paths are either the pictures of one task (before, after, ..., query, or one sheet), or any
// of task files, folders of them, and "-" for standard input. A bad task does
// not stop the rest: its error comes from [Entry.Task]. In a folder, files that hold no task are passed over.
func Entries(paths ...string) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for stored := range (taskfile.Source{Input: textfile.Input{Stdin: os.Stdin}}).Entries(paths...) {
			if !yield(Entry(stored.Handle())) {
				return
			}
		}
	}
}

func (e Entry) stored() taskfile.Entry { return taskfile.Handle(e).Entry() }

// Name returns the task's name, such as "tasks.jsonl:3".
func (e Entry) Name() string { return e.stored().Name }

// Task returns the task, with its pictures decoded.
func (e Entry) Task() (Task, error) { return openTask(e.stored(), taskfile.MaxPixels) }

func openTask(stored taskfile.Entry, maxPixels int64) (Task, error) {
	if stored.Err != nil {
		return Task{}, stored.Err
	}
	if stored.Sheet != nil {
		sheet, err := stored.Sheet.Open(maxPixels)
		if err != nil {
			return Task{}, err
		}
		return Task{Name: stored.Name, Sheet: &Sheet{sheet}, Choices: each(sheet.Choices, exportBoard)}, nil
	}
	opened, err := taskfile.Open(stored.Task.All(), maxPixels)
	if err != nil {
		return Task{}, err
	}
	t := exportTask(stored.Name, task.Split(stored.Task, opened))
	t.World = stored.World
	return t, nil
}

// A Truth is the right answer to a query or a puzzle. Each field is nil unless the file gives it.
type Truth struct {
	Output *Board
	Choice *int
}

// Truths returns the truth of each answer. Those of Kaggle's challenges come
// from the file of solutions beside them. A sheet has as many as its task file gives.
func (e Entry) Truths() ([]Truth, error) {
	stored := e.stored().Truths
	outputs := make([]taskfile.StoredBoard, len(stored))
	for i, truth := range stored {
		if truth.Err != nil {
			return nil, truth.Err
		}
		if truth.Output != nil {
			outputs[i] = *truth.Output
		}
	}
	opened, err := taskfile.Open(outputs, taskfile.MaxPixels)
	if err != nil {
		return nil, err
	}
	truths := make([]Truth, len(stored))
	for i, truth := range stored {
		truths[i].Choice = truth.Choice
		if truth.Output != nil {
			truths[i].Output = new(exportBoard(opened[i]))
		}
	}
	return truths, nil
}
