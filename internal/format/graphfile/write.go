package graphfile

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
)

func (c *Column) appendJSON(b []byte, v float64) []byte {
	switch {
	case math.IsNaN(v):
		return append(b, "null"...)
	case c.Categories != nil:
		quoted, _ := json.Marshal(c.Format(v)) // a string always has a JSON form
		return append(b, quoted...)
	case v != 0 && math.Abs(v) < 1e-6: // as encoding/json does
		return strconv.AppendFloat(b, v, 'e', -1, 64)
	}
	return strconv.AppendFloat(b, v+0, 'f', -1, 64) // the sum is never -0
}

// cell returns a value for a table, in which null is blank.
func (c *Column) cell(v float64) string {
	switch {
	case math.IsNaN(v):
		return ""
	case c.Categories != nil:
		return c.Format(v)
	}
	return string(c.appendJSON(nil, v))
}

// appendList appends n elements as a JSON list.
func appendList(b []byte, n int, element func(b []byte, i int) []byte) []byte {
	b = append(b, '[')
	for i := range n {
		if i > 0 {
			b = append(b, ',')
		}
		b = element(b, i)
	}
	return append(b, ']')
}

func appendRows(b []byte, rows [][]float64, columns []Column) []byte {
	return appendList(b, len(rows), func(b []byte, row int) []byte {
		return appendList(b, len(columns), func(b []byte, f int) []byte { return columns[f].appendJSON(b, rows[row][f]) })
	})
}

// AppendAnswers appends a graph's answers as JSON: a list, unless the graph has just its own.
func (s Schema) AppendAnswers(b []byte, answers []float64) []byte {
	if s.Kind == OfGraph {
		return s.Answer.appendJSON(b, answers[0])
	}
	return appendList(b, len(answers), func(b []byte, i int) []byte { return s.Answer.appendJSON(b, answers[i]) })
}

func namesOf(columns []Column, name func(int) string) []string {
	names := make([]string, len(columns))
	for i := range names {
		names[i] = name(i)
	}
	return names
}

// WriteJSON writes each graph on a line, with the names of its features.
func WriteJSON(w io.Writer, s Schema, graphs iter.Seq[Graph]) error {
	out, edgeColumns := bufio.NewWriter(w), slices.Concat(make([]Column, Ends), s.Edges)
	nodeNames, _ := json.Marshal(namesOf(s.Nodes, s.NodeName)) // strings always have a JSON form
	edgeNames, _ := json.Marshal(namesOf(s.Edges, s.EdgeName))
	var b []byte
	for g := range graphs {
		b = append(append(b[:0], `{"`+nodeColumnsKey+`":`...), nodeNames...)
		b = appendRows(append(b, `,"`+nodesKey+`":`...), g.Objects, s.Nodes)
		if len(s.Edges)+len(g.Edges) > 0 {
			b = append(append(b, `,"`+edgeColumnsKey+`":`...), edgeNames...)
			b = appendRows(append(b, `,"`+edgesKey+`":`...), g.Edges, edgeColumns)
		}
		b = s.AppendAnswers(append(b, `,"`+s.Kind+`":`...), g.Answers)
		if _, err := out.Write(append(b, "}\n"...)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// WriteNodes writes the table of nodes. It numbers graphs from 1, and nodes from 0.
func WriteNodes(w io.Writer, s Schema, graphs iter.Seq[Graph]) error {
	header := slices.Concat([]string{graphNames[0], nodeNames[0]}, namesOf(s.Nodes, s.NodeName))
	columns := slices.Concat(make([]Column, 1), s.Nodes)
	switch s.Kind {
	case Parents:
		header, columns = append(header, parentNames[0]), append(columns, s.Answer)
	case OfGraph, OfNodes:
		header, columns = append(header, answerNames[0]), append(columns, s.Answer)
	}
	return writeTable(w, header, columns, graphs, OfNodes, func(g Graph, i int) []float64 {
		row := append([]float64{float64(i)}, g.Objects[i]...)
		if s.Kind == OfEdges {
			return row
		}
		return append(row, g.Answers[i%len(g.Answers)])
	})
}

// WriteEdges writes the table of edges that goes with that of [WriteNodes].
func WriteEdges(w io.Writer, s Schema, graphs iter.Seq[Graph]) error {
	header := slices.Concat([]string{graphNames[0], endNames[0][0], endNames[1][0]}, namesOf(s.Edges, s.EdgeName))
	columns := slices.Concat(make([]Column, Ends), s.Edges)
	if s.Kind == OfEdges {
		header, columns = append(header, answerNames[0]), append(columns, s.Answer)
	}
	return writeTable(w, header, columns, graphs, OfEdges, func(g Graph, i int) []float64 {
		if s.Kind == OfEdges {
			return append(slices.Clip(g.Edges[i]), g.Answers[i])
		}
		return g.Edges[i]
	})
}

// writeTable writes a row for each node or edge: the number of its graph, and then its values.
func writeTable(w io.Writer, header []string, columns []Column, graphs iter.Seq[Graph], rows Kind, values func(g Graph, i int) []float64) error {
	out := csv.NewWriter(w)
	err, id, cells := out.Write(header), 0, make([]string, len(header))
	for g := range graphs {
		id++
		cells[0] = strconv.Itoa(id)
		for i := range rows.Count(g) {
			for f, v := range values(g, i) {
				cells[1+f] = columns[f].cell(v)
			}
			err = cmp.Or(err, out.Write(cells))
		}
		if err != nil {
			return err
		}
	}
	out.Flush()
	return cmp.Or(err, out.Error())
}
