package latent

import (
	"image"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision"
)

const (
	// CanvasSize is the side in pixels of a canvas: a picture of a whole board, with 0 for blank and 1 for ink.
	CanvasSize = board.Size * cellSize
	cellSize   = 24
	canvasLen  = CanvasSize * CanvasSize

	// The shares of drawings that are polygons and invented characters; letters make up the rest.
	polygonShare  = 0.2
	scribbleShare = 0.5
)

// A sampler makes the reader's training data. It chooses a character, and then
// draws it any number of times, each in different handwriting.
type sampler struct {
	rng    *rand.Rand
	shapes []string // to choose from; nil means all shapes, and invented characters

	shape   string // the one chosen
	drawing sketch.Drawing
	mask    *image.Alpha
}

func (a *sampler) anyShape() string {
	shapes := a.shapes
	if len(shapes) == 0 {
		switch p := a.rng.Float64(); {
		case p < scribbleShare:
			return board.Unseen
		case p < scribbleShare+polygonShare:
			shapes = board.Polygons
		default:
			shapes = board.Shapes[len(board.Polygons):]
		}
	}
	return shapes[a.rng.IntN(len(shapes))]
}

// choose picks one way of writing the shape or, for [board.Unseen], invents a character.
func (a *sampler) choose(shape string) {
	a.shape = shape
	if shape == board.Unseen {
		a.drawing = sketch.Scribble(a.rng)
	} else {
		a.drawing = sketch.Form(shape, a.rng)
	}
}

func (a *sampler) redraw() sketch.Drawing {
	sloppiness := a.rng.Float32()
	if slices.Contains(board.Polygons, a.shape) {
		sloppiness /= 2
	}
	return a.drawing.Redraw(a.rng, sloppiness)
}

func (a *sampler) drawPatch(patch []float32) {
	a.mask = sketch.Specimen(a.mask, a.redraw(), a.rng)
	vision.Patch(patch, a.mask)
}

// drawInCell draws on a canvas, at 45% to 85% of a cell and a little off centre.
func (a *sampler) drawInCell(canvas []float32, cell int) {
	const smallest, largest, jitter = 11, 20, 2
	offset := image.Pt(a.rng.IntN(2*jitter+1)-jitter, a.rng.IntN(2*jitter+1)-jitter)
	inkCell(canvas, cell, a.redraw(), smallest+a.rng.IntN(largest-smallest+1), offset, 0.6+1.4*a.rng.Float32())
}

// inkCell draws d in a square of the given size, at an offset from the centre of a cell.
func inkCell(canvas []float32, cell int, d sketch.Drawing, size int, offset image.Point, pen float32) {
	corner := image.Pt(cell%board.Size, cell/board.Size).Mul(cellSize).Add(offset).Add(image.Pt(1, 1).Mul((cellSize - size) / 2))
	ink := image.NewAlpha(image.Rectangle{corner, corner.Add(image.Pt(size, size))})
	d.Ink(ink, ink.Rect, pen)
	strongest := float32(max(slices.Max(ink.Pix), 1))
	for i, alpha := range ink.Pix {
		canvas[(corner.Y+i/size)*CanvasSize+corner.X+i%size] = float32(alpha) / strongest
	}
}

// Canvas returns a neat picture of a symbol. The caller must not change it.
func (m *Model) Canvas(s Symbol) []float32 { return m.canvases().Row(int(s)) }

func (m *Model) drawAll() nn.Matrix {
	const size, pen = 16, 1.3
	symbols := m.Symbols()
	canvases := nn.NewMatrix(len(symbols), canvasLen)
	for i, s := range symbols {
		inkCell(canvases.Row(i), s.Cell(), sketch.Plain(m.Name(s.Class())), size, image.Point{}, pen)
	}
	return canvases
}
