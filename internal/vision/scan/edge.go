package scan

import (
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
)

// halo is how far, in small pixels, an edge is felt on each side.
const halo = 3

// findEdges marks the pixels that lie by a sharp edge in any channel: one of print, of the sheet, or of a texture.
// Shadows, and print that shows through from the back, are too soft to count.
func findEdges(smooth raster.Plane[raster.Colour]) mask {
	edges := newMask(smooth.W, smooth.H)
	level, detail := raster.NewPlane[uint8](smooth.W, smooth.H), raster.NewPlane[uint16](smooth.W, smooth.H)
	for channel := range 3 {
		for i, c := range smooth.Pix {
			level.Pix[i] = uint8(c.Channel(channel))
		}
		highPass(detail, level)
		markEdges(edges, level, detail)
	}
	// The detail is zero in the very middle of an edge.
	return edges.closed(1)
}

// The detail at a pixel is its distance from the mean of the window around it, in levels times windowArea.
const (
	windowReach = 2
	windowArea  = (2*windowReach + 1) * (2*windowReach + 1)
)

func highPass(detail raster.Plane[uint16], level raster.Plane[uint8]) {
	const side = 2*windowReach + 1
	columns := make([]int, level.W+side)
	for y := range level.H {
		clear(columns)
		inner := columns[windowReach:][:level.W]
		for dy := -windowReach; dy <= windowReach; dy++ {
			for x, v := range level.Row(raster.Clamp(y+dy, 0, level.H-1)) {
				inner[x] += int(v)
			}
		}
		var sum int
		for i := range windowReach {
			columns[i], columns[windowReach+level.W+i] = inner[0], inner[level.W-1]
		}
		for _, c := range columns[:side-1] {
			sum += c
		}
		out := detail.Row(y)
		for x, v := range level.Row(y) {
			sum += columns[x+side-1]
			out[x] = uint16(raster.Abs(sum - windowArea*int(v)))
			sum -= columns[x]
		}
	}
}

// A tile sums up a square of one channel.
type tile struct {
	darkest, lightest uint8
	peak              uint16 // of the detail
}

const tileSide = 4

func markEdges(edges mask, level raster.Plane[uint8], detail raster.Plane[uint16]) {
	const (
		// The detail of an edge, as a share of its step, falls with its blur: 0.15 for half a pixel, 0.075 for 1.3 pixels,
		// and 0.03 for 2.5.
		sharp = 0.06
		// faintest is the least detail, as a share of the level. It is that of a step of 5%.
		faintest = 0.0075
		rounding = 1.1 // levels
	)
	tiles := summarise(level, detail)
	floor := max(rounding*windowArea, noiseCeiling(tiles))
	for i := range tiles.Pix {
		tx, ty := i%tiles.W, i/tiles.W
		around := tiles.Pix[i]
		if float64(around.peak) <= floor {
			continue
		}
		for y := max(ty-1, 0); y < min(ty+2, tiles.H); y++ {
			for _, t := range tiles.Row(y)[max(tx-1, 0):min(tx+2, tiles.W)] {
				around = tile{min(around.darkest, t.darkest), max(around.lightest, t.lightest), max(around.peak, t.peak)}
			}
		}
		if float64(around.peak)-floor/3 < sharp*windowArea*float64(around.lightest-around.darkest) {
			continue
		}
		limit := uint16(max(floor, faintest*windowArea*float64(around.lightest)))
		for y := ty * tileSide; y < min((ty+1)*tileSide, level.H); y++ {
			for x := tx * tileSide; x < min((tx+1)*tileSide, level.W); x++ {
				if detail.At(x, y) > limit {
					edges.Pix[y*level.W+x] = true
				}
			}
		}
	}
}

func summarise(level raster.Plane[uint8], detail raster.Plane[uint16]) raster.Plane[tile] {
	tiles := raster.NewPlane[tile]((level.W+tileSide-1)/tileSide, (level.H+tileSide-1)/tileSide)
	for i := range tiles.Pix {
		tiles.Pix[i].darkest = math.MaxUint8
	}
	for y := range level.H {
		row, details := tiles.Row(y/tileSide), detail.Row(y)
		for x, v := range level.Row(y) {
			t := &row[x/tileSide]
			*t = tile{min(t.darkest, v), max(t.lightest, v), max(t.peak, details[x])}
		}
	}
	return tiles
}

// noiseCeiling returns the detail that noise seldom exceeds. It looks at the quieter tiles in the middle of the picture,
// where the paper is, unless they are dark.
func noiseCeiling(tiles raster.Plane[tile]) float64 {
	const (
		quiet  = 0.15 // the share of those tiles that is surely bare
		margin = 2.4  // over the peak of such a tile, which is about 1.3 standard deviations
	)
	var levels, peaks raster.Histogram
	for _, t := range tiles.Pix {
		levels[t.lightest]++
	}
	dark := levels.Quantile(0.9) / 3
	for y := tiles.H / 4; y < tiles.H-tiles.H/4; y++ {
		for _, t := range tiles.Row(y)[tiles.W/4 : tiles.W-tiles.W/4] {
			if int(t.lightest) >= dark {
				peaks[min(t.peak, math.MaxUint8)]++
			}
		}
	}
	return margin * float64(peaks.Quantile(quiet))
}
