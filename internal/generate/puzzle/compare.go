package puzzle

import (
	"slices"

	"github.com/likewise/likewise/internal/draw/lineart"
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

func newProof(f figure.Figure) proof {
	canvas := lineart.NewCanvas(proofSide)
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
func legible(f figure.Figure) bool {
	for i, back := range f {
		for _, front := range f[i+1:] {
			bothBlack := back.Fill == black.value && front.Fill == black.value
			bothPatterned := back.Fill.Pattern != figure.Plain && front.Fill.Pattern != figure.Plain
			if (bothBlack || bothPatterned) && overlaps(back, front) {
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
		if !legible(f) {
			return nil, false
		}
		all = append(all, f)
	}
	return all, true
}
