package trace

import (
	"math"

	"github.com/likewise/likewise/internal/vision/raster"
)

// sealLeaks marks the edge between two tones that share a face, and reports whether there was one. A faint edge is
// not marked where it nears a dark line, so the areas on its two sides are joined there.
func (d *Drawing) sealLeaks(marked raster.Plane[bool]) (sealed bool) {
	w := d.tone.W
	for label := paper; label < len(d.faces); label++ {
		f := &d.faces[label]
		level, ok := d.betweenTones(f)
		if !ok {
			continue
		}
		sealed = true
		for i := range f.Indices(w) {
			for _, step := range [...]int{-w, -1, 1, w} {
				if d.tone.Pix[i] < level && d.labels.Pix[i+step] == int32(label) && d.tone.Pix[i+step] >= level {
					marked.Pix[i] = true
				}
			}
		}
	}
	return sealed
}

// betweenTones returns the level between a face's lightest and darkest flat areas, if they are far apart and large.
func (d *Drawing) betweenTones(f *face) (level uint8, ok bool) {
	const (
		samples = 400
		least   = 40 // pixels
	)
	if f.Area < 4*least {
		return 0, false
	}
	var tones raster.Histogram
	w, tone, points := d.tone.W, d.tone.Pix, f.samples(min(samples, f.Area/4))
	flat := 0
	for _, at := range points {
		if i := d.index(at); i >= 2*w && i < len(tone)-2*w {
			a, b, c, e := tone[i-2], tone[i+2], tone[i-2*w], tone[i+2*w]
			if float64(max(a, b, c, e, tone[i])-min(a, b, c, e, tone[i])) < d.contrast/2 {
				tones[tone[i]]++
				flat++
			}
		}
	}
	share := math.Max(2.5/float64(flat), float64(least*len(points))/float64(f.Area*flat))
	if share > 0.4 {
		return 0, false
	}
	low, high := tones.Quantile(share), tones.Quantile(1-share)
	return uint8((low + high) / 2), float64(high-low) > 1.3*d.contrast
}

// leaks reports whether some face has two tones.
func (d *Drawing) leaks() bool {
	for i := paper; i < len(d.faces); i++ {
		if _, ok := d.betweenTones(&d.faces[i]); ok {
			return true
		}
	}
	return false
}
