package batch

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
)

// An Entry is a stored task. It adds to [likewise.Entry] what a command needs in order to write files about the
// task.
type Entry struct{ likewise.Entry }

func entryOf(stored taskfile.Entry) Entry { return Entry{likewise.Entry(stored.Handle())} }

func (e Entry) stored() taskfile.Entry { return taskfile.Handle(e.Entry).Entry() }

// Entries is [likewise.Entries], for tasks from a given source.
func Entries(s taskfile.Source, paths ...string) iter.Seq[Entry] {
	return entriesOf(s.Entries(paths...))
}

func entriesOf(stored iter.Seq[taskfile.Entry]) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		stored(func(e taskfile.Entry) bool { return yield(entryOf(e)) })
	}
}

// Puzzle returns the entry of a matrix, a series or an odd one out, given the paths of its figures.
func Puzzle(layout task.Layout, paths []string, e textfile.Encoding) Entry {
	return entryOf(taskfile.ReadPuzzle(layout, paths, e))
}

// Sheet returns the entry of a picture or a document of whole puzzles.
func Sheet(path string) Entry { return entryOf(taskfile.ReadSheet(path)) }

// IsAnalogy reports whether the task is an analogy, or could not be read.
func (e Entry) IsAnalogy() bool { return e.stored().Task.Form == task.Analogy && !e.IsSheet() }

// IsSheet reports whether the task is a sheet.
func (e Entry) IsSheet() bool { return e.stored().Sheet != nil }

// PictureNames names each of the pictures that show the task's answers.
// There is one for each query, or for each page of a sheet, such as "test.pdf:07".
func (e Entry) PictureNames() []string {
	if !e.IsSheet() {
		return slices.Repeat([]string{e.Name()}, max(1, e.Queries()))
	}
	pages := e.stored().Sheet.Pages()
	if pages <= 1 {
		return []string{e.Name()}
	}
	names := make([]string, pages)
	for i := range names {
		names[i] = fmt.Sprintf("%s:%0*d", e.Name(), len(strconv.Itoa(pages)), i+1)
	}
	return names
}

// Files returns the task's file and all the pictures that it names.
func (e Entry) Files() []string { return e.stored().Files }

// ID returns the task's key in Kaggle's files.
func (e Entry) ID() string { return e.stored().ID() }

// Queries returns the number of the task's queries. For a task with an error, it counts those that could be found.
func (e Entry) Queries() int { return e.stored().Tests }

// form names the task's form, or is "" if the task could not be read or is a sheet.
func (e Entry) form() string {
	if stored := e.stored(); stored.Err == nil && stored.Sheet == nil {
		return stored.Task.Form.String()
	}
	return ""
}

// LoadBoard reads a board from a command's argument: a picture, a JSON file,
// JSON itself, or "-" for stdin. It also returns the files that it read.
func LoadBoard(in textfile.Input, arg string) (b likewise.Board, files []string, err error) {
	stored, err := taskfile.ReadBoard(in, arg)
	if err != nil {
		return b, nil, err
	}
	opened, err := entryOf(taskfile.Entry{Task: taskfile.StoredTask{Queries: []taskfile.StoredBoard{stored}}}).Task()
	if err != nil {
		return b, nil, err
	}
	return opened.Queries[0].Input, []string{arg, stored.Path}, nil
}
