package lab

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// A Decomposition is a task's algorithm, written in the shape of a network. Each
// step is for one of the network's modules to learn, and the code between the
// steps is what the network's structure does without learning.
type Decomposition struct {
	Task    string `json:"task"`
	Network string `json:"network"`
	// Pooling and Rounds, unless zero, are those that the network must have.
	Pooling setnet.Pooling `json:"pooling,omitempty"`
	Rounds  int            `json:"rounds,omitempty"`
	// Structure says what the network does without learning.
	Structure string   `json:"structure"`
	Modules   []Module `json:"modules"`

	run func(set nn.Matrix, f call) []float64 // the algorithm, which does each step through f and returns the sample's answers
}

// A Module is a part of a network that learns a step.
type Module struct {
	Name string `json:"name"`
	Step string `json:"step"`

	classes int                                       // 0 if the step gives numbers
	exact   func(in []float32, objects int) []float64 // nil if the step is the whole task
}

// IsWholeTask reports whether the module must learn the task undivided, as a plain MLP must.
func (m Module) IsWholeTask() bool { return m.exact == nil }

// A call applies a module, by its index. It does not keep its input.
type call func(module int, in ...float32) []float64

// Decompose returns the decomposition of a task for a network.
func Decompose(task, network string) (Decomposition, error) {
	t, err := Find(task)
	if err != nil {
		return Decomposition{}, err
	}
	var others []string
	for _, d := range Decompositions(t) {
		if d.Network == network {
			return d, nil
		}
		others = append(others, d.Network)
	}
	return Decomposition{}, fmt.Errorf("no decomposition of %s for %s is known (choose from %s)", task, network, strings.Join(others, ", "))
}

// Decompositions returns all that are known for the tasks.
func Decompositions(tasks ...Task) []Decomposition {
	var all []Decomposition
	for _, task := range tasks {
		all = append(all, Decomposition{
			Task: task.Name, Network: setnet.MLP, Structure: "none",
			Modules: []Module{{Name: "whole", Step: "the objects, end to end → the answer"}},
		})
		for _, d := range structured {
			if d.Task == task.Name {
				all = append(all, d)
			}
		}
	}
	return all
}

const (
	values      = maxValue + 1 // that a treasure can have
	mapDiameter = 2 * (mapSide - 1)
)

// structured has the decompositions for networks other than the MLP.
var structured = []Decomposition{{
	Task: MaxDifference, Network: setnet.DeepSets, Structure: "a sum over objects",
	Modules: []Module{
		{"object", "a treasure → a flag for its value", values, func(x []float32, _ int) []float64 { return vector(x[treasureValue]) }},
		{"head", "a count for each value → the greatest value present, less the least", 0, valueRange},
	},
	run: func(set nn.Matrix, f call) []float64 {
		counts := make([]float32, values)
		for i := range set.Rows {
			counts[int(f(0, set.Row(i)...)[0])]++
		}
		return f(1, counts...)
	},
}, {
	Task: MaxDifference, Network: MaxSets, Structure: "a maximum over objects",
	Modules: []Module{
		{"object", "a treasure → (value, −value)", 0, func(x []float32, _ int) []float64 { return vector(x[treasureValue], -x[treasureValue]) }},
		{"head", "(a, b) → a + b", 0, add},
	},
	run: func(set nn.Matrix, f call) []float64 {
		a, b := math.Inf(-1), math.Inf(-1)
		for i := range set.Rows {
			y := f(0, set.Row(i)...)
			a, b = max(a, y[0]), max(b, y[1])
		}
		return f(1, float32(a), float32(b))
	},
}, furthestPairByGNN, {
	Task: FurthestPair, Network: setnet.Attention, Structure: "the pair of greatest score",
	Modules: []Module{
		{"score", "a pair's absolute difference → its distance", 0, func(x []float32, _ int) []float64 { return vector(length(x[:treasureValue]...)) }},
		{"head", "a pair's sum → its colours", len(colourPairs()), coloursOfSum},
	},
	run: attend,
}, monsterTrainerByGNN, {
	Task: MonsterTrainer, Network: setnet.MinPlus, Structure: "rounds of relaxation, from level 0 to the target",
	Modules: []Module{{"cost", "a pair's difference → the cost of that move, which downward is prohibitive", 0, moveCost}},
	run:     relax,
}, {
	Task: SubsetSum, Network: setnet.Exhaustive, Structure: "every subset, read in order, and a maximum over them",
	Modules: []Module{{"lstm", "(the sum so far, a number) → their sum", 0, add}, closeToZero, isZero},
	run: func(set nn.Matrix, f call) []float64 {
		return searchSubsets(set, f, 1, func(sum, x float32) float32 { return float32(f(0, sum, x)[0]) })
	},
}, {
	Task: SubsetSum, Network: setnet.Subsets, Structure: "the sum of every subset, and a maximum over them",
	Modules: []Module{closeToZero, isZero},
	run: func(set nn.Matrix, f call) []float64 {
		return searchSubsets(set, f, 0, func(sum, x float32) float32 { return sum + x })
	},
}, {
	Task: PairSquares, Network: setnet.DeepSets, Structure: "a sum over objects",
	Modules: []Module{
		{"object", "x → (x, x²)", 0, func(x []float32, _ int) []float64 { return vector(x[0], x[0]*x[0]) }},
		{"head", "(s, q) → 2ℓq − 2s²", 0, func(x []float32, objects int) []float64 { return vector(2*float32(objects)*x[1] - 2*x[0]*x[0]) }},
	},
	run: func(set nn.Matrix, f call) []float64 {
		var s, q float64
		for _, x := range set.Data {
			y := f(0, x)
			s, q = s+y[0], q+y[1]
		}
		return f(1, float32(s), float32(q))
	},
}, {
	Task: PairSquares, Network: setnet.GNN, Structure: "a sum over pairs",
	Modules: []Module{
		{"message", "(x, y) → (x − y)²", 0, func(x []float32, _ int) []float64 { return vector((x[0] - x[1]) * (x[0] - x[1])) }},
		{"head", "s → s", 0, identity},
	},
	run: func(set nn.Matrix, f call) []float64 {
		sum := 0.0
		for _, x := range set.Data {
			for _, y := range set.Data {
				sum += f(0, x, y)[0]
			}
		}
		return f(1, float32(sum))
	},
}, {
	Task: Physics, Network: setnet.GNN, Structure: "a sum over the messages to each body, which keeps its features",
	Modules: []Module{
		{"message", "two bodies → the first one's acceleration toward the second", 0, func(x []float32, _ int) []float64 { return pullOn(halves(x)) }},
		moveBody,
	},
	run: func(set nn.Matrix, f call) []float64 {
		return simulateBy(set, f, func(body, other []float32) []float32 { return slices.Concat(body, other) })
	},
}, {
	Task: Physics, Network: setnet.Interaction, Structure: "each pair's difference, and a sum over the effects on each body",
	Modules: []Module{
		{"effect", "a pair's difference, and the other body → the acceleration toward it", 0, pullByDifference},
		moveBody,
	},
	run: func(set nn.Matrix, f call) []float64 {
		return simulateBy(set, f, func(body, other []float32) []float32 { return append(difference(body, other), other...) })
	},
}, {
	Task: Knapsack, Network: setnet.Table, Structure: "a table of the best value within each capacity, with a row for each item",
	Modules: []Module{{"item", "an item → (its weight, its value)", 0, func(x []float32, _ int) []float64 { return weightAndValue(x) }}},
	run: func(set nn.Matrix, f call) []float64 {
		return []float64{pack(set, func(item []float32) []float64 { return f(0, item...) })}
	},
}}

var moveBody = Module{"move", "a body and its acceleration → its next state", 0, func(x []float32, _ int) []float64 {
	return advance(x, float64(x[len(bodyFeatures)]), float64(x[len(bodyFeatures)+1]))
}}

func pullByDifference(pair []float32, _ int) []float64 {
	step, other := halves(pair)
	return pull(step[0], step[1], other[bodyMass])
}

// simulateBy runs module 0 on what input makes of each pair of bodies, and module 1 on each body and the sum of those.
func simulateBy(set nn.Matrix, f call, input func(body, other []float32) []float32) []float64 {
	toward := func(body, other []float32) []float64 { return f(0, input(body, other)...) }
	return simulate(set, toward, func(body []float32, ax, ay float64) []float64 {
		return f(1, append(slices.Clip(body), float32(ax), float32(ay))...)
	})
}

// The subsets' module learns how near a sum is to zero. Learning whether it is zero
// would seem falsely easy, since "no" is right 99 times in 100.
var (
	closeToZero = Module{"subset", "a subset's sum s → −|s|", 0, func(x []float32, _ int) []float64 { return vector(-length(x[0])) }}
	isZero      = Module{"head", "the greatest of those → whether it is 0", 2, func(x []float32, _ int) []float64 { return vector(max(x[0]+1, 0)) }}
)

// vector returns the value of a step.
func vector(components ...float32) []float64 {
	value := make([]float64, len(components))
	for i, c := range components {
		value[i] = float64(c)
	}
	return value
}

func identity(x []float32, _ int) []float64 { return vector(x...) }

// difference returns to − from.
func difference(from, to []float32) []float32 {
	step := slices.Clone(to)
	for k, x := range from {
		step[k] -= x
	}
	return step
}

func add(x []float32, _ int) []float64 { return vector(x[0] + x[1]) }

// length is the L1 norm.
func length(x ...float32) float32 {
	var sum float32
	for _, c := range x {
		sum += max(c, -c)
	}
	return sum
}

// present returns the first and the last index whose count is not zero.
func present(counts []float32) (first, last int) {
	first, last = slices.IndexFunc(counts, func(c float32) bool { return c > 0 }), len(counts)-1
	for counts[last] == 0 {
		last--
	}
	return first, last
}

func valueRange(counts []float32, _ int) []float64 {
	least, most := present(counts)
	return vector(float32(most - least))
}

func coloursOfSum(sum []float32, _ int) []float64 {
	a, b := present(sum[treasureColour:])
	return vector(float32(colourPair(a, b)))
}

// prohibitive is a cost above that of any direct move up, so that no cheapest route has it.
func prohibitive(objects int) float32 { return float32(objects * mapDiameter) }

func moveCost(step []float32, objects int) []float64 {
	if step[monsterLevel] < 0 {
		return vector(prohibitive(objects))
	}
	return vector(step[monsterLevel] * length(step[:monsterLevel]...))
}

// attend runs module 0 to score each pair's difference, and module 1 on the sum of the best pair.
func attend(set nn.Matrix, f call) []float64 {
	best, gap, sum := math.Inf(-1), make([]float32, set.Cols), make([]float32, set.Cols)
	for i := range set.Rows {
		for j := range i {
			for k, x := range set.Row(i) {
				gap[k] = length(x - set.Row(j)[k])
			}
			if score := f(0, gap...)[0]; score > best {
				best = score
				for k, x := range set.Row(i) {
					sum[k] = x + set.Row(j)[k]
				}
			}
		}
	}
	return f(1, sum...)
}

// relax is Bellman-Ford. A monster's level is its index in least.
func relax(set nn.Matrix, f call) []float64 {
	n := set.Rows
	costs := make([]float64, n*n)
	for i := range n {
		for j := range n {
			from, to := set.Row(i), set.Row(j)
			costs[int(from[monsterLevel])*n+int(to[monsterLevel])] = f(0, difference(from, to)...)[0]
		}
	}
	least := slices.Repeat([]float64{math.Inf(1)}, n)
	least[0] = 0
	for range n - 1 {
		for move, cost := range costs {
			least[move%n] = min(least[move%n], least[move/n]+cost)
		}
	}
	return []float64{least[int(set.Row(0)[monsterTarget])]}
}

// searchSubsets calls closeToZero, which is module m, on each non-empty subset, and the module after it on the greatest.
func searchSubsets(set nn.Matrix, f call, m int, extend func(sum, x float32) float32) []float64 {
	sums, best := []float32{0}, math.Inf(-1)
	for _, x := range set.Data {
		for _, sum := range sums {
			sum = extend(sum, x)
			sums, best = append(sums, sum), max(best, f(m, sum)[0])
		}
	}
	return f(m+1, float32(best))
}
