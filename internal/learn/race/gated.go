package race

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
)

// A gated network is built to be exact, where a plain MLP would only come close.
//
// Each stage gives every object, or pair, a few values and a gate for each, and
// pools their products. A value is a linear function plus a small MLP that
// starts near zero, so a sum or a distance needs no bends to cancel. A gate is
// a sigmoid or a softmax, which saturates into a condition or a choice. A
// maximum is a choice already, and has no gates.
type gated struct {
	shape
	pairTerms, objectTerms []term

	params               nn.Params
	pairs, objects, head stage
}

// A pooling is how a stage makes one row of many.
type pooling string

const (
	summed   pooling = "sum"
	greatest pooling = "max"
	chosen   pooling = "attention"
)

// A shape is all that fixes a gated network but its weights.
//
// With both poolings, each object pools its pairs before the objects are pooled.
// With neither, the head reads the sums of the terms themselves.
type shape struct {
	Pairs    pooling `json:"pairs,omitempty"`
	Objects  pooling `json:"objects,omitempty"`
	Width    int     `json:"width"`    // of each hidden layer
	Channels int     `json:"channels"` // values that are pooled
	Outputs  int     `json:"outputs"`  // 1 for a number, or else the classes
	Size     float32 `json:"size"`     // of a typical set, by which sums are scaled
	Terms    []term  `json:"terms"`
}

type stage struct {
	hidden      nn.Dense
	value, gate path
}

// A path is a linear function of a stage's input plus one of its hidden layer.
type path struct{ direct, bent nn.Dense }

func newGated(s shape) *gated {
	g := &gated{shape: s}
	for _, t := range s.Terms {
		if t.Paired {
			g.pairTerms = append(g.pairTerms, t)
		} else {
			g.objectTerms = append(g.objectTerms, t)
		}
	}
	declare := func(name string, in, out int) path {
		return path{g.params.Dense(name+".direct", in, out), g.params.Dense(name+".bent", s.Width, out)}
	}
	pooled := func(name string, in int, how pooling) stage {
		st := stage{hidden: g.params.Dense(name+".hidden", in, s.Width), value: declare(name+".value", in, s.Channels)}
		if how != greatest {
			st.gate = declare(name+".gate", in, s.Channels)
		}
		return st
	}
	below := 0
	if s.Pairs != "" {
		g.pairs, below = pooled("pairs", width(g.pairTerms), s.Pairs), s.Channels
	}
	if s.Objects != "" {
		g.objects, below = pooled("objects", width(g.objectTerms)+below, s.Objects), s.Channels
	}
	in := cmp.Or(below, width(g.objectTerms)) + 1
	g.head = stage{hidden: g.params.Dense("head.hidden", in, s.Width), value: declare("head.value", in, s.Outputs)}
	return g
}

// layers returns the layers that read a stage's input, then those that read its
// hidden layer. Those that it lacks are zero.
func (s stage) layers() [5]nn.Dense {
	return [...]nn.Dense{s.hidden, s.value.direct, s.gate.direct, s.value.bent, s.gate.bent}
}

// readers is how many of [stage.layers] read the input.
const readers = 3

// eachLayer visits the layers that g has, with their places in [stage.layers].
func (g *gated) eachLayer(visit func(place int, l nn.Dense)) {
	for _, s := range [...]stage{g.pairs, g.objects, g.head} {
		for place, l := range s.layers() {
			if l.In > 0 {
				visit(place, l)
			}
		}
	}
}

// draw starts the network nearly linear, with its gates half open.
func (g *gated) draw(rng *rand.Rand) {
	g.params.Init(rng)
	spreads := [...]float32{0.5, 0.3, 0.1, 0.1, 0.1}
	g.eachLayer(func(place int, l nn.Dense) {
		kernel.Affine(l.Weights().Data, l.Weights().Data, spreads[place], 0)
	})
	// A maximum learns only from the pair that holds it, so half the channels
	// start out favouring near pairs and half far ones.
	for i, t := range g.pairTerms {
		if t.View != distance || g.Pairs == summed {
			continue
		}
		weights := g.pairs.value.direct.Weights().Row(i)
		if g.Pairs == chosen {
			weights = g.pairs.gate.direct.Weights().Row(i)
		}
		for c := range weights {
			weights[c] += 0.3 * float32(2*(c%2)-1)
		}
	}
}

func (p path) apply(t *nn.Tape, x, hidden *nn.Value) *nn.Value {
	return t.Add(t.Dense(x, p.direct, nn.Linear), t.Dense(hidden, p.bent, nn.Linear))
}

// gain lets gates sharpen faster than Adam's steps would allow, and keeps sums
// of a few gated values from being too small to matter.
const gain = 3

// pool returns a row for each group, of which a typical one has size rows.
func (s stage) pool(t *nn.Tape, x *nn.Value, ends []int, how pooling, size float32) *nn.Value {
	hidden := t.Dense(x, s.hidden, nn.ReLU)
	value := s.value.apply(t, x, hidden)
	if how == greatest {
		return t.Pool(value, ends, nn.Max)
	}
	gate := t.Scale(s.gate.apply(t, x, hidden), gain)
	if how == chosen {
		return t.Pool(t.Mul(value, t.Softmax(gate, ends)), ends, nn.Sum)
	}
	return t.Scale(t.Pool(t.Mul(value, t.Sigmoid(gate)), ends, nn.Sum), gain/size)
}

func (g *gated) forward(t *nn.Tape, b *batch) *nn.Value {
	var x *nn.Value
	switch {
	case g.Pairs == "" && g.Objects == "":
		x = t.Scale(t.Pool(b.encodeObjects(t, g.objectTerms), b.ends, nn.Sum), gain/g.Size)
	case g.Pairs == "":
		x = g.objects.pool(t, b.encodeObjects(t, g.objectTerms), b.ends, g.Objects, g.Size)
	case g.Objects == "":
		b.link(false)
		x = g.pairs.pool(t, b.encodePairs(t, g.pairTerms), b.fans, g.Pairs, g.Size*g.Size/2)
	default:
		b.link(true)
		x = g.pairs.pool(t, b.encodePairs(t, g.pairTerms), b.fans, g.Pairs, g.Size)
		x = g.objects.pool(t, t.Concat(b.encodeObjects(t, g.objectTerms), x), b.ends, g.Objects, g.Size)
	}
	sizes, from := t.Input(len(b.ends), 1), 0
	for i, to := range b.ends {
		sizes.Data[i], from = 2*(float32(to-from)/g.Size-1), to
	}
	x = t.Concat(x, sizes)
	return g.head.value.apply(t, x, t.Dense(x, g.head.hidden, nn.ReLU))
}

// maxPaired keeps the pairs of a set to 65,536, and a pass over them to some 50 MB.
const maxPaired = 256

func (g *gated) maxObjects() int {
	if g.Pairs != "" {
		return maxPaired
	}
	return math.MaxInt
}

func (g *gated) rows(objects int) int {
	if g.Pairs != "" {
		return objects * objects
	}
	return objects
}

func (g *gated) terms() []term       { return g.Terms }
func (g *gated) weights() *nn.Params { return &g.params }

type workspace struct {
	tape  nn.Tape
	batch batch
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (g *gated) predict(_ context.Context, dst []float64, sets []setfile.Set) error {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	w.tape.Reset()
	w.batch.load(sets)
	y := g.forward(&w.tape, &w.batch)
	for i := range dst {
		if g.Outputs > 1 {
			dst[i] = float64(nn.Argmax(y.Row(i)))
		} else {
			dst[i] = float64(y.Row(i)[0])
		}
	}
	return nil
}
