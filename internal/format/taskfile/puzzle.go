package taskfile

// A puzzle is a task of any form but the analogy: a matrix, a series or an odd one out.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/task"
)

// What messages show as the right form.
const (
	matrixForm = `a list of rows, such as [[BOARD, BOARD], [BOARD, null]]`
	rowForm    = `a list of figures, such as [BOARD, BOARD, null]`
	oddForm    = `a list of figures, such as [BOARD, BOARD, BOARD]`
)

var puzzleKeys = []string{"matrix", "series", "odd"}

// holdsPuzzle reports whether v has a list under a puzzle's key. Anything else
// there may be a task of Kaggle's, with that key as its id.
func holdsPuzzle(v jsonfile.Value) bool {
	return slices.ContainsFunc(puzzleKeys, func(key string) bool {
		value, _ := v.Member(key)
		return value.Kind() == '['
	})
}

// puzzleKey returns the key that holds a task's puzzle, or "" for an analogy.
// Beside an analogy, such a key is a note of the author's unless it holds a list.
func puzzleKey(v jsonfile.Value) (found string, err error) {
	isAnalogy := v.Has(analogyKeys...)
	for _, key := range puzzleKeys {
		value, err := v.Optional(key)
		switch {
		case isAnalogy && value.Kind() != '[', err == nil && !value.Exists():
			continue
		case err != nil:
			return "", err
		case isAnalogy:
			return "", fmt.Errorf("holds both %q and an analogy's examples or tests (a task has one form)", key)
		case found != "":
			return "", fmt.Errorf("holds both %q and %q (a task has one form)", found, key)
		}
		found = key
	}
	return found, nil
}

// puzzle reads the task whose figures are under key.
func (d *decoder) puzzle(v jsonfile.Value, name, key string) Entry {
	list, _ := v.Member(key)
	stored, errFigures := d.figures(list, key, name+": "+key)
	choices, errChoices := d.choices(v, name, ": ")
	err := cmp.Or(errFigures, errChoices)
	if err == nil {
		err = stored.Offer(name+": choices", choices)
	}
	truth := d.truth(v, name, ": ", len(stored.ChoicesOf(0)))
	e := Entry{Name: name, Tests: 1, Files: d.takeFiles(), Err: err}
	if err == nil {
		e.Task, e.Truths = stored, []Truth{truth}
	}
	return e
}

func (d *decoder) figures(list jsonfile.Value, key, place string) (StoredTask, error) {
	if key == "matrix" {
		return d.matrix(list, place)
	}
	form, arrange := rowForm, task.NewSeries[StoredBoard]
	if key == "odd" {
		form, arrange = oddForm, task.NewOdd[StoredBoard]
	}
	figures, err := d.row(list, place, form)
	if err != nil {
		return StoredTask{}, err
	}
	return arrange(place, figures)
}

func (d *decoder) matrix(list jsonfile.Value, place string) (_ StoredTask, first error) {
	if list.Kind() != '[' {
		return StoredTask{}, at(place, list.Expected(matrixForm))
	}
	if list.Len() > task.MaxFigures {
		return StoredTask{}, fmt.Errorf("%s: %d rows, over the limit of %d figures", place, list.Len(), task.MaxFigures)
	}
	var rows [][]*StoredBoard
	for y, v := range list.Elements() {
		row, err := d.row(v, index(place, y), rowForm)
		rows, first = append(rows, row), cmp.Or(first, err)
	}
	if first != nil {
		return StoredTask{}, first
	}
	return task.NewMatrix(place, rows)
}

// row reads a list of figures, with nil for each null. It reads on past an error, as [decoder.entry] does.
func (d *decoder) row(list jsonfile.Value, place, form string) (figures []*StoredBoard, first error) {
	if list.Kind() != '[' {
		return nil, at(place, list.Expected(form))
	}
	if list.Len() > task.MaxFigures {
		return nil, task.CheckFigures(place, list.Len())
	}
	figures = make([]*StoredBoard, list.Len())
	for i, v := range list.Elements() {
		if v.Kind() != 'n' {
			b, err := d.board(v, index(place, i))
			figures[i], first = &b, cmp.Or(first, err)
		}
	}
	return figures, first
}
