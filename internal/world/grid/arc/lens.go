package arc

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// A lens puts each input in a standard orientation, scale or set of colours, and
// undoes that on the output. Examples that differ only so then share one rule.
type lens struct {
	word  string
	focus func(input grid.Grid) change
}

// A change is a pose and a permutation of colours, or else a zoom.
type change struct {
	pose    grid.Pose
	colours grid.ColourMap
	zoom    *zoom
}

var noChange = posed(grid.Same)

func posed(p grid.Pose) change { return change{pose: p, colours: grid.SameColours()} }

func (c change) do(g grid.Grid) grid.Grid {
	switch {
	case c == noChange:
		return g
	case c.zoom != nil:
		return c.zoom.in(g)
	}
	return c.pose.Of(g).Mapped(c.colours)
}

func (c change) undo(g grid.Grid) grid.Grid {
	if c.zoom != nil {
		return c.zoom.out(g)
	}
	back := change{pose: c.pose.Inverse()}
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
		if z, ok := zooms[rest]; ok {
			return &lens{word, z.focus}, nil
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
