// Package scene is the world of everyday objects: of any appearance, on a grid
// or placed freely, which move, turn, grow, change colour and multiply.
//
// An object carries its own pixels, and a latent that says how they are to be
// drawn. MLPs transform that latent, and the networks of package relate pick
// objects out and relate them. Package sprite compares appearances.
//
// Solving (solve.go) reads the boards (read.go, list.go, group.go), and names
// their shapes and primitives (task.go, primitive.go). It then makes one search
// after another (attempt.go), each in a world of its own (world.go, match.go),
// and checks what it finds on raw latents (run.go). The transforms are listed in symbol.go.
package scene

import (
	"fmt"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/world/scene/relate"
)

// partWidth is the length of each factor's part of a latent.
const partWidth = 16

// A latent is an object as the networks hold it.
type latent [factors][partWidth]float32

// A Model holds a world's networks. It is safe for concurrent use.
type Model struct {
	Design
	dynamics

	space    nn.Params
	codes    [factors]nn.Table
	decoders [factors]nn.Dense
	nets     []*net
	relate   *relate.Networks

	encodings func() [factors]nn.Matrix
}

// dynamics say what each primitive does to decoded objects.
type dynamics struct {
	moves []move
	// tables gives, for each move and factor that it changes, the result for each value.
	tables func() [][factors][]uint8
	judge  relate.Judge
}

// A net is an MLP on one factor. Moves that change a factor alike share it.
type net struct {
	factor factor
	lesson []uint8 // the exact result for each value
	moves  []int
	params nn.Params
	mlp    nn.MLP
}

// newModel declares the networks of d. Their weights are still to be trained or loaded.
func newModel(d Design) *Model {
	m := &Model{Design: d, relate: relate.Declare()}
	m.dynamics = dynamics{d.listMoves(), sync.OnceValue(m.tabulate), m.relate}
	m.encodings = sync.OnceValue(m.encodeAll)
	for f, n := range d.values() {
		m.codes[f] = m.space.Table("encoder."+factorNames[f], n, partWidth)
		m.decoders[f] = m.space.Dense("decoder."+factorNames[f], partWidth, n)
	}
	for i, lessons := range d.exactTables() {
		for f, lesson := range lessons {
			if lesson == nil {
				continue
			}
			j := slices.IndexFunc(m.nets, func(n *net) bool { return n.factor == factor(f) && slices.Equal(n.lesson, lesson) })
			if j < 0 {
				n := &net{factor: factor(f), lesson: lesson}
				results := len(slices.Compact(slices.Sorted(slices.Values(lesson))))
				n.mlp = n.params.MLP(fmt.Sprint(m.moves[i].name, ".", factorNames[f]), partWidth, 4*results, partWidth)
				j, m.nets = len(m.nets), append(m.nets, n)
			}
			m.nets[j].moves = append(m.nets[j].moves, i)
		}
	}
	return m
}

// exactTables returns what dynamics.tables would be for faultless networks.
func (d *Design) exactTables() [][factors][]uint8 {
	moves, values := d.listMoves(), d.values()
	tables := make([][factors][]uint8, len(moves))
	for i, mv := range moves {
		for f, exact := range mv.maps {
			if exact == nil {
				continue
			}
			table, changes := make([]uint8, values[f]), false
			for v := range table {
				table[v], changes = uint8(exact(v)), changes || exact(v) != v
			}
			if changes {
				tables[i][f] = table
			}
		}
	}
	return tables
}

func (m *Model) params() []*nn.Params {
	all := append([]*nn.Params{&m.space}, m.relate.Params()...)
	for _, n := range m.nets {
		all = append(all, &n.params)
	}
	return all
}

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func (m *Model) encodeFactor(t *nn.Tape, f int) *nn.Value {
	return t.Normalize(t.Lookup(m.codes[f], upTo(m.codes[f].Rows)))
}

func (m *Model) encodeAll() (all [factors]nn.Matrix) {
	for f := range all {
		all[f] = nn.Infer(func(t *nn.Tape) *nn.Value { return m.encodeFactor(t, f) })
	}
	return all
}

func (n *net) apply(t *nn.Tape, parts *nn.Value) *nn.Value { return t.Normalize(t.MLP(parts, n.mlp)) }

// decodeParts returns the likeliest value for each row of parts.
func (m *Model) decodeParts(f factor, parts nn.Matrix) []uint8 {
	logits := nn.Infer(func(t *nn.Tape) *nn.Value { return t.Dense(t.Const(parts), m.decoders[f], nn.Linear) })
	values := make([]uint8, parts.Rows)
	for i := range values {
		values[i] = uint8(nn.Argmax(logits.Row(i)))
	}
	return values
}

// tabulate runs each network once on each encoding, for the searches.
func (m *Model) tabulate() [][factors][]uint8 {
	tables := make([][factors][]uint8, len(m.moves))
	for _, n := range m.nets {
		table := m.decodeParts(n.factor, nn.Infer(func(t *nn.Tape) *nn.Value { return n.apply(t, t.Const(m.encodings()[n.factor])) }))
		for _, i := range n.moves {
			tables[i][n.factor] = table
		}
	}
	return tables
}

func (m *Model) encode(s symbol) (z latent) {
	for f, v := range s {
		copy(z[f][:], m.encodings()[f].Row(int(v)))
	}
	return z
}

func (z *latent) part(f factor) nn.Matrix { return nn.Matrix{Rows: 1, Cols: partWidth, Data: z[f][:]} }

func (m *Model) decode(z *latent) (s symbol) {
	for f := range factors {
		s[f] = m.decodeParts(f, z.part(f))[0]
	}
	return s
}

// transform runs the networks of a move on a latent, in place.
func (m *Model) transform(z *latent, move int) {
	for _, n := range m.nets {
		if slices.Contains(n.moves, move) {
			copy(z[n.factor][:], nn.Infer(func(t *nn.Tape) *nn.Value { return n.apply(t, t.Const(z.part(n.factor))) }).Data)
		}
	}
}
