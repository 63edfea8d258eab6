package edit

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// A track is the corners of an outline, in clockwise order.
type track []geom.Vec

// track returns the one that has a corner nearest to a place. If own is set, and the board shows the first
// example's figure, it is that figure's track as it lies here, so it is whole even if lines are missing.
func (b *board) track(near geom.Vec, own bool) (best track) {
	tracks := b.tracks
	if own && b.aligned {
		tracks = b.example().tracks
	}
	pose := b.frame.Times(b.mapped)
	if !own || !b.aligned {
		pose = pose.Times(b.firstFrame.Inverse())
	}
	least := math.Inf(1)
	for _, t := range tracks() {
		t = geom.Polygon(t...).Place(pose, geom.Vec{}).Points
		if _, d := t.nearest(near); d < least {
			best, least = t, d
		}
	}
	return best
}

func (t track) nearest(to geom.Vec) (index int, distance float64) {
	distance = math.Inf(1)
	for i, at := range t {
		if d := at.Distance(to); d < distance {
			index, distance = i, d
		}
	}
	return index, distance
}

// advance moves an item n corners on. One that stands in from its corner stays as far in.
func (t track) advance(it *role.Item, n int) {
	if len(t) == 0 {
		return
	}
	i, distance := t.nearest(it.Centre)
	to := t[((i+n)%len(t)+len(t))%len(t)]
	if distance > role.PlaceTolerance {
		_, centre := geom.Polygon(t...).Area()
		to = centre.Lerp(to, it.Centre.Distance(centre)/t[i].Distance(centre))
	}
	*it = it.Moved(to.Sub(it.Centre))
}

// findTracks returns the track of each large closed shape, and that of the lines joined end to end.
func findTracks(b role.Board) (tracks []track) {
	var lines []track
	for i := range b {
		it := &b[i]
		corners := geom.Polygon(it.Shape.Corners()...).Place(it.Pose.Scaled(it.Size), it.Centre).Points
		switch path := it.Paths()[0]; {
		case !path.Closed:
			lines = append(lines, slices.Concat(path.Points[:1], corners, path.Points[len(path.Points)-1:]))
		case !it.IsMark() && b.Bounds(b.All()).Size().Length() < 6*it.Size:
			tracks = append(tracks, corners)
		}
	}
	tracks = slices.DeleteFunc(append(tracks, chain(lines)), func(t track) bool { return len(t) < 3 })
	for _, t := range tracks {
		if area, _ := geom.Polygon(t...).Area(); area < 0 {
			slices.Reverse(t)
		}
	}
	return tracks
}

// chain joins lines, each to the one with the nearest end.
func chain(lines []track) (t track) {
	const meet = 2 * role.PlaceTolerance
	for len(lines) > 0 {
		next, least := 0, math.Inf(1)
		for i := 0; i < len(lines) && t != nil; i++ {
			last, line := t[len(t)-1], lines[i]
			if line[len(line)-1].Distance(last) < line[0].Distance(last) {
				slices.Reverse(line)
			}
			if d := line[0].Distance(last); d < least {
				next, least = i, d
			}
		}
		if least < meet {
			t = t[:len(t)-1]
		}
		t, lines = append(t, lines[next]...), slices.Delete(lines, next, next+1)
	}
	if len(t) > 1 && t[0].Distance(t[len(t)-1]) < meet {
		t = t[1:]
	}
	return t
}
