package relate

import (
	"math"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// The package's comment describes the structures.
type structure uint8

const (
	extreme structure = iota
	tally
	span
	named
)

const (
	features  = 3 + 2*Categories // place and size, then colour and shape, one-hot
	embedding = 8

	// slack is the logit of the best score, and of a gate between equal embeddings.
	slack = 8

	// gain multiplies scores, so that weights near 1 can draw a sharp line.
	gain = 16

	// barred is added to the score of an object's pair with itself.
	barred = -1e6
)

// A batch is some sets as the networks see them.
type batch struct {
	setnet.Layout
	objects []Object
	probes  []Object // by object, for a named selector

	// Outside training a gate is open or shut, or else the leaks of a crowd would add up.
	training bool
}

func (b *batch) reset() {
	b.Reset()
	b.objects, b.probes = b.objects[:0], b.probes[:0]
}

func (b *batch) add(objects []Object, category int) {
	b.Add(len(objects))
	b.objects = append(b.objects, objects...)
	for _, o := range objects {
		o.Colour, o.Shape = category, category
		b.probes = append(b.probes, o)
	}
}

// encode returns a row of features for each object, each of about unit variance.
func encode(t *nn.Tape, objects []Object) *nn.Value {
	x := t.Input(len(objects), features)
	for i, o := range objects {
		row := x.Row(i)
		row[0], row[1], row[2] = 4*(o.X-0.5), 4*(o.Y-0.5), (o.Size+6.5)/4
		row[3:][:Categories][o.Colour] = 1
		row[3+Categories:][o.Shape] = 1
	}
	return x
}

// A network answers one question.
type network struct {
	params    nn.Params
	structure structure
	embed     nn.Dense
	scale     nn.Table // the one number that turns a tally or a distance into a score
}

func newNetwork(name string, s structure) *network {
	n, width := &network{structure: s}, embedding
	if s == extreme {
		width = 1
	}
	n.embed = n.params.Dense(name+".embed", features, width)
	if s == tally || s == span {
		n.scale = n.params.Table(name+".scale", 1, 1)
	}
	return n
}

// keep returns, for each object, the logit of its being selected.
func (n *network) keep(t *nn.Tape, b *batch) *nn.Value {
	var scores *nn.Value
	switch n.structure {
	case extreme:
		scores = t.Scale(n.embedded(t, b.objects), gain)
	case tally:
		gates := t.Sigmoid(shifted(t, t.Scale(n.distances(t, b), -gain), slack))
		if !b.training {
			for i, open := range gates.Data {
				gates.Data[i] = float32(math.Round(float64(open)))
			}
		}
		scores = n.scaled(t, t.Pool(gates, b.Fans, nn.Sum))
	case span:
		scores = t.Pool(n.pairScores(t, b), b.Fans, nn.Max)
	case named:
		apart := length(t, t.Sub(n.embedded(t, b.objects), n.embedded(t, b.probes)))
		return shifted(t, t.Scale(apart, -gain), slack)
	}
	return nearBest(t, scores, b.Ends, b.Owners)
}

// nearBest returns, for each score, the logit of its tying with the best of its group.
func nearBest(t *nn.Tape, scores *nn.Value, ends, owners []int) *nn.Value {
	return shifted(t, t.Sub(scores, t.Gather(t.Pool(scores, ends, nn.Max), owners)), slack)
}

func (n *network) embedded(t *nn.Tape, objects []Object) *nn.Value {
	return t.Dense(encode(t, objects), n.embed, nn.Linear)
}

// distances returns how far apart are the embeddings of each pair, in the order of [nn.Tape.PairSum].
func (n *network) distances(t *nn.Tape, b *batch) *nn.Value {
	e := n.embedded(t, b.objects)
	return length(t, t.PairSum(e, t.Scale(e, -1), b.Ends, nn.Linear))
}

func (n *network) pairScores(t *nn.Tape, b *batch) *nn.Value {
	scores := n.scaled(t, n.distances(t, b))
	mask := t.Input(scores.Rows, 1)
	for i, end := range b.Fans {
		mask.Data[end-b.Ends[b.Owners[i]]+i] = barred
	}
	return t.Add(scores, mask)
}

var firstRow = []int{0}

func (n *network) scaled(t *nn.Tape, x *nn.Value) *nn.Value {
	row := t.Mul(t.Reshape(x, 1, x.Rows), t.Scale(t.Lookup(n.scale, firstRow), gain))
	return t.Reshape(row, x.Rows, 1)
}

func shifted(t *nn.Tape, x *nn.Value, by float32) *nn.Value {
	shift := t.Input(x.Rows, x.Cols)
	kernel.Affine(shift.Data, shift.Data, 0, by)
	return t.Add(x, shift)
}

// total is a fixed layer that adds up a row.
var total = func() nn.Dense {
	l := new(nn.Params).Dense("total", embedding, 1)
	kernel.Affine(l.Weights().Data, l.Weights().Data, 0, 1)
	return l
}()

// length returns the Euclidean length of each row, as its product with its own
// direction. The direction is also the gradient, so it may be held constant.
func length(t *nn.Tape, x *nn.Value) *nn.Value {
	direction := t.Input(x.Rows, embedding)
	for i := range x.Rows {
		from, to := (*[embedding]float32)(x.Row(i)), (*[embedding]float32)(direction.Row(i))
		square := float32(1e-12)
		for _, v := range from {
			square += v * v
		}
		inverse := 1 / float32(math.Sqrt(float64(square)))
		for j, v := range from {
			to[j] = v * inverse
		}
	}
	return t.Dense(t.Mul(x, direction), total, nn.Linear)
}

// stepClasses are -1, 0 and 1.
const stepClasses = 3

// A stepper says which way one object lies from another.
type stepper struct {
	params nn.Params
	axes   nn.Dense
}

// logits returns two rows of stepClasses for each object: across, then down.
func (s *stepper) logits(t *nn.Tape, objects []Object, others []int) *nn.Value {
	x := encode(t, objects)
	y := t.Dense(t.Sub(t.Gather(x, others), x), s.axes, nn.Linear)
	return t.Reshape(t.Scale(y, gain), 2*len(objects), stepClasses)
}
