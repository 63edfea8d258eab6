package scene

import (
	"image/color"
	"math"
)

// colourDistance is about 1 between neighbouring colour names. Light and shade
// change a colour's brightness far more than its hue, so hue counts for most.
func colourDistance(a, b color.NRGBA) float64 {
	const hueStep, saturationStep, valueStep = 30, 0.5, 0.5
	ha, sa, va := hsv(a)
	hb, sb, vb := hsv(b)
	// Hue means little near grey, and saturation little near black.
	hue := math.Abs(math.Remainder(ha-hb, 360)) * min(1, 2.5*min(sa*min(1, 3*va), sb*min(1, 3*vb)))
	saturation := sa*min(1, 3*va) - sb*min(1, 3*vb)
	return math.Sqrt(math.Pow(hue/hueStep, 2) + math.Pow(saturation/saturationStep, 2) + math.Pow((va-vb)/valueStep, 2))
}

// hsv returns the hue in degrees, and the saturation and value from 0 to 1.
func hsv(c color.NRGBA) (hue, saturation, value float64) {
	r, g, b := float64(c.R)/0xff, float64(c.G)/0xff, float64(c.B)/0xff
	if value = max(r, g, b); value > 0 {
		saturation = 1 - min(r, g, b)/value
	}
	return math.Atan2(math.Sqrt(3)*(g-b), 2*r-g-b) * 180 / math.Pi, saturation, value
}

// nearestColour returns the design's colour that is most like c, and how far off it is.
func (d *Design) nearestColour(c color.NRGBA) (index int, distance float64) {
	distance = math.Inf(1)
	for i, named := range d.Colours {
		if to := colourDistance(c, named.NRGBA()); to < distance {
			index, distance = i, to
		}
	}
	return index, distance
}
