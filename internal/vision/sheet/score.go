package sheet

// A page can be divided into figures and puzzles in many ways. Each way gets a score, which is roughly the log of
// the odds that it is meant. The amounts were set by hand, on generated sheets and the development sets.

// What a block of groups scores.
const (
	framedScore   = 2.0 // for each group, if all have equal frames
	unframedScore = 1.2 // otherwise
	// oblongScore multiplies the log of the ratio of a frame's sides.
	oblongScore = -0.7
	// tinyScore is for a group without a frame that is a small fraction of the largest.
	tinyScore = -1.0
	// emptyScore is for an empty frame that is not the missing figure.
	emptyScore = -3.0
	// wordScore is for one that reads as a word.
	wordScore = -2.5
	// separationScore multiplies the log of the ratio of the gaps between groups to those within them.
	separationScore = 2.0
	// unevenScore multiplies the distances of the groups from evenly spaced places, as shares of the scale.
	framedUnevenScore   = -14.0
	unframedUnevenScore = -3.5
	// sparseScore multiplies the widest gap, as a share of the scale, beyond 1.
	sparseScore = -2.0
	// intruderScore is for each figure that lies among the groups and is not one of them.
	intruderScore = -3.0
	// adjoiningScore is for each figure that continues the rows or columns, and is in no block of the puzzle.
	adjoiningScore = -2.5
	// nextRowScore takes its place, once, for all figures above and below a block of one row, as they may be other puzzles.
	nextRowScore = -3.0
	// continuingScore is for each choice that continues the rows or columns of its question.
	continuingScore = -1.5
	// barrierScore is for a rule, a heading or a question's number that separates the groups.
	barrierScore = -8.0
)

// What labels score.
const (
	readLabelScore    = 2.2 // less half of the cost of reading it so
	missingLabelScore = -1.5
	wrongLabelScore   = -4.0 // for one that is plainly another label
	laterStartScore   = -4.0 // if the first is not A or 1
	byColumnsScore    = -1.0
	farLabelScore     = -0.5 // multiplies its gap from the figure, as a share of the scale
	tickBoxScore      = 1.5
)

// What the missing figure scores, by how it is shown.
var blankScores = [...]float64{notBlank: -6, emptyFrame: 0, underline: 0, emptyOutline: 1, dashedFrame: 2, questionMark: 6}

// connectedScore is for three figures with connectors between them and no blank, as in "A is to B as C is to".
const connectedScore = 3.0

// squareScore is for an empty frame among figures that have none, since it may be a square.
const squareScore = -2.0

// lastBlankScore is for a missing figure that comes last.
const lastBlankScore = 1.0

// shapeScore returns the score of a question's rows and columns.
func shapeScore(rows, columns int) float64 {
	switch {
	case rows == 3 && columns == 3:
		return 2
	case rows == 2 && columns == 2, rows == 1 && columns >= 4 && columns <= 6:
		return 1
	case rows == columns, rows == 1:
		return -1
	case rows*columns <= 6:
		return -2
	}
	return -float64(rows * columns / 2)
}

// choiceCountScores has the score of each number of choices.
var choiceCountScores = [...]float64{2: -5, 3: -2, 4: 0, 5: 0, 6: 0, 7: -2, 8: 0, 9: -4, 10: -4, 11: -9, 12: -8}

// What a whole puzzle scores, beyond its blocks.
const (
	// distanceScore multiplies the gap between the question and its choices, as a share of the scale.
	distanceScore = -1.5
	// backwardsScore is for choices that come before their question.
	backwardsScore = -4.0
	// mismatchScore multiplies the log of the ratio of their sizes.
	mismatchScore = -3.0
	// scaleScore multiplies the log of the scale, because the parts of a figure can look like a small puzzle.
	scaleScore = 1.0
	// puzzleScore is for each puzzle of a page.
	puzzleScore = -14.0
	// repeatScore takes its place for a puzzle that is laid out like another, as most on one page are.
	repeatScore = -4.0
	// unaskedScore is for a form that the instruction does not speak of.
	unaskedScore = -6.0
	// columnScore is for an odd one out in one column.
	columnScore = -6.0
	// aloneScore is for a question or a set of choices alone, since either half of a puzzle looks like a whole one.
	aloneScore = -4.0
	// leastScore is what a puzzle needs, before scaleScore.
	leastScore = 4.0
)
