package role

import (
	"math"
	"slices"
)

// Assign pairs each of rows things with at most one of columns things, at the least total cost, where leaving
// either alone costs alone. It returns each row's column, or -1. This is the Hungarian method, in time O(rows²·(rows+columns)).
func Assign(rows, columns int, alone float64, cost func(row, column int) float64) []int {
	// A row may take a spare column at no cost, so a pair is worth what it saves on leaving both alone.
	width := columns + rows
	costs := make([]float64, rows*width)
	for r := range rows {
		for c := range columns {
			costs[r*width+c] = cost(r, c) - 2*alone
		}
	}
	start := width // a further column, which holds the row being added
	rowPotential, columnPotential := make([]float64, rows), make([]float64, width+1)
	rowOf, previous := slices.Repeat([]int{-1}, width+1), make([]int, width+1)
	slack, visited := make([]float64, width), make([]bool, width+1)
	for r := range rows {
		rowOf[start] = r
		for c := range slack {
			slack[c] = math.Inf(1)
		}
		clear(visited)
		at := start
		for rowOf[at] >= 0 {
			visited[at] = true
			row, next := rowOf[at], -1
			for c := range width {
				if visited[c] {
					continue
				}
				if reduced := costs[row*width+c] - rowPotential[row] - columnPotential[c]; reduced < slack[c] {
					slack[c], previous[c] = reduced, at
				}
				if next < 0 || slack[c] < slack[next] {
					next = c
				}
			}
			delta := slack[next]
			for c, seen := range visited {
				if seen {
					rowPotential[rowOf[c]] += delta
					columnPotential[c] -= delta
				} else {
					slack[c] -= delta
				}
			}
			at = next
		}
		for ; at != start; at = previous[at] {
			rowOf[at] = rowOf[previous[at]]
		}
	}
	columnOf := slices.Repeat([]int{-1}, rows)
	for c, r := range rowOf[:columns] {
		if r >= 0 {
			columnOf[r] = c
		}
	}
	return columnOf
}
