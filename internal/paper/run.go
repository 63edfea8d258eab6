package paper

// A search works from a table of what each network does to each encoding. What
// it finds is then run as in the paper's Algorithm 1: the latents pass from
// network to network, and are decoded only to be looked at.

import (
	"slices"

	"github.com/likewise/likewise/internal/latent"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/program"
)

// clearWithin is the mean squared distance from its encoding within which the
// reader's latent is used as it is. One further off lies between two readings,
// and a transform could tip it to the one that the search did not choose.
const clearWithin = 0.05

// A raw is a memory as latents, one row a slot.
type raw struct {
	latents nn.Matrix
	// objects is what the table says of the same slots. Only its tags are used.
	objects search.Memory
}

func (w *world) machine() *program.Machine[raw] {
	input := raw{nn.NewMatrix(len(w.sources), latent.Width), w.problem.Input}
	for i, t := range w.sources {
		z := w.model.Encoding(latent.Symbol(input.objects[i]))
		if t.sight != nil && meanSquare(t.sight.Latent, z) <= clearWithin {
			z = t.sight.Latent
		}
		copy(input.latents.Row(i), z)
	}
	return program.NewMachine([]raw{input}, func(name string, memory []raw) []raw {
		t := slices.Index(w.model.Transforms, name)
		next := raw{w.model.Transform(t, memory[0].latents), make(search.Memory, len(w.sources))}
		w.Apply(next.objects, t, memory[0].objects)
		return []raw{next}
	})
}

func meanSquare(a, b []float32) (sum float32) {
	for i := range a {
		sum += (a[i] - b[i]) * (a[i] - b[i])
	}
	return sum / float32(len(a))
}

func (w *world) decode(r raw) search.Memory {
	m := make(search.Memory, len(r.objects))
	for i, s := range w.model.Decode(r.latents) {
		if m[i] = tagged(0, s); s.Class() == latent.Symbol(r.objects[i]).Class() {
			m[i] = tagged(tagOf(r.objects[i]), s)
		}
	}
	return m
}

// run runs p on raw latents, and returns the different memories that it puts out.
func (w *world) run(p program.Program) []search.Memory {
	var outs []search.Memory
	machine := w.machine()
	for _, primitive := range p {
		for _, r := range machine.Run(primitive) {
			if m := w.decode(r); !slices.ContainsFunc(outs, func(o search.Memory) bool { return slices.Equal(o, m) }) {
				outs = append(outs, m)
			}
		}
		machine.Output = machine.Output[:0]
	}
	return outs
}

// fits reports whether outs draw every target and nothing else.
func (w *world) fits(outs []search.Memory) bool {
	covered := search.NewSet(w.problem.Targets)
	for _, m := range outs {
		if w.Cover(covered, m) > 0 {
			return false
		}
	}
	return covered.Len() == w.problem.Targets
}
