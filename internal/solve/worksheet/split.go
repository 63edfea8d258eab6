// Package worksheet solves the puzzles of a sheet.
//
// split.go turns a page into a task for each puzzle that package sheet finds on it. solve.go
// solves those tasks and sums up their solutions, form.go tells a series from an analogy, record.go keeps their
// drawings small, and draw.go marks the answers on the page.
package worksheet

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/panel"
	"github.com/likewise/likewise/internal/vision/sheet"
)

// A Page says what was found on one page of a sheet. It holds no pixels. Every box is in those of the page as it was given.
type Page struct {
	Size image.Point
	// Puzzles are in reading order.
	Puzzles []Puzzle
	// Strays are the panels that are in no puzzle.
	Strays []image.Rectangle
	// Summary says in words what was found.
	Summary string
}

// A Puzzle says where the parts of one question are on its page.
type Puzzle struct {
	task.Layout
	// Number is the one printed by the puzzle, or "".
	Number string
	// Panels are the question's figures, in the order of a task file. An odd one out has only choices.
	Panels []image.Rectangle
	// Blank is where the missing figure belongs. It is empty in an odd one out.
	Blank image.Rectangle
	// Choices are in reading order. There are none if the answer is to be drawn, or the choices were given apart.
	Choices []Choice
	// MayBeAnalogy is set on a series that the page does not tell from an analogy.
	MayBeAnalogy bool
}

// A Choice is the place of a printed choice, and the letter or number beside it, if any.
type Choice struct {
	Box   image.Rectangle
	Label string
}

// Split finds the puzzles on one page of a sheet, counted from 0, and returns a task for each.
// It is no error if there are none.
func Split(ctx context.Context, s task.Sheet, page int) (Page, []task.Task, error) {
	place := s.Place
	if s.Pages > 1 {
		place += fmt.Sprintf(": page %d", page+1)
	}
	picture, err := s.Page(ctx, page)
	if err != nil {
		return Page{}, nil, fmt.Errorf("%s: %w", place, err)
	}
	if picture == nil || picture.Bounds().Empty() {
		return Page{}, nil, fmt.Errorf("%s: the picture has no pixels", place)
	}
	found, err := sheet.Find(ctx, picture, sheet.Options{QuestionOnly: len(s.Choices) > 0, InDocument: s.Pages > 1})
	if err != nil {
		return Page{}, nil, fmt.Errorf("%s: %w", place, err)
	}

	p := Page{Size: picture.Bounds().Size(), Strays: boxes(found.Strays), Summary: found.Summary}
	var tasks []task.Task
	for i, puzzle := range found.Puzzles {
		t := taskOf(puzzle, fmt.Sprintf("%s: puzzle %d", place, i+1))
		if len(s.Choices) > 0 && t.Form != task.Odd {
			t.Choices, puzzle.Choices = [][]task.Board{s.Choices}, nil
			if t, err = unframed(ctx, t); err != nil {
				return Page{}, nil, fmt.Errorf("%s: %w", place, err)
			}
		}
		p.Puzzles, tasks = append(p.Puzzles, locate(puzzle)), append(tasks, t)
	}
	return p, tasks, nil
}

func taskOf(puzzle sheet.Puzzle, place string) task.Task {
	return task.Map(puzzle.Parts, func(p sheet.Panel) task.Board {
		return task.Board{Place: fmt.Sprintf("%s: the panel at %v", place, p.Box.Min), Picture: p.Picture}
	})
}

// unframed removes the frames of a task's choices, and apart from them those of its question. The solver removes only
// frames that all of a task's pictures share, and choices that were given apart need not be framed as the sheet's panels are.
func unframed(ctx context.Context, t task.Task) (task.Task, error) {
	boards := t.All()
	first := len(boards) - len(t.ChoicesOf(0))
	for _, group := range [][]task.Board{boards[:first], boards[first:]} {
		var pictures []image.Image
		for _, b := range group {
			if !b.IsPicture() || b.Picture.Bounds().Empty() {
				return t, nil // the solver has a message for this
			}
			pictures = append(pictures, b.Picture)
		}
		pictures, err := panel.Unframed(ctx, pictures...)
		if err != nil {
			return t, err
		}
		for i := range group {
			group[i].Picture = pictures[i]
		}
	}
	return task.Split(t, boards), nil
}

func locate(puzzle sheet.Puzzle) Puzzle {
	p := Puzzle{Layout: puzzle.Layout, Number: puzzle.Number, Panels: boxes(puzzle.WithoutChoices().AsWritten()), Blank: puzzle.Blank.Box}
	p.MayBeAnalogy = puzzle.MayBeAnalogy
	for _, choice := range slices.Concat(puzzle.Choices...) {
		p.Choices = append(p.Choices, Choice{choice.Box, choice.Label})
	}
	return p
}

func boxes(panels []sheet.Panel) (all []image.Rectangle) {
	for _, p := range panels {
		all = append(all, p.Box)
	}
	return all
}
