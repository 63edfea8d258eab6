package panel

// Objects are cut out by package sprite. Line art is given to it on white paper, one panel at a time.
// Other pictures are given as they are and all together, as they may share a background or their objects.

import (
	"context"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/sprite"
)

// readScenes returns nil for line art, and for pictures that show too many objects.
func (z *puzzle) readScenes(ctx context.Context) []*sprite.Scene {
	if !slices.ContainsFunc(z.panels, func(p *panel) bool { return !p.isLineArt() }) {
		if _, found := z.whiteFill(); !found { // which would be lost on white paper
			return nil
		}
	}
	pictures := make([]image.Image, len(z.panels))
	for i, p := range z.panels {
		pictures[i] = p.source
	}
	scenes, err := sprite.Read(ctx, pictures...)
	if err != nil {
		return nil
	}
	return scenes
}

// isLineArt reports whether the panel is drawn on light paper, in greys or else in flat colours with no scenery.
func (p *panel) isLineArt() bool {
	if p.paper.Alpha() < 0xff || lightness(p.paper) < darkPaper {
		return false
	}
	return p.isGrey() || p.hasPlainRim() && IsFlat(raster.Picture(p.working))
}

// hasPlainRim reports whether nearly all that lies along the panel's edge is paper.
func (p *panel) hasPlainRim() bool {
	const mostInked = 0.1 // the share of the rim that large shapes may reach into
	rim := p.rim()
	inked := slices.DeleteFunc(slices.Clone(rim), func(c raster.Colour) bool { return raster.Within(c, p.paper, nearWhite) })
	return float64(len(inked)) <= mostInked*float64(len(rim))
}

func (p *panel) isGrey() bool {
	const (
		stride   = 7     // between the pixels that are looked at
		maxTint  = 40    // between the channels of a grey, in a photograph of a page
		coloured = 0.001 // the share of the pixels that may have more
	)
	n := 0
	for i := 0; i < len(p.pixels.Pix); i += stride {
		if c := p.pixels.Pix[i]; !raster.Within(c, raster.Black|0x010101*raster.Colour(c.Channel(1)), maxTint) {
			n++
		}
	}
	return float64(n*stride) <= coloured*float64(len(p.pixels.Pix))
}

// cutouts are a panel's objects.
type cutouts struct {
	// scene is nil if the panel shows too many.
	scene *sprite.Scene
	// place converts a position in the scene's picture to one in the figure.
	place func(geom.Vec) geom.Vec
	// negative is set if the scene's colours must be inverted to be as on white paper.
	negative bool
}

func (p *panel) cutOut() cutouts {
	if scenes := p.puzzle.scenes(); scenes != nil {
		centre := p.toSource(geom.Vec{}).Sub(geom.VecOf(p.source.Bounds().Min))
		return cutouts{scenes[p.index], func(at geom.Vec) geom.Vec { return at.Sub(centre).Times(1 / (p.unit * float64(p.block))) }, p.puzzle.negative}
	}
	scene, err := sprite.ReadDrawing(context.Background(), p.pixels, p.noise)
	if err != nil {
		return cutouts{}
	}
	return cutouts{scene: scene, place: p.fromPixels}
}

// objects returns a part for each object.
func (p *panel) objects() (f figure.Figure, missed float64) {
	c := p.cutouts()
	if c.scene == nil {
		return nil, 1
	}
	for _, layer := range c.scene.Layers() {
		f = append(f, c.part(layer))
	}
	return f, c.scene.Ignored()
}

func (c cutouts) part(l sprite.Layer) figure.Part {
	edges := make([]geom.Path, len(l.Edges))
	for i, edge := range l.Edges {
		edges[i] = edge.Map(c.place)
	}
	part := figure.NewPicturePart(l.Pixels, geom.Box{Min: c.place(l.Box.Min), Max: c.place(l.Box.Max)}, edges...)
	if part.Fill.Colour = l.Colour; c.negative {
		part.Fill.Colour = recoloured(l.Colour, inverted)
	}
	return part
}

// erased returns the picture without its objects, for a figure to be drawn on. It returns nil if plain paper
// will do, as it does for lines that were traced on it.
func (p *panel) erased(f figure.Figure) *image.RGBA {
	scenes := p.puzzle.scenes()
	if scenes == nil {
		return nil
	}
	hasPicture := func(part figure.Part) bool { return part.Shape.Picture != nil }
	if scene := scenes[p.index]; scene.IsOnScenery() || slices.ContainsFunc(f, hasPicture) {
		return scene.Erased()
	}
	return nil
}

// repainted returns f with the pixels of each part changed to the colour of its fill, if it has one,
// and as they look on the panel's paper.
func (p *panel) repainted(f figure.Figure) figure.Figure {
	f = slices.Clone(f)
	for i, part := range f {
		pixels, colour := part.Shape.Picture, part.Fill.Colour
		if pixels == nil {
			continue
		}
		if p.cutouts().negative {
			colour = recoloured(colour, inverted)
		}
		if colour.A > 0 {
			pixels = sprite.Repainted(pixels, colour)
		}
		if p.puzzle.scenes() == nil { // it was cut from white paper
			pixels = p.pictureOnPaper(pixels)
		}
		f[i].Shape = &figure.Shape{Paths: part.Shape.Paths, Picture: pixels, PictureBox: part.Shape.PictureBox}
	}
	return f
}
