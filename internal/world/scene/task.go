package scene

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world/scene/relate"
)

// A task is a reading, with the primitives that it calls for.
type interpretation struct {
	*Design
	dynamics
	reading
	memo
	shown      []*thing // whose shapes objects can become
	kinds      []*thing // one of each shape
	primitives []primitive
	// slips holds, for each number of shifts, how much further than that the examples' objects move.
	slips map[image.Point][2]float64
}

// fork returns the task with a memo of its own, so that a solution is safe for concurrent use.
func (t *interpretation) fork(ctx context.Context) *interpretation {
	forked := *t
	forked.memo = newMemo(ctx)
	return &forked
}

// newTask names the shapes of a reading. Objects can become those of shown, or
// if that is nil, those that the examples show to be new.
func (d *Design) newTask(dyn dynamics, m memo, r reading, shown []*thing) *interpretation {
	t := &interpretation{Design: d, dynamics: dyn, reading: r, memo: m, shown: shown}
	if shown == nil {
		t.shown = t.newShapesShown()
	}
	shapes := d.newShapes()
	for _, v := range slices.Concat(r.Queries, r.Inputs, []view{{things: t.shown}}, r.Outputs) {
		for _, th := range v.things {
			t.classify(th, shapes)
		}
	}
	var shownNames, kindNames []string
	for _, th := range t.shown {
		shownNames = append(shownNames, t.kindName(th.kind))
	}
	for kind := range t.kinds {
		kindNames = append(kindNames, t.kindName(kind))
	}
	t.primitives = d.primitives(shownNames, kindNames)
	return t
}

// classify gives th its kind. Past what selectors can tell apart, all are of the last.
func (t *interpretation) classify(th *thing, shapes *shapes) {
	th.kind = slices.IndexFunc(t.kinds, func(k *thing) bool {
		if th.name != "" && k.name != "" {
			return th.name == k.name
		}
		return t.late() || sprite.Alike(k.sprite, th.sprite)
	})
	switch {
	case th.kind >= 0:
	case len(t.kinds) >= relate.Categories && th.name == "":
		th.kind = len(t.kinds) - 1
	default:
		if th.name == "" {
			th.name = shapes.recognise(th.sprite)
		}
		th.kind, t.kinds = len(t.kinds), append(t.kinds, th)
	}
}

func (t *interpretation) kindName(kind int) string {
	if name := t.kinds[kind].name; CheckName(name) == nil {
		return name
	}
	return fmt.Sprint(anonymous, kind+1)
}

// newShapesShown returns the outputs' shapes that their inputs lack. Offering
// any other would let "become what the example shows" explain every lone example.
func (t *interpretation) newShapesShown() (shown []*thing) {
	for i, out := range t.Outputs {
		for _, target := range out.things {
			explains := func(th *thing) bool { return t.liken(th.sprite, 0, target.look).form <= 1 }
			if t.late() || slices.ContainsFunc(t.Inputs[i].things, explains) {
				continue
			}
			j := slices.IndexFunc(shown, func(th *thing) bool { return sprite.Alike(th.sprite, target.sprite) })
			if j < 0 && len(shown) < maxShown {
				shown = append(shown, target)
			} else if j >= 0 && shown[j].sprite.Flat >= flat && target.sprite.Flat < flat {
				shown[j] = target // many colours can be made one, but not one many
			}
		}
	}
	return shown
}
