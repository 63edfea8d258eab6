package sheet

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

// choose returns layouts that do not overlap and have a high [total] score, best first. It is a local search from
// the greedy choice. A move puts in one layout, or several that have the same [plan], and takes out those that they overlap.
func choose(all []layout) []layout {
	const mostTried, mostRounds = 100, 4
	slices.SortStableFunc(all, bestFirst)
	all = withoutDetails(all)
	var moves [][]layout
	for _, like := range byPlan(all) {
		if like = fill(nil, like); len(like) > 1 {
			moves = append(moves, like)
		}
	}
	for i := range min(len(all), mostTried) {
		moves = append(moves, all[i:i+1])
	}
	chosen := complete(nil, all)
	for i, failures := 0, 0; failures < len(moves) && i < mostRounds*len(moves); i++ {
		move := moves[i%len(moves)]
		// A question that is alone may find its choices among what the move sets free.
		kept := slices.DeleteFunc(slices.Clone(chosen), func(l layout) bool { return l.choices == nil || slices.ContainsFunc(move, l.overlaps) })
		failures++
		if other := complete(append(kept, move...), all); total(other) > total(chosen) {
			chosen, failures = other, 0
		}
	}
	return chosen
}

// complete greedily adds layouts to those chosen, drops those that do not belong with the best, and sorts the rest best first.
func complete(chosen, layouts []layout) []layout {
	chosen = fill(chosen, layouts)
	slices.SortStableFunc(chosen, bestFirst)
	return slices.DeleteFunc(slices.Clone(chosen), func(l layout) bool { return !l.belongsWith(chosen[0]) })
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
		// A layout that lies inside a figure of another is kept only if it scores this much more than the outer one.
		// The second margin applies if the outer one has no frames, labels or question mark.
		margin, weakMargin = 14.0, 3.0
		alike              = 0.3 // the log of the ratio of two blocks' sizes
	)
	figures := map[image.Rectangle]float64{} // each with the score that its details need
	for _, l := range layouts {
		for _, b := range l.blocks() {
			if !b.isRegular() || b == l.question && b.blank() < 0 || l.isColumn() {
				continue
			}
			for _, g := range b.groups {
				if geom.LongSide(g.box) <= mostAspect*geom.ShortSide(g.box) {
					figures[g.box] = max(figures[g.box], l.score+either(b.framed || b.isPlain(), margin, weakMargin))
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
			return l.score < rivals[b]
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

// total sums the layouts' scores, with a penalty for each puzzle, so that a question and its choices are not taken for two.
func total(layouts []layout) (score float64) {
	for i, l := range layouts {
		charge := either(slices.ContainsFunc(layouts[:i], l.repeats), repeatScore, puzzleScore) + either(l.question == nil || l.choices == nil, aloneScore, 0)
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
	if l.isColumn() {
		return false
	}
	if l.isPlain() {
		return own.size >= 0.35*other.size
	}
	return own.size >= 0.55*other.size && (own.framed || !best.isPlain() || l.number() != "" && l.number() != best.number())
}
