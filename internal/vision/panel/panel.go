// Package panel reads the pictures of a puzzle as figures.
package panel

import (
	"context"
	"errors"
	"image"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/segment"
	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/vision/trace"
)

// A puzzle is the panels that were read together.
type puzzle struct {
	panels []*panel
	traced func() *trace.Puzzle
	// scenes are the panels as everyday objects. They are nil for line art, and if they cannot be read.
	scenes func() []*sprite.Scene
	// hasWhiteInk is set if the pictures are transparent but for white, and negative if they all have dark paper.
	hasWhiteInk, negative bool
	// whiteFill is how a white fill looks, if that is unlike the paper.
	whiteFill func() (_ raster.Colour, found bool)
}

// A panel implements [figure.Panel].
type panel struct {
	puzzle *puzzle
	index  int // in the puzzle

	source image.Image
	// block is the side of a working pixel, in the source's pixels.
	block int
	// working is the source at the working size.
	working raster.Plane[raster.Colour]
	// paper is the colour of the paper in working, and noise how far that of an empty pixel strays from it.
	paper raster.Colour
	noise int
	// negative is set if the paper is dark.
	negative bool
	// inside is the part of working that is within the frame.
	inside image.Rectangle
	// rounding is the radius of the corners of that frame.
	rounding float64
	// pixels are what is inside, on white paper, with a white border of [trace.Margin].
	pixels raster.Plane[raster.Colour]
	// centre is the figure's origin in pixels, and unit its unit of length.
	centre geom.Vec
	unit   float64

	readings [figure.Readings]func() (figure.Figure, float64)
	ink      func() *figure.Ink
	cutouts  func() cutouts
}

// Read returns a panel for each picture of one puzzle. They are read together because they share their frames,
// their pen and their shapes. The pictures must not change afterwards, since each reading is made when it is
// first asked for. One that the context cuts short has no parts. The error is the context's, or a [*segment.PictureError].
func Read(ctx context.Context, pictures ...image.Image) ([]figure.Panel, error) {
	panels, err := read(ctx, pictures)
	if err != nil {
		return nil, err
	}
	all := make([]figure.Panel, len(panels))
	for i, p := range panels {
		all[i] = p
	}
	return all, nil
}

func read(ctx context.Context, pictures []image.Image) ([]*panel, error) {
	panels, err := segment.ReadEach(ctx, pictures, load)
	if err != nil {
		return nil, err
	}
	z := &puzzle{panels: panels, hasWhiteInk: hasWhiteInk(panels)}
	z.traced = sync.OnceValue(func() *trace.Puzzle { return z.trace(ctx) })
	z.scenes = sync.OnceValue(func() []*sprite.Scene { return z.readScenes(ctx) })
	z.whiteFill = sync.OnceValues(z.findWhiteFill)
	for i, p := range panels {
		p.puzzle, p.index = z, i
		for r := range figure.Readings {
			p.readings[r] = sync.OnceValues(func() (figure.Figure, float64) { return p.read(r) })
		}
		p.cutouts = sync.OnceValue(p.cutOut)
		p.ink = sync.OnceValue(p.sample)
	}
	normalise(panels)
	z.negative = !slices.ContainsFunc(panels, func(p *panel) bool { return !p.negative })
	return panels, ctx.Err()
}

// workingSide is the longest side, in pixels, at which a picture is read. The time grows with its square.
const workingSide = 400

func load(ctx context.Context, m image.Image) (*panel, error) {
	if m == nil || m.Bounds().Empty() {
		return nil, errors.New("it has no pixels")
	}
	if large, ok := m.(*deferred); ok {
		working := planeOf(large.reduced)
		return &panel{source: m, block: large.block, working: working, inside: working.Bounds()}, nil
	}
	block := min((int(geom.LongSide(m.Bounds()))+workingSide-1)/workingSide, raster.MaxBlock)
	working, err := raster.Read(ctx, m, block)
	return &panel{source: m, block: block, working: working, inside: working.Bounds()}, err
}

func (z *puzzle) trace(ctx context.Context) *trace.Puzzle {
	drawings := make([]*trace.Drawing, len(z.panels))
	for i, p := range z.panels {
		pixels := p.pixels
		if p.zoom() > 1 {
			pixels = doubled(pixels)
		}
		drawings[i] = trace.New(ctx, pixels, p.unit*p.zoom(), p.noise)
	}
	return trace.NewPuzzle(ctx, drawings)
}

func (p *panel) Figure(r figure.Reading) (figure.Figure, float64) { return p.readings[r]() }

func (p *panel) Missed(f figure.Figure) float64 { return p.missed(f) }

func (p *panel) Ink() *figure.Ink { return p.ink() }

func (p *panel) IsNegative() bool { return p.puzzle.negative }

func (p *panel) Pixel() float64 { return 1 / p.unit }

func (p *panel) read(r figure.Reading) (figure.Figure, float64) {
	if r == figure.Objects {
		return p.objects()
	}
	var f figure.Figure
	for _, traced := range p.puzzle.traced().Read(p.index, r) {
		paths := make([]geom.Path, len(traced.Paths))
		for i, path := range traced.Paths {
			paths[i] = path.Map(p.fromTraced)
		}
		part := figure.NewPart(paths...)
		part.Fill, part.Line = traced.Fill, traced.Line
		part.Line.Width /= p.unit * p.zoom()
		f = append(f, part)
	}
	return f, p.missed(f)
}

// fromTraced converts a position in the picture that was traced to one in the figure.
func (p *panel) fromTraced(at geom.Vec) geom.Vec { return p.fromPixels(at.Times(1 / p.zoom())) }

// fromPixels converts a position in pixels to one in the figure.
func (p *panel) fromPixels(at geom.Vec) geom.Vec { return at.Sub(p.centre).Times(1 / p.unit) }

// toSource converts a position in the figure to one in the source.
func (p *panel) toSource(at geom.Vec) geom.Vec {
	working := at.Times(p.unit).Add(p.centre).Add(geom.VecOf(p.inside.Inset(-trace.Margin).Min))
	return working.Times(float64(p.block)).Add(geom.VecOf(p.source.Bounds().Min))
}

func (p *panel) Bounds(b geom.Box) image.Rectangle {
	return image.Rectangle{Min: p.toSource(b.Min).Round(), Max: p.toSource(b.Max).Round()}.Intersect(p.source.Bounds())
}
