package sprite

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/segment"
)

const (
	// MaxObjects is the most that one picture may show: two in each cell of a 10×10 board.
	MaxObjects = 200

	// maxParts bounds the work of grouping, which is quadratic.
	maxParts = 10 * MaxObjects

	// minSide gives an object a pixel of background all round.
	minSide = minObject + 2

	// workingSide is the longest side that is read as it is. A larger picture is averaged over blocks,
	// which leaves a cell of a 10×10 board 60 pixels or more.
	workingSide = 1200

	// minInk is the least contrast of an object. It is low, as an object may have very pale parts.
	minInk = 6
)

var errCrowded = fmt.Errorf("it shows more than %d objects (use fewer, on a plain ground)", MaxObjects)

// A Placed is a sprite with the centre of its box on a board.
type Placed struct {
	*Sprite
	X, Y float64
}

// A Scene is a picture that has been read. It refers to the picture, which must
// not change afterwards. Its methods are safe for concurrent use.
type Scene struct {
	Objects []Placed // in reading order
	Aspect  float64  // the board's width over its height

	source   image.Image
	picture  *segment.Picture   // of the source, inside any frame that the task's pictures share
	grid     segment.Grid       // one cell, unless the board is ruled
	found    []found            // in the order of Objects
	captions []raster.Component // the objects that lie off the board
	ignored  float64

	isDrawing bool // see [ReadDrawing]
}

// A found is an object and the pixels that it came from.
type found struct {
	Placed
	ink    raster.Component // its visible pixels
	corner image.Point      // where its sprite's pixels start
}

// Read finds the objects in the pictures of one task. The error is the context's, or a
// [*segment.PictureError].
func Read(ctx context.Context, pictures ...image.Image) ([]*Scene, error) {
	return read(ctx, pictures, separate, reconcile)
}

// ReadPlain is like [Read], but takes it that objects stand apart. It is quicker, and never cuts one in two.
func ReadPlain(ctx context.Context, pictures ...image.Image) ([]*Scene, error) {
	return read(ctx, pictures, reconcile)
}

// read finds each picture's objects, and then runs the stages that compare them.
func read(ctx context.Context, pictures []image.Image, stages ...func(context.Context, []*Scene) error) ([]*Scene, error) {
	scenes, err := findBoards(ctx, pictures)
	if err != nil {
		return nil, err
	}
	if err := shareBackground(ctx, scenes); err != nil {
		return nil, err
	}
	withObjects := func(ctx context.Context, s *Scene) (*Scene, error) { return s, s.findObjects(ctx) }
	if _, err := segment.ReadEach(ctx, scenes, withObjects); err != nil {
		return nil, err
	}
	joinLoneObjects(scenes)
	for _, stage := range stages {
		if err := stage(ctx, scenes); err != nil {
			return nil, err
		}
	}
	return scenes, nil
}

// ReadDrawing reads line art on white paper, in which each connected component is an object. noise is its
// [raster.Noise]. The scene cannot be drawn. The error is the context's, or says that it is too crowded.
func ReadDrawing(ctx context.Context, pixels raster.Plane[raster.Colour], noise int) (*Scene, error) {
	picture := segment.OnWhite(pixels, uint8(min(2*minInk+3*noise, 0xff)))
	s := &Scene{picture: picture, grid: picture.Sheet(), isDrawing: true}
	return s, s.findObjects(ctx)
}

// findObjects cuts the objects out of a picture whose background is final.
func (s *Scene) findObjects(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.Aspect = s.board().Aspect()
	cutter := newCutter(s.picture)
	parts, foreground := cutter.parts(!s.isDrawing), 0
	for _, c := range parts {
		foreground += c.Area
	}
	if len(parts) > maxParts {
		parts = s.dropSpecks(parts)
	}
	if len(parts) <= maxParts && !s.isDrawing {
		parts = s.group(parts)
	}
	parts = s.dropSpecks(parts)
	if len(parts) > MaxObjects {
		return errCrowded
	}
	ignored := foreground
	for _, c := range parts {
		if err := ctx.Err(); err != nil {
			return err
		}
		at := s.place(cutter.cut(c.Component, 1/s.side()), c.Box.Min)
		if min(at.X, at.Y) < 0 || max(at.X, at.Y) > 1 { // what lies off a ruled board is a caption
			s.captions = append(s.captions, c.Component)
			continue
		}
		s.found = append(s.found, found{Placed: at, ink: c.Component, corner: c.Box.Min})
		ignored -= c.Area
	}
	s.ignored = float64(ignored) / float64(max(foreground, 1))
	s.sort()
	s.picture.Pixels.Pix = nil // the sprites have their own
	return nil
}

// place puts a sprite on the board, given where its pixels start in the picture.
func (s *Scene) place(sprite *Sprite, corner image.Point) Placed {
	at := s.board().ToCells(sprite.box.centre().Add(geom.VecOf(corner)))
	return Placed{sprite, at.X, at.Y}
}

// Ignored returns the share of the picture's foreground, from 0 to 1, that is in no object. Ruled
// lines, frames and noise are not foreground.
func (s *Scene) Ignored() float64 { return s.ignored }

// IsOnScenery reports whether the background is one that several pictures share, such as a photograph.
func (s *Scene) IsOnScenery() bool { return s.picture.Background.IsShared() }

// Bounds returns the box around Objects[i], in the picture's own pixels.
func (s *Scene) Bounds(i int) image.Rectangle { return s.picture.SourceBounds(s.found[i].ink.Box) }

// board returns the board as a grid of one cell, so that positions in it run from 0 to 1.
func (s *Scene) board() segment.Grid { return s.grid.Divide(1, 1) }

// side returns the board's shorter side, in working pixels.
func (s *Scene) side() float64 { return s.board().CellSide() }

// isRuled reports whether ruled lines divide the board into cells.
func (s *Scene) isRuled() bool { return s.grid.Columns*s.grid.Rows > 1 }

// sort lists the objects in reading order. An object is in the same row as earlier ones if its centre
// is above the bottom of each.
func (s *Scene) sort() {
	slices.SortStableFunc(s.found, func(a, b found) int { return cmp.Compare(a.Y, b.Y) })
	bottom := func(f found) float64 { return f.Y + float64(f.ink.Box.Dy())/2/s.board().Down.Length() }
	for rest := s.found; len(rest) > 0; {
		n, limit := 1, bottom(rest[0])
		for ; n < len(rest) && rest[n].Y < limit; n++ {
			limit = min(limit, bottom(rest[n]))
		}
		slices.SortStableFunc(rest[:n], func(a, b found) int { return cmp.Compare(a.X, b.X) })
		rest = rest[n:]
	}
	s.Objects = nil
	for _, f := range s.found {
		s.Objects = append(s.Objects, f.Placed)
	}
}

// Blank returns an empty white scene of the given size in pixels, which is
// faintly ruled if it has columns and rows.
func Blank(width, height, columns, rows int) *Scene {
	m := image.NewRGBA(image.Rect(0, 0, max(width, 1), max(height, 1)))
	draw.Draw(m, m.Rect, image.White, image.Point{}, draw.Src)
	w, h := m.Rect.Dx(), m.Rect.Dy()
	s := &Scene{
		Aspect:  float64(w) / float64(h),
		source:  m,
		picture: &segment.Picture{Source: m, Options: segment.Options{Block: 1}},
		grid:    segment.Grid{Right: geom.V(float64(w), 0), Down: geom.V(0, float64(h)), Columns: 1, Rows: 1},
	}
	if columns <= 0 || rows <= 0 {
		return s
	}
	s.grid = s.grid.Divide(columns, rows)
	grey := image.NewUniform(color.Gray{0xdc})
	for i := range columns + 1 {
		x := min(i*w/columns, w-1)
		draw.Draw(m, image.Rect(x, 0, x+1, h), grey, image.Point{}, draw.Src)
	}
	for i := range rows + 1 {
		y := min(i*h/rows, h-1)
		draw.Draw(m, image.Rect(0, y, w, y+1), grey, image.Point{}, draw.Src)
	}
	return s
}
