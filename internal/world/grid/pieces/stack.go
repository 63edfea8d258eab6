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
func (cv *canvas) stackAll(ctx context.Context, fits *shortlist) {
	for _, b := range cv.bases {
		cv.stackOn(ctx, b, fits)
	}
}

func (cv *canvas) stackOn(ctx context.Context, b *base, fits *shortlist) {
	beam := []*stack{{cost: cv.cost + b.cost, left: b.total, covered: cv.newSet()}}
	if b.total == 0 {
		fits.add(float64(beam[0].cost), beam[0].cost, cv.program(b, nil))
		return
	}
	for depth := 0; depth < maxDepth && len(beam) > 0; depth++ {
		covers := cv.covers[:min(len(cv.covers), topCovers)]
		if depth > 0 {
			covers = covers[:min(len(covers), lowerCovers)]
		}
		var next []*stack
		for _, s := range beam {
			next = cv.extend(next, b, s, nil, fits)
			for _, l := range covers {
				if ctx.Err() != nil {
					return
				}
				if l.wrong.SubsetOf(s.covered) && !l.shown.SubsetOf(s.covered) {
					covered := cv.newSet().Or(s.covered, l.shown)
					withCover := &stack{above: s, layer: l, cost: s.cost + l.cost, left: b.total - covered.CountCommon(b.needed), covered: covered}
					next = cv.extend(next, b, withCover, s.covered, fits)
				}
			}
		}
		beam = next
		if len(beam) > 0 && cv.nearest.wants(beam[0].score) {
			cv.nearest.add(beam[0].score, beam[0].cost, cv.program(b, beam[0].layers()))
		}
	}
}

// extend tries every layer beneath s, and merges the results into the next beam. If the lowest layer of s is a covering
// layer, coveredBefore is what the stack covered without it, and layers that do not need it are skipped.
func (cv *canvas) extend(next []*stack, b *base, s *stack, coveredBefore grid.Bits, fits *shortlist) []*stack {
	open := cv.scratch.AndNot(b.needed, s.covered)
	for _, l := range b.layers {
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
			fits.add(float64(cost), cost, cv.program(b, append([]*layer{l}, s.layers()...)))
			continue
		}
		score := missScore(cost, left, b.total)
		if len(next) == beamWidth && score >= next[beamWidth-1].score {
			continue
		}
		longer := &stack{s, l, cost, left, score, cv.newSet().Or(s.covered, l.shown)}
		next = grid.KeepBest(next, longer, beamWidth, func(t *stack) float64 { return t.score }, longer.coversSame)
	}
	return next
}

func (s *stack) coversSame(t *stack) bool {
	return s.left == t.left && slices.Equal(s.covered, t.covered)
}

// program returns the words that draw the base and then the layers. Where a chain continues the one before, it leaves
// out the reset and the shared steps.
func (cv *canvas) program(b *base, bottomUp []*layer) program.Program {
	p, inMemory := slices.Clone(cv.words), cv.inMemory
	draw := func(chain program.Program) {
		if len(chain) < len(inMemory) || !slices.Equal(chain[:len(inMemory)], inMemory) {
			p, inMemory = append(p, program.Reset), nil
		}
		p = append(append(p, chain[len(inMemory):]...), program.Out)
		inMemory = chain
	}
	if len(b.words) > 0 {
		draw(b.words[:len(b.words)-1])
	}
	for _, l := range bottomUp {
		draw(append(cv.chain(l.id), l.finish...))
	}
	if len(b.words) == 0 && len(bottomUp) == 0 {
		draw(program.Program{"erase"})
	}
	return p
}
