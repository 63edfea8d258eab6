package sheet

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/raster"
)

// puzzle cuts out the panels of a layout. It leaves their Box to the caller.
func (l layout) puzzle(page raster.Plane[raster.Colour]) (p Puzzle) {
	p.Number = l.number()
	size := l.cellSize()
	if l.choices != nil {
		choices := l.choices.panels(page, size)
		for i, text := range l.choices.labels().texts {
			choices[i].Label = text
		}
		p.Choices = [][]Panel{choices}
	}
	if l.question == nil {
		p.Form = task.Odd
		return p
	}
	figures := l.question.panels(page, size)
	if i := l.question.blank(); i >= 0 {
		p.Blank.Area = figures[i].Area
		figures = slices.Delete(figures, i, i+1)
	} else {
		p.Blank.Area = l.question.nextArea(figures).Intersect(page.Bounds())
	}
	if p.Layout = l.question.form(); p.Form != task.Analogy {
		p.Cells = figures
		return p
	}
	for pair := range slices.Chunk(figures[:len(figures)-1], 2) {
		p.Inputs, p.Outputs = append(p.Inputs, pair[0]), append(p.Outputs, pair[1])
	}
	p.Queries = figures[len(figures)-1:]
	return p
}

// nextArea returns the place after the last panel of a question that shows no blank.
func (b *block) nextArea(panels []Panel) image.Rectangle {
	last := len(panels) - 1
	step := panels[1].Area.Min.Sub(panels[0].Area.Min)
	return panels[last].Area.Add(step)
}

// cellSize returns the size of the panels that have no frames. They hold every figure with a margin, and are as
// large as the puzzle's frames if it has any, so that sizes can be compared.
func (l layout) cellSize() image.Point {
	const margin = 1.22
	var reach float64
	var framed image.Point
	for _, b := range l.blocks() {
		if b.framed {
			framed = b.innerSize()
			continue
		}
		for i, centre := range b.centres() {
			if box := b.groups[i].box; i != b.blank() || b == l.choices {
				off := geom.Centre(box).Sub(centre)
				reach = max(reach, 2*math.Abs(off.X)+width(box), 2*math.Abs(off.Y)+height(box))
			}
		}
	}
	if float64(min(framed.X, framed.Y)) >= 0.9*reach {
		return framed
	}
	return image.Pt(int(margin*reach), int(margin*reach))
}

// innerSize returns the size that fits inside all of a block's frames.
func (b *block) innerSize() image.Point {
	var widths, heights []int
	for _, g := range b.groups {
		if g.frame != nil && g.blank() != questionMark {
			widths, heights = append(widths, g.frame.inner.Dx()), append(heights, g.frame.inner.Dy())
		}
	}
	return image.Pt(raster.Quantile(widths, 0.3), raster.Quantile(heights, 0.3))
}

// panels cuts out a block's groups, all in one size: that of the frames, or else the given one.
func (b *block) panels(page raster.Plane[raster.Colour], size image.Point) []Panel {
	if b.framed {
		size = b.innerSize()
	}
	around := func(centre geom.Vec) image.Rectangle {
		return image.Rectangle{Max: size}.Add(centre.Sub(geom.VecOf(size).Times(0.5)).Round())
	}
	panels := make([]Panel, len(b.groups))
	for i, centre := range b.centres() {
		g := b.groups[i]
		if !b.framed || g.frame == nil {
			const blur = 2 // pixels
			area := around(centre)
			panels[i] = Panel{Area: area.Intersect(page.Bounds()), Picture: cut(page, area, g.box.Inset(-blur), g.region.paper, func(int, int) bool { return true })}
			continue
		}
		label := b.insideLabel(i)
		panels[i] = Panel{Area: g.box, Picture: cut(page, around(geom.Centre(g.frame.inner)), g.frame.inner, g.frame.fill, func(x, y int) bool {
			return !image.Pt(x, y).In(label) && g.frame.contains(x, y)
		})}
	}
	return panels
}

// cut returns a picture of an area of the page. It has paper in place of each pixel that is outside shown, or that
// keep rejects.
func cut(page raster.Plane[raster.Colour], area, shown image.Rectangle, paper raster.Colour, keep func(x, y int) bool) *image.RGBA {
	m := image.NewRGBA(image.Rectangle{Max: area.Size()})
	shown = shown.Intersect(page.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c := paper
			if image.Pt(x, y).In(shown) && keep(x, y) {
				c = page.At(x, y)
			}
			raster.Set(m, x-area.Min.X, y-area.Min.Y, c)
		}
	}
	return m
}
