package segment

import (
	"image"
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A Grid says where the cells of a board lie in a picture. It may be rotated or sheared. A position
// "in cells" runs from (0, 0) at its top left corner to (Columns, Rows).
type Grid struct {
	Origin        geom.Vec // the top left corner
	Right, Down   geom.Vec // the steps to the next column and to the next row
	Columns, Rows int
}

// Divide returns a grid with g's outline and the given cells.
func (g Grid) Divide(columns, rows int) Grid {
	g.Right = g.Right.Times(float64(g.Columns) / float64(columns))
	g.Down = g.Down.Times(float64(g.Rows) / float64(rows))
	g.Columns, g.Rows = columns, rows
	return g
}

// ToPixels converts a position in cells to one in pixels.
func (g Grid) ToPixels(at geom.Vec) geom.Vec {
	return g.Origin.Add(g.Right.Times(at.X)).Add(g.Down.Times(at.Y))
}

// ToCells converts a position in pixels to one in cells.
func (g Grid) ToCells(at geom.Vec) geom.Vec {
	d := at.Sub(g.Origin)
	return geom.V(d.Cross(g.Down), g.Right.Cross(d)).Times(1 / g.Right.Cross(g.Down))
}

// BoxInCells returns the opposite corners, in cells, of a box with r's centre and size.
func (g Grid) BoxInCells(r image.Rectangle) (from, to geom.Vec) {
	centre := g.ToCells(geom.Centre(r))
	half := geom.V(float64(r.Dx())/g.Right.Length(), float64(r.Dy())/g.Down.Length()).Times(0.5)
	return centre.Sub(half), centre.Add(half)
}

// CellAt returns the number, in reading order, of the cell nearest to a position in cells.
func (g Grid) CellAt(at geom.Vec) int {
	return int(raster.Clamp(at.Y, 0, float64(g.Rows-1)))*g.Columns + int(raster.Clamp(at.X, 0, float64(g.Columns-1)))
}

// CellSide returns the shorter side of a cell.
func (g Grid) CellSide() float64 { return min(g.Right.Length(), g.Down.Length()) }

// Aspect returns a cell's width over its height.
func (g Grid) Aspect() float64 { return g.Right.Length() / g.Down.Length() }

// Skew returns the grid's clockwise rotation, in radians.
func (g Grid) Skew() float64 { return math.Atan2(g.Right.Y-g.Down.X, g.Right.X+g.Down.Y) }
