package batch

// This file totals answers by their form and their confidence, and lists them one by one.

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/task"
)

// Confident is the confidence from which an answer is meant to be relied on.
const Confident = 0.9

// A Listing says which answers an evaluation lists. The zero Listing is none.
type Listing string

// The listings.
const (
	ListWrong Listing = "wrong"
	ListAll   Listing = "all"
)

// A ScoredAnswer is the solver's answer to one question whose true answer is known.
type ScoredAnswer struct {
	Task string `json:"task"`
	Test int    `json:"test"`           // an index into the task's tests
	Form string `json:"form,omitempty"` // empty if the task could not be read, or the puzzle was not found
	// Right is of the first attempt, as Confidence is.
	Right bool `json:"right"`
	// Choice or Guess is the solver's, and Truth is the right one.
	Choice      *int    `json:"choice,omitempty"`
	Guess       *int    `json:"guess,omitempty"`
	Truth       *int    `json:"truth,omitempty"`
	Confidence  float64 `json:"confidence"`
	Explanation string  `json:"explanation,omitempty"` // or the task's error
	Seconds     float64 `json:"seconds"`               // for the whole task
}

// A FormScore is the totals of the tasks of one form.
type FormScore struct {
	Form  string `json:"form"`
	Right Ratio  `json:"right"`
	// RightIfGuessed is the part of Right whose answers were guesses.
	RightIfGuessed Ratio `json:"right_if_guessed"`
}

// A Calibration says how far the solver's confidence can be trusted. For a grid, it is of the first attempt.
type Calibration struct {
	// Confident counts the answers with a confidence of [Confident] or more, of those that Right counts.
	Confident        Ratio `json:"confident"`
	RightIfConfident Ratio `json:"right_if_confident"`
	// MeanConfidence should be close to the share of Right.
	MeanConfidence float64 `json:"mean_confidence"`
	Right          Ratio   `json:"right"`
}

// chosen returns an answer's choice, or else its guess.
func chosen(a likewise.Answer) *int { return cmp.Or(a.Choice, a.Guess) }

func (c *Calibration) add(a ScoredAnswer) {
	c.Right.add(a.Right)
	c.MeanConfidence += (a.Confidence - c.MeanConfidence) / float64(c.Right.Of)
	c.Confident.add(a.Confidence >= Confident)
	if a.Confidence >= Confident {
		c.RightIfConfident.add(a.Right)
	}
}

// addAnswer counts an answer that has the given rank, and lists it if it is wanted.
func (e *Evaluation) addAnswer(a ScoredAnswer, r rank, list Listing) {
	e.Calibration.add(a)
	if list == ListAll || list == ListWrong && !a.Right {
		e.Answers = append(e.Answers, a)
	}
	if a.Guess != nil {
		e.RightIfGuessed.add(a.Right)
	}
	if a.Form == "" {
		return
	}
	i, found := slices.BinarySearchFunc(e.Forms, a.Form, func(f FormScore, form string) int { return cmp.Compare(f.Form, form) })
	if !found {
		e.Forms = slices.Insert(e.Forms, i, FormScore{Form: a.Form})
	}
	e.Forms[i].Right.add(r != missed)
	if a.Guess != nil {
		e.Forms[i].RightIfGuessed.add(a.Right)
	}
}

// formRows gives a row for guesses if there were any, and one for each form unless all are analogies.
func (e *Evaluation) formRows(row func(label, text string)) {
	if e.RightIfGuessed.Of > 0 {
		row("  where guessed", percent(e.RightIfGuessed, ""))
	}
	if len(e.Forms) == 1 && e.Forms[0].Form == task.Analogy.String() {
		return
	}
	for _, f := range e.Forms {
		text := percent(f.Right, "")
		if f.RightIfGuessed.Count > 0 {
			text += fmt.Sprintf(", %d by guess", f.RightIfGuessed.Count)
		}
		row("  "+f.Form, text)
	}
}

func (c *Calibration) rows(row func(label, text string)) {
	if c.Right.Of == 0 {
		return
	}
	row("mean confidence", fmt.Sprintf("%5.1f%%", 100*c.MeanConfidence))
	row(fmt.Sprintf("  %v or more", Confident), percent(c.Confident, ""))
	row("  of those, right", percent(c.RightIfConfident, "none"))
}

// print writes the answer on one line.
func (a ScoredAnswer) print(w io.Writer) {
	verdict, name, given := "wrong", a.Task, ""
	if a.Right {
		verdict = "right"
	}
	if a.Test > 0 {
		name += fmt.Sprintf(" test[%d]", a.Test)
	}
	if a.Choice != nil {
		given = fmt.Sprintf("  choice %d", *a.Choice)
	} else if a.Guess != nil {
		given = fmt.Sprintf("  guess %d", *a.Guess)
	}
	if given != "" && a.Truth != nil && !a.Right {
		given += fmt.Sprintf(", not %d", *a.Truth)
	}
	fmt.Fprintln(w, report.Printable(fmt.Sprintf("%s  %.2f  %s%s  %s", verdict, a.Confidence, name, given, a.Explanation)))
}
