package worksheet

import (
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

const (
	// panelSide lets six panels stand in a row, and three puzzles on a page. All the panels of a puzzle
	// have one size, since a rule may be about size. They shrink only for a matrix with over six choices.
	panelSide = 25
	mostInRow = 6
	// The gaps between the cells of a question, between choices, and between the question and its choices.
	cellGap, choiceGap, belowGap, besideGap = 1.5, 3, 6, 10
	// arrowGap is that between the figures of a pair in an analogy, and pairGap that between the pairs.
	arrowGap, pairGap = 12, 20
	// instructionHeight and letterHeight are the room above a puzzle, and that below a choice.
	instructionHeight, letterHeight = 7, 5
)

var blankStyle = style{regular, 28}

// instruction says what the puzzle asks.
func (p Puzzle) instruction() string {
	switch {
	case p.Form == task.Analogy:
		return "The first figure changes into the second. Change the third in the same way."
	case p.Form == task.Matrix:
		return "Which figure completes the pattern?"
	case p.Form == task.Odd:
		return "Which figure is the odd one out?"
	case p.Missing == p.Columns-1:
		return "Which figure comes next?"
	}
	return "Which figure is missing from the series?"
}

// block has the number and the instruction, then the question, with its choices beside a matrix and otherwise below.
func (p Puzzle) block(number int, width float64) block {
	choices := p.Choices[0]
	side, columns := float64(panelSide), len(choices)
	if columns > mostInRow || p.Form == task.Matrix {
		columns = (columns + 1) / 2
	}
	if p.Form == task.Matrix {
		gaps := float64(p.Columns-1)*cellGap + besideGap + float64(columns-1)*choiceGap
		side = min(side, (width-gaps)/float64(p.Columns+columns))
	}
	question, offered := p.question(side), lettered(choices, columns, side)
	var offset geom.Vec // of the choices
	switch p.Form {
	case task.Matrix:
		offset.X = width - extent(columns, side, choiceGap)
		offset.X = min(offset.X, extent(p.Columns, side, cellGap)+2*besideGap)
	case task.Analogy, task.Series:
		offset.Y = question.height + belowGap
	case task.Odd:
	}
	return block{instructionHeight + max(question.height, offset.Y+offered.height), func(c canvas, topLeft geom.Vec) {
		const space = 2.5
		at, name := numberStyle.baseline(topLeft), fmt.Sprint(number, ".")
		c.text(label{numberStyle, name, at, start})
		c.text(label{bodyStyle, p.instruction(), at.Add(geom.V(numberStyle.width(name)+space, 0)), start})
		topLeft.Y += instructionHeight
		question.draw(c, topLeft)
		offered.draw(c, topLeft.Add(offset))
	}}
}

// extent is the length of a line of n things.
func extent(n int, each, gap float64) float64 { return max(0, float64(n)*(each+gap)-gap) }

// question is empty for an odd one out, which has no rows.
func (p Puzzle) question(side float64) block {
	if p.Form == task.Analogy {
		return block{side, func(c canvas, topLeft geom.Vec) {
			for _, pair := range [][2]figure.Figure{{p.Inputs[0], p.Outputs[0]}, {p.Queries[0], nil}} {
				panel(c, pair[0], topLeft, side)
				arrow(c, topLeft.Add(geom.V(side+arrowGap/2, side/2)))
				panel(c, pair[1], topLeft.Add(geom.V(side+arrowGap, 0)), side)
				topLeft.X += 2*side + arrowGap + pairGap
			}
		}}
	}
	return block{extent(p.Rows, side, cellGap), func(c canvas, topLeft geom.Vec) {
		for i, f := range slices.Insert(slices.Clone(p.Cells), p.Missing, nil)[:p.Rows*p.Columns] {
			panel(c, f, topLeft.Add(geom.V(float64(i%p.Columns), float64(i/p.Columns)).Times(side+cellGap)), side)
		}
	}}
}

// lettered is rows of choices, each with its letter below it.
func lettered(choices []figure.Figure, columns int, side float64) block {
	rows := (len(choices) + columns - 1) / columns
	return block{extent(rows, side+letterHeight, choiceGap), func(c canvas, topLeft geom.Vec) {
		for i, f := range choices {
			at := topLeft.Add(geom.V(float64(i%columns)*(side+choiceGap), float64(i/columns)*(side+letterHeight+choiceGap)))
			panel(c, f, at, side)
			c.text(label{numberStyle, letter(i), at.Add(geom.V(side/2, side+letterHeight)), middle})
		}
	}}
}

// panel draws a figure in a frame. A nil figure is the missing one.
func panel(c canvas, f figure.Figure, topLeft geom.Vec, side float64) {
	c.mark(rule(geom.Polygon(geom.V(0, 0), geom.V(side, 0), geom.V(side, side), geom.V(0, side)), topLeft))
	centre := topLeft.Add(geom.V(side/2, side/2))
	if f == nil {
		const halfHeight = 0.37 // of a question mark, as a share of its size
		c.text(label{blankStyle, "?", centre.Add(geom.V(0, halfHeight*blankStyle.points*point)), middle})
	}
	for _, m := range lineart.Usual.Marks(f, centre, side) {
		c.mark(m)
	}
}

func arrow(c canvas, centre geom.Vec) {
	const reach, barb = 3.5, 1.4
	head := geom.Polygon(geom.V(reach, 0), geom.V(reach-2*barb, barb), geom.V(reach-2*barb, -barb))
	shaft := rule(geom.Polyline(geom.V(-reach, 0), geom.V(reach-barb, 0)), centre)
	shaft.Width *= 2
	c.mark(shaft)
	c.mark(lineart.Mark{Paths: []geom.Path{head.Place(geom.Identity, centre)}, Colour: figure.Black})
}
