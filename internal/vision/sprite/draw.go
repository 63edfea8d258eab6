package sprite

// An answer is the query's own picture, changed as little as possible: an object
// that stays is not touched, and one that only moves, mirrors or makes a quarter
// turn keeps its very pixels.

import (
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/likewise/likewise/internal/vision/raster"
)

// A Mark is a sprite to draw, with the centre of its posed box at X and Y.
type Mark struct {
	Sprite *Sprite
	Pose   Pose
	// Colour is the typical colour to give it, keeping its shading and dark
	// outlines. If that is nil, it keeps its own colours.
	Colour *color.NRGBA
	X, Y   float64
}

// Render returns the mark as a sprite of its own.
func (m Mark) Render() *Sprite {
	// Size needs no new pixels, and a stretch loses none across its axis.
	zoom := math.Exp2(float64(abs(m.Pose.Stretch)-m.Pose.Size) / 2)
	if m.Colour == nil && m.Pose == (Pose{Size: m.Pose.Size}) {
		return m.Sprite.Resized(m.Sprite.Extent / zoom)
	}
	return newSprite(m.pixels(zoom), m.Sprite.unit()/zoom, m.Sprite.doubt)
}

// pixels returns the mark with its sprite's pixels enlarged by zoom.
func (m Mark) pixels(zoom float64) *image.RGBA {
	src, matrix := m.Sprite.pixels, m.Pose.Matrix().scaled(zoom)
	if m.Colour == nil {
		return transform(src, matrix)
	}
	// Whichever is smaller is quicker to recolour.
	if zoom < 1 {
		return recolour(transform(src, matrix), m.Sprite.Colour, *m.Colour)
	}
	return transform(recolour(src, m.Sprite.Colour, *m.Colour), matrix)
}

// transform returns src under a linear map, with its corner at (0, 0).
func transform(src *image.RGBA, m Matrix) *image.RGBA {
	// The kernel's cost grows with the source, and halving is far cheaper.
	for max(math.Hypot(m[0], m[1]), math.Hypot(m[2], m[3]), math.Hypot(m[0], m[2]), math.Hypot(m[1], m[3])) < 0.35 && len(src.Pix) > 4 {
		src, m = halve(src), m.scaled(2)
	}
	kernel, border := draw.Interpolator(draw.CatmullRom), 2
	whole := m
	for i, v := range m {
		whole[i] = math.Round(v)
	}
	near := func(i int) bool { return abs(m[i]-whole[i])*float64(max(src.Rect.Dx(), src.Rect.Dy())) < 0.1 }
	if near(0) && near(1) && near(2) && near(3) && abs(whole[0])+abs(whole[1]) == 1 && abs(whole[2])+abs(whole[3]) == 1 {
		m, kernel, border = whole, draw.NearestNeighbor, 0
	} else {
		// The kernel takes no notice of what lies outside its source.
		border += int(2 / math.Sqrt(abs(m[0]*m[3]-m[1]*m[2])))
		padded := image.NewRGBA(src.Rect.Inset(-border))
		draw.Draw(padded, src.Rect, src, image.Point{}, draw.Src)
		src = padded
	}
	size := vec{float64(src.Rect.Dx()), float64(src.Rect.Dy())}
	w, h := math.Ceil(abs(m[0])*size.x+abs(m[1])*size.y), math.Ceil(abs(m[2])*size.x+abs(m[3])*size.y)
	dst := image.NewRGBA(image.Rect(0, 0, int(w), int(h)))
	centre := m.apply(vec{size.x/2 - float64(border), size.y/2 - float64(border)})
	kernel.Transform(dst, f64.Aff3{m[0], m[1], w/2 - centre.x, m[2], m[3], h/2 - centre.y}, src, src.Rect, draw.Src, nil)
	return dst
}

func halve(src *image.RGBA) *image.RGBA {
	w, h := src.Rect.Dx(), src.Rect.Dy()
	dst := image.NewRGBA(image.Rect(0, 0, ceilDiv(w, 2), ceilDiv(h, 2)))
	sums := make([]uint16, dst.Stride)
	for y := range h {
		for i, v := range src.Pix[y*src.Stride:][:4*w] {
			sums[i>>3<<2|i&3] += uint16(v)
		}
		if y%2 == 1 || y == h-1 {
			for i, sum := range sums {
				dst.Pix[y/2*dst.Stride+i] = uint8((sum + 2) / 4)
			}
			clear(sums)
		}
	}
	return dst
}

// Draw returns s's picture with its objects erased and the marks drawn, in
// order. The result has 8 bits a channel, and the bounds of the picture.
func (s *Scene) Draw(marks []Mark) image.Image {
	bounds, block := s.src.Bounds(), float64(s.page.block)
	dst := image.NewRGBA(bounds.Sub(bounds.Min))
	draw.Draw(dst, dst.Rect, s.src, bounds.Min, draw.Src)

	marks = slices.Clone(marks)
	var gone, kept []*piece
	for _, f := range s.found {
		if i := slices.IndexFunc(marks, func(m Mark) bool { return s.leaves(m, f.Placed) }); i >= 0 {
			marks, kept = slices.Delete(marks, i, i+1), append(kept, f.piece)
		} else {
			gone = append(gone, f.piece)
		}
	}
	s.page.erase(dst, gone, kept)
	for _, m := range marks {
		pixels := m.pixels(m.Sprite.unit() * s.side() * block)
		centre := boxOf(pixels).centre()
		x, y := (s.board.min.x+m.X*s.board.size().x)*block, (s.board.min.y+m.Y*s.board.size().y)*block
		corner := image.Pt(int(math.Round(x-centre.x)), int(math.Round(y-centre.y)))
		draw.Draw(dst, pixels.Rect.Add(corner), pixels, image.Point{}, draw.Over)
	}
	dst.Rect = bounds
	return dst
}

// leaves reports whether m is o as it was found, to within a pixel.
func (s *Scene) leaves(m Mark, o Placed) bool {
	return m.Sprite.cutout == o.cutout && m.Pose == Pose{} && (m.Colour == nil || *m.Colour == o.Colour) &&
		abs(m.Sprite.Extent-o.Extent)*s.side() < 0.5 && abs(m.X-o.X)*s.board.size().x < 1 && abs(m.Y-o.Y)*s.board.size().y < 1
}

// erase covers the pieces that are gone with ground, and their soft edges and
// echoes too, as far as that spares the pieces that are kept.
func (p *page) erase(dst *image.RGBA, gone, kept []*piece) {
	if len(gone) == 0 {
		return
	}
	halo := 2
	if p.echo > 0 {
		halo = 2 * raster.EchoReach // JPEG keeps hue at half size
	}
	covered := newField(image.Rect(0, 0, p.w, p.h))
	mark := func(pieces []*piece, reach int, value uint8) {
		fill := slices.Repeat([]uint8{value}, p.w)
		for _, c := range pieces {
			for _, r := range c.Runs {
				around := r.Bounds().Inset(-reach).Intersect(covered.Rectangle)
				for y := around.Min.Y; y < around.Max.Y; y++ {
					copy(covered.values[y*p.w:][around.Min.X:around.Max.X], fill)
				}
			}
		}
	}
	mark(gone, halo, 1)
	mark(kept, 2, 0)
	mark(gone, 0, 1)
	for i, v := range covered.values {
		if v == 0 {
			continue
		}
		left, top := i%p.w*p.block, i/p.w*p.block
		for y := top; y < min(top+p.block, dst.Rect.Max.Y); y++ {
			for x := left; x < min(left+p.block, dst.Rect.Max.X); x++ {
				copy(dst.Pix[dst.PixOffset(x, y):], p.ground[i][:])
			}
		}
	}
}
