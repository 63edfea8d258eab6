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
	v := &sizeSearch{graph: g, background: b, targets: targets, fits: fits, nearMisses: shortlist{limit: maxNearMisses}, extents: make([]extent, len(g.envs))}
	for _, t := range targets {
		v.lengths[0], v.lengths[1] = append(v.lengths[0], t.w), append(v.lengths[1], t.h)
	}
	g.visit = v.visit
	return v
}

func (v *sizeSearch) visit(id nodeID, memories [][]piece) (boost int) {
	// Sizes are computed only from nodes up to this cost in points: among the many costlier ones, some would match by
	// chance.
	const maxSourceCost = 6
	cost, sized := int(v.nodes[id].cost), true
	for i, t := range v.targets {
		sized = sized && bounds(memories[i]).Size() == t.box().Size()
	}
	if !sized && cost > maxSourceCost {
		return 0
	}
	for i, memory := range memories {
		v.extents[i] = extentOf(memory)
	}
	v.work += 2 * len(v.packed)
	if sized {
		v.recordSized(id, memories)
		boost = grid.OneIf(cost <= maxSourceCost)
	}
	w, wCost, wOK := fitSide(v.extents, v.lengths[0], width)
	h, hCost, hOK := fitSide(v.extents, v.lengths[1], height)
	if wOK && hOK && !sized {
		v.recordLayout(id, frameRule{w, h}, cost+wCost+hCost, 0)
	}
	// If all outputs have one size, try that as a constant too, even if the inputs have it as well.
	if fixed := (frameRule{{plus: v.targets[0].w}, {plus: v.targets[0].h}}); id == 0 && isConstant(v.lengths[0]) && isConstant(v.lengths[1]) {
		v.recordLayout(id, fixed, 3, 0)
	}
	return boost
}

func isConstant(values []int) bool { return slices.Min(values) == slices.Max(values) }

// recordSized records a node that has the size of every target: as a layout, and as a fit or a near miss.
func (v *sizeSearch) recordSized(id nodeID, memories [][]piece) {
	// Points for the share of wrong cells, in the scores of a layout and of a near miss. A layout gets a bonus
	// over those whose size has to be computed.
	const layoutWeight, layoutBonus, nearMissWeight = 6, 2, 12
	wrong, total := 0, 0
	var pairs [cellValues]histogram
	for i, t := range v.targets {
		s := v.envs[i]
		for j, c := range s.join(memories[i]).cells {
			wrong += grid.OneIf(over(c, s.background) != t.cells[j])
			pairs[c][t.cells[j]]++
		}
		total += len(t.cells)
	}
	unmapped := total
	for _, h := range pairs {
		unmapped -= int(h[h.most()])
	}
	cost := int(v.nodes[id].cost)
	words := func() program.Program {
		return slices.Concat(backgroundWords(v.background), v.chain(id), program.Program{Frame, program.Out})
	}
	// A cell counts as half wrong if recolouring would fix it.
	share := float64(wrong+unmapped) / float64(2*total)
	if !v.recordLayout(id, ownBox, cost, layoutWeight*share-layoutBonus) {
		return
	}
	if wrong == 0 {
		if v.fits.wants(float64(cost + layerCost)) {
			v.fits.add(float64(cost+layerCost), cost+layerCost, words())
		}
	} else if score := float64(cost) + nearMissWeight*share; v.nearMisses.wants(score) {
		v.nearMisses.add(score, cost+layerCost, words())
	}
}

// recordLayout lists the layout that a frame rule gives for the node being visited, if it is among the best. Its score
// is the cost plus the given one. The result says whether the rule gives a valid frame for every example and query.
func (v *sizeSearch) recordLayout(id nodeID, f frameRule, cost int, score float64) bool {
	frames := make([]image.Rectangle, len(v.extents))
	for i, e := range v.extents {
		var ok bool
		frames[i], ok = f.of(e)
		if !ok {
			return false
		}
	}
	score += float64(cost)
	if len(v.layouts) == maxLayouts && score >= v.layouts[maxLayouts-1].score {
		return true
	}
	if i := slices.IndexFunc(v.layouts, func(s layout) bool { return slices.Equal(s.frames, frames) }); i >= 0 {
		if v.layouts[i].score <= score {
			return true
		}
		v.layouts = slices.Delete(v.layouts, i, i+1)
	}
	chain := v.chain(id)
	words := slices.Concat(backgroundWords(v.background), chain, program.Program{f.String()})
	// Only half of the cost is charged here, since layers mostly reuse this chain and then pay for it.
	v.layouts = append(v.layouts, layout{v.background, frames, words, chain, (cost + 1) / 2, score})
	slices.SortStableFunc(v.layouts, func(a, b layout) int { return cmp.Compare(a.score, b.score) })
	v.layouts = v.layouts[:min(len(v.layouts), maxLayouts)]
	return true
}
