package objects

import (
	"strconv"

	"github.com/likewise/likewise/internal/world/grid"
)

// An ink chooses the colour in which an action draws for an object.
type ink struct {
	term
	of func(*object) uint8 // a colour, asDrawn or noInk
}

const (
	asDrawn = grid.Colours + iota // each cell keeps the colour that the action gave it
	noInk                         // nothing is drawn
)

var inks = func() []*ink {
	all := []*ink{
		{term{"own", 0}, func(*object) uint8 { return asDrawn }},
		{term{"erase", 0.1}, func(o *object) uint8 { return o.background }},
		{term{"major", 0.25}, func(o *object) uint8 { return o.major }},
		{term{"minor", 0.35}, func(o *object) uint8 { return o.minor }},
	}
	for c := range uint8(grid.Colours) {
		all = append(all, &ink{term{strconv.Itoa(int(c)), 0.3}, func(*object) uint8 { return c }})
	}
	all = append(all,
		&ink{term{"majority", 0.5}, func(o *object) uint8 { return o.HistogramAt(o.cells).Commonest() }},
		&ink{term{"commonest", 0.6}, func(o *object) uint8 { return o.counts.Commonest() }},
		&ink{term{"scarcest", 0.6}, func(o *object) uint8 { return o.counts.Rarest() }},
		&ink{term{"other", 0.7}, func(o *object) uint8 { return o.lacking(grid.AllColours) }})
	for _, r := range relations[:len(relations)-grid.Colours] { // all but colour0 to colour9
		all = append(all, relatedInk("like-", 0.3, r, func(_, p *object) uint8 { return p.major }))
	}
	for _, name := range []string{"nearest", "largest", "host", "richest", "fellow"} {
		r, _ := named(relations, name)
		all = append(all,
			relatedInk("minor-of-", 0.6, r, func(_, p *object) uint8 { return p.minor }),
			relatedInk("other-of-", 0.6, r, func(o, p *object) uint8 { return o.lacking(p.palette) }))
	}
	return all
}()

func relatedInk(prefix string, cost float64, r *relation, of func(o, p *object) uint8) *ink {
	return &ink{term{prefix + r.name, cost + r.cost}, func(o *object) uint8 {
		if p := r.of(o); p != nil {
			return of(o, p)
		}
		return noInk
	}}
}

// lacking returns the colour of a palette that the object lacks, or noInk. Of several, it is the commonest in the grid.
func (o *object) lacking(palette grid.Palette) uint8 {
	counts := o.counts
	for c := range counts {
		counts[c] *= int(palette &^ o.palette >> c & 1)
	}
	if c := counts.Commonest(); counts[c] > 0 {
		return c
	}
	return noInk
}

// A clip says on which cells of the input a clause may paint.
type clip uint8

const (
	anywhere clip = iota
	onBackground
	onForeground
)

var clips = [...]term{anywhere: {"", 0}, onBackground: {"behind", 0.05}, onForeground: {"on-figures", 0.6}}

// allows reports whether a clause may paint a cell, given whether the input has background there.
func (c clip) allows(background bool) bool { return c == anywhere || background == (c == onBackground) }
