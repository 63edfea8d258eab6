package sketch

import (
	"image/color"
	"math/rand/v2"
)

// A Style is a kind of picture.
type Style struct {
	Name string
	vary func(*Look, *rand.Rand) // turns a plain look into one of this kind
}

// Styles lists every style, the plainest first.
var Styles = []Style{
	{Name: "plain"},
	{"dark", func(l *Look, rng *rand.Rand) { l.Background, l.Ink = tint(rng, 0, 60), tint(rng, 190, 255) }},
	{"colour", colour},
	{"transparent", func(l *Look, rng *rand.Rand) { l.Background, l.Ink = color.Transparent, tint(rng, 0, 90) }},
	{"ruled", func(l *Look, rng *rand.Rand) {
		l.LineWidth, l.Frame, l.LineInk = between(rng, 1, 3), chance(rng, 0.6), tint(rng, 0, 40)
		if chance(rng, 0.5) {
			l.LineInk = tint(rng, 130, 190)
		}
	}},
	{"photo", func(l *Look, rng *rand.Rand) {
		l.Width = 300 + rng.IntN(120)
		l.Background, l.Ink = tint(rng, 215, 245), tint(rng, 15, 70)
		l.Light, l.Noise, l.Skew = between(rng, 0.15, 0.4), between(rng, 0.008, 0.025), between(rng, 0.5, 2)
		l.Margin = between(rng, 0.02, 0.06)
		if chance(rng, 0.5) {
			l.LineWidth, l.Frame = between(rng, 1.2, 2.5), true
		}
	}},
	{"margin", func(l *Look, rng *rand.Rand) {
		// Only a frame tells a reader where a board inside a wide margin lies.
		l.Margin, l.LineWidth, l.Frame = between(rng, 0.06, 0.15), between(rng, 1, 2.5), true
	}},
	{"small", func(l *Look, rng *rand.Rand) { l.Width, l.Pen = 64, between(rng, 0.07, 0.09) }},
	{"wide", func(l *Look, rng *rand.Rand) {
		l.Height = l.Width
		l.Width = int(float32(l.Height) * between(rng, 1.3, 1.8))
	}},
	{"mixed", func(l *Look, rng *rand.Rand) { l.Resize = between(rng, 0.4, 0.8) }},
}

// Look chooses how the pictures of one task look.
func (s Style) Look(rng *rand.Rand) Look {
	l := Look{
		Width:  3 * (56 + rng.IntN(45)),
		Scale:  between(rng, 0.58, 0.74),
		Pen:    between(rng, 0.045, 0.085),
		Jitter: between(rng, 0.01, 0.06),
	}
	if s.vary != nil {
		s.vary(&l, rng)
	}
	return l
}

// colour chooses a strong ink on a pale background, or now and then the reverse.
func colour(l *Look, rng *rand.Rand) {
	c := [3]uint8{uint8(rng.IntN(60)), uint8(rng.IntN(110)), uint8(110 + rng.IntN(90))}
	rng.Shuffle(len(c), func(i, j int) { c[i], c[j] = c[j], c[i] })
	l.Background, l.Ink = tint(rng, 190, 255), color.RGBA{c[0], c[1], c[2], 255}
	if chance(rng, 0.25) {
		l.Background, l.Ink = l.Ink, l.Background
	}
}

// tint is an opaque colour with each channel from lo to hi.
func tint(rng *rand.Rand, lo, hi int) color.Color {
	channel := func() uint8 { return uint8(lo + rng.IntN(hi-lo+1)) }
	return color.RGBA{channel(), channel(), channel(), 255}
}
