package nn

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// randomMessages gives each node from 1 to 2×degree−1 senders.
func randomMessages(rng *rand.Rand, nodes, degree int) (senders, ends []int) {
	for range nodes {
		for range 1 + rng.IntN(2*degree-1) {
			senders = append(senders, rng.IntN(nodes))
		}
		ends = append(ends, len(senders))
	}
	return senders, ends
}

func unfusedGatherMax(t *Tape, x, offsets *Value, senders, ends []int) *Value {
	return t.Pool(t.Add(t.Gather(x, senders), offsets), ends, Max)
}

func TestGatherMaxEqualsItsThreeSteps(t *testing.T) {
	rng := seeded(1)
	for _, cols := range []int{1, 31, 32, 70} {
		senders, ends := randomMessages(rng, 9, 3)
		var tape Tape
		x, offsets := tape.Const(random(rng, 9, cols)), tape.Const(random(rng, len(senders), cols))
		requireClose(t, tape.GatherMax(x, offsets, senders, ends).Data, unfusedGatherMax(&tape, x, offsets, senders, ends).Data, 0)
	}
}

func TestGradientsOnGraphs(t *testing.T) {
	const nodes, cols = 5, 37
	senders, ends := randomMessages(seeded(2), nodes, 2)
	checkGradient(t, nodes, cols, func(p *Params) op {
		offsets, rows := p.Table("offsets", len(senders), cols), seeded(3).Perm(len(senders))
		return func(t *Tape, x *Value) *Value { return t.GatherMax(x, t.Lookup(offsets, rows), senders, ends) }
	})
	checkGradient(t, 6, 1, func(*Params) op {
		return func(t *Tape, x *Value) *Value { return t.ChoiceCrossEntropy(x, []int{3, 4, 6}, []int{1, 3, 5}) }
	})
}

// BenchmarkGatherMax times a round of messages, forward and backward, beside the same in three steps.
func BenchmarkGatherMax(b *testing.B) {
	const cols = 32
	for _, nodes := range []int{256, 16000} {
		senders, ends := randomMessages(seeded(1), nodes, 6)
		x, offsets := random(seeded(2), nodes, cols), random(seeded(3), len(senders), cols)
		for _, form := range []struct {
			name string
			run  func(t *Tape, x, offsets *Value, senders, ends []int) *Value
		}{{"fused", (*Tape).GatherMax}, {"unfused", unfusedGatherMax}} {
			b.Run(fmt.Sprint(form.name, "/", nodes), func(b *testing.B) {
				const rounds = 8 // share their offsets, as in a network
				var t Tape
				for b.Loop() {
					t.Reset()
					h, o := t.Const(x), t.Const(offsets)
					h.learns, o.learns = true, true
					for range rounds {
						h = form.run(&t, h, o, senders, ends)
					}
					t.backward(t.SquaredError(h, x))
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rounds*len(senders)), "ns/edge")
			})
		}
	}
}
