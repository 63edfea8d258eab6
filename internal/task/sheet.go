package task

import (
	"context"
	"image"
)

// A Sheet is a worksheet: pages that each show any number of whole puzzles.
type Sheet struct {
	Place string // names the sheet in errors
	Pages int
	// Page returns the picture of a page, counted from 0. It may decode the page at each call,
	// so that a long document is never in memory as a whole. Its errors name no place.
	Page func(ctx context.Context, page int) (image.Image, error)
	// Choices, if there are any, are given apart, and the pages then show the question alone.
	Choices []Board
}

// NewSheet returns the sheet whose pages are the given pictures.
func NewSheet(pages ...image.Image) Sheet {
	page := func(_ context.Context, i int) (image.Image, error) { return pages[i], nil }
	return Sheet{Pages: len(pages), Page: page}
}
