// Package graphfile reads and writes graphs with their answers, as JSON Lines or as two tables, one of nodes and one
// of edges.
//
// json.go and tables.go each collect a file's values in columns. columns.go then interprets those in one way for
// both, and as package setfile does for sets.
package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/format/table"
)

const (
	// maxBytes bounds a table, or one graph in JSON. That is some ten million edges, which take about 2 GB to answer.
	maxBytes = 512 << 20

	// MaxRows bounds the nodes of a file, and also its edges.
	MaxRows = 20_000_000
)

// A Kind says what has an answer. Its value is the answers' key in JSON.
type Kind string

// The kinds of answer.
const (
	OfGraph Kind = "answer"
	OfNodes Kind = "object_answers"
	OfEdges Kind = "edge_answers"
	Parents Kind = "parents" // for each node, the index of a node: its own if it has no parent
)

// Kinds lists the kinds of answer.
var Kinds = []Kind{OfGraph, OfNodes, OfEdges, Parents}

// Count returns how many answers g has.
func (k Kind) Count(g Graph) int {
	switch k {
	case OfGraph:
		return 1
	case OfEdges:
		return len(g.Edges)
	}
	return len(g.Objects)
}

// A Graph is one example. A feature is NaN where a number or a date is blank, or a name is none of its categories.
type Graph struct {
	Objects [][]float64 // each node's features
	Edges   [][]float64 // the index of the node that an edge leaves, that of the one it enters, and then its features
	Answers []float64   // NaN stands for null: no answer exists, as for a node that no path reaches
	Names   []string    // of the nodes, if they came from a table
}

// Ends is how many numbers come before an edge's features.
const Ends = 2

// A Column is a feature or the answer.
type Column struct {
	setfile.Column
	Unit  string           `json:"unit,omitempty"`
	Dates *table.DateOrder `json:"dates,omitempty"` // nil unless it holds dates or times, as seconds since 1970
}

func columnOf(r setfile.Reading) Column { return Column{r.Column, r.Unit, r.Dates} }

// A Schema says what the numbers in graphs stand for.
type Schema struct {
	Kind   Kind     `json:"kind"`
	Nodes  []Column `json:"nodes"` // their features
	Edges  []Column `json:"edges"`
	Answer Column   `json:"answer"`
}

// NodeName returns what to call feature i of the nodes.
func (s Schema) NodeName(i int) string { return label(s.Nodes[i].Name, false, i) }

// EdgeName returns what to call feature i of the edges.
func (s Schema) EdgeName(i int) string { return label(s.Edges[i].Name, true, i) }

func label(name string, ofEdges bool, i int) string {
	if ofEdges {
		return cmp.Or(name, fmt.Sprint("edge feature ", i+1))
	}
	return cmp.Or(name, fmt.Sprint("feature ", i+1))
}

// Data is the content of a file, or of a pair of tables.
type Data struct {
	Schema
	Graphs  []Graph
	IDs     []string // of each graph: as the table gives it, or else its number from 1
	Summary string   // how it was read
	Notes   []string // choices that the reader made, which the user should know of
}

// Options say what a file does not.
type Options struct {
	// These are as for sets, but their Schema and Idle are not used.
	setfile.Options

	// Known, if set, is what the features must be. Answers are then not read.
	Known *Schema
	// Unused, if set, reports whether the model ignores a feature of Known, which then reads as 0.
	Unused func(ofEdges bool, feature int) bool
}

// Check reports the first way in which graphs that did not come from a file break the schema or a limit.
func (s Schema) Check(graphs []Graph, withAnswers bool) error {
	if n := max(len(s.Nodes), len(s.Edges)); n > setfile.MaxFeatures {
		return fmt.Errorf("there are %d features, and the limit is %d", n, setfile.MaxFeatures)
	}
	for i, g := range graphs {
		err := s.checkFeatures(g)
		if err == nil && withAnswers {
			err = s.checkAnswers(g)
		}
		if err != nil {
			return fmt.Errorf("graph %d: %w", i+1, err)
		}
	}
	return nil
}

func (s Schema) checkFeatures(g Graph) error {
	if max(len(g.Objects), len(g.Edges)) > MaxRows {
		return errTooManyRows
	}
	for i, object := range g.Objects {
		if err := checkRow(object, s.Nodes); err != nil {
			return fmt.Errorf("node %d %w", i, err)
		}
	}
	for i, edge := range g.Edges {
		if len(edge) < Ends || !isIndex(edge[0], len(g.Objects)) || !isIndex(edge[1], len(g.Objects)) {
			return fmt.Errorf("edge %d does not start with the indexes of two of the %d nodes, counted from 0", i, len(g.Objects))
		}
		if err := checkRow(edge[Ends:], s.Edges); err != nil {
			return fmt.Errorf("edge %d %w", i, err)
		}
	}
	return nil
}

func (s Schema) checkAnswers(g Graph) error {
	if want := s.Kind.Count(g); len(g.Answers) != want {
		return fmt.Errorf("%s has %d values, and needs %d", s.Kind, len(g.Answers), want)
	}
	for i, v := range g.Answers {
		switch {
		case s.Kind == Parents && !isIndex(v, len(g.Objects)):
			return fmt.Errorf("parents[%d] is %v, and not the index of one of the %d nodes, counted from 0 (a node without a parent has its own)", i, v, len(g.Objects))
		case !math.IsNaN(v) && !s.Answer.admits(v):
			return fmt.Errorf("%s[%d] is %v, %s", s.Kind, i, v, s.Answer.wanted())
		}
	}
	return nil
}

var errTooManyRows = errors.New("has more than the limit of 20 million nodes or edges")

func checkRow(row []float64, columns []Column) error {
	if len(row) != len(columns) {
		return fmt.Errorf("has %d features, want %d", len(row), len(columns))
	}
	for f, v := range row {
		if !math.IsNaN(v) && !columns[f].admits(v) {
			return fmt.Errorf("has %v as feature %d, %s", v, f+1, columns[f].wanted())
		}
	}
	return nil
}

func (c *Column) admits(v float64) bool {
	return math.Abs(v) <= setfile.MaxValue && (c.Categories == nil || isIndex(v, len(c.Categories)))
}

func (c *Column) wanted() string {
	if c.Categories != nil {
		return fmt.Sprintf("and not the index of one of its %d categories", len(c.Categories))
	}
	return fmt.Sprintf("and not a number within ±%g", setfile.MaxValue)
}

func isIndex(v float64, n int) bool { return v >= 0 && v < float64(n) && v == math.Floor(v) }
