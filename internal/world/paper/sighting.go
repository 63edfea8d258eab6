package paper

import (
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// rereadings gives the class that a solution takes each drawing of the examples to be of.
type rereadings map[*thing]int

func (w *domain) rereadings(outs []search.Memory) rereadings {
	used := rereadings{}
	for i := range w.examples {
		e := &w.examples[i]
		if !e.pictured() {
			continue
		}
		for j, slot := range e.slots {
			used[&e.things[j]] = latent.Symbol(w.problem.Input[slot]).Class()
			for _, m := range outs {
				// Of several objects that stand for a drawing, one of its own class has the last word.
				target := &e.output.things[e.match(m[slot]).target]
				if class, ok := used[target]; !ok || class != target.symbol.Class() {
					used[target] = latent.Symbol(m[slot]).Class()
				}
			}
		}
	}
	return used
}

// only returns the part that is about some boards.
func (r rereadings) only(views ...view) rereadings {
	part := rereadings{}
	for _, v := range views {
		for i := range v.things {
			if class, ok := r[&v.things[i]]; ok {
				part[&v.things[i]] = class
			}
		}
	}
	return part
}

// sightings tells what the reader saw in a picture.
func (w *domain) sightings(v view) []task.Sighting {
	if v.page == nil {
		return nil
	}
	var all []task.Sighting
	for i := range v.things {
		t := &v.things[i]
		class, ok := w.reread[t]
		if !ok {
			class = t.symbol.Class()
		}
		bounds := v.page.CellBounds(t.X, t.Y)
		if g := t.glyph(); g != nil {
			bounds = g.Bounds()
		}
		var others []task.Guess
		for other, odds := range t.sight.Odds {
			if other != class {
				others = append(others, task.Guess{Shape: w.model.Name(other), Confidence: float64(odds)})
			}
		}
		all = append(all, task.Sighting{
			Object: board.At(w.model.Name(class), board.Cell(t.Object)),
			Bounds: bounds, Confidence: float64(t.sight.Odds[class]), Others: task.RunnersUp(others),
		})
	}
	return all
}
