package paper

// A search works from a table of what each network does to each symbol's encoding.
// The program that it finds is then run as in the paper's Algorithm 1: each network's
// output goes straight into the next, and is decoded only to be compared or drawn.
// Such latents, which are never rounded to a symbol on the way, are called raw.

import (
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/program"
)

// clearWithin is a mean squared distance. A drawing's latent is used as the reader
// gave it if it is this near to its symbol's encoding, and is otherwise replaced by
// that encoding. One further off lies between two symbols, and a transform could
// push it to the one that the search did not choose.
const clearWithin = 0.05

// A raw is a memory as latents: a row for each slot or, if the model has one latent for a board, for each board.
type raw struct {
	latents nn.Matrix
	// objects is what the table says of the same slots. Only its tags are used.
	objects search.Memory
}

func (w *domain) machine() *machine.Machine[raw] {
	input := raw{nn.Matrix{Cols: w.model.Width()}, w.problem.Input}
	add := func(encoding []float32, t *observation) {
		if t.detection != nil && meanSquare(t.detection.Latent, encoding) <= clearWithin {
			encoding = t.detection.Latent
		}
		input.latents.Rows, input.latents.Data = input.latents.Rows+1, append(input.latents.Data, encoding...)
	}
	if w.oneLatent() {
		for in := range w.nonEmptyInputs {
			add(w.model.EncodeBoard(in.symbols(input.objects)).Data, &in.observations[0])
		}
	} else {
		input.latents.Data = make([]float32, 0, len(w.sources)*input.latents.Cols)
		for i, t := range w.sources {
			add(w.model.Encoding(symbolOf(input.objects[i])), t)
		}
	}
	return machine.New([]raw{input}, func(name string, memory []raw) []raw {
		return []raw{w.transform(slices.Index(w.model.Transforms, name), memory[0])}
	})
}

func (w *domain) transform(t int, r raw) raw {
	if s := w.model.Selector(t); s != nil {
		return w.selectRaw(s, r)
	}
	next := raw{w.model.Transform(t, r.latents), make(search.Memory, len(r.objects))}
	w.Apply(next.objects, t, r.objects)
	return next
}

func meanSquare(a, b []float32) (sum float32) {
	for i := range a {
		sum += (a[i] - b[i]) * (a[i] - b[i])
	}
	return sum / float32(len(a))
}

func (w *domain) decode(r raw) search.Memory {
	m := make(search.Memory, len(r.objects))
	if w.oneLatent() {
		w.decodeWhole(m, r)
		return m
	}
	for i, s := range w.model.Decode(r.latents) {
		m[i] = tagged(0, s)
		if s.Class() == symbolOf(r.objects[i]).Class() {
			m[i] = tagged(tagOf(r.objects[i]), s)
		}
	}
	return m
}

// run runs p on raw latents, and returns the distinct memories that it puts out.
// It stops early if the grace period ends.
func (w *domain) run(p program.Program) []search.Memory {
	var outs []search.Memory
	machine := w.machine()
	for _, primitive := range p {
		if !w.grace.Spend(len(w.sources)) {
			break
		}
		for _, r := range machine.Run(primitive) {
			if m := w.decode(r); !slices.ContainsFunc(outs, func(o search.Memory) bool { return slices.Equal(o, m) }) {
				outs = append(outs, m)
			}
		}
		machine.Output = machine.Output[:0]
	}
	return outs
}

// fits reports, for each example, whether outs draw all of its targets and nothing else.
func (w *domain) fits(outs []search.Memory) []bool {
	fits, covered := make([]bool, len(w.examples)), search.NewSet(w.problem.Targets)
	for i := range w.examples {
		e, strays := &w.examples[i], 0
		for _, m := range outs {
			strays += e.cover(covered, m)
		}
		fits[i] = strays == 0
		for target := range e.output.observations {
			fits[i] = fits[i] && covered.Has(e.first+target)
		}
	}
	return fits
}
