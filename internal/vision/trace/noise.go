package trace

import (
	"math"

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
	)
	var strays raster.Histogram
	w, tone := d.tone.W, d.tone.Pix
	for i := beside*w + beside; i < len(tone)-beside*w-beside; i += 3 {
		t, a, b := int(tone[i]), int(tone[i-step]), int(tone[i+step])
		if t > fill && min(tone[i-beside], tone[i+beside], tone[i-beside*w], tone[i+beside*w]) > math.MaxUint8/2 {
			continue
		}
		if c, e := int(tone[i-step*w]), int(tone[i+step*w]); max(t, a, b, c, e)-min(t, a, b, c, e) < line {
			strays[max(0, t-max(a, b), min(a, b)-t)]++
		}
	}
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
