package likewise

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"

	"github.com/likewise/likewise/internal/picture"
	"github.com/likewise/likewise/internal/taskfile"
)

// ErrTooLarge is wrapped by the error for a task whose pictures have too many pixels in all.
var ErrTooLarge = taskfile.ErrTooLarge

// An Entry is a task as it is stored, perhaps with its true answers. Its
// pictures are not opened until they are asked for.
type Entry struct {
	stored taskfile.Entry
}

// Entries yields the tasks at paths, in order, and holds one at a time. The
// paths are either the pictures of one task (before, after, ..., query), or any
// of task files, folders of them, and "-" for stdin. A bad task does not stop
// the rest: its error comes from [Entry.Task].
func Entries(stdin io.Reader, paths ...string) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if namesPictures(paths) {
			yield(Entry{pictureEntry(paths)})
			return
		}
		for stored := range taskfile.Read(stdin, paths...) {
			if !yield(Entry{stored}) {
				return
			}
		}
	}
}

// namesPictures reports whether most paths are pictures, so that one slip gets
// one error and not one for each of the others.
func namesPictures(paths []string) bool {
	pictures := 0
	for _, path := range paths {
		if picture.IsFile(path) {
			pictures++
		}
	}
	return 2*pictures > len(paths)
}

func pictureEntry(paths []string) taskfile.Entry {
	last := paths[len(paths)-1]
	e := taskfile.Entry{Task: taskfile.Task{Name: last}, Files: paths, Tests: 1, Truths: make([]taskfile.Truth, 1)}
	if len(paths) < 3 || len(paths)%2 == 0 {
		e.Err = fmt.Errorf("%s: a task is pairs of before and after pictures and then a query, so 3, 5, 7... pictures, not %d",
			last, len(paths))
		return e
	}
	at := func(path string) taskfile.Board { return taskfile.Board{Place: path, Path: path} }
	for pair := range slices.Chunk(paths[:len(paths)-1], 2) {
		e.Task.Examples = append(e.Task.Examples, taskfile.Example{Input: at(pair[0]), Output: at(pair[1])})
	}
	e.Task.Queries = []taskfile.Query{{Input: at(last)}}
	return e
}

// Name returns the task's name, such as "tasks.jsonl:3".
func (e Entry) Name() string { return e.stored.Task.Name }

// Files returns the task's file and all the pictures that it names.
func (e Entry) Files() []string { return e.stored.Files }

// ID returns the task's key in Kaggle's files: the one that it has in a file of
// challenges, or else its file's name without the extension.
func (e Entry) ID() string { return e.stored.ID() }

// Queries returns the number of the task's queries; for a bad task, as many as can be seen.
func (e Entry) Queries() int { return e.stored.Tests }

// Task returns the task, with its pictures decoded.
func (e Entry) Task() (Task, error) { return e.task(taskfile.MaxPixels) }

func (e Entry) task(maxPixels int64) (Task, error) {
	if e.stored.Err != nil {
		return Task{}, e.stored.Err
	}
	stored := e.stored.Task
	task := Task{stored.Name, make([]Example, len(stored.Examples)), make([]Query, len(stored.Queries))}
	var l loader
	for i, example := range stored.Examples {
		l.add(&task.Examples[i].Input, example.Input)
		l.add(&task.Examples[i].Output, example.Output)
	}
	for i, query := range stored.Queries {
		l.add(&task.Queries[i].Input, query.Input)
		task.Queries[i].Choices = slices.Grow([]Board(nil), len(query.Choices))[:len(query.Choices)]
		for j, choice := range query.Choices {
			l.add(&task.Queries[i].Choices[j], choice)
		}
	}
	if err := l.load(maxPixels); err != nil {
		return Task{}, err
	}
	return task, nil
}

// A Truth is the right answer to a query. Each field is nil unless the file gives it.
type Truth struct {
	Output *Board
	Choice *int
}

// Truths returns the truth of each query.
func (e Entry) Truths() ([]Truth, error) {
	truths := make([]Truth, len(e.stored.Truths))
	var l loader
	for i, truth := range e.stored.Truths {
		if truth.Err != nil {
			return nil, truth.Err
		}
		if truths[i].Choice = truth.Choice; truth.Output != nil {
			truths[i].Output = new(Board)
			l.add(truths[i].Output, *truth.Output)
		}
	}
	if err := l.load(taskfile.MaxPixels); err != nil {
		return nil, err
	}
	return truths, nil
}

// Solutions are the truths in one of Kaggle's files of solutions. [Entries]
// itself finds those that lie beside their challenges under the usual name.
type Solutions struct {
	stored *taskfile.Solutions
}

// LoadSolutions reads a file such as {"ID": [GRID, ...]}.
func LoadSolutions(path string) (*Solutions, error) {
	stored := taskfile.ReadSolutions(path)
	if stored.Err != nil {
		return nil, stored.Err
	}
	return &Solutions{stored}, nil
}

// Fill returns the entry with the solutions for its [Entry.ID] as its truths.
func (s *Solutions) Fill(e Entry) Entry { return Entry{s.stored.Fill(e.stored)} }

// LoadTask reads one task: from its file or folder, or from its pictures in
// the order before, after, ..., query. [Entries] reads many.
func LoadTask(paths ...string) (Task, error) {
	var entries []Entry
	for e := range Entries(os.Stdin, paths...) {
		if entries = append(entries, e); len(entries) > 1 {
			return Task{}, fmt.Errorf("%s: more than one task (Entries reads many)", e.Name())
		}
	}
	if len(entries) == 0 {
		return Task{}, errors.New("no path to load a task from")
	}
	return entries[0].Task()
}

// ParseTask reads one task that holds all of its boards, as JSON or YAML. It
// never touches the file system, so it suits data from a stranger: a picture
// must be a data: URL in base64, and a path is an error. The name stands for the
// task in results and errors.
//
// If the headers of the pictures claim more than maxPixels in all, none is
// decoded, and the error wraps [ErrTooLarge]. Zero means the limit of
// [LoadTask], a thousand million. True answers are not decoded.
func ParseTask(name string, data []byte, maxPixels int) (Task, error) {
	return Entry{taskfile.Parse(cmp.Or(name, "task"), data)}.task(int64(cmp.Or(maxPixels, taskfile.MaxPixels)))
}

// LoadBoard reads a board from a picture, from a JSON file with a list of
// objects or a grid, from such JSON itself, or, for "-", from stdin. It also returns
// the files that it read.
func LoadBoard(stdin io.Reader, source string) (b Board, files []string, err error) {
	stored, err := taskfile.ReadBoard(stdin, source)
	if err != nil {
		return Board{}, nil, err
	}
	var l loader
	l.add(&b, stored)
	if err := l.load(taskfile.MaxPixels); err != nil {
		return Board{}, nil, err
	}
	return b, []string{source, stored.Path}, nil
}

// A loader turns stored boards into boards, and decodes their pictures in parallel.
type loader struct {
	boards []*Board
	stored []taskfile.Board
}

func (l *loader) add(dst *Board, stored taskfile.Board) {
	*dst = Board{Name: stored.Place, Objects: make([]Object, len(stored.Objects)), Grid: exportRows(stored.Grid), badTraits: stored.BadTraits}
	for i, o := range stored.Objects {
		if dst.Objects[i] = (Object{Shape: o.Shape, X: o.X, Y: o.Y}); stored.Traits != nil {
			dst.Objects[i].Traits = Traits(stored.Traits[i])
		}
	}
	if stored.Path != "" || stored.URL != "" {
		l.boards, l.stored = append(l.boards, dst), append(l.stored, stored)
	}
}

func (l *loader) load(maxPixels int64) error {
	pictures, err := taskfile.Pictures(l.stored, maxPixels)
	for i, img := range pictures {
		l.boards[i].Picture = img
	}
	return err
}
