package pieces

import (
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// Stacking works from the top down. A layer may go beneath a stack if the stack
// hides all of its wrong cells, and the stack is finished when it hides all of
// the ground's. A beam keeps the stacks that leave least to mend for their cost.

const (
	maxDepth  = 8
	beamWidth = 6
	// Beneath the top, only the first few shields are tried.
	topShields, lowerShields = 24, 2
)

// A stack is a layer beneath others. The empty stack has no layer.
type stack struct {
	above   *stack
	layer   *layer
	cost    int
	left    int // the ground's wrong cells that still show
	score   float64
	covered grid.Bits
}

func (s *stack) layers() (bottomUp []*layer) {
	for ; s.layer != nil; s = s.above {
		bottomUp = append(bottomUp, s.layer)
	}
	return bottomUp
}

// nearness weighs a program's cost against the share of cells that it leaves wrong. Less is better.
func nearness(cost, wrong, total int) float64 {
	const costOfAllWrong = 40
	return float64(cost) + costOfAllWrong*math.Sqrt(float64(wrong)/float64(max(total, 1)))
}

// stackAll adds the finished stacks that it finds to fits.
func (e *easel) stackAll(ctx context.Context, fits *shortlist) {
	for _, g := range e.grounds {
		e.stackOn(ctx, g, fits)
	}
}

func (e *easel) stackOn(ctx context.Context, g *ground, fits *shortlist) {
	beam := []*stack{{cost: e.cost + g.cost, left: g.total, covered: e.newSet()}}
	if g.total == 0 {
		fits.add(float64(beam[0].cost), beam[0].cost, e.program(g, nil))
		return
	}
	for depth := 0; depth < maxDepth && len(beam) > 0; depth++ {
		shields := e.shields[:min(len(e.shields), topShields)]
		if depth > 0 {
			shields = shields[:min(len(shields), lowerShields)]
		}
		var next []*stack
		for _, s := range beam {
			next = e.extend(next, g, s, nil, fits)
			for _, l := range shields {
				if ctx.Err() != nil {
					return
				}
				if l.wrong.Within(s.covered) && !l.shown.Within(s.covered) {
					covered := e.newSet().Or(s.covered, l.shown)
					shielded := &stack{above: s, layer: l, cost: s.cost + l.cost, left: g.total - covered.Common(g.needed), covered: covered}
					next = e.extend(next, g, shielded, s.covered, fits)
				}
			}
		}
		beam = next
		if len(beam) > 0 && e.nearest.wants(beam[0].score) {
			e.nearest.add(beam[0].score, beam[0].cost, e.program(g, beam[0].layers()))
		}
	}
}

// extend tries every layer beneath s, and merges the results into the next
// beam. If s ends in a shield, it skips the layers that fit what was covered without it.
func (e *easel) extend(next []*stack, g *ground, s *stack, unshielded grid.Bits, fits *shortlist) []*stack {
	open := e.scratch.AndNot(g.needed, s.covered)
	for _, l := range g.layers {
		if l.wrong[l.witness]&^s.covered[l.witness] != 0 {
			continue
		}
		cost := s.cost + l.cost
		if !fits.wants(float64(cost)) || !l.wrong.Within(s.covered) || unshielded != nil && l.wrong.Within(unshielded) {
			continue
		}
		left := s.left - l.shown.Common(open)
		if left == s.left {
			continue
		}
		if left == 0 {
			fits.add(float64(cost), cost, e.program(g, append([]*layer{l}, s.layers()...)))
			continue
		}
		score := nearness(cost, left, g.total)
		if len(next) == beamWidth && score >= next[beamWidth-1].score {
			continue
		}
		next = enter(next, &stack{s, l, cost, left, score, e.newSet().Or(s.covered, l.shown)})
	}
	return next
}

// enter puts a stack in a beam, which keeps only the best of those that cover the same cells.
func enter(beam []*stack, s *stack) []*stack {
	if i := slices.IndexFunc(beam, func(t *stack) bool { return t.left == s.left && slices.Equal(t.covered, s.covered) }); i >= 0 {
		if beam[i].score <= s.score {
			return beam
		}
		beam = slices.Delete(beam, i, i+1)
	}
	at := 0
	for at < len(beam) && beam[at].score <= s.score {
		at++
	}
	beam = slices.Insert(beam, at, s)
	return beam[:min(len(beam), beamWidth)]
}

// program draws the ground, then the layers.
func (e *easel) program(g *ground, bottomUp []*layer) program.Program {
	p, inMemory := slices.Clone(e.words), e.inMemory
	draw := func(chain program.Program) {
		if len(chain) < len(inMemory) || !slices.Equal(chain[:len(inMemory)], inMemory) {
			p, inMemory = append(p, program.Reset), nil
		}
		p = append(append(p, chain[len(inMemory):]...), program.Out)
		inMemory = chain
	}
	if len(g.words) > 0 {
		draw(g.words[:len(g.words)-1])
	}
	for _, l := range bottomUp {
		draw(append(e.chain(l.id), l.finish...))
	}
	if len(g.words) == 0 && len(bottomUp) == 0 {
		draw(program.Program{"erase"})
	}
	return p
}
