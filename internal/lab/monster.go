package lab

import (
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
)

// A monster is its place on the map, its level, and the level that the trainer wants.
const (
	MonsterLevel  = 2
	MonsterTarget = 3
)

// MapSide is the number of points along each side of the monsters' map.
const MapSide = 11

// maxMonsters leaves half the map empty, so that free points are soon found.
const maxMonsters = MapSide * MapSide / 2

var monsterFeatures = []string{"x", "y", "level", "target"}

// hopRange returns the lengths of route that get equal shares of the samples:
// 3 to 7 from 11 monsters up, and fewer in proportion below that.
func hopRange(monsters int) (fewest, most int) {
	climb := min(monsters-1, 10)
	return max(3*climb/10, 1), 7 * climb / 10
}

func drawMonsters(rng *rand.Rand, objects int) nn.Matrix {
	fewest, most := hopRange(objects)
	hops := fewest + rng.IntN(most-fewest+1)
	// Long routes are rare, so a map is drawn only as far as the target until one fits.
	var places [maxMonsters][2]float32
	for {
		var taken [MapSide * MapSide]bool
		scatter := func(places [][2]float32) {
			for i := 0; i < len(places); {
				if at := rng.IntN(len(taken)); !taken[at] {
					taken[at], places[i] = true, [2]float32{float32(at % MapSide), float32(at / MapSide)}
					i++
				}
			}
		}
		target := hops + rng.IntN(objects-hops)
		scatter(places[:target+1])
		if climb(places[:target+1]).hops != hops {
			continue
		}
		scatter(places[target+1 : objects])
		universe := nn.NewMatrix(objects, len(monsterFeatures))
		for i, level := range rng.Perm(objects) {
			copy(universe.Row(i), []float32{places[level][0], places[level][1], float32(level), float32(target)})
		}
		return universe
	}
}

func leastCost(universe nn.Matrix, _ Size) (answer float64, tied bool) {
	var places [maxMonsters][2]float32
	for i := range universe.Rows {
		monster := universe.Row(i)
		places[int(monster[MonsterLevel])] = [2]float32(monster)
	}
	target := int(universe.Row(0)[MonsterTarget])
	return float64(climb(places[:target+1]).cost), false
}

type route struct {
	cost float32
	hops int
}

// climb returns the cheapest route from the first of places, which are in order
// of level, to the last; of several, one with the fewest hops. Moves only go up,
// so a single round of Bellman-Ford in that order settles every level.
func climb(places [][2]float32) route {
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
