package sheet

import (
	"cmp"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A table is a mark that lines divide into cells, which share their frames.
type table struct {
	region *region
	outer  image.Rectangle
	// dividers has, for each axis, the lines that cross it inside the table.
	dividers [2][]span
	// frames keeps the cells that have been made, since several scales divide a table alike.
	frames    map[image.Rectangle]*frame
	loneWords func() []*word
}

// newTable finds the dividers of a mark. It need have no outline.
func (r *region) newTable(outer image.Rectangle, fill raster.Colour) *table {
	t := &table{region: r, outer: outer, frames: map[image.Rectangle]*frame{}}
	t.loneWords = sync.OnceValue(t.findLoneWords)
	for axis := range t.dividers {
		t.dividers[axis] = r.dividers(outer, fill, axis)
	}
	return t
}

// dividers returns the thin lines that run right across a rectangle, by their places along an axis.
func (r *region) dividers(outer image.Rectangle, fill raster.Colour, axis int) (lines []span) {
	const thickest = 0.06 // of the shorter side
	along, across, view := spanOf(outer, axis), spanOf(outer, 1-axis), r.View(axis)
	reach := 1 + int(across.length())/400 // pixels to either side, for a page that is not quite straight
	longestGap := 3 + int(geom.ShortSide(outer)/25)
	isLine := func(at int) bool {
		for t, last := across.lo, across.lo; t < across.hi; t += 2 {
			for s := at - reach; s <= at+reach && last < t; s++ {
				if r.isInk(r.Pix[view.Index(s, t)], fill) {
					last = t
				}
			}
			if t-last > longestGap {
				return false
			}
		}
		return true
	}
	const margin = leastFrame / 2 // clear of the outline
	for at := along.lo + margin + reach; at < along.hi-margin-reach; at++ {
		from := at
		for at < along.hi-margin-reach && isLine(at) {
			at++
		}
		if at > from && float64(at-from-2*reach) <= 4+thickest*geom.ShortSide(outer) {
			lines = append(lines, span{min(from+reach, (from+at)/2), max(at-reach, (from+at)/2+1)})
		}
	}
	return lines
}

// cells divides the table into the fewest equal cells that are no larger than size or, failing that, at all its
// dividers. It returns nil if there are none.
func (t *table) cells(size float64) (cells []*frame, equal bool) {
	columns, evenColumns := t.divide(horizontal, size)
	rows, evenRows := t.divide(vertical, size)
	if len(rows)*len(columns) == 1 {
		return nil, false
	}
	for _, row := range rows {
		for _, column := range columns {
			outer := rectOf(horizontal, column, row)
			if geom.ShortSide(outer) < leastFrame {
				continue
			}
			if t.frames[outer] == nil {
				t.frames[outer] = t.newCell(outer)
			}
			cells = append(cells, t.frames[outer])
		}
	}
	return cells, evenColumns && evenRows
}

func (t *table) newCell(outer image.Rectangle) *frame {
	cell := t.region.newFrame(outer, 0)
	cell.contents = sync.OnceValue(func() *region {
		r := t.region.inside(cell)
		if words := r.words(); len(words) == 1 && height(words[0].box) <= tallestLabel*geom.LongSide(outer) {
			r.wordsAround = t.loneWords
		}
		return r
	})
	return cell
}

// findLoneWords returns the words that have a cell to themselves, as the numbers of rows and the labels of columns do.
func (t *table) findLoneWords() (words []*word) {
	cells, _ := t.cells(1)
	for _, cell := range cells {
		if own := cell.contents().words(); len(own) == 1 {
			words = append(words, own[0])
		}
	}
	return words
}

// divide returns the spans of the cells along an axis, each with the lines on both its sides.
func (t *table) divide(axis int, size float64) (spans []span, equal bool) {
	const tolerance = 0.07 // of a cell
	whole, lines := spanOf(t.outer, axis), t.dividers[axis]
	for n := int(math.Ceil(whole.length() / size)); n <= len(lines)+1 && !equal; n++ {
		step := whole.length() / float64(n)
		var even []span
		for i := 1; i < n; i++ {
			place := float64(whole.lo) + float64(i)*step
			off := func(l span) float64 { return math.Abs(l.middle() - place) }
			if l := slices.MinFunc(lines, func(a, b span) int { return cmp.Compare(off(a), off(b)) }); off(l) <= tolerance*step {
				even = append(even, l)
			}
		}
		if len(even) == n-1 {
			lines, equal = even, true
		}
	}
	from := whole.lo
	for _, l := range lines {
		spans, from = append(spans, span{from, l.hi}), l.lo
	}
	return append(spans, span{from, whole.hi}), equal
}
