package sheet

import (
	"image"

	"github.com/likewise/likewise/internal/vision/raster"
)

// takeCaption finds a band across the top or bottom of a frame that holds one short word, such as the frame's label.
// If there is one, it leaves the band out of the frame's inside.
func (r *region) takeCaption(f *frame) {
	const (
		lowest, tallest = 0.08, 0.35 // the band, as shares of the frame
		leastWord       = 0.3        // of the band's height
	)
	// A dark band hides where the outline ends, so that is taken from the left side.
	in := f.outer.Inset(f.inner.Min.X - f.outer.Min.X)
	isAcross := func(y int) bool {
		const places = 12
		for i := range places {
			if !r.isInk(r.At(in.Min.X+(in.Dx()-1)*i/(places-1), y), f.fill) {
				return false
			}
		}
		return true
	}
	for _, down := range [...]bool{true, false} {
		row := func(depth int) int { return either(down, in.Min.Y+depth, in.Max.Y-1-depth) }
		depth := int(tallest * height(in))
		for depth > int(lowest*height(in)) && !isAcross(row(depth)) {
			depth--
		}
		if depth < 2*leastPrint || depth == int(lowest*height(in)) || depth == int(tallest*height(in)) {
			continue
		}
		band := image.Rect(in.Min.X, row(0), in.Max.X, row(depth))
		inside := band.Inset(max(blur, band.Dy()/10))
		paper := raster.Commonest(r.sample(inside, 0.05, 0.1))
		words := r.inside(&frame{inner: inside, fill: paper}).words()
		if len(words) == 1 && words[0].isShort() && height(words[0].box) >= leastWord*height(band) && words[0].text() != "" {
			f.caption, f.inner = words[0], image.Rect(in.Min.X, row(depth+blur+1), in.Max.X, either(down, f.inner.Max.Y, f.inner.Min.Y))
			return
		}
	}
}
