package cli

// This file prints the part of a result that is for people: the answer, how sure it is, and why.

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/likewise/likewise"
)

// evenOdds is the confidence below which an answer is more likely wrong than right.
const evenOdds = 0.5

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
	// No calibration on a few thousand tasks can support 100%.
	sure := fmt.Sprintf("%.0f%% sure", min(math.Round(100*a.Confidence), 99))
	switch answer := summary(a); {
	case answer == "":
		return "I have no answer."
	case a.Guess != nil || a.Confidence < evenOdds:
		return fmt.Sprintf("I am not sure. My guess is %s (%s).", answer, sure)
	default:
		return fmt.Sprintf("The answer is %s (%s).", answer, sure)
	}
}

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
func printChoices(w io.Writer, a likewise.Answer) {
	switch {
	case a.Choice != nil:
		field(w, "choice", fmt.Sprintf("%d, counting from 0", *a.Choice))
	case a.Guess != nil:
		field(w, "guess", fmt.Sprintf("%d, counting from 0", *a.Guess))
	}
	for i, c := range a.Choices {
		field(w, "", fmt.Sprintf("%d  score %.2f  %s", i, c.Score, cmp.Or(c.Program.String(), "(no program gives it)")))
	}
	for i, c := range a.Choices {
		if c.Reason != "" {
			field(w, fmt.Sprint("not ", i), c.Reason)
		}
	}
}
