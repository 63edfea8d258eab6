package trace

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A Part is a [figure.Part] in pixels.
type Part struct {
	Paths []geom.Path
	Fill  figure.Fill
	Line  figure.Line
}

// A Puzzle is drawings that share a pen and their shapes. Its methods are safe for concurrent use.
type Puzzle struct {
	drawings []*Drawing
	// texture is one of those in the drawings.
	texture texture
	// mutex guards the shapes of faces, which are fitted when they are first needed.
	mutex sync.Mutex
	// analysed runs analyse once, and reports whether it came to its end.
	analysed func() bool
}

// NewPuzzle takes over the drawings. They have no parts if the context is done before those have been found.
func NewPuzzle(ctx context.Context, drawings []*Drawing) *Puzzle {
	p := &Puzzle{drawings: drawings}
	p.analysed = sync.OnceValue(func() bool { return ctx.Err() == nil && p.analyse(ctx) })
	if ctx.Err() != nil {
		return p
	}
	if p.texture = eraseTextures(drawings); ctx.Err() != nil {
		return p
	}
	bridgeDashes(drawings)
	widest := widestOf(drawings)
	for _, d := range drawings {
		if ctx.Err() != nil {
			return p
		}
		if d.retouched = true; d.leaks() {
			d.findEdges()
		}
		d.forgetStripes(widest)
	}
	usual := penOf(drawings)
	for _, d := range drawings {
		if ctx.Err() != nil {
			return p
		}
		d.pen = usual
		d.pen.width *= d.side
		if band := int(math.Ceil(0.62 * d.pen.width)); band > d.band {
			d.band = band
			d.findEdges()
			d.forgetStripes(widest)
		}
		d.findOtherPens()
		for _, l := range d.loops {
			d.place(l)
		}
		if d.isCluttered() {
			continue
		}
		d.restoreTextures()
		d.findSolids()
		d.findClusters()
	}
	return p
}

// Plain returns a drawing's pixels without its patterns, and with its dashed lines made solid. They must not be changed.
func (p *Puzzle) Plain(drawing int) raster.Plane[raster.Colour] { return p.drawings[drawing].pixels }

// Pattern returns the distance between the lines or dots of the puzzle's patterns, and the width of such a line.
// They are zero if it has none.
func (p *Puzzle) Pattern() (spacing, width float64) {
	if p.texture.Pattern == figure.Dotted {
		return p.texture.spacing, p.texture.width / 2
	}
	return p.texture.spacing, p.texture.width
}

// Lines returns points along the middle of each line of a drawing, and along the edge of each filled area.
func (p *Puzzle) Lines(drawing int) (all []geom.Vec) {
	d := p.drawings[drawing]
	for _, l := range d.loops {
		if !l.hollow && !l.speck {
			all = append(all, points(l.marks)...)
		}
	}
	return all
}

// Read returns the parts of a drawing, as [figure.Outlines], [figure.Faces] or [figure.Strokes].
func (p *Puzzle) Read(drawing int, reading figure.Reading) (parts []Part) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.analysed() {
		return nil
	}
	for _, c := range p.drawings[drawing].clusters {
		switch {
		case reading == figure.Strokes:
			parts = append(parts, c.strokeParts()...)
		case c.lone != nil:
			parts = append(parts, c.closed(c.lone.Path, c.fillOf()))
		case reading == figure.Faces:
			parts = append(parts, c.faceParts()...)
		default:
			parts = append(parts, c.outlines()...)
		}
	}
	return p.drawings[drawing].joinDashed(parts)
}

// analyse divides every cluster into strokes and shapes. It returns false if the context is done first.
func (p *Puzzle) analyse(ctx context.Context) bool {
	var clusters []*cluster
	for _, d := range p.drawings {
		if ctx.Err() != nil {
			return false
		}
		d.marks = raster.NewPlane[*mark](d.tone.W, d.tone.H)
		for _, c := range d.clusters {
			clusters = append(clusters, c)
			if c.findLone(); c.lone != nil {
				c.register()
				continue
			}
			c.findPieces()
			c.findRings()
			c.findStrokes()
			c.findLinks()
		}
	}
	hidden := make([][]geom.Path, len(clusters))
	for i, c := range clusters {
		if c.lone == nil && ctx.Err() == nil && slices.ContainsFunc(c.inner, func(f *face) bool { return f.solid }) {
			c.findPeers(clusters)
			hidden[i] = c.hiddenLines()
		}
	}
	for i, c := range clusters {
		if ctx.Err() != nil {
			return false
		}
		if len(hidden[i]) > 0 {
			c.addLines(hidden[i])
			c.findLinks()
		}
		if c.lone == nil {
			c.findCandidates()
			c.choose()
			c.closeLeftOvers()
		}
	}
	const rounds = 2
	for round, changed := 0, true; round < rounds && changed; round++ {
		shapes := knownShapes(clusters)
		changed = false
		for _, c := range clusters {
			if ctx.Err() != nil {
				return false
			}
			if c.lone == nil && len(c.inner) > 0 && c.reconsider(shapes) {
				changed = true
			}
		}
	}
	return true
}

// faceParts returns a part for each face, and for the lines that bound none.
func (c *cluster) faceParts() (parts []Part) {
	var paths []geom.Path
	for _, f := range c.inner {
		if len(c.shapeOf(f).Points) < 3 {
			continue
		}
		for _, path := range c.divide(f) {
			parts, paths = append(parts, c.closed(path, f.fill())), append(paths, path)
		}
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(areaOf(b.Paths[0]), areaOf(a.Paths[0])) })
	return c.withLines(parts, c.lines(c.chains(c.leftOver(paths), true)))
}
