package whole

import (
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// A filling is the order in which a bar takes the cells of its grid.
type filling uint8

const (
	solid filling = iota
	inRows
	inColumns
	alternate
	diagonal
	fillings
)

// bar draws a count.
type bar struct {
	size        size
	filling     filling
	n           quantity
	ink, ground role
}

func (b *bar) spell(s *speller) {
	s.text("count:")
	b.size.spell(s)
	s.text(":")
	choice(s, &b.filling, []string{"solid", "rows=", "columns=", "alternate=", "diagonal"})
	if b.counted() {
		b.n.spell(s)
	}
	s.text(":in=")
	b.ink.spell(s)
	b.ground.spellGround(s)
}

func (b *bar) counted() bool { return b.filling != solid && b.filling != diagonal }

func (b *bar) Cost() float64 { return 2 + b.size.cost() + b.n.cost() + 0.2*float64(b.filling) }

func (b *bar) Apply(g grid.Grid) (grid.Grid, bool) {
	w, h, n := b.size.w.in(g), b.size.h.in(g), b.n.in(g)
	colours := [2]uint8{b.ground.in(g), b.ink.in(g)}
	return draw(w, h, func(x, y int) uint8 {
		i := y*w + x
		return colours[one([fillings]bool{true, i < n, x*h+y < n, i%2 == 0 && i/2 < n, x == y}[b.filling])]
	})
}

// ranking lists the colours of the regions, in the order of a property.
type ranking struct {
	cut       cut
	property  property
	ascending bool
	skip      int // how many to leave out at the start
	limit     int // how many to keep; 0 for all
	layout    uint8
	along     bool // the list lies across if the regions do, in their order
	ground    role
}

const (
	asColumn = iota
	asRow
	asRows    // a square
	asColumns // a square
	asBars    // a row for each, as long as it has cells
	asTowers
	layouts
)

func (r *ranking) spell(s *speller) {
	s.text("rank:")
	choice(s, &r.cut, cutNames)
	s.text(":")
	choice(s, &r.property, propertyNames)
	s.flag(&r.ascending, ":rising")
	if s.option(r.skip > 0, ":skip=") {
		number(s, &r.skip, 1, grid.MaxSide)
	}
	if s.option(r.limit > 0, ":first=") {
		number(s, &r.limit, 1, grid.MaxSide)
	}
	s.text(":")
	choice(s, &r.layout, []string{"column", "row", "rows", "columns", "bars", "towers"})
	s.flag(&r.along, ":along")
	r.ground.spellGround(s)
}

func (r *ranking) Cost() float64 { return 3 + float64(r.skip+one(r.limit > 0)) }

func (r *ranking) Apply(g grid.Grid) (grid.Grid, bool) {
	ground := r.ground.in(g)
	return r.lay(g, r.cut.of(g, ground), ground)
}

func (r *ranking) lay(g grid.Grid, regions []region, ground uint8) (grid.Grid, bool) {
	if len(regions) <= r.skip || len(regions) > grid.MaxSide {
		return g, false
	}
	if r.along {
		xs, ys := fromLeft.values(g, regions, ground), fromTop.values(g, regions, ground)
		fixed := *r
		if fixed.along = false; spacing(xs) > spacing(ys) {
			fixed.property, fixed.layout = fromLeft, r.layout^1
		}
		return fixed.lay(g, regions, ground)
	}
	type item struct{ value, colour, cells int }
	var items []item
	longest := 0
	for _, x := range regions {
		items = append(items, item{r.property.of(g, x, ground), mainColour.of(g, x, ground), inkCells.of(g, x, ground)})
	}
	slices.SortStableFunc(items, func(a, b item) int { return (b.value - a.value) * (1 - 2*one(r.ascending)) })
	if items = items[r.skip:]; r.limit > 0 {
		items = items[:min(r.limit, len(items))]
	}
	for _, it := range items {
		longest = max(longest, it.cells)
	}
	out, ok := draw([]int{1, len(items), longest}[r.layout/2], len(items), func(x, y int) uint8 {
		if r.layout >= asBars && x >= items[y].cells {
			return ground
		}
		return uint8(items[y].colour)
	})
	if ok && r.layout%2 == 1 {
		out = transposed.of(out)
	}
	return out, ok
}

// spacing says how well some places are spread, by the median step between them.
func spacing(places []int) int {
	slices.Sort(places)
	for i := range len(places) - 1 {
		places[i] = places[i+1] - places[i]
	}
	steps := places[:max(len(places)-1, 1)]
	slices.Sort(steps)
	return steps[len(steps)/2]
}

// classify answers with a stored picture for each value of a property of the whole grid.
type classify struct {
	property property
	ground   role
	classes  []class
}

type class struct {
	value   int
	picture [][]uint8
}

func (k *classify) spell(s *speller) {
	s.text("classify:")
	choice(s, &k.property, propertyNames)
	k.ground.spellGround(s)
	s.text(":")
	list(s, &k.classes, "+", func(c *class, s *speller) {
		number(s, &c.value, 0, maxClassValue)
		s.text("=")
		list(s, &c.picture, "/", func(row *[]uint8, s *speller) {
			list(s, row, ".", func(colour *uint8, s *speller) { s.colour(colour) })
		})
	})
}

const maxClassValue = 1<<30 - 1

func (k *classify) Cost() float64 { return 2 + 1.5*float64(len(k.classes)) }

// value keeps a small shape as its bits, so that a word means the same in every process.
func (k *classify) value(g grid.Grid) (v int) {
	ground := k.ground.in(g)
	if k.property != outline && k.property != pattern {
		return k.property.of(g, region{box: bounds(g)}, ground) & maxClassValue
	}
	g, _ = crop(g, boxOf(g, func(colour uint8) bool { return colour != ground }))
	for _, colour := range g.Cells {
		v = (2*v + one(colour != ground)) % maxClassValue
	}
	return v
}

func (k *classify) Apply(g grid.Grid) (grid.Grid, bool) {
	value := k.value(g)
	for _, c := range k.classes {
		if c.value == value {
			return draw(len(c.picture[0]), len(c.picture), func(x, y int) uint8 { return c.picture[y][x%len(c.picture[y])] })
		}
	}
	return g, false
}

// maxSummary is the most cells in an output that counts or classifies.
const maxSummary = 100

func induceCount(c *contest) {
	if !c.all(func(_, out grid.Grid) bool { return len(out.Cells) <= maxSummary }) {
		return
	}
	grounds := c.grounds()
	if c.all(func(_, out grid.Grid) bool { return len(byFrequency(out.Histogram())) <= 2 }) {
		induceBar(c, grounds[0])
	}
	for _, ground := range grounds {
		if !c.sameSize {
			induceRanking(c, ground)
		}
		induceClasses(c, ground)
	}
	if !c.sameSize {
		induceRanking(c, noGround)
	}
	// A summary that is wrong has lost what another rule would need to mend it.
	c.entries = slices.DeleteFunc(c.entries, func(e entry) bool { return e.wrong > 0 })
}

func induceBar(c *contest, ground role) {
	first := c.examples[0].Output
	sizes := c.sizes(outright)
	for _, ink := range []role{role(first.Cells[0]), commonest, second, rarest, centre, corner} {
		if sizes == nil || !c.all(func(in, out grid.Grid) bool { return out.Cells[0] == ink.in(in) }) {
			continue
		}
		counts := c.explain(func(_, out grid.Grid) int { return out.Histogram()[out.Cells[0]] })
		for _, z := range sizes {
			for _, paper := range []role{role(first.Cells[len(first.Cells)-1]), ground, role(first.Cells[min(1, len(first.Cells)-1)])} {
				for f := range fillings {
					b := bar{size: z, filling: f, ink: ink, ground: paper}
					if !b.counted() {
						c.try(&b)
						continue
					}
					for _, n := range counts {
						c.try(&bar{z, f, n, ink, paper})
					}
				}
			}
		}
	}
}

func induceRanking(c *contest, ground role) {
	in, out := c.examples[0].Input, c.examples[0].Output
	limits := []int{0}
	if w, h, ok := c.fixedSize(); ok && w*h > 1 {
		limits = append(limits, max(w, h))
	}
	for _, k := range []cut{layers, shapes, blobs, panels} {
		regions := k.of(in, ground.in(in))
		if len(regions) == max(out.W, out.H) {
			c.try(&ranking{cut: k, property: fromTop, ascending: true, along: true, layout: asColumn, ground: ground})
			c.try(&ranking{cut: k, property: fromTop, ascending: true, along: true, layout: asRows, ground: ground})
		}
		for _, limit := range limits {
			for skip := range 2 {
				n := len(regions) - skip
				if limit > 0 {
					n = min(n, limit)
				}
				for layout := range uint8(layouts) {
					if n != [2]int{out.H, out.W}[layout%2] || c.over() {
						continue
					}
					for _, p := range []property{inkCells, fromLeft, fromTop, leading, boxArea} {
						for _, ascending := range []bool{false, true} {
							r := &ranking{k, p, ascending, skip, limit, layout, false, ground}
							if got, ok := r.lay(in, regions, ground.in(in)); ok && got.Equal(out) {
								c.try(r)
							}
						}
					}
				}
			}
		}
	}
}

// induceClasses needs a class to recur, or there would be no evidence for the property.
func induceClasses(c *contest, ground role) {
	for _, p := range []property{symmetries, palette, outline, mainColour, inkCells, pieces} {
		k := &classify{property: p, ground: ground}
		for _, e := range c.examples {
			value := k.value(e.Input)
			if !slices.ContainsFunc(k.classes, func(c class) bool { return c.value == value }) {
				k.classes = append(k.classes, class{value, slices.Collect(slices.Chunk(e.Output.Cells, e.Output.W))})
			}
		}
		if len(k.classes) > 1 && len(k.classes) < len(c.examples) {
			c.try(k)
		}
	}
}
