package svg

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/geom"
)

// maxCharacters bounds the text that is drawn, whose outlines take some 2 KB a character. A full page has 5,000.
const maxCharacters = 50_000

// A character is one of a text element's, as it is laid out.
type character struct {
	rune
	span     *span
	x, y     *float64 // where the file puts it, if it does
	shift    geom.Vec // from the end of the one before
	degrees  *float64
	outline  path
	advance  float64
	position geom.Vec
}

// A span is a text or tspan element.
type span struct {
	scope
	face    typeface
	drop    float64 // of the baseline below the stated position
	spacing float64 // after each letter
}

func (c *converter) text(s scope) extent {
	if mode := s.inherited("writing-mode"); strings.HasPrefix(mode, "tb") || strings.HasPrefix(mode, "vertical") {
		s.refuse("vertical text", convertText)
	}
	characters := c.appendCharacters(nil, s, 0)
	if last := len(characters) - 1; last >= 0 && characters[last].rune == ' ' && !characters[last].span.keepsSpace() {
		characters = characters[:last]
	}
	layOut(characters)

	var drawn extent
	var outlines []path // of each run of characters in one span
	var spans []*span
	for i, ch := range characters {
		if i == 0 || ch.span != characters[i-1].span {
			outlines, spans = append(outlines, nil), append(spans, ch.span)
		}
		t := translation(ch.position.Add(geom.V(0, ch.span.drop)))
		if ch.degrees != nil {
			t = t.times(rotation(*ch.degrees * math.Pi / 180))
		}
		outline := append(ch.outline, ch.span.decoration(ch.advance)...).transformed(t)
		outlines[len(outlines)-1] = append(outlines[len(outlines)-1], outline...)
		drawn = drawn.with(outline.extent()...)
	}
	for i, outline := range outlines {
		c.shape(spans[i].scope, outline, drawn.box())
	}
	return drawn
}

// appendCharacters adds those of a text or tspan element, whose parent's baseline is shifted down by drop.
func (c *converter) appendCharacters(all []character, s scope, drop float64) []character {
	drop += s.baselineShift()
	sp := &span{s, s.typeface(), drop + s.baselineDrop(), s.length(s.inherited("letter-spacing"), s.fontSize)}
	keepsSpace, start := s.keepsSpace(), len(all)
	for _, e := range s.children {
		switch e.name {
		case "tspan", "a":
			if inner := c.newScope(e, s); inner.own("display") != "none" {
				all = c.appendCharacters(all, inner, drop)
			}
		case "textPath", "tref":
			s.refuse("text in a "+e.name, convertText)
		}
		for _, r := range e.text {
			if r == '\n' || r == '\r' || r == '\t' {
				r = ' '
			}
			if r == ' ' && !keepsSpace && (len(all) == 0 || all[len(all)-1].rune == ' ') || c.stopped() {
				continue
			}
			if c.characters++; c.characters > maxCharacters {
				s.refuse(fmt.Sprintf("more than %d characters", maxCharacters), exportIt)
			}
			outline, advance := c.glyph(s, sp.face, r)
			if r == ' ' {
				advance += s.length(s.inherited("word-spacing"), s.fontSize)
			}
			all = append(all, character{rune: r, span: sp, outline: outline, advance: advance + sp.spacing})
		}
	}
	s.place(all[start:])
	return all
}

func (s scope) keepsSpace() bool {
	return s.inherited("space") == "preserve" || strings.HasPrefix(s.inherited("white-space"), "pre")
}

// place gives characters the positions and the length that s states, unless a span inside it has stated others.
func (s scope) place(characters []character) {
	xs, ys := s.lengths(s.attr("x"), s.viewport.X), s.lengths(s.attr("y"), s.viewport.Y)
	dxs, dys := s.lengths(s.attr("dx"), s.viewport.X), s.lengths(s.attr("dy"), s.viewport.Y)
	angles := s.lengths(s.attr("rotate"), 0)
	natural := 0.0
	for i := range characters {
		ch := &characters[i]
		ch.x, ch.y = cmp.Or(ch.x, item(xs, i)), cmp.Or(ch.y, item(ys, i))
		ch.degrees = cmp.Or(ch.degrees, item(angles, min(i, len(angles)-1)))
		ch.shift.X = cmp.Or(ch.shift.X, *cmp.Or(item(dxs, i), new(float64)))
		ch.shift.Y = cmp.Or(ch.shift.Y, *cmp.Or(item(dys, i), new(float64)))
		natural += ch.advance
	}
	stated := s.length(s.attr("textLength"), s.viewport.X)
	if stated <= 0 || natural <= 0 {
		return
	}
	// Letters are narrowed to fit even where only spacing is asked for, because they are not those of the file's font.
	k := stated / natural
	for i := range characters {
		characters[i].advance *= k
		if k < 1 || s.attr("lengthAdjust") == "spacingAndGlyphs" {
			characters[i].outline = characters[i].outline.transformed(scaling(k, 1))
		}
	}
}

// item returns the address of an item of a list, or nil if there is no such item.
func item(list []float64, i int) *float64 {
	if i < 0 || i >= len(list) {
		return nil
	}
	return &list[i]
}

// layOut sets the positions. A character with a stated position starts a chunk, and each chunk is anchored by itself.
func layOut(characters []character) {
	var pen geom.Vec
	for len(characters) > 0 {
		length := 1 + slices.IndexFunc(characters[1:], func(ch character) bool { return ch.x != nil || ch.y != nil })
		chunk := characters[:cmp.Or(length, len(characters))]
		characters = characters[len(chunk):]

		pen = geom.V(*cmp.Or(chunk[0].x, &pen.X), *cmp.Or(chunk[0].y, &pen.Y))
		for i := range chunk {
			chunk[i].position = pen.Add(chunk[i].shift)
			pen = chunk[i].position.Add(geom.V(chunk[i].advance, 0))
		}
		share := map[string]float64{"middle": 0.5, "end": 1}[chunk[0].span.inherited("text-anchor")]
		back := share * (pen.X - chunk[0].position.X)
		for i := range chunk {
			chunk[i].position.X -= back
		}
	}
}

// baselineDrop returns how far the baseline is below the line that y stands for, by the proportions of Arial.
func (s scope) baselineDrop() float64 {
	line := s.own("alignment-baseline")
	if line == "" || line == "auto" || line == "baseline" {
		line = s.inherited("dominant-baseline")
	}
	return s.fontSize * map[string]float64{
		"middle": 0.26, "central": 0.35, "mathematical": 0.45, "hanging": 0.72,
		"text-before-edge": 0.9, "before-edge": 0.9, "text-top": 0.9,
		"text-after-edge": -0.21, "after-edge": -0.21, "text-bottom": -0.21, "ideographic": -0.21,
	}[line]
}

// baselineShift returns how far a subscript or a superscript is moved down.
func (s scope) baselineShift() float64 {
	switch shift := s.own("baseline-shift"); shift {
	case "baseline":
		return 0
	case "sub":
		return 0.3 * s.fontSize
	case "super":
		return -0.5 * s.fontSize
	default:
		return -s.length(shift, s.fontSize)
	}
}

// decoration returns the lines under, through and over a character of the given width.
func (s scope) decoration(width float64) (lines path) {
	asked := s.inherited("text-decoration") + s.inherited("text-decoration-line")
	for i, name := range []string{"underline", "line-through", "overline"} {
		if top := [...]float64{0.1, -0.3, -0.9}[i]; strings.Contains(asked, name) {
			lines = append(lines, rectangle(boxAt(geom.V(0, top*s.fontSize), geom.V(width, 0.07*s.fontSize)))...)
		}
	}
	return lines
}
