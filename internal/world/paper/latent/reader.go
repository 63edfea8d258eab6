package latent

// A reader is the paper's image encoder, a CNN. The patch reader sees one
// object, cut out and enlarged, and is told its cell. Beside the latent it
// gives a "look": a direction that stays much the same when the object is drawn
// again, which tells unseen shapes apart. The others see the whole board.

import (
	"fmt"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision"
)

const (
	patchLen  = vision.PatchSize * vision.PatchSize
	lookWidth = 64
	cellWidth = 32

	// A loop is taken for a polygon if that has a probability of plainLoop when
	// tidied, and of leastSuspicion as drawn, which a σ or an Ω has not. Either way
	// the other reading gets otherSay of the odds, so that a search can turn to it.
	plainLoop      = 0.9
	leastSuspicion = 5e-4
	otherSay       = 0.1
)

type reader struct {
	params       nn.Params
	convs        []nn.Conv
	features     nn.Dense
	cell, latent nn.MLP
	look         nn.Dense
}

func (r *reader) declare(d *Design) {
	type layer struct{ channels, size, stride int }
	// On a canvas, the strides leave one column of features for each cell.
	side, layers := CanvasSize, []layer{{1, 6, 3}, {2, 3, 2}, {3, 3, 2}, {6, 2, 2}}
	switch d.Reader {
	case NoReader:
		return
	case PatchReader:
		side, layers = vision.PatchSize, []layer{{1, 5, 2}, {2, 3, 2}, {3, 3, 1}, {4, 3, 2}}
	}
	shape := nn.Shape{Height: side, Width: side, Channels: 1}
	for i, l := range layers {
		conv := r.params.Conv(fmt.Sprint("reader.conv", i), shape, d.shrunk(l.channels*d.Channels), l.size, l.stride)
		r.convs, shape = append(r.convs, conv), conv.Out
	}
	switch {
	case d.Space == Whole: // each cell is first summed up by the same network
		r.cell = r.params.MLP("reader.cell", shape.Channels, d.Hidden, cellWidth)
		r.latent = r.params.MLP("reader.latent", board.Cells*cellWidth, d.Width())
	case d.Reader == PatchReader:
		r.features = r.params.Dense("reader.features", shape.Len(), d.Hidden)
		r.latent = r.params.MLP("reader.latent", d.Hidden+board.Cells, d.Hidden, d.Width())
		r.look = r.params.Dense("reader.look", d.Hidden, lookWidth)
	case d.Reader == SetReader:
		r.latent = r.params.MLP("reader.latent", shape.Channels+board.Cells, d.Hidden, d.Width()+1)
	default:
		r.latent = r.params.MLP("reader.latent", shape.Len(), d.shrunk(d.Hidden), d.Width())
	}
}

// shrunk narrows a layer of the small autoencoder.
func (d *Design) shrunk(width int) int {
	if d.Space == SmallImage {
		return max(1, width/4)
	}
	return width
}

func (r *reader) convolve(t *nn.Tape, x *nn.Value) *nn.Value {
	for _, conv := range r.convs {
		x = t.Conv(x, conv, nn.ReLU)
	}
	return x
}

// seePatches maps patches, and their cells as one-hot rows, to latents and looks.
func (m *Model) seePatches(t *nn.Tape, patches, cells *nn.Value) (latents, looks *nn.Value) {
	r := &m.reader
	x := t.Normalize(t.Dense(r.convolve(t, patches), r.features, nn.Linear))
	return m.normalise(t, t.MLP(t.Concat(x, cells), r.latent)), t.Dense(x, r.look, nn.Linear)
}

// see maps each canvas to one latent.
func (m *Model) see(t *nn.Tape, canvases *nn.Value) *nn.Value {
	x := m.reader.convolve(t, canvases)
	if m.Space == Whole {
		x = t.MLP(t.Reshape(x, x.Rows*board.Cells, x.Cols/board.Cells), m.reader.cell)
		x = t.Reshape(x, canvases.Rows, board.Cells*cellWidth)
	}
	return m.normalise(t, t.MLP(x, m.reader.latent))
}

// seeSets maps each canvas to a latent for every cell, and the logit that an object is there.
func (m *Model) seeSets(t *nn.Tape, canvases *nn.Value) (latents, present *nn.Value) {
	x := m.reader.convolve(t, canvases)
	x = t.Reshape(x, x.Rows*board.Cells, x.Cols/board.Cells)
	cells := t.Input(x.Rows, board.Cells)
	for i := range cells.Rows {
		cells.Row(i)[i%board.Cells] = 1
	}
	x = t.MLP(t.Concat(x, cells), m.reader.latent)
	return m.normalise(t, t.Columns(x, 0, m.Width())), t.Columns(x, m.Width(), x.Cols)
}

// A Sight is an object as the reader saw it.
type Sight struct {
	// Latent is the object's or, in the whole space, its board's.
	Latent []float32
	// Symbol is the latent decoded, and Odds the probability of each class.
	Symbol Symbol
	Odds   []float32
	// Glyph holds the object's pixels. It is nil if a reader that finds its own
	// objects saw one where there is no ink.
	Glyph *vision.Glyph

	look []float32
}

// CopyLikeness is the likeness that copies of one drawing keep under noise and scaling.
const CopyLikeness = 0.9

// Likeness runs from 1, for two copies of one drawing, down to about 0 for
// unrelated ones. Only the patch reader knows it.
func (s *Sight) Likeness(other *Sight) float32 {
	var ab, aa, bb float32
	for i, a := range s.look {
		b := other.look[i]
		ab, aa, bb = ab+a*b, aa+a*a, bb+b*b
	}
	return ab / max(float32(math.Sqrt(float64(aa*bb))), math.SmallestNonzeroFloat32)
}

// Read runs the reader, which the model must have, on a page.
func (m *Model) Read(page *vision.Page) []Sight {
	if m.Reader == PatchReader {
		return m.readPatches(page.Glyphs)
	}
	var sights []Sight
	read := func(glyphs ...*vision.Glyph) []Sight {
		canvas := nn.NewMatrix(1, canvasLen)
		page.Canvas(canvas.Data, CanvasSize, glyphs)
		return m.readCanvas(canvas)
	}
	if m.Reader == PictureReader && m.Space != Whole {
		for _, g := range page.Glyphs {
			sights = append(sights, read(g)[0])
			sights[len(sights)-1].Glyph = g
		}
		return sights
	}
	sights = read(page.Glyphs...)
	for i := range sights {
		for _, g := range page.Glyphs {
			if g.Y*board.Size+g.X == sights[i].Symbol.Cell() {
				sights[i].Glyph = g
			}
		}
	}
	return sights
}

func (m *Model) readCanvas(canvas nn.Matrix) []Sight {
	if m.Reader == SetReader {
		out := nn.Infer(func(t *nn.Tape) *nn.Value { return t.Concat(m.seeSets(t, t.Const(canvas))) })
		var sights []Sight
		for cell := range board.Cells {
			if row := out.Row(cell); row[m.Width()] > 0 {
				sights = append(sights, m.sight(row[:m.Width()]))
			}
		}
		return sights
	}
	z := nn.Infer(func(t *nn.Tape) *nn.Value { return m.see(t, t.Const(canvas)) })
	if m.Space != Whole {
		return []Sight{m.sight(z.Data)}
	}
	var sights []Sight
	for _, s := range m.DecodeBoard(z.Data, 0, board.Cells) {
		sights = append(sights, Sight{Latent: z.Data, Symbol: s, Odds: m.odds(m.logits(z).Data, s.Cell())})
	}
	return sights
}

func (m *Model) sight(latent []float32) Sight {
	logits := m.logits(nn.Matrix{Rows: 1, Cols: len(latent), Data: latent}).Data
	s := m.likeliest(logits)
	return Sight{Latent: latent, Symbol: s, Odds: m.odds(logits, s.Cell())}
}

// readPatches looks twice at a loop that it cannot name: the second time tidied,
// as it may be a polygon that was drawn in haste.
func (m *Model) readPatches(glyphs []*vision.Glyph) []Sight {
	sights := m.glance(glyphs)
	for i, first := range sights {
		if first.Symbol.Class() != m.Unseen() {
			continue
		}
		if patch, ok := first.Glyph.Loop(); ok {
			sights[i] = m.reconsider(first, m.glance([]*vision.Glyph{{X: first.Glyph.X, Y: first.Glyph.Y, Patch: patch}})[0])
		}
	}
	return sights
}

// reconsider weighs the sights of a loop as it was drawn and as it was tidied.
func (m *Model) reconsider(drawn, tidied Sight) Sight {
	class := tidied.Symbol.Class()
	if !slices.Contains(board.Polygons, m.Name(class)) || tidied.Odds[class] < plainLoop {
		return drawn
	}
	chosen, other := drawn, tidied
	if drawn.Odds[class] >= leastSuspicion {
		chosen, other = tidied, drawn
		chosen.Glyph, chosen.look = drawn.Glyph, drawn.look
	}
	for i, p := range other.Odds {
		chosen.Odds[i] += otherSay * (p - chosen.Odds[i])
	}
	return chosen
}

// glance runs the patch reader once on each glyph.
func (m *Model) glance(glyphs []*vision.Glyph) []Sight {
	out := nn.Infer(func(t *nn.Tape) *nn.Value {
		patches, cells := t.Input(len(glyphs), patchLen), t.Input(len(glyphs), board.Cells)
		for i, g := range glyphs {
			copy(patches.Row(i), g.Patch[:])
			cells.Row(i)[g.Y*board.Size+g.X] = 1
		}
		return t.Concat(m.seePatches(t, patches, cells))
	})
	sights := make([]Sight, len(glyphs))
	for i, g := range glyphs {
		sights[i] = m.sight(out.Row(i)[:m.Width()])
		sights[i].Glyph, sights[i].look = g, out.Row(i)[m.Width():]
	}
	return sights
}
