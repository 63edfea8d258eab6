// Package scan turns a photograph or a scan of a page into the page as it was printed.
//
// The stages, in order:
//
//	isDigital      lets a rendered page or a screenshot through unchanged
//	read           makes the reduced copies that the next stages work on
//	findPaper      finds the bare paper, the sheet's extent and the light on it
//	findLines      finds straight edges and lines of text
//	fitCamera      finds the view in which most of those lines are horizontal or vertical
//	findStretch    corrects the aspect ratio by the page's squares, circles and regular polygons
//	restore        takes noise and blur out of the print
//	develop        resamples the picture, once, and divides it by the light
package scan

import (
	"context"
	"errors"
	"image"
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A Page is a flat, evenly lit page.
type Page struct {
	// Pixels are opaque.
	Pixels raster.Plane[raster.Colour]
	// Photographed is set if the picture had noise, uneven light, skew or perspective.
	Photographed bool

	toSource *geom.Homography
}

// ToSource converts a position in Pixels to one in the picture that was flattened.
func (p *Page) ToSource(at geom.Vec) geom.Vec { return p.toSource.Apply(at) }

// maxPixels is the size of the largest page. It is A4 at 225 dots an inch.
const maxPixels = 5_000_000

// Flatten returns the page that a picture shows: upright, rectangular, on white paper. It turns a page by less than
// 45 degrees. A rendered page or a screenshot is only composed on white, and reduced by a whole factor if it has over
// 5 megapixels. It is an error if the picture has no pixels, or the context ends.
func Flatten(ctx context.Context, picture image.Image) (*Page, error) {
	if picture.Bounds().Empty() {
		return nil, errors.New("the picture has no pixels")
	}
	if isDigital(picture) {
		return unchanged(ctx, picture)
	}
	s, err := read(ctx, picture)
	if err != nil {
		return nil, err
	}
	p := findPaper(s.small)
	if p == nil {
		return unchanged(ctx, picture)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ink := measureInk(s, p)
	edgels, index := findEdgels(s, p)
	view := fitCamera(findLines(s, p, ink, edgels, index), geom.VecOf(s.medium.Bounds().Max))
	toPage := view.toPicture().Inverse()
	toPage = geom.Affine(geom.Matrix{findStretch(ink, toPage, view.aspectError()), 0, 0, 1}, geom.Vec{}).Times(toPage)
	black := blackLevel(s, ink)
	s.restore(p, measureBlur(edgels, ink), black)
	size, toMedium := frame(s, p, toPage)
	pixels, err := develop(ctx, s, p, black, size, toMedium)
	if err != nil {
		return nil, err
	}
	return &Page{Pixels: pixels, Photographed: true, toSource: enlargement(picture, s.block).Times(toMedium)}, nil
}

// unchanged returns a picture as it shows on white.
func unchanged(ctx context.Context, picture image.Image) (*Page, error) {
	block := blockFor(picture.Bounds(), maxPixels)
	pixels, err := raster.Read(ctx, picture, block)
	if err != nil {
		return nil, err
	}
	for i, c := range pixels.Pix {
		pixels.Pix[i] = c.OnWhite()
	}
	return &Page{Pixels: pixels, toSource: enlargement(picture, block)}, nil
}

// blockFor returns the least factor that reduces a picture to at most so many pixels.
func blockFor(r image.Rectangle, pixels float64) int {
	return min(int(math.Ceil(math.Sqrt(float64(r.Dx())*float64(r.Dy())/pixels))), raster.MaxBlock)
}

// enlargement returns the map to a picture from a copy that was reduced by a factor.
func enlargement(picture image.Image, block int) *geom.Homography {
	return geom.Affine(geom.Identity.Scaled(float64(block)), geom.VecOf(picture.Bounds().Min))
}
