package sheet

import (
	"image"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/task"
)

// An instruction is the set of forms that a line of English speaks of, with a bit for each.
type instruction uint8

// anyQuestion has the forms in which a figure is missing.
const anyQuestion = instruction(1<<task.Analogy | 1<<task.Matrix | 1<<task.Series)

// stems has the beginnings of the words that name forms.
var stems = map[instruction][]string{
	1 << task.Analogy: {"analog", "pair", "relat"},
	1 << task.Matrix:  {"matri", "grid"},
	1 << task.Series:  {"series", "sequence", "next", "continu"},
	1 << task.Odd:     {"odd", "differ", "unlike", "belong"},
}

// missingStems has those of the words that say only that a figure is missing.
var missingStems = []string{"complet", "missing", "replace"}

func instructionOf(text string) (forms instruction) {
	words := strings.Fields(strings.ToLower(text))
	mentions := func(stem string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, stem) })
	}
	for form, list := range stems {
		if slices.ContainsFunc(list, mentions) {
			forms |= form
		}
	}
	if slices.ContainsFunc(missingStems, mentions) && forms&anyQuestion == 0 {
		// "Belongs in the missing square" asks for no odd one out.
		return anyQuestion
	}
	return forms
}

// allows reports whether the instruction speaks of one of the forms, or of none at all.
func (i instruction) allows(forms instruction) bool { return i == 0 || i&forms > 0 }

// only reports whether the instruction speaks of a form, and of no other.
func (i instruction) only(form task.Form) bool { return i == 1<<form }

// instruction returns the nearest one above a puzzle. A line in another column counts only if none is over the puzzle.
func (v *view) instruction(box image.Rectangle) (nearest instruction) {
	const otherColumn = 1 << 20 // pixels, which is further than any line
	least := 2.0 * otherColumn
	for _, l := range v.lines {
		distance := float64(box.Min.Y-l.box.Max.Y) + either(gapAlong(horizontal, l.box, box) > v.scale, otherColumn, 0.0)
		if l.instruction != 0 && l.box.Max.Y <= box.Min.Y+blur && distance < least {
			nearest, least = l.instruction, distance
		}
	}
	return nearest
}
