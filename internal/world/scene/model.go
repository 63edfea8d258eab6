package scene

import (
	"fmt"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/relate"
)

// partWidth is the length of each factor's part of a latent.
const partWidth = 16

// A latent is an object as the networks hold it.
type latent [factors][partWidth]float32

// A Model is a world of scenes: a design and its networks. It is safe for concurrent use.
type Model struct {
	Design
	transforms []transform
	// tables gives, for each transform and factor that it changes, what its network makes of each value.
	tables func() [][factors][]uint8
	// changes lists what sequences of transforms can do to each trait.
	changes func() changesByTrait
	// allPreludes lists those that can affect what a selector or relation does next.
	allPreludes func() []*change
	// transformLatent and judge run the networks. They are fields so that a test can swap in the exact functions.
	transformLatent func(z *latent, transform int)
	judge           relate.Judge

	space    nn.Params
	codes    [factors]nn.Table
	decoders [factors]nn.Dense
	nets     []*net
	relate   *relate.Networks

	encodings func() [factors]nn.Matrix
	info      func() world.Info
}

// A net is an MLP on one factor. Transforms that change a factor in the same way share it.
type net struct {
	factor     factor
	target     []uint8 // the exact result for each value
	transforms []int
	params     nn.Params
	mlp        nn.MLP
}

// newModel declares the networks of d. Their weights are still to be trained or loaded.
func newModel(d Design) *Model {
	m := &Model{Design: d, relate: relate.Declare()}
	m.transforms, m.tables = d.listTransforms(), sync.OnceValue(m.tabulate)
	m.changes, m.allPreludes = sync.OnceValue(m.listChanges), sync.OnceValue(m.listPreludes)
	m.transformLatent, m.judge = m.runNetworks, m.relate
	m.encodings, m.info = sync.OnceValue(m.encodeAll), sync.OnceValue(m.describe)
	for f, n := range d.values() {
		m.codes[f] = m.space.Table("encoder."+factorNames[f], n, partWidth)
		m.decoders[f] = m.space.Dense("decoder."+factorNames[f], partWidth, n)
	}
	for i, targets := range d.exactTables() {
		for f, target := range targets {
			if target == nil {
				continue
			}
			j := slices.IndexFunc(m.nets, func(n *net) bool { return n.factor == factor(f) && slices.Equal(n.target, target) })
			if j < 0 {
				n := &net{factor: factor(f), target: target}
				results := len(slices.Compact(slices.Sorted(slices.Values(target))))
				n.mlp = n.params.MLP(fmt.Sprint(m.transforms[i].Name, ".", factorNames[f]), partWidth, 4*results, partWidth)
				j, m.nets = len(m.nets), append(m.nets, n)
			}
			m.nets[j].transforms = append(m.nets[j].transforms, i)
		}
	}
	return m
}

// exactTables returns what Model.tables would be for faultless networks.
func (d *Design) exactTables() [][factors][]uint8 {
	transforms, values := d.listTransforms(), d.values()
	tables := make([][factors][]uint8, len(transforms))
	for i, mv := range transforms {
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
	tables := make([][factors][]uint8, len(m.transforms))
	for _, n := range m.nets {
		table := m.decodeParts(n.factor, nn.Infer(func(t *nn.Tape) *nn.Value { return n.apply(t, t.Const(m.encodings()[n.factor])) }))
		for _, i := range n.transforms {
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

// runNetworks runs the networks of a transform on a latent, in place.
func (m *Model) runNetworks(z *latent, transform int) {
	for _, n := range m.nets {
		if slices.Contains(n.transforms, transform) {
			copy(z[n.factor][:], nn.Infer(func(t *nn.Tape) *nn.Value { return n.apply(t, t.Const(z.part(n.factor))) }).Data)
		}
	}
}
