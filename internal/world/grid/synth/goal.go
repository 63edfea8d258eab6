package synth

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
	"github.com/likewise/likewise/internal/world/grid/term"
)

// A goal is what the clauses must draw. Its sets have a bit for each cell of the outputs, and each example starts at a
// new word.
type goal struct {
	layout
	starts     []int   // the first word of each example, and then the number of words
	want       []uint8 // by cell
	byColour   [grid.Colours]grid.Bits
	everywhere grid.Bits
	needed     grid.Bits // the cells that the layout leaves wrong
	foreground grid.Bits // those where the input has foreground
	blank      grid.Bits // those that are background in the input and the output: no clause would correct a mistake there
	total      int       // the size of needed
	changing   []int     // the examples that have some of them
}

func (s *search) newGoal(l layout) *goal {
	g := &goal{layout: l, starts: []int{0}}
	for i, e := range s.Examples {
		g.starts = append(g.starts, g.starts[i]+grid.Words(len(e.Output.Cells)))
	}
	g.want, g.needed, g.foreground, g.blank = make([]uint8, 64*g.starts[len(s.Examples)]), g.newSet(), g.newSet(), g.newSet()
	g.everywhere = slices.Repeat(grid.Bits{^uint64(0)}, len(g.needed))
	for c := range g.byColour {
		g.byColour[c] = g.newSet()
	}
	for i, e := range s.Examples {
		background, before := s.background.In(e.Input), g.total
		for j, c := range piece.Render(l.frames[i], piece.Of(e.Input, background)).Cells {
			cell, want := 64*g.starts[i]+j, e.Output.Cells[j]
			g.want[cell] = want
			g.byColour[want].Add(cell)
			if c != piece.Clear {
				g.foreground.Add(cell)
			}
			if want != grid.If(l.shown && c != piece.Clear, c, background) {
				g.needed.Add(cell)
				g.total++
			} else if c == piece.Clear {
				g.blank.Add(cell)
			}
		}
		if g.total > before {
			g.changing = append(g.changing, i)
		}
	}
	s.meter.Charge(10 * len(g.want))
	return g
}

func (g *goal) newSet() grid.Bits { return make(grid.Bits, g.starts[len(g.starts)-1]) }

// within returns a word of the set of cells that a clip allows.
func (g *goal) within(clip term.Clip, at int) uint64 {
	return [...]uint64{term.Anywhere: ^uint64(0), term.OnBackground: ^g.foreground[at], term.OnForeground: g.foreground[at]}[clip]
}
