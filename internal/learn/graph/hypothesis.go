package graph

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/learn/regress"
)

// A hypothesis is a loop whose structure is chosen, and whose step is a function still to be learned.
type hypothesis struct {
	links   []regress.Link // those worth trying, if not just the identity
	problem func(link regress.Link, items int) *regress.Problem
	with    func(step regress.Function) network

	step regress.Function // the best so far
	loss float64          // with that
}

// linked returns the network whose step is f, learned under a link.
func (h *hypothesis) linked(f regress.Function, link regress.Link) network {
	f.Link = link
	return h.with(f)
}

// screen gives each hypothesis the best linear step, and scores it on a glimpse. It offers the best.
func (s *selection) screen(list []hypothesis) []hypothesis {
	for i := range list {
		h := &list[i]
		if h.loss = math.Inf(1); s.finished() {
			continue
		}
		if h.links == nil {
			h.links = []regress.Link{regress.Identity}
		}
		h.step = h.problem(h.links[0], screenItems).Linear()
		h.step.Link = h.links[0]
		h.loss = s.judge.score(s.effort.ctx, h.with(h.step), s.glimpse).loss
	}
	if sortByLoss(list); len(list) > 0 && !math.IsInf(list[0].loss, 1) {
		s.consider(list[0].with(list[0].step)) // even if it is exact, a formula will be shorter
	}
	return list
}

func sortByLoss(list []hypothesis) {
	copy(list, sortedBy(list, func(h hypothesis) float64 { return h.loss }))
}

// finalists is how many hypotheses get a formula.
const finalists = 3

// learnFormulas gives the best hypotheses a formula, and leaves the list in order of validation loss.
func (s *selection) learnFormulas(list []hypothesis) {
	sortByLoss(list)
	bestFormula := s.leader().loss
	for i := range list {
		h := &list[i]
		if h.loss = math.Inf(1); i >= finalists {
			continue
		}
		for j, link := range h.links {
			if s.finished() {
				return
			}
			full, brief := h.problem(link, formulaItems).Formula()
			s.offer(h.linked(brief, link))
			if c := s.offer(h.linked(full, link)); c.loss < h.loss {
				h.step, h.loss = full, c.loss
				h.step.Link = link
			}
			if j == 0 && h.loss <= bestFormula { // a small network takes less time than a formula, and is the surer way to precision
				s.learnNetwork(*h, designs[0])
			}
			if bestFormula = min(bestFormula, h.loss); h.loss > hopeless*bestFormula { // no link will make up for that
				break
			}
		}
	}
	sortByLoss(list)
}

// A loop whose loss is hopeless times the best formula's is not worked on further. Nor is one that has more than unpromising
// times the constant answer's, as it explains little.
const hopeless, unpromising = 3, 0.8

// A design is one way to start a network.
type design struct {
	units     int
	flat      bool         // it starts from a linear function, and not from the formula
	link      regress.Link // of a flat one
	allInputs bool         // the formula may have missed one that matters
}

var designs = []design{
	{units: 10},
	{units: 16, flat: true},
	{units: 16, flat: true, link: regress.Exponential},
	{units: 24},
	{units: 16, flat: true, allInputs: true},
	{units: 32, flat: true},
	{units: 32, flat: true, link: regress.Exponential},
}

// learnNetworks gives the step of the best hypothesis a network of each design, until one is nearly always right.
func (s *selection) learnNetworks(list []hypothesis) {
	for i, d := range designs {
		if len(list) == 0 || i > 1 && s.leader().right >= exactShare {
			return
		}
		s.learnNetwork(list[0], d)
	}
}

func (s *selection) learnNetwork(h hypothesis, d design) {
	link, start := h.step.Link, h.step
	if d.flat {
		link = d.link
	}
	if s.finished() || h.loss > unpromising*s.best[constantName].loss || !slices.Contains(h.links, link) {
		return
	}
	p := h.problem(link, networkItems)
	if d.flat {
		start = p.Flattened(start)
	}
	for step := range p.Network(start, d.units, d.allInputs, s.rng) {
		if s.offer(h.linked(step, link)); s.finished() {
			return
		}
	}
}
