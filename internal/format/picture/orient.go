package picture

import (
	"image"
	"image/draw"
)

// A turn undoes an EXIF orientation: it mirrors the stored pixels as asked,
// and then swaps rows with columns.
type turn struct{ mirrorX, mirrorY, swap bool }

// turns is indexed by the EXIF orientation. 1 is upright.
var turns = [...]turn{
	2: {mirrorX: true},
	3: {mirrorX: true, mirrorY: true},
	4: {mirrorY: true},
	5: {swap: true},
	6: {mirrorY: true, swap: true},
	7: {mirrorX: true, mirrorY: true, swap: true},
	8: {mirrorX: true, swap: true},
}

// orient turns a decoded picture upright. A JPEG is turned plane by plane, and stays
// YCbCr. Package x/image/draw would convert it to RGBA, which takes several times as long.
func orient(img image.Image, orientation int) image.Image {
	if orientation < 2 || orientation >= len(turns) {
		return img
	}
	t, size := turns[orientation], img.Bounds().Size()
	r := image.Rectangle{Max: size}
	if t.swap {
		r.Max = image.Pt(size.Y, size.X)
	}
	switch m := img.(type) {
	case *image.Gray:
		return &image.Gray{Pix: t.plane(m.Pix, m.Stride, size, 1), Stride: r.Dx(), Rect: r}
	case *image.NRGBA:
		return &image.NRGBA{Pix: t.plane(m.Pix, m.Stride, size, 4), Stride: 4 * r.Dx(), Rect: r}
	case *image.RGBA:
		return &image.RGBA{Pix: t.plane(m.Pix, m.Stride, size, 4), Stride: 4 * r.Dx(), Rect: r}
	case *image.YCbCr:
		if ratio, chroma, ok := t.chroma(m.SubsampleRatio, size); ok {
			out := &image.YCbCr{SubsampleRatio: ratio, Rect: r, YStride: r.Dx(), CStride: chroma.X}
			if t.swap {
				out.CStride = chroma.Y
			}
			out.Y = t.plane(m.Y, m.YStride, size, 1)
			out.Cb = t.plane(m.Cb, m.CStride, chroma, 1)
			out.Cr = t.plane(m.Cr, m.CStride, chroma, 1)
			return out
		}
	}
	rgba := image.NewRGBA(img.Bounds())
	draw.Draw(rgba, rgba.Rect, img, rgba.Rect.Min, draw.Src)
	return orient(rgba, orientation)
}

// chroma returns the subsampling after the turn and the size of the colour
// planes before it. It reports false if the planes cannot be turned by themselves,
// as when the picture's edge cuts through a colour sample.
func (t turn) chroma(ratio image.YCbCrSubsampleRatio, size image.Point) (image.YCbCrSubsampleRatio, image.Point, bool) {
	step, swapped := image.Pt(1, 1), ratio
	switch ratio {
	case image.YCbCrSubsampleRatio444:
	case image.YCbCrSubsampleRatio420:
		step = image.Pt(2, 2)
	case image.YCbCrSubsampleRatio422:
		step, swapped = image.Pt(2, 1), image.YCbCrSubsampleRatio440
	case image.YCbCrSubsampleRatio440:
		step, swapped = image.Pt(1, 2), image.YCbCrSubsampleRatio422
	default:
		return ratio, size, false
	}
	if t.swap {
		ratio = swapped
	}
	return ratio, image.Pt(size.X/step.X, size.Y/step.Y), size.X%step.X == 0 && size.Y%step.Y == 0
}

// plane returns the turned copy of a plane whose pixels take depth bytes, 1 or 4.
func (t turn) plane(src []uint8, stride int, size image.Point, depth int) []uint8 {
	// The pixel (x, y) of the copy is at origin + x*dx + y*dy in src.
	origin, dx, dy := 0, depth, stride
	if t.mirrorX {
		origin, dx = origin+(size.X-1)*dx, -dx
	}
	if t.mirrorY {
		origin, dy = origin+(size.Y-1)*dy, -dy
	}
	strip := size.X
	if t.swap {
		// A row of the copy is a column of src. Copying 64 pixels of each row at a
		// time means that the next row finds its part of src still in the cache.
		size, dx, dy, strip = image.Pt(size.Y, size.X), dy, dx, 64
	}
	dst := make([]uint8, size.X*size.Y*depth)
	for x := 0; x < size.X; x += strip {
		for y := range size.Y {
			row := dst[(y*size.X+x)*depth:][:min(strip, size.X-x)*depth]
			at := origin + x*dx + y*dy
			if depth == 1 {
				for i := range row {
					row[i] = src[at]
					at += dx
				}
				continue
			}
			for i := 0; i < len(row); i, at = i+4, at+dx {
				*(*[4]uint8)(row[i:]) = [4]uint8(src[at:])
			}
		}
	}
	return dst
}
