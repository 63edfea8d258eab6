package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/likewise/likewise/internal/draw/worksheet"
	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/generate/quiz"
	"github.com/likewise/likewise/internal/task"
)

const (
	// maxPuzzles is the most on a worksheet. Each has to be solved, so more would not be made in worksheetTime.
	maxPuzzles = 40
	// worksheetTime is less than any request may take to be answered.
	worksheetTime = time.Minute
)

// A worksheetOrder is the page's form. A field that is zero leaves the choice to the generator.
type worksheetOrder struct {
	Count, Difficulty, Choices int
	Seed                       uint64
	Forms                      []string
	Rules                      []puzzle.Rule
	Title                      string
	Paper                      worksheet.Paper
}

// A madeWorksheet has the puzzles and their key as separate documents, so that each can be printed alone.
type madeWorksheet struct {
	Puzzles document `json:"puzzles"`
	Key     document `json:"key"`
}

// A document is a PDF file, and a picture of each page, all as data URLs.
type document struct {
	PDF   string   `json:"pdf"`
	Pages []string `json:"pages"`
}

// worksheetOptions are what the page's form offers.
type worksheetOptions struct {
	Rules      []ruleOption `json:"rules"`
	MaxPuzzles int          `json:"maxPuzzles"`
	Title      string       `json:"title"`
}

type ruleOption struct {
	Name puzzle.Rule `json:"name"`
	Doc  string      `json:"doc"`
}

func listWorksheetOptions() worksheetOptions {
	options := worksheetOptions{MaxPuzzles: maxPuzzles, Title: worksheet.DefaultTitle}
	for _, rule := range puzzle.Rules() {
		options.Rules = append(options.Rules, ruleOption{rule, rule.Doc()})
	}
	return options
}

func (o worksheetOrder) settings() (quiz.Settings, error) {
	s := quiz.Settings{Count: o.Count, Seed: o.Seed}
	s.Rules, s.Difficulty, s.Choices = o.Rules, o.Difficulty, o.Choices
	if o.Count < 1 || o.Count > maxPuzzles {
		return s, fmt.Errorf("the studio makes 1 to %d puzzles, not %d (likewise generate puzzles makes more)", maxPuzzles, o.Count)
	}
	for _, name := range o.Forms {
		form := slices.Index(formNames, name)
		if form < 0 {
			return s, fmt.Errorf("%.40q is not a form of puzzle", name)
		}
		s.Forms = append(s.Forms, task.Form(form)) //nolint:gosec // an index into four names
	}
	return s, nil
}

// makeWorksheet sends the number of puzzles as each is made, and then the worksheet.
func makeWorksheet(j job, send func(event)) error {
	var order worksheetOrder
	if err := json.Unmarshal(j.body, &order); err != nil {
		return err
	}
	settings, err := order.settings()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(j.Context(), worksheetTime)
	defer cancel()
	sheet, err := settings.Sheet(ctx, order.Title, order.Paper, func(done int) { send(event{Made: done}) })
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("making the puzzles took more than %v (ask for fewer, or allow more rules)", worksheetTime)
	} else if err != nil {
		return err
	}
	puzzles, errPuzzles := documentOf(sheet, worksheet.Puzzles)
	key, errKey := documentOf(sheet, worksheet.Key)
	if err := errors.Join(errPuzzles, errKey); err != nil {
		return err
	}
	send(event{Worksheet: &madeWorksheet{puzzles, key}})
	return nil
}

func documentOf(sheet worksheet.Sheet, contents worksheet.Contents) (document, error) {
	laidOut, err := sheet.Layout(contents)
	if err != nil {
		return document{}, err
	}
	pdf, err := laidOut.PDF()
	d := document{PDF: fileURL("application/pdf", pdf)}
	for page := range laidOut.Pages() {
		d.Pages = append(d.Pages, fileURL("image/svg+xml", laidOut.SVG(page)))
	}
	return d, err
}
