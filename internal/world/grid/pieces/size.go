package pieces

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// A layout is what a program sets up before it draws: a background, and a frame for each example and query.
type layout struct {
	background grid.Role
	frames     []image.Rectangle
	words      program.Program // the start of a program that sets them
	inMemory   program.Program // the chain of ops whose result those words leave in memory
	cost       int
	score      float64 // in points; layouts with lower scores are tried first
}

// A sizeSearch grows a graph before the frames are known. It looks for memories that have the outputs' sizes, and for
// rules that compute those sizes from a memory.
type sizeSearch struct {
	*graph
	background grid.Role
	targets    []piece
	lengths    [2][]int // the targets' widths and heights
	layouts    []layout
	fits       *shortlist
	nearMisses shortlist // memories of the right size with wrong cells
	extents    []extent  // of the node being visited
}

func newSizeSearch(g *graph, b grid.Role, targets []piece, fits *shortlist) *sizeSearch {
	const maxNearMisses = 8
	ss := &sizeSearch{
		graph: g, background: b, targets: targets, fits: fits,
		nearMisses: shortlist{limit: maxNearMisses}, extents: make([]extent, len(g.envs)),
	}
	for _, t := range targets {
		ss.lengths[0], ss.lengths[1] = append(ss.lengths[0], t.w), append(ss.lengths[1], t.h)
	}
	g.visit = ss.visit
	return ss
}

func (ss *sizeSearch) visit(id nodeID, memories [][]piece) (boost int) {
	// Sizes are computed only from nodes up to this cost in points: among the many costlier ones, some would match by
	// chance.
	const maxSourceCost = 6
	cost, sized := int(ss.nodes[id].cost), true
	for i, t := range ss.targets {
		sized = sized && bounds(memories[i]).Size() == t.box().Size()
	}
	if !sized && cost > maxSourceCost {
		return 0
	}
	for i, memory := range memories {
		ss.extents[i] = extentOf(memory)
	}
	ss.work += 2 * len(ss.packed)
	if sized {
		ss.recordSized(id, memories)
		boost = grid.OneIf(cost <= maxSourceCost)
	}
	w, wCost, wOK := fitSide(ss.extents, ss.lengths[0], width)
	h, hCost, hOK := fitSide(ss.extents, ss.lengths[1], height)
	if wOK && hOK && !sized {
		ss.recordLayout(id, frameRule{w, h}, cost+wCost+hCost, 0)
	}
	// If all outputs have one size, try that as a constant too, even if the inputs have it as well.
	if fixed := (frameRule{{plus: ss.targets[0].w}, {plus: ss.targets[0].h}}); id == 0 && isConstant(ss.lengths[0]) && isConstant(ss.lengths[1]) {
		ss.recordLayout(id, fixed, pointsPerParameter, 0)
	}
	return boost
}

func isConstant(values []int) bool { return slices.Min(values) == slices.Max(values) }

// recordSized records a node that has the size of every target: as a layout, and as a fit or a near miss.
func (ss *sizeSearch) recordSized(id nodeID, memories [][]piece) {
	// Points for the share of wrong cells, in the scores of a layout and of a near miss. A layout gets a bonus
	// over those whose size has to be computed.
	const layoutWeight, layoutBonus, nearMissWeight = 6, 2, 12
	wrong, total := 0, 0
	var pairs [cellValues]histogram
	for i, t := range ss.targets {
		e := ss.envs[i]
		for j, c := range e.join(memories[i]).cells {
			wrong += grid.OneIf(over(c, e.background) != t.cells[j])
			pairs[c][t.cells[j]]++
		}
		total += len(t.cells)
	}
	unfixable := total
	for _, h := range pairs {
		unfixable -= int(h[h.most()])
	}
	cost := int(ss.nodes[id].cost)
	words := func() program.Program {
		return slices.Concat(backgroundWords(ss.background), ss.chain(id), program.Program{Frame, program.Out})
	}
	// A cell counts as half wrong if recolouring would fix it.
	share := float64(wrong+unfixable) / float64(2*total)
	if !ss.recordLayout(id, ownBox, cost, layoutWeight*share-layoutBonus) {
		return
	}
	if wrong == 0 {
		if ss.fits.wants(float64(cost + layerCost)) {
			ss.fits.add(float64(cost+layerCost), cost+layerCost, words())
		}
	} else if score := float64(cost) + nearMissWeight*share; ss.nearMisses.wants(score) {
		ss.nearMisses.add(score, cost+layerCost, words())
	}
}

// recordLayout lists the layout that a frame rule gives for the node being visited, if it is among the best. Its score
// is the cost plus the given one. The result says whether the rule gives a valid frame for every example and query.
func (ss *sizeSearch) recordLayout(id nodeID, f frameRule, cost int, score float64) bool {
	frames := make([]image.Rectangle, len(ss.extents))
	for i, e := range ss.extents {
		var ok bool
		frames[i], ok = f.of(e)
		if !ok {
			return false
		}
	}
	score += float64(cost)
	if len(ss.layouts) == maxLayouts && score >= ss.layouts[maxLayouts-1].score {
		return true
	}
	if i := slices.IndexFunc(ss.layouts, func(s layout) bool { return slices.Equal(s.frames, frames) }); i >= 0 {
		if ss.layouts[i].score <= score {
			return true
		}
		ss.layouts = slices.Delete(ss.layouts, i, i+1)
	}
	chain := ss.chain(id)
	words := slices.Concat(backgroundWords(ss.background), chain, program.Program{f.String()})
	// Only half of the cost is charged here, since layers mostly reuse this chain and then pay for it.
	ss.layouts = append(ss.layouts, layout{ss.background, frames, words, chain, (cost + 1) / 2, score})
	slices.SortStableFunc(ss.layouts, func(a, b layout) int { return cmp.Compare(a.score, b.score) })
	ss.layouts = ss.layouts[:min(len(ss.layouts), maxLayouts)]
	return true
}
