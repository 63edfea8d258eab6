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

// Palette returns the shapes for one task in pictures: the four polygons, four letters and four invented
// characters. The list is short so that shapes recur within a task, and the solver has to match them.
func Palette(rng *rand.Rand) []string {
	shapes, letters := slices.Clone(board.Polygons), board.Shapes[len(board.Polygons):]
	for _, i := range rng.Perm(len(letters))[:len(board.Polygons)] {
		shapes = append(shapes, letters[i], fmt.Sprintf("glyph-%08x", rng.Uint32()))
	}
	return shapes
}

// An Artist draws the boards of one task. It invents one drawing for each shape, and uses it on every board.
type Artist struct {
	look       sketch.Look
	sloppiness float32
	rng        *rand.Rand
	forms      map[string]sketch.Drawing
}

// NewArtist returns an artist with the given style. With a sloppiness of 0, each object is an exact copy of its
// shape's drawing. Towards 1, the copies differ as much as different people's handwriting.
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
