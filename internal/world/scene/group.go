package scene

// Copies of an object can be read as one thing with a count.

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/sprite"
)

// group returns the reading in which the copies of an object in a picture are one thing.
func (r reading) group(m memo, adrift bool) reading {
	r.grouped, r.adrift = true, adrift
	if adrift {
		r.grid = sprite.Layout{}
	}
	r.Parts = task.Map(r.Parts, func(v view) view { return r.groupView(m, v) })
	return r
}

func (r *reading) groupView(m memo, v view) view {
	if v.picture == nil {
		return v
	}
	var groups []*thing
	for _, t := range v.things {
		i := slices.IndexFunc(groups, func(g *thing) bool { return len(g.copies) < MaxCount && m.isCopy(g.look, t.look) })
		if i >= 0 {
			groups[i].copies = append(groups[i].copies, t.copies[0])
			groups[i].start[countFactor]++
			continue
		}
		first := *t
		r.locate(&first)
		groups = append(groups, &first)
	}
	v.things = groups
	return v
}

// countsChange reports whether some example's pictures differ in their number of objects, and show copies.
func (r *reading) countsChange() bool {
	objects := func(v view) (n int) {
		for _, t := range v.things {
			n += len(t.copies)
		}
		return n
	}
	for i, in := range r.Inputs {
		if out := r.Outputs[i]; objects(in) != objects(out) && objects(in)+objects(out) > len(in.things)+len(out.things) {
			return true
		}
	}
	return false
}

// tallies reports whether each example shows copies of one object, set out in
// rows from the same start or around the same middle. They are then a count
// more likely than they are objects that were moved or picked.
func (r *reading) tallies() bool {
	const near = 0.06
	middle := func(t *thing) (x float64) {
		for _, c := range t.copies {
			x += c.X / float64(len(t.copies))
		}
		return x
	}
	for i, in := range r.Inputs {
		if len(in.things) != 1 || len(r.Outputs[i].things) != 1 {
			return false
		}
		a, b := in.things[0], r.Outputs[i].things[0]
		anchored := math.Hypot(a.copies[0].X-b.copies[0].X, a.copies[0].Y-b.copies[0].Y) < near
		if !anchored && math.Abs(middle(a)-middle(b)) > near {
			return false
		}
	}
	return r.inRows()
}

// inRows reports whether the examples set each second copy beside the first.
func (r *reading) inRows() bool {
	astray := func(t *thing) bool {
		return len(t.copies) > 1 && math.Abs(t.copies[1].Y-t.copies[0].Y) > t.look.Extent/2
	}
	return !slices.ContainsFunc(slices.Concat(r.Inputs, r.Outputs), func(v view) bool { return slices.ContainsFunc(v.things, astray) })
}
