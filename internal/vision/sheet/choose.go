package sheet

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

// choose returns layouts that do not overlap and score much in all, best first. It takes the best ones in turn, and
// then tries each of the others, and each set of like ones, in place of those that it overlaps.
func choose(all []layout) []layout {
	const mostTried = 200
	slices.SortStableFunc(all, bestFirst)
	all = withoutDetails(all)
	chosen := fill(nil, all)
	try := func(layouts ...layout) {
		kept := slices.DeleteFunc(slices.Clone(chosen), func(l layout) bool { return slices.ContainsFunc(layouts, l.overlaps) })
		if other := fill(append(kept, layouts...), all); total(other) > total(chosen) {
			chosen = other
		}
	}
	for _, like := range byPlan(all) {
		if like = fill(nil, like); len(like) > 1 {
			try(like...)
		}
	}
	for _, l := range all[:min(len(all), mostTried)] {
		try(l)
	}
	slices.SortStableFunc(chosen, bestFirst)
	return slices.DeleteFunc(slices.Clone(chosen), func(l layout) bool { return !l.belongsWith(chosen[0]) })
}

// A plan is what the puzzles of one page tend to share.
type plan struct {
	// These are for the question and the choices.
	groups, columns [2]int
	framed          [2]bool
	beside          bool
}

func (l layout) plan() (p plan) {
	for i, b := range [...]*block{l.question, l.choices} {
		if b != nil {
			p.groups[i], p.columns[i], p.framed[i] = len(b.groups), b.columns, b.framed
		}
	}
	p.beside = l.question != nil && l.choices != nil && gapAlong(vertical, l.question.box, l.choices.box) < 0
	return p
}

// byPlan divides layouts into those that have one plan, and keeps their order.
func byPlan(layouts []layout) (sets [][]layout) {
	index := map[plan]int{}
	for _, l := range layouts {
		i, known := index[l.plan()]
		if !known {
			i, index[l.plan()], sets = len(sets), len(sets), append(sets, nil)
		}
		sets[i] = append(sets[i], l)
	}
	return sets
}

// repeats reports whether a layout has the plan and size of another, and is in line with it.
func (l layout) repeats(other layout) bool {
	a, b := l.box(), other.box()
	reach := l.blocks()[0].room / 2
	return l.plan() == other.plan() && math.Abs(width(a)-width(b)) <= 2*reach && math.Abs(height(a)-height(b)) <= 2*reach &&
		min(offset(horizontal, a, b), offset(vertical, a, b)) <= reach
}

func bestFirst(a, b layout) int { return cmp.Compare(b.score, a.score) }

// distinct sorts layouts of one block, and keeps the best of those that several scales agree on.
func distinct(layouts []layout) []layout {
	type key struct {
		box    image.Rectangle
		groups int
		framed bool
	}
	seen := map[key]bool{}
	slices.SortStableFunc(layouts, bestFirst)
	return slices.DeleteFunc(layouts, func(l layout) bool {
		b := l.blocks()[0]
		k := key{b.box, len(b.groups), b.framed}
		isRepeat := seen[k]
		seen[k] = true
		return isRepeat
	})
}

// withoutDetails removes the layouts that have a block within one figure of another layout, such as a figure that
// is a grid with one empty square. A block that has a question mark or labels is no such detail, nor
// is one whose figures are as large as those of such a block.
func withoutDetails(layouts []layout) []layout {
	const (
		margin = 14  // by which a layout must score more than the one of whose figure it may be a detail
		alike  = 0.3 // the log of the ratio of two blocks' sizes
	)
	figures := map[image.Rectangle]float64{} // each with the best score of a layout that has it
	for _, l := range layouts {
		for _, b := range l.blocks() {
			if !b.isRegular() || b == l.question && b.blank() < 0 {
				continue
			}
			for _, g := range b.groups {
				if geom.LongSide(g.box) <= mostAspect*geom.ShortSide(g.box) {
					figures[g.box] = max(figures[g.box], l.score)
				}
			}
		}
	}
	rivals := map[*block]float64{}
	return slices.DeleteFunc(layouts, func(l layout) bool {
		if l.isPlain() && l.question != nil && l.choices != nil && math.Abs(math.Log(l.question.size/l.choices.size)) < alike {
			return false
		}
		return slices.ContainsFunc(l.blocks(), func(b *block) bool {
			if _, known := rivals[b]; !known && !b.isPlain() {
				rivals[b] = 0
				for figure, score := range figures {
					if b.box.In(figure.Inset(-2)) {
						rivals[b] = max(rivals[b], score)
					}
				}
			}
			return rivals[b] > 0 && l.score < rivals[b]+margin
		})
	})
}

// isRegular reports whether a block's groups are spaced too well to be there by chance.
func (b *block) isRegular() bool {
	const leastEach = 0.7 // score for each group
	return len(b.groups) > 2 && b.score >= leastEach*float64(len(b.groups))
}

// fill adds to chosen, in order, each layout that overlaps none of it.
func fill(chosen, layouts []layout) []layout {
	for _, l := range layouts {
		if !slices.ContainsFunc(chosen, l.overlaps) {
			chosen = append(chosen, l)
		}
	}
	return chosen
}

// total charges for each puzzle, so that a question and its choices are not taken for two.
func total(layouts []layout) (score float64) {
	for i, l := range layouts {
		charge := either(slices.ContainsFunc(layouts[:i], l.repeats), repeatScore, puzzleScore) + either(l.question == nil, aloneScore, 0)
		score += max(l.score+charge, l.score/100)
	}
	return score
}

func (l layout) overlaps(other layout) bool {
	for _, a := range [...]*block{l.question, l.choices} {
		for _, b := range [...]*block{other.question, other.choices} {
			if a == nil || b == nil || !a.box.Inset(-int(2*a.view.scale)).Overlaps(b.box) {
				continue
			}
			// Blocks may share the line between them.
			if a.box.Inset(int(min(a.size, geom.ShortSide(a.box))/10)).Overlaps(b.box) || a == l.choices && b == other.choices && a.sharesLabels(b) {
				return true
			}
		}
	}
	return false
}

// belongsWith reports whether a layout is likely to be a puzzle, given the best one of its page. Other things stand
// in rows too, such as boxes to tick and words that cannot be read, but they are drawn unlike that puzzle.
func (l layout) belongsWith(best layout) bool {
	own, other := l.blocks()[0], best.blocks()[0]
	if l.repeats(best) {
		return true
	}
	if l.isPlain() {
		return own.size >= 0.35*other.size
	}
	return own.size >= 0.55*other.size && (own.framed || !best.isPlain() || l.number() != "" && l.number() != best.number())
}
