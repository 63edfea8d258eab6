package search

// Naive search is the paper's Algorithm 5. It runs every sequence of
// primitives from the start, shortest first, and learns nothing from any of
// them. The paper's queue would yield the programs in counting order, so a counter
// replaces it, and the search needs almost no memory.

import (
	"context"
	"slices"

	"github.com/likewise/likewise/program"
)

// A primitive numbers a transform, or out or reset, which come after them.
type primitive = int32

func (p *Problem) out() primitive   { return primitive(len(p.Transforms)) }
func (p *Problem) reset() primitive { return p.out() + 1 }

func (p *Problem) program(steps []primitive) program.Program {
	names, result := append(slices.Clip(p.Transforms), program.Out, program.Reset), program.Program{}
	for _, step := range steps {
		result = append(result, names[step])
	}
	return result
}

// naive finds a shortest program that fits, if there is one within the depth.
func naive(ctx context.Context, w Domain, o Options) (res Result) {
	p := w.Problem()
	memory, next, drawn := slices.Clone(p.Input), slices.Clone(p.Input), NewSet(p.Targets)
	// run returns the number of steps up to the first that achieves nothing, or else of all.
	run := func(steps []primitive) (ran int, fits bool) {
		copy(memory, p.Input)
		clear(drawn)
		strays, matches := 0, 0
		for i, step := range steps {
			var idle bool
			switch step {
			case p.out():
				strays += w.Cover(drawn, memory)
				if p.SkipsIdleSteps {
					idle, matches = strays > 0 || drawn.Len() == matches, drawn.Len()
				}
			case p.reset():
				copy(memory, p.Input)
				idle = p.SkipsIdleSteps && (i == 0 || steps[i-1] != p.out())
			default:
				w.Apply(next, int(step), memory)
				memory, next = next, memory
				idle = p.SkipsIdleSteps && slices.Equal(memory, next)
			}
			if idle {
				return i + 1, false
			}
		}
		return len(steps), strays == 0 && drawn.Len() == p.Targets
	}

	var steps []primitive
	for ran, fits := run(steps); !fits; ran, fits = run(steps) {
		for i := ran; i < len(steps); i++ {
			steps[i] = p.reset() // skip all other programs with this prefix
		}
		steps = successor(steps, p.reset())
		if len(steps) > o.Depth {
			res.Stop = Depth
			return res
		}
		if steps[len(steps)-1] != 0 {
			continue
		}
		// A new prefix is being extended, which counts as a node.
		res.Nodes++
		if res.Nodes%checkNodes == 0 && ctx.Err() != nil {
			res.Stop = Deadline
			return res
		}
	}
	res.Found, res.Shortest, res.Program = true, true, p.program(steps)
	return res
}

// successor turns steps into the program that follows it in breadth-first order.
func successor(steps []primitive, last primitive) []primitive {
	for i, step := range slices.Backward(steps) {
		if step < last {
			steps[i]++
			return steps
		}
		steps[i] = 0
	}
	return append(steps, 0)
}
