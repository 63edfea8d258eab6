// Package glyph finds the handwritten glyphs in a picture of a 3×3 board, and draws a board in that
// picture's style. It does not name shapes.
//
// Reading continues from the connected components of package segment:
//
//	layout.go  places a board that has no ruled lines, from where its glyphs lie
//	split.go   separates glyphs that touch
//	gather.go  gathers the components of each cell into a glyph
//	patch.go   scales a glyph's mask (mask.go) for the image encoder
//	loop.go    tidies a glyph that is one closed loop, for a second reading
//
// Drawing (draw.go) erases glyphs, moves their pixels (lift.go), and draws new shapes with a pen like
// the picture's (pen.go).
package glyph

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/segment"
)

const (
	// minSide gives a cell four pixels: a glyph of three and a gap of one.
	minSide = 4 * board.Size

	// A picture of up to fullSide pixels a side is read as it is. A larger one is averaged over blocks,
	// whose side grows as the blockPower of the picture's. With a power of 1, a one-pixel stroke in 50
	// megapixels would keep a fourteenth of its contrast; this way it keeps a sixth.
	fullSide   = 512
	blockPower = 2.0 / 3

	// minInk is the least contrast of a stroke: just visible, and above the banding of a palette.
	// Averaging over blocks weakens a thin stroke, so there it is less, down to minThinInk.
	minInk     = 12
	minThinInk = 5

	// These are shares of the picture's shorter side. A sheet of paper on a table is at least minSheet,
	// which is more than any glyph. A ruled board is at least minBoard, and its lines are at most
	// maxLineWidth thick, a sixth of a cell.
	minSheet     = 0.42
	minBoard     = 0.36
	maxLineWidth = 0.055

	// A sheet or frame under maxInset of the picture's shorter side, both ways, could be a shape.
	maxInset = 0.85

	// Ink under fringeShare of a stroke beside it is that stroke's blur, and joins it to no other.
	fringeShare = 0.33

	// endSlack lets a line drawn by hand end this share of the board, about half a cell, from its side.
	endSlack = 0.185
)

// A Page is a picture that has been read. It refers to the picture, which must not change
// afterwards. Its methods are safe for concurrent use.
type Page struct {
	Glyphs []*Glyph // in reading order, at most one in a cell

	picture    *segment.Picture
	grid       segment.Grid
	placed     bool               // the grid is the board's; until then it is the whole sheet's
	isInset    bool               // the board is only a sheet or a frame, well inside the picture
	components []raster.Component // largest first
	strays     []raster.Component // those that are visible, and in no glyph
	task       []*Page            // the pages that were read together, this one included
}

// Read finds the glyphs in the pictures of one task. They may differ in size and style; those that
// look alike help to place each other's boards. The error is the context's, or a [*segment.PictureError].
func Read(ctx context.Context, pictures ...image.Image) ([]*Page, error) {
	pages, err := segment.ReadEach(ctx, pictures, newPage)
	if err != nil {
		return nil, err
	}
	for _, p := range pages {
		p.task = pages
	}
	placeBoards(pages)
	for _, p := range pages {
		p.gatherGlyphs()
	}
	return pages, nil
}

// newPage runs the stages that need only one picture.
func newPage(ctx context.Context, m image.Image) (*Page, error) {
	size := m.Bounds().Size()
	if min(size.X, size.Y) < minSide {
		return nil, fmt.Errorf("%d×%d pixels is too small to hold a board (use at least %d×%[3]d)", size.X, size.Y, minSide)
	}
	block := blockSide(size)
	picture, err := segment.Read(ctx, m, segment.Options{Block: block, MinInk: max(minInk/block, minThinInk), MinSheet: minSheet})
	if err != nil {
		return nil, err
	}
	picture.CutSurround()
	p := &Page{picture: picture, grid: picture.Sheet().Divide(board.Size, board.Size)}

	side := geom.ShortSide(picture.Ink.Bounds())
	// A frame alone, or one with lines one way only, still says where the board is.
	fits := func(cells int) bool { return cells == 1 || cells == board.Size }
	style := segment.LineStyle{MaxWidth: max(maxLineWidth*side, 3), EndSlack: endSlack}
	ruled, ok := picture.FindGrid(style, func(g segment.Grid) bool {
		return fits(g.Columns) && fits(g.Rows) && g.Divide(1, 1).CellSide() >= minBoard*side
	})
	if ok {
		p.placed = ruled.Columns*ruled.Rows == board.Cells
		ruled.Grid = ruled.Divide(board.Size, board.Size)
		p.grid = ruled.Grid
		picture.EraseLines(ruled)
	}
	outline := p.grid.Divide(1, 1)
	p.isInset = !p.placed && max(outline.Right.Length(), outline.Down.Length()) < maxInset*side
	// A glyph is in one ink, so it has no pale parts.
	p.components = picture.Components(segment.Fringe{Share: fringeShare, Reach: raster.RingingReach / 2, MaxInk: 0xff})
	picture.Pixels.Pix = nil // glyphs need only the ink
	return p, nil
}

// blockSide returns the side of a working pixel for a picture of the given size.
func blockSide(size image.Point) int {
	side := math.Sqrt(float64(size.X) * float64(size.Y))
	block := int(math.Ceil(math.Pow(side/fullSide, blockPower)))
	return raster.Clamp(min(block, size.X/minSide, size.Y/minSide), 1, raster.MaxBlock)
}

// Ignored returns the share of the picture's foreground, from 0 to 1, that is in no glyph. Ruled
// lines, frames and noise are not foreground.
func (p *Page) Ignored() float64 {
	var read, ignored int
	for _, g := range p.Glyphs {
		read += g.ink.Area
	}
	for _, c := range p.strays {
		if p.isForeground(c) {
			ignored += c.Area
		}
	}
	if read == 0 && p.isInset {
		return 1 // the empty sheet or frame may as well be one large shape
	}
	return float64(ignored) / float64(max(read+ignored, 1))
}

// isForeground reports whether a component that is in no glyph is more than noise, or what is left of a line.
func (p *Page) isForeground(c raster.Component) bool {
	return p.picture.IsClear(c) && geom.LongSide(c.Box) >= minGlyphPixels && !p.isLineRemnant(c)
}

// IgnoredMarks counts, in each cell, the marks that are too small for a glyph but too large for dirt.
func (p *Page) IgnoredMarks() (marks [board.Cells]int) {
	const minSide = 0.06 // in cells, of a square with the mark's area
	for _, c := range p.strays {
		onBoard := p.offCentre(c.Box) < 0.5
		if onBoard && math.Sqrt(float64(c.Area)) >= max(minSide*p.grid.CellSide(), 2*minGlyphPixels) && p.isForeground(c) {
			marks[p.grid.CellAt(p.grid.ToCells(geom.Centre(c.Box)))]++
		}
	}
	return marks
}

// CellBounds returns the box around a cell, in the picture's own pixels.
func (p *Page) CellBounds(x, y int) image.Rectangle {
	var box image.Rectangle
	for corner := range 4 {
		at := p.grid.ToPixels(geom.VecOf(image.Pt(x+corner%2, y+corner/2))).Round()
		box = box.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
	}
	return p.picture.SourceBounds(box)
}
