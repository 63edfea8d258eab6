package worksheet

import (
	"cmp"
	"fmt"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

const (
	// margin is clear of text on every side. The page's number stands within the bottom one.
	margin = 17
	// footerDrop is the distance from the bottom margin to the baseline of the page's number.
	footerDrop = 7
	// puzzleGap is the least space between two puzzles. It grows to at most three times that, to fill a page.
	puzzleGap = 7
	answerGap = 2.5
	// ruleWidth is that of frames and of lines to write on: nearly a pixel at 100 dots an inch.
	ruleWidth = 0.7 * point
)

var (
	titleStyle  = style{bold, 18}
	numberStyle = style{bold, 11}
	bodyStyle   = style{regular, 11}
	footerStyle = style{regular, 9}
)

// A block is never split between pages.
type block struct {
	height float64
	draw   func(c canvas, topLeft geom.Vec)
}

// A page is blocks from top to bottom, with equal gaps between them.
type page struct {
	blocks []block
	gap    float64
	footer string
}

// Layout divides some sections of the sheet into pages. Its error is that of [Sheet.Check].
func (s Sheet) Layout(contents Contents) (*Document, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	d := &Document{title: s.title(), size: paperSizes[cmp.Or(s.Paper, A4)]}
	width := d.size.X - 2*margin
	if contents&Puzzles != 0 {
		blocks := []block{header(d.title, width)}
		for i, p := range s.Puzzles {
			blocks = append(blocks, p.block(i+1, width))
		}
		d.addSection("Page", blocks, puzzleGap, 3*puzzleGap)
	}
	if contents&Key != 0 {
		blocks := []block{paragraph(titleStyle, keyTitle(d.title), width)}
		blocks[0].height += answerGap
		for i, p := range s.Puzzles {
			blocks = append(blocks, p.answer(i+1, width))
		}
		d.addSection("Answers, page", blocks, answerGap, answerGap)
	}
	return d, nil
}

// addSection fills new pages with the blocks. It numbers them by themselves, as the key is not handed out.
func (d *Document) addSection(name string, blocks []block, leastGap, mostGap float64) {
	first := len(d.pages)
	for len(blocks) > 0 {
		n, spare := 1, d.size.Y-2*margin-blocks[0].height
		for ; n < len(blocks) && leastGap+blocks[n].height <= spare; n++ {
			spare -= leastGap + blocks[n].height
		}
		d.pages = append(d.pages, page{blocks: blocks[:n], gap: min(leastGap+spare/float64(n), mostGap)})
		blocks = blocks[n:]
	}
	section := d.pages[first:]
	for i := range section {
		section[i].footer = fmt.Sprintf("%s %d of %d", name, i+1, len(section))
	}
}

// draw draws the page with an index.
func (d *Document) draw(c canvas, index int) {
	p, at := d.pages[index], geom.V(margin, margin)
	for _, b := range p.blocks {
		b.draw(c, at)
		at.Y += b.height + p.gap
	}
	c.text(label{footerStyle, p.footer, geom.V(d.size.X/2, d.size.Y-margin+footerDrop), middle})
}

// baseline returns the start of the first line of a paragraph.
func (s style) baseline(topLeft geom.Vec) geom.Vec { return topLeft.Add(geom.V(0, s.points*point)) }

func paragraph(s style, text string, width float64) block {
	lines := s.wrap(text, width)
	return block{float64(max(1, len(lines))) * s.leading(), func(c canvas, topLeft geom.Vec) {
		for i, line := range lines {
			c.text(label{s, line, s.baseline(topLeft).Add(geom.V(0, float64(i)*s.leading())), start})
		}
	}}
}

// header is the title, lines for a name and a date, and what to do.
func header(title string, width float64) block {
	const (
		toWrite, toAdvice = 8, 8 // from the title to the lines, and from those to the advice's baseline
		dateWidth, space  = 55, 2
	)
	heading := paragraph(titleStyle, title, width)
	return block{heading.height + toWrite + toAdvice, func(c canvas, topLeft geom.Vec) {
		heading.draw(c, topLeft)
		at := topLeft.Add(geom.V(0, heading.height+toWrite))
		field := func(name string, from, to float64) {
			c.text(label{bodyStyle, name, at.Add(geom.V(from, 0)), start})
			c.mark(rule(geom.Polyline(geom.V(from+bodyStyle.width(name)+space, 0), geom.V(to, 0)), at))
		}
		field("Name", 0, width-dateWidth-3*space)
		field("Date", width-dateWidth, width)
		c.text(label{bodyStyle, "Each puzzle has one right answer. Circle its letter.", at.Add(geom.V(0, toAdvice)), start})
	}}
}

// rule returns a thin line along a path, moved by an offset.
func rule(path geom.Path, offset geom.Vec) lineart.Mark {
	return lineart.Mark{Paths: []geom.Path{path.Place(geom.Identity, offset)}, Colour: figure.Black, Width: ruleWidth}
}

// answer is the puzzle's entry in the key.
func (p Puzzle) answer(number int, width float64) block {
	const numberEnd, letterMiddle, indent = 8, 13, 19
	explanation := paragraph(bodyStyle, p.Explanation, width-indent)
	return block{explanation.height, func(c canvas, topLeft geom.Vec) {
		at := bodyStyle.baseline(topLeft)
		c.text(label{bodyStyle, fmt.Sprint(number, "."), at.Add(geom.V(numberEnd, 0)), end})
		c.text(label{numberStyle, letter(p.Choice), at.Add(geom.V(letterMiddle, 0)), middle})
		explanation.draw(c, topLeft.Add(geom.V(indent, 0)))
	}}
}
