package pieces

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// A setting is a background and a frame for each example and query.
type setting struct {
	background grid.Role
	frames     []image.Rectangle
	words      program.Program // that set them
	inMemory   program.Program // the chain that those words leave in memory
	cost       int
	doubt      float64 // the order in which settings are tried
}

// A survey is a graph without frames. It looks for rules that give the outputs'
// sizes, and for memories that have those sizes.
type survey struct {
	*graph
	background grid.Role
	targets    []piece
	lengths    [2][]int // the targets' widths and heights
	settings   []setting
	fits       *shortlist
	views      shortlist
	extents    []extent
}

func newSurvey(g *graph, b grid.Role, targets []piece, fits *shortlist) *survey {
	v := &survey{graph: g, background: b, targets: targets, fits: fits, views: shortlist{limit: 8}, extents: make([]extent, len(g.stages))}
	for _, t := range targets {
		v.lengths[0], v.lengths[1] = append(v.lengths[0], t.w), append(v.lengths[1], t.h)
	}
	g.visit = v.visit
	return v
}

func (v *survey) visit(id nodeID, memories [][]piece) (lead int) {
	// Among many nodes, some count will match the sizes by chance.
	const dearestCount = 6
	cost, sized := int(v.nodes[id].cost), true
	for i, t := range v.targets {
		sized = sized && bounds(memories[i]).Size() == t.box().Size()
	}
	if !sized && cost > dearestCount {
		return 0
	}
	for i, memory := range memories {
		v.extents[i] = extentOf(memory)
	}
	v.work += 2 * len(v.packed)
	if sized {
		v.noteView(id, memories)
		lead = count(cost <= dearestCount)
	}
	w, wCost, wOK := fitSide(v.extents, v.lengths[0], width)
	h, hCost, hOK := fitSide(v.extents, v.lengths[1], height)
	if wOK && hOK && !sized {
		v.noteSetting(id, framing{w, h}, cost+wCost+hCost, 0)
	}
	// A fixed size is a rule of its own even when the inputs have it too.
	if fixed := (framing{{plus: v.targets[0].w}, {plus: v.targets[0].h}}); id == 0 && isConstant(v.lengths[0]) && isConstant(v.lengths[1]) {
		v.noteSetting(id, fixed, 3, 0)
	}
	return lead
}

func isConstant(values []int) bool { return slices.Min(values) == slices.Max(values) }

// noteView records a node that has the size of every target.
func (v *survey) noteView(id nodeID, memories [][]piece) {
	wrong, total := 0, 0
	var pairs [cellValues]histogram
	for i, t := range v.targets {
		s := v.stages[i]
		for j, c := range s.join(memories[i]).cells {
			wrong += count(over(c, s.background) != t.cells[j])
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
	// What a change of colours would mend counts for half.
	share := float64(wrong+unmapped) / float64(2*total)
	if !v.noteSetting(id, ownBox, cost, 6*share-2) {
		return
	}
	if wrong == 0 {
		if v.fits.wants(float64(cost + layerCost)) {
			v.fits.add(float64(cost+layerCost), cost+layerCost, words())
		}
	} else if score := float64(cost) + 12*share; v.views.wants(score) {
		v.views.add(score, cost+layerCost, words())
	}
}

// noteSetting lists a framing of the current extents, and reports whether it is valid on the queries too.
func (v *survey) noteSetting(id nodeID, f framing, cost int, doubt float64) bool {
	frames := make([]image.Rectangle, len(v.extents))
	for i, e := range v.extents {
		var ok bool
		frames[i], ok = f.of(e)
		if !ok {
			return false
		}
	}
	doubt += float64(cost)
	if len(v.settings) == maxSettings && doubt >= v.settings[maxSettings-1].doubt {
		return true
	}
	if i := slices.IndexFunc(v.settings, func(s setting) bool { return slices.Equal(s.frames, frames) }); i >= 0 {
		if v.settings[i].doubt <= doubt {
			return true
		}
		v.settings = slices.Delete(v.settings, i, i+1)
	}
	chain := v.chain(id)
	words := slices.Concat(backgroundWords(v.background), chain, program.Program{f.String()})
	// Layers mostly use the frame's chain again, and pay for it then.
	v.settings = append(v.settings, setting{v.background, frames, words, chain, (cost + 1) / 2, doubt})
	slices.SortStableFunc(v.settings, func(a, b setting) int { return cmp.Compare(a.doubt, b.doubt) })
	v.settings = v.settings[:min(len(v.settings), maxSettings)]
	return true
}
