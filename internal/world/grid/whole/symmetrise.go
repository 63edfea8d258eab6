package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// symmetryNames and symmetryPoses list the symmetries that symmetrise can give a figure, by their poses other than
// Same.
var (
	symmetryNames = []string{"mirror", "flip", "half", "both", "quarter", "transpose", "antitranspose", "all"}
	symmetryPoses = [][]grid.Pose{
		{grid.FlipX}, {grid.FlipY}, {grid.HalfTurn}, {grid.FlipX, grid.FlipY, grid.HalfTurn}, {grid.HalfTurn, grid.TurnRight, grid.TurnLeft},
		{grid.Transpose}, {grid.Antitranspose},
		{grid.FlipX, grid.FlipY, grid.HalfTurn, grid.Transpose, grid.TurnRight, grid.TurnLeft, grid.Antitranspose},
	}
)

// A pivot says where the centre of symmetry is.
type pivot uint8

const (
	gridCentre pivot = iota
	inkCentre        // of the figure's box
	bestCentre       // where the figure best matches itself
	rareCentre       // of the rarest colour
	mainCentre       // of the commonest foreground colour
	pivots
)

// symmetrise makes each figure symmetric, by drawing its mirror images or rotations on the background. A figure is the
// foreground of a region.
type symmetrise struct {
	symmetry     uint8
	pivot        pivot
	segmentation segmentation // each of its regions is a figure
	ink          grid.Role    // of what is added; or grid.Roles, for the colour of the source
	background   grid.Role
}

func (m *symmetrise) describe(s *syntax) {
	s.text("symmetrise:")
	enum(s, &m.segmentation, segmentationNames)
	s.text(":")
	enum(s, &m.symmetry, symmetryNames)
	s.text(":about=")
	enum(s, &m.pivot, []string{"grid", "box", "best", "rarest", "main"})
	s.optionalRole(&m.ink, ":in=", grid.Roles)
	s.background(&m.background)
}

func (m *symmetrise) Cost() float64 {
	return 2 + 0.1*float64(m.pivot) + 0.5*float64(grid.OneIf(m.ink != grid.Roles)+grid.OneIf(m.segmentation != content))
}

// maxFigure is the most cells of a figure for which bestCentre searches. A larger one uses the centre of its box.
const maxFigure = 200

// centre returns the centre of symmetry for a figure, with its coordinates doubled.
func (m *symmetrise) centre(g grid.Grid, figure []image.Point) image.Point {
	counts := g.HistogramAt(figure)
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
	best := grid.DoubledCentre(box)
	if m.pivot != bestCentre || len(figure) > maxFigure {
		return best
	}
	most := m.matches(g, figure, best)
	for centre := range grid.Points(grid.SymmetryCentres(box, symmetryPoses[m.symmetry])) {
		if n := m.matches(g, figure, centre); n > most {
			best, most = centre, n
		}
	}
	return best
}

// matches counts the figure's cells that the poses move onto their own colour. It is -1 if one does not map cells onto cells.
func (m *symmetrise) matches(g grid.Grid, figure []image.Point, centre image.Point) (n int) {
	for _, pose := range symmetryPoses[m.symmetry] {
		move, ok := pose.About(centre)
		if !ok {
			return -1
		}
		for _, p := range figure {
			q := move.Move(p)
			n += grid.OneIf(g.Has(q.X, q.Y) && g.At(q.X, q.Y) == g.At(p.X, p.Y))
		}
	}
	return n
}

func (m *symmetrise) Apply(g grid.Grid) (grid.Grid, bool) {
	background := m.background.In(g)
	return m.complete(g, foregrounds(g, m.segmentation, background), background), true
}

func (m *symmetrise) complete(g grid.Grid, foregrounds [][]image.Point, background uint8) grid.Grid {
	out, ink := g.Clone(), grid.IdentityMap()
	if m.ink != grid.Roles {
		copy(ink[:], slices.Repeat([]uint8{m.ink.In(g)}, grid.Colours))
	}
	for _, figure := range foregrounds {
		centre := m.centre(g, figure)
		for _, pose := range symmetryPoses[m.symmetry] {
			move, ok := pose.About(centre)
			if !ok {
				continue
			}
			for _, p := range figure {
				if q := move.Move(p); g.Has(q.X, q.Y) && out.At(q.X, q.Y) == background {
					out.Set(q.X, q.Y, ink[g.At(p.X, p.Y)])
				}
			}
		}
	}
	return out
}

func induceSymmetrise(c *collector) {
	if !c.sameSize {
		return
	}
	// To save time, a rule is proposed only if it fixes half of the first example that changes.
	e := c.examples[slices.IndexFunc(c.examples, func(e grid.Pair) bool { return !e.Input.Equal(e.Output) })]
	var added grid.Histogram
	for i, colour := range e.Output.Cells {
		added[colour] += grid.OneIf(colour != e.Input.Cells[i])
	}
	inks := []grid.Role{grid.Roles}
	if ranked := added.Ranked(); len(ranked) == 1 {
		inks = append(inks, grid.Role(ranked[0]))
	}
	for _, background := range c.backgrounds() {
		blankColour := background.In(e.Input)
		// Only background may change, and the seven other poses can add at most seven times the foreground.
		if changedColour(e.Input, e.Output) != blankColour || added.Total() > 7*(len(e.Input.Cells)-e.Input.Histogram()[blankColour]) {
			continue
		}
		for _, seg := range []segmentation{content, objects, clusters, layers} {
			parts := foregrounds(e.Input, seg, blankColour)
			for p := pivot(grid.OneIf(seg != content)); p < pivots; p++ {
				for symmetry := range uint8(len(symmetryNames)) {
					for _, ink := range inks {
						m := &symmetrise{symmetry, p, seg, ink, background}
						if !c.stopped() && 2*grid.Differences(m.complete(e.Input, parts, blankColour), e.Output) <= added.Total() {
							c.try(m)
						}
					}
				}
			}
		}
	}
}
