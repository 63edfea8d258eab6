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

func newBoard(g grid.Grid, background grid.Role) *board {
	b := &board{Grid: g, background: background.In(g), counts: g.Histogram(), partitions: map[*segmentation]*partition{}}
	b.counts[b.background] = 0
	return b
}

func (b *board) has(p image.Point) bool        { return b.Has(p.X, p.Y) }
func (b *board) index(p image.Point) int       { return p.Y*b.W + p.X }
func (b *board) colour(p image.Point) uint8    { return b.Cells[b.index(p)] }
func (b *board) foreground(p image.Point) bool { return b.has(p) && b.colour(p) != b.background }
func (b *board) vacant(p image.Point) bool     { return b.has(p) && b.colour(p) == b.background }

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
func (b *board) segment(by *segmentation) *partition {
	if pt := b.partitions[by]; pt != nil {
		return pt
	}
	pt := &partition{board: b, segmentation: by, owners: make([]*object, len(b.Cells)), values: map[*property][]int{}}
	b.partitions[by] = pt
	if regions := by.cut(b); len(regions) <= maxObjects {
		for _, r := range regions {
			pt.add(r)
		}
	}
	return pt
}

// owner returns the object at p, or nil.
func (pt *partition) owner(p image.Point) *object {
	if !pt.has(p) {
		return nil
	}
	return pt.owners[pt.index(p)]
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

func (pt *partition) add(r grid.Region) {
	cells := r.Points(pt.Grid)
	o := &object{partition: pt, id: len(pt.objects), cells: cells, box: r.Box}
	var counts grid.Histogram
	for _, p := range cells {
		pt.owners[pt.index(p)] = o
		counts[pt.colour(p)]++
		o.palette |= 1 << pt.colour(p)
		o.shape += hashCell(p.Sub(o.box.Min), 0)
	}
	o.filled = len(cells) - counts[pt.background]
	if o.filled > 0 {
		counts[pt.background] = 0
	}
	o.major, o.minor = counts.Commonest(), counts.Rarest()
	pt.objects = append(pt.objects, o)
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
func (o *object) hash(pose grid.Pose, coloured bool) (h uint64) {
	a, b := pose.Move(o.box.Min), pose.Move(o.box.Max.Sub(image.Pt(1, 1)))
	low := image.Pt(min(a.X, b.X), min(a.Y, b.Y))
	for _, p := range o.cells {
		var c uint8
		if coloured {
			c = o.colour(p)
		}
		h += hashCell(pose.Move(p).Sub(low), c)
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
