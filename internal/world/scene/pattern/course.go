package pattern

import "github.com/likewise/likewise/internal/task"

// A course is a way to go through a puzzle's cells in lines.
type course struct {
	name, phrase string
	cost         float64 // in nats
	lines        [][]int // of cells, in reading order
	// only, if set, lists the laws that may hold along it.
	only []string
}

// courses lists those of a layout. The rows of an analogy are its examples and its query.
func courses(l task.Layout) []*course {
	lines := func(n, length int, cell func(line, at int) int) [][]int {
		all := make([][]int, n)
		for i := range all {
			for at := range length {
				all[i] = append(all[i], cell(i, at))
			}
		}
		return all
	}
	rows := &course{name: "rows", phrase: "along each row", lines: lines(l.Rows, l.Columns, func(i, at int) int { return i*l.Columns + at })}
	columns := &course{name: "columns", phrase: "down each column", cost: 0.8, lines: lines(l.Columns, l.Rows, func(i, at int) int { return at*l.Columns + i })}
	everywhere := &course{name: "all", phrase: "in all the figures", lines: lines(1, l.Rows*l.Columns, func(_, at int) int { return at }), only: []string{"same"}}
	switch {
	case l.Form == task.Odd:
		return []*course{everywhere}
	case l.Rows == 1:
		rows.phrase = "along the series"
		return []*course{rows}
	case l.Form == task.Analogy:
		rows.phrase, columns.phrase, columns.cost = "in each pair", "from one pair to the next", 1.5
		return []*course{rows, columns, everywhere}
	case l.Rows == 2 && l.Columns > 2:
		columns.cost = 1.5
	}
	all := []*course{rows, columns, everywhere}
	if l.Rows*l.Columns > 4 {
		all = append(all, &course{name: "reading", phrase: "from each figure to the next", cost: 2, lines: everywhere.lines, only: []string{"step", "move", "follows", "alternates"}})
	}
	if n := l.Rows; n == l.Columns && n > 2 {
		only := []string{"same", "step", "move", "ratio", "rising", "falling"}
		all = append(all,
			&course{"diagonals", "along each diagonal down to the right", 1.3, lines(n, n, func(i, at int) int { return at*n + (i+at)%n }), only},
			&course{"antidiagonals", "along each diagonal down to the left", 1.3, lines(n, n, func(i, at int) int { return at*n + (i+n-at)%n }), only},
		)
	}
	return all
}
