package pieces

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

const (
	// maxLayouts is how many layouts, the likeliest, one call of Deepen works on.
	maxLayouts = 4
	// maxCanvases is how many layouts are ever worked on. The likeliest may change as the search deepens.
	maxCanvases = 8
)

// pointsPerParameter converts points to the unit of [grid.Rule]'s Cost: an ordinary op counts as one parameter.
const pointsPerParameter = 3

// A Candidate is a program, and its cost in the unit of [grid.Rule]'s Cost, the fitted parameter.
type Candidate struct {
	Program program.Program
	Cost    float64
}

// A Seed is a rule of another language, and what it makes of each example's input and then of each query. The search
// chains operations onto it as it does onto the input.
type Seed struct {
	Rule  grid.Rule
	Grids []grid.Grid
}

// A Search looks for programs that fit some examples. Each call of Deepen continues it.
type Search struct {
	inputs       []grid.Grid // the examples', then the queries
	targets      []piece
	seeds        []Seed
	backgrounds  []grid.Role   // likeliest first
	sizeSearches []*sizeSearch // one for each background; none if outputs have their inputs' sizes
	canvases     []*canvas
	graphs       []*graph // of all size searches and canvases
	store        store
	fits         shortlist
}

// NewSearch prepares a search that keeps at most about maxBytes. There must be at least one example.
func NewSearch(examples []grid.Pair, queries []grid.Grid, maxBytes int) *Search {
	const maxFits = 12
	s := &Search{inputs: grid.Inputs(examples, queries), store: newStore(maxBytes), fits: shortlist{limit: maxFits}}
	for _, e := range examples {
		s.targets = append(s.targets, pieceOf(e.Output, 0))
	}
	s.backgrounds = likelyBackgrounds(s.inputs)
	if !grid.All(examples, grid.SameSize) {
		for _, b := range s.backgrounds {
			ss := newSizeSearch(s.newGraph(b, nil), b, s.targets, &s.fits)
			s.addRoots(ss.graph)
			s.sizeSearches = append(s.sizeSearches, ss)
		}
	}
	return s
}

// likelyBackgrounds returns the one or two backgrounds that cover the largest share of the inputs, likeliest first.
func likelyBackgrounds(inputs []grid.Grid) []grid.Role {
	// Shares are compared by their mean logarithm, so a colour that one input lacks has little chance.
	const (
		commonestPenalty = 0.5 // each grid's commonest colour has the largest share by definition, so it must win clearly
		maxLag           = 1.2 // a second background is tried if its share is at least 30% of the first's
	)
	var shares [grid.Commonest + 1]float64
	varies, first := false, grid.Commonest.In(inputs[0])
	for _, g := range inputs {
		h := g.Histogram()
		varies = varies || h.Commonest() != first
		for b, n := range append(h[:], h[h.Commonest()]) {
			shares[b] += math.Log((float64(n)+0.01)/float64(len(g.Cells))) / float64(len(inputs))
		}
	}
	shares[grid.Commonest] -= commonestPenalty
	if !varies {
		shares[grid.Commonest] = math.Inf(-1)
	}
	all := slices.Clone(backgrounds)
	slices.SortStableFunc(all, func(a, b grid.Role) int { return cmp.Compare(shares[b], shares[a]) })
	if shares[all[1]] < shares[all[0]]-maxLag {
		return all[:1]
	}
	return all[:2]
}

// newGraph returns a graph without roots. Frames may be nil, if they are not known.
func (s *Search) newGraph(b grid.Role, frames []image.Rectangle) *graph {
	envs := make([]*env, len(s.inputs))
	for i, g := range s.inputs {
		envs[i] = newEnv(g, b)
		if frames != nil {
			envs[i].frame = frames[i]
		}
	}
	return newGraph(envs, len(s.targets), frames != nil, &s.store)
}

// addRoots registers a graph, and gives it the inputs and the seeds as roots.
func (s *Search) addRoots(g *graph) {
	s.graphs = append(s.graphs, g)
	g.addRoot(nil, 0, 0, s.inputs)
	for _, seed := range s.seeds {
		seed.addTo(g)
	}
}

func (seed Seed) addTo(g *graph) {
	const (
		level   = 3   // as if the rule were one ordinary op, whatever it costs
		maxCost = 100 // in parameters; keeps the cost within a node's uint16
	)
	g.addRoot(program.Program{seed.Rule.String()}, int(min(seed.Rule.Cost(), maxCost)*pointsPerParameter), level, seed.Grids)
}

// AddSeed adds a seed to all of the search's graphs, now and later.
func (s *Search) AddSeed(seed Seed) {
	s.seeds = append(s.seeds, seed)
	for _, g := range s.graphs {
		seed.addTo(g)
	}
}

// Deepen continues the search until its total work, counted in cells handled, is about the given amount. It then stacks
// the layers that it has. Likelier layouts get more of the work.
func (s *Search) Deepen(ctx context.Context, work int) {
	const (
		secondBackgroundPenalty = 2 // points
		temperature             = 2 // a layout that scores this many points worse gets 1/e of the work
	)
	var layouts []layout
	for i, b := range s.backgrounds {
		score := secondBackgroundPenalty * float64(i)
		if s.sizeSearches == nil {
			frames := make([]image.Rectangle, len(s.inputs))
			for j, g := range s.inputs {
				frames[j] = g.Bounds()
			}
			layouts = append(layouts, layout{background: b, frames: frames, words: backgroundWords(b), score: score})
			continue
		}
		ss := s.sizeSearches[i]
		ss.grow(ctx, work/(4<<i)) // a quarter of the work for the first background, and an eighth for the second
		for _, l := range ss.layouts {
			l.score += score
			layouts = append(layouts, l)
		}
	}
	slices.SortStableFunc(layouts, func(a, b layout) int { return cmp.Compare(a.score, b.score) })
	layouts = layouts[:min(len(layouts), maxLayouts)]
	weight := func(l layout) float64 { return math.Exp((layouts[0].score - l.score) / temperature) }
	total := 0.0
	for _, l := range layouts {
		total += weight(l)
	}
	for _, l := range layouts {
		if ctx.Err() != nil {
			return
		}
		if cv := s.canvasFor(l); cv != nil {
			cv.grow(ctx, int(float64(work)*weight(l)/total))
			cv.stackAll(ctx, &s.fits)
		}
	}
}

// canvasFor returns the canvas of a layout, and makes it if need be. It is nil if there are too many already.
func (s *Search) canvasFor(l layout) *canvas {
	for _, cv := range s.canvases {
		if cv.background == l.background && slices.Equal(cv.frames, l.frames) {
			return cv
		}
	}
	if len(s.canvases) == maxCanvases {
		return nil
	}
	cv := newCanvas(s.newGraph(l.background, l.frames), s.targets, l)
	s.addRoots(cv.graph)
	s.canvases = append(s.canvases, cv)
	return cv
}

// Fits returns the cheapest programs found that get every example right.
func (s *Search) Fits() []Candidate { return s.fits.candidates() }

// NearMisses returns programs that give outputs of the right size with some wrong cells, for other rules to finish.
func (s *Search) NearMisses() (misses []Candidate) {
	for _, ss := range s.sizeSearches {
		misses = append(misses, ss.nearMisses.candidates()...)
	}
	for _, cv := range s.canvases {
		misses = append(misses, cv.nearest.candidates()...)
	}
	return misses
}

// Nodes returns the number of distinct memories visited.
func (s *Search) Nodes() (n int) {
	for _, g := range s.graphs {
		n += len(g.nodes)
	}
	return n
}
