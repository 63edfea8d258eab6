package sheet

import (
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

// A tick box is a small empty box, ring or oval by a choice, in which an answer is marked. It is known by its row or
// column of copies, which stand as far apart as the choices do.

// markTickBoxes sets isTickBox on the words that are tick boxes.
func markTickBoxes(words []*word) {
	const (
		leastBoxes = 3
		leastPitch = 2.5 // sides
	)
	rings := slices.DeleteFunc(slices.Clone(words), func(w *word) bool { return len(w.marks) > 1 || !w.marks[0].isEmptyRing() })
	if len(rings) > mostOnPage {
		return
	}
	for _, w := range rings {
		for _, axis := range [...]int{horizontal, vertical} {
			inLine := slices.DeleteFunc(slices.Clone(rings), func(other *word) bool {
				return !sameSize(w.box, other.box, 0.05) || offset(1-axis, w.box, other.box) > geom.ShortSide(w.box)/4
			})
			isCrowded := slices.ContainsFunc(inLine, func(other *word) bool {
				return other != w && offset(axis, w.box, other.box) < leastPitch*geom.LongSide(w.box)
			})
			w.isTickBox = w.isTickBox || len(inLine) >= leastBoxes && !isCrowded
		}
	}
	// A ring is a part of a figure if it lies within one, or close to a shape of its own size.
	for _, w := range rings {
		w.isTickBox = w.isTickBox && !slices.ContainsFunc(words, func(other *word) bool {
			return other != w && (other.box.Overlaps(w.box) || sameSize(w.box, other.box, 0.25) && gap(w.box, other.box) < height(w.box) && !other.isLegible())
		})
	}
}

// isEmptyRing reports whether a mark is a closed, symmetric outline with nothing in it.
func (m *mark) isEmptyRing() bool {
	const mostAspect = 2.5
	if geom.ShortSide(m.Box) < 2*leastPrint || geom.LongSide(m.Box) > min(mostAspect*geom.ShortSide(m.Box), mostPrint) {
		return false
	}
	if m.frame != nil {
		return !m.frame.dashed && len(m.frame.contents().marks) == 0 && 2*m.Area < m.Box.Dx()*m.Box.Dy()
	}
	// The middle third of the box is clear, and has ink on all four sides.
	middle := m.Box
	middle.Min, middle.Max = middle.Min.Add(m.Box.Size().Div(3)), middle.Max.Sub(m.Box.Size().Div(3))
	var sides [4]bool
	var balance geom.Vec
	centre := geom.Centre(m.Box)
	for _, r := range m.Runs {
		inRows, inColumns := r.Y >= middle.Min.Y && r.Y < middle.Max.Y, r.X0 < middle.Max.X && r.X1 > middle.Min.X
		switch {
		case inRows && inColumns:
			return false
		case inRows:
			sides[either(r.X0 < middle.Min.X, 0, 1)] = true
		case inColumns:
			sides[either(r.Y < middle.Min.Y, 2, 3)] = true
		}
		balance = balance.Add(geom.V(float64(r.X0+r.X1)/2, float64(r.Y)+0.5).Sub(centre).Times(float64(r.X1 - r.X0)))
	}
	const mostLopsided = 0.06 // of the side: how far the ink's centre may be from the box's
	return sides == [4]bool{true, true, true, true} && balance.Length() <= mostLopsided*geom.LongSide(m.Box)*float64(m.Area)
}

// isTickBox reports whether a word is a tick box at the view's scale, at which it must be too small for a figure.
func (v *view) isTickBox(w *word) bool {
	return w.isTickBox && height(w.box) <= leastPanel*v.scale && w.line == nil
}

// tickScore returns the evidence that a block's groups are choices, from a tick box on one side of each.
func (b *block) tickScore() float64 {
	for p := range topLeft {
		if !slices.ContainsFunc(b.groups, func(g *group) bool { return g.labels()[p] == nil || !b.view.isTickBox(g.labels()[p]) }) {
			return tickBoxScore * float64(len(b.groups))
		}
	}
	return 0
}
