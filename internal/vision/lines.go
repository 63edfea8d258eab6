package vision

// Scans across the picture note every thin stroke that they cross. The
// crossings vote for straight lines (Hough's transform), and each winner is
// then bent to follow its crossings, as a hand would have. The sides of squares
// in a row win votes too, but they have a few wide gaps, where a rule has
// either none or the many of a dashed line.

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// maxSlope is 7°: a skew of 5°, and an unsteady hand.
	maxSlope = 0.125

	// scans is about how many scans cross the picture, and how many positions
	// the vote tells apart.
	scans = 150

	// These are shares of the picture's shorter side. A line is longer than any
	// glyph, and at most a sixth of a cell thick.
	minLength  = 0.36
	maxWidth   = 0.055
	maxDashGap = 0.07

	// maxTries bounds the work. Nine squares have six rows of sides, a board has
	// four rules, and a wobbly one may win more than once.
	maxTries = 20

	// knots is the number of stretches in which a line may bend differently.
	knots = 16

	// A solid line has ink along minSolid of its length. A dashed one has at
	// least minDashes, and minThin of its ink is its own, not strokes across it.
	minSolid  = 0.98
	minDashes = 7
	minThin   = 0.55

	// No more than maxLong of a dashed line is ink that runs on past the length
	// of a gap, as the side of a square does.
	maxLong = 0.4

	// A dashed line has overChance times the ink of the paper beside it.
	overChance = 4

	// A stroke ends where its ink falls below edgeShare of its peak.
	edgeShare = 0.4
)

// A line runs along one axis of a view, from s = from to s = to.
type line struct {
	offset, slope float64
	bend          [knots]float64 // its distance from straight, at even steps
	from, to      int
	width         float64
	strength      int // its usual ink
	support       int // the ink of all its crossings
}

// at returns where the straight line is at s.
func (l *line) at(s float64) float64 { return l.offset + l.slope*s }

// centre returns where the bent line crosses the middle of pixel s.
func (l *line) centre(v raster.View, s int) float64 {
	mid := float64(s) + 0.5
	k := clamp(mid*knots/float64(v.Length)-0.5, 0, knots-1)
	i := min(int(k), knots-2)
	return l.at(mid) + l.bend[i] + (k-float64(i))*(l.bend[i+1]-l.bend[i])
}

// A crossing is where the scan at s crosses a thin stroke.
type crossing struct {
	s        int
	t, width float64
	peak     uint8
	spent    bool // its votes are withdrawn
	taken    bool // it is part of a line
}

// findLines returns the long lines along v's axis, best supported first, without
// their echoes.
func (p *Page) findLines(v raster.View) []line {
	side := float64(min(v.Length, v.Breadth))
	step := max(v.Length/scans, 1)
	var crossings []crossing
	scan := make([]uint8, v.Breadth)
	for s := step / 2; s < v.Length; s += step {
		ink := p.ink.Pix[s*v.Along:]
		for t := range scan {
			scan[t] = ink[t*v.Across]
		}
		crossings = appendCrossings(crossings, s, scan, p.faint, max(maxWidth*side, 3))
	}
	// A dashed or wobbly line puts only a part of its votes in one place.
	quorum := max(int(minLength*side/3)/step, 4)
	votes := newBallot(v, crossings)
	var lines []line
	for range maxTries {
		l, n := votes.winner()
		if n < quorum {
			break
		}
		straight := l
		own := l.follow(v, crossings, 1+1.5*votes.bin)
		found := p.measure(v, &l, own, step)
		if found {
			lines = append(lines, l)
		}
		for i := range crossings {
			c := &crossings[i]
			c.taken = c.taken || found && math.Abs(c.t-l.centre(v, c.s)) <= 1+votes.bin
			if !c.spent && (c.taken || math.Abs(c.t-straight.at(float64(c.s)+0.5)) <= votes.bin+0.1) {
				c.spent = true
				votes.add(c, -1)
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b line) int { return b.support - a.support })
	return slices.DeleteFunc(slices.Clone(lines), func(echo line) bool {
		s := float64(echo.from+echo.to) / 2
		return slices.ContainsFunc(lines, func(l line) bool {
			return l.strength > 3*echo.strength && math.Abs(l.at(s)-echo.at(s)) < l.width/2+raster.EchoReach
		})
	})
}

// appendCrossings appends those of the scan at s, whose ink is given.
func appendCrossings(dst []crossing, s int, ink []uint8, faint uint8, maxWidth float64) []crossing {
	for t := nextAbove(ink, 0, faint); t < len(ink); t = nextAbove(ink, t, faint) {
		from, peak := t, uint8(0)
		for ; t < len(ink) && ink[t] > faint; t++ {
			peak = max(peak, ink[t])
		}
		level := uint8(edgeShare * float64(peak))
		for u := from; u < t; u++ {
			var mass, moment int
			for ; u < t && ink[u] > level; u++ {
				mass += int(ink[u])
				moment += int(ink[u]) * u
			}
			if width := float64(mass) / float64(peak); mass > 0 && width <= maxWidth {
				dst = append(dst, crossing{s: s, t: float64(moment)/float64(mass) + 0.5, width: width, peak: peak})
			}
		}
	}
	return dst
}

// A ballot counts votes, with a row for each slope and a column for each
// position halfway along the view.
type ballot struct {
	raster.Plane[int16]
	bin, tilt, middle float64 // the steps between columns and between rows
}

func newBallot(v raster.View, crossings []crossing) ballot {
	const maxTilts = 40 // reached only by a picture far longer than it is broad
	b := ballot{bin: max(float64(v.Breadth)/scans, 1), middle: float64(v.Length) / 2}
	tilts := min(int(math.Ceil(maxSlope*b.middle/b.bin)), maxTilts)
	b.tilt = maxSlope / float64(tilts)
	b.Plane = raster.NewPlane[int16](int(float64(v.Breadth)/b.bin)+2, 2*tilts+1)
	for i := range crossings {
		b.add(&crossings[i], 1)
	}
	return b
}

func (b *ballot) add(c *crossing, votes int16) {
	step := b.tilt * (b.middle - float64(c.s) - 0.5) / b.bin
	x := c.t/b.bin - float64(b.H/2)*step + 0.5
	for y := range b.H {
		if x >= 0 && int(x) < b.W {
			b.Pix[y*b.W+int(x)] += votes
		}
		x += step
	}
}

// winner counts two columns together, since a line may fall between them. Of
// equals it takes the least tilted.
func (b *ballot) winner() (l line, votes int) {
	for i := range b.H {
		tilt := zigzag(i)
		row := b.Row(b.H/2 + tilt)
		for x := 1; x < len(row); x++ {
			if n := int(row[x-1] + row[x]); n > votes {
				votes, l.slope = n, float64(tilt)*b.tilt
				l.offset = (float64(x)-0.5)*b.bin - l.slope*b.middle
			}
		}
	}
	return l, votes
}

// follow fits l to the crossings within reach of it, again and again while that
// brings in more, and returns them. It measures l's width and strength.
func (l *line) follow(v raster.View, crossings []crossing, reach float64) []crossing {
	var own []crossing
	for range knots {
		had := len(own)
		own = l.nearest(own[:0], v, crossings, reach)
		if len(own) <= had {
			break
		}
		l.fit(v, own)
	}
	// A glyph that lies along the line makes it seem wider and off centre.
	widths, peaks := make([]float64, len(own)), make([]uint8, len(own))
	for i, c := range own {
		widths[i], peaks[i] = c.width, c.peak
	}
	l.strength = int(quantile(peaks, 0.4))
	wide := 1.3*quantile(widths, 0.25) + 1
	own = slices.DeleteFunc(own, func(c crossing) bool { return c.width > wide })
	l.width = quantile(widths[:len(own)], 0.7)
	l.fit(v, own)
	for _, c := range own {
		l.support += int(c.peak)
	}
	return own
}

// nearest appends each scan's nearest crossing to l, if it is within reach.
func (l *line) nearest(dst []crossing, v raster.View, crossings []crossing, reach float64) []crossing {
	for i := 0; i < len(crossings); {
		s, best, least := crossings[i].s, -1, reach
		t := l.centre(v, s)
		for ; i < len(crossings) && crossings[i].s == s; i++ {
			if miss := math.Abs(crossings[i].t - t); miss < least && !crossings[i].taken {
				best, least = i, miss
			}
		}
		if best >= 0 {
			dst = append(dst, crossings[best])
		}
	}
	return dst
}

// fit sets l's course by least squares, and its bends by the median of what is
// left in each stretch. A stretch with little in it keeps its neighbour's bend.
func (l *line) fit(v raster.View, own []crossing) {
	if len(own) < 2 {
		return
	}
	var n, ss, st, sumS, sumT float64
	for _, c := range own {
		s := float64(c.s) + 0.5
		n, ss, st, sumS, sumT = n+1, ss+s*s, st+s*c.t, sumS+s, sumT+c.t
	}
	l.slope = (n*st - sumS*sumT) / (n*ss - sumS*sumS)
	l.offset = (sumT - l.slope*sumS) / n

	l.bend = [knots]float64{}
	var buffer [2 * scans / knots]float64
	first := true
	for k := range knots {
		misses := buffer[:0]
		for ; len(own) > 0 && own[0].s*knots/v.Length == k; own = own[1:] {
			misses = append(misses, own[0].t-l.at(float64(own[0].s)+0.5))
		}
		if len(misses) < 2 {
			continue
		}
		from, bend := k, quantile(misses, 0.5)
		if first {
			from, first = 0, false
		}
		for i := from; i < knots; i++ {
			l.bend[i] = bend
		}
	}
}

// measure sets l's ends, and reports whether it is a solid or a dashed line.
// Its own crossings are from scans that are step apart.
func (p *Page) measure(v raster.View, l *line, own []crossing, step int) bool {
	side := float64(min(v.Length, v.Breadth))
	level := uint8(max(p.noise*3/4, l.strength/4)) // less than starts a line will continue it
	isInked := func(s, aside int) bool {
		t := int(math.Floor(l.centre(v, s))) + aside
		return max(p.inkAt(v, s, t-1), p.inkAt(v, s, t), p.inkAt(v, s, t+1)) > level
	}
	// Dense specks line up by chance, but as much beside a line as on it.
	flank := func(from, to, side int) (inked int) {
		for s := from; s < to; s++ {
			if isInked(s, side*(int(l.width/2)+4)) {
				inked++
			}
		}
		return inked
	}
	// The longest stretch of dashes, and the longest that is unbroken.
	type stretch struct{ from, to, inked, dashes, dash, long int }
	var now, best [2]stretch
	gaps := [2]int{int(maxDashGap*side) + 1, int((1 - minSolid) * side / 2)}
	for s := range v.Length {
		if !isInked(s, 0) {
			continue
		}
		for i := range now {
			n := &now[i]
			if n.inked == 0 || s-n.to > gaps[i] {
				*n = stretch{from: s, dashes: 1}
			} else if s > n.to {
				n.dashes, n.dash = n.dashes+1, 0
			}
			n.dash++
			if n.dash > gaps[0] {
				n.long++
			}
			n.to, n.inked = s+1, n.inked+1
			if n.to-n.from > best[i].to-best[i].from {
				best[i] = *n
			}
		}
	}
	for _, b := range best {
		thin := 0
		for _, c := range own {
			if c.s >= b.from && c.s < b.to && math.Abs(c.t-l.centre(v, c.s)) <= 1 {
				thin += step
			}
		}
		length, inked := float64(b.to-b.from), float64(b.inked)
		solid := inked >= minSolid*length && float64(thin) >= minThin/3*inked
		dashed := b.dashes >= minDashes && float64(b.long) <= maxLong*inked && float64(thin) >= minThin*inked &&
			b.inked > overChance*min(flank(b.from, b.to, -1), flank(b.from, b.to, 1))
		if length >= minLength*side && (solid || dashed) {
			l.from, l.to = b.from, b.to
			return true
		}
	}
	return false
}
