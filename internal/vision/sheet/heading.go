package sheet

import (
	"image"
	"regexp"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
)

// numbered matches the start of a line such as "12.", "(3)", "Q7" or "Question 14: Choose".
var numbered = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?i:q|question|puzzle|problem|item|no|task|exercise)[.: ]*)*[(\[#]?([1-9]\d{0,2})(?:[)\] /]|[.:](?:\D|$)|$)`)
})

// numberOf returns the number that a line starts with, or "".
func numberOf(text string) string {
	if match := numbered().FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// headings returns the lines above a puzzle or to the left of it, nearest to its top left corner first.
func (v *view) headings(box image.Rectangle) (lines []line) {
	for _, l := range v.lines {
		if v.isHeading(l, box) {
			lines = append(lines, l)
		}
	}
	distance := func(l line) int {
		return int(gap(l.box, image.Rectangle{Min: box.Min, Max: box.Min.Add(image.Pt(1, 1))}))
	}
	slices.SortStableFunc(lines, func(a, b line) int { return distance(a) - distance(b) })
	return lines
}

func (v *view) isHeading(l line, box image.Rectangle) bool {
	reach := int(1.5 * v.scale)
	isAbove := l.box.Max.Y <= box.Min.Y+2 && box.Min.Y-l.box.Max.Y < reach && l.box.Min.X < box.Max.X && l.box.Max.X > box.Min.X-reach
	isLeft := l.box.Max.X <= box.Min.X+2 && box.Min.X-l.box.Max.X < reach && gapAlong(vertical, l.box, box) < 0
	return isAbove || isLeft
}

// startsPuzzle reports whether a question's number stands after first, by the top left corner of second.
// A number that has like ones in its row is a label.
func (v *view) startsPuzzle(first, second image.Rectangle, labels []*word) bool {
	const leastNumber = 0.08 // its height, as a share of the scale: smaller marks are often misread
	return slices.ContainsFunc(v.lines, func(l line) bool {
		isBetween := (l.box.Min.Y >= first.Max.Y || l.box.Min.X >= first.Max.X) && l.box.Min.X < second.Min.X+int(v.scale/4)
		return l.number != "" && height(l.box) > leastNumber*v.scale && isBetween && v.isHeading(l, second) && !v.isLabel(l) && !slices.Contains(labels, l.words[0])
	})
}

// numbersApart reports whether two rows, one above the other, have numbers of their own in one column to their left.
// The given labels are no such numbers.
func (v *view) numbersApart(upper, lower image.Rectangle, labels []*word) bool {
	numberBy := func(row image.Rectangle) (nearest *line) {
		for i, l := range v.lines {
			if l.number != "" && l.box.Max.X <= row.Min.X && gapAlong(vertical, l.box, row) < v.scale/4 && (nearest == nil || l.box.Min.X > nearest.box.Max.X) {
				nearest = &v.lines[i]
			}
		}
		return nearest
	}
	first, second := numberBy(upper), numberBy(lower)
	return first != nil && second != nil && first.number != second.number && gapAlong(horizontal, first.box, second.box) < 0 &&
		!slices.Contains(labels, first.words[0]) && !slices.Contains(labels, second.words[0])
}

// repeatsHeading reports whether the line above first stands above second too, as the instruction of another puzzle would.
func (v *view) repeatsHeading(first, second image.Rectangle) bool {
	return first.Max.Y <= second.Min.Y && slices.ContainsFunc(v.lines, func(l line) bool {
		return len(l.words) > 2 && l.box.Min.Y >= first.Max.Y && v.isHeading(l, second) && slices.ContainsFunc(v.lines, func(other line) bool {
			return other.box.Max.Y <= first.Min.Y && sameSize(l.box, other.box, 0.02) && v.isHeading(other, first)
		})
	})
}

// isLabel reports whether a line is one short word, with another of its size near it in its row or column.
func (v *view) isLabel(l line) bool {
	return len(l.words) == 1 && slices.ContainsFunc(v.lines, func(other line) bool {
		inRow := offset(vertical, l.box, other.box) < height(l.box)/2 && gap(l.box, other.box) < widestGap*v.scale
		return len(other.words) == 1 && other.box != l.box && inRow && sameSize(l.box, other.box, 0.6) && geom.LongSide(other.box) < v.scale
	})
}

// number returns the number that is printed by the puzzle, or "".
func (l layout) number() string {
	v, box := l.view(), l.box()
	headings := v.headings(box)
	// One digit, or a number on a badge, is too like a figure to be a line of print, but not at the start of a puzzle.
	corner := image.Rectangle{Min: box.Min, Max: box.Min.Add(image.Pt(0, box.Dy()/2))}.Inset(-int(v.scale * 1.3))
	for _, w := range v.shortWords {
		if w.line == nil && w.box.In(corner) && !w.box.Overlaps(box) && w.text() != "" {
			headings = append(headings, line{box: w.box, words: []*word{w}, number: numberOf(w.text())})
		}
	}
	for _, heading := range headings {
		isLabel := slices.ContainsFunc(l.blocks(), func(b *block) bool { return slices.Contains(b.labels().words, heading.words[0]) })
		if heading.number != "" && !isLabel && !v.isLabel(heading) {
			return heading.number
		}
	}
	return ""
}
