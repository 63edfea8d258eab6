package sketch

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/task/board"
)

// Placed is a drawing in column X and row Y of a board.
type Placed struct {
	Drawing Drawing
	X, Y    int
}

// A Look is what the pictures of one task have in common. The zero Look is
// black on white, 192 pixels square.
type Look struct {
	Width, Height   int         // in pixels; 0 means 192, and as high as wide
	Background, Ink color.Color // the background, or nil for white; and the strokes, or nil for black
	Scale           float32     // a drawing's size as a share of its cell; 0 means 0.68
	Pen             float32     // the pen's width as a share of a drawing; 0 means 0.065
	Margin          float32     // the share of the picture on each side of the board
	LineWidth       float32     // the width in pixels of the ruled lines between cells; 0 means none
	LineInk         color.Color // nil means Ink
	Frame           bool        // ruled lines also go round the board

	// The rest are limits on what differs from one picture to the next.
	Jitter float32 // a drawing's distance from its cell's centre, as a share of the cell
	Resize float32 // the picture is up to 1+Resize times larger or smaller
	Skew   float32 // the board's rotation, in degrees
	Light  float32 // the share of light lost in the darkest corner
	Noise  float32 // the standard deviation of noise, as a share of white
}

// Picture draws a board. The same drawing has the same size in every cell.
func (l Look) Picture(objects []Placed, rng *rand.Rand) image.Image {
	width := cmp.Or(l.Width, 192)
	zoom := factor(l.Resize * between(rng, -1, 1))
	rect := image.Rect(0, 0, max(1, int(zoom*float32(width))), max(1, int(zoom*float32(cmp.Or(l.Height, width)))))
	whole := point{float32(rect.Dx()), float32(rect.Dy())}
	cell := whole.times((1 - 2*l.Margin) / board.Size)
	skew := heading(l.Skew * between(rng, -1, 1) * math.Pi / 180)
	// place finds a point that is given in cells from the board's corner.
	place := func(x, y float32) point {
		const half = board.Size / 2.0
		return point{(x - half) * cell.x, (y - half) * cell.y}.turn(skew).add(whole.times(0.5))
	}

	img := image.NewRGBA(rect)
	paper := color.RGBAModel.Convert(cmp.Or[color.Color](l.Background, color.White)).(color.RGBA)
	img.SetRGBA(0, 0, paper)
	for n := 4; n < len(img.Pix); n *= 2 {
		copy(img.Pix[n:], img.Pix[:n])
	}
	mask, ink := image.NewAlpha(rect), cmp.Or[color.Color](l.Ink, color.Black)
	if l.LineWidth > 0 {
		for i := range board.Size + 1 {
			if at := float32(i); l.Frame || i%board.Size != 0 {
				inkLine(mask, place(at, 0), place(at, board.Size), l.LineWidth)
				inkLine(mask, place(0, at), place(board.Size, at), l.LineWidth)
			}
		}
		paint(img, mask, cmp.Or(l.LineInk, ink))
		clear(mask.Pix)
	}
	size := cmp.Or(l.Scale, 0.68) * min(cell.x, cell.y)
	for _, o := range objects {
		centre := place(float32(o.X)+0.5+l.Jitter*between(rng, -1, 1), float32(o.Y)+0.5+l.Jitter*between(rng, -1, 1))
		d, half := Drawing{editable(o.Drawing.knots), o.Drawing.filled}, point{size / 2, size / 2}
		rotation(skew).apply(d.knots)
		d.ink(mask, extent{centre.sub(half), centre.add(half)}, cmp.Or(l.Pen, 0.065)*size)
	}
	paint(img, mask, ink)
	if l.Light > 0 || l.Noise > 0 {
		l.photograph(img, rng)
	}
	return img
}

// paint draws ink over img through a mask of the same bounds. Unlike draw.DrawMask, it is fast where
// the mask is empty.
func paint(img *image.RGBA, mask *image.Alpha, ink color.Color) {
	r, g, b, a := ink.RGBA()
	for i, m := range mask.Pix {
		if m == 0 {
			continue
		}
		keep := 0xffff - a*uint32(m)/255
		for c, v := range [4]uint32{r, g, b, a} {
			p := &img.Pix[4*i+c]
			*p = uint8((uint32(*p)*0x101*keep/0xffff + v*uint32(m)/255) >> 8)
		}
	}
}

// photograph darkens img with the distance from a lamp at a random place, and adds noise.
func (l Look) photograph(img *image.RGBA, rng *rand.Rand) {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	lamp := point{between(rng, -0.3, 1.3), between(rng, -0.3, 1.3)}
	far := point{max(lamp.x, 1-lamp.x), max(lamp.y, 1-lamp.y)}
	loss := l.Light / far.dot(far)
	for y := range h {
		row := img.Pix[y*img.Stride:][:4*w]
		for x := range w {
			d := point{float32(x) / float32(w), float32(y) / float32(h)}.sub(lamp)
			light, noise := int32(4096*(1-loss*d.dot(d))), int32(wobble(rng, 255*4096*l.Noise).x)
			p := row[4*x:][:4]
			for c := range 3 {
				p[c] = uint8(min(max(0, (int32(p[c])*light+noise+2048)>>12), int32(p[3])))
			}
		}
	}
}
