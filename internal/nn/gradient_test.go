package nn

import (
	"math"
	"math/rand/v2"
	"testing"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func random(rng *rand.Rand, rows, cols int) Matrix {
	m := NewMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = 2*rng.Float32() - 1
	}
	return m
}

func requireClose(t *testing.T, got, want []float32, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d numbers, want %d", len(got), len(want))
	}
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Fatalf("element %d of %d is %v, want %v", i, len(want), got[i], want[i])
		}
	}
}

// An op is a function under test. It is built from the weights that it declares on p.
type op func(t *Tape, x *Value) *Value

// checkGradient compares the gradients of an op's input and weights with central differences.
func checkGradient(t *testing.T, rows, cols int, build func(p *Params) op) {
	t.Helper()
	var p Params
	input, f, rng := p.Table("input", rows, cols), build(&p), seeded(1)
	p.Init(rng)
	all := make([]int, rows)
	for i := range all {
		all[i] = i
	}
	output := func(t *Tape) *Value { return f(t, t.Lookup(input, all)) }
	y := output(new(Tape))
	target := random(rng, y.Rows, y.Cols)
	loss := func(t *Tape, _ int) *Value { return t.SquaredError(output(t), target) }
	preciseLoss := func() (total float64) {
		for i, v := range output(new(Tape)).Data {
			total += math.Pow(float64(v)-float64(target.Data[i]), 2)
		}
		return total / 2 / float64(y.Rows)
	}
	tr := NewTrainer(&p)
	for range 3 { // the last finds an arena full of stale numbers
		tr.Step(0, 1, loss)
	}

	for _, w := range p.weights {
		for i := 0; i < len(w.Data); i += 1 + rng.IntN(1+len(w.Data)/40) {
			got, value := float64(tr.pass.grads[0][tr.slots[w]+i]), w.Data[i]
			at := func(v float32) float64 {
				w.Data[i] = v
				defer func() { w.Data[i] = value }()
				return preciseLoss()
			}
			// A long step may cross a ReLU's kink, and a short one drown in rounding.
			var want float64
			agrees := false
			for h := float32(0.1); h > 1e-4 && !agrees; h /= 3 {
				want = (at(value+h) - at(value-h)) / float64(2*h)
				agrees = math.Abs(got-want) <= 1e-3+0.01*math.Abs(want)
			}
			if !agrees {
				t.Fatalf("%s[%d]: gradient is %v, but differences give %v", w.name, i, got, want)
			}
		}
	}
}

func TestGradients(t *testing.T) {
	const rows, cols = 5, 18
	plain := func(f op) func(*Params) op { return func(*Params) op { return f } }
	dense := func(act Activation) func(*Params) op {
		return func(p *Params) op {
			l := p.Dense("dense", cols, 7)
			return func(t *Tape, x *Value) *Value { return t.Dense(x, l, act) }
		}
	}
	binary := func(f func(t *Tape, a, b *Value) *Value) func(*Params) op {
		return func(p *Params) op {
			other, all := p.Table("other", rows, cols), []int{0, 1, 2, 3, 4}
			return func(t *Tape, x *Value) *Value { return f(t, x, t.Lookup(other, all)) }
		}
	}
	ends := []int{0, 3, 3, 5}
	pooled := func(how Pooling) func(*Params) op {
		return plain(func(t *Tape, x *Value) *Value { return t.Pool(x, ends, how) })
	}
	chances := NewMatrix(rows, cols)
	for i := range chances.Data {
		chances.Data[i] = float32(i%5) / 4
	}
	for name, build := range map[string]func(*Params) op{
		"Dense":      dense(Linear),
		"Dense ReLU": dense(ReLU),
		"MLP applied twice": func(p *Params) op {
			m := p.MLP("mlp", cols, 9, cols)
			return func(t *Tape, x *Value) *Value { return t.MLP(t.MLP(x, m), m) }
		},
		"Lookup with repeats": func(p *Params) op {
			table := p.Table("table", 4, cols)
			return func(t *Tape, x *Value) *Value { return t.Add(x, t.Lookup(table, []int{3, 0, 3, 1, 3})) }
		},
		"Gather":        plain(func(t *Tape, x *Value) *Value { return t.Gather(x, []int{2, 0, 2}) }),
		"Normalize":     plain((*Tape).Normalize),
		"Sigmoid":       plain((*Tape).Sigmoid),
		"Tanh":          plain((*Tape).Tanh),
		"Scale":         plain(func(t *Tape, x *Value) *Value { return t.Scale(x, -1.5) }),
		"Add":           plain(func(t *Tape, x *Value) *Value { return t.Add(t.Tanh(x), t.Sigmoid(x)) }),
		"Add to itself": plain(func(t *Tape, x *Value) *Value { return t.Add(x, x) }),
		"Add to Const":  plain(func(t *Tape, x *Value) *Value { return t.Add(t.Const(chances), x) }),
		"Concat":        plain(func(t *Tape, x *Value) *Value { return t.Concat(t.Concat(t.Input(rows, 2), x), t.Tanh(x)) }),
		"Columns":       plain(func(t *Tape, x *Value) *Value { return t.Add(t.Columns(x, 1, 6), t.Columns(x, 3, 8)) }),
		"Reshape":       plain(func(t *Tape, x *Value) *Value { return t.Normalize(t.Reshape(x, 15, 6)) }),
		"unused value":  plain(func(t *Tape, x *Value) *Value { t.Tanh(x); return x }),

		"Sub":             binary((*Tape).Sub),
		"Sub from itself": plain(func(t *Tape, x *Value) *Value { return t.Sub(x, x) }),
		"Mul":             binary((*Tape).Mul),
		"Mul by itself":   plain(func(t *Tape, x *Value) *Value { return t.Mul(x, x) }),
		"Mul by a column": binary(func(t *Tape, a, b *Value) *Value { return t.Mul(a, t.Columns(b, 2, 3)) }),
		"Mul by a row":    binary(func(t *Tape, a, b *Value) *Value { return t.Mul(a, t.Gather(b, []int{1})) }),
		"Abs":             plain((*Tape).Abs),
		"Stack":           binary(func(t *Tape, a, b *Value) *Value { return t.Stack(t.Stack(a, b), a) }),

		"Pool Sum":  pooled(Sum),
		"Pool Mean": pooled(Mean),
		"Pool Max":  pooled(Max),
		"Pool Min":  pooled(Min),
		"Pool Max of a tie": plain(func(t *Tape, x *Value) *Value {
			return t.Pool(t.Stack(x, x), []int{2 * rows}, Max)
		}),
		"Softmax":           plain(func(t *Tape, x *Value) *Value { return t.Softmax(x, ends) }),
		"PairSum":           binary(func(t *Tape, a, b *Value) *Value { return t.PairSum(a, b, ends, Linear) }),
		"PairSum ReLU":      binary(func(t *Tape, a, b *Value) *Value { return t.PairSum(a, b, ends, ReLU) }),
		"PairSum of itself": plain(func(t *Tape, x *Value) *Value { return t.PairSum(x, x, ends, ReLU) }),

		"GroupLasso": func(p *Params) op {
			l := p.Dense("dense", cols, 7)
			return func(t *Tape, _ *Value) *Value { return t.Scale(t.GroupLasso(l), 0.1) }
		},
		"AbsoluteError":      plain(func(t *Tape, x *Value) *Value { return t.AbsoluteError(x, chances) }),
		"SquaredError":       plain(func(t *Tape, x *Value) *Value { return t.SquaredError(x, chances) }),
		"CrossEntropy":       plain(func(t *Tape, x *Value) *Value { return t.CrossEntropy(x, []int{0, 17, 3, 3, 9}) }),
		"BinaryCrossEntropy": plain(func(t *Tape, x *Value) *Value { return t.BinaryCrossEntropy(x, chances) }),
		"CTC":                plain(func(t *Tape, x *Value) *Value { return t.CTC(x, []int{1, 5}, [][]int{{}, {3, 3, 7}}) }),
		"CTC of too many":    plain(func(t *Tape, x *Value) *Value { return t.CTC(x, ends, [][]int{{}, {4, 2}, {1}, {5, 5}}) }),
		"Contrastive":        plain(func(t *Tape, x *Value) *Value { return t.Contrastive(x, []int{7, 2, 7, 7, 4}, 0.3) }),
	} {
		t.Run(name, func(t *testing.T) { checkGradient(t, rows, cols, build) })
	}
}
