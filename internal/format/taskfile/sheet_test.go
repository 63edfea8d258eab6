package taskfile

import (
	"fmt"
	"strings"
	"testing"
)

func TestSheets(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{
		`{"sheet": "p.png"}`:                                       "p.png, 0 choices:",
		`{"Sheet": "p.png", "choice": 3}`:                          "p.png, 0 choices: 3",
		`{"sheet": "p.pdf", "choice": [1, null, "0"]}`:             "p.pdf, 0 choices: 1 ? 0",
		"sheet: p.png\nchoices: [a.png, b.png]\nchoice: 1":         "p.png, 2 choices: 1",
		`{"sheet": "p.png", "choices": ["a", "b"], "choice": [2]}`: "p.png, 2 choices: t: choice[0]: expected an index from 0 to 1, found 2",
		`{"sheet": "p.png", "choices": ["a.png"]}`:                 "t: choices: only one choice",
		`{"sheet": [[1]]}`:                                         "t: sheet: expected a picture's path",
		`{"sheet": "p.png", "odd": ["a", "b", "c"]}`:               "no sheet",
		`{"sheet": "p.png", ` + challenge[1:]:                      "no sheet",
	} {
		e, got := readOne(t, "t", text), "no sheet"
		if e.Err != nil {
			got = e.Err.Error()
		} else if e.Sheet != nil {
			got = fmt.Sprintf("%s, %d choices:", e.Sheet.Path, len(e.Sheet.Choices))
			for _, truth := range e.Truths {
				switch {
				case truth.Err != nil:
					got += " " + truth.Err.Error()
				case truth.Choice == nil:
					got += " ?"
				default:
					got += fmt.Sprint(" ", *truth.Choice)
				}
			}
		}
		if got != want && (e.Err == nil || !strings.HasPrefix(got, want)) {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}
