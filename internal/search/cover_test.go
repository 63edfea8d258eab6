package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCoverAgainstOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var outcomes [3]int // by the number of answers: none, one, more
	for range runs(200, 1000) {
		w := newToy(rng)
		shortest, answers := w.oracle()
		outcomes[answers]++
		res := Cover(t.Context(), w)
		if res.Found != (answers > 0) || len(res.Program) != shortest || res.Stop != Finished {
			t.Fatalf("%+v: got %+v; want length %d", w, res, shortest)
		}
		if !res.Found {
			if near := res.Miss.Nearest; near != nil && !slices.Contains(w.run(w.input, near), w.output[res.Miss.Target]) {
				t.Fatalf("%+v: %q does not draw target %d", w, near, res.Miss.Target)
			}
			continue
		}
		v := res.Verdicts[0]
		if !w.fits(res.Program) || !res.Shortest || v.Determined != (answers == 1) || v.Determined != (v.Rival == nil) {
			t.Fatalf("%+v: got %+v; want %d answers", w, res, answers)
		}
		if v.Rival != nil && (!w.fits(v.Rival) || slices.Equal(w.run(w.query, v.Rival), w.run(w.query, res.Program))) {
			t.Fatalf("%+v: %q is no rival of %q", w, v.Rival, res.Program)
		}
	}
	if slices.Min(outcomes[:]) < runs(6, 30) {
		t.Errorf("tasks with no, one and more answers: %v; want some of each", outcomes)
	}
}

// endless never comes back to a memory, and its target is a given memory.
type endless struct{ target ObjectID }

func (endless) Problem() Problem {
	return Problem{Transforms: []string{"next"}, Input: Memory{0}, ExampleSlots: 1, Targets: 1, Queries: 1}
}
func (endless) Apply(dst Memory, _ int, m Memory)         { dst[0] = m[0] + 1 }
func (endless) Answer([]ObjectID, int, Memory) []ObjectID { return nil }

func (w endless) Cover(covered Set, m Memory) int {
	if m[0] != w.target {
		return 1
	}
	covered.Add(0)
	return 0
}

func TestCoverClaimsNothingOfAPartialGraph(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for stop, ctx := range map[Stop]context.Context{Limit: t.Context(), Deadline: ended} {
		if res := Cover(ctx, endless{-1}); res.Found || res.Stop != stop || res.Miss != nil {
			t.Errorf("no target: got %+v; want stop %v and no blame", res, stop)
		}
		if res := Cover(ctx, endless{2}); res.Program.String() != "next next out" || res.Shortest || res.Verdicts[0].Determined {
			t.Errorf("near target: got %+v; want a program, and no proof", res)
		}
	}
}

func TestIndexAgainstMap(t *testing.T) {
	rng, want := rand.New(rand.NewPCG(2, 2)), map[[3]int32]int32{}
	var x index[int32]
	x.reset(3)
	for range 20_000 {
		key := [3]int32{rng.Int32N(20), rng.Int32N(20), rng.Int32N(20)}
		old, known := want[key]
		if !known {
			old, want[key] = -1, int32(len(want))
		}
		found := x.find(key[:])
		if id, added := x.add(key[:]); found != old || id != want[key] || added == known || [3]int32(x.key(id)) != key {
			t.Fatalf("%v: found %d, then got %d, %v; want %d", key, found, id, added, want[key])
		}
	}
}
