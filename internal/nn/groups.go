package nn

import (
	"fmt"
	"iter"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// A batch of sets is one matrix with a row for each member. The sets, or groups,
// lie one after another, and a slice of ends gives the row before which each
// stops. So ends never decrease, and the last is the number of rows.

// checkEnds panics, blaming op, unless ends divide the rows into groups.
func checkEnds(op string, ends []int, rows int) {
	last := 0
	for _, end := range ends {
		if end < last {
			panic(fmt.Sprintf("nn: %s got a group from row %d to row %d", op, last, end))
		}
		last = end
	}
	if last != rows {
		panic(fmt.Sprintf("nn: %s got %d rows, but groups that end at row %d", op, rows, last))
	}
}

// A group is the rows from from up to, but not including, to.
type group struct{ from, to int }

func (g group) len() int { return g.to - g.from }

// of returns the group's rows of m, not a copy of them.
func (g group) of(m Matrix) Matrix {
	return Matrix{g.len(), m.Cols, m.Data[g.from*m.Cols : g.to*m.Cols]}
}

func groups(ends []int) iter.Seq2[int, group] {
	return func(yield func(int, group) bool) {
		from := 0
		for i, to := range ends {
			if !yield(i, group{from, to}) {
				return
			}
			from = to
		}
	}
}

// A Pooling is a way to make one row of many.
type Pooling uint8

// The poolings. Each works on every column alone.
const (
	Sum Pooling = iota
	Mean
	Max
	Min
)

// Pool returns a row for each group of x; that of an empty group is zeros. Of
// rows that tie under [Max] or [Min], the first gets the gradient.
func (t *Tape) Pool(x *Value, ends []int, how Pooling) *Value {
	checkEnds("Pool", ends, x.Rows)
	y := t.record(t.matrix(len(ends), x.Cols), poolBackward, x, nil)
	y.indices, y.pooling = append(y.indices, ends...), how
	for i, g := range groups(ends) {
		pool(y.Row(i), g.of(x.Matrix), how)
	}
	return y
}

func pool(dst []float32, x Matrix, how Pooling) {
	switch {
	case x.Rows == 0:
		clear(dst)
	case how == Max:
		fold(dst, x, kernel.Max)
	case how == Min:
		fold(dst, x, kernel.Min)
	default:
		clear(dst)
		kernel.AddColumnSums(dst, x.view())
		if how == Mean {
			kernel.Affine(dst, dst, 1/float32(x.Rows), 0)
		}
	}
}

func fold(dst []float32, x Matrix, combine func(dst, x, y []float32)) {
	copy(dst, x.Row(0))
	for i := 1; i < x.Rows; i++ {
		combine(dst, dst, x.Row(i))
	}
}

func poolBackward(t *Tape, y *Value) {
	dx := t.matrix(y.x.Rows, y.Cols)
	for i, g := range groups(y.indices) {
		dy := y.gradient().Row(i)
		if y.pooling == Mean && g.len() > 0 {
			kernel.Affine(dy, dy, 1/float32(g.len()), 0)
		}
		for row := g.from; row < g.to; row++ {
			if y.pooling == Max || y.pooling == Min {
				kernel.Claim(dx.Row(row), dy, y.x.Row(row), y.Row(i))
			} else {
				copy(dx.Row(row), dy)
			}
		}
	}
	y.x.receive(dx.Data)
}

// Softmax turns each column of each group of x into probabilities.
func (t *Tape) Softmax(x *Value, ends []int) *Value {
	checkEnds("Softmax", ends, x.Rows)
	y := t.record(t.matrix(x.Rows, x.Cols), softmaxBackward, x, nil)
	y.indices, y.saved = append(y.indices, ends...), t.arena.take(len(x.Data))
	for _, g := range groups(ends) {
		columns := g.of(Matrix{x.Rows, x.Cols, y.saved}).Data
		kernel.Transpose(columns, g.of(x.Matrix).Data, g.len(), x.Cols)
		for j := range x.Cols {
			column := columns[j*g.len():][:g.len()]
			softmax(column, column)
		}
		kernel.Transpose(g.of(y.Matrix).Data, columns, x.Cols, g.len())
	}
	return y
}

func softmaxBackward(t *Tape, y *Value) {
	grads := t.arena.take(len(y.grad))
	for _, g := range groups(y.indices) {
		dy, columns := g.of(y.gradient()).Data, g.of(Matrix{y.Rows, y.Cols, y.saved}).Data
		kernel.Transpose(grads[:len(dy)], dy, g.len(), y.Cols)
		for j := range y.Cols {
			d, p := grads[j*g.len():][:g.len()], columns[j*g.len():][:g.len()]
			kernel.Affine(d, d, 1, -kernel.Dot(d, p))
			kernel.Mul(d, d, p)
		}
		kernel.Transpose(dy, grads[:len(dy)], y.Cols, g.len())
	}
	y.x.receive(y.grad)
}

// PairSum returns act(a[i] + b[j]) for each ordered pair of rows of each group,
// those with i = j included, and j varying fastest. A dense layer on two joined
// rows is the sum of a layer on each, so this is the first layer of a network
// over pairs, with its products done once a row and not once a pair.
func (t *Tape) PairSum(a, b *Value, ends []int, act Activation) *Value {
	b.mustBe("PairSum", a.Rows, a.Cols)
	checkEnds("PairSum", ends, a.Rows)
	pairs := 0
	for _, g := range groups(ends) {
		pairs += g.len() * g.len()
	}
	y := t.record(t.matrix(pairs, a.Cols), pairSumBackward, a, b)
	y.indices, y.act = append(y.indices, ends...), act
	var fan group // the pairs that start at row i
	for _, g := range groups(ends) {
		for i := g.from; i < g.to; i++ {
			fan = group{fan.to, fan.to + g.len()}
			sums := fan.of(y.Matrix)
			copy(sums.Data, g.of(b.Matrix).Data)
			kernel.AddToRows(sums.view(), a.Row(i), act == ReLU)
		}
	}
	return y
}

func pairSumBackward(t *Tape, y *Value) {
	da, db := t.matrix(y.x.Rows, y.Cols), t.sink(y.w)
	var fan group
	for _, g := range groups(y.indices) {
		for i := g.from; i < g.to; i++ {
			fan = group{fan.to, fan.to + g.len()}
			dy := fan.of(y.gradient())
			if y.act == ReLU {
				kernel.ReLUGrad(dy.Data, fan.of(y.Matrix).Data)
			}
			pool(da.Row(i), dy, Sum)
			kernel.Add(g.of(db).Data, dy.Data)
		}
	}
	y.x.receive(da.Data)
	t.arena.release(y.grad)
}
