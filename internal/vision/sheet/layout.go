package sheet

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
)

// A layout is a possible puzzle. An odd one out has no question, and a puzzle that is answered by drawing no choices.
type layout struct {
	question, choices *block
	score             float64
}

func (l layout) blocks() []*block {
	return slices.DeleteFunc([]*block{l.question, l.choices}, func(b *block) bool { return b == nil })
}

func (l layout) view() *view { return l.blocks()[0].view }

func (l layout) box() (box image.Rectangle) {
	for _, b := range l.blocks() {
		box = box.Union(b.box)
	}
	return box
}

// isColumn reports whether the layout is an odd one out in one column, which a numbered list of anything looks like.
func (l layout) isColumn() bool { return l.question == nil && l.choices.columns == 1 }

// isPlain reports whether the layout has print that shows it to be a puzzle, and which way up.
func (l layout) isPlain() bool {
	return slices.ContainsFunc(l.blocks(), func(b *block) bool { return b.isPlain() })
}

func (b *block) hasPlainPrint() bool {
	return b.blankKind() == questionMark || b.labels().score > 2*readLabelScore || b.tickScore() > 0
}

// The scales that are tried.
const (
	leastScale = 28  // pixels
	scaleStep  = 1.2 // from one to the next
	// mostAcross is the most figures that would fit along the page's longer side.
	mostAcross = 40
)

// findLayouts returns the puzzles of a page: the layouts that score best, at any scale, and do not overlap.
// It also returns the views.
func findLayouts(ctx context.Context, page *region, opts Options) (chosen []layout, views []*view) {
	var questions, choices []layout
	tables := map[image.Rectangle]*table{}
	long := geom.LongSide(page.area)
	largest := min(long/2, geom.ShortSide(page.area)) * scaleStep
	for scale := max(leastScale, min(long/mostAcross, largest/4)); scale <= largest && ctx.Err() == nil; scale *= scaleStep {
		v := &view{scale: scale, tables: tables}
		v.add(page)
		v.addRepeats()
		views = append(views, v)
		for _, b := range v.blocks() {
			if score, ok := b.questionScore(); ok {
				questions = append(questions, layout{question: b, score: score})
			}
			if score, ok := b.choicesScore(); ok && !opts.QuestionOnly {
				choices = append(choices, layout{choices: b, score: score})
			}
		}
	}
	chosen = withoutNonPuzzles(choose(combine(ctx, distinct(questions), distinct(choices), opts)), opts)
	if opts.QuestionOnly {
		chosen = chosen[:min(len(chosen), 1)]
	}
	return chosen, views
}

// combine returns the possible puzzles that questions and sets of choices make, alone or together. Both are best first.
func combine(ctx context.Context, questions, choices []layout, opts Options) (layouts []layout) {
	// usefulRange is how far below a question's best layout another may be. There are very many poorer ones.
	const usefulRange = 16
	// mostBlocks and mostPairs bound the work on a page of like marks, of which any few make a block.
	// A page of five puzzles needs a fifth as many.
	const mostBlocks, mostPairs = 3000, 150_000
	questions, choices = questions[:min(len(questions), mostBlocks)], choices[:min(len(choices), mostBlocks)]
	pairs := 0
	offer := func(l layout) float64 {
		if l.score >= leastScore {
			l.score += l.surroundScore() + l.formScore()
		}
		if l.score >= leastScore {
			layouts = append(layouts, layout{l.question, l.choices, l.score + scaleScore*math.Log(l.blocks()[0].size)})
		}
		return l.score
	}
	for _, c := range choices {
		if c.choices.mayBeOdd() {
			offer(c)
		}
	}
	for _, q := range questions {
		if kind := q.question.blankKind(); kind == questionMark || opts.QuestionOnly {
			offer(q)
		} else if kind != notBlank {
			offer(layout{question: q.question, score: q.score + blankScores[notBlank]})
		}
		best := leastScore
		for _, c := range choices {
			if q.score+c.score < max(best-usefulRange, leastScore) || pairs == mostPairs || ctx.Err() != nil {
				break
			}
			if together, ok := pairScore(q.question, c.choices); ok {
				pairs++
				best = max(best, offer(layout{q.question, c.choices, q.score + c.score + together}))
			}
		}
	}
	return layouts
}

// formScore judges whether the page asks for a puzzle of the layout's form.
func (l layout) formScore() (score float64) {
	asked := l.view().instruction(l.box())
	switch {
	case !asked.allows(either(l.question == nil, 1<<task.Odd, anyQuestion)):
		score = unaskedScore
	case l.question == nil && asked.only(task.Odd):
		score = -aloneScore
	}
	return score + either(l.isColumn(), columnScore, 0)
}

// surroundScore judges whether a layout stops short of groups that belong to it, or takes figures for frames.
func (l layout) surroundScore() (score float64) {
	for _, b := range l.blocks() {
		var nextRows []*group
		for _, g := range b.adjoining() {
			switch {
			case slices.ContainsFunc(l.blocks(), func(other *block) bool { return g.isAmong(other.groups) }):
				score += either(b == l.question && !g.isAmong(b.groups), continuingScore, 0)
			case b.rows() == 1 && gapAlong(vertical, g.box, b.box) > -b.size/4:
				nextRows = append(nextRows, g)
			case g.blank() != emptyFrame: // which may be for the answer
				score += adjoiningScore
			}
		}
		// A row beside a question is another question only if it has a blank too.
		blanks := count(nextRows, func(g *group) bool { return g.blank() != notBlank })
		next := adjoiningScore * float64(len(nextRows)-blanks)
		score += either(b == l.choices || b.blank() < 0 || blanks > 0, max(next, nextRowScore), next)
		if b.framed && l.showsAsFigure(b) {
			score -= (framedScore - unframedScore + 0.5) * float64(len(b.groups))
		}
	}
	return score
}

// showsAsFigure reports whether the layout's other block has a figure that is just like the frames of b.
func (l layout) showsAsFigure(b *block) bool {
	square := b.groups[slices.IndexFunc(b.groups, func(g *group) bool { return g.frame != nil && g.blank() != questionMark })].box
	other := either(b == l.question, l.choices, l.question)
	if other == nil || !other.framed && haveEqualFrames(other.groups) {
		return false
	}
	// A square that all but fills its frame is a second line of that frame.
	return other.hasMark(func(m *mark, around image.Rectangle) bool {
		return m.frame != nil && sameSize(square, m.Box, 0.04) && (!other.framed || !sameSize(around, square, 0.12))
	})
}

// blank returns the index of the group that shows the missing figure, or -1. Of equal ones it takes the last.
func (b *block) blank() int {
	index, kind := -1, notBlank+1
	for i, g := range b.groups {
		if g.blank() >= kind {
			index, kind = i, g.blank()
		}
	}
	return index
}

func (b *block) blankKind() blankKind {
	if i := b.blank(); i >= 0 {
		return b.groups[i].blank()
	}
	return notBlank
}

// shape returns the rows and columns of a question. If no group is blank, the missing figure comes after the last.
func (b *block) shape() (rows, columns int) {
	switch {
	case b.blank() >= 0 || len(b.groups)%b.columns > 0:
		return b.rows(), b.columns
	case b.rows() == 1:
		return 1, b.columns + 1
	}
	return b.rows() + 1, b.columns
}

// questionScore scores a block as a question, if it can be one.
func (b *block) questionScore() (score float64, ok bool) {
	rows, columns := b.shape()
	cells, blank := len(b.groups), b.blank()
	if blank < 0 {
		cells, blank = cells+1, cells
	}
	if cells != rows*columns || cells < 3 || count(b.groups, func(g *group) bool { return g.blank() == questionMark }) > 1 {
		return 0, false
	}
	if b.blank() < 0 && rows != columns && (rows > 1 || columns < 4) {
		return 0, false // without a blank, only the usual shapes
	}
	// A rule may well stand between the two halves of an analogy.
	separated, _ := b.barriers()
	score = b.score + barrierScore*float64(separated) + shapeScore(rows, columns) + blankScores[b.blankKind()]
	if !b.framed && b.blankKind() == emptyFrame {
		score += squareScore
	}
	if b.blank() < 0 && len(b.groups) == 3 && rows == 1 && b.connector(horizontal, 0, 1).ink > 0 && b.connector(horizontal, 1, 2).ink > 0 {
		score += connectedScore
	}
	for i, g := range b.groups {
		score += either(b.framed && i != blank && g.blank() >= emptyFrame, emptyScore, 0)
	}
	return score + either(blank == cells-1, lastBlankScore, 0), true
}

// choicesScore scores a block as a set of choices, if it can be one.
func (b *block) choicesScore() (score float64, ok bool) {
	if len(b.groups) >= len(choiceCountScores) || b.blankKind() == questionMark {
		return 0, false
	}
	rows, columns := b.barriers()
	if columns == b.columns-1 && columns > 1 {
		columns = 0 // a rule between each two is only an ornament
	}
	score = b.score + choiceCountScores[len(b.groups)] + max(b.labels().score, b.tickScore()) + barrierScore*float64(rows+columns)
	for _, g := range b.groups {
		if g.blank() >= emptyFrame {
			score += emptyScore
		}
	}
	return score, score > 0
}

// mayBeOdd reports whether a set of choices can be a puzzle by itself.
func (b *block) mayBeOdd() bool {
	if b.labels().texts != nil {
		return len(b.groups) >= 3
	}
	return len(b.groups) >= 4 && b.blankKind() < emptyOutline && (b.rows() == 1 || len(b.groups) <= 6 && b.columns > 1)
}

// pairScore scores how a question and a set of choices lie to each other, if they can belong together.
func pairScore(q, c *block) (score float64, ok bool) {
	const (
		furthest  = 4   // figures
		mostRatio = 2.4 // of their sizes
	)
	v := q.view
	size := max(q.size, c.size)
	distance := gap(q.box, c.box) / size
	if distance < -0.1 || distance > furthest || max(q.side(), c.side()) > mostRatio*min(q.room, c.room) {
		return 0, false
	}
	// Figures without frames or a blank may be anything, such as a row of icons, so they must be about as large as the choices.
	if q.blank() < 0 && !q.framed && q.size < either(c.framed, 0.35, 0.6)*c.size {
		return 0, false
	}
	// A question that shows no blank is known only by its instruction, or by being unlike its choices.
	if own, other := q.labels().texts, c.labels().texts; q.blank() < 0 &&
		(own == nil && other == nil && len(q.groups) == len(c.groups) && v.instruction(q.box).allows(1<<task.Odd) || own != nil && other != nil && own[0] == other[0]) {
		return 0, false
	}
	axis := either(gapAlong(horizontal, q.box, c.box) > gapAlong(vertical, q.box, c.box), horizontal, vertical)
	first, second := inOrder(axis, q.box, c.box)
	if first != q.box {
		score = backwardsScore
	}
	score += distanceScore * (distance + 2*max(gapAlong(1-axis, q.box, c.box)/size+0.5, 0))
	if q.framed == c.framed {
		score += mismatchScore * math.Abs(math.Log(q.side()/c.side()))
	}
	if v.startsPuzzle(first, second, c.labels().words) || v.repeatsHeading(first, second) {
		score += barrierScore
	}
	return score + v.intruders(between(axis, first, second), slices.Concat(q.groups, c.groups), q.framed && c.framed), true
}
