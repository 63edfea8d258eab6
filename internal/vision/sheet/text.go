package sheet

import (
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/ocr"
)

// A word is marks that stand as closely as letters do. It may well be a figure, or a part of one.
type word struct {
	box   image.Rectangle
	marks []*mark
	read  func() ocr.Reading
	// line is set by [region.lines] if the word is print.
	line *line
	// text is what the word says, or "" if it does not look like print.
	text func() string
	// asLabel has the cost of reading it as each label.
	asLabel   func() *labelCosts
	isTickBox bool
}

// A line is words of print that follow one another.
type line struct {
	box   image.Rectangle
	words []*word
	text  string
	// number is the one that the line starts with, or "".
	number      string
	instruction instruction
	// inSequence is set if the line is one label or number, and the one before or after it is on the page too.
	inSequence bool
}

// The limits of a word's height, in pixels.
const (
	leastPrint = 5
	mostPrint  = 160
)

// findWords puts each mark in one word.
func (r *region) findWords() (words []*word) {
	for _, marks := range chain(r.marks, mostPrint/2, inOneWord) {
		w := &word{marks: marks}
		for _, m := range marks {
			w.box, m.word = w.box.Union(m.Box), w
		}
		w.read = sync.OnceValue(func() ocr.Reading {
			if inner := w.onButton(); inner != nil {
				return inner.read()
			}
			return ocr.Read(r.ink(w.box, r.paper))
		})
		w.text, w.asLabel = sync.OnceValue(w.findText), sync.OnceValue(w.findLabelCosts)
		words = append(words, w)
	}
	markTickBoxes(words)
	return words
}

// inOneWord reports whether two marks stand like neighbouring letters, like a letter and its dot, or like a letter
// and a ring round it.
func inOneWord(a, b *mark) bool {
	const (
		spacing = 0.3  // of the taller's height
		lowest  = 0.45 // a small letter's height, against a bracket's
		ringed  = 0.34 // likewise against a ring's
	)
	if a.Box.Dy() < b.Box.Dy() {
		a, b = b, a
	}
	tall := height(a.Box)
	switch {
	case tall > mostPrint || gap(a.Box, b.Box) > spacing*tall+1 || a.frame != nil || b.frame != nil && !b.isDotOf(a) || a.isRule() && tall > 3*leastFrame:
		return false
	case b.Box.In(a.Box):
		return height(b.Box) > ringed*tall || tall < 2*leastFrame
	}
	return b.isDotOf(a) || height(b.Box) >= lowest*tall && -gapAlong(vertical, a.Box, b.Box) >= height(b.Box)/2
}

// isDotOf reports whether a mark is the dot of an i or a question mark, or the full stop after a character.
func (m *mark) isDotOf(character *mark) bool {
	const (
		largest = 0.5 // of the character's height
		widest  = 3   // against the character's lines
	)
	box, size := character.Box, geom.LongSide(m.Box)
	pen := float64(character.Area) / (width(box) + height(box))
	switch {
	case !m.isDot() || size > min(largest*height(box), widest*pen)+1:
		return false
	case gapAlong(horizontal, box, m.Box) < 0:
		return width(box) < 1.25*height(box) && gap(box, m.Box) <= 1.2*size+1
	}
	return m.Box.Min.X > box.Min.X && math.Abs(float64(m.Box.Max.Y-box.Max.Y)) <= height(box)/4 && gap(box, m.Box) <= 3*size
}

// onButton returns the one word that is printed in a frame, if w is such a frame.
func (w *word) onButton() *word {
	if f := w.marks[0].frame; f != nil && w.box.Dy() <= mostPrint && len(f.contents().words()) == 1 {
		return f.contents().words()[0]
	}
	return nil
}

func (w *word) findText() string {
	if w.box.Dy() < leastPrint || w.box.Dy() > mostPrint || w.marks[0].frame != nil && w.onButton() == nil {
		return ""
	}
	return w.read().Text()
}

func (w *word) isUnboxedText() bool { return w.marks[0].frame == nil && w.text() != "" }

// isLegible reports whether the reader is sure that the word is print, and fairly sure of what it says.
func (w *word) isLegible() bool {
	const leastText, mostCost = 0.85, 0.6 // nats for each character
	return w.text() != "" && w.read().IsText() > leastText && w.read().Cost(w.text()) < mostCost*float64(len(w.text()))
}

// isQuestionMark reports whether the word is one question mark.
func (w *word) isQuestionMark() bool {
	const mostAspect = 1.1 // width over height, which lets in a ring round it
	if w.box.Dy() < leastPrint || width(w.box) > mostAspect*height(w.box) || len(w.marks) > 4 {
		return false
	}
	// A figure may well look like the hook, so the reader must be sure unless the dot is seen too.
	hasDot := len(w.marks) > 1 && slices.ContainsFunc(w.marks, func(m *mark) bool {
		return m.isDot() && float64(m.Box.Min.Y) > spanOf(w.box, vertical).middle()
	})
	if !hasDot && len(w.marks) > 1 && w.marks[0].Box == w.box {
		return false // a figure within another
	}
	return w.read().Cost("?")-math.Log(w.read().IsText()) < either(hasDot, 4, 0.5)
}

// findLines returns the lines of print. One letter or digit could be a figure, such as a ring or a cross, so it
// counts only beside other print, or in line with the next label.
func (r *region) findLines() (lines []line) {
	const spacing = 1.25 // of the taller's height
	words := r.words()
	firsts := make([]*mark, len(words))
	for i, w := range words {
		firsts[i] = &mark{word: w}
		firsts[i].Box = w.box
	}
	for _, marks := range chain(firsts, mostPrint, func(a, b *mark) bool {
		tall, short := max(height(a.Box), height(b.Box)), min(height(a.Box), height(b.Box))
		return gapAlong(horizontal, a.Box, b.Box) <= spacing*tall && -gapAlong(vertical, a.Box, b.Box) >= short*0.6 &&
			short >= 0.4*tall && a.word.isUnboxedText() && b.word.isUnboxedText()
	}) {
		l := &line{}
		var texts []string
		for _, m := range marks {
			l.box, l.words, texts = l.box.Union(m.Box), append(l.words, m.word), append(texts, m.word.text())
		}
		l.text = strings.Join(texts, " ")
		l.inSequence = len(marks) == 1 && hasNextLabel(l.words[0], r.wordsAround())
		if l.inSequence || hasSeveralCharacters(l.text) && l.words[0].isUnboxedText() && slices.ContainsFunc(l.words, (*word).isLegible) {
			if l.words[0].isLegible() || len(l.words) > 1 {
				l.number = numberOf(l.text)
			}
			l.instruction = instructionOf(l.text)
			for _, w := range l.words {
				w.line = l
			}
			lines = append(lines, *l)
		}
	}
	return lines
}

// hasSeveralCharacters reports whether text has a letter or digit, and another character that differs from it.
func hasSeveralCharacters(text string) bool {
	characters := []rune(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	slices.Sort(characters)
	return len(slices.Compact(characters)) > 1 && strings.ContainsFunc(text, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
}
