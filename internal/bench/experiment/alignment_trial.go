package experiment

import (
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// entry returns a network's trial on a task: its recipe, cut short in a quick run.
func (pl *planner) entry(task, network string) lab.Trial {
	t := sound(lab.Trial{Task: task, Network: network, TestSamples: pl.testSamples()}.Resolve())
	if !pl.quick {
		return t
	}
	t.Samples = min(t.Samples, 10000)
	switch network {
	case aligned(task):
		return afford(t, 0.8)
	case setnet.GNN, setnet.Exhaustive:
		return afford(t, 0.4)
	}
	return afford(t, 0.12)
}

const quickTraining = "the work's networks take a few per cent of their steps, which is too few to test its claims."

// alike returns a network's trial on sets of the size that the work's networks get.
func (pl *planner) alike(task, network string) lab.Trial {
	t, objects := pl.entry(task, network), pl.entry(task, setnet.GNN).Objects
	t.Objects, t.TestObjects = objects, objects
	return t
}

// afford cuts a trial's steps to those that take about the given CPU-seconds.
func afford(t lab.Trial, seconds float64) lab.Trial {
	const round = 100
	t.Steps = min(t.Steps, round*(1+int(float64(t.Steps)*seconds/t.Cost()/round)))
	return t
}

func (pl *planner) testSamples() int { return sized(pl, 400, 2000) }

// sound returns a value that was made from this package's own settings, which its tests plan in full.
func sound[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
