package lab

import (
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// The names of the tasks.
const (
	MaxDifference  = "max-difference"
	FurthestPair   = "furthest-pair"
	MonsterTrainer = "monster-trainer"
	SubsetSum      = "subset-sum"
	PairSquares    = "pair-squares"
	Jumps          = "jumps"
	Physics        = "physics"
	Knapsack       = "knapsack"
)

var tasks = []Task{{
	Name:     MaxDifference,
	Question: "How much more is the most valuable treasure worth than the least?",
	Features: treasureFeatures,
	size:     Size{Objects: 25}, minObjects: 2, maxObjects: maxObjects,
	draw: drawTreasures, solve: maxDifference,
	shared: recipe{10, 50000, setnet.Design{Width: 64, Rounds: 1, Key: treasureValue}, schedule(50000, 0.1)},
	full:   recipe{0, 50000, setnet.Design{Width: 32, Rounds: 1, Key: treasureValue}, fullSchedule(24000, 0.03)},

	Aligned: MaxSets,
	aligned: recipe{
		samples: 1000,
		// A small gain keeps most ReLUs linear over the whole range of values, so rare sets with a narrow range come out right too.
		design:  setnet.Design{Width: 32, Depth: 1, Gain: 0.1},
		options: setnet.Options{Steps: 20000, Batch: 32, Rate: 0.01, Loss: setnet.Squared, Decay: 0.05, Lasso: 0.005, Drop: 0.1},
	},
}, {
	Name:     FurthestPair,
	Question: "What are the colours of the two treasures furthest apart?",
	Features: treasureFeatures,
	Classes:  colourPairs(),
	size:     Size{Objects: 25}, minObjects: 2, maxObjects: maxObjects,
	draw: drawTreasures, solve: furthestPair,
	shared: recipe{8, 60000, setnet.Design{Width: 64, Rounds: 1}, schedule(40000, 0.1)},
	full:   recipe{0, 60000, setnet.Design{Width: 32, Rounds: 1}, fullSchedule(40000, 0.03)},

	Aligned: setnet.Attention,
	aligned: recipe{
		samples: 1000,
		design:  setnet.Design{Width: 16, Depth: 1},
		options: setnet.Options{Steps: 2000, Batch: 16, Rate: 0.02, Lasso: 0.003},
	},
}, {
	Name:     MonsterTrainer,
	Question: "What is the least cost of climbing from level 0 to the target level?",
	Features: monsterFeatures,
	size:     Size{Objects: 11}, minObjects: 3, maxObjects: maxMonsters,
	draw: drawMonsters, solve: leastCost,
	hops:      func(set nn.Matrix) int { return routeToTarget(set).hops },
	structure: shortestPath,
	shared:    recipe{6, 60000, setnet.Design{Width: 32, Rounds: 3, Key: monsterLevel}, schedule(30000, 0)},
	full: recipe{
		samples: 200000,
		// Unless it is recurrent, the GNN fits only half its training samples, with 2, 3 or 4 rounds.
		design:  setnet.Design{Width: 32, Rounds: 4, Recurrent: true, Gain: 0.5, Key: monsterLevel},
		options: setnet.Options{Steps: 100000, Batch: 32, Rate: 0.005, Clip: 1, SOAP: true},
	},

	Aligned: setnet.MinPlus,
	aligned: recipe{
		samples: 5000,
		design:  setnet.Design{Width: 64, Depth: 2, Rounds: 8, Key: monsterLevel, Goal: monsterTarget},
		options: setnet.Options{Steps: 20000, Batch: 16, Rate: 0.005, Lasso: 0.002, Drop: 0.05},
	},
}, {
	Name:     SubsetSum,
	Question: "Does some non-empty subset of the numbers sum to zero?",
	Features: []string{"number"},
	Classes:  []string{"no", "yes"},
	size:     Size{Objects: 6}, minObjects: 2, maxObjects: maxSummands,
	draw: drawSummands, solve: subsetSum,
	structure: allSubsets,
	shared:    recipe{5, 40000, setnet.Design{Width: 32, Rounds: 2, Gain: 2}, schedule(40000, 0)},
	full:      recipe{0, 40000, setnet.Design{Width: 32, Rounds: 2, Gain: 2}, fullSchedule(24000, 0.01)},

	Aligned: setnet.Subsets,
	aligned: recipe{
		samples: 4000,
		// Sums of 0 and 1 must be told apart, among numbers with a spread of 116.
		design:  setnet.Design{Width: 32, Depth: 1, Gain: 10},
		options: setnet.Options{Steps: 4000, Batch: 32, Rate: 0.003},
	},
}, {
	Name:     PairSquares,
	Question: "What is the sum, over all ordered pairs, of the squared difference?",
	Features: []string{"number"},
	size:     Size{Objects: 10}, minObjects: 2, maxObjects: maxObjects,
	tolerance: 0.05,
	draw:      drawReals, solve: pairSquares,
	shared: recipe{10, 1000, setnet.Design{Width: 32, Rounds: 1}, schedule(4000, 0)},
}, {
	Name:     Jumps,
	Question: "What colour is the object K closest-neighbour jumps from the start?",
	Features: stoneFeatures,
	Classes:  colours,
	size:     Size{Objects: 6, Jumps: 2}, minObjects: 2, maxObjects: maxObjects,
	draw: drawStones, solve: jump,
	shared: recipe{6, 40000, setnet.Design{Width: 32, Rounds: 3, Key: stoneStart}, schedule(30000, 0.03)},
}, {
	Name:       Physics,
	Question:   "Where is each body after one step under gravity, and how fast does it move?",
	Features:   bodyFeatures,
	Quantities: bodyFeatures[:bodyMass],
	size:       Size{Objects: 6}, minObjects: 2, maxObjects: maxObjects,
	radius: 0.5, // a prediction that ignores gravity misses by 7 on average
	draw:   drawBodies, solveEach: nextStates,
	structure: pairForces,
	shared:    recipe{6, 20000, setnet.Design{Width: 64, Rounds: 1}, schedule(30000, 0)},

	Aligned: setnet.Interaction,
	aligned: recipe{
		samples: 1000,
		design:  setnet.Design{Width: 32, Depth: 3},
		options: setnet.Options{Steps: 8000, Batch: 16, Rate: 0.01, SOAP: true},
	},
}, {
	Name:     Knapsack,
	Question: "What is the greatest value of items that fit in the knapsack together?",
	Features: itemFeatures,
	size:     Size{Objects: 20}, minObjects: 2, maxObjects: maxObjects,
	draw: drawItems, solve: greatestValue,
	structure: allSubsets | capacityTable,
	shared:    recipe{6, 40000, setnet.Design{Width: 32, Rounds: 2}, schedule(30000, 0)},

	Aligned: setnet.Table,
	aligned: recipe{
		samples: 1000,
		// Sizes must come out whole to within a few hundredths. Plain Adam does not get that far, and
		// about one attempt in eight ends in a local minimum.
		design:  setnet.Design{Width: 16, Depth: 1, Gain: 0.2, Goal: itemCapacity},
		options: setnet.Options{Steps: 2500, Batch: 16, Rate: 0.02, Decay: 0.05, Lasso: 0.003, Drop: 0.1, SOAP: true, Attempts: 3},
	},
}}
