package cli

// This file prints the part of a result that is for people: the answer, how sure it is, and why.

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/solve"
)

// noProgram is the note on a choice for which a search found no program.
const noProgram = "(no program gives it)"

// printVerdicts prints each answer in a line, with its explanation unless that is the same as the last one's.
func printVerdicts(w io.Writer, answers []savedAnswer) {
	explained := ""
	for i, a := range answers {
		text := verdict(a.Answer)
		if len(answers) > 1 {
			text = fmt.Sprintf("test[%d]: %s", i, text)
		}
		field(w, "verdict", text)
		if a.Explanation != explained && a.Explanation != "" {
			field(w, "because", a.Explanation)
		}
		explained = a.Explanation
	}
}

func verdict(a likewise.Answer) string {
	sure := solve.Percent(a.Confidence) + " sure"
	switch answer := summary(a); {
	case answer == "":
		return "I have no answer."
	case len(a.Choices) == 1 && a.Guess != nil: // with nothing to compare it with, a percentage would mislead
		return "I am not sure. No rule that I found gives the only choice."
	case len(a.Choices) == 1:
		return "The answer is choice 0, as no other is offered."
	case isUnsure(a):
		return fmt.Sprintf("I am not sure. My guess is %s (%s).", answer, sure)
	default:
		return fmt.Sprintf("The answer is %s (%s).", answer, sure)
	}
}

func isUnsure(a likewise.Answer) bool { return a.Guess != nil || a.Confidence < solve.EvenOdds }

// summary names an answer in a few words, or is "" if there is none.
func summary(a likewise.Answer) string {
	const mostNamed = 2 // objects; more are easier to read in the list below
	switch choice := cmp.Or(a.Choice, a.Guess); {
	case choice != nil:
		return fmt.Sprintf("choice %d, counting from 0", *choice)
	case a.World() == "":
		return ""
	case a.Grid != nil:
		return "the grid of attempt 1"
	case len(a.Objects) == 0:
		return "an empty board"
	case len(a.Objects) > mostNamed:
		return fmt.Sprintf("the board of %d objects below", len(a.Objects))
	}
	names := make([]string, len(a.Objects))
	for i, o := range a.Objects {
		names[i] = o.String()
	}
	return strings.Join(names, " and ")
}

// printChoices prints the score of each choice, and what is wrong with each that was rejected.
// A choice that has no program is followed by the note.
func printChoices(w io.Writer, a likewise.Answer, note string) {
	switch {
	case a.Choice != nil:
		field(w, "choice", fmt.Sprintf("%d, counting from 0", *a.Choice))
	case a.Guess != nil:
		field(w, "guess", fmt.Sprintf("%d, counting from 0", *a.Guess))
	}
	for i, c := range a.Choices {
		field(w, "", strings.TrimSpace(fmt.Sprintf("%d  score %.2f  %s", i, c.Score, cmp.Or(c.Program.String(), note))))
	}
	for i, c := range a.Choices {
		switch c.Reason {
		case "":
		case solve.Tied:
			field(w, fmt.Sprint("or ", i), c.Reason)
		default:
			field(w, fmt.Sprint("not ", i), c.Reason)
		}
	}
}
