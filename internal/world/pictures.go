package world

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/segment"
)

// maxPictures bounds memory and time. Even a tiny picture keeps up to 50 KB once
// it is read, and each picture is compared with the others.
const maxPictures = 1000

// ReadPictures calls read once, with all of the boards' pictures, because pictures
// of one task help to find each other's margins. It returns an entry for each
// board, which is the zero P for a list of objects. An error names the board.
func ReadPictures[P any](ctx context.Context, boards []task.Board, read func(context.Context, ...image.Image) ([]P, error)) ([]P, error) {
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
	byBoard := make([]P, len(boards))
	if len(pictures) == 0 {
		return byBoard, nil
	}
	pages, err := read(ctx, pictures...)
	if bad, ok := errors.AsType[*segment.PictureError](err); ok {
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
