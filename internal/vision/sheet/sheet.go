// Package sheet finds the puzzles in a picture of a worksheet: their forms, their panels and their printed labels.
package sheet

import (
	"context"
	"image"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/scan"
)

// A Page is what was found in one picture.
type Page struct {
	// Flat is the page, straightened and evenly lit.
	Flat image.Image
	// Puzzles are in reading order.
	Puzzles []Puzzle
	// Strays are the panels that are in no puzzle.
	Strays []Panel
	// Summary says what was found, such as "3 framed panels in a row, and 2 lines of text".
	Summary string
}

// A Puzzle is one question of a page. Its choices are in reading order, whatever the order of their labels.
type Puzzle struct {
	task.Parts[Panel]
	// Number is the one printed by the puzzle, without punctuation, or "".
	Number string
	// Blank is where the missing figure belongs. It has no picture, and is zero in an odd one out.
	Blank Panel
	// MayBeAnalogy is set on a series of three figures and a blank, if the page does not say that it is one.
	MayBeAnalogy bool
}

// A Panel is the place of one figure.
type Panel struct {
	// Box is in the pixels of the given picture, and Area in those of [Page.Flat].
	Box, Area image.Rectangle
	// Label is the letter or number printed by a choice, without brackets, or "".
	Label string
	// Picture shows the figure alone, without its frame and label.
	Picture image.Image
}

// Options say what to expect of a page.
type Options struct {
	// QuestionOnly is set if the page shows one question, whose choices are elsewhere.
	QuestionOnly bool
	// InDocument is set if the page is one of several, and so may well have no puzzle.
	InDocument bool
}

// Find analyses the layout of a page. It is no error if the page has no puzzles. The error is the context's.
func Find(ctx context.Context, picture image.Image, opts Options) (Page, error) {
	flat, err := scan.Flatten(ctx, picture)
	if err != nil {
		return Page{}, err
	}
	a := bestAnalysis(ctx, flat, opts)
	locate := func(p Panel) Panel {
		var corners []geom.Vec
		for _, c := range [...]image.Point{p.Area.Min, {p.Area.Max.X, p.Area.Min.Y}, p.Area.Max, {p.Area.Min.X, p.Area.Max.Y}} {
			corners = append(corners, flat.ToSource(a.unturn(geom.VecOf(c))))
		}
		box := geom.Bounds(geom.Polygon(corners...))
		p.Box = image.Rectangle{Min: box.Min.Round(), Max: box.Max.Round()}.Intersect(picture.Bounds())
		return p
	}
	page := Page{Flat: raster.Picture(a.pixels)}
	for _, l := range a.layouts {
		p := l.puzzle()
		p.Parts = task.Map(p.Parts, locate)
		if p.Form != task.Odd {
			p.Blank = locate(p.Blank)
		}
		page.Puzzles = append(page.Puzzles, p)
	}
	sortPuzzles(page.Puzzles)
	completeNumbers(page.Puzzles)
	completeLabels(page.Puzzles)
	strays, summary := a.leftovers()
	for _, p := range strays {
		page.Strays = append(page.Strays, locate(p))
	}
	page.Summary = summary
	return page, ctx.Err()
}
