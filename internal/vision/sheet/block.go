package sheet

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A block is groups in rows and columns: a question, or a set of choices.
type block struct {
	view *view
	// groups are in reading order. The last row may be short.
	groups  []*group
	columns int
	box     image.Rectangle
	// framed is set if the groups are equal frames, but for a question mark.
	framed bool
	// size is the longest side of a group.
	size float64
	// room is the side of the space in which a figure may stand. Without frames, that is more than the size.
	room float64
	// score is that of the arrangement, without the labels.
	score     float64
	labels    func() labelling
	isPlain   func() bool
	adjoining func() []*group
}

// The limits of a block.
const (
	mostColumns = 10
	mostRows    = 8
	mostGroups  = 25
	// mostOnPage is the most groups that are arranged. Twelve 3×3 matrices with eight choices have 204.
	mostOnPage = 250
	// leastBlock is the size of its largest group, as a share of the scale. A smaller one is found at a smaller scale.
	leastBlock = 0.5
	// tiny is the share of that below which a group is seldom a figure.
	tiny = 0.3
	// widestGap is between neighbours, as a share of the scale. It has room for "is to" between small figures.
	widestGap = 2.5
)

func (b *block) rows() int { return (len(b.groups) + b.columns - 1) / b.columns }

// side is the size or, for frames, their shorter side, since that limits their figures.
func (b *block) side() float64 {
	if first := b.groups[0]; b.framed && first.frame != nil {
		return geom.ShortSide(first.box)
	}
	return b.size
}

func (b *block) row(i int) []*group {
	return b.groups[i*b.columns : min((i+1)*b.columns, len(b.groups))]
}

// blocks returns the arrangements of the view's groups that are regular enough to be meant. Frames are also
// arranged without the other groups, because anything may stand between them, and so are the larger groups,
// because a small one may be a connector or a word that was not recognised.
func (v *view) blocks() []*block {
	frames := slices.Clone(v.frames)
	for _, g := range v.groups {
		if g.frame == nil && g.blank() == questionMark {
			frames = append(frames, g)
		}
	}
	blocks := append(v.arrange(frames, true), v.arrange(v.groups, false)...)
	large := slices.DeleteFunc(slices.Clone(v.groups), func(g *group) bool {
		return geom.LongSide(g.box) < tiny*v.scale && g.blank() != questionMark
	})
	if len(large) < len(v.groups) {
		blocks = append(blocks, v.arrange(large, false)...)
	}
	return blocks
}

// arrange returns the blocks that start at each group.
func (v *view) arrange(groups []*group, framed bool) (blocks []*block) {
	if len(groups) > mostOnPage {
		return nil
	}
	right, down := v.neighbours(groups, horizontal, framed), v.neighbours(groups, vertical, framed)
	run := func(first *group, most int) (row []*group) {
		for g := first; g != nil && len(row) < most; g = right[g] {
			row = append(row, g)
		}
		return row
	}
	offer := func(columns int, rows ...[]*group) bool {
		b := v.newBlock(slices.Concat(rows...), columns, framed)
		if b != nil && b.score > 0 && len(b.groups) > 1 && b.size >= leastBlock*v.scale {
			blocks = append(blocks, b)
		}
		return b != nil
	}
	for _, first := range groups {
		top := run(first, mostColumns)
		for columns := 1; columns <= len(top); columns++ {
			rows := top[:columns]
			offer(columns, rows)
			for g := first; len(rows)+columns <= min(mostGroups, mostRows*columns); g = down[g] {
				for _, start := range v.shortRowStarts(groups, rows[len(rows)-columns:], down[g]) {
					for short := run(start, columns-1); len(short) > 0; short = short[:len(short)-1] {
						offer(columns, rows, short)
					}
				}
				next := run(down[g], columns)
				if len(next) < columns || !offer(columns, rows, next) {
					break
				}
				rows = slices.Concat(rows, next)
			}
		}
	}
	return blocks
}

// neighbours returns, for each group, the nearest one after it along an axis that is in line with it.
func (v *view) neighbours(groups []*group, axis int, framed bool) map[*group]*group {
	tolerance := either(framed, 0.2, 0.38) * v.scale
	next := map[*group]*group{}
	for _, a := range groups {
		nearest := widestGap * v.scale
		for _, b := range groups {
			d := float64(spanOf(b.box, axis).lo - spanOf(a.box, axis).hi)
			// Cells of a table overlap by the line that they share.
			if d < nearest && d > -geom.ShortSide(a.box)/5 && a != b && offset(1-axis, a.place(), b.place()) <= tolerance {
				next[a], nearest = b, d
			}
		}
	}
	return next
}

// shortRowStarts returns the groups at which a shorter row may start below a full one: under its first, or further
// in if it is centred.
func (v *view) shortRowStarts(groups, row []*group, underFirst *group) (starts []*group) {
	if underFirst != nil {
		return []*group{underFirst}
	}
	if len(row) < 2 {
		return nil
	}
	from, to := row[0].box, row[1].box
	below := image.Rect(int(spanOf(from, horizontal).middle()), from.Max.Y, int(spanOf(to, horizontal).middle()), from.Max.Y+int(2*v.scale))
	for _, g := range groups {
		if holdsCentre(below, g.box) {
			starts = append(starts, g)
		}
	}
	return starts
}

func haveEqualFrames(groups []*group) bool {
	const tolerance = 0.08
	var first *group
	for _, g := range groups {
		switch {
		case g.blank() == questionMark || g.blank() == dashedFrame && first != nil && sameSize(first.box, g.box, 3*tolerance):
		case g.frame == nil:
			return false
		case first == nil:
			first = g
		case !sameSize(first.box, g.box, tolerance):
			return false
		}
	}
	return first != nil
}

// newBlock scores an arrangement. It returns nil if no more rows could make it a regular one.
func (v *view) newBlock(groups []*group, columns int, framed bool) *block {
	const mostUneven = 0.36 // of the room, for any one group
	if framed && len(groups) > 1 && !haveEqualFrames(groups) {
		return nil
	}
	b := &block{view: v, groups: groups, columns: columns, framed: framed}
	for _, g := range groups {
		b.box = b.box.Union(g.box)
		if either(framed, g.frame != nil, !g.isPlainBlank()) {
			b.size = max(b.size, geom.LongSide(g.box))
		}
	}
	if b.size == 0 && len(groups) > 1 {
		return nil
	}
	b.room = either(framed || len(groups) == 1, b.size, max(b.size, 0.7*b.pitch()))
	for i, centre := range b.centres() {
		off := centre.Distance(geom.Centre(groups[i].place())) / b.room
		if off > mostUneven {
			return nil
		}
		if framed && groups[i].frame != nil {
			b.score += framedScore + framedUnevenScore*off + oblongScore*math.Log(geom.LongSide(groups[i].box)/geom.ShortSide(groups[i].box))
		} else {
			b.score += unframedScore + unframedUnevenScore*off
		}
	}
	b.score += b.spacingScore()
	if b.score > 0 {
		b.score += b.intrusionScore()
	}
	b.labels, b.adjoining = sync.OnceValue(b.label), sync.OnceValue(b.findAdjoining)
	b.isPlain = sync.OnceValue(b.hasPlainPrint)
	return b
}

// pairs calls f with each two neighbours, and the axis along which they follow one another.
func (b *block) pairs(f func(axis int, first, second *group)) {
	for i, g := range b.groups {
		if i%b.columns > 0 {
			f(horizontal, b.groups[i-1], g)
		}
		if i >= b.columns {
			f(vertical, b.groups[i-b.columns], g)
		}
	}
}

// pitch returns the least distance between the centres of two neighbours.
func (b *block) pitch() float64 {
	pitch := math.Inf(1)
	b.pairs(func(axis int, first, second *group) { pitch = min(pitch, offset(axis, first.box, second.box)) })
	return pitch
}

// spacingScore judges the gaps between the groups: not too wide, and for groups without frames wider than those within them.
func (b *block) spacingScore() (score float64) {
	narrowest, widest, spread := math.Inf(1), 0.0, b.size/10
	b.pairs(func(axis int, first, second *group) {
		d := gapAlong(axis, first.box, second.box)
		narrowest, widest = min(narrowest, d), max(widest, offset(axis, first.box, second.box)-b.size)
	})
	score = sparseScore * max(widest/b.size-1, 0)
	if b.framed || len(b.groups) == 1 {
		return score
	}
	for _, g := range b.groups {
		spread = max(spread, g.spread)
		if geom.LongSide(g.box) < tiny*b.size && g.blank() != questionMark {
			score += tinyScore
		}
		if g.isWord() {
			score += wordScore
		}
	}
	if !slices.ContainsFunc(b.groups, func(g *group) bool { return g.blank() != underline && height(g.box) > leastPrint }) {
		return math.Inf(-1) // the dashes of a line
	}
	return score + separationScore*raster.Clamp(math.Log(max(narrowest, 1)/spread), -2, 0.7)
}

// isWord reports whether a group reads as a word, or is small and stands as close to other marks as a letter of any script does.
func (g *group) isWord() bool {
	const leastLines = 20 // of print that would fit along the page's longer side
	if len(g.marks) == 0 {
		return false
	}
	w := g.marks[0].word
	if w.box == g.box {
		return len(g.marks) > 1 && hasSeveralCharacters(w.text())
	}
	return leastLines*height(w.box) < geom.LongSide(g.region.Bounds()) && width(w.box) > 1.5*width(g.box)
}

// intrusionScore judges what else lies among the groups.
func (b *block) intrusionScore() (score float64) {
	v := b.view
	score = v.intruders(b.box.Inset(-int(either(b.framed, 0, 0.15)*b.size)), b.groups, b.framed)
	// Groups stand in one region, or each in its own.
	regions := map[*region]int{}
	for _, g := range b.groups {
		regions[g.region]++
	}
	if len(regions) < len(b.groups) {
		score += either(b.framed, 1, 2.0) * intruderScore * float64(len(regions)-1)
	}
	for _, l := range v.lines {
		// A frame may hold its label.
		if (!b.framed || !l.inSequence && len(l.words) > 1) && slices.ContainsFunc(b.groups, func(g *group) bool { return holdsCentre(g.box, l.box) }) {
			score += intruderScore
		}
	}
	return score
}

// barriers counts the rows, and the columns, that something separates from the one before.
func (b *block) barriers() (rows, columns int) {
	for row := 1; row < b.rows(); row++ {
		if b.view.hasBarrier(vertical, boxOf(b.row(row-1)), boxOf(b.row(row)), b.labels().words) {
			rows++
		}
	}
	for i := 1; i < b.columns; i++ {
		if b.view.hasBarrier(horizontal, b.groups[i-1].box, b.groups[i].box, b.labels().words) {
			columns++
		}
	}
	return rows, columns
}

// findAdjoining returns the groups outside the block that are as close to it as its own are to one another.
func (b *block) findAdjoining() (adjoining []*group) {
	const margin = 1.12
	pitch, home := b.pitch(), b.groups[0].region
	hasOneRegion := !slices.ContainsFunc(b.groups, func(g *group) bool { return g.region != home })
	for _, g := range either(b.framed, b.view.frames, b.view.groups) {
		if gap(g.box, b.box) > pitch || geom.LongSide(g.box) < b.size/2 || hasOneRegion && g.region != home {
			continue
		}
		if slices.Contains(b.groups, g) || b.repeatsLabel(g) {
			continue
		}
		if slices.ContainsFunc(b.groups, func(own *group) bool {
			axis := either(offset(horizontal, own.box, g.box) > offset(vertical, own.box, g.box), horizontal, vertical)
			first, second := inOrder(axis, own.box, g.box)
			return offset(axis, first, second) <= margin*pitch && offset(1-axis, first, second) < b.size/3 && !b.view.hasBarrier(axis, first, second, nil)
		}) {
			adjoining = append(adjoining, g)
		}
	}
	return adjoining
}

func boxOf(groups []*group) (box image.Rectangle) {
	for _, g := range groups {
		box = box.Union(g.box)
	}
	return box
}

// intruders scores the figures in an area other than the given groups. Small marks between frames do not count.
func (v *view) intruders(area image.Rectangle, own []*group, framed bool) (score float64) {
	for _, g := range v.groups {
		if g.box.Overlaps(area.Inset(2)) && (!framed || geom.ShortSide(g.box) > leastPanel*v.scale) && g.blank() != emptyFrame && !g.isAmong(own) {
			score += intruderScore * min(geom.LongSide(g.box)/(leastPanel*v.scale), 1)
		}
	}
	for _, o := range v.obstacles {
		if o.Overlaps(area) && !area.In(o) {
			score += intruderScore
		}
	}
	return score
}

// isAmong reports whether a group is one of some others, or the same frame with other marks near it.
func (g *group) isAmong(groups []*group) bool {
	return slices.ContainsFunc(groups, func(other *group) bool { return other.box.In(g.box) || g.box.In(other.box) })
}

// hasBarrier reports whether a rule, a sentence or a question's number separates two rectangles that follow one
// another along an axis. The given labels are no such numbers.
func (v *view) hasBarrier(axis int, first, second image.Rectangle, labels []*word) bool {
	space := between(axis, first, second)
	crosses := func(r image.Rectangle) bool {
		return holdsCentre(rectOf(axis, spanOf(space, axis), spanOf(r, 1-axis)), r) && -gapAlong(1-axis, r, space) > 0.6*spanOf(space, 1-axis).length()
	}
	isSentence := func(l line) bool { return width(l.box) > 1.5*v.scale && holdsCentre(space, l.box) }
	return slices.ContainsFunc(v.rules, crosses) || v.startsPuzzle(first, second, labels) ||
		axis == vertical && (slices.ContainsFunc(v.lines, isSentence) || v.numbersApart(first, second, labels))
}
