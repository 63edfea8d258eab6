package search

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/likewise/likewise/program"
)

// searches returns each of the paper's searches at a depth. No beam of a toy
// ever has a million different machines to choose from.
func searches(depth int) map[string]Searcher {
	return map[string]Searcher{
		"naive":  func(ctx context.Context, w Domain) Result { return naive(ctx, w, Options{Depth: depth}) },
		"pruned": func(ctx context.Context, w Domain) Result { return pruned(ctx, w, Options{Depth: depth}) },
		"wide":   func(ctx context.Context, w Domain) Result { return beam(ctx, w, Options{Depth: depth, Width: 1 << 20}) },
		"narrow": func(ctx context.Context, w Domain) Result { return beam(ctx, w, Options{Depth: depth, Width: 2}) },
		"unmerged": func(ctx context.Context, w Domain) Result {
			return beam(ctx, w, Options{Depth: depth, Width: 20, Unmerged: true})
		},
	}
}

func TestSearchesAgainstOracle(t *testing.T) {
	const depth = 7
	type solved struct {
		*toy
		shortest, answers int
	}
	rng, toys := rand.New(rand.NewPCG(3, 3)), make([]solved, 250)
	for i := range toys {
		toys[i].toy = newToy(rng)
		toys[i].shortest, toys[i].answers = toys[i].oracle()
	}
	for name, find := range searches(depth) {
		exhaustive := name == "naive" || name == "wide"
		var found, lost int
		for _, s := range toys {
			w, shortest, answers := s.toy, s.shortest, s.answers
			within := answers > 0 && shortest <= depth
			res := withVerdicts(find)(t.Context(), w)
			if !res.Found {
				// Only a task that nothing fits may end without reaching a bound.
				if within && exhaustive || (answers == 0) != (res.Stop == Finished) || (answers == 0) != (res.Miss != nil) {
					t.Fatalf("%s: %+v: got %+v; want length %d", name, w, res, shortest)
				}
				if within {
					lost++
				}
				continue
			}
			found++
			if !w.fits(res.Program) || len(res.Program) > depth || res.Nodes == 0 || res.Stop != Finished ||
				res.Shortest && len(res.Program) != shortest || exhaustive && !res.Shortest {
				t.Fatalf("%s: %+v: got %+v; want length %d", name, w, res, shortest)
			}
			v := res.Verdicts[0]
			if v.Determined != (answers == 1) || v.Determined != (v.Rival == nil) ||
				v.Rival != nil && (!w.fits(v.Rival) || slices.Equal(w.run(w.query, v.Rival), w.run(w.query, res.Program))) {
				t.Fatalf("%s: %+v: got %+v; want %d answers", name, w, res, answers)
			}
		}
		if found < 30 || !exhaustive && lost == 0 {
			t.Errorf("%s: found %d and lost %d; want some of each", name, found, lost)
		}
	}
}

func TestSearchesAloneFindNothingFalse(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range runs(40, 200) {
		w := newToy(rng)
		_, answers := w.oracle()
		for name, find := range searches(4) {
			if res := find(t.Context(), w); res.Found && !w.fits(res.Program) {
				t.Fatalf("%s: %+v: %q does not fit", name, w, res.Program)
			} else if !res.Found && res.Stop == Finished && answers > 0 {
				t.Fatalf("%s: %+v: gave up for no reason", name, w)
			}
		}
	}
}

func TestNothingToDraw(t *testing.T) {
	w := newToy(rand.New(rand.NewPCG(5, 5)))
	w.output = nil
	for name, find := range searches(3) {
		if res := withVerdicts(find)(t.Context(), w); !res.Found || res.Program == nil || len(res.Program) > 0 || !res.Verdicts[0].Determined {
			t.Errorf("%s: got %+v; want the empty program", name, res)
		}
	}
}

func TestNaiveExpandsEveryProgram(t *testing.T) {
	const primitives = 3
	want := 1 + primitives + primitives*primitives + primitives*primitives*primitives
	if res := naive(t.Context(), endless{-1}, Options{Depth: 4}); res.Stop != Depth || res.Nodes != want {
		t.Errorf("got %+v; want to stop at the depth after %d nodes", res, want)
	}
}

func TestBeamFollowsItsGuide(t *testing.T) {
	toward := func(sign float32) Guide {
		return func(scores []float32, branches []Branch) {
			for i, b := range branches {
				scores[i] = sign * float32(b.Memory[0])
			}
		}
	}
	if res := beam(t.Context(), endless{20}, Options{Depth: 30, Width: 1, Guide: func(Domain) Guide { return toward(1) }, Unmerged: true}); len(res.Program) != 21 || res.Nodes != 21 {
		t.Errorf("guided well: got %+v; want 21 steps and nodes", res)
	}
	if res := beam(t.Context(), endless{20}, Options{Depth: 30, Width: 1, Guide: func(Domain) Guide { return toward(-1) }, Unmerged: true}); res.Stop != Depth {
		t.Errorf("guided badly: got %+v; want to stop at the depth", res)
	}
	// Transform 0 leads to a dead end, from which reset leads only to a machine already held.
	w := &toy{moves: [][]ObjectID{{2, 1, 2}, {1, 1, 2}, {0, 1, 2}}, input: []ObjectID{0}, output: []ObjectID{1}, query: []ObjectID{0}}
	if res := beam(t.Context(), w, Options{Depth: 30, Width: 1, Guide: func(Domain) Guide { return toward(1) }}); res.Stop != Width {
		t.Errorf("dead end: got %+v; want to stop for want of width", res)
	}
}

// sprawl has no target within reach, and wide memories that hardly ever repeat.
type sprawl struct{ endless }

func (sprawl) Problem() Problem {
	return Problem{Transforms: []string{"a", "b", "c"}, Input: make(Memory, 200), ExampleSlots: 200, Targets: 1, Queries: 1}
}

func (sprawl) Apply(dst Memory, t int, m Memory) { dst[0] = (3*m[0] + ObjectID(t) + 1) & (1<<28 - 1) }

func TestBounds(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	all := searches(1000)
	for name, find := range all {
		if res := find(ended, sprawl{endless{-1}}); res.Stop != Deadline || res.Nodes > checkNodes {
			t.Errorf("%s: got %+v; want to stop at once", name, res)
		}
	}
	for _, name := range []string{"pruned", "wide"}[:runs(1, 2)] {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		res := all[name](t.Context(), sprawl{endless{-1}})
		runtime.ReadMemStats(&after)
		// Even if no garbage were collected.
		if used := after.TotalAlloc - before.TotalAlloc; res.Stop != Limit || used > 2*maxTreeBytes {
			t.Errorf("%s: got %+v after %d MB; want to stop at the limit", name, res, used>>20)
		}
	}
}

// An exact distance is 0 when all is drawn, and otherwise one more than the least after any primitive.
func TestLessonsAreExact(t *testing.T) {
	rng, walks := rand.New(rand.NewPCG(6, 6)), 0
	for range runs(60, 300) {
		w := newToy(rng)
		shortest, _ := w.oracle()
		var possible []int // what the last lesson said would remain
		if shortest > 0 {
			possible = []int{shortest}
			walks++
		}
		for l := range Decisions(t.Context(), w, rng) {
			if len(l.Branches) != len(append(w.Problem().Transforms, program.Out, program.Reset)) ||
				!slices.Contains(possible, 1+l.Remaining[l.Best(rng)]) {
				t.Fatalf("%+v: got %+v; want one less than one of %v", w, l, possible)
			}
			for i, b := range l.Branches {
				if (l.Remaining[i] == 0) != (b.Drawn.Len() == len(w.output)) {
					t.Fatalf("%+v: %d remain after %+v", w, l.Remaining[i], b)
				}
			}
			possible = slices.Clone(l.Remaining)
		}
		if shortest > 0 && !slices.Contains(possible, 0) {
			t.Fatalf("%+v: the walk ended early", w)
		}
	}
	if walks < runs(6, 30) {
		t.Errorf("only %d walks", walks)
	}
}
