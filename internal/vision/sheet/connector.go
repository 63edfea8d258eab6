package sheet

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// withoutConnectors returns marks without the arrows, colons and short words that stand between figures. A connector is small,
// is lower than the figures in its row, and has nothing just above or below it.
func (v *view) withoutConnectors(r *region, marks []*mark) (others []*mark) {
	const (
		tallest   = 0.42 // of the scale, as are the others
		widest    = 0.8
		near      = 0.16 // the gap between the dots of a colon
		clearance = 0.3
		lower     = 0.62 // of the height of its row
	)
	isSmall := func(m *mark) bool { return geom.LongSide(m.Box) <= near*v.scale }
	// The reader need not be sure of a word in such a place.
	isSmallPrint := func(w *word) bool { return height(w.box) <= tallest*v.scale && hasSeveralCharacters(w.text()) }
	isWord := func(parts []*mark, box image.Rectangle) bool {
		return isSmallPrint(parts[0].word) && parts[0].word.box == box
	}
	var arrows []*mark
	for _, parts := range chain(marks, int(near*v.scale), func(a, b *mark) bool {
		return a.word == b.word && isSmallPrint(a.word) || isSmall(a) && isSmall(b) && gap(a.Box, b.Box) <= near*v.scale
	}) {
		box := extent(parts)
		around := image.Rect(box.Min.X, box.Min.Y-int(clearance*v.scale), box.Max.X, box.Max.Y+int(clearance*v.scale))
		isArrow := len(parts) == 1 && parts[0].isArrow()
		switch {
		case height(box) > tallest*v.scale || width(box) > widest*v.scale || !isArrow && !isColon(parts, box) && !isWord(parts, box),
			count(marks, func(m *mark) bool { return m.Box.Overlaps(around) }) > len(parts),
			height(box) > lower*v.rowHeight(marks, box):
			others = append(others, parts...)
		case isArrow:
			arrows = append(arrows, parts[0])
		}
	}
	for _, m := range arrows {
		// An arrow is a connector if it has a copy, or is in the middle of a box that has room for only two figures.
		// Any other is a figure.
		isInPair := r.parent != nil && width(r.area) < 4*v.scale && offset(horizontal, m.Box, r.area) < width(m.Box)/2
		if count(arrows, func(other *mark) bool { return sameSize(m.Box, other.Box, 0.1) }) == 1 && !isInPair {
			others = append(others, m)
		}
	}
	return others
}

// rowHeight returns the height of the marks to the left and right of a box.
func (v *view) rowHeight(marks []*mark, box image.Rectangle) float64 {
	var row image.Rectangle
	for _, m := range marks {
		if gapAlong(horizontal, m.Box, box) < widestGap*v.scale && offset(vertical, m.Box, box) < v.scale/2 {
			row = row.Union(m.Box)
		}
	}
	return height(row)
}

// isColon reports whether marks are one or two colons, or an equals sign: equal marks in two rows.
func isColon(marks []*mark, box image.Rectangle) bool {
	middle := int(spanOf(box, vertical).middle())
	upper := count(marks, func(m *mark) bool { return m.Box.Max.Y <= middle })
	lower := count(marks, func(m *mark) bool { return m.Box.Min.Y >= middle })
	aligned := len(marks) == 4 || len(marks) == 2 && offset(horizontal, marks[0].Box, marks[1].Box) <= 2
	return aligned && upper == lower && upper+lower == len(marks) &&
		!slices.ContainsFunc(marks, func(m *mark) bool { return !sameSize(m.Box, marks[0].Box, 0.2) })
}

// isArrow reports whether a mark points to the right: it is the same upside down, and narrows to its right end.
func (m *mark) isArrow() bool {
	const tip = 0.5 // of the height: what the last column may take up
	if m.Box.Dy() > mostPrint || height(m.Box) > 2*width(m.Box) || m.Box.Dy() < 3 {
		return false
	}
	columns := silhouetteOf(&m.Component).spans[vertical]
	middle, lopsided := spanOf(m.Box, vertical).middle(), 0.0
	for i, c := range columns {
		if raster.Abs(c.middle()-middle) > 1.5+height(m.Box)/8 {
			return false
		}
		lopsided += raster.Abs(c.length()-columns[len(columns)-1-i].length()) / float64(len(columns))
	}
	return columns[len(columns)-1].length() <= tip*height(m.Box)+1 && lopsided > height(m.Box)/8
}
