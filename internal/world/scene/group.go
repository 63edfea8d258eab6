package scene

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/sprite"
)

// group returns the segmentation in which the copies of an object in a picture are one observation with a count.
func (r segmentation) group(m cache, loosePlaces bool) segmentation {
	r.grouped, r.loosePlaces = true, loosePlaces
	if loosePlaces {
		r.grid = sprite.Layout{}
	}
	r.Parts = task.Map(r.Parts, func(v view) view { return r.groupView(m, v) })
	return r
}

func (r *segmentation) groupView(m cache, v view) view {
	if v.picture == nil {
		return v
	}
	var groups []*observation
	for _, t := range v.observations {
		i := slices.IndexFunc(groups, func(g *observation) bool { return len(g.copies) < MaxCount && m.isCopy(g.look, t.look) })
		if i >= 0 {
			groups[i].copies = append(groups[i].copies, t.copies[0])
			groups[i].start[countFactor]++
			continue
		}
		first := *t
		r.locate(&first)
		groups = append(groups, &first)
	}
	v.observations = groups
	return v
}

// countsChange reports whether some example's pictures differ in their number of objects, and show copies.
func (r *segmentation) countsChange() bool {
	objects := func(v view) (n int) {
		for _, t := range v.observations {
			n += len(t.copies)
		}
		return n
	}
	for i, in := range r.Inputs {
		if out := r.Outputs[i]; objects(in) != objects(out) && objects(in)+objects(out) > len(in.observations)+len(out.observations) {
			return true
		}
	}
	return false
}

// looksLikeCount reports whether each example shows copies of one object, in rows
// that start at the same place or have the same middle. A change of count then
// explains them more likely than moving or selecting objects does.
func (r *segmentation) looksLikeCount() bool {
	const near = 0.06 // as a share of the board
	middle := func(t *observation) (x float64) {
		for _, c := range t.copies {
			x += c.X / float64(len(t.copies))
		}
		return x
	}
	for i, in := range r.Inputs {
		if len(in.observations) != 1 || len(r.Outputs[i].observations) != 1 {
			return false
		}
		a, b := in.observations[0], r.Outputs[i].observations[0]
		anchored := math.Hypot(a.copies[0].X-b.copies[0].X, a.copies[0].Y-b.copies[0].Y) < near
		if !anchored && math.Abs(middle(a)-middle(b)) > near {
			return false
		}
	}
	return r.inRows()
}

// inRows reports whether in the examples, the second copy of each object stands beside the first.
func (r *segmentation) inRows() bool {
	belowFirst := func(t *observation) bool {
		return len(t.copies) > 1 && math.Abs(t.copies[1].Y-t.copies[0].Y) > t.look.Extent/2
	}
	return !slices.ContainsFunc(slices.Concat(r.Inputs, r.Outputs), func(v view) bool { return slices.ContainsFunc(v.observations, belowFirst) })
}
