package figure

import (
	"image/color"
	"math"
)

// Distances between styles are in units of the most by which two drawings of one style differ.
const (
	// lightTolerance, out of 255, is under half the step between ten evenly spaced greys.
	lightTolerance = 12
	hueTolerance   = 28
	hatchTolerance = 14 // degrees
	// thinMarks is how much less exactly the colour of a line or pattern is measured than that of an area.
	thinMarks = 6
	// widthRatio is the most by which two drawings of one line differ in width.
	widthRatio = 1.45
	// Different is the distance between values that are plainly not the same, and have no degrees between them.
	Different = 5
)

// Lightness runs from 0 for black to 255 for white.
func Lightness(c color.NRGBA) float64 { return (float64(c.R) + 2*float64(c.G) + float64(c.B)) / 4 }

// chroma is the direction and strength of a colour's hue.
func chroma(c color.NRGBA) (x, y float64) {
	r, g, b := float64(c.R), float64(c.G), float64(c.B)
	return r - (g+b)/2, (g - b) * math.Sqrt(3) / 2
}

func colourDistance(a, b color.NRGBA) float64 {
	ax, ay := chroma(a)
	bx, by := chroma(b)
	return max(math.Abs(Lightness(a)-Lightness(b))/lightTolerance, math.Hypot(ax-bx, ay-by)/hueTolerance)
}

// Seen returns the fill as it looks on paper, where no fill is white.
func (f Fill) Seen() Fill {
	if f.Colour == (color.NRGBA{}) {
		f.Colour = White
	}
	f.Colour.A = 0xff
	return f
}

// Distance compares two fills as they look on paper.
func (f Fill) Distance(g Fill) float64 {
	d := colourDistance(f.Seen().Colour, g.Seen().Colour)
	switch {
	case f.Pattern != g.Pattern:
		return Different
	case f.Pattern == Plain:
		return d
	case f.Pattern == Hatched:
		return max(d/thinMarks, math.Abs(math.Remainder(f.Angle-g.Angle, 180))/hatchTolerance)
	}
	return d / thinMarks
}

// Distance compares two line styles. A line that cannot be seen is like any solid one.
func (l Line) Distance(m Line) float64 {
	switch {
	case l.Dashed != m.Dashed:
		return Different
	case l.Width == 0 || m.Width == 0:
		return 0
	}
	width := math.Log(l.Width/m.Width) / math.Log(widthRatio)
	return max(width*width, colourDistance(l.Colour, m.Colour)/thinMarks)
}

// Name returns a fill's everyday name, such as "hatched", "grey" or "red".
func (f Fill) Name() string {
	if f.Pattern != Plain {
		return [...]string{Hatched: "hatched", CrossHatched: "cross-hatched", Dotted: "dotted"}[f.Pattern]
	}
	return ColourName(f.Seen().Colour)
}

// hues lists each colour's name, with the hue in degrees at which the next one starts.
var hues = []struct {
	name string
	end  float64
}{{"red", 15}, {"orange", 42}, {"yellow", 70}, {"green", 170}, {"blue", 255}, {"purple", 305}, {"pink", 345}, {"red", 361}}

// ColourName returns a colour's everyday name.
func ColourName(c color.NRGBA) string {
	const black, white = 45, 243 // lightness
	x, y := chroma(c)
	switch light := Lightness(c); {
	case math.Hypot(x, y) > hueTolerance:
	case light < black:
		return "black"
	case light > white:
		return "white"
	default:
		return "grey"
	}
	hue := math.Mod(math.Atan2(y, x)*180/math.Pi+360, 360)
	i := 0
	for hue >= hues[i].end {
		i++
	}
	return hues[i].name
}

// FillNames lists all that [Fill.Name] returns.
func FillNames() []string {
	names := []string{"black", "white", "grey", "hatched", "cross-hatched", "dotted"}
	for _, h := range hues[1:] {
		names = append(names, h.name)
	}
	return names
}
