package cli

// This file prints the result of a sheet as text: a line for each puzzle.

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/solve"
)

// sheetAdvice is for a sheet on which no puzzle was found. Its user may not have meant the picture as a sheet.
const sheetAdvice = `One picture is read as a sheet, which shows whole puzzles: each with its figures, a blank and any choices.
Take in the whole puzzle, flat and in focus, or crop the picture to one puzzle.
If each figure is a file, give them all: BEFORE AFTER QUERY, or with --matrix, --series or --odd.
`

// printSheet prints a sheet's result. Given are the choices from the command line, if any.
func printSheet(w io.Writer, r resultLine, given []likewise.Board) {
	fmt.Fprintf(w, "%s: %s in %v\n", printable(r.Task), sheetHeading(r), report.Duration(r.Seconds))
	answers, count := r.Answers, 0
	for i, page := range r.Pages {
		if len(r.Pages) > 1 {
			fmt.Fprintf(w, "Page %d\n", i+1)
		}
		for _, a := range answers[:page.Puzzles] {
			count++
			fmt.Fprintln(w, printable(cmp.Or(a.Puzzle.Number, strconv.Itoa(count))+". "+puzzleVerdict(a.Answer, given)))
		}
		answers = answers[page.Puzzles:]
		printLeftovers(w, page.Page)
		page.print(w)
	}
	for _, note := range sheetNotes(r.Result) {
		field(w, "note", note)
	}
	if count == 0 && r.Status != likewise.Timeout {
		fmt.Fprint(w, sheetAdvice)
	}
}

func sheetHeading(r resultLine) string {
	solved := 0
	for _, a := range r.Answers {
		if a.Puzzle.Status == likewise.Solved {
			solved++
		}
	}
	switch {
	case len(r.Answers) == 0:
		return "no puzzle found"
	case solved == len(r.Answers):
		return counted(solved, "puzzle") + " solved"
	}
	return fmt.Sprintf("%d of %s solved", solved, counted(len(r.Answers), "puzzle"))
}

// printLeftovers says what is on a page besides its puzzles.
func printLeftovers(w io.Writer, page likewise.Page) {
	switch {
	case page.Error != "":
		field(w, "not read", page.Error)
	case page.Puzzles == 0:
		field(w, "found", cmp.Or(page.Summary, "nothing"))
	case len(page.Strays) > 0:
		field(w, "left out", fmt.Sprintf("%s in no puzzle, starting at x %d, y %d",
			counted(len(page.Strays), "panel"), page.Strays[0][0], page.Strays[0][1]))
	}
}

// puzzleVerdict gives a puzzle's answer, its reason and its confidence in one line.
func puzzleVerdict(a likewise.Answer, given []likewise.Board) string {
	answer, sure := puzzleAnswer(a, given), solve.Percent(a.Confidence)
	switch {
	case answer == "":
		return strings.TrimSpace("I have no answer. " + a.Explanation)
	case isUnsure(a):
		return strings.TrimSpace(fmt.Sprintf("%s, but I am not sure (%s). %s", answer, sure, a.Explanation))
	case a.Explanation == "":
		return fmt.Sprintf("%s (%s sure).", answer, sure)
	}
	reason := regexp.MustCompile(`(^|: )\p{Lu}`).ReplaceAllStringFunc(strings.TrimSuffix(a.Explanation, "."), strings.ToLower)
	return fmt.Sprintf("%s, because %s (%s sure).", answer, reason, sure)
}

// puzzleAnswer names an answer as the sheet's reader would, or is "" if there is none.
func puzzleAnswer(a likewise.Answer, given []likewise.Board) string {
	switch choice := cmp.Or(a.Choice, a.Guess); {
	case choice == nil && a.World() == "":
		return ""
	case choice == nil:
		return "The figure that --out draws"
	case a.Choices[*choice].Label != "":
		return "(" + a.Choices[*choice].Label + ")"
	case a.Choices[*choice].Box == likewise.Box{} && *choice < len(given):
		return fmt.Sprintf("The %s choice, %s", ordinal(*choice+1), given[*choice].Name)
	default:
		return fmt.Sprintf("The %s choice", ordinal(*choice+1))
	}
}

// sheetNotes says which numbers were counted rather than read from the sheet, and what to do about a timeout.
func sheetNotes(r likewise.Result) (notes []string) {
	unnumbered := func(a likewise.Answer) bool { return a.Puzzle.Number == "" }
	unlabelled := func(a likewise.Answer) bool {
		choice := cmp.Or(a.Choice, a.Guess)
		return choice != nil && a.Choices[*choice].Label == "" && a.Choices[*choice].Box != likewise.Box{}
	}
	if len(r.Answers) > 1 && slices.ContainsFunc(r.Answers, unnumbered) {
		notes = append(notes, "where no number was read, puzzles are counted from 1 in reading order")
	}
	if slices.ContainsFunc(r.Answers, unlabelled) {
		notes = append(notes, "where no label was read, choices are counted by rows, from the left")
	}
	if r.Stopped == "time" {
		notes = append(notes, "the time ran out (--timeout allows more)")
	}
	return notes
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func ordinal(n int) string {
	suffix := "th"
	if last := n % 10; 1 <= last && last <= 3 && n/10%10 != 1 {
		suffix = []string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + suffix
}
