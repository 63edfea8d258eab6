package cells

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

// withinMargin returns the extent of what differs from the picture's corner.
func withinMargin(pixels raster.Plane[raster.Colour]) image.Rectangle {
	const noise = 16 // in each channel
	return extent(pixels, func(c raster.Colour) bool { return !raster.Within(c, pixels.Pix[0], noise) }, true)
}

// colouredExtent returns the extent of ARC's colours.
func colouredExtent(pixels raster.Plane[raster.Colour]) image.Rectangle {
	return extent(pixels, func(c raster.Colour) bool {
		_, distance := nearest(c)
		return distance <= colourTolerance
	}, false)
}

// extent returns the rectangle of the rows and columns in which many pixels count, as they do not in a caption.
// With outermost, it reaches from the first of them to the last. Otherwise it is their longest stretch, across any lines.
func extent(pixels raster.Plane[raster.Colour], counts func(raster.Colour) bool, outermost bool) image.Rectangle {
	columns, rows := make([]int, pixels.W), make([]int, pixels.H)
	last, counted := pixels.Pix[0], counts(pixels.Pix[0]) // most pixels are like the one before
	for y := range rows {
		for x, c := range pixels.Row(y) {
			if c != last {
				last, counted = c, counts(c)
			}
			if counted {
				columns[x]++
				rows[y]++
			}
		}
	}
	const widestLine = 0.02 // of the picture's longer side
	gap := max(4, int(widestLine*float64(max(pixels.W, pixels.H))))
	if outermost {
		gap = max(pixels.W, pixels.H)
	}
	left, right := longestStretch(columns, gap)
	top, bottom := longestStretch(rows, gap)
	return image.Rect(left, top, right, bottom)
}

// longestStretch returns the longest range of counts that are over half of the greatest, but for gaps up to a length.
// The range is empty if it leaves out much of their total, as it would beside a second grid.
func longestStretch(counts []int, gap int) (from, to int) {
	most := slices.Max(counts)
	start, end := 0, -gap-1
	for i, count := range counts {
		if 2*count <= most {
			continue
		}
		if i-end > gap {
			start = i
		}
		if end = i + 1; end-start > to-from {
			from, to = start, end
		}
	}
	const leastShare = 0.8
	if float64(sum(counts[from:to])) < leastShare*float64(sum(counts)) {
		return 0, 0
	}
	return from, to
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}
