// Package segment separates the foreground of a picture from its background, and can erase that
// foreground again. It does not know what the objects are: packages glyph and sprite make objects
// of the connected components that it finds.
//
// The stages, in order:
//
//	InsideFrames           finds the frames round a task's pictures, to be cropped (optional)
//	Read                   shrinks the picture, estimates its background, and measures its ink
//	Picture.CutSurround    removes the table or bars around a sheet of paper (optional)
//	Picture.AddPanels      makes plain areas that lie behind objects part of the background (optional)
//	Picture.FindGrid       finds the ruled lines that mark out a board
//	Picture.EraseLines     takes those lines out of the ink
//	ShareBackground        estimates scenery, such as a photograph, from several pictures (optional)
//	Picture.Components     splits the remaining ink into connected components
//	Picture.Erase          returns the picture without some of those components
//
// Ink is a pixel's contrast with the background, from 0 to 255, whatever their colours. Positions
// and lengths are in working pixels, those of the shrunken picture, unless they say otherwise.
package segment

import (
	"context"
	"fmt"
	"image"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// heavyNoise is the [raster.Noise] above which a picture is blurred before it is read. With less,
// blurring weakens thin strokes more than it helps.
const heavyNoise = 7

// Options say what a reader expects of its objects.
type Options struct {
	// Block is the side of a working pixel, in source pixels: from 1 to [raster.MaxBlock].
	Block int
	// MinInk is the contrast up to which a pixel is background even in a picture without noise.
	MinInk int
	// MinSheet is the size from which a plain rectangle is a sheet of paper on a table, not an
	// object, as a share of the picture's shorter side. With +Inf, none is.
	MinSheet float64
}

// A Picture is an image on its way through the stages. It refers to the image, which must not
// change. Once its lines are erased, its methods are safe for concurrent use.
type Picture struct {
	Options
	Source image.Image

	// Pixels is Source at the working size. A reader may drop it once it has its objects.
	Pixels     raster.Plane[raster.Colour]
	Background Background
	Ink        raster.Plane[uint8]
	Noise      int   // the most ink that noise gives an empty pixel
	Threshold  uint8 // a pixel with more ink than this is foreground
	LineInk    int   // the ink of the strongest line or edge that has been erased

	isBlurred     bool  // Pixels are, against noise
	sharedRinging uint8 // see [Picture.Ringing]; measured with a shared background

	edges  [2][2]line         // of the sheet, by axis and then side
	erased [2][]line          // the ruled lines, by axis
	ruled  raster.Plane[bool] // the pixels of those lines, and of the sheet's surround
}

// Read runs the first stages on a picture that is not empty. The error is the context's.
func Read(ctx context.Context, m image.Image, o Options) (*Picture, error) {
	pixels, err := raster.Read(ctx, m, o.Block)
	if err != nil {
		return nil, err
	}
	noise := raster.Noise(pixels)
	if noise > heavyNoise {
		pixels = raster.Smooth(pixels)
	}
	p := &Picture{
		Options:    o,
		Source:     m,
		Pixels:     pixels,
		Background: findBackground(pixels, noise, o.MinSheet),
		isBlurred:  noise > heavyNoise,
		ruled:      raster.NewPlane[bool](pixels.W, pixels.H),
	}
	p.measureInk()
	p.setSize(geom.VecOf(m.Bounds().Size()).Times(1 / float64(o.Block)))
	return p, ctx.Err()
}

// OnWhite is a quicker [Read] for pixels whose background is known to be white, to within threshold.
// The picture has no source, so nothing can be erased from it.
func OnWhite(pixels raster.Plane[raster.Colour], threshold uint8) *Picture {
	p := &Picture{
		Options:    Options{Block: 1},
		Pixels:     pixels,
		Background: Background{Colour: raster.White, uniform: true},
		Ink:        raster.NewPlane[uint8](pixels.W, pixels.H),
		Threshold:  threshold,
	}
	for i, c := range pixels.Pix {
		if c != raster.White {
			p.Ink.Pix[i] = uint8(raster.Contrast(c, raster.White))
		}
	}
	p.setSize(geom.VecOf(pixels.Bounds().Size()))
	return p
}

// setSize makes the picture's own sides its edges, as they are until a sheet is found.
func (p *Picture) setSize(size geom.Vec) {
	p.edges[raster.Horizontal][1].offset, p.edges[raster.Vertical][1].offset = size.Y, size.X
}

// SourceBounds returns where a box of working pixels is in the source.
func (p *Picture) SourceBounds(box image.Rectangle) image.Rectangle {
	whole := p.Source.Bounds()
	return image.Rectangle{Min: box.Min.Mul(p.Block), Max: box.Max.Mul(p.Block)}.Add(whole.Min).Intersect(whole)
}

// A PictureError says which of several pictures, counted from 0, is unreadable.
type PictureError struct {
	Index int
	Err   error
}

func (e *PictureError) Error() string { return fmt.Sprintf("picture %d: %v", e.Index+1, e.Err) }
func (e *PictureError) Unwrap() error { return e.Err }

// ReadEach calls read on the pictures in parallel. The error is the context's, or else a
// [*PictureError] for the first picture that failed.
func ReadEach[P, T any](ctx context.Context, pictures []P, read func(context.Context, P) (T, error)) ([]T, error) {
	results, errs := make([]T, len(pictures)), make([]error, len(pictures))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, m := range pictures {
		group.Go(func() error {
			results[i], errs[i] = read(ctx, m)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i, err := range errs {
		if err != nil {
			return nil, &PictureError{Index: i, Err: err}
		}
	}
	return results, nil
}
