package latent

// A reader is the paper's image encoder, a CNN. The patch reader sees one object,
// cut out and enlarged, and is told its cell. Beside the latent it gives an
// appearance: a vector whose direction stays much the same when the object is
// redrawn, and so tells unseen shapes apart. The other readers see the whole board.

import (
	"fmt"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/glyph"
)

const (
	patchLen        = glyph.PatchSize * glyph.PatchSize
	appearanceWidth = 64
	cellWidth       = 32

	// An unrecognised loop is read again with its outline tidied. It is taken for a
	// polygon if that has a probability of at least surePolygon when tidied, and
	// possiblePolygon as drawn, which a σ or an Ω has not. The reading that loses
	// keeps runnerUpShare of the probability, so that a search can still turn to it.
	surePolygon     = 0.9
	possiblePolygon = 5e-4
	runnerUpShare   = 0.1
)

type reader struct {
	params       nn.Params
	convs        []nn.Conv
	features     nn.Dense
	cell, latent nn.MLP
	appearance   nn.Dense
}

func (r *reader) declare(d *Design) {
	type layer struct{ channels, size, stride int }
	// On a canvas, the strides leave one column of features for each cell.
	side, layers := CanvasSize, []layer{{1, 6, 3}, {2, 3, 2}, {3, 3, 2}, {6, 2, 2}}
	switch d.Reader {
	case NoReader:
		return
	case PatchReader:
		side, layers = glyph.PatchSize, []layer{{1, 5, 2}, {2, 3, 2}, {3, 3, 1}, {4, 3, 2}}
	}
	shape := nn.Shape{Height: side, Width: side, Channels: 1}
	for i, l := range layers {
		conv := r.params.Conv(fmt.Sprint("reader.conv", i), shape, d.shrunk(l.channels*d.Channels), l.size, l.stride)
		r.convs, shape = append(r.convs, conv), conv.Out
	}
	switch {
	case d.Space == Whole: // one network first summarises each cell
		r.cell = r.params.MLP("reader.cell", shape.Channels, d.Hidden, cellWidth)
		r.latent = r.params.MLP("reader.latent", board.Cells*cellWidth, d.Width())
	case d.Reader == PatchReader:
		r.features = r.params.Dense("reader.features", shape.Len(), d.Hidden)
		r.latent = r.params.MLP("reader.latent", d.Hidden+board.Cells, d.Hidden, d.Width())
		r.appearance = r.params.Dense("reader.look", d.Hidden, appearanceWidth)
	case d.Reader == SetReader:
		r.latent = r.params.MLP("reader.latent", shape.Channels+board.Cells, d.Hidden, d.Width()+1)
	default:
		r.latent = r.params.MLP("reader.latent", shape.Len(), d.shrunk(d.Hidden), d.Width())
	}
}

// shrunk returns the width of a layer, which in the [SmallImage] space is a quarter of the usual.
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

// encodePatches maps patches, and their cells as one-hot rows, to latents and appearances.
func (m *Model) encodePatches(t *nn.Tape, patches, cells *nn.Value) (latents, appearances *nn.Value) {
	r := &m.reader
	x := t.Normalize(t.Dense(r.convolve(t, patches), r.features, nn.Linear))
	return m.normalise(t, t.MLP(t.Concat(x, cells), r.latent)), t.Dense(x, r.appearance, nn.Linear)
}

// encodeCanvases maps each canvas to one latent.
func (m *Model) encodeCanvases(t *nn.Tape, canvases *nn.Value) *nn.Value {
	x := m.reader.convolve(t, canvases)
	if m.Space == Whole {
		x = t.MLP(t.Reshape(x, x.Rows*board.Cells, x.Cols/board.Cells), m.reader.cell)
		x = t.Reshape(x, canvases.Rows, board.Cells*cellWidth)
	}
	return m.normalise(t, t.MLP(x, m.reader.latent))
}

// encodeSets maps each canvas to a latent for every cell, and the logit that an object is there.
func (m *Model) encodeSets(t *nn.Tape, canvases *nn.Value) (latents, present *nn.Value) {
	x := m.reader.convolve(t, canvases)
	x = t.Reshape(x, x.Rows*board.Cells, x.Cols/board.Cells)
	cells := t.Input(x.Rows, board.Cells)
	for i := range cells.Rows {
		cells.Row(i)[i%board.Cells] = 1
	}
	x = t.MLP(t.Concat(x, cells), m.reader.latent)
	return m.normalise(t, t.Columns(x, 0, m.Width())), t.Columns(x, m.Width(), x.Cols)
}

// A Detection is an object that the reader found in a picture.
type Detection struct {
	// Latent is the object's or, in the whole space, its board's.
	Latent []float32
	// Symbol is the latent decoded.
	Symbol        Symbol
	Probabilities []float32 // the probability of each class
	// Glyph holds the object's pixels. It is nil if a reader that finds its own
	// objects saw one where there is no ink.
	Glyph *glyph.Glyph

	appearance []float32 // from the patch reader only
}

// CopySimilarity is the least [Detection.Similarity] of two copies of one drawing, despite noise and scaling.
const CopySimilarity = 0.9

// Similarity is the cosine between two appearances: 1 for exact copies, and about 0
// for unrelated drawings. It is always 0 unless the model has the patch reader.
func (d *Detection) Similarity(other *Detection) float32 {
	var ab, aa, bb float32
	for i, a := range d.appearance {
		b := other.appearance[i]
		ab, aa, bb = ab+a*b, aa+a*a, bb+b*b
	}
	return ab / max(float32(math.Sqrt(float64(aa*bb))), math.SmallestNonzeroFloat32)
}

// Read runs the reader, which the model must have, on a page.
func (m *Model) Read(page *glyph.Page) []Detection {
	if m.Reader == PatchReader {
		return m.readPatches(page.Glyphs)
	}
	var detections []Detection
	read := func(glyphs ...*glyph.Glyph) []Detection {
		canvas := nn.NewMatrix(1, canvasLen)
		page.Canvas(canvas.Data, CanvasSize, glyphs)
		return m.readCanvas(canvas)
	}
	if m.Reader == PictureReader && m.Space != Whole {
		for _, g := range page.Glyphs {
			detections = append(detections, read(g)[0])
			detections[len(detections)-1].Glyph = g
		}
		return detections
	}
	detections = read(page.Glyphs...)
	for i := range detections {
		for _, g := range page.Glyphs {
			if g.Y*board.Size+g.X == detections[i].Symbol.Cell() {
				detections[i].Glyph = g
			}
		}
	}
	return detections
}

func (m *Model) readCanvas(canvas nn.Matrix) []Detection {
	if m.Reader == SetReader {
		out := nn.Infer(func(t *nn.Tape) *nn.Value { return t.Concat(m.encodeSets(t, t.Const(canvas))) })
		var detections []Detection
		for cell := range board.Cells {
			if row := out.Row(cell); row[m.Width()] > 0 {
				detections = append(detections, m.detection(row[:m.Width()]))
			}
		}
		return detections
	}
	z := nn.Infer(func(t *nn.Tape) *nn.Value { return m.encodeCanvases(t, t.Const(canvas)) })
	if m.Space != Whole {
		return []Detection{m.detection(z.Data)}
	}
	var detections []Detection
	for _, s := range m.DecodeBoard(z.Data, 0, board.Cells) {
		detections = append(detections, Detection{Latent: z.Data, Symbol: s, Probabilities: m.probabilities(m.logits(z).Data, s.Cell())})
	}
	return detections
}

func (m *Model) detection(latent []float32) Detection {
	logits := m.logits(nn.Matrix{Rows: 1, Cols: len(latent), Data: latent}).Data
	s := m.likeliest(logits)
	return Detection{Latent: latent, Symbol: s, Probabilities: m.probabilities(logits, s.Cell())}
}

// readPatches runs the patch reader. If it cannot name a loop, it reads the loop
// again with its outline tidied, as it may be a polygon that was drawn in haste.
func (m *Model) readPatches(glyphs []*glyph.Glyph) []Detection {
	detections := m.readOnce(glyphs)
	for i, first := range detections {
		if first.Symbol.Class() != m.Unseen() {
			continue
		}
		if patch, ok := first.Glyph.Loop(); ok {
			detections[i] = m.combine(first, m.readOnce([]*glyph.Glyph{{X: first.Glyph.X, Y: first.Glyph.Y, Patch: patch}})[0])
		}
	}
	return detections
}

// combine chooses between the detections of a loop as it was drawn and as it was tidied.
func (m *Model) combine(drawn, tidied Detection) Detection {
	class := tidied.Symbol.Class()
	if !slices.Contains(board.Polygons, m.Name(class)) || tidied.Probabilities[class] < surePolygon {
		return drawn
	}
	chosen, other := drawn, tidied
	if drawn.Probabilities[class] >= possiblePolygon {
		chosen, other = tidied, drawn
		chosen.Glyph, chosen.appearance = drawn.Glyph, drawn.appearance
	}
	for i, p := range other.Probabilities {
		chosen.Probabilities[i] += runnerUpShare * (p - chosen.Probabilities[i])
	}
	return chosen
}

// readOnce runs the patch reader once on each glyph.
func (m *Model) readOnce(glyphs []*glyph.Glyph) []Detection {
	out := nn.Infer(func(t *nn.Tape) *nn.Value {
		patches, cells := t.Input(len(glyphs), patchLen), t.Input(len(glyphs), board.Cells)
		for i, g := range glyphs {
			copy(patches.Row(i), g.Patch[:])
			cells.Row(i)[g.Y*board.Size+g.X] = 1
		}
		return t.Concat(m.encodePatches(t, patches, cells))
	})
	detections := make([]Detection, len(glyphs))
	for i, g := range glyphs {
		detections[i] = m.detection(out.Row(i)[:m.Width()])
		detections[i].Glyph, detections[i].appearance = g, out.Row(i)[m.Width():]
	}
	return detections
}
