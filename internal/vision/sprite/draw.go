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

	"github.com/likewise/likewise/internal/geom"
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
	// Whole moves the mark as far as it takes to keep all of it in the picture.
	Whole bool
}

// Render returns the mark as a sprite of its own.
func (m Mark) Render() *Sprite {
	// A change of size alone shares the sprite's pixels. Otherwise zoom undoes the size, and enlarges
	// enough that a stretch loses no detail across its axis.
	zoom := math.Exp2(float64(raster.Abs(m.Pose.Stretch)-m.Pose.Size) / 2)
	if m.Colour == nil && m.Pose == (Pose{Size: m.Pose.Size}) {
		return m.Sprite.Resized(m.Sprite.Extent / zoom)
	}
	return newSprite(m.pixels(zoom), m.Sprite.unit()/zoom, m.Sprite.edgeError)
}

// pixels returns the mark with its sprite's pixels enlarged by zoom.
func (m Mark) pixels(zoom float64) *image.RGBA {
	src, matrix := m.Sprite.pixels, m.Pose.Matrix().Scaled(zoom)
	if m.Colour == nil {
		return transform(src, matrix)
	}
	// Whichever is smaller is quicker to recolour.
	if zoom < 1 {
		return recolour(transform(src, matrix), m.Sprite.Colour, *m.Colour)
	}
	return transform(recolour(src, m.Sprite.Colour, *m.Colour), matrix)
}

// maxDirectPixels is the largest result that an enlargement resamples in one pass, which takes about 50 ms.
const maxDirectPixels = 512 * 512

// transform returns src under a linear map, with its corner at (0, 0).
func transform(src *image.RGBA, m geom.Matrix) *image.RGBA {
	// Scaling along the axes is several times quicker than a general map, so a strong enlargement ends with it.
	zoom := int(min(math.Hypot(m[0], m[1]), math.Hypot(m[2], m[3]), math.Hypot(m[0], m[2]), math.Hypot(m[1], m[3])) + 0.01) // 2.999 counts as 3
	if zoom > 1 && src.Rect.Dx()*src.Rect.Dy()*zoom*zoom > maxDirectPixels {
		return enlarge(transform(src, m.Scaled(1/float64(zoom))), zoom)
	}
	// Resampling takes time in proportion to the source, so a strong reduction starts by halving it.
	for max(math.Hypot(m[0], m[1]), math.Hypot(m[2], m[3]), math.Hypot(m[0], m[2]), math.Hypot(m[1], m[3])) < 0.35 && len(src.Pix) > 4 {
		src, m = halve(src), m.Scaled(2)
	}
	kernel, border := draw.Interpolator(draw.CatmullRom), 2
	// A mirroring or quarter turn, to within a tenth of a pixel, only rearranges the pixels.
	whole := m
	for i, v := range m {
		whole[i] = math.Round(v)
	}
	near := func(i int) bool { return raster.Abs(m[i]-whole[i])*geom.LongSide(src.Rect) < 0.1 }
	if near(0) && near(1) && near(2) && near(3) && raster.Abs(whole[0])+raster.Abs(whole[1]) == 1 && raster.Abs(whole[2])+raster.Abs(whole[3]) == 1 {
		m, kernel, border = whole, draw.NearestNeighbor, 0
	} else {
		border += int(2 / math.Sqrt(raster.Abs(m[0]*m[3]-m[1]*m[2])))
		src = pad(src, border)
	}
	size := geom.VecOf(src.Rect.Size())
	w, h := math.Ceil(raster.Abs(m[0])*size.X+raster.Abs(m[1])*size.Y), math.Ceil(raster.Abs(m[2])*size.X+raster.Abs(m[3])*size.Y)
	dst := image.NewRGBA(image.Rect(0, 0, int(w), int(h)))
	centre := m.Apply(geom.V(size.X/2-float64(border), size.Y/2-float64(border)))
	kernel.Transform(dst, f64.Aff3{m[0], m[1], w/2 - centre.X, m[2], m[3], h/2 - centre.Y}, src, src.Rect, draw.Src, nil)
	return dst
}

// enlarge returns src at a whole multiple of its size, with a transparent border.
func enlarge(src *image.RGBA, zoom int) *image.RGBA {
	padded := pad(src, 2)
	dst := image.NewRGBA(image.Rectangle{Max: padded.Rect.Size().Mul(zoom)})
	draw.CatmullRom.Scale(dst, dst.Rect, padded, padded.Rect, draw.Src, nil)
	return dst
}

// pad returns src with a transparent border, without which a kernel would give its sides hard edges.
func pad(src *image.RGBA, border int) *image.RGBA {
	padded := image.NewRGBA(src.Rect.Inset(-border))
	draw.Draw(padded, src.Rect, src, image.Point{}, draw.Src)
	return padded
}

// halve averages src over blocks of 2×2 pixels. Beyond its sides it is transparent.
func halve(src *image.RGBA) *image.RGBA {
	w, h := src.Rect.Dx(), src.Rect.Dy()
	dst := image.NewRGBA(image.Rect(0, 0, (w+1)/2, (h+1)/2))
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

// Draw returns s's picture with its objects erased and the marks drawn, in order, but those
// that were found in front of others last. The result has 8 bits a channel, and the bounds of the picture.
func (s *Scene) Draw(marks []Mark) image.Image { return s.draw(marks) }

// Previewer returns a function like [Scene.Draw] for pictures that are only to be shown small. Their longer sides
// are about the given length or more, unless the picture's is less. It never works at the picture's full size.
func (s *Scene) Previewer(side int) func(marks []Mark) image.Image {
	working := s.picture.WithSource(raster.Reduce(s.picture.Source, s.picture.Block))
	block := raster.BlockFor(working.Source.Bounds(), side)
	scale := block * s.picture.Block
	if scale == 1 {
		return s.Draw
	}
	var frame *image.RGBA
	if s.picture.Source.Bounds() != s.source.Bounds() {
		frame = raster.Reduce(raster.Reduce(s.source, s.picture.Block), block)
	}
	return func(marks []Mark) image.Image {
		marks, gone, kept := s.changes(marks)
		dst := raster.Reduce(working.Erase(gone, kept), block)
		s.stamp(dst, marks, 1/float64(block))
		if frame == nil {
			return dst
		}
		dst.Rect = dst.Rect.Add(s.picture.Source.Bounds().Min.Sub(s.source.Bounds().Min).Div(scale))
		return inFrame(dst, frame)
	}
}

func (s *Scene) draw(marks []Mark) *image.RGBA {
	marks, gone, kept := s.changes(marks)
	dst := s.picture.Erase(gone, kept)
	s.stamp(dst, marks, float64(s.picture.Block))
	if dst.Rect = s.picture.Source.Bounds(); dst.Rect == s.source.Bounds() {
		return dst
	}
	return inFrame(dst, s.source)
}

// inFrame returns a copy of frame with inside drawn over it.
func inFrame(inside *image.RGBA, frame image.Image) *image.RGBA {
	framed := crop(frame, frame.Bounds())
	draw.Draw(framed, inside.Rect, inside, inside.Rect.Min, draw.Src)
	return framed
}

// changes returns the marks that must be drawn, in order, the ink that must be erased, and the ink that stays.
func (s *Scene) changes(marks []Mark) (_ []Mark, gone, kept []raster.Component) {
	marks = slices.Clone(marks)
	slices.SortStableFunc(marks, func(a, b Mark) int { return a.Sprite.depth - b.Sprite.depth })
	markOf := func(f found) int {
		return slices.IndexFunc(marks, func(m Mark) bool { return s.isUnchanged(m, f.Placed) })
	}
	// If an object changes, those that touch it are drawn again, with the parts that it hid.
	changed := map[*cluster]bool{}
	for _, f := range s.found {
		changed[f.cluster] = f.cluster != nil && (changed[f.cluster] || markOf(f) < 0)
	}
	kept = slices.Clone(s.captions)
	for _, f := range s.found {
		if i := markOf(f); i >= 0 && !changed[f.cluster] {
			marks, kept = slices.Delete(marks, i, i+1), append(kept, f.ink)
		} else {
			gone = append(gone, f.ink)
		}
	}
	return marks, gone, kept
}

// stamp draws marks on dst, which has its corner at (0, 0) and is zoom times the working size.
func (s *Scene) stamp(dst *image.RGBA, marks []Mark, zoom float64) {
	for _, m := range marks {
		pixels := m.pixels(m.Sprite.unit() * s.side() * zoom)
		corner := s.board().ToPixels(geom.V(m.X, m.Y)).Times(zoom).Sub(boxOf(pixels).centre()).Round()
		if m.Whole {
			corner = corner.Add(shiftInto(inkBounds(pixels).Add(corner), dst.Rect))
		}
		draw.Draw(dst, pixels.Rect.Add(corner), pixels, image.Point{}, draw.Over)
	}
}

// inkBounds returns the box of the pixels that are not transparent.
func inkBounds(m *image.RGBA) (box image.Rectangle) {
	const faint = 16 // of 255: resampling spreads less than this around a shape
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			if m.Pix[y*m.Stride+4*x+3] > faint {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// shiftInto returns the least move that brings a box within bounds. It is zero along a side that is too long for that.
func shiftInto(box, bounds image.Rectangle) image.Point {
	along := func(least, most int) int {
		if least > most {
			return 0
		}
		return min(max(0, least), most)
	}
	least, most := bounds.Min.Sub(box.Min), bounds.Max.Sub(box.Max)
	return image.Pt(along(least.X, most.X), along(least.Y, most.Y))
}

// Erased returns s's picture without its objects.
func (s *Scene) Erased() *image.RGBA { return s.draw(nil) }

// isUnchanged reports whether m is o as it was found, to within a pixel.
func (s *Scene) isUnchanged(m Mark, o Placed) bool {
	moved := s.board().ToPixels(geom.V(m.X, m.Y)).Sub(s.board().ToPixels(geom.V(o.X, o.Y)))
	return m.Sprite.cutout == o.cutout && m.Pose == Pose{} && (m.Colour == nil || *m.Colour == o.Colour) &&
		math.Abs(m.Sprite.Extent-o.Extent)*s.side() < 0.5 && max(math.Abs(moved.X), math.Abs(moved.Y)) < 1
}
