package web

import (
	"context"
	"encoding/json"
	"fmt"
	"image"

	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/vision/sheet"
)

// maxBoxes is the most figures that one request may have cut out. The page opens no task of more boards.
const maxBoxes = 200

// cutFigures sends the figures in the boxes that the user drew on a page. The job's body is the page's picture, as
// [findPuzzles] sent it, and the URL has the boxes in JSON, each as that of a [foundPanel].
func cutFigures(j job, send func(event)) error {
	ctx, cancel := context.WithTimeout(j.Context(), readingTime)
	defer cancel()
	var given [][4]uint16
	if err := json.Unmarshal([]byte(j.URL.Query().Get("boxes")), &given); err != nil || len(given) == 0 || len(given) > maxBoxes {
		return fmt.Errorf("give 1 to %d boxes, each as [left, top, width, height]", maxBoxes)
	}
	page, err := picture.Single(ctx, j.body)
	if err != nil {
		return err
	}
	flat, err := decodePage(ctx, page)
	if err != nil {
		return err
	}
	size := flat.Bounds().Size()
	if max(size.X, size.Y) > flatSide {
		return fmt.Errorf("the page has a side of over %d pixels", flatSide)
	}
	boxes, area := make([]image.Rectangle, len(given)), 0
	for i, b := range given {
		boxes[i] = image.Rect(0, 0, int(b[2]), int(b[3])).Add(image.Pt(int(b[0]), int(b[1]))).Intersect(image.Rectangle{Max: size})
		if boxes[i].Empty() {
			return fmt.Errorf("the box %v is not on the page", b)
		}
		if area += boxes[i].Dx() * boxes[i].Dy(); area > maxPixels {
			return fmt.Errorf("the boxes have over %d pixels in all", maxPixels)
		}
	}
	figures, err := sheet.Cut(ctx, flat, boxes)
	if err != nil {
		return err
	}
	urls := make([]string, len(figures))
	for i, figure := range figures {
		urls[i] = dataURL(shrink(figure, pictureSide))
	}
	send(event{Figures: urls})
	return nil
}
