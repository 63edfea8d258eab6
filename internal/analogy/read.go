package analogy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/vision"
)

// maxPictures bounds what reading keeps, at up to 50 KB for the glyphs of
// even the smallest picture, and the comparing of each picture with the others.
const maxPictures = 1000

// ReadPictures hands read the boards' pictures all at once, as those that come
// together help to find each other's margins. It returns an entry for each
// board, nil for a list. An error names the board.
func ReadPictures[P any](ctx context.Context, boards []Board, read func(context.Context, ...image.Image) ([]*P, error)) ([]*P, error) {
	var pictures []image.Image
	var pictured []int
	for i, b := range boards {
		if b.Picture == nil {
			continue
		}
		if len(pictures) == maxPictures {
			return nil, fmt.Errorf("%s: the task has more than %d pictures (use fewer examples or tests)", b.Place, maxPictures)
		}
		pictures, pictured = append(pictures, b.Picture), append(pictured, i)
	}
	byBoard := make([]*P, len(boards))
	if len(pictures) == 0 {
		return byBoard, nil
	}
	pages, err := read(ctx, pictures...)
	if bad, ok := errors.AsType[*vision.PictureError](err); ok {
		err = fmt.Errorf("%s: %w", boards[pictured[bad.Index]].Place, bad.Err)
	}
	if err != nil {
		return nil, err
	}
	for i, page := range pages {
		byBoard[pictured[i]] = page
	}
	return byBoard, nil
}

// A Sighting is an object that a reader saw in a picture.
type Sighting struct {
	Object     Object
	Bounds     image.Rectangle // in the picture's own pixels
	Confidence float64
	Others     []Guess
}

// A Guess is another shape that a sighting might be.
type Guess struct {
	Shape      string
	Confidence float64
}

// RunnersUp returns the guesses that are worth showing, best first.
func RunnersUp(guesses []Guess) []Guess {
	const most, least = 3, 0.01
	guesses = slices.DeleteFunc(guesses, func(g Guess) bool { return g.Confidence < least })
	slices.SortStableFunc(guesses, func(a, b Guess) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return guesses[:min(len(guesses), most)]
}
