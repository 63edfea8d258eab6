package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

const half = flipX | flipY

// symmetryNames and symmetryPoses list the groups that a figure may be completed to.
var (
	symmetryNames = []string{"mirror", "flip", "half", "both", "quarter", "transpose", "antitranspose", "all"}
	symmetryPoses = [][]pose{
		{flipX}, {flipY}, {half}, {flipX, flipY, half}, {half, transposed | flipX, transposed | flipY},
		{transposed}, {transposed | half}, {flipX, flipY, half, transposed, transposed | flipX, transposed | flipY, transposed | half},
	}
)

// A pivot says where the centre of symmetry is.
type pivot uint8

const (
	gridCentre pivot = iota
	inkCentre
	bestCentre // where most ink meets its like
	rareCentre // of the rarest colour
	nextCentre // of the commonest ink
	pivots
)

// symmetrise adds the images of the ink, over the background.
type symmetrise struct {
	symmetry uint8
	pivot    pivot
	cut      cut  // each of its regions is a figure
	ink      role // of what is added; or roles, for the colour of the source
	ground   role
}

func (m *symmetrise) spell(s *speller) {
	s.text("symmetrise:")
	choice(s, &m.cut, cutNames)
	s.text(":")
	choice(s, &m.symmetry, symmetryNames)
	s.text(":about=")
	choice(s, &m.pivot, []string{"grid", "box", "best", "rarest", "main"})
	if s.option(m.ink != roles, ":in=") {
		m.ink.spell(s)
	} else if s.reading {
		m.ink = roles
	}
	m.ground.spellGround(s)
}

func (m *symmetrise) Cost() float64 {
	return 2 + 0.1*float64(m.pivot) + 0.5*float64(one(m.ink != roles)+one(m.cut != content))
}

// maxFigure bounds the ink for which every centre is tried, since the work grows as its square.
const maxFigure = 200

// centre returns the pivot of a figure, doubled.
func (m *symmetrise) centre(g grid.Grid, figure []image.Point) image.Point {
	var counts [grid.Colours]int
	for _, p := range figure {
		counts[g.At(p.X, p.Y)]++
	}
	ranked, box := byFrequency(counts), image.Rectangle{}
	for _, p := range figure {
		colour := g.At(p.X, p.Y)
		if (m.pivot != rareCentre || colour == ranked[len(ranked)-1]) && (m.pivot != nextCentre || colour == ranked[0]) {
			box = box.Union(cell(p.X, p.Y))
		}
	}
	if m.pivot == gridCentre {
		box = bounds(g)
	}
	best := box.Min.Add(box.Max).Sub(image.Pt(1, 1))
	if m.pivot != bestCentre || len(figure) > maxFigure {
		return best
	}
	most := m.matches(g, figure, best)
	// Only centres near the middle of the box can match much; a mirror's axis has just one coordinate.
	reach, middle := image.Pt(min(box.Dx()/2, 6), min(box.Dy()/2, 6)), best
	switch symmetryPoses[m.symmetry][len(symmetryPoses[m.symmetry])-1] {
	case flipX:
		reach.Y = 0
	case flipY:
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
		move, ok := about(pose, centre)
		if !ok {
			return -1
		}
		for _, p := range figure {
			q := move.of(p)
			n += one(g.Has(q.X, q.Y) && g.At(q.X, q.Y) == g.At(p.X, p.Y))
		}
	}
	return n
}

// figures lists the inked cells of each region.
func figures(g grid.Grid, k cut, ground uint8) (all [][]image.Point) {
	for _, r := range k.of(g, ground) {
		var figure []image.Point
		picture := r.alone(g, ground)
		for i, colour := range picture.Cells {
			if colour != ground {
				figure = append(figure, r.box.Min.Add(image.Pt(i%picture.W, i/picture.W)))
			}
		}
		if figure != nil {
			all = append(all, figure)
		}
	}
	return all
}

func (m *symmetrise) Apply(g grid.Grid) (grid.Grid, bool) {
	ground := m.ground.in(g)
	return m.complete(g, figures(g, m.cut, ground), ground), true
}

func (m *symmetrise) complete(g grid.Grid, figures [][]image.Point, ground uint8) grid.Grid {
	out, ink := g.Clone(), byValue.of(g)
	if m.ink != roles {
		ink = slices.Repeat([]uint8{m.ink.in(g)}, grid.Colours)
	}
	for _, figure := range figures {
		centre := m.centre(g, figure)
		for _, pose := range symmetryPoses[m.symmetry] {
			move, ok := about(pose, centre)
			for _, p := range figure[:len(figure)*one(ok)] {
				if q := move.of(p); g.Has(q.X, q.Y) && out.At(q.X, q.Y) == ground {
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
	var added [grid.Colours]int
	for i, colour := range e.Output.Cells {
		added[colour] += one(colour != e.Input.Cells[i])
	}
	inks := []role{roles}
	if ranked := byFrequency(added); len(ranked) == 1 {
		inks = append(inks, role(ranked[0]))
	}
	for _, ground := range c.grounds() {
		paper := ground.in(e.Input)
		if changed(e.Input, e.Output) != paper || sum(added[:]) > 7*(len(e.Input.Cells)-e.Input.Histogram()[paper]) {
			continue
		}
		for _, k := range []cut{content, objects, clusters, layers} {
			parts := figures(e.Input, k, paper)
			for p := pivot(one(k != content)); p < pivots; p++ {
				for symmetry := range uint8(len(symmetryNames)) {
					for _, ink := range inks {
						m := &symmetrise{symmetry, p, k, ink, ground}
						if !c.over() && 2*differences(m.complete(e.Input, parts, paper), e.Output) <= sum(added[:]) {
							c.try(m)
						}
					}
				}
			}
		}
	}
}
