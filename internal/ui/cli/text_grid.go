package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/likewise/likewise"
)

func printGridResult(w io.Writer, r solved) {
	switch r.Status {
	case likewise.Solved:
		field(w, "program", r.Program.String())
	case likewise.Timeout:
		field(w, "why", "the time limit or Ctrl-C came before a program fitted every example (--timeout sets the limit)")
	default:
		field(w, "why", "no program that was tried fits every example")
	}
	if r.Nearest != nil {
		field(w, "nearest", r.Nearest.Program.String())
		for i, cells := range r.Nearest.Wrong {
			field(w, "", fmt.Sprintf("train[%d]: %s", i, describeWrong(cells)))
		}
	}
	for i, a := range r.Answers {
		printChoices(w, a.Answer)
		for rank, attempt := range a.Attempts {
			note := ""
			if !a.Fits[rank] {
				note = "  (does not fit every example)"
			}
			field(w, fmt.Sprintf("test[%d]", i), fmt.Sprintf("attempt %d: %v%s", rank+1, a.Programs[rank], note))
			printGrid(w, indent, attempt)
		}
		a.print(w)
	}
}

func describeWrong(cells []likewise.Cell) string {
	const named = 8
	if len(cells) == 0 {
		return "right"
	}
	words := []string{"wrong at column,row"}
	for _, c := range cells[:min(len(cells), named)] {
		words = append(words, fmt.Sprintf("%d,%d", c.X, c.Y))
	}
	if len(cells) > named {
		words = append(words, fmt.Sprintf("and %d more (--json lists all)", len(cells)-named))
	}
	return strings.Join(words, " ")
}

func printGrid(w io.Writer, margin string, g likewise.Grid) {
	for _, row := range g {
		fmt.Fprintln(w, margin+strings.Trim(fmt.Sprint(row), "[]"))
	}
}
