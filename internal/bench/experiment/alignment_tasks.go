package experiment

// The experiments on which network learns which task.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// A comparison trains every network that can be applied to one task, so that they can be compared.
type comparison struct {
	*planner
	task      string
	trainings []training
	absent    []string // the networks that cannot be applied
}

func (pl *planner) compare(task string) comparison {
	c := comparison{planner: pl, task: task}
	for _, network := range lab.Networks() {
		switch {
		case !must(lab.FindNetwork(network)).AppliesTo(must(lab.Find(task))):
			c.absent = append(c.absent, network)
		case !pl.fullSize || isPublished(network) || network == ourNetwork(task):
			c.trainings = append(c.trainings, pl.train(pl.recipeTrial(task, network)))
		}
	}
	return c
}

func (c comparison) of(network string) training {
	return c.trainings[slices.IndexFunc(c.trainings, func(t training) bool { return t.Trial.Network == network })]
}

// beats holds if network a is clearly more accurate than b.
func (c comparison) beats(a, b string) finding {
	return c.needsFullRun(exceeds(a+" against "+b, c.of(a).test(0), c.of(b).test(0), tolerance))
}

// bestPublished returns the most accurate of the paper's networks, apart from some.
func (c comparison) bestPublished(apartFrom ...string) training {
	rivals := slices.DeleteFunc(slices.Clone(c.trainings), func(t training) bool {
		return slices.Contains(apartFrom, t.Trial.Network) || !isPublished(t.Trial.Network)
	})
	return slices.MaxFunc(rivals, func(a, b training) int { return cmp.Compare(a.test(0).Y, b.test(0).Y) })
}

// only holds if the network has learned the task and no other network of the paper has.
func (c comparison) only(network string) finding {
	learns, rival := atLeast(network, learned, c.of(network).test(0)), c.bestPublished(network)
	if !learns.held {
		learns = learns.because(c.of(network).shortfall())
	}
	return c.needsFullRun(learns.and(below("The best of the others, "+rival.Trial.Network, learned, rival.test(0))))
}

// section reports the comparison, with a claim about the task and our aim for our own network.
func (c comparison) section(text string, claim report.Claim) report.Section {
	ours := c.of(ourNetwork(c.task))
	aim := c.mayNeedFullRun(atLeast("Test accuracy", perfect, ours.test(0))).
		aim(fmt.Sprintf("%s reaches 99%% from %d samples.", ours.Trial.Network, ours.Trial.Samples))
	bars := mapSlice(c.trainings, func(t training) report.Series {
		name := fmt.Sprintf("%s, %d objects", networkLabel(t.Trial.Network), t.Trial.Objects)
		return report.Series{Name: name, Points: []report.Point{t.test(0)}}
	})
	x := report.Axis{Label: "Task", Names: []string{c.task}}
	table := resultsTable(c.trainings)
	table.Caption = "Not trained, as they are built for another kind of task: " + strings.Join(c.absent, ", ") + "."
	return report.Section{
		Text: append([]string{text}, c.quickNote(quickTraining)...), Claims: []report.Claim{claim, aim},
		Figures: []report.Figure{plotSeries("Accuracy of each network", x, accuracyAxis, bars...), table},
	}
}

func summaryStatistic(pl *planner) func() report.Section {
	c := pl.compare(lab.MaxDifference)
	return func() report.Section {
		return c.section(`Each treasure has a place, a value and a colour. The answer is the greatest value less the least. The sorted MLP sees them in order of value.`,
			c.beats(setnet.DeepSets, setnet.MLP).and(c.beats(setnet.GNN, setnet.MLP)).paperClaim("Deep Sets and the GNN beat the MLP on the summary statistic."))
	}
}

func relationalArgmax(pl *planner) func() report.Section {
	c := pl.compare(lab.FurthestPair)
	return func() report.Section {
		alone := c.only(setnet.GNN)
		if !pl.fullSize && alone.cause.Tested != "" {
			alone.cause.Tested += " " + separately + "it learned the task from the same samples, in as many steps, by the recipe of --full-size."
			alone.cause.Conjecture = "Of that recipe's changes, the optimiser and the extra hidden layer matter most."
		}
		return c.section(`The answer is the colours of the two treasures that are furthest apart: one of 21 classes. Sets with more than one right answer are left out.`,
			alone.paperClaim("Only the GNN learns furthest pair."))
	}
}

func dynamicProgramming(pl *planner) func() report.Section {
	c := pl.compare(lab.MonsterTrainer)
	return func() report.Section {
		return c.section(`Each monster has a place and a level. A hop to a higher monster costs the distance times the difference in level. `+
			`The answer is the least cost of a route from level 0 to a target level, which Bellman-Ford finds. Min-plus is told which monster is the source and which the target.`,
			c.beats(setnet.GNN, setnet.DeepSets).and(c.beats(setnet.GNN, setnet.MLP)).paperClaim("The GNN beats Deep Sets and the MLP on dynamic programming."))
	}
}

func exhaustiveSearch(pl *planner) func() report.Section {
	c := pl.compare(lab.SubsetSum)
	return func() report.Section {
		return c.section(`The answer is whether some of the numbers sum to zero. Guessing gets half right.`,
			c.only(setnet.Exhaustive).paperClaim("Only exhaustive search solves subset sum."))
	}
}

// depth measures how the GNN's accuracy on shortest routes depends on its number of message-passing rounds.
func depth(pl *planner) func() report.Section {
	depths := quickOrFull(pl, []int{1, 2, 4}, []int{1, 2, 3, 4, 7})
	trainings := mapSlice(depths, pl.monsterGNN)
	return func() report.Section {
		test := mapSlice(trainings, func(t training) report.Point { return t.test(t.Trial.Rounds) })
		return report.Section{
			Text: append([]string{`Bellman-Ford needs a round for each hop of a route. Every depth is trained for the same number of steps. ` +
				`The paper finds that a GNN needs 4 rounds where Bellman-Ford needs 7. Routes are shorter among fewer monsters, so that threshold is tested only with --full-size.`},
				pl.quickNote(quickTraining)...),
			Claims: []report.Claim{
				pl.needsFullRun(exceeds("4 rounds against 1", test[slices.Index(depths, 4)], test[0], tolerance)).
					paperClaim("Depth matters on monster trainer."),
			},
			Figures: []report.Figure{depthPlot(trainings), resultsTable(trainings)},
		}
	}
}

func (pl *planner) monsterGNN(rounds int) training {
	t := pl.recipeTrial(lab.MonsterTrainer, setnet.GNN)
	t.Rounds = rounds
	return pl.train(t)
}

var roundsAxis = report.Axis{Label: "Rounds of messages"}

func depthPlot(trainings []training) report.Figure {
	series := func(name string, of func(training, int) report.Point) report.Series {
		return report.Series{Name: name, Points: mapSlice(trainings, func(t training) report.Point { return of(t, t.Trial.Rounds) })}
	}
	return plotSeries("Accuracy against depth", roundsAxis, report.Axis{Label: "Accuracy", Share: true},
		series("Test", training.test), series("Training", training.train))
}

// sampleEfficiency measures how each network's accuracy on shortest routes depends on the number of training
// samples.
func sampleEfficiency(pl *planner) func() report.Section {
	all := pl.recipeTrial(lab.MonsterTrainer, setnet.GNN).Samples
	sizes := quickOrFull(pl, []int{all / 10, all}, []int{all / 100, all / 30, all / 10, all})
	curves := mapSlice([]string{setnet.MLP, setnet.DeepSets, setnet.GNN, setnet.MinPlus}, func(network string) []training {
		return mapSlice(sizes, func(size int) training {
			t := pl.sameSizeTrial(lab.MonsterTrainer, network)
			t.Samples = size
			return pl.train(t)
		})
	})
	return func() report.Section {
		series := mapSlice(curves, func(curve []training) report.Series {
			points := mapSlice(curve, func(t training) report.Point { return t.test(t.Trial.Samples) })
			return report.Series{Name: networkLabel(curve[0].Trial.Network), Points: points}
		})
		mlp, sets, gnn, ours := series[0].Points, series[1].Points, series[2].Points, series[3].Points
		tenth := slices.Index(sizes, all/10)
		return report.Section{
			Text: append([]string{`A network takes the same number of steps at every size, so the curves show what samples alone are worth.`}, pl.quickNote(quickTraining)...),
			Claims: []report.Claim{
				pl.needsFullRun(exceeds("The GNN from a tenth of the samples, against Deep Sets from all", gnn[tenth], last(sets), 0)).
					and(exceeds("Against the MLP from all", gnn[tenth], last(mlp), 0)).paperClaim("The GNN needs fewer samples than Deep Sets and the MLP."),
				pl.needsFullRun(exceeds("Min-plus from a tenth, against the GNN from all", ours[tenth], last(gnn), 0)).
					aim("Min-plus needs at most a tenth of the GNN's samples."),
			},
			Figures: []report.Figure{
				plotSeries("Accuracy against training size", report.Axis{Label: "Training samples", Log: true}, accuracyAxis, series...),
				resultsTable(slices.Concat(curves...)),
			},
		}
	}
}
