package vision

// Lines are rules only if together they mark out a board: a pair along each
// axis, inner or outer, that run from one side of it to the other. So a glyph
// that is one long stroke, or a row of squares that touch, is left alone.

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// endSlack is how far, in cells, a rule may stop short of the board's side
	// or overshoot it, and ruleSlack how far it may lie from its place.
	endSlack  = 0.55
	ruleSlack = 0.2
)

// findRules sets p's frame from its rules, and takes them out of the ink.
// Without rules the frame is the sheet.
func (p *Page) findRules(edges [2][2]line) {
	var lines [2][]line
	var pairs [2][]pair
	for axis := range lines {
		v := p.ink.View(axis)
		lines[axis] = p.findLines(v)
		pairs[axis] = pairUp(v, lines[axis], &edges[axis])
		if len(lines[axis]) == 0 && edges[axis][0].strength == 0 {
			break
		}
	}
	p.frame = between(pair{&edges[raster.Horizontal][0], &edges[raster.Horizontal][1], 0}, pair{&edges[raster.Vertical][0], &edges[raster.Vertical][1], 0})

	best := math.Inf(-1)
	for _, h := range pairs[raster.Horizontal] {
		for _, v := range pairs[raster.Vertical] {
			f := between(h, v)
			if !(f.cell() >= minLength*float64(min(p.ink.W, p.ink.H))/board.Size) {
				continue
			}
			score := p.judge(f, raster.Horizontal, h, &edges[raster.Horizontal]) + p.judge(f, raster.Vertical, v, &edges[raster.Vertical])
			if score > best {
				best, p.frame, p.placed = score, f, h.inset > 0 && v.inset > 0
			}
		}
	}
	if math.IsInf(best, -1) {
		return
	}
	for axis := range lines {
		v := p.ink.View(axis)
		for _, l := range lines[axis] {
			if p.isRule(v, &l) {
				p.rules[axis] = append(p.rules[axis], l)
				p.bold = max(p.bold, l.strength)
				p.eraseRule(v, &l)
			}
		}
	}
	for axis, rules := range p.rules {
		for _, l := range rules {
			p.clearEcho(p.ink.View(axis), &l)
		}
	}
}

// pairUp lists every way in which two lines or edges could be a pair.
func pairUp(v raster.View, lines []line, edges *[2]line) []pair {
	var all []*line
	for i := range lines {
		all = append(all, &lines[i])
	}
	for i := range edges {
		if edges[i].strength > 0 {
			all = append(all, &edges[i])
		}
	}
	var pairs []pair
	mid := float64(v.Length) / 2
	for i, a := range all {
		for j, b := range all {
			// Only an edge that is a frame's line makes a pair with a line.
			if a.at(mid) >= b.at(mid) || (i < len(lines)) != (j < len(lines)) && min(a.width, b.width) == 0 {
				continue
			}
			pairs = append(pairs, pair{a, b, 0})
			if i < len(lines) && j < len(lines) {
				pairs = append(pairs, pair{a, b, 1})
			}
		}
	}
	return pairs
}

// judge scores a pair as part of frame f: minus infinity if it does not fit,
// and otherwise more for inner rules than outer, and for rules than edges.
func (p *Page) judge(f frame, axis int, two pair, edges *[2]line) float64 {
	v := p.ink.View(axis)
	score := 8 * two.inset
	for _, l := range []*line{two.first, two.last} {
		if l == &edges[0] || l == &edges[1] {
			continue
		}
		score += 2 + float64(l.strength)/0xff - f.shortfall(v, l)
	}
	return score
}

// shortfall returns how far l's ends are from the board's sides, in cells, or
// infinity if either is too far for a rule.
func (f frame) shortfall(v raster.View, l *line) (total float64) {
	for end, s := range []int{l.from, l.to} {
		along, _ := f.locateOn(v, l, s)
		miss := math.Abs(along - float64(end*board.Size))
		if t := l.at(float64(s)); t < l.width+2 || t > float64(v.Breadth)-l.width-2 {
			miss = min(miss, endSlack) // it leaves the picture there
		}
		if miss > endSlack {
			return math.Inf(1)
		}
		total += miss
	}
	return total
}

// locateOn returns where l is at s, in cells along and across v's axis.
func (f frame) locateOn(v raster.View, l *line, s int) (along, across float64) {
	if v.Axis == raster.Horizontal {
		c := f.locate(vec{float64(s), l.at(float64(s))})
		return c.x, c.y
	}
	c := f.locate(vec{l.at(float64(s)), float64(s)})
	return c.y, c.x
}

// isRule reports whether l lies on a boundary of cells that has no rule yet, or
// off the board.
func (p *Page) isRule(v raster.View, l *line) bool {
	across := func(l *line) float64 {
		_, c := p.frame.locateOn(v, l, (l.from+l.to)/2)
		return c
	}
	c := across(l)
	if c < 0 || c > board.Size {
		return true
	}
	place := math.Round(c)
	there := func(l line) bool { return math.Abs(across(&l)-place) <= ruleSlack }
	// A rule that fades out halfway is still a rule, if it is right on the boundary.
	return there(*l) && !slices.ContainsFunc(p.rules[v.Axis], there) &&
		(math.Abs(c-place) <= ruleSlack/4 || !math.IsInf(p.frame.shortfall(v, l), 1))
}

// eraseRule takes l out of the ink, except where a stroke crosses it or is
// plainly stronger.
func (p *Page) eraseRule(v raster.View, l *line) {
	level := max(p.faint, uint8(edgeShare*float64(l.strength)))
	stronger := l.strength*3/2 + p.noise
	if l.width < 2 {
		stronger += l.strength / 2 // a hairline is darker where it sits on one pixel
	}
	span := int(l.width) + 3
	for s := max(l.from-2, 0); s < min(l.to+2, v.Length); s++ {
		centre := l.centre(v, s)
		// The run of ink at the centre, as far as it matters.
		t := int(math.Floor(centre))
		if p.inkAt(v, s, t) <= level {
			if p.inkAt(v, s, t-1) < p.inkAt(v, s, t+1) {
				t++
			} else {
				t--
			}
		}
		lo, hi := t, t+1
		for lo > t-span && p.inkAt(v, s, lo-1) > level {
			lo--
		}
		for hi <= t+span && p.inkAt(v, s, hi) > level {
			hi++
		}
		from, to := int(math.Round(centre-l.width/2)), int(math.Round(centre+l.width/2))
		switch {
		case float64(hi-lo) <= l.width+1.5: // the rule alone
			from, to = min(from, lo)-1, max(to, hi)+1
		case lo < from-1 && hi > to+1: // a stroke across it
			continue
		case from-lo > hi-to: // a stroke against one side
			to = max(to, hi) + 1
		default:
			from = min(from, lo) - 1
		}
		for t := max(from, 0); t < min(to, v.Breadth); t++ {
			if i := v.Index(s, t); int(p.ink.Pix[i]) <= stronger {
				p.ink.Pix[i], p.owner.Pix[i] = 0, ownerRule
			}
		}
	}
}

// clearEcho clears the weak ink beside l, if there is some all along it.
func (p *Page) clearEcho(v raster.View, l *line) {
	reach := int(l.width/2) + raster.EchoReach + 1
	beside := func(step int, visit func(ink *uint8)) {
		for s := l.from; s < l.to; s += step {
			centre := int(l.centre(v, s))
			for t := max(centre-reach, 0); t < min(centre+reach+1, v.Breadth); t++ {
				if i := v.Index(s, t); p.owner.Pix[i] == ownerPaper && int(p.ink.Pix[i]) <= l.strength/raster.EchoShare {
					visit(&p.ink.Pix[i])
				}
			}
		}
	}
	var weak raster.Histogram
	beside(raster.EchoReach+1, func(ink *uint8) { weak[*ink]++ })
	if echo := 4 * weak.Quantile(0.75); echo > int(p.faint) {
		beside(1, func(ink *uint8) {
			if int(*ink) <= echo {
				*ink = 0
			}
		})
	}
}
