package scan

import (
	"context"
	"image"
	"image/color"

	"github.com/likewise/likewise/internal/vision/raster"
)

// The greatest sizes of a picture's copies, in pixels.
const (
	mediumPixels = 2_100_000 // enough to tell a thin line from its neighbours
	smallPixels  = 400_000   // enough to tell the edge of a fill from that of a shadow
)

// A source is a picture at three sizes. As in JPEG, only its luma is kept at the largest.
type source struct {
	luma          *image.Gray
	medium, small raster.Plane[raster.Colour]
	// block is the side of a medium pixel in the picture's pixels, and step that of a small pixel in medium ones.
	block, step int
	// lumaScale is the side of a medium pixel in those of luma.
	lumaScale float64
}

func read(ctx context.Context, m image.Image) (*source, error) {
	s := &source{block: blockFor(m.Bounds(), mediumPixels)}
	if jpeg, ok := m.(*image.YCbCr); ok && s.block > 1 {
		s.readYCbCr(jpeg)
	} else {
		s.readRows(ctx, m)
	}
	s.lumaScale = float64(s.block)
	s.step = blockFor(s.medium.Bounds(), smallPixels)
	s.small = raster.Shrink(s.medium.W, s.medium.H, s.step, s.medium.Row)
	return s, ctx.Err()
}

func (s *source) readRows(ctx context.Context, m image.Image) {
	size, read := m.Bounds().Size(), raster.RowReader(m)
	s.luma = image.NewGray(image.Rectangle{Max: size})
	row := make([]raster.Colour, size.X)
	s.medium = raster.Shrink(size.X, size.Y, s.block, func(y int) []raster.Colour {
		if ctx.Err() != nil {
			return nil
		}
		read(row, 0, y)
		lumas := s.luma.Pix[y*s.luma.Stride:][:len(row)]
		for x, c := range row {
			row[x] = c.OnWhite()
			lumas[x] = uint8(luma(row[x]))
		}
		return row
	})
}

// readYCbCr is a quicker readRows. It shares m's luma, and converts one colour for each block.
func (s *source) readYCbCr(m *image.YCbCr) {
	size := m.Rect.Size()
	s.luma = &image.Gray{Pix: m.Y, Stride: m.YStride, Rect: image.Rectangle{Max: size}}
	s.medium = raster.NewPlane[raster.Colour]((size.X+s.block-1)/s.block, (size.Y+s.block-1)/s.block)
	columns := make([]uint16, size.X)
	for y := range s.medium.H {
		clear(columns)
		top, rows := y*s.block, min(s.block, size.Y-y*s.block)
		for i := range rows {
			for x, v := range m.Y[(top+i)*m.YStride:][:len(columns)] {
				columns[x] += uint16(v)
			}
		}
		for x := range s.medium.W {
			left, sum := x*s.block, uint32(0)
			part := columns[left:min(left+s.block, size.X)]
			for _, v := range part {
				sum += uint32(v)
			}
			n, centre := uint32(rows*len(part)), m.COffset(m.Rect.Min.X+left+len(part)/2, m.Rect.Min.Y+top+rows/2)
			r, g, b := color.YCbCrToRGB(uint8((sum+n/2)/n), m.Cb[centre], m.Cr[centre])
			s.medium.Pix[y*s.medium.W+x] = rgb(int(r), int(g), int(b))
		}
	}
}

// luma returns a colour's lightness as JPEG defines it, from 0 to 255.
func luma(c raster.Colour) int {
	return (77*int(uint8(c)) + 150*int(uint8(c>>8)) + 29*int(uint8(c>>16)) + 128) >> 8
}
