package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// maxRegions bounds the regions to choose among. More are noise, and slow.
const maxRegions = 400

// maxWindowWork bounds the cells read to measure every window, with 20 more for each window itself.
// No grid of 30×30 needs over 63,000.
const maxWindowWork = 100_000

// A view says what to show of a region.
type view uint8

const (
	boxed view = iota
	alone
	inside
	around
	swatch // a block of its main colour
	views
)

// windows is the cut into every box of a given size, which only extract makes.
const windows = cuts

// extract crops to the region that a selector picks.
type extract struct {
	cut      cut // or windows
	selector selector
	view     view
	ground   grid.Role
	w, h     int // of a window or a swatch
}

func (e *extract) spell(s *speller) {
	s.text("extract:")
	choice(s, &e.cut, append(slices.Clip(cutNames), "window"))
	if e.cut != content {
		s.text(":")
		e.selector.spell(s)
	}
	if s.option(e.view != boxed, ":show=") {
		choice(s, &e.view, []string{"box", "alone", "inside", "around", "colour"})
	}
	if e.cut == windows || e.view == swatch {
		s.text(":")
		s.sides(&e.w, &e.h, grid.MaxSide)
	}
	s.ground(&e.ground)
}

func (e *extract) Cost() float64 {
	if e.cut == windows && e.selector.property.positional() {
		return 2.5 // a fixed place, whatever is there
	}
	return 1 + 0.05*float64(e.cut) + float64(count(e.cut != content))*e.selector.cost() + 0.3*float64(count(e.view != boxed)) +
		float64(count(e.cut == windows)+count(e.view == swatch))
}

func (e *extract) regions(g grid.Grid, ground uint8) (regions []grid.Region) {
	if e.cut != windows {
		regions = e.cut.of(g, ground)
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

func (e *extract) show(g grid.Grid, r grid.Region, ground uint8) (grid.Grid, bool) {
	switch e.view {
	case alone:
		return r.Alone(g, ground), true
	case swatch:
		return grid.Plain(e.w, e.h, uint8(mainColour.of(g, r, ground))), true
	}
	return g.Crop(e.box(r))
}

// Apply fails on a tie between regions that look different.
func (e *extract) Apply(g grid.Grid) (out grid.Grid, ok bool) {
	ground := e.ground.In(g)
	regions := e.regions(g, ground)
	for _, i := range e.selector.extreme.among(e.selector.property.values(g, regions, ground)) {
		shown, fits := e.show(g, regions[i], ground)
		if !fits || ok && !shown.Equal(out) {
			return g, false
		}
		out, ok = shown, true
	}
	return out, ok
}

func induceExtract(c *contest) {
	if c.sameSize {
		return
	}
	w, h, fixed := c.fixedSize()
	plainOutputs := fixed && c.all(func(_, out grid.Grid) bool { return grid.Commonest.In(out) == grid.Rarest.In(out) })
	for _, ground := range c.grounds() {
		for k := content; k <= windows && !c.over(); k++ {
			if k == windows && (!fixed || !c.shrinks() || c.solved()) {
				break
			}
			x := extraction{c: c, extract: extract{cut: k, ground: ground, w: w, h: h}}
			for v := range views {
				x.view = v
				possible := c.shrinks()
				if v == swatch {
					possible = plainOutputs
				}
				if possible && (k != windows || v == boxed) {
					x.search()
				}
			}
		}
	}
}

// An extraction searches the selectors of one cut, measuring each example only when needed.
type extraction struct {
	extract
	c      *contest
	scenes []*scene
}

// A scene is an input that has been cut.
type scene struct {
	ground  uint8
	regions []grid.Region
	values  [properties][]int
}

func (x *extraction) scene(i int) *scene {
	if i == len(x.scenes) {
		in := x.c.examples[i].Input
		ground := x.ground.In(in)
		x.scenes = append(x.scenes, &scene{ground: ground, regions: x.regions(in, ground)})
	}
	return x.scenes[i]
}

func (x *extraction) search() {
	sized := func(i int, r grid.Region) bool { return x.box(r).Size() == x.c.examples[i].Output.Size() }
	for i := range x.c.examples {
		if x.c.over() || !slices.ContainsFunc(x.scene(i).regions, func(r grid.Region) bool { return sized(i, r) }) {
			return
		}
	}
	// Many selectors pick the same regions; a few of each lot are enough to differ on the queries.
	const enough = 6
	tried := map[string]int{}
	for p := range properties {
		if x.c.over() || x.cut == content && p > 0 {
			return
		}
		if x.cut == windows && (p == pieces || p == symmetries || p == outline) {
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

// picks names the regions that the selector picks in the examples, unless one has the wrong size.
func (x *extraction) picks(sized func(int, grid.Region) bool) (string, bool) {
	var picks []rune
	for i, e := range x.c.examples {
		s, p := x.scene(i), x.selector.property
		if s.values[p] == nil {
			s.values[p] = p.values(e.Input, s.regions, s.ground)
		}
		places := x.selector.extreme.among(s.values[p])
		if places == nil || !sized(i, s.regions[places[0]]) || len(places) > 1 && len(places) == len(s.regions) {
			return "", false
		}
		picks = append(picks, rune(places[0]), rune(len(places)))
	}
	return string(picks), true
}
