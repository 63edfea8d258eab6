package raster

import (
	"image"
	"iter"
	"slices"
)

// A Run is the pixels of row Y from X0 up to X1.
type Run struct{ Y, X0, X1 int }

// Bounds returns the run as a rectangle.
func (r Run) Bounds() image.Rectangle {
	return image.Rectangle{image.Pt(r.X0, r.Y), image.Pt(r.X1, r.Y+1)}
}

// A Component is a connected component of ink, or the union of several that belong together.
type Component struct {
	Runs []Run
	Box  image.Rectangle
	Area int   // in pixels
	Peak uint8 // its strongest ink
}

// Add adds a run of ink.
func (c *Component) Add(r Run, ink Plane[uint8]) {
	c.Runs = append(c.Runs, r)
	c.Box = c.Box.Union(r.Bounds())
	c.Area += r.X1 - r.X0
	c.Peak = max(c.Peak, slices.Max(ink.Row(r.Y)[r.X0:r.X1]))
}

// Join adds all the pixels of d.
func (c *Component) Join(d Component) {
	c.Runs = append(c.Runs, d.Runs...)
	c.Box, c.Area, c.Peak = c.Box.Union(d.Box), c.Area+d.Area, max(c.Peak, d.Peak)
}

// Paint sets to value the pixels of m that are within reach pixels of c, along both axes.
func (c *Component) Paint(m *image.Alpha, reach int, value uint8) {
	if !c.Box.Inset(-reach).Overlaps(m.Rect) {
		return
	}
	fill := slices.Repeat([]uint8{value}, c.Box.Dx()+2*reach)
	for _, r := range c.Runs {
		around := r.Bounds().Inset(-reach).Intersect(m.Rect)
		for y := around.Min.Y; y < around.Max.Y; y++ {
			copy(m.Pix[m.PixOffset(around.Min.X, y):], fill[:around.Dx()])
		}
	}
}

// Depths returns how far each pixel is inside c, in steps along rows and columns: 0 outside, 1 at
// its edge, and at most deepest.
func (c *Component) Depths(deepest uint8) *image.Alpha {
	m := image.NewAlpha(c.Box.Inset(-1))
	c.Paint(m, 0, deepest)
	v, w := m.Pix, m.Stride
	for i := w; i < len(v)-w; i++ {
		if v[i] > 0 {
			v[i] = min(v[i], v[i-1]+1, v[i-w]+1)
		}
	}
	for i := len(v) - w - 1; i >= w; i-- {
		if v[i] > 0 {
			v[i] = min(v[i], v[i+1]+1, v[i+w]+1)
		}
	}
	return m
}

// LargestFirst orders components by their area.
func LargestFirst(a, b Component) int { return b.Area - a.Area }

// Connect returns the connected components that runs of ink make, largest first. The runs must be in
// reading order. Two that touch only at a corner are connected. The time is about linear in the runs.
func Connect(runs []Run, ink Plane[uint8]) (components []Component) {
	sets := NewSets(len(runs))
	above := 0 // the first run that may touch this one from the row above
	for i, r := range runs {
		for runs[above].Y < r.Y-1 || runs[above].Y < r.Y && runs[above].X1 < r.X0 {
			above++
		}
		for j := above; runs[j].Y < r.Y && runs[j].X0 <= r.X1; j++ {
			sets.Join(i, j)
		}
	}
	numbers := make([]int, len(runs))
	for i, r := range runs {
		root := sets.Find(i)
		if root == i {
			numbers[i], components = len(components), append(components, Component{})
		}
		components[numbers[root]].Add(r, ink)
	}
	slices.SortStableFunc(components, LargestFirst)
	return components
}

// Sets is a union-find forest: each element holds its parent.
type Sets []int32

// NewSets returns n sets of one element each.
func NewSets(n int) Sets {
	s := make(Sets, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// Find returns the lowest element of i's set.
func (s Sets) Find(i int) int {
	for int(s[i]) != i {
		s[i] = s[s[i]]
		i = int(s[i])
	}
	return i
}

// Join makes one set of those that hold i and j.
func (s Sets) Join(i, j int) {
	i, j = s.Find(i), s.Find(j)
	s[max(i, j)] = int32(min(i, j))
}

// Regions returns the connected components of the pixels of a w×h picture that keep accepts, largest
// first. keep is given a pixel's index. The components have no Peak.
func Regions(w, h int, keep func(i int) bool) []Component {
	var runs []Run
	for y := range h {
		for x := 0; x < w; x++ {
			from := x
			for x < w && keep(y*w+x) {
				x++
			}
			if x > from {
				runs = append(runs, Run{y, from, x})
			}
		}
	}
	return Connect(runs, NewPlane[uint8](w, h))
}

// Indices yields the index of each of c's pixels, in a plane that is w pixels wide.
func (c *Component) Indices(w int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, r := range c.Runs {
			for i := r.Y*w + r.X0; i < r.Y*w+r.X1; i++ {
				if !yield(i) {
					return
				}
			}
		}
	}
}
