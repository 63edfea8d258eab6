package align

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/learn/fit"
	"github.com/likewise/likewise/internal/learn/graph"
)

// A Graph is some nodes, the edges between them, and its answers.
// A feature is NaN where a number is blank, or a category is none of the known ones.
type Graph struct {
	Objects [][]float64 // each node's features

	// Edges has, for each, the index of the node that it leaves, that of the one it enters,
	// and then its features. An undirected edge is listed in both directions.
	Edges [][]float64

	// Answers are as [Data.AnswerKey] says. NaN means that there is none, as for a node that no path reaches.
	Answers []float64

	// Names has the nodes' names, if [Read] read them from a table. Nothing is learned from them.
	Names []string
}

// GraphNetworks is [Networks] for graphs.
func GraphNetworks() []string { return graph.Networks() }

// readGraphs reads graphs, if the options, the model or the text say that r holds them. Otherwise it returns nil, and a
// reader of all that r held.
func readGraphs(r io.Reader, name string, o ReadOptions, common setfile.Options, m *Model) (*Data, io.Reader, error) {
	options := graphfile.Options{Options: common}
	switch {
	case m != nil && m.graph != nil:
		options.Known, options.Unused = new(m.graph.Schema()), m.graph.Ignores
	case m != nil && o.Edges != nil:
		return nil, nil, errors.New("the model is of sets, which have no edges")
	case m != nil:
		return nil, r, nil
	}
	var d *graphfile.Data
	var err error
	if o.Edges != nil {
		d, err = graphfile.ReadTables(graphfile.File{Reader: r, Name: name}, graphfile.File{Reader: o.Edges, Name: cmp.Or(o.EdgesName, "edges")}, options)
	} else {
		if m == nil {
			var head bytes.Buffer
			isGraphs := graphfile.IsJSON(io.TeeReader(r, &head), common.Encoding)
			if r = io.MultiReader(&head, r); !isGraphs {
				return nil, r, nil
			}
		}
		d, err = graphfile.ReadJSON(r, name, options)
	}
	if err != nil {
		return nil, nil, err
	}
	return &Data{
		Graphs:       convert(d.Graphs, func(g graphfile.Graph) Graph { return Graph(g) }),
		AnswerKey:    string(d.Kind),
		Features:     convert(d.Nodes, publicGraphColumn),
		EdgeFeatures: convert(d.Edges, publicGraphColumn),
		Answer:       publicGraphColumn(d.Answer),
		Summary:      d.Summary,
		Notes:        d.Notes,
		IDs:          d.IDs,
		read:         d.Schema,
	}, nil, nil
}

func publicGraphColumn(c graphfile.Column) Column { return publicColumn(c.Column) }

func internalGraphs(graphs []Graph) []graphfile.Graph {
	return convert(graphs, func(g Graph) graphfile.Graph { return graphfile.Graph(g) })
}

// graphColumns returns columns with the units and orders of dates that they were read in, or if there are none, the given number of plain ones.
func graphColumns(columns []Column, read []graphfile.Column, count int) []graphfile.Column {
	if len(columns) == 0 {
		return make([]graphfile.Column, max(count, 0))
	}
	return convert(columns, func(c Column) graphfile.Column {
		out := graphfile.Column{Column: c.internal()}
		if i := slices.IndexFunc(read, func(r graphfile.Column) bool { return r.Name == c.Name }); i >= 0 {
			out.Unit, out.Dates = read[i].Unit, read[i].Dates
		}
		return out
	})
}

func (d *Data) fitGraphs(ctx context.Context, s fit.Settings) (*Result, error) {
	if len(d.Sets) > 0 {
		return nil, errors.New("the data has both sets and graphs")
	}
	kind := graphfile.Kind(cmp.Or(d.AnswerKey, string(graphfile.OfGraph)))
	if !slices.Contains(graphfile.Kinds, kind) {
		return nil, fmt.Errorf("the answers' key is %q, and not one of %q", kind, graphfile.Kinds)
	}
	if n := len(d.Answer.Categories); n > setfile.MaxCategories || n > 0 && kind == graphfile.Parents {
		return nil, fmt.Errorf("the answer has %d categories; the limit is %d, and parents have none", n, setfile.MaxCategories)
	}
	var nodeFeatures, edgeFeatures int
	for _, g := range slices.Backward(d.Graphs) {
		if len(g.Objects) > 0 {
			nodeFeatures = len(g.Objects[0])
		}
		if len(g.Edges) > 0 {
			edgeFeatures = len(g.Edges[0]) - graphfile.Ends
		}
	}
	data := &graphfile.Data{Graphs: internalGraphs(d.Graphs), Schema: graphfile.Schema{
		Kind:   kind,
		Nodes:  graphColumns(d.Features, d.read.Nodes, nodeFeatures),
		Edges:  graphColumns(d.EdgeFeatures, d.read.Edges, edgeFeatures),
		Answer: graphfile.Column{Column: d.Answer.internal()},
	}}
	if err := data.Check(data.Graphs, true); err != nil {
		return nil, err
	}
	m, r, err := graph.Select(ctx, data, s)
	if err != nil {
		return nil, err
	}
	return publicResult(&Model{graph: m}, r), nil
}

// AnswerKey returns the [Data.AnswerKey] of a model of graphs, and "" for one of sets.
func (m *Model) AnswerKey() string {
	if m.graph == nil {
		return ""
	}
	return string(m.graph.Schema().Kind)
}

// EdgeFeatures describes the numbers of an edge that follow its two nodes.
func (m *Model) EdgeFeatures() []Column {
	if m.graph == nil {
		return nil
	}
	return convert(m.graph.Schema().Edges, publicGraphColumn)
}

var errOfGraphs = errors.New("the model is of graphs, so use PredictGraphs")

// PredictGraphs returns the answers for each graph, whose own Answers it ignores. They are rounded as by [Model.Predict].
func (m *Model) PredictGraphs(ctx context.Context, graphs []Graph) ([][]float64, error) {
	if m.graph == nil {
		return nil, errors.New("the model is of sets, so use Predict")
	}
	list := internalGraphs(graphs)
	if err := m.graph.Schema().Check(list, false); err != nil {
		return nil, err
	}
	return m.graph.Predict(ctx, list)
}
