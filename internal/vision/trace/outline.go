package trace

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// A layer is a chosen shape among the others of its cluster.
type layer struct {
	*candidate
	fill figure.Fill
	// faces are those of the cluster that it encloses.
	faces []*face
	// below are the layers that must be drawn before it.
	below []*layer
	// crossed is set if its line and another's each show inside the other shape.
	crossed bool
}

// outlines returns the cluster's closed shapes, the faces that are shaded otherwise, and the open lines.
func (c *cluster) outlines() []Part {
	layers := c.layers()
	var parts []Part
	var paths []geom.Path
	for _, l := range layers {
		parts, paths = append(parts, c.closed(l.Path, l.fill)), append(paths, l.Path)
	}
	for _, f := range c.inner {
		if !c.shadedApart(f, layers) {
			continue
		}
		for _, path := range c.divide(f) {
			at := len(parts)
			for at > 0 && areaOf(parts[at-1].Paths[0]) < areaOf(path) {
				at--
			}
			parts = slices.Insert(parts, at, c.closed(path, f.fill()))
			if f.solid && c.small(f, smallSolid) {
				paths = append(paths, c.ownEdges(path)...)
			}
		}
	}
	return c.withLines(parts, c.lines(c.chains(c.leftOver(paths), true)))
}

// ownEdges returns a small solid's outline unless a line runs along it, since that line is a part of its own.
func (c *cluster) ownEdges(path geom.Path) []geom.Path {
	if slices.ContainsFunc(c.strokes, func(s *stroke) bool { return s.seen && c.coverOf(s, path) != 0 }) {
		return nil
	}
	return []geom.Path{path}
}

func (d *Drawing) closed(path geom.Path, fill figure.Fill) Part {
	return Part{Paths: []geom.Path{path}, Fill: fill, Line: d.lineOf(path)}
}

// withLines puts lines in front of the closed parts, but behind the small ones that come last.
func (d *Drawing) withLines(closed, lines []Part) []Part {
	at := len(closed)
	for at > 0 && d.within(closed[at-1].Paths[0], smallSolid) {
		at--
	}
	return slices.Insert(closed, at, lines...)
}

// within reports whether a path is within a radius, as a share of the panel's side, at whatever angle it is.
func (d *Drawing) within(path geom.Path, radius float64) bool {
	_, centre := path.Area()
	return !slices.ContainsFunc(path.Points, func(at geom.Vec) bool { return at.Distance(centre) > radius*d.side })
}

// layers returns the chosen shapes from back to front, with their fills.
func (c *cluster) layers() []*layer {
	var layers []*layer
	for _, k := range c.chosen {
		l := &layer{candidate: k}
		for _, f := range c.inner {
			if f.inside(k.Path) {
				l.faces = append(l.faces, f)
			}
		}
		layers = append(layers, l)
	}
	slices.SortStableFunc(layers, func(a, b *layer) int { return cmp.Compare(areaOf(b.Path), areaOf(a.Path)) })
	var crossings [][2]*layer
	for i, a := range layers {
		for _, b := range layers[i+1:] {
			switch aShows, bShows := a.showsWithin(b.Path), b.showsWithin(a.Path); {
			case aShows && bShows:
				a.crossed, b.crossed, crossings = true, true, append(crossings, [2]*layer{a, b}, [2]*layer{b, a})
			case bShows:
				b.below = append(b.below, a)
			case aShows:
				a.below = append(a.below, b)
			}
		}
	}
	for _, l := range layers {
		l.fill = c.fillBehind(l, layers)
	}
	// Where two shaded shapes cross, their colours may mix.
	var shaded []*layer
	for _, l := range layers {
		if l.crossed && l.fill.Colour.A > 0 {
			shaded = append(shaded, l)
		}
	}
	for _, l := range shaded {
		alone := slices.DeleteFunc(slices.Clone(l.faces), func(f *face) bool {
			return f.Area < 3*leastFace || slices.ContainsFunc(shaded, func(o *layer) bool { return o != l && slices.Contains(o.faces, f) })
		})
		if len(alone) > 0 {
			l.fill = lightestFill(alone)
		}
	}
	for _, pair := range crossings {
		if back, front := pair[0], pair[1]; back.fill.Colour.A > 0 && front.fill.Colour.A == 0 {
			front.below = append(front.below, back)
		}
	}
	layers = backToFront(layers)
	for i, l := range layers {
		// A white shape is not filled if the shading of one behind it shows through.
		for _, o := range layers[:i] {
			shows := func(f *face) bool {
				return f.Area > 3*leastFace && slices.Contains(o.faces, f) && sameFill(f.fill(), o.fill, sameColour)
			}
			if l.fill.Colour == figure.White && o.fill.Colour.A > 0 && o.fill.Colour != figure.White && slices.ContainsFunc(l.faces, shows) {
				l.fill.Colour.A = 0
			}
		}
	}
	return layers
}

// inside reports whether most of a face is within a closed path.
func (f *face) inside(path geom.Path) bool {
	votes := 0
	for _, at := range f.samples(7) {
		if votes--; path.Contains(at) {
			votes += 2
		}
	}
	return votes > 0
}

// fillBehind returns the lightest fill among a layer's faces that no layer in front of it has.
func (c *cluster) fillBehind(l *layer, layers []*layer) figure.Fill {
	own := slices.DeleteFunc(slices.Clone(l.faces), func(f *face) bool {
		return slices.ContainsFunc(layers, func(o *layer) bool {
			return !o.crossed && slices.Contains(o.below, l) && slices.Contains(o.faces, f)
		})
	})
	if len(own) == 0 {
		own = l.faces
	}
	if len(own) == 0 {
		return c.fillWithin(l.Path)
	}
	fill := lightestFill(own)
	if l.crossed && sameFill(fill, c.faces[c.boundary.face].fill(), sameColour) {
		fill.Colour.A = 0
	}
	return fill
}

// lightestFill returns the lightest fill among the faces that are large enough to show theirs.
func lightestFill(faces []*face) figure.Fill {
	main := largest(faces)
	fill := main.fill()
	for _, f := range faces {
		if f.Area > max(3*leastFace, main.Area/25) && lightness(f.fill()) > lightness(fill)+sameColour/2 {
			fill = f.fill()
		}
	}
	return fill
}

// backToFront orders layers so that each follows those below it, and otherwise keeps their order.
func backToFront(layers []*layer) (ordered []*layer) {
	visited := map[*layer]bool{}
	var visit func(l *layer)
	visit = func(l *layer) {
		if visited[l] {
			return
		}
		visited[l] = true
		for _, below := range l.below {
			visit(below)
		}
		ordered = append(ordered, l)
	}
	for _, l := range layers {
		visit(l)
	}
	return ordered
}

// shadedApart reports whether a face has a fill that the layers do not give it.
func (c *cluster) shadedApart(f *face, layers []*layer) bool {
	fill, translucent := c.faces[c.boundary.face].fill(), 0
	for _, l := range layers {
		if l.fill.Colour.A > 0 && slices.Contains(l.faces, f) {
			if fill = l.fill; l.crossed {
				translucent++
			}
		}
	}
	within := sameColour
	if f.Area < 8*leastFace { // its colour is mixed with that of its lines
		within *= 6
	}
	if sameFill(fill, f.fill(), within) || translucent > 1 || len(c.shapeOf(f).Points) == 0 {
		return false
	}
	// Lines that crowd together leave a dark patch that is no shape.
	return !f.solid || slices.ContainsFunc(f.samples(12), func(at geom.Vec) bool {
		return !slices.ContainsFunc(layers, func(l *layer) bool { return l.Distance(at) < c.pen.width/2+0.5 })
	})
}
