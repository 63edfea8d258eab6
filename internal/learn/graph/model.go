package graph

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/learn/regress"
)

// A network answers graphs. Many goroutines may use one at once, each on its own samples.
type network interface {
	// answer returns a graph's answers before rounding. They may be wrong if ctx has ended.
	answer(ctx context.Context, s *sample) []float64

	// describe says what algorithm the network is, or is empty if it cannot.
	describe(e *encoding) string

	// functions returns the learned steps of a loop, of which some may be nil.
	functions() []*regress.Function

	linking() linking
	record(u *usage)

	// check reports a network, read from a file, that cannot answer graphs of this encoding.
	check(e *encoding) error
}

var errStructure = errors.New("its structure is unknown, or does not suit its answers")

func nameOf(net network) string {
	switch net.(type) {
	case *relaxation:
		return Relaxation
	case *frontier:
		return Frontier
	case *greedy:
		return Greedy
	case *passing:
		return MessagePassing
	}
	return constantName
}

// isWorded reports whether net is a loop whose description leaves nothing out.
func isWorded(net network) bool {
	return net.functions() != nil && !slices.ContainsFunc(net.functions(), func(f *regress.Function) bool { return f != nil && !f.IsBrief() })
}

func usesOf(f *regress.Function) []int {
	if f == nil {
		return nil
	}
	return f.Uses()
}

func checkFunction(f *regress.Function, width int) error {
	if f == nil {
		return nil
	}
	return f.Check(width)
}

// A constant gives every node, edge or graph one answer. As parents, it gives each node itself.
type constant struct {
	Answer *float64 `json:"answer"` // nil is null
}

// nullable returns nil for NaN, which JSON cannot hold.
func nullable(v float64) *float64 {
	if math.IsNaN(v) {
		return nil
	}
	return &v
}

func orNull(v *float64) float64 {
	if v == nil {
		return math.NaN()
	}
	return *v
}

func (c *constant) answer(_ context.Context, s *sample) []float64 {
	if s.Kind == graphfile.Parents {
		return parentsOf(nil, slices.Repeat([]int32{none}, s.size()))
	}
	return slices.Repeat([]float64{orNull(c.Answer)}, s.Kind.Count(s.Graph))
}

func (*constant) describe(*encoding) string      { return "" }
func (*constant) functions() []*regress.Function { return nil }
func (*constant) linking() linking               { return forward }
func (*constant) record(*usage)                  {}
func (*constant) check(*encoding) error          { return nil }

// A Model is a trained network, with the features that it takes. Many goroutines may use it at once.
type Model struct {
	encoding *encoding
	rounding rounding
	net      network
}

// Schema describes the graphs that the model answers.
func (m *Model) Schema() graphfile.Schema { return m.encoding.Schema }

// Network returns one of [Networks], or "constant".
func (m *Model) Network() string { return nameOf(m.net) }

// Ignores reports whether the model does without a feature of the nodes, or of the edges.
func (m *Model) Ignores(ofEdges bool, feature int) bool {
	u := m.encoding.usageOf(m.net)
	if ofEdges {
		return !u.ofEdges[feature]
	}
	return !u.ofNodes[feature]
}

// Predict returns the answers for each graph, which must follow the model's schema. NaN stands for null.
func (m *Model) Predict(ctx context.Context, graphs []graphfile.Graph) ([][]float64, error) {
	for i, g := range graphs {
		if len(g.Objects) > maxPaired && m.net.linking() == allPairs {
			return nil, fmt.Errorf("graph %d has %d nodes, and this model (%s) takes at most %d, since it learned without edges and joins every pair",
				i+1, len(g.Objects), m.Network(), maxPaired)
		}
	}
	answers := make([][]float64, len(graphs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, g := range graphs {
		group.Go(func() error {
			if ctx.Err() == nil {
				answers[i] = m.rounding.apply(m.net.answer(ctx, m.encoding.sample(g)))
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return answers, nil
}
