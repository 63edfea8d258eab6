package nn

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestValuesWorkedOnPaper(t *testing.T) {
	const ln2, ln3 = math.Ln2, 1.0986123
	var tape Tape
	of := func(rows int, data ...float32) *Value { return tape.Const(Matrix{rows, len(data) / rows, data}) }
	x := of(2, 1, 3, -2, -2)
	sets, ends := of(3, 1, -2, 3, -4, -5, 6), []int{2, 2, 3}

	var p Params
	mlp, table := p.MLP("mlp", 2, 2, 1), p.Table("table", 2, 2)
	copy(mlp[0].Weights().Data, []float32{1, 2, 0, 1})
	copy(mlp[0].Bias(), []float32{3, 0})
	copy(mlp[1].Weights().Data, []float32{-1, 10})
	copy(table.Weights().Data, x.Data)
	chances := []float32{1000, 1000 + ln3, -1000}
	Softmax(chances, chances)

	for _, c := range []struct {
		name      string
		got, want *Value
	}{
		{"MLP", tape.MLP(x, mlp), of(2, 46, -1)},
		{"Lookup", tape.Lookup(table, []int{1, 1, 0}), of(3, -2, -2, -2, -2, 1, 3)},
		{"Add", tape.Add(x, of(2, 1, 2, 3, 4)), of(2, 2, 5, 1, 2)},
		{"Scale", tape.Scale(x, 2), of(2, 2, 6, -4, -4)},
		{"Normalize", tape.Normalize(x), of(2, -1, 1, 0, 0)},
		{"Concat", tape.Concat(x, of(2, 7, 8)), of(2, 1, 3, 7, -2, -2, 8)},
		{"Columns", tape.Columns(x, 1, 2), of(2, 3, -2)},
		{"Reshape", tape.Reshape(x, 1, 4), of(1, 1, 3, -2, -2)},
		{"Stack", tape.Stack(x, of(1, 7, 8)), of(3, 1, 3, -2, -2, 7, 8)},
		{"Sub", tape.Sub(x, of(2, 1, 2, 3, 4)), of(2, 0, 1, -5, -6)},
		{"Mul", tape.Mul(x, of(2, 1, 2, 3, 4)), of(2, 1, 6, -6, -8)},
		{"Mul by a column", tape.Mul(x, of(2, 2, 3)), of(2, 2, 6, -6, -6)},
		{"Mul by a row", tape.Mul(x, of(1, 2, 3)), of(2, 2, 9, -4, -6)},
		{"Mul of a column by a row", tape.Mul(of(2, 2, 3), of(1, 5)), of(2, 10, 15)},
		{"Abs", tape.Abs(x), of(2, 1, 3, 2, 2)},
		{"Pool Sum", tape.Pool(sets, ends, Sum), of(3, 4, -6, 0, 0, -5, 6)},
		{"Pool Mean", tape.Pool(sets, ends, Mean), of(3, 2, -3, 0, 0, -5, 6)},
		{"Pool Max", tape.Pool(sets, ends, Max), of(3, 3, -2, 0, 0, -5, 6)},
		{"Pool Min", tape.Pool(sets, ends, Min), of(3, 1, -4, 0, 0, -5, 6)},
		{"Softmax in groups", tape.Softmax(of(3, 0, 900, ln3, -900, 5, 5), ends), of(3, 0.25, 1, 0.75, 0, 1, 1)},
		{"PairSum", tape.PairSum(of(3, 10, 20, 30), of(3, 1, -15, 3), ends, Linear), of(5, 11, -5, 21, 5, 33)},
		{"PairSum ReLU", tape.PairSum(of(3, 10, 20, 30), of(3, 1, -15, 3), ends, ReLU), of(5, 11, 0, 21, 5, 33)},
		{"AbsoluteError", tape.AbsoluteError(x, of(2, 1, 1, 1, 1).Matrix), of(1, 4)},
		{"InputNorms", of(1, mlp[0].InputNorms()...), of(1, 2.236068, 1)},
		{"GroupLasso", tape.GroupLasso(mlp[0]), of(1, 3.236068)},
		{"Sigmoid", tape.Sigmoid(of(1, -1000, -ln3, 0, ln3, 1000)), of(1, 0, 0.25, 0.5, 0.75, 1)},
		{"Tanh", tape.Tanh(of(1, -1000, 0, ln2)), of(1, -1, 0, 0.6)},
		{"Softmax", of(1, chances...), of(1, 0.25, 0.75, 0)},
		{"SquaredError", tape.SquaredError(x, NewMatrix(2, 2)), of(1, 4.5)},
		{"CrossEntropy", tape.CrossEntropy(of(2, 0, ln3, 200, 0), []int{0, 1}), of(1, ln2+100)},
		{"CrossEntropy of no rows", tape.CrossEntropy(tape.Input(0, 3), nil), of(1, 0)},
		{"BinaryCrossEntropy", tape.BinaryCrossEntropy(of(2, 0, -ln3, 200, -200), of(2, 1, 1, 0, 0).Matrix), of(1, 1.5*ln2+100)},
		{"BinaryCrossEntropy of many", tape.BinaryCrossEntropy(tape.Input(1500, 2), NewMatrix(1500, 2)), of(1, 2*ln2)},
		// The first two rows each give the other a chance of 2 in 3; the third has no positive.
		{"Contrastive", tape.Contrastive(of(3, 2, 0, 5, 0, 0, 3), []int{1, 1, 0}, 1/ln2), of(1, (ln3-ln2)*2/3)},
		{"Contrastive of zeros", tape.Contrastive(tape.Input(3, 2), []int{1, 1, 1}, 0.1), of(1, ln2)},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.got.mustBe(c.name, c.want.Rows, c.want.Cols)
			requireClose(t, c.got.Data, c.want.Data, 1e-4)
		})
	}
}

func TestArgmax(t *testing.T) {
	for want, x := range map[int][]float32{-1: nil, 0: {-3, -4}, 1: {0, 2, 2}, 2: {0, 1, 5}} {
		if got := Argmax(x); got != want {
			t.Errorf("Argmax(%v) = %d, want %d", x, got, want)
		}
	}
}

func TestInputIsZeroAfterReset(t *testing.T) {
	var tape Tape
	for range 3 {
		tape.Reset()
		x := tape.Input(1, 2)
		requireClose(t, x.Data, []float32{0, 0}, 0)
		x.Data[1] = 7
	}
}

func TestReleasedSliceIsTakenOnce(t *testing.T) {
	var a arena
	released := a.take(5)
	reused := func(n int) bool { return &a.take(n)[0] == &released[0] }
	a.release(released)
	if shorter, first, second := reused(4), reused(5), reused(5); shorter || !first || second {
		t.Errorf("reused for a shorter take: %t, for the first of its length: %t, for the second: %t", shorter, first, second)
	}
	a.release(released)
	a.reset()
	if reused(5) {
		t.Error("a release outlasted a reset")
	}
}

func TestWrongShapeNamesTheLayer(t *testing.T) {
	defer func() {
		if message, _ := recover().(string); !strings.Contains(message, "head.weight got a 2×5") {
			t.Errorf("panicked with %q", message)
		}
	}()
	var tape Tape
	tape.Dense(tape.Input(2, 5), new(Params).Dense("head", 4, 1), Linear)
}

func TestGroupsMustDivideTheRows(t *testing.T) {
	for _, ends := range [][]int{nil, {2}, {4}, {2, 1, 3}, {-1, 3}} {
		t.Run(fmt.Sprint(ends), func(t *testing.T) {
			defer func() {
				if message, _ := recover().(string); !strings.HasPrefix(message, "nn: Pool got") {
					t.Errorf("panicked with %q", message)
				}
			}()
			var tape Tape
			tape.Pool(tape.Input(3, 2), ends, Sum)
		})
	}
}
