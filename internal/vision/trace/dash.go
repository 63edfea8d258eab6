package trace

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/curve"
	"github.com/likewise/likewise/internal/vision/raster"
)

// The longest that a dash and a gap may be, as shares of the panel's side.
const longestDash, longestGap = 0.13, 0.07

// A terminal is a place where a line stops.
type terminal struct {
	// at is on the middle of the line, and ahead is how far the ink goes on from there.
	at    geom.Vec
	ahead float64
	// way is the direction in which the line would go on. It is zero for a dot, which has two terminals.
	way   geom.Vec
	width float64
	// loop is the index of the loop round the line, and dash is set if that holds only a short stretch of line.
	loop   int
	dash   bool
	joined bool
}

// A gap lies between two terminals that may be joined.
type gap struct {
	from, to *terminal
	// path runs from one to the other, straight or by way of a corner.
	path geom.Path
	// length is that of the part with no ink.
	length float64
	// flaw is set if the line is not meant to be dashed.
	flaw bool
}

// bridgeDashes inks in the gaps of dashed and dotted lines. A gap is one if it is as long as those in a clear run of dashes.
func bridgeDashes(drawings []*Drawing) {
	var lengths []float64
	terminals, gaps := make([][]terminal, len(drawings)), make([][]gap, len(drawings))
	for i, d := range drawings {
		terminals[i] = d.findTerminals()
		gaps[i] = d.findGaps(terminals[i])
		lengths = append(lengths, d.gapsOfRuns(gaps[i])...)
	}
	for i, d := range drawings {
		if bridged := d.chooseGaps(terminals[i], gaps[i], lengths); len(bridged) > 0 {
			d.retouch(func() {
				for _, g := range bridged {
					d.bridge(g)
				}
			})
		}
	}
}

// findTerminals finds where loops turn back round the end of a line.
func (d *Drawing) findTerminals() (all []terminal) {
	const mostTerminals = 600 // since each is compared with each
	for index, l := range d.loops {
		if l.hollow || len(all) > mostTerminals || l.depth() < 2*d.contrast {
			continue
		}
		widths := l.widths()
		n, t := len(l.edges), terminal{loop: index, width: raster.Quantile(widths, 0.3)}
		t.dash = !l.outer && 2*len(widths) > n && float64(n) < 2*(longestDash*d.side+t.width) && t.width < widestDot*d.side
		if box := l.box(); t.dash && box.Size().Length() < 1.7*t.width+1 {
			t.at, t.ahead = box.Centre(), t.width/2
			all = append(all, t, t)
		} else if t.width > 0 && (t.dash || float64(n) > 10*t.width) {
			all = l.appendTurns(all, t)
		}
	}
	return all
}

// appendTurns appends a terminal like t for each place at which the two sides of a line meet.
func (l *loop) appendTurns(all []terminal, t terminal) []terminal {
	n := len(l.edges)
	reach := max(1, min(int(1.3*t.width+2.5), n/4))
	edge := func(i int) edge { return l.edges[(i+2*n)%n] }
	span := func(i int) float64 { return edge(i - reach).at.Distance(edge(i + reach).at) }
	for i := 0; i < n; i++ {
		a, b := edge(i-reach), edge(i+reach)
		across := b.at.Sub(a.at)
		if a.normal.Dot(b.normal) > -0.6 || across.Dot(a.normal) <= 0 || span(i) > 1.3*t.width+1.2 {
			continue
		}
		// Of the places nearby, the tip is that which is farthest ahead of its span.
		lead := func(i int) float64 {
			return edge(i).at.Distance(edge(i-reach).at.Lerp(edge(i+reach).at, 0.5)) - span(i)
		}
		if lead(i) < max(lead(i-1), lead(i+1), lead(i-2), lead(i+2)) {
			continue
		}
		t.at, t.way = a.point(a.near).Lerp(b.point(b.near), 0.5), a.normal.Sub(b.normal).Unit().Perpendicular()
		if t.ahead = edge(i).at.Sub(t.at).Dot(t.way); t.ahead < 0 {
			t.way, t.ahead = t.way.Times(-1), -t.ahead
		}
		all = append(all, t)
		i += reach
	}
	return all
}

// findGaps returns the pairs of terminals that head for each other or for one corner, the likeliest first.
func (d *Drawing) findGaps(terminals []terminal) (gaps []gap) {
	const ahead = 0.88 // the cosine of the angle within which a terminal heads for a point
	for i := range terminals {
		for j := range i {
			a, b := &terminals[j], &terminals[i]
			if a.loop == b.loop && a.dash || a.at.Distance(b.at) > longestGap*d.side+a.ahead+b.ahead || max(a.width, b.width) > 1.5*min(a.width, b.width)+0.5 {
				continue
			}
			g, way := gap{from: a, to: b, path: geom.Polyline(a.at, b.at)}, b.at.Sub(a.at).Unit()
			if a.way.Dot(way) < ahead*a.way.Length() || -b.way.Dot(way) < ahead*b.way.Length() {
				corner, ok := curve.Meet(curve.Piece{Centre: a.at, Direction: a.way}, curve.Piece{Centre: b.at, Direction: b.way}, a.at)
				if !ok || corner.Sub(a.at).Dot(a.way) < 0 || corner.Sub(b.at).Dot(b.way) < 0 {
					continue
				}
				g.path = geom.Polyline(a.at, corner, b.at)
			}
			g.length = g.path.Length() - a.ahead - b.ahead
			gaps = append(gaps, g)
		}
	}
	slices.SortStableFunc(gaps, func(a, b gap) int {
		return cmp.Or(len(a.path.Points)-len(b.path.Points), cmp.Compare(a.length, b.length))
	})
	return gaps
}

// join takes a gap's terminals, unless one is taken or the gap would repeat the last that was joined to a dot.
func (g gap) join(joined []gap) bool {
	repeats := func(o gap) bool { return o.from.at == g.from.at && o.to.at == g.to.at }
	if g.from.joined || g.to.joined || slices.ContainsFunc(joined, repeats) {
		return false
	}
	g.from.joined, g.to.joined = true, true
	return true
}

// gapsOfRuns returns the length of the gaps in each run of evenly spaced dashes.
func (d *Drawing) gapsOfRuns(gaps []gap) (lengths []float64) {
	const leastDashes, leastDots = 3, 7 // gaps in a run: fewer may be things that are counted
	var joined []gap
	sets := raster.NewSets(len(d.loops))
	for _, g := range gaps {
		if len(g.path.Points) == 2 && (g.from.dash || g.to.dash) && g.join(joined) {
			joined = append(joined, g)
			sets.Join(g.from.loop, g.to.loop)
		}
	}
	runs := make([][]gap, len(d.loops))
	for _, g := range joined {
		g.from.joined, g.to.joined = false, false
		runs[sets.Find(g.from.loop)] = append(runs[sets.Find(g.from.loop)], g)
	}
	for _, run := range runs {
		if len(run) < leastDashes {
			continue
		}
		middle := run[len(run)/2]
		run = slices.DeleteFunc(run, func(g gap) bool { return !alike(g.length, middle.length) })
		if len(run) >= leastDots || len(run) >= leastDashes && middle.from.way != (geom.Vec{}) {
			lengths = append(lengths, middle.length)
		}
	}
	return lengths
}

// chooseGaps returns the gaps that are about as long as any of the given lengths, and those between the last dash
// of a line and the line that it runs into.
func (d *Drawing) chooseGaps(terminals []terminal, gaps []gap, lengths []float64) (chosen []gap) {
	if len(lengths) == 0 {
		return breaks(gaps)
	}
	longest := 1.3*raster.Quantile(lengths, 0.9) + 1.5
	dashed := make([]bool, len(d.loops))
	for _, g := range gaps {
		slack := g.from.width * float64(len(g.path.Points)-2) * 2 // the ink of a corner is longer than its middle
		usual := slices.ContainsFunc(lengths, func(length float64) bool { return alike(length, g.length) })
		if (usual && slack == 0 || (g.from.dash || g.to.dash) && g.length < longest+slack) && g.join(chosen) {
			chosen = append(chosen, g)
			dashed[g.from.loop], dashed[g.to.loop] = true, true
		}
	}
	between := chosen
	for i := range terminals {
		t := &terminals[i]
		along := slices.IndexFunc(between, func(g gap) bool { return t.dash && g.inLineWith(t) })
		if along >= 0 {
			way := between[along].to.at.Sub(between[along].from.at).Unit()
			t.way = way.Times(math.Copysign(1, way.Dot(t.way)))
		}
		if !t.joined && (t.dash && dashed[t.loop] || along >= 0) {
			if at, ok := d.inkAhead(t, longest); ok {
				chosen = append(chosen, gap{from: t, path: geom.Polyline(t.at, at)})
			}
		}
	}
	return chosen
}

// breaks returns the gaps that are so short that they are only flaws in a line.
func breaks(gaps []gap) (chosen []gap) {
	for _, g := range gaps {
		long := !g.from.dash && !g.to.dash
		if g.flaw = true; long && len(g.path.Points) == 2 && g.length < 0.8+g.from.width/2 && g.join(chosen) {
			chosen = append(chosen, g)
		}
	}
	return chosen
}

// inLineWith reports whether a terminal lies on the straight line through a gap, and points along it.
func (g gap) inLineWith(t *terminal) bool {
	way, step := g.to.at.Sub(g.from.at), t.at.Sub(g.from.at)
	return len(g.path.Points) == 2 && parallel(way, t.way) && math.Abs(step.Cross(way.Unit())) < 1+0.04*step.Length()
}

// inkAhead returns where a terminal would meet a line within some distance.
func (d *Drawing) inkAhead(t *terminal, within float64) (_ geom.Vec, ok bool) {
	for step := t.ahead + 1; step < t.ahead+within && t.way != (geom.Vec{}); step += 0.5 {
		if at := t.at.Add(t.way.Times(step)); d.labels.Pix[d.index(at)] == 0 {
			return at.Add(t.way.Times(t.width / 2)), true
		}
	}
	return geom.Vec{}, false
}

// bridge draws a line over a gap, and notes it.
func (d *Drawing) bridge(g gap) {
	ink, radius := d.darkestNear(g.from.at), g.from.width/2
	box := geom.Bounds(g.path)
	for y := max(int(box.Min.Y-radius-1), Margin); y <= min(int(box.Max.Y+radius+1), d.tone.H-Margin-1); y++ {
		for x := max(int(box.Min.X-radius-1), Margin); x <= min(int(box.Max.X+radius+1), d.tone.W-Margin-1); x++ {
			cover := raster.Clamp(radius+0.5-g.path.Distance(geom.PixelCentre(x, y)), 0, 1)
			i := y*d.tone.W + x
			if c := raster.Mix(raster.White, ink, int(256*cover)); toneOf(c) < toneOf(d.pixels.Pix[i]) {
				d.pixels.Pix[i] = c
			}
		}
	}
	if !g.flaw {
		d.gaps = append(d.gaps, g.path)
	}
}

// dashed reports whether gaps were bridged along much of a path, or it has dashes on the edge of a fill.
func (d *Drawing) dashed(path geom.Path) bool {
	const least = 0.22 // of its length; a bridge overlaps the dashes at its ends
	length := 0.0
	for _, g := range d.gaps {
		if !slices.ContainsFunc(g.Points, func(at geom.Vec) bool { return path.Distance(at) > 2+d.pen.width/2 }) {
			length += g.Length()
		}
	}
	return length > least*path.Length() || d.alternates(path)
}

// alternates reports whether most of a path is short stretches with a line and without one, in turn.
func (d *Drawing) alternates(path geom.Path) bool {
	const least = 5 // gaps
	n, gaps, covered, run, inGap := int(path.Length()), 0, 0, 0, false
	for at, direction := range walk(path, n) {
		darker := func(off float64) float64 {
			side := direction.Perpendicular().Times(off)
			return min(d.toneAt(at.Add(side)), d.toneAt(at.Sub(side)))
		}
		tone := min(darker(0), darker(d.pen.width/2))
		ground := darker(d.pen.width + 2)
		depth, light := ground-tone, min(tone, ground) > float64(toneOf(d.pen.colour))+4*d.contrast
		if run++; inGap && depth < 3*d.contrast || !inGap && (depth > d.contrast || !light) {
			continue
		}
		if run > 1 && float64(run) < longestDash*d.side {
			covered += run
			if inGap {
				gaps++
			}
		}
		run, inGap = 0, !inGap
	}
	return d.pen.width > 0 && gaps >= least && 5*covered > 4*n
}

// joinDashed makes one part of straight dashed lines that continue each other, as they do over a gap beside another line.
func (d *Drawing) joinDashed(parts []Part) []Part {
	straight := func(p Part) bool { return p.Line.Dashed && len(p.Paths) == 1 && len(p.Paths[0].Points) == 2 }
	for i := 0; i < len(parts); i++ {
		for j := i + 1; j < len(parts) && straight(parts[i]); j++ {
			if !straight(parts[j]) {
				continue
			}
			a, b := parts[i].Paths[0], parts[j].Paths[0]
			ends := slices.Concat(a.Points, b.Points)
			line := curve.Line(ends)
			slices.SortFunc(ends, func(p, q geom.Vec) int { return cmp.Compare(p.Dot(line.Direction), q.Dot(line.Direction)) })
			whole := geom.Polyline(ends[0], ends[3])
			if max(whole.Distance(ends[1]), whole.Distance(ends[2])) < 2*d.tolerance() && whole.Length() < a.Length()+b.Length()+1.5*longestGap*d.side {
				parts[i].Paths, parts = []geom.Path{whole}, slices.Delete(parts, j, j+1)
				j = i
			}
		}
	}
	return parts
}
