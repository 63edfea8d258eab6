package paper

// The table stands in for networks that always land on an encoding. Those
// trained with the published losses do not: what they do depends on the way
// that a latent came. For them, the paper's searches run on raw latents.

import (
	"slices"

	"github.com/likewise/likewise/internal/search"
)

// maxRawFloats bounds the latents kept to 64 MB. Past it the table takes over,
// and the final run still checks the program.
const maxRawFloats = 16 << 20

// A drifting world has one more slot, which numbers the latents behind the others.
type drifting struct {
	*domain
	raws     []raw
	children map[[2]int32]int32 // by parent and transform
}

// Exact returns the world on raw latents, if the model needs that.
func (w *domain) Exact() search.Domain {
	if !w.model.Unnormalised {
		return w
	}
	return &drifting{w, w.machine().Memory, map[[2]int32]int32{}}
}

func (d *drifting) Problem() search.Problem {
	p := d.problem
	p.Input = append(slices.Clip(p.Input), 0)
	p.Shown = len(p.Input)
	return p
}

func (d *drifting) Apply(dst search.Memory, t int, m search.Memory) {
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
