package paper

// A table can replace networks whose output is always close to a symbol's encoding.
// Networks trained with the paper's published losses are not like that: their errors
// add up, so the result of a transform depends on the steps before it. For them,
// the paper's searches run the networks themselves.

import (
	"slices"

	"github.com/likewise/likewise/internal/search"
)

// maxRawFloats bounds the latents kept to 64 MB. Past it the table takes over,
// and the final run still checks the program.
const maxRawFloats = 16 << 20

// A rawDomain is a domain whose memories have one more slot. It holds an index
// into raws: the latents from which the other slots were decoded.
type rawDomain struct {
	*domain
	raws     []raw
	children map[[2]int32]int32 // by parent and transform
}

// OnRawLatents implements [search.PathDependent].
func (w *domain) OnRawLatents() search.Domain {
	if !w.model.Unnormalised {
		return w
	}
	return &rawDomain{w, w.machine().Memory, map[[2]int32]int32{}}
}

func (d *rawDomain) Problem() search.Problem {
	p := d.problem
	p.Input = append(slices.Clip(p.Input), 0)
	p.ExampleSlots = len(p.Input)
	return p
}

func (d *rawDomain) Apply(dst search.Memory, t int, m search.Memory) {
	const none = -1
	slots := len(m) - 1
	step := [2]int32{m[slots], int32(t)}
	child, known := d.children[step]
	if !known {
		if m[slots] == none || len(d.raws)*len(d.raws[0].latents.Data) > maxRawFloats {
			d.domain.Apply(dst[:slots], t, m[:slots])
			dst[slots] = none
			return
		}
		next := d.transform(t, d.raws[m[slots]])
		child, d.raws = int32(len(d.raws)), append(d.raws, next)
		d.children[step] = child
	}
	copy(dst, d.decode(d.raws[child]))
	dst[slots] = child
}
