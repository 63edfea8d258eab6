package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// An ordering lists a grid's colours, so that a map can name them by their place.
type ordering uint8

const (
	byValue ordering = iota
	byCount
	byRarity
	byDepth // from the edge inwards
	byReading
	byExtent // of the box round the colour
	byLeft
	orderings
)

var orderingNames = []string{"value", "count", "rarity", "depth", "reading", "extent", "x"}

func (o ordering) of(g grid.Grid) []uint8 {
	counts := g.Histogram()
	colours := byFrequency(counts)
	var keys [grid.Colours]int
	switch o {
	case byValue:
		return []uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	case byRarity:
		slices.Reverse(colours)
	case byExtent:
		for _, r := range colourLayers(g, none) {
			keys[g.Cells[r.cells[0]]] = -area(r.box)
		}
	case byDepth, byReading, byLeft:
		for i, colour := range g.Cells {
			key, x, y := i, i%g.W, i/g.W
			switch o {
			case byDepth:
				key = min(x, y, g.W-1-x, g.H-1-y)
			case byLeft:
				key = x*g.H + y
			}
			keys[colour] = min(keys[colour], key-len(g.Cells))
		}
	}
	slices.SortStableFunc(colours, func(a, b uint8) int { return keys[a] - keys[b] })
	return colours
}

// A change gives one colour, named by its place in an ordering, a new one.
type change struct {
	from, to uint8
	ranked   bool // to is a place too
}

// repaint maps colours.
type repaint struct {
	ordering ordering
	changes  []change
}

func (r *repaint) spell(s *speller) {
	s.text("repaint:")
	if s.option(r.ordering != byValue, "by-") {
		choice(s, &r.ordering, orderingNames)
		s.text(":")
	}
	list(s, &r.changes, "/", func(c *change, s *speller) {
		if r.ordering != byValue {
			s.text("rank")
		}
		s.colour(&c.from)
		s.text("=")
		s.flag(&c.ranked, "rank")
		s.colour(&c.to)
	})
}

func (r *repaint) Cost() float64 {
	return 0.5 + float64(len(r.changes)) + 0.2*float64(one(r.ordering != byValue))
}

func (r *repaint) Apply(g grid.Grid) (grid.Grid, bool) {
	colours, to := r.ordering.of(g), byValue.of(g)
	for _, c := range r.changes {
		switch {
		case int(c.from) >= len(colours):
		case !c.ranked:
			to[colours[c.from]] = c.to
		case int(c.to) >= len(colours):
			return g, false
		default:
			to[colours[c.from]] = colours[c.to]
		}
	}
	return mapped(g, to), true
}

func mapped(g grid.Grid, to []uint8) grid.Grid {
	out := grid.New(g.W, g.H)
	for i, colour := range g.Cells {
		out.Cells[i] = to[colour]
	}
	return out
}

// cycle moves every colour along an ordering, or reverses the ordering.
type cycle struct {
	ordering ordering
	move     uint8
	inkOnly  bool
}

func (y *cycle) spell(s *speller) {
	s.text("permute:by-")
	choice(s, &y.ordering, orderingNames)
	s.text(":")
	choice(s, &y.move, []string{"reverse", "next", "previous"})
	s.flag(&y.inkOnly, ":ink")
}

func (y *cycle) Cost() float64 { return 2 }

func (y *cycle) Apply(g grid.Grid) (grid.Grid, bool) {
	colours, to := y.ordering.of(g), byValue.of(g)
	if ground := commonest.in(g); y.inkOnly {
		colours = slices.DeleteFunc(colours, func(colour uint8) bool { return colour == ground })
	}
	for i, colour := range colours {
		to[colour] = colours[mod([]int{-1 - i, i + 1, i - 1}[y.move], len(colours))]
	}
	return mapped(g, to), true
}

// keyed maps colours by a key in the grid: small objects that are rows or columns of pairs.
type keyed struct {
	pose       pose // turns the grid so that each pair reads from left to right
	both, kept bool // the pairs swap; the key itself is left alone
}

func (k *keyed) spell(s *speller) {
	s.text("rekey:")
	choice(s, &k.pose, poseNames)
	s.flag(&k.both, ":swap")
	s.flag(&k.kept, ":keep-key")
}

func (k *keyed) Cost() float64 { return 2.5 }

func (k *keyed) Apply(g grid.Grid) (grid.Grid, bool) {
	ground, to := commonest.in(g), byValue.of(g)
	var key []int
	for _, r := range patches.of(g, ground) {
		if len(r.cells) != area(r.box) || min(r.box.Dx(), r.box.Dy()) > 2 {
			continue
		}
		pairs := k.pose.of(r.alone(g, ground))
		if pairs.W != 2 || pairs.Cells[0] == pairs.Cells[1] {
			continue
		}
		for y := range pairs.H {
			if to[pairs.At(0, y)] = pairs.At(1, y); k.both {
				to[pairs.At(1, y)] = pairs.At(0, y)
			}
		}
		key = append(key, r.cells...)
	}
	out := mapped(g, to)
	for _, i := range key[:len(key)*one(k.kept)] {
		out.Cells[i] = g.Cells[i]
	}
	return out, key != nil
}

func induceColours(c *contest) {
	if !c.sameSize {
		return
	}
	// What each colour mostly becomes, in each example.
	becomes, mended := make([][grid.Colours]uint8, len(c.examples)), 0
	for k, e := range c.examples {
		var confusion [grid.Colours][grid.Colours]int
		for i, colour := range e.Input.Cells {
			confusion[colour][e.Output.Cells[i]]++
		}
		for colour, row := range confusion {
			becomes[k][colour] = none
			if to := mode(&row, none); to != none {
				becomes[k][colour] = to
				mended += row[to] - row[colour]
			}
		}
	}
	if 3*mended < c.distance {
		return
	}
	for o := range orderings {
		if changes := c.changes(o, becomes); changes != nil {
			c.try(&repaint{o, changes})
		}
		for move := range uint8(3 * one(o != byValue)) {
			c.try(&cycle{o, move, false})
			c.try(&cycle{o, move, true})
		}
	}
	for _, p := range []pose{0, flipX, transposed, transposed | flipX} {
		for i := range 4 {
			c.try(&keyed{p, i&1 != 0, i&2 != 0})
		}
	}
}

// changes returns those on which all the examples agree.
func (c *contest) changes(o ordering, becomes [][grid.Colours]uint8) (changes []change) {
	var seen [grid.Colours]int
	var toColour, toRank [grid.Colours][grid.Colours]int
	for k, e := range c.examples {
		colours := o.of(e.Input)
		for from, colour := range colours {
			if to := becomes[k][colour]; to != none {
				seen[from]++
				toColour[from][to]++
				if rank := slices.Index(colours, to); rank >= 0 {
					toRank[from][rank]++
				}
			}
		}
	}
	for from, n := range seen {
		colour, rank := slices.Index(toColour[from][:], n), slices.Index(toRank[from][:], n)
		switch {
		case toRank[from][from] == n:
		case colour >= 0:
			changes = append(changes, change{uint8(from), uint8(colour), false})
		case rank >= 0:
			changes = append(changes, change{uint8(from), uint8(rank), true})
		}
	}
	return changes
}
