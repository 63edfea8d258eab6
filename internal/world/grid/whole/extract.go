package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// maxRegions is the most regions that a rule chooses among. A grid with more is noise, and slow to measure.
const maxRegions = 400

// maxWindowWork bounds the cells that are read to measure every window of a grid, counting 20 more for each window. No
// grid of 30×30 needs over 63,000.
const maxWindowWork = 100_000

// A view says what extract shows of a region.
type view uint8

const (
	boxed  view = iota // all that is in its box
	alone              // only its own cells
	inside             // its box without the border
	around             // its box and a border of one cell
	swatch             // a block of its commonest foreground colour
	views
)

// windows is one more segmentation, which only extract has: into every box of a given size.
const windows = segmentations

// extract crops to the region that a selector picks.
type extract struct {
	segmentation segmentation // or windows
	selector     selector
	view         view
	background   grid.Role
	w, h         int // of a window or a swatch
}

func (e *extract) describe(s *syntax) {
	s.text("extract:")
	enum(s, &e.segmentation, append(slices.Clip(segmentationNames), "window"))
	if e.segmentation != content {
		s.text(":")
		e.selector.describe(s)
	}
	if s.option(e.view != boxed, ":show=") {
		enum(s, &e.view, []string{"box", "alone", "inside", "around", "colour"})
	}
	if e.segmentation == windows || e.view == swatch {
		s.text(":")
		s.sides(&e.w, &e.h, grid.MaxSide)
	}
	s.background(&e.background)
}

func (e *extract) Cost() float64 {
	if e.segmentation == windows && e.selector.property.positional() {
		return 2.5 // a fixed place, whatever is there
	}
	return 1 + 0.05*float64(e.segmentation) + float64(grid.OneIf(e.segmentation != content))*e.selector.cost() + grid.CostIf(e.view != boxed, 0.3) +
		float64(grid.OneIf(e.segmentation == windows)+grid.OneIf(e.view == swatch))
}

func (e *extract) regions(g grid.Grid, background uint8) (regions []grid.Region) {
	if e.segmentation != windows {
		regions = e.segmentation.of(g, background)
		if len(regions) > maxRegions {
			return nil
		}
		return regions
	}
	if (g.W-e.w+1)*(g.H-e.h+1)*(e.w*e.h+20) > maxWindowWork {
		return nil
	}
	for y := range g.H - e.h + 1 {
		for x := range g.W - e.w + 1 {
			regions = append(regions, grid.Region{Box: image.Rect(x, y, x+e.w, y+e.h)})
		}
	}
	return regions
}

func (e *extract) box(r grid.Region) image.Rectangle {
	switch e.view {
	case inside:
		return r.Box.Inset(1)
	case around:
		return r.Box.Inset(-1)
	case swatch:
		return image.Rect(0, 0, e.w, e.h)
	}
	return r.Box
}

func (e *extract) show(g grid.Grid, r grid.Region, background uint8) (grid.Grid, bool) {
	switch e.view {
	case alone:
		return r.CutOut(g, background), true
	case swatch:
		return grid.Filled(e.w, e.h, uint8(mainColour.of(g, r, background))), true
	}
	return g.Crop(e.box(r))
}

// Apply fails if the selector picks several regions that look different.
func (e *extract) Apply(g grid.Grid) (out grid.Grid, ok bool) {
	background := e.background.In(g)
	regions := e.regions(g, background)
	for _, i := range e.selector.extreme.among(e.selector.property.values(g, regions, background)) {
		shown, fits := e.show(g, regions[i], background)
		if !fits || ok && !shown.Equal(out) {
			return g, false
		}
		out, ok = shown, true
	}
	return out, ok
}

func induceExtract(c *collector) {
	if c.sameSize {
		return
	}
	w, h, fixed := c.fixedSize()
	plainOutputs := fixed && c.all(func(_, out grid.Grid) bool { return grid.Commonest.In(out) == grid.Rarest.In(out) })
	for _, background := range c.backgrounds() {
		for seg := content; seg <= windows && !c.stopped(); seg++ {
			if seg == windows && (!fixed || !c.shrinks() || c.solved()) {
				break
			}
			x := extraction{c: c, extract: extract{segmentation: seg, background: background, w: w, h: h}}
			for v := range views {
				x.view = v
				possible := c.shrinks()
				if v == swatch {
					possible = plainOutputs
				}
				if possible && (seg != windows || v == boxed) {
					x.search()
				}
			}
		}
	}
}

// An extraction searches the selectors for one segmentation. It segments and measures each example on first use.
type extraction struct {
	extract
	c        *collector
	examples []*segmented
}

// A segmented is an example's input as regions, with the properties that have been measured so far.
type segmented struct {
	background uint8
	regions    []grid.Region
	values     [properties][]int
}

func (x *extraction) example(i int) *segmented {
	if i == len(x.examples) {
		in := x.c.examples[i].Input
		background := x.background.In(in)
		x.examples = append(x.examples, &segmented{background: background, regions: x.regions(in, background)})
	}
	return x.examples[i]
}

func (x *extraction) search() {
	sized := func(i int, r grid.Region) bool { return x.box(r).Size() == x.c.examples[i].Output.Size() }
	for i := range x.c.examples {
		if x.c.stopped() || !slices.ContainsFunc(x.example(i).regions, func(r grid.Region) bool { return sized(i, r) }) {
			return
		}
	}
	// Many selectors pick the same regions in the examples. Try only this many of each such group: enough for some to
	// differ on the queries.
	const enough = 6
	tried := map[string]int{}
	for p := range properties {
		if x.c.stopped() || x.segmentation == content && p > 0 {
			return
		}
		if x.segmentation == windows && (p == pieces || p == symmetries || p == outline) {
			continue
		}
		for e := range extremes {
			x.selector = selector{e, p}
			if !x.selector.sensible() {
				continue
			}
			if picks, ok := x.picks(sized); ok && tried[picks] < enough {
				before, candidate := len(x.c.entries), x.extract
				x.c.try(&candidate)
				tried[picks]++
				if len(x.c.entries) > before && x.c.entries[before].wrong > 0 {
					tried[picks] = enough
				}
			}
		}
	}
}

// picks returns a key for the regions that the selector picks in the examples. It reports false if in some example the
// selector picks none, a region of the wrong size, or all of several.
func (x *extraction) picks(sized func(int, grid.Region) bool) (string, bool) {
	var picks []rune
	for i, e := range x.c.examples {
		s, p := x.example(i), x.selector.property
		if s.values[p] == nil {
			s.values[p] = p.values(e.Input, s.regions, s.background)
		}
		places := x.selector.extreme.among(s.values[p])
		if places == nil || !sized(i, s.regions[places[0]]) || len(places) > 1 && len(places) == len(s.regions) {
			return "", false
		}
		picks = append(picks, rune(places[0]), rune(len(places)))
	}
	return string(picks), true
}
