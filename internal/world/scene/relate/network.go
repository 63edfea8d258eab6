package relate

import (
	"math"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// A structure is the form of a network. Each suits one kind of question.
type structure uint8

const (
	// byScore gives each object a linear score: largest, leftmost and the like.
	byScore structure = iota

	// byCount scores an object by a multiple of how many objects match it: odd-* and
	// common-*. Two objects match if their linear embeddings are close.
	byCount

	// byDistance scores a pair by a multiple of the distance between the objects'
	// embeddings, and an object by its best pair: closest-pair and furthest-pair.
	byDistance

	// byCategory keeps an object that matches a copy of itself whose colour and
	// shape are replaced by the category asked for: colour and shape.
	byCategory

	// nearestOther has the pair scores of byDistance, and picks each object's best pair.
	nearestOther

	// direction is a linear classifier, for each axis, of the difference between
	// the two objects of a pair.
	direction
)

const (
	inputWidth  = 3 + 2*Categories // x, y and size, then colour and shape, one-hot
	embedding   = 8                // the width of an embedding
	stepClasses = 3                // the classes of a direction: -1, 0 and 1

	// tolerance is how far below the best a score still ties. It is also the logit
	// that two equal embeddings match.
	tolerance = 8

	// gain multiplies scores, so that weights near 1 can make a sharp threshold.
	gain = 16

	// selfPenalty is added to the score of an object's pair with itself, so that it is never the best.
	selfPenalty = -1e6
)

// A network answers one question.
type network struct {
	question
	params nn.Params
	linear nn.Dense // gives an object's score or embedding, or a pair's direction
	scale  nn.Table // the one weight that turns a count or a distance into a score, if there is one
}

func newNetwork(q question) *network {
	n, name := &network{question: q}, "relate."+q.name
	switch q.structure {
	case byScore:
		n.linear = n.params.Dense(name+".embed", inputWidth, 1)
	case byCategory:
		n.linear = n.params.Dense(name+".embed", inputWidth, embedding)
	case direction:
		n.linear = n.params.Dense(name, inputWidth, 2*stepClasses)
	default:
		n.linear = n.params.Dense(name+".embed", inputWidth, embedding)
		n.scale = n.params.Table(name+".scale", 1, 1)
	}
	return n
}

// reset empties b, for sets that [network.add] will add.
func (n *network) reset(b *setnet.Batch) {
	if n.structure == byCategory {
		b.Reset(2 * inputWidth)
	} else {
		b.Reset(inputWidth)
	}
}

// add appends a set to b. Under byCategory, a row holds the object and then its
// copy with the category; the other structures ignore the category.
func (n *network) add(b *setnet.Batch, objects []Features, category int) {
	rows := b.Add(len(objects))
	for i, o := range objects {
		o.encode(rows.Row(i))
		if n.structure == byCategory {
			o.Colour, o.Shape = category, category
			o.encode(rows.Row(i)[inputWidth:])
		}
	}
}

// encode writes f into a row of zeros. The constants centre place and size, and bring them to about unit variance.
func (f Features) encode(row []float32) {
	row[0], row[1], row[2] = 4*(f.X-0.5), 4*(f.Y-0.5), (f.Size+6.5)/4
	colours, shapes := row[3:][:Categories], row[3+Categories:][:Categories]
	colours[f.Colour], shapes[f.Shape] = 1, 1
}

// Forward implements [setnet.Network]. A selector returns the logit that each
// object is kept. nearestOther returns a score for each ordered pair. direction
// returns two rows of logits, across and down, for each pair that the caller listed in b.Pairs.
func (n *network) Forward(t *nn.Tape, b *setnet.Batch) *nn.Value {
	x := t.Const(b.Objects)
	var scores *nn.Value
	switch n.structure {
	case byScore:
		scores = t.Scale(n.embed(t, x), gain)
	case byCount:
		matches := t.Sigmoid(match(t, n.distances(t, b)))
		if len(b.Answers) == 0 {
			// Outside training a match is all or nothing, or many small errors would add up in a large set.
			for i, p := range matches.Data {
				matches.Data[i] = float32(math.Round(float64(p)))
			}
		}
		scores = n.scaled(t, t.Pool(matches, b.Pairs.Ends, nn.Sum))
	case byDistance:
		pairs := n.pairScores(t, b)
		scores = t.Pool(pairs, b.Pairs.Ends, nn.Max)
	case byCategory:
		objects, copies := t.Columns(x, 0, inputWidth), t.Columns(x, inputWidth, x.Cols)
		return match(t, length(t, t.Sub(n.embed(t, objects), n.embed(t, copies))))
	case nearestOther:
		return n.pairScores(t, b)
	case direction:
		logits := n.embed(t, t.Sub(t.Gather(x, b.Pairs.To), t.Gather(x, b.Pairs.From)))
		return t.Reshape(t.Scale(logits, gain), 2*logits.Rows, stepClasses)
	}
	return setnet.TiesWithBest(t, scores, b.Ends, b.Owners, tolerance)
}

func (n *network) embed(t *nn.Tape, x *nn.Value) *nn.Value { return t.Dense(x, n.linear, nn.Linear) }

// match returns the logit that two embeddings are the same, given their distance.
func match(t *nn.Tape, distances *nn.Value) *nn.Value {
	return setnet.AddConstant(t, t.Scale(distances, -gain), tolerance)
}

// distances lists all pairs in b.Pairs, and returns how far apart the embeddings of each are.
func (n *network) distances(t *nn.Tape, b *setnet.Batch) *nn.Value {
	b.PairUp(setnet.AllPairs)
	e := n.embed(t, t.Const(b.Objects))
	return length(t, t.PairSum(e, t.Scale(e, -1), b.Ends, nn.Linear))
}

// pairScores lists all pairs in b.Pairs, and returns the score of each.
func (n *network) pairScores(t *nn.Tape, b *setnet.Batch) *nn.Value {
	scores := n.scaled(t, n.distances(t, b))
	penalties := t.Input(scores.Rows, 1)
	for k, from := range b.Pairs.From {
		if from == b.Pairs.To[k] {
			penalties.Data[k] = selfPenalty
		}
	}
	return t.Add(scores, penalties)
}

// scaled multiplies a column by the network's scale.
func (n *network) scaled(t *nn.Tape, x *nn.Value) *nn.Value {
	row := t.Mul(t.Reshape(x, 1, x.Rows), t.Scale(t.Lookup(n.scale, []int{0}), gain))
	return t.Reshape(row, x.Rows, 1)
}

// rowSum is a fixed layer that adds up a row.
var rowSum = func() nn.Dense {
	l := new(nn.Params).Dense("sum", embedding, 1)
	kernel.Affine(l.Weights().Data, l.Weights().Data, 0, 1)
	return l
}()

// length returns the Euclidean length of each row, as the dot product of the row
// and its unit vector. That vector is also the length's gradient, so it can be a constant on the tape.
func length(t *nn.Tape, x *nn.Value) *nn.Value {
	units := t.Input(x.Rows, embedding)
	for i := range x.Rows {
		row, unit := (*[embedding]float32)(x.Row(i)), (*[embedding]float32)(units.Row(i))
		square := float32(1e-12)
		for _, v := range row {
			square += v * v
		}
		inverse := 1 / float32(math.Sqrt(float64(square)))
		for j, v := range row {
			unit[j] = v * inverse
		}
	}
	return t.Dense(t.Mul(x, units), rowSum, nn.Linear)
}
