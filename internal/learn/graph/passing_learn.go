package graph

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
)

const (
	// A step trains on this many shards, each of about shardMessages messages: some 8 graphs of 16 nodes.
	shards, shardMessages = 2, 600

	// maxTrained is the most messages of a graph that is trained on. A step on two such takes about 300 MB.
	maxTrained = 40_000

	peakRate = 0.004

	// checks is how often the network is scored in the course of training.
	checks = 10
)

// newPassing returns a network whose weights are still to be drawn.
func (s *selection) newPassing() *passing {
	p := &passing{Links: bothWays, Mean: s.judge.mean, Spread: s.judge.spread}
	if s.linkings[0] == allPairs {
		p.Links = allPairs
	} else if s.symmetric {
		p.Links = backward
	}
	if j := s.judge; s.Kind != graphfile.Parents && len(j.levels) > 1 && (j.named || j.whole && len(j.levels) <= maxClasses) {
		p.Classes = j.levels
	}
	describe := func(inputs []input, rows func(*sample) [][]float64, skip int) {
		for _, in := range inputs {
			var values []float64
			for _, g := range s.review {
				values = append(values, mapSlice(rows(g), func(row []float64) float64 { return in.of(row[skip:]) })...)
			}
			if mean, deviation := stat.PopMeanStdDev(values, nil); deviation > 1e-9*math.Abs(mean) {
				p.Means, p.Scales = append(p.Means, mean), append(p.Scales, 1/deviation)
			} else {
				p.Means, p.Scales = append(p.Means, 0), append(p.Scales, 0)
			}
		}
	}
	describe(s.nodes, func(g *sample) [][]float64 { return g.Objects }, 0)
	describe(s.edges, func(g *sample) [][]float64 { return g.Edges }, graphfile.Ends)
	p.declare(s.encoding)
	return p
}

// A shard is a batch of whole graphs, with their answers.
type shard struct {
	batch
	graphEnds []int
	rows      []int     // the outputs that have an answer; for parents, each node's message from its own
	answers   []float64 // of those rows
}

func (p *passing) fill(sh *shard, e *encoding, next func() *sample) {
	sh.reset(e)
	sh.graphEnds, sh.rows, sh.answers = sh.graphEnds[:0], sh.rows[:0], sh.answers[:0]
	known := func(row int, answer float64) {
		if !math.IsNaN(answer) {
			sh.rows, sh.answers = append(sh.rows, row), append(sh.answers, answer)
		}
	}
	for len(sh.senders) < shardMessages {
		g, first, message := next(), len(sh.ends), len(sh.senders)
		p.add(&sh.batch, g, 0, g.size(), first)
		switch e.Kind {
		case graphfile.OfGraph:
			known(len(sh.graphEnds), g.Answers[0])
		case graphfile.OfNodes:
			for node, answer := range g.Answers {
				known(first+node, answer)
			}
		case graphfile.OfEdges:
			for ; message < len(sh.senders); message++ {
				if edge := sh.entering[message]; edge != none {
					known(message, g.Answers[edge])
				}
			}
		case graphfile.Parents: // one that is no neighbour cannot be learned, and the node itself stands in
			for node, parent := range g.Answers {
				end := sh.ends[first+node]
				known(message+max(slices.Index(sh.senders[message:end], first+int(parent)), 0), parent)
				message = end
			}
		}
		sh.graphEnds = append(sh.graphEnds, len(sh.ends))
	}
}

func (p *passing) loss(t *nn.Tape, sh *shard, kind graphfile.Kind) *nn.Value {
	nodes, edges := p.encode(t, &sh.batch)
	states := nodes
	for range rounds {
		states = p.round(t, &sh.batch, nodes, edges, states, t.Dense(states, p.send, nn.Linear))
	}
	var outputs *nn.Value
	switch kind {
	case graphfile.OfGraph:
		outputs = p.readGraphs(t, states, sh.graphEnds)
	case graphfile.OfNodes:
		outputs = t.MLP(states, p.readHead)
	default:
		outputs = p.readMessages(t, &sh.batch, edges, states, states)
	}
	if kind == graphfile.Parents {
		return t.ChoiceCrossEntropy(outputs, sh.ends, sh.rows)
	}
	if outputs = t.Gather(outputs, sh.rows); p.Classes != nil {
		return t.CrossEntropy(outputs, mapSlice(sh.answers, func(y float64) int { return slices.Index(p.Classes, y) }))
	}
	targets := mapSlice(sh.answers, func(y float64) float32 { return float32((y - p.Mean) / p.Spread) })
	return t.AbsoluteError(outputs, nn.Matrix{Rows: len(targets), Cols: 1, Data: targets})
}

// learnPassing trains the message-passing network for as long as the effort lasts, and offers it at intervals.
func (s *selection) learnPassing(used func() float64) {
	p := s.newPassing()
	p.params.Init(s.rng)
	graphs := slices.DeleteFunc(slices.Clone(s.train), func(g *sample) bool { return g.size()+2*g.edgeCount() > maxTrained })
	if len(graphs) == 0 {
		return
	}
	var parts [shards]shard
	trainer := nn.NewTrainer(&p.params)
	trainer.Clip, trainer.Decay = 1, 0.01
	loss := func(t *nn.Tape, i int) *nn.Value { return p.loss(t, &parts[i], s.Kind) }
	for checked := 0; !s.solved && s.effort.spend(); {
		for i := range parts {
			p.fill(&parts[i], s.encoding, func() *sample { return graphs[s.rng.IntN(len(graphs))] })
		}
		const ticks = 10_000 // the schedule's steps, which follow the effort
		if sgd.Check(trainer.Step(nn.Cosine(peakRate, int(used()*ticks), ticks), shards, loss)) != nil {
			return
		}
		if due := int(used() * checks); due > checked && due < checks {
			checked = due
			s.offerCopy(p)
		}
	}
	s.offerCopy(p)
}

// offerCopy offers the network as it is now, by way of the form in which a file holds it.
func (s *selection) offerCopy(p *passing) {
	frozen := *p
	var err error
	if frozen.Weights, err = nn.Marshal(nil, &p.params); err == nil && frozen.check(s.encoding) == nil {
		s.offer(&frozen)
	}
}
