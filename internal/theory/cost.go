package theory

import (
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/setnet"
)

// Cost guesses the CPU-seconds of a resolved trial from the rows of its largest
// layer. It is a formula, so that what is planned by it is the same on every machine.
func Cost(t lab.Trial) float64 {
	rows := 1
	switch t.Network {
	case setnet.DeepSets, lab.MaxSets:
		rows = t.Objects
	case setnet.GNN:
		rows = t.Objects * t.Objects * t.Rounds
	case setnet.Attention:
		rows = t.Objects * t.Objects * 3 / 4
	case setnet.MinPlus:
		rows = t.Objects * t.Objects / 2
	case setnet.Subsets:
		rows = 3 << t.Objects / 2
	case setnet.Exhaustive:
		rows = 11 << t.Objects
	}
	const perWeight, overhead = 1.1e-11, 6
	return perWeight * float64(t.Steps) * float64(t.Batch) * float64((rows+overhead)*t.Depth) * float64(t.Width*(t.Width+64))
}

func (s Search) cost() float64 {
	const probes = 7
	if s.Module != "" {
		s.Trial.Network = setnet.MLP
	}
	return probes * Cost(s.Trial)
}
