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

// sightings lists the objects that were found in the task's pictures, each copy by itself.
func (t *interpretation) sightings() task.Parts[[]task.Sighting] {
	t, shapes := t.fork(context.Background()), t.newCatalogue()
	// Solving does not classify the choices' objects, so copies of them are classified here.
	classified := func(v view) view {
		v.observations = slices.Clone(v.observations)
		for i, seen := range v.observations {
			v.observations[i] = new(*seen)
			t.classify(v.observations[i], shapes)
		}
		return v
	}
	t.classes = slices.Clone(t.classes)
	t.Choices = task.Map(task.Parts[view]{Choices: t.Choices}, classified).Choices
	return task.Map(t.Parts, func(v view) []task.Sighting {
		if v.picture == nil {
			return nil
		}
		all := make([]task.Sighting, len(v.scene.Objects))
		for _, seen := range v.observations {
			for _, c := range seen.copies {
				i := slices.Index(v.scene.Objects, c)
				all[i] = t.sight(c, seen.class, shapes)
				all[i].Bounds = v.scene.Bounds(i)
			}
		}
		return all
	})
}

func (t *interpretation) sight(c sprite.Placed, class int, shapes *catalogue) task.Sighting {
	name := func(class int) string { return cmp.Or(t.classes[class].name, t.className(class)) }
	var others []task.Guess
	rival := 0.0
	for other, k := range t.classes[:min(len(t.classes), relate.Categories)] {
		if other != class {
			score := resemblance(k.sprite, c.Sprite)
			others, rival = append(others, task.Guess{Shape: name(other), Confidence: score}), max(rival, score)
		}
	}
	at := observation{copies: []sprite.Placed{c}}
	t.locate(&at)
	x, y := at.start.cell()
	s := task.Sighting{Object: task.Object{Shape: name(class), X: x, Y: y}, Others: task.RunnersUp(others)}

	switch first := t.classes[class]; {
	case first.name != "":
		s.Confidence = resemblance(shapes.sprite(first.name), c.Sprite)
	case first.sprite != c.Sprite:
		s.Confidence = resemblance(first.sprite, c.Sprite)
	default:
		s.Confidence = cmp.Or(t.bestRepeat(c.Sprite, class), 1-rival)
	}
	return s
}

// bestRepeat returns how well the first object of a class resembles the most similar other one, or 0 if it is alone.
func (t *interpretation) bestRepeat(first *sprite.Sprite, class int) (best float64) {
	for _, v := range t.All() {
		for _, seen := range v.observations {
			for _, c := range seen.copies {
				if seen.class == class && c.Sprite != first {
					best = max(best, resemblance(first, c.Sprite))
				}
			}
		}
	}
	return best
}
