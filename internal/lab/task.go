// Package lab measures how well networks of different structure learn to reason
// about sets, after Xu et al., "What Can Neural Networks Reason About?" Numbered
// definitions are that paper's.
//
// A [Task] draws a set of objects, and answers a question about it by an exact
// algorithm. [Run] trains a network on such samples and scores it on fresh ones.
// [SampleComplexity] finds how many samples it needs, for a whole task or for one
// step of a [Decomposition] of the task's algorithm.
package lab

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// A Task is a question about a set, with the algorithm that answers it.
type Task struct {
	Name     string
	Question string
	Features []string // the names of an object's numbers
	Classes  []string // the answers by index, or nil if the answer is a number

	// Quantities, unless nil, names the numbers in each object's answer. The set then has none of its own.
	Quantities []string

	// Aligned names the network whose structure matches the task's algorithm, if there is one.
	Aligned string

	size                   Size // the default
	minObjects, maxObjects int

	// tolerance is the share of the answer by which a prediction may miss. Where
	// it is zero, answers are whole and a rounded prediction must be exact.
	tolerance float64
	// radius takes its place for objects' answers. It is the Euclidean distance by which one may miss.
	radius float64

	draw      func(rng *rand.Rand, objects int) nn.Matrix
	solve     func(set nn.Matrix, size Size) (answer float64, tied bool)
	solveEach func(set nn.Matrix) []float64 // in place of solve, if the task has Quantities
	hops      func(set nn.Matrix) int       // if the answer is a route's cost, the moves of that route
	structure structure

	// aligned is the recipe of the Aligned network, on sets of full size. All other
	// networks have the shared one, with the paper's number of samples but fewer objects,
	// so that a run takes seconds. Its Width and Rounds are the GNN's, and its Key is
	// what the sorted MLP sorts by.
	aligned, shared recipe

	// full, for the paper's tasks, takes the place of shared under [Trial.FullSize].
	full recipe
}

// Size holds a task's settings. A zero field means the task's default.
type Size struct {
	Objects int `json:"objects,omitempty"`
	Jumps   int `json:"jumps,omitempty"` // for the task of that name alone
}

const (
	// maxObjects keeps the pairs of a set to some 30,000.
	maxObjects = 256

	// maxNumbers bounds the features of all generated samples to 1 GB.
	maxNumbers = 1 << 28
)

// Tasks returns all the tasks.
func Tasks() []Task { return slices.Clone(tasks) }

// Find returns the task of the given name.
func Find(name string) (Task, error) {
	var names []string
	for _, t := range tasks {
		if t.Name == name {
			return t, nil
		}
		names = append(names, t.Name)
	}
	return Task{}, fmt.Errorf("unknown task %q (choose from %s)", name, strings.Join(names, ", "))
}

// A Stream is one of a seed's independent sources of samples.
type Stream uint64

// The streams of an experiment.
const (
	Train Stream = iota + 1
	Validation
	Test
)

// Generate returns the first count samples of a stream. A set in which a
// tie leaves more than one right answer is drawn again.
func (t Task) Generate(size Size, count int, seed uint64, stream Stream) ([]setnet.Sample, error) {
	size, err := t.resolve(size)
	if err != nil {
		return nil, err
	}
	if most := maxNumbers / (size.Objects * len(t.Features)); count < 0 || count > most {
		return nil, fmt.Errorf("%s: cannot draw %d samples of %d objects (choose from 0 to %d)", t.Name, count, size.Objects, most)
	}
	rng := rand.New(rand.NewPCG(seed, uint64(stream)))
	samples := make([]setnet.Sample, 0, count)
	for len(samples) < count {
		set := t.draw(rng, size.Objects)
		if t.Quantities != nil {
			samples = append(samples, setnet.Sample{Objects: set, ObjectAnswers: t.solveEach(set)})
		} else if answer, tied := t.solve(set, size); !tied {
			samples = append(samples, setnet.Sample{Objects: set, Answer: answer})
		}
	}
	return samples, nil
}

// resolve fills in the defaults of size, and checks it.
func (t Task) resolve(size Size) (Size, error) {
	size = Size{cmp.Or(size.Objects, t.size.Objects), cmp.Or(size.Jumps, t.size.Jumps)}
	switch {
	case size.Objects < t.minObjects || size.Objects > t.maxObjects:
		return size, fmt.Errorf("%s takes %d to %d objects, not %d", t.Name, t.minObjects, t.maxObjects, size.Objects)
	case t.size.Jumps == 0 && size.Jumps != 0:
		return size, fmt.Errorf("%s takes no number of jumps", t.Name)
	case size.Jumps < 0 || size.Jumps > maxObjects:
		return size, fmt.Errorf("%s takes 1 to %d jumps, not %d", t.Name, maxObjects, size.Jumps)
	}
	return size, nil
}

// right reports whether a prediction counts as the answer.
func (t Task) right(prediction, answer float64) bool {
	if t.tolerance == 0 {
		return math.Round(prediction) == answer
	}
	return math.Abs(prediction-answer) <= t.tolerance*math.Abs(answer)
}

// distance returns the L1 distance between two points.
func distance(a, b []float32) float32 {
	var d float32
	for i := range a {
		d += max(a[i]-b[i], b[i]-a[i])
	}
	return d
}
