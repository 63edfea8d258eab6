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
func newView(t grid.Task, n *normaliser) *view {
	v := &view{}
	if n != nil {
		v.words = program.Program{n.word}
	}
	look := func(g grid.Grid) mapping {
		m := identity
		if n != nil {
			m = n.mappingFor(g)
		}
		v.mappings, v.inputs = append(v.mappings, m), append(v.inputs, m.do(g))
		return m
	}
	for i, e := range t.Examples {
		output := look(e.Input).do(e.Output)
		v.examples = append(v.examples, grid.Pair{Input: v.inputs[i], Output: output})
	}
	for _, q := range t.Queries {
		look(q)
	}
	v.baseline = baselineErrors(v.examples)
	return v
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
func (v *view) normalised(n *normaliser) *view {
	return newView(grid.Task{Examples: v.examples, Queries: v.inputs[len(v.examples):]}, n)
}

// zoomedViews returns the zooms that shrink every input, and from which every output can be restored.
func zoomedViews(ctx context.Context, plain *view) (views []*view) {
	for _, name := range slices.Sorted(maps.Keys(zooms)) {
		if ctx.Err() != nil {
			return nil
		}
		v := plain.normalised(&normaliser{zoomWord + ":" + name, zooms[name].mappingFor})
		fits := true
		for i, e := range plain.examples {
			zoomed := v.examples[i]
			fits = fits && grid.SameSize(e.Input, e.Output) && !grid.SameSize(e.Input, zoomed.Input) &&
				v.mappings[i].undo(zoomed.Output).Equal(e.Output)
			v.gain += (1 - float64(len(zoomed.Input.Cells))/float64(len(e.Input.Cells))) / float64(2*len(plain.examples))
		}
		if fits {
			views = append(views, v)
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
		n, _ := parseNormaliser(word) // the words are made from the same tables
		v := plain.normalised(n)
		v.gain = consistency(v.examples, features) - before
		varies := slices.ContainsFunc(v.mappings, func(m mapping) bool { return m != v.mappings[0] })
		known := slices.ContainsFunc(best, func(other *view) bool { return slices.Equal(v.mappings, other.mappings) })
		if varies && !known && v.gain > minGain {
			best = append(best, v)
		}
	}
	slices.SortStableFunc(best, func(v, other *view) int { return cmp.Compare(other.gain, v.gain) })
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
			apart += float64(v * v)
		}
	}
	for _, v := range sum {
		together += float64(v * v)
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
