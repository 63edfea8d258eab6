package sprite

// The ground is the picture as it would be without its objects. It starts as
// what the border shows, and gains panels and rules. Ink is contrast with it, so
// finding, lifting and erasing an object all go by the same estimate.

import (
	"context"
	"encoding/binary"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/vision"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// workingSide is the longest side that is read as it is. A larger picture is
	// averaged over blocks, which leaves a cell of a 10×10 board 60 pixels or more.
	workingSide = 1200

	// minInk is the least contrast that is ever an object's.
	minInk = 6
)

// A page is a picture at the working size.
type page struct {
	w, h           int
	block          int // source pixels to a working pixel, along each axis
	pixels, ground []pixel
	ink            []uint8
	faint          uint8   // ink up to this is ground
	echo           uint8   // as is ink up to this, close to a strong edge
	peaks          []uint8 // the strongest ink in each square of raster.EchoReach, rules included
}

var white = pixel{0xff, 0xff, 0xff, 0xff}

// contrast counts lightness and alpha in full and hue by half, since JPEG blurs hue.
func contrast(a, b pixel) uint8 {
	if a == b {
		return 0
	}
	r, g, bl := int(a[0])-int(b[0]), int(a[1])-int(b[1]), int(a[2])-int(b[2])
	return uint8(max(abs(77*r+150*g+29*bl)>>8, max(abs(r), abs(g), abs(bl))/2, abs(int(a[3])-int(b[3]))))
}

// newPage reads a picture, and finds its ground. The error is the context's.
func newPage(ctx context.Context, m image.Image) (*page, error) {
	size := m.Bounds().Size()
	block := min(ceilDiv(max(size.X, size.Y), workingSide), raster.MaxBlock)
	colours, err := raster.Read(ctx, m, block)
	if err != nil {
		return nil, err
	}
	p := &page{w: colours.W, h: colours.H, block: block, pixels: pixelsOf(colours), ink: make([]uint8, len(colours.Pix))}
	p.findGround(colours)
	return p, ctx.Err()
}

func pixelsOf(colours raster.Plane[raster.Colour]) []pixel {
	pixels := make([]pixel, len(colours.Pix))
	for i, c := range colours.Pix {
		binary.LittleEndian.PutUint32(pixels[i][:], uint32(c))
	}
	return pixels
}

func (p *page) inkPlane() raster.Plane[uint8] { return raster.Plane[uint8]{W: p.w, H: p.h, Pix: p.ink} }

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// border lists the pixels near the picture's sides, deep enough to pass a frame.
func (p *page) border() (all []int) {
	side := min(p.w, p.h)
	for _, d := range []int{0, side / 100, side / 50, side / 30, side / 20} {
		for x := range p.w {
			all = append(all, d*p.w+x, (p.h-1-d)*p.w+x)
		}
		for y := range p.h {
			all = append(all, y*p.w+d, y*p.w+p.w-1-d)
		}
	}
	return all
}

// findGround takes the ground to be transparent if the border is anywhere. If
// not, it is the border's commonest colour, or a shaded backdrop if that explains
// the border clearly better.
func (p *page) findGround(picture raster.Plane[raster.Colour]) {
	border := p.border()
	colours := make([]pixel, len(border))
	for n, i := range border {
		colours[n] = p.pixels[i]
	}
	strays := func(ground []pixel) (h raster.Histogram) {
		for _, i := range border {
			h[contrast(p.pixels[i], ground[i])]++
		}
		return h
	}
	p.ground, p.faint = make([]pixel, len(p.pixels)), minInk
	if !slices.Contains(colours, pixel{}) {
		p.ground = slices.Repeat([]pixel{commonest(colours)}, len(p.pixels))
		h := strays(p.ground)
		if uneven := h.Quantile(0.6); uneven > 1 && min(p.w, p.h) >= minPanel {
			shaded := pixelsOf(vision.Backdrop(picture))
			if g := strays(shaded); 3*g.Quantile(0.6) < 2*uneven {
				p.ground, h = shaded, g
			}
		}
		// A third of Gaussian noise is within an eighth of its usual extreme.
		p.faint = uint8(clamp(8*h.Quantile(1.0/3), minInk, 0x40))
	}
	for i, c := range p.pixels {
		p.ink[i] = contrast(c, p.ground[i])
	}
}

func (p *page) setGround(i int, c pixel) { p.ground[i], p.ink[i] = c, contrast(p.pixels[i], c) }

// commonest returns the median of the largest cluster of colours.
func commonest(colours []pixel) pixel {
	const cluster = 24
	var counts [1 << 12]int32
	var seed pixel
	var most int32
	for _, c := range colours {
		n := &counts[int(c[0]>>5)|int(c[1]>>5)<<3|int(c[2]>>5)<<6|int(c[3]>>5)<<9]
		*n++
		if *n > most {
			seed, most = c, *n
		}
	}
	var channels [4]raster.Histogram
	for _, c := range colours {
		if contrast(c, seed) <= cluster {
			for i, v := range c {
				channels[i][v]++
			}
		}
	}
	for i := range seed {
		seed[i] = uint8(channels[i].Quantile(0.5))
	}
	return seed
}

// findPeaks notes the strongest ink in each square, while that includes rules.
func (p *page) findPeaks() {
	across := ceilDiv(p.w, raster.EchoReach)
	p.peaks = make([]uint8, across*ceilDiv(p.h, raster.EchoReach))
	for y := range p.h {
		peaks := p.peaks[y/raster.EchoReach*across:]
		for x, v := range p.ink[y*p.w:][:p.w] {
			peaks[x/raster.EchoReach] = max(peaks[x/raster.EchoReach], v)
		}
	}
}

// findEcho measures the ripples that lossy compression leaves on the ground
// around edges: weak peaks of ink with little on any side, and weaker ridges.
func (p *page) findEcho() {
	const minRipples, maxRipple, maxRidge = 12, 48, 14
	var ripples raster.Histogram
	n := 0
	for i := 2 * p.w; i < len(p.ink)-2*p.w; i++ {
		v := p.ink[i]
		if v < 2 || v > maxRipple || p.ground[i][3] == 0 {
			continue
		}
		falls := func(step int) bool { return p.ink[i+step] <= v && min(p.ink[i+step], p.ink[i+2*step]) <= v/2 }
		if across, down := falls(1) && falls(-1), falls(p.w) && falls(-p.w); across && down || v <= maxRidge && (across || down) {
			ripples[v]++
			n++
		}
	}
	// A clean picture has a few too, where edges meet.
	edges := 0
	for i := 1; i < len(p.ink); i++ {
		if p.ink[i] > maxRipple && p.ink[i-1] <= maxRipple {
			edges++
		}
	}
	if n >= max(minRipples, edges/raster.EchoReach) {
		p.echo = uint8(2 * ripples.Quantile(0.95))
	}
}

func (p *page) isLossy() bool { return p.echo > minInk }

// levels fills dst with the ink that a pixel must pass in each square of a row.
func (p *page) levels(dst []uint8, row int) {
	for x := range dst {
		dst[x] = p.faint
	}
	if p.echo <= p.faint {
		return
	}
	for y := max(row-1, 0); y <= row+1 && y*len(dst) < len(p.peaks); y++ {
		peaks := p.peaks[y*len(dst):][:len(dst)]
		for x := range dst {
			dst[x] = max(dst[x], min(slices.Max(peaks[max(x-1, 0):min(x+2, len(dst))])/raster.EchoShare, p.echo))
		}
	}
}
