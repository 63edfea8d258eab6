package objects

import (
	"image"
	"math/bits"

	"github.com/likewise/likewise/internal/world/grid"
)

// A scene is a grid seen as figures on a ground. It works out its views when
// they are first asked for, so it is not safe for concurrent use.
type scene struct {
	grid.Grid
	ground uint8
	counts grid.Histogram // of the figures' cells
	views  map[*segmentation]*view
}

func newScene(g grid.Grid, b grid.Role) *scene {
	s := &scene{Grid: g, ground: b.In(g), counts: g.Histogram(), views: map[*segmentation]*view{}}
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
	if regions := by.cut(s); len(regions) <= maxObjects {
		for _, r := range regions {
			v.add(r)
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
	major, minor uint8 // its commonest and rarest colours, other than the ground if it has any
	filled       int   // cells that are not ground
	palette      grid.Palette
	shape        uint64 // a hash of where its cells lie in its box
	leastHash    uint64 // see form
	around       surroundings
}

func (v *view) add(r grid.Region) {
	cells := r.Points(v.Grid)
	o := &object{view: v, id: len(v.objects), cells: cells, box: r.Box}
	var counts grid.Histogram
	for _, p := range cells {
		v.owners[v.index(p)] = o
		counts[v.colour(p)]++
		o.palette |= 1 << v.colour(p)
		o.shape += hashCell(p.Sub(o.box.Min), 0)
	}
	o.filled = len(cells) - counts[v.ground]
	if o.filled > 0 {
		counts[v.ground] = 0
	}
	o.major, o.minor = counts.Commonest(), counts.Rarest()
	v.objects = append(v.objects, o)
}

func (o *object) holds(p image.Point) bool { return o.owner(p) == o }
func (o *object) colours() int             { return bits.OnesCount16(o.palette) }
func (o *object) centre() image.Point      { return grid.Middle(o.box) }

// halve rounds down, so that the result does not depend on where the origin is.
func halve(p image.Point) image.Point { return image.Pt(p.X>>1, p.Y>>1) }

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

// turns are the poses in the order in which they are tried, which settles ties.
var turns = []grid.Pose{
	grid.Same, grid.FlipX, grid.FlipY, grid.HalfTurn, grid.Transpose, grid.Antitranspose, grid.TurnRight, grid.TurnLeft,
}

// hash returns a hash of the turned object, wherever it lies, with or without its colours.
func (o *object) hash(t grid.Pose, coloured bool) (h uint64) {
	a, b := t.Move(o.box.Min), t.Move(o.box.Max.Sub(image.Pt(1, 1)))
	low := image.Pt(min(a.X, b.X), min(a.Y, b.Y))
	for _, p := range o.cells {
		var c uint8
		if coloured {
			c = o.colour(p)
		}
		h += hashCell(t.Move(p).Sub(low), c)
	}
	return h
}

// holes returns the cells that the object cuts off from the outside of its box, by hole.
func (o *object) holes() (holes [][]image.Point) {
	if o.box.Dx() < 3 || o.box.Dy() < 3 || o.solid() {
		return nil
	}
	const wall = 1
	plan := grid.New(o.box.Dx(), o.box.Dy())
	for _, p := range o.cells {
		plan.Set(p.X-o.box.Min.X, p.Y-o.box.Min.Y, wall)
	}
	for _, r := range plan.Components(wall, grid.Sides, false) {
		if r.Box.In(plan.Bounds().Inset(1)) {
			cells := r.Points(plan)
			for i := range cells {
				cells[i] = cells[i].Add(o.box.Min)
			}
			holes = append(holes, cells)
		}
	}
	return holes
}

func abs(n int) int { return max(n, -n) }

func sign(n int) int { return min(max(n, -1), 1) }

// signs returns the step that goes the way of an offset.
func signs(p image.Point) image.Point { return image.Pt(sign(p.X), sign(p.Y)) }

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
