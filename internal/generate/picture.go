package generate

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
)

// Palette returns shapes for one picture task: the polygons, and as many again
// of letters and of invented characters. With so few, shapes recur and must be told apart.
func Palette(rng *rand.Rand) []string {
	shapes, letters := slices.Clone(board.Polygons), board.Shapes[len(board.Polygons):]
	for _, i := range rng.Perm(len(letters))[:len(board.Polygons)] {
		shapes = append(shapes, letters[i], fmt.Sprintf("glyph-%08x", rng.Uint32()))
	}
	return shapes
}

// An Artist draws the boards of one task, with one form for each shape.
type Artist struct {
	look       sketch.Look
	sloppiness float32
	rng        *rand.Rand
	forms      map[string]sketch.Drawing
}

// NewArtist returns an artist in the given style. With sloppiness above 0, up
// to about 1, it draws each object as another hand would.
func NewArtist(rng *rand.Rand, style sketch.Style, sloppiness float32) *Artist {
	return &Artist{style.Look(rng), sloppiness, rng, map[string]sketch.Drawing{}}
}

// Draw draws a board.
func (a *Artist) Draw(objects []task.Object) image.Image {
	placed := make([]sketch.Placed, len(objects))
	for i, o := range objects {
		form, ok := a.forms[o.Shape]
		if !ok {
			form = sketch.Form(o.Shape, a.rng)
			a.forms[o.Shape] = form
		}
		sloppiness := a.sloppiness
		if slices.Contains(board.Polygons, o.Shape) {
			sloppiness /= 2
		}
		placed[i] = sketch.Placed{Drawing: form.Redraw(a.rng, sloppiness), X: o.X, Y: o.Y}
	}
	return a.look.Picture(placed, a.rng)
}
