package experiment

// The experiments on tasks that the alignment paper discusses, but does not measure.

import (
	"fmt"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/nn/setnet"
)

func intuitivePhysics(pl *planner) func() report.Section {
	c := pl.compare(lab.Physics)
	return func() report.Section {
		return c.section(`Bodies in a plane attract each other, and the answer is each one's position and velocity a step later. `+
			`Accuracy is the share of bodies whose four numbers lie within a distance of 0.5 of the truth. `+
			`The paper argues that such a step is an update of dynamic programming, with which a GNN aligns. `+
			`Interaction is given each pair's difference, and that the effects on a body add up, but not the law of gravity.`,
			c.beats(setnet.GNN, setnet.DeepSets).and(c.beats(setnet.GNN, setnet.MLP)).aim("As the paper's argument predicts, the GNN beats Deep Sets and the MLP on physics."))
	}
}

func knapsack(pl *planner) func() report.Section {
	c := pl.compare(lab.Knapsack)
	items := c.of(setnet.Table).Trial.Objects
	return func() report.Section {
		rival := c.bestPublished()
		leads := c.beats(setnet.Table, rival.Trial.Network)
		if rival.Trial.Network == setnet.Exhaustive && rival.test(0).Y >= learned {
			leads = leads.because(report.Cause{Tested: fmt.Sprintf("Exhaustive search aligns with this task too, and learns it on %d items. "+
				"It cannot take table's %d, which have %d subsets.", rival.Trial.Objects, items, 1<<items)})
		}
		return c.section(`The answer is the greatest value of items that fit in a knapsack together. Like subset sum, the problem is NP-hard, `+
			`but a table with a column for each capacity solves it without a search of all subsets. `+
			`The network named table is given that table, and which feature is the capacity. It must learn how much room an item takes and what it is worth.`,
			leads.aim("On more items and from fewer samples, table beats each of the paper's networks."))
	}
}
