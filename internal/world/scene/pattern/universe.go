package pattern

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// A universe is the places at which the items of a role may stand.
type universe struct {
	places []geom.Vec
	// shifts is worked out when it is first needed.
	shifts []shift
}

// A shift moves each place to another, or to -1 if there is none.
type shift struct {
	phrase string
	to     []int
}

// find returns the index of a place, or -1.
func (u *universe) find(at geom.Vec) int {
	const near = 1.3 * role.PlaceTolerance
	return slices.IndexFunc(u.places, func(place geom.Vec) bool { return place.Distance(at) <= near })
}

func (u *universe) add(at geom.Vec) int {
	i := u.find(at)
	if i < 0 {
		i, u.places = len(u.places), append(u.places, at)
	}
	return i
}

// moves returns the shifts that take one set of places to another.
func (u *universe) moves(from, to bitSet) (found bitSet) {
	for i := range u.allShifts() {
		if image, ok := u.shifts[i].image(from); ok && image == to {
			found.add(i)
		}
	}
	return found
}

func (s *shift) image(of bitSet) (image bitSet, ok bool) {
	for i := range of.all() {
		if i >= len(s.to) || s.to[i] < 0 {
			return image, false
		}
		image.add(s.to[i])
	}
	return image, true
}

func (u *universe) allShifts() []shift {
	const mostPlaces, farthest = 36, 4
	if u.shifts != nil || len(u.places) > mostPlaces {
		return u.shifts
	}
	centre := geom.Bounds(geom.Polyline(u.places...)).Centre()
	if centre.Length() < 3*role.PlaceTolerance && len(u.places)%2 == 1 {
		centre = geom.Vec{}
	}
	for _, degrees := range []float64{90, 180, -90, 45, -45, 135, -135} {
		u.addMap("move round by "+role.Turning(degrees), geom.Rotation(degrees), centre)
	}
	for _, degrees := range []float64{90, 0, 45, 135} {
		u.addMap("change sides, "+role.Mirroring(degrees)+",", geom.Reflection(degrees), centre)
	}
	rows, columns := u.lines(func(at geom.Vec) geom.Vec { return at }), u.lines(func(at geom.Vec) geom.Vec { return geom.V(at.Y, at.X) })
	for i := 1; i <= 2*farthest; i++ {
		steps := (i + 1) / 2 * (i%2*2 - 1)
		move := func(forwards, backwards string) string {
			if steps < 0 {
				return "move " + role.Counted(-steps, "place") + " " + backwards
			}
			return "move " + role.Counted(steps, "place") + " " + forwards
		}
		u.addCycles(move("clockwise", "anticlockwise"), steps, u.ring(centre))
		u.addCycles(move("to the right", "to the left"), steps, rows...)
		u.addCycles(move("down", "up"), steps, columns...)
		u.addCycles(move("on, in reading order", "back, in reading order"), steps, slices.Concat(rows...))
	}
	return u.shifts
}

func (u *universe) addMap(phrase string, m geom.Matrix, centre geom.Vec) {
	s := shift{phrase, make([]int, len(u.places))}
	for i, at := range u.places {
		s.to[i] = u.find(m.Apply(at.Sub(centre)).Add(centre))
	}
	u.shifts = append(u.shifts, s)
}

// addCycles adds the shift that moves places on along each of some cycles, and leaves the others.
func (u *universe) addCycles(phrase string, steps int, cycles ...[]int) {
	s := shift{phrase, make([]int, len(u.places))}
	for i := range s.to {
		s.to[i] = i
	}
	for _, cycle := range cycles {
		for i, place := range cycle {
			s.to[place] = cycle[((i+steps)%len(cycle)+len(cycle))%len(cycle)]
		}
	}
	u.shifts = append(u.shifts, s)
}

// lines returns the places row by row, after a change of axes.
func (u *universe) lines(axes func(geom.Vec) geom.Vec) (lines [][]int) {
	order := make([]int, len(u.places))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(axes(u.places[i]).Y, axes(u.places[j]).Y) })
	for len(order) > 0 {
		n := 1
		for n < len(order) && axes(u.places[order[n]]).Y-axes(u.places[order[0]]).Y < 2*role.PlaceTolerance {
			n++
		}
		slices.SortStableFunc(order[:n], func(i, j int) int { return cmp.Compare(axes(u.places[i]).X, axes(u.places[j]).X) })
		lines, order = append(lines, order[:n]), order[n:]
	}
	return lines
}

// ring returns the outermost places in clockwise order.
func (u *universe) ring(centre geom.Vec) (ring []int) {
	const outer = 0.68 // of the greatest distance: the middle of a square's side is at 0.71
	farthest := 0.0
	for _, at := range u.places {
		farthest = math.Max(farthest, at.Distance(centre))
	}
	for i, at := range u.places {
		if at.Distance(centre) > outer*farthest {
			ring = append(ring, i)
		}
	}
	slices.SortStableFunc(ring, func(i, j int) int {
		return cmp.Compare(u.places[i].Sub(centre).Angle(), u.places[j].Sub(centre).Angle())
	})
	return ring
}
