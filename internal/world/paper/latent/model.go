// Package latent holds the networks of the paper world, and trains them. Each
// object is encoded as a vector, its latent, and each transform is a network from
// latent to latent. Equation numbers are those of the paper that
// docs/analogy-paper.md describes.
//
// A model has up to four parts, each with a file that declares, runs and trains it:
//
//	space.go          an encoder and a decoder of symbols, which define the latent space
//	transform.go      the transforms
//	reader.go         a CNN from pictures to latents
//	image_decoder.go  a network from latents to pictures
//
// A [Design] chooses among the kinds of each part. Transforms can also be added to
// a finished model: see taught.go and selector.go.
package latent

import (
	"sync"

	"github.com/likewise/likewise/internal/nn"
)

// A Model is a set of networks over one latent space. It is safe for concurrent use.
type Model struct {
	Design

	space        space
	transforms   transforms
	reader       reader
	imageDecoder imageDecoder
	taught       []taught

	// These are computed once, when first needed. The first two depend on the weights,
	// so they must not be called until the part that they use is trained.
	encodings func() nn.Matrix  // the latent of each symbol
	table     func() [][]Symbol // see [Model.Table]
	canvases  func() nn.Matrix  // a picture of each symbol
}

// newModel declares the networks of d. Their weights are still to be trained or loaded.
func newModel(d Design) *Model {
	m := &Model{Design: d}
	m.space.declare(&d)
	m.reader.declare(&d)
	m.imageDecoder.declare(&d)
	m.transforms = newTransforms(m)
	m.declareTaught()
	m.encodings, m.table, m.canvases = sync.OnceValue(m.encodeAll), sync.OnceValue(m.tabulate), sync.OnceValue(m.drawAll)
	return m
}

func (m *Model) params() []*nn.Params {
	params := append([]*nn.Params{&m.space.params, &m.reader.params, &m.imageDecoder.params}, m.transforms.params()...)
	for _, t := range m.taught {
		params = append(params, t.params)
	}
	return params
}

// normalise brings latents to zero mean and unit variance: each factor on its own, if there are several.
func (d *Design) normalise(t *nn.Tape, z *nn.Value) *nn.Value {
	switch {
	case d.Unnormalised:
		return z
	case d.Space == Factored:
		return byFactor(t, z, func(_ int, part *nn.Value) *nn.Value { return t.Normalize(part) })
	}
	return t.Normalize(z)
}

// Encoding returns the latent of a symbol. The caller must not change it.
func (m *Model) Encoding(s Symbol) []float32 { return m.encodings().Row(int(s)) }

func (m *Model) encodeAll() nn.Matrix {
	return nn.Infer(func(t *nn.Tape) *nn.Value {
		if m.fromImages() {
			return m.encodeCanvases(t, t.Const(m.canvases()))
		}
		return m.encode(t, oneEach(m.Symbols()))
	})
}

// Transform runs transform i on each row of latents.
func (m *Model) Transform(i int, latents nn.Matrix) nn.Matrix {
	return nn.Infer(func(t *nn.Tape) *nn.Value { return m.transform(t, i, t.Const(latents)) })
}

// Decode returns the likeliest symbol for each row of latents.
func (m *Model) Decode(latents nn.Matrix) []Symbol {
	logits := m.logits(latents)
	symbols := make([]Symbol, latents.Rows)
	for i := range symbols {
		symbols[i] = m.likeliest(logits.Row(i))
	}
	return symbols
}

func (m *Model) logits(latents nn.Matrix) nn.Matrix {
	return nn.Infer(func(t *nn.Tape) *nn.Value { return m.decode(t, t.Const(latents)) })
}

// Table caches the transforms' results: Table()[i][s] is what transform i makes of
// the encoding of s, decoded. The caller must not change it.
func (m *Model) Table() [][]Symbol { return m.table() }

func (m *Model) tabulate() [][]Symbol {
	table := make([][]Symbol, len(m.Transforms))
	for i := range table {
		table[i] = m.Decode(m.Transform(i, m.encodings()))
	}
	return table
}
