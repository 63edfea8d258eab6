package piece

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// Moved returns the piece shifted by an offset.
func (p Piece) Moved(by image.Point) Piece { return Piece{p.Grid, p.Corner.Add(by)} }

// Turned returns the piece in a pose, with its top left corner where it was.
func (p Piece) Turned(pose grid.Pose) Piece { return Piece{pose.Of(p.Grid), p.Corner} }

// Stretched scales the piece to fill a box. Each cell takes the colour at its own top left corner.
func (p Piece) Stretched(box image.Rectangle) Piece {
	return Draw(box, func(at image.Point) uint8 {
		return p.At((at.X-box.Min.X)*p.W/box.Dx(), (at.Y-box.Min.Y)*p.H/box.Dy())
	})
}

// Scaled turns each cell into a block of n×n.
func (p Piece) Scaled(n int) Piece {
	return p.Stretched(image.Rectangle{Max: p.Size().Mul(n)}.Add(p.Corner))
}

// Tiled repeats the piece over a box, starting from where it lies. Source is [grid.Wrap], or [grid.Reflect] to mirror
// every other copy.
func (p Piece) Tiled(box image.Rectangle, source func(i, n int) int) Piece {
	return Draw(box, func(at image.Point) uint8 { return p.At(source(at.X-p.Corner.X, p.W), source(at.Y-p.Corner.Y, p.H)) })
}

// Rolled shifts the cells within the box, and brings those that fall off back at the other side.
func (p Piece) Rolled(by image.Point) Piece { return p.Moved(by).Tiled(p.Box(), grid.Wrap) }

// Nested puts a copy of inner in place of each coloured cell, starting from the corner of a box. It returns no piece if
// they do not fit in the box.
func (p Piece) Nested(inner Piece, box image.Rectangle) Piece {
	all := image.Rect(0, 0, p.W*inner.W, p.H*inner.H).Add(box.Min)
	if !all.In(box) {
		return Piece{}
	}
	mask := p.Stretched(all)
	return Piece{inner.Grid, box.Min}.Tiled(all, grid.Wrap).Where(mask.Holds)
}

// Lines calls visit for each row, column or diagonal that crosses the piece's box in direction d. It is given the
// indices of the line's cells, which it must not keep.
func (p Piece) Lines(d image.Point, visit func(line []int)) {
	var line []int
	for start := range grid.Points(p.Bounds()) {
		if !p.Has(start.X-d.X, start.Y-d.Y) {
			line = line[:0]
			for at := start; p.Has(at.X, at.Y); at = at.Add(d) {
				line = append(line, at.Y*p.W+at.X)
			}
			visit(line)
		}
	}
}

// Fallen lets every cell fall in a direction, as far as the side of the box or another cell.
func (p Piece) Fallen(d image.Point) Piece {
	fallen := Solid(p.Box(), Clear)
	p.Lines(d.Mul(-1), func(line []int) {
		floor := 0
		for _, i := range line {
			if p.Cells[i] != Clear {
				fallen.Cells[line[floor]] = p.Cells[i]
				floor++
			}
		}
	})
	return fallen
}

// Between returns the clear cells that lie on a line, in one of some directions, between two cells of one colour or,
// if mixed is set, of any colours. They take the colour at the line's far end.
func (p Piece) Between(directions []image.Point, mixed bool) Piece {
	links := Solid(p.Box(), Clear)
	for _, d := range directions {
		p.Lines(d, func(line []int) {
			last := -1
			for n, i := range line {
				colour := p.Cells[i]
				if colour == Clear {
					continue
				}
				if last >= 0 && (mixed || p.Cells[line[last]] == colour) {
					for _, j := range line[last+1 : n] {
						links.Cells[j] = colour
					}
				}
				last = n
			}
		})
	}
	return links
}

// WithoutLines deletes the rows, and then the columns, for which unwanted is true. That function is given each line and
// the one before it, which is nil for the first.
func (p Piece) WithoutLines(unwanted func(line, before []uint8) bool) Piece {
	for range 2 {
		kept := grid.Grid{W: p.W}
		var before []uint8
		for _, row := range p.Rows() {
			if !unwanted(row, before) {
				kept.Cells, kept.H = append(kept.Cells, row...), kept.H+1
			}
			before = row
		}
		p.Grid = grid.Transpose.Of(kept)
	}
	return p
}

// IsUniform reports whether a line is all of one colour, or all clear. It suits [Piece.WithoutLines].
func IsUniform(line, _ []uint8) bool { return slices.Equal(line[1:], line[:len(line)-1]) }

// IsClear reports whether a line is all clear. It suits [Piece.WithoutLines].
func IsClear(line, _ []uint8) bool { return line[0] == Clear && IsUniform(line, nil) }
