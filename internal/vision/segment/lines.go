package segment

// Scans across the picture note every thin stroke that they cross. The crossings vote for straight
// lines (the Hough transform), and each winner is then bent to follow its crossings, as a line drawn
// by hand bends. The sides of squares in a row win votes too, but they have a few wide gaps, where a
// ruled line has either none or the many short ones of a dashed line.

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// maxSlope is 7°: a skew of 5°, and an unsteady hand.
	maxSlope = 0.125

	// scans is about how many scans cross the picture, and how many positions the vote tells apart.
	scans = 150

	// A line is at least minLength long, which is more than a cell of a 3×3 board, and its dashes are
	// at most maxDashGap apart. Both are shares of the picture's shorter side.
	minLength  = 0.36
	maxDashGap = 0.07

	// thinLine is the greatest width of a printed line or frame, as a share of the picture.
	thinLine = 0.02

	// The search along an axis ends after maxLines lines, or maxMisses winners that were no line.
	// Nine squares give six misses, and a wobbly line may give several.
	maxLines  = 64
	maxMisses = 18

	// knots is the number of stretches in which a line may bend differently.
	knots = 16

	// A solid line has ink along minSolid of its length, and a dashed one has at least minDashes.
	minSolid  = 0.98
	minDashes = 7

	// At least minThin of a dashed line's ink is thin, and not objects that lie across it. A solid line
	// needs a third of that.
	minThin = 0.55

	// At most maxLong of a dashed line's ink is in dashes longer than the longest gap. The sides of
	// squares have more.
	maxLong = 0.4

	// A dashed line has overChance times the ink of the background beside it.
	overChance = 4

	// A stroke ends where its ink falls below strokeEdge of its peak.
	strokeEdge = 0.4
)

// ThinLine returns the greatest width of a printed line or frame, with its soft edges.
func (p *Picture) ThinLine() float64 { return thinLine*geom.LongSide(p.Ink.Bounds()) + 2 }

// A line runs along one axis of a view, from s = from to s = to.
type line struct {
	offset, slope float64
	bend          [knots]float64 // its distance from straight, at even steps
	from, to      int
	width         float64
	strength      int  // its typical ink
	support       int  // the total ink of its crossings
	isEdge        bool // it is an edge of the sheet
}

// at returns where the straight line is at s.
func (l *line) at(s float64) float64 { return l.offset + l.slope*s }

// centre returns where the bent line crosses the middle of pixel s.
func (l *line) centre(v raster.View, s int) float64 {
	mid := float64(s) + 0.5
	k := raster.Clamp(mid*knots/float64(v.Length)-0.5, 0, knots-1)
	i := min(int(k), knots-2)
	return l.at(mid) + l.bend[i] + (k-float64(i))*(l.bend[i+1]-l.bend[i])
}

// A crossing is where the scan at s crosses a thin stroke.
type crossing struct {
	s        int
	t, width float64
	peak     uint8
	spent    bool // its votes have been withdrawn
	taken    bool // it is part of a line
}

// findLines returns the long lines along v's axis that are up to maxWidth thick, best supported first.
func (p *Picture) findLines(v raster.View, maxWidth float64) []line {
	side := float64(min(v.Length, v.Breadth))
	step := max(v.Length/scans, 1)
	threshold := uint8(max(p.Noise, p.MinInk/2)) // its length sets even a very faint line off from noise
	var crossings []crossing
	scan := make([]uint8, v.Breadth)
	for s := step / 2; s < v.Length; s += step {
		ink := p.Ink.Pix[s*v.Along:]
		for t := range scan {
			scan[t] = ink[t*v.Across]
		}
		crossings = appendCrossings(crossings, s, scan, threshold, maxWidth)
	}
	// A dashed or wobbly line puts only a part of its votes in one place.
	quorum := max(int(minLength*side/3)/step, 4)
	votes := newAccumulator(v, crossings)
	var lines []line
	for tries := 0; len(lines) < maxLines && tries-len(lines) < maxMisses; tries++ {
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
	return lines
}

// appendCrossings appends the crossings of the scan at s, whose ink is given. A weak stroke close
// beside a strong one is ringing, and is left out.
func appendCrossings(dst []crossing, s int, ink []uint8, threshold uint8, maxWidth float64) []crossing {
	for t := nextAbove(ink, 0, threshold); t < len(ink); t = nextAbove(ink, t, threshold) {
		from, peak := t, uint8(0)
		for ; t < len(ink) && ink[t] > threshold; t++ {
			peak = max(peak, ink[t])
		}
		if near := ink[max(from-raster.RingingReach, 0):min(t+raster.RingingReach, len(ink))]; peak < slices.Max(near)/raster.RingingRatio {
			continue
		}
		level := uint8(strokeEdge * float64(peak))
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

// An accumulator counts votes, with a row for each slope and a column for each position.
type accumulator struct {
	raster.Plane[int16]
	bin, tilt float64 // the steps in position between columns, and in slope between rows
	middle    float64 // the s at which positions are taken
}

func newAccumulator(v raster.View, crossings []crossing) accumulator {
	const maxTilts = 40 // reached only by a picture far longer than it is broad
	b := accumulator{bin: max(float64(v.Breadth)/scans, 1), middle: float64(v.Length) / 2}
	tilts := min(int(math.Ceil(maxSlope*b.middle/b.bin)), maxTilts)
	b.tilt = maxSlope / float64(tilts)
	b.Plane = raster.NewPlane[int16](int(float64(v.Breadth)/b.bin)+2, 2*tilts+1)
	for i := range crossings {
		b.add(&crossings[i], 1)
	}
	return b
}

func (b *accumulator) add(c *crossing, votes int16) {
	step := b.tilt * (b.middle - float64(c.s) - 0.5) / b.bin
	x := c.t/b.bin - float64(b.H/2)*step + 0.5
	for y := range b.H {
		if x >= 0 && int(x) < b.W {
			b.Pix[y*b.W+int(x)] += votes
		}
		x += step
	}
}

// winner returns the line with the most votes, and of equals the least tilted. It counts two columns
// together, since a line may fall between them.
func (b *accumulator) winner() (l line, votes int) {
	for i := range b.H {
		tilt := raster.Outwards(i)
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
	// An object that lies along the line would pull it off centre, so the crossings that are too wide
	// or too strong to be the line's are dropped.
	widths, peaks := make([]float64, len(own)), make([]uint8, len(own))
	for i, c := range own {
		widths[i], peaks[i] = c.width, c.peak
	}
	l.strength = int(raster.Quantile(peaks, 0.4))
	wide := 1.3*raster.Quantile(widths, 0.25) + 1
	own = slices.DeleteFunc(own, func(c crossing) bool { return c.width > wide || int(c.peak) > raster.RingingRatio*l.strength })
	l.width = raster.Quantile(widths[:len(own)], 0.7)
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

// fit sets l's offset and slope by least squares, and its bend in each stretch to the median residual.
// A stretch with under two crossings keeps its neighbour's bend.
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
		from, bend := k, raster.Quantile(misses, 0.5)
		if first {
			from, first = 0, false
		}
		for i := from; i < knots; i++ {
			l.bend[i] = bend
		}
	}
}

// measure sets l's ends, and reports whether it is a solid or a dashed line. own holds its crossings,
// from scans that are step apart.
func (p *Picture) measure(v raster.View, l *line, own []crossing, step int) bool {
	side := float64(min(v.Length, v.Breadth))
	level := uint8(max(p.Noise*3/4, l.strength/4)) // it takes less ink to continue a line than to start one
	isInked := func(s, aside int) bool {
		t := int(math.Floor(l.centre(v, s))) + aside
		return max(p.inkAt(v, s, t-1), p.inkAt(v, s, t), p.inkAt(v, s, t+1)) > level
	}
	// beside counts the ink on the emptier side of the line, and where an object covers both sides.
	beside := func(from, to int) (specks, covered int) {
		var before, after int
		for s, aside := from, int(l.width/2)+4; s < to; s++ {
			switch a, b := isInked(s, -aside), isInked(s, aside); {
			case a && b:
				covered++
			case a:
				before++
			case b:
				after++
			}
		}
		return min(before, after), covered
	}
	// The longest stretch of dashes, and the longest that is unbroken.
	type stretch struct {
		from, to      int
		inked, dashes int // its pixels with ink, and their unbroken runs
		dash, long    int // the pixels in the last run, and in runs past the length of a gap
	}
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
		if length < minLength*side {
			continue
		}
		found := inked >= minSolid*length && float64(thin) >= minThin/3*inked
		if !found && b.dashes >= minDashes && float64(b.long) <= maxLong*inked {
			// Dense specks line up by chance, but as much beside a line as on it.
			specks, covered := beside(b.from, b.to)
			found = float64(thin) >= minThin*(inked-float64(covered)) && b.inked-covered > overChance*specks && 2*covered < b.inked
		}
		if found {
			l.from, l.to = b.from, b.to
			return true
		}
	}
	return false
}
