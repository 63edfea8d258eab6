package picture

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/likewise/likewise/internal/format/picture/pdf"
	"github.com/likewise/likewise/internal/format/picture/svg"
	"github.com/likewise/likewise/internal/geom"
)

// The size at which a PDF page or an SVG is drawn.
const (
	// dotsPerInch gives a figure of 1.5 cm 118 pixels, and a line of half a point more than one.
	dotsPerInch = 200
	// minDrawnSide is the least that the longer side gets, in pixels, so that a page cropped to one figure is sharp.
	minDrawnSide = 600
	// minScreenSide takes its place for an SVG whose units say nothing of paper, and which may be a whole sheet.
	minScreenSide = 1600
	// maxDrawnPixels is a little more than A3 needs. Larger pages are mostly scans that count a pixel as a point.
	maxDrawnPixels = 8_000_000
	// maxDrawnSide bounds a long, narrow page, in pixels.
	maxDrawnSide = 16_000
)

// maxNestedSVGs bounds the depth of SVG files inside SVG files. An icon in a diagram is at 1.
const maxNestedSVGs = 2

func pdfPages(ctx context.Context, data []byte) ([]Page, error) {
	sizes, err := pdf.Sizes(ctx, data, maxPages+1)
	pages := make([]Page, len(sizes))
	for i, points := range sizes {
		size := drawnSize(points.Times(1.0/pdf.PointsPerInch), minDrawnSide)
		pages[i] = Page{size: size, decode: func(ctx context.Context) (image.Image, error) {
			img, err := pdf.Draw(ctx, data, i, size, color.White)
			if err != nil {
				return nil, err
			}
			return (*image.RGBA)(img), nil // the same, as it is opaque
		}}
	}
	return pages, err
}

// insideSVG is the key of a context in which a picture that is embedded in an SVG is decoded.
type insideSVG struct{}

func svgPages(ctx context.Context, data []byte) ([]Page, error) {
	depth, _ := ctx.Value(insideSVG{}).(int)
	if depth > maxNestedSVGs {
		return nil, refusal{errors.New("too many SVG files are embedded in one another")}
	}
	ctx, cancel := context.WithTimeoutCause(context.WithValue(ctx, insideSVG{}, depth+1), pdf.MaxTime, pdf.ErrTooSlow)
	defer cancel()
	drawing, err := svg.Convert(ctx, data, func(data []byte, maxPixels int64) (image.Image, error) {
		page, err := Single(ctx, data)
		if err != nil {
			return nil, err
		}
		if page.Pixels() > maxPixels {
			return nil, errors.New("the embedded pictures have too many pixels: scale them down")
		}
		return page.Decode(ctx)
	})
	if err != nil {
		return nil, err
	}
	minSide := float64(minScreenSide)
	if drawing.ToScale || depth > 0 {
		minSide = minDrawnSide
	}
	size := drawnSize(drawing.Inches, minSide)
	return []Page{{size: size, decode: func(ctx context.Context) (image.Image, error) {
		return pdf.Draw(ctx, drawing.PDF, 0, size, color.Transparent)
	}}}, nil
}

// drawnSize returns the size in pixels for a page that is measured in inches. The longer side gets minSide at least.
func drawnSize(inches geom.Vec, minSide float64) image.Point {
	if area := inches.X * inches.Y; !(inches.X > 0 && area > 0) || math.IsInf(area, 0) {
		return image.Point{}
	}
	long := max(inches.X, inches.Y)
	scale := min(max(dotsPerInch, minSide/long), maxDrawnSide/long, math.Sqrt(maxDrawnPixels/(inches.X*inches.Y)))
	size := inches.Times(scale).Round()
	return image.Pt(max(size.X, 1), max(size.Y, 1))
}
