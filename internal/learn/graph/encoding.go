package graph

import (
	"fmt"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/format/graphfile"
)

// An input is one number that networks see: a numeric feature, whether that is blank, or whether a feature is of some category.
type input struct {
	feature int
	level   int     // the category, numeric or blank
	median  float64 // of a numeric one
	name    string
}

const (
	numeric = -1
	blank   = -2

	// maxLevels is the most categories that get an input each. A feature with more, such as a name, is not used.
	maxLevels = 32
)

// An imputation says what networks see where a numeric feature is blank.
type imputation struct {
	Median  float64 `json:"median,omitempty"`  // in place of the blank
	Flagged bool    `json:"flagged,omitempty"` // the feature had blanks to learn from, so another input marks them
}

// imputations has one for each feature. The zero value takes every blank as 0.
type imputations struct {
	Nodes []imputation `json:"nodes"`
	Edges []imputation `json:"edges"`
}

// medianRows is the most values that a median is taken of. It is then within a percentile of that of all.
const medianRows = 50_000

func imputationsOf(d *graphfile.Data) imputations {
	of := func(features, skip int, rows func(graphfile.Graph) [][]float64) []imputation {
		list, values := make([]imputation, features), make([][]float64, features)
		for _, g := range d.Graphs {
			for _, row := range rows(g) {
				for f, v := range row[skip:] {
					if math.IsNaN(v) {
						list[f].Flagged = true
					} else if len(values[f]) < medianRows {
						values[f] = append(values[f], v)
					}
				}
			}
		}
		for f, known := range values {
			if slices.Sort(known); known != nil {
				list[f].Median = known[len(known)/2]
			}
		}
		return list
	}
	return imputations{
		Nodes: of(len(d.Nodes), 0, func(g graphfile.Graph) [][]float64 { return g.Objects }),
		Edges: of(len(d.Edges), graphfile.Ends, func(g graphfile.Graph) [][]float64 { return g.Edges }),
	}
}

// An encoding turns features into inputs. Those of an arc are its edge's, then those of the node that it leaves, and
// then those of the node that it enters.
type encoding struct {
	graphfile.Schema
	blanks       imputations
	nodes, edges []input
}

func newEncoding(s graphfile.Schema, blanks imputations) *encoding {
	return &encoding{s, blanks, inputsOf(s.Nodes, blanks.Nodes, s.NodeName), inputsOf(s.Edges, blanks.Edges, s.EdgeName)}
}

func inputsOf(columns []graphfile.Column, blanks []imputation, name func(int) string) (inputs []input) {
	for f, c := range columns {
		var imputed imputation
		if f < len(blanks) {
			imputed = blanks[f]
		}
		switch {
		case c.Categories == nil:
			inputs = append(inputs, input{feature: f, level: numeric, median: imputed.Median, name: name(f)})
			if imputed.Flagged {
				inputs = append(inputs, input{feature: f, level: blank, name: fmt.Sprintf("[%s is blank]", name(f))})
			}
		case len(c.Categories) <= maxLevels:
			for level := range c.Categories {
				inputs = append(inputs, input{feature: f, level: level, name: fmt.Sprintf("[%s is %s]", name(f), levelName(c, level))})
			}
		}
	}
	return inputs
}

func levelName(c graphfile.Column, level int) string {
	if level == blank || c.Categories[level] == "" {
		return "blank"
	}
	return c.Categories[level]
}

func (in *input) of(features []float64) float64 {
	switch v := features[in.feature]; {
	case in.level == blank:
		return indicator(math.IsNaN(v))
	case in.level != numeric:
		return indicator(v == float64(in.level))
	case math.IsNaN(v):
		return in.median
	default:
		return v
	}
}

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func appendInputs(row []float64, inputs []input, features []float64) []float64 {
	for i := range inputs {
		row = append(row, inputs[i].of(features))
	}
	return row
}

func (e *encoding) arcWidth() int { return len(e.edges) + 2*len(e.nodes) }

func (e *encoding) nodeNames() []string {
	return mapSlice(e.nodes, func(in input) string { return in.name })
}

func (e *encoding) arcNames() []string {
	return slices.Concat(
		mapSlice(e.edges, func(in input) string { return in.name }),
		mapSlice(e.nodes, func(in input) string { return in.name + "(from)" }),
		mapSlice(e.nodes, func(in input) string { return in.name + "(to)" }),
	)
}

// arcPairs returns the places of each node input at the two ends of an arc.
func (e *encoding) arcPairs() (pairs [][2]int) {
	for i := range e.nodes {
		pairs = append(pairs, [2]int{len(e.edges) + i, len(e.edges) + len(e.nodes) + i})
	}
	return pairs
}

// A usage records which features a network reads.
type usage struct {
	*encoding
	ofNodes, ofEdges []bool
}

func (u *usage) nodeInputs(inputs ...int) {
	for _, i := range inputs {
		u.ofNodes[u.nodes[i].feature] = true
	}
}

func (u *usage) arcInputs(inputs ...int) {
	for _, i := range inputs {
		if i < len(u.edges) {
			u.ofEdges[u.edges[i].feature] = true
		} else {
			u.nodeInputs((i - len(u.edges)) % len(u.nodes))
		}
	}
}
