package sheet

import (
	"image"
	"maps"
	"slices"
	"strconv"
)

// area returns the box round all the puzzle's panels, in the flat page.
func (p Puzzle) area() image.Rectangle {
	area := p.Blank.Area
	for _, panel := range p.All() {
		area = area.Union(panel.Area)
	}
	return area
}

// sortPuzzles puts puzzles in reading order: that of their numbers if they all have different ones, as they may run
// down columns, and otherwise by rows.
func sortPuzzles(puzzles []Puzzle) {
	slices.SortStableFunc(puzzles, func(p, q Puzzle) int { return p.area().Min.Y - q.area().Min.Y })
	for row := puzzles; len(row) > 0; {
		middle, n := spanOf(row[0].area(), vertical).middle(), 1
		for n < len(row) && float64(row[n].area().Min.Y) < middle {
			n++
		}
		slices.SortStableFunc(row[:n], func(p, q Puzzle) int { return p.area().Min.X - q.area().Min.X })
		row = row[n:]
	}
	numbers := map[string]int{}
	for _, p := range puzzles {
		if n, err := strconv.Atoi(p.Number); err == nil {
			numbers[p.Number] = n
		}
	}
	sorted := slices.Sorted(maps.Values(numbers))
	// Numbers that do not follow one another may be misread.
	if len(puzzles) > 0 && len(numbers) == len(puzzles) && sorted[len(sorted)-1]-sorted[0] == len(sorted)-1 {
		slices.SortFunc(puzzles, func(p, q Puzzle) int { return numbers[p.Number] - numbers[q.Number] })
	}
}

// completeNumbers counts on from the puzzles' numbers to those that were not read, if most were.
func completeNumbers(puzzles []Puzzle) {
	firsts := map[int]int{} // the number of the first puzzle, and how many puzzles agree on it
	for i, p := range puzzles {
		if n, err := strconv.Atoi(p.Number); err == nil && n > i {
			firsts[n-i]++
		}
	}
	for first, votes := range firsts {
		for i := 0; i < len(puzzles) && 2*votes > len(puzzles); i++ {
			if puzzles[i].Number == "" {
				puzzles[i].Number = strconv.Itoa(first + i)
			}
		}
	}
}

// completeLabels gives choices without labels those of the choices straight above, as a table has them only in its heading.
func completeLabels(puzzles []Puzzle) {
	for i := 1; i < len(puzzles); i++ {
		above, own := puzzles[i-1].Choices, puzzles[i].Choices
		if above == nil || own == nil || own[0][0].Label != "" {
			continue
		}
		if slices.EqualFunc(above[0], own[0], func(a, b Panel) bool { return offset(horizontal, a.Area, b.Area) < width(a.Area)/4 }) {
			for j := range own[0] {
				own[0][j].Label = above[0][j].Label
			}
		}
	}
}
