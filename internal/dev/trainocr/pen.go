package main

import (
	"strings"

	"github.com/likewise/likewise/internal/geom"
)

// penForms are forms of characters that are common in print, and that the fonts lack: a 1 with no foot, an open 4,
// the round letters of schoolbooks. A form is strokes, parted by commas. A stroke is the control points of a
// curve, each a digit for x and a digit for y. The baseline is at y = 0, and a capital's top at y = 8.
var penForms = map[rune][]string{
	'1': {"06 38, 38 30", "05 27 38, 38 30", "07 28, 28 20", "08 28, 28 20", "06 28, 28 20, 00 40"},
	'2': {"06 08 58 55 00, 00 50", "07 28 58 55 02 00, 00 50"},
	'3': {"08 58, 58 25, 25 55 50 10 01", "07 18 58 55 24, 24 54 50 10 01"},
	'4': {"18 02, 02 62, 45 40", "38 02, 02 62, 45 40", "08 03, 03 53, 48 40", "48 02, 02 62, 48 40"},
	'5': {"58 18, 18 04, 04 25 55 50 10 01"},
	'6': {"48 15 03 00 50 55 15 03", "48 08 00 50 55 15 03"},
	'7': {"08 58, 58 10", "08 58, 58 34 20"},
	'8': {"34 05 08 58 55 24 03 00 50 53 24"},
	'9': {"10 43 55 58 08 03 43 55", "56 58 08 04 44 56, 58 50"},
	'?': {
		"06 08 58 55 24 22", "07 28 58 55 34 24, 24 22", "07 18 48 44 14, 14 12", "06 08 58 55 14 12 42 43",
		"08 38 57 55 23 22", "07 28 58 54 24, 24 22", "06 08 48 45 24 22",
	},
	'a': {"54 46 06 00 40 52, 56 50", "55 36 05 00 30 52, 56 51 60", "64 56 06 00 50 62, 66 60", "15 26 56 53 50, 53 03 00 40 52"},
	'b': {"08 00, 04 16 66 60 10 02", "08 00, 04 26 56 50 20 01"},
	'c': {"55 46 06 00 40 51"},
	'd': {"68 60, 64 56 06 00 50 62", "58 50, 55 36 06 00 30 51"},
	'e': {"03 63, 63 66 06 00 40 61", "02 54, 54 46 06 00 40 51"},
	'f': {"48 18 15 10, 05 45", "38 18 16 10, 05 35"},
	'h': {"08 00, 03 16 56 53 50"},
	't': {"28 20, 06 46", "18 13 10 40, 06 46"},
	'u': {"06 03 00 50 53 56"},
	'A': {"00 38, 38 60, 13 53", "00 48, 48 80, 12 72"},
	'B': {"00 08, 08 48 58 55 34 04, 04 44 64 60 30 00"},
	'C': {"77 58 08 00 50 71", "66 68 28 03 00 40 62"},
	'D': {"00 08, 08 38 77 71 30 00", "00 08, 08 66 60 20 00"},
	'E': {"00 08, 08 48, 04 44, 00 40"},
	'F': {"00 08, 08 48, 04 44"},
	'G': {"77 58 08 00 70 74, 74 44", "67 58 08 00 50 61, 61 64, 64 34"},
	'I': {"28 20, 08 48, 00 40"},
	'J': {"48 43 40 00 02"},
	'Q': {"48 08 00 80 88 48, 43 80"},
}

// penGlyph draws one of a character's forms, a little differently each time, with a pen of some width.
func penGlyph(r random, c rune, width float64) glyph {
	const bearing = 0.08
	unit := (1 - width) / 8
	at := func(x, y float64) geom.Vec { return geom.V(bearing+width/2+x*unit, -width/2-y*unit) }
	var paths []geom.Path
	for s := range strings.SplitSeq(pick(r, penForms[c]...), ",") {
		var controls []geom.Vec
		for p := range strings.FieldsSeq(s) {
			controls = append(controls, at(float64(p[0]-'0')+r.within(0.15), float64(p[1]-'0')+r.within(0.15)))
		}
		paths = append(paths, smooth(geom.Polyline(controls...)))
	}
	outline := stroke(width, paths...)
	if c == '?' {
		// The hook is raised clear of its dot.
		radius := width * r.between(0.5, 0.8)
		outline = outline.place(geom.Identity, geom.V(0, -radius))
		outline = append(outline, geom.Regular(10).Place(geom.Identity.Scaled(radius), geom.V(at(r.between(1.5, 2.3), 0).X, -radius/2)))
	}
	return glyph{outline, geom.Bounds(outline...).Max.X + bearing}
}
