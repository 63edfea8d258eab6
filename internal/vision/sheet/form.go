package sheet

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A connector is what is printed between two figures, such as an arrow or "is to".
type connector struct {
	box image.Rectangle
	ink int // the sum of its pixels' contrasts
}

func (c connector) isLike(other connector) bool {
	const mostRatio = 1.45 // a double colon has twice the ink of a single one
	return sameSize(c.box, other.box, 0.25) && float64(max(c.ink, other.ink)) <= mostRatio*float64(min(c.ink, other.ink))
}

// connector returns the one between two groups of a block. It is zero if there is none.
func (b *block) connector(axis, first, second int) (c connector) {
	const (
		near  = 0.22 // of the block's size, from the line through the groups' centres
		speck = 8    // a mark with this many times less ink than the rest is dirt
	)
	from, to := b.groups[first], b.groups[second]
	along := span{spanOf(from.box, axis).hi + blur + 1, spanOf(to.box, axis).lo - blur - 1}
	middle := spanOf(from.box.Union(to.box), 1-axis).middle()
	space := rectOf(axis, along, span{int(middle - near*b.size), int(middle + near*b.size)}).Intersect(from.region.Bounds())
	for _, m := range from.region.marks { // largest first
		if part := from.region.connector(m, space); speck*part.ink >= c.ink {
			c.box, c.ink = c.box.Union(part.box), c.ink+part.ink
		}
	}
	if slices.ContainsFunc(b.view.lines, func(l line) bool { return l.inSequence && c.box.In(l.box.Inset(-blur)) }) {
		return connector{} // a label
	}
	return c
}

// connector returns the part of a mark that is in a space.
func (r *region) connector(m *mark, space image.Rectangle) (c connector) {
	if !m.Box.Overlaps(space) {
		return c
	}
	for _, run := range m.Runs {
		part := image.Rect(run.X0, run.Y, run.X1, run.Y+1).Intersect(space)
		c.box = c.box.Union(part)
		for x := part.Min.X; x < part.Max.X; x++ {
			c.ink += raster.Contrast(r.At(x, run.Y), r.paper)
		}
	}
	return c
}

// form decides what a question asks. Pairs that are joined by arrows or set apart make an analogy.
func (b *block) form() task.Layout {
	rows, columns := b.shape()
	cells := rows * columns
	l := task.Layout{Form: task.Matrix, Rows: rows, Columns: columns, Missing: either(b.blank() < 0, cells-1, b.blank())}
	isLine := rows == 1 || columns == 1
	if isLine {
		l.Columns = b.lineLength(either(rows == 1, horizontal, vertical), cells)
		l.Rows = cells / l.Columns
	}
	switch {
	case l.Rows == 1:
		l.Form = task.Series
	case l.Columns == 2 && l.Missing == cells-1 && (isLine || b.hasConnectors()):
		return task.Layout{Form: task.Analogy}
	}
	return l
}

// hasConnectors reports whether the same connector stands in each row of two.
func (b *block) hasConnectors() bool {
	first := b.connector(horizontal, 0, 1)
	isRule := height(first.box) > 4*width(first.box) && height(first.box) > b.size/3
	return first.ink > 0 && !isRule && (len(b.groups) < 4 || first.isLike(b.connector(horizontal, 2, 3)))
}

// lineLength returns the length of the parts into which a question in one line falls.
func (b *block) lineLength(axis, cells int) int {
	if period := b.period(axis); cells%period == 0 && period < len(b.groups) {
		return period
	}
	if cells != 4 {
		return cells
	}
	// Four places that are evenly spaced may be either, so the instruction decides.
	asked := b.view.instruction(b.box)
	return either(asked.only(task.Analogy) || b.blank() < 0 && !asked.only(task.Series), 2, cells)
}
