package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// symmetryNames and symmetryPoses list the groups that a figure may be completed to.
var (
	symmetryNames = []string{"mirror", "flip", "half", "both", "quarter", "transpose", "antitranspose", "all"}
	symmetryPoses = [][]grid.Pose{
		{grid.FlipX}, {grid.FlipY}, {grid.HalfTurn}, {grid.FlipX, grid.FlipY, grid.HalfTurn}, {grid.HalfTurn, grid.TurnRight, grid.TurnLeft},
		{grid.Transpose}, {grid.Antitranspose}, {grid.FlipX, grid.FlipY, grid.HalfTurn, grid.Transpose, grid.TurnRight, grid.TurnLeft, grid.Antitranspose},
	}
)

// A pivot says where the centre of symmetry is.
type pivot uint8

const (
	gridCentre pivot = iota
	inkCentre
	bestCentre // where most ink meets its like
	rareCentre // of the rarest colour
	mainCentre // of the commonest ink
	pivots
)

// symmetrise adds the images of the ink, over the background.
type symmetrise struct {
	symmetry uint8
	pivot    pivot
	cut      cut       // each of its regions is a figure
	ink      grid.Role // of what is added; or grid.Roles, for the colour of the source
	ground   grid.Role
}

func (m *symmetrise) spell(s *speller) {
	s.text("symmetrise:")
	choice(s, &m.cut, cutNames)
	s.text(":")
	choice(s, &m.symmetry, symmetryNames)
	s.text(":about=")
	choice(s, &m.pivot, []string{"grid", "box", "best", "rarest", "main"})
	s.optionalRole(&m.ink, ":in=", grid.Roles)
	s.ground(&m.ground)
}

func (m *symmetrise) Cost() float64 {
	return 2 + 0.1*float64(m.pivot) + 0.5*float64(count(m.ink != grid.Roles)+count(m.cut != content))
}

// maxFigure bounds the ink for which every centre is tried, since the work grows as its square.
const maxFigure = 200

// centre returns the pivot of a figure, doubled.
func (m *symmetrise) centre(g grid.Grid, figure []image.Point) image.Point {
	var counts grid.Histogram
	for _, p := range figure {
		counts[g.At(p.X, p.Y)]++
	}
	rarest, commonest, box := counts.Rarest(), counts.Commonest(), image.Rectangle{}
	for _, p := range figure {
		colour := g.At(p.X, p.Y)
		if (m.pivot != rareCentre || colour == rarest) && (m.pivot != mainCentre || colour == commonest) {
			box = box.Union(grid.Cell(p))
		}
	}
	if m.pivot == gridCentre {
		box = g.Bounds()
	}
	best := grid.Middle(box)
	if m.pivot != bestCentre || len(figure) > maxFigure {
		return best
	}
	most := m.matches(g, figure, best)
	// Only centres near the middle of the box can match much; a mirror's axis has just one coordinate.
	reach, middle := image.Pt(min(box.Dx()/2, 6), min(box.Dy()/2, 6)), best
	switch symmetryPoses[m.symmetry][len(symmetryPoses[m.symmetry])-1] {
	case grid.FlipX:
		reach.Y = 0
	case grid.FlipY:
		reach.X = 0
	}
	for y := -reach.Y; y <= reach.Y; y++ {
		for x := -reach.X; x <= reach.X; x++ {
			if n := m.matches(g, figure, middle.Add(image.Pt(x, y))); n > most {
				best, most = middle.Add(image.Pt(x, y)), n
			}
		}
	}
	return best
}

func (m *symmetrise) matches(g grid.Grid, figure []image.Point, centre image.Point) (n int) {
	for _, pose := range symmetryPoses[m.symmetry] {
		move, ok := pose.About(centre)
		if !ok {
			return -1
		}
		for _, p := range figure {
			q := move.Move(p)
			n += count(g.Has(q.X, q.Y) && g.At(q.X, q.Y) == g.At(p.X, p.Y))
		}
	}
	return n
}

func (m *symmetrise) Apply(g grid.Grid) (grid.Grid, bool) {
	ground := m.ground.In(g)
	return m.complete(g, figures(g, m.cut, ground), ground), true
}

func (m *symmetrise) complete(g grid.Grid, figures [][]image.Point, ground uint8) grid.Grid {
	out, ink := g.Clone(), grid.SameColours()
	if m.ink != grid.Roles {
		copy(ink[:], slices.Repeat([]uint8{m.ink.In(g)}, grid.Colours))
	}
	for _, figure := range figures {
		centre := m.centre(g, figure)
		for _, pose := range symmetryPoses[m.symmetry] {
			move, ok := pose.About(centre)
			if !ok {
				continue
			}
			for _, p := range figure {
				if q := move.Move(p); g.Has(q.X, q.Y) && out.At(q.X, q.Y) == ground {
					out.Set(q.X, q.Y, ink[g.At(p.X, p.Y)])
				}
			}
		}
	}
	return out
}

func induceSymmetrise(c *contest) {
	if !c.sameSize {
		return
	}
	// The first example that changes screens the candidates.
	e := c.examples[slices.IndexFunc(c.examples, func(e grid.Pair) bool { return !e.Input.Equal(e.Output) })]
	var added grid.Histogram
	for i, colour := range e.Output.Cells {
		added[colour] += count(colour != e.Input.Cells[i])
	}
	inks := []grid.Role{grid.Roles}
	if ranked := added.Ranked(); len(ranked) == 1 {
		inks = append(inks, grid.Role(ranked[0]))
	}
	for _, ground := range c.grounds() {
		paper := ground.In(e.Input)
		if changed(e.Input, e.Output) != paper || added.Total() > 7*(len(e.Input.Cells)-e.Input.Histogram()[paper]) {
			continue
		}
		for _, k := range []cut{content, objects, clusters, layers} {
			parts := figures(e.Input, k, paper)
			for p := pivot(count(k != content)); p < pivots; p++ {
				for symmetry := range uint8(len(symmetryNames)) {
					for _, ink := range inks {
						m := &symmetrise{symmetry, p, k, ink, ground}
						if !c.over() && 2*grid.Differences(m.complete(e.Input, parts, paper), e.Output) <= added.Total() {
							c.try(m)
						}
					}
				}
			}
		}
	}
}
