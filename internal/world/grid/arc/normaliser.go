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

// A normaliser is the first word of a program, such as orient:tall. It puts each input in a standard orientation, scale
// or set of colours, and undoes that on the output, so that examples that differ only in that way can share one rule.
type normaliser struct {
	word       string
	mappingFor func(input grid.Grid) mapping
}

// A mapping is what a normaliser does to one input: a pose and a permutation of colours, or else a zoom.
type mapping struct {
	pose    grid.Pose
	colours grid.ColourMap
	zoom    *zoom
}

var identity = posed(grid.Same)

func posed(p grid.Pose) mapping { return mapping{pose: p, colours: grid.IdentityMap()} }

func (m mapping) do(g grid.Grid) grid.Grid {
	switch {
	case m == identity:
		return g
	case m.zoom != nil:
		return m.zoom.in(g)
	}
	return m.pose.Of(g).Mapped(m.colours)
}

func (m mapping) undo(g grid.Grid) grid.Grid {
	if m.zoom != nil {
		return m.zoom.out(g)
	}
	back := mapping{pose: m.pose.Inverse()}
	for from, to := range m.colours {
		back.colours[to] = uint8(from)
	}
	return back.do(g)
}

const (
	orientWord = "orient"
	castWord   = "cast"
	zoomWord   = "zoom"
)

// colourOrders are the ways in which cast may order an input's colours, by name. The greatest key comes first.
var colourOrders = map[string]func(g grid.Grid, colour uint8) int{
	"count": func(g grid.Grid, colour uint8) int { return g.Histogram()[colour] },
	"order": func(g grid.Grid, colour uint8) int { return -slices.Index(g.Cells, colour) },
}

// cast renumbers an input's colours in the order of a key, except for those whose digits are in kept.
func cast(key func(grid.Grid, uint8) int, kept string) func(grid.Grid) mapping {
	return func(g grid.Grid) mapping {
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
		ranked, m := slices.Clone(free), identity
		slices.SortStableFunc(ranked, func(a, b uint8) int { return cmp.Compare(keys[b], keys[a]) })
		for i, colour := range ranked {
			m.colours[colour] = free[i]
		}
		return m
	}
}

// parseNormaliser returns nil and no error for a word that is not a normaliser.
func parseNormaliser(word string) (*normaliser, error) {
	switch name, rest, _ := strings.Cut(word, ":"); name {
	case orientWord:
		if mappingFor := orientations[rest]; mappingFor != nil {
			return &normaliser{word, mappingFor}, nil
		}
		return nil, errors.New("orient by tall, grain, long, ink, rarest or a colour, as in orient:tall")
	case zoomWord:
		if z, ok := zooms[rest]; ok {
			return &normaliser{word, z.mappingFor}, nil
		}
		return nil, errors.New("zoom to panels, unruled, blocks or ink, as in zoom:panels")
	case castWord:
		by, kept, _ := strings.Cut(rest, ":keep=")
		if key := colourOrders[by]; key != nil && strings.Trim(kept, "0123456789.") == "" {
			return &normaliser{word, cast(key, kept)}, nil
		}
		return nil, errors.New("cast by count or order, as in cast:count:keep=0.5")
	}
	return nil, nil
}
