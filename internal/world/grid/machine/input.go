package machine

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// The ops in this file relate memory to the input.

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
		apart := func(part piece.Piece) bool { return size(part.Where(halo.Holds)) == 0 }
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
			if len(others) == 0 {
				return nil
			}
			for _, p := range memory {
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
