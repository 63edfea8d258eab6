package taskfile

// This file reads a puzzle whose figures are a command's arguments.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
)

// isGap reports whether an argument stands for the missing figure.
func isGap(arg string) bool { return arg == "?" || arg == "_" }

// ReadPuzzle reads a puzzle from the files of its figures, in reading order. The
// missing one is "?" or "_", and otherwise comes last. Of the layout, only the form
// and the size of a matrix are used. The entry is named after the last file, but
// an error in the arrangement names only the form, as no one file is at fault.
func ReadPuzzle(layout task.Layout, paths []string, encoding textfile.Encoding) Entry {
	e := Entry{Name: layout.Form.String(), Tests: 1, Truths: make([]Truth, 1)}
	figures := make([]*StoredBoard, len(paths))
	for i, path := range paths {
		if !isGap(path) {
			b, err := ReadBoardFile(path, encoding)
			figures[i], e.Name, e.Files, e.Err = &b, path, append(e.Files, path, b.Path), cmp.Or(e.Err, err)
		}
	}
	if e.Err == nil {
		e.Task, e.Err = arrange(layout, layout.Form.String(), figures)
	}
	return e
}

func arrange(layout task.Layout, place string, figures []*StoredBoard) (StoredTask, error) {
	if layout.Form == task.Odd {
		return task.NewOdd(place, figures)
	}
	given := len(figures)
	if !slices.Contains(figures, nil) {
		figures = append(figures, nil)
	}
	if layout.Form == task.Series {
		return task.NewSeries(place, figures)
	}
	if cells := layout.Rows * layout.Columns; len(figures) != cells {
		return StoredTask{}, fmt.Errorf("%s: %d×%d takes %d figures, or %d with _ for the missing one, not %d (give each choice with --choice)",
			place, layout.Rows, layout.Columns, cells-1, cells, given)
	}
	return task.NewMatrix(place, slices.Collect(slices.Chunk(figures, layout.Columns)))
}
