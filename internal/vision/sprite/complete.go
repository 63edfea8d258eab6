package sprite

// An object that was behind another has a part missing, which would show once either moved. That part is
// taken from a copy of the object elsewhere, or else from its own mirror image, or else it is inpainted.

import (
	"image"
	"image/draw"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

// A whole is an object with its hidden parts.
type whole struct {
	visible *piece
	pixels  *image.RGBA
	hidden  float64 // the area of those parts
}

// complete returns g's pieces as whole objects, from back to front. Any of the others may be a copy of one.
func (g *cluster) complete(others []*candidate) (objects []whole) {
	all := newPiece(g.found.inPlace())
	var unknown []int
	for i, c := range g.pieces {
		o, ok := fromCopy(c, all, others)
		if !ok {
			o, unknown = whole{c.piece, c.pixels, float64(len(dents(c.piece, all)))}, append(unknown, i)
		}
		objects = append(objects, o)
	}
	front := slices.MinFunc(objects, byHidden)
	for _, i := range unknown {
		if o := &objects[i]; o.visible != front.visible {
			o.pixels = extrapolate(o.visible, all)
		}
	}
	slices.SortStableFunc(objects, func(a, b whole) int { return byHidden(b, a) })
	return objects
}

func byHidden(a, b whole) int { return int(a.hidden - b.hidden) }

// fromCopy looks for a piece that has c, and whose other parts would be hidden by the rest of all. It prefers
// one that touches nothing, and then the largest. That may be c itself, so that all copies get the same pixels.
func fromCopy(c *candidate, all *piece, others []*candidate) (best whole, ok bool) {
	const (
		maxStray = 0.06 // the share of the copy that may be neither c nor hidden
		maxSize  = 1.6  // the ratio of their areas
	)
	for _, o := range others {
		isAlone := len(o.cluster.pieces) == 1
		if o == c || max(o.mass, c.mass) > maxSize*min(o.mass, c.mass) || ok && !isAlone {
			continue
		}
		shift, same := locate(c.piece, o.piece)
		if o.mass < c.mass && same < minAgreement {
			shift, same = locate(o.piece, c.piece)
			shift = shift.Mul(-1)
		}
		stray := slices.DeleteFunc(slices.Clone(o.dots()), func(d dot) bool { return all.at(d.Sub(shift)) != raster.Transparent })
		if same < minAgreement || float64(len(stray)) > maxStray*float64(len(o.dots())) {
			continue
		}
		if o.mass < c.mass && !isAlone {
			best, ok = whole{c.piece, c.pixels, 0}, true
			continue
		}
		pixels := &image.RGBA{Pix: o.pixels.Pix, Stride: o.pixels.Stride, Rect: o.pixels.Rect.Sub(shift)}
		if best, ok = (whole{c.piece, pixels, max(o.mass-c.mass, 0)}), true; isAlone {
			break
		}
	}
	return best, ok
}

// dents returns the pixels of the rest of all that lie between two of p's, along a row or a column.
func dents(p, all *piece) (pixels []image.Point) {
	for at := range pointsOf(p.pixels.Rect) {
		for _, step := range steps[:2] {
			if !p.covers(at) {
				break
			}
			before, next := len(pixels), at.Add(step)
			for ; !p.covers(next) && all.covers(next); next = next.Add(step) {
				pixels = append(pixels, next)
			}
			if !p.covers(next) {
				pixels = pixels[:before]
			}
		}
	}
	return pixels
}

// extrapolate returns p with what the rest of all is likely to hide.
func extrapolate(p, all *piece) *image.RGBA {
	box := all.pixels.Rect
	m := image.NewRGBA(box)
	draw.Draw(m, p.pixels.Rect, p.pixels, p.pixels.Rect.Min, draw.Src)
	if twice, ok := mirrorAxis(p, all); ok {
		for at := range pointsOf(box) {
			if c := p.at(image.Pt(twice-at.X, at.Y)); c != raster.Transparent && isBehind(at, p, all) {
				raster.Set(m, at.X, at.Y, c)
			}
		}
	}
	p = newPiece(m)
	colours, known := raster.NewPlane[raster.Colour](box.Dx(), box.Dy()), make([]bool, box.Dx()*box.Dy())
	for i := range known {
		at := box.Min.Add(image.Pt(i%colours.W, i/colours.W))
		colours.Pix[i] = p.at(at)
		known[i] = colours.Pix[i].Alpha() == 0xff && !isBehind(at, p, all)
	}
	raster.Inpaint(colours, known)
	for _, at := range dents(p, all) {
		raster.Set(m, at.X, at.Y, colours.At(at.X-box.Min.X, at.Y-box.Min.Y))
	}
	return cropped(m)
}

// isBehind reports whether the rest of all covers a pixel, or has its soft edge there.
func isBehind(at image.Point, p, all *piece) bool {
	for _, step := range [...]image.Point{{}, {edgeSlip, 0}, {0, edgeSlip}, {-edgeSlip, 0}, {0, -edgeSlip}} {
		if near := at.Add(step); p.at(near) == raster.Transparent && all.covers(near) {
			return true
		}
	}
	return false
}

// mirrorAxis returns twice the position of the vertical line about which p is most nearly symmetric, where the
// rest of all does not hide it. Only the outline has to be, so that light may fall from one side.
func mirrorAxis(p, all *piece) (twice int, ok bool) {
	const maxStray = 0.06 // the share of p whose mirror image may be on the background
	dots, box, most := p.dots(), p.pixels.Rect, 0
	for sum := box.Min.X + box.Max.X - box.Dx()/2; sum <= box.Min.X+box.Max.X+box.Dx()/2; sum++ {
		score, stray := 0, 0
		for _, d := range dots {
			switch at := image.Pt(sum-d.X, d.Y); {
			case !all.covers(at):
				stray++
			case !p.covers(at) || raster.Within(p.at(at), d.colour, sameColour):
				score++
			}
		}
		if score -= 2 * stray; score > most && float64(stray) <= maxStray*float64(len(dots)) {
			twice, most = sum, score
		}
	}
	return twice, float64(most) >= minAgreement*float64(len(dots))
}

// cropped returns a copy of the part of m that is not transparent.
func cropped(m *image.RGBA) *image.RGBA {
	var box image.Rectangle
	for at := range pointsOf(m.Rect) {
		if raster.At(m, at.X, at.Y) != raster.Transparent {
			box = box.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
		}
	}
	return crop(m, box)
}
