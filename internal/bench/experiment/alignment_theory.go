package experiment

// The experiments that measure the quantities that the alignment paper defines: sample complexity and alignment.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/theory"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/nn/setnet"
)

const (
	// failureRate is the paper's δ: the share of inputs on which a network may be wrong and still count as accurate.
	failureRate = 0.05
	searchText  = `A sample complexity is the fewest samples from which a network is within ε on all but a share δ of fresh inputs, found by bisection to within 20%. ` +
		`It is given as the median of the seeds, with their range. "More than" means that the most that were tried did not suffice, in the steps allowed. `
)

// fewer holds if the median sample complexity a was measured, not just bounded from below, and is less than b's.
func fewer(what string, a, b lab.Spread) finding {
	return finding{held: a.Median.Reached && a.Median.Compare(b.Median) < 0, evidence: fmt.Sprintf("%s: %v against %v.", what, a, b)}
}

// modules measures, for each task and network, the samples needed to learn the whole task, and to learn each step
// of its algorithm alone.
func modules(pl *planner) func() report.Section {
	type row struct {
		alignment func() []theory.Alignment
		whole     lab.Search
		found     []lab.Complexity
	}
	var rows []row
	most, epsilon := quickOrFull(pl, 4000, 16000), quickOrFull(pl, 4.0, 1)
	for _, task := range lab.Tasks() {
		if _, err := lab.Decompose(task.Name, task.Aligned); err != nil {
			continue // our network for this task has no decomposition to compare with the MLP's
		}
		for _, d := range lab.Decompositions(task) {
			t := pl.sameSizeTrial(d.Task, d.Network)
			t.Pooling, t.Rounds = d.Pooling, cmp.Or(d.Rounds, t.Rounds)
			whole := lab.Search{Trial: limitSteps(t, quickOrFull(pl, 0.07, 2)), Delta: failureRate}
			whole.Trial.Samples, whole.Trial.Epsilon = most, epsilon
			part := whole
			if d.Network != setnet.MLP { // an MLP is a single module, which must learn the whole task
				part.Trial = lab.Trial{
					Objects: whole.Trial.Objects, Samples: most, TestSamples: whole.Trial.TestSamples,
					Epsilon: epsilon, Steps: quickOrFull(pl, 2000, 20000),
				}
			}
			alignment := must(theory.Align(pl.plan, []lab.Decomposition{d}, part, pl.seeds))
			rows = append(rows, row{alignment, whole, theory.Searches.Add(pl.plan, whole, pl.seeds...)})
		}
	}
	return func() report.Section {
		measured := &report.Table{Columns: []string{"Task", "Network", "Sample complexity", "Alignment M", "Modules n", "Sample complexity of each module"}}
		steps := &report.Table{Columns: []string{"Task", "Network", "Structure", "Module", "Step"}}
		aligns, learns := finding{held: true}, finding{held: true}
		var mlp theory.Alignment // that of the current task; the MLP is each task's first row
		var module lab.Trial
		for _, r := range rows {
			a, whole := r.alignment()[0], lab.NewSpread(r.found)
			measured.AddRow(a.Task, networkLabel(a.Network), whole, a.M, len(a.Modules), a.ByModule())
			if a.Network == setnet.MLP {
				mlp = a
				continue
			}
			module = a.Searches[0].Trial
			structure := a.Structure
			for _, m := range a.Modules {
				steps.AddRow(a.Task, networkLabel(a.Network), structure, m.Name, m.Step)
				structure = "" // it is the same for all modules
			}
			if a.Network == ourNetwork(a.Task) {
				aligns, learns = aligns.and(fewer(a.Task, a.M, mlp.M)), learns.and(fewer(a.Task, whole, mlp.M))
			}
		}
		return report.Section{
			Text: append([]string{
				searchText + fmt.Sprintf(`Here ε = %v and δ = %v, and a class must be the right one.`, epsilon, failureRate),
				`To measure alignment, a task's algorithm is split into a step for each of a network's n modules. An MLP learns each step alone, from the inputs that the ` +
					`algorithm gives it, and M is n times the greatest of their sample complexities. Another split could give a smaller M. ` +
					`On furthest pair and monster trainer, the GNN pools by a maximum and a minimum, as those algorithms do.`,
			}, pl.quickNote(quickTraining)...),
			Claims: []report.Claim{
				pl.needsFullRun(aligns).aim("On every task, our network aligns better than the MLP: its M is smaller."),
				pl.needsFullRun(learns).aim("On every task, it also needs fewer samples than the MLP when trained whole."),
			},
			Figures: []report.Figure{
				{Title: "Samples needed, for the whole task and for each module", Table: measured},
				{Title: "The steps", Table: steps},
				settingsTable(mapSlice(rows, func(r row) lab.Trial { return r.whole.Trial }), fmt.Sprintf(
					"These are for the whole task, and the samples are the most that were tried. A module has %d hidden layers of %d, and takes %d steps of %d samples at a rate of %v.",
					module.Depth, module.Width, module.Steps, module.Batch, module.Rate)),
			},
		}
	}
}

// corollary compares the samples that an MLP and a GNN need for a sum over pairs, as the number of objects grows.
func corollary(pl *planner) func() report.Section {
	objects := quickOrFull(pl, []int{2, 3, 4, 5}, []int{2, 3, 4, 5, 6, 8})
	t := lab.Trial{
		Samples: quickOrFull(pl, 4000, 16000), TestSamples: pl.testSamples(), Epsilon: 2,
		Width: 32, Depth: 2, Steps: quickOrFull(pl, 1000, 6000), Batch: 32, Rate: 0.003,
	}
	result := must(theory.Corollary(pl.plan, lab.Search{Trial: t, Delta: failureRate}, objects, pl.seeds))
	return func() report.Section {
		rows := result()
		table := &report.Table{Columns: theory.ComparisonColumns, Rows: mapSlice(rows, theory.Comparison.Cells)}
		measured := func(name string, of func(theory.Comparison) lab.Spread) []report.Series {
			exact, beyond := report.Series{Name: name}, report.Series{Name: name + ": more than this", Mark: "↑"}
			for _, row := range rows {
				s, into := of(row), &beyond
				if s.Median.Reached {
					into = &exact
				}
				into.Points = append(into.Points, report.Point{X: float64(row.Objects), Y: float64(s.Median.Samples),
					Values: mapSlice(s.Seeds, func(c lab.Complexity) float64 { return float64(c.Samples) })})
			}
			return slices.DeleteFunc([]report.Series{exact, beyond}, func(s report.Series) bool { return len(s.Points) == 0 })
		}
		bound := func(name string, of func(theory.Comparison) float64) report.Series {
			point := func(c theory.Comparison) report.Point { return report.Point{X: float64(c.Objects), Y: of(c)} }
			return report.Series{Name: name, Points: mapSlice(rows, point)}
		}
		figure := func(title, y string, series ...report.Series) report.Figure {
			return plotSeries(title, report.Axis{Label: "Objects"}, report.Axis{Label: y, Log: true}, series...)
		}
		return report.Section{
			Text: []string{
				`The answer is the sum of (x − y)² over all ordered pairs of ℓ numbers from −1 to 1. An MLP must learn all ℓ(ℓ − 1) terms, and a GNN's message only one, ` +
					`so the corollary puts the MLP's bound at O(ℓ²) times the GNN's. The bounds lack the theorem's constant: compare their growth, not their height.`,
				searchText + fmt.Sprintf(`Here ε = %v and δ = %v. Both networks learn from the sums alone, have MLPs with %d hidden layers of %d, and take %d steps of %d samples at a rate of %v.`,
					t.Epsilon, failureRate, t.Depth, t.Width, t.Steps, t.Batch, t.Rate),
			},
			Claims: []report.Claim{
				pl.mayNeedFullRun(gapWidens(rows[0], rows[len(rows)-1])).
					paperClaim("The MLP needs more samples than the GNN, by a factor that grows with the number of objects."),
			},
			Figures: []report.Figure{
				figure("Measured", "Sample complexity", slices.Concat(
					measured("GNN", func(c theory.Comparison) lab.Spread { return c.GNN }),
					measured("MLP", func(c theory.Comparison) lab.Spread { return c.MLP }))...),
				figure("The bound of Theorem 3.5", "Bound, without its constant",
					bound("GNN", func(c theory.Comparison) float64 { return c.GNNBound }),
					bound("MLP", func(c theory.Comparison) float64 { return c.MLPBound })),
				{Title: "Side by side", Table: table},
			},
		}
	}
}

// gapWidens holds if the ratio of the MLP's samples to the GNN's is more than twice as great with many objects as
// with few.
func gapWidens(few, many theory.Comparison) finding {
	ratio := func(c theory.Comparison) float64 {
		return float64(c.MLP.Median.Samples) / float64(c.GNN.Median.Samples)
	}
	return fewer(fmt.Sprintf("The GNN against the MLP, with %d objects", many.Objects), many.GNN, many.MLP).and(finding{
		held:     few.MLP.Median.Reached && few.GNN.Median.Reached && ratio(many) > 2*ratio(few),
		evidence: fmt.Sprintf("With %d: %v against %v. The ratio must more than double.", few.Objects, few.GNN, few.MLP),
	})
}

// largerSets tests networks on sets of up to twice the size that they were trained on.
func largerSets(pl *planner) func() report.Section {
	type curve struct {
		theory.Extrapolation
		results [][]float64
	}
	plan := func(task, network string) curve {
		t := limitSteps(pl.sameSizeTrial(task, network), quickOrFull(pl, 0.3, 10))
		e := theory.Extrapolation{Trial: t, Objects: []int{t.Objects, t.Objects * 3 / 2, t.Objects * 2}}
		return curve{e, theory.Extrapolations.Add(pl.plan, e, pl.seeds...)}
	}
	pairs := [][2]curve{
		{plan(lab.MaxDifference, setnet.DeepSets), plan(lab.MaxDifference, lab.MaxSets)},
		{plan(lab.FurthestPair, setnet.GNN), plan(lab.FurthestPair, setnet.Attention)},
		{plan(lab.MonsterTrainer, setnet.GNN), plan(lab.MonsterTrainer, setnet.MinPlus)},
	}
	return func() report.Section {
		s := report.Section{Text: []string{`Each network is trained on the smallest size shown, and tested on all. An MLP cannot take a larger set. ` +
			`A sum grows with the set, while a maximum or a minimum does not. With more monsters come higher levels, and so moves that training never showed.`}}
		s.Text = append(s.Text, pl.quickNote(quickTraining)...)
		var trials []lab.Trial
		for _, pair := range pairs {
			ours := pair[1]
			s.Claims = append(s.Claims, pl.mayNeedFullRun(atLeast("Accuracy", learned, last(ours.Points(ours.results)))).
				aim(fmt.Sprintf("%s carries over to sets of twice the size.", ours.Trial.Network)))
			series := mapSlice(pair[:], func(c curve) report.Series {
				return report.Series{Name: networkLabel(c.Trial.Network), Points: c.Points(c.results)}
			})
			s.Figures = append(s.Figures, plotSeries(ours.Trial.Task, report.Axis{Label: "Objects in the test"}, accuracyAxis, series...))
			trials = append(trials, pair[0].Trial, ours.Trial)
		}
		s.Figures = append(s.Figures, settingsTable(trials, ""))
		return s
	}
}
