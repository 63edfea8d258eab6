package paper

import (
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
)

// usedClasses gives, for each drawing of the examples, the class that a program
// needs it to have. That may not be the class that the reader found likeliest.
type usedClasses map[*observation]int

func (w *domain) usedClasses(outs []search.Memory) usedClasses {
	used := usedClasses{}
	for i := range w.examples {
		e := &w.examples[i]
		if !e.pictured() {
			continue
		}
		for j, slot := range e.slots {
			used[&e.observations[j]] = symbolOf(w.problem.Input[slot]).Class()
			for _, m := range outs {
				// If several objects match a drawing, prefer one of the drawing's likeliest class.
				target := &e.output.observations[e.match(m[slot]).target]
				if class, ok := used[target]; !ok || class != target.symbol.Class() {
					used[target] = symbolOf(m[slot]).Class()
				}
			}
		}
	}
	return used
}

// sightings lists the objects that were found in a picture.
func (r *reading) sightings(v view) []task.Sighting {
	if v.page == nil {
		return nil
	}
	var all []task.Sighting
	for i := range v.observations {
		t := &v.observations[i]
		class, ok := r.classes[t]
		if !ok {
			class = t.symbol.Class()
		}
		bounds := v.page.CellBounds(t.X, t.Y)
		if g := t.glyph(); g != nil {
			bounds = g.Bounds()
		}
		var others []task.Guess
		for other, odds := range t.detection.Probabilities {
			if other != class {
				others = append(others, task.Guess{Shape: r.model.Name(other), Confidence: float64(odds)})
			}
		}
		all = append(all, task.Sighting{
			Object: board.At(r.model.Name(class), board.Cell(t.Object)),
			Bounds: bounds, Confidence: float64(t.detection.Probabilities[class]), Others: task.RunnersUp(others),
		})
	}
	return all
}
