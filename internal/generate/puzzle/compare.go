package puzzle

import (
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

// Figures are compared as they would be drawn on a small panel.
const (
	proofSide = 96 // pixels
	// Two pixels differ if some channel does by this much. The closest fills are 60 apart.
	leastContrast = 50
	// Two figures differ visibly if this many pixels do. The smallest dot covers about 40.
	leastPixels = 30
)

// A proof is the pixels of a figure on a small panel.
type proof []uint8

func newProof(f figure.Figure) proof { return proofAt(proofSide, f) }

func proofAt(side int, f figure.Figure) proof {
	canvas := lineart.NewCanvas(side)
	canvas.Draw(f)
	return canvas.Picture.Pix
}

// distance counts the pixels that differ.
func (a proof) distance(b proof) (pixels int) {
	gap := func(i int) uint8 { return max(a[i], b[i]) - min(a[i], b[i]) }
	for i := 0; i < len(a); i += 4 {
		if max(gap(i), gap(i+1), gap(i+2)) >= leastContrast {
			pixels++
		}
	}
	return pixels
}

func (a proof) resembles(b proof) bool { return a.distance(b) < leastPixels }

func alike(a, b figure.Figure) bool { return newProof(a).resembles(newProof(b)) }

// allDiffer reports whether every two of the figures differ visibly.
func allDiffer(figures []figure.Figure) bool {
	var proofs []proof
	for _, f := range figures {
		next := newProof(f)
		if slices.ContainsFunc(proofs, next.resembles) {
			return false
		}
		proofs = append(proofs, next)
	}
	return true
}

// legible reports whether a figure exists, and has no black or patterned part that merges with one like it behind.
// In a clear design, no pattern lies on black either, where the edge of its shape would be lost.
func (d *design) legible(f figure.Figure) bool {
	for i, back := range f {
		for _, front := range f[i+1:] {
			bothBlack := back.Fill == black.value && front.Fill == black.value
			bothPatterned := back.Fill.Pattern != figure.Plain && front.Fill.Pattern != figure.Plain
			onBlack := d.Clear && back.Fill == black.value && front.Fill.Pattern != figure.Plain
			if (bothBlack || bothPatterned || onBlack) && overlaps(back, front) {
				return false
			}
		}
	}
	return f != nil
}

// overlaps reports whether front covers some of back, and does not merely share an edge with it.
func overlaps(back, front figure.Part) bool {
	front.Size *= 0.95
	return slices.ContainsFunc(front.Paths()[0].Sample(24), back.Contains)
}

// figures draws the states, and reports whether all are legible.
func (d *design) figures(states ...state) (all []figure.Figure, ok bool) {
	for _, s := range states {
		f := d.draw(s)
		if !d.legible(f) {
			return nil, false
		}
		all = append(all, f)
	}
	return all, true
}

// A Likeness is what it takes to tell whether one puzzle repeats another.
type Likeness struct {
	// theme is the form, the design and the rule.
	theme    string
	question []proof
}

// Likeness returns that of the puzzle's question. It takes 4 KB for each figure.
func (p Puzzle) Likeness() Likeness {
	const side = 32 // pixels
	l, question := Likeness{theme: fmt.Sprintln(p.Form, p.Design, p.Explanation)}, p.WithoutChoices().All()
	if p.Form == task.Odd {
		question = p.Choices[0]
	}
	for _, f := range question {
		l.question = append(l.question, proofAt(side, f))
	}
	return l
}

// SharesTheme reports whether two puzzles have the same form, kind of figure and rule.
func (l Likeness) SharesTheme(other Likeness) bool { return l.theme == other.theme }

// Repeats reports whether a puzzle has the theme of another, and no figure in its question that the other's lacks.
func (l Likeness) Repeats(other Likeness) bool {
	const slight = 3 // pixels
	isNew := func(a proof) bool {
		return !slices.ContainsFunc(other.question, func(b proof) bool { return a.distance(b) <= slight })
	}
	return l.SharesTheme(other) && !slices.ContainsFunc(l.question, isNew)
}
