package experiment

// The experiment on graphs that are larger than those of training.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/lab/graphtask"
	"github.com/likewise/likewise/internal/learn/fit"
	"github.com/likewise/likewise/internal/learn/graph"
)

// A graphTrial fits one network to graphs of the first size in Nodes, and tests it on each size.
type graphTrial struct {
	Task    string `json:"task"`
	Network string `json:"network"`
	Graphs  int    `json:"graphs"`
	Steps   int    `json:"steps"`
	Nodes   []int  `json:"nodes"`
}

// graphTrials gives the share of right answers at each size, or none if the network cannot give the task's answers.
var graphTrials = sweep.Kind[graphTrial, []float64]{
	Name: "graphs",
	Cost: func(t graphTrial) float64 {
		if t.Network == graph.MessagePassing {
			return float64(t.Steps) / 500
		}
		return 1
	},
	Measure: runGraphTrial,
}

// testedNodes is about how many nodes, over all its graphs, a test has.
const testedNodes = 8000

func runGraphTrial(ctx context.Context, t graphTrial, seed uint64) ([]float64, error) {
	task, ok := graphtask.Find(t.Task)
	if !ok {
		return nil, fmt.Errorf("no task %q", t.Task)
	}
	train, err := task.Generate(t.Nodes[0], t.Graphs, seed)
	if err != nil {
		return nil, err
	}
	data := &graphfile.Data{Schema: task.Schema(), Graphs: slices.Collect(train)}
	model, _, err := graph.Select(ctx, data, fit.Settings{Network: t.Network, Steps: t.Steps, Seed: seed})
	if errors.Is(err, graph.ErrUnsuited) && ctx.Err() == nil {
		return []float64{}, nil
	} else if err != nil {
		return nil, err
	}
	shares := make([]float64, len(t.Nodes))
	for i, nodes := range t.Nodes {
		test, err := task.Generate(nodes, max(testedNodes/nodes, 1), seed+1)
		if err != nil {
			return nil, err
		}
		graphs := slices.Collect(test)
		answers, err := model.Predict(ctx, graphs)
		if err != nil {
			return nil, err
		}
		shares[i] = shareRight(data.Kind, graphs, answers)
	}
	return shares, nil
}

func shareRight(kind graphfile.Kind, graphs []graphfile.Graph, answers [][]float64) float64 {
	tolerance := graph.Tolerance
	if kind == graphfile.Parents {
		tolerance = 0
	}
	var right, all float64
	for i, g := range graphs {
		for j, truth := range g.Answers {
			if all++; math.Abs(answers[i][j]-truth) <= tolerance*truth {
				right++
			}
		}
	}
	return right / all
}

// largerGraphs trains each network for graphs on 16 nodes, and tests it on up to 16,384.
func largerGraphs(pl *planner) func() report.Section {
	tasks := []struct{ name, aligned string }{
		{"hilly-roads", graph.Relaxation}, {"prim", graph.Frontier}, {"depth-first", graph.Frontier}, {"kruskal", graph.Greedy},
	}
	trial := graphTrial{
		Graphs: quickOrFull(pl, 100, 1000),
		Steps:  quickOrFull(pl, 500, 6000),
		Nodes:  quickOrFull(pl, []int{16, 64, 1024}, []int{16, 64, 256, 1024, 4096, 16384}),
	}
	networks, runs := graph.Networks(), make(map[[2]string][][]float64)
	for _, task := range tasks {
		for _, network := range networks {
			trial.Task, trial.Network = task.name, network
			runs[[2]string{task.name, network}] = graphTrials.Add(pl.plan, trial, pl.seeds...)
		}
	}
	series := func(task, network string) report.Series {
		s, seeds := report.Series{Name: network}, runs[[2]string{task, network}]
		if network != graph.MessagePassing {
			s.Name += " (ours)"
		}
		if slices.ContainsFunc(seeds, func(shares []float64) bool { return len(shares) == 0 }) {
			s.Name += ": gives no such answers"
			return s
		}
		for i, nodes := range trial.Nodes {
			s.Points = append(s.Points, report.Mean(float64(nodes), mapSlice(seeds, func(shares []float64) float64 { return shares[i] })...))
		}
		return s
	}
	return func() report.Section {
		s := report.Section{Text: []string{
			fmt.Sprintf(`Each network is fitted as by align fit, with %d steps, to %d graphs of %d nodes, and is then tested on larger ones. `+
				`It sees inputs and final answers alone. A distance is right if it is within %v%%, and a parent or a flag if it is exact.`,
				trial.Steps, trial.Graphs, trial.Nodes[0], 100*graph.Tolerance),
			`Ours are given far more structure than the message-passing network: each runs an algorithm's loop exactly and to its end, and learns only which variant of the loop, ` +
				`and the step inside it. The message-passing network has max aggregation and runs 8 rounds on any graph, so nothing further than 8 edges away can reach a node.`,
		}}
		for _, task := range tasks {
			ours, plain := series(task.name, task.aligned).Points, series(task.name, graph.MessagePassing).Points
			holds := finding{evidence: "No model was found."}
			if ours != nil && plain != nil {
				holds = atLeast("Accuracy", perfect, ours...).and(exceeds("On the largest graphs, against message passing", last(ours), last(plain), 0))
			}
			s.Claims = append(s.Claims, pl.mayNeedFullRun(holds).aim(fmt.Sprintf("On %s, the %s network stays right as graphs grow, and beats message passing.", task.name, task.aligned)))
			question, _ := graphtask.Find(task.name)
			figure := plotSeries(task.name, report.Axis{Label: "Nodes in the test (log)", Log: true}, accuracyAxis,
				mapSlice(networks, func(network string) report.Series { return series(task.name, network) })...)
			figure.Caption = question.Question + "."
			s.Figures = append(s.Figures, figure)
		}
		return s
	}
}
