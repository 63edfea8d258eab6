package cli

// This file prints a task's result, and a program's output, as text.

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/task/board"
)

// indent is the margin of the lines under a label.
const indent = "           "

// field prints one labelled line of a result.
func field(w io.Writer, label, text string) {
	fmt.Fprintf(w, "  %-*s%s\n", len(indent)-2, label, printable(text))
}

// stopAdvice says, for each limit that can end a search, what happened and what to try.
var stopAdvice = map[likewise.Bound]string{
	"depth":     "the search reached its depth (raise the depth, or a beam's width, or use cover search)",
	"width":     "the beam ran out of programs (raise the width, or use cover search)",
	"memory":    "the search reached its bound on memory (cover search and narrow beams need the least)",
	"time":      "the search ran out of time (allow more; cover search needs the least)",
	"interrupt": "the search was interrupted before its time was up",
}

func printResult(w io.Writer, r resultLine, isAnalogy bool) {
	fmt.Fprintf(w, "%s: %s in %v\n", printable(r.Task), r.Status, report.Duration(r.Seconds))
	printVerdicts(w, r.Answers)
	if r.World != "paper" {
		field(w, "world", r.World)
	}
	if r.World == "grid" {
		printGridResult(w, r)
		return
	}
	// Figures have no search to choose, no proof of a shortest program, and a program only for the best choice.
	figures, note := !isAnalogy || hasProgramForFigures(r.Result), noProgram
	if figures {
		note = ""
	}
	switch {
	case r.Unexplained != nil:
		field(w, "why", r.Unexplained.Message)
	case r.Status == likewise.Solved || r.Stopped == "":
	case figures && r.Stopped == "time":
		field(w, "why", "the time ran out (--timeout allows more)")
	default:
		field(w, "why", stopAdvice[r.Stopped])
	}
	if r.Status == likewise.Solved {
		printProgram(w, r.Result, figures)
	}
	for i, a := range r.Answers {
		if len(r.Answers) > 1 && (a.World() != "" || len(a.Choices) > 0) {
			fmt.Fprintf(w, "  test[%d]\n", i)
		}
		printChoices(w, a.Answer, note)
		switch {
		case a.World() == "": // there is no output
		case isAnalogy:
			printAnswer(w, r.World, a.Answer)
		case len(a.Choices) == 0:
			field(w, "answer", "the missing figure")
			printObjects(w, r.World, indent, a.Objects)
		}
		a.print(w)
	}
}

func printProgram(w io.Writer, r likewise.Result, figures bool) {
	switch {
	case len(r.Program) == 0:
		field(w, "program", "(empty: the examples draw nothing)")
	case r.Shortest || figures:
		field(w, "program", r.Program.String())
	default:
		field(w, "program", r.Program.String()+"  (not proven shortest)")
	}
	for _, doubt := range r.Doubts {
		field(w, "doubt", doubt)
	}
}

func printAnswer(w io.Writer, world string, a likewise.Answer) {
	switch {
	case a.Determined:
		field(w, "answer", "determined by the examples")
	case a.Rival != nil:
		field(w, "answer", "not determined by the examples")
	default:
		field(w, "answer", "not proven to be the only one")
	}
	printObjects(w, world, indent, a.Objects)
	if a.Rival == nil {
		return
	}
	field(w, "rival", a.Rival.Program.String())
	printObjects(w, world, indent, a.Rival.Objects)
	if telling := a.Rival.TellApart; world == "paper" && len(telling) == 1 {
		field(w, "settle", fmt.Sprintf("an example whose input is only %v would tell them apart", telling[0]))
	} else if len(a.Choices) == 0 {
		field(w, "settle", "an example whose input is like the query would tell them apart")
	}
}

// printObjects prints objects as a 3×3 table in the paper world, and as a list in any other.
func printObjects(w io.Writer, world, margin string, objects []likewise.Object) {
	if world == "paper" {
		printBoard(w, margin, objects)
		return
	}
	for _, o := range objects {
		fmt.Fprintln(w, margin+printable(o.String()))
	}
	if len(objects) == 0 {
		fmt.Fprintln(w, margin+"(nothing)")
	}
}

func (f pictureFiles) print(w io.Writer) {
	if f.Picture != "" {
		field(w, "picture", f.Picture)
	}
	if f.Trace != "" {
		field(w, "trace", f.Trace)
	}
}

// printBoard draws a board in text, with a dot for an empty cell.
func printBoard(w io.Writer, margin string, objects []likewise.Object) {
	var cells [board.Size][board.Size]string
	for _, o := range objects {
		if cells[o.Y][o.X] != "" {
			cells[o.Y][o.X] += "+"
		}
		cells[o.Y][o.X] += printable(o.Shape)
	}
	width := len("triangle")
	for _, row := range cells {
		for _, text := range row {
			width = max(width, utf8.RuneCountInString(text))
		}
	}
	for _, row := range cells {
		line := []byte(margin)
		for _, text := range row {
			line = fmt.Appendf(line, "%-*s", width+2, cmp.Or(text, "."))
		}
		fmt.Fprintln(w, strings.TrimRight(string(line), " "))
	}
}

func printGridResult(w io.Writer, r resultLine) {
	switch {
	case r.Status == likewise.Solved:
		field(w, "program", r.Program.String())
	case r.Stopped == "effort":
		field(w, "why", "the effort was spent before a program fitted every example (--effort allows more)")
	case r.Status == likewise.Timeout:
		field(w, "why", "the time limit or Ctrl-C came before a program fitted every example (--timeout sets the limit)")
	default:
		field(w, "why", "no program that was tried fits every example")
	}
	if r.EffortCutShort {
		field(w, "warning", "the time limit or Ctrl-C cut the effort short, so another run may differ (--timeout 0 lifts the limit)")
	}
	if r.Nearest != nil {
		field(w, "nearest", r.Nearest.Program.String())
		for i, cells := range r.Nearest.Wrong {
			field(w, "", fmt.Sprintf("train[%d]: %s", i, describeWrong(cells)))
		}
	}
	for i, a := range r.Answers {
		printChoices(w, a.Answer, noProgram)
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

// describeWrong lists the first few cells that a program gets wrong.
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
