package machine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// The ops in this file choose among pieces, or sort them.

// A measure gives a number for a piece.
type measure func(m *Machine, p piece.Piece) int

// all measures each piece of memory.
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
	amounts := map[string]measure{
		"size":    func(_ *Machine, p piece.Piece) int { return size(p) },
		"area":    func(_ *Machine, p piece.Piece) int { return len(p.Cells) },
		"width":   func(_ *Machine, p piece.Piece) int { return p.W },
		"height":  func(_ *Machine, p piece.Piece) int { return p.H },
		"x":       func(_ *Machine, p piece.Piece) int { return grid.DoubledCentre(p.Box()).X },
		"y":       func(_ *Machine, p piece.Piece) int { return grid.DoubledCentre(p.Box()).Y },
		"colours": func(_ *Machine, p piece.Piece) int { return piece.Counts(p).Colours() },
		"marks":   func(m *Machine, p piece.Piece) int { return size(p.Replacing(commonest(m.foreground), piece.Clear)) },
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
		"hollow": func(_ *Machine, p piece.Piece) bool { return size(p.Holes(0)) > 0 },
		"solid":  func(_ *Machine, p piece.Piece) bool { return size(p) == len(p.Cells) },
		"square": func(_ *Machine, p piece.Piece) bool { return p.W == p.H },
		"symmetric": func(_ *Machine, p piece.Piece) bool {
			return grid.FlipX.IsSymmetryOf(p.Grid) || grid.FlipY.IsSymmetryOf(p.Grid)
		},
		"odd":     func(_ *Machine, p piece.Piece) bool { return size(p)%2 == 1 },
		"at-edge": func(m *Machine, p piece.Piece) bool { return !p.Box().In(m.input.Bounds().Inset(1)) },
	}
	for n := 1; n <= 4; n++ {
		tests[fmt.Sprint("size=", n)] = func(_ *Machine, p piece.Piece) bool { return size(p) == n }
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
