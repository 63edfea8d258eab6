package segment

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A thin component along the border is a sliver of a frame if it covers minSliver of that side.
const minSliver = 0.75

// A Fringe describes the blur and ringing around strong ink, which must not join two objects. A pixel
// is in it if it has under Share of the strongest ink nearby. The zero Fringe has no pixels.
type Fringe struct {
	Share  float64
	Reach  int   // nearby is within this many pixels, and at most twice as many
	MaxInk uint8 // more ink than this is a pale part of an object
}

// Components returns the connected components of the foreground, largest first. It leaves out the
// fringe, and the slivers of a frame that cropping leaves along the border.
func (p *Picture) Components(fringe Fringe) []raster.Component {
	inner := p.Ink.Bounds().Inset(int(p.ThinLine()))
	return slices.DeleteFunc(raster.Connect(p.foregroundRuns(fringe), p.Ink), func(c raster.Component) bool {
		thin := geom.ShortSide(c.Box) <= p.ThinLine()
		long := float64(c.Box.Dx()) >= minSliver*float64(p.Ink.W) || float64(c.Box.Dy()) >= minSliver*float64(p.Ink.H)
		return thin && long && !c.Box.Overlaps(inner)
	})
}

// IsClear reports whether c stands out from the noise, as its peak is 1.5 times the threshold.
func (p *Picture) IsClear(c raster.Component) bool { return 2*int(c.Peak) >= 3*int(p.Threshold) }

// Ringing returns the ink of the ripples that lossy compression has left around edges, or 0 if there
// are none. A ripple is a weak peak with little ink on any side, or a still weaker ridge. It needs p.Pixels.
func (p *Picture) Ringing() uint8 {
	const (
		maxPeak, maxRidge = 48, 14 // ink
		minRipples        = 12
	)
	if p.Background.shared {
		return p.sharedRinging
	}
	var ripples raster.Histogram
	var found, edges int
	ink, w := p.Ink.Pix, p.Ink.W
	for i := 2 * w; i < len(ink)-2*w; i++ {
		if ink[i] <= 1 {
			i = nextAbove(ink, i, 1) - 1
			continue
		}
		v := ink[i]
		if v > maxPeak {
			if ink[i-1] <= maxPeak {
				edges++
			}
			continue
		}
		if p.Pixels.Pix[i].Alpha() < 0xff {
			continue // JPEG has no transparency
		}
		falls := func(step int) bool { return ink[i+step] <= v && min(ink[i+step], ink[i+2*step]) <= v/2 }
		if across, down := falls(1) && falls(-1), falls(w) && falls(-w); across && down || v <= maxRidge && (across || down) {
			ripples[v]++
			found++
		}
	}
	// A lossless picture has a few such pixels too, where edges meet.
	if found < max(minRipples, edges/raster.RingingReach) {
		return 0
	}
	return uint8(2 * ripples.Quantile(0.95))
}

// foregroundRuns returns the pixels above the threshold that are no fringe, in reading order.
func (p *Picture) foregroundRuns(fringe Fringe) []raster.Run {
	var inked []raster.Run
	for y := range p.Ink.H {
		inked = appendRuns(inked, p.Ink.Row(y), image.Pt(0, y), p.Threshold)
	}
	if fringe.MaxInk <= p.Threshold {
		return inked
	}
	// peaks holds the strongest ink in each square of the picture, inside a border of empty squares.
	side := fringe.Reach
	peaks := raster.NewPlane[uint8](p.Ink.W/side+3, p.Ink.H/side+3)
	for _, r := range inked {
		row, squares := p.Ink.Row(r.Y), peaks.Row(r.Y/side + 1)[1:]
		for i := r.X0 / side; i*side < r.X1; i++ {
			squares[i] = max(squares[i], slices.Max(row[max(i*side, r.X0):min((i+1)*side, r.X1)]))
		}
	}
	runs := make([]raster.Run, 0, len(inked))
	for _, r := range inked {
		row, from := p.Ink.Row(r.Y), r.X0
		var level uint8
		for x := r.X0; x <= r.X1; x++ {
			if x < r.X1 && (x == r.X0 || x%side == 0) {
				var peak uint8
				for dy := range 3 {
					near := peaks.Row(r.Y/side + dy)[x/side:]
					peak = max(peak, near[0], near[1], near[2])
				}
				level = min(uint8(fringe.Share*float64(peak)), fringe.MaxInk)
			}
			if x == r.X1 || row[x] < level {
				if x > from {
					runs = append(runs, raster.Run{Y: r.Y, X0: from, X1: x})
				}
				from = x + 1
			}
		}
	}
	return runs
}

// appendRuns appends the runs in which a row, whose first pixel is at start, exceeds level.
func appendRuns(runs []raster.Run, row []uint8, start image.Point, level uint8) []raster.Run {
	for x := nextAbove(row, 0, level); x < len(row); x = nextAbove(row, x, level) {
		from := x
		for x < len(row) && row[x] > level {
			x++
		}
		runs = append(runs, raster.Run{Y: start.Y, X0: start.X + from, X1: start.X + x})
	}
	return runs
}

// nextAbove returns the first index from x on where row exceeds level, or the
// row's length. Most of a picture is empty, so it skips eight pixels at a time.
func nextAbove(row []uint8, x int, level uint8) int {
	const ones = 0x0101_0101_0101_0101
	for ; x+8 <= len(row) && level < 0x80; x += 8 {
		// A byte above level has its top bit set, or gains it from the sum.
		if w := binary.LittleEndian.Uint64(row[x:]); (w|(w+uint64(0x7f-level)*ones))&(0x80*ones) != 0 {
			break
		}
	}
	for x < len(row) && row[x] <= level {
		x++
	}
	return x
}
