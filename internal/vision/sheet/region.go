package sheet

import (
	"image"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A surface is a flat page, with the contrast from which a pixel of it counts as ink.
type surface struct {
	raster.Plane[raster.Colour]
	faintest int
}

// A region is a rectangle with one colour of paper: the whole page, or the inside of a frame.
type region struct {
	surface
	area  image.Rectangle
	paper raster.Colour
	// parent is the region that the frame stands in, or nil.
	parent *region
	// marks are largest first. Those within a frame belong to the frame's own region.
	marks []*mark
	// words groups the marks as print would be grouped, and lines has those that are print.
	words func() []*word
	lines func() []line
	// wordsAround has those that may continue a sequence of labels: the region's own, or those of the other cells of a table.
	wordsAround func() []*word
}

// A mark is a connected component of ink, or a dashed frame.
type mark struct {
	raster.Component
	// frame is set if the mark is a rectangle.
	frame *frame
	// shaped is the frame that it would be in another shape, or nil.
	shaped func() *frame
	// word is set by [region.words].
	word *word
}

// mostMarks bounds the marks of a region, since the time to group them grows with their square. The smallest are
// left out. A page of dense print has about as many.
const mostMarks = 10_000

// whole returns the region of all the page. Its paper is what lies round the edge, unless that is only a border.
func (s surface) whole() *region {
	const leastShare = 0.12 // of the page, for the colour at its edge
	all := s.sample(s.Bounds(), 0.1, 0.2, 0.3, 0.4, 0.48)
	paper := raster.Commonest(s.sample(s.Bounds(), 0.002, 0.01, 0.02))
	if s.shareOf(paper, all) < leastShare {
		paper = raster.Commonest(all)
	}
	return s.region(s.Bounds(), paper, s.ink(s.Bounds(), paper))
}

// sample returns colours from all round a rectangle, at depths that are shares of its shorter side.
func (s surface) sample(r image.Rectangle, depths ...float64) (colours []raster.Colour) {
	const count = 32 // along each side
	for _, depth := range depths {
		box := r.Inset(int(depth * geom.ShortSide(r)))
		for i := range count {
			x, y := box.Min.X+box.Dx()*i/count, box.Min.Y+box.Dy()*i/count
			colours = append(colours, s.At(x, box.Min.Y), s.At(x, box.Max.Y-1), s.At(box.Min.X, y), s.At(box.Max.X-1, y))
		}
	}
	return colours
}

func (s surface) shareOf(paper raster.Colour, colours []raster.Colour) float64 {
	return float64(count(colours, func(c raster.Colour) bool { return !s.isInk(c, paper) })) / float64(len(colours))
}

func count[T any](values []T, holds func(T) bool) (n int) {
	for _, v := range values {
		if holds(v) {
			n++
		}
	}
	return n
}

func (s surface) isInk(c, paper raster.Colour) bool {
	return c != paper && raster.Contrast(c, paper) >= s.faintest
}

// ink returns the contrast of each pixel of an area with the paper.
func (s surface) ink(area image.Rectangle, paper raster.Colour) raster.Plane[uint8] {
	ink := raster.NewPlane[uint8](area.Dx(), area.Dy())
	for y := range ink.H {
		row := ink.Row(y)
		for x, c := range s.Row(area.Min.Y + y)[area.Min.X:area.Max.X] {
			if c != paper {
				row[x] = uint8(raster.Contrast(c, paper))
			}
		}
	}
	return ink
}

// region finds the marks that the ink of an area makes.
func (s surface) region(area image.Rectangle, paper raster.Colour, ink raster.Plane[uint8]) *region {
	const leastArea = 3 // pixels: a smaller component is dust
	r := &region{surface: s, area: area, paper: paper}
	for _, c := range raster.Connect(s.runs(ink), ink) {
		if c.Area < leastArea || len(r.marks) == mostMarks {
			break
		}
		c.Box = c.Box.Add(area.Min)
		for i, run := range c.Runs {
			c.Runs[i] = raster.Run{Y: run.Y + area.Min.Y, X0: run.X0 + area.Min.X, X1: run.X1 + area.Min.X}
		}
		r.marks = append(r.marks, r.newMark(c, r.solidFrame(&c)))
	}
	r.dropFramed()
	r.joinDashes()
	r.dropFramed()
	r.words, r.lines = sync.OnceValue(r.findWords), sync.OnceValue(r.findLines)
	r.wordsAround = r.words
	return r
}

func (r *region) newMark(c raster.Component, f *frame) *mark {
	m := &mark{Component: c, frame: f}
	m.shaped = sync.OnceValue(func() *frame { return r.shapedFrame(m) })
	return m
}

// runs returns the runs of ink. A faint pixel beside a much stronger one is only its blur, which would join marks
// that are close together.
func (s surface) runs(ink raster.Plane[uint8]) (runs []raster.Run) {
	const (
		reach = 2 // pixels
		ratio = 3
	)
	isInk := func(x, y int) bool {
		v := int(ink.At(x, y))
		for row := max(y-reach, 0); ratio*v < 0xff && row < min(y+reach+1, ink.H); row++ {
			if int(slices.Max(ink.Row(row)[max(x-reach, 0):min(x+reach+1, ink.W)])) > ratio*v {
				return false
			}
		}
		return true
	}
	for y := range ink.H {
		row := ink.Row(y)
		for x := 0; x < len(row); x++ {
			from := x
			for x < len(row) && int(row[x]) >= s.faintest && isInk(x, y) {
				x++
			}
			if x > from {
				runs = append(runs, raster.Run{Y: y, X0: from, X1: x})
			}
		}
	}
	return runs
}

// dropFramed removes the marks that lie within a frame.
func (r *region) dropFramed() {
	framing := slices.DeleteFunc(slices.Clone(r.marks), func(m *mark) bool { return m.frame == nil })
	r.marks = slices.DeleteFunc(r.marks, func(m *mark) bool {
		return slices.ContainsFunc(framing, func(f *mark) bool { return m.Box != f.Box && m.Box.In(f.frame.outer) })
	})
}

func extent(marks []*mark) (box image.Rectangle) {
	for _, m := range marks {
		box = box.Union(m.Box)
	}
	return box
}

func union(marks []*mark) (all raster.Component) {
	for _, m := range marks {
		all.Join(m.Component)
	}
	return all
}

// isDot reports whether a mark is solid, and about as wide as it is high.
func (m *mark) isDot() bool {
	return float64(m.Area) >= 0.55*width(m.Box)*height(m.Box) && geom.LongSide(m.Box) <= 2*geom.ShortSide(m.Box)+1
}

// isRule reports whether a mark is a straight line along an axis.
func (m *mark) isRule() bool {
	const leastAspect = 9
	return geom.LongSide(m.Box) >= leastAspect*geom.ShortSide(m.Box)
}

// chain partitions marks into the sets that linked joins. Marks that are further apart than reach, in pixels
// from left to right, are not tried.
func chain(marks []*mark, reach int, linked func(a, b *mark) bool) (chains [][]*mark) {
	marks = slices.Clone(marks)
	slices.SortStableFunc(marks, func(a, b *mark) int { return a.Box.Min.X - b.Box.Min.X })
	sets := raster.NewSets(len(marks))
	for i, a := range marks {
		for j := i + 1; j < len(marks) && marks[j].Box.Min.X <= a.Box.Max.X+reach; j++ {
			if linked(a, marks[j]) {
				sets.Join(i, j)
			}
		}
	}
	index := make([]int, len(marks))
	for i, m := range marks {
		root := sets.Find(i)
		if root == i {
			index[i], chains = len(chains), append(chains, nil)
		}
		chains[index[root]] = append(chains[index[root]], m)
	}
	return chains
}
