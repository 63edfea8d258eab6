package likewise

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/likewise/likewise/internal/solve/worksheet"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/program"
)

// A Sheet is a worksheet, a screenshot or a photograph: pages that each show any number of whole puzzles.
// One from [LoadTask] or [ParseTask] may be a long document, whose pages are decoded one at a time.
type Sheet struct {
	sheet task.Sheet
}

// NewSheet returns the sheet whose pages are the given pictures. Results refer to them, so they must not change afterwards.
func NewSheet(pages ...image.Image) *Sheet { return &Sheet{task.NewSheet(pages...)} }

// A Box is a rectangle in the pixels of a page: the x and y of its top left corner, its width and its height.
type Box [4]int

// A Puzzle says where the question behind an answer is on its sheet, and how solving it ended.
type Puzzle struct {
	// Page is an index into the result's pages.
	Page int `json:"page"`
	// Number is the one printed by the puzzle, without punctuation, or "".
	Number string `json:"number,omitempty"`
	// Form is "analogy", "matrix", "series" or "odd one out". A matrix or a series has Rows and Columns.
	Form    string `json:"form"`
	Rows    int    `json:"rows,omitempty"`
	Columns int    `json:"columns,omitempty"`
	// Panels are the question's figures, in the order of a task file. Blank is the
	// place of the missing one. An odd one out has neither, as its figures are the choices.
	Panels []Box `json:"panels,omitempty"`
	Blank  Box   `json:"blank,omitzero"`
	// Status and Program are as in the [Result] of this puzzle alone.
	Status  Status          `json:"status"`
	Program program.Program `json:"program,omitzero"`
}

// A Page says what was found on one page of a sheet.
type Page struct {
	// Width and Height are in the pixels that boxes are given in.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Puzzles counts those that were found, and Summary says in words what was.
	Puzzles int    `json:"puzzles"`
	Summary string `json:"summary,omitempty"`
	// Strays are the panels that are in no puzzle.
	Strays []Box `json:"strays,omitempty"`
	// Error says why the page was not read, if it was not.
	Error string `json:"error,omitempty"`

	solved *worksheet.SolvedPage
}

var errNoPage = errors.New("the page is not one that Solve returned")

// Picture draws the page with each answer marked: in solid green, or in dashed orange
// if it is a guess or has a confidence under 0.5. An answer that is not printed on the page is put in its blank.
func (p Page) Picture(ctx context.Context) (image.Image, error) {
	if p.solved == nil {
		return nil, errNoPage
	}
	return p.solved.Picture(ctx)
}

// Trace draws the [Output.Trace] of each of the page's answers, one below another.
func (p Page) Trace() (image.Image, error) {
	if p.solved == nil {
		return nil, errNoPage
	}
	return p.solved.Trace()
}

func solveSheet(ctx context.Context, t Task, opts *Options) (Result, error) {
	if len(t.Examples)+len(t.Queries)+len(t.Matrix)+len(t.Series)+len(t.Odd) > 0 {
		return Result{}, errForms
	}
	solver, err := opts.sheetSolver()
	if err != nil {
		return Result{}, err
	}
	given := t.Sheet.sheet
	given.Place, given.Choices = cmp.Or(given.Place, "Sheet"), internalBoards("Choices", t.Choices)
	pages, err := solver.Solve(ctx, given)
	if err != nil {
		return Result{}, err
	}
	res := exportResult(ctx, worksheet.Total(pages))
	for i, page := range pages {
		res.Pages = append(res.Pages, exportPage(page))
		for j, puzzle := range page.Puzzles {
			res.Answers = append(res.Answers, exportPuzzle(i, puzzle, page.Solutions[j]))
		}
	}
	return res, nil
}

func exportPage(p worksheet.SolvedPage) Page {
	return Page{
		Width: p.Size.X, Height: p.Size.Y,
		Puzzles: len(p.Puzzles), Summary: p.Summary, Strays: each(p.Strays, exportBox),
		Error: p.Problem(), solved: &p,
	}
}

func exportPuzzle(page int, p worksheet.Puzzle, s task.Solution) Answer {
	a := exportAnswer(s.Answers[0], s.World)
	a.Puzzle = &Puzzle{
		Page: page, Number: p.Number,
		Form: p.Form.String(), Rows: p.Rows, Columns: p.Columns,
		Panels: each(p.Panels, exportBox), Blank: exportBox(p.Blank),
		Status: statusOf(s), Program: s.Program,
	}
	if a.Choices == nil && p.Choices != nil { // it has no answer, but its choices were found
		a.Choices = make([]Choice, len(p.Choices))
	}
	for i, c := range p.Choices {
		a.Choices[i].Box, a.Choices[i].Label = exportBox(c.Box), c.Label
	}
	return a
}

func exportBox(r image.Rectangle) Box { return Box{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }
