package term

import (
	"image"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// A Scene is one input as terms see it. It keeps every shape that they make, so it is not safe for concurrent use.
type Scene struct {
	Input      grid.Grid
	Background uint8
	Frame      image.Rectangle // the output's place
	Subjects   []*Object       // the objects for which terms are evaluated
	Work       int             // done so far, in the unit of [grid.Meter]
	Bytes      int             // about what the shapes take

	segmentation *Segmentation
	canvas       piece.Piece // the input, extended with background to hold the frame
	foreground   piece.Piece
	counts       grid.Histogram // of the foreground
	partitions   map[*Segmentation]*partition
	objects      []*Object // by their values
	byHash       map[uint64]*Object
	painter      painter
}

// NewScene returns a scene whose subjects are the objects of a segmentation.
func NewScene(input grid.Grid, background uint8, frame image.Rectangle, by *Segmentation) *Scene {
	sc := &Scene{
		Input: input, Background: background, Frame: frame, segmentation: by, foreground: piece.Of(input, background),
		partitions: map[*Segmentation]*partition{}, byHash: map[uint64]*Object{},
	}
	sc.canvas = piece.Render(frame.Union(input.Bounds()), sc.foreground).Replacing(piece.Clear, background)
	sc.counts, sc.painter.Scene = piece.Counts(sc.foreground), sc
	sc.Subjects = sc.segment(by).objects
	return sc
}

// maxSceneWork bounds the evaluation of one clause. The search finds none that takes a tenth of it.
const maxSceneWork = 100_000_000

// Exhausted reports whether [Clause.Draw] gave up, because it had done too much work.
func (sc *Scene) Exhausted() bool { return sc.Work > maxSceneWork }

func (sc *Scene) has(at image.Point) bool    { return sc.canvas.Holds(at) }
func (sc *Scene) vacant(at image.Point) bool { return sc.canvas.Colour(at) == sc.Background }

// Occupied reports whether the input has foreground at a place.
func (sc *Scene) Occupied(at image.Point) bool { return sc.foreground.Holds(at) }

// firstHit returns the first cell after start, in direction d, that is not background. It may be off the grid.
func (sc *Scene) firstHit(start, d image.Point) image.Point {
	at := start.Add(d)
	for ; sc.vacant(at); at = at.Add(d) {
		sc.Work += 2
	}
	return at
}

// A partition is the input split into objects by one segmentation. No two objects share a cell.
type partition struct {
	objects []*Object
	owners  []int16 // by cell of the input: 1 plus an index of objects, or 0
}

// maxObjects bounds a partition. It lets every cell of a 30×30 grid be an object.
const maxObjects = 900

// segment returns the input's objects under a segmentation: none, if there would be too many.
func (sc *Scene) segment(by *Segmentation) *partition {
	if pt := sc.partitions[by]; pt != nil {
		return pt
	}
	pt := &partition{owners: make([]int16, len(sc.Input.Cells))}
	sc.partitions[by] = pt
	sc.Work += 25 * len(sc.Input.Cells)
	regions := by.split(sc)
	for _, r := range grid.If(len(regions) <= maxObjects, regions, nil) {
		points := r.Points(sc.Input)
		cells := make([]Cell, 0, len(points))
		for _, at := range points {
			cells = append(cells, cellAt(at, sc.canvas.Colour(at)))
			pt.owners[at.Y*sc.Input.W+at.X] = int16(len(pt.objects) + 1)
		}
		pt.objects = append(pt.objects, sc.object(render(cells), cells))
	}
	return pt
}

// peers returns the partition in which related objects are sought.
func (sc *Scene) peers() *partition {
	return sc.segment(grid.If(sc.segmentation.fragments, parts, sc.segmentation))
}

// owner returns the object of a partition that holds a place, or nil.
func (sc *Scene) owner(pt *partition, at image.Point) *Object {
	if !sc.Input.Has(at.X, at.Y) || pt.owners[at.Y*sc.Input.W+at.X] == 0 {
		return nil
	}
	return pt.objects[pt.owners[at.Y*sc.Input.W+at.X]-1]
}

// A Cell is a place and its colour.
type Cell struct {
	X, Y   int16
	Colour uint8
}

func cellAt(at image.Point, colour uint8) Cell { return Cell{int16(at.X), int16(at.Y), colour} }

// At returns the cell's place.
func (c Cell) At() image.Point { return image.Pt(int(c.X), int(c.Y)) }

// render draws some cells on a piece that just holds them. Later ones cover earlier ones.
func render(cells []Cell) piece.Piece {
	if len(cells) == 0 {
		return piece.Piece{}
	}
	low, high := cells[0], cells[0]
	for _, c := range cells {
		low.X, low.Y, high.X, high.Y = min(low.X, c.X), min(low.Y, c.Y), max(high.X, c.X), max(high.Y, c.Y)
	}
	p := piece.Solid(grid.Cell(low.At()).Union(grid.Cell(high.At())), piece.Clear)
	for _, c := range cells {
		p.Dot(c.At(), c.Colour)
	}
	return p
}

// An Object is a set of coloured cells: a part of the input, or any other shape. A scene has one for each such set.
type Object struct {
	piece.Piece // cut to box
	scene       *Scene
	value       Value
	cells       []Cell
	box         image.Rectangle
	// Major and Minor are its commonest and rarest colours. The background counts only if it has no other.
	Major, Minor uint8
	filled       int // its cells that are not background
	palette      grid.Palette
	outline      uint64 // caches Outline
}

// object returns the scene's object that looks like a piece, which must be cut to its coloured cells. It is nil for no
// piece. Cells may list them, in the order in which they were found.
func (sc *Scene) object(p piece.Piece, cells []Cell) *Object {
	if len(p.Cells) == 0 {
		return nil
	}
	sc.Work += 100 + len(p.Cells)
	hash := grid.Combine(p.Hash(), uint64(p.Corner.X)<<32^uint64(uint32(p.Corner.Y)))
	if o := sc.byHash[hash]; o != nil {
		return o
	}
	counts := piece.Counts(p)
	if cells == nil {
		cells = appendCells(make([]Cell, 0, counts.Total()), p)
	}
	o := &Object{Piece: p, scene: sc, value: Value(len(sc.objects)), cells: cells, box: p.Box(), palette: counts.Palette()}
	if o.filled = len(cells) - counts[sc.Background]; o.filled > 0 {
		counts[sc.Background] = 0
	}
	o.Major, o.Minor = counts.Commonest(), counts.Rarest()
	sc.objects, sc.byHash[hash] = append(sc.objects, o), o
	sc.Work, sc.Bytes = sc.Work+400+3*len(p.Cells), sc.Bytes+256+len(p.Cells)+6*len(cells)
	return o
}

// objectOf is like object, for a piece that may have a clear margin.
func (sc *Scene) objectOf(p piece.Piece) *Object {
	sc.Work += 100 + 8*len(p.Cells)
	return sc.object(p.Tight(), nil)
}

// appendCells appends the coloured cells of a piece, in reading order.
func appendCells(cells []Cell, p piece.Piece) []Cell {
	for y := range p.H {
		for x, colour := range p.Row(y) {
			if colour != piece.Clear {
				cells = append(cells, cellAt(p.Corner.Add(image.Pt(x, y)), colour))
			}
		}
	}
	return cells
}

func (o *Object) centre() image.Point { return grid.DoubledCentre(o.box) }
func (o *Object) solid() bool         { return len(o.cells) == len(o.Cells) }

// Value returns the value by which terms refer to the object.
func (o *Object) Value() Value { return o.value }

// Outline is a hash of where the object's cells lie in its box.
func (o *Object) Outline() uint64 {
	if o.outline == 0 {
		o.outline = o.Painted(0).Hash()
	}
	return o.outline
}

// in returns the object of a segmentation that holds this one's first cell, or nil.
func (o *Object) in(by *Segmentation) *Object {
	return o.scene.owner(o.scene.segment(by), o.cells[0].At())
}
