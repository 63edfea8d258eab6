package ocr

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
	"github.com/likewise/likewise/internal/vision/raster"
)

// The size of the network's input, in its own pixels.
const (
	lineHeight = 24
	inkHeight  = 22   // leaves a character in a ring about 10 pixels
	frameWidth = 4    // a little under the width of an i in a line of text
	sideMargin = 2    // the least on each side of the ink
	maxWidth   = 2048 // about 180 characters; a longer line is made smaller
)

// maxZoom keeps a speck or a rule smaller than print, which is at least 5 pixels high.
const maxZoom = inkHeight / 5.0

// faintShare is the share of a crop's strongest ink below which its edges are trimmed.
const faintShare = 0.25

// normalise trims a crop, and scales it to the network's height and to full contrast. Each row of
// the result is a column of pixels, and they fill a whole number of frames. Blank paper has none.
func normalise(ink raster.Plane[uint8]) nn.Matrix {
	box := inkBounds(ink)
	if box.Empty() {
		return nn.Matrix{}
	}
	crop := nn.NewMatrix(box.Dy(), box.Dx())
	for y := range crop.Rows {
		row := crop.Row(y)
		for x, v := range ink.Row(box.Min.Y + y)[box.Min.X:box.Max.X] {
			row[x] = float32(v)
		}
	}
	w, h := float64(crop.Cols), float64(crop.Rows)
	zoom := min(inkHeight/h, maxWidth/w, maxZoom)
	frames := int(math.Ceil((w*zoom + 2*sideMargin) / frameWidth))

	rows := resample(crop, zoom, lineHeight)
	columns := nn.NewMatrix(rows.Cols, rows.Rows)
	kernel.Transpose(columns.Data, rows.Data, rows.Rows, rows.Cols)
	line := resample(columns, zoom, frames*frameWidth)
	if strongest := slices.Max(line.Data); strongest > 0 {
		kernel.Affine(line.Data, line.Data, 1/strongest, 0)
	}
	return line
}

// inkBounds returns the least rectangle that holds all but faint ink.
func inkBounds(ink raster.Plane[uint8]) (box image.Rectangle) {
	if len(ink.Pix) == 0 {
		return box
	}
	faint := uint8(faintShare * float64(slices.Max(ink.Pix)))
	for y := range ink.H {
		row := ink.Row(y)
		from, to := 0, len(row)
		for from < to && row[from] <= faint {
			from++
		}
		for from < to && row[to-1] <= faint {
			to--
		}
		box = box.Union(image.Rect(from, y, to, y+1))
	}
	return box
}

// resample scales m vertically with a triangular filter, and centres it in the given number of rows.
func resample(m nn.Matrix, zoom float64, rows int) nn.Matrix {
	scaled := nn.NewMatrix(rows, m.Cols)
	radius := max(1, 1/zoom)
	for i := range rows {
		centre := (float64(i)-float64(rows-1)/2)/zoom + float64(m.Rows-1)/2
		for j := max(0, int(math.Ceil(centre-radius))); j < m.Rows && float64(j) < centre+radius; j++ {
			kernel.Axpy(scaled.Row(i), m.Row(j), float32(1-math.Abs(float64(j)-centre)/radius))
		}
	}
	return scaled
}
