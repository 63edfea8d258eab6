package pieces

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/grid"
	"github.com/likewise/likewise/program"
)

// Limits on the bytes that a search keeps: for memories that wait to be
// extended, and for the layers of each of its few easels.
const (
	storeSize  = 96 << 20
	layersSize = 16 << 20
	maxEasels  = 8
)

// maxSettings is how many backgrounds and frames are worked on at once.
const maxSettings = 4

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
	inputs    []grid.Grid // the examples', then the queries
	targets   []piece
	seeds     []Seed
	backdrops []backdrop // likeliest first
	surveys   []*survey  // by backdrop; none if outputs have their inputs' sizes
	easels    []*easel
	store     store
	fits      shortlist
}

// NewSearch prepares a search. There must be at least one example.
func NewSearch(examples []grid.Pair, queries []grid.Grid) *Search {
	s := &Search{store: store{room: storeSize}, fits: shortlist{limit: 12}}
	sameSize := true
	for _, e := range examples {
		s.inputs, s.targets = append(s.inputs, e.Input), append(s.targets, pieceOf(e.Output, 0))
		sameSize = sameSize && e.Input.W == e.Output.W && e.Input.H == e.Output.H
	}
	s.inputs = append(s.inputs, queries...)
	s.backdrops = likelyBackdrops(s.inputs)
	if !sameSize {
		for _, b := range s.backdrops {
			v := newSurvey(s.newGraph(b, nil), b, s.targets, &s.fits)
			s.plant(v.graph)
			s.surveys = append(s.surveys, v)
		}
	}
	return s
}

// likelyBackdrops returns one or two backdrops, by the share of the inputs that they make clear.
func likelyBackdrops(inputs []grid.Grid) []backdrop {
	var shares [cellValues]float64
	varies := false
	for _, g := range inputs {
		h := histogramOf(pieceOf(g, 0))
		varies = varies || h.most() != commonest.of(inputs[0])
		h[commonest] = h[h.most()]
		for b, n := range h {
			// The product of shares, so that a colour missing from one input has little chance.
			shares[b] += math.Log((float64(n)+0.01)/float64(len(g.Cells))) / float64(len(inputs))
		}
	}
	// The commonest colour has the largest share by definition, so it must win clearly.
	shares[commonest] -= 0.5
	if !varies {
		shares[commonest] = math.Inf(-1)
	}
	all := make([]backdrop, cellValues)
	for b := range all {
		all[b] = backdrop(b)
	}
	slices.SortStableFunc(all, func(a, b backdrop) int { return cmp.Compare(shares[b], shares[a]) })
	if shares[all[1]] < shares[all[0]]-1.2 {
		return all[:1]
	}
	return all[:2]
}

// newGraph returns a graph without roots. Frames may be nil, if they are not known.
func (s *Search) newGraph(b backdrop, frames []image.Rectangle) *graph {
	stages := make([]*stage, len(s.inputs))
	for i, g := range s.inputs {
		stages[i] = newStage(g, b.of(g))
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
	for i, b := range s.backdrops {
		doubt := 2 * float64(i)
		if s.surveys == nil {
			frames := make([]image.Rectangle, len(s.inputs))
			for j, g := range s.inputs {
				frames[j] = image.Rect(0, 0, g.W, g.H)
			}
			settings = append(settings, setting{backdrop: b, frames: frames, words: b.words(), doubt: doubt})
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
		if e.backdrop == set.backdrop && slices.Equal(e.frames, set.frames) {
			return e
		}
	}
	if len(s.easels) == maxEasels {
		return nil
	}
	e := newEasel(s.newGraph(set.backdrop, set.frames), s.targets, set)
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

// A shortlist keeps the programs with the lowest scores.
type shortlist struct {
	limit   int
	entries []entry
}

type entry struct {
	score float64
	Candidate
}

func (l *shortlist) wants(score float64) bool {
	return len(l.entries) < l.limit || score < l.entries[l.limit-1].score
}

func (l *shortlist) add(score float64, cost int, p program.Program) {
	if slices.ContainsFunc(l.entries, func(e entry) bool { return slices.Equal(e.Program, p) }) {
		return
	}
	at := 0
	for at < len(l.entries) && l.entries[at].score <= score {
		at++
	}
	l.entries = slices.Insert(l.entries, at, entry{score, Candidate{p, float64(cost) / unitCost}})
	l.entries = l.entries[:min(len(l.entries), l.limit)]
}

func (l *shortlist) candidates() []Candidate {
	candidates := make([]Candidate, len(l.entries))
	for i, e := range l.entries {
		candidates[i] = e.Candidate
	}
	return candidates
}
