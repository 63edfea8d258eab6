// Package latent holds the analogy paper's networks, and trains them.
//
// A model has up to four parts, each with a file that declares, runs and trains it:
//
//	space.go      an encoder and a decoder of symbols, which fix the latent space
//	transform.go  the transforms, from latent to latent
//	reader.go     a CNN from pictures into that space
//	painter.go    a decoder from it to pictures
//
// A Design chooses among the kinds of each part. Transforms can also be added to
// a finished model: see taught.go and selector.go.
package latent

import (
	"sync"

	"github.com/likewise/likewise/internal/nn"
)

// A Model is a set of networks over one latent space. It is safe for concurrent use.
type Model struct {
	Design

	space      space
	transforms transforms
	reader     reader
	painter    painter
	taught     []taught

	// These are worked out once, when first needed: the first two from the trained weights.
	encodings func() nn.Matrix
	table     func() [][]Symbol
	canvases  func() nn.Matrix
}

// newModel declares the networks of d. Their weights are still to be trained or loaded.
func newModel(d Design) *Model {
	m := &Model{Design: d}
	m.space.declare(&d)
	m.reader.declare(&d)
	m.painter.declare(&d)
	m.transforms = newTransforms(m)
	m.declareTaught()
	m.encodings, m.table, m.canvases = sync.OnceValue(m.encodeAll), sync.OnceValue(m.tabulate), sync.OnceValue(m.drawAll)
	return m
}

func (m *Model) params() []*nn.Params {
	params := append([]*nn.Params{&m.space.params, &m.reader.params, &m.painter.params}, m.transforms.params()...)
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
		if m.pictorial() {
			return m.see(t, t.Const(m.canvases()))
		}
		return m.encode(t, singly(m.Symbols()))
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

// Table memoises the networks: Table()[i][s] is what transform i makes of the
// encoding of s, decoded. The caller must not change it.
func (m *Model) Table() [][]Symbol { return m.table() }

func (m *Model) tabulate() [][]Symbol {
	table := make([][]Symbol, len(m.Transforms))
	for i := range table {
		table[i] = m.Decode(m.Transform(i, m.encodings()))
	}
	return table
}
