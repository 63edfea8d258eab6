package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// An ordering is a way to list a grid's colours, so that a rule can refer to them by rank.
type ordering uint8

const (
	byValue ordering = iota
	byCount
	byRarity
	byDepth   // from the edge inwards
	byReading // of the first cell in reading order
	byExtent  // of the colour's bounding box, largest first
	byLeft    // of the leftmost cell
	orderings
)

var orderingNames = []string{"value", "count", "rarity", "depth", "reading", "extent", "x"}

func (o ordering) of(g grid.Grid) []uint8 {
	counts := g.Histogram()
	colours := counts.Ranked()
	var keys grid.Histogram
	switch o {
	case byValue:
		return []uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	case byRarity:
		slices.Reverse(colours)
	case byExtent:
		for _, r := range g.ByColour(grid.None) {
			keys[g.Cells[r.Cells[0]]] = -grid.Area(r.Box)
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
			keys[colour] = min(keys[colour], key-len(g.Cells)) // the least key, made negative so that it replaces the initial 0
		}
	}
	slices.SortStableFunc(colours, func(a, b uint8) int { return keys[a] - keys[b] })
	return colours
}

// A change replaces the colour that has a rank in an ordering.
type change struct {
	from, to uint8
	ranked   bool // to is a rank too, not a colour
}

// repaint replaces some colours with others.
type repaint struct {
	ordering ordering
	changes  []change
}

func (r *repaint) describe(s *syntax) {
	s.text("repaint:")
	if s.option(r.ordering != byValue, "by-") {
		enum(s, &r.ordering, orderingNames)
		s.text(":")
	}
	list(s, &r.changes, "/", func(c *change, s *syntax) {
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
	return 0.5 + float64(len(r.changes)) + grid.CostIf(r.ordering != byValue, 0.2)
}

func (r *repaint) Apply(g grid.Grid) (grid.Grid, bool) {
	colours, to := r.ordering.of(g), grid.IdentityMap()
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
	return g.Mapped(to), true
}

// permute replaces every colour with the next or the previous in an ordering, or reverses the ordering.
type permute struct {
	ordering ordering
	move     uint8 // an index of moveNames
	inkOnly  bool
}

var moveNames = []string{"reverse", "next", "previous"}

func (p *permute) describe(s *syntax) {
	s.text("permute:by-")
	enum(s, &p.ordering, orderingNames)
	s.text(":")
	enum(s, &p.move, moveNames)
	s.flag(&p.inkOnly, ":ink")
}

func (p *permute) Cost() float64 { return 2 }

func (p *permute) Apply(g grid.Grid) (grid.Grid, bool) {
	colours, to := p.ordering.of(g), grid.IdentityMap()
	if p.inkOnly {
		background := grid.Commonest.In(g)
		colours = slices.DeleteFunc(colours, func(colour uint8) bool { return colour == background })
	}
	for i, colour := range colours {
		to[colour] = colours[grid.Wrap([]int{-1 - i, i + 1, i - 1}[p.move], len(colours))]
	}
	return g.Mapped(to), true
}

// rekey maps colours by a key that is drawn in the grid: solid blocks, two cells wide, in which each row is a pair of
// colours.
type rekey struct {
	pose       grid.Pose // turns the grid so that each pair reads from left to right
	both, kept bool      // each pair maps both ways; the key itself is not recoloured
}

func (k *rekey) describe(s *syntax) {
	s.text("rekey:")
	enum(s, &k.pose, poseNames)
	s.flag(&k.both, ":swap")
	s.flag(&k.kept, ":keep-key")
}

func (k *rekey) Cost() float64 { return 2.5 }

func (k *rekey) Apply(g grid.Grid) (grid.Grid, bool) {
	background, to := grid.Commonest.In(g), grid.IdentityMap()
	var key []int
	for _, r := range patches.of(g, background) {
		if len(r.Cells) != grid.Area(r.Box) || min(r.Box.Dx(), r.Box.Dy()) > 2 {
			continue
		}
		pairs := k.pose.Of(r.CutOut(g, background))
		if pairs.W != 2 || pairs.Cells[0] == pairs.Cells[1] {
			continue
		}
		for y := range pairs.H {
			to[pairs.At(0, y)] = pairs.At(1, y)
			if k.both {
				to[pairs.At(1, y)] = pairs.At(0, y)
			}
		}
		key = append(key, r.Cells...)
	}
	out := g.Mapped(to)
	if k.kept {
		for _, i := range key {
			out.Cells[i] = g.Cells[i]
		}
	}
	return out, key != nil
}

func induceColours(c *collector) {
	if !c.sameSize {
		return
	}
	// Find what each colour mostly becomes in each example, and how many cells that would fix.
	becomes, pos := make([][grid.Colours]uint8, len(c.examples)), 0
	for k, e := range c.examples {
		var confusion grid.Confusion
		confusion.Add(e.Input, e.Output)
		for colour, row := range confusion {
			becomes[k][colour] = grid.None
			if to := row.CommonestBut(grid.None); to != grid.None {
				becomes[k][colour] = to
				pos += row[to] - row[colour]
			}
		}
	}
	const oneIn = 3 // recolouring must fix one wrong cell in this many
	if oneIn*pos < c.distance {
		return
	}
	for o := range orderings {
		if changes := c.changes(o, becomes); changes != nil {
			c.try(&repaint{o, changes})
		}
		if o == byValue {
			continue
		}
		for move := range uint8(len(moveNames)) {
			c.try(&permute{o, move, false})
			c.try(&permute{o, move, true})
		}
	}
	for _, p := range []grid.Pose{grid.Same, grid.FlipX, grid.Transpose, grid.TurnRight} {
		for _, kept := range []bool{false, true} {
			c.try(&rekey{p, false, kept})
			c.try(&rekey{p, true, kept})
		}
	}
}

// changes returns the changes of colour, by rank in an ordering, on which all the examples agree.
func (c *collector) changes(o ordering, becomes [][grid.Colours]uint8) (changes []change) {
	var seen grid.Histogram
	var toColour, toRank [grid.Colours]grid.Histogram
	for k, e := range c.examples {
		colours := o.of(e.Input)
		for from, colour := range colours {
			if to := becomes[k][colour]; to != grid.None {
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
