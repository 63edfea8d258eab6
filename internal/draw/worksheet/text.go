package worksheet

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/likewise/likewise/internal/geom"
)

const (
	inch  = 25.4
	point = inch / 72
)

// A typeface is a TrueType font, which is parsed when it is first used.
type typeface struct {
	weight string // as CSS names it
	file   []byte
	once   sync.Once
	parsed *sfnt.Font
}

var (
	regular = &typeface{weight: "normal", file: goregular.TTF}
	bold    = &typeface{weight: "bold", file: gobold.TTF}
)

func (t *typeface) font() *sfnt.Font {
	t.once.Do(func() { t.parsed = must(sfnt.Parse(t.file)) })
	return t.parsed
}

// must takes the result of reading one of the built-in fonts, which cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// glyph is zero for a character that the font lacks.
func (t *typeface) glyph(r rune) sfnt.GlyphIndex { return must(t.font().GlyphIndex(nil, r)) }

// A style is a typeface at a size.
type style struct {
	*typeface
	points float64
}

// leading is the distance between the baselines of a paragraph.
func (s style) leading() float64 { return 1.3 * s.points * point }

func (s style) width(text string) float64 {
	const em = 2048 // any size would do, as there is no hinting
	var sum fixed.Int26_6
	for _, r := range text {
		sum += must(s.font().GlyphAdvance(nil, s.glyph(r), em, font.HintingNone))
	}
	return float64(sum) / em * s.points * point
}

// wrap breaks text into lines of at most a width: between words, or within one that is longer than a line.
func (s style) wrap(text string, width float64) (lines []string) {
	for text != "" {
		end, used := len(text), 0.0
		for i, r := range text {
			if used += s.width(string(r)); used > width && i > 0 && r != ' ' {
				if end = strings.LastIndexByte(text[:i], ' '); end <= 0 {
					end = i
				}
				break
			}
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return lines
}

// An anchor is the point of a line of text by which it is placed, as a share of its width.
type anchor float64

const (
	start  anchor = 0
	middle anchor = 0.5
	end    anchor = 1
)

// A label is one line of black text.
type label struct {
	style
	words string
	// at is on the baseline.
	at     geom.Vec
	anchor anchor
}

// origin returns the left end of the baseline.
func (l label) origin() geom.Vec { return l.at.Sub(geom.V(float64(l.anchor)*l.width(l.words), 0)) }

// tidy puts text on one line, and joins accents to their letters, since the fonts have only the joined forms.
func tidy(text string) string { return norm.NFC.String(strings.Join(strings.Fields(text), " ")) }

// maxTitle, in characters, leaves room for the tallest puzzle below the widest title.
const maxTitle = 120

func checkTitle(title string) error {
	if !utf8.ValidString(title) {
		return errors.New("the title is not UTF-8 text")
	}
	if n := utf8.RuneCountInString(title); n > maxTitle {
		return fmt.Errorf("the title has %d characters, and there is room for %d", n, maxTitle)
	}
	for _, r := range title {
		if !unicode.IsGraphic(r) || bold.glyph(r) == 0 {
			return fmt.Errorf("the title has %q (%[1]U), which the sheet's font lacks (it has most Latin, Greek and Cyrillic letters)", r)
		}
	}
	return nil
}
