package setnet

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/nn"
)

// twinTest compares a network with a slow twin, which is given one set's objects, a row at a time.
func twinTest[N layers](t *testing.T, d Design, twin func(tape *nn.Tape, n N, objects []*nn.Value) *nn.Value) {
	t.Helper()
	samples := randomSets(10, 1)
	m := mustModel(t, d, samples)
	m.Params.Init(rand.New(rand.NewPCG(1, 1))) // a layer that starts at zero would hide those before it
	for i := range samples {
		var tape nn.Tape
		var b Batch
		m.load(&b, samples[i:i+1])
		var objects []*nn.Value
		for row := range b.Objects.Rows {
			objects = append(objects, tape.Gather(m.Scaling.apply(&tape, b.Objects), []int{row}))
		}
		got, want := m.Forward(&tape, &b).Data[0], twin(&tape, m.net.(N), objects).Data[0]
		if !nearly(float64(got), float64(want)) {
			t.Errorf("%s, sample %d: got %v, want %v", d.Network, i, got, want)
		}
	}
}

// maxOverSubsets returns the greatest of each column of f, over the non-empty subsets.
func maxOverSubsets(t *nn.Tape, objects []*nn.Value, f func(members []*nn.Value) *nn.Value) *nn.Value {
	all := f(objects)
	for mask := 1; mask < 1<<len(objects); mask++ {
		var members []*nn.Value
		for i, x := range objects {
			if mask>>i&1 == 1 {
				members = append(members, x)
			}
		}
		all = t.Stack(all, f(members))
	}
	return t.Pool(all, []int{all.Rows}, nn.Max)
}

func TestExhaustiveRunsAnLSTMOverEachSubset(t *testing.T) {
	twinTest(t, smallDesign(Exhaustive), func(t *nn.Tape, n *exhaustive, objects []*nn.Value) *nn.Value {
		sigmoid := func(x float32) float32 { return float32(1 / (1 + math.Exp(float64(-x)))) }
		tanh := func(x float32) float32 { return float32(math.Tanh(float64(x))) }
		return t.MLP(maxOverSubsets(t, objects, func(members []*nn.Value) *nn.Value {
			w := n.recurrent.In
			h, c := t.Input(1, w), make([]float32, w)
			for _, x := range members {
				z := t.Add(t.Dense(x, n.input, nn.Linear), t.Dense(h, n.recurrent, nn.Linear)).Data
				for i := range w {
					c[i] = sigmoid(z[i])*tanh(z[3*w+i]) + sigmoid(z[w+i])*c[i]
					h.Data[i] = sigmoid(z[2*w+i]) * tanh(c[i])
				}
			}
			return t.MLP(h, n.each)
		}), n.head)
	})
}

func TestSubsetsSumsEachSubset(t *testing.T) {
	twinTest(t, smallDesign(Subsets), func(t *nn.Tape, n *subsets, objects []*nn.Value) *nn.Value {
		return t.MLP(maxOverSubsets(t, objects, func(members []*nn.Value) *nn.Value {
			sum := members[0]
			for _, x := range members[1:] {
				sum = t.Add(sum, x)
			}
			return t.MLP(sum, n.each)
		}), n.head)
	})
}

func TestAttentionWeighsEachPair(t *testing.T) {
	twinTest(t, smallDesign(Attention), func(t *nn.Tape, n *attention, objects []*nn.Value) *nn.Value {
		read, total := t.Input(1, objects[0].Cols), float32(0)
		for i, a := range objects {
			for _, b := range objects[i:] {
				weight := float32(math.Exp(float64(t.MLP(t.Abs(t.Sub(a, b)), n.score).Data[0])))
				read, total = t.Add(read, t.Scale(t.Add(a, b), weight)), total+weight
			}
		}
		return t.MLP(t.Scale(read, 1/total), n.head)
	})
}

// slowMessages returns the scaled sum of the messages to each object.
func slowMessages(t *nn.Tape, n *gnn, r round, objects []*nn.Value) (sums []*nn.Value) {
	relu := func(x *nn.Value) *nn.Value { return t.Scale(t.Add(x, t.Abs(x)), 0.5) }
	for _, a := range objects {
		sum := t.Input(1, r.self.Out)
		for _, b := range objects {
			pair := relu(t.Add(t.Dense(a, r.self, nn.Linear), t.Dense(b, r.other, nn.Linear)))
			sum = t.Add(sum, relu(t.MLP(pair, r.message)))
		}
		sums = append(sums, t.Scale(sum, 1/float32(n.objects)))
	}
	return sums
}

// slowAnswer returns the head's output for the scaled sum of the objects' states.
func slowAnswer(t *nn.Tape, n *gnn, states []*nn.Value) *nn.Value {
	sum := t.Input(1, states[0].Cols)
	for _, state := range states {
		sum = t.Add(sum, state)
	}
	return t.MLP(t.Scale(sum, 1/float32(n.objects)), n.head)
}

func TestGNNSumsAMessageFromEachObject(t *testing.T) {
	twinTest(t, smallDesign(GNN), func(t *nn.Tape, n *gnn, states []*nn.Value) *nn.Value {
		for _, r := range n.rounds {
			for i, sum := range slowMessages(t, n, r, states) {
				states[i] = t.MLP(sum, r.update)
			}
		}
		return slowAnswer(t, n, states)
	})
}

func TestRecurrentGNNRepeatsOneRound(t *testing.T) {
	for _, rounds := range []int{1, 2, 4} {
		d := smallDesign(GNN)
		d.Recurrent, d.Rounds = true, rounds
		twinTest(t, d, func(t *nn.Tape, n recurrentGNN, objects []*nn.Value) *nn.Value {
			states := slowMessages(t, n.gnn, n.rounds[0], objects)
			for i, sum := range states {
				states[i] = t.MLP(t.Scale(sum, messageScale), n.rounds[0].update)
			}
			for range rounds - 1 {
				var inputs []*nn.Value
				for i, features := range objects {
					inputs = append(inputs, t.Concat(features, states[i]))
				}
				for i, sum := range slowMessages(t, n.gnn, n.rounds[1], inputs) {
					states[i] = t.Add(states[i], t.MLP(t.Scale(sum, messageScale), n.rounds[1].update))
				}
			}
			return slowAnswer(t, n.gnn, states)
		})
	}
}

func TestInteractionSumsAnEffectFromEachOtherObject(t *testing.T) {
	twinTest(t, smallDesign(Interaction), func(t *nn.Tape, n *interaction, objects []*nn.Value) *nn.Value {
		all := t.Input(1, 1)
		for _, a := range objects {
			all = t.Add(all, t.Dense(a, n.own, nn.Linear))
			for _, b := range objects {
				if a != b {
					all = t.Add(all, t.MLP(t.Concat(t.Sub(b, a), b), n.effect))
				}
			}
		}
		return all
	})
}

func TestCheapestRouteBeatsEveryWalk(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		n, rounds := 1+rng.IntN(5), 1+rng.IntN(4)
		source, target, costs := rng.IntN(n), rng.IntN(n), make([]float32, n*n)
		for i := range costs {
			costs[i] = float32(rng.IntN(4) * rng.IntN(9))
		}
		var walk func(at, moves int) float32
		walk = func(at, moves int) float32 {
			least := float32(math.Inf(1))
			if at == target {
				return 0
			}
			for next := 0; next < n && moves > 0; next++ {
				least = min(least, costs[at*n+next]+walk(next, moves-1))
			}
			return least
		}
		route := cheapestRoute(nil, nn.NewMatrix(rounds+1, n), costs, source, target)
		at, total := source, float32(0)
		for _, move := range slices.Backward(route) {
			if move/n != at {
				t.Fatalf("the route %v among %d objects is broken", route, n)
			}
			at, total = move%n, total+costs[move]
		}
		if want := walk(source, rounds); at != target || total != want || len(route) > rounds {
			t.Fatalf("from %d to %d in %d moves over %v: %v costs %v, want %v", source, target, rounds, costs, route, total, want)
		}
	}
}
