package nn

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func TestSequenceCostSumsEveryAlignment(t *testing.T) {
	const rows, classes = 5, 3
	frames := random(seeded(1), rows, classes)
	for i := range rows {
		Softmax(frames.Row(i), frames.Row(i))
	}
	sums := map[string]float64{}
	for code := range int(math.Pow(classes, rows)) {
		p, path := 1.0, make([]int, rows)
		for i := range path {
			path[i], code = code%classes, code/classes
			p *= float64(frames.Row(i)[path[i]])
		}
		sums[fmt.Sprint(slices.DeleteFunc(slices.Compact(path), func(c int) bool { return c == Blank }))] += p
	}
	for _, labels := range [][]int{{}, {1}, {2, 1}, {2, 2}, {1, 1, 1}, {1, 2, 1, 2, 1}, {1, 1, 2, 2}} {
		if got, want := math.Exp(-SequenceCost(frames, labels)), sums[fmt.Sprint(labels)]; math.Abs(got-want) > 1e-9*want {
			t.Errorf("%v has probability %v, want %v", labels, got, want)
		}
	}
}
