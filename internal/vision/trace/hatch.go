package trace

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A cell is a narrow face, which may be a gap in hatching.
type cell struct {
	*face
	walls []wall
	// bands are its pairs of opposite walls: one in hatching, and two in cross-hatching.
	bands []band
	taken bool
}

// A wall is the line between a cell and another. Its lengths are sums over the edges along it.
type wall struct {
	to             *cell
	normal, middle geom.Vec
	width, edges   float64
}

// A band is the space between two parallel walls.
type band struct {
	walls   [2]wall
	normal  geom.Vec // a sum, so that long walls weigh more
	spacing float64
}

// parallel reports whether two directions are within about 15 degrees of one line.
func parallel(a, b geom.Vec) bool { return math.Abs(a.Unit().Dot(b.Unit())) > 0.965 }

func (b band) matches(o band) bool {
	return parallel(b.normal, o.normal) && alike(b.spacing, o.spacing)
}

// findHatching returns the areas that parallel lines divide into equal bands.
func (d *Drawing) findHatching() (found []texture) {
	cells := d.findCells()
	slices.SortStableFunc(cells, func(a, b *cell) int { return b.Area - a.Area })
	for _, seed := range cells {
		if !seed.taken && len(seed.bands) > 0 {
			found = append(found, d.hatchingOf(seed.repeats()))
		}
	}
	return found
}

// findCells returns the narrow faces, with their walls and bands.
func (d *Drawing) findCells() (cells []*cell) {
	of := make([]*cell, len(d.faces))
	for i := paper + 1; i < len(d.faces); i++ {
		if f := &d.faces[i]; !f.outer.hollow && float64(2*f.Area) < widestSpacing*d.side*float64(len(f.outer.edges)) {
			of[i] = &cell{face: f}
			cells = append(cells, of[i])
		}
	}
	for _, c := range cells {
		for _, e := range c.outer.edges {
			if to := of[d.beyond(e)]; e.width() > 0 && to != nil && to != c && c.sameGround(to) {
				c.addToWall(to, e)
			}
		}
		c.findBands(widestSpacing * d.side)
	}
	return cells
}

// sameGround reports whether two cells may have one colour. That of a sliver is mixed with the lines'.
func (c *cell) sameGround(o *cell) bool {
	return raster.Within(c.colour, o.colour, 6*sameColour) || o.Area < len(o.outer.edges)
}

// beyond returns the label of the face on the far side of the line at an edge.
func (d *Drawing) beyond(e edge) int32 {
	if label := d.labels.Pix[d.index(e.point(e.far+0.6))]; label != 0 {
		return label
	}
	return d.labels.Pix[d.index(e.point(e.far+1.4))]
}

func (c *cell) addToWall(to *cell, e edge) {
	i := slices.IndexFunc(c.walls, func(w wall) bool { return w.to == to })
	if i < 0 {
		i, c.walls = len(c.walls), append(c.walls, wall{to: to})
	}
	w := &c.walls[i]
	w.normal, w.middle = w.normal.Add(e.normal), w.middle.Add(e.middle())
	w.width, w.edges = w.width+e.width(), w.edges+1
}

func (w wall) centre() geom.Vec { return w.middle.Times(1 / w.edges) }

// straight reports whether the wall's normals agree. Those of a short wall fan out, as its corners are rounded.
func (w wall) straight() bool { return w.edges >= 2 && w.normal.Length() > (0.98-0.7/w.edges)*w.edges }

func (c *cell) findBands(widest float64) {
	slices.SortStableFunc(c.walls, func(a, b wall) int { return int(b.edges - a.edges) })
	for i, a := range c.walls {
		for _, b := range c.walls[:i] {
			normal := a.normal.Sub(b.normal)
			spacing := a.centre().Sub(b.centre()).Dot(normal.Unit())
			known := slices.ContainsFunc(c.bands, func(o band) bool { return parallel(o.normal, normal) })
			opposite := a.normal.Unit().Dot(b.normal.Unit()) < -0.995+0.3/a.edges
			if !known && opposite && a.straight() && b.straight() && spacing > 2 && spacing < widest {
				c.bands = append(c.bands, band{[2]wall{a, b}, normal, spacing})
			}
		}
	}
}

// repeats takes the cells that can be reached from this one through like bands.
func (c *cell) repeats() []*cell {
	cells := []*cell{c}
	c.taken = true
	for i := 0; i < len(cells); i++ {
		for _, b := range cells[i].bands {
			for _, w := range b.walls {
				if !w.to.taken && slices.ContainsFunc(w.to.bands, b.matches) {
					w.to.taken, cells = true, append(cells, w.to)
				}
			}
		}
	}
	return cells
}

// hatchingOf returns the texture that some like cells make with the partial ones around them.
func (d *Drawing) hatchingOf(cells []*cell) texture {
	var t texture
	var normal geom.Vec
	var spacings, widths []float64
	var colours []raster.Colour
	for _, c := range cells {
		for _, b := range c.bands {
			if parallel(b.normal, cells[0].bands[0].normal) {
				normal = addAxis(normal, b.normal)
			}
			w := b.walls[0]
			spacings, widths, colours = append(spacings, b.spacing), append(widths, w.width/w.edges), append(colours, d.darkestNear(w.centre()))
		}
	}
	t.Fill = figure.Fill{Colour: opaque(inkOf(colours)), Pattern: figure.Hatched, Angle: math.Mod(normal.Angle()+270, 180)}
	t.across, t.spacing, t.width = []geom.Vec{normal.Unit()}, raster.Quantile(spacings, 0.5), raster.Quantile(widths, 0.5)
	// Up to five lines may be there to be counted, unless they are very close.
	t.certain = len(cells) >= 5 || len(cells) >= 4 && t.spacing < widestSpacing*d.side*2/3
	regular := len(cells)
	if second, ok := secondDirection(cells, normal); ok {
		t.Pattern, t.Angle, t.across = figure.CrossHatched, math.Mod(t.Angle, 90), append(t.across, second)
	}
	for i := 0; i < len(cells); i++ {
		t.faces = append(t.faces, cells[i].face)
		for _, w := range cells[i].walls {
			if !w.to.taken && t.continuesOver(w) {
				w.to.taken, cells = true, append(cells, w.to)
			}
		}
	}
	if t.Pattern == figure.CrossHatched {
		const grid = 16 // cells, which may be there to be counted
		t.certain = len(cells) > grid && 5*regular > len(cells) && t.isEven()
	}
	return t
}

// isEven reports whether many of a texture's faces are about as large as the space between four of its lines.
// Those of a tangle of shapes have all sizes.
func (t texture) isEven() bool {
	space, even := (t.spacing-t.width)*(t.spacing-t.width), 0
	for _, f := range t.faces {
		if area := float64(f.Area); area > 0.6*space && area < 1.5*space+2 {
			even++
		}
	}
	return 4*even > len(t.faces)
}

// addAxis adds a direction to a sum of them, turned round if it points the other way.
func addAxis(sum, direction geom.Vec) geom.Vec {
	return sum.Add(direction.Times(math.Copysign(1, direction.Dot(sum))))
}

// secondDirection returns the normal of the walls that cross a given one, if the cells have much wall of that kind.
func secondDirection(cells []*cell, first geom.Vec) (second geom.Vec, ok bool) {
	const least = 0.26 // of all the wall
	all := 0.0
	for _, c := range cells {
		for _, w := range c.walls {
			if all += w.edges; math.Abs(w.normal.Unit().Dot(first.Unit())) < math.Sqrt2/2 {
				second = addAxis(second, w.normal)
			}
		}
	}
	return second.Unit(), second.Length() > least*all
}

// continuesOver reports whether a wall is one of the texture's lines, and the cell behind it is a gap between them.
// It may be several gaps, if a faint line between them stops short of the outline.
func (t texture) continuesOver(w wall) bool {
	const short = 5 // edges, which are too few to tell a direction
	follows := func(normal geom.Vec) bool {
		return slices.ContainsFunc(t.across, func(n geom.Vec) bool { return parallel(n, normal) })
	}
	if float64(w.to.Area) < t.spacing*t.spacing && w.width/w.edges < t.width+0.5 { // the tip of a corner
		return true
	}
	if w.edges >= short && !follows(w.normal) {
		return false
	}
	edges, along, fits := w.to.outer.edges, 0, true
	for _, normal := range t.across {
		low, high := math.Inf(1), math.Inf(-1)
		for _, e := range edges {
			low, high = min(low, e.at.Dot(normal)), max(high, e.at.Dot(normal))
		}
		fits = fits && high-low < t.spacing+1
	}
	for _, e := range edges {
		if follows(e.normal) {
			along++
		}
	}
	return fits || 2*along > len(edges) && float64(2*w.to.Area) < t.spacing*float64(len(edges)) && alike(w.width/w.edges, t.width)
}
