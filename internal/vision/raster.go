package vision

// Reading works on 8-bit RGBA, with a large picture averaged over square
// blocks. The source is converted a row at a time, so it is never copied whole.

import (
	"context"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"
)

const (
	// fullSide is the side of the largest picture that is read as it is.
	fullSide = 512

	// The block grows as this power of the side. Were it 1, every working
	// picture would be as small, but a one-pixel stroke in 50 megapixels would
	// keep a fourteenth of its contrast. This way it keeps a sixth.
	blockPower = 2.0 / 3

	// maxBlock is the most that one sum can average; it is reached at 1 gigapixel.
	maxBlock = 16

	// heavyGrain is the grain above which smoothing gains a thin stroke more
	// than it costs.
	heavyGrain = 7
)

// workingScale returns the side of a block, in source pixels.
func workingScale(size image.Point) int {
	side := math.Sqrt(float64(size.X) * float64(size.Y))
	block := int(math.Ceil(math.Pow(side/fullSide, blockPower)))
	return clamp(min(block, size.X/minSide, size.Y/minSide), 1, maxBlock)
}

// rasterise returns m averaged over blocks.
func rasterise(ctx context.Context, m image.Image, block int) (plane[rgba], error) {
	size, read := m.Bounds().Size(), rowReader(m)
	row := make([]rgba, size.X)
	pixels := shrink(size.X, size.Y, block, func(y int) []rgba {
		if ctx.Err() != nil {
			return nil
		}
		read(row, 0, y)
		return row
	})
	return pixels, ctx.Err()
}

// shrink averages a w×h picture over blocks, which may be cut short at its
// right and bottom. A nil row counts as blank.
func shrink(w, h, block int, row func(y int) []rgba) plane[rgba] {
	dst := newPlane[rgba](ceilDiv(w, block), ceilDiv(h, block))
	if block == 1 {
		for y := range h {
			copy(dst.row(y), row(y))
		}
		return dst
	}
	columns := make([]sum, w)
	for y := range dst.h {
		clear(columns)
		rows := min(block, h-y*block)
		for i := range rows {
			for x, c := range row(y*block + i) {
				columns[x] += c.spread()
			}
		}
		for x := range dst.w {
			var s sum
			part := columns[x*block : min((x+1)*block, w)]
			for _, c := range part {
				s += c
			}
			dst.pix[y*dst.w+x] = s.mean(rows * len(part))
		}
	}
	return dst
}

// mean divides by n, to the nearest.
func (s sum) mean(n int) rgba {
	inverse := sum(1<<24/uint32(n) + 1)
	s += sumOnes * sum(n/2)
	return rgba(s&0xffff*inverse>>24 | s>>32&0xffff*inverse>>24<<8 |
		s>>16&0xffff*inverse>>24<<16 | s>>48*inverse>>24<<24)
}

// rowReader returns a function that fills dst with m's pixels from (x, y)
// rightwards, counted from m's top left corner.
func rowReader(m image.Image) func(dst []rgba, x, y int) {
	origin := m.Bounds().Min
	switch m := m.(type) {
	case *image.RGBA:
		return func(dst []rgba, x, y int) { unpack(dst, m.Pix[y*m.Stride+4*x:]) }
	case *image.Gray:
		return func(dst []rgba, x, y int) {
			for i, v := range m.Pix[y*m.Stride+x:][:len(dst)] {
				dst[i] = 0xff000000 | 0x010101*rgba(v)
			}
		}
	case *image.Paletted:
		var table [256]rgba
		for i, c := range m.Palette[:min(len(m.Palette), len(table))] {
			table[i] = toRGBA(c)
		}
		return func(dst []rgba, x, y int) {
			for i, v := range m.Pix[y*m.Stride+x:][:len(dst)] {
				dst[i] = table[v]
			}
		}
	}
	// Package draw has fast paths of its own for the other standard types.
	row := image.NewRGBA(image.Rect(0, 0, m.Bounds().Dx(), 1))
	return func(dst []rgba, x, y int) {
		draw.Draw(row, image.Rect(0, 0, len(dst), 1), m, origin.Add(image.Pt(x, y)), draw.Src)
		unpack(dst, row.Pix)
	}
}

func unpack(dst []rgba, pix []byte) {
	pix = pix[:4*len(dst)]
	for i := range dst {
		dst[i] = rgba(binary.LittleEndian.Uint32(pix[4*i : 4*i+4]))
	}
}

func toRGBA(c color.Color) rgba {
	r, g, b, a := c.RGBA()
	return rgba(r>>8 | g>>8<<8 | b>>8<<16 | a>>8<<24)
}

// grain estimates the noise in a picture, as the mean distance between
// neighbours in its calmer spots. It samples only the middle, since a letterbox
// has no grain.
func grain(p plane[rgba]) int {
	const (
		spots = 20  // along each axis
		calm  = 0.1 // even a crowded board leaves this share bare
		tiny  = 48  // a side so short that its middle may be all ink
	)
	place := func(side, spot int) int {
		margin := clamp(side-tiny, 0, side/4)
		return margin + (side-2*margin-2)*spot/spots
	}
	var h histogram
	for i := range spots * spots {
		x, y := place(p.w, i%spots), place(p.h, i/spots)
		total := 0
		for j := range 9 {
			total += distance(p.at(x+j%3, y+j/3), p.at(x+1, y+1))
		}
		h[(total+4)/8]++
	}
	return h.quantile(calm)
}

// smooth blurs p with the 3×3 binomial kernel.
func smooth(p plane[rgba]) plane[rgba] {
	dst := newPlane[rgba](p.w, p.h)
	columns := make([]sum, p.w+2)
	for y := range p.h {
		above, below := p.row(max(y-1, 0)), p.row(min(y+1, p.h-1))
		for x, c := range p.row(y) {
			columns[x+1] = above[x].spread() + 2*c.spread() + below[x].spread()
		}
		columns[0], columns[p.w+1] = columns[1], columns[p.w]
		for x := range p.w {
			dst.pix[y*p.w+x] = (columns[x] + 2*columns[x+1] + columns[x+2]).over(4)
		}
	}
	return dst
}
