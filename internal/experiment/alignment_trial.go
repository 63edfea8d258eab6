package experiment

import (
	setlab "github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/setnet"
	"github.com/likewise/likewise/internal/theory"
)

// entry returns a network's trial on a task: its recipe, cut short in a quick run.
func (l *lab) entry(task, network string) setlab.Trial {
	t := sound(setlab.Trial{Task: task, Network: network, TestSamples: l.testSamples()}.Resolve())
	if !l.quick {
		return t
	}
	t.Samples = min(t.Samples, 10000)
	switch network {
	case aligned[task]:
		return afford(t, 0.8)
	case setnet.GNN, setnet.Exhaustive:
		return afford(t, 0.4)
	}
	return afford(t, 0.12)
}

const quickTraining = "the work's networks take a few per cent of their steps, which is too few to test its claims."

// alike returns a network's trial on sets of the size that the work's networks get.
func (l *lab) alike(task, network string) setlab.Trial {
	return withObjects(l.entry(task, network), l.entry(task, setnet.GNN).Objects)
}

func withObjects(t setlab.Trial, objects int) setlab.Trial {
	t.Objects, t.TestObjects = objects, objects
	return t
}

// afford cuts a trial's steps to those that take about the given CPU-seconds.
func afford(t setlab.Trial, seconds float64) setlab.Trial {
	const round = 100
	t.Steps = min(t.Steps, round*(1+int(float64(t.Steps)*seconds/theory.Cost(t)/round)))
	return t
}

func (l *lab) testSamples() int { return sized(l, 400, 2000) }

// sound returns a value that was made from this package's own settings, which its tests plan in full.
func sound[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
