package lab

import (
	"context"
	"iter"
	"slices"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// Schema names the columns of a file of the task's samples.
func (t Task) Schema() setfile.Schema {
	schema := setfile.Schema{Answer: setfile.Column{Categories: t.Classes}}
	for _, name := range t.Features {
		schema.Features = append(schema.Features, setfile.Column{Name: name})
	}
	return schema
}

// Sets yields samples as a file holds them, until ctx ends.
func Sets(ctx context.Context, samples []setnet.Sample) iter.Seq[setfile.Set] {
	return func(yield func(setfile.Set) bool) {
		for _, s := range samples {
			if ctx.Err() != nil || !yield(setfile.Widen(s.Objects.Data, s.Objects.Cols, s.Answer)) {
				return
			}
		}
	}
}

// GraphSchema names the columns of a file of samples whose objects have answers. Such a file has
// one number for each object, so it holds one of the task's Quantities.
func (t Task) GraphSchema() graphfile.Schema {
	schema := graphfile.Schema{Kind: graphfile.OfNodes}
	for _, feature := range t.Schema().Features {
		schema.Nodes = append(schema.Nodes, graphfile.Column{Column: feature})
	}
	return schema
}

// Graphs yields samples as graphs without edges, until ctx ends. Their answers are the quantity of the given index.
func Graphs(ctx context.Context, samples []setnet.Sample, quantity int) iter.Seq[graphfile.Graph] {
	return func(yield func(graphfile.Graph) bool) {
		for _, s := range samples {
			g := graphfile.Graph{Objects: setfile.Widen(s.Objects.Data, s.Objects.Cols, 0).Objects}
			for answer := range slices.Chunk(s.ObjectAnswers, len(s.ObjectAnswers)/s.Objects.Rows) {
				g.Answers = append(g.Answers, answer[quantity])
			}
			if ctx.Err() != nil || !yield(g) {
				return
			}
		}
	}
}
