package synth

import (
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/term"
)

// A stroke is what a shape draws for one subject, as the words of a set that are not zero.
type stroke []strokeWord

type strokeWord struct {
	at           int
	cells, wrong uint64 // wrong are those of cells whose own colour is not the output's
}

// An inkSet has a bit for each colour in which a stroke may be drawn, and one for its own colours.
type inkSet = uint16

const (
	ownInk = grid.Colours
	anyInk = 1<<(ownInk+1) - 1
)

// An effect is how the cells of a stroke compare with the outputs.
type effect struct {
	gain int16  // how many of the cells are in the goal's needed set
	inks inkSet // the colours in which every cell would match the output
}

// effectOn returns the effect of a stroke on the open cells of the background, and on those of the foreground.
func (g *goal) effectOn(s stroke, open, needed grid.Bits) (effects [2]effect) {
	effects[0].inks, effects[1].inks = anyInk, anyInk
	for _, w := range s {
		cells := w.cells & open[w.at]
		for i, part := range [2]uint64{cells &^ g.foreground[w.at], cells & g.foreground[w.at]} {
			if part != 0 {
				c := g.want[64*w.at+bits.TrailingZeros64(part)]
				effects[i].gain += int16(bits.OnesCount64(part & needed[w.at]))
				effects[i].inks &= inkSet(grid.OneIf(part&w.wrong == 0)<<ownInk | grid.OneIf(part&^g.byColour[c][w.at] == 0)<<c)
			}
		}
	}
	return effects
}

// promise estimates how many needed cells a stroke would fix. A stroke with mistakes counts for half if they are few,
// and lie where later clauses could paint over them.
func (g *goal) promise(s stroke, effects [2]effect) (best int) {
	for i, e := range effects {
		if e.gain == 0 || e.inks != 0 {
			best = max(best, int(e.gain))
			continue
		}
		var size, wrong int        // wrong counts the mistakes in its own colours
		var colours grid.Histogram // of the outputs, at its needed cells
		fatal := false
		for _, w := range s {
			part := w.cells & (g.foreground[w.at] ^ uint64(i-1))
			size, wrong, fatal = size+bits.OnesCount64(part), wrong+bits.OnesCount64(part&w.wrong), fatal || part&g.blank[w.at] != 0
			if fatal {
				break
			}
			for needed := part & g.needed[w.at]; needed != 0; {
				c := g.want[64*w.at+bits.TrailingZeros64(needed)]
				colours[c], needed = colours[c]+bits.OnesCount64(part&g.byColour[c][w.at]), needed&^g.byColour[c][w.at]
			}
		}
		if !fatal && 2*max(size-wrong, colours[colours.Commonest()]) >= size {
			best = max(best, int(e.gain+1)/2)
		}
	}
	if effects[0].inks&effects[1].inks != 0 {
		return int(effects[0].gain + effects[1].gain)
	}
	return best
}

// A strokeID is an index of a table's strokes or, if it is negative, stands for a stroke that fixes nothing and is
// not kept. Its complement then holds the inks of the stroke's two effects.
type strokeID = int32

func idleStroke(effects [2]effect) strokeID {
	return ^(int32(effects[0].inks)<<16 | int32(effects[1].inks))
}

const emptyStroke = ^strokeID(anyInk<<16 | anyInk)

// strokeOf compares some cells with an example's output. Unless keep is set, a stroke without promise is not kept.
func (t *table) strokeOf(example int, cells []term.Cell, keep bool) strokeID {
	g := t.goal
	frame, base := g.frames[example], 64*g.starts[example]
	w, h := uint(frame.Dx()), uint(frame.Dy())
	low, high := len(t.cells), 0
	for _, c := range cells {
		if x, y := uint(int(c.X)-frame.Min.X), uint(int(c.Y)-frame.Min.Y); x < w && y < h {
			cell := base + int(y*w+x)
			at, bit := cell>>6, uint64(1)<<(cell&63)
			t.cells[at] |= bit
			t.wrong[at] = t.wrong[at]&^bit | bit*uint64(grid.OneIf(g.want[cell] != c.Colour))
			low, high = min(low, at), max(high, at)
		}
	}
	s, hash := t.stroke[:0], uint64(0)
	for at := low; at <= high; at++ {
		if t.cells[at] != 0 {
			s, hash = append(s, strokeWord{at, t.cells[at], t.wrong[at]}), grid.Bits{uint64(at), t.cells[at], t.wrong[at]}.Hash(hash)
			t.cells[at], t.wrong[at] = 0, 0
		}
	}
	t.stroke, t.work = s, t.work+int64(60+3*len(cells)+20*len(s))
	effects := g.effectOn(s, g.everywhere, g.needed)
	promise := g.promise(s, effects)
	if len(s) == 0 || promise == 0 && !keep {
		return idleStroke(effects)
	}
	id, ok := t.strokeIDs[hash]
	if !ok {
		id = strokeID(len(t.strokes))
		t.strokes, t.gains = append(t.strokes, slices.Clone(s)), append(t.gains, [2]int32{int32(effects[0].gain + effects[1].gain), int32(promise)})
		t.strokeIDs[hash], t.bytes, t.work = id, t.bytes+80+24*len(s), t.work+200
	}
	return id
}
