package align_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"iter"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/align"
	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/lab/graphtask"
)

// triangles returns graphs in which node 0 is the start, and the answers are distances from it.
func triangles() *align.Data {
	d := &align.Data{AnswerKey: "object_answers", Features: []align.Column{{Name: "start"}}, EdgeFeatures: []align.Column{{Name: "km"}}}
	for i := range 40 {
		a, b, c := float64(1+i%7), float64(1+i%5), float64(1+i%11)
		d.Graphs = append(d.Graphs, align.Graph{
			Objects: [][]float64{{1}, {0}, {0}},
			Edges:   [][]float64{{0, 1, a}, {1, 2, b}, {0, 2, c}},
			Answers: []float64{0, 2 * a, 2 * min(a+b, c)},
		})
	}
	return d
}

func ExampleModel_PredictGraphs() {
	result, err := align.Fit(context.Background(), triangles(), align.Options{Steps: 5000})
	if err != nil {
		panic(err)
	}
	fmt.Println(result.Suggests)

	// A longer path than any in the examples, and a node that it does not reach.
	answers, err := result.Model.PredictGraphs(context.Background(), []align.Graph{{
		Objects: [][]float64{{1}, {0}, {0}, {0}, {0}},
		Edges:   [][]float64{{0, 1, 10}, {1, 2, 20}, {2, 3, 30}},
	}})
	if err != nil {
		panic(err)
	}
	fmt.Println(answers)
	// Output:
	// shortest paths from the node where start is 1, where an edge costs about 2 × km
	// [[0 20 60 120 NaN]]
}

func TestBadGraphs(t *testing.T) {
	for want, spoil := range map[string]func(*align.Data){
		"4 graphs are too few":                            func(d *align.Data) { d.Graphs = d.Graphs[:4] },
		"both sets and graphs":                            func(d *align.Data) { d.Sets = make([]align.Set, 1) },
		`the answers' key is "nodes"`:                     func(d *align.Data) { d.AnswerKey = "nodes" },
		"graph 2: edge 1 does not start with the indexes": func(d *align.Data) { d.Graphs[1].Edges[1][0] = 3 },
		"graph 1: node 2 has +Inf as feature 1":           func(d *align.Data) { d.Graphs[0].Objects[2][0] = math.Inf(1) },
		"graph 3: edge 0 has 0 features, want 1":          func(d *align.Data) { d.Graphs[2].Edges[0] = []float64{0, 1} },
		"graph 1: object_answers has 0 values":            func(d *align.Data) { d.Graphs[0].Answers = nil },
		"graph 2: parents[1] is 4":                        func(d *align.Data) { d.AnswerKey = "parents" },
	} {
		d := triangles()
		spoil(d)
		if _, err := align.Fit(t.Context(), d, align.Options{Steps: 10}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAModelOfGraphsTakesNoSets(t *testing.T) {
	result, err := align.Fit(t.Context(), triangles(), align.Options{Steps: 5000})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "model.json")
	if err := result.Model.Save(path); err != nil {
		t.Fatal(err)
	}
	m, err := align.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(align.GraphNetworks(), m.Network()) || m.AnswerKey() != "object_answers" || m.EdgeFeatures()[0].Name != "km" || m.Features()[0].Name != "start" {
		t.Errorf("got a %s model of %s, with %v and %v", m.Network(), m.AnswerKey(), m.Features(), m.EdgeFeatures())
	}
	if _, err := m.Predict(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "PredictGraphs") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkPredictGraph reads and answers one graph of about 10,000, 100,000 or a million edges.
func BenchmarkPredictGraph(b *testing.B) {
	task, _ := graphtask.Find("hilly-roads")
	check := func(b *testing.B, err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	text := func(b *testing.B, nodes, count int, write func(io.Writer, graphfile.Schema, iter.Seq[graphfile.Graph]) error) []byte {
		b.Helper()
		graphs, err := task.Generate(nodes, count, 1)
		check(b, err)
		var out bytes.Buffer
		check(b, write(&out, task.Schema(), graphs))
		return out.Bytes()
	}
	for _, form := range []string{"relaxation", "message-passing", "tables"} {
		for _, nodes := range []int{2280, 22_800, 228_000} {
			b.Run(fmt.Sprint(form, "/", nodes), func(b *testing.B) {
				d, err := align.Read(bytes.NewReader(text(b, 16, 100, graphfile.WriteJSON)), "train", align.ReadOptions{})
				check(b, err)
				options, write := align.Options{Steps: 500, Network: form}, graphfile.WriteJSON
				var edges []byte
				if form == "tables" {
					options.Network, write, edges = "", graphfile.WriteNodes, text(b, nodes, 1, graphfile.WriteEdges)
				}
				result, err := align.Fit(b.Context(), d, options)
				check(b, err)
				file := text(b, nodes, 1, write)
				for b.Loop() {
					var o align.ReadOptions
					if edges != nil {
						o.Edges = bytes.NewReader(edges)
					}
					d, err = result.Model.Read(bytes.NewReader(file), "test", o)
					check(b, err)
					_, err = result.Model.PredictGraphs(b.Context(), d.Graphs)
					check(b, err)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(d.Graphs[0].Edges)), "ns/edge")
			})
		}
	}
}
