// Package vision finds the glyphs in a picture of a board, and draws a board
// in that picture's look. It does not name shapes.
//
// Reading is a pipeline, with a file for each stage:
//
//	scale.go   chooses a working size for the picture
//	paper.go   estimates the background, as if nothing were drawn on it
//	region.go  tells that background from solid shapes and tables
//	ink.go     measures how far each pixel is from that background
//	sheet.go   cuts away a table or letterbox around the paper
//	lines.go   finds long straight lines
//	rules.go   keeps those that rule a board, and takes them out of the ink
//	pieces.go  splits the remaining ink into connected pieces
//	layout.go  places a board that has no rules, from where its pieces lie
//	part.go    parts glyphs that touch
//	gather.go  gathers the pieces of each cell
//	patch.go   scales a glyph's mask (mask.go) for the image encoder
//	loop.go    tidies a glyph that is one loop, for a second look
//
// Drawing (draw.go) lifts glyphs off the full-size picture (lift.go), covers
// their places with paper (erase.go) and puts them down elsewhere.
// New shapes copy the page's hand (hand.go).
package vision

import (
	"context"
	"fmt"
	"image"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
)

// minSide gives a cell four pixels: a glyph of three and a gap of one.
const minSide = 4 * board.Size

// A Page is a picture that has been read. It refers to the picture, which must
// not change afterwards. Its methods are safe for concurrent use.
type Page struct {
	Glyphs []*Glyph // in reading order, at most one in a cell

	src    image.Image
	scale  int // source pixels to a working pixel, along each axis
	paper  paper
	ink    raster.Plane[uint8] // each working pixel's distance from the paper
	noise  int                 // how far bare paper strays
	faint  uint8               // ink up to this counts as paper
	owner  raster.Plane[owner]
	rules  [2][]line // by axis
	bold   int       // the ink of the strongest rule or edge
	frame  frame
	placed bool           // rules gave the frame; otherwise layout has yet to
	pieces []raster.Piece // largest first
	task   []*Page        // the pages that were read with this one, and itself

	ignored float64

	// These are found once, when first drawn.
	land   func() raster.Plane[owner]
	isEven func() bool
}

// A PictureError says which of Read's pictures, counted from 0, is unreadable.
type PictureError struct {
	Index int
	Err   error
}

func (e *PictureError) Error() string { return fmt.Sprintf("picture %d: %v", e.Index+1, e.Err) }
func (e *PictureError) Unwrap() error { return e.Err }

// Read finds the glyphs in the pictures of one task. They may differ in size
// and look; those that look alike help to place each other's boards. The error
// is the context's, or a *PictureError.
func Read(ctx context.Context, pictures ...image.Image) ([]*Page, error) {
	for i, m := range pictures {
		if size := m.Bounds().Size(); min(size.X, size.Y) < minSide {
			return nil, &PictureError{i, fmt.Errorf("%d×%d pixels is too small to hold a board (use at least %d×%[3]d)",
				size.X, size.Y, minSide)}
		}
	}
	pages := make([]*Page, len(pictures))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, m := range pictures {
		p := &Page{src: m, scale: workingScale(m.Bounds().Size()), task: pages}
		p.land, p.isEven = sync.OnceValue(p.territory), sync.OnceValue(p.evenPaper)
		pages[i] = p
		group.Go(func() error { return p.scan(ctx) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	layOut(pages)
	for _, p := range pages {
		p.gatherGlyphs()
	}
	return pages, nil
}

// scan runs the stages that need only p's own picture.
func (p *Page) scan(ctx context.Context) error {
	pixels, err := raster.Read(ctx, p.src, p.scale)
	if err != nil {
		return err
	}
	if raster.Grain(pixels) > heavyGrain {
		pixels = raster.Smooth(pixels)
	}
	p.paper = findPaper(pixels, (*paper).pickRegion)
	p.measureInk(pixels)
	p.findRules(p.cutSheet())
	p.findPieces()
	return ctx.Err()
}

// Ignored returns the share of the picture's foreground, from 0 to 1, that is in
// no glyph. Ruled lines, frames and noise are not foreground.
func (p *Page) Ignored() float64 { return p.ignored }

// CellBounds returns the box around a cell, in the picture's own pixels.
func (p *Page) CellBounds(x, y int) image.Rectangle {
	var box image.Rectangle
	for corner := range 4 {
		at := p.frame.place(vec{float64(x + corner%2), float64(y + corner/2)}).round()
		box = box.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
	}
	return raster.Enlarge(box, p.src, p.scale)
}
