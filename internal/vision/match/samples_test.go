package match

import (
	"bytes"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/glyph"
)

// characters is how many a picture shows.
const characters = 6

type couple struct{ a, b *glyph.Glyph }

// samples draws two pictures for each of some tasks, in every style, with the
// same characters in other cells, and reads them. It returns the couples of
// glyphs that show one character and those that show two.
func samples(tb testing.TB, seed uint64, tasks int, sloppiness float32) (same, different []couple) {
	tb.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	for task := range tasks {
		style := sketch.Styles[task%len(sketch.Styles)]
		look := style.Look(rng)
		var drawings []sketch.Drawing
		for _, i := range rng.Perm(len(board.Shapes))[:characters/2] {
			drawings = append(drawings, sketch.Form(board.Shapes[i], rng), sketch.Scribble(rng))
		}
		cells := [2][]int{rng.Perm(board.Cells), rng.Perm(board.Cells)}
		var pictures []image.Image
		for _, cells := range cells {
			var placed []sketch.Placed
			for i, d := range drawings {
				placed = append(placed, sketch.Placed{Drawing: d.Redraw(rng, sloppiness), X: cells[i] % board.Size, Y: cells[i] / board.Size})
			}
			picture := look.Picture(placed, rng)
			if style.Name != "transparent" && rng.IntN(2) == 0 {
				picture = compressed(tb, picture, 50+rng.IntN(40))
			}
			pictures = append(pictures, picture)
		}
		pages, err := glyph.Read(tb.Context(), pictures...)
		if err != nil {
			tb.Fatal(err)
		}
		var glyphs [2][board.Cells]*glyph.Glyph
		for i, p := range pages {
			for _, g := range p.Glyphs {
				glyphs[i][g.Y*board.Size+g.X] = g
			}
		}
		for i := range characters {
			for j := i; j < characters; j++ {
				switch c := (couple{glyphs[0][cells[0][i]], glyphs[1][cells[1][j]]}); {
				case c.a == nil || c.b == nil: // the reader's fault, not a matcher's
				case i == j:
					same = append(same, c)
				default:
					different = append(different, c)
				}
			}
		}
	}
	return same, different
}

func compressed(tb testing.TB, picture image.Image, quality int) image.Image {
	tb.Helper()
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality}); err != nil {
		tb.Fatal(err)
	}
	picture, err := jpeg.Decode(&file)
	if err != nil {
		tb.Fatal(err)
	}
	return picture
}
