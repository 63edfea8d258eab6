package web

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/solve/worksheet"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/sheet"
)

// flatSide is the longest side of the picture of a page, in pixels: A4 at 200 dots an inch.
const flatSide = 2400

// formNames are the page's words for the forms, in the order of [task.Form].
var formNames = []string{"analogy", "matrix", "series", "odd"}

// A foundPage is one page of a sheet, straightened, with the panels that were found on it.
type foundPage struct {
	// Count is the number of pages in the file.
	Count   int           `json:"count"`
	Picture string        `json:"picture"`
	Width   int           `json:"width"`
	Height  int           `json:"height"`
	Summary string        `json:"summary"`
	Puzzles []foundPuzzle `json:"puzzles"`
	Strays  []foundPanel  `json:"strays"`
}

// A foundPuzzle has its panels in the order of a task file, with the missing figure in its place.
type foundPuzzle struct {
	Number  string       `json:"number"`
	Form    string       `json:"form"`
	Columns int          `json:"columns,omitempty"`
	Panels  []foundPanel `json:"panels"`
}

type foundPanel struct {
	// Role is "figure", "missing" or "choice".
	Role string `json:"role"`
	// Box is the left, top, width and height, in the pixels of the page's picture.
	Box     [4]int `json:"box"`
	Label   string `json:"label"`
	Picture string `json:"picture,omitempty"`
}

// findPuzzles sends what is on one page of the file in the job's body. The URL gives the page, counted from 0, and
// may say that it shows a question without its choices. It sends no answers, as the user may correct the panels first.
func findPuzzles(j job, send func(event)) error {
	ctx, cancel := context.WithTimeout(j.Context(), readingTime)
	defer cancel()
	found, err := readPage(ctx, j)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("reading the page took more than %v", readingTime)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", j.fileName(), err)
	}
	send(event{Page: found})
	return nil
}

func readPage(ctx context.Context, j job) (*foundPage, error) {
	pages, err := picture.Pages(ctx, j.body)
	if err != nil {
		return nil, err
	}
	index, err := strconv.Atoi(j.URL.Query().Get("page"))
	if err != nil || index < 0 || index >= len(pages) {
		return nil, fmt.Errorf("page is %.20q (use 0 to %d)", j.URL.Query().Get("page"), len(pages)-1)
	}
	decoded, err := decodePage(ctx, pages[index])
	if err != nil {
		return nil, err
	}
	page, err := sheet.Find(ctx, decoded, sheet.Options{QuestionOnly: j.URL.Query().Has("question"), InDocument: len(pages) > 1})
	if err != nil {
		return nil, err
	}
	worksheet.FindAnalogies(ctx, page.Puzzles)
	return describePage(page, len(pages)), nil
}

func describePage(page sheet.Page, count int) *foundPage {
	shown := shrink(page.Flat, flatSide)
	size, full := shown.Bounds().Size(), page.Flat.Bounds()
	describe := func(role string, panels ...sheet.Panel) []foundPanel {
		described := []foundPanel{}
		for _, p := range panels {
			area := p.Area.Sub(full.Min)
			area = image.Rectangle{area.Min.Mul(size.X).Div(full.Dx()), area.Max.Mul(size.X).Div(full.Dx())}
			panel := foundPanel{Role: role, Box: [4]int{area.Min.X, area.Min.Y, area.Dx(), area.Dy()}, Label: p.Label}
			if p.Picture != nil && !p.Picture.Bounds().Empty() {
				panel.Picture = dataURL(shrink(p.Picture, pictureSide))
			}
			described = append(described, panel)
		}
		return described
	}
	found := &foundPage{
		Count: count, Picture: previewURL(shown), Width: size.X, Height: size.Y,
		Summary: page.Summary, Puzzles: []foundPuzzle{}, Strays: describe("figure", page.Strays...),
	}
	for _, p := range page.Puzzles {
		panels := describe("figure", p.WithoutChoices().AsWritten()...)
		if p.Form == task.Analogy {
			panels = append(panels, describe("missing", p.Blank)...)
		} else if p.Form != task.Odd {
			panels = slices.Insert(panels, p.Missing, describe("missing", p.Blank)...)
		}
		panels = append(panels, describe("choice", slices.Concat(p.Choices...)...)...)
		found.Puzzles = append(found.Puzzles, foundPuzzle{p.Number, formNames[p.Form], p.Columns, panels})
	}
	return found
}
