package role

import (
	"math"

	"github.com/likewise/likewise/internal/geom"
)

// Arrange returns places, from its centre, for the parts of a group. It copies a group of as many parts on
// one of the boards. Failing that, it makes a row if their groups are rows and there is room, or else a ring.
func Arrange(it *Item, boards []Board) []geom.Vec {
	const gap, room = 2.5, 0.96 // the least spacing, in half breadths of a part; the width of a panel
	n, step, reach := it.Count(), geom.V(gap*it.breadth(geom.V(1, 0))/2, 0), 0.0
	for _, b := range boards {
		for i := range b {
			for _, at := range b[i].Copies {
				reach = max(reach, min(at.Length(), room/2-it.Size))
			}
			switch other := &b[i]; {
			case other.Count() == n && other.Size > it.Size/1.3:
				return other.Copies
			case other.Count() > 2 && !inRow(other.Copies):
				step = geom.Vec{}
			case other.Count() > 1 && step != geom.Vec{}:
				step = spacing(other.Copies)
				step = step.Unit().Times(max(step.Length(), it.breadth(step)))
			}
		}
	}
	places := make([]geom.Vec, n)
	for i := range places {
		places[i] = step.Times(float64(i) - float64(n-1)/2)
		if step == (geom.Vec{}) && n > 1 || step.Length()*float64(n-1)+it.breadth(step) > room {
			radius := 1.2 * gap * it.Size / 2 / math.Sin(math.Pi/float64(n))
			places[i] = geom.Polar(max(radius, reach), 360*(float64(i)+0.5)/float64(n)+90)
		}
	}
	return places
}

// breadth returns the length that one part takes up in a row that runs along a direction. Bars stand closer than circles of their size.
func (it *Item) breadth(along geom.Vec) float64 {
	const clearance = 1.25 // so that neighbours do not touch
	box, unit := geom.Bounds(it.Paths()...).Size(), along.Unit()
	return min(2*it.Size, clearance*(math.Abs(unit.X)*box.X+math.Abs(unit.Y)*box.Y))
}

func inRow(places []geom.Vec) bool {
	for _, at := range places {
		if math.Abs(at.Sub(places[0]).Cross(spacing(places).Unit())) > PlaceTolerance {
			return false
		}
	}
	return true
}

// spacing returns the step from the first place to its nearest neighbour.
func spacing(places []geom.Vec) geom.Vec {
	step := places[1].Sub(places[0])
	for _, at := range places[2:] {
		if at.Distance(places[0]) < step.Length() {
			step = at.Sub(places[0])
		}
	}
	return step
}
