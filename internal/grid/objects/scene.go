package objects

import (
	"image"
	"math/bits"

	"github.com/likewise/likewise/internal/grid"
)

// A background is a colour, or varying.
type background uint8

// varying stands for each grid's commonest colour.
const varying background = grid.Colours

func (b background) of(g grid.Grid) uint8 {
	if b == varying {
		return commonest(g.Histogram())
	}
	return uint8(b)
}

func commonest(counts [grid.Colours]int) (colour uint8) {
	for c, n := range counts {
		if n > counts[colour] {
			colour = uint8(c)
		}
	}
	return colour
}

// rarest returns the rarest colour that occurs, and differs from commonest if two do.
func rarest(counts [grid.Colours]int) (colour uint8) {
	for c, n := range counts {
		if n > 0 && (counts[colour] == 0 || n <= counts[colour]) {
			colour = uint8(c)
		}
	}
	return colour
}

// A scene is a grid seen as figures on a ground. It works out its views when
// they are first asked for, so it is not safe for concurrent use.
type scene struct {
	grid.Grid
	ground uint8
	counts [grid.Colours]int // of the figures' cells
	views  map[*segmentation]*view
}

func newScene(g grid.Grid, b background) *scene {
	s := &scene{Grid: g, ground: b.of(g), counts: g.Histogram(), views: map[*segmentation]*view{}}
	s.counts[s.ground] = 0
	return s
}

func (s *scene) has(p image.Point) bool     { return s.Has(p.X, p.Y) }
func (s *scene) index(p image.Point) int    { return p.Y*s.W + p.X }
func (s *scene) colour(p image.Point) uint8 { return s.Cells[s.index(p)] }
func (s *scene) figure(p image.Point) bool  { return s.has(p) && s.colour(p) != s.ground }
func (s *scene) vacant(p image.Point) bool  { return s.has(p) && s.colour(p) == s.ground }

// A view is a scene cut into objects, no two of which share a cell.
type view struct {
	*scene
	segmentation *segmentation
	objects      []*object
	owners       []*object               // by cell
	kin          [maxRelations][]*object // by relation and object
	values       map[*property][]int
}

// maxObjects bounds a view, since relations take time in its square. It lets
// every cell of ARC's largest grid be an object.
const maxObjects = 900

// view returns the scene's objects under a segmentation: none, if there would be too many.
func (s *scene) view(by *segmentation) *view {
	if v := s.views[by]; v != nil {
		return v
	}
	v := &view{scene: s, segmentation: by, owners: make([]*object, len(s.Cells)), values: map[*property][]int{}}
	s.views[by] = v
	if groups := by.cut(s); len(groups) <= maxObjects {
		for _, cells := range groups {
			v.add(cells)
		}
	}
	return v
}

// owner returns the object at p, or nil.
func (v *view) owner(p image.Point) *object {
	if !v.has(p) {
		return nil
	}
	return v.owners[v.index(p)]
}

// An object is a set of cells of a scene.
type object struct {
	*view
	id           int // its place in the view
	cells        []image.Point
	box          image.Rectangle
	major, minor uint8  // its commonest and rarest colours, other than the ground if it has any
	filled       int    // cells that are not ground
	palette      uint16 // a bit for each of its colours
	shape        uint64 // a hash of where its cells lie in its box
	leastHash    uint64 // see form
	around       surroundings
}

func (v *view) add(cells []image.Point) {
	o := &object{view: v, id: len(v.objects), cells: cells, box: bounds(cells)}
	var counts [grid.Colours]int
	for _, p := range cells {
		v.owners[v.index(p)] = o
		counts[v.colour(p)]++
		o.palette |= 1 << v.colour(p)
		o.shape += hashCell(p.Sub(o.box.Min), 0)
	}
	if o.filled = len(cells) - counts[v.ground]; o.filled > 0 {
		counts[v.ground] = 0
	}
	o.major, o.minor = commonest(counts), rarest(counts)
	v.objects = append(v.objects, o)
}

func (o *object) holds(p image.Point) bool { return o.owner(p) == o }
func (o *object) colours() int             { return bits.OnesCount16(o.palette) }
func (o *object) centre() image.Point      { return centre(o.box) }

// centre returns twice the middle of a box, which may lie between cells.
func centre(box image.Rectangle) image.Point { return box.Min.Add(box.Max).Sub(image.Pt(1, 1)) }

// halve rounds down, so that the result does not depend on where the origin is.
func halve(p image.Point) image.Point { return image.Pt(p.X>>1, p.Y>>1) }

func bounds(cells []image.Point) image.Rectangle {
	low, high := cells[0], cells[0]
	for _, p := range cells {
		low = image.Pt(min(low.X, p.X), min(low.Y, p.Y))
		high = image.Pt(max(high.X, p.X), max(high.Y, p.Y))
	}
	return image.Rectangle{Min: low, Max: high.Add(image.Pt(1, 1))}
}

// mix is SplitMix64's finaliser.
func mix(h uint64) uint64 {
	h += 0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// hashCell is summed over cells, so their order does not matter.
func hashCell(p image.Point, colour uint8) uint64 {
	return mix(uint64(p.X)<<24 | uint64(p.Y)<<8 | uint64(colour))
}

// A turn is one of the eight symmetries of a square.
type turn struct {
	name           string
	xx, xy, yx, yy int
}

var turns = [...]turn{
	{"same", 1, 0, 0, 1}, {"mirror", -1, 0, 0, 1}, {"flip", 1, 0, 0, -1}, {"half-turn", -1, 0, 0, -1},
	{"transpose", 0, 1, 1, 0}, {"antitranspose", 0, -1, -1, 0}, {"turn-right", 0, -1, 1, 0}, {"turn-left", 0, 1, -1, 0},
}

func (t turn) of(p image.Point) image.Point { return image.Pt(t.xx*p.X+t.xy*p.Y, t.yx*p.X+t.yy*p.Y) }

// about turns p about a doubled centre.
func (t turn) about(p, centre image.Point) image.Point {
	return halve(t.of(p.Mul(2).Sub(centre)).Add(centre))
}

// hash returns a hash of the turned object, wherever it lies, with or without its colours.
func (o *object) hash(t turn, coloured bool) (h uint64) {
	a, b := t.of(o.box.Min), t.of(o.box.Max.Sub(image.Pt(1, 1)))
	low := image.Pt(min(a.X, b.X), min(a.Y, b.Y))
	for _, p := range o.cells {
		var c uint8
		if coloured {
			c = o.colour(p)
		}
		h += hashCell(t.of(p).Sub(low), c)
	}
	return h
}

// holes returns the cells that the object cuts off from the outside of its box, by hole.
func (o *object) holes() [][]image.Point {
	if o.box.Dx() < 3 || o.box.Dy() < 3 || len(o.cells) == o.box.Dx()*o.box.Dy() {
		return nil
	}
	var holes [][]image.Point
	open := func(p image.Point) bool { return !o.holds(p) }
	for _, cells := range components(o.box, compass[:4], open, nil) {
		if bounds(cells).In(o.box.Inset(1)) {
			holes = append(holes, cells)
		}
	}
	return holes
}

func abs(n int) int { return max(n, -n) }

func sign(n int) int { return min(max(n, -1), 1) }

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
