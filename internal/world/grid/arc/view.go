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

// A view is the task as the rest of a program sees it after a normaliser, or the task itself.
type view struct {
	words    program.Program // the normaliser's word, if any
	mappings []mapping       // for the examples, then the queries
	inputs   []grid.Grid     // after those mappings, in the same order
	examples []grid.Pair
	baseline int     // the wrong cells that error rates are measured against; see baselineErrors
	gain     float64 // how much more alike, or smaller, the normaliser makes the examples; at most 1
}

// newView applies a normaliser, which may be nil, to a task.
func newView(examples []grid.Pair, queries []grid.Grid, l *normaliser) *view {
	a := &view{}
	if l != nil {
		a.words = program.Program{l.word}
	}
	look := func(g grid.Grid) mapping {
		c := identity
		if l != nil {
			c = l.mappingFor(g)
		}
		a.mappings, a.inputs = append(a.mappings, c), append(a.inputs, c.do(g))
		return c
	}
	for i, e := range examples {
		output := look(e.Input).do(e.Output)
		a.examples = append(a.examples, grid.Pair{Input: a.inputs[i], Output: output})
	}
	for _, q := range queries {
		look(q)
	}
	a.baseline = baselineErrors(a.examples)
	return a
}

// normalisedViews returns the few views that make the examples most alike, or smaller. Plain is the task itself.
func normalisedViews(ctx context.Context, plain *view) []*view {
	var turned, recast []string
	for _, name := range slices.Sorted(maps.Keys(orientations)) {
		colour, err := strconv.Atoi(name)
		if err != nil || !slices.ContainsFunc(plain.inputs, func(g grid.Grid) bool { return g.Histogram()[colour] == 0 }) {
			turned = append(turned, orientWord+":"+name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(colourOrders)) {
		recast = append(recast, castWord+":"+name+keptColours(plain))
	}
	return slices.Concat(bestViews(ctx, plain, turned, directionFeatures), bestViews(ctx, plain, recast, colourFeatures), zoomedViews(ctx, plain))
}

// normalised returns what a normaliser makes of the view of the task itself.
func (a *view) normalised(l *normaliser) *view {
	return newView(a.examples, a.inputs[len(a.examples):], l)
}

// zoomedViews returns the zooms that shrink every input, and from which every output can be restored.
func zoomedViews(ctx context.Context, plain *view) (views []*view) {
	for _, name := range slices.Sorted(maps.Keys(zooms)) {
		if ctx.Err() != nil {
			return nil
		}
		a := plain.normalised(&normaliser{zoomWord + ":" + name, zooms[name].mappingFor})
		fits := true
		for i, e := range plain.examples {
			zoomed := a.examples[i]
			fits = fits && grid.SameSize(e.Input, e.Output) && !grid.SameSize(e.Input, zoomed.Input) && a.mappings[i].undo(zoomed.Output).Equal(e.Output)
			a.gain += (1 - float64(len(zoomed.Input.Cells))/float64(len(e.Input.Cells))) / float64(2*len(plain.examples))
		}
		if fits {
			views = append(views, a)
		}
	}
	return views
}

// bestViews tries the normalisers that some words name. It keeps the best of those that do not map every input in the
// same way, and that leave the examples' features no less consistent.
func bestViews(ctx context.Context, plain *view, words []string, features func(grid.Pair) []float64) (best []*view) {
	const (
		most    = 2     // views of one kind, since each is searched like a task of its own
		minGain = -0.01 // in consistency; a view that leaves it about the same may still help
	)
	before := consistency(plain.examples, features)
	for _, word := range words {
		if ctx.Err() != nil {
			return nil
		}
		l, _ := parseNormaliser(word) // the words are made from the same tables
		a := plain.normalised(l)
		a.gain = consistency(a.examples, features) - before
		varies := slices.ContainsFunc(a.mappings, func(c mapping) bool { return c != a.mappings[0] })
		known := slices.ContainsFunc(best, func(b *view) bool { return slices.Equal(a.mappings, b.mappings) })
		if varies && !known && a.gain > minGain {
			best = append(best, a)
		}
	}
	slices.SortStableFunc(best, func(a, b *view) int { return cmp.Compare(b.gain, a.gain) })
	return best[:min(len(best), most)]
}

// consistency is 1 if every example has the same vector of features, and falls to 0 as the vectors cancel each other.
func consistency(examples []grid.Pair, features func(grid.Pair) []float64) float64 {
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

// directionFeatures describes which way an example's change points: where the changed cells lie from the input's
// foreground, and how stripes, elongation and aspect ratio change.
func directionFeatures(e grid.Pair) []float64 {
	in, out := e.Input, e.Output
	before, after := foregroundMoments(in), foregroundMoments(out)
	if grid.SameSize(in, out) {
		after = momentsOf(out, func(i int) bool { return in.Cells[i] != out.Cells[i] })
	}
	dx := after.x - before.x - float64(out.W-in.W)/2
	dy := after.y - before.y - float64(out.H-in.H)/2
	length := max(math.Hypot(dx, dy), 1)
	return []float64{
		dx / length, dy / length, stripiness(out) - stripiness(in),
		(after.varianceX - after.varianceY) / max(after.varianceX+after.varianceY, 1),
		float64(cmp.Compare(out.W*in.H, out.H*in.W)),
	}
}

// colourFeatures describes, for each colour, whether an example gains or loses cells of it, and whether its output has
// it.
func colourFeatures(e grid.Pair) []float64 {
	in, out := e.Input.Histogram(), e.Output.Histogram()
	values := make([]float64, 0, 2*grid.Colours)
	for c := range in {
		values = append(values, float64(cmp.Compare(out[c], in[c])), float64(min(out[c], 1)))
	}
	return values
}

// keptColours returns the ":keep=" argument of cast. It names the colours that probably mean the same in every example:
// those that all the inputs have, and those that an output has but its input lacks.
func keptColours(plain *view) string {
	kept := grid.AllColours
	for _, g := range plain.inputs {
		kept &= g.Histogram().Palette()
	}
	for _, e := range plain.examples {
		kept |= e.Output.Histogram().Palette() &^ e.Input.Histogram().Palette()
	}
	var names []string
	for c := range grid.Colours {
		if kept>>c&1 != 0 {
			names = append(names, strconv.Itoa(c))
		}
	}
	if names == nil {
		return ""
	}
	return ":keep=" + strings.Join(names, ".")
}

// baselineErrors counts the cells that the better of two trivial programs gets wrong: one copies the input, and one
// fills the output with its commonest colour. The second is ignored if it gets nothing wrong.
func baselineErrors(examples []grid.Pair) int {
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
