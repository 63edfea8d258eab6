package synth

import (
	"image"
	"math/bits"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/term"
)

// stamps infers from the examples the patterns that are drawn around subjects, both bounded and endless. It does so for
// all the subjects together, for those of each colour, and for those of each shape. A slot of a pattern gets a colour
// if that colour is right around every such subject, and corrects a cell around at least two.
func (t *table) stamps() (stamps []term.Stamp) {
	type evidence [term.StampSlots]struct {
		wrong  inkSet
		needed int
	}
	g := t.goal
	for _, kind := range []term.Stamp{{}, {Endless: true}} {
		var classes []*evidence
		byKey := map[uint64]*evidence{}
		for i, sc := range t.scenes[:t.examples] {
			for _, o := range grid.If(t.done(), nil, sc.Subjects) {
				var own evidence
				kind.Visit(o, func(at image.Point, slot int) {
					// Foreground that stays as it is says nothing, since the stamp may be drawn behind it.
					cell := 64*g.starts[i] + (at.Y-sc.Frame.Min.Y)*sc.Frame.Dx() + at.X - sc.Frame.Min.X
					if !g.foreground.Has(cell) || g.needed.Has(cell) || at.In(o.Box()) {
						own[slot].wrong |= ^inkSet(1<<g.want[cell] | grid.OneIf(o.Major == g.want[cell])<<ownInk)
						own[slot].needed |= grid.OneIf(g.needed.Has(cell))
					}
				})
				for _, key := range []uint64{0, 1 + uint64(o.Major), o.Outline()} {
					if byKey[key] == nil {
						byKey[key] = new(evidence)
						classes = append(classes, byKey[key])
					}
					for e, slot := byKey[key], 0; slot < len(own); slot++ {
						e[slot].wrong, e[slot].needed = e[slot].wrong|own[slot].wrong, e[slot].needed+own[slot].needed
					}
				}
				t.work += 1000
			}
		}
		for _, e := range classes {
			some := false
			for slot, at := range e {
				kind.Slots[slot] = term.NoColour
				if right := anyInk &^ at.wrong; right != 0 && at.needed >= 2 {
					kind.Slots[slot], some = uint8(bits.Len16(right)-1), true
				}
			}
			if some {
				stamps = append(stamps, kind)
			}
		}
	}
	return stamps
}
