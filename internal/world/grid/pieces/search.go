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
	// maxSettings is how many backgrounds and frames are worked on at once.
	maxSettings = 4
	// maxEasels is how many are worked on in all.
	maxEasels = 8
)

// unitCost is the cost of an ordinary op, which counts as one choice on the scale of [grid.Rule].
const unitCost = 3

// A Candidate is a program, and its cost on the scale of [grid.Rule].
type Candidate struct {
	Program program.Program
	Cost    float64
}

// A Seed is what a rule makes of each example's input and then of each query.
// The search builds on it as it does on the input.
type Seed struct {
	Rule  grid.Rule
	Grids []grid.Grid
}

// A Search looks for programs that stack pieces. It can be deepened any number of times.
type Search struct {
	inputs      []grid.Grid // the examples', then the queries
	targets     []piece
	seeds       []Seed
	backgrounds []grid.Role // likeliest first
	surveys     []*survey   // by background; none if outputs have their inputs' sizes
	easels      []*easel
	store       store
	fits        shortlist
}

// NewSearch prepares a search. There must be at least one example.
// It keeps at most about room bytes.
func NewSearch(examples []grid.Pair, queries []grid.Grid, room int) *Search {
	s := &Search{store: newStore(room), fits: shortlist{limit: 12}}
	sameSize := true
	for _, e := range examples {
		s.inputs, s.targets = append(s.inputs, e.Input), append(s.targets, pieceOf(e.Output, 0))
		sameSize = sameSize && grid.SameSize(e.Input, e.Output)
	}
	s.inputs = append(s.inputs, queries...)
	s.backgrounds = likelyBackgrounds(s.inputs)
	if !sameSize {
		for _, b := range s.backgrounds {
			v := newSurvey(s.newGraph(b, nil), b, s.targets, &s.fits)
			s.plant(v.graph)
			s.surveys = append(s.surveys, v)
		}
	}
	return s
}

// likelyBackgrounds returns one or two backgrounds, by the share of the inputs that they make clear.
func likelyBackgrounds(inputs []grid.Grid) []grid.Role {
	var shares [grid.Commonest + 1]float64
	varies, first := false, grid.Commonest.In(inputs[0])
	for _, g := range inputs {
		h := g.Histogram()
		varies = varies || h.Commonest() != first
		for b, n := range append(h[:], h[h.Commonest()]) {
			// The product of shares, so that a colour missing from one input has little chance.
			shares[b] += math.Log((float64(n)+0.01)/float64(len(g.Cells))) / float64(len(inputs))
		}
	}
	// The commonest colour has the largest share by definition, so it must win clearly.
	shares[grid.Commonest] -= 0.5
	if !varies {
		shares[grid.Commonest] = math.Inf(-1)
	}
	all := slices.Clone(backgrounds)
	slices.SortStableFunc(all, func(a, b grid.Role) int { return cmp.Compare(shares[b], shares[a]) })
	if shares[all[1]] < shares[all[0]]-1.2 {
		return all[:1]
	}
	return all[:2]
}

// newGraph returns a graph without roots. Frames may be nil, if they are not known.
func (s *Search) newGraph(b grid.Role, frames []image.Rectangle) *graph {
	stages := make([]*stage, len(s.inputs))
	for i, g := range s.inputs {
		stages[i] = newStage(g, b)
		if frames != nil {
			stages[i].frame = frames[i]
		}
	}
	return newGraph(stages, len(s.targets), frames != nil, &s.store)
}

// plant roots a graph in the inputs and the seeds.
func (s *Search) plant(g *graph) {
	g.addRoot(nil, 0, 0, s.inputs)
	for _, seed := range s.seeds {
		seed.plant(g)
	}
}

func (seed Seed) plant(g *graph) {
	const level, dearest = 3, 100
	g.addRoot(program.Program{seed.Rule.String()}, int(min(seed.Rule.Cost(), dearest)*unitCost), level, seed.Grids)
}

// Sow adds a seed.
func (s *Search) Sow(seed Seed) {
	s.seeds = append(s.seeds, seed)
	for _, v := range s.surveys {
		seed.plant(v.graph)
	}
	for _, e := range s.easels {
		seed.plant(e.graph)
	}
}

// Deepen continues until it has done about so much work in all, counted in cells
// handled, and then stacks what it has. Likelier settings get more of the work.
func (s *Search) Deepen(ctx context.Context, work int) {
	var settings []setting
	for i, b := range s.backgrounds {
		doubt := 2 * float64(i)
		if s.surveys == nil {
			frames := make([]image.Rectangle, len(s.inputs))
			for j, g := range s.inputs {
				frames[j] = g.Bounds()
			}
			settings = append(settings, setting{background: b, frames: frames, words: backgroundWords(b), doubt: doubt})
			continue
		}
		v := s.surveys[i]
		v.grow(ctx, work/(4<<i))
		for _, set := range v.settings {
			set.doubt += doubt
			settings = append(settings, set)
		}
	}
	slices.SortStableFunc(settings, func(a, b setting) int { return cmp.Compare(a.doubt, b.doubt) })
	settings = settings[:min(len(settings), maxSettings)]
	weight := func(set setting) float64 { return math.Exp((settings[0].doubt - set.doubt) / 2) }
	total := 0.0
	for _, set := range settings {
		total += weight(set)
	}
	for _, set := range settings {
		if ctx.Err() != nil {
			return
		}
		if e := s.easelFor(set); e != nil {
			e.grow(ctx, int(float64(work)*weight(set)/total))
			e.stackAll(ctx, &s.fits)
		}
	}
}

// easelFor returns the easel of a setting, or nil if there is none and no room for one.
func (s *Search) easelFor(set setting) *easel {
	for _, e := range s.easels {
		if e.background == set.background && slices.Equal(e.frames, set.frames) {
			return e
		}
	}
	if len(s.easels) == maxEasels {
		return nil
	}
	e := newEasel(s.newGraph(set.background, set.frames), s.targets, set)
	s.plant(e.graph)
	s.easels = append(s.easels, e)
	return e
}

// Fits returns the cheapest programs found that get every example right.
func (s *Search) Fits() []Candidate { return s.fits.candidates() }

// Leads returns programs that give the outputs' sizes and come near, for other rules to finish.
func (s *Search) Leads() (leads []Candidate) {
	for _, v := range s.surveys {
		leads = append(leads, v.views.candidates()...)
	}
	for _, e := range s.easels {
		leads = append(leads, e.nearest.candidates()...)
	}
	return leads
}

// Nodes returns the number of distinct memories visited.
func (s *Search) Nodes() (n int) {
	for _, v := range s.surveys {
		n += len(v.nodes)
	}
	for _, e := range s.easels {
		n += len(e.nodes)
	}
	return n
}
