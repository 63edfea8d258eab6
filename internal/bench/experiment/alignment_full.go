package experiment

// The alignment paper's experiments on sets of its own sizes.

import (
	"fmt"
	"maps"
	"slices"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/nn/setnet"
)

var alignmentAtFullSize = Suite{
	Title: `"What can neural networks reason about?", at its own sizes`,
	text: []string{
		alignmentSource + `There is one seed, so a small difference may be chance.`,
		alignmentRules,
		`Every network gets 25 treasures, 11 monsters or 6 numbers. The paper's networks all train on the same samples, as many times over. ` +
			`So that they learn in minutes, they differ from the authors'. They are narrow, and they train by SOAP, a preconditioned Adam. ` +
			`Deep Sets and the GNN normalise what they sum, the GNN starts out reading the differences of pairs, and exhaustive search starts out adding.`,
		`On monster trainer the GNN departs further, and does not normalise. Its rounds after the first share their weights, read the monsters' features again, ` +
			`and add to a monster's state in place of replacing it. A hidden layer follows each sum of messages. It still sums an MLP's messages over all pairs, ` +
			`and is told nothing of routes.`,
		`Those choices were made on validation samples of other seeds, for the GNN and exhaustive search; the other networks were not tuned. Each section lists its settings.`,
	},
	experiments: slices.Concat(paperTasks, []experiment{{"depth", "Monster trainer, by the GNN's depth", threshold}}),
}

// The lengths of routes among 11 monsters, and the depths of the GNN on them.
const (
	fewestHops, mostHops = 3, 7

	// mostRounds is what Bellman-Ford needs for the longest route.
	mostRounds = mostHops
	// thresholdRounds is what the paper finds that a GNN needs.
	thresholdRounds = 4
)

// threshold tests whether the GNN learns shortest routes only from a certain depth.
func threshold(pl *planner) func() report.Section {
	var trainings []training
	for rounds := 1; rounds <= mostRounds; rounds++ {
		trainings = append(trainings, pl.monsterGNN(rounds))
	}
	return func() report.Section {
		test := mapSlice(trainings, func(t training) report.Point { return t.test(t.Trial.Rounds) })
		shallow, deep := test[:thresholdRounds-1], test[thresholdRounds-1:]
		errors := mapSlice(trainings, func(t training) report.Point {
			return t.mean(t.Trial.Rounds, func(o lab.Outcome) float64 { return o.Test.Error })
		})
		return report.Section{
			Text: []string{`Routes have 3 to 7 hops, in equal shares, so Bellman-Ford needs 7 rounds. Run from both ends at once, ` +
				`it covers 2k − 1 hops in k rounds, and needs 4. Every depth is trained for the same number of steps. ` +
				`Rounds after the first share their weights, so the networks of 2 to 7 rounds are all of one size.`},
			Claims: []report.Claim{
				exceeds("4 rounds against 1", deep[0], test[0], tolerance).paperClaim("Depth matters on monster trainer."),
				atLeast("4 to 7 rounds", learned, deep...).and(below("The best of 1 to 3 rounds", learned, highest(shallow))).
					because(whyNoThreshold(trainings)).
					paperClaim("Four rounds are the threshold: only GNNs of 4 or more learn monster trainer."),
			},
			Figures: []report.Figure{
				depthPlot(trainings),
				plotSeries("Error against depth", roundsAxis, report.Axis{Label: "Mean absolute error in the test"}, report.Series{Name: setnet.GNN, Points: errors}),
				plotSeries("Accuracy against the length of the route", report.Axis{Label: "Hops in the cheapest route"}, accuracyAxis, mapSlice(trainings, training.byHops)...),
				resultsTable(trainings),
			},
		}
	}
}

// byHops returns a GNN's test accuracy against the hops of the route.
func (t training) byHops() report.Series {
	s := report.Series{Name: fmt.Sprint("Rounds: ", t.Trial.Rounds)}
	for _, hops := range slices.Sorted(maps.Keys(t.Outcomes[0].Test.ByHops)) {
		s.Points = append(s.Points, t.onRoutesOf(hops))
	}
	return s
}

func (t training) onRoutesOf(hops int) report.Point {
	return t.mean(hops, func(o lab.Outcome) float64 { return o.Test.ByHops[hops] })
}

// whyNoThreshold says what GNNs of 1 round and up show of the reason, if 4 rounds are not the threshold:
// a deep one has not learned the task, or else a shallow one has.
func whyNoThreshold(trainings []training) report.Cause {
	hasLearned := func(t training) bool { return t.test(0).Y >= learned }
	for _, t := range trainings[thresholdRounds-1:] {
		if !hasLearned(t) {
			return t.shortfall()
		}
	}
	shallowest, four := trainings[slices.IndexFunc(trainings, hasLearned)], trainings[thresholdRounds-1]
	rounds, longest := shallowest.Trial.Rounds, shallowest.onRoutesOf(mostHops)
	tested := fmt.Sprintf("A GNN of depth %d already gets %v, beside %v at depth 4. "+
		"In so few rounds, Bellman-Ford from both ends would get no route of %d hops. That GNN gets %v of those, and %v of routes of %d hops.",
		rounds, shallowest.test(0), four.test(0), mostHops, longest, shallowest.onRoutesOf(fewestHops), fewestHops)
	if longest.Y >= learned {
		tested += " So it has found another algorithm, which the paper's argument does not bound."
	}
	return report.Cause{
		Tested: tested,
		Conjecture: "On a complete graph, one sum can add up the costs of many hops, so rounds are needed only to choose among overlapping shortcuts. " +
			"The hidden layer after each sum, which the paper's GNN lacks, may also do part of a round's work.",
	}
}
