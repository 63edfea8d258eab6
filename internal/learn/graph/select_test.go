package graph

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/lab/graphtask"
	"github.com/likewise/likewise/internal/learn/fit"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func generated(tb testing.TB, name string, nodes, count int, seed uint64) *graphfile.Data {
	tb.Helper()
	task, ok := graphtask.Find(name)
	if !ok {
		tb.Fatalf("no task %s", name)
	}
	graphs, err := task.Generate(nodes, count, seed)
	must(tb, err)
	return &graphfile.Data{Schema: task.Schema(), Graphs: slices.Collect(graphs)}
}

// selected returns the model as it comes back from a file.
func selected(tb testing.TB, d *graphfile.Data, settings fit.Settings) (*Model, *fit.Result) {
	tb.Helper()
	m, r, err := Select(tb.Context(), d, settings)
	must(tb, err)
	file, err := m.Marshal()
	must(tb, err)
	m, err = Unmarshal(file)
	must(tb, err)
	return m, r
}

func predicted(tb testing.TB, m *Model, d *graphfile.Data) [][]float64 {
	tb.Helper()
	questions := mapSlice(d.Graphs, func(g graphfile.Graph) graphfile.Graph { return graphfile.Graph{Objects: g.Objects, Edges: g.Edges} })
	answers, err := m.Predict(tb.Context(), questions)
	must(tb, err)
	return answers
}

var ample = fit.Settings{Steps: 20_000, Seed: 1}

func TestLoopsAreFoundAndHoldOnLargerGraphs(t *testing.T) {
	for _, c := range []struct {
		task, network, words string
		slow                 bool
	}{
		{"hilly-roads", Relaxation, "shortest paths from the node where source is 1, where an edge costs about length × (1 + slope)", false},
		{"project", Relaxation, "longest paths from any node, where an edge adds about duration(to), and a path begins with duration", false},
		{"components", Relaxation, "the least rank at any node from which a path leads to it", false},
		{"path-tree", Relaxation, "where an edge costs about length × price", false},
		{"trip", Relaxation, "where an edge costs about length × price", true},
		{"convoy", Relaxation, "safest paths", true},
		{"pipes", Relaxation, "widest paths", true},
		{"breadth-first", Frontier, "a breadth-first search from the node where source is 1, which takes neighbours in order of rank(to)", false},
		{"depth-first", Frontier, "a depth-first search from each node not yet visited, in order of rank,", false},
		{"prim", Frontier, "always by the edge with the least length × price", false},
		{"kruskal", Greedy, "taking the edges in order of weight, and keeping each if it closes no cycle", false},
		{"matching", Greedy, "in falling order of weight, and keeping each if it shares no node with a kept edge", false},
		{"sorting", Greedy, "taking the nodes in order of key", false},
		{"meetings", Greedy, "in order of start + duration", true},
		{"packing", Greedy, "and keeping each if 30 is at least weight + the total weight kept", true},
	} {
		t.Run(c.task, func(t *testing.T) {
			t.Parallel()
			count, steps := 80, 3000
			if c.slow {
				need.Time(t)
				count = 200
			}
			if c.task == "pipes" { // no formula is exact, so the search would go on
				steps = 1000
			}
			m, r := selected(t, generated(t, c.task, 16, count, 1), fit.Settings{Steps: steps, Seed: 1})
			if m.Network() != c.network || !strings.Contains(r.Suggests, c.words) {
				t.Errorf("the model is %s: %q", m.Network(), r.Suggests)
			}
			if slices.ContainsFunc(r.Uses, func(u fit.Use) bool { return u.Feature == "noise" }) && c.task != "pipes" {
				t.Errorf("it uses %v", r.Uses)
			}
			large := generated(t, c.task, 400, 3, 2)
			if share := shareWithin(Tolerance*indicator(large.Kind != graphfile.Parents), large, predicted(t, m, large)); share < 0.99 {
				t.Errorf("%.3f of answers are right on 400 nodes", share)
			}
		})
	}
}

func TestColumnsMayBeInAnyOrder(t *testing.T) {
	for _, task := range []string{"hilly-roads", "depth-first", "kruskal", "sorting"} {
		train, test := generated(t, task, 12, 60, 1), generated(t, task, 100, 2, 2)
		scramble(train, test)
		m, _ := selected(t, train, ample)
		if share := shareWithin(1e-5, test, predicted(t, m, test)); share < 1 {
			t.Errorf("%s: %.3f of answers are right", task, share)
		}
	}
}

// Among the shortest paths by hops, the parent of least rank wins. A search with a queue comes close, and must not hide that.
func TestATieBreakIsFound(t *testing.T) {
	byLeastRank := func(d *graphfile.Data) *graphfile.Data {
		for _, g := range d.Graphs {
			var depth func(node float64) int
			depth = func(node float64) int {
				if parent := g.Answers[int(node)]; parent != node {
					return 1 + depth(parent)
				}
				return 0
			}
			for _, edge := range g.Edges {
				if parent := &g.Answers[int(edge[1])]; depth(edge[0]) < depth(edge[1]) && g.Objects[int(edge[0])][2] < g.Objects[int(*parent)][2] {
					*parent = edge[0]
				}
			}
		}
		return d
	}
	m, r := selected(t, byLeastRank(generated(t, "breadth-first", 16, 60, 1)), ample)
	large := byLeastRank(generated(t, "breadth-first", 200, 2, 2))
	if !strings.HasSuffix(r.Suggests, "a tie goes to the edge with the least rank(from)") || shareWithin(0, large, predicted(t, m, large)) < 1 {
		t.Errorf("got %q", r.Suggests)
	}
}

// TestOtherFormsOfOneQuestion changes how shortest paths are written down, which must not change what is learned.
func TestOtherFormsOfOneQuestion(t *testing.T) {
	addIsland := func(answer float64) func(*graphfile.Graph) {
		return func(g *graphfile.Graph) {
			g.Objects, g.Answers = append(g.Objects, []float64{0, 0.5}), append(g.Answers, answer)
		}
	}
	for name, change := range map[string]func(*graphfile.Graph){
		"each edge listed once": func(g *graphfile.Graph) {
			g.Edges = slices.DeleteFunc(g.Edges, func(edge []float64) bool { return edge[0] > edge[1] })
		},
		"null where no path leads": addIsland(math.NaN()),
		"-1 where no path leads":   addIsland(-1),
		"other units": func(g *graphfile.Graph) {
			for _, edge := range g.Edges {
				edge[2] *= 1e6
			}
			g.Answers = mapSlice(g.Answers, func(y float64) float64 { return y*250 + 100 })
		},
	} {
		train, test := generated(t, "hilly-roads", 9, 60, 1), generated(t, "hilly-roads", 100, 2, 2)
		for _, d := range []*graphfile.Data{train, test} {
			for i := range d.Graphs {
				change(&d.Graphs[i])
			}
		}
		m, r := selected(t, train, ample)
		if share := shareWithin(1e-4, test, predicted(t, m, test)); share < 1 {
			t.Errorf("%s: %.3f of answers are right, by %s", name, share, r.Suggests)
		}
	}
}

// withAnswers returns graphs whose nodes have the given answers.
func withAnswers(d *graphfile.Data, answer func(g graphfile.Graph, node int) float64) *graphfile.Data {
	d.Kind = graphfile.OfNodes
	for i, g := range d.Graphs {
		d.Graphs[i].Answers = make([]float64, len(g.Objects))
		for node := range g.Objects {
			d.Graphs[i].Answers[node] = answer(g, node)
		}
	}
	return d
}

func hasNoisyNeighbour(g graphfile.Graph, node int) float64 {
	return indicator(slices.ContainsFunc(g.Edges, func(edge []float64) bool { return int(edge[1]) == node && g.Objects[int(edge[0])][0] > 0.8 }))
}

func TestMessagePassingLearnsEachKindOfAnswer(t *testing.T) {
	onGraphs := func(d *graphfile.Data) *graphfile.Data {
		d.Kind = graphfile.OfGraph
		for i, g := range d.Graphs {
			d.Graphs[i].Answers = []float64{slices.MaxFunc(g.Edges, func(a, b []float64) int { return slices.Compare(a[2:], b[2:]) })[2]}
		}
		return d
	}
	for name, d := range map[string]*graphfile.Data{
		"nodes":   withAnswers(generated(t, "kruskal", 8, 200, 1), hasNoisyNeighbour),
		"edges":   generated(t, "matching", 8, 200, 1),
		"parents": generated(t, "sorting", 4, 200, 1),
		"graphs":  onGraphs(generated(t, "kruskal", 4, 200, 1)),
	} {
		_, r := selected(t, d, fit.Settings{Network: MessagePassing, Steps: 120, Seed: 1})
		if network, constant := r.Leaderboard[0], r.Leaderboard[1]; network.Miss > constant.Miss/2 || r.Suggests != "" {
			t.Errorf("%s: got %+v, and the words %q", name, r.Leaderboard, r.Suggests)
		}
	}
}

func TestMessagePassingWinsWhereNoLoopFits(t *testing.T) {
	need.Time(t)
	m, r := selected(t, withAnswers(generated(t, "kruskal", 12, 200, 1), hasNoisyNeighbour), fit.Settings{Steps: 1500, Seed: 1})
	if m.Network() != MessagePassing || r.Score.Right < 0.95 {
		t.Errorf("got %+v", r.Leaderboard)
	}
}

// A graph of many batches must get the same answers as its parts do alone.
func TestMessagePassingInBatches(t *testing.T) {
	d := generated(t, "hilly-roads", 16, 100, 1)
	m, _ := selected(t, d, fit.Settings{Network: MessagePassing, Steps: 5})
	var whole graphfile.Graph
	for i, g := range d.Graphs {
		for _, edge := range g.Edges {
			whole.Edges = append(whole.Edges, slices.Concat([]float64{edge[0] + float64(16*i), edge[1] + float64(16*i)}, edge[2:]))
		}
		whole.Objects = append(whole.Objects, g.Objects...)
	}
	whole.Answers = slices.Concat(predicted(t, m, d)...)
	d.Graphs = []graphfile.Graph{whole}
	if share := shareWithin(1e-3, d, predicted(t, m, d)); share < 1 {
		t.Errorf("only %.3f of answers agree", share)
	}
}

func TestNoiseIsNotExplained(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	d := withAnswers(generated(t, "path-tree", 8, 60, 1), func(graphfile.Graph, int) float64 { return float64(rng.IntN(2)) })
	m, r := selected(t, d, fit.Settings{Steps: 200, Seed: 1})
	if r.Suggests != "" || m.Network() != constantName && !r.Doubtful || math.Abs(r.Score.Right-0.5) > r.Score.RightError {
		t.Errorf("got %s, with %+v", m.Network(), r)
	}
}

func TestStepsRepeatOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, settings := range []fit.Settings{{Steps: 250, Seed: 3}, {Steps: 10, Network: MessagePassing}} {
		var files [2][]byte
		for i := range files {
			runtime.GOMAXPROCS(1 + 2*i)
			m, _ := selected(t, generated(t, "pipes", 9, 30, 1), settings)
			files[i], _ = m.Marshal()
		}
		if !bytes.Equal(files[0], files[1]) || len(files[0]) == 0 {
			t.Errorf("%+v gave two models", settings)
		}
	}
}

// However little work is allowed, and whatever the graphs are like, the result is a model that answers them.
func TestAnyGraphsAndAnyBudget(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	rounds := 60
	if need.All() {
		rounds = 300
	}
	for round := range rounds {
		d := randomData(rng, graphfile.Kinds[round%len(graphfile.Kinds)])
		m, _, err := Select(t.Context(), d, fit.Settings{Steps: 1 + rng.IntN(1<<rng.IntN(8)), Seed: uint64(round)})
		if err != nil && strings.Contains(err.Error(), "too few") {
			continue
		}
		must(t, err)
		file, err := m.Marshal()
		must(t, err)
		m, err = Unmarshal(file)
		must(t, err)
		for i, answers := range predicted(t, m, d) {
			d.Graphs[i].Answers = answers
		}
		must(t, d.Check(d.Graphs, true))
	}
}

// randomData has graphs with loops, parallel edges, no nodes, no edges or no features, and answers that follow no rule.
func randomData(rng *rand.Rand, kind graphfile.Kind) *graphfile.Data {
	d := &graphfile.Data{Schema: graphfile.Schema{Kind: kind, Nodes: make([]graphfile.Column, rng.IntN(3)), Edges: make([]graphfile.Column, rng.IntN(3))}}
	draws := []func() float64{
		func() float64 { return float64(rng.IntN(2)) },
		func() float64 { return float64(rng.IntN(7) - 2) },
		func() float64 { return 1e12 * rng.NormFloat64() },
		func() float64 { return 0 },
		func() float64 { return []float64{math.NaN(), 0.5, 1}[rng.IntN(3)] },
	}
	feature, answer, mostEdges := draws[rng.IntN(len(draws)-1)], draws[rng.IntN(len(draws))], 1+rng.IntN(2)*10
	list := func(n int, draw func() float64) []float64 {
		return mapSlice(make([]int, n), func(int) float64 { return draw() })
	}
	for range 12 {
		g := graphfile.Graph{Objects: make([][]float64, rng.IntN(6))}
		node := func() float64 { return float64(rng.IntN(len(g.Objects))) }
		for i := range g.Objects {
			g.Objects[i] = list(len(d.Nodes), feature)
		}
		for range rng.IntN(mostEdges) * min(len(g.Objects), 1) {
			g.Edges = append(g.Edges, append(list(graphfile.Ends, node), list(len(d.Edges), feature)...))
		}
		if g.Answers = list(kind.Count(g), answer); kind == graphfile.Parents {
			g.Answers = list(len(g.Objects), node)
		}
		d.Graphs = append(d.Graphs, g)
	}
	return d
}

func TestRefusals(t *testing.T) {
	d := generated(t, "kruskal", 8, 20, 1)
	for want, network := range map[string]string{"no relaxation network can give": Relaxation, `"gnn" is no network for graphs`: "gnn"} {
		if _, _, err := Select(t.Context(), d, fit.Settings{Network: network, Steps: 10}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Select(ended, d, ample); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v from an ended context", err)
	}
}
