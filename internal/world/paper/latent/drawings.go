package latent

import (
	"image"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/glyph"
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

func (s *sampler) anyShape() string {
	shapes := s.shapes
	if len(shapes) == 0 {
		switch p := s.rng.Float64(); {
		case p < scribbleShare:
			return board.Unseen
		case p < scribbleShare+polygonShare:
			shapes = board.Polygons
		default:
			shapes = board.Shapes[len(board.Polygons):]
		}
	}
	return shapes[s.rng.IntN(len(shapes))]
}

// choose picks one way of writing the shape or, for [board.Unseen], invents a character.
func (s *sampler) choose(shape string) {
	s.shape = shape
	if shape == board.Unseen {
		s.drawing = sketch.Scribble(s.rng)
	} else {
		s.drawing = sketch.Form(shape, s.rng)
	}
}

func (s *sampler) redraw() sketch.Drawing {
	sloppiness := s.rng.Float32()
	if slices.Contains(board.Polygons, s.shape) {
		sloppiness /= 2
	}
	return s.drawing.Redraw(s.rng, sloppiness)
}

func (s *sampler) drawPatch(patch []float32) {
	s.mask = sketch.Specimen(s.mask, s.redraw(), s.rng)
	glyph.Patch(patch, s.mask)
}

// drawInCell draws on a canvas, at 45% to 85% of a cell and a little off centre.
func (s *sampler) drawInCell(canvas []float32, cell int) {
	const smallest, largest, jitter = 11, 20, 2
	offset := image.Pt(s.rng.IntN(2*jitter+1)-jitter, s.rng.IntN(2*jitter+1)-jitter)
	inkCell(canvas, cell, s.redraw(), smallest+s.rng.IntN(largest-smallest+1), offset, 0.6+1.4*s.rng.Float32())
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
