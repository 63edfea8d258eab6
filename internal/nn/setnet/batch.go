// Package setnet holds what all networks over sets of objects share, and the
// general-purpose architectures.
//
// Any such network is a [Network], and takes its input as a [Batch].
//
// A [Model] is a network of one of this package's architectures, such as Deep
// Sets or a GNN, that answers for each set or for each object. A [Design] names
// the architecture and its sizes, [Fit] trains it, and [Model.Predict] applies it.
package setnet

import (
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
)

// A Network is a function of sets of objects. It holds only weights, so many
// goroutines may run it at once, each with its own tape and batch.
type Network interface {
	// Forward returns a row for each set, each object or each pair of b, as the
	// network's type documents.
	Forward(t *nn.Tape, b *Batch) *nn.Value
}

// A Batch is several sets, which may differ in size, laid end to end in one
// matrix. Fill it with [Batch.Reset] and [Batch.Add]. It reuses its memory, so
// that a step of training need not allocate.
type Batch struct {
	Objects nn.Matrix // a row of features for each object
	Ends    []int     // for each set, the row after its last object
	Owners  []int     // for each object, the index of its set
	Pairs   Pairs

	// Answers has the right answer for each row of the network's output. It is
	// empty outside training.
	Answers []float64

	rows, groups []int // scratch space for this package's networks and losses
}

// Pairs lists pairs of objects of a batch: pair k joins the rows From[k] and To[k].
type Pairs struct {
	From, To []int
	Ends     []int // where each group of pairs ends, for [nn.Tape.Pool]
}

// Add appends a pair.
func (p *Pairs) Add(from, to int) { p.From, p.To = append(p.From, from), append(p.To, to) }

// Reset empties b, for objects with the given number of features.
func (b *Batch) Reset(features int) {
	b.Objects = nn.Matrix{Cols: features, Data: b.Objects.Data[:0]}
	b.Ends, b.Owners, b.Answers = b.Ends[:0], b.Owners[:0], b.Answers[:0]
	b.Pairs.reset()
}

func (p *Pairs) reset() { p.From, p.To, p.Ends = p.From[:0], p.To[:0], p.Ends[:0] }

// Add appends a set of the given size. It returns the set's rows, all zero, for
// the caller to fill before the next call.
func (b *Batch) Add(objects int) nn.Matrix {
	set, m := len(b.Ends), &b.Objects
	used, added := len(m.Data), objects*m.Cols
	m.Rows += objects
	m.Data = slices.Grow(m.Data, added)[:used+added]
	clear(m.Data[used:])
	b.Ends = append(b.Ends, m.Rows)
	for range objects {
		b.Owners = append(b.Owners, set)
	}
	return b.Set(set)
}

// Span returns the rows of a set: from from up to, but not including, to.
func (b *Batch) Span(set int) (from, to int) {
	if set > 0 {
		from = b.Ends[set-1]
	}
	return from, b.Ends[set]
}

// Set returns the objects of a set, not a copy of them.
func (b *Batch) Set(set int) nn.Matrix {
	from, to := b.Span(set)
	return rowRange(b.Objects, from, to)
}

// rowRange returns some rows of m, not a copy of them.
func rowRange(m nn.Matrix, from, to int) nn.Matrix {
	return nn.Matrix{Rows: to - from, Cols: m.Cols, Data: m.Data[from*m.Cols : to*m.Cols]}
}

// A Pairing says which pairs of a set's objects [Batch.PairUp] lists.
type Pairing struct {
	// Ordered lists both (i, j) and (j, i), in a group for each object i.
	// Otherwise each pair comes once, in a group for each set.
	Ordered bool

	// Self also pairs each object with itself.
	Self bool
}

// AllPairs lists pairs in the order of the rows of [nn.Tape.PairSum].
var AllPairs = Pairing{Ordered: true, Self: true}

// PairUp sets b.Pairs to the pairs within each set, and returns it.
func (b *Batch) PairUp(how Pairing) Pairs {
	b.Pairs.reset()
	p := b.Pairs
	for set := range b.Ends {
		from, to := b.Span(set)
		for i := from; i < to; i++ {
			for j := from; j < to && (how.Ordered || j <= i); j++ {
				if j != i || how.Self {
					p.Add(i, j)
				}
			}
			if how.Ordered {
				p.Ends = append(p.Ends, len(p.From))
			}
		}
		if !how.Ordered {
			p.Ends = append(p.Ends, len(p.From))
		}
	}
	b.Pairs = p
	return p
}

// ClassLoss returns the cross-entropy of logits, where each of b.Answers is the index of a class.
func (b *Batch) ClassLoss(t *nn.Tape, logits *nn.Value) *nn.Value {
	b.rows = b.rows[:0]
	for _, class := range b.Answers {
		b.rows = append(b.rows, int(class))
	}
	return t.CrossEntropy(logits, b.rows)
}

// BinaryLoss returns the cross-entropy of a column of logits, where each of b.Answers is 0 or 1.
func (b *Batch) BinaryLoss(t *nn.Tape, logits *nn.Value) *nn.Value {
	target := t.Input(len(b.Answers), 1)
	for i, answer := range b.Answers {
		target.Data[i] = float32(answer)
	}
	return t.BinaryCrossEntropy(logits, target.Matrix)
}

// AddFlag appends an answer for [Batch.BinaryLoss].
func (b *Batch) AddFlag(yes bool) {
	answer := 0.0
	if yes {
		answer = 1
	}
	b.Answers = append(b.Answers, answer)
}

// TiesWithBest turns a column of scores into a selection: it returns, for each
// row, a logit that is positive if its score is within tolerance of the highest
// in its group. So a network can learn "leftmost" or "rarest" for sets of any
// size, ties included. The groups end at ends, and owners has each row's group.
func TiesWithBest(t *nn.Tape, scores *nn.Value, ends, owners []int, tolerance float32) *nn.Value {
	best := t.Gather(t.Pool(scores, ends, nn.Max), owners)
	return AddConstant(t, t.Sub(scores, best), tolerance)
}

// AddConstant returns x with c added to every element.
func AddConstant(t *nn.Tape, x *nn.Value, c float32) *nn.Value {
	constant := t.Input(x.Rows, x.Cols)
	kernel.Affine(constant.Data, constant.Data, 0, c)
	return t.Add(x, constant)
}

var spareBatches = sync.Pool{New: func() any { return new(Batch) }}

// Infer returns the output of n for the sets that load puts into a spare batch,
// which it must first reset.
func Infer(n Network, load func(b *Batch)) nn.Matrix {
	b := spareBatches.Get().(*Batch)
	defer spareBatches.Put(b)
	load(b)
	return nn.Infer(func(t *nn.Tape) *nn.Value { return n.Forward(t, b) })
}
