package scene

import (
	"image/color"
	"math"
	"slices"
)

// colourDistance is about 1 between neighbouring colour names. Light and shade
// change a colour's brightness far more than its hue, so hue counts for most.
// A little saturation is enough to tell a colour from grey, and more adds little.
func colourDistance(a, b color.NRGBA) float64 {
	const hueStep, saturationStep, valueStep, dull = 30, 0.6, 0.6, 0.25
	ha, sa, va := hsv(a)
	hb, sb, vb := hsv(b)
	// Hue means little near grey, and saturation little near black.
	sa, sb = sa*min(1, 9*va*va), sb*min(1, 9*vb*vb)
	hue := math.Remainder(ha-hb, 360) * min(1, min(sa, sb)/dull) / hueStep
	saturation := (1 + dull) * (sa/(sa+dull) - sb/(sb+dull)) / saturationStep
	value := (va - vb) / valueStep
	return math.Sqrt(hue*hue + saturation*saturation + value*value)
}

// hsv returns the hue in degrees, and the saturation and value from 0 to 1.
func hsv(c color.NRGBA) (hue, saturation, value float64) {
	r, g, b := float64(c.R)/0xff, float64(c.G)/0xff, float64(c.B)/0xff
	value = max(r, g, b)
	if value > 0 {
		saturation = 1 - min(r, g, b)/value
	}
	return math.Atan2(math.Sqrt(3)*(g-b), 2*r-g-b) * 180 / math.Pi, saturation, value
}

// A colourMatch holds the distance from one colour to each of the design's named colours.
type colourMatch struct {
	distances []float64
	nearest   int
}

func (d *Design) matchColour(c color.NRGBA) *colourMatch {
	const white, narrow = 230, 1.4 // few colours are called white: silver is called grey
	n := new(colourMatch)
	for i, named := range d.Colours {
		distance := colourDistance(c, named.NRGBA())
		if slices.Min(named.RGB[:]) >= white {
			distance *= narrow
		}
		n.distances = append(n.distances, distance)
		if distance < n.distances[n.nearest] {
			n.nearest = i
		}
	}
	return n
}

func (t *interpretation) colourMatch(c color.NRGBA) *colourMatch {
	if t.colourMatches[c] == nil {
		t.colourMatches[c] = t.matchColour(c)
	}
	return t.colourMatches[c]
}

// relative returns the distance to a named colour, scaled so that those nearly as
// good as the nearest are within 1.
func (n *colourMatch) relative(name int) float64 {
	const margin = 0.25
	return n.distances[name] / (n.distances[n.nearest] + margin)
}

// discountTint handles translucent tints. They let an object's own colour through,
// so one tint can take two objects to colours with different names. If a choice differs
// from its query in RGB just as an example's output differs from its input, the choice
// is taken to have that output's colour.
func (r *segmentation) discountTint() {
	const visible, slack = 30, 0.25 // the least change in RGB that counts, and the share by which two changes may differ
	change := func(from, to *observation) [3]float64 {
		a, b := from.look.Colour, to.look.Colour
		return [3]float64{float64(b.R) - float64(a.R), float64(b.G) - float64(a.G), float64(b.B) - float64(a.B)}
	}
	distance := func(a, b [3]float64) float64 { return math.Hypot(math.Hypot(a[0]-b[0], a[1]-b[1]), a[2]-b[2]) }
	for q, choices := range r.Choices {
		query := r.Queries[q]
		if len(choices) == 0 || !query.uniform() {
			continue
		}
		for i, in := range r.Inputs {
			out := r.Outputs[i]
			if !in.uniform() || !out.uniform() {
				continue
			}
			newShapes := change(in.observations[0], out.observations[0])
			length := distance(newShapes, [3]float64{})
			for _, choice := range choices {
				for _, seen := range choice.observations {
					if length > visible && distance(change(query.observations[0], seen), newShapes) < slack*length {
						seen.colour = out.observations[0].colour
					}
				}
			}
		}
	}
}

// uniform reports whether a picture has objects, all of about one colour.
func (v view) uniform() bool {
	return v.picture != nil && len(v.observations) > 0 &&
		!slices.ContainsFunc(v.observations, func(seen *observation) bool { return colourDistance(seen.colour, v.observations[0].colour) > samePaint })
}

// shade returns a named colour as the examples' pictures show it, or else as the design defines it.
func (t *interpretation) shade(name int) color.NRGBA {
	shade, least := t.Colours[name].NRGBA(), math.Inf(1)
	for _, v := range t.Outputs {
		for _, seen := range v.observations {
			if n := t.colourMatch(seen.colour); v.picture != nil && n.relative(name) <= 1 && n.distances[name] < least {
				shade, least = seen.colour, n.distances[name]
			}
		}
	}
	return shade
}

// nearestColour returns the design's colour that is most like c, and how far off it is.
func (d *Design) nearestColour(c color.NRGBA) (index int, distance float64) {
	if len(d.Colours) == 0 {
		return -1, math.Inf(1)
	}
	n := d.matchColour(c)
	return n.nearest, n.distances[n.nearest]
}
