package lab

import (
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
)

// The objects of the monster-trainer task are monsters. A monster's features are x,
// y, its level, and the target level, which is the same for all. These are their columns.
const (
	monsterLevel  = 2
	monsterTarget = 3
)

// mapSide is the number of points along each side of the monsters' map.
const mapSide = 11

// maxMonsters leaves half the map empty, so that free points are soon found.
const maxMonsters = mapSide * mapSide / 2

var monsterFeatures = []string{"x", "y", "level", "target"}

// hopRange returns the lengths of route that get equal shares of the samples:
// 3 to 7 from 11 monsters up, and fewer in proportion below that.
func hopRange(monsters int) (fewest, most int) {
	levels := min(monsters-1, 10)
	return max(3*levels/10, 1), 7 * levels / 10
}

func drawMonsters(rng *rand.Rand, objects int) nn.Matrix {
	fewest, most := hopRange(objects)
	hops := fewest + rng.IntN(most-fewest+1)
	// Few random maps have a long cheapest route. So only the monsters up to the target
	// are placed at first, again and again, until their route has the hops wanted.
	var places [maxMonsters][2]float32
	for {
		var taken [mapSide * mapSide]bool
		scatter := func(places [][2]float32) {
			for i := 0; i < len(places); {
				if at := rng.IntN(len(taken)); !taken[at] {
					taken[at], places[i] = true, [2]float32{float32(at % mapSide), float32(at / mapSide)}
					i++
				}
			}
		}
		target := hops + rng.IntN(objects-hops)
		scatter(places[:target+1])
		if cheapestRoute(places[:target+1]).hops != hops {
			continue
		}
		scatter(places[target+1 : objects])
		set := nn.NewMatrix(objects, len(monsterFeatures))
		for i, level := range rng.Perm(objects) {
			copy(set.Row(i), []float32{places[level][0], places[level][1], float32(level), float32(target)})
		}
		return set
	}
}

func leastCost(set nn.Matrix, _ Size) (answer float64, tied bool) {
	return float64(routeToTarget(set).cost), false
}

func routeToTarget(set nn.Matrix) route {
	var places [maxMonsters][2]float32
	for i := range set.Rows {
		monster := set.Row(i)
		places[int(monster[monsterLevel])] = [2]float32(monster)
	}
	target := int(set.Row(0)[monsterTarget])
	return cheapestRoute(places[:target+1])
}

type route struct {
	cost float32
	hops int
}

// cheapestRoute returns the cheapest route from the first of places, which are in
// order of level, to the last; of several, one with the fewest hops. Moves only go
// up, so one round of Bellman-Ford in that order is enough.
func cheapestRoute(places [][2]float32) route {
	var best [maxMonsters]route
	for to := 1; to < len(places); to++ {
		for from := range to {
			r := route{best[from].cost + float32(to-from)*distance(places[from][:], places[to][:]), best[from].hops + 1}
			if from == 0 || r.cost < best[to].cost || r.cost == best[to].cost && r.hops < best[to].hops {
				best[to] = r
			}
		}
	}
	return best[len(places)-1]
}
