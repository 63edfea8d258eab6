package machine

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// The ops in this file change which pieces memory has: they split them, choose among them, or bring in the input's.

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
	for word, steps := range map[string][]image.Point{"split": grid.Sides, "split:diagonal": grid.Around} {
		t.splitting(word, func(_ *Machine, p piece.Piece) []piece.Piece { return p.Split(steps, false) })
	}
	for word, steps := range map[string][]image.Point{"split:mixed": grid.Sides, "split:mixed-diagonal": grid.Around} {
		t.splitting(word, func(_ *Machine, p piece.Piece) []piece.Piece { return p.Split(steps, true) })
	}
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

// A measure gives a number for a piece.
type measure func(m *Machine, p piece.Piece) int

func (of measure) all(m *Machine, memory []piece.Piece) (values []int) {
	for _, p := range memory {
		values = append(values, of(m, p))
	}
	return values
}

// picking adds two ops. The first keeps the pieces whose value is the one that wanted chooses, and the second the others.
func (t opTable) picking(word, opposite string, values func(*Machine, []piece.Piece) []int, wanted func([]int) int) {
	for _, name := range []string{word, opposite} {
		t[name] = func(m *Machine, memory []piece.Piece) (kept []piece.Piece) {
			all := values(m, memory)
			want := wanted(all)
			for i, p := range memory {
				if (all[i] == want) == (name == word) {
					kept = append(kept, p)
				}
			}
			return kept
		}
	}
}

func (t opTable) addPicks() {
	size := func(_ *Machine, p piece.Piece) int { return piece.Counts(p).Total() }
	amounts := map[string]measure{
		"size":    size,
		"area":    func(_ *Machine, p piece.Piece) int { return len(p.Cells) },
		"width":   func(_ *Machine, p piece.Piece) int { return p.W },
		"height":  func(_ *Machine, p piece.Piece) int { return p.H },
		"x":       func(_ *Machine, p piece.Piece) int { return grid.DoubledCentre(p.Box()).X },
		"y":       func(_ *Machine, p piece.Piece) int { return grid.DoubledCentre(p.Box()).Y },
		"colours": func(_ *Machine, p piece.Piece) int { return piece.Counts(p).Colours() },
		"marks":   func(m *Machine, p piece.Piece) int { return size(m, p.Replacing(commonest(m.foreground), piece.Clear)) },
	}
	for colour := range grid.Colours {
		amounts[fmt.Sprint("colour=", colour)] = func(_ *Machine, p piece.Piece) int { return piece.Counts(p)[colour] }
	}
	extremes := func(name string, values func(*Machine, []piece.Piece) []int) {
		t.picking("most:"+name, "not-most:"+name, values, slices.Max)
		t.picking("least:"+name, "not-least:"+name, values, slices.Min)
	}
	for name, amount := range amounts {
		extremes(name, amount.all)
	}
	for name, key := range map[string]measure{
		"same-shape":  func(_ *Machine, p piece.Piece) int { return int(p.Painted(0).Hash()) },
		"same-colour": func(_ *Machine, p piece.Piece) int { return int(commonest(p)) },
		"same-look":   func(_ *Machine, p piece.Piece) int { return int(p.Hash()) },
	} {
		extremes(name, func(m *Machine, memory []piece.Piece) []int { return grid.Frequencies(key.all(m, memory)) })
	}
	tests := map[string]func(*Machine, piece.Piece) bool{
		"hollow": func(m *Machine, p piece.Piece) bool { return size(m, p.Holes(0)) > 0 },
		"solid":  func(m *Machine, p piece.Piece) bool { return size(m, p) == len(p.Cells) },
		"square": func(_ *Machine, p piece.Piece) bool { return p.W == p.H },
		"symmetric": func(_ *Machine, p piece.Piece) bool {
			return grid.FlipX.IsSymmetryOf(p.Grid) || grid.FlipY.IsSymmetryOf(p.Grid)
		},
		"odd":     func(m *Machine, p piece.Piece) bool { return size(m, p)%2 == 1 },
		"at-edge": func(m *Machine, p piece.Piece) bool { return !p.Box().In(m.input.Bounds().Inset(1)) },
	}
	for n := 1; n <= 4; n++ {
		tests[fmt.Sprint("size=", n)] = func(m *Machine, p piece.Piece) bool { return size(m, p) == n }
	}
	for name, test := range tests {
		passes := measure(func(m *Machine, p piece.Piece) int { return grid.OneIf(test(m, p)) })
		t.picking("only:"+name, "not:"+name, passes.all, func([]int) int { return 1 })
	}
	for name, sign := range map[string]int{"size": -1, "x": 1, "y": 1} {
		t["sort:"+name] = func(m *Machine, memory []piece.Piece) []piece.Piece {
			slices.SortStableFunc(memory, func(a, b piece.Piece) int { return sign * cmp.Compare(amounts[name](m, a), amounts[name](m, b)) })
			return memory
		}
	}
}

// others returns the input's objects outside memory, or none if there are too many to compare with each piece.
func (m *Machine) others(memory []piece.Piece) []piece.Piece {
	const maxPairs = 1000
	others := m.foreground.Without(piece.Join(memory...)).Split(grid.Around, true)
	return grid.If(len(others)*len(memory) > maxPairs, nil, others)
}

func (t opTable) addRelations() {
	t.each("window", func(m *Machine, p piece.Piece) piece.Piece { return piece.Render(p.Box(), m.foreground) })
	t.each("under", func(m *Machine, p piece.Piece) piece.Piece { return piece.Render(p.Box(), m.foreground).Where(p.Holds) })
	t.each("bare", func(m *Machine, p piece.Piece) piece.Piece { return p.Without(m.foreground) })
	t.joined("rest", func(m *Machine, p piece.Piece) piece.Piece { return m.foreground.Without(p) })
	t.joined("touching", func(m *Machine, p piece.Piece) piece.Piece {
		halo := piece.Render(m.input.Bounds(), p).Halo(grid.Sides)
		apart := func(part piece.Piece) bool { return piece.Counts(part.Where(halo.Holds)).Total() == 0 }
		return piece.Render(m.input.Bounds(), slices.DeleteFunc(m.foreground.Without(p).Split(grid.Sides, false), apart)...)
	})
	t.joined("pour", pour)
	for word, f := range map[string]func(m *Machine, p, other piece.Piece) piece.Piece{
		"nearest": func(_ *Machine, _, other piece.Piece) piece.Piece { return other },
		"tint":    func(m *Machine, p, other piece.Piece) piece.Piece { return p.Painted(m.mainColour(other)) },
		"onto": func(_ *Machine, p, other piece.Piece) piece.Piece {
			return p.Moved(grid.Centring(p.Box(), other.Box()))
		},
		"approach": func(_ *Machine, p, other piece.Piece) piece.Piece {
			return p.Moved(grid.Approaching(p.Box(), other.Box()))
		},
	} {
		t[word] = func(m *Machine, memory []piece.Piece) (result []piece.Piece) {
			others := m.others(memory)
			for _, p := range grid.If(len(others) > 0, memory, nil) {
				distance := func(other piece.Piece) int { return grid.Manhattan(grid.Gap(other.Box(), p.Box())) }
				result = append(result, f(m, p, slices.MinFunc(others, func(a, b piece.Piece) int { return distance(a) - distance(b) })))
			}
			return result
		}
	}
	for word, tinted := range map[string]bool{"stamp": false, "stamp:tinted": true} {
		t[word] = func(m *Machine, memory []piece.Piece) (copies []piece.Piece) {
			p := piece.Join(memory...).Tight()
			for _, other := range m.others(memory) {
				copies = append(copies, grid.If(tinted, p.Painted(m.mainColour(other)), p).Moved(grid.Centring(p.Box(), other.Box())))
			}
			return copies
		}
	}
}

// pour flood-fills the input's background, starting from the coloured cells of p.
func pour(m *Machine, p piece.Piece) piece.Piece {
	p = piece.Render(m.input.Bounds(), p)
	queue := slices.DeleteFunc(slices.Collect(grid.Points(p.Box())), func(at image.Point) bool { return !p.Holds(at) })
	for i := 0; i < len(queue); i++ {
		for _, d := range grid.Sides {
			if at := queue[i].Add(d); at.In(p.Box()) && !p.Holds(at) && !m.foreground.Holds(at) {
				p.Dot(at, p.Colour(queue[i]))
				queue = append(queue, at)
			}
		}
	}
	return p
}
