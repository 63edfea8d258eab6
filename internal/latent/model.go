// Package latent holds the analogy paper's networks, and trains them: an
// autoencoder of symbols, a reader that maps pictures into the same latent
// space, and a network for each transform.
package latent

import (
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/nn"
)

// Width is the length of a latent.
const Width = 32

// A Design fixes a model's vocabulary and the sizes of its networks.
type Design struct {
	// Shapes are those that the model can name. All others are unseen.
	Shapes []string `json:"shapes"`
	// Transforms names the transforms, in the order that searches try them.
	Transforms []string `json:"transforms"`
	// Hidden is the number of hidden units in each MLP.
	Hidden int `json:"hidden"`
	// Channels is the width of the reader's first layer, which sets the others.
	Channels int `json:"channels"`
}

// DefaultDesign returns the design of the embedded model.
func DefaultDesign() Design {
	return Design{Shapes: board.Shapes, Transforms: board.Names(board.Transforms), Hidden: 128, Channels: 16}
}

// A Model is a set of networks over one latent space. It is safe for concurrent use.
type Model struct {
	Design

	symbolic         nn.Params
	encoder, decoder nn.MLP
	reader           reader
	transforms       []transform

	// Encodings and Table are worked out from the weights once, when first needed.
	encodings func() nn.Matrix
	table     func() [][]Symbol
}

type transform struct {
	params nn.Params
	net    nn.MLP
}

// newModel declares the networks of d. Their weights are still to be trained or loaded.
func newModel(d Design) *Model {
	m := &Model{Design: d, transforms: make([]transform, len(d.Transforms))}
	m.encoder = m.symbolic.MLP("encoder", m.hotWidth(), d.Hidden, Width)
	m.decoder = m.symbolic.MLP("decoder", Width, d.Hidden, m.hotWidth())
	m.reader.declare(d)
	for i, name := range d.Transforms {
		t := &m.transforms[i]
		t.net = t.params.MLP(name, Width, d.Hidden, Width)
	}
	m.encodings, m.table = sync.OnceValue(m.encodeAll), sync.OnceValue(m.tabulate)
	return m
}

func (m *Model) params() []*nn.Params {
	all := []*nn.Params{&m.symbolic, &m.reader.params}
	for i := range m.transforms {
		all = append(all, &m.transforms[i].params)
	}
	return all
}

var tapes = sync.Pool{New: func() any { return new(nn.Tape) }}

// infer runs f on a spare tape, and returns a copy of its result.
func infer(f func(t *nn.Tape) *nn.Value) nn.Matrix {
	t := tapes.Get().(*nn.Tape)
	defer tapes.Put(t)
	t.Reset()
	v := f(t)
	return nn.Matrix{Rows: v.Rows, Cols: v.Cols, Data: slices.Clone(v.Data)}
}

func (m *Model) encode(t *nn.Tape, symbols []Symbol) *nn.Value {
	hot := t.Input(len(symbols), m.hotWidth())
	for i, s := range symbols {
		m.multiHot(hot.Row(i), s)
	}
	return t.Normalize(t.MLP(hot, m.encoder))
}

func (m *Model) encodeAll() nn.Matrix {
	return infer(func(t *nn.Tape) *nn.Value { return m.encode(t, m.symbols()) })
}

// Encoding returns the latent of a symbol. The caller must not change it.
func (m *Model) Encoding(s Symbol) []float32 { return m.encodings().Row(int(s)) }

// Transform runs the network of transform i on each row of latents.
func (m *Model) Transform(i int, latents nn.Matrix) nn.Matrix {
	return infer(func(t *nn.Tape) *nn.Value { return m.transforms[i].apply(t, t.Const(latents)) })
}

func (tr *transform) apply(t *nn.Tape, z *nn.Value) *nn.Value { return t.Normalize(t.MLP(z, tr.net)) }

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
	return infer(func(t *nn.Tape) *nn.Value { return t.MLP(t.Const(latents), m.decoder) })
}

// Table memoises the networks: Table()[i][s] is what transform i makes of the
// encoding of s, decoded. The caller must not change it.
func (m *Model) Table() [][]Symbol { return m.table() }

func (m *Model) tabulate() [][]Symbol {
	table := make([][]Symbol, len(m.transforms))
	for i := range table {
		table[i] = m.Decode(m.Transform(i, m.encodings()))
	}
	return table
}
