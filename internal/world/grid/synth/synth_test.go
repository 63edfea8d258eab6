package synth

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
	"github.com/likewise/likewise/internal/world/grid/machine"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

const millisecond = grid.WorkPerSecond / 1000

var standard = Language{Vocabulary: term.Standard, Segmentations: term.Segmentations, Stamps: true}

func meterOf(ctx context.Context, work int64) *grid.Meter {
	return &grid.Meter{Context: ctx, Limit: work, Bytes: 100 << 20}
}

func replay(tb testing.TB, p program.Program, input grid.Grid) grid.Grid {
	tb.Helper()
	m := machine.New(term.Standard, input)
	for _, word := range p {
		if err := m.Step(word); err != nil {
			tb.Fatalf("%s: %v", p, err)
		}
	}
	return m.Output()
}

func solves(t *testing.T, p program.Program, pairs []grid.Pair) bool {
	t.Helper()
	return grid.All(pairs, func(in, out grid.Grid) bool { return replay(t, p, in).Equal(out) })
}

// patches returns a grid with a few small patches of colour, which may touch.
func patches(r *rand.Rand, side int) grid.Grid {
	g := grid.New(side+r.IntN(3), side+r.IntN(3))
	for range 2 + r.IntN(side/2) {
		at, colour := image.Pt(r.IntN(g.W), r.IntN(g.H)), uint8(1+r.IntN(4))
		for range 1 + r.IntN(8) {
			if g.Has(at.X, at.Y) {
				g.Set(at.X, at.Y, colour)
			}
			at = at.Add(grid.Sides[r.IntN(len(grid.Sides))])
		}
	}
	return g
}

// taskOf runs a program on three grids of patches.
func taskOf(tb testing.TB, r *rand.Rand, side int, text string) grid.Task {
	tb.Helper()
	task := grid.Task{Queries: []grid.Grid{patches(r, side)}}
	for range 3 {
		input := patches(r, side)
		task.Examples = append(task.Examples, grid.Pair{Input: input, Output: replay(tb, strings.Fields(text), input)})
	}
	return task
}

// In each of these tasks, a term of one type must be the argument of another. The last pair is the query and its answer.
func TestTypesCompose(t *testing.T) {
	for name, pictures := range map[string][]string{
		"a relation feeds a crop": {
			"2.11...333 ..1....3.3 > 11 1.",
			"444...5..2 44....55.. > 5. 55",
			"6...11.2....77 ....11......7. > 11 11",
			"33...2.444....8 .3......4....88 > 444 .4.",
			"55.....2.6..... 5........66..1. > 6. 66",
		},
		"a count feeds a move": {
			"1..... ...... ...... ...... ...... > ...... 1..... ...... ...... ......",
			"2..... ...3.. ...... ...... ...... > ...... ...... 2..... ...3.. ......",
			"..4..1 5..... ...... ...... ...... ...... > ...... ...... ...... ..4..1 5..... ......",
			"...... .66..7 ...... ...... ...... ...... > ...... ...... ...... .66..7 ...... ......",
			"1.2.3. ...... ...... ...... ...... > ...... ...... ...... 1.2.3. ......",
		},
		"an order feeds a colour": {
			"1.22.333.. > 2.33.111..",
			"444..5...66 > 555..6...44",
			".77.8888.1.222. > .22.1111.7.888.",
			"33333.9..444.. > 99999.4..333..",
			"55..666.2.7777 > 66..777.5.2222",
		},
	} {
		t.Run(name, func(t *testing.T) {
			examples, query := gridtest.Task(grid.Same.Of, pictures...)
			task := grid.Task{Examples: examples, Queries: []grid.Grid{query.Input}}
			right := func(p grid.Proposal) bool { return solves(t, p.Program, append(examples, query)) }
			for work := int64(10 * millisecond); !slices.ContainsFunc(standard.Induce(meterOf(t.Context(), work), task), right); work *= 3 {
				if work > 2000*millisecond {
					t.Fatal("no proposal is right")
				}
			}
		})
	}
}

// The search predicts what clauses draw from sets of cells, without running them. Whatever it takes for a fit must fit
// when it is run, and so must its variations, apart from those that add a clip.
func TestFitsReplay(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	some := func(words ...string) string { return words[r.IntN(len(words))] }
	tries, found := grid.If(need.All(), 300, 25), 0
	for range tries {
		words := program.Program{program.Out}
		for range 1 + r.IntN(2) {
			words = append(words, "each:"+strings.Join([]string{
				some("parts", "parts8", "groups8", "cells", "colours"),
				some("all", "all", "most.size.it", "is.colour.it.2"),
				some("it", "box.it", "halo.it.around", "shift.it.down.1", "trail.it.left", "turn.it.mirror", "slide.it.right"),
				some("own", "5", "background", "colour.nearest.it"),
			}, "/")+some("", "/behind"), program.Out)
		}
		text := words.String()
		s := &search{Language: standard, Task: taskOf(t, r, 6, text), meter: meterOf(t.Context(), 0)}
		g := s.newGoal(layout{frames: s.bounds(), words: program.Program{program.Out}, shown: true})
		if g.total == 0 {
			continue
		}
		tables := s.tables(g.frames, 5*millisecond)
		for _, table := range tables {
			table.findDrawings(g, true)
		}
		tables = slices.DeleteFunc(tables, func(table *table) bool { return len(table.drawings) == 0 })
		start := &stack{open: g.everywhere, needed: g.needed, left: g.total, score: remainder(g.total, g.total)}
		var fits []*stack
		for depth, beam := 0, []*stack{start}; depth < 3; depth++ {
			var next []*stack
			for _, from := range beam[:min(len(beam), 3)] {
				x := &extender{goal: g, from: from, limit: maxCost, width: 3, meter: *meterOf(t.Context(), millisecond)}
				x.extend(tables)
				next, fits = append(next, x.partial...), append(fits, x.fits...)
			}
			beam = next
		}
		found += min(len(fits), 1)
		for i, fit := range fits {
			variations := s.variations(g, fit, i == 0)
			clips := func(p grid.Proposal) int { return strings.Count(p.Program.String(), "/behind") }
			for _, p := range variations {
				if clips(p) == clips(variations[0]) && !solves(t, p.Program, s.Examples) {
					t.Errorf("for %s, %s does not fit", text, p.Program)
				}
			}
		}
	}
	if found < tries/4 {
		t.Errorf("only %d of %d tasks got a fit", found, tries)
	}
}

// Where the outputs are of another size, every proposal has at least their sizes.
func TestFramesHaveTheOutputsSizes(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, text := range []string{"crop frame out", "split most:size first crop pad frame out", "frame:w*2:h+1 out", "frame:3:2 flood out"} {
		task := taskOf(t, r, 6, text)
		proposals := standard.Induce(meterOf(t.Context(), 20*millisecond), task)
		if len(proposals) == 0 {
			t.Errorf("no proposal for %s", text)
		}
		for _, p := range proposals {
			if !grid.All(task.Examples, func(in, out grid.Grid) bool { return grid.SameSize(replay(t, p.Program, in), out) }) {
				t.Errorf("for %s, %s gets a size wrong", text, p.Program)
			}
		}
	}
}

func TestInduceKeepsToItsLimits(t *testing.T) {
	const work = 200 * millisecond
	r := rand.New(rand.NewPCG(5, 6))
	task := taskOf(t, r, 8, "split mirror:turn halo smear:up out")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		meter *grid.Meter
		most  int64
	}{
		"work":          {meterOf(t.Context(), work/10), work / 10 * 3 / 2},
		"memory":        {&grid.Meter{Context: t.Context(), Limit: work, Bytes: 1 << 10}, work / 10},
		"ended context": {meterOf(ended, work), work / 100},
	} {
		if standard.Induce(c.meter, task); c.meter.Spent > c.most {
			t.Errorf("%s: spent %d, want at most %d", name, c.meter.Spent, c.most)
		}
	}
	if got := standard.Induce(meterOf(t.Context(), work), taskOf(t, r, 6, "out")); len(got) > 0 {
		t.Errorf("got %v for a task in which nothing changes", got)
	}
}

// BenchmarkInduce reports the time taken for each unit of work. With -cpu 1, that should be about a nanosecond.
func BenchmarkInduce(b *testing.B) {
	r := rand.New(rand.NewPCG(3, 4))
	noise := func(side int) (task grid.Task) {
		for range 2 {
			task.Examples = append(task.Examples, grid.Pair{Input: gridtest.Noise(r, side, side, 4), Output: gridtest.Noise(r, side, side, 4)})
		}
		return task
	}
	for name, task := range map[string]grid.Task{
		"objects":       taskOf(b, r, 20, "out each:parts/most.size.it/halo.it.around/5/behind out"),
		"noise":         noise(30),
		"largest noise": noise(grid.MaxSide),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			var spent int64
			for b.Loop() {
				m := meterOf(b.Context(), 200*millisecond)
				standard.Induce(m, task)
				spent += m.Spent
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(spent), "ns/work")
		})
	}
}
