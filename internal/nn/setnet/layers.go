package setnet

import "github.com/likewise/likewise/internal/nn"

// A Layout says how the rows of a matrix of objects fall into sets. The zero value has none.
type Layout struct {
	Ends   []int // by set: the row before which it stops
	Owners []int // by object: its set
	Fans   []int // by object: the row of [nn.Tape.PairSum] before which its pairs stop
}

// Reset empties l, and keeps its memory.
func (l *Layout) Reset() { l.Ends, l.Owners, l.Fans = l.Ends[:0], l.Owners[:0], l.Fans[:0] }

// Add appends a set of the given size.
func (l *Layout) Add(objects int) {
	pairs := 0
	if len(l.Fans) > 0 {
		pairs = l.Fans[len(l.Fans)-1]
	}
	for i := range objects {
		l.Owners, l.Fans = append(l.Owners, len(l.Ends)), append(l.Fans, pairs+(i+1)*objects)
	}
	l.Ends = append(l.Ends, len(l.Owners))
}

// span returns the rows of a set: from from up to, but not including, to.
func (l *Layout) span(set int) (from, to int) {
	if set > 0 {
		from = l.Ends[set-1]
	}
	return from, l.Ends[set]
}

// A pooler pools groups of rows. It divides a sum by a fixed, typical size of
// set. The next layer could undo that, but starts with inputs of the scale that
// its initial weights assume.
type pooler struct {
	how     nn.Pooling
	typical int
}

func (d Design) pooler() pooler { return pooler{poolings[d.Pooling], max(d.Objects, 1)} }

func (p pooler) apply(t *nn.Tape, x *nn.Value, ends []int) *nn.Value {
	y := t.Pool(x, ends, p.how)
	if p.how == nn.Sum {
		return t.Scale(y, 1/float32(p.typical))
	}
	return y
}

// rectified applies layers with a ReLU after each, the last included.
func rectified(t *nn.Tape, x *nn.Value, layers nn.MLP) *nn.Value {
	for _, l := range layers {
		x = t.Dense(x, l, nn.ReLU)
	}
	return x
}
