package experiment

import (
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/theory"
	"github.com/likewise/likewise/internal/lab"
)

// alignment tests the claims of the alignment paper: that a network learns a task from few samples if its
// structure matches the task's algorithm.
var alignment = Suite{
	Name:  "alignment",
	Title: `"What can neural networks reason about?", reproduced`,
	text: []string{
		alignmentSource + `A point is the mean of three seeds, and a whisker or bracket runs from the least to the greatest.`,
		alignmentRules,
		`The paper's networks are far narrower, and are trained far more briefly, than the authors', and most get smaller sets. ` +
			`The network that we made for a task gets sets of the full size. Each section lists its settings. A verdict on small sets may not hold on the paper's: ` +
			`to test those, run this command with --full-size.`,
	},
	fullSize: &alignmentAtFullSize,
	experiments: slices.Concat(paperTasks, []experiment{
		{"depth", "Monster trainer, by the GNN's depth", depth},
		{"samples", "Monster trainer, by the number of samples", sampleEfficiency},
		{"modules", "Sample complexity and alignment (Definitions 3.3 and 3.4)", modules},
		{"corollary", "Pairwise squared differences (Corollary 3.7)", corollary},
		{"larger-sets", "Beyond the paper: larger sets than were trained on", largerSets},
		{"larger-graphs", "Beyond the paper: algorithms on graphs, as these grow", largerGraphs},
		{lab.Physics, "Beyond the paper: intuitive physics", intuitivePhysics},
		{lab.Knapsack, "Beyond the paper: the 0/1 knapsack", knapsack},
	}),
}

// paperTasks has an experiment for each of the paper's four tasks.
var paperTasks = []experiment{
	{lab.MaxDifference, "Summary statistic: maximum value difference", summaryStatistic},
	{lab.FurthestPair, "Relational argmax: furthest pair", relationalArgmax},
	{lab.MonsterTrainer, "Dynamic programming: monster trainer", dynamicProgramming},
	{lab.SubsetSum, "An NP-hard problem: subset sum", exhaustiveSearch},
}

const alignmentSource = `This page tests the claims of Xu, Li, Zhang, Du, Kawarabayashi and Jegelka (ICLR 2020), as a talk on the paper by Shekhar gives them. ` +
	`That text holds none of their accuracies, so every number here was measured. `

var alignmentRules = `The paper's networks are mlp, sorted-mlp, deep-sets, gnn and exhaustive, and its claims are judged on them alone. ` +
	`Those marked "ours" are given more of a task's structure. Accuracy is on fresh samples, and a number must be exact once rounded: it is fitted as a number, not chosen as a class. ` +
	fmt.Sprintf(`A network has learned a task if its accuracy is at least %v.`, learned)

// learned is the least test accuracy at which a network counts as having learned a task. Guessing scores at most
// 0.5.
const learned = 0.8

var accuracyAxis = report.Axis{Label: "Test accuracy", Share: true}

// ourNetwork returns the name of the network that this project designed for a task.
func ourNetwork(task string) string { return must(lab.Find(task)).Aligned }

// isPublished reports whether a network is one of the alignment paper's.
func isPublished(network string) bool { return must(lab.FindNetwork(network)).Published }

// networkLabel returns a network's name as the report shows it.
func networkLabel(network string) string {
	if isPublished(network) {
		return network
	}
	return network + " (ours)"
}

// A training is a trial, and its outcome for each seed.
type training theory.Cell

func (pl *planner) train(t lab.Trial) training {
	return training{t, theory.Trials.Add(pl.plan, t, pl.seeds...)}
}

// mean returns the mean of a measure over the seeds, as a point at x.
func (t training) mean(x int, of func(lab.Outcome) float64) report.Point {
	return report.Mean(float64(x), mapSlice(t.Outcomes, of)...)
}

// test returns the mean accuracy on test samples, as a point at x.
func (t training) test(x int) report.Point {
	return t.mean(x, func(o lab.Outcome) float64 { return o.Test.Accuracy })
}

// train returns the mean accuracy on the training samples, as a point at x.
func (t training) train(x int) report.Point {
	return t.mean(x, func(o lab.Outcome) float64 { return o.Train.Accuracy })
}

// shortfall says why a network has not learned its task: because it does not generalise, or does not even fit.
func (t training) shortfall() report.Cause {
	name := t.Trial.Network
	if t.Trial.Rounds > 1 {
		name += fmt.Sprintf(", with %d rounds,", t.Trial.Rounds)
	}
	scores := fmt.Sprintf("The network %s gets %v in the test, and %v on its own training samples, ", name, t.test(0), t.train(0))
	if t.train(0).Y-t.test(0).Y > tolerance {
		return report.Cause{Tested: scores + "so it fails to generalise.", Conjecture: "More samples would close the gap."}
	}
	return report.Cause{Tested: scores + "so it fails to fit, and is not short of samples.", Conjecture: "A wider network, trained for longer, would learn the task."}
}

var settingColumns = []string{"Network", "Objects", "Samples", "Width", "Hidden layers", "Rounds", "Steps", "Batch", "Rate"}

func settingCells(t lab.Trial) []string {
	rounds := "–"
	if must(lab.FindNetwork(t.Network)).HasRounds {
		rounds = fmt.Sprint(t.Rounds)
	}
	return []string{networkLabel(t.Network), fmt.Sprint(t.Objects), fmt.Sprint(t.Samples), fmt.Sprint(t.Width), fmt.Sprint(t.Depth),
		rounds, fmt.Sprint(t.Steps), fmt.Sprint(t.Batch), fmt.Sprint(t.Rate)}
}

// resultsTable tabulates trainings with their settings.
func resultsTable(trainings []training) report.Figure {
	table := &report.Table{Columns: slices.Insert(slices.Clone(settingColumns), 1, "Test accuracy", "Training accuracy")}
	for _, t := range trainings {
		table.Rows = append(table.Rows, slices.Insert(settingCells(t.Trial), 1, t.test(0).String(), t.train(0).String()))
	}
	return report.Figure{Title: "Results and settings", Table: table}
}

// settingsTable tabulates the settings of trials on several tasks.
func settingsTable(trials []lab.Trial, caption string) report.Figure {
	table := &report.Table{Columns: append([]string{"Task"}, settingColumns...)}
	for _, t := range trials {
		table.Rows = append(table.Rows, append([]string{t.Task}, settingCells(t)...))
	}
	return report.Figure{Title: "Settings", Table: table, Caption: caption}
}
