package lab

// The GNN's decompositions of furthest pair and of monster trainer. Their algorithms take a
// maximum and a minimum, so the GNN pools by those in place of its sum.

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
)

var furthestPairByGNN = Decomposition{
	Task: FurthestPair, Network: setnet.GNN, Pooling: setnet.Max,
	Structure: "a maximum over pairs",
	Modules: []Module{
		{"message", "two treasures → their distance, in the place of the first one's colour", 0, distanceByColour},
		{"head", "the greatest distance for each colour → the one or two colours that lead", len(colourPairs()), leadingColours},
	},
	run: func(set nn.Matrix, f call) []float64 {
		greatest := make([]float32, len(colours))
		for i := range set.Rows {
			for j := range set.Rows {
				for colour, d := range f(0, slices.Concat(set.Row(i), set.Row(j))...) {
					greatest[colour] = max(greatest[colour], float32(d))
				}
			}
		}
		return f(1, greatest...)
	},
}

// halves returns the two objects that a message reads.
func halves(pair []float32) (receiver, sender []float32) {
	return pair[:len(pair)/2], pair[len(pair)/2:]
}

func distanceByColour(pair []float32, _ int) []float64 {
	a, b := halves(pair)
	message := make([]float64, len(colours))
	message[nn.Argmax(a[treasureColour:])] = float64(distance(a[:treasureValue], b[:treasureValue]))
	return message
}

func leadingColours(greatest []float32, _ int) []float64 {
	first, last := nn.Argmax(greatest), len(greatest)-1
	for greatest[last] < greatest[first] {
		last--
	}
	return vector(float32(colourPair(first, last)))
}

// twoEndedRounds is how many rounds Bellman-Ford needs on 11 monsters, if it runs from both ends.
const twoEndedRounds = 4

// monsterTrainerByGNN runs Bellman-Ford from both ends at once. Three rounds find, for each
// monster, the least cost of at most three hops from level 0, and of as many to the target.
// A fourth joins two such routes by a hop. So 4 rounds reach the 7 hops of the longest route.
var monsterTrainerByGNN = Decomposition{
	Task: MonsterTrainer, Network: setnet.GNN, Pooling: setnet.Min, Rounds: twoEndedRounds,
	Structure: "a minimum over the messages to each monster, which keeps its features, and then one over monsters",
	Modules: []Module{
		{"round1", "two monsters → the cost of a hop between them, if it leaves level 0; the same, if it reaches the target", 0, firstHops},
		{"round2", "two monsters and their costs → the sender's costs from level 0 and to the target, each with a hop added", 0, nextHops},
		{"round3", "the same again", 0, nextHops},
		{"round4", "two monsters and their costs → the sender's from level 0, a hop, and the receiver's to the target, summed", 0, joinRoutes},
		{"head", "c → c", 0, identity},
	},
	run: func(set nn.Matrix, f call) []float64 {
		states, least := slices.Collect(slices.Chunk(set.Data, set.Cols)), float32(math.Inf(1))
		for round := range twoEndedRounds {
			next := make([][]float32, len(states))
			for i, receiver := range states {
				next[i] = slices.Concat(set.Row(i), leastMessage(f, round, receiver, states))
			}
			states = next
		}
		for _, state := range states {
			least = min(least, state[set.Cols])
		}
		return f(twoEndedRounds, least)
	},
}

// leastMessage returns the minimum of a module's messages from each sender, in each component.
func leastMessage(f call, module int, receiver []float32, senders [][]float32) []float32 {
	var least []float32
	for i, sender := range senders {
		for k, x := range f(module, slices.Concat(receiver, sender)...) {
			if i == 0 {
				least = append(least, float32(x))
			}
			least[k] = min(least[k], float32(x))
		}
	}
	return least
}

// After a round, a monster's features are followed by its least costs so far. These are their columns.
const (
	costFromStart = monsterTarget + 1 + iota
	costToTarget
)

// hop returns the cost of the move between two monsters, plus a cost so far. No cost exceeds the prohibitive one.
func hop(from, to []float32, soFar float32, objects int) float32 {
	return min(soFar+float32(moveCost(difference(from, to), objects)[0]), prohibitive(objects))
}

func firstHops(pair []float32, objects int) []float64 {
	receiver, sender := halves(pair)
	freeAt := func(level float32) float32 {
		if sender[monsterLevel] == level {
			return 0
		}
		return prohibitive(objects)
	}
	return vector(hop(sender, receiver, freeAt(0), objects), hop(receiver, sender, freeAt(sender[monsterTarget]), objects))
}

func nextHops(pair []float32, objects int) []float64 {
	receiver, sender := halves(pair)
	return vector(hop(sender, receiver, sender[costFromStart], objects), hop(receiver, sender, sender[costToTarget], objects))
}

func joinRoutes(pair []float32, objects int) []float64 {
	receiver, sender := halves(pair)
	return vector(hop(sender, receiver, sender[costFromStart]+receiver[costToTarget], objects))
}
