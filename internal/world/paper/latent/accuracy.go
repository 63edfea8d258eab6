package latent

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision"
	"github.com/likewise/likewise/internal/world/paper/exact"
)

const (
	driftSteps    = 1000
	checkDrawings = 2000
	lineUp        = 20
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
			m.naming(rng, "polygons", board.Polygons, checkDrawings),
			m.naming(rng, "letters", board.Shapes[len(board.Polygons):], checkDrawings),
			m.naming(rng, "unseen shapes", []string{board.Unseen}, checkDrawings))
	}
	if m.Reader == PatchReader {
		scores = append(scores, m.matching(rng, checkDrawings))
	}
	if m.Painter != NoPainter {
		seen := nn.Infer(func(t *nn.Tape) *nn.Value { return m.see(t, m.paint(t, t.Const(m.encodings()))) })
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

// drift runs a long random program on the raw latents of every symbol. A
// conversion would forget the shapes and so hide their drift: it uses none.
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

func (a *artist) glyph() *vision.Glyph {
	g := &vision.Glyph{X: a.rng.IntN(board.Size), Y: a.rng.IntN(board.Size)}
	a.drawPatch(g.Patch[:])
	return g
}

func (m *Model) naming(rng *rand.Rand, what string, shapes []string, drawings int) task.Accuracy {
	score, a := task.Accuracy{Part: "reader: " + what, On: "fresh drawings"}, artist{rng: rng}
	for i := range drawings {
		a.choose(shapes[i%len(shapes)])
		g := a.glyph()
		object := task.Object{Shape: a.shape, X: g.X, Y: g.Y}
		var sights []Sight
		if m.Reader == PatchReader {
			sights = m.readPatches([]*vision.Glyph{g})
		} else {
			canvas := nn.NewMatrix(1, canvasLen)
			a.drawInCell(canvas.Data, board.Cell(object))
			sights = m.readCanvas(canvas)
		}
		score.Count(len(sights) == 1 && sights[0].Symbol == m.Symbol(object))
	}
	return score
}

// matching picks each invented character out of a line-up drawn by other hands.
func (m *Model) matching(rng *rand.Rand, drawings int) task.Accuracy {
	score := task.Accuracy{Part: "reader: redrawn shapes", On: fmt.Sprint("line-ups of ", lineUp)}
	a := artist{rng: rng}
	for range drawings / lineUp {
		var originals, copies []*vision.Glyph
		for range lineUp {
			a.choose(board.Unseen)
			originals, copies = append(originals, a.glyph()), append(copies, a.glyph())
		}
		suspects := m.readPatches(copies)
		for i, s := range m.readPatches(originals) {
			right := s.Likeness(&suspects[i])
			score.Count(!slices.ContainsFunc(suspects, func(other Sight) bool { return s.Likeness(&other) > right }))
		}
	}
	return score
}
