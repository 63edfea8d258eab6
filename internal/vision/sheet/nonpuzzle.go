package sheet

import (
	"slices"
	"strings"
	"unicode"

	"github.com/likewise/likewise/internal/geom"
)

// Much that is no puzzle stands in regular rows, and so scores like one: paragraphs, a table of answers or of
// contents, bubbles to fill in, and the shapes that adorn a cover.

// withoutNonPuzzles removes such things from the layouts that were chosen for a page.
func withoutNonPuzzles(chosen []layout, opts Options) []layout {
	chosen = slices.DeleteFunc(chosen, layout.isPrint)
	if opts.InDocument && len(chosen) == 1 && chosen[0].isOrnament() {
		return nil
	}
	return chosen
}

// isAnnounced reports whether a question mark, labels or an instruction say that the layout is a puzzle.
func (l layout) isAnnounced() bool { return l.isPlain() || l.view().instruction(l.box()) != 0 }

// isOrnament reports whether the layout is a few shapes of which only their spacing makes an odd one out.
func (l layout) isOrnament() bool {
	return l.question == nil && !l.choices.framed && !l.isAnnounced() && l.number() == ""
}

// isPrint reports whether most of a layout's figures are print. Letters may be the figures of a puzzle,
// but then it has a question mark, or is announced and has them larger than a page's text.
func (l layout) isPrint() bool {
	if l.question != nil && l.question.blankKind() == questionMark {
		return false
	}
	var figures, printed int
	isAnnounced := l.isAnnounced()
	for _, b := range l.blocks() {
		for _, g := range b.groups {
			marks := g.marks
			if g.frame != nil {
				marks = nil
				for _, w := range g.frame.contents().words() {
					marks = append(marks, w.marks...)
				}
			}
			if len(marks) == 0 {
				continue
			}
			figures++
			isSmall := mostAcross*height(extent(marks)) < geom.LongSide(g.region.Bounds())
			if b.view.isInSentence(g) || isSmall && isDottedLine(marks) || (isSmall || !isAnnounced) && areCharacters(marks) {
				printed++
			}
		}
	}
	return 2*printed > figures
}

// isInSentence reports whether a line of several words runs into a group that has no frame.
func (v *view) isInSentence(g *group) bool {
	return g.frame == nil && slices.ContainsFunc(v.lines, func(l line) bool { return len(l.words) > 2 && l.box.Overlaps(g.box) })
}

// isDottedLine reports whether marks are a piece of one, such as leads to a page's number.
func isDottedLine(marks []*mark) bool {
	const leastDots, leastAspect = 5, 8
	box := extent(marks)
	return len(marks) >= leastDots && width(box) >= leastAspect*height(box)
}

// areCharacters reports whether all the marks are legible, and are more than rings, crosses and bars.
func areCharacters(marks []*mark) bool {
	const shapeLike = "oO0xXlI1"
	isUnlikeShapes := func(c rune) bool {
		return (unicode.IsLetter(c) || unicode.IsDigit(c)) && !strings.ContainsRune(shapeLike, c)
	}
	return !slices.ContainsFunc(marks, func(m *mark) bool { return !m.word.isLegible() }) &&
		slices.ContainsFunc(marks, func(m *mark) bool {
			return hasSeveralCharacters(m.word.text()) || strings.ContainsFunc(m.word.text(), isUnlikeShapes)
		})
}
