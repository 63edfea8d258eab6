package segment

// Long lines are ruled lines only if together they mark out a board: evenly spaced along each axis,
// and each running from one side of the board to the other. So an object that is one long stroke,
// or a row of squares that touch, is left alone.

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// endSlack is how far, in cells, a ruled line may stop short of the board's side or overshoot it.
	endSlack = 0.55

	// spacingSlack is how far, in cells, a line may be from where even spacing would put it.
	spacingSlack = 0.12

	// A grid scores cellScore for each column and row, and lineScore for each line that shows it. So
	// the finest grid wins, and the lines' contrast and ends, worth about 1, only break ties.
	cellScore = 4
	lineScore = 2
)

// A LineStyle says how carefully a reader expects ruled lines to be drawn.
type LineStyle struct {
	MaxWidth float64 // in pixels
	EndSlack float64 // how far a line's end may be from the board's side, as a share of the board
}

// A gridSearch is a picture and the lines to look for in it.
type gridSearch struct {
	*Picture
	LineStyle
}

// A ruling is the evenly spaced boundaries of a board's rows, or of its columns.
type ruling struct {
	first line    // the first boundary, which need not be drawn
	pitch float64 // the distance to the next
	cells int
	lines []line // the boundaries that are drawn
}

// A RuledGrid is a grid and the lines that were found with it.
type RuledGrid struct {
	Grid
	lines [2][]line // by axis: the grid's own lines, and then all long lines
}

// Sheet returns the outline of the sheet, or else of the whole picture, as a grid of one cell.
func (p *Picture) Sheet() Grid {
	var rulings [2]ruling
	for axis, edges := range p.edges {
		rulings[axis] = rulingOf(edges[:], 0, 0)
	}
	return gridOf(rulings[raster.Horizontal], rulings[raster.Vertical])
}

// FindGrid returns the finest grid that accept allows and that lines of the given style mark out.
// The lines may be skewed, wobbly or dashed. The outermost may be missing, or be the sheet's edges.
// A frame alone is a grid of one cell.
func (p *Picture) FindGrid(style LineStyle, accept func(Grid) bool) (best RuledGrid, ok bool) {
	var lines, boundaries [2][]line
	for axis := range lines {
		lines[axis] = p.findLines(p.Ink.View(axis), style.MaxWidth)
		edges := slices.DeleteFunc(slices.Clone(p.edges[axis][:]), func(l line) bool { return !l.isEdge })
		if boundaries[axis] = slices.Concat(lines[axis], edges); len(boundaries[axis]) == 0 {
			return best, false
		}
	}
	search := gridSearch{p, style}
	rows := search.rulings(raster.Horizontal, boundaries[raster.Horizontal], boundaries[raster.Vertical])
	columns := search.rulings(raster.Vertical, boundaries[raster.Vertical], boundaries[raster.Horizontal])
	most := math.Inf(-1)
	for _, h := range rows {
		for _, v := range columns {
			score := search.score(raster.Horizontal, h, v.lines) + search.score(raster.Vertical, v, h.lines)
			if score > most && accept(gridOf(h, v)) {
				most, ok = score, true
				best = RuledGrid{gridOf(h, v), [2][]line{slices.Concat(h.lines, lines[0]), slices.Concat(v.lines, lines[1])}}
			}
		}
	}
	return best, ok
}

// rulings lists the rulings that the lines along an axis can make, and that a crossing line spans.
func (p gridSearch) rulings(axis int, lines, crossing []line) (all []ruling) {
	add := func(r ruling) {
		for i := range crossing {
			if !math.IsInf(p.endError(axis, &r, &crossing[i]), 1) {
				all = append(all, r)
				return
			}
		}
	}
	centre := float64(p.Ink.View(axis).Length) / 2
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.at(centre), b.at(centre)) })
	for i, l := range lines {
		// A line alone parts two cells, whose size only the crossing lines tell.
		pitch := float64(crossing[len(crossing)/2].to-crossing[len(crossing)/2].from) / 2
		add(ruling{first: line{offset: l.offset - pitch, slope: l.slope}, pitch: pitch, cells: 2, lines: lines[i : i+1]})
		for j := i + 1; j < len(lines); j++ {
			for gaps := 1; gaps <= j-i; gaps++ {
				drawn := evenlySpaced(lines[i:j+1], gaps, centre)
				// There may be one more cell before the first line, after the last, or both.
				for open := 0; open < 4 && drawn != nil; open++ {
					add(rulingOf(drawn, open%2, open/2))
				}
			}
		}
	}
	return all
}

// evenlySpaced picks lines that cut the space between the first and the last into equal gaps, where
// they cross s. It returns nil if one is missing.
func evenlySpaced(lines []line, gaps int, s float64) (picked []line) {
	start := lines[0].at(s)
	pitch := (lines[len(lines)-1].at(s) - start) / float64(gaps)
	for k := range gaps + 1 {
		miss := func(i int) float64 { return math.Abs(lines[i].at(s) - start - float64(k)*pitch) }
		for len(lines) > 1 && miss(1) < miss(0) {
			lines = lines[1:]
		}
		if miss(0) >= spacingSlack*pitch {
			return nil
		}
		picked = append(picked, lines[0])
	}
	return picked
}

// rulingOf returns the ruling of two or more evenly spaced lines, with some more cells before and after them.
func rulingOf(lines []line, before, after int) ruling {
	from, to := 0, len(lines)-1
	if len(lines) > 3 { // the outermost lines are less exact, as the picture's border may cut into them
		from, to = from+1, to-1
	}
	a, b := &lines[from], &lines[to]
	s, slope := float64(a.from+a.to+b.from+b.to)/4, (a.slope+b.slope)/2
	pitch := (b.at(s) - a.at(s)) / float64(to-from)
	return ruling{
		first: line{offset: a.at(s) - slope*s - float64(before+from)*pitch, slope: slope},
		pitch: pitch,
		cells: before + len(lines) - 1 + after,
		lines: lines,
	}
}

// gridOf returns the grid of a horizontal and a vertical ruling.
func gridOf(h, v ruling) Grid {
	// meet returns where a horizontal and a vertical boundary with these offsets cross.
	meet := func(y, x float64) geom.Vec {
		return geom.V(x+v.first.slope*y, y+h.first.slope*x).Times(1 / (1 - v.first.slope*h.first.slope))
	}
	return Grid{
		Origin:  meet(h.first.offset, v.first.offset),
		Right:   meet(0, v.pitch),
		Down:    meet(h.pitch, 0),
		Columns: v.cells,
		Rows:    h.cells,
	}
}

// score rates a ruling together with the lines that cross it. It is -Inf if one does not span it.
func (p gridSearch) score(axis int, r ruling, crossing []line) float64 {
	score := float64(cellScore * r.cells)
	for i := range crossing {
		l := &crossing[i]
		score -= p.endError(axis, &r, l)
		if !l.isEdge {
			score += lineScore + float64(l.strength)/0xff
		}
	}
	return score
}

// endError returns how far the ends of a crossing line are from r's outer boundaries, in cells. It is
// +Inf if either is too far.
func (p gridSearch) endError(axis int, r *ruling, l *line) (total float64) {
	slack := min(endSlack, p.EndSlack*float64(r.cells))
	atBorder := func(s int) bool {
		t := l.at(float64(s))
		return t < l.width+2 || t > float64(p.Ink.View(axis).Length)-l.width-2
	}
	ends := [2]int{l.from, l.to}
	for i, s := range ends {
		miss := math.Abs((float64(s)-r.first.at(l.at(float64(s))))/r.pitch - float64(i*r.cells))
		if atBorder(s) && !atBorder(ends[1-i]) {
			miss = min(miss, slack) // a skewed line is cut short where it leaves the picture
		}
		if !(miss <= slack) {
			return math.Inf(1)
		}
		total += miss
	}
	return total
}
