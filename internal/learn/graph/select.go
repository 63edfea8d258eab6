package graph

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/learn/fit"
)

// The names of the networks.
const (
	Relaxation     = "relaxation"
	Frontier       = "frontier"
	Greedy         = "greedy"
	MessagePassing = "message-passing"

	constantName = "constant"
)

// Networks returns the names of the networks that [Select] tries.
func Networks() []string { return []string{Relaxation, Frontier, Greedy, MessagePassing} }

const (
	// minGraphs is the fewest that leave some to train on, some to choose by and some to test on.
	minGraphs = 5

	// heldPercent of the graphs choose the model, and as many more test it; but of each no more than have heldRows nodes
	// and edges, which take a few hundredths of a second to answer.
	heldPercent = 15
	heldRows    = 50_000

	// A glimpse is the first training graphs, up to so many nodes and edges: enough to rule most candidates out. A review
	// is enough to choose among the rest.
	glimpseRows, reviewRows = 1000, 30_000

	// The items, such as arcs, from which a step is learned: as a linear function to screen structures, as a formula,
	// and as a network. The last has some 200 weights, and gets about 20 equations for each.
	screenItems, formulaItems, networkItems = 2000, 6000, 16_000
)

// ErrUnsuited means that the one network that was asked for has no candidate.
var ErrUnsuited = errors.New("can give these answers, or the budget was too small to find one")

// A selection is one run of [Select].
type selection struct {
	fit.Settings
	*encoding
	effort *effort
	rng    *rand.Rand
	judge  *judge

	train, validation, test []*sample
	glimpse, review         []*sample // the first of train

	twoWay, symmetric             bool // every edge has a reverse; and that has the same features
	linkings                      []linking
	markers                       []marker
	varyingOnNodes, varyingOnArcs []int // inputs

	best   map[string]candidate // by the network's name
	worded candidate            // the best that can be put into words in full
	solved bool                 // the winner is exact, so the search is over
	winner network
}

// A candidate is a network, and its score on the validation graphs.
type candidate struct {
	network
	score
}

// Select learns each kind of network from d, and returns the best on validation data. It stops as soon as one is exact.
// If ctx ends first, it returns the best so far, or the context's error if there is none.
//
// The result is as for sets, but has no model of its own. Its shares and errors are over all the answers of the graphs.
// An answer is right if it is exact, or if it is no whole number and within [Tolerance].
func Select(ctx context.Context, d *graphfile.Data, settings fit.Settings) (*Model, *fit.Result, error) {
	start := time.Now()
	s, err := newSelection(d, settings)
	if err != nil {
		return nil, nil, err
	}
	s.effort = &effort{ctx: ctx, counted: s.Steps > 0, steps: s.Steps}
	if s.Budget > 0 {
		s.effort.deadline = start.Add(s.Budget - s.Budget/20) // the rest is for testing and saving
	}
	s.offer(&constant{nullable(s.judge.constant)})
	if s.Network != "" {
		s.solved = false
	}
	s.search()
	if len(s.best) == 1 && ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	if s.Network != "" && s.bestNamed(s.Network) == nil {
		return nil, nil, fmt.Errorf("no %s network %w (leave out --network)", s.Network, ErrUnsuited)
	}
	m, r := s.result()
	return m, r, nil
}

func newSelection(d *graphfile.Data, settings fit.Settings) (*selection, error) {
	if settings.Network != "" && !slices.Contains(Networks(), settings.Network) {
		return nil, fmt.Errorf("%q is no network for graphs (use %s, %s, %s or %s)", settings.Network, Relaxation, Frontier, Greedy, MessagePassing)
	}
	s := &selection{Settings: settings, encoding: newEncoding(d.Schema, imputationsOf(d)), rng: rand.New(rand.NewPCG(settings.Seed, 0)), best: make(map[string]candidate)}
	samples := slices.DeleteFunc(mapSlice(d.Graphs, s.sample), func(g *sample) bool { return g.size() == 0 || len(g.Answers) == 0 })
	if len(samples) < minGraphs {
		return nil, fmt.Errorf("%d graphs are too few to learn from (give at least %d that are not empty, and better hundreds of small ones)", len(samples), minGraphs)
	}
	s.rng.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	held := max(len(samples)*heldPercent/100, 1)
	s.validation = firstOf(samples[:held], heldRows)
	s.test = firstOf(samples[len(s.validation):][:held], heldRows)
	s.train = samples[len(s.validation)+len(s.test):]
	s.glimpse, s.review = firstOf(s.train, glimpseRows), firstOf(s.train, reviewRows)
	s.judge, s.markers = newJudge(s.Schema, s.train), markersOf(s.review)
	s.chooseLinkings(samples)
	s.varyingOnNodes = varying(s.review, (*sample).size, (*sample).appendNode)
	s.varyingOnArcs = varying(s.review, (*sample).edgeCount, func(g *sample, row []float64, i int) []float64 { return g.appendArc(row, g.edge(i)) })
	if slices.Contains(s.linkings, allPairs) {
		for _, end := range []int{0, 1} {
			s.varyingOnArcs = append(s.varyingOnArcs, mapSlice(s.varyingOnNodes, func(i int) int { return s.arcPairs()[i][end] })...)
		}
	}
	return s, nil
}

// firstOf returns the first graphs that together have about the given number of nodes and edges, and at least one.
func firstOf(samples []*sample, rows int) []*sample {
	for i, g := range samples {
		if rows -= g.size() + g.edgeCount(); rows <= 0 {
			return samples[:i+1]
		}
	}
	return samples
}

func (s *selection) chooseLinkings(all []*sample) {
	edges := 0
	s.twoWay, s.symmetric = true, true
	for _, g := range s.review {
		edges += g.edgeCount()
		for edge := range int32(g.edgeCount()) {
			twin, alike := g.twinOf(edge)
			s.twoWay, s.symmetric = s.twoWay && twin != none, s.symmetric && alike
		}
	}
	switch {
	case !s.twoWay:
		s.linkings = []linking{forward, backward, bothWays}
	case !s.symmetric:
		s.linkings = []linking{forward, backward}
	case edges > 0 || s.Kind == graphfile.OfEdges || slices.ContainsFunc(all, func(g *sample) bool { return g.size() > maxPaired/10 }):
		s.linkings = []linking{forward}
	default:
		s.linkings = []linking{allPairs}
	}
}

// varying returns the inputs that are not the same in all rows of all graphs.
func varying(samples []*sample, rows func(*sample) int, appendRow func(*sample, []float64, int) []float64) (inputs []int) {
	var first, row []float64
	for _, g := range samples {
		for i := range rows(g) {
			if row = appendRow(g, row[:0], i); first == nil {
				first = slices.Clone(row)
			}
			for input, v := range row {
				if v != first[input] && !slices.Contains(inputs, input) {
					inputs = append(inputs, input)
				}
			}
		}
	}
	slices.Sort(inputs)
	return inputs
}

func (s *selection) finished() bool { return s.solved || s.effort.spent() }

func (s *selection) wants(name string) bool {
	return !s.finished() && (s.Network == "" || s.Network == name)
}

// search tries the candidates, the cheapest first. The message-passing network gets what the loops leave, and at least
// a quarter.
func (s *selection) search() {
	loops, passing := 0.75, 1.0
	if s.Network != "" {
		loops = 1
	}
	s.effort.within(loops, func(func() float64) { s.searchLoops() })
	if s.wants(MessagePassing) {
		if s.leader().right > nearlyRight && s.Network == "" {
			passing = 0.1
		}
		s.effort.within(passing, s.learnPassing)
	}
}

func (s *selection) searchLoops() {
	// Trying structures takes milliseconds on small graphs. On large ones, it must leave time to learn their steps.
	briefly := func(name string, do func()) {
		if s.wants(name) {
			s.effort.within(1.0/3, func(func() float64) { do() })
		}
	}
	var hypotheses []hypothesis
	add := func(name string, list func() []hypothesis) {
		var more []hypothesis
		briefly(name, func() { more = list() })
		briefly(name, func() { hypotheses = append(hypotheses, s.screen(more)...) })
	}
	briefly(Greedy, s.simpleGreedies)
	briefly(Frontier, s.simpleFrontiers)
	add(Relaxation, s.relaxations)
	add(Frontier, s.frontiers)
	add(Greedy, s.orderings)
	s.learnFormulas(hypotheses)
	if s.wants(Greedy) {
		s.learnGreedies()
	}
	s.learnNetworks(hypotheses)
}

// nearlyRight is the share of right answers that the message-passing network has little hope to beat.
const nearlyRight = 0.97

// margin is the share of the loss that a candidate must remove to replace an earlier, and so simpler, one.
const margin = 0.01

// consider scores a network on the validation graphs, and keeps it if it is the best of its name.
func (s *selection) consider(net network) candidate {
	c := candidate{net, s.judge.score(s.effort.ctx, net, s.validation)}
	if s.solved || s.effort.ctx.Err() != nil && len(s.best) > 0 {
		return c // it is too late, and its answers may have been cut short
	}
	improves := func(other candidate) bool { return other.network == nil || c.loss < (1-margin)*other.loss }
	if name := nameOf(net); improves(s.best[name]) {
		s.best[name] = c
	}
	if isWorded(net) && improves(s.worded) {
		s.worded = c
	}
	if s.Progress != nil {
		s.Progress(s.standing(s.leader()))
	}
	return c
}

// exactShare is the share of exact answers that ends the search. The rest may be ties that rounding broke.
const exactShare = 0.999

// isExact reports whether a network is exact on some graphs. Where one answer is very common, it must also make under a
// tenth of the errors that the constant does.
func (s *selection) isExact(net network, samples []*sample) bool {
	wrong := func(net network) float64 { return 1 - s.judge.score(s.effort.ctx, net, samples).exact }
	return wrong(net) <= min(1-exactShare, wrong(s.bestNamed(constantName))/10)+slack
}

// offer considers a network, and ends the search with it if it is exact on the validation graphs and in a review.
func (s *selection) offer(net network) candidate {
	c := s.consider(net)
	if !s.solved && c.exact >= exactShare && s.isExact(net, slices.Concat(s.validation, s.review)) {
		s.solved, s.best[nameOf(net)] = true, c
		if s.winner = net; isWorded(net) {
			s.worded = c
		}
	}
	return c
}

func (s *selection) bestNamed(name string) network { return s.best[name].network }

// ranking returns the best candidate of each name, the winner first.
func (s *selection) ranking() (list []candidate) {
	for _, name := range append([]string{constantName}, Networks()...) {
		if c, ok := s.best[name]; ok {
			list = append(list, c)
		}
	}
	return sortedBy(list, func(c candidate) float64 {
		if name := nameOf(c.network); name == s.Network || s.solved && c.network == s.winner {
			return -1
		}
		return c.loss
	})
}

func (s *selection) leader() candidate { return s.ranking()[0] }
