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
func (l layout) puzzle() (p Puzzle) {
	p.Number = l.number()
	questionCrops, choiceCrops := l.crops(l.question, l.choices), l.crops(l.choices, l.question)
	questionSize, choiceSize := l.panelSizes(questionCrops, choiceCrops)
	if l.choices != nil {
		choices := l.choices.panels(choiceCrops, choiceSize)
		for i, text := range l.choices.labels().texts {
			choices[i].Label = text
		}
		p.Choices = [][]Panel{choices}
	}
	if l.question == nil {
		p.Form = task.Odd
		return p
	}
	figures := l.question.panels(questionCrops, questionSize)
	if i := l.question.blank(); i >= 0 {
		p.Blank.Area = figures[i].Area
		figures = slices.Delete(figures, i, i+1)
	} else {
		step := figures[1].Area.Min.Sub(figures[0].Area.Min)
		p.Blank.Area = figures[len(figures)-1].Area.Add(step).Intersect(l.question.groups[0].region.Bounds())
	}
	if p.Layout = l.question.form(); p.Form != task.Analogy {
		p.Cells = figures
		p.MayBeAnalogy = p.Form == task.Series && p.Columns == 4 && p.Missing == 3 && !l.view().instruction(l.box()).only(task.Series)
		return p
	}
	for pair := range slices.Chunk(figures[:len(figures)-1], 2) {
		p.Inputs, p.Outputs = append(p.Inputs, pair[0]), append(p.Outputs, pair[1])
	}
	p.Queries = figures[len(figures)-1:]
	return p
}

// A crop says which pixels of the page make a panel.
type crop struct {
	centre geom.Vec
	// figure is the box round the figure's ink. It is empty for the blank.
	figure image.Rectangle
	// Pixels are replaced by paper if they are outside shown, or if hides is set and accepts them.
	shown image.Rectangle
	hides func(x, y int) bool
	paper raster.Colour
}

// blur is how far the ink of a mark may reach beyond its box, in pixels.
const blur = 2

// crops returns one for each group of b, if that is not nil. The puzzle's other block may be nil too.
func (l layout) crops(b, other *block) (crops []crop) {
	if b == nil {
		return nil
	}
	shaped, badges := b.shapedFrames(other), b.badges(other)
	for i, centre := range b.exactCentres() {
		g := b.groups[i]
		c := crop{centre: centre, figure: g.box, shown: g.box.Inset(-blur), paper: g.region.paper}
		switch {
		case b.framed && g.frame != nil:
			c = g.frame.crop(b.insideLabel(i).Union(badges[i]))
		case shaped != nil:
			f := shaped[i]
			c.centre, c.figure, c.paper = geom.Centre(g.box), extent(f.figure()), f.fill
			c.shown, c.hides = c.figure.Inset(-blur), func(x, y int) bool { return !f.contains(x, y) }
		}
		if b == l.question && i == b.blank() {
			c.figure = image.Rectangle{}
		}
		crops = append(crops, c)
	}
	switch {
	case b.framed:
		recentre(crops, crops[0].shown, 0.15)
	case shaped != nil:
		recentre(crops, shaped[0].outer, 0) // the middle of a tab is not that of its box
	}
	return crops
}

// crop returns that of what is inside a frame, without a label.
func (f *frame) crop(label image.Rectangle) crop {
	return crop{
		centre: geom.Centre(f.inner),
		figure: extent(slices.DeleteFunc(slices.Clone(f.contents().marks), func(m *mark) bool { return m.Box.In(label) })),
		shown:  f.inner,
		hides:  func(x, y int) bool { return image.Pt(x, y).In(label) || !f.contains(x, y) },
		paper:  f.fill,
	}
}

// recentre moves the centres of wide or tall frames to where their figures are, if all of those stand to one side
// by at least a share of the frame's shorter side.
func recentre(crops []crop, frame image.Rectangle, least float64) {
	var all image.Rectangle
	for _, c := range crops {
		if !c.figure.Empty() {
			all = all.Union(c.figure.Sub(c.centre.Round()))
		}
	}
	if shift := geom.Centre(all); geom.LongSide(frame) > 1.2*geom.ShortSide(frame) && shift.Length() > least*geom.ShortSide(frame) {
		for i := range crops {
			crops[i].centre = crops[i].centre.Add(shift)
		}
	}
}

// panelSizes returns the sizes of the pictures of the question and of the choices. The solver measures a figure
// against its picture, so they differ only if the figures are scaled with their frames.
func (l layout) panelSizes(question, choices []crop) (questionSize, choiceSize image.Point) {
	const margin = 1.22 // round figures without frames
	var frames []image.Point
	for _, b := range l.blocks() {
		if b.framed {
			frames = append(frames, b.innerSize())
		}
	}
	if len(frames) == 2 {
		short := func(p image.Point) float64 { return float64(min(p.X, p.Y)) }
		framesRatio, figuresRatio := math.Log(short(frames[1])/short(frames[0])), math.Log(usualSize(choices)/usualSize(question))
		// Choices may well be smaller figures, so they must be near the question's in size to count as unscaled.
		if math.Abs(figuresRatio) >= math.Abs(figuresRatio-framesRatio)/2 {
			return frames[0], frames[1]
		}
	}
	reach := reachOf(slices.Concat(question, choices))
	for _, size := range frames {
		if float64(size.X) >= 0.9*reach.X && float64(size.Y) >= 0.9*reach.Y {
			return size, size
		}
	}
	side := max(int(margin*max(reach.X, reach.Y)), leastFrame)
	return image.Pt(side, side), image.Pt(side, side)
}

// reachOf returns the least size that holds every figure, round its crop's centre.
func reachOf(crops []crop) (reach geom.Vec) {
	for _, c := range crops {
		if off := geom.Centre(c.figure).Sub(c.centre); !c.figure.Empty() {
			reach = geom.V(max(reach.X, 2*math.Abs(off.X)+width(c.figure)), max(reach.Y, 2*math.Abs(off.Y)+height(c.figure)))
		}
	}
	return reach
}

// usualSize returns the median of the figures' longer sides.
func usualSize(crops []crop) float64 {
	sizes := []float64{}
	for _, c := range crops {
		if !c.figure.Empty() {
			sizes = append(sizes, geom.LongSide(c.figure))
		}
	}
	return max(raster.Quantile(sizes, 0.5), 1)
}

// innerSize returns the size that fits inside nearly all of a block's frames.
func (b *block) innerSize() image.Point {
	var widths, heights []int
	for _, g := range b.groups {
		if g.frame != nil && g.blank() != questionMark {
			widths, heights = append(widths, g.frame.inner.Dx()), append(heights, g.frame.inner.Dy())
		}
	}
	return image.Pt(raster.Quantile(widths, 0.3), raster.Quantile(heights, 0.3))
}

// panels cuts out a block's groups, in pictures of one size.
func (b *block) panels(crops []crop, size image.Point) []Panel {
	// The area of a figure without a frame is less than its picture, to keep clear of labels and neighbours.
	reach := reachOf(crops)
	room := geom.V(max(reach.X, b.size), max(reach.Y, b.size)).Times(1.1).Round()
	panels := make([]Panel, len(crops))
	for i, c := range crops {
		g := b.groups[i]
		around := func(size image.Point) image.Rectangle {
			return image.Rectangle{Max: size}.Add(c.centre.Sub(geom.VecOf(size).Times(0.5)).Round())
		}
		area := either(c.hides != nil, g.box, around(room))
		panels[i] = Panel{Area: area.Intersect(g.region.Bounds()), Picture: c.cut(g.region.Plane, around(size))}
	}
	return panels
}

func (c crop) cut(page raster.Plane[raster.Colour], area image.Rectangle) *image.RGBA {
	m := image.NewRGBA(image.Rectangle{Max: area.Size()})
	shown := c.shown.Intersect(page.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			colour := c.paper
			if image.Pt(x, y).In(shown) && page.At(x, y) != colour && (c.hides == nil || !c.hides(x, y)) {
				colour = page.At(x, y)
			}
			raster.Set(m, x-area.Min.X, y-area.Min.Y, colour)
		}
	}
	return m
}
