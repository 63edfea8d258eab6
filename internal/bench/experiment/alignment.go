package experiment

import (
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/lab/theory"
)

var alignment = Suite{
	Name:  "alignment",
	Title: `"What can neural networks reason about?", reproduced`,
	text: []string{
		`This page tests the claims of Xu, Li, Zhang, Du, Kawarabayashi and Jegelka (ICLR 2020), as a talk on the paper by Shekhar gives them. ` +
			`That text holds none of their accuracies, so every number here was measured. ` +
			`A point is the mean of three seeds, and a whisker or bracket runs from the least to the greatest.`,
		`The work's networks are mlp, sorted-mlp, deep-sets, gnn and exhaustive, and its claims are judged on them alone. ` +
			`Those marked "ours" are given more of a task's structure. Accuracy is on fresh samples, and a number must be exact once rounded. ` +
			fmt.Sprintf(`A network has learned a task if its accuracy is at least %v.`, learned),
		`The work's networks are far narrower, and are trained far more briefly, than the authors', and most get smaller sets. ` +
			`The network that we made for a task gets sets of the full size. Each section lists its settings. A verdict at this scale may differ from one at theirs.`,
	},
	experiments: []experiment{
		{lab.MaxDifference, "Summary statistic: maximum value difference", summaryStatistic},
		{lab.FurthestPair, "Relational argmax: furthest pair", relationalArgmax},
		{lab.MonsterTrainer, "Dynamic programming: monster trainer", dynamicProgramming},
		{lab.SubsetSum, "An NP-hard problem: subset sum", exhaustiveSearch},
		{"depth", "Monster trainer, by the GNN's depth", depth},
		{"samples", "Monster trainer, by the number of samples", sampleEfficiency},
		{"modules", "Sample complexity and alignment (Definitions 3.3 and 3.4)", modules},
		{"corollary", "Pairwise squared differences (Corollary 3.7)", corollary},
		{"larger-sets", "Beyond the paper: larger sets than were trained on", largerSets},
	},
}

// learned is well above chance on every task, which is at most 0.5.
const learned = 0.8

var accuracyAxis = report.Axis{Label: "Test accuracy", Share: true}

// aligned names our network for a task.
func aligned(task string) string { return sound(lab.Find(task)).Aligned }

// isPublished reports whether a network is one of the work's.
func isPublished(network string) bool { return sound(lab.FindNetwork(network)).Published }

func label(network string) string {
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

func (t training) test(x int) report.Point {
	return report.Mean(float64(x), each(t.Outcomes, func(o lab.Outcome) float64 { return o.Test.Accuracy })...)
}

func (t training) fit(x int) report.Point {
	return report.Mean(float64(x), each(t.Outcomes, func(o lab.Outcome) float64 { return o.Train.Accuracy })...)
}

var settingColumns = []string{"Network", "Objects", "Samples", "Width", "Hidden layers", "Rounds", "Steps", "Batch", "Rate"}

func settingCells(t lab.Trial) []string {
	rounds := "–"
	if sound(lab.FindNetwork(t.Network)).HasRounds {
		rounds = fmt.Sprint(t.Rounds)
	}
	return []string{label(t.Network), fmt.Sprint(t.Objects), fmt.Sprint(t.Samples), fmt.Sprint(t.Width), fmt.Sprint(t.Depth),
		rounds, fmt.Sprint(t.Steps), fmt.Sprint(t.Batch), fmt.Sprint(t.Rate)}
}

// results tabulates trainings with their settings.
func results(trainings []training) report.Figure {
	table := &report.Table{Columns: slices.Insert(slices.Clone(settingColumns), 1, "Test accuracy", "Training accuracy")}
	for _, t := range trainings {
		table.Rows = append(table.Rows, slices.Insert(settingCells(t.Trial), 1, t.test(0).String(), t.fit(0).String()))
	}
	return report.Figure{Title: "Results and settings", Table: table}
}

// settings tabulates trials on several tasks.
func settings(trials []lab.Trial, caption string) report.Figure {
	table := &report.Table{Columns: append([]string{"Task"}, settingColumns...)}
	for _, t := range trials {
		table.Rows = append(table.Rows, append([]string{t.Task}, settingCells(t)...))
	}
	return report.Figure{Title: "Settings", Table: table, Caption: caption}
}
