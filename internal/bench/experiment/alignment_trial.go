package experiment

import (
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// recipeTrial returns the trial of a network on a task with the lab's default settings. A quick study gets fewer
// samples, and only the steps that fit in a fraction of a CPU-second.
func (pl *planner) recipeTrial(task, network string) lab.Trial {
	fullSize := pl.fullSize && network != ourNetwork(task) // ours has sets of full size in any case
	t := must(lab.Trial{Task: task, Network: network, FullSize: fullSize, TestSamples: pl.testSamples()}.Resolve())
	if !pl.quick {
		return t
	}
	t.Samples = min(t.Samples, 10000)
	switch network {
	case ourNetwork(task):
		return limitSteps(t, 0.8)
	case setnet.GNN, setnet.Exhaustive:
		return limitSteps(t, 0.4)
	}
	return limitSteps(t, 0.12)
}

const quickTraining = "the paper's networks take a small share of their steps, too few to compare them with any other. Ours may be cut short too."

// sameSizeTrial is recipeTrial, but on sets of the size that the paper's networks get, so that networks can be compared.
func (pl *planner) sameSizeTrial(task, network string) lab.Trial {
	t, objects := pl.recipeTrial(task, network), pl.recipeTrial(task, setnet.GNN).Objects
	t.Objects, t.TestObjects = objects, objects
	return t
}

// limitSteps reduces a trial's training steps, if need be, to a round number that takes about the given CPU-seconds.
func limitSteps(t lab.Trial, seconds float64) lab.Trial {
	const round = 100
	t.Steps = min(t.Steps, round*(1+int(float64(t.Steps)*seconds/t.Cost()/round)))
	return t
}

func (pl *planner) testSamples() int { return quickOrFull(pl, 400, 2000) }

// must returns v, and panics on an error. It is only for calls whose arguments are fixed in this package, all of
// which the tests make.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
