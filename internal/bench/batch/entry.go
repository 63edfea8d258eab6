package batch

import (
	"io"
	"iter"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/format/taskfile"
)

// An Entry is a stored task, with what a command must know in order to write files about it.
type Entry struct{ likewise.Entry }

func entryOf(stored taskfile.Entry) Entry { return Entry{likewise.Entry(stored.Handle())} }

func (e Entry) stored() taskfile.Entry { return taskfile.Handle(e.Entry).Entry() }

// Entries is [likewise.Entries], with "-" read from stdin.
func Entries(stdin io.Reader, paths ...string) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for stored := range taskfile.ReadAny(stdin, paths...) {
			if !yield(entryOf(stored)) {
				return
			}
		}
	}
}

// Files returns the task's file and all the pictures that it names.
func (e Entry) Files() []string { return e.stored().Files }

// ID returns the task's key in Kaggle's files: the one that it has in a file of
// challenges, or else its file's name without the extension.
func (e Entry) ID() string { return e.stored().ID() }

// Queries returns the number of the task's queries; for a bad task, as many as can be seen.
func (e Entry) Queries() int { return e.stored().Tests }

// Solutions are the truths in one of Kaggle's files of solutions. [Entries]
// itself finds those that lie beside their challenges under the usual name.
type Solutions struct{ stored *taskfile.Solutions }

// LoadSolutions reads a file such as {"ID": [GRID, ...]}.
func LoadSolutions(path string) (*Solutions, error) {
	stored := taskfile.ReadSolutions(path)
	if stored.Err != nil {
		return nil, stored.Err
	}
	return &Solutions{stored}, nil
}

// Fill returns the entry with the solutions for its [Entry.ID] as its truths.
func (s *Solutions) Fill(e Entry) Entry { return entryOf(s.stored.Fill(e.stored())) }

// LoadBoard reads a board from a command's argument: a picture, a JSON file,
// JSON itself, or "-" for stdin. It also returns the files that it read.
func LoadBoard(stdin io.Reader, arg string) (b likewise.Board, files []string, err error) {
	stored, err := taskfile.ReadBoard(stdin, arg)
	if err != nil {
		return b, nil, err
	}
	task, err := entryOf(taskfile.Entry{Task: taskfile.Task{Queries: []taskfile.Board{stored}}}).Task()
	if err != nil {
		return b, nil, err
	}
	return task.Queries[0].Input, []string{arg, stored.Path}, nil
}
