package graph

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/lab/graphtask"
	"github.com/likewise/likewise/internal/learn/fit"
)

var benchSettings = fit.Settings{Budget: 40 * time.Second, Seed: 1}

// BenchmarkAlgorithms trains on samples of the CLRS algorithms with 16 nodes, and tests on those with 64. It scores
// parents by accuracy, and flags by F1.
func BenchmarkAlgorithms(b *testing.B) {
	paths, err := filepath.Glob(filepath.Join(need.Data(b, "graphs"), "*.train.jsonl"))
	must(b, err)
	for _, variant := range []string{"plain", "scrambled", MessagePassing} {
		for _, path := range paths {
			stem := strings.TrimSuffix(path, ".train.jsonl")
			b.Run(variant+"/"+filepath.Base(stem), func(b *testing.B) {
				train, test, settings := readFile(b, path), readFile(b, stem+".test.jsonl"), benchSettings
				switch variant {
				case "scrambled":
					scramble(train, test)
				case MessagePassing:
					settings = fit.Settings{Network: MessagePassing, Steps: 3000, Seed: 1}
				}
				var m *Model
				for b.Loop() {
					m, _ = selected(b, train, settings)
				}
				b.ReportMetric(100*accuracyOrF1(test, predicted(b, m, test)), "%")
			})
		}
	}
}

func readFile(tb testing.TB, path string) *graphfile.Data {
	tb.Helper()
	file, err := os.Open(path)
	must(tb, err)
	defer file.Close()
	d, err := graphfile.ReadJSON(file, path, graphfile.Options{})
	must(tb, err)
	return d
}

// scramble adds a random feature to the nodes and to the edges, and then reverses the order of their features.
func scramble(sets ...*graphfile.Data) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, d := range sets {
		d.Nodes, d.Edges = make([]graphfile.Column, len(d.Nodes)+1), make([]graphfile.Column, len(d.Edges)+1)
		for _, g := range d.Graphs {
			extendAndReverse(g.Objects, 0, rng)
			extendAndReverse(g.Edges, graphfile.Ends, rng)
		}
	}
}

func extendAndReverse(rows [][]float64, skip int, rng *rand.Rand) {
	for i, row := range rows {
		rows[i] = append(slices.Clip(row), rng.Float64())
		slices.Reverse(rows[i][skip:])
	}
}

func accuracyOrF1(d *graphfile.Data, answers [][]float64) float64 {
	var hits, misses float64
	for i, g := range d.Graphs {
		for j, truth := range g.Answers {
			switch {
			case answers[i][j] != truth:
				misses++
			case d.Kind == graphfile.Parents:
				hits++
			default:
				hits += 2 * truth
			}
		}
	}
	return hits / (hits + misses)
}

// BenchmarkPaths trains on 300 graphs of 16 nodes, and reports the share of answers within 2% on three of 16,000.
func BenchmarkPaths(b *testing.B) {
	for _, task := range graphtask.Paths {
		b.Run(task.Name, func(b *testing.B) {
			train, test := generated(b, task.Name, 16, 300, 11), generated(b, task.Name, 16_000, 3, 12)
			var m *Model
			var r *fit.Result
			for b.Loop() {
				m, r = selected(b, train, benchSettings)
			}
			b.Log(r.Suggests)
			b.ReportMetric(100*shareWithin(0.02, test, predicted(b, m, test)), "%")
		})
	}
}

func shareWithin(tolerance float64, d *graphfile.Data, answers [][]float64) float64 {
	var right, all float64
	for i, g := range d.Graphs {
		for j, truth := range g.Answers {
			right, all = right+indicator(same(answers[i][j], truth) || math.Abs(answers[i][j]-truth) <= tolerance*math.Abs(truth)), all+1
		}
	}
	return right / all
}
