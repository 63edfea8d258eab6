package term

import (
	"cmp"
	"image"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// objectTable holds the primitives that give some part of the input.
var objectTable = []entry{
	{"grid", 2.5, "the grid", ofScene(func(sc *Scene) *Object { return sc.object(piece.Piece{Grid: sc.Input}, nil) })},
	{"frame", 2.5, "the output's frame", ofScene(func(sc *Scene) *Object { return sc.object(piece.Render(sc.Frame, sc.canvas), nil) })},
	{"foreground", 2.5, "the foreground", ofScene(func(sc *Scene) *Object { return sc.objectOf(sc.foreground) })},
	{"layer", 1.6, "all the cells of {1}", unaryIn(func(sc *Scene, c colour) *Object { return sc.objectOf(piece.Piece{Grid: sc.Input}.Only(c)) })},
	{"only", 2.5, "the cells of {1} that have {2}", binary(func(o *Object, c colour) *Object { return o.scene.objectOf(o.Only(c)) })},
	{"marks", 2.8, "the odd-coloured cells of {1}", unary(func(o *Object) *Object {
		return o.scene.objectOf(o.Replacing(o.Major, piece.Clear).Replacing(o.scene.Background, piece.Clear))
	})},
	{"main", 3.3, "the cells of {1} in its main colour", unary(func(o *Object) *Object { return o.scene.objectOf(o.Only(o.Major)) })},
	{"window", 3, "the input in the box of {1}", unary(func(s shape) *Object { return s.scene.objectOf(piece.Render(s.box, s.scene.canvas)) })},
	{"under", 3, "the foreground under {1}", unary(func(s shape) *Object {
		return s.scene.objectOf(piece.Render(s.box, s.scene.foreground).Where(s.Holds))
	})},
	{"contents", 3.2, "the other cells in the box of {1}", unary(func(o *Object) *Object {
		return o.scene.objectOf(piece.Render(o.box, o.scene.foreground).Without(o.Piece))
	})},
	{"part", 3.3, "the shape of one colour that holds {1}", unary(func(o *Object) *Object { return o.in(parts8) })},
	{"group", 3.5, "the group that holds {1}", unary(func(o *Object) *Object { return o.in(groups) })},
	{"room", 3.3, "the region between lines that holds {1}", unary(func(o *Object) *Object { return o.in(rooms) })},
}

// relationTable holds the primitives that lead from an object to another.
var relationTable = []entry{
	{"nearest", 2.3, "the object nearest to {1}", nearest(func(_, _ *Object) bool { return true })},
	{"stranger", 2.8, "the nearest object that differs in colour from {1}", nearest(func(o, p *Object) bool { return p.Major != o.Major })},
	{"fellow", 2.8, "the nearest object that shares a colour with {1}", nearest(sharesColour)},
	{"larger", 3.1, "the nearest object larger than {1}", nearest(isSmaller)},
	{"larger-fellow", retired, "the nearest larger object that shares a colour with {1}", nearest(func(o, p *Object) bool { return sharesColour(o, p) && isSmaller(o, p) })},
	{"chief", 3, "the largest object that shares a colour with {1}", relation(func(o *Object) (best *Object) {
		for _, p := range o.scene.peers().objects {
			if o.scene.Work += 3; sharesColour(o, p) && isSmaller(cmp.Or(best, o.peer(), o), p) {
				best = p
			}
		}
		return best
	})},
	{"container", 2.9, "the object around {1}", nearest(func(o, p *Object) bool { return o.box.In(p.box) })},
	{"content", 3.1, "the object inside {1}", nearest(func(o, p *Object) bool { return p.box.In(o.box) })},
	{"facing", 3.1, "the object that faces {1}", nearest(func(o, p *Object) bool { return p.Major != o.Major && faces(o, p) })},
	{"above-or-below", retired, "the object above or below {1}", nearest(func(o, p *Object) bool { return p.Major != o.Major && grid.Gap(o.box, p.box).X == 0 })},
	{"beside", retired, "the object beside {1}", nearest(func(o, p *Object) bool { return p.Major != o.Major && grid.Gap(o.box, p.box).Y == 0 })},
	{"twin", 3.2, "the object shaped like {1}", nearest(func(o, p *Object) bool { return p.palette != o.palette && p.Outline() == o.Outline() })},
	{"nearest-of", 1.6, "the object of {2} nearest to {1}", binary(func(o *Object, c colour) *Object {
		return nearestTo(o, func(_, p *Object) bool { return p.Major == c })
	})},
	{"largest", 2.3, "the largest object", extreme(func(o *Object) int { return len(o.cells) })},
	{"smallest", 3, "the smallest object", extreme(func(o *Object) int { return -len(o.cells) })},
	{"richest", 3.3, "the object with most colours", extreme(countColours)},
	{"rarest", 3.2, "the object of the rarest colour", extreme(func(o *Object) int { return -o.scene.counts[o.Major] })},
	{"fullest", retired, "the object with most foreground", extreme(func(o *Object) int { return o.filled })},
	{"host", 2.7, "the larger group that holds {1}", relation(host)},
	{"neighbour", 2.9, "the object that touches {1} most", relation(neighbour)},
	{"seen", 2.2, "the first object {2} from {1}", binary(seen)},
	{"socket", retired, "the gap shaped like {1}", relation(func(o *Object) *Object {
		for _, p := range o.scene.segment(spaces).objects {
			if p.Outline() == o.Outline() && (p != o || o.scene.segmentation != spaces) {
				return p
			}
		}
		return nil
	})},
	{"cornered", retired, "the object in a corner nearest to {1}", nearest(func(_, p *Object) bool { return inCorner(p) })},
	{"framed", retired, "the object inside another nearest to {1}", nearest(func(_, p *Object) bool {
		n := len(p.scene.peers().objects)
		return n*n <= maxPairs && nearestTo(p, func(o, p *Object) bool { return o.box.In(p.box) }) != nil
	})},
	{"same-size", retired, "the object as large as {1}", nearest(func(o, p *Object) bool { return len(p.cells) == len(o.cells) && p.palette != o.palette })},
	{"same-form", retired, "the object that is {1} turned", nearest(func(o, p *Object) bool {
		return len(p.cells) == len(o.cells) && p.palette != o.palette && form(o) == form(p)
	})},
}

// maxPairs bounds the pairs of objects that one relation compares in a grid. A grid with more is noise or texture,
// where relations mean little.
const maxPairs = 10_000

func (sc *Scene) crowded() bool { return len(sc.Subjects)*len(sc.peers().objects) > maxPairs }

func relation(find func(*Object) *Object) function {
	return unary(func(o *Object) *Object {
		if o.scene.crowded() {
			return nil
		}
		return find(o)
	})
}

func sharesColour(o, p *Object) bool { return p.palette&o.palette != 0 }
func isSmaller(o, p *Object) bool    { return len(o.cells) < len(p.cells) }

// faces reports whether two objects' boxes share rows or share columns, but not both.
func faces(o, p *Object) bool {
	g := grid.Gap(o.box, p.box)
	return (g.X == 0) != (g.Y == 0)
}

// distance orders pairs of objects by the gap between their boxes, and then by the distance between their centres.
func distance(o, p *Object) int {
	return grid.Manhattan(grid.Gap(o.box, p.box))<<16 + grid.Manhattan(p.centre().Sub(o.centre()))
}

// peer returns the peer that holds the object's first cell, or nil.
func (o *Object) peer() *Object { return o.scene.owner(o.scene.peers(), o.cells[0].At()) }

// nearestTo returns the nearest other peer for which suits is true.
func nearestTo(o *Object, suits func(o, p *Object) bool) (best *Object) {
	if o.scene.crowded() {
		return nil
	}
	self, peers, least := o.peer(), o.scene.peers().objects, 0
	o.scene.Work += 80 + 8*len(peers)
	for _, p := range peers {
		if p != self && suits(o, p) {
			if d := distance(o, p); best == nil || d < least {
				best, least = p, d
			}
		}
	}
	return best
}

func nearest(suits func(o, p *Object) bool) function {
	return unary(func(o *Object) *Object { return nearestTo(o, suits) })
}

// extreme leads to the peer with the highest score. Of several it is the nearest, and it is the object's own only if no
// other has that score.
func extreme(score func(*Object) int) function {
	return relation(func(o *Object) *Object {
		top := -1 << 30
		for _, p := range o.scene.peers().objects {
			top = max(top, score(p))
		}
		if p := nearestTo(o, func(_, p *Object) bool { return score(p) == top }); p != nil {
			return p
		}
		return o.peer()
	})
}

func host(o *Object) *Object {
	if p := o.in(groups); p != nil && isSmaller(o, p) {
		return p
	}
	return nil
}

// contacts calls visit for each step from a cell of the object that lands on another peer.
func (o *Object) contacts(steps []image.Point, visit func(*Object)) {
	peers, self := o.scene.peers(), o.peer()
	o.scene.Work += 5 * len(o.cells) * len(steps)
	for _, c := range o.cells {
		for _, d := range steps {
			if other := o.scene.owner(peers, c.At().Add(d)); other != nil && other != self {
				visit(other)
			}
		}
	}
}

func neighbour(o *Object) (best *Object) {
	touches := map[*Object]int{}
	o.contacts(grid.Around, func(p *Object) {
		if touches[p]++; touches[p] > touches[best] {
			best = p
		}
	})
	return best
}

// seen returns the nearest other peer that a line from the object meets in some directions.
func seen(o *Object, ways directions) (best *Object) {
	peers, self, least := o.scene.peers(), o.peer(), 0
	for d := range ways.all {
		for _, c := range o.cells {
			end := o.scene.firstHit(c.At(), d)
			if p, n := o.scene.owner(peers, end), grid.Manhattan(end.Sub(c.At())); p != nil && p != self && !o.Holds(end) && (best == nil || n < least) {
				best, least = p, n
			}
		}
		o.scene.Work += 10 * len(o.cells)
	}
	return best
}
