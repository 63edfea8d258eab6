package search

// Beam search is the paper's Algorithm 7. It extends each program in the beam
// by each primitive, and keeps those that a guide scores highest. Most
// extensions reach a state of the machine that the beam has already held. So,
// unlike the paper, it keeps only one program for each state.

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// A Branch is a partial program, as a guide sees it.
type Branch struct {
	// Memory is the examples' part of the memory, and Drawn the targets in the output.
	Memory Memory
	Drawn  Set
	// Applied has bit t set if transform t ran since the last reset.
	Applied uint64
}

// A Guide sets a score for each branch: the higher, the more promising. It
// must neither change nor keep the branches.
type Guide func(scores []float32, branches []Branch)

// A Guider returns the guide for a task, or nil for a world that it does not know.
type Guider func(Domain) Guide

// ByMatches is the guide that any world can use: a point for each target drawn.
func ByMatches(scores []float32, branches []Branch) {
	for i, b := range branches {
		scores[i] = float32(b.Drawn.Len())
	}
}

func (o Options) guideFor(w Domain) Guide {
	if o.Guide != nil {
		if guide := o.Guide(w); guide != nil {
			return guide
		}
	}
	if own, ok := w.(Guided); ok {
		return own.Guide()
	}
	return ByMatches
}

const (
	// guideBatch is the number of branches that a guide scores between checks of the deadline.
	guideBatch = 128

	candidateBytes = 40
	// inBeam marks a state of the machine that has been in the beam, and so is never offered again.
	inBeam = math.MaxInt32
)

// A candidate is a program that competes for a place in the beam.
type candidate struct {
	node
	applied  uint64
	score    float32
	tieBreak uint32 // breaks ties at random, which would otherwise all go to the first transforms
	machine  int32
	id       int32 // in the tree, once it is in the beam
}

// A beamSearch holds the buffers of a beam search.
type beamSearch struct {
	*tree
	guide    Guide
	machines index[int32] // pairs of a memory and an output
	offered  []int32      // for each machine, the last length at which it was a candidate, or inBeam
	rng      rand.PCG
}

// beam looks for a program that fits, and may miss one.
func beam(ctx context.Context, w Domain, o Options) Result {
	b := beamSearch{guide: o.guideFor(w), tree: newTree(w)}
	if b.fits(b.node(0)) {
		return b.found(0, true)
	}
	b.machines.reset(2)
	b.offer(&candidate{}, inBeam)
	kept, complete := []candidate{{}}, true
	var next []candidate
	for length := range o.Depth {
		for _, parent := range kept {
			extra := candidateBytes*(len(kept)+len(next)) + 4*(len(b.machines.keys)+len(b.machines.slots)+len(b.offered))
			if stop := b.bound(ctx, extra); stop != Finished {
				return b.stopped(stop)
			}
			for child := range b.children(parent.id) {
				if b.fits(child) {
					return b.found(b.add(child), complete)
				}
				c := candidate{node: child, applied: parent.applied}
				if child.last == b.reset() {
					c.applied = 0
				} else if child.last != b.out() {
					c.applied |= 1 << child.last
				}
				if o.Unmerged || b.offer(&c, int32(length)) {
					next = append(next, c)
				}
			}
		}
		switch {
		case len(next) == 0 && complete:
			return b.stopped(Finished)
		case len(next) == 0:
			return b.stopped(Width)
		case len(next) > o.Width:
			if !b.rank(ctx, next) {
				return b.stopped(Deadline)
			}
			next, complete = next[:o.Width], false
		}
		for i, c := range next {
			next[i].id, b.offered[c.machine] = b.add(c.node), inBeam
		}
		kept, next = next, kept[:0]
	}
	return b.stopped(Depth)
}

// offer reports whether c's state of the machine is new, both to the beam and to the
// candidates of its length. A state that was dropped at a shorter length may come again.
func (b *beamSearch) offer(c *candidate, length int32) bool {
	id, added := b.machines.add([]int32{c.memory, c.output})
	c.machine = id
	if added {
		b.offered = append(b.offered, -1)
	}
	if b.offered[c.machine] >= length {
		return false
	}
	b.offered[c.machine] = length
	return true
}

// rank sorts candidates, best first, unless ctx ends.
func (b *beamSearch) rank(ctx context.Context, candidates []candidate) bool {
	n := min(len(candidates), guideBatch)
	branches, scores := make([]Branch, n), make([]float32, n)
	for batch := range slices.Chunk(candidates, guideBatch) {
		if ctx.Err() != nil {
			return false
		}
		for i, c := range batch {
			branches[i] = Branch{b.memories.key(c.memory), b.outputs.key(c.output), c.applied}
		}
		b.guide(scores[:len(batch)], branches[:len(batch)])
		for i := range batch {
			batch[i].score, batch[i].tieBreak = scores[i], uint32(b.rng.Uint64())
		}
	}
	slices.SortFunc(candidates, func(x, y candidate) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return cmp.Compare(x.tieBreak, y.tieBreak)
	})
	return true
}
