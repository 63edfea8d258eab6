package synth

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/world/grid/guide"
)

// The guide was trained on generated tasks, so only some percent of its log odds count, and at most maxSteering. These
// were set on the development tasks, on which 50 to 80 percent for ops, and 30 to 60 for tables, do about as well.
const (
	opPercent, tablePercent = 75, 40
	maxSteering             = 3 * nat / 2
)

// steer changes the levels of the tables' ops, and the tables' weights, to suit the task. It changes no cost, so programs
// are ranked as they are without it. It returns the sum of the weights, and its work.
func (s *search) steer(tables []*table, weights map[*table]int64) (total, work int64) {
	const workPerOp = 50
	change := guide.Observe(s.Examples, s.background)
	for _, t := range tables {
		if s.meter.Context.Err() == nil {
			odds := s.Guide.Predict(change, t.scenes)
			discount := func(name string, percent int) cost {
				return min(max(odds(name)*percent/100, -maxSteering), maxSteering)
			}
			weights[t] = 1 + weights[t]*int64(1000*math.Exp(float64(discount(guide.NameOf(t.segmentation), tablePercent))/nat))/1000
			for of := range t.ops {
				t.ops[of] = slices.Clone(t.ops[of])
				for i, o := range t.ops[of] {
					// The enumeration takes each term but the subject to have a level of at least 2.
					if level := max(levelOf(o.cost-discount(o.Name, opPercent)), min(o.level, 2)); level != o.level {
						t.ops[of][i] = &op{o.Primitive, o.cost, level, o.hash}
					}
					change.Work += workPerOp
				}
			}
		}
		total += weights[t]
	}
	s.meter.Charge(change.Work)
	return total, int64(change.Work)
}
