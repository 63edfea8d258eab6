package sheet

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/raster"
)

func TestARoughBoxGivesItsFigureAloneAndCentred(t *testing.T) {
	t.Parallel()
	arrows := func(tb testing.TB, rng *rand.Rand) task.Task {
		tb.Helper()
		m := render(over(space(100, 100), arrow(60, 50, color.Black), 0.5, 0.5), color.White)
		return task.Map(generated(tb, rng), func(task.Board) task.Board { return task.Board{Picture: m} })
	}
	atMost(t, 1, 16, func(rng *rand.Rand) string {
		page, want, s := randomPage(t, rng, 1, arrows)
		off := func() int { return (rng.IntN(15) - 7) * s.side / 100 }
		var boxes []image.Rectangle
		for _, p := range want[0].All() {
			boxes = append(boxes, image.Rect(p.Box.Min.X+off(), p.Box.Min.Y+off(), p.Box.Max.X+off(), p.Box.Max.Y+off()))
		}
		figures, err := Cut(t.Context(), page, boxes)
		if err != nil {
			t.Fatal(err)
		}
		for i, figure := range figures {
			pixels, _ := raster.Read(t.Context(), figure, 1)
			marks := surface{pixels, strongInk}.whole().marks
			if away := geom.Centre(extent(marks)).Distance(geom.Centre(pixels.Bounds())); len(marks) != 1 || away > 3 {
				return fmt.Sprintf("%s, %s, label %s: panel %d has %d marks, %.0f pixels from its centre", s.question, s.choices, s.labelAt, i, len(marks), away)
			}
		}
		return ""
	})
}
