package pattern

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// lineMeasures count features of the lines that the picked items are drawn with.
var lineMeasures = []*measure{
	{
		name: "straight-lines", noun: "the number of straight lines in %s", scale: whole, cost: 1.8, chance: 0.25,
		of: summing(func(it *role.Item) int { straight, _ := it.Shape.Sides(); return straight }), show: showNumber,
	},
	{
		name: "curves", noun: "the number of curves in %s", scale: whole, cost: 2.2, chance: 0.4,
		of: summing(func(it *role.Item) int { _, curved := it.Shape.Sides(); return curved }), show: showNumber,
	},
	{
		name: "curved", noun: "whether the lines of %s are straight, curved or both", scale: nominal, cost: 1.7, chance: 0.45,
		of: func(_ *feature, b role.Board, picked role.Set) value {
			kinds := 0
			for i := range picked.All() {
				straight, curved := b[i].Shape.Sides()
				kinds |= min(straight, 1) | min(curved, 1)<<1
			}
			return count(kinds)
		},
		show: func(v *value) string { return [...]string{"neither", "straight", "curved", "both"}[int(v.number)] },
	},
	{
		name: "bends", noun: "the number of bends in %s", scale: whole, cost: 2.8, chance: 0.3,
		of: summing(bends), show: showNumber,
	},
	{
		name: "winding", noun: "the way that the line of %s bends towards its marked end", scale: nominal, cost: 1.5, chance: 0.4,
		of:   winding,
		show: func(v *value) string { return [...]string{"anticlockwise", "clockwise"}[int(v.number)] },
	},
	{
		name: "length", noun: "the length of the lines of %s", scale: amount, cost: 2.5, chance: 0.3,
		of: func(f *feature, b role.Board, picked role.Set) value {
			length := 0.0
			for i := range picked.All() {
				for _, path := range b[i].Shape.Paths {
					length += path.Length() * b[i].Size
				}
			}
			return measured(length, f.lengthTolerance(length)+2*f.Kinds.Pixel)
		},
	},
	{
		name: "right-angles", noun: "the number of right angles in %s", scale: whole, cost: 2.6, chance: 0.35,
		of: onAll(func(j junctions) int { return j.rightAngles }), show: showNumber,
	},
	{
		name: "junctions", noun: "the number of points where lines meet in %s", scale: whole, cost: 2.4, chance: 0.25,
		of: onAll(func(j junctions) int { return j.meetings }), show: showNumber,
	},
	{
		name: "crossings", noun: "the number of crossings in %s", scale: whole, cost: 2.4, chance: 0.3,
		of: onAll(func(j junctions) int { return j.crossings }), show: showNumber,
	},
	{
		name: "ends", noun: "the number of loose ends in %s", scale: whole, cost: 2.6, chance: 0.35,
		of: onAll(func(j junctions) int { return j.ends }), show: showNumber,
	},
}

func summing(of func(*role.Item) int) func(*feature, role.Board, role.Set) value {
	return func(_ *feature, b role.Board, picked role.Set) value {
		total := 0
		for i := range picked.All() {
			if b[i].Shape.Picture != nil {
				return value{}
			}
			total += of(&b[i])
		}
		return count(total)
	}
}

// bends counts the stretches over which an item's lines bend one way, whether smoothly or at corners.
func bends(it *role.Item) (n int) {
	const least = 40 // degrees
	for _, path := range it.Shape.Paths {
		turned := 0.0
		for i := range path.Points {
			turn := path.Turn(i)
			if turn*turned < 0 {
				turned = 0
			}
			if math.Abs(turned) < least && math.Abs(turned+turn) >= least {
				n++
			}
			turned += turn
		}
	}
	return n
}

// winding is true if the longest open line bends clockwise on its way to the end that is nearer to another item.
func winding(_ *feature, b role.Board, picked role.Set) value {
	const least = 45 // degrees
	line := -1
	for i := range picked.All() {
		if !b[i].Shape.Closed() && (line < 0 || b[i].Size > b[line].Size) {
			line = i
		}
	}
	if line < 0 || picked.Len() < 2 {
		return value{}
	}
	path, mark, turned := b[line].Paths()[0], centreOf(b, picked&^(1<<line)), 0.0
	for i := range path.Points {
		turned += path.Turn(i)
	}
	if mark.Distance(path.Points[0]) < mark.Distance(path.Points[len(path.Points)-1]) {
		turned = -turned
	}
	v := truth(turned > 0)
	v.known = math.Abs(turned) > least
	return v
}

// junctions counts the points at which a figure's lines meet or end.
type junctions struct{ meetings, crossings, ends, rightAngles int }

// onAll makes a measure of the junctions of a whole figure. It is unknown for only some of its items.
func onAll(of func(junctions) int) func(*feature, role.Board, role.Set) value {
	return func(f *feature, b role.Board, _ role.Set) value {
		if f.on.Name != role.Everything.Name || len(b) == 0 || b[0].Shape.Picture != nil {
			return value{}
		}
		j, ok := f.junctions[&b[0]]
		if !ok {
			j = findJunctions(b)
			f.junctions[&b[0]] = j
		}
		return count(of(j))
	}
}

// meetWithin is how near lines must come to meet.
const meetWithin = 0.025

func findJunctions(b role.Board) (j junctions) {
	const mostSegments = 400
	var points []geom.Vec
	note := func(at geom.Vec) {
		if !slices.ContainsFunc(points, func(other geom.Vec) bool { return other.Distance(at) < 2*meetWithin }) {
			points = append(points, at)
		}
	}
	var segments [][2]geom.Vec
	for i := range b {
		if b[i].IsMark() && b[i].Shape.Closed() {
			continue
		}
		for _, at := range b[i].Shape.Corners() {
			note(b[i].Pose.Apply(at).Times(b[i].Size).Add(b[i].Centre))
		}
		for _, path := range b[i].Paths() {
			if !path.Closed {
				note(path.Points[0])
				note(path.Points[len(path.Points)-1])
			}
			for from, to := range path.Simplify(meetWithin / 5).Segments() {
				segments = append(segments, [2]geom.Vec{from, to})
			}
		}
	}
	segments = segments[:min(len(segments), mostSegments)]
	for i, s := range segments {
		for _, t := range segments[:i] {
			if at, ok := geom.Crossing(s[0], s[1], t[0], t[1]); ok {
				note(at)
			}
		}
	}
	for _, at := range points {
		j.add(arms(at, segments))
	}
	return j
}

// arms returns the different directions in which lines leave a point.
func arms(at geom.Vec, segments [][2]geom.Vec) (directions []float64) {
	const same = 12 // degrees
	for _, s := range segments {
		if geom.Nearest(at, s[0], s[1]).Distance(at) > meetWithin {
			continue
		}
		for end := range s {
			d := s[end].Sub(s[1-end]).Angle()
			repeat := slices.ContainsFunc(directions, func(e float64) bool { return math.Abs(math.Remainder(d-e, 360)) < same })
			if s[end].Distance(at) > 1.5*meetWithin && !repeat {
				directions = append(directions, d)
			}
		}
	}
	slices.Sort(directions)
	return directions
}

func (j *junctions) add(arms []float64) {
	const slack, straight = 6, 150 // degrees
	for i, d := range arms {
		if between := math.Mod(arms[(i+1)%len(arms)]-d+360, 360); math.Abs(between-90) < slack {
			j.rightAngles++
		}
	}
	switch n := len(arms); {
	case n == 1:
		j.ends++
	case n > 2:
		j.crossings++
		j.meetings++
	case n == 2 && math.Abs(math.Remainder(arms[0]-arms[1], 360)) < straight:
		j.meetings++
	}
}
