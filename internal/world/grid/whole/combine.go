package whole

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// readOverlay reads a split, and optionally the order of its parts from the top down, counted from 1.
func readOverlay(r *syntax.Reader) rule {
	s, order := readSplit(r), []int(nil)
	if r.Option(":order=") {
		order = syntax.List(r, ".", func(r *syntax.Reader) int { return r.Number(1, maxParts) })
	}
	apply := func(g grid.Grid) (grid.Grid, bool) {
		st := s.of(g)
		if st.parts == nil || order != nil && slices.Max(order) > len(st.parts) {
			return g, false
		}
		parts := grid.If(order == nil, st.parts, nil)
		for _, i := range order {
			parts = append(parts, st.parts[i-1])
		}
		out := piece.Solid(parts[0].Bounds(), st.background)
		for _, part := range slices.Backward(parts) {
			out.Put(piece.Of(part, st.background))
		}
		return out.Grid, true
	}
	ordered := grid.If(order == nil, "the first on top", "from the top down in the order "+syntax.Join(order, ", ", strconv.Itoa))
	return rule{
		transform: apply, cost: 1.5 + times(len(order)+grid.OneIf(s.folded), 0.3),
		phrases: []string{s.phrase(), ordered}, background: onPhrase(s.on),
	}
}

func induceOverlay(c *collector) {
	c.splits(func(s split, stacks []stack, most int) {
		var hides [maxParts][maxParts]int // how often one part shows over another
		for k, st := range stacks {
			for i, want := range c.Examples[k].Output.Cells {
				for a, upper := range st.parts {
					for b := 0; b < len(st.parts) && upper.Cells[i] == want && want != st.background; b++ {
						hides[a][b] += grid.OneIf(st.parts[b].Cells[i] != want && st.parts[b].Cells[i] != st.background)
					}
				}
			}
		}
		c.try("%v", s)
		c.try("%v:order=%s", s, syntax.Join(stacking(hides[:most]), ".", strconv.Itoa))
	})
}

// stacking orders the parts from the top down, counted from 1. It takes next the part that the remaining ones hide
// least often. It clears hides.
func stacking(hides [][maxParts]int) (order []int) {
	for range hides {
		hidden := make([]int, len(hides))
		for b := range hides {
			for a := range hides {
				hidden[b] += hides[a][b]
			}
		}
		for _, taken := range order {
			hidden[taken-1] = math.MaxInt
		}
		next := slices.Index(hidden, slices.Min(hidden))
		order, hides[next] = append(order, next+1), [maxParts]int{}
	}
	return order
}

// statistics are numbers that describe the cells at one place of all the parts, cheapest first.
var statistics = [...]choice{
	{"inked=", "how many have foreground there"},
	{"blank=", "how many have background there"},
	{"colours=", "how many colours they have there, less one"},
	{"which=", "which have foreground there, adding 1 for the first, 2 for the second and so on"},
}

// An outcome is a fixed colour, or a way to choose one from the cells at one place of all the parts.
type outcome uint8

const (
	topInk outcome = grid.Colours + iota
	bottomInk
	commonestCell
	backgroundCell
	outcomes
)

var outcomeNames = slices.Concat(syntax.Roles[:grid.Colours], []string{"first", "last", "commonest", "background"})

func (o outcome) String() string { return outcomeNames[o] }

// describe returns every statistic and outcome of the parts at cell i.
func (st stack) describe(i int) (keys [len(statistics)]int, colours [outcomes]uint8) {
	var counts grid.Histogram
	top, bottom, inked, which := st.background, st.background, 0, 0
	for k, part := range st.parts {
		colour := part.Cells[i]
		if counts[colour]++; colour != st.background {
			top, bottom = grid.If(inked == 0, colour, top), colour
			inked, which = inked+1, which|1<<min(k, 4)
		}
	}
	keys = [...]int{inked, counts[st.background], counts.Colours() - 1, which}
	return keys, [...]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, top, bottom, counts.Commonest(), st.background}
}

// readCombine reads a split, a statistic, and a table of the outcome for each of its values. The last entry serves for
// all greater values.
func readCombine(r *syntax.Reader) rule {
	s, statistic := readSplit(r), slices.Index(statistics[:], syntax.Choose(r.After(":"), statistics[:]...))
	table := syntax.List(r, ".", func(r *syntax.Reader) outcome { return outcome(r.Index(outcomeNames...)) })
	apply := func(g grid.Grid) (grid.Grid, bool) {
		st := s.of(g)
		if st.parts == nil {
			return g, false
		}
		return grid.Draw(st.parts[0].W, st.parts[0].H, func(x, y int) uint8 {
			keys, colours := st.describe(y*st.parts[0].W + x)
			return colours[table[min(keys[statistic], len(table)-1)]]
		})
	}
	var entries []string
	for value, o := range table {
		entries = append(entries, fmt.Sprintf(grid.If(o < topInk, "colour %v for %d", "the %v colour for %d"), o, value))
	}
	return rule{
		transform: apply, cost: 1.5 + times(len(table)+grid.OneIf(s.folded), 0.4) + times(statistic, 0.1),
		phrases: []string{s.phrase(), statistics[statistic].phrase, strings.Join(entries, ", ") + " or more"}, background: onPhrase(s.on),
	}
}

func induceCombine(c *collector) {
	c.splits(func(s split, stacks []stack, most int) {
		var votes [len(statistics)][maxParts + 1][outcomes]int // how often each outcome is right, by statistic and its value
		for k, st := range stacks {
			for i, want := range c.Examples[k].Output.Cells {
				keys, colours := st.describe(i)
				for t, key := range keys {
					for o, colour := range colours {
						votes[t][key][o] += grid.OneIf(colour == want)
					}
				}
			}
		}
		for t, statistic := range statistics {
			if statistic.name != "which=" || most <= 3 {
				c.try("%v:%v%s", s, statistic, syntax.Join(bestTable(votes[t][:]), ".", outcome.String))
			}
		}
	})
}

// bestTable returns the outcome with the most votes for each value of a statistic. It leaves out final entries that the
// one before can stand for.
func bestTable(votes [][outcomes]int) (table []outcome) {
	for _, counts := range slices.Backward(votes) {
		v := counts[:]
		best := outcome(slices.Index(v, slices.Max(v)))
		for _, o := range []outcome{topInk, backgroundCell} {
			if v[o] == v[best] {
				best = o
			}
		}
		unseen := len(table) == 0 && v[best] == 0
		servedByLast := len(table) == 1 && v[table[0]] == v[best]
		if !unseen && !servedByLast {
			table = append(table, best)
		}
	}
	slices.Reverse(table)
	return table
}
