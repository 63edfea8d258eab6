package fit

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// A gated network is built to give exact answers, where a plain MLP would only come close.
//
// It has a stage over pairs, a stage over objects, both or neither, and then a head.
// A stage gives every pair or object a few values and a gate for each, and pools
// their products. A value is a linear function plus a small MLP that starts near
// zero, so that a plain sum or distance is easy to learn exactly. A gate is a sigmoid,
// which saturates into a condition, or a softmax, which saturates into a choice.
// Max pooling already makes a choice, and has no gates.
type gated struct {
	gatedDesign
	pairInputs, objectInputs []input
	columns                  []input // of a batch: objectInputs, then pairInputs

	params               nn.Params
	pairs, objects, head stage
}

// A pooling is how a stage makes one row of many. The empty one means that there is no such stage.
type pooling string

const (
	bySum       pooling = "sum"
	byMax       pooling = "max"
	byAttention pooling = "attention"
)

// A gatedDesign is all that defines a gated network, except for its weights.
//
// With both poolings, each object pools its pairs before the objects are pooled.
// With neither, the head reads the sums of the inputs themselves.
type gatedDesign struct {
	Pairs    pooling `json:"pairs,omitempty"`
	Objects  pooling `json:"objects,omitempty"`
	Width    int     `json:"width"`    // of each hidden layer
	Channels int     `json:"channels"` // how many values a stage pools
	Outputs  int     `json:"outputs"`  // 1 for a number, or else the number of classes
	Size     float32 `json:"size"`     // the mean objects in a set, by which sums are divided
	Inputs   []input `json:"terms"`
}

// A stage is the layers that one pooling, or the head, applies to each row. Not all have a gate.
type stage struct {
	hidden      nn.Dense
	value, gate branch
}

// A branch is a linear function of a stage's input plus one of its hidden layer.
type branch struct{ linear, nonlinear nn.Dense }

func newGated(s gatedDesign) *gated {
	g := &gated{gatedDesign: s}
	for _, in := range s.Inputs {
		if in.Paired {
			g.pairInputs = append(g.pairInputs, in)
		} else {
			g.objectInputs = append(g.objectInputs, in)
		}
	}
	g.columns = slices.Concat(g.objectInputs, g.pairInputs)
	// The tensors' names are part of the file format.
	declare := func(name string, in, out int) branch {
		return branch{g.params.Dense(name+".direct", in, out), g.params.Dense(name+".bent", s.Width, out)}
	}
	pooled := func(name string, in int, how pooling) stage {
		st := stage{hidden: g.params.Dense(name+".hidden", in, s.Width), value: declare(name+".value", in, s.Channels)}
		if how != byMax {
			st.gate = declare(name+".gate", in, s.Channels)
		}
		return st
	}
	below := 0 // how many values the stage before gives
	if s.Pairs != "" {
		g.pairs, below = pooled("pairs", width(g.pairInputs), s.Pairs), s.Channels
	}
	if s.Objects != "" {
		g.objects, below = pooled("objects", width(g.objectInputs)+below, s.Objects), s.Channels
	}
	in := cmp.Or(below, width(g.objectInputs)) + 1 // the last is the size of the set
	g.head = stage{hidden: g.params.Dense("head.hidden", in, s.Width), value: declare("head.value", in, s.Outputs)}
	return g
}

func (p branch) apply(t *nn.Tape, x, hidden *nn.Value) *nn.Value {
	return t.Add(t.Dense(x, p.linear, nn.Linear), t.Dense(hidden, p.nonlinear, nn.Linear))
}

// gain multiplies gates, so that they sharpen faster than Adam's steps would allow,
// and sums, so that those of only a few open gates are not too small to matter.
const gain = 3

// pool returns a row for each group, of which a typical one has size rows.
func (s stage) pool(t *nn.Tape, x *nn.Value, ends []int, how pooling, size float32) *nn.Value {
	hidden := t.Dense(x, s.hidden, nn.ReLU)
	value := s.value.apply(t, x, hidden)
	if how == byMax {
		return t.Pool(value, ends, nn.Max)
	}
	gate := t.Scale(s.gate.apply(t, x, hidden), gain)
	if how == byAttention {
		return t.Pool(t.Mul(value, t.Softmax(gate, ends)), ends, nn.Sum)
	}
	return t.Scale(t.Pool(t.Mul(value, t.Sigmoid(gate)), ends, nn.Sum), gain/size)
}

func (g *gated) load(b *setnet.Batch, sets []setfile.Set) {
	b.Reset(width(g.columns))
	for _, set := range sets {
		encode(b.Add(len(set.Objects)), g.columns, set.Objects)
	}
}

// objectValues returns the columns of b that are the inputs about single objects.
func (g *gated) objectValues(t *nn.Tape, b *setnet.Batch) *nn.Value {
	switch len(g.objectInputs) {
	case 0:
		return t.Input(b.Objects.Rows, 1)
	case b.Objects.Cols:
		return t.Const(b.Objects)
	}
	return t.Columns(t.Const(b.Objects), 0, len(g.objectInputs))
}

// Forward implements [setnet.Network].
func (g *gated) Forward(t *nn.Tape, b *setnet.Batch) *nn.Value {
	var x *nn.Value
	switch {
	case g.Pairs == "" && g.Objects == "":
		x = t.Scale(t.Pool(g.objectValues(t, b), b.Ends, nn.Sum), gain/g.Size)
	case g.Pairs == "":
		x = g.objects.pool(t, g.objectValues(t, b), b.Ends, g.Objects, g.Size)
	case g.Objects == "":
		pairs := b.PairUp(setnet.Pairing{})
		x = g.pairs.pool(t, pairValues(t, b, g.pairInputs), pairs.Ends, g.Pairs, g.Size*g.Size/2)
	default:
		pairs := b.PairUp(setnet.Pairing{Ordered: true})
		x = g.pairs.pool(t, pairValues(t, b, g.pairInputs), pairs.Ends, g.Pairs, g.Size)
		x = g.objects.pool(t, t.Concat(g.objectValues(t, b), x), b.Ends, g.Objects, g.Size)
	}
	sizes := t.Input(len(b.Ends), 1)
	for set := range b.Ends {
		sizes.Data[set] = 2 * (float32(b.Set(set).Rows)/g.Size - 1)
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

func (g *gated) inputs() []input     { return g.Inputs }
func (g *gated) weights() *nn.Params { return &g.params }

func (g *gated) number(output []float32) float64 { return float64(output[0]) }
