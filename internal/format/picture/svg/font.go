package svg

import (
	"fmt"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/likewise/likewise/internal/geom"
)

const (
	convertText = "convert the text to paths, or " + exportIt

	// glyphUnits is the size at which outlines are loaded. It is that of the fonts' own grid, so nothing is rounded.
	glyphUnits = fixed.Int26_6(2048)
	// italicSlant is the tangent of the 11° by which the Go fonts' italics lean.
	italicSlant = 0.19
	// timesWidth narrows the letters to about the width of Times, so that words stay in the room that was left for them.
	timesWidth = 0.86
)

// A typeface stands in for the font that a file names. It is one of the Go fonts, which are about as wide as Arial or
// Courier, with DejaVu Sans for the symbols and letters that they lack.
type typeface struct {
	file  []byte
	shape transform // from the font's units to user units
}

func (s scope) typeface() typeface {
	size := s.fontSize / float64(glyphUnits)
	face := typeface{goregular.TTF, scaling(size, size)}
	family, _, _ := strings.Cut(strings.ToLower(s.inherited("font-family")), ",")
	weight := s.inherited("font-weight")
	switch family = strings.Trim(family, ` "'`); {
	case family == "symbol" || strings.Contains(family, "dings") || strings.Contains(family, "dingbats"):
		s.refuse("text in the font "+quote(family)+", whose letters stand for symbols,", convertText)
	case strings.Contains(family, "mono") || strings.Contains(family, "courier"):
		face.file = gomono.TTF
	case strings.HasPrefix(weight, "bold") || len(weight) == len("600") && weight >= "600":
		face.file = gobold.TTF
	}
	if family == "" || family == "serif" || strings.Contains(family, "times") || strings.HasSuffix(family, " serif") {
		face.shape.a *= timesWidth
	}
	if style := s.inherited("font-style"); style == "italic" || strings.HasPrefix(style, "oblique") {
		face.shape.c = -italicSlant * size
	}
	return face
}

// glyph returns the outline of a character that stands at the origin, and how far it moves the next one.
func (c *converter) glyph(s scope, face typeface, r rune) (outline path, advance float64) {
	if unicode.In(r, unicode.Cf, unicode.Variation_Selector) { // these have no shape
		return nil, 0
	}
	if unicode.In(r, unicode.Arabic, unicode.Hebrew) {
		s.refuse("text that runs from right to left", convertText)
	}
	if unicode.Is(unicode.So, r) { // shapes such as ▲ and △ must come from one font to match
		face.file = dejavusans.TTF
	}
	for _, file := range [][]byte{face.file, dejavusans.TTF} {
		f := c.font(file)
		index, _ := f.GlyphIndex(&c.fontBuffer, r)
		width, _ := f.GlyphAdvance(&c.fontBuffer, index, glyphUnits, font.HintingNone)
		if segments, err := f.LoadGlyph(&c.fontBuffer, index, glyphUnits, nil); index != 0 && err == nil {
			return glyphOutline(segments).transformed(face.shape), float64(width) * face.shape.a
		}
	}
	s.refuse(fmt.Sprintf("the character %#U", r), convertText)
	return nil, 0
}

func (c *converter) font(file []byte) *sfnt.Font {
	if c.fonts[&file[0]] == nil {
		c.fonts[&file[0]], _ = sfnt.Parse(file) // the built-in fonts are valid
	}
	return c.fonts[&file[0]]
}

// glyphOutline converts the segments of a TrueType font, which has no cubic curves.
func glyphOutline(segments sfnt.Segments) (p path) {
	var start geom.Vec
	for i, s := range segments {
		point := func(i int) geom.Vec { return geom.V(float64(s.Args[i].X), float64(s.Args[i].Y)) }
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			start = point(0)
			p.move(start)
		case sfnt.SegmentOpLineTo:
			p.line(point(0))
		default:
			p.quadratic(point(0), point(1))
		}
		if i == len(segments)-1 || segments[i+1].Op == sfnt.SegmentOpMoveTo {
			p.close(start)
		}
	}
	return p
}
