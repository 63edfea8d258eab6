package latent

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/vision"
)

const (
	driftSteps    = 1000
	checkDrawings = 2000
	lineUp        = 20
)

// An Accuracy is the score of one part of a model.
type Accuracy struct {
	Part, On     string
	Right, Total int
}

func (a *Accuracy) count(right bool) {
	if a.Total++; right {
		a.Right++
	}
}

// Accuracies tests each network: on every symbol, or on drawings from a random
// stream that training does not use.
func (m *Model) Accuracies(seed uint64) ([]Accuracy, error) {
	rng := checkStream.rand(seed)
	exact := make([]board.Transform, len(m.Transforms))
	scores := []Accuracy{m.agreement("autoencoder", m.Decode(m.encodings()), m.symbols())}
	for i, name := range m.Transforms {
		var err error
		if exact[i], err = exactTransform(name); err != nil {
			return nil, err
		}
		scores = append(scores, m.agreement(name, m.Table()[i], m.exactly(exact[i], m.symbols())))
	}
	return append(scores,
		m.drift(rng, exact),
		m.naming(rng, "polygons", board.Polygons),
		m.naming(rng, "letters", board.Shapes[len(board.Polygons):]),
		m.naming(rng, "unseen shapes", []string{board.Unseen}),
		m.matching(rng),
	), nil
}

func (m *Model) agreement(part string, got, want []Symbol) Accuracy {
	a := Accuracy{Part: part, On: "every symbol"}
	for i := range got {
		a.count(got[i] == want[i])
	}
	return a
}

// exactly applies t to symbols, in place.
func (m *Model) exactly(t board.Transform, symbols []Symbol) []Symbol {
	for i, s := range symbols {
		symbols[i] = m.Symbol(t.Apply(m.Object(s)))
	}
	return symbols
}

// drift runs a long random program on the raw latents of every symbol. A
// conversion would forget the shapes and so hide their drift: it uses none.
func (m *Model) drift(rng *rand.Rand, exact []board.Transform) Accuracy {
	latents, want := m.encodings(), m.symbols()
	for range driftSteps {
		i := rng.IntN(len(exact))
		for exact[i].Converts {
			i = rng.IntN(len(exact))
		}
		latents, want = m.Transform(i, latents), m.exactly(exact[i], want)
	}
	return m.agreement(fmt.Sprint(driftSteps, " transforms in a row"), m.Decode(latents), want)
}

func (a *artist) glyph() *vision.Glyph {
	g := &vision.Glyph{X: a.rng.IntN(board.Size), Y: a.rng.IntN(board.Size)}
	a.draw(g.Patch[:])
	return g
}

func (m *Model) naming(rng *rand.Rand, what string, shapes []string) Accuracy {
	score, a := Accuracy{Part: "reader: " + what, On: "fresh drawings"}, artist{rng: rng}
	for i := range checkDrawings {
		a.choose(shapes[i%len(shapes)])
		g := a.glyph()
		score.count(m.See([]*vision.Glyph{g})[0].Symbol == m.Symbol(board.Object{Shape: a.shape, X: g.X, Y: g.Y}))
	}
	return score
}

// matching picks each invented character out of a line-up drawn by other hands.
func (m *Model) matching(rng *rand.Rand) Accuracy {
	score := Accuracy{Part: "reader: redrawn shapes", On: fmt.Sprint("line-ups of ", lineUp)}
	a := artist{rng: rng}
	for range checkDrawings / lineUp {
		var originals, copies []*vision.Glyph
		for range lineUp {
			a.choose(board.Unseen)
			originals, copies = append(originals, a.glyph()), append(copies, a.glyph())
		}
		suspects := m.See(copies)
		for i, s := range m.See(originals) {
			right := s.Likeness(&suspects[i])
			score.count(!slices.ContainsFunc(suspects, func(other Sight) bool { return s.Likeness(&other) > right }))
		}
	}
	return score
}
