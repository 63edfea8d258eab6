package objects

import (
	"image"
	"math/bits"

	"github.com/likewise/likewise/internal/world/grid"
)

// A board is a grid with a known background. It caches its partitions, so it is not safe for concurrent use.
type board struct {
	grid.Grid
	background uint8
	counts     grid.Histogram // of the foreground
	partitions map[*segmentation]*partition
}

func newBoard(g grid.Grid, b grid.Role) *board {
	s := &board{Grid: g, background: b.In(g), counts: g.Histogram(), partitions: map[*segmentation]*partition{}}
	s.counts[s.background] = 0
	return s
}

func (s *board) has(p image.Point) bool        { return s.Has(p.X, p.Y) }
func (s *board) index(p image.Point) int       { return p.Y*s.W + p.X }
func (s *board) colour(p image.Point) uint8    { return s.Cells[s.index(p)] }
func (s *board) foreground(p image.Point) bool { return s.has(p) && s.colour(p) != s.background }
func (s *board) vacant(p image.Point) bool     { return s.has(p) && s.colour(p) == s.background }

// A partition is a board split into objects by one segmentation. No two objects share a cell.
type partition struct {
	*board
	segmentation *segmentation
	objects      []*object
	owners       []*object               // by cell
	related      [maxRelations][]*object // cache: by relation, then by object
	values       map[*property][]int     // cache: by object
}

// maxObjects bounds a partition, since relations take time quadratic in its objects. It lets every cell of a 30×30 grid
// be an object.
const maxObjects = 900

// segment returns the board's objects under a segmentation: none, if there would be too many.
func (s *board) segment(by *segmentation) *partition {
	if v := s.partitions[by]; v != nil {
		return v
	}
	v := &partition{board: s, segmentation: by, owners: make([]*object, len(s.Cells)), values: map[*property][]int{}}
	s.partitions[by] = v
	if regions := by.cut(s); len(regions) <= maxObjects {
		for _, r := range regions {
			v.add(r)
		}
	}
	return v
}

// owner returns the object at p, or nil.
func (v *partition) owner(p image.Point) *object {
	if !v.has(p) {
		return nil
	}
	return v.owners[v.index(p)]
}

// An object is a set of cells of a board.
type object struct {
	*partition
	id           int // its index in the partition
	cells        []image.Point
	box          image.Rectangle
	major, minor uint8 // its commonest and rarest colours; the background counts only if it has no other
	filled       int   // its cells that are not background
	palette      grid.Palette
	shape        uint64 // a hash of where its cells lie in its box
	formHash     uint64 // cache for form
	around       surroundings
}

func (v *partition) add(r grid.Region) {
	cells := r.Points(v.Grid)
	o := &object{partition: v, id: len(v.objects), cells: cells, box: r.Box}
	var counts grid.Histogram
	for _, p := range cells {
		v.owners[v.index(p)] = o
		counts[v.colour(p)]++
		o.palette |= 1 << v.colour(p)
		o.shape += hashCell(p.Sub(o.box.Min), 0)
	}
	o.filled = len(cells) - counts[v.background]
	if o.filled > 0 {
		counts[v.background] = 0
	}
	o.major, o.minor = counts.Commonest(), counts.Rarest()
	v.objects = append(v.objects, o)
}

func (o *object) holds(p image.Point) bool { return o.owner(p) == o }
func (o *object) colours() int             { return bits.OnesCount16(o.palette) }
func (o *object) centre() image.Point      { return grid.DoubledCentre(o.box) }

// halve converts doubled coordinates to a cell. It rounds down, so the result does not depend on where the origin is.
func halve(p image.Point) image.Point { return image.Pt(p.X>>1, p.Y>>1) }

// mix is SplitMix64's finaliser.
func mix(h uint64) uint64 {
	h += 0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// hashCell hashes one cell. The hash of an object is the sum over its cells, so their order does not matter.
func hashCell(p image.Point, colour uint8) uint64 {
	return mix(uint64(p.X)<<24 | uint64(p.Y)<<8 | uint64(colour))
}

// poses are in the order in which they are tried, which breaks ties.
var poses = []grid.Pose{
	grid.Same, grid.FlipX, grid.FlipY, grid.HalfTurn, grid.Transpose, grid.Antitranspose, grid.TurnRight, grid.TurnLeft,
}

// hash hashes the object in a pose, with or without its colours. Its position plays no part.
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

// holes returns the cells of each region in the object's box that the object cuts off from the box's edge.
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

func sign(n int) int { return min(max(n, -1), 1) }

// signs returns the step of [grid.Around] that has the signs of an offset, or zero.
func signs(p image.Point) image.Point { return image.Pt(sign(p.X), sign(p.Y)) }
