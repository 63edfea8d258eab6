package latent

import (
	"context"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/glyph"
	"github.com/likewise/likewise/internal/world"
)

// ReadBoards finds the glyphs in each board's picture, and runs the reader on them.
// Both results have an entry for each board, which is nil for a list of objects.
func (m *Model) ReadBoards(ctx context.Context, boards []task.Board) ([]*glyph.Page, [][]Detection, error) {
	if i := slices.IndexFunc(boards, task.Board.IsPicture); i >= 0 && m.Reader == NoReader {
		return nil, nil, fmt.Errorf("%s: a picture, but the model was trained without a reader", boards[i].Place)
	}
	pages, err := world.ReadPictures(ctx, boards, glyph.Read)
	if err != nil {
		return nil, nil, err
	}
	detections := make([][]Detection, len(boards))
	for i, page := range pages {
		if page == nil {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		detections[i] = m.Read(page)
		if len(detections[i]) == 0 && len(page.Glyphs) > 0 { // otherwise the empty program would seem to fit
			return nil, nil, fmt.Errorf("%s: the model's reader finds no object in this ink (train it with more effort)", boards[i].Place)
		}
	}
	return pages, detections, nil
}
