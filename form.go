package likewise

// This file converts a task of each form between the public type and the internal one.

import (
	"errors"
	"fmt"

	"github.com/likewise/likewise/internal/task"
)

var errForms = errors.New("a task has one form: set Examples and Queries, or Matrix, or Series, or Odd, or Sheet")

// internal returns the task as the worlds take it, or what is wrong with its form.
func (t Task) internal() (given task.Task, err error) {
	isAnalogy := len(t.Examples)+len(t.Queries) > 0
	switch forms := countTrue(isAnalogy, len(t.Matrix) > 0, len(t.Series) > 0, len(t.Odd) > 0); {
	case forms > 1:
		return given, errForms
	case t.Sheet != nil:
		return given, errors.New("a program runs on one puzzle, not on a sheet (give the puzzle's figures)")
	case len(t.Matrix) > 0:
		rows := make([][]*task.Board, len(t.Matrix))
		for y, row := range t.Matrix {
			rows[y] = internalRow(fmt.Sprintf("Matrix[%d]", y), row)
		}
		given, err = task.NewMatrix("Matrix", rows)
	case len(t.Series) > 0:
		given, err = task.NewSeries("Series", internalRow("Series", t.Series))
	case len(t.Odd) > 0:
		given, err = task.NewOdd("Odd", task.Present(internalBoards("Odd", t.Odd)))
	case len(t.Choices) > 0:
		return given, errors.New("a task's Choices are for a matrix or a series (an analogy has them in each Query)")
	default:
		return t.analogy(), nil
	}
	if err == nil {
		err = given.Offer("Choices", internalBoards("Choices", t.Choices))
	}
	return given, err
}

func countTrue(conditions ...bool) (count int) {
	for _, holds := range conditions {
		if holds {
			count++
		}
	}
	return count
}

func (t Task) analogy() task.Task {
	given := task.Task{Choices: make([][]task.Board, len(t.Queries))}
	for i, e := range t.Examples {
		given.Inputs = append(given.Inputs, e.Input.internal("Examples[%d].Input", i))
		given.Outputs = append(given.Outputs, e.Output.internal("Examples[%d].Output", i))
	}
	for i, q := range t.Queries {
		given.Queries = append(given.Queries, q.Input.internal("Queries[%d].Input", i))
		given.Choices[i] = internalBoards(fmt.Sprintf("Queries[%d].Choices", i), q.Choices)
	}
	return given
}

func internalBoards(place string, boards []Board) (converted []task.Board) {
	for i, b := range boards {
		converted = append(converted, b.internal("%s[%d]", place, i))
	}
	return converted
}

func internalRow(place string, row []*Board) []*task.Board {
	converted := make([]*task.Board, len(row))
	for i, b := range row {
		if b != nil {
			converted[i] = new(b.internal("%s[%d]", place, i))
		}
	}
	return converted
}

func exportTask(name string, t task.Task) Task {
	boards, given := task.Map(t, exportBoard), Task{Name: name}
	choices := func(question int) []Board {
		if offered := boards.ChoicesOf(question); len(offered) > 0 {
			return offered
		}
		return nil
	}
	switch t.Form {
	case task.Analogy:
		for i, input := range boards.Inputs {
			given.Examples = append(given.Examples, Example{input, boards.Outputs[i]})
		}
		for i, query := range boards.Queries {
			given.Queries = append(given.Queries, Query{query, choices(i)})
		}
	case task.Matrix:
		given.Matrix, given.Choices = boards.Arranged(), choices(0)
	case task.Series:
		given.Series, given.Choices = boards.Arranged()[0], choices(0)
	case task.Odd:
		given.Odd = choices(0)
	}
	return given
}
