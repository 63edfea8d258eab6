package arc

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/grid"
)

// A lens puts each input in a standard orientation, scale or set of colours, and
// undoes that on the output. Examples that differ only so then share one rule.
type lens struct {
	word  string
	focus func(input grid.Grid) change
}

// A change is flips, then perhaps a transposition, and a permutation of colours; or else a zoom.
type change struct {
	flipX, flipY, transposed bool
	colours                  [grid.Colours]uint8
	zoom                     *zoom
}

var noChange = change{colours: [...]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}

func (c change) do(g grid.Grid) grid.Grid {
	if c.zoom != nil {
		return c.zoom.in(g)
	}
	out := grid.New(g.W, g.H)
	if c.transposed {
		out.W, out.H = g.H, g.W
	}
	for i, colour := range g.Cells {
		x, y := i%g.W, i/g.W
		if c.flipX {
			x = g.W - 1 - x
		}
		if c.flipY {
			y = g.H - 1 - y
		}
		if c.transposed {
			x, y = y, x
		}
		out.Set(x, y, c.colours[colour])
	}
	return out
}

func (c change) undo(g grid.Grid) grid.Grid {
	switch {
	case c == noChange:
		return g
	case c.zoom != nil:
		return c.zoom.out(g)
	}
	back := c
	if c.transposed {
		back.flipX, back.flipY = c.flipY, c.flipX
	}
	for from, to := range c.colours {
		back.colours[to] = uint8(from)
	}
	return back.do(g)
}

const (
	orientWord = "orient"
	castWord   = "cast"
	zoomWord   = "zoom"
)

// orientations are the ways to turn an input, by name.
var orientations = func() map[string]func(grid.Grid) change {
	transposeIf := func(test func(grid.Grid) bool) func(grid.Grid) change {
		return func(g grid.Grid) change {
			c := noChange
			c.transposed = test(g)
			return c
		}
	}
	all := map[string]func(grid.Grid) change{
		"tall":  transposeIf(func(g grid.Grid) bool { return g.W > g.H }),
		"grain": transposeIf(func(g grid.Grid) bool { return grain(g) > 0 }),
		"long": transposeIf(func(g grid.Grid) bool {
			m := inkOf(g)
			return m.spreadX > m.spreadY
		}),
		"ink": func(g grid.Grid) change {
			return facing(inkOf(g), massOf(g, func(int) bool { return true }))
		},
		"rarest": func(g grid.Grid) change { return facingColour(g, summarise(g).rarest()) },
	}
	for c := range grid.Colours {
		all[strconv.Itoa(c)] = func(g grid.Grid) change { return facingColour(g, c) }
	}
	return all
}()

// grain is from -1 for upright stripes to 1 for level ones.
func grain(g grid.Grid) float64 {
	var level, upright float64
	for i, c := range g.Cells {
		if i >= g.W && c != g.Cells[i-g.W] {
			level++
		}
		if i%g.W > 0 && c != g.Cells[i-1] {
			upright++
		}
	}
	return (level - upright) / max(level+upright, 1)
}

// A mass is the number, centre and variance of some cells.
type mass struct{ n, x, y, spreadX, spreadY float64 }

func massOf(g grid.Grid, counts func(i int) bool) (m mass) {
	for i := range g.Cells {
		if counts(i) {
			x, y := float64(i%g.W), float64(i/g.W)
			m = mass{m.n + 1, m.x + x, m.y + y, m.spreadX + x*x, m.spreadY + y*y}
		}
	}
	n := max(m.n, 1)
	return mass{m.n, m.x / n, m.y / n, (m.spreadX*n - m.x*m.x) / (n * n), (m.spreadY*n - m.y*m.y) / (n * n)}
}

func inkOf(g grid.Grid) mass {
	background := uint8(summarise(g).commonest())
	return massOf(g, func(i int) bool { return g.Cells[i] != background })
}

// facing puts one mass below another, and not to its left.
func facing(m, from mass) change {
	c := noChange
	if m.n > 0 {
		dx, dy := m.x-from.x, m.y-from.y
		c.flipX, c.flipY, c.transposed = dx < 0, dy < 0, math.Abs(dx) > math.Abs(dy)
	}
	return c
}

func facingColour(g grid.Grid, colour int) change {
	return facing(massOf(g, func(i int) bool { return int(g.Cells[i]) == colour }), inkOf(g))
}

// castings order the colours of an input, by name. Those with the greatest keys come first.
var castings = map[string]func(g grid.Grid, colour uint8) int{
	"count": func(g grid.Grid, colour uint8) int { return g.Histogram()[colour] },
	"order": func(g grid.Grid, colour uint8) int { return -slices.Index(g.Cells, colour) },
}

// cast renumbers an input's colours in the order of a key, except for those that are kept.
func cast(key func(grid.Grid, uint8) int, kept string) func(grid.Grid) change {
	return func(g grid.Grid) change {
		var free []uint8
		var keys [grid.Colours]int
		for colour, n := range g.Histogram() {
			if strings.Contains(kept, strconv.Itoa(colour)) {
				continue
			}
			free, keys[colour] = append(free, uint8(colour)), math.MinInt
			if n > 0 {
				keys[colour] = key(g, uint8(colour))
			}
		}
		ranked, c := slices.Clone(free), noChange
		slices.SortStableFunc(ranked, func(a, b uint8) int { return cmp.Compare(keys[b], keys[a]) })
		for i, colour := range ranked {
			c.colours[colour] = free[i]
		}
		return c
	}
}

// parseLens returns nil and no error for a word that is not a lens.
func parseLens(word string) (*lens, error) {
	switch name, rest, _ := strings.Cut(word, ":"); name {
	case orientWord:
		if focus := orientations[rest]; focus != nil {
			return &lens{word, focus}, nil
		}
		return nil, errors.New("orient by tall, grain, long, ink, rarest or a colour, as in orient:tall")
	case zoomWord:
		if n := zooms[rest]; n != nil {
			return &lens{word, zoomBy(n)}, nil
		}
		return nil, errors.New("zoom to panels, unruled, blocks or ink, as in zoom:panels")
	case castWord:
		by, kept, _ := strings.Cut(rest, ":keep=")
		if key := castings[by]; key != nil && strings.Trim(kept, "0123456789.") == "" {
			return &lens{word, cast(key, kept)}, nil
		}
		return nil, errors.New("cast by count or order, as in cast:count:keep=0.5")
	}
	return nil, nil
}
