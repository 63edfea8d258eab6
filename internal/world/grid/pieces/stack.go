package pieces

import (
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// Stacking is a beam search that adds layers from the top down. A layer may go beneath a stack if the stack hides all
// of its wrong cells. A stack is finished when it also hides all the wrong cells of the base.

const (
	maxDepth  = 8 // layers in a stack, besides covering layers
	beamWidth = 6
	// How many covering layers are tried at the top of a stack, and how many lower down.
	topCovers, lowerCovers = 24, 2
)

// A stack is a list of layers, linked from the lowest up. The empty stack has no layer.
type stack struct {
	above   *stack
	layer   *layer
	cost    int
	left    int // the number of the base's wrong cells that still show
	score   float64
	covered grid.Bits
}

func (s *stack) layers() (bottomUp []*layer) {
	for ; s.layer != nil; s = s.above {
		bottomUp = append(bottomUp, s.layer)
	}
	return bottomUp
}

// missScore adds to a program's cost, in points, a penalty for the share of cells that it leaves wrong. Lower is
// better.
func missScore(cost, wrong, total int) float64 {
	const costOfAllWrong = 40
	return float64(cost) + costOfAllWrong*math.Sqrt(float64(wrong)/float64(max(total, 1)))
}

// stackAll adds the finished stacks that it finds to fits.
func (e *canvas) stackAll(ctx context.Context, fits *shortlist) {
	for _, g := range e.bases {
		e.stackOn(ctx, g, fits)
	}
}

func (e *canvas) stackOn(ctx context.Context, g *base, fits *shortlist) {
	beam := []*stack{{cost: e.cost + g.cost, left: g.total, covered: e.newSet()}}
	if g.total == 0 {
		fits.add(float64(beam[0].cost), beam[0].cost, e.program(g, nil))
		return
	}
	for depth := 0; depth < maxDepth && len(beam) > 0; depth++ {
		covers := e.covers[:min(len(e.covers), topCovers)]
		if depth > 0 {
			covers = covers[:min(len(covers), lowerCovers)]
		}
		var next []*stack
		for _, s := range beam {
			next = e.extend(next, g, s, nil, fits)
			for _, l := range covers {
				if ctx.Err() != nil {
					return
				}
				if l.wrong.SubsetOf(s.covered) && !l.shown.SubsetOf(s.covered) {
					covered := e.newSet().Or(s.covered, l.shown)
					withCover := &stack{above: s, layer: l, cost: s.cost + l.cost, left: g.total - covered.CountCommon(g.needed), covered: covered}
					next = e.extend(next, g, withCover, s.covered, fits)
				}
			}
		}
		beam = next
		if len(beam) > 0 && e.nearest.wants(beam[0].score) {
			e.nearest.add(beam[0].score, beam[0].cost, e.program(g, beam[0].layers()))
		}
	}
}

// extend tries every layer beneath s, and merges the results into the next beam. If the lowest layer of s is a covering
// layer, coveredBefore is what the stack covered without it, and layers that do not need it are skipped.
func (e *canvas) extend(next []*stack, g *base, s *stack, coveredBefore grid.Bits, fits *shortlist) []*stack {
	open := e.scratch.AndNot(g.needed, s.covered)
	for _, l := range g.layers {
		if l.wrong[l.worstWord]&^s.covered[l.worstWord] != 0 {
			continue
		}
		cost := s.cost + l.cost
		if !fits.wants(float64(cost)) || !l.wrong.SubsetOf(s.covered) || coveredBefore != nil && l.wrong.SubsetOf(coveredBefore) {
			continue
		}
		left := s.left - l.shown.CountCommon(open)
		if left == s.left {
			continue
		}
		if left == 0 {
			fits.add(float64(cost), cost, e.program(g, append([]*layer{l}, s.layers()...)))
			continue
		}
		score := missScore(cost, left, g.total)
		if len(next) == beamWidth && score >= next[beamWidth-1].score {
			continue
		}
		longer := &stack{s, l, cost, left, score, e.newSet().Or(s.covered, l.shown)}
		next = grid.KeepBest(next, longer, beamWidth, func(t *stack) float64 { return t.score }, longer.coversSame)
	}
	return next
}

func (s *stack) coversSame(t *stack) bool {
	return s.left == t.left && slices.Equal(s.covered, t.covered)
}

// program returns the words that draw the base and then the layers. Where a chain continues the one before, it leaves
// out the reset and the shared steps.
func (e *canvas) program(g *base, bottomUp []*layer) program.Program {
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
