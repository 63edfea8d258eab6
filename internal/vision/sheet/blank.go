package sheet

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A blankKind is a way to show the missing figure. The later ones leave less doubt.
type blankKind int

const (
	notBlank blankKind = iota
	underline
	emptyOutline // that is not a rectangle
	emptyFrame
	dashedFrame
	questionMark
)

// darkFill is how much darker than the paper a fill must be to make a frame a solid figure.
const darkFill = 100

func (g *group) findBlank() blankKind {
	marks := g.marks
	if g.frame != nil {
		marks = g.frame.figure()
	}
	switch {
	case showsQuestionMark(marks):
		return questionMark
	case g.frame == nil && len(marks) == 1 && marks[0].isRule() && g.box.Dx() > g.box.Dy():
		return underline
	case g.frame == nil && g.outline() != nil && g.region.isEmptyOutline(g.outline()):
		return emptyOutline
	case g.frame == nil || len(marks) > 0 || lightness(g.frame.fill) < lightness(g.region.paper)-darkFill:
		return notBlank
	case g.frame.dashed:
		return dashedFrame
	case len(g.marks) > 0 && len(g.region.marks) == 1:
		return notBlank // a square that has a frame to itself is that frame's figure
	}
	return emptyFrame
}

// figure returns the marks in a frame, without the specks of a scan.
func (f *frame) figure() []*mark {
	const speck = 0.055 // of the frame's side
	f.contents().words()
	return slices.DeleteFunc(slices.Clone(f.contents().marks), func(m *mark) bool {
		return geom.LongSide(m.word.box) <= speck*geom.ShortSide(f.outer)
	})
}

// isPlainBlank reports whether a group marks the missing figure in a way that no figure is drawn, and so may have any size.
func (g *group) isPlainBlank() bool { return g.blank() >= dashedFrame || g.blank() == emptyOutline }

// place returns the group's box. That of an underline takes in some of the space above, where the answer would stand.
func (g *group) place() image.Rectangle {
	box := g.box
	if g.frame == nil && g.blank() == underline {
		box.Min.Y -= box.Dx() / 2
	}
	return box
}

func lightness(c raster.Colour) int { return raster.Contrast(c, raster.Black) }

// showsQuestionMark reports whether marks are a question mark, with at most a line below it, an outline round it,
// or a label.
func showsQuestionMark(marks []*mark) bool {
	return slices.ContainsFunc(marks, func(m *mark) bool {
		sign := m.word
		return (m.frame == nil || geom.LongSide(m.Box) < 2*leastFrame) && !slices.ContainsFunc(marks, func(other *mark) bool {
			isAside := other.isRule() || sign.box.In(other.Box) || height(other.word.box) < height(sign.box)/2
			return other.word != sign && !isAside
		}) && sign.isQuestionMark()
	})
}
