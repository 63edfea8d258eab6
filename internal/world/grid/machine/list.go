package machine

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// The ops in this file split pieces into several, and put several together.

// splitting adds an op that replaces each piece with its parts.
func (t opTable) splitting(word string, split func(m *Machine, p piece.Piece) []piece.Piece) {
	t[word] = func(m *Machine, memory []piece.Piece) (parts []piece.Piece) {
		for _, p := range memory {
			if len(parts) <= maxPieces {
				parts = append(parts, split(m, p)...)
			}
		}
		return parts
	}
}

func (t opTable) addSplits() {
	t.splitting("split", func(_ *Machine, p piece.Piece) []piece.Piece { return p.Split(grid.Sides, false) })
	t.splitting("split:diagonal", func(_ *Machine, p piece.Piece) []piece.Piece { return p.Split(grid.Around, false) })
	t.splitting("split:mixed", func(_ *Machine, p piece.Piece) []piece.Piece { return p.Split(grid.Sides, true) })
	t.splitting("split:mixed-diagonal", func(_ *Machine, p piece.Piece) []piece.Piece { return p.Split(grid.Around, true) })
	t.splitting("split:gaps", func(m *Machine, p piece.Piece) []piece.Piece { return m.invert(p).Split(grid.Sides, false) })
	t.splitting("split:colours", func(_ *Machine, p piece.Piece) (layers []piece.Piece) {
		for colour := range uint8(grid.Colours) {
			layers = append(layers, p.Only(colour).Tight())
		}
		return slices.DeleteFunc(layers, isEmpty)
	})
	t.splitting("split:panels", panels)
	t.splitting("split:rows", func(_ *Machine, p piece.Piece) []piece.Piece { return tiles(p, p.W, 1) })
	t.splitting("split:columns", func(_ *Machine, p piece.Piece) []piece.Piece { return tiles(p, 1, p.H) })
	t.splitting("split:frames", func(m *Machine, p piece.Piece) []piece.Piece { return tiles(p, m.frame.Dx(), m.frame.Dy()) })

	t.joined("join", func(_ *Machine, p piece.Piece) piece.Piece { return p })
	t["first"] = func(_ *Machine, memory []piece.Piece) []piece.Piece { return memory[:1] }
	t["reverse"] = func(_ *Machine, memory []piece.Piece) []piece.Piece {
		slices.Reverse(memory)
		return memory
	}
	t["superpose"] = superpose(func(n, _ int) bool { return n > 0 })
	t["superpose:all"] = superpose(func(n, all int) bool { return n == all })
	t["superpose:one"] = superpose(func(n, _ int) bool { return n == 1 })
	t["spread"] = func(_ *Machine, memory []piece.Piece) (copies []piece.Piece) {
		all := stacked(memory)
		for _, p := range memory {
			copies = append(copies, piece.Piece{Grid: all.Grid, Corner: p.Corner})
		}
		return append(copies, memory...)
	}
	for name, d := range map[string]image.Point{"x": {1, 0}, "y": {0, 1}} {
		t["pack:"+name] = func(m *Machine, memory []piece.Piece) []piece.Piece {
			at := m.frame.Min
			for i, p := range memory {
				memory[i].Corner, at = at, at.Add(grid.Stride(p.Box(), d, 0))
			}
			return memory
		}
	}
	t["tally"] = func(m *Machine, memory []piece.Piece) []piece.Piece {
		tally := piece.Solid(m.frame, piece.Clear)
		for i, p := range memory[:min(len(memory), len(tally.Cells))] {
			tally.Cells[i] = m.mainColour(p)
		}
		return []piece.Piece{tally}
	}
}

func cutInto(p piece.Piece, l grid.Lattice) (parts []piece.Piece) {
	for _, r := range l.Regions() {
		parts = append(parts, piece.Render(r.Box.Add(p.Corner), p))
	}
	return parts
}

// tiles cuts p into equal parts of w×h, which are adjacent or one cell apart. There are none if they do not fit.
func tiles(p piece.Piece, w, h int) []piece.Piece {
	divide := func(length, part int) []grid.Span {
		for gap := range 2 {
			if (length+gap)%(part+gap) == 0 {
				return grid.EqualSpans((length+gap)/(part+gap), part, gap)
			}
		}
		return nil
	}
	return cutInto(p, grid.Lattice{Columns: divide(p.W, w), Rows: divide(p.H, h)})
}

// panels cuts p along its dividing lines: the rows and columns that are filled with the colour that fills most of them
// or, if there are none, the clear ones.
func panels(_ *Machine, p piece.Piece) []piece.Piece {
	columns, rows := p.UniformLines()
	divider := grid.CountLines(grid.If(p.H > 1, columns, nil), grid.If(p.W > 1, rows, nil)).CommonestBut(piece.Clear)
	columns, rows = p.Recoloured(func(c uint8) uint8 { return uint8(grid.OneIf(c == divider)) }).UniformLines()
	return cutInto(p, grid.Lattice{Columns: grid.Between(columns, 1), Rows: grid.Between(rows, 1)})
}

// stacked draws all the pieces in the place of the first.
func stacked(memory []piece.Piece) piece.Piece {
	all := piece.Solid(memory[0].Box(), piece.Clear)
	for _, p := range memory {
		all.Put(piece.Piece{Grid: p.Grid, Corner: all.Corner})
	}
	return all
}

// superpose stacks pieces of one size, and keeps each cell for which wanted is true of the number of pieces that are
// coloured there.
func superpose(wanted func(coloured, all int) bool) op {
	return func(_ *Machine, memory []piece.Piece) []piece.Piece {
		all := stacked(memory)
		if slices.ContainsFunc(memory, func(p piece.Piece) bool { return p.Size() != all.Size() }) {
			return nil
		}
		return []piece.Piece{all.Where(func(at image.Point) bool {
			n := 0
			for _, p := range memory {
				n += grid.OneIf(p.Holds(at.Sub(all.Corner).Add(p.Corner)))
			}
			return wanted(n, len(memory))
		})}
	}
}
