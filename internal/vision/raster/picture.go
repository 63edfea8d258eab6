package raster

import (
	"context"
	"encoding/binary"
	"image"
	"image/draw"
)

// MaxBlock is the side, in pixels, of the largest block that can be averaged without overflow.
const MaxBlock = 16

// Read returns m averaged over square blocks of up to [MaxBlock] pixels a side. It converts a row at a
// time, so a large picture is never copied whole. The error is the context's.
func Read(ctx context.Context, m image.Image, block int) (Plane[Colour], error) {
	size, read := m.Bounds().Size(), RowReader(m)
	row := make([]Colour, size.X)
	pixels := Shrink(size.X, size.Y, block, func(y int) []Colour {
		if ctx.Err() != nil {
			return nil
		}
		read(row, 0, y)
		return row
	})
	return pixels, ctx.Err()
}

// Reduce returns m averaged over square blocks of up to [MaxBlock] pixels a side, with its corner at (0, 0).
func Reduce(m image.Image, block int) *image.RGBA {
	pixels, _ := Read(context.Background(), m, block) // which never ends
	return Picture(pixels)
}

// BlockFor returns the largest block for [Reduce] that leaves a picture's longer side at least the given length.
func BlockFor(bounds image.Rectangle, side int) int {
	return Clamp(max(bounds.Dx(), bounds.Dy())/side, 1, MaxBlock)
}

// Preview returns m reduced as far as [BlockFor] allows, or m itself if that is not at all. It is many times
// quicker than resampling with a kernel, so it is the first step in showing a large picture small.
func Preview(m image.Image, side int) image.Image {
	if block := BlockFor(m.Bounds(), side); block > 1 {
		return Reduce(m, block)
	}
	return m
}

// Picture returns a copy of p as a picture.
func Picture(p Plane[Colour]) *image.RGBA {
	m := image.NewRGBA(p.Bounds())
	for i, c := range p.Pix {
		binary.LittleEndian.PutUint32(m.Pix[4*i:], uint32(c))
	}
	return m
}

// Shrink averages a w×h picture over blocks, which may be cut short at its
// right and bottom. A nil row counts as blank.
func Shrink(w, h, block int, row func(y int) []Colour) Plane[Colour] {
	dst := NewPlane[Colour]((w+block-1)/block, (h+block-1)/block)
	if block == 1 {
		for y := range h {
			copy(dst.Row(y), row(y))
		}
		return dst
	}
	columns := make([]sum, w)
	for y := range dst.H {
		clear(columns)
		rows := min(block, h-y*block)
		for i := range rows {
			for x, c := range row(y*block + i) {
				columns[x] += c.spread()
			}
		}
		for x := range dst.W {
			var s sum
			part := columns[x*block : min((x+1)*block, w)]
			for _, c := range part {
				s += c
			}
			dst.Pix[y*dst.W+x] = s.mean(rows * len(part))
		}
	}
	return dst
}

// mean divides each channel by n, rounding to the nearest.
func (s sum) mean(n int) Colour {
	inverse := sum(1<<24/uint32(n) + 1)
	s += sumOnes * sum(n/2)
	return Colour(s&0xffff*inverse>>24 | s>>32&0xffff*inverse>>24<<8 |
		s>>16&0xffff*inverse>>24<<16 | s>>48*inverse>>24<<24)
}

// RowReader returns a function that fills dst with m's pixels from (x, y)
// rightwards, counted from m's top left corner.
func RowReader(m image.Image) func(dst []Colour, x, y int) {
	origin := m.Bounds().Min
	switch m := m.(type) {
	case *image.RGBA:
		return func(dst []Colour, x, y int) { unpack(dst, m.Pix[y*m.Stride+4*x:]) }
	case *image.Gray:
		return func(dst []Colour, x, y int) {
			for i, v := range m.Pix[y*m.Stride+x:][:len(dst)] {
				dst[i] = 0xff000000 | 0x010101*Colour(v)
			}
		}
	case *image.Paletted:
		var table [256]Colour
		for i, c := range m.Palette[:min(len(m.Palette), len(table))] {
			table[i] = ColourOf(c)
		}
		return func(dst []Colour, x, y int) {
			for i, v := range m.Pix[y*m.Stride+x:][:len(dst)] {
				dst[i] = table[v]
			}
		}
	}
	// Package draw has fast paths of its own for the other standard types.
	row := image.NewRGBA(image.Rect(0, 0, m.Bounds().Dx(), 1))
	return func(dst []Colour, x, y int) {
		draw.Draw(row, image.Rect(0, 0, len(dst), 1), m, origin.Add(image.Pt(x, y)), draw.Src)
		unpack(dst, row.Pix)
	}
}

func unpack(dst []Colour, pix []byte) {
	pix = pix[:4*len(dst)]
	for i := range dst {
		dst[i] = Load(pix[4*i : 4*i+4])
	}
}
