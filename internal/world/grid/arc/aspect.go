package arc

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// An aspect is the task as seen through a lens, or through none.
type aspect struct {
	words    program.Program // the lens, if any
	changes  []change        // of the examples, then the queries
	inputs   []grid.Grid     // likewise
	examples []grid.Pair
	gap      int     // the cells that are wrong before any work
	gain     float64 // how much more alike, or smaller, the lens makes the examples
}

func newAspect(task Task, l *lens) *aspect {
	a := &aspect{}
	if l != nil {
		a.words = program.Program{l.word}
	}
	look := func(g grid.Grid) change {
		c := noChange
		if l != nil {
			c = l.focus(g)
		}
		a.changes, a.inputs = append(a.changes, c), append(a.inputs, c.do(g))
		return c
	}
	for i, e := range task.Examples {
		output := look(e.Input).do(e.Output)
		a.examples = append(a.examples, grid.Pair{Input: a.inputs[i], Output: output})
	}
	for _, q := range task.Queries {
		look(q)
	}
	a.gap = gap(a.examples)
	return a
}

// otherAspects returns the few lenses that make the examples most alike.
func otherAspects(ctx context.Context, task Task, plain *aspect) []*aspect {
	var turned, recast []string
	for _, name := range slices.Sorted(maps.Keys(orientations)) {
		colour, err := strconv.Atoi(name)
		if err != nil || !slices.ContainsFunc(plain.inputs, func(g grid.Grid) bool { return g.Histogram()[colour] == 0 }) {
			turned = append(turned, orientWord+":"+name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(castings)) {
		recast = append(recast, castWord+":"+name+steadyColours(plain))
	}
	return slices.Concat(bestAspects(ctx, task, plain, turned, bearings), bestAspects(ctx, task, plain, recast, turnover), zoomedAspects(ctx, task))
}

// zoomedAspects returns the zooms that shrink every input, and lose nothing of any output.
func zoomedAspects(ctx context.Context, task Task) (aspects []*aspect) {
	for _, name := range slices.Sorted(maps.Keys(zooms)) {
		if ctx.Err() != nil {
			return nil
		}
		a := newAspect(task, &lens{zoomWord + ":" + name, zooms[name].focus})
		fits := true
		for i, e := range task.Examples {
			zoomed := a.examples[i]
			fits = fits && grid.SameSize(e.Input, e.Output) && !grid.SameSize(e.Input, zoomed.Input) && a.changes[i].undo(zoomed.Output).Equal(e.Output)
			a.gain += (1 - float64(len(zoomed.Input.Cells))/float64(len(e.Input.Cells))) / float64(2*len(task.Examples))
		}
		if fits {
			aspects = append(aspects, a)
		}
	}
	return aspects
}

// bestAspects keeps the lenses that treat the inputs differently, and leave some features of the examples no less alike.
func bestAspects(ctx context.Context, task Task, plain *aspect, words []string, features func(grid.Pair) []float64) (best []*aspect) {
	const most = 2
	before := likeness(plain.examples, features)
	for _, word := range words {
		if ctx.Err() != nil {
			return nil
		}
		l, _ := parseLens(word) // the words are made from the same tables
		a := newAspect(task, l)
		a.gain = likeness(a.examples, features) - before
		varies := slices.ContainsFunc(a.changes, func(c change) bool { return c != a.changes[0] })
		known := slices.ContainsFunc(best, func(b *aspect) bool { return slices.Equal(a.changes, b.changes) })
		if varies && !known && a.gain > -0.01 {
			best = append(best, a)
		}
	}
	slices.SortStableFunc(best, func(a, b *aspect) int { return cmp.Compare(b.gain, a.gain) })
	return best[:min(len(best), most)]
}

// likeness is 1 if every example has the same features, and nearer 0 the more they cancel.
func likeness(examples []grid.Pair, features func(grid.Pair) []float64) float64 {
	var sum []float64
	var apart, together float64
	for _, e := range examples {
		values := features(e)
		if sum == nil {
			sum = make([]float64, len(values))
		}
		for i, v := range values {
			sum[i] += v
			apart += v * v
		}
	}
	for _, v := range sum {
		together += v * v
	}
	return together / max(apart*float64(len(examples)), 1e-9)
}

// bearings describes the direction of an example's change.
func bearings(e grid.Pair) []float64 {
	in, out := e.Input, e.Output
	before, after := inkOf(in), inkOf(out)
	if grid.SameSize(in, out) {
		after = massOf(out, func(i int) bool { return in.Cells[i] != out.Cells[i] })
	}
	dx := after.x - before.x - float64(out.W-in.W)/2
	dy := after.y - before.y - float64(out.H-in.H)/2
	length := max(math.Hypot(dx, dy), 1)
	return []float64{
		dx / length, dy / length, grain(out) - grain(in),
		(after.spreadX - after.spreadY) / max(after.spreadX+after.spreadY, 1),
		float64(cmp.Compare(out.W*in.H, out.H*in.W)),
	}
}

// turnover marks the colours that an example gains and loses.
func turnover(e grid.Pair) []float64 {
	in, out := e.Input.Histogram(), e.Output.Histogram()
	values := make([]float64, 0, 2*grid.Colours)
	for c := range in {
		values = append(values, float64(cmp.Compare(out[c], in[c])), float64(min(out[c], 1)))
	}
	return values
}

// steadyColours names the colours that mean the same in every example: those
// that all the inputs have, and those that an output brings in.
func steadyColours(plain *aspect) string {
	steady := grid.AllColours
	for _, g := range plain.inputs {
		steady &= g.Histogram().Palette()
	}
	for _, e := range plain.examples {
		steady |= e.Output.Histogram().Palette() &^ e.Input.Histogram().Palette()
	}
	var names []string
	for c := range grid.Colours {
		if steady>>c&1 != 0 {
			names = append(names, strconv.Itoa(c))
		}
	}
	if names == nil {
		return ""
	}
	return ":keep=" + strings.Join(names, ".")
}

// gap counts the cells that are wrong before any work: those of the inputs or,
// if there are fewer, those of grids of one colour.
func gap(examples []grid.Pair) int {
	wrong, plain := 0, 0
	for _, e := range examples {
		if grid.SameSize(e.Input, e.Output) {
			wrong += grid.Differences(e.Input, e.Output)
		} else {
			wrong += len(e.Output.Cells)
		}
		counts := e.Output.Histogram()
		plain += len(e.Output.Cells) - counts[counts.Commonest()]
	}
	if plain == 0 {
		return wrong
	}
	return min(wrong, plain)
}
