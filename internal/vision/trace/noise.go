package trace

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// roughness returns how far tones stray in fills and beside edges, where compression leaves its ripples. Plain paper
// is left out, as its noise is clipped at white.
func (d *Drawing) roughness() int {
	const (
		step   = 2  // pixels to the neighbours that a tone is compared with, since compression smooths noise
		beside = 5  // pixels from an edge
		line   = 48 // the least difference from both neighbours that is a line
		fill   = 232
		fewest = 100 // pixels for each smooth sample that is assumed
	)
	var strays raster.Histogram
	w, tone := d.tone.W, d.tone.Pix
	for i := beside*w + beside; i < len(tone)-beside*w-beside; i += 3 {
		t, a, b := int(tone[i]), int(tone[i-step]), int(tone[i+step])
		if t > fill && min(tone[i-beside], tone[i+beside], tone[i-beside*w], tone[i+beside*w]) > math.MaxUint8/2 {
			continue
		}
		// A line that blur has made pale and wide is no ripple.
		if t <= fill && int(max(min(tone[i-beside], tone[i+beside]), min(tone[i-beside*w], tone[i+beside*w])))-t >= line/2 {
			continue
		}
		if c, e := int(tone[i-step*w]), int(tone[i+step*w]); max(t, a, b, c, e)-min(t, a, b, c, e) < line {
			strays[max(0, t-max(a, b), min(a, b)-t)]++
		}
	}
	// A drawing of pale lines has few samples, and they are all on those lines.
	strays[0] += int32(len(tone) / fewest)
	return strays.Quantile(0.96)
}

// denoise replaces each pixel by the mean of those nearby that are within a limit of its tone: Lee's sigma filter,
// along the rows and then the columns.
func (d *Drawing) denoise(limit int) {
	const reach = 2
	for _, step := range [...]int{1, d.tone.W} {
		from, to := d.pixels.Pix, make([]raster.Colour, len(d.pixels.Pix))
		copy(to, from)
		for i := reach * step; i < len(from)-reach*step; i++ {
			var r, g, b, n int
			for j := i - reach*step; j <= i+reach*step; j += step {
				if raster.Abs(int(d.tone.Pix[j])-int(d.tone.Pix[i])) <= limit {
					r, g, b, n = r+from[j].Channel(0), g+from[j].Channel(1), b+from[j].Channel(2), n+1
				}
			}
			share := 1<<16/n + 1
			to[i] = raster.Black | raster.Colour(r*share>>16|g*share>>16<<8|b*share>>16<<16)
		}
		d.pixels.Pix = to
		d.findTones()
	}
}

// despeckle inks in the specks of paper that a poor print leaves in black areas, if there are many.
func (d *Drawing) despeckle() {
	const (
		many   = 12
		across = 0.045 // of the panel's side
		paler  = 170   // the tone that a speck is too small to reach
	)
	var specks []*face
	for i := paper + 1; i < len(d.faces); i++ {
		f := &d.faces[i]
		if geom.LongSide(f.Box) <= across*d.side+1 && !f.outer.hollow && toneOf(f.colour) < paler {
			specks = append(specks, f)
		}
	}
	if len(specks) < many {
		return
	}
	d.retouch(func() {
		for _, f := range specks {
			box, ink := f.Box.Inset(-1), raster.White
			for _, e := range f.outer.edges {
				if c := d.darkestNear(e.point(1.5)); toneOf(c) < toneOf(ink) {
					ink = c
				}
			}
			for y := box.Min.Y; y < box.Max.Y; y++ {
				for x := box.Min.X; x < box.Max.X; x++ {
					if i := y*d.tone.W + x; d.labels.Pix[i] == 0 || &d.faces[d.labels.Pix[i]] == f {
						d.pixels.Pix[i] = ink
					}
				}
			}
		}
	})
}
