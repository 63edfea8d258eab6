package panel

import (
	"context"
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/trace"
)

// How far in from the edge of a picture a line may end, as a share of its shorter side.
const (
	// sliverDepth is for a line that no figure would have: it is removed wherever it is found.
	sliverDepth = 0.04
	// frameDepth is for a rectangle that all the panels have.
	frameDepth = 0.13
)

// Unframed returns the pictures without the frames that [Read] would remove from them. Its errors are those of Read.
func Unframed(ctx context.Context, pictures ...image.Image) ([]image.Image, error) {
	panels, err := read(ctx, pictures)
	if err != nil {
		return nil, err
	}
	inner := slices.Clone(pictures)
	for i, p := range panels {
		if p.inside == p.working.Bounds() {
			continue
		}
		// What is left of a rounded frame is cut off with the rest.
		inside := p.inside.Inset(int(p.rounding * (1 - math.Sqrt2/2)))
		box := image.Rectangle{inside.Min.Mul(p.block), inside.Max.Mul(p.block)}.Add(p.source.Bounds().Min).Intersect(p.source.Bounds())
		cropped := image.NewRGBA(image.Rectangle{Max: box.Size()})
		draw.Draw(cropped, cropped.Rect, p.source, box.Min, draw.Src)
		inner[i] = cropped
	}
	return inner, nil
}

// normalise finds each panel's paper and frame, and sets its pixels.
func normalise(panels []*panel) {
	const layers = 3 // such as a table, a shadow and a printed frame
	for layer := 0; ; layer++ {
		findPaper(panels)
		frames := make([]frame, len(panels))
		for i, p := range panels {
			p.whiten()
			p.clearCorners()
			frames[i] = p.findFrame()
		}
		if layer == layers || !crop(panels, frames) {
			for i, p := range panels {
				p.eraseSlivers(frames[i])
			}
			return
		}
	}
}

// A border is a straight stripe along one side of a picture.
type border struct {
	found bool
	// depth is the number of rows to remove, with the stripe's blur.
	depth int
	// touched is set if ink joins it from within.
	touched bool
}

// A frame is the borders at the left, top, right and bottom.
type frame [4]border

func (f frame) complete() bool { return f[0].found && f[1].found && f[2].found && f[3].found }

func (f frame) depth() int { return max(f[0].depth, f[1].depth, f[2].depth, f[3].depth) }

func (f frame) touched() bool { return f[0].touched || f[1].touched || f[2].touched || f[3].touched }

func (f frame) within(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X+f[0].depth, r.Min.Y+f[1].depth, r.Max.X-f[2].depth, r.Max.Y-f[3].depth)
}

// crop moves the panels' edges inside their frames, and reports whether any moved. A rectangle is a frame if nearly
// all the panels have it, or if it leaves its panel the size of the others.
func crop(panels []*panel, frames []frame) (cropped bool) {
	near, deep := 0, 0
	var sides, depths []float64
	for i, p := range panels {
		f := frames[i]
		sides = append(sides, p.unit)
		if !f.complete() {
			continue
		}
		depths = append(depths, float64(f.depth())/p.unit)
		if float64(f.depth()) <= sliverDepth*p.unit+2 {
			near++
		}
		if !f.touched() {
			deep++
		}
	}
	shared := 4*near >= 3*len(panels) || 10*deep >= 9*len(panels) && raster.Quantile(depths, 0.99)-depths[0] < frameDepth/2
	side := raster.Quantile(sides, 0.3)
	for i, p := range panels {
		f := frames[i]
		inside := f.within(p.inside)
		if f.complete() && (shared || math.Abs(geom.ShortSide(inside)-side) < (p.unit-side)/2) {
			p.inside, p.rounding, cropped = inside, p.findRounding(f), true
		}
	}
	return cropped
}

// A side addresses a panel's pixels by their place along one of its sides and their depth from it.
type side struct {
	pixels                []raster.Colour
	origin, along, inward int
	length                int
}

func (p *panel) side(i int) side {
	w, size := p.pixels.W, p.inside.Size()
	corner := trace.Margin*w + trace.Margin
	return [...]side{
		{p.pixels.Pix, corner, w, 1, size.Y},
		{p.pixels.Pix, corner, 1, w, size.X},
		{p.pixels.Pix, corner + size.X - 1, w, -1, size.Y},
		{p.pixels.Pix, corner + (size.Y-1)*w, 1, -w, size.X},
	}[i]
}

func (s side) at(place, depth int) *raster.Colour {
	return &s.pixels[s.origin+place*s.along+depth*s.inward]
}

// inked reports whether a pixel is unlike paper. It lets in even a faint shadow.
func (p *panel) inked(s side, place, depth int) bool {
	const faint = 10
	return !raster.Within(*s.at(place, depth), raster.White, faint+3*p.noise)
}

func (p *panel) findFrame() (f frame) {
	const leastSide = 24 // pixels: a smaller picture has no room for a frame
	for i := 0; i < len(f) && p.unit >= leastSide; i++ {
		f[i] = p.findBorder(p.side(i))
	}
	return f
}

// findBorder looks inwards from several places along a side, for a first run of ink that is at the same depth in all.
func (p *panel) findBorder(s side) border {
	const places = 15
	limit := int(frameDepth * p.unit)
	var starts, ends []int
	for i := range places {
		place, start := s.length*(i+3)/(places+5), 0
		for start < limit && !p.inked(s, place, start) {
			start++
		}
		end := start
		for end < limit && p.inked(s, place, end) {
			end++
		}
		starts, ends = append(starts, start), append(ends, end)
	}
	skew := 2 + int(p.unit/50)
	start, end := raster.Quantile(starts, 0.8), raster.Quantile(ends, 0.3)
	if start == limit || start-starts[1] > skew || end == limit || start > 0 && float64(end-start) > sliverDepth*p.unit+2 {
		return border{}
	}
	b := border{found: true}
	for _, e := range ends {
		if e <= end+skew {
			b.depth = max(b.depth, e+1)
		}
	}
	for place := s.length / 6; place < s.length*5/6; place++ {
		b.touched = b.touched || lightness(*s.at(place, b.depth)) < 0x80
	}
	return b
}

// findRounding returns the radius of a frame's corners, or zero if they are square.
func (p *panel) findRounding(f frame) float64 {
	least := math.MaxInt
	for _, i := range [...]int{1, 3} {
		s, depth := p.side(i), f[i].depth
		for _, from := range [...][2]int{{f[0].depth, 1}, {s.length - 1 - f[2].depth, -1}} {
			inked := func(step int) bool { return p.inked(s, from[0]+step*from[1], depth+step) }
			reach := 0
			for step := range int(frameDepth * p.unit / 2) {
				if inked(step) && !inked(step+1) && reach == 0 {
					reach = step + 2
				}
			}
			least = min(least, reach)
		}
	}
	return float64(least) / (1 - math.Sqrt2/2)
}

// clearCorners erases what is left of a frame with rounded corners.
func (p *panel) clearCorners() {
	r := min(p.rounding, p.unit/2)
	for _, s := range [...]side{p.side(1), p.side(3)} {
		for y := range int(r) {
			for x := 0; x < int(r) && geom.PixelCentre(x, y).Distance(geom.V(r, r)) > r; x++ {
				*s.at(x, y), *s.at(s.length-1-x, y) = raster.White, raster.White
			}
		}
	}
}

// eraseSlivers erases the thin lines that lie along the very edge of a panel, even those that fade out on the way.
func (p *panel) eraseSlivers(f frame) {
	limit := int(sliverDepth*p.unit) + 1
	for i := 0; i < len(f) && p.unit > float64(2*limit); i++ {
		s, depth := p.side(i), 0
		if f[i].found && f[i].depth <= limit+1 {
			depth = f[i].depth
		}
		for d := depth; d < limit/2; d++ {
			thin := 0
			for place := range s.length {
				if p.inked(s, place, d) && !p.inked(s, place, d+2) {
					thin++
				}
			}
			if 3*thin > s.length {
				depth = d + 2
			}
		}
		for place := range s.length {
			for d := range depth {
				*s.at(place, d) = raster.White
			}
		}
	}
}
