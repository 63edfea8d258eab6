package latent

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/glyph"
	"github.com/likewise/likewise/internal/world/paper/exact"
)

const (
	driftSteps    = 1000 // transforms in a row, over which errors in the latents must not build up
	checkDrawings = 2000 // for each test of the reader
	matchChoices  = 20   // drawings among which the reader must find the one that matches
)

// Accuracies tests each network: on every symbol, or on drawings from a random
// stream that training does not use.
func (m *Model) Accuracies(seed uint64) ([]task.Accuracy, error) {
	transforms, err := m.exactTransforms()
	if err != nil {
		return nil, err
	}
	rng := checkStream.rand(seed)
	scores := []task.Accuracy{m.agreement("autoencoder", m.Decode(m.encodings()), m.Symbols())}
	for i, name := range m.Transforms {
		scores = append(scores, m.agreement(name, m.Table()[i], m.exactly(transforms[i], m.Symbols())))
	}
	if slices.ContainsFunc(transforms, func(t exact.Transform) bool { return !t.Converts }) {
		scores = append(scores, m.drift(rng, transforms))
	}
	if m.Reader != NoReader {
		scores = append(scores,
			m.namingAccuracy(rng, "polygons", board.Polygons, checkDrawings),
			m.namingAccuracy(rng, "letters", board.Shapes[len(board.Polygons):], checkDrawings),
			m.namingAccuracy(rng, "unseen shapes", []string{board.Unseen}, checkDrawings))
	}
	if m.Reader == PatchReader {
		scores = append(scores, m.matchingAccuracy(rng, checkDrawings))
	}
	if m.ImageDecoder != NoImageDecoder {
		seen := nn.Infer(func(t *nn.Tape) *nn.Value { return m.encodeCanvases(t, m.decodeImage(t, t.Const(m.encodings()))) })
		scores = append(scores, m.agreement("painter, read back", m.Decode(seen), m.Symbols()))
	}
	return scores, nil
}

func (m *Model) agreement(part string, got, want []Symbol) task.Accuracy {
	a := task.Accuracy{Part: part, On: "every symbol"}
	for i := range got {
		a.Count(got[i] == want[i])
	}
	return a
}

// drift runs a long random program on the latent of every symbol, and decodes only
// at the end. It leaves out transforms that convert shapes, which would erase the errors.
func (m *Model) drift(rng *rand.Rand, transforms []exact.Transform) task.Accuracy {
	latents, want := m.encodings(), m.Symbols()
	for range driftSteps {
		i := rng.IntN(len(transforms))
		for transforms[i].Converts {
			i = rng.IntN(len(transforms))
		}
		latents, want = m.Transform(i, latents), m.exactly(transforms[i], want)
	}
	return m.agreement(fmt.Sprint(driftSteps, " transforms in a row"), m.Decode(latents), want)
}

func (s *sampler) glyph() *glyph.Glyph {
	g := &glyph.Glyph{X: s.rng.IntN(board.Size), Y: s.rng.IntN(board.Size)}
	s.drawPatch(g.Patch[:])
	return g
}

// namingAccuracy tests whether the reader gives the right symbol for a drawing of each of the shapes in turn.
func (m *Model) namingAccuracy(rng *rand.Rand, what string, shapes []string, drawings int) task.Accuracy {
	score, s := task.Accuracy{Part: "reader: " + what, On: "fresh drawings"}, sampler{rng: rng}
	for i := range drawings {
		s.choose(shapes[i%len(shapes)])
		g := s.glyph()
		object := task.Object{Shape: s.shape, X: g.X, Y: g.Y}
		var detections []Detection
		if m.Reader == PatchReader {
			detections = m.readPatches([]*glyph.Glyph{g})
		} else {
			canvas := nn.NewMatrix(1, canvasLen)
			s.drawInCell(canvas.Data, board.Cell(object))
			detections = m.readCanvas(canvas)
		}
		score.Count(len(detections) == 1 && detections[0].Symbol == m.Symbol(object))
	}
	return score
}

// matchingAccuracy tests whether the reader finds each invented character among
// several, all redrawn in different handwriting.
func (m *Model) matchingAccuracy(rng *rand.Rand, drawings int) task.Accuracy {
	score := task.Accuracy{Part: "reader: redrawn shapes", On: fmt.Sprint("line-ups of ", matchChoices)}
	s := sampler{rng: rng}
	for range drawings / matchChoices {
		var originals, copies []*glyph.Glyph
		for range matchChoices {
			s.choose(board.Unseen)
			originals, copies = append(originals, s.glyph()), append(copies, s.glyph())
		}
		candidates := m.readPatches(copies)
		for i, s := range m.readPatches(originals) {
			right := s.Similarity(&candidates[i])
			score.Count(!slices.ContainsFunc(candidates, func(other Detection) bool { return s.Similarity(&other) > right }))
		}
	}
	return score
}
