package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/align"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/format/table"
	"github.com/likewise/likewise/internal/lab/graphtask"
)

// writeGraphLines writes each graph's answers on a line: a JSON list, or its one answer as that of a set.
func writeGraphLines(ctx context.Context, w io.Writer, model *align.Model, data *align.Data) error {
	answers, err := model.PredictGraphs(ctx, data.Graphs)
	if err != nil {
		return err
	}
	column := model.Answer()
	schema := graphfile.Schema{Kind: graphfile.Kind(model.AnswerKey()), Answer: graphfile.Column{Column: setfile.Column(column)}}
	var line []byte
	for _, list := range answers {
		if line = schema.AppendAnswers(line[:0], list); schema.Kind == graphfile.OfGraph && !math.IsNaN(list[0]) {
			line = append(line[:0], printable(column.Format(list[0]))...)
		}
		if _, err := w.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return nil
}

// writeGraphTable writes a row for each answer, after the graph and the node or edge that has it.
func writeGraphTable(ctx context.Context, w io.Writer, model *align.Model, data *align.Data) error {
	answers, err := model.PredictGraphs(ctx, data.Graphs)
	if err != nil {
		return err
	}
	out, kind, column := csv.NewWriter(w), graphfile.Kind(model.AnswerKey()), model.Answer()
	write := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = printable(table.Literal(cell))
		}
		err = cmp.Or(err, out.Write(cells))
	}
	write(map[graphfile.Kind][]string{
		graphfile.OfGraph: {"graph", "answer"},
		graphfile.OfNodes: {"graph", "node", "answer"},
		graphfile.OfEdges: {"graph", "from", "to", "answer"},
		graphfile.Parents: {"graph", "node", "parent"},
	}[kind]...)
	for i, g := range data.Graphs {
		node := func(index float64) string {
			if g.Names != nil {
				return g.Names[int(index)]
			}
			return strconv.Itoa(int(index))
		}
		for j, answer := range answers[i] {
			text := ""
			if !math.IsNaN(answer) {
				text = column.Format(answer)
			}
			switch kind {
			case graphfile.OfGraph:
				write(data.IDs[i], text)
			case graphfile.OfNodes:
				write(data.IDs[i], node(float64(j)), text)
			case graphfile.OfEdges:
				write(data.IDs[i], node(g.Edges[j][0]), node(g.Edges[j][1]), text)
			case graphfile.Parents:
				write(data.IDs[i], node(float64(j)), node(answer))
			}
		}
	}
	out.Flush()
	return cmp.Or(err, out.Error())
}

// generateGraphs writes graphs as JSON Lines, or with a path for the edges, as two tables.
func generateGraphs(cmd *cobra.Command, task graphtask.Task, f *generateFlags, nodes int, asTables bool, edgesPath string) error {
	switch {
	case asTables && !task.HasEdges():
		return usageError(cmd, errors.New("this task has no edges, so it is written only as JSON Lines"))
	case asTables && edgesPath == "":
		return usageError(cmd, errors.New("graphs as CSV need --edges, the file for the table of edges"))
	case asTables && disk.Fold(edgesPath) == disk.Fold(f.out):
		return usageError(cmd, errors.New("--edges and --out must be two files"))
	case !asTables && edgesPath != "":
		return usageError(cmd, errors.New("JSON Lines holds the edges too, so --edges needs --format csv"))
	}
	all, err := task.Generate(nodes, f.count, f.seed)
	if err != nil {
		return err
	}
	var graphs iter.Seq[graphfile.Graph] = func(yield func(graphfile.Graph) bool) {
		all(func(g graphfile.Graph) bool { return cmd.Context().Err() == nil && yield(g) })
	}
	write := graphfile.WriteJSON
	if asTables {
		var edges bytes.Buffer
		if err := cmp.Or(graphfile.WriteEdges(&edges, task.Schema(), graphs), cmd.Context().Err()); err != nil {
			return err
		}
		if err := disk.Write(edgesPath, edges.Bytes()); err != nil {
			return err
		}
		write = graphfile.WriteNodes
	}
	return f.output(cmd, func(w io.Writer) error { return cmp.Or(write(w, task.Schema(), graphs), cmd.Context().Err()) })
}
