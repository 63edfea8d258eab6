package scene

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world/scene/relate"
)

// resemblance is 1 for copies, ½ where two sprites stop being the same shape, and 0 for unlike ones.
func resemblance(a, b *sprite.Sprite) float64 {
	d := sprite.Unlikeness(a, b)
	return math.Exp2(-d * d)
}

// sightings tells of each object in the task's pictures, and of each copy by itself.
func (t *interpretation) sightings() task.Parts[[]task.Sighting] {
	t, shapes := t.fork(context.Background()), t.newShapes()
	// Solving gives the choices' objects no kind, so copies of them get one here.
	classified := func(v view) view {
		v.things = slices.Clone(v.things)
		for i, th := range v.things {
			v.things[i] = new(*th)
			t.classify(v.things[i], shapes)
		}
		return v
	}
	t.kinds = slices.Clone(t.kinds)
	t.Choices = task.Map(task.Parts[view]{Choices: t.Choices}, classified).Choices
	return task.Map(t.Parts, func(v view) []task.Sighting {
		if v.picture == nil {
			return nil
		}
		all := make([]task.Sighting, len(v.scene.Objects))
		for _, th := range v.things {
			for _, c := range th.copies {
				i := slices.Index(v.scene.Objects, c)
				all[i] = t.sight(c, th.kind, shapes)
				all[i].Bounds = v.scene.Bounds(i)
			}
		}
		return all
	})
}

func (t *interpretation) sight(c sprite.Placed, kind int, shapes *shapes) task.Sighting {
	name := func(kind int) string { return cmp.Or(t.kinds[kind].name, t.kindName(kind)) }
	var others []task.Guess
	rival := 0.0
	for other, k := range t.kinds[:min(len(t.kinds), relate.Categories)] {
		if other != kind {
			score := resemblance(k.sprite, c.Sprite)
			others, rival = append(others, task.Guess{Shape: name(other), Confidence: score}), max(rival, score)
		}
	}
	at := thing{copies: []sprite.Placed{c}}
	t.locate(&at)
	x, y := at.start.cell()
	s := task.Sighting{Object: task.Object{Shape: name(kind), X: x, Y: y}, Others: task.RunnersUp(others)}

	switch first := t.kinds[kind]; {
	case first.name != "":
		s.Confidence = resemblance(shapes.sprite(first.name), c.Sprite)
	case first.sprite != c.Sprite:
		s.Confidence = resemblance(first.sprite, c.Sprite)
	default:
		s.Confidence = cmp.Or(t.bestRepeat(c.Sprite, kind), 1-rival)
	}
	return s
}

// bestRepeat returns how well the first object of a kind matches the likest of the rest, or 0 if it is alone.
func (t *interpretation) bestRepeat(first *sprite.Sprite, kind int) (best float64) {
	for _, v := range t.All() {
		for _, th := range v.things {
			for _, c := range th.copies {
				if th.kind == kind && c.Sprite != first {
					best = max(best, resemblance(first, c.Sprite))
				}
			}
		}
	}
	return best
}
