package paper

import (
	"cmp"
	"image"
	"maps"
	"math/rand/v2"
	"slices"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/glyph"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// Picture reuses the pixels of the input. A model with a network that decodes
// latents to pixels uses that instead, and draws black on white.
func (o *output) Picture() image.Image {
	if o.domain.model.ImageDecoder == latent.NoImageDecoder {
		return o.compose(o.outs)
	}
	return o.paint(o.domain.machine().Run(o.program...))
}

func (o *output) Frames(yield func(task.Frame) bool) {
	world.Frames(o.domain.machine(), o.program, o.show)(yield)
}

func (o *output) Trace() (image.Image, error) {
	preview := func(raws []raw) image.Image { return raster.Preview(o.show(raws), world.TraceSide) }
	return world.Trace(o.program, world.Frames(o.domain.machine(), o.program, preview))
}

// show draws one of the machine's sets.
func (o *output) show(raws []raw) image.Image {
	if o.domain.model.ImageDecoder != latent.NoImageDecoder {
		return o.paint(raws)
	}
	var memories []search.Memory
	for _, r := range raws {
		memories = append(memories, o.domain.decode(r))
	}
	return o.compose(memories)
}

// compose draws decoded objects, with their own pixels where they have any.
func (o *output) compose(memories []search.Memory) image.Image {
	var marks []glyph.Mark
	var placed []sketch.Placed
	objects, origins := o.domain.drawn(o.input, memories)
	for i, drawn := range objects {
		object := o.domain.object(o.input, drawn)
		if o.input.page == nil {
			placed = append(placed, sketch.Placed{Drawing: sketch.Plain(object.Shape), X: object.X, Y: object.Y})
			continue
		}
		mark := glyph.Mark{X: object.X, Y: object.Y, Shape: object.Shape}
		if t := cmp.Or(o.input.source(drawn), o.domain.exemplar(symbolOf(drawn).Class())); t != nil {
			mark.Glyph = t.detection.Glyph
		}
		if o.input.source(drawn) == nil && o.keepsColour() {
			mark.Was = origins[i].glyph()
		}
		marks = append(marks, mark)
	}
	if o.input.page == nil {
		return sketch.Look{}.Picture(placed, rand.New(rand.NewPCG(0, 0)))
	}
	return o.input.page.Draw(marks)
}

// keepsColour reports whether, in the examples, converted drawings keep their colour.
// Where several merge into one, the colour of any of them will do.
func (o *output) keepsColour() bool {
	for i := range o.domain.examples {
		e := &o.domain.examples[i]
		kept := map[*observation]bool{}
		for _, m := range o.outs {
			for j, slot := range e.slots {
				match := e.match(m[slot])
				if match == nil || e.source(m[slot]) != nil {
					continue
				}
				if from, to := &e.observations[j], &e.output.observations[match.target]; from.glyph() != nil && to.glyph() != nil {
					kept[to] = kept[to] || from.glyph().SameColour(to.glyph())
				}
			}
		}
		if slices.Contains(slices.Collect(maps.Values(kept)), false) {
			return false
		}
	}
	return true
}

func (t *observation) glyph() *glyph.Glyph {
	if t.detection == nil {
		return nil
	}
	return t.detection.Glyph
}

// exemplar returns the drawing in the examples' outputs that most surely shows
// a class, so that a converted shape looks as the task's author draws it.
func (w *domain) exemplar(class int) *observation {
	var best *observation
	for _, e := range w.examples {
		for i := range e.output.observations {
			t := &e.output.observations[i]
			if t.detection != nil && t.symbol.Class() == class && (best == nil || t.detection.Probabilities[class] > best.detection.Probabilities[class]) {
				best = t
			}
		}
	}
	return best
}

// paint draws raw latents with the model's network, without decoding them to symbols.
func (o *output) paint(raws []raw) image.Image {
	const listSide = 192 // as compose draws a list
	canvas := image.NewGray(image.Rect(0, 0, latent.CanvasSize, latent.CanvasSize))
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	for _, r := range raws {
		painted := o.domain.model.DecodeImages(r.latents)
		for _, slot := range o.input.slots {
			for i, ink := range painted.Row(int(slot)) {
				canvas.Pix[i] = min(canvas.Pix[i], uint8(0xff*(1-ink)+0.5))
			}
		}
	}
	size := image.Pt(listSide, listSide)
	if o.input.picture != nil {
		size = o.input.picture.Bounds().Size()
	}
	scaled := image.NewRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(scaled, scaled.Rect, canvas, canvas.Rect, draw.Src, nil)
	return scaled
}
