package main

import (
	"fmt"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/ocr"
)

// A glyph is a character's outline, in units of the capitals' height, with the baseline at y = 0.
type glyph struct {
	outline shape
	advance float64
}

// A face is the glyphs of one font.
type face struct {
	glyphs  map[rune]glyph
	stem    float64 // the width of an upright stroke
	xHeight float64
	sans    bool
}

// singleStorey maps letters to the phonetic signs that have the other usual form of them.
var singleStorey = map[rune]rune{'a': 'ɑ', 'g': 'ɡ'}

func loadFaces() ([]face, error) {
	var faces []face
	for i, file := range slices.Concat(sansFiles, serifFiles) {
		f, err := parseFace(file)
		if err != nil {
			return nil, fmt.Errorf("font %d: %w", i, err)
		}
		f.sans = i < len(sansFiles)
		faces = append(faces, f)
	}
	return faces, nil
}

func parseFace(file []byte) (face, error) {
	parsed, err := sfnt.Parse(file)
	if err != nil {
		return face{}, err
	}
	characters := []rune(ocr.Alphabet)
	for _, c := range singleStorey {
		characters = append(characters, c)
	}
	f := face{glyphs: map[rune]glyph{}}
	for _, c := range characters {
		index, err := parsed.GlyphIndex(nil, c)
		if err != nil {
			return face{}, err
		}
		if index == 0 {
			continue
		}
		if f.glyphs[c], err = loadGlyph(parsed, index); err != nil {
			return face{}, err
		}
	}
	unit := 1 / f.glyphs['H'].outline.size().Y
	for c, g := range f.glyphs {
		f.glyphs[c] = glyph{g.outline.place(geom.Identity.Scaled(unit), geom.Vec{}).clockwise(), g.advance * unit}
	}
	// An H is about two and a half strokes long.
	f.stem, f.xHeight = f.glyphs['H'].outline.area()/2.6, f.glyphs['x'].outline.size().Y
	return f, nil
}

// loadGlyph returns a glyph in units of the em, with its curves flattened.
func loadGlyph(f *sfnt.Font, index sfnt.GlyphIndex) (glyph, error) {
	const (
		em        = fixed.Int26_6(1 << 14)
		pieces    = 6     // to a curve
		tolerance = 0.004 // a fifth of a pixel in the largest sample
	)
	advance, err := f.GlyphAdvance(nil, index, em, font.HintingNone)
	if err != nil {
		return glyph{}, err
	}
	segments, err := f.LoadGlyph(nil, index, em, nil)
	if err != nil {
		return glyph{}, err
	}
	var outline shape
	for _, s := range segments {
		var controls []geom.Vec
		for _, p := range s.Args[:max(1, int(s.Op))] { // an operator's number is its degree
			controls = append(controls, geom.V(float64(p.X), float64(p.Y)).Times(1/float64(em)))
		}
		if s.Op == sfnt.SegmentOpMoveTo {
			outline = append(outline, geom.Polygon(controls[0]))
			continue
		}
		path := &outline[len(outline)-1]
		controls = slices.Insert(controls, 0, path.Points[len(path.Points)-1])
		for i := range pieces {
			path.Points = append(path.Points, bezier(controls, float64(i+1)/pieces))
		}
	}
	for i, path := range outline {
		outline[i] = path.Simplify(tolerance)
	}
	return glyph{outline, float64(advance) / float64(em)}, nil
}

// bezier returns a point of a curve, by de Casteljau's algorithm.
func bezier(controls []geom.Vec, t float64) geom.Vec {
	p := slices.Clone(controls)
	for n := len(p) - 1; n > 0; n-- {
		for i := range n {
			p[i] = p[i].Lerp(p[i+1], t)
		}
	}
	return p[0]
}
