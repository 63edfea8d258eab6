package graph

import (
	"context"
	"slices"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/learn/regress"
	"github.com/likewise/likewise/internal/nn"
)

// A passing is a message-passing network with max aggregation. It is given no algorithm's structure.
//
// In each round, a node receives a message from each neighbour and from itself: a linear function of the sender's state
// plus an MLP of the edge. It keeps their greatest, column by column. An MLP of that, its own state and its inputs gives
// its next state. All rounds share their weights.
type passing struct {
	Links linking `json:"links"` // from each receiver to its senders

	// Inputs are standardised: those of nodes, and then those of edges.
	Means  []float64 `json:"means"`
	Scales []float64 `json:"scales"`

	// An answer is one of Classes, or else Mean + Spread × the output.
	Classes []float64 `json:"classes,omitempty"`
	Mean    float64   `json:"mean"`
	Spread  float64   `json:"spread"`

	Weights []byte `json:"weights"` // a safetensors file

	params                 nn.Params
	embed, send            nn.Dense
	edge, update, readHead nn.MLP
}

const (
	stateWidth = 32 // one strip of the gather kernel

	// rounds is also the most edges across which a node can learn anything. Few paths among 16 nodes are longer.
	rounds = 8

	// The inputs of a message's edge end with whether it enters the receiver, leaves it, or stands for the node itself.
	directions = 3
)

// declare makes the layers, with weights of zero.
func (p *passing) declare(e *encoding) {
	p.params = nn.Params{}
	p.embed = p.params.Dense("embed", len(e.nodes)+1, stateWidth) // the extra input is 1, for nodes without features
	p.edge = p.params.MLP("edge", len(e.edges)+directions, stateWidth, stateWidth)
	p.send = p.params.Dense("send", stateWidth, stateWidth)
	p.update = p.params.MLP("update", 3*stateWidth, stateWidth, stateWidth)
	read := map[graphfile.Kind]int{graphfile.OfNodes: 1, graphfile.OfGraph: 2, graphfile.OfEdges: 3, graphfile.Parents: 3}[e.Kind]
	p.readHead = p.params.MLP("head", read*stateWidth, stateWidth, max(len(p.Classes), 1))
}

// A batch is some nodes, of one or more graphs, with the messages that they receive.
type batch struct {
	nodes, edges nn.Matrix // inputs: of the nodes, and of the messages' edges
	senders      []int     // of each message, as rows among all nodes
	ends         []int     // of each node's messages, of which the first is its own
	entering     []int32   // for each message, its edge if that enters the receiver, or else none
}

func (b *batch) reset(e *encoding) {
	*b = batch{
		nn.Matrix{Cols: len(e.nodes) + 1, Data: b.nodes.Data[:0]}, nn.Matrix{Cols: len(e.edges) + directions, Data: b.edges.Data[:0]},
		b.senders[:0], b.ends[:0], b.entering[:0],
	}
}

// clone returns a copy without spare capacity.
func (b batch) clone() batch {
	b.nodes.Data, b.edges.Data = slices.Clone(b.nodes.Data), slices.Clone(b.edges.Data)
	b.senders, b.ends, b.entering = slices.Clone(b.senders), slices.Clone(b.ends), slices.Clone(b.entering)
	return b
}

// receivers returns the row, among the batch's, of the node that receives each message.
func (b *batch) receivers() (rows []int) {
	for node, end := range b.ends {
		for len(rows) < end {
			rows = append(rows, node)
		}
	}
	return rows
}

// add adds a range of a graph's nodes to a batch. Among all nodes, the graph's start at row first.
func (p *passing) add(b *batch, s *sample, from, to, first int) {
	adjacent := s.linked(p.Links)
	standardise := func(m *nn.Matrix, inputs []input, features []float64, offset int) {
		for i, in := range inputs {
			m.Data = append(m.Data, float32((in.of(features)-p.Means[offset+i])*p.Scales[offset+i]))
		}
	}
	message := func(a arc) {
		enters := a.edge != none && s.edge(int(a.edge)).to == a.from
		if a.edge == none {
			b.edges.Data = append(b.edges.Data, make([]float32, len(s.edges))...)
		} else {
			standardise(&b.edges, s.edges, s.Edges[a.edge][graphfile.Ends:], len(s.nodes))
		}
		b.edges.Data = append(b.edges.Data, float32(indicator(enters)), float32(indicator(!enters && a.edge != none)), float32(indicator(a.from == a.to && a.edge == none)))
		if !enters {
			a.edge = none
		}
		b.senders, b.entering = append(b.senders, first+int(a.to)), append(b.entering, a.edge)
	}
	for node := int32(from); node < int32(to); node++ {
		standardise(&b.nodes, s.nodes, s.Objects[node], 0)
		b.nodes.Data = append(b.nodes.Data, 1)
		message(arc{node, node, none})
		for i, end := adjacent.leaving(node); i < end; i++ {
			message(adjacent.arcs[i])
		}
		b.ends = append(b.ends, len(b.senders))
	}
	b.nodes.Rows, b.edges.Rows = len(b.ends), len(b.senders)
}

// encode returns what every round needs of a batch: its nodes' embeddings, and its edges'.
func (p *passing) encode(t *nn.Tape, b *batch) (nodes, edges *nn.Value) {
	return t.Dense(t.Const(b.nodes), p.embed, nn.Linear), t.MLP(t.Const(b.edges), p.edge)
}

// round returns the next states of a batch's nodes, given what all nodes send.
func (p *passing) round(t *nn.Tape, b *batch, nodes, edges, states, sent *nn.Value) *nn.Value {
	received := t.GatherMax(sent, edges, b.senders, b.ends)
	return t.Normalize(t.MLP(t.Concat(t.Concat(nodes, states), received), p.update))
}

// readMessages returns the head's outputs for each message, given the states of the batch's nodes and of all nodes.
func (p *passing) readMessages(t *nn.Tape, b *batch, edges, states, all *nn.Value) *nn.Value {
	return t.MLP(t.Concat(t.Concat(t.Gather(states, b.receivers()), t.Gather(all, b.senders)), edges), p.readHead)
}

// readGraphs returns the head's outputs for each group of nodes.
func (p *passing) readGraphs(t *nn.Tape, states *nn.Value, ends []int) *nn.Value {
	const typicalNodes = 16 // keeps the sum near the size of the maximum
	return t.MLP(t.Concat(t.Pool(states, ends, nn.Max), t.Scale(t.Pool(states, ends, nn.Sum), 1.0/typicalNodes)), p.readHead)
}

// batchMessages is about how many messages are passed at once, so that their edges' embeddings stay in the cache.
const batchMessages = 2048

// A part is a batch of one graph's nodes, from the first on.
type part struct {
	batch
	first int
}

// partsOf divides a graph's nodes into batches.
func (p *passing) partsOf(s *sample) (parts []part) {
	starts := s.linked(p.Links).starts
	var b batch
	for from, to := 0, 0; from < s.size(); from = to {
		for to < s.size() && int(starts[to]-starts[from])+to-from < batchMessages {
			to++
		}
		b.reset(s.encoding)
		p.add(&b, s, from, to, 0)
		parts = append(parts, part{b.clone(), from})
	}
	return parts
}

// eachPart calls do for each part, with an empty tape, and on all cores if there are many.
func eachPart(ctx context.Context, parts []part, do func(t *nn.Tape, b *batch, from, to int)) {
	inParallel(len(parts), leastRows/batchMessages, func(from, to int) {
		for _, part := range parts[from:to] {
			if ctx.Err() == nil {
				nn.Infer(func(t *nn.Tape) *nn.Value {
					do(t, &part.batch, part.first, part.first+len(part.ends))
					return t.Input(0, 0)
				})
			}
		}
	})
}

func rowsOf(m nn.Matrix, from, to int) nn.Matrix {
	return nn.Matrix{Rows: to - from, Cols: m.Cols, Data: m.Data[from*m.Cols : to*m.Cols]}
}

// states runs the rounds. It keeps three embeddings for each node, and none for an edge.
func (p *passing) states(ctx context.Context, s *sample, parts []part) nn.Matrix {
	states, sent, next := nn.NewMatrix(s.size(), stateWidth), nn.NewMatrix(s.size(), stateWidth), nn.NewMatrix(s.size(), stateWidth)
	for round := range rounds + 1 {
		eachPart(ctx, parts, func(t *nn.Tape, b *batch, from, to int) {
			own := rowsOf(states, from, to)
			nodes, edges := p.encode(t, b)
			if round > 0 {
				nodes = p.round(t, b, nodes, edges, t.Const(own), t.Const(sent))
			}
			copy(own.Data, nodes.Data)
			copy(rowsOf(next, from, to).Data, t.Dense(nodes, p.send, nn.Linear).Data)
		})
		sent, next = next, sent
	}
	return states
}

func (p *passing) answer(ctx context.Context, s *sample) []float64 {
	parts := p.partsOf(s)
	states, answers := p.states(ctx, s, parts), make([]float64, s.Kind.Count(s.Graph))
	if s.Kind == graphfile.OfGraph {
		answers[0] = p.decode(nn.Infer(func(t *nn.Tape) *nn.Value { return p.readGraphs(t, t.Const(states), []int{s.size()}) }).Data)
		return answers
	}
	eachPart(ctx, parts, func(t *nn.Tape, b *batch, from, to int) {
		own := t.Const(rowsOf(states, from, to))
		if s.Kind == graphfile.OfNodes {
			outputs := t.MLP(own, p.readHead)
			for i := range outputs.Rows {
				answers[from+i] = p.decode(outputs.Row(i))
			}
			return
		}
		_, edges := p.encode(t, b)
		outputs := p.readMessages(t, b, edges, own, t.Const(states))
		for i, edge := range b.entering {
			if s.Kind == graphfile.OfEdges && edge != none {
				answers[edge] = p.decode(outputs.Row(i))
			}
		}
		for i, first := 0, 0; s.Kind == graphfile.Parents && i < len(b.ends); i, first = i+1, b.ends[i] {
			answers[from+i] = float64(b.senders[first+nn.Argmax(outputs.Data[first:b.ends[i]])])
		}
	})
	return answers
}

func (p *passing) decode(outputs []float32) float64 {
	if len(p.Classes) > 0 {
		return p.Classes[nn.Argmax(outputs)]
	}
	return p.Mean + p.Spread*float64(outputs[0])
}

func (*passing) describe(*encoding) string      { return "" }
func (*passing) functions() []*regress.Function { return nil }
func (p *passing) linking() linking             { return p.Links }

func (p *passing) record(u *usage) {
	for i, scale := range p.Scales {
		switch {
		case scale == 0:
		case i < len(u.nodes):
			u.nodeInputs(i)
		default:
			u.arcInputs(i - len(u.nodes))
		}
	}
}

// check also makes the layers, and loads their weights.
func (p *passing) check(e *encoding) error {
	inputs := len(e.nodes) + len(e.edges)
	if p.Links.check() != nil || len(p.Means) != inputs || len(p.Scales) != inputs || len(p.Classes) > setfile.MaxCategories ||
		e.Kind == graphfile.Parents && p.Classes != nil {
		return errStructure
	}
	weights, err := nn.Unmarshal(p.Weights)
	if err != nil {
		return err
	}
	p.declare(e)
	return weights.Load(&p.params)
}
