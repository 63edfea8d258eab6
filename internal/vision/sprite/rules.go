package sprite

// A line is a row or column that is long, thin and inked. Lines are rules only
// if together they cut a board into equal cells, so a row of arrows or of
// outlined squares is left alone.

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// These are shares of the picture. A rule is at most maxWidth thick, its
	// dashes are at most maxDashGap apart, and it is at least minLength long.
	maxWidth   = 0.02
	maxDashGap = 0.025
	minLength  = 0.4

	// A board spans minRuled of the picture one way. One that is only framed must
	// span minFramed both ways, or it is an outlined square.
	minRuled  = 0.65
	minFramed = 0.85

	// A small picture allows gaps of minDashGap pixels.
	minDashGap = 6

	// minRule is the least contrast of a rule, whose length sets it off from noise.
	minRule = 4
)

// A line covers s from start up to end, and t from low up to high.
type line struct {
	start, end, low, high int
	centre                float64
	strength              int // its usual ink
}

// A ruling is a board's span across one set of lines, and its number of cells.
type ruling struct {
	from, to float64
	cells    int
	lines    []line
}

// findRules adds any rules to the ground, and returns the board that they mark out.
func (p *page) findRules() (board box, columns, rows int, ok bool) {
	views := [2]raster.View{p.inkPlane().View(raster.Horizontal), p.inkPlane().View(raster.Vertical)}
	var lines [2][]line
	for axis, v := range views {
		lines[axis] = p.findLines(v)
		if len(lines[axis]) == 0 {
			return board, 0, 0, false
		}
	}
	y, x := rule(lines[0], lines[1]), rule(lines[1], lines[0])
	wide, high := (x.to-x.from)/float64(p.w), (y.to-y.from)/float64(p.h)
	if x.cells*y.cells == 0 || max(wide, high) < minRuled || x.cells*y.cells == 1 && min(wide, high) < minFramed {
		return board, 0, 0, false
	}
	plain := slices.Clone(p.ground)
	rulings := [2]ruling{y, x} // by axis
	for axis, r := range rulings {
		for _, l := range r.lines {
			p.layEcho(views[axis], l, plain)
		}
	}
	var colours [2][][]pixel
	for axis, r := range rulings {
		for _, l := range r.lines {
			colours[axis] = append(colours[axis], p.layRule(views[axis], l, plain))
		}
	}
	for axis, r := range rulings {
		for i, l := range r.lines {
			p.bridge(views[axis], l, colours[axis][i])
		}
	}
	return box{vec{x.from, y.from}, vec{x.to, y.to}}, x.cells, y.cells, true
}

// ruleWidth returns the width of the thickest rule, with its soft edges.
func (p *page) ruleWidth() int { return int(maxWidth*float64(max(p.w, p.h))) + 2 }

// isRidge reports whether pixel i, in row t, stands out from those at a distance
// on both sides. A line does; the soft edge of a shape, or a gap between two, does not.
func (p *page) isRidge(v raster.View, i, t, distance int) bool {
	c, before, after := p.pixels[i], p.ground[i], p.ground[i]
	if t >= distance {
		before = p.pixels[i-distance*v.Across]
	}
	if t+distance < v.Breadth {
		after = p.pixels[i+distance*v.Across]
	}
	direct := int(contrast(before, after))
	return int(contrast(before, c))+int(contrast(c, after))-direct > max(int(p.ink[i]/2), direct/raster.EchoShare) &&
		min(contrast(before, p.ground[i]), contrast(after, p.ground[i])) < p.ink[i]
}

// ridges probes row t, and returns the colours of its ridges, appended to dst,
// and the number of probes.
func (p *page) ridges(dst []pixel, v raster.View, t int) (_ []pixel, probes int) {
	const enough = 100
	reach, level := p.ruleWidth(), max(p.faint/2, minRule)
	// An uneven step cannot fall into time with dashes.
	for s, step := 0, v.Length/enough; s < v.Length; s, probes = s+max(step+probes%3-1, 1), probes+1 {
		i := v.Index(s, t)
		if p.ink[i] >= level && (p.isRidge(v, i, t, softEdge) || p.isRidge(v, i, t, reach/2) || p.isRidge(v, i, t, reach)) {
			dst = append(dst, p.pixels[i])
		}
	}
	return dst, probes
}

// strength returns the ink of the line along row t, or 0 unless a quarter of the
// row is a ridge of one colour.
func (p *page) strength(v raster.View, t int) int {
	var buffer [256]pixel
	ridges, probes := p.ridges(buffer[:0], v, t)
	if 4*len(ridges) < probes {
		return 0
	}
	colour := commonest(ridges)
	ink := contrast(colour, p.ground[v.Index(v.Length/2, t)])
	ridges = slices.DeleteFunc(ridges, func(c pixel) bool { return contrast(c, colour) > ink/raster.EchoShare+minInk })
	if 4*len(ridges) < probes {
		return 0
	}
	return int(ink)
}

func (p *page) findLines(v raster.View) (lines []line) {
	strengths := make([]int, v.Breadth+1)
	for t := range v.Breadth {
		strengths[t] = p.strength(v, t)
	}
	// The strongest rows go first, and take their soft edges and echoes with them.
	for {
		peak := slices.Max(strengths)
		if peak == 0 {
			break
		}
		t := slices.Index(strengths, peak)
		l := line{low: t, high: t + 1, strength: peak}
		for l.low > 0 && strengths[l.low-1] > peak/raster.EchoShare {
			l.low--
		}
		for strengths[l.high] > peak/raster.EchoShare {
			l.high++
		}
		l.centre = float64(l.low+l.high) / 2
		clear(strengths[l.low:l.high])
		l.start, l.end = p.stretch(v, t, uint8(max(peak/raster.EchoShare, minRule/2)))
		if l.high-l.low > p.ruleWidth() || float64(l.end-l.start) < minLength*float64(v.Length) {
			continue
		}
		for u := max(l.low-raster.EchoReach, 0); u < min(l.high+raster.EchoReach, v.Breadth); u++ {
			if strengths[u] <= peak/raster.EchoShare {
				strengths[u] = 0
			}
		}
		lines = append(lines, l)
	}
	// Rules all cross the whole board.
	longest := 0
	for _, l := range lines {
		longest = max(longest, l.end-l.start)
	}
	return slices.DeleteFunc(lines, func(l line) bool { return 4*(l.end-l.start) < 3*longest })
}

// stretch returns the longest part of row t that is a solid or a dashed line.
func (p *page) stretch(v raster.View, t int, level uint8) (start, end int) {
	gap := max(int(maxDashGap*float64(max(p.w, p.h))), minDashGap)
	from, last := 0, -2*gap
	for s := range v.Length {
		if p.ink[v.Index(s, t)] <= level {
			continue
		}
		if s-last > gap {
			from = s
		}
		last = s
		if s+1-from > end-start {
			start, end = from, s+1
		}
	}
	return start, end
}

// rule returns the finest even spacing among lines. The board reaches as far as
// the lines that cross them do, or else to the outermost lines.
func rule(lines, crossing []line) (best ruling) {
	median := func(of func(line) int) float64 {
		var values []int
		for _, l := range crossing {
			values = append(values, of(l))
		}
		slices.Sort(values)
		return float64(values[len(values)/2])
	}
	start, end := median(func(l line) int { return l.start }), median(func(l line) int { return l.end })
	first, last := math.Inf(1), math.Inf(-1)
	for _, l := range lines {
		if l.centre >= start-2 && l.centre <= end+2 {
			first, last = min(first, l.centre), max(last, l.centre)
		}
	}
	for _, span := range [][2]float64{{start, end}, {first, last}} {
		for cells := len(lines) + 1; cells > best.cells && span[1]-span[0] > minLength*(end-start); cells-- {
			if r, ok := space(lines, span[0], span[1], cells); ok {
				best = r
			}
		}
	}
	return best
}

// space picks a line for each inner boundary of cells, and for the two outer
// ones if they have any. A single cell must have both.
func space(lines []line, from, to float64, cells int) (r ruling, ok bool) {
	const slack = 0.06 // of a cell
	r = ruling{from: from, to: to, cells: cells}
	pitch := (to - from) / float64(cells)
	for k := range cells + 1 {
		miss := func(l line) float64 { return abs(l.centre-from-float64(k)*pitch) - float64(l.high-l.low)/2 }
		l := slices.MinFunc(lines, func(a, b line) int { return cmp.Compare(miss(a), miss(b)) })
		if miss(l) > min(slack*pitch, slack*(to-from)/4)+1 || float64(l.high-l.low) > pitch/4 {
			if cells == 1 || k > 0 && k < cells {
				return r, false
			}
			continue
		}
		r.lines = append(r.lines, l)
		switch k {
		case 0:
			r.from = l.centre
		case cells:
			r.to = l.centre
		}
	}
	return r, true
}

// usual returns the commonest colour of row t along l.
func (p *page) usual(v raster.View, l line, t int) pixel {
	var colours []pixel
	for s := l.start; s < l.end; s += 1 + (l.end-l.start)/128 {
		colours = append(colours, p.pixels[v.Index(s, t)])
	}
	return commonest(colours)
}

// layEcho adds to the ground the weak lines that blur and JPEG leave beside l.
func (p *page) layEcho(v raster.View, l line, plain []pixel) {
	for t := max(l.low-raster.EchoReach, 0); t < min(l.high+raster.EchoReach, v.Breadth); t++ {
		usual := p.usual(v, l, t)
		if ink := int(contrast(usual, plain[v.Index((l.start+l.end)/2, t)])); ink < minInk/2 || ink > l.strength/raster.EchoShare {
			continue
		}
		for s := l.start; s < l.end; s++ {
			if i := v.Index(s, t); contrast(p.pixels[i], usual) < p.ink[i] {
				p.setGround(i, usual)
			}
		}
	}
}

// band returns l's rows, with one more on each side for its soft edges.
func (l line) band(v raster.View) (low, high int) { return max(l.low-1, 0), min(l.high+1, v.Breadth) }

// layRule adds l to the ground, and returns the usual colour of each row of its
// band. Any strength of its colour is the rule, which may be dashed or crossed.
func (p *page) layRule(v raster.View, l line, plain []pixel) (colours []pixel) {
	low, high := l.band(v)
	var core pixel
	var strongest uint8
	for t := low; t < high; t++ {
		c := p.usual(v, l, t)
		if ink := contrast(c, plain[v.Index((l.start+l.end)/2, t)]); ink >= strongest {
			core, strongest = c, ink
		}
		colours = append(colours, c)
	}
	for s := max(l.start-2, 0); s < min(l.end+2, v.Length) && int(strongest) < l.strength/2; s++ {
		// The gaps of a dashed line outnumber its dashes.
		if i := v.Index(s, int(l.centre)); abs(int(p.ink[i])-l.strength) <= l.strength/raster.EchoShare {
			core, strongest = p.pixels[i], p.ink[i]
		}
	}
	for t := low; t < high; t++ {
		most := 2.0
		if t < l.low || t >= l.high {
			most = 0.5
		}
		for s := max(l.start-2, 0); s < min(l.end+2, v.Length); s++ {
			switch i := v.Index(s, t); {
			case isMix(p.pixels[i], plain[i], core, most):
				p.setGround(i, p.pixels[i])
			case p.ink[i] > 0 && (t >= l.low && t < l.high || p.ground[i] == plain[i]):
				p.setGround(i, colours[t-low])
			}
		}
	}
	return colours
}

// bridge gives back to an object that lies across l the pixels that looked like the rule.
func (p *page) bridge(v raster.View, l line, colours []pixel) {
	low, high := l.band(v)
	if low == 0 || high == v.Breadth {
		return
	}
	for s := l.start; s < l.end; s++ {
		before, after := v.Index(s, low-1), v.Index(s, high)
		ink, middle := min(p.ink[before], p.ink[after]), p.pixels[v.Index(s, int(l.centre))]
		unlike := min(contrast(middle, p.pixels[before]), contrast(middle, p.pixels[after]))
		if ink <= max(p.faint, p.echo) || unlike > max(contrast(middle, colours[int(l.centre)-low]), minInk) {
			continue
		}
		for t := low; t < high; t++ {
			i := v.Index(s, t)
			p.ground[i], p.ink[i] = colours[t-low], max(p.ink[i], ink)
		}
	}
}
