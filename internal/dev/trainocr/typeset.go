package main

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

// typeset sets text in a random variation of a face. The unit is the height of a capital.
func typeset(r random, f face, text string) (line shape) {
	var (
		bolder   = f.stem * r.between(-0.14, 0.2)
		tracking = r.between(-0.06, 0.08) + 2*bolder
		xHeight  = f.xHeight * r.between(0.9, 1.1)
		wobble   = pick(r, 0, 0.01, 0.02, 0.035)
		penShare = 0.0
	)
	if f.sans {
		penShare = pick(r, 0, 0, 0.4, 0.9)
	}
	if r.chance(0.05) {
		tracking += r.between(0, 0.2)
	}
	if text == "::" {
		tracking += r.between(-0.05, 0.3)
	}
	x := 0.0
	for _, c := range text {
		g := f.glyphs[c]
		if other, ok := f.glyphs[singleStorey[c]]; ok && r.chance(0.2) {
			g = other
		}
		if penForms[c] != nil && (r.chance(penShare) || f.sans && c == '1' && r.chance(0.5)) {
			g = penGlyph(r, c, min(f.stem, 0.2))
		}
		line = append(line, g.outline.grown(bolder).warp(wave(r, wobble)).place(geom.Identity, geom.V(x, 0))...)
		x += g.advance + tracking
	}
	width, slant := r.scale(0.78, 1.18), 0.0
	if r.chance(0.12) {
		slant = r.between(-0.05, 0.22)
	}
	return line.warp(func(v geom.Vec) geom.Vec {
		// Move the middle of the letters, and leave the baseline and the capitals' tops.
		if h := -v.Y; h > 0 && h < 1 {
			v.Y -= (xHeight - f.xHeight) * min(h/f.xHeight, (1-h)/(1-f.xHeight))
		}
		return geom.V(v.X*width-slant*v.Y, v.Y)
	})
}

// wave returns a smooth random distortion, which moves no point by more than most along an axis.
func wave(r random, most float64) func(geom.Vec) geom.Vec {
	const frequency = 5 // radians to a capital's height
	a, b := geom.Polar(frequency, r.within(180)), geom.Polar(frequency, r.within(180))
	phaseX, phaseY := r.within(math.Pi), r.within(math.Pi)
	return func(v geom.Vec) geom.Vec {
		if most == 0 {
			return v
		}
		return v.Add(geom.V(math.Sin(a.Dot(v)+phaseX), math.Sin(b.Dot(v)+phaseY)).Times(most))
	}
}

// enclose puts a shape of about unit height in a ring or a box, or cuts it out of a solid one.
func enclose(r random, inner shape) shape {
	size := inner.size()
	radius := max(size.Length()/2+0.1, r.between(0.75, 1.25))
	// An exponent of 2 gives a circle, and higher ones a square with ever sharper corners.
	exponent, width := pick(r, 2, 2, 2, 2, 5, 10, 100.0), pick(r, 1, 1, 1, r.between(0.9, 1.4))
	edge := geom.Regular(32).Map(func(v geom.Vec) geom.Vec {
		v = v.Times(radius / math.Pow(math.Pow(math.Abs(v.X), exponent)+math.Pow(math.Abs(v.Y), exponent), 1/exponent))
		return geom.V(v.X*width, v.Y)
	})
	inner = inner.centred(1).place(geom.Identity, geom.V(r.within(0.06), r.within(0.14)))
	if r.chance(0.35) {
		return append(inner.reversed(), edge)
	}
	return slices.Concat(inner, stroke(r.scale(0.04, 0.17), edge))
}
