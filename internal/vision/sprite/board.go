package sprite

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/segment"
)

const (
	// A ruled board spans minRuled of the picture one way. A frame alone must span minFramed both
	// ways, or it is an outlined square.
	minRuled  = 0.65
	minFramed = 0.85

	// endSlack is how far a ruled line may end from the board's side, as a share of the board. With
	// more, the outlines of overlapping squares would pass for a grid.
	endSlack = 0.1
)

// findBoards returns a scene for each picture, with its board and its own background, but no objects yet.
func findBoards(ctx context.Context, pictures []image.Image) ([]*Scene, error) {
	cropped, insides := pictures, segment.InsideFrames(pictures)
	if insides != nil && !hasRuledBoard(ctx, pictures[0]) {
		cropped = make([]image.Image, len(pictures))
		for i, m := range pictures {
			cropped[i] = crop(m, insides[i])
		}
	}
	scenes, err := segment.ReadEach(ctx, cropped, findBoard)
	if err != nil {
		return nil, err
	}
	for i, s := range scenes {
		if s.source = pictures[i]; s.source.Bounds() != cropped[i].Bounds() {
			s.picture.EraseCorners()
		}
	}
	return scenes, nil
}

// shareBackground gives the scenes of one task the background that they have in common, if they stand on scenery.
func shareBackground(ctx context.Context, scenes []*Scene) error {
	read := make([]*segment.Picture, len(scenes))
	for i, s := range scenes {
		read[i] = s.picture
	}
	err := segment.ShareBackground(ctx, read)
	for _, s := range scenes {
		if s.IsOnScenery() {
			s.grid = s.picture.Sheet() // any lines were part of the scenery
		}
	}
	return err
}

// hasRuledBoard reports whether m is ruled into cells, whose outer lines are then no frame.
func hasRuledBoard(ctx context.Context, m image.Image) bool {
	s, err := findBoard(ctx, m)
	return err == nil && s.isRuled()
}

// crop returns a copy of a part of m, at the same coordinates.
func crop(m image.Image, box image.Rectangle) *image.RGBA {
	dst := image.NewRGBA(box)
	draw.Draw(dst, box, m, box.Min, draw.Src)
	return dst
}

// readPicture runs the first stages of segmenting. The error is the context's.
func readPicture(ctx context.Context, m image.Image) (*segment.Picture, error) {
	return segment.Read(ctx, m, segment.Options{
		Block:    min(int(math.Ceil(geom.LongSide(m.Bounds())/workingSide)), raster.MaxBlock),
		MinInk:   minInk,
		MinSheet: math.Inf(1), // an object may be a plain rectangle of any size
	})
}

// findBoard returns a scene that has a board, but no objects yet.
func findBoard(ctx context.Context, m image.Image) (*Scene, error) {
	if size := m.Bounds().Size(); min(size.X, size.Y) < minSide {
		return nil, fmt.Errorf("%d×%d pixels is too small to hold an object (use at least %d×%[3]d)", size.X, size.Y, minSide)
	}
	picture, err := readPicture(ctx, m)
	if err != nil {
		return nil, err
	}
	picture.AddPanels(false)
	s := &Scene{picture: picture, grid: picture.Sheet()}
	style := segment.LineStyle{MaxWidth: picture.ThinLine(), EndSlack: endSlack}
	if ruled, ok := picture.FindGrid(style, s.canBeBoard); ok {
		s.grid = ruled.Grid
		picture.EraseLines(ruled)
	}
	return s, ctx.Err()
}

// canBeBoard reports whether a ruled grid is too large to be the drawing of an object.
func (s *Scene) canBeBoard(g segment.Grid) bool {
	outline := g.Divide(1, 1)
	wide, high := outline.Right.Length()/float64(s.picture.Ink.W), outline.Down.Length()/float64(s.picture.Ink.H)
	return max(wide, high) >= minRuled && (g.Columns*g.Rows > 1 || min(wide, high) >= minFramed)
}
