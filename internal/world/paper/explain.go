package paper

import (
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/program"
)

// target returns the index of a target's example, and the target's observation.
func (w *domain) target(target int) (int, *observation) {
	i := slices.IndexFunc(w.examples, func(e example) bool { return target < e.first+len(e.output.observations) })
	return i, &w.examples[i].output.observations[target-w.examples[i].first]
}

func (w *domain) unexplained(target int, format string, why string) *task.Unexplained {
	i, t := w.target(target)
	return &task.Unexplained{Example: i, Object: t.Object, Message: fmt.Sprintf("example %d: "+format+"%s", i+1, t.Object, why)}
}

// explain says in words why the search could not draw a target.
func (w *domain) explain(miss *search.Miss) *task.Unexplained {
	if miss == nil {
		return nil
	}
	why := " from that example's input"
	if miss.Nearest != nil {
		why = " without a mistake: the nearest" + w.mistake(miss.Nearest, w.run(miss.Nearest))
	} else if _, t := w.target(miss.Target); t.detection != nil && t.Shape == board.Unseen {
		why += " (if that cell holds two shapes, give the board as a list of objects)"
	}
	return w.unexplained(miss.Target, "no program draws %v", why)
}

// explainDrift says why a program that the search found does not fit. That happens
// with a faulty model, whose networks are right on each step alone, but whose
// errors add up when they run in a row.
func (w *domain) explainDrift(p program.Program, outs []search.Memory) *task.Unexplained {
	if w.problem.Targets == 0 {
		return nil
	}
	covered, target := search.NewSet(w.problem.Targets), 0
	for _, m := range outs {
		w.Cover(covered, m)
	}
	for target < w.problem.Targets-1 && covered.Has(target) {
		target++
	}
	return w.unexplained(target, "the model's latents drift on the way to %v", ": the search's program"+w.mistake(p, outs))
}

// mistake quotes p, and names the first object that it draws but that the output lacks.
func (w *domain) mistake(p program.Program, outs []search.Memory) string {
	for i := range w.examples {
		e := &w.examples[i]
		for _, m := range outs {
			for _, slot := range e.slots {
				if e.match(m[slot]) == nil {
					return fmt.Sprintf(", %q, draws %v in example %d, whose output lacks it", p, w.object(&e.input, m[slot]), i+1)
				}
			}
		}
	}
	return fmt.Sprintf(" is %q", p)
}
